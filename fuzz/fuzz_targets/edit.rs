//! An unedited document saves to its own bytes, and any run of edits reads back.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::sgf::edit::check(data));
