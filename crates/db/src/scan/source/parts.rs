//! The inputs of a scan, grouped into the parts that one thread reads at a time.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use kifu_input::{Entries, Entry};

use super::evidence::{Evidence, Reviewer};
use super::origin::Origin;
use crate::scan::item::Note;
use crate::scan::settings::Settings;

/// The endings of the files that are taken from folders and archives.
const ENDINGS: [&str; 6] = ["sgf", "sgfs", "gib", "ngf", "ugf", "ugi"];
/// These are opened too, and passed over unless they hold games of OGS.
pub(crate) const JSON_ENDINGS: [&str; 3] = ["json", "jsonl", "ndjson"];
/// How many loose files make a part. Any other input is a part by itself.
const FILES_IN_A_PART: usize = 64;
/// A compressed file of more bytes is a database of its own, and worth a thread.
const LARGEST_LOOSE: u64 = 64 << 10;

/// The files that are taken from folders and archives.
pub fn wanted() -> kifu_input::Options {
    kifu_input::Options::new(endings())
}

fn endings() -> impl Iterator<Item = &'static str> {
    ENDINGS.into_iter().chain(JSON_ENDINGS)
}

pub(crate) enum Input {
    Games(Origin, Arc<Reviewer>),
    /// Games that only add to the evidence of their charset.
    LeadIn(Origin, Arc<Reviewer>),
    Note(Note),
}

/// An iterator over parts, each some inputs in a row.
pub(crate) struct Parts {
    lead_in: VecDeque<Origin>,
    /// An input that starts the next part.
    next: Option<Origin>,
    entries: Entries,
    /// The folders around the last loose file, outermost first.
    folders: Vec<Folder>,
}

struct Folder {
    path: PathBuf,
    evidence: Arc<Evidence>,
    /// The reviewer of the part that is being made.
    reviewer: Weak<Reviewer>,
}

impl Parts {
    pub(in crate::scan) fn new(settings: &Settings) -> Self {
        Self {
            lead_in: settings.lead_in.clone().into(),
            next: settings.first.clone(),
            entries: Entries::of(settings.inputs.clone(), &wanted()),
            folders: Vec::new(),
        }
    }

    /// Folders go by path, so that `problems/*.sgf` is read as `problems` is.
    fn reviewer(&mut self, folder: Option<&Path>) -> Arc<Reviewer> {
        let Some(path) = folder else {
            return Arc::<Evidence>::default().reviewer();
        };
        let is_same = |folder: &Folder| folder.path.as_os_str() == path.as_os_str();
        let mut folder = self
            .folders
            .pop_if(|last| is_same(last))
            .unwrap_or_else(|| {
                self.folders.retain(|outer| path.starts_with(&outer.path));
                let known = self.folders.pop_if(|last| last.path == path);
                known.unwrap_or_else(|| Folder {
                    path: path.into(),
                    evidence: Arc::default(),
                    reviewer: Weak::new(),
                })
            });
        let reviewer = (folder.reviewer.upgrade()).unwrap_or_else(|| folder.evidence.reviewer());
        folder.reviewer = Arc::downgrade(&reviewer);
        self.folders.push(folder);
        reviewer
    }

    /// The next input, after a note in `part` of whatever the walk met on its way.
    fn walk(&mut self, part: &mut Vec<Input>) -> Option<Origin> {
        let before = self.entries.passed_over();
        let entry = self.entries.next();
        if let count @ 1.. = self.entries.passed_over() - before {
            part.push(Input::Note(Note::PassedOver(count)));
        }
        let fail = |error: kifu_input::Error| part.push(Input::Note(Note::Error(error.into())));
        entry?.map(Origin::Entry).map_err(fail).ok()
    }
}

impl Iterator for Parts {
    type Item = Vec<Input>;

    fn next(&mut self) -> Option<Vec<Input>> {
        let mut part = Vec::new();
        while let Some(origin) = self.lead_in.pop_front() {
            let reviewer = self.reviewer(folder_if_loose(&origin));
            part.push(Input::LeadIn(origin, reviewer));
        }
        while part.len() < FILES_IN_A_PART
            && let Some(origin) = self.next.take().or_else(|| self.walk(&mut part))
        {
            let folder = folder_if_loose(&origin);
            let is_alone = folder.is_none();
            if is_alone && !part.is_empty() {
                self.next = Some(origin);
                break;
            }
            let reviewer = self.reviewer(folder);
            part.push(Input::Games(origin, reviewer));
            if is_alone {
                break;
            }
        }
        for folder in &mut self.folders {
            folder.reviewer = Weak::new();
        }
        (!part.is_empty()).then_some(part)
    }
}

/// A loose file is most often one short game, whose charset its neighbours share.
fn folder_if_loose(origin: &Origin) -> Option<&Path> {
    let entry = match origin {
        Origin::Entry(entry) => entry,
        // Whatever its name, it must share the evidence of its lead-in.
        Origin::Section(entry, ..) | Origin::Lines(entry, ..) => return folder_of(entry),
    };
    let is_small = |entry: &Entry| entry.size().is_some_and(|size| size <= LARGEST_LOOSE);
    let is_wanted = |text: &str| endings().any(|end| end.eq_ignore_ascii_case(text));
    let mut endings = entry.name().rsplit('.');
    let is_loose = is_wanted(endings.next()?) || (is_wanted(endings.next()?) && is_small(entry));
    is_loose.then(|| folder_of(entry))?
}

/// The name of a file that is not on disk may be a URL, which has folders too.
fn folder_of(entry: &Entry) -> Option<&Path> {
    entry
        .path()
        .unwrap_or_else(|| entry.name().as_ref())
        .parent()
}
