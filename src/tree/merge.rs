//! Merges a property that a node has more than once.

use smallvec::SmallVec;

use super::flat::{Entry, Text};

/// Moves the values of each repeated property to its first place, and shows `on_repeat` the first
/// entry of each later one, in file order.
#[cold]
pub(super) fn merge_repeats(entries: &mut [Entry], text: Text<'_>, on_repeat: impl FnMut(&Entry)) {
    let starts_property = |&at: &usize| at == 0 || entries[at].name != entries[at - 1].name;
    let name = |at: u32| text.name(&entries[at as usize]).name_bytes();
    let starts = (0..entries.len()).filter(starts_property);
    // For each property: where the first with its name starts, and where it does itself.
    let mut places: SmallVec<[(u32, u32); 32]> = starts.map(|at| (0, at as u32)).collect();
    places.sort_unstable_by_key(|&(_, at)| (name(at), at));
    for same in places.chunk_by_mut(|one, other| name(one.1) == name(other.1)) {
        let first = same[0].1;
        same.iter_mut().for_each(|place| place.0 = first);
    }

    places.sort_unstable_by_key(|&(_, at)| at);
    let repeats = places.iter().filter(|(first, at)| first != at);
    repeats
        .map(|&(_, at)| &entries[at as usize])
        .for_each(on_repeat);

    places.sort_unstable();
    let merged = places.iter().flat_map(|&(first, at)| {
        let (name, own) = (entries[first as usize].name, entries[at as usize].name);
        let values = entries[at as usize..]
            .iter()
            .take_while(move |entry| entry.name == own);
        values.map(move |&entry| Entry { name, ..entry })
    });
    let merged: SmallVec<[_; 32]> = merged.collect();
    entries.copy_from_slice(&merged);
}
