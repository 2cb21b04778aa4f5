//! Reads any input as a table of replacements.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::table::check(data));
