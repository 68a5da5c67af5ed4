//! Text files as people save them, in whatever encoding.

use super::diagnostic::{Diagnostic, Result};
use super::limits::{FILE_BYTES, MIB};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The decoded text of a file, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where the files that it refers to are, if it is a file.
    pub folder: Option<PathBuf>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), folder: None }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::read_up_to(path, |_| FILE_BYTES)
    }

    /// Reads a file whose size limit depends on how it begins.
    pub fn read_up_to(path: &Path, limit: impl FnOnce(&str) -> u64) -> Result<Self> {
        const HEAD_BYTES: u64 = 512;
        let name = path.display().to_string();
        let unreadable = |error| Diagnostic::in_file(&name, format!("cannot be read: {error}"));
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
        Ok(Self { name, text: unfenced(decode(&bytes)), folder: path.parent().map(Path::to_owned) })
    }

    /// Its name without folders or extension.
    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    /// A message about the text at a byte offset.
    pub fn diagnose(&self, offset: usize, cause: impl std::fmt::Display) -> Diagnostic {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let line_start = before.rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let column = before[line_start..].chars().count() + 1;
        Diagnostic::in_file(&self.name, cause).at(breaks + 1, column)
    }
}

/// The file that another in `folder` refers to. It may be written as on Windows: with backslashes,
/// and in the wrong letter case.
pub fn file_beside(folder: &Path, reference: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for step in Path::new(&reference.trim().replace('\\', "/")) {
        let listing = || {
            path.join(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name())
        };
        let exact = path.join(step);
        let similar = || {
            listing()
                .filter(|name| name.eq_ignore_ascii_case(step))
                .min()
                .map(|name| path.join(name))
        };
        path = if exact.exists() { exact } else { similar().unwrap_or(exact) };
    }
    path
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

    #[test]
    fn places_count_characters_under_any_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let source = Source::new("f", format!("a{ending}éx"));
            assert_eq!(source.diagnose(source.text.len() - 1, "here").to_string(), "f:2:2: here");
        }
    }
}
