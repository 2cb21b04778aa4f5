//! Reads any input as a pattern, and as a list of moves.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::pattern::check(data));
