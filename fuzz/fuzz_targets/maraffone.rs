//! Fuzzes the `maraffone` language.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::maraffone::check(data));
