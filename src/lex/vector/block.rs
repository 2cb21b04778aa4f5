//! What each way to look at a block of bytes must give.

/// The bytes that are classified at once. Bit `i` of a mask tells of byte `i`.
pub(crate) type Block = [u8; 64];

/// All that a line of moves needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Common {
    pub(crate) open_bracket: u64,
    pub(crate) close_bracket: u64,
    pub(crate) semicolon: u64,
    pub(crate) upper_case: u64,
}

/// What any other block needs as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rare {
    pub(crate) open_paren: u64,
    pub(crate) close_paren: u64,
    pub(crate) space: u64,
    pub(crate) line_feed: u64,
    /// Whether there is a byte that is not ASCII, or ISO-2022's ESC.
    pub(crate) has_non_ascii: bool,
    /// Whether there is a backslash or a CR.
    pub(crate) has_backslash_or_return: bool,
}

/// The `B[pd` of a node that starts with a move of two bytes, which need not be letters.
pub type ShortMove = [u8; 4];

/// How moves are written, as words of the eight bytes from their `;`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLayout {
    /// Those that are compared.
    pub(crate) bits: u64,
    pub(crate) black: u64,
    pub(crate) white: u64,
}

/// A way to sort a block's bytes into masks.
pub(crate) trait Classify: Copy {
    fn common(self, block: &Block) -> Common;

    fn rare(self, block: &Block) -> Rare;

    /// Marks each `byte`.
    fn equal(self, block: &Block, byte: u8) -> u64;

    /// Whether the block is ASCII, with no control character and no backslash.
    fn is_plain(self, block: &Block) -> bool;

    /// How many words at the start fit the layout, and the second to fifth bytes of all four.
    fn moves(self, words: [u64; 4], layout: MoveLayout) -> (usize, [ShortMove; 4]);
}

/// A loop over blocks. It is compiled once for each way to classify, with that way inlined.
pub(crate) trait Pass {
    type Output;

    fn run(self, classify: impl Classify) -> Self::Output;
}
