//! With NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::block::{Block, Classify, Common, MoveLayout, Pass, Rare, ShortMove};

#[inline(never)]
pub(crate) fn run<P: Pass>(pass: P) -> P::Output {
    pass.run(Neon)
}

/// Calls NEON instructions that touch no memory.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: the target has NEON.
        unsafe { $call }
    };
}

/// The offset of the first `]`. `N` is a multiple of 16, up to 64.
#[inline(always)]
pub(crate) fn find_bracket<const N: usize>(bytes: &[u8; N]) -> Option<usize> {
    if let Some(block) = bytes.first_chunk() {
        let found = Neon.equal(block, b']');
        return (found != 0).then(|| found.trailing_zeros() as usize);
    }
    let mut parts = bytes.as_chunks::<16>().0.iter().enumerate();
    parts.find_map(|(index, part)| {
        // SAFETY: the target has NEON, and the load is of the 16 bytes, with no alignment needed.
        let part = unsafe { vld1q_u8(part.as_ptr()) };
        let found = nibbles(neon!(vceqq_u8(part, vdupq_n_u8(b']'))));
        (found != 0).then(|| index * 16 + found.trailing_zeros() as usize / 4)
    })
}

/// Four bits for each byte of a test's result.
#[inline(always)]
fn nibbles(passed: uint8x16_t) -> u64 {
    neon!(vget_lane_u64::<0>(vreinterpret_u64_u8(vshrn_n_u16::<4>(
        vreinterpretq_u16_u8(passed)
    ))))
}

#[derive(Clone, Copy)]
struct Neon;

/// Runs a test, which sets all bits of each byte that passes it. Vector `n` of the result is about
/// bytes `n`, `n + 4`, `n + 8` and so on.
#[inline(always)]
fn test(block: &Block, test: impl Fn(uint8x16_t) -> uint8x16_t) -> [uint8x16_t; 4] {
    // SAFETY: the target has NEON, and the load is of the 64 bytes, with no alignment needed.
    let bytes = unsafe { vld4q_u8(block.as_ptr()) };
    [test(bytes.0), test(bytes.1), test(bytes.2), test(bytes.3)]
}

/// NEON cannot gather one bit from each byte. But shifts that insert put the results for four
/// neighbouring bytes in one nibble, and it can gather those.
#[inline(always)]
fn mask([a, b, c, d]: [uint8x16_t; 4]) -> u64 {
    let high = neon!(vsriq_n_u8::<2>(
        vsriq_n_u8::<1>(d, c),
        vsriq_n_u8::<1>(b, a)
    ));
    nibbles(neon!(vsriq_n_u8::<4>(high, high)))
}

#[inline(always)]
fn any([a, b, c, d]: [uint8x16_t; 4]) -> bool {
    nibbles(or(or(a, b), or(c, d))) != 0
}

#[inline(always)]
fn or(one: uint8x16_t, other: uint8x16_t) -> uint8x16_t {
    neon!(vorrq_u8(one, other))
}

#[inline(always)]
fn is(bytes: uint8x16_t, byte: u8) -> uint8x16_t {
    neon!(vceqq_u8(bytes, vdupq_n_u8(byte)))
}

#[inline(always)]
fn is_between(bytes: uint8x16_t, first: u8, last: u8) -> uint8x16_t {
    neon!(vcleq_u8(
        vsubq_u8(bytes, vdupq_n_u8(first)),
        vdupq_n_u8(last - first)
    ))
}

/// Compares as signed bytes, so all that is not ASCII is below all that is.
#[inline(always)]
fn is_below(bytes: uint8x16_t, limit: i8) -> uint8x16_t {
    neon!(vcltq_s8(vreinterpretq_s8_u8(bytes), vdupq_n_s8(limit)))
}

impl Classify for Neon {
    #[inline(always)]
    fn common(self, block: &Block) -> Common {
        Common {
            open_bracket: self.equal(block, b'['),
            close_bracket: self.equal(block, b']'),
            semicolon: self.equal(block, b';'),
            upper_case: mask(test(block, |bytes| is_between(bytes, b'A', b'Z'))),
        }
    }

    #[inline(always)]
    fn rare(self, block: &Block) -> Rare {
        Rare {
            open_paren: self.equal(block, b'('),
            close_paren: self.equal(block, b')'),
            space: mask(test(block, |bytes| {
                or(is(bytes, b' '), is_between(bytes, b'\t', b'\r'))
            })),
            line_feed: self.equal(block, b'\n'),
            has_non_ascii: any(test(block, |bytes| or(is_below(bytes, 0), is(bytes, 0x1B)))),
            has_backslash_or_return: any(test(block, |bytes| {
                or(is(bytes, b'\\'), is(bytes, b'\r'))
            })),
        }
    }

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        mask(test(block, |bytes| is(bytes, byte)))
    }

    #[inline(always)]
    fn is_plain(self, block: &Block) -> bool {
        !any(test(block, |bytes| {
            or(is_below(bytes, 0x20), is(bytes, b'\\'))
        }))
    }

    #[inline(always)]
    fn moves(self, words: [u64; 4], layout: MoveLayout) -> (usize, [ShortMove; 4]) {
        // SAFETY: the target has NEON. Each transmute is between plain integers of the same size.
        unsafe {
            let [low, high] = transmute::<[u64; 4], [uint64x2_t; 2]>(words);
            let fits = |words| {
                let bits = vandq_u64(words, vdupq_n_u64(layout.bits));
                vmovn_u64(vorrq_u64(
                    vceqq_u64(bits, vdupq_n_u64(layout.black)),
                    vceqq_u64(bits, vdupq_n_u64(layout.white)),
                ))
            };
            let fits = vmovn_u32(vcombine_u32(fits(low), fits(high)));
            let count = transmute::<uint16x4_t, u64>(fits).trailing_ones() / 16;
            let moves = vcombine_u32(vshrn_n_u64::<8>(low), vshrn_n_u64::<8>(high));
            (
                count as usize,
                transmute::<uint32x4_t, [ShortMove; 4]>(moves),
            )
        }
    }
}
