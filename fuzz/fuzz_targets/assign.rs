//! Fuzzes the `assign` language.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::assign::check(data));
