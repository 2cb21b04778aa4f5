//! `kifu check`.
