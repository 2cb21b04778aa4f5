//! Any bytes as a compressed file or an archive.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::input::check(data));
