//! Looks at many bytes at once: with vector instructions on x86-64, and with plain words elsewhere.
//!
//! This is the crate's only `unsafe` code. The module stands alone, so that the `frame` fuzz
//! target can include it and hold each vector path equal to its portable twin.

#![allow(unsafe_code)]

/// The bytes that are classified at once.
pub(crate) type Block = [u8; 64];

/// Bit `i` of each mask tells of byte `i` of a block. Once a classifier is inlined, a mask costs
/// nothing on a path that does not use it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Classes {
    pub(crate) open_bracket: u64,
    pub(crate) close_bracket: u64,
    pub(crate) open_paren: u64,
    pub(crate) close_paren: u64,
    pub(crate) semicolon: u64,
    pub(crate) backslash: u64,
    pub(crate) upper_case: u64,
    pub(crate) space: u64,
    pub(crate) line_feed: u64,
    pub(crate) has_return: bool,
    /// Whether the block has a byte that is not ASCII, or ISO-2022's ESC.
    pub(crate) has_non_ascii: bool,
    /// Whether it has none of those, no backslash and no CR.
    pub(crate) is_plain: bool,
}

/// A loop over blocks. It is compiled once for each way to classify, with that way inlined.
pub(crate) trait Pass {
    type Output;

    fn run(self, classify: impl Fn(&Block) -> Classes) -> Self::Output;
}

/// Runs a pass with the best instructions that the processor has.
///
/// Building with `--cfg kifu_portable` turns the choice off, to measure the portable path.
#[inline]
pub(crate) fn run<P: Pass>(pass: P) -> P::Output {
    #[cfg(target_arch = "x86_64")]
    if !cfg!(kifu_portable) && avx2::is_available() {
        // SAFETY: the processor has the features that the function enables.
        return unsafe { avx2::run(pass) };
    }
    run_portable(pass)
}

/// Runs a pass with plain integer instructions.
#[inline(never)]
pub(crate) fn run_portable<P: Pass>(pass: P) -> P::Output {
    pass.run(portable::classify)
}

/// The offset of the first `]`.
#[inline(always)]
pub(crate) fn find_bracket(bytes: &[u8; 16]) -> Option<usize> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if !cfg!(kifu_portable) {
        use std::arch::x86_64::*;
        // SAFETY: the target has SSE2, and the load is of the 16 bytes, with no alignment needed.
        let found = unsafe {
            let bytes = _mm_loadu_si128(bytes.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(b']' as i8)))
        };
        return (found != 0).then(|| found.trailing_zeros() as usize);
    }
    find_bracket_portable(bytes)
}

/// As [`find_bracket`], a word at a time.
#[inline(always)]
pub(crate) fn find_bracket_portable(bytes: &[u8; 16]) -> Option<usize> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let find = |word: [u8; 8]| {
        let difference = u64::from_le_bytes(word) ^ (ONES * u64::from(b']'));
        // The lowest bit set here marks the first zero byte; higher ones may be false.
        let zeros = difference.wrapping_sub(ONES) & !difference & (ONES << 7);
        (zeros != 0).then(|| zeros.trailing_zeros() as usize / 8)
    };
    let words = bytes.as_chunks().0;
    find(words[0]).or_else(|| Some(8 + find(words[1])?))
}

mod portable {
    use super::{Block, Classes};

    /// For each byte, a word whose byte `n` is 1 if it is of class `n`. Line ends have no lane of
    /// their own: LF is a space that is also `(`, and CR one that is also `)`. ESC is both `(` and `)`.
    static LANES: [u64; 256] = {
        let mut lanes = [0; 256];
        let mut byte = 0;
        while byte < 128 {
            lanes[byte as usize] = u64::from_le_bytes([
                (byte == b'[') as u8,
                (byte == b']') as u8,
                matches!(byte, b'(' | b'\n' | 0x1B) as u8,
                matches!(byte, b')' | b'\r' | 0x1B) as u8,
                (byte == b';') as u8,
                (byte == b'\\') as u8,
                byte.is_ascii_uppercase() as u8,
                matches!(byte, b' ' | b'\t'..=b'\r') as u8,
            ]);
            byte += 1;
        }
        lanes
    };

    #[inline(always)]
    pub(super) fn classify(block: &Block) -> Classes {
        // One look-up sorts a byte into all eight classes, so a row holds eight bits of each mask.
        let mut rows = [0; 8];
        let mut any = 0;
        for (row, word) in rows.iter_mut().zip(block.as_chunks::<8>().0) {
            *row = word
                .iter()
                .rfold(0, |row, &byte| row * 2 + LANES[usize::from(byte)]);
            any |= u64::from_le_bytes(*word);
        }
        let [
            open_bracket,
            close_bracket,
            opens,
            closes,
            semicolon,
            backslash,
            upper_case,
            space,
        ] = transpose(rows);
        let has_non_ascii = any & u64::from_le_bytes([0x80; 8]) != 0 || opens & closes != 0;
        Classes {
            open_bracket,
            close_bracket,
            open_paren: opens & !(space | closes),
            close_paren: closes & !(space | opens),
            semicolon,
            backslash,
            upper_case,
            space,
            line_feed: opens & space,
            has_return: closes & space != 0,
            has_non_ascii,
            is_plain: !has_non_ascii && backslash | closes & space == 0,
        }
    }

    /// Transposes eight by eight bytes, by swapping ever smaller squares across the diagonal.
    #[inline(always)]
    fn transpose(mut rows: [u64; 8]) -> [u64; 8] {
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
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Block, Classes, Pass};

    #[inline]
    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub(super) fn run<P: Pass>(pass: P) -> P::Output {
        pass.run(|block| classify(block))
    }

    /// Puts each byte of a set at the index of its low four bits, which must differ.
    const fn by_low_bits(mut set: &[u8]) -> [u8; 32] {
        let mut table = [0x80; 32];
        while let [byte, rest @ ..] = set {
            table[*byte as usize % 16] = *byte;
            table[*byte as usize % 16 + 16] = *byte;
            set = rest;
        }
        table
    }

    #[inline(always)]
    fn vector(bytes: [u8; 32]) -> __m256i {
        // SAFETY: both types are 32 bytes, and any bits are a valid vector.
        unsafe { std::mem::transmute(bytes) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn classify(block: &Block) -> Classes {
        let halves = block.as_chunks().0;
        let (low, high) = (vector(halves[0]), vector(halves[1]));

        // A test sets the top bit of each byte that passes it.
        let splat = |byte| vector([byte; 32]);
        let is = |half, byte| _mm256_cmpeq_epi8(half, splat(byte));
        let is_in = |half, set| _mm256_cmpeq_epi8(half, _mm256_shuffle_epi8(vector(set), half));
        // This moves `A` to the lowest signed byte, so one comparison tests both ends of the range.
        let is_upper_case =
            |half| _mm256_cmpgt_epi8(splat(0x80 + 26), _mm256_add_epi8(half, splat(0x80 - b'A')));
        let is_space = |half| is_in(half, const { by_low_bits(b" \t\n\x0B\x0C\r") });
        let is_unusual =
            |half| _mm256_or_si256(half, is_in(half, const { by_low_bits(b"\\\r\x1B") }));

        let top_bits = |half| u64::from(_mm256_movemask_epi8(half) as u32);
        let mask = |low, high| top_bits(low) | top_bits(high) << 32;
        let any = |low, high| top_bits(_mm256_or_si256(low, high)) != 0;
        let mask_of = |byte| mask(is(low, byte), is(high, byte));
        Classes {
            open_bracket: mask_of(b'['),
            close_bracket: mask_of(b']'),
            open_paren: mask_of(b'('),
            close_paren: mask_of(b')'),
            semicolon: mask_of(b';'),
            backslash: mask_of(b'\\'),
            upper_case: mask(is_upper_case(low), is_upper_case(high)),
            space: mask(is_space(low), is_space(high)),
            line_feed: mask_of(b'\n'),
            has_return: any(is(low, b'\r'), is(high, b'\r')),
            has_non_ascii: any(low, high) || any(is(low, 0x1B), is(high, 0x1B)),
            is_plain: !any(is_unusual(low), is_unusual(high)),
        }
    }
}
