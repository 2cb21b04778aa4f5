//! The groups of copies, as text or JSON. A group may be huge, so it is written game by game.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::io::{self, Write};

use kifu_go::{Date, Fingerprint, GameInfo, Outcome};
use kifu_output::{printable, write_json};
use serde::ser::{Error as _, SerializeSeq, SerializeStruct};
use serde::{Serialize, Serializer};

use super::annotations::Kind;
use super::choose::Member;
use super::signature::fingerprint;
use super::stored::Stored;
use super::version::{Version, Versions};
use crate::field::cell::Cell;

/// What the records of a group can disagree on.
#[rustfmt::skip]
const COMPARED: [&str; 9] = [
    "black", "white", "date", "komi", "result", "moves", "comments", "variations", "markup",
];

/// The groups of records with the same moves, and which of each were kept.
///
/// ```
/// use kifu_db::Scan;
/// use kifu_db::dedupe::{Dedupe, Likeness};
///
/// let scan = Scan::from_reader("a.sgf", &b"(;B[pd])(;B[jj])(;B[dp])"[..]);
/// let (_, groups) = Dedupe::new(Likeness::Exact).groups(true).run(scan, std::io::sink(), |_| {})?;
/// let mut report = Vec::new();
/// groups.unwrap().write_text(&mut report)?;
/// assert!(String::from_utf8(report)?.contains("copy  a.sgf, game 3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// A method fails if the temporary file cannot be read, or the report cannot be written.
#[derive(Debug)]
pub struct Groups {
    members: Vec<Member>,
    versions: Versions,
}

impl Groups {
    pub(super) fn new(members: Vec<Member>, versions: Versions) -> Self {
        Self { members, versions }
    }

    /// Writes a paragraph for each group, with control characters spelt out.
    pub fn write_text(&mut self, mut output: impl Write) -> io::Result<()> {
        self.for_each(|group| {
            let games = group.members.len();
            writeln!(output, "{}: {games} games", group.fingerprint)?;
            for &member in group.members {
                writeln!(output, "  {}", group.describe(member)?)?;
            }
            match &group.disagreements()[..] {
                [] => writeln!(output),
                names => writeln!(output, "  they disagree on {}\n", names.join(", ")),
            }
        })?;
        output.flush()
    }

    /// Writes a line for each group: `{"fingerprint", "games": [...], "disagree": [...]}`.
    pub fn write_json_lines(&mut self, mut output: impl Write) -> io::Result<()> {
        self.for_each(|group| {
            write_json(group, &mut output)?;
            writeln!(output)
        })?;
        output.flush()
    }

    fn for_each(&mut self, mut write: impl FnMut(&Group<'_>) -> io::Result<()>) -> io::Result<()> {
        for members in self.members.chunk_by(|a, b| a.group == b.group) {
            let first = Stored::read(self.versions.records().read(members[0].game)?)?;
            write(&Group {
                fingerprint: fingerprint(first.fingerprint),
                members,
                comparison: RefCell::new(Comparison {
                    versions: &mut self.versions,
                    first: None,
                    differs: Default::default(),
                }),
            })?;
        }
        Ok(())
    }
}

struct Group<'a> {
    fingerprint: Fingerprint,
    members: &'a [Member],
    /// It proceeds as the group is serialized, which has only a shared reference.
    comparison: RefCell<Comparison<'a>>,
}

struct Comparison<'a> {
    versions: &'a mut Versions,
    first: Option<(Fields, Version)>,
    differs: [bool; COMPARED.len()],
}

impl Group<'_> {
    /// Also compares the member with the first that was described.
    fn describe(&self, member: Member) -> io::Result<Description> {
        let comparison = &mut *self.comparison.borrow_mut();
        let are_near = comparison.versions.are_near();
        let (stored, whole) = comparison.versions.read_whole(member.game)?;
        let mut description = Description {
            source: stored.source.to_owned(),
            game: stored.number,
            kept: member.fate.stays(),
            fields: Fields::default(),
            differences: None,
        };
        let Some((info, version)) = whole else {
            return Ok(description);
        };
        description.fields = Fields::new(&info, &version, are_near);
        if let Some((fields, first)) = &comparison.first {
            description.differences = first.differences(&version).filter(|_| are_near);
            let [ours, theirs] = [first, &version].map(|it| it.annotations.digests());
            let differ = fields.differ(&description.fields).into_iter();
            let differ = differ.chain(ours.into_iter().zip(theirs).map(|(a, b)| a != b));
            for (so_far, differs) in comparison.differs.iter_mut().zip(differ) {
                *so_far |= differs;
            }
        } else {
            comparison.first = Some((description.fields.clone(), version));
        }
        Ok(description)
    }

    fn disagreements(&self) -> Vec<&'static str> {
        let names = COMPARED.into_iter().zip(self.comparison.borrow().differs);
        names.filter(|it| it.1).map(|(name, _)| name).collect()
    }
}

impl Serialize for Group<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut group = serializer.serialize_struct("Group", 3)?;
        group.serialize_field("fingerprint", &self.fingerprint)?;
        group.serialize_field("games", &Descriptions(self))?;
        group.serialize_field("disagree", &self.disagreements())?;
        group.end()
    }
}

struct Descriptions<'a, 'b>(&'a Group<'b>);

impl Serialize for Descriptions<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut games = serializer.serialize_seq(Some(self.0.members.len()))?;
        for &member in self.0.members {
            games.serialize_element(&self.0.describe(member).map_err(S::Error::custom)?)?;
        }
        games.end()
    }
}

#[derive(Serialize)]
struct Description {
    source: String,
    game: u64,
    kept: bool,
    #[serde(flatten)]
    fields: Fields,
    /// From the first of a group of near copies.
    #[serde(skip_serializing_if = "Option::is_none")]
    differences: Option<usize>,
}

#[derive(Clone, Default, Serialize)]
struct Fields {
    black: Option<String>,
    white: Option<String>,
    date: Option<Date>,
    komi: Option<f64>,
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<u64>,
    comments: usize,
    variations: u64,
    markup: usize,
}

impl Fields {
    fn new(info: &GameInfo<'_>, version: &Version, has_moves: bool) -> Self {
        let annotations = &version.annotations;
        Self {
            black: info.black().map(Into::into),
            white: info.white().map(Into::into),
            date: info.date(),
            komi: info.komi(),
            result: info.result(),
            moves: has_moves.then_some(annotations.moves),
            comments: annotations.count(Kind::Comment),
            variations: annotations.variations,
            markup: annotations.count(Kind::Markup),
        }
    }

    /// For the first of [`COMPARED`]. Annotations may differ though they are as many.
    fn differ(&self, other: &Self) -> [bool; 6] {
        [
            self.black != other.black,
            self.white != other.white,
            self.date != other.date,
            self.komi != other.komi,
            self.result != other.result,
            self.moves != other.moves,
        ]
    }
}

impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = if self.kept { "kept" } else { "copy" };
        write!(f, "{fate}  {}, game {}", printable(&self.source), self.game)?;
        let fields = &self.fields;
        write_known(f, "black", fields.black.as_deref().map(printable))?;
        write_known(f, "white", fields.white.as_deref().map(printable))?;
        write_known(f, "date", fields.date)?;
        write_known(f, "komi", fields.komi.map(Cell::Real))?;
        write_known(f, "result", fields.result)?;
        write_known(f, "moves", fields.moves)?;
        write_known(f, "comments", Some(fields.comments).filter(|&n| n > 0))?;
        write_known(f, "variations", Some(fields.variations).filter(|&n| n > 0))?;
        write_known(f, "markup", Some(fields.markup).filter(|&n| n > 0))?;
        write_known(f, "differences", self.differences)
    }
}

fn write_known(f: &mut fmt::Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, ", {name} {value}"))
}
