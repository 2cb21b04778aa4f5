//! Reads as much of a game as the fields of its moves need.

use std::cell::OnceCell;

use kifu::{Color, Game};
use kifu_go::{Evaluation, Evaluations, GameInfo, Move, MoveTime, column, read_moves};

use super::named::Source;
use super::rows::{Column, MoveRows};
use super::{Kind, MoveField};
use crate::field::cell::{Cell, shown};
use crate::record::Record;

impl Record<'_> {
    /// These fields of each move of the main line. The game is replayed only for `captures`.
    ///
    /// ```
    /// use kifu_db::{Cell, Record};
    ///
    /// let game = kifu::games(b"(;PB[Ann]TM[60];B[pd]BL[55];W[dp]WL[57.5])").next().unwrap()?;
    /// let fields = ["black".parse()?, "point".parse()?, "time_used".parse()?];
    /// let rows = Record::new("a.sgf", game).move_rows(&fields);
    /// let second = [0, 1, 2].map(|field| rows.cell(1, field));
    /// assert_eq!(second, [Cell::Text("Ann".into()), Cell::Text("D4".into()), Cell::Real(2.5)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn move_rows(&self, fields: &[MoveField]) -> MoveRows {
        let (mut moves, mut captures) = (Vec::new(), Vec::new());
        let size = if fields.iter().any(MoveField::needs_board) {
            self.replay(|replay, game| replay.read_captures(game, &mut moves, &mut captures))
                .ok()
        } else {
            read_moves(self.whole(), &mut moves).ok()
        };
        if size.is_none() {
            moves = moves_without_board(self.game());
        }
        let columns = Vec::with_capacity(fields.len());
        let mut reader = Reader {
            record: self,
            rows: MoveRows {
                moves,
                size,
                captures,
                columns,
            },
            times: OnceCell::new(),
            evaluations: OnceCell::new(),
        };
        fields.iter().for_each(|field| reader.add(field));
        reader.rows
    }
}

/// A game that has no Go board still has moves, which are given as passes.
fn moves_without_board(game: &Game<'_>) -> Vec<Move> {
    let blacks = column(game, "B").into_iter().flatten();
    let colors = blacks.map(|black| black.map_or(Color::White, |_| Color::Black));
    colors.map(|color| Move::new(color, None)).collect()
}

struct Reader<'r, 'a> {
    record: &'r Record<'a>,
    rows: MoveRows,
    times: OnceCell<Vec<MoveTime>>,
    evaluations: OnceCell<Evaluations>,
}

impl Reader<'_, '_> {
    fn add(&mut self, field: &MoveField) {
        let column = match &field.0 {
            Kind::OfGame(field) => Column::Same(self.record.field(field).into_owned()),
            Kind::Named(_, source) => self.named(*source),
            Kind::Property(name, stand_in) => match (self.property(name), stand_in) {
                (Column::Same(Cell::Null), Some(source)) => self.as_text(*source),
                (column, _) => column,
            },
        };
        self.rows.columns.push(column);
    }

    fn named(&self, source: Source) -> Column {
        match source {
            Source::Number => Column::Number,
            Source::Played(part) => Column::Played(part),
            Source::Captures if self.rows.size.is_none() => Column::Same(Cell::Null),
            Source::Captures => Column::Captures,
            Source::Comment => self.property("C"),
            Source::TimeLeft => self.time(MoveTime::left),
            Source::TimeUsed => self.time(MoveTime::used),
            Source::Winrate => self.reals(self.before_moves().map(|it| it.winrate())),
            Source::Score => self.reals(self.before_moves().map(|it| it.score())),
            Source::Visits => {
                let visits = self.before_moves().map(|it| it.visits()?.try_into().ok());
                self.cells(visits.map(|visits| visits.map(Cell::Integer)))
            }
            Source::WinrateLoss => {
                let evaluations = self.evaluations();
                self.reals((1..).map(|number| evaluations.winrate_loss(number)))
            }
        }
    }

    /// A named field, for a game that has no property of its name.
    fn as_text(&mut self, source: Source) -> Column {
        let field = self.rows.columns.len();
        self.rows.columns.push(self.named(source));
        let cells = (0..self.rows.len()).map(|row| self.rows.cell(row, field));
        let texts = self.cells(cells.map(|it| (it != Cell::Null).then(|| Cell::Text(shown(it)))));
        self.rows.columns.pop();
        texts
    }

    fn property(&self, name: &str) -> Column {
        let texts = column(self.record.game(), name).into_iter().flatten();
        self.cells(texts.map(|text| text.map(Cell::Text)))
    }

    fn time(&self, seconds: fn(MoveTime) -> Option<f64>) -> Column {
        let read = || {
            self.record
                .header()
                .map_or(Vec::new(), GameInfo::move_times)
        };
        let times = self.times.get_or_init(read).iter();
        self.reals(times.copied().map(seconds))
    }

    fn evaluations(&self) -> &Evaluations {
        (self.evaluations).get_or_init(|| Evaluations::read(self.record.game()).unwrap_or_default())
    }

    fn before_moves(&self) -> impl Iterator<Item = Evaluation> {
        self.evaluations().iter()
    }

    fn cells<'c>(&self, values: impl Iterator<Item = Option<Cell<'c>>>) -> Column {
        let owned = values.map(|value| value.map(Cell::into_owned));
        self.gather(owned, Cell::Null, Column::Cells)
    }

    fn reals(&self, values: impl Iterator<Item = Option<f64>>) -> Column {
        self.gather(values, f64::NAN, Column::Reals)
    }

    /// Most games have no value at all for most fields, and those take no memory.
    fn gather<T: Clone>(
        &self,
        values: impl Iterator<Item = Option<T>>,
        null: T,
        column: fn(Vec<T>) -> Column,
    ) -> Column {
        let mut all = None;
        for (row, value) in (0..self.rows.len()).zip(values) {
            if let Some(value) = value {
                all.get_or_insert_with(|| vec![null.clone(); self.rows.len()])[row] = value;
            }
        }
        all.map_or(Column::Same(Cell::Null), column)
    }
}
