//! `kifu.Game`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use kifu_db::{Cell, Field, Record};
use kifu_go::Diagram;
use kifu_output::printable;
use numpy::{PyArray2, PyArray3, PyArray4};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};

use crate::argument::{self, integer_or};
use crate::document::Document;
use crate::events::Events;
use crate::fault::{Fault, invalid, unplayable};
use crate::memory::{AS_TEXT, check_nodes, detach_if_large, make_sure_of, to_bytes};
use crate::origin::{Pickled, Stored};
use crate::tree::{Node, Tree};
use crate::{arrays, column, planes};

/// One game, from `kifu.games`. It owns its bytes, and reads them only as far as it is asked.
///
/// Games are equal when their bytes are, wherever they come from.
#[pyclass(frozen, module = "kifu")]
pub(crate) struct Game {
    pub(crate) stored: Arc<Stored>,
    /// Those of an unpickled game, which no longer has the text around it.
    repairs: Option<Py<PyTuple>>,
}

impl Game {
    pub(crate) fn new(stored: Stored) -> Self {
        Self {
            stored: stored.into(),
            repairs: None,
        }
    }

    fn source_name(&self) -> &str {
        self.stored.source.as_deref().unwrap_or_default()
    }

    fn cell(&self, py: Python<'_>, field: &Field) -> PyResult<Cell<'_>> {
        // A property as written may be all of the game.
        if field.name().starts_with(char::is_uppercase) {
            make_sure_of(self.stored.size(), AS_TEXT, "bytes of SGF")?;
        }
        Ok(detach_if_large(py, self.stored.size(), || {
            Record::new(self.source_name(), self.stored.game()).field(field)
        }))
    }

    fn named<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let field: Field = name.parse().map_err(|error| invalid("field", error))?;
        // The first four are not to be had from an unpickled game's bytes alone.
        match field.name() {
            "game" => self.stored.start().game.into_bound_py_any(py),
            "offset" => self.stored.start().offset.into_bound_py_any(py),
            "matched_at" => self.stored.matched_at.into_bound_py_any(py),
            "fingerprint" => {
                (self.stored.fingerprint(py)?.map(|print| print.to_string())).into_bound_py_any(py)
            }
            _ => match self.cell(py, &field)? {
                Cell::Text(text) => Ok(PyString::from_bytes(py, text.as_bytes())?.into_any()),
                Cell::Integer(integer) => integer.into_bound_py_any(py),
                Cell::Real(real) => real.into_bound_py_any(py),
                Cell::Boolean(boolean) => boolean.into_bound_py_any(py),
                _ => Ok(py.None().into_bound(py)),
            },
        }
    }

    /// Does work that needs a board.
    fn play<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Send + FnOnce(&kifu::Game<'_>) -> Result<T, kifu_go::Error>,
    ) -> PyResult<T> {
        detach_if_large(py, self.stored.size(), || work(&self.stored.game())).map_err(|error| {
            unplayable(
                py,
                self.stored.source.as_deref(),
                self.stored.start(),
                &error,
            )
        })
    }

    /// The SVG of a diagram.
    fn draw(
        &self,
        py: Python<'_>,
        diagram: impl Send + FnOnce(&kifu::Game<'_>) -> Result<Diagram, kifu_go::Error>,
    ) -> PyResult<String> {
        self.play(py, |game| Ok(check_nodes(game)))?
            .map_err(PyMemoryError::new_err)?;
        self.play(py, |game| Ok(diagram(game)?.svg().to_string()))
    }

    /// The number of moves before a position that Python indexes. `None` is all of them.
    fn moves_before(
        &self,
        py: Python<'_>,
        index: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Option<u32>> {
        let index = integer_or("move", index, -1)?;
        let moves = match index {
            -1 => return Ok(None),
            0.. => index,
            _ => index + 1 + self.play(py, |game| Ok(kifu_go::moves(game)?.count()))? as i64,
        };
        let beyond = |_| PyIndexError::new_err(format!("the main line has no move {index}"));
        moves.try_into().map(Some).map_err(beyond)
    }
}

#[pymethods]
impl Game {
    /// A field of `kifu list` by its name. An upper-case name gives that property as written.
    fn field<'py>(&self, name: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.named(
            name.py(),
            argument::text("name", "a name such as 'black'", name)?,
        )
    }

    /// The game exactly as stored, damage included.
    #[getter]
    fn bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        to_bytes(py, self.stored.bytes())
    }

    /// The charset that its text is decoded from, such as `UTF-8` or `GBK`.
    #[getter]
    fn charset(&self) -> &'static str {
        self.stored.charset().name()
    }

    /// What was done to read the game, in the order of the input.
    #[getter]
    fn repairs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(repairs) = &self.repairs {
            return Ok(repairs.bind(py).to_list());
        }
        let repairs = detach_if_large(py, self.stored.size(), || {
            let (game, arena) = (self.stored.game(), kifu::Arena::new());
            let merged = game
                .tree(&arena)
                .into_iter()
                .flat_map(|tree| tree.repairs());
            let mut repairs: Vec<_> = game.repairs().chain(merged).collect();
            repairs.sort_by_key(|repair| repair.span().start);
            repairs
        });
        let repairs = repairs
            .iter()
            .map(|repair| Fault::new(self.stored.source.as_deref(), repair).into_repair(py));
        PyList::new(py, repairs.collect::<PyResult<Vec<_>>>()?)
    }

    /// An iterator over the parser's events, each a pair of a kind and a text.
    fn events(&self) -> Events {
        Events::new(self.stored.clone())
    }

    /// A `Document` of the game, to change and save. A damaged game gets the smallest repair.
    fn edit(&self, py: Python<'_>) -> PyResult<Document> {
        Document::of_game(py, &self.stored)
    }

    /// Builds the game's tree, and gives its root.
    fn tree(&self, py: Python<'_>) -> PyResult<Node> {
        Tree::build(py, self.stored.clone())?.into_root(py)
    }

    /// The main line as an int16 array with a row for each move: colour, row, column.
    ///
    /// Black is 1 and white is -1. Rows and columns count from 0 at the top left. Both are -1 for
    /// a pass, and -2 for a move that is off the board or unreadable. The symmetry is as in `planes`.
    #[pyo3(signature = (symmetry = None), text_signature = "($self, symmetry=0)")]
    fn main_line<'py>(
        &self,
        py: Python<'py>,
        symmetry: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray2<i16>>> {
        let symmetry = planes::symmetry(integer_or("symmetry", symmetry, 0)?)?;
        self.play(py, |game| arrays::main_line(game, symmetry))??
            .into_numpy(py)
    }

    /// The position after so many moves, as an int8 array of rows: 1 black, -1 white, 0 empty.
    ///
    /// It equals `boards()[move]`, so the default is the end of the main line.
    #[pyo3(signature = (r#move = None), text_signature = "($self, move=-1)")]
    fn board<'py>(
        &self,
        py: Python<'py>,
        r#move: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let moves = self.moves_before(py, r#move)?;
        self.play(py, |game| arrays::board(game, moves))?
            .into_numpy(py)
    }

    /// Every position of the main line: `boards()[i]` is the one in which `main_line()[i]` is
    /// played, and one more follows the last move.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        self.play(py, arrays::boards)??.into_numpy(py)
    }

    /// The position before each move of the main line, as a uint8 array of zeros and ones with the
    /// shape (moves, planes, height, width).
    ///
    /// The features are `"stones:N"`, `"turn"`, `"liberties:N"`, `"ko"`, `"legal"`, `"last:N"`,
    /// `"alphago-zero"` and `"leela-zero"`. The symmetry is the sum of 1 to swap left and right, 2 to
    /// swap top and bottom, and 4 to swap rows with columns after that.
    #[pyo3(signature = (features, symmetry = None), text_signature = "($self, features, symmetry=0)")]
    fn planes<'py>(
        &self,
        features: &Bound<'py, PyAny>,
        symmetry: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray4<u8>>> {
        let py = features.py();
        let symmetry = integer_or("symmetry", symmetry, 0)?;
        let (features, symmetry) = (planes::features(features)?, planes::symmetry(symmetry)?);
        self.play(py, |game| planes::planes(game, &features, symmetry))??
            .into_numpy(py)
    }

    /// A property of each move's node, as an array with an entry for each row of `main_line()`.
    ///
    /// The type is `str`, `float` or `int`. Where there is no such value, the entry is `missing`, or
    /// by default None, NaN or -1.
    #[pyo3(signature = (name, r#type = None, missing = None))]
    fn column<'py>(
        &self,
        py: Python<'py>,
        name: &Bound<'py, PyAny>,
        r#type: Option<Bound<'py, PyAny>>,
        missing: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let kind = r#type.unwrap_or_else(|| py.get_type::<PyString>().into_any());
        column::column(&self.stored, argument::property(name)?, &kind, missing)
    }

    /// A picture of `board(move)`, as SVG: of the part that `VW` shows, and with `crop` only of the
    /// part that has stones.
    #[pyo3(
        signature = (r#move = None, *, crop = None),
        text_signature = "($self, move=-1, *, crop=False)"
    )]
    fn svg(
        &self,
        py: Python<'_>,
        r#move: Option<&Bound<'_, PyAny>>,
        crop: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<String> {
        let crop = argument::flag("crop", crop)?;
        let moves = self.moves_before(py, r#move)?;
        self.draw(py, |game| {
            let diagram = match moves {
                Some(moves) => Diagram::at_move(game, moves)?,
                None => Diagram::at_end(game)?,
            };
            Ok(if crop { diagram.crop() } else { diagram })
        })
    }

    /// A problem is drawn at its question. `None` makes a notebook fall back on `repr`, for a game
    /// that has no board.
    pub(crate) fn _repr_svg_(&self, py: Python<'_>) -> Option<String> {
        self.draw(py, Diagram::of_game).ok()
    }

    fn __bytes__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        self.bytes(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.stored.bytes() == other.stored.bytes()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.stored.bytes())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut repr = format!("<kifu.Game {}", self.stored.start().game);
        if let Some(source) = &self.stored.source {
            repr += &format!(" of {}", printable(source));
        }
        for name in ["black", "white", "result"] {
            let value = self.named(py, name)?;
            if !value.is_none() {
                repr += &format!(" {name}={}", value.repr()?);
            }
        }
        Ok(repr + ">")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let restore = py.import("kifu._kifu")?.getattr("restore_game")?;
        let state = (self.stored.pickle(py)?, self.repairs(py)?.to_tuple());
        (restore, state).into_bound_py_any(py)
    }
}

/// Gives the class an attribute for each field that the library has.
pub(crate) fn add_fields(py: Python<'_>) -> PyResult<()> {
    let (builtins, operator) = (py.import("builtins")?, py.import("operator")?);
    for name in Field::all().map(|field| field.name().to_owned()) {
        let get = operator.call_method1("methodcaller", ("field", &name))?;
        let doc = format!("The `{name}` field of `kifu list`, or None if it is not known.");
        let property = builtins.call_method1("property", (get, py.None(), py.None(), doc))?;
        py.get_type::<Game>().setattr(name, property)?;
    }
    Ok(())
}

/// Unpickles a game.
#[pyfunction]
pub(crate) fn restore_game(pickled: Pickled<'_>, repairs: Py<PyTuple>) -> PyResult<Game> {
    Ok(Game {
        stored: Stored::unpickle(&pickled)?.into(),
        repairs: Some(repairs),
    })
}
