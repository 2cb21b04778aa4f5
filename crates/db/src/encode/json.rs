//! A game's tree as one line of JSON.

use std::borrow::Cow;

use kifu::{Arena, Error, Node};

use crate::{Record, append};

/// `{"source", "game", "nodes": [{"parent", "properties"}]}`, with the nodes in file order.
pub fn json(arena: &mut Arena, record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), Error> {
    arena.reset();
    let tree = record.tree(arena)?;
    output.extend_from_slice(br#"{"source":"#);
    append::json_string(record.source(), output);
    output.extend_from_slice(br#","game":"#);
    append::integer(record.game().number(), output);
    output.extend_from_slice(br#","nodes":["#);
    for node in tree.nodes() {
        if let Some(parent) = node.parent() {
            output.extend_from_slice(br#",{"parent":"#);
            append::integer(parent.index(), output);
        } else {
            output.extend_from_slice(br#"{"parent":null"#);
        }
        output.push(b',');
        properties(node, output);
        output.push(b'}');
    }
    output.extend_from_slice(b"]}\n");
    Ok(())
}

/// `{"properties", "children": [...]}`, nested as deep as the game is long.
pub fn nested_json(
    arena: &mut Arena,
    record: &Record<'_>,
    output: &mut Vec<u8>,
) -> Result<(), Error> {
    arena.reset();
    let tree = record.tree(arena)?;
    let mut last: Option<Node<'_>> = None;
    for node in tree.nodes() {
        // File order is depth first, so the node's parent is `last` or one of its ancestors.
        if close(last, node.parent(), output) {
            output.push(b',');
        }
        output.push(b'{');
        properties(node, output);
        output.extend_from_slice(br#","children":["#);
        last = Some(node);
    }
    close(last, None, output);
    output.push(b'\n');
    Ok(())
}

/// Closes the nodes from `open` up to, but not including, `ancestor`. Says whether there were any.
fn close(mut open: Option<Node<'_>>, ancestor: Option<Node<'_>>, output: &mut Vec<u8>) -> bool {
    let (start, ancestor) = (output.len(), ancestor.map(|node| node.index()));
    while let Some(node) = open.filter(|node| Some(node.index()) != ancestor) {
        output.extend_from_slice(b"]}");
        open = node.parent();
    }
    output.len() > start
}

fn properties(node: Node<'_>, output: &mut Vec<u8>) {
    output.extend_from_slice(br#""properties":{"#);
    for (index, property) in node.properties().enumerate() {
        if index > 0 {
            output.push(b',');
        }
        let ident = property.ident();
        string(&ident.name_bytes(), || ident.name(), output);
        output.extend_from_slice(b":[");
        for (index, value) in property.values().enumerate() {
            if index > 0 {
                output.push(b',');
            }
            string(value.raw(), || value.text(), output);
        }
        output.push(b']');
    }
    output.push(b'}');
}

/// Nearly every name and value is one or two letters that mean the same in any charset, in SGF and in
/// JSON, and those need no decoding.
#[inline]
fn string<'a>(raw: &[u8], decoded: impl FnOnce() -> Cow<'a, str>, output: &mut Vec<u8>) {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric();
    match *raw {
        [a] if is_plain(a) => output.extend_from_slice(&[b'"', a, b'"']),
        [a, b] if is_plain(a) && is_plain(b) => output.extend_from_slice(&[b'"', a, b, b'"']),
        _ => append::json_string(&decoded(), output),
    }
}
