//! Rewrites a file of any mix of trees, damage and charsets, as the commands do and as a collection.
#![no_main]
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    kifu_checks::rewrite::check(data);
    kifu_checks::collection::check(data);
});
