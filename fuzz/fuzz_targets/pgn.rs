//! Reads, replays and rewrites any bytes as PGN, and reads them as FEN, EPD and SAN.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::pgn::check(data));
