//! What the benchmarks run, and on what.

pub(crate) mod work;
pub(crate) mod workloads;
