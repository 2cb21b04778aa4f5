//! All that a record holds beside its main line and its game information, as a set of hashes.
//!
//! Each hash stands for one value of one property at one place. On the main line the place is the
//! number of moves played, so near copies agree on it. In a variation it is also every move and setup
//! stone since the main line was left, so the order of the variations does not matter. Text is
//! decoded and points are turned, so neither do the charset and the orientation.

use kifu::properties::{Arity, Definition, Role, ValueType, lookup};
use kifu::{Event, Game, Ident, Value};
use kifu_go::internal::is_other_information;
use kifu_go::{GameInfo, Line, Point, Rectangle, Size, Symmetry, Target};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Ranges count as their points until a record has so many hashes more than it has bytes. Later ones
/// count whole, which keeps the memory linear.
const SPARE_POINTS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Comment,
    /// A node off the main line.
    Variation,
    /// Anything else: marks, names of nodes, judgements, clock times and private properties.
    Markup,
}

#[derive(Debug, Default)]
pub(super) struct Annotations {
    /// For each [`Kind`], in order and with no repeats.
    hashes: [Vec<u64>; 3],
    /// The moves of the main line, passes included.
    pub(super) moves: u64,
    /// The side branches.
    pub(super) variations: u64,
    /// The values of game information that are not blank.
    pub(super) information: u16,
}

impl Annotations {
    pub(super) fn read(game: &Game<'_>, info: &GameInfo<'_>, orientation: Symmetry) -> Self {
        let mut reader = Reader {
            board: info.size().filter(|_| info.is_go()),
            orientation,
            room: game.bytes().len() + SPARE_POINTS,
            ..Reader::default()
        };
        // Unlike `for_each`, `fold` lets the closure be compiled for each kind of event.
        game.events().fold(
            (),
            #[inline(always)]
            |(), event| {
                if let Ok(event) = event {
                    reader.push(event);
                }
            },
        );
        let mut annotations = reader.annotations;
        for hashes in &mut annotations.hashes {
            hashes.sort_unstable();
            hashes.dedup();
        }
        annotations
    }

    /// Frees the memory, and keeps the numbers.
    pub(super) fn forget_hashes(&mut self) {
        self.hashes = Default::default();
    }

    pub(super) fn len(&self) -> usize {
        self.hashes.iter().map(Vec::len).sum()
    }

    pub(super) fn count(&self, kind: Kind) -> usize {
        self.hashes[kind as usize].len()
    }

    /// Whether all of the other's are among these. The time goes by the other's size.
    pub(super) fn include(&self, other: &Self) -> bool {
        let mut kinds = self.hashes.iter().zip(&other.hashes);
        kinds.all(|(all, some)| {
            all == some
                || (all.len() > some.len() && some.iter().all(|it| all.binary_search(it).is_ok()))
        })
    }

    /// A hash of all those of each [`Kind`].
    pub(super) fn digests(&self) -> [u64; 3] {
        let digest = |hashes: &Vec<u64>| hashes.iter().fold(0, |all, &hash| mix(all, hash));
        self.hashes.each_ref().map(digest)
    }
}

#[derive(Default)]
struct Reader<'a> {
    annotations: Annotations,
    /// `None` if the game is not Go, and then every value is text.
    board: Option<Size>,
    orientation: Symmetry,
    /// For how many more points of ranges there is room.
    room: usize,
    /// The place after the last node that has ended.
    place: u64,
    /// The place where each open variation started.
    forks: Vec<u64>,
    has_left_main_line: bool,
    follows_variation: bool,
    is_past_root: bool,
    is_in_node: bool,
    name: Option<Ident<'a>>,
    /// The first move of a node on the main line.
    main_move: Option<(Ident<'a>, Value<'a>)>,
    /// The node's hashes, which still lack its place.
    node: Vec<(Kind, u64)>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn push(&mut self, event: Event<'a>) {
        match event {
            Event::StartVariation => {
                self.end_node();
                self.forks.push(self.place);
                self.annotations.variations += u64::from(self.follows_variation);
                self.follows_variation = false;
            }
            Event::EndVariation => {
                self.end_node();
                self.place = self.forks.pop().unwrap_or(0);
                (self.has_left_main_line, self.follows_variation) = (true, true);
            }
            Event::Node => {
                self.end_node();
                self.is_in_node = true;
            }
            Event::Property(name) => self.name = Some(name),
            Event::Value(value) => {
                let Some(name) = self.name else { return };
                let is_plain_move = matches!(name.raw(), [b'B' | b'W'])
                    && matches!(value.raw(), [b'a'..=b'z', b'a'..=b'z']);
                if is_plain_move && !self.has_left_main_line && self.main_move.is_none() {
                    self.main_move = Some((name, value));
                } else {
                    self.push_value(name, value);
                }
            }
        }
    }

    #[inline(always)]
    fn end_node(&mut self) {
        if !std::mem::take(&mut self.is_in_node) {
            return;
        }
        self.is_past_root = true;
        if self.main_move.take().is_some() {
            self.annotations.moves += 1;
            self.place = self.annotations.moves;
        }
        if self.has_left_main_line || !self.node.is_empty() {
            self.place_node();
        }
    }

    fn place_node(&mut self) {
        let hashes = &mut self.annotations.hashes;
        if self.has_left_main_line {
            let steps = self
                .node
                .extract_if(.., |(kind, _)| *kind == Kind::Variation);
            let step = steps.fold(0, |sum: u64, (_, hash)| sum.wrapping_add(hash));
            self.place = mix(self.place, step);
            hashes[Kind::Variation as usize].push(self.place);
        }
        for (kind, hash) in self.node.drain(..) {
            hashes[kind as usize].push(mix(self.place, hash));
        }
    }

    fn push_value(&mut self, ident: Ident<'a>, value: Value<'a>) {
        let name = &*ident.name_bytes();
        let is_step = matches!(name, b"B" | b"W" | b"AB" | b"AW" | b"AE");
        let is_in_header = !self.has_left_main_line && self.annotations.moves == 0;
        let role = lookup(name).map(Definition::role);
        let kind = match name {
            b"C" | b"GC" => Kind::Comment,
            _ if is_step && self.has_left_main_line => Kind::Variation,
            b"B" | b"W" => return self.push_main_move(ident, value),
            b"AB" | b"AW" if self.is_on_board(value) => return,
            // The first move says whose turn it is, and a root's properties describe the file.
            b"PL" if is_in_header => return,
            _ if is_in_header && role == Some(Role::Root) => return,
            _ if is_in_header && (role == Some(Role::GameInfo) || self.is_other(name, value)) => {
                let count = &mut self.annotations.information;
                *count = count.saturating_add((!value.raw().trim_ascii().is_empty()).into());
                return;
            }
            _ => Kind::Markup,
        };
        self.add(kind, name, value);
    }

    /// The fingerprint knows only of one move in a node, and not how an unreadable one is spelt.
    fn push_main_move(&mut self, name: Ident<'a>, value: Value<'a>) {
        let target = self.board.map(|size| Target::from_sgf(value.raw(), size));
        let earlier = self.main_move.replace((name, value));
        if let Some((name, value)) = earlier {
            self.add(Kind::Markup, &name.name_bytes(), value);
        }
        if earlier.is_some() || target == Some(Target::Unreadable) {
            self.add(Kind::Markup, &name.name_bytes(), value);
        }
    }

    fn is_on_board(&self, value: Value<'_>) -> bool {
        let range = self.board.zip(Rectangle::from_sgf(value.raw()));
        range.is_some_and(|(size, range)| size.contains(range.bottom_right()))
    }

    fn is_other(&self, name: &[u8], value: Value<'_>) -> bool {
        !self.is_past_root && is_other_information(name, value)
    }

    fn add(&mut self, kind: Kind, name: &[u8], value: Value<'_>) {
        let (seed, definition) = (xxh3_64(name), lookup(name));
        // `DO[]` and `VW[]` say something, but `C[]` and `TR[]` do not.
        let needs_content = definition.is_some_and(|it| {
            it.arity() == Arity::List
                || matches!(it.value_type(), ValueType::Text | ValueType::SimpleText)
        });
        if needs_content && value.raw().trim_ascii().is_empty() {
            return;
        }
        let value_type = definition.map(Definition::value_type);
        let added = (self.board.zip(value_type))
            .and_then(|(size, value_type)| self.add_points(kind, seed, value, value_type, size));
        if added.is_none() {
            self.node.push((kind, hash_text(value, seed)));
        }
    }

    /// Gives `None` unless the value names points as its type should.
    fn add_points(
        &mut self,
        kind: Kind,
        seed: u64,
        value: Value<'_>,
        value_type: ValueType,
        size: Size,
    ) -> Option<()> {
        let orientation = self.orientation;
        let turn = |point| orientation.apply(point, size);
        let at = |seed, point: Point| xxh3_64_with_seed(&[point.column(), point.row()], seed);
        let hash = match value_type {
            ValueType::Move => match Target::from_sgf(value.raw(), size) {
                Target::Point(point) => at(seed, turn(point)),
                Target::Pass => seed,
                _ => return None,
            },
            ValueType::Label => {
                let (point, text) = value.compose()?;
                hash_text(text, at(seed, turn(Point::from_sgf(point.raw())?)))
            }
            ValueType::PointPair => {
                let line = Line::from_sgf(value.raw())?;
                at(at(seed, turn(line.from())), turn(line.to()))
            }
            ValueType::Point | ValueType::Stone if self.is_on_board(value) => {
                let range = Rectangle::from_sgf(value.raw())?;
                let (first, last) = (range.top_left(), range.bottom_right());
                let area = usize::from(last.column() - first.column() + 1)
                    * usize::from(last.row() - first.row() + 1);
                if let Some(room) = self.room.checked_sub(area - 1) {
                    self.room = room;
                    let points = range.points(size).map(turn);
                    self.node.extend(points.map(|it| (kind, at(seed, it))));
                    return Some(());
                }
                let range = Rectangle::new(turn(first), turn(last));
                at(at(seed, range.top_left()), range.bottom_right())
            }
            _ => return None,
        };
        self.node.push((kind, hash));
        Some(())
    }
}

fn hash_text(value: Value<'_>, seed: u64) -> u64 {
    let text = value.text();
    // Different bytes that cannot be decoded give the same text.
    let is_damaged = !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
    let bytes = if is_damaged {
        value.raw()
    } else {
        text.trim_ascii().as_bytes()
    };
    // Not the seed itself, under which two letters could hash as a point does.
    xxh3_64_with_seed(bytes, !seed)
}

fn mix(first: u64, second: u64) -> u64 {
    xxh3_64([first.to_le_bytes(), second.to_le_bytes()].as_flattened())
}
