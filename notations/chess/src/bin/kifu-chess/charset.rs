//! Games whose text is neither UTF-8 nor the Latin-1 that the library would take it for.

use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};
use kifu_chess::{Event, Game};

use crate::diagnostic::Diagnostic;

/// PGN's own charset is Latin-1, which is what the detector expects of a German site.
const WESTERN: Option<&[u8]> = Some(b"de");

/// Converts the games of one source. Each is judged alone, since databases are pasted together.
#[derive(Default)]
pub(crate) struct Converter {
    /// Each charset that has been warned of, and whether text was converted from it.
    told: Vec<(&'static Encoding, bool)>,
    bytes: Vec<u8>,
}

impl Converter {
    /// The game, in UTF-8 if it is clearly not in Latin-1, and a warning for each new guess.
    pub(crate) fn convert<'a>(
        &'a mut self,
        source: &str,
        game: Game<'a>,
    ) -> (Game<'a>, Option<Diagnostic>) {
        if game.bytes().is_ascii() || str::from_utf8(game.bytes()).is_ok() {
            return (game, None);
        }
        let values = legacy_values(game);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for (_, text) in &values {
            detector.feed(text, false);
            detector.feed(b"\n", false);
        }
        let guess = detector.guess(None, Utf8Detection::Deny);
        let reads_alike = |text| guess.decode(text).0 == WINDOWS_1252.decode(text).0;
        if values.iter().all(|(_, text)| reads_alike(text)) {
            return (game, None);
        }
        // The bytes of a longer character may have been taken for `}` or `\`, so only `--charset`
        // reads those rightly.
        let is_clear = guess.is_single_byte()
            && (self.told.contains(&(guess, true))
                || detector.guess(WESTERN, Utf8Detection::Deny) == guess);
        let warning = (!self.told.contains(&(guess, is_clear))).then(|| {
            self.told.push((guess, is_clear));
            let name = guess.name();
            let message = match is_clear {
                true => format!(
                    "the text looks like {name} and is read so; if it is not, use --charset"
                ),
                false => format!(
                    "the text is read as Latin-1, but may be {name}; if it is, use --charset {name}"
                ),
            };
            Diagnostic::new(source, "guessed-charset", message)
                .at(&game)
                .into_warning()
        });
        if !is_clear {
            return (game, warning);
        }
        self.bytes.clear();
        let mut copied = 0;
        for (span, _) in values {
            self.bytes.extend(&game.bytes()[copied..span.start]);
            copied = span.end;
            self.bytes.extend(
                guess
                    .decode_without_bom_handling(&game.bytes()[span])
                    .0
                    .bytes(),
            );
        }
        self.bytes.extend(&game.bytes()[copied..]);
        (game.with_bytes(&self.bytes), warning)
    }
}

/// The tags and comments that are not UTF-8: where each stands in the game, and its text.
fn legacy_values(game: Game<'_>) -> Vec<(Range<usize>, &[u8])> {
    let mut values = Vec::new();
    let mut events = game.events();
    while let Some(Ok(event)) = events.next() {
        let (raw, text) = match event {
            Event::Tag(tag) => (tag.raw(), tag.text()),
            Event::Comment(comment) => (comment.raw(), comment.text()),
            _ => continue,
        };
        // Only UTF-8 that is cut in the middle of a character reads with U+FFFD.
        if str::from_utf8(raw).is_err() && !text.contains(char::REPLACEMENT_CHARACTER) {
            let [start, end] =
                [events.span().start, events.span().end].map(|at| (at - game.offset()) as usize);
            values.push((start..end, raw));
        }
    }
    values
}
