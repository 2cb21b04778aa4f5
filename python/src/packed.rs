//! Values as bytes, in which they go from one of Dask's processes to another.

use kifu_db::internal::{pack, unpack};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) fn packed(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    pack(value, &mut bytes);
    bytes
}

pub(crate) fn unpacked<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> PyResult<T> {
    let cause = "the client and the workers need the same version of kifu";
    (unpack(bytes).next()).ok_or_else(|| PyRuntimeError::new_err(cause))
}
