//! zip archives: a table of members, from the directory or rebuilt without it, and then their data.

mod ahead;
mod data;
mod directory;
mod local;
mod member;
mod rebuild;

use std::io::Read;

use self::ahead::Ahead;
use self::data::Data;
use self::directory::Loss;
use self::member::{Extent, Member, Name};
use super::item::{Flow, Item, Visit};
use crate::error::{ErrorKind, Fault};
use crate::names::Names;
use crate::options::Options;
use crate::source::meter::Meter;
use crate::source::volume::Volume;
use crate::threads::WORTH_THREADS;

/// The name that `zip` gives to what it reads from standard input.
const STANDARD_INPUT: &str = "-";

pub(crate) fn read(
    volume: &Volume,
    meter: &Meter<'_>,
    options: &Options,
    visit: &mut Visit<'_>,
) -> Flow {
    if directory::spans_disks(volume) {
        let message = "a zip that spans .z01 files is not supported; join it with `zip -s 0` first";
        return visit(Item::Fault(Fault::new(ErrorKind::Unsupported, message)));
    }
    let loss = match directory::read(volume) {
        Ok(table) => return read_members(table, volume, meter, options, visit),
        Err(loss) => loss,
    };
    let table = rebuild::table(volume);
    let outcome = match table.len() {
        0 => "no member could be found",
        _ => "members were found by their own headers",
    };
    read_members(table, volume, meter, options, visit)?;
    visit(Item::Fault(match loss {
        Loss::Missing => volume.cut_short("zip", outcome),
        Loss::Damaged => {
            Fault::corrupt("zip", format_args!("the directory is not valid; {outcome}"))
        }
    }))
}

/// Where the zip in a self-extractor starts.
pub(crate) fn behind_program(volume: &Volume, options: &Options) -> Option<u64> {
    let table = directory::read(volume).unwrap_or_else(|_| {
        // A program may hold a header's signature by chance, but not with a wanted name after it.
        let is_wanted =
            |member: &Member| options.wants(&member.name.clone().decode(&mut Names::default()));
        rebuild::table(volume)
            .into_iter()
            .filter(is_wanted)
            .collect()
    });
    table.iter().map(|member| member.extent.offset).min()
}

/// A member whose name has been decoded.
struct Listed {
    name: Box<str>,
    is_link: bool,
    is_wanted: bool,
    extent: Extent,
}

fn read_members(
    table: Vec<Member>,
    volume: &Volume,
    meter: &Meter<'_>,
    options: &Options,
    visit: &mut Visit<'_>,
) -> Flow {
    let mut names = Names::default();
    for member in &table {
        if let Name::Undeclared(name) = &member.name {
            names.learn(name);
        }
    }
    let list = |Member {
                    name,
                    is_link,
                    extent,
                }| {
        let name = name.decode(&mut names);
        let is_wanted = !is_link && (options.wants(&name) || &*name == STANDARD_INPUT);
        Listed {
            name,
            is_link,
            is_wanted,
            extent,
        }
    };
    let table: Vec<Listed> = table.into_iter().map(list).collect();

    let wanted = table
        .iter()
        .filter(|member| member.is_wanted)
        .map(|member| member.extent);
    let is_worth_threads = options.threads.are_several() && volume.len() >= WORTH_THREADS as u64;
    let mut ahead = is_worth_threads.then(|| Ahead::new(volume, &options.threads, wanted));
    let mut data = Data::new(volume.cursor(Some(meter)));
    for Listed {
        name,
        is_link,
        is_wanted,
        extent,
    } in &table
    {
        if *is_wanted {
            match ahead.as_mut().and_then(|ahead| ahead.take(*extent)) {
                Some(mut content) => {
                    meter.reach(extent.offset);
                    visit(item(name, &mut content))?;
                }
                None => read_member(&mut data, name, *extent, visit)?,
            }
        // The name stands in the member's own header too, and no checksum says which is right.
        } else if !is_link
            && let Some(local) = data
                .local_name(*extent)
                .map(|local| local.decode(&mut names))
            && options.wants(&local)
        {
            read_member(&mut data, &local, *extent, visit)?;
        } else if !name.ends_with(['/', '\\']) {
            visit(Item::PassedOver)?;
        }
    }
    Flow::Continue(())
}

fn read_member(data: &mut Data<'_>, name: &str, extent: Extent, visit: &mut Visit<'_>) -> Flow {
    data.open(extent, |content| visit(item(name, content)))
        .unwrap_or_else(|fault| {
            visit(match fault.kind() {
                ErrorKind::Encrypted | ErrorKind::Unsupported => Item::Refused(name, fault),
                _ => Item::Unreadable(name, fault),
            })
        })
}

fn item<'a>(name: &'a str, content: &'a mut dyn Read) -> Item<'a> {
    match name {
        STANDARD_INPUT => Item::Unnamed(content),
        _ => Item::Member(name, content),
    }
}
