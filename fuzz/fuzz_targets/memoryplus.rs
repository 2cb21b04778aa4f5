//! Fuzzes the `memoryplus` language.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_fuzz::memoryplus::check(data));
