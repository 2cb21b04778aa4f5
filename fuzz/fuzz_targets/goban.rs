//! Plays, sets up and takes back any run of moves.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::goban::check(data));
