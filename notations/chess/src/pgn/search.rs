//! Searching for bytes, sixteen at a time.

use wide::u8x16;

/// A bit for each byte of `chunk` that is one of `needles`.
#[inline(always)]
fn matches<const N: usize>(chunk: [u8; 16], needles: [u8; N]) -> u32 {
    let chunk = u8x16::from_array(chunk);
    let mut hits = u8x16::splat(0);
    for needle in needles {
        hits |= chunk.simd_eq(u8x16::splat(needle));
    }
    hits.to_bitmask()
}

/// The first of `needles` from `at`, or the end.
///
/// Values and comments are mostly so short that a call to memchr would cost more than the search.
#[inline(always)]
pub(super) fn find<const N: usize>(bytes: &[u8], mut at: usize, needles: [u8; N]) -> usize {
    while let Some(&chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let hits = matches(chunk, needles);
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += chunk.len();
    }
    skip_while(bytes, at, |byte| !needles.contains(&byte))
}

/// How many ASCII letters `chunk` begins with.
#[inline(always)]
pub(super) fn leading_letters(chunk: [u8; 16]) -> usize {
    let index = (u8x16::from_array(chunk) | u8x16::splat(0x20)) - u8x16::splat(b'a');
    let letters = index.min(u8x16::splat(25)).simd_eq(index);
    letters.to_bitmask().trailing_ones() as usize
}

#[inline(always)]
pub(super) fn skip_while(bytes: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(|&byte| wanted(byte)) {
        at += 1;
    }
    at
}

/// The bytes of movetext that can bear on where a game ends. Every spelling of a result has one as
/// its first or second byte.
const NOTABLE: [u8; 10] = *b";%[()-/*\xbd\xe2";

/// The next notable byte outside comments, or the end. It stops at the `{` of a comment that is
/// not closed, or has a quotation mark and so may hide a tag.
#[inline]
pub(super) fn next_notable(bytes: &[u8], mut at: usize) -> usize {
    let mut in_comment = false;
    // The latest block in which comments start. Which was the last is seldom needed.
    let mut last_starts = (at, 1);
    let comment_start = |(block, starts): (usize, u64)| block + starts.ilog2() as usize;
    while at < bytes.len() {
        let mut padded: [u8; 64];
        let block = match bytes[at..].first_chunk() {
            Some(block) => block,
            None => {
                padded = [b' '; _];
                padded[..bytes.len() - at].copy_from_slice(&bytes[at..]);
                &padded
            }
        };
        let (opens, not_closes) = (mask(block, [b'{']), !mask(block, [b'}']));
        // Adding a `{` to a run of ones starts a carry that only a `}` stops.
        let (sum, carries_out) = not_closes.carrying_add(opens, in_comment);
        let inside = sum ^ not_closes ^ opens;
        let stops = (mask(block, NOTABLE) & !inside) | (mask(block, [b'"']) & inside);
        let up_to_stop = stops ^ stops.wrapping_sub(1);
        let starts = opens & !inside & up_to_stop;
        if starts != 0 {
            last_starts = (at, starts);
        }
        if stops != 0 {
            return match stops & up_to_stop & inside {
                0 => at + stops.trailing_zeros() as usize,
                _ => comment_start(last_starts),
            };
        }
        in_comment = carries_out;
        at += block.len();
    }
    if in_comment {
        comment_start(last_starts)
    } else {
        bytes.len()
    }
}

#[inline(always)]
fn mask<const N: usize>(block: &[u8; 64], needles: [u8; N]) -> u64 {
    let chunks = block.as_chunks().0.iter().rev();
    chunks.fold(0, |mask, &chunk| {
        mask << 16 | u64::from(matches(chunk, needles))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next_notable_slowly(bytes: &[u8]) -> usize {
        let mut comment_start = None;
        for (at, byte) in bytes.iter().enumerate() {
            match (comment_start, byte) {
                (None, b'{') => comment_start = Some(at),
                (None, _) if NOTABLE.contains(byte) => return at,
                (Some(start), b'"') => return start,
                (_, b'}') => comment_start = None,
                _ => {}
            }
        }
        comment_start.unwrap_or(bytes.len())
    }

    #[test]
    fn masks_agree_with_a_plain_loop_across_block_boundaries() {
        const ALPHABET: &[u8] = b"{}\"- ";
        for lead in [0, 58, 61, 63, 125] {
            for mut choice in 0..ALPHABET.len().pow(5) {
                let mut bytes = vec![b' '; lead];
                for _ in 0..5 {
                    bytes.push(ALPHABET[choice % ALPHABET.len()]);
                    choice /= ALPHABET.len();
                }
                assert_eq!(
                    next_notable(&bytes, 0),
                    next_notable_slowly(&bytes),
                    "{bytes:?}"
                );
            }
        }
    }
}
