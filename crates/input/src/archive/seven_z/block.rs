//! Decoding a block: the members that were compressed together.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use sevenz_rust2::{Archive, Block, BlockDecoder, EncoderMethod, Error, Password};

use super::start;
use crate::archive::item::encrypted;
use crate::codec::compression::Compression;
use crate::codec::step::{Failure, MAX_MEMORY};
use crate::codec::zstd;
use crate::error::{ErrorKind, Fault};
use crate::source::buffer::{Buffered, ReadWith};
use crate::source::meter::Meter;
use crate::source::volume::{Volume, VolumeReader};
use crate::threads::Threads;

pub(super) const MAX_KIB: usize = (MAX_MEMORY / 1024) as usize;

/// The crate drops what it decoded in a read that fails, so no read may be large.
const LARGEST_READ: usize = 4096;

/// Takes the content of one member, and says whether the next is needed.
type Each<'a> = dyn FnMut(&mut dyn Read) -> bool + 'a;

pub(super) struct Blocks<'a> {
    archive: &'a Archive,
    source: BufReader<VolumeReader<'a>>,
    no_password: Password,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(archive: &'a Archive, volume: &'a Volume, meter: &'a Meter<'a>) -> Self {
        let source = BufReader::new(volume.cursor(Some(meter)));
        Self {
            archive,
            source,
            no_password: Password::empty(),
        }
    }

    pub(super) fn member_count(&mut self, block: usize) -> usize {
        self.decoder(block).entry_count()
    }

    /// Calls `each` with the members of `block`, up to the first fault.
    pub(super) fn decode(&mut self, block: usize, each: &mut Each<'_>) -> Result<(), Fault> {
        let methods = &self.archive.blocks[block];
        if matches!(&methods.coders[..], [only] if only.encoder_method_id() == EncoderMethod::ID_ZSTD)
        {
            return self.decode_zstd(block, each);
        }
        let mut failure = None;
        let result = self
            .decoder(block)
            .for_each_entries(&mut |_, content| Ok(show(content, &mut failure, each)));
        match (failure, result) {
            (Some(fault), _) => Err(fault),
            // The crate tells a failure to allocate PPMd's model from damage only in its wording.
            (None, Err(Error::Other(_))) if !has_room_for_ppmd(methods) => {
                Err(Failure::OutOfMemory.in_format("7z"))
            }
            (None, result) => result.map(drop).map_err(fault),
        }
    }

    /// The crate leaves zstd at its default limit, which refuses windows of more than 128 MiB.
    fn decode_zstd(&mut self, block: usize, each: &mut Each<'_>) -> Result<(), Fault> {
        let sizes: Vec<u64> = self
            .decoder(block)
            .entries()
            .iter()
            .map(|file| file.size)
            .collect();
        let (offset, size) = stored_at(self.archive, block).ok_or_else(invalid_table)?;
        self.source.seek(SeekFrom::Start(offset))?;
        let (mut stored, threads) = (
            Buffered::new(self.source.by_ref().take(size)),
            Threads::new(1),
        );
        let (mut unpacked, mut failure) = (Compression::Zstd.open(&mut stored, &threads)?, None);
        for size in sizes {
            let mut content = unpacked.by_ref().take(size);
            if !show(&mut content, &mut failure, each) {
                break;
            }
            io::copy(&mut content, &mut io::sink())?;
        }
        failure.map_or(Ok(()), Err)
    }

    fn decoder(&mut self, block: usize) -> BlockDecoder<'_, BufReader<VolumeReader<'a>>> {
        BlockDecoder::new_with_memory_limit(
            1,
            MAX_KIB,
            block,
            self.archive,
            &self.no_password,
            &mut self.source,
        )
    }
}

/// Gives `content` to `each`, keeps any fault that it meets, and says whether to go on.
fn show(content: &mut dyn Read, failure: &mut Option<Fault>, each: &mut Each<'_>) -> bool {
    let goes_on = each(&mut ReadWith(|buf| {
        let room = buf.len().min(LARGEST_READ);
        content
            .read(&mut buf[..room])
            .map_err(|error| failure.insert(read_fault(error)).clone().into())
    }));
    goes_on && failure.is_none()
}

/// The offset and the size of a block that has one stored stream.
fn stored_at(archive: &Archive, block: usize) -> Option<(u64, u64)> {
    let stream = *archive
        .stream_map
        .block_first_pack_stream_index()
        .get(block)?;
    let offset = archive.stream_map.pack_stream_offsets().get(stream)?;
    let offset = offset
        .checked_add(archive.pack_pos())?
        .checked_add(start::SIZE)?;
    Some((offset, *archive.pack_sizes().get(stream)?))
}

/// PPMd's properties are its order and the size of its model.
fn has_room_for_ppmd(block: &Block) -> bool {
    let ppmd = block
        .coders
        .iter()
        .filter(|coder| coder.encoder_method_id() == EncoderMethod::ID_PPMD);
    let mut sizes = ppmd.filter_map(|coder| coder.properties().get(1..)?.first_chunk());
    sizes.all(|size| {
        let mut model = Vec::<u8>::new();
        let reserved = model.try_reserve_exact(u32::from_le_bytes(*size) as usize);
        std::hint::black_box(model);
        reserved.is_ok()
    })
}

pub(super) fn fault(error: Error) -> Fault {
    match error {
        Error::Io(error, _) => read_fault(error),
        // These arise if another package turns the crate's cipher on.
        Error::PasswordRequired | Error::MaybeBadPassword(_) => encrypted(),
        // Without it, the cipher is a method like any other.
        Error::UnsupportedCompressionMethod(method)
            if method == EncoderMethod::AES256_SHA256.name() =>
        {
            encrypted()
        }
        Error::MaxMemLimited { .. } => Failure::WindowTooLarge.in_format("7z"),
        Error::UnsupportedCompressionMethod(method) => Fault::new(
            ErrorKind::Unsupported,
            format_args!("the 7z compression method {method} is not supported"),
        ),
        Error::Other(cause) | Error::Unsupported(cause) => Fault::corrupt("7z", cause),
        Error::BadSignature(_) => Fault::corrupt("7z", "it does not start with the 7z signature"),
        Error::ChecksumVerificationFailed | Error::NextHeaderCrcMismatch => {
            Fault::corrupt("7z", "a checksum does not match")
        }
        _ => invalid_table(),
    }
}

/// The fault of a lower layer that `error` carries, or else that of the crate's decompressor.
fn read_fault(error: io::Error) -> Fault {
    error.downcast().unwrap_or_else(|error| {
        let failure = match zstd::failure(&error) {
            Failure::WindowTooLarge => {
                Failure::Unsupported("a zstd window of more than 128 MiB behind a filter")
            }
            failure => failure,
        };
        failure.in_format("7z")
    })
}

fn invalid_table() -> Fault {
    Fault::corrupt("7z", "the table of members is not valid")
}
