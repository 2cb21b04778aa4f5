//! Merging the copies of each game into its best record.

use std::collections::HashMap;
use std::io;

use kifu::Document;
use kifu_go::{ErrorKind, Merger};

use super::choose::{Fate, MOST_COMPARED, Member};
use super::spool::{Spool, SpoolReader};
use super::stored::Stored;
use super::version::{Version, Versions};
use crate::merge::name_in_comments;

/// The merged games, while they wait to be written in place of their best records.
#[derive(Debug)]
pub(super) struct Trees {
    trees: SpoolReader,
    /// By record.
    entries: HashMap<u32, u32>,
}

impl Trees {
    /// Takes the members with their fates chosen. One that cannot be merged keeps its fate, so nothing
    /// is lost then either.
    pub(super) fn merge(
        members: &mut [Member],
        versions: &mut Versions,
        check: &mut dyn FnMut() -> io::Result<()>,
    ) -> io::Result<Self> {
        let (mut trees, mut entries) = (Spool::new()?, HashMap::new());
        for group in members.chunk_by_mut(|a, b| a.group == b.group) {
            if versions.are_identical(group.iter().map(|member| member.game))? {
                continue;
            }
            for copies in by_game(group, versions, check)? {
                let records = Vec::from_iter(copies.iter().map(|&at| group[at].game));
                let Some((tree, merged)) = merge(&records, versions.records(), check)? else {
                    continue;
                };
                for place in merged {
                    group[copies[place]].fate = Fate::Merged;
                }
                trees.push(&tree)?;
                entries.insert(records[0], entries.len() as u32);
            }
            group.sort_unstable();
        }
        let trees = trees.into_reader()?;
        Ok(Self { trees, entries })
    }

    /// The tree that takes a record's place, if one does.
    pub(super) fn read(&mut self, record: u32) -> io::Result<Option<&[u8]>> {
        let entry = self.entries.get(&record);
        entry.map(|&entry| self.trees.read(entry)).transpose()
    }
}

/// For each game of a group that has copies, the places of its records, with one that stays first.
fn by_game(
    group: &[Member],
    versions: &mut Versions,
    check: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<impl Iterator<Item = Vec<usize>> + use<>> {
    let mut games = Vec::<(Version, Vec<usize>)>::new();
    for (place, member) in group.iter().enumerate() {
        check()?;
        let Some(mut version) = versions.read(member.game)? else {
            continue;
        };
        if let Some((best, places)) = games.iter_mut().find(|it| it.0.is_same_game(&version)) {
            best.occasion.learn(version.occasion);
            places.push(place);
        } else if games.len() < MOST_COMPARED && member.fate != Fate::Dropped {
            version.annotations.forget_hashes();
            games.push((version, vec![place]));
        }
    }
    let places = games.into_iter().map(|(_, places)| places);
    Ok(places.filter(|places| places.len() > 1))
}

/// The bytes of the tree, and the places of the later records that are in it.
fn merge(
    records: &[u32],
    stored: &mut SpoolReader,
    check: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<Option<(Vec<u8>, Vec<usize>)>> {
    let first = document(stored.read(records[0])?)?;
    let Some(Ok(mut merger)) = first.map(|(game, name)| Merger::new(game, name)) else {
        return Ok(None);
    };
    let mut merged = Vec::new();
    for (place, &record) in records.iter().enumerate().skip(1) {
        check()?;
        match document(stored.read(record)?)?.map(|(game, name)| merger.add(game, name)) {
            Some(Ok(_)) => merged.push(place),
            Some(Err(error)) if error.kind() == ErrorKind::Edit => return Ok(None),
            _ => {}
        }
    }
    let tree = merger.finish().ok().filter(|_| !merged.is_empty());
    let saved = tree.and_then(|tree| tree.save().ok());
    Ok(saved.map(|bytes| ([&bytes[..], b"\n"].concat(), merged)))
}

/// A record and its name, unless merging it would write down a guess of its charset.
fn document(entry: &[u8]) -> io::Result<Option<(Document, &str)>> {
    let stored = Stored::read(entry)?;
    let game = stored.game().filter(|_| !stored.has_unsure_charset);
    let document = game.and_then(|game| game.edit().ok());
    Ok(document.map(|document| (document, name_in_comments(stored.source))))
}
