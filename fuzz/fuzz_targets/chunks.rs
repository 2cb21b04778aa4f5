//! Any pattern of short reads gives what the slice gives, strict or recovering, in any charset.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::chunks::check(data));
