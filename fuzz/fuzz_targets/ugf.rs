//! Converts any input as UGF.
#![no_main]

use kifu_checks::records::{Format, check};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(data, Format::Ugf));
