//! Reads the evaluations of any game.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::evaluation::check(data));
