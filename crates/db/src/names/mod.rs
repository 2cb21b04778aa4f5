//! The players, and which spellings are of one person.
//!
//! `evidence` gathers what copies of one game call each player, and who has played whom. `join` then
//! decides, and would rather miss a spelling than join two people.

mod evidence;
mod join;
mod spelling;

use std::cmp::Reverse;
use std::io::{self, Write};

use kifu_output::append_csv_text;

use self::evidence::Evidence;
use self::join::{Verdict, join};
use crate::dedupe::Dedupe;
use crate::numbers::count;
use crate::scan::Scan;
use crate::scan::item::Item;

/// Every name of a player in some games.
///
/// ```
/// use kifu_db::{Names, Scan, dedupe::Likeness};
///
/// let moves = ";B[pd];W[dp]".repeat(10);
/// let game = |black| format!("(;PB[{black}]PW[Gu Li]{moves})");
/// let sgf = ["Lee Sedol", "Lee Sedol", "이세돌"].map(game).concat();
/// let scan = Scan::from_reader("memory", std::io::Cursor::new(sgf));
///
/// let names = Names::find(scan, Likeness::Exact, |_| {})?;
/// assert_eq!(names.spellings()[1].name, "이세돌");
/// assert_eq!(names.spellings()[1].person, "Lee Sedol");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Names(Vec<Spelling>);

/// One name, as `PB` or `PW` has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// Without the spaces around it.
    pub name: String,
    /// The same person's most frequent spelling, which may be this one.
    pub person: String,
    /// How many records have this spelling.
    pub games: u64,
    /// Why it was joined to another name, or was not. It is empty if no copy has another.
    pub note: String,
}

impl Names {
    /// Reads the games, and finds their copies as a [`Dedupe`] does. It takes one of those or a
    /// [`Likeness`](crate::dedupe::Likeness). `visit` is shown the scan's items.
    ///
    /// # Errors
    ///
    /// As for [`Dedupe::run`].
    pub fn find(
        scan: Scan,
        copies: impl Into<Dedupe>,
        visit: impl FnMut(&Item<'_, ()>),
    ) -> io::Result<Self> {
        let (mut records, groups) = copies.into().group(scan, visit)?;
        let evidence = Evidence::gather(&mut records, &groups)?;
        let verdicts = join(&evidence);
        let mut order = Vec::from_iter(0..verdicts.len());
        order.sort_by_cached_key(|&name| {
            let Verdict { person, link, .. } = verdicts[name];
            let is_joined = verdicts[person]
                .link
                .is_some_and(|(_, doubt)| doubt.is_none());
            let section = (!is_joined, link.is_none());
            let games = Reverse(evidence.names[name].games);
            (
                section,
                evidence.names[person].letters(),
                person,
                name != person,
                games,
            )
        });
        let spellings = order.into_iter().map(|name| Spelling {
            name: evidence.names[name].text.clone(),
            person: evidence.names[verdicts[name].person].text.clone(),
            games: evidence.names[name].games,
            note: note(name, &verdicts[name], &evidence),
        });
        Ok(Self(spellings.collect()))
    }

    /// The people with several spellings come first, then the names that are in doubt, and then the
    /// rest, each in the order of the alphabet.
    pub fn spellings(&self) -> &[Spelling] {
        &self.0
    }

    /// Writes CSV with no heading, which a [`Table`](crate::edit::Table) reads.
    pub fn write_csv(&self, mut output: impl Write) -> io::Result<()> {
        let mut row = Vec::new();
        for it in &self.0 {
            row.clear();
            let cells = [&it.name, &it.person, &count(it.games, "game"), &it.note];
            for cell in cells.into_iter().filter(|cell| !cell.is_empty()) {
                row.extend((!row.is_empty()).then_some(b','));
                append_csv_text(cell, &mut row);
            }
            row.push(b'\n');
            output.write_all(&row)?;
        }
        Ok(())
    }
}

fn note(name: usize, verdict: &Verdict, evidence: &Evidence) -> String {
    let Some((pair, doubt)) = verdict.link else {
        return String::new();
    };
    let other = &evidence.names[pair.other(name)].text;
    let link = &evidence.links[&pair];
    let (games, example) = (count(link.games.into(), "game"), &link.example);
    match doubt {
        None if verdict.person == name => String::new(),
        None => format!("{other} in copies of {games}: {example}"),
        Some(doubt) => format!("not joined to {other} as {doubt}; copies of {games}: {example}"),
    }
}
