//! Strict reading: no panic, balanced events, spans in bounds, and exactly the FF[4] grammar.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::parse::check(data));
