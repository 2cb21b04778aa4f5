//! A damaged game costs at most that game.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::damage::check(data));
