//! Which names with small letters are those of FF\[4\]'s properties.

/// The words that a property's name may be spelled out as, with `|` between other ways.
#[rustfmt::skip]
const WORDS: [(&str, &str); 67] = [
    ("AB", "addblackstone"), ("AE", "addempty"), ("AN", "annotation|annotator|analysis"),
    ("AP", "application"), ("AR", "arrow"), ("AW", "addwhitestone"), ("B", "blackmove"),
    ("BL", "blacktimeleft"), ("BM", "badmove"), ("BR", "blackrank|blackrating"), ("BT", "blackteam"),
    ("C", "comment"), ("CA", "characterset"), ("CP", "copyright"), ("CR", "circle"), ("DD", "dimmed"),
    ("DM", "evenposition"), ("DO", "doubtful"), ("DT", "date"), ("EV", "event"), ("FF", "fileformat"),
    ("FG", "figure"), ("GB", "goodforblack"), ("GC", "gamecomment"), ("GM", "game"), ("GN", "gamename"),
    ("GW", "goodforwhite"), ("HA", "handicap"), ("HO", "hotspot"), ("IT", "interesting"), ("KM", "komi"),
    ("KO", "ko"), ("LB", "label"), ("LN", "line"), ("MA", "marked"), ("MN", "movenumber"),
    ("N", "nodename"), ("OB", "overtimeblack"), ("ON", "opening"), ("OT", "overtime"),
    ("OW", "overtimewhite"), ("PB", "playerblack"), ("PC", "place"), ("PL", "player"),
    ("PM", "printmode|printmove"), ("PW", "playerwhite"), ("RE", "result"), ("RO", "round"),
    ("RU", "ruleset"), ("SL", "selected"), ("SO", "source"), ("SQ", "square"), ("ST", "style"),
    ("SZ", "boardsize"), ("TB", "territoryblack"), ("TE", "tesuji"), ("TM", "timelimit"),
    ("TR", "triangle"), ("TW", "territorywhite"), ("UC", "unclear"), ("US", "user"),
    ("V", "value|evaluation"), ("VW", "view"), ("W", "whitemove"), ("WL", "whitetimeleft"),
    ("WR", "whiterank|whiterating"), ("WT", "whiteteam"),
];

/// Whether a name has the capitals of a property, and is not that property spelled out in whole or in
/// part. `MyNote` is no move number, and `Winner` is no move. One small letter may be a slip.
#[cold]
pub(super) fn is_another_word(name: &[u8]) -> bool {
    let capitals = name.iter().copied().filter(|it| !it.is_ascii_lowercase());
    let found = WORDS.binary_search_by(|(known, _)| known.bytes().cmp(capitals.clone()));
    let is_part_of = |words: &str| {
        let mut letters = words.bytes().chain(*b"s");
        (name.iter()).all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(wanted)))
    };
    found.is_ok_and(|at| {
        name.len() > capitals.count() + 1 && !WORDS[at].1.split('|').any(is_part_of)
    })
}

#[cfg(test)]
mod tests {
    use super::WORDS;
    use crate::value::properties::all;

    #[test]
    fn every_property_has_its_words_in_order() {
        let names = all().iter().map(|definition| definition.name());
        assert_eq!(WORDS.map(|(name, _)| name), *Vec::from_iter(names));
    }
}
