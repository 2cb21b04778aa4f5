//! Arbitrary trees come back whole through the writer and the reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::roundtrip::check(data));
