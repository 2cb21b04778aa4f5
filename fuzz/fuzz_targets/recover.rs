//! Recovery: always balanced, reads back as written, and changes nothing in silence.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::recover::check(data));
