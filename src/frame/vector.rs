//! Sorts 64 bytes at a time into one bit mask for each class of byte.
//!
//! This is the crate's only `unsafe` code. The module stands alone, so that the `frame` fuzz
//! target can include it and hold the AVX2 path equal to the portable one.

#![allow(unsafe_code)]

/// The bytes that are classified at once.
pub(crate) type Block = [u8; 64];

/// Bit `i` of each mask tells of byte `i` of a block.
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
    pub(crate) non_ascii: bool,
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

mod portable {
    use super::{Block, Classes};

    /// For each byte, a word whose byte `n` is 1 if it is of class `n`.
    static LANES: [u64; 256] = {
        let mut lanes = [0; 256];
        let mut byte = 0;
        while byte < 128 {
            lanes[byte as usize] = u64::from_le_bytes([
                (byte == b'[') as u8,
                (byte == b']') as u8,
                (byte == b'(') as u8,
                (byte == b')') as u8,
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
        let masks = transpose(rows);
        Classes {
            open_bracket: masks[0],
            close_bracket: masks[1],
            open_paren: masks[2],
            close_paren: masks[3],
            semicolon: masks[4],
            backslash: masks[5],
            upper_case: masks[6],
            space: masks[7],
            non_ascii: any & u64::from_le_bytes([0x80; 8]) != 0,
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

    #[inline]
    #[target_feature(enable = "avx2")]
    fn classify(block: &Block) -> Classes {
        // SAFETY: both types are 64 bytes, and any bits are a valid vector.
        let [low, high] = unsafe { std::mem::transmute::<Block, [__m256i; 2]>(*block) };
        let splat = |byte: u8| _mm256_set1_epi8(byte as i8);
        let bits = |low, high| {
            u64::from(_mm256_movemask_epi8(low) as u32)
                | u64::from(_mm256_movemask_epi8(high) as u32) << 32
        };
        let equal = |byte| {
            bits(
                _mm256_cmpeq_epi8(low, splat(byte)),
                _mm256_cmpeq_epi8(high, splat(byte)),
            )
        };

        // Moves `A` to the lowest signed byte, so that one comparison tests both ends of the range.
        let upper_case =
            |half| _mm256_cmpgt_epi8(splat(0x80 + 26), _mm256_add_epi8(half, splat(0x80 - b'A')));
        // No two white-space bytes share their low four bits, so those can look the byte up.
        let spaces = _mm256_broadcastsi128_si256(_mm_setr_epi8(
            32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 11, 12, 13, 0, 0,
        ));
        let space = |half| _mm256_cmpeq_epi8(half, _mm256_shuffle_epi8(spaces, half));

        Classes {
            open_bracket: equal(b'['),
            close_bracket: equal(b']'),
            open_paren: equal(b'('),
            close_paren: equal(b')'),
            semicolon: equal(b';'),
            backslash: equal(b'\\'),
            upper_case: bits(upper_case(low), upper_case(high)),
            space: bits(space(low), space(high)),
            non_ascii: _mm256_movemask_epi8(_mm256_or_si256(low, high)) != 0,
        }
    }
}
