//! The framer's vector path equals its portable path.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::frame::check(data));
