//! Cuts, divides, swaps and merges the games of any input.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::trees::check(data));
