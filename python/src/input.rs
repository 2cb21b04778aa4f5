//! The inputs of a scan: paths, and the files of `kifu._external`, which Python reads.

use std::io::{self, Cursor, Read};
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;

use kifu_input::{Entry, External};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyIterator, PyString};

use crate::gate;

/// A `kifu._inputs.Input`.
pub(crate) struct Input(pub(crate) Entry);

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let entry = if given.is_instance_of::<PyString>() {
            Entry::file(given.extract::<PathBuf>()?)
        } else {
            external(&given)?
        };
        let is_found = given.getattr_opt(intern!(given.py(), "is_found"))?;
        Ok(Self(if is_found.map_or(Ok(false), |it| it.extract())? {
            entry.found()
        } else {
            entry
        }))
    }
}

fn external(given: &Bound<'_, PyAny>) -> PyResult<Entry> {
    let file = PythonFile {
        size: given.getattr("size")?.extract()?,
        is_pipe: given.getattr("is_pipe")?.extract()?,
        file: AssertUnwindSafe(given.clone().unbind()),
    };
    let name = given.getattr("name")?.cast_into::<PyString>()?;
    let entry = Entry::external(name.to_string_lossy(), file);
    let member: Option<String> = given.getattr("member")?.extract()?;
    Ok(match member {
        Some(member) => entry.only(&member),
        None => entry,
    })
}

pub(crate) fn entries(inputs: Vec<Input>) -> impl Iterator<Item = Entry> {
    inputs.into_iter().map(|input| input.0)
}

#[derive(Debug)]
struct PythonFile {
    file: AssertUnwindSafe<Py<PyAny>>,
    size: Option<u64>,
    is_pipe: bool,
}

impl External for PythonFile {
    fn open(&self, offset: u64) -> io::Result<Box<dyn Read + Send>> {
        let generator = with_gil(|py| {
            let chunks = self.file.bind(py).call_method1("chunks", (offset,))?;
            Ok(chunks.try_iter()?.unbind())
        })?;
        Ok(Box::new(Chunks {
            generator: Some(generator),
            current: None,
        }))
    }

    fn size(&self) -> Option<u64> {
        self.size
    }

    fn is_pipe(&self) -> bool {
        self.is_pipe
    }
}

/// Reads what a generator of `bytes` gives. It takes the GIL once for each.
struct Chunks {
    /// `None` after its end.
    generator: Option<Py<PyIterator>>,
    current: Option<Cursor<PyBackedBytes>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let size = (self.current.as_mut()).map_or(Ok(0), |chunk| chunk.read(buffer))?;
            if size > 0 || buffer.is_empty() || self.generator.is_none() {
                return Ok(size);
            }
            with_gil(|py| {
                let next = self
                    .generator
                    .as_ref()
                    .and_then(|it| it.bind(py).clone().next());
                self.current = match next {
                    Some(chunk) => Some(Cursor::new(chunk?.extract()?)),
                    None => {
                        self.generator = None;
                        None
                    }
                };
                Ok(())
            })?;
        }
    }
}

impl Drop for Chunks {
    /// Without the GIL, the file would stay open until some later call into this module.
    fn drop(&mut self) {
        if let Some(generator) = self.generator.take() {
            gate::attach(|_| drop(generator));
        }
    }
}

/// An exception becomes the error of its input. Its kind is never `Interrupted`, after which a
/// reader would go on and take the ended generator for the end of the file.
fn with_gil<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
    let done = gate::attach(|py| work(py).map_err(|error| error.to_string()));
    (done.unwrap_or_else(|| Err("the interpreter is exiting".into()))).map_err(io::Error::other)
}

/// Whether a path names a member of an archive that exists.
#[pyfunction]
pub(crate) fn is_member(path: PathBuf) -> bool {
    kifu_input::split_member(&path).is_some()
}

/// Whether a file at this path within a folder is read.
#[pyfunction]
pub(crate) fn is_wanted(path: PathBuf) -> bool {
    kifu_db::internal::wanted().wants(&path.to_string_lossy())
}

/// The name of a split archive and the number of the part, if a path is that of one.
#[pyfunction]
pub(crate) fn split_part(path: PathBuf) -> Option<(String, u32)> {
    let (archive, number) = kifu_input::internal::split_part(path.to_str()?)?;
    Some((archive.into(), number))
}
