//! Rewrites a file of any mix of trees, damage and charsets.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| kifu_checks::rewrite::check(data));
