//! What a variation's first node holds, when it may be the root of a game in another charset.
//!
//! The game before it then says nothing about how to read it. As Shift_JIS, the Latin-1 of
//! `(;PB[José];C[hi]B[pd]` is one node that has a move, and so would be no root.

use memchr::{memchr, memchr_iter, memchr3, memrchr};

use crate::charset::choose::rival_pairs;
use crate::charset::pairs::Pairs;
use crate::charset::utf8::starts_as_utf8;
use crate::lex::ahead::{NodeContent, split_last_word};
use crate::value::event::Ident;

/// Whether stepping over `pairs` may have been the wrong way to read `node`.
pub(super) fn may_be_misread(node: &[u8], pairs: Pairs) -> bool {
    let is_sure = node.is_ascii() || (pairs == Pairs::None && starts_as_utf8(node));
    !is_sure && rival_pairs(node, None).next().is_some()
}

/// What the node holds that the `(` at the start of `bytes` opens.
///
/// A wrong charset hides properties by running past a value's end. So here a value ends at the
/// first `]` that ends it in any charset, and what is then left of its text is skipped.
pub(super) fn in_any_charset(bytes: &[u8]) -> NodeContent {
    let first_name = bytes.iter().position(u8::is_ascii_alphanumeric);
    let mut rest = &bytes[first_name.unwrap_or(0)..];
    let (mut content, mut last_text) = (NodeContent::default(), &[][..]);
    while let Some(open) = memchr(b'[', rest) {
        let (before, (text, after)) = (&rest[..open], split_value(&rest[open + 1..]));
        // The `)` of Shift_JIS `C[(好評)です]` is text, though a `]` is before it.
        let is_text = |&close: &usize| {
            !content.is_root_like() || opens_each_paren(last_text.iter().chain(&before[..close]))
        };
        let left_over = memrchr(b']', before).filter(is_text);
        if memchr3(b';', b'(', b')', &before[left_over.unwrap_or(0)..]).is_some() {
            break;
        }
        // A game that is quoted in a comment has each `]` escaped: `C[(;PB[王\]SZ[19\])]`.
        let count = |bracket| memchr_iter(bracket, text).count();
        if !last_text.ends_with(b"\\") || count(b']') <= count(b'[') {
            content.add(Ident::lenient(split_last_word(before).1));
        }
        (rest, last_text) = (after, text);
    }
    content
}

/// Whether each `)` has a `(` before it.
fn opens_each_paren<'a>(mut text: impl Iterator<Item = &'a u8>) -> bool {
    let open = text.try_fold(0_usize, |open, byte| match byte {
        b'(' => Some(open + 1),
        b')' => open.checked_sub(1),
        _ => Some(open),
    });
    open.is_some()
}

/// Splits at the first `]` that is not escaped, or whose `\` may be half of a character.
fn split_value(bytes: &[u8]) -> (&[u8], &[u8]) {
    let may_close = |&close: &usize| {
        let other = bytes[..close].iter().rposition(|&byte| byte != b'\\');
        other.map_or(close % 2 == 0, |at| {
            (close - at) % 2 == 1 || !bytes[at].is_ascii()
        })
    };
    let close = memchr_iter(b']', bytes).find(may_close);
    close.map_or((bytes, &[]), |close| (&bytes[..close], &bytes[close + 1..]))
}
