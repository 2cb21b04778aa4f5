//! `kifu dedupe`.
