//! Turns a record's bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use kifu::Charset;

use super::error::Warnings;
use super::line::{self, BOM};

/// With fewer bytes beyond ASCII than this, about a dozen Chinese characters, the user is told
/// that the charset is a guess.
const ENOUGH_EVIDENCE: usize = 24;

/// What a record shows of its charset.
pub(super) struct Evidence<'a> {
    /// The text to judge by.
    pub(super) sample: Cow<'a, [u8]>,
    /// The top-level domain of the country that the record comes from.
    pub(super) country: Option<&'static [u8]>,
    /// The charset that the record names. It does not hold once an editor has saved it as UTF-8.
    pub(super) declared: Option<Charset>,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(sample: impl Into<Cow<'a, [u8]>>) -> Evidence<'a> {
        Evidence {
            sample: sample.into(),
            country: None,
            declared: None,
        }
    }
}

/// The bytes, as UTF-8 if they were UTF-16, and whether they were.
pub(super) fn without_utf16(bytes: &[u8]) -> (Cow<'_, [u8]>, bool) {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => {
            let text = encoding.decode(bytes).0.into_owned();
            (text.into_bytes().into(), true)
        }
        _ => (bytes.into(), false),
    }
}

pub(super) fn decode<'a>(
    bytes: &'a [u8],
    named: Option<Charset>,
    evidence: &Evidence<'_>,
    first_line: u64,
    warnings: &mut Warnings,
) -> Cow<'a, str> {
    let known = bytes.starts_with(BOM).then_some(Charset::UTF_8).or(named);
    let charset = known.unwrap_or_else(|| {
        let guess = detect(evidence);
        if guess == Charset::UTF_8 {
            return guess;
        }
        let beyond_ascii = evidence
            .sample
            .iter()
            .filter(|byte| !byte.is_ascii())
            .count();
        if evidence.declared.is_none() && beyond_ascii < ENOUGH_EVIDENCE {
            let at = bytes.iter().take_while(|byte| byte.is_ascii()).count();
            warnings.charset(
                first_line + line::count_breaks(&bytes[..at]),
                format_args!(
                    "guessed {guess} from little text; if names look wrong, name the charset"
                ),
            );
        }
        evidence.declared.unwrap_or(guess)
    });
    charset.decode(bytes)
}

fn detect(evidence: &Evidence<'_>) -> Charset {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&evidence.sample, true);
    let guess = detector.guess(evidence.country, Utf8Detection::Allow);
    Charset::from_name(guess.name()).unwrap_or(Charset::UTF_8)
}
