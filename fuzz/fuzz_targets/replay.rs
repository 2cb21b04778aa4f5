//! Replays, checks, fingerprints and draws any input.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::replay::check(data));
