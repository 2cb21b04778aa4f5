//! A game's win rate, move by move.

use std::fmt::{self, Formatter};

use kifu::Color;

use super::svg::paint::ACCENT;
use crate::board::color::color_name;
use crate::evaluation::Evaluations;

const WIDTH: i32 = 720;
const HEIGHT: i32 = 180;
/// The sides of the plot.
const LEFT: f64 = 50.0;
const RIGHT: f64 = 700.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 160.0;

const MOST_MISTAKES: usize = 5;
/// A smaller loss is within what an engine's own estimates vary by.
const LEAST_LOSS: f64 = 0.05;
/// The room for the words on one mistake, above the plot.
const LABEL_WIDTH: f64 = 112.0;
const MOST_TICKS: usize = 12;

/// Black's chance through a game, with its largest mistakes: up to five moves that lost 5% or more.
///
/// ```
/// use kifu_go::{Evaluations, WinrateGraph};
///
/// let sgf = b"(;SBKV[50];B[pd]SBKV[52];W[aa]SBKV[90];B[dp];W[dd]SBKV[88])";
/// let evaluations = Evaluations::read(&kifu::games(sgf).next().unwrap()?)?;
/// let graph = WinrateGraph::new(&evaluations).unwrap();
/// assert!(graph.mistakes().eq([2]));
/// assert!(graph.svg().to_string().contains("White 2 −38%"));
/// assert_eq!([0, 2, 4].map(|moves| graph.svg_x(moves)), [50.0, 375.0, 700.0]);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WinrateGraph {
    moves: usize,
    /// Each with the moves that led to its position.
    winrates: Vec<(usize, f64)>,
    /// In the order of play.
    mistakes: Vec<Mistake>,
}

#[derive(Clone, Copy, Debug)]
struct Mistake {
    number: usize,
    mover: Color,
    loss: f64,
    /// Black's, after the move.
    winrate: f64,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mover, percent) = (color_name(self.mover), self.loss * 100.0);
        write!(f, "{mover} {} −{percent:.0}%", self.number)
    }
}

impl WinrateGraph {
    /// `None` unless at least two positions have a win rate. The line runs straight past those that
    /// have none.
    pub fn new(evaluations: &Evaluations) -> Option<WinrateGraph> {
        let positions = evaluations.iter().enumerate();
        let winrates = Vec::from_iter(positions.filter_map(|(at, it)| Some((at, it.winrate()?))));
        let mistake = |&(number, winrate): &(usize, f64)| {
            Some(Mistake {
                number,
                mover: evaluations.mover(number)?,
                loss: (evaluations.winrate_loss(number)).filter(|&loss| loss >= LEAST_LOSS)?,
                winrate,
            })
        };
        let mut mistakes = Vec::from_iter(winrates.iter().filter_map(mistake));
        mistakes.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        mistakes.truncate(MOST_MISTAKES);
        mistakes.sort_by_key(|mistake| mistake.number);
        (winrates.len() >= 2).then_some(WinrateGraph {
            moves: evaluations.moves(),
            winrates,
            mistakes,
        })
    }

    /// The numbers of the moves that are marked, from 1 and in the order of play.
    pub fn mistakes(&self) -> impl Iterator<Item = usize> {
        self.mistakes.iter().map(|mistake| mistake.number)
    }

    /// An SVG image of 720 by 180 that needs no other file and can stand inline in HTML.
    ///
    /// To be restyled, it has the class `winrate`, and its parts have `plot` (White's share), `area`
    /// (Black's), `curve`, `grid` and `axis`. Each `mistake` has its number in `data-move`.
    pub fn svg(&self) -> impl fmt::Display {
        Svg(self)
    }

    /// Where in the [SVG](Self::svg) the position after so many moves lies: at 50 for the start and
    /// at 700 for the end of the main line, and evenly between.
    pub fn svg_x(&self, moves: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * moves as f64 / self.moves as f64
    }

    /// Such as `Black 43 −12%, White 50 −30%`. It may be empty.
    pub(super) fn mistakes_in_words(&self) -> String {
        Vec::from_iter(self.mistakes.iter().map(Mistake::to_string)).join(", ")
    }

    fn write_curve(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let point = |&(moves, winrate)| format!("{:.1},{:.1}", self.svg_x(moves), y(winrate));
        let points = Vec::from_iter(self.winrates.iter().map(point)).join(" ");
        let ends = [0, self.winrates.len() - 1].map(|end| self.svg_x(self.winrates[end].0));
        writeln!(
            f,
            r##"<rect class="plot" x="{LEFT}" y="{TOP}" width="{}" height="{}" fill="#fff" stroke="#888"/>
<polygon class="area" points="{:.1},{BOTTOM} {points} {:.1},{BOTTOM}" fill="#ccc"/>
<path class="grid" d="M{LEFT} {}H{RIGHT}" stroke="#888" stroke-dasharray="3"/>
<polyline class="curve" points="{points}" fill="none" stroke="#000" stroke-width="1.5" stroke-linejoin="round"/>"##,
            RIGHT - LEFT,
            BOTTOM - TOP,
            ends[0],
            ends[1],
            y(0.5)
        )
    }

    fn write_axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r##"<g class="axis" fill="#555">"##)?;
        let (x, top) = (LEFT - 6.0, TOP - 14.0);
        writeln!(
            f,
            r#"<text x="{x}" y="{top}" text-anchor="end">Black</text>"#
        )?;
        for percent in [0, 50, 100] {
            let y = y(f64::from(percent) / 100.0) + 4.0;
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" text-anchor="end">{percent}%</text>"#
            )?;
        }
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)));
        let step = steps.find(|step| self.moves / step <= MOST_TICKS);
        for moves in (0..=self.moves).step_by(step.unwrap_or(self.moves)) {
            let (x, y) = (self.svg_x(moves), BOTTOM + 16.0);
            writeln!(
                f,
                r##"<path d="M{x:.1} {BOTTOM}v4" stroke="#888"/><text x="{x:.1}" y="{y}">{moves}</text>"##
            )?;
        }
        writeln!(f, "</g>")
    }

    /// Mistakes often follow each other, so their words move aside as far as they must.
    fn write_mistakes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut least = LEFT + LABEL_WIDTH / 2.0;
        for (after, mistake) in (0..self.mistakes.len()).rev().zip(&self.mistakes) {
            let (x, y) = (self.svg_x(mistake.number), y(mistake.winrate));
            let most = f64::from(WIDTH) - (after as f64 + 0.5) * LABEL_WIDTH;
            let label = x.min(most).max(least);
            least = label + LABEL_WIDTH;
            let stone = if mistake.mover == Color::Black {
                "#000"
            } else {
                "#fff"
            };
            writeln!(
                f,
                r#"<g class="mistake" data-move="{}"><path d="M{label:.1} {}L{x:.1} {TOP}V{y:.1}" fill="none" stroke="{ACCENT}"/><circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{stone}" stroke="{ACCENT}" stroke-width="1.5"/><text x="{label:.1}" y="{}" fill="{ACCENT}">{mistake}</text></g>"#,
                mistake.number,
                TOP - 11.0,
                TOP - 14.0
            )?;
        }
        Ok(())
    }
}

fn y(winrate: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * winrate
}

struct Svg<'a>(&'a WinrateGraph);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="winrate" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" text-anchor="middle">
<title>Black's win rate</title>"#
        )?;
        self.0.write_curve(f)?;
        self.0.write_axes(f)?;
        self.0.write_mistakes(f)?;
        writeln!(f, "</svg>")
    }
}
