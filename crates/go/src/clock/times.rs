//! The time of each move of the main line.

use kifu::{Color, Event, Value};

use super::overtime::{OvertimeKind, Stated};
use super::player::{Clock, Reading};
use crate::info::{GameInfo, whole};
use crate::property::effect::{displaces, mover};

/// More than any game lasts. It keeps every sum finite.
const MOST_SECONDS: f64 = 1e12;
/// What a clock does on so many moves is its rule, and no accident.
const HABIT: usize = 3;

/// What a record tells of the mover's clock, from [`GameInfo::move_times`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveTime {
    left: Option<f64>,
    used: Option<f64>,
}

impl MoveTime {
    /// The seconds left after the move, from `BL` or `WL`.
    pub fn left(self) -> Option<f64> {
        self.left
    }

    /// The seconds that the move took: those of `TU`, or else what follows from the clock. It is
    /// `None` where the record cannot tell, as within a period of byo-yomi.
    pub fn used(self) -> Option<f64> {
        self.used
    }
}

/// The properties of a node that bear on the clocks. Each pair is Black's and White's.
#[derive(Clone, Copy, Default)]
struct Node {
    mover: Option<Color>,
    left: [Option<f64>; 2],
    count: [Option<u32>; 2],
    used: Option<f64>,
}

impl Node {
    fn keep(&mut self, name: &[u8], value: Value<'_>) {
        let time = || {
            let time = value
                .real()
                .or_else(|| whole::seconds(&value.simple_text()));
            time.filter(|time| time.abs() < MOST_SECONDS)
        };
        let count = || value.simple_text().trim().parse().ok();
        match name {
            b"BL" => self.left[0] = self.left[0].or_else(time),
            b"WL" => self.left[1] = self.left[1].or_else(time),
            b"OB" => self.count[0] = self.count[0].or_else(count),
            b"OW" => self.count[1] = self.count[1].or_else(count),
            b"TU" => self.used = self.used.or_else(|| time().filter(|&used| used >= 0.0)),
            _ => {}
        }
    }

    fn reading(&self, color: Color) -> Option<Reading> {
        let (left, count) = (self.left[side(color)]?, self.count[side(color)]);
        Some(Reading { left, count })
    }
}

fn side(color: Color) -> usize {
    usize::from(color == Color::White)
}

impl GameInfo<'_> {
    /// The time of each of the main line's [`moves`](crate::moves).
    ///
    /// ```
    /// let sgf = b"(;TM[60]OT[10 fischer];B[pd]BL[65];W[dp]WL[68];B[pp]BL[55];W[dd])";
    /// let game = kifu::games(sgf).next().unwrap()?;
    /// let times = kifu_go::GameInfo::read(&game)?.move_times();
    /// let used: Vec<_> = times.iter().map(|time| time.used()).collect();
    /// assert_eq!(used, [Some(5.0), Some(2.0), Some(20.0), None]);
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn move_times(&self) -> Vec<MoveTime> {
        let nodes = self.clock_nodes();
        let overtime = match self.stated_overtime() {
            Stated::Nothing if gains_time(&nodes) => Stated::NotUnderstood,
            stated => stated,
        };
        let is_fischer =
            matches!(overtime, Stated::Overtime(it) if it.kind() == OvertimeKind::Fischer);
        let cap = is_fischer.then(|| cap(&nodes)).flatten();
        let main_time = self.main_time().filter(|&time| time < MOST_SECONDS);
        let mut clocks = [(); 2].map(|()| Clock::new(main_time, overtime));
        let mut times = Vec::with_capacity(nodes.len());
        for node in &nodes {
            for (clock, color) in clocks.iter_mut().zip([Color::Black, Color::White]) {
                let reading = node.reading(color);
                if node.mover == Some(color) {
                    let left = reading.map(|reading| reading.left);
                    let measured = clock.advance(reading).filter(|_| left != cap);
                    let used = node.used.or(measured);
                    times.push(MoveTime { left, used });
                } else if reading.is_some() && node.mover.is_none() {
                    clock.advance(reading);
                }
            }
        }
        times
    }

    /// The nodes of the main line that have a move or a clock.
    fn clock_nodes(&self) -> Vec<Node> {
        let (mut nodes, mut node, mut name) = (Vec::new(), Node::default(), None);
        for event in self.game().events().flatten() {
            match event {
                Event::Property(ident) => match mover(ident) {
                    Some(color) if displaces(color, node.mover) => {
                        (node.mover, name) = (Some(color), None);
                    }
                    _ => name = Some(ident),
                },
                Event::Value(value) => name
                    .iter()
                    .for_each(|it| node.keep(&it.name_bytes(), value)),
                Event::StartVariation => {}
                Event::Node | Event::EndVariation => {
                    let ended = std::mem::take(&mut node);
                    if ended.mover.is_some() || ended.left != [None; 2] {
                        nodes.push(ended);
                    }
                    if matches!(event, Event::EndVariation) {
                        break;
                    }
                }
            }
        }
        nodes
    }
}

/// Each mover's side and reading.
fn readings(nodes: &[Node]) -> impl Iterator<Item = (usize, Reading)> {
    (nodes.iter()).filter_map(|node| Some((side(node.mover?), node.reading(node.mover?)?)))
}

/// Whether the clocks keep rising outside any period, as they do with an increment that the record
/// does not name.
fn gains_time(nodes: &[Node]) -> bool {
    let mut last = [f64::INFINITY; 2];
    let gains = readings(nodes).filter(|&(side, reading)| {
        let before = std::mem::replace(&mut last[side], reading.left);
        reading.left > before && reading.count.is_none()
    });
    gains.count() >= HABIT
}

/// The most that a Fischer clock can hold, if the game keeps reaching it. SGF does not state it, and
/// a move that ends there got only a part of its increment.
fn cap(nodes: &[Node]) -> Option<f64> {
    let left = || readings(nodes).map(|(_, reading)| reading.left);
    let most = left().reduce(f64::max)?;
    (left().filter(|&left| left == most).count() >= HABIT).then_some(most)
}
