//! Converts any input as the JSON of OGS.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::records::check_ogs(data));
