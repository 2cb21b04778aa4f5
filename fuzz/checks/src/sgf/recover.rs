//! Recovery: always balanced, reads back as written, and changes nothing in silence.

use kifu::{Arena, CharsetDetector, ErrorKind, Options, Writer};

use super::observe::observe;
use super::parse::check_skipping;

/// Checks recovery of any bytes.
pub fn check(data: &[u8]) {
    let options = Options::new().recover(true);
    let mut games = options.games(data);
    let mut detector = CharsetDetector::new();
    let (mut observed, mut is_untouched) = (Vec::new(), true);
    // Every byte that is not blank lies in a game or in a repair.
    let mut unexplained = data.to_vec();
    let mut explain =
        |span: std::ops::Range<u64>| unexplained[span.start as usize..span.end as usize].fill(b' ');

    for game in games.by_ref() {
        let Ok(game) = game else {
            assert!(
                observed.is_empty(),
                "only an input with no game is an error"
            );
            return;
        };
        let seen = observe(game);
        assert_eq!(seen.error, None);
        check_skipping(game);
        assert_eq!(observe(detector.review(game)).bytes, seen.bytes);
        explain(game.offset()..game.offset() + game.bytes().len() as u64);
        seen.repairs
            .iter()
            .for_each(|repair| explain(repair.span()));

        let arena = Arena::new();
        let tree = game.tree(&arena).unwrap();
        let written = seen.tree.as_ref().unwrap();
        let again = options.parse(written, &arena).unwrap();
        assert!(
            tree.nodes()
                .zip(again.nodes())
                .all(|(one, other)| same_but_for_charset(one, other))
        );
        assert_eq!(tree.nodes().len(), again.nodes().len());
        let mut writer = Writer::new(Vec::new());
        writer.write_tree(&again).unwrap();
        assert_eq!(
            &writer.into_inner(),
            written,
            "writing twice changes nothing"
        );

        let mut repairs = options
            .games(written)
            .flat_map(|game| game.unwrap().repairs());
        assert!(repairs.all(|repair| {
            use ErrorKind::{GuessedCharset, IrregularName, TooManyRepairs};
            matches!(
                repair.kind(),
                GuessedCharset | IrregularName | TooManyRepairs
            )
        }));

        is_untouched &= seen.repairs.is_empty() && tree.repairs().next().is_none();
        observed.push(seen);
    }
    games
        .trailing_repair()
        .into_iter()
        .for_each(|repair| explain(repair.span()));
    let rest = String::from_utf8_lossy(&unexplained);
    assert!(
        rest.chars()
            .all(|c| matches!(c, ' ' | '\t'..='\r' | '\u{FEFF}')),
        "lost in silence"
    );

    if is_untouched && games.trailing_repair().is_none() {
        let strict: Vec<_> = kifu::games(data)
            .map(|game| observe(game.unwrap()))
            .collect();
        assert_eq!(observed, strict);
    }
}

fn same_but_for_charset(one: kifu::Node<'_>, other: kifu::Node<'_>) -> bool {
    fn content(
        node: kifu::Node<'_>,
    ) -> (Option<usize>, Vec<(kifu::Ident<'_>, Vec<kifu::Value<'_>>)>) {
        let properties = node
            .properties()
            .filter(|property| property.ident() != "CA");
        let properties = properties.map(|property| (property.ident(), property.values().collect()));
        (
            node.parent().map(|parent| parent.index()),
            properties.collect(),
        )
    }
    content(one) == content(other)
}
