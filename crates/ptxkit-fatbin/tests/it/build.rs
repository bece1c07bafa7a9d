//! Builds small CUDA binaries, so that the tests need no toolkit.

use object::write::Object;
use object::{Architecture, BinaryFormat, Endianness, SectionKind};

pub const PTX: u16 = 1;
pub const CUBIN: u16 = 2;
pub const PLAIN: u64 = 0;
pub const LZ4: u64 = 0x2000;
pub const ZSTD: u64 = 0x8000;

pub fn put(bytes: &mut [u8], offset: usize, value: &[u8]) {
    bytes[offset..offset + value.len()].copy_from_slice(value);
}

fn padded(bytes: &[u8]) -> Vec<u8> {
    let mut padded = bytes.to_vec();
    padded.resize((bytes.len() + 1).next_multiple_of(8), 0);
    padded
}

fn header(kind: u16, architecture: u32, flags: u64) -> Vec<u8> {
    let mut header = vec![0; 64];
    put(&mut header, 0, &kind.to_le_bytes());
    put(&mut header, 24, &[5, 0, 8, 0]);
    put(&mut header, 28, &architecture.to_le_bytes());
    put(&mut header, 40, &flags.to_le_bytes());
    header
}

fn with_payload(mut header: Vec<u8>, flags: u64, payload: &[u8]) -> Vec<u8> {
    let stored = match flags & (LZ4 | ZSTD) {
        LZ4 => lz4_flex::block::compress(payload),
        ZSTD => zstd::bulk::compress(payload, 1).unwrap(),
        _ => payload.to_vec(),
    };
    if flags & (LZ4 | ZSTD) != 0 {
        put(&mut header, 16, &(stored.len() as u32).to_le_bytes());
        put(&mut header, 56, &(payload.len() as u64).to_le_bytes());
    }
    let (header_size, stored) = (header.len() as u32, padded(&stored));
    put(&mut header, 4, &header_size.to_le_bytes());
    put(&mut header, 8, &(stored.len() as u64).to_le_bytes());
    [header, stored].concat()
}

pub fn entry(kind: u16, architecture: u32, flags: u64, text: &str) -> Vec<u8> {
    with_payload(header(kind, architecture, flags), flags, &padded(text.as_bytes()))
}

/// A group whose members' headers each end with `identifier` and `options`.
pub fn group(flags: u64, identifier: &str, options: &str, members: &[(u16, u32, &str)]) -> Vec<u8> {
    let mut headers = header(0x100, 0, flags);
    headers.extend((members.len() as u64).to_le_bytes());
    let mut payload = Vec::new();
    for &(kind, architecture, text) in members {
        let (mut member, text) = (header(kind, architecture, 0), padded(text.as_bytes()));
        put(&mut member, 4, &(payload.len() as u32).to_le_bytes());
        put(&mut member, 8, &(text.len() as u64).to_le_bytes());
        put(&mut member, 32, &[64, 0, 0, 0, identifier.len() as u8]);
        member.extend(padded(identifier.as_bytes()));
        let record = member.len() as u8;
        put(&mut member, 20, &[record]);
        member.extend([record + 8, 0, 0, 0, options.len() as u8, 0, 0, 0]);
        member.extend(padded(options.as_bytes()));
        headers.extend(member);
        payload.extend(text);
    }
    with_payload(headers, flags, &payload)
}

pub fn container(entries: &[Vec<u8>]) -> Vec<u8> {
    let entries = entries.concat();
    let size = (entries.len() as u64).to_le_bytes();
    [&[0x50, 0xed, 0x55, 0xba, 1, 0, 16, 0][..], &size, &entries].concat()
}

pub fn object(format: BinaryFormat, section: &str, contents: &[u8]) -> Vec<u8> {
    let mut object = Object::new(format, Architecture::X86_64, Endianness::Little);
    let section = object.add_section(Vec::new(), section.into(), SectionKind::ReadOnlyData);
    object.append_section_data(section, contents, 8);
    object.write().unwrap()
}

pub fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = b"!<arch>\n".to_vec();
    for (name, bytes) in members {
        archive.extend(format!("{name:<16}{:<32}{:<10}`\n", "", bytes.len()).bytes());
        archive.extend(*bytes);
        archive.resize(archive.len().next_multiple_of(2), b'\n');
    }
    archive
}
