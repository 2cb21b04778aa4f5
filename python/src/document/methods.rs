//! The methods of `kifu.Document`.

use std::path::PathBuf;

use kifu::Options;
use kifu_go::Fixer;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use super::load::load;
use super::node::DocumentNode;
use super::save::save;
use super::source::SourceFile;
use super::state::Document;
use super::trees;
use crate::fault::{Fault, refused, unparsed};
use crate::game::Game;
use crate::input::Input;
use crate::memory::{AS_TEXT, check_nodes, detach_if_large, make_sure_of, to_bytes};
use crate::origin::{Stored, charset, has_unsure_charset, options};
use crate::parse::{only_game, report_all};

/// Calls a function of `kifu._arguments`, which checks the same arguments for `kifu.parse`.
fn checked<'py>(
    py: Python<'py>,
    function: &str,
    arguments: impl IntoPyObject<'py, Target = PyTuple, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = arguments.into_pyobject(py)?;
    py.import("kifu._arguments")?
        .call_method1(function, arguments)
}

fn is_strict(strict: Option<Bound<'_, PyAny>>, default: bool) -> PyResult<bool> {
    strict.map_or(Ok(default), |it| {
        checked(it.py(), "flag", ("strict", it))?.extract()
    })
}

/// Raises each error, and deals with repairs as the caller asked.
fn report<'py>(
    py: Python<'py>,
    on_repair: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let on_repair = on_repair.map_or_else(|| "warn".into_bound_py_any(py), Ok)?;
    py.import("kifu._report")?
        .call_method1("Report", ("raise", on_repair))
}

#[pymethods]
impl Document {
    #[new]
    #[pyo3(
        signature = (sgf = None, /, *, strict = None, charset = None, on_repair = None),
        text_signature = "(sgf=None, /, *, strict=True, charset=None, on_repair='warn')"
    )]
    fn new<'py>(
        py: Python<'py>,
        sgf: Option<Bound<'py, PyAny>>,
        strict: Option<Bound<'py, PyAny>>,
        charset: Option<Bound<'py, PyAny>>,
        on_repair: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let (strict, report) = (is_strict(strict, true)?, report(py, on_repair)?);
        let Some(sgf) = sgf else {
            return Ok(Self::default());
        };
        let (sgf, charset): (Bound<'_, PyBytes>, Option<String>) =
            checked(py, "sgf_and_charset", (sgf, charset))?.extract()?;
        let (sgf, options) = (sgf.as_bytes(), options(strict, charset.as_deref())?);
        make_sure_of(sgf.len(), 6, "bytes of SGF")?;
        let (_, repairs) = only_game(py, sgf, options, strict)?;
        let document = detach_if_large(py, sgf.len(), || Self::of_bytes(sgf, options));
        let document = document.map_err(|error| unparsed(py, &error))?;
        report_all(&report, &repairs)?;
        Ok(document)
    }

    /// Reads the one game of a file, which may be compressed, in an archive, or a server's record.
    ///
    /// As in `kifu.games`, it may be a URL, an open file or bytes, and a damaged game is repaired
    /// unless `strict=True`.
    #[staticmethod]
    #[pyo3(
        signature = (path, *, strict = None, charset = None, on_repair = None, storage_options = None),
        text_signature = "(path, *, strict=False, charset=None, on_repair='warn', storage_options=None)"
    )]
    fn load<'py>(
        path: Bound<'py, PyAny>,
        strict: Option<Bound<'py, PyAny>>,
        charset: Option<Bound<'py, PyAny>>,
        on_repair: Option<Bound<'py, PyAny>>,
        storage_options: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        let py = path.py();
        let (strict, report) = (is_strict(strict, false)?, report(py, on_repair)?);
        let charset: Option<String> = checked(py, "charset_name", (charset,))?.extract()?;
        let inputs = py.import("kifu._inputs")?;
        let Input(input) =
            (inputs.call_method1("one_input", (path, storage_options))?).extract()?;
        load(
            &input,
            options(strict, charset.as_deref())?,
            strict,
            &report,
        )
    }

    /// Writes `bytes(document)` to a file, whole or not at all. A `.gz` or `.zst` is compressed.
    ///
    /// It raises `EditError` rather than replace the file that it was read from if that has other
    /// games or text that was skipped, is not SGF, or has changed since.
    fn save(this: &Bound<'_, Self>, path: Bound<'_, PyAny>) -> PyResult<()> {
        let path: PathBuf = checked(path.py(), "output_path", (path,))?.extract()?;
        save(this, &path)
    }

    /// The first node.
    #[getter]
    fn root(this: &Bound<'_, Self>) -> PyResult<DocumentNode> {
        Ok(DocumentNode {
            id: this.try_borrow()?.inner.root(),
            document: this.clone().unbind(),
        })
    }

    /// The charset of its bytes, such as `UTF-8` or `GBK`.
    #[getter]
    fn charset(&self) -> &'static str {
        self.inner.charset().name()
    }

    /// A list of the root, its first child, that one's first child, and so on.
    fn main_line(this: &Bound<'_, Self>) -> PyResult<Vec<DocumentNode>> {
        Self::root(this)?.main_line(this.py())
    }

    /// A list of all the nodes in file order, which puts each after its parent.
    fn walk(this: &Bound<'_, Self>) -> PyResult<Vec<DocumentNode>> {
        Self::root(this)?.walk(this.py())
    }

    /// The game as it is now, with its fields, moves, boards and picture.
    fn game(&self) -> Game {
        Game::new(Stored::new(&self.inner.to_game().as_game(), None, false))
    }

    /// Mends what `kifu.fix` mends, and changes no other byte. It gives a `Diagnostic` for each change.
    fn fix<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let (before, root, mut fixer) = (self.inner.to_game(), self.inner.root(), Fixer::new());
        check_nodes(&before.as_game()).map_err(PyMemoryError::new_err)?;
        self.known_board = None;
        let changes = fixer.fix_document(self.edit(root));
        let changes = changes.map_err(|error| refused(py, &error))?;
        let changes = changes.diagnostics(&before.as_game()).into_iter();
        (changes.map(|change| Fault::new(None, change).into_diagnostic(py))).collect()
    }

    /// A document of its own with the same game.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// Starts from the position after `start` moves, and ends the main line after move `stop`, as
    /// `kifu edit --from --to` does.
    #[pyo3(signature = (start = None, stop = None), text_signature = "($self, start=0, stop=None)")]
    fn cut(
        this: &Bound<'_, Self>,
        start: Option<&Bound<'_, PyAny>>,
        stop: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        trees::cut(this, start, stop)
    }

    /// Swaps the colours of stones, players, the result and all else but the words of comments.
    fn swap_colors(this: &Bound<'_, Self>) -> PyResult<()> {
        trees::swap_colors(this)
    }

    /// Turns the board clockwise by 90, 180 or 270, or takes `"mirror"` or `"polite"`.
    fn turn(this: &Bound<'_, Self>, how: &Bound<'_, PyAny>) -> PyResult<()> {
        trees::turn(this, how)
    }

    /// A document for each branch of the root, such as the problems of a book. A game that does not
    /// branch before its first move has none.
    fn branches(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        trees::branches(py, self)
    }

    /// Adds the moves, comments and markup of other documents, as `kifu merge` does. Give all of them
    /// in one call.
    ///
    /// `names` are what comments call this document and each of the others. The default is the names of
    /// their files.
    #[pyo3(signature = (*others, names = None))]
    fn merge<'py>(
        this: &Bound<'py, Self>,
        others: &Bound<'py, PyTuple>,
        names: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        trees::merge(this, others.iter(), names)
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        to_bytes(py, &self.to_bytes(py)?)
    }

    /// The game as text, from its `(` to its `)`.
    fn __str__(&self) -> PyResult<String> {
        let game = self.inner.to_game();
        let game = game.as_game();
        make_sure_of(game.bytes().len(), AS_TEXT, "bytes of SGF")?;
        Ok(game.charset().decode(game.bytes()).into())
    }

    /// In a notebook it draws itself, as its game does.
    fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        self.game()._repr_svg_(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __repr__(&self) -> String {
        format!("<kifu.Document nodes={}>", self.inner.nodes().count())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let game = self.inner.to_game();
        let unsure_charset = has_unsure_charset(&game.as_game()).then(|| self.charset());
        // A guess must not be declared, so it goes beside the bytes.
        let saved = match unsure_charset {
            Some(_) => (self.inner.save()).unwrap_or_else(|_| game.as_game().bytes().into()),
            None => kifu::internal::pack(&self.inner).map_err(|error| refused(py, &error))?,
        };
        let restore = py.import("kifu._kifu")?.getattr("restore_document")?;
        let sgf = to_bytes(py, &saved)?;
        let state = (sgf, self.is_big_endian, unsure_charset, self.source.clone());
        (restore, state).into_bound_py_any(py)
    }
}

/// Unpickles a document.
#[pyfunction]
#[pyo3(signature = (sgf, is_big_endian, unsure_charset = None, source = None))]
pub(crate) fn restore_document(
    py: Python<'_>,
    sgf: &[u8],
    is_big_endian: Option<bool>,
    unsure_charset: Option<&str>,
    source: Option<SourceFile>,
) -> PyResult<Document> {
    let inner = match unsure_charset.map(charset).transpose()? {
        Some(charset) => unpack_unsure(sgf, Options::new().charset(charset)),
        None => kifu::internal::unpack(sgf),
    };
    Ok(Document {
        inner: inner.map_err(|error| unparsed(py, &error))?,
        is_big_endian,
        source,
        ..Document::default()
    })
}

/// Strict reading comes first, because it takes a game whole that recovery would cut.
fn unpack_unsure(sgf: &[u8], options: Options) -> Result<kifu::Document, kifu::Error> {
    let mut document = options
        .edit(sgf)
        .or_else(|_| options.recover(true).edit(sgf))?;
    kifu::internal::mark_unsure(&mut document);
    Ok(document)
}
