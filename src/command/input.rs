//! Reads the input.

use crate::STANDARD_STREAM;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// The deepest nesting of brackets in text. LLVM's parser needs stack for each level.
pub const DEEPEST_NESTING: usize = 65_536;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path == Path::new(STANDARD_STREAM) {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes = fs::read(path)?;
    }
    // Windows tools save text with a byte order mark, which LLVM does not read.
    Ok(match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

/// The number of the line on which text goes past `DEEPEST_NESTING`.
pub fn line_nested_too_deeply(bytes: &[u8]) -> Option<usize> {
    const BITCODE_STARTS: [&[u8]; 2] = [b"BC\xC0\xDE", b"\xDE\xC0\x17\x0B"];
    if BITCODE_STARTS.iter().any(|start| bytes.starts_with(start)) {
        return None;
    }
    let (mut depth, mut rest) = (0usize, bytes.iter());
    while let Some(byte) = rest.next() {
        match byte {
            b'"' => drop(rest.find(|&&byte| byte == b'"')),
            b';' => drop(rest.find(|&&byte| byte == b'\n' || byte == b'\r')),
            b'(' | b'[' | b'{' | b'<' if depth == DEEPEST_NESTING => {
                return Some(bytes[..bytes.len() - rest.len()].split(|&byte| byte == b'\n').count());
            }
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
