//! A damaged game costs at most that game.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_fuzz::sgf::damage::check(data));
