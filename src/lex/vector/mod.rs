//! Looks at many bytes at once: with AVX2 on x86-64, with NEON on Arm, and with plain words
//! elsewhere. `--cfg kifu_portable` picks the last on any processor.
//!
//! This is the crate's only `unsafe` code. The module uses nothing else of the crate, so that the
//! `frame` fuzz target can include it and hold each vector path equal to the portable one.

#![allow(unsafe_code)]

pub(crate) mod block;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little",
    not(kifu_portable)
))]
#[path = "neon.rs"]
mod native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(kifu_portable)))]
#[path = "x86.rs"]
mod native;
pub(crate) mod portable;

#[cfg(not(any(
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little",
        not(kifu_portable)
    ),
    all(target_arch = "x86_64", target_feature = "sse2", not(kifu_portable)),
)))]
use portable as native;

pub(crate) use native::{find_bracket, run};
