//! Reading files, and text in whatever encoding people saved it.

use crate::text::limits::{FILE_BYTES, MIB};
use crate::text::{Diagnostic, Result, Source};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

pub fn read(path: &Path) -> Result<Source> {
    read_up_to(path, |_| FILE_BYTES)
}

/// Reads a file whose size limit depends on how it begins.
pub fn read_up_to(path: &Path, limit: impl FnOnce(&str) -> u64) -> Result<Source> {
    const HEAD_BYTES: u64 = 512;
    let name = path.display().to_string();
    let unreadable = |error| unreadable(path, error);
    let mut file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    let limit = limit(&decode(&bytes));
    // A pipe or a device declares no length, so the reading itself is bounded too.
    let declared = file.metadata().map_err(unreadable)?.len();
    if declared <= limit {
        file.take(limit).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if declared.max(bytes.len() as u64) > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit / MIB);
        return Err(Diagnostic::in_file(name, cause));
    }
    Ok(Source { name, text: unfenced(decode(&bytes)), path: Some(path.to_owned()) })
}

/// The whole of an ordinary file, unless it cannot be read or is over the limit.
pub fn read_bytes(path: &Path, limit: u64) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|found| found.is_file() && found.len() <= limit)?;
    std::fs::read(path).ok()
}

pub fn open(path: &Path) -> Result<BufReader<File>> {
    File::open(path).map(BufReader::new).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::in_file(path.display(), format!("cannot be read: {error}"))
}

/// UTF-8 or UTF-16, with or without a byte-order mark. Anything else is read as Windows-1252, in
/// which every byte means something.
fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
}

/// Without the Markdown fence of a text that was pasted from a chat. Lines keep their numbers.
fn unfenced(text: String) -> String {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let Some(inside) = inside else { return text };
    let margin = &text[..text.len() - text.trim_start().len()];
    margin.to_owned() + inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let text = "{\"name\": \"Île\"}";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{text}");
        for bytes in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            WINDOWS_1252.encode(text).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn a_markdown_fence_is_dropped_and_lines_keep_their_numbers() {
        assert_eq!(unfenced("\n```json\n{}\n```\n".into()), "\n\n{}\n");
        assert_eq!(unfenced("```".into()), "```");
    }
}
