//! Sparse files, which are stored without their long runs of zeros.

use std::io::{self, Read};

use tar::{GnuExtSparseHeader, GnuSparseHeader, Header};

use super::blocks::{BLOCK, Blocks};
use crate::error::{ErrorKind, Fault};
use crate::source::buffer::{ReadWith, at_most};

/// Bounds the memory of a map to 16 MiB.
const MAX_NUMBERS: usize = 2 << 20;

/// One header can declare zeros that would take years to read.
const MAX_HOLES: u64 = 1 << 30;

/// Where the stored pieces of a file belong. Methods give `None` for a map that is not valid.
#[derive(Default)]
pub(super) struct SparseMap {
    /// The offset and the length of each piece, in turn.
    numbers: Vec<u64>,
    /// The size with the holes.
    size: u64,
    /// Version 1.0 of the pax form has the numbers at the start of the data.
    is_in_data: bool,
}

impl SparseMap {
    /// The map in a header of GNU's own form, and in the blocks that continue it.
    pub(super) fn gnu(header: &Header, blocks: &mut Blocks<'_, '_>) -> io::Result<Option<Self>> {
        let Some((header, Ok(size))) = header.as_gnu().map(|gnu| (gnu, gnu.real_size())) else {
            return Ok(None);
        };
        let mut map = Self {
            size,
            ..Self::default()
        };
        let (mut valid, mut goes_on) = (map.add_gnu(&header.sparse), header.is_extended());
        while valid.is_some() && goes_on {
            let mut block = GnuExtSparseHeader::new();
            blocks.read_exact(block.as_mut_bytes())?;
            (valid, goes_on) = (map.add_gnu(block.sparse()), block.is_extended());
        }
        Ok(valid.map(|()| map))
    }

    fn add_gnu(&mut self, pieces: &[GnuSparseHeader]) -> Option<()> {
        let pieces = pieces.iter().filter(|piece| !piece.is_empty());
        pieces
            .flat_map(|piece| [piece.offset(), piece.length()])
            .try_for_each(|number| self.add(number.ok()?))
    }

    /// Takes a pax record whose key followed `GNU.sparse.`.
    pub(super) fn add_pax(&mut self, key: &[u8], value: &[u8]) -> Option<()> {
        match key {
            b"size" | b"realsize" => self.size = decimal(value)?,
            b"major" => self.is_in_data = decimal(value)? > 0,
            b"offset" | b"numbytes" | b"map" => {
                value
                    .split(|&byte| byte == b',')
                    .try_for_each(|number| self.add(decimal(number)?))?;
            }
            _ => {}
        }
        Some(())
    }

    /// Reads the numbers if they are in the data: a line for the count, and two for each piece.
    pub(super) fn read_from_data(&mut self, blocks: &mut Blocks<'_, '_>) -> io::Result<Option<()>> {
        let (mut count, mut digits, mut block) = (None, Vec::new(), [0; BLOCK]);
        while self.is_in_data {
            blocks.read_exact(&mut block)?;
            for line in block.split_inclusive(|&byte| byte == b'\n') {
                digits.extend(line);
                if digits.pop_if(|byte| *byte == b'\n').is_none() && digits.len() < BLOCK {
                    break;
                }
                match (decimal(&digits), count) {
                    (Some(number), None) => count = Some(number),
                    (Some(number), Some(_)) if self.add(number).is_some() => {}
                    _ => return Ok(None),
                }
                digits.clear();
                if count == Some(self.numbers.len() as u64 / 2) {
                    return Ok(Some(()));
                }
            }
        }
        Ok(Some(()))
    }

    fn add(&mut self, number: u64) -> Option<()> {
        (self.numbers.len() < MAX_NUMBERS).then(|| self.numbers.push(number))
    }

    /// The file whose stored pieces are in `data`.
    pub(super) fn fill_holes(self, mut data: io::Take<impl Read>) -> Result<impl Read, Fault> {
        let size = self
            .numbers
            .iter()
            .fold(self.size, |size, &number| size.max(number));
        if size.saturating_sub(data.limit()) > MAX_HOLES {
            let message = format_args!(
                "the sparse file has more than {} GiB of holes",
                MAX_HOLES >> 30
            );
            return Err(Fault::new(ErrorKind::Unsupported, message));
        }
        let mut numbers = self.numbers.into_iter().chain([self.size, 0]);
        let (mut position, mut piece) = (0, 0..0);
        Ok(ReadWith(move |buf| {
            while position >= piece.end {
                let Some((offset, length)) = numbers.next().zip(numbers.next()) else {
                    return Ok(0);
                };
                piece = offset..offset.max(position).saturating_add(length);
            }
            let (source, end): (&mut dyn Read, _) = match position < piece.start {
                true => (&mut io::repeat(0), piece.start),
                false => (&mut data, piece.end),
            };
            let room = at_most(buf.len(), end - position);
            source
                .read(&mut buf[..room])
                .inspect(|&size| position += size as u64)
        }))
    }
}

pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    str::from_utf8(digits).ok()?.parse().ok()
}
