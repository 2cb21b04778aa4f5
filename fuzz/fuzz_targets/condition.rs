//! Selects the games of any input by its first line.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::condition::check(data));
