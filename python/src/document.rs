//! `kifu.Document`.

use kifu::{Charset, ErrorKind, NodeId, Options};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes};

use crate::document_node::DocumentNode;
use crate::edit_log::EditLog;
use crate::fault::{Fault, refused};
use crate::game::Game;
use crate::memory::{AS_TEXT, detach_if_large, make_sure_of};
use crate::origin::{Stored, options};
use crate::tree::only_game;

/// One game that can be changed. `bytes(document)` saves it, and changes only the bytes of what
/// changed.
///
/// With no argument it is a new game of one empty node. Otherwise the arguments are those of
/// `kifu.parse`. Documents are equal when their nodes and properties are.
#[pyclass(module = "kifu")]
#[derive(Clone, Default)]
pub(crate) struct Document {
    pub(crate) inner: kifu::Document,
    pub(crate) log: EditLog,
    /// If it was read from UTF-16, whether that was big-endian. It is held as UTF-8 meanwhile.
    is_big_endian: Option<bool>,
}

impl Document {
    pub(crate) fn of_game(py: Python<'_>, stored: &Stored) -> PyResult<Self> {
        make_sure_of(stored.size(), 3, "bytes of SGF")?;
        let inner = detach_if_large(py, stored.size(), || stored.game().edit());
        Ok(Self {
            inner: inner.map_err(|error| stored.error(py, &error))?,
            ..Self::default()
        })
    }

    /// The way to every change. `node` is the one whose properties, children or place will change.
    pub(crate) fn edit(&mut self, node: NodeId) -> &mut kifu::Document {
        self.log.push(node);
        &mut self.inner
    }

    fn read(sgf: &[u8], options: Options) -> Result<Self, kifu::Error> {
        let (inner, is_big_endian) = match options.edit(sgf) {
            Err(error) if error.kind() == ErrorKind::UnsupportedCharset => {
                let is_big_endian = matches!(sgf, [0xFE | 0, ..]);
                let units = sgf.as_chunks().0.iter();
                let units: Vec<_> = units.map(|&pair| unit(pair, is_big_endian)).collect();
                let text = String::from_utf16_lossy(&units);
                (options.edit(text)?, Some(is_big_endian))
            }
            inner => (inner?, None),
        };
        Ok(Self {
            inner,
            is_big_endian,
            ..Self::default()
        })
    }

    fn saved(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.inner.save().map_err(|error| refused(py, &error))
    }

    fn root_of(this: &Bound<'_, Self>) -> PyResult<DocumentNode> {
        Ok(DocumentNode {
            id: this.try_borrow()?.inner.root(),
            document: this.clone().unbind(),
        })
    }
}

fn unit(pair: [u8; 2], is_big_endian: bool) -> u16 {
    if is_big_endian {
        u16::from_be_bytes(pair)
    } else {
        u16::from_le_bytes(pair)
    }
}

#[pymethods]
impl Document {
    #[new]
    #[pyo3(
        signature = (sgf = None, /, *, strict = true, charset = None, on_repair = None),
        text_signature = "(sgf=None, /, *, strict=True, charset=None, on_repair='warn')"
    )]
    fn new(
        py: Python<'_>,
        sgf: Option<Bound<'_, PyAny>>,
        strict: bool,
        charset: Option<Bound<'_, PyAny>>,
        on_repair: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let policy = on_repair.map(|policy| ("on_repair", policy));
        let report = py.import("kifu._report")?.getattr("Report")?;
        let report = report.call((), Some(&policy.into_py_dict(py)?))?;
        let Some(sgf) = sgf else {
            return Ok(Self::default());
        };
        let arguments = py.import("kifu._arguments")?;
        let (sgf, charset): (Bound<'_, PyBytes>, Option<String>) =
            (arguments.call_method1("sgf_and_charset", (sgf, charset))?).extract()?;
        let (sgf, options) = (sgf.as_bytes(), options(strict, charset.as_deref())?);
        make_sure_of(sgf.len(), 6, "bytes of SGF")?;
        let read = detach_if_large(py, sgf.len(), || {
            let (_, repairs) = only_game(sgf, options, strict)?;
            Ok((Self::read(sgf, options)?, repairs))
        });
        let (document, repairs) =
            read.map_err(|error| Fault::of_sgf(None, &error).into_sgf_error(py))?;
        for repair in &repairs {
            report.call1((Fault::of_repair(None, repair).into_repair(py)?,))?;
        }
        Ok(document)
    }

    /// The first node.
    #[getter]
    fn root(this: &Bound<'_, Self>) -> PyResult<DocumentNode> {
        Self::root_of(this)
    }

    /// The charset of its bytes, such as `UTF-8` or `GBK`.
    #[getter]
    fn charset(&self) -> &'static str {
        self.inner.charset().name()
    }

    /// A list of the root, its first child, that one's first child, and so on.
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<DocumentNode>> {
        Self::root_of(this)?.main_line(this.py())
    }

    /// A list of all the nodes in file order, which puts each after its parent.
    fn walk(this: &Bound<'_, Self>) -> PyResult<Vec<DocumentNode>> {
        Self::root_of(this)?.walk(this.py())
    }

    /// The game as it is now, with its fields, moves, boards and picture.
    fn game(&self) -> Game {
        Game::new(Stored::new(&self.inner.to_game().as_game(), None, false))
    }

    /// A document of its own with the same game.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut saved = self.saved(py)?;
        let is_utf8 = self.inner.charset() == Charset::UTF_8;
        if let Some(is_big_endian) = self.is_big_endian.filter(|_| is_utf8) {
            let text = String::from_utf8_lossy(&saved);
            let pair = |it: u16| unit(it.to_le_bytes(), is_big_endian).to_le_bytes();
            saved = text.encode_utf16().flat_map(pair).collect();
        }
        Ok(PyBytes::new(py, &saved))
    }

    /// The game as text, from its `(` to its `)`.
    fn __str__(&self) -> PyResult<String> {
        let game = self.inner.to_game();
        let game = game.as_game();
        make_sure_of(game.bytes().len(), AS_TEXT, "bytes of SGF")?;
        Ok(game.charset().decode(game.bytes()).into())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __repr__(&self) -> String {
        format!("<kifu.Document nodes={}>", self.inner.nodes().count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let saved = kifu::internal::pack(&self.inner).map_err(|error| refused(py, &error))?;
        let restore = py.import("kifu._kifu")?.getattr("restore_document")?;
        (restore, (PyBytes::new(py, &saved), self.is_big_endian)).into_bound_py_any(py)
    }
}

/// Unpickles a document.
#[pyfunction]
pub(crate) fn restore_document(
    py: Python<'_>,
    sgf: &[u8],
    is_big_endian: Option<bool>,
) -> PyResult<Document> {
    let inner = kifu::internal::unpack(sgf);
    Ok(Document {
        inner: inner.map_err(|error| Fault::of_sgf(None, &error).into_sgf_error(py))?,
        is_big_endian,
        ..Document::default()
    })
}
