//! The framer's vector path equals its portable path.
//!
//! The two differ only in how they classify a block, and all that follows is shared. That module
//! is private, so it is included here as source.

#[path = "../../../../src/lex/vector/mod.rs"]
mod vector;

use vector::{Block, Classes, Pass};

struct ClassifyAll<'a>(&'a [u8]);

impl Pass for ClassifyAll<'_> {
    type Output = Vec<Classes>;

    fn run(self, classify: impl Fn(&Block) -> Classes) -> Vec<Classes> {
        self.0.array_windows().map(classify).collect()
    }
}

/// Classifies every 64 bytes of the input, at every alignment, both ways and byte by byte.
pub fn check(data: &[u8]) {
    let data = [&data[..data.len().min(256)], &[b'x'; 63]].concat();
    let portable = vector::run_portable(ClassifyAll(&data));
    assert_eq!(vector::run(ClassifyAll(&data)), portable);
    assert_eq!(ClassifyAll(&data).run(byte_by_byte), portable);

    for bytes in data.array_windows() {
        let first = bytes.iter().position(|&byte| byte == b']');
        assert_eq!(
            (
                vector::find_bracket(bytes),
                vector::find_bracket_portable(bytes)
            ),
            (first, first)
        );
    }
}

fn byte_by_byte(block: &Block) -> Classes {
    let mask = |class: &dyn Fn(u8) -> bool| {
        block
            .iter()
            .rfold(0, |mask, &byte| mask << 1 | u64::from(class(byte)))
    };
    let equal = |wanted| mask(&|byte| byte == wanted);
    Classes {
        open_bracket: equal(b'['),
        close_bracket: equal(b']'),
        open_paren: equal(b'('),
        close_paren: equal(b')'),
        semicolon: equal(b';'),
        backslash: equal(b'\\'),
        upper_case: mask(&|byte| byte.is_ascii_uppercase()),
        space: mask(&|byte| byte.is_ascii_whitespace() || byte == 0x0B),
        line_feed: equal(b'\n'),
        has_return: block.contains(&b'\r'),
        has_non_ascii: !block.is_ascii() || block.contains(&0x1B),
        is_plain: block
            .iter()
            .all(|byte| byte.is_ascii() && !b"\\\r\x1B".contains(byte)),
    }
}
