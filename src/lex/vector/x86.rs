//! With AVX2 if the processor has it, and with SSE2, which every x86-64 has.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::block::{Block, Classify, Common, MoveLayout, Pass, Rare, ShortMove};
use super::portable;

#[inline]
pub(crate) fn run<P: Pass>(pass: P) -> P::Output {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn run_avx2<P: Pass>(pass: P) -> P::Output {
        pass.run(Avx2(()))
    }

    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has the features that the function enables.
        unsafe { run_avx2(pass) }
    } else {
        portable::run(pass)
    }
}

/// The offset of the first `]`. `N` is a multiple of 16, up to 64.
#[inline(always)]
pub(crate) fn find_bracket<const N: usize>(bytes: &[u8; N]) -> Option<usize> {
    let found = bytes.as_chunks::<16>().0.iter().rfold(0, |found, part| {
        // SAFETY: the target has SSE2, and the load is of the 16 bytes, with no alignment needed.
        let mask = unsafe {
            let part = _mm_loadu_si128(part.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_set1_epi8(b']' as i8)))
        };
        found << 16 | u64::from(mask as u32)
    });
    (found != 0).then(|| found.trailing_zeros() as usize)
}

/// Only `run_avx2` makes one, so having one proves that the processor has AVX2.
#[derive(Clone, Copy)]
struct Avx2(());

/// The two halves of a block. A test sets the top bit of each byte that passes it.
#[derive(Clone, Copy)]
struct Halves([__m256i; 2]);

/// Applies an AVX2 instruction to each half.
macro_rules! each {
    ($instruction:ident($($halves:expr),*)) => {
        // SAFETY: a `Halves` comes only from an `Avx2`.
        unsafe { [$instruction($($halves.0[0]),*), $instruction($($halves.0[1]),*)] }
    };
}

impl Avx2 {
    #[inline(always)]
    fn load(self, block: &Block) -> Halves {
        // SAFETY: both types are 64 bytes, and any bits are a valid vector.
        Halves(unsafe { transmute::<Block, [__m256i; 2]>(*block) })
    }

    #[inline(always)]
    fn is(self, block: &Block, byte: u8) -> Halves {
        Halves(each!(_mm256_cmpeq_epi8(
            self.load(block),
            self.load(&[byte; 64])
        )))
    }

    /// Tests for the bytes of a set that [`by_low_bits`] made.
    #[inline(always)]
    fn is_in(self, block: &Block, set: &Block) -> Halves {
        let found = Halves(each!(_mm256_shuffle_epi8(self.load(set), self.load(block))));
        Halves(each!(_mm256_cmpeq_epi8(found, self.load(block))))
    }

    /// Compares as signed bytes, so all that is not ASCII is below all that is.
    #[inline(always)]
    fn is_below(self, bytes: Halves, limit: u8) -> Halves {
        Halves(each!(_mm256_cmpgt_epi8(self.load(&[limit; 64]), bytes)))
    }
}

impl Halves {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(each!(_mm256_or_si256(self, other)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [either, _] = each!(_mm256_movemask_epi8(self.or(Self([self.0[1], self.0[0]]))));
        either != 0
    }

    #[inline(always)]
    fn mask(self) -> u64 {
        let [low, high] = each!(_mm256_movemask_epi8(self));
        let mut mask = u64::from(low as u32) | u64::from(high as u32) << 32;
        // This hides where the mask came from. LLVM otherwise does the arithmetic on it as 64 vector
        // lanes of one bit, which takes five times as long.
        // SAFETY: there is no instruction in it.
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) mask, options(pure, nomem, nostack, preserves_flags))
        };
        mask
    }
}

/// Puts each byte of a set at the index of its low four bits, which must differ, in each 16 bytes.
const fn by_low_bits(set: &[u8]) -> Block {
    let mut table = [0x80; 64];
    let mut at = 0;
    while at < 4 * set.len() {
        table[at % 4 * 16 + set[at / 4] as usize % 16] = set[at / 4];
        at += 1;
    }
    table
}

impl Classify for Avx2 {
    #[inline(always)]
    fn common(self, block: &Block) -> Common {
        // This moves `A` to the lowest signed byte, so one comparison tests both ends of the range.
        let from_a = Halves(each!(_mm256_add_epi8(
            self.load(block),
            self.load(&[0x80 - b'A'; 64])
        )));
        Common {
            open_bracket: self.equal(block, b'['),
            close_bracket: self.equal(block, b']'),
            semicolon: self.equal(block, b';'),
            upper_case: self.is_below(from_a, 0x80 + 26).mask(),
        }
    }

    #[inline(always)]
    fn rare(self, block: &Block) -> Rare {
        Rare {
            open_paren: self.equal(block, b'('),
            close_paren: self.equal(block, b')'),
            space: self
                .is_in(block, &const { by_low_bits(b" \t\n\x0B\x0C\r") })
                .mask(),
            line_feed: self.equal(block, b'\n'),
            has_non_ascii: self.load(block).or(self.is(block, 0x1B)).any(),
            has_backslash_or_return: self.is_in(block, &const { by_low_bits(b"\\\r") }).any(),
        }
    }

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        self.is(block, byte).mask()
    }

    #[inline(always)]
    fn is_plain(self, block: &Block) -> bool {
        !self
            .is_below(self.load(block), b' ')
            .or(self.is(block, b'\\'))
            .any()
    }

    #[inline(always)]
    fn moves(self, words: [u64; 4], layout: MoveLayout) -> (usize, [ShortMove; 4]) {
        // SAFETY: `self` proves AVX2. The transmute is to as many plain bytes.
        unsafe {
            let [a, b, c, d] = words.map(u64::cast_signed);
            let words = _mm256_setr_epi64x(a, b, c, d);
            let bits = _mm256_and_si256(words, _mm256_set1_epi64x(layout.bits.cast_signed()));
            let fits = _mm256_or_si256(
                _mm256_cmpeq_epi64(bits, _mm256_set1_epi64x(layout.black.cast_signed())),
                _mm256_cmpeq_epi64(bits, _mm256_set1_epi64x(layout.white.cast_signed())),
            );
            let count = _mm256_movemask_pd(_mm256_castsi256_pd(fits)).trailing_ones();
            let low_halves = _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0);
            let moves = _mm256_permutevar8x32_epi32(_mm256_srli_epi64::<8>(words), low_halves);
            let moves = transmute::<__m128i, [ShortMove; 4]>(_mm256_castsi256_si128(moves));
            (count as usize, moves)
        }
    }
}
