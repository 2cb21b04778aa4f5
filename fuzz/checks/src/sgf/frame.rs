//! The framer's vector path equals its portable path.
//!
//! The two differ only in how they classify a block, and all that follows is shared. That module
//! is private, so it is included here as source.

#[allow(unreachable_pub, reason = "the library exports one of its types")]
#[path = "../../../../src/lex/vector/mod.rs"]
mod vector;

use vector::block::{Block, Classify, Common, MoveLayout, Pass, Rare, ShortMove};
use vector::portable;

/// Classifies every 64 bytes, at every alignment.
struct ClassifyAll<'a>(&'a [u8]);

impl Pass for ClassifyAll<'_> {
    type Output = Vec<(Common, Rare, u64, bool, (usize, [ShortMove; 4]))>;

    fn run(self, classify: impl Classify) -> Self::Output {
        let all = blocks(self.0).map(|block| {
            let (common, rare) = (classify.common(block), classify.rare(block));
            let words = std::array::from_fn(|at| u64::from_le_bytes(block.as_chunks().0[at]));
            // Any bits will do for a layout, and with few of them many words fit.
            let bits = u64::from_le_bytes([block[32] & block[33], 0, 0, 0, 0, 0, 0, block[34]]);
            let (black, white) = (words[0] & bits, words[2] & bits);
            (
                common,
                rare,
                classify.equal(block, block[7]),
                classify.is_plain(block),
                classify.moves(words, MoveLayout { bits, black, white }),
            )
        });
        all.collect()
    }
}

/// Classifies the input both ways, and byte by byte.
pub fn check(data: &[u8]) {
    let data = [&data[..data.len().min(256)], &[b'x'; 63]].concat();
    let expected = ClassifyAll(&data).run(ByteByByte);
    assert_eq!(vector::run(ClassifyAll(&data)), expected);
    assert_eq!(portable::run(ClassifyAll(&data)), expected);
    blocks::<16>(&data).for_each(check_search);
    blocks::<64>(&data).for_each(check_search);
}

fn blocks<const N: usize>(data: &[u8]) -> impl Iterator<Item = &[u8; N]> {
    data.windows(N).filter_map(<[u8]>::first_chunk)
}

fn check_search<const N: usize>(bytes: &[u8; N]) {
    let first = bytes.iter().position(|&byte| byte == b']');
    assert_eq!(vector::find_bracket(bytes), first);
    assert_eq!(portable::find_bracket(bytes), first);
}

#[derive(Clone, Copy)]
struct ByteByByte;

fn mask(block: &Block, class: impl Fn(u8) -> bool) -> u64 {
    let bits = block.iter().map(|&byte| u64::from(class(byte)));
    bits.rfold(0, |mask, bit| mask << 1 | bit)
}

impl Classify for ByteByByte {
    fn common(self, block: &Block) -> Common {
        Common {
            open_bracket: self.equal(block, b'['),
            close_bracket: self.equal(block, b']'),
            semicolon: self.equal(block, b';'),
            upper_case: mask(block, |byte| byte.is_ascii_uppercase()),
        }
    }

    fn rare(self, block: &Block) -> Rare {
        Rare {
            open_paren: self.equal(block, b'('),
            close_paren: self.equal(block, b')'),
            space: mask(block, |byte| byte.is_ascii_whitespace() || byte == 0x0B),
            line_feed: self.equal(block, b'\n'),
            has_non_ascii: !block.is_ascii() || block.contains(&0x1B),
            has_backslash_or_return: block.contains(&b'\\') || block.contains(&b'\r'),
        }
    }

    fn equal(self, block: &Block, wanted: u8) -> u64 {
        mask(block, |byte| byte == wanted)
    }

    fn is_plain(self, block: &Block) -> bool {
        mask(block, |byte| matches!(byte, ..b' ' | b'\\' | 0x80..)) == 0
    }

    fn moves(self, words: [u64; 4], layout: MoveLayout) -> (usize, [ShortMove; 4]) {
        let differs =
            |word| word & layout.bits != layout.black && word & layout.bits != layout.white;
        let moves = (words.map(u64::to_le_bytes)).map(|[_, a, b, c, d, ..]| [a, b, c, d]);
        (words.into_iter().position(differs).unwrap_or(4), moves)
    }
}
