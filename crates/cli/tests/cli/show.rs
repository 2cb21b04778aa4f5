//! `kifu show`.
