//! With plain integer instructions.

#![allow(
    dead_code,
    reason = "where a vector path is sure to run, only the tests use this"
)]

use super::block::{Block, Classify, Common, MoveLayout, Pass, Rare, ShortMove};

const ONES: u64 = u64::from_le_bytes([1; 8]);

#[inline(never)]
pub(crate) fn run<P: Pass>(pass: P) -> P::Output {
    pass.run(Portable)
}

/// The offset of the first `]`. `N` is a multiple of 16, up to 64.
#[inline(always)]
pub(crate) fn find_bracket<const N: usize>(bytes: &[u8; N]) -> Option<usize> {
    let mut words = bytes.as_chunks().0.iter().enumerate();
    words.find_map(|(index, &word)| {
        let found = zero_bytes(u64::from_le_bytes(word) ^ (ONES * u64::from(b']')));
        (found != 0).then(|| index * 8 + found.trailing_zeros() as usize / 8)
    })
}

/// Sets the top bit of each byte that is 0.
#[inline(always)]
fn zero_bytes(word: u64) -> u64 {
    const LOW: u64 = ONES * 0x7F;
    !((word & LOW).wrapping_add(LOW) | word | LOW)
}

#[derive(Clone, Copy)]
struct Portable;

/// For each byte, a word whose byte `n` is 1 if it is of class `n`. There are only eight, so the
/// last is "not plain", and with other classes it tells more.
static LANES: [u64; 256] = {
    let mut lanes = [0; 256];
    let mut index = 0;
    while index < 256 {
        let byte = index as u8;
        lanes[index] = u64::from_le_bytes([
            matches!(byte, b'[' | b'\n') as u8,
            matches!(byte, b']' | b'\\' | b'\r') as u8,
            (byte == b';') as u8,
            byte.is_ascii_uppercase() as u8,
            (byte == b'(') as u8,
            matches!(byte, b')' | 0x1B | 0x80..) as u8,
            matches!(byte, b' ' | b'\t'..=b'\r') as u8,
            matches!(byte, ..b' ' | b'\\' | 0x80..) as u8,
        ]);
        index += 1;
    }
    lanes
};

/// The masks of the eight classes. The compiler works them out once for all the calls on a block.
#[inline(always)]
fn masks(block: &Block) -> [u64; 8] {
    // One look-up sorts a byte into all eight classes, so a row holds eight bits of each mask.
    let mut rows = [0; 8];
    for (row, word) in rows.iter_mut().zip(block.as_chunks::<8>().0) {
        *row = word
            .iter()
            .rfold(0, |row, &byte| row * 2 + LANES[usize::from(byte)]);
    }
    // Transposes eight by eight bytes, by swapping ever smaller squares across the diagonal.
    for (size, low) in [
        (4, 0xFFFF_FFFF),
        (2, 0xFFFF_0000_FFFF),
        (1, 0x00FF_00FF_00FF_00FF),
    ] {
        for pair in 0..4 {
            let upper = pair / size * size * 2 + pair % size;
            let difference = (rows[upper] >> (8 * size) ^ rows[upper + size]) & low;
            rows[upper] ^= difference << (8 * size);
            rows[upper + size] ^= difference;
        }
    }
    rows
}

impl Classify for Portable {
    #[inline(always)]
    fn common(self, block: &Block) -> Common {
        let [opens, closes, semicolon, upper_case, .., not_plain] = masks(block);
        Common {
            open_bracket: opens & !not_plain,
            close_bracket: closes & !not_plain,
            semicolon,
            upper_case,
        }
    }

    #[inline(always)]
    fn rare(self, block: &Block) -> Rare {
        let [
            opens,
            closes,
            _,
            _,
            open_paren,
            close_paren,
            space,
            not_plain,
        ] = masks(block);
        Rare {
            open_paren,
            close_paren: close_paren & !not_plain,
            space,
            line_feed: opens & not_plain,
            has_non_ascii: close_paren & not_plain != 0,
            has_backslash_or_return: closes & not_plain != 0,
        }
    }

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        block.as_chunks().0.iter().rfold(0, |mask, &word| {
            let found = zero_bytes(u64::from_le_bytes(word) ^ (ONES * u64::from(byte))) >> 7;
            // The product gathers the low bit of each byte in the top byte.
            mask << 8 | found.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    }

    #[inline(always)]
    fn is_plain(self, block: &Block) -> bool {
        masks(block)[7] == 0
    }

    #[inline(always)]
    fn moves(self, words: [u64; 4], layout: MoveLayout) -> (usize, [ShortMove; 4]) {
        let fits = |word: &&u64| [layout.black, layout.white].contains(&(*word & layout.bits));
        let moves = words.map(|word| ((word >> 8) as u32).to_le_bytes());
        (words.iter().take_while(fits).count(), moves)
    }
}
