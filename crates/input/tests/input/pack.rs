//! Games, and every way to pack them.

use std::io::{Cursor, Write};

use sevenz_rust2::{ArchiveEntry, ArchiveWriter, EncoderMethod, SourceReader};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub(crate) type Member = (String, Vec<u8>);
pub(crate) type Compress = fn(&[u8]) -> Vec<u8>;
pub(crate) type Archive = fn(&[Member]) -> Vec<u8>;

pub(crate) const COMPRESSIONS: [Compress; 4] = [gzip, bzip2, xz, zstd];
pub(crate) const ARCHIVES: [Archive; 3] = [tar, zip, seven_z];

/// A game of pseudo-random moves, which compresses about as well as a real one.
pub(crate) fn game(seed: usize, moves: usize) -> Vec<u8> {
    let mut state = seed as u64;
    let mut letter = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        b'a' + ((state >> 33) % 19) as u8
    };
    let nodes = (0..moves).flat_map(|n| [b';', b"BW"[n % 2], b'[', letter(), letter(), b']']);
    format!("(;GN[{seed}]")
        .bytes()
        .chain(nodes)
        .chain(*b")\n")
        .collect()
}

pub(crate) fn games(count: usize) -> Vec<Member> {
    (0..count)
        .map(|n| (format!("{n}.sgf"), game(n, 100)))
        .collect()
}

pub(crate) fn member(name: &str, bytes: impl Into<Vec<u8>>) -> Member {
    (name.into(), bytes.into())
}

pub(crate) fn joined(members: &[Member]) -> Vec<u8> {
    members
        .iter()
        .flat_map(|(_, bytes)| bytes)
        .copied()
        .collect()
}

pub(crate) fn find(bytes: &[u8], needle: &[u8]) -> usize {
    memchr::memmem::find(bytes, needle).unwrap()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut writer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

pub(crate) fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut writer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

pub(crate) fn xz(bytes: &[u8]) -> Vec<u8> {
    liblzma::encode_all(bytes, 0).unwrap()
}

pub(crate) fn zstd(bytes: &[u8]) -> Vec<u8> {
    let mut writer = zstd::Encoder::new(Vec::new(), 1).unwrap();
    writer.include_checksum(true).unwrap();
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

pub(crate) fn tar(members: &[Member]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    builder.into_inner().unwrap()
}

pub(crate) fn zip(members: &[Member]) -> Vec<u8> {
    zip_with(members, method(CompressionMethod::Deflated))
}

pub(crate) fn method(method: CompressionMethod) -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(method)
}

pub(crate) fn zip_with(members: &[Member], options: SimpleFileOptions) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A member spelt out, for what the `zip` crate will not write.
#[derive(Default)]
pub(crate) struct RawMember<'a> {
    pub(crate) name: &'a [u8],
    pub(crate) extra: &'a [u8],
    pub(crate) flags: u16,
    pub(crate) method: u16,
    pub(crate) stored: &'a [u8],
    pub(crate) content: &'a [u8],
}

pub(crate) fn raw_zip(members: &[RawMember<'_>]) -> Vec<u8> {
    let short = |n: usize| (n as u16).to_le_bytes();
    let long = |n: usize| (n as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for it in members {
        let shared: [&[u8]; 9] = [
            &short(20),
            &it.flags.to_le_bytes(),
            &it.method.to_le_bytes(),
            &[0; 4],
            &crc32fast::hash(it.content).to_le_bytes(),
            &long(it.stored.len()),
            &long(it.content.len()),
            &short(it.name.len()),
            &short(it.extra.len()),
        ];
        let (shared, offset) = (shared.concat(), long(data.len()));
        directory.extend(
            [
                b"PK\x01\x02\x14\0",
                &shared[..],
                &[0; 10],
                &offset,
                it.name,
                it.extra,
            ]
            .concat(),
        );
        data.extend([b"PK\x03\x04", &shared[..], it.name, it.extra, it.stored].concat());
    }
    let (count, size, offset) = (
        short(members.len()),
        long(directory.len()),
        long(data.len()),
    );
    [
        &data[..],
        &directory,
        b"PK\x05\x06\0\0\0\0",
        &count,
        &count,
        &size,
        &offset,
        &[0; 2],
    ]
    .concat()
}

pub(crate) fn seven_z(members: &[Member]) -> Vec<u8> {
    seven_z_with(&[members], |_| {})
}

/// A 7z spelt out, with one member of four bytes and no name.
pub(crate) fn raw_seven_z(method: EncoderMethod, properties: &[u8], stored: &[u8]) -> Vec<u8> {
    let block = seven_z_block(method, properties, stored);
    seven_z_of(
        stored,
        &[&[1, 4], &block[..], &[8, 0, 0, 5, 1, 0, 0]].concat(),
    )
}

/// How the table describes one block that unpacks to four bytes.
pub(crate) fn seven_z_block(method: EncoderMethod, properties: &[u8], stored: &[u8]) -> Vec<u8> {
    let sizes = [6, 0, 1, 9, stored.len() as u8, 0];
    let coder = [7, 11, 1, 0, 1, 0x20 | method.id().len() as u8];
    [
        &sizes,
        &coder,
        method.id(),
        &[properties.len() as u8],
        properties,
        &[12, 4, 0],
    ]
    .concat()
}

pub(crate) fn seven_z_of(stored: &[u8], table: &[u8]) -> Vec<u8> {
    let sizes = [stored, table]
        .map(|it| (it.len() as u64).to_le_bytes())
        .concat();
    let fields = [&sizes[..], &crc32fast::hash(table).to_le_bytes()].concat();
    let checksum = crc32fast::hash(&fields).to_le_bytes();
    [
        &b"7z\xBC\xAF\x27\x1C\0\x04"[..],
        &checksum,
        &fields,
        stored,
        table,
    ]
    .concat()
}

/// One solid block for each slice.
pub(crate) fn seven_z_with(
    blocks: &[&[Member]],
    configure: impl FnOnce(&mut ArchiveWriter<Cursor<Vec<u8>>>),
) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    writer.set_content_methods(vec![
        sevenz_rust2::encoder_options::Lzma2Options::from_level(0).into(),
    ]);
    configure(&mut writer);
    for members in blocks {
        let entries = members
            .iter()
            .map(|(name, _)| ArchiveEntry::new_file(name))
            .collect();
        let contents = members
            .iter()
            .map(|(_, bytes)| SourceReader::new(&bytes[..]))
            .collect();
        writer.push_archive_entries(entries, contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
