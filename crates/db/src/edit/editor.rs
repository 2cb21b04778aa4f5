//! A scan that edits its games, and sends them on their way.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kifu::{Arena, ErrorKind, Repair};
use kifu_input::Entry;
use kifu_output::cannot_write;

use super::copies::Copies;
use super::edits::Edits;
use super::files::{Files, Target};
use super::in_place::{InPlace, check_input};
use super::notice::{Notice, Tell, Totals};
use super::patch::{Edited, Patch, Setting, splice};
use crate::error::AnyError;
use crate::export::encode;
use crate::record::{Record, Repairs};
use crate::scan::Scan;
use crate::scan::item::{Given, Item};
use crate::scan::source::piece::Piece;
use crate::select::Selection;

/// Makes [`Edits`] to the selected games of a scan. The other games are written too, as they are.
#[derive(Debug)]
#[must_use]
pub struct Editor {
    scan: Scan,
    edits: Edits,
    chooser: Arc<Chooser>,
    is_dry: bool,
}

/// The selection, with a limit that does not end the scan.
#[derive(Debug)]
struct Chooser {
    selection: Selection,
    games_left: Option<AtomicU64>,
}

/// What the scan gives to be written.
enum Part<'a> {
    /// Some of a source, with the patches of its games and the first doubtful cut among them.
    Piece(&'a Piece, &'a [Patch], Option<Repair>),
    /// A game that goes into a collection, and its patch.
    Game(&'a [u8], Option<&'a Patch>),
}

impl Chooser {
    /// Must be asked once for each game.
    fn takes(&self, record: &Record<'_>) -> bool {
        let count = |left: &AtomicU64| left.fetch_sub(1, Relaxed) > 0;
        !self.is_done()
            && self.selection.matches(record)
            && self.games_left.as_ref().is_none_or(count)
    }

    fn is_done(&self) -> bool {
        (self.games_left.as_ref()).is_some_and(|left| left.load(Relaxed) == 0)
    }
}

impl Editor {
    /// Reads nothing yet.
    pub fn new(scan: Scan, edits: Edits) -> Self {
        let mut scan = scan.repairs(Repairs::All);
        let mut selection = std::mem::take(scan.selection_mut());
        let limit = Some(selection.take_limit()).filter(|&limit| limit < u64::MAX);
        Self {
            // Only one thread can tell which games are the first.
            scan: if limit.is_some() { scan.jobs(1) } else { scan },
            edits,
            chooser: Arc::new(Chooser {
                selection,
                games_left: limit.map(AtomicU64::new),
            }),
            is_dry: false,
        }
    }

    /// Tells of each change to a file, and writes no file.
    pub fn dry(self, is_dry: bool) -> Self {
        Self { is_dry, ..self }
    }

    /// Rewrites the files that change, each atomically, but for those that are
    /// [refused](Notice::Refused).
    pub fn in_place(
        self,
        mut tell: impl FnMut(Notice<'_>) -> io::Result<()>,
    ) -> io::Result<Totals> {
        self.scan
            .paths()
            .iter()
            .try_for_each(|path| check_input(path))?;
        self.write_files(Target::InPlace(InPlace::default()), &mut tell)
    }

    /// Writes a copy of each file and member, under its own folders and name. No copy replaces an
    /// input, any file in a folder that holds one, or one of the `other_inputs`, such as a table.
    pub fn to_folder(
        self,
        folder: &Path,
        other_inputs: &[&Path],
        mut tell: impl FnMut(Notice<'_>) -> io::Result<()>,
    ) -> io::Result<Totals> {
        let (copies, scan) = Copies::create(folder, self.scan, other_inputs, self.is_dry)
            .map_err(|error| cannot_write(folder.display(), &error))?;
        Self { scan, ..self }.write_files(Target::Copies(copies), &mut tell)
    }

    /// Writes one file or stream again. If there are several sources, it writes only their games, as
    /// one collection. All that it writes counts as one source.
    pub fn to_stream(
        self,
        output: &mut dyn Write,
        mut tell: impl FnMut(Notice<'_>) -> io::Result<()>,
    ) -> io::Result<Totals> {
        let only = match self.scan.paths()[..] {
            [path] if path.as_os_str() == "-" || !path.is_dir() => Some(Entry::file(path)),
            _ => None,
        };
        let scan = self.scan.pieces(only.is_some());
        let is_joined = move |source: &str| only.as_ref().is_none_or(|only| only.name() != source);
        let mut totals = Totals::default();
        Self { scan, ..self }.run(is_joined, &mut tell, |part, _| {
            match part {
                Part::Piece(piece, patches, _) => {
                    patches.iter().for_each(|patch| totals.count(patch));
                    splice(piece, patches, output)?;
                }
                Part::Game(bytes, patch) => {
                    patch.inspect(|patch| totals.count(patch));
                    output.write_all(bytes)?;
                }
            }
            Ok(true)
        })?;
        Ok(totals)
    }

    /// A dry run with nowhere to write, in which no file is refused for what it is.
    pub fn list_changes(
        self,
        mut tell: impl FnMut(Notice<'_>) -> io::Result<()>,
    ) -> io::Result<Totals> {
        self.dry(true).write_files(Target::Nowhere, &mut tell)
    }

    fn write_files(self, target: Target, tell: Tell<'_>) -> io::Result<Totals> {
        let (mut files, chooser) = (Files::new(target, self.is_dry)?, self.chooser.clone());
        let scan = self.scan.pieces(true);
        Self { scan, ..self }.run(
            |_| false,
            tell,
            |part, tell| {
                if let Part::Piece(piece, patches, doubtful_cut) = part {
                    files.take(piece, patches, doubtful_cut, tell)?;
                }
                Ok(!(chooser.is_done() && files.is_idle()))
            },
        )?;
        files.finish(tell)
    }

    /// `is_joined` tells the sources whose games go into a collection. `write` tells whether to go on.
    fn run(
        self,
        is_joined: impl Fn(&str) -> bool + Clone + Send + Sync + 'static,
        tell: Tell<'_>,
        mut write: impl FnMut(Part<'_>, Tell<'_>) -> io::Result<bool>,
    ) -> io::Result<()> {
        let (edits, is_dry, chooser) = (self.edits, self.is_dry, self.chooser);
        let needs_work = {
            let (is_joined, chooser) = (is_joined.clone(), chooser.clone());
            move |record: &Record<'_>| is_joined(record.source()) || chooser.takes(record)
        };
        let work = {
            let is_joined = is_joined.clone();
            move |arena: &mut Arena, record: &Record<'_>, output: &mut Vec<u8>| {
                if is_joined(record.source()) {
                    join(
                        arena,
                        record,
                        chooser.takes(record).then_some(&edits),
                        output,
                    )
                } else {
                    Ok(Edited::new(record, &edits, Setting::Source, is_dry))
                }
            }
        };
        let (mut patches, mut doubtful_cut) = (Vec::new(), None);
        let mut visit = |given: Given<'_, Edited>| {
            let item = match given {
                Given::Item(item) => item,
                Given::Piece(piece) if is_joined(&piece.source.name) => return Ok(true),
                Given::Piece(piece) => {
                    let patches = std::mem::take(&mut patches);
                    return write(Part::Piece(&piece, &patches, doubtful_cut.take()), tell);
                }
            };
            let (item, edited) = item.take_value();
            tell(Notice::Item(&item))?;
            match (item, edited) {
                (
                    Item::Game {
                        source,
                        number,
                        output,
                        ..
                    },
                    Some(value),
                ) => {
                    if let Some(error) = value.error {
                        tell(Notice::Item(&Item::Error(error)))?;
                    }
                    for warning in value.warnings {
                        tell(Notice::Warning(format_args!(
                            "{source}: game {number}: {warning}"
                        )))?;
                    }
                    if is_joined(source) {
                        return write(Part::Game(output, value.patch.as_ref()), tell);
                    }
                    patches.extend(value.patch);
                    Ok(true)
                }
                (Item::Repair { repair, .. }, _) if repair.kind() == ErrorKind::DoubtfulCut => {
                    doubtful_cut.get_or_insert(repair);
                    Ok(true)
                }
                _ => Ok(true),
            }
        };
        let scan = self.scan.selection(Selection::new().filter(needs_work));
        let ended = scan.run_with_pieces(Arena::new, work, |given| match visit(given) {
            Ok(true) => Ok(()),
            other => Err(other),
        });
        ended.or_else(|early| early.map(drop))
    }
}

/// Appends a game to a collection. One that cannot be edited is written all the same.
fn join(
    arena: &mut Arena,
    record: &Record<'_>,
    edits: Option<&Edits>,
    output: &mut Vec<u8>,
) -> Result<Edited, AnyError> {
    let edit = |edits: &Edits| Edited::new(record, edits, Setting::Collection, false);
    let edited = edits.map(edit).unwrap_or_default();
    // Its own bytes could swallow the next game.
    let repair = || edit(&Edits::default()).patch;
    let repaired = edited.patch.is_none().then(repair).flatten();
    match edited.patch.as_ref().or(repaired.as_ref()) {
        Some(patch) => output.extend(patch.bytes.trim_ascii_end().iter().chain(b"\n")),
        None => encode::original(arena, record, output)?,
    }
    Ok(edited)
}
