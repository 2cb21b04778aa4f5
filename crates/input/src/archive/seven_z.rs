//! 7z archives.

use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;

use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, Password};

use super::Members;
use crate::ErrorKind;
use crate::buffer::Buffered;
use crate::codec::Lzma;
use crate::decode::{Checked, Decoding, ReadWith};
use crate::error::Fault;
use crate::options::Role;
use crate::unpack::{Flow, Origin, Unpacker};
use crate::volume::{Cursor, Meter, Volume};

/// The start header, which says where the table of members is. The first block follows it.
const START_HEADER: usize = 32;

/// The crate drops what it decoded in a read that fails, so no read may be large.
const LARGEST_READ: usize = 4096;

pub(crate) fn read(
    unpacker: &mut Unpacker<'_>,
    volume: &Volume,
    meter: Option<&Meter<'_>>,
) -> Flow {
    let mut archive = match Archive::read(&mut volume.cursor(None), &Password::empty()) {
        Ok(archive) => archive,
        Err(error) if is_encryption(&error) => {
            let message = "the archive is encrypted; unpack it with its password first";
            return unpacker.report(&Fault::new(ErrorKind::Encrypted, message));
        }
        Err(error) => return salvage(unpacker, volume, meter, fault(error)),
    };
    // The crate withholds the end of a member whose checksum is wrong, so `Checked` does its job.
    let files = archive.files.iter_mut();
    let checksums = files.map(|file| std::mem::take(&mut file.has_crc).then_some(file.crc as u32));
    let checksums = checksums.collect();
    let mut seven_z = SevenZ {
        archive: &archive,
        checksums,
        members: Members::default(),
    };
    let mut source = BufReader::new(volume.cursor(meter));
    let mut index = 0;
    while let Some(file) = archive.files.get(index) {
        match archive.stream_map.file_block_index.get(index) {
            Some(&Some(block)) if file.has_stream => {
                index += seven_z
                    .read_block(unpacker, block, index, &mut source)?
                    .max(1);
            }
            _ => {
                seven_z.read_member(unpacker, index, &mut io::empty())?;
                index += 1;
            }
        }
    }
    seven_z.members.finish(unpacker)
}

struct SevenZ<'a> {
    archive: &'a Archive,
    checksums: Vec<Option<u32>>,
    members: Members,
}

impl SevenZ<'_> {
    /// Reads the members that were compressed together, from `first` on, and gives their number.
    fn read_block(
        &mut self,
        unpacker: &mut Unpacker<'_>,
        block: usize,
        first: usize,
        source: &mut BufReader<Cursor<'_>>,
    ) -> ControlFlow<(), usize> {
        let (archive, password) = (self.archive, Password::empty());
        let decoder = BlockDecoder::new(1, block, archive, &password, source);
        let count = decoder.entry_count();
        let files = &archive.files[first..archive.files.len().min(first + count)];
        // Nothing after the last wanted member needs decoding.
        let is_wanted = |file: &ArchiveEntry| unpacker.options.role(&file.name) != Role::Unwanted;
        let needed = files.iter().rposition(is_wanted).map_or(0, |last| last + 1);

        let (mut done, mut flow, mut failure) = (0, Flow::Continue(()), None);
        if needed > 0 && !archive.is_file_encrypted(first) {
            let result = decoder.for_each_entries(&mut |_, content| {
                let mut content = ReadWith(|buf: &mut [u8]| {
                    let room = buf.len().min(LARGEST_READ);
                    content.read(&mut buf[..room]).map_err(|error| {
                        failure
                            .insert(Fault::or_corrupt(error, "7z"))
                            .clone()
                            .into()
                    })
                });
                flow = self.read_member(unpacker, first + done, &mut content);
                done += 1;
                Ok(flow.is_continue() && failure.is_none() && done < needed)
            });
            flow?;
            failure = failure.or(result.err().map(fault));
        }
        for file in files[done..].iter().filter(|file| !file.is_directory) {
            if Members::wants(unpacker, &file.name, is_file(file)) {
                match &failure {
                    Some(fault) => {
                        self.members
                            .refuse(&file.name, fault.kind(), &fault.to_string())
                    }
                    None => self.members.refuse_encrypted(&file.name),
                }
            }
        }
        ControlFlow::Continue(count)
    }

    fn read_member(
        &mut self,
        unpacker: &mut Unpacker<'_>,
        index: usize,
        content: &mut dyn Read,
    ) -> Flow {
        let file = &self.archive.files[index];
        if file.is_directory || !Members::wants(unpacker, &file.name, is_file(file)) {
            return Flow::Continue(());
        }
        let mut content = Checked::new(content, file.size, self.checksums[index]);
        self.members.read(unpacker, &file.name, &mut content)
    }
}

/// Neither a link nor the record of a deletion. The high half of the attributes is the Unix mode.
fn is_file(file: &ArchiveEntry) -> bool {
    const SYMBOLIC_LINK: u32 = 0o12;
    !file.is_anti_item && file.windows_attributes >> 28 != SYMBOLIC_LINK
}

fn is_encryption(error: &sevenz_rust2::Error) -> bool {
    match error {
        sevenz_rust2::Error::PasswordRequired | sevenz_rust2::Error::MaybeBadPassword(_) => true,
        // What the crate says when it is built without its cipher.
        sevenz_rust2::Error::UnsupportedCompressionMethod(method) => method.contains("AES"),
        _ => false,
    }
}

fn fault(error: sevenz_rust2::Error) -> Fault {
    use sevenz_rust2::Error as E;
    match error {
        E::Io(error, _) => Fault::or_corrupt(error, "7z"),
        E::UnsupportedCompressionMethod(method) => Fault::new(
            ErrorKind::Unsupported,
            format_args!("the 7z compression method {method} is not supported"),
        ),
        E::Other(cause) | E::Unsupported(cause) => Fault::corrupt("7z", cause),
        E::BadSignature(_) => Fault::corrupt("7z", "it does not start with the 7z signature"),
        E::ChecksumVerificationFailed | E::NextHeaderCrcMismatch => {
            Fault::corrupt("7z", "a checksum does not match")
        }
        _ => Fault::corrupt("7z", "the table of members is not valid"),
    }
}

/// Reads an archive that has lost its table of members, as every unfinished download has.
///
/// The table held the names, the sizes and the compression method. If the method was one of
/// 7-Zip's defaults, the members can still be had: end to end, under the archive's own name.
fn salvage(
    unpacker: &mut Unpacker<'_>,
    volume: &Volume,
    meter: Option<&Meter<'_>>,
    cause: Fault,
) -> Flow {
    // Any dictionary that is large enough will do. These are 256 MiB, the most that a preset uses.
    const LZMA2: &[u8] = &[32];
    const LZMA: &[u8] = &[0x5D, 0, 0, 0, 0x10];

    let (mut is_cut, mut salvaged) = (true, false);
    unpacker.buffered(volume.cursor(meter), |unpacker, input| {
        let head = input.peek(START_HEADER + 1);
        is_cut = declared_len(head).is_none_or(|len| len > volume.len());
        let properties = if head.get(START_HEADER) == Some(&0) {
            LZMA
        } else {
            LZMA2
        };
        let _ = input.skip(START_HEADER as u64);
        let mut block = None;
        let blocks = ReadWith(|buf: &mut [u8]| Ok(read_blocks(input, properties, &mut block, buf)));
        unpacker.buffered(blocks, |unpacker, blocks| {
            salvaged = !blocks.peek(1).is_empty();
            if salvaged {
                unpacker.open(blocks, Origin::Decompressor)
            } else {
                Flow::Continue(())
            }
        })
    })?;
    let loss = match salvaged {
        true => "the members' names are lost, so what is left of them was read as one file",
        false => "no member could be read",
    };
    unpacker.report(&match cause.kind() {
        ErrorKind::Corrupt if is_cut => volume.cut_short("7z", loss),
        kind => Fault::new(kind, format_args!("{cause}; {loss}")),
    })
}

/// Decodes one block after another. The first fault is the end: the caller has a better message.
fn read_blocks(
    input: &mut Buffered<Cursor<'_>>,
    properties: &[u8],
    block: &mut Option<(Lzma, Decoding)>,
    buf: &mut [u8],
) -> usize {
    loop {
        if let Some((codec, decoding)) = block {
            match decoding.read(codec, input, buf) {
                // An LZMA2 block starts by resetting the dictionary; the table does not.
                Ok(0) if matches!(input.peek(1), [0x01 | 0xE0..=0xFF]) => {}
                result => return result.unwrap_or(0),
            }
        }
        let Ok(codec) = Lzma::raw(properties) else {
            return 0;
        };
        *block = Some((codec, Decoding::new(u64::MAX)));
    }
}

/// The length of the archive according to its start header: the table's offset and size.
fn declared_len(head: &[u8]) -> Option<u64> {
    let field = |at: usize| Some(u64::from_le_bytes(*head.get(at..)?.first_chunk()?));
    if !head.starts_with(b"7z") {
        return Some(0);
    }
    // The size stays 0 until the writer has finished.
    field(12)?
        .checked_add(field(20).filter(|&size| size > 0)?)?
        .checked_add(START_HEADER as u64)
}
