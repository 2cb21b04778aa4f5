//! The framer's vector path equals its portable path.
//!
//! The two differ only in how they classify a block, and all that follows is shared. That module
//! is private, so it is included here as source.

#[path = "../../../../src/lex/vector/mod.rs"]
mod vector;

use vector::block::{Block, Classify, Common, Pass, Rare};
use vector::portable;

/// Classifies every 64 bytes, at every alignment.
struct ClassifyAll<'a>(&'a [u8]);

impl Pass for ClassifyAll<'_> {
    type Output = Vec<(Common, Rare, u64, bool)>;

    fn run(self, classify: impl Classify) -> Self::Output {
        let all = blocks(self.0).map(|block| {
            let (common, rare) = (classify.common(block), classify.rare(block));
            (
                common,
                rare,
                classify.equal(block, block[7]),
                classify.is_plain(block),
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
}
