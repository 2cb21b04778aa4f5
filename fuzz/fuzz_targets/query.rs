//! Reads any text as the query in the address of the explorer.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::query::check(data));
