//! Runs of nodes that start with a move, as `;B[pd];W[dp]` or `;B[pd]\n(;W[dp]`, four at a time.

use super::vector::block::{Classify, MoveLayout, ShortMove};

pub(crate) const MOVE_LEN: usize = ";B[pd]".len();

/// The bits that all moves of one colour share. The value's two bytes are any ASCII with the bit 0x20,
/// which small letters have, and no bracket, backslash or line end.
const MOVE_BITS: u64 = u64::from_le_bytes([0xFF, 0xFF, 0xFF, 0xA0, 0xA0, 0xFF, 0, 0]);
const BLACK: u64 = u64::from_le_bytes(*b";B[pd]\0\0") & MOVE_BITS;
const WHITE: u64 = u64::from_le_bytes(*b";W[pd]\0\0") & MOVE_BITS;

/// Takes moves off the front of a grammatical game's `text`, with the white space and the `(`
/// between them, and counts them. The last one's node may go on in what is left.
#[inline(always)]
pub(super) fn take_moves<const N: usize>(
    classify: impl Classify,
    text: &mut &[u8],
    moves: &mut [ShortMove; N],
) -> usize {
    let mut count = 0;
    while count < N
        && let Some(&first) = text.first_chunk()
        && let word = u64::from_le_bytes(first)
        && (word & MOVE_BITS == BLACK) | (word & MOVE_BITS == WHITE)
    {
        moves[count] = [first[1], first[2], first[3], first[4]];
        count += 1;
        // Outside values, all that sorts before `)` is white space or `(`.
        let stride = match text[MOVE_LEN..] {
            [b';', ..] => MOVE_LEN,
            [..b')', b';', ..] => MOVE_LEN + 1,
            [..b')', ..b')', b';', ..] => MOVE_LEN + 2,
            _ => {
                *text = &text[MOVE_LEN..];
                while let [..b')', rest @ ..] = text {
                    *text = rest;
                }
                continue;
            }
        };
        *text = &text[stride..];
        let layout = layout_of(word, stride);
        while let Some(bytes) = text.first_chunk::<32>()
            && let Some(four) = moves[count..].first_chunk_mut()
        {
            let words = [
                word_at(bytes, 0),
                word_at(bytes, stride),
                word_at(bytes, 2 * stride),
                word_at(bytes, 3 * stride),
            ];
            let taken;
            (taken, *four) = classify.moves(words, layout);
            // A branch on this is predicted, so the next four need not wait for the count.
            if taken < 4 {
                (count, *text) = (count + taken, &text[taken * stride..]);
                break;
            }
            (count, *text) = (count + 4, &text[4 * stride..]);
        }
    }
    count
}

/// The length of `\n(;B[pd]`, as some servers write every move.
#[cfg(feature = "tree")]
pub(crate) const NESTED_LEN: usize = "\n(".len() + MOVE_LEN;

/// One item for each node of `LEN` bytes that a grammatical game's `text` starts with, and that is
/// written as a move is, whatever its name. `LEN` is [`MOVE_LEN`] or [`NESTED_LEN`].
#[cfg(feature = "tree")]
#[inline(always)]
pub(crate) fn run_of<const LEN: usize>(text: &[u8]) -> impl Iterator<Item = ()> {
    // In a grammatical game, only a name of one letter can stand between `;` and `[`.
    let bits = u64::from_le_bytes([0xFF, 0xFF, 0xFF, 0, 0xFF, 0xA0, 0xA0, 0xFF]) >> (64 - 8 * LEN);
    let wanted = (u64::from_le_bytes(*b"\n(;B[pd]") >> (64 - 8 * LEN)) & bits;
    let moves = text.as_chunks::<LEN>().0.iter();
    moves.map_while(move |bytes| {
        let mut word = [0; 8];
        word[..LEN].copy_from_slice(bytes);
        (u64::from_le_bytes(word) & bits == wanted).then_some(())
    })
}

/// How many times `;B[pd]\n(` stands at the start of any `text`, with any points and colours. The
/// last few may go uncounted.
#[inline(always)]
pub(crate) fn count_nested_moves(classify: impl Classify, text: &[u8]) -> usize {
    let layout = layout_of(u64::from_le_bytes(*b";B[pd]\n("), 8);
    let mut count = 0;
    for &words in text.as_chunks().0.as_chunks().0 {
        let (taken, _) = classify.moves(words.map(u64::from_le_bytes), layout);
        if taken < 4 {
            return count + taken;
        }
        count += 4;
    }
    count
}

#[inline(always)]
fn word_at(bytes: &[u8; 32], at: usize) -> u64 {
    (bytes[at.min(24)..].first_chunk()).map_or(0, |&word| u64::from_le_bytes(word))
}

/// Moves that are followed by the same bytes as the one that `word` starts with.
#[inline(always)]
fn layout_of(word: u64, stride: usize) -> MoveLayout {
    let gap_bits = (u64::MAX >> (64 - 8 * stride)) >> (8 * MOVE_LEN) << (8 * MOVE_LEN);
    MoveLayout {
        bits: MOVE_BITS | gap_bits,
        black: BLACK | word & gap_bits,
        white: WHITE | word & gap_bits,
    }
}
