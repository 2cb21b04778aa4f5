//! Telling UTF-8, whole or damaged, from a legacy charset.

use super::pairs::has_shift;

/// The largest share of non-ASCII characters, in percent, that damaged UTF-8 may have lost. Files
/// from the Fox server lose up to 64; legacy charsets read as UTF-8 lose 77 or more.
const MAX_LOST: usize = 70;

/// So many intact characters are no chance, and four times as many need no more looked at.
const PAST_CHANCE: usize = 16;

/// encoding_rs checks with vector instructions, several times as fast as the standard library.
pub(super) fn is_utf8(bytes: &[u8]) -> bool {
    #[cfg(feature = "charsets")]
    return encoding_rs::Encoding::utf8_valid_up_to(bytes) == bytes.len();
    #[cfg(not(feature = "charsets"))]
    str::from_utf8(bytes).is_ok()
}

/// Whether the bytes are UTF-8, of which the last character may be incomplete.
pub(crate) fn starts_as_utf8(bytes: &[u8]) -> bool {
    let is_valid = str::from_utf8(bytes).map_or_else(|error| error.error_len().is_none(), |_| true);
    is_valid && !has_shift(bytes)
}

/// Leaves out the ASCII at the start, but for its last byte. That is most of many games, and says
/// nothing of their charset. Gives `None` if all is ASCII.
pub(crate) fn after_ascii(bytes: &[u8]) -> Option<&[u8]> {
    let words = bytes.as_chunks::<16>().0.iter();
    let is_ascii = |word: &&[u8; 16]| u128::from_ne_bytes(**word) & (u128::MAX / 0xFF * 0x80) == 0;
    let skipped = 16 * words.take_while(is_ascii).count();
    let len = skipped + bytes[skipped..].iter().position(|byte| !byte.is_ascii())?;
    Some(&bytes[len.saturating_sub(1)..])
}

/// Whether valid UTF-8 has only characters that legacy text often makes by chance.
///
/// Those have two bytes, both from A1 up, as in the common rows of GBK, Big5, EUC-KR and EUC-JP.
/// An accented Latin letter in a word, as in `José`, is no chance, nor a sign after a digit, as
/// in `6½`.
pub(super) fn may_be_utf8_by_chance(valid: &[u8]) -> bool {
    let is_letter = |at| valid.get(at).is_some_and(u8::is_ascii_alphabetic);
    let is_chance = |(at, byte): (usize, &u8)| match byte {
        0x80..=0xA0 | 0xE0.. => false,
        0xC2 => !valid
            .get(at.wrapping_sub(1))
            .is_some_and(u8::is_ascii_digit),
        0xC3..=0xC5 => !is_letter(at.wrapping_sub(1)) && !is_letter(at + 2),
        _ => true,
    };
    valid.iter().enumerate().all(is_chance)
}

/// Whether valid UTF-8 has only lone characters, and more than the `©` or `à` of Latin-1.
pub(super) fn makes_no_word(valid: &[u8]) -> bool {
    count_convincing(valid) == 0 && valid.iter().any(|&byte| byte > 0xC3)
}

/// Whether bytes that are not valid UTF-8 are still best read as UTF-8.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Damaged {
    No,
    /// It rests on so few characters that they may be chance: GBK `变化` holds the UTF-8 of `仯`.
    Perhaps,
    Yes,
}

pub(super) fn is_damaged_utf8(mut bytes: &[u8]) -> Damaged {
    let (mut intact, mut lost, mut is_only_cut) = (0, 0, true);
    while !bytes.is_empty() && intact < lost.max(4 * PAST_CHANCE) {
        let (valid, mut invalid) = match str::from_utf8(bytes) {
            Ok(_) => (bytes.len(), 0),
            Err(error) => {
                let valid = error.valid_up_to();
                (valid, error.error_len().unwrap_or(bytes.len() - valid))
            }
        };
        intact += count_convincing(&bytes[..valid]);
        if invalid > 0 {
            lost += 1;
            // A name that was cut short ends in the first bytes of a character, and the Fox server
            // puts a `?` in place of any byte after the first.
            let ends_early = bytes
                .get(valid + invalid)
                .is_none_or(|byte| b"]?".contains(byte));
            is_only_cut &= bytes[valid] >= 0xE0 && ends_early;
            if let [lead @ 0xE0..=0xF4, rest @ ..] = &bytes[valid..]
                && let Some(rest) = rest.get(..lead.leading_ones() as usize - 1)
                && rest.contains(&b'?')
                && rest.iter().all(|byte| matches!(byte, b'?' | 0x80..=0xBF))
            {
                invalid = 1 + rest.len();
            }
        }
        bytes = &bytes[valid + invalid..];
    }
    if lost * 100 > (intact + lost) * MAX_LOST {
        Damaged::No
    } else if intact >= PAST_CHANCE.min(4 * lost) || is_only_cut {
        Damaged::Yes
    } else {
        Damaged::Perhaps
    }
}

/// Counts the non-ASCII characters of valid UTF-8 that are unlikely to be an accident.
///
/// One GBK or EUC-KR character in five is also a two-byte UTF-8 character, which is enough to
/// sway a game whose only text is two names. So those count only inside a word: beside an ASCII
/// letter, or beside another of the same script.
fn count_convincing(valid: &[u8]) -> usize {
    let convinces = |at: usize| match valid[at] {
        0xE0.. => true,
        lead @ 0xC2.. => {
            let byte = |at: Option<usize>| valid.get(at?).copied();
            let after = byte(Some(at + 2));
            [byte(at.checked_sub(1)), after]
                .iter()
                .flatten()
                .any(u8::is_ascii_alphabetic)
                || [byte(at.checked_sub(2)), after]
                    .iter()
                    .flatten()
                    .any(|b| b / 2 == lead / 2)
        }
        _ => false,
    };
    let chunks = (0..).step_by(16).zip(valid.chunks(16));
    let offsets = chunks.filter(|(_, chunk)| !chunk.is_ascii());
    offsets
        .flat_map(|(at, chunk)| at..at + chunk.len())
        .filter(|&at| convinces(at))
        .count()
}
