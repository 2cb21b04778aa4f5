//! Edit distance, for sequences that are expected to be almost the same.

/// The fewest changes, insertions and removals that make a sequence of `length` items into the start
/// of one of `other_length`, if that is at most `allowed`. `agree` compares an item of each.
///
/// This is Ukkonen's method: for each number of edits in turn, it notes how far each shift between
/// the two sequences can be followed. So the time is linear in `length`.
pub(super) fn distance_to_prefix(
    length: usize,
    other_length: usize,
    allowed: usize,
    agree: impl Fn(usize, usize) -> bool,
) -> Option<usize> {
    // At `index`, how many items have been used when the other sequence has used `index - edits`
    // more than that.
    let (mut reached, mut before) = (Vec::new(), Vec::<Option<usize>>::new());
    for edits in 0..=allowed {
        for index in 0..=2 * edits {
            let other = |used: usize| (used + index).checked_sub(edits);
            let from = |back: usize| *before.get(index.checked_sub(back)?)?;
            let (removed, changed, inserted) = (from(0), from(1), from(2));
            let starts = [
                (edits == 0).then_some(0),
                removed.map(|used| used + 1),
                changed.map(|used| used + 1),
                inserted,
            ];
            let is_within = |&used: &usize| other(used).is_some_and(|other| other <= other_length);
            let follow = |mut used: usize| {
                while used < length
                    && other(used).is_some_and(|other| other < other_length && agree(used, other))
                {
                    used += 1;
                }
                used
            };
            let furthest = starts.into_iter().flatten().filter(is_within).max();
            match furthest.map(follow) {
                Some(used) if used == length => return Some(edits),
                used => reached.push(used),
            }
        }
        std::mem::swap(&mut reached, &mut before);
        reached.clear();
    }
    None
}

#[cfg(test)]
mod tests {
    use super::distance_to_prefix;

    fn by_full_table(a: &[bool], b: &[bool]) -> usize {
        let mut row: Vec<usize> = (0..=b.len()).collect();
        for x in a {
            let mut next = vec![row[0] + 1];
            for (j, y) in b.iter().enumerate() {
                next.push((row[j] + usize::from(x != y)).min(row[j + 1].min(next[j]) + 1));
            }
            row = next;
        }
        row.into_iter().min().unwrap()
    }

    #[test]
    fn all_short_sequences_agree_with_the_full_table() {
        let bits = |n: u32| (0..n.ilog2()).map(|bit| n >> bit & 1 == 1).collect();
        let sequences: Vec<Vec<bool>> = (1..128).map(bits).collect();
        for a in &sequences {
            for b in &sequences {
                let found = distance_to_prefix(a.len(), b.len(), 3, |i, j| a[i] == b[j]);
                let expected = Some(by_full_table(a, b)).filter(|&distance| distance <= 3);
                assert_eq!(found, expected, "{a:?} {b:?}");
            }
        }
    }
}
