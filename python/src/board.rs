//! `kifu.Board`.

use kifu::Color;
use kifu_go::{Diagram, Goban, Rectangle, Rules, Size};
use numpy::PyArray2;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::argument::{self, present};
use crate::arrays;
use crate::fault::{invalid, refused_play};
use crate::point::{self, Pair, pair, pairs};

/// A board to play on, which knows the rules and can take moves back.
///
/// The size is a side or `(width, height)`, and the rules are a name as in `RU`. A colour is "B" or
/// "W". A point is `(row, column)` from 0 at the top left, and may be given as "pd" or "Q16" too.
/// Boards are equal when their stones are.
#[pyclass(mapping, module = "kifu")]
pub(crate) struct Board(pub(crate) Goban);

impl Board {
    fn size(&self) -> Size {
        self.0.board().size()
    }

    fn read(&self, point: &Bound<'_, PyAny>) -> PyResult<kifu_go::Point> {
        point::point(point, self.size())
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (size = None, rules = None), text_signature = "(size=19, rules=None)")]
    fn new(size: Option<&Bound<'_, PyAny>>, rules: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let [width, height]: [i64; 2] = match size.map(|size| (size, size.extract())) {
            None => [19; 2],
            Some((_, Ok(sides))) => sides,
            Some((side, Err(_))) => [argument::read("size", "an int or (width, height)", side)?; 2],
        };
        let rules = rules.map(|it| argument::text("rules", "a name such as 'Chinese'", it));
        let size = format!("{width}:{height}").parse();
        let rules = rules.transpose()?.map_or(Ok(Rules::default()), str::parse);
        Ok(Self(Goban::new(
            size.map_err(|error| invalid("size", error))?,
            rules.map_err(|error| invalid("rules", error))?,
        )))
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> u8 {
        self.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> u8 {
        self.size().height()
    }

    /// Who plays next. It is only a reminder: either colour may move at any time.
    #[getter]
    fn turn(&self) -> String {
        self.0.turn().to_string()
    }

    #[setter]
    fn set_turn(&mut self, color: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.set_turn(point::color(color)?);
        Ok(())
    }

    /// The point on which the last mover's opponent may not retake a ko at once, or None.
    #[getter]
    fn ko(&self) -> Option<Pair> {
        self.0.ko().map(pair)
    }

    /// Plays a move, or with None a pass, and gives the points that it emptied.
    ///
    /// The move may also be a row of `Game.main_line()`, or a cursor's `move`.
    /// An illegal move raises `IllegalMoveError`, and changes nothing.
    #[pyo3(signature = (color, point = None, column = None), text_signature = "($self, color, point=..., column=None)")]
    fn play<'py>(
        &mut self,
        color: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = present)] point: Option<Bound<'py, PyAny>>,
        column: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Pair>> {
        let py = color.py();
        let (color, point) = point::played(color, [point, column], self.size())?;
        let played = self.0.play(color, point);
        played.map_err(|illegal| refused_play(py, &illegal.into()))?;
        Ok(pairs(self.0.removed()))
    }

    /// As `play`, but an illegal move is executed too, as it is in a game's record.
    #[pyo3(signature = (color, point = None, column = None), text_signature = "($self, color, point=..., column=None)")]
    fn force<'py>(
        &mut self,
        color: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = present)] point: Option<Bound<'py, PyAny>>,
        column: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Pair>> {
        let (color, point) = point::played(color, [point, column], self.size())?;
        self.0.force(color, point);
        Ok(pairs(self.0.removed()))
    }

    /// Whether `play` would accept the move.
    #[pyo3(signature = (color, point = None, column = None), text_signature = "($self, color, point=..., column=None)")]
    fn is_legal<'py>(
        &self,
        color: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = present)] point: Option<Bound<'py, PyAny>>,
        column: Option<Bound<'py, PyAny>>,
    ) -> PyResult<bool> {
        let (color, point) = point::played(color, [point, column], self.size())?;
        Ok(self.0.check(color, point).is_ok())
    }

    /// The points on which a player may put a stone, by default the one whose turn it is.
    #[pyo3(signature = (color = None))]
    fn legal_moves(&self, color: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Pair>> {
        let color = color.map_or(Ok(self.0.turn()), point::color)?;
        Ok(pairs(self.0.legal_moves(color)))
    }

    /// Puts stones on points, or empties them. It captures nothing, and ends any ko.
    #[pyo3(signature = (black = None, white = None, empty = None))]
    fn set_up<'py>(
        &mut self,
        black: Option<Bound<'py, PyAny>>,
        white: Option<Bound<'py, PyAny>>,
        empty: Option<Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        let lists = [("black", black), ("white", white), ("empty", empty)].into_iter();
        let mut stones = Vec::new();
        for ((name, list), stone) in lists.zip([Some(Color::Black), Some(Color::White), None]) {
            let Some(list) = list else { continue };
            let points = point::points(name, &list, self.size())?;
            stones.extend(points.into_iter().map(|point| (point, stone)));
        }
        let set_up = self.0.set_up(stones);
        set_up.map_err(|illegal| invalid("point", illegal))
    }

    /// Takes back the latest move or setup, and tells whether there was one.
    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// The points that have a stone of this colour, or of either.
    #[pyo3(signature = (color = None))]
    fn stones(&self, color: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Pair>> {
        let color = color.map(point::color).transpose()?;
        let is_wanted = |stone| color.is_none_or(|color| color == stone);
        let has_stone = |&point: &_| self.0.board().get(point).is_some_and(is_wanted);
        Ok(pairs(self.size().points().filter(has_stone)))
    }

    /// The stones that are connected to the one on this point.
    fn chain(&self, point: &Bound<'_, PyAny>) -> PyResult<Vec<Pair>> {
        Ok(pairs(self.0.board().chain(self.read(point)?)))
    }

    /// The empty points beside the chain on this point.
    fn liberties(&self, point: &Bound<'_, PyAny>) -> PyResult<Vec<Pair>> {
        Ok(pairs(self.0.board().liberties(self.read(point)?)))
    }

    /// How many stones this player has taken.
    fn captures(&self, color: &Bound<'_, PyAny>) -> PyResult<u32> {
        Ok(self.0.captures(point::color(color)?))
    }

    /// Black's area less White's, without komi. Every stone counts as alive.
    fn area_score(&self) -> i32 {
        self.0.board().area_score()
    }

    /// The traditional places of so many handicap stones.
    fn handicap_points(&self, stones: &Bound<'_, PyAny>) -> PyResult<Vec<Pair>> {
        let (size, stones) = (self.size(), argument::integer("stones", stones)?);
        let points = stones.try_into().ok().and_then(|n| size.handicap_points(n));
        let lack = || format!("a {size} board has no usual points for a handicap of {stones}");
        points.map(pairs).ok_or_else(|| invalid("stones", lack()))
    }

    /// The position as an int8 array of rows: 1 black, -1 white, 0 empty.
    fn array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        arrays::stones(self.0.board()).into_numpy(py)
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy.map(|copy| copy.is_truthy()).transpose()? == Some(false) {
            return Err(invalid("copy", "the array of a board is always a copy"));
        }
        (py.import("numpy")?).call_method1("asarray", (self.array(py)?, dtype))
    }

    /// A picture of the position, as SVG. With `crop`, it is only of the part that has stones.
    #[pyo3(signature = (*, crop = None), text_signature = "($self, *, crop=False)")]
    fn svg(&self, crop: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        let crop = argument::flag("crop", crop)?;
        let diagram = Diagram::new(self.0.board());
        let diagram = if crop { diagram.crop() } else { diagram };
        Ok(diagram.svg().to_string())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None)
    }

    /// The row and the column of "pd" or "Q16", or None for a pass.
    fn point(&self, point: &Bound<'_, PyAny>) -> PyResult<Option<Pair>> {
        Ok(point::point_or_pass(point, self.size())?.map(pair))
    }

    /// A point as SGF writes it, such as "pd", or "" for a pass.
    fn sgf(&self, point: &Bound<'_, PyAny>) -> PyResult<String> {
        let point = point::point_or_pass(point, self.size())?;
        Ok(point.map(|point| point.to_string()).unwrap_or_default())
    }

    /// A point as GTP writes it, such as "Q16", or "pass".
    fn gtp(&self, point: &Bound<'_, PyAny>) -> PyResult<String> {
        let point = point::point_or_pass(point, self.size())?;
        let name = point.and_then(|point| point.to_gtp(self.size()));
        Ok(name.unwrap_or_else(|| "pass".into()))
    }

    /// The points that the values of a property such as `AB` name, with ranges spelled out.
    fn points(&self, values: &Bound<'_, PyAny>) -> PyResult<Vec<Pair>> {
        let values: Vec<String> = if values.is_instance_of::<PyString>() {
            vec![values.extract()?]
        } else {
            argument::read("values", "a list of values such as 'aa' or 'aa:cc'", values)?
        };
        let (size, mut points) = (self.size(), std::collections::BTreeSet::new());
        for value in values.iter().filter(|value| !value.trim().is_empty()) {
            let range = Rectangle::from_sgf(value.as_bytes());
            let range = range.filter(|range| size.contains(range.bottom_right()));
            let lack = || format!("a {size} board has no point or range {value:?}");
            points.extend(range.ok_or_else(|| invalid("values", lack()))?.points(size));
        }
        Ok(pairs(points.into_iter()))
    }

    /// The values for a property such as `AB` that name these points, as ranges where they can.
    fn values(&self, points: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
        let ranges = Rectangle::cover(point::points("points", points, self.size())?);
        Ok(ranges.iter().map(Rectangle::to_string).collect())
    }

    /// Another board with the same position and the same past.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn __getitem__(&self, point: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let stone = self.0.board().get(self.read(point)?);
        Ok(stone.map(|color| color.to_string()))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.board() == other.0.board()
    }

    fn __str__(&self) -> String {
        self.0.board().to_string().replace('/', "\n")
    }

    fn __repr__(&self) -> String {
        let (size, stones) = (self.size(), self.0.board().stones().flatten().count());
        format!("<kifu.Board {size} stones={stones} turn='{}'>", self.turn())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let state = serde_json::to_string(&self.0).map_err(|error| invalid("board", error))?;
        (py.get_type::<Self>(), (), state).into_bound_py_any(py)
    }

    fn __setstate__(&mut self, state: &str) -> PyResult<()> {
        self.0 = serde_json::from_str(state).map_err(|error| invalid("state", error))?;
        Ok(())
    }
}
