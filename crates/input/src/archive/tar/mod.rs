//! tar archives, which are read as they stream by.
//!
//! The `tar` crate decodes the fields of a header. Its `Archive` is not used, because it loses
//! members: it stops at a volume label, and splits pax records at line breaks, which hides the name
//! and the size that follow one.

pub(crate) mod blocks;
mod member;
mod sparse;

use std::io::Read;
use std::ops::ControlFlow;

use tar::Header;

use self::blocks::{BLOCK, Blocks, Gap, is_header};
use self::member::{Kind, Member};
use super::item::{Flow, Item, Visit};
use crate::error::Fault;
use crate::names::Names;
use crate::options::Options;
use crate::source::buffer::{self, Input};

pub(crate) fn read(input: &mut Input<'_>, options: &Options, visit: &mut Visit<'_>) -> Flow {
    // A tar has no table of names, so the first of them get their evidence from looking ahead.
    let mut names = Names::default();
    for block in input
        .peek(buffer::CAPACITY)
        .chunks(BLOCK)
        .filter(|block| is_header(block))
    {
        names.learn(&Header::from_byte_slice(block).path_bytes());
    }
    // Archives may be joined end to end, and after damage the next header starts afresh.
    loop {
        let fault = read_run(&mut Blocks::new(input), &mut names, options, visit)?;
        if let Some(fault) = &fault {
            visit(Item::Fault(fault.clone()))?;
        }
        let gap = Gap::pass(input);
        if let Some(at) = gap.lost_data.filter(|_| fault.is_none()) {
            let cause = format_args!("there is data with no header at byte {at}");
            visit(Item::Fault(Fault::corrupt("tar", cause)))?;
        }
        if !gap.ends_in_header {
            return Flow::Continue(());
        }
    }
}

/// Reads members up to a block of zeros, or up to the fault that it gives.
fn read_run(
    blocks: &mut Blocks<'_, '_>,
    names: &mut Names,
    options: &Options,
    visit: &mut Visit<'_>,
) -> ControlFlow<(), Option<Fault>> {
    loop {
        let member = match Member::read(blocks) {
            Ok(Some(member)) => member,
            other => return ControlFlow::Continue(other.err()),
        };
        names.learn(&member.name);
        let name = names.decode(&member.name);
        // v7 tar marks a folder by its name alone.
        if member.kind != Kind::Other && !name.ends_with('/') {
            let size = member.end.saturating_sub(blocks.input.position());
            let mut data = blocks.take(size);
            match member.sparse {
                _ if member.kind == Kind::Special || !options.wants(&name) => {
                    visit(Item::PassedOver)
                }
                Some(map) => match map.fill_holes(data) {
                    Ok(mut content) => visit(Item::Member(&name, &mut content)),
                    Err(fault) => visit(Item::Refused(&name, fault)),
                },
                None => visit(Item::Member(&name, &mut data)),
            }?;
        }
        if let Err(fault) = blocks.skip_to(member.end) {
            return ControlFlow::Continue(Some(fault));
        }
    }
}
