//! Reading files, and decoding their text.

#[cfg(target_family = "wasm")]
use super::browser::open_file;
#[cfg(not(target_family = "wasm"))]
use super::disk::open_file;
use super::stamp::Stamp;
use crate::text::limits::{FILE_BYTES, MIB};
use crate::text::{Diagnostic, Result, Source};
use encoding_rs::{Encoding, UTF_8};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

pub fn read(path: &Path) -> Result<Source> {
    read_up_to(path, |_| FILE_BYTES)
}

/// Reads a file whose size limit depends on how it begins.
pub fn read_up_to(path: &Path, limit: impl FnOnce(&str) -> u64) -> Result<Source> {
    const HEAD_BYTES: u64 = 512;
    let name = path.display().to_string();
    let unreadable = |error| unreadable(path, error);
    let mut file = open_file(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    // The head may end in the middle of a character, which does no harm here.
    let limit = limit(&decode(&name, &bytes).text);
    // A pipe or a device declares no length, so the reading itself is bounded too.
    let declared = Stamp::of(path).length().unwrap_or(0);
    if declared <= limit {
        file.take(limit).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    if declared.max(bytes.len() as u64) > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit / MIB);
        return Err(Diagnostic::in_file(name, cause));
    }
    let source = Source { path: Some(path.to_owned()), ..decode(&name, &bytes) };
    // JSON and `.set` files are checked by their own parsers, but XML is parsed by a library.
    if source.is_xml() {
        source.require_unicode()?;
    }
    Ok(source)
}

/// The whole of an ordinary file, unless it cannot be read or is over the limit.
pub fn read_bytes(path: &Path, limit: u64) -> Option<Vec<u8>> {
    if Stamp::of(path).length()? > limit {
        return None;
    }
    let mut bytes = Vec::new();
    open_file(path).ok()?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

pub fn open(path: &Path) -> Result<impl BufRead + Seek + use<>> {
    open_file(path).map(BufReader::new).map_err(|error| unreadable(path, error))
}

fn unreadable(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::in_file(path.display(), format!("cannot be read: {error}"))
}

/// Decodes UTF-8, or UTF-16 if a byte-order mark says so.
pub fn decode(name: &str, bytes: &[u8]) -> Source {
    let (text, encoding, had_errors) = UTF_8.decode(bytes);
    let first_undecoded = if !had_errors {
        None
    } else if encoding == UTF_8 {
        // The file may have a U+FFFD of its own before the first bad byte.
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        Some(Encoding::utf8_valid_up_to(unmarked))
    } else {
        text.find(char::REPLACEMENT_CHARACTER)
    };
    let binary = had_errors.then(|| bytes.into());
    Source { first_undecoded, binary, ..Source::new(name, text) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::json::Document;

    const TEXT: &str = "{\n\"name\": \"Île \u{fffd}\"}";

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    fn read_file_of(bytes: &[u8], limit: impl FnOnce(&str) -> u64) -> Result<Source> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        read_up_to(file.path(), limit)
    }

    fn json_error(bytes: &[u8]) -> String {
        Document::parse(decode("f", bytes)).unwrap_err().to_string()
    }

    #[test]
    fn utf8_and_marked_utf16_give_the_same_text() {
        let marked = format!("\u{feff}{TEXT}");
        for bytes in [
            TEXT.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
        ] {
            assert_eq!(Document::parse(decode("f", &bytes)).unwrap().source().text, TEXT);
        }
    }

    #[test]
    fn what_is_not_unicode_is_refused_at_its_first_bad_byte() {
        let mut lone_surrogate = utf16("\u{feff}{\n\"a\": \"", u16::to_le_bytes);
        lone_surrogate.extend([0x00, 0xd8, b'"', 0, b'}', 0]);
        for bytes in [
            &b"{\n\"a\": \"\xcele\"}"[..],
            b"\xef\xbb\xbf{\n\"\xef\xbf\xbd\": \"\xb3\"}",
            &lone_surrogate,
        ] {
            let expected = "f:2:7: the text here is not Unicode; save the file as UTF-8";
            assert_eq!(json_error(bytes), expected);
        }
    }

    #[test]
    fn xml_that_is_not_unicode_is_refused_too() {
        let error = read_file_of(b"<map name=\"\xcele\"/>", |_| MIB).unwrap_err();
        assert!(error.to_string().contains(":1:12: the text here is not Unicode"), "{error}");
    }

    #[test]
    fn utf16_with_no_mark_is_refused() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let error = json_error(&utf16("{}", order));
            assert!(error.ends_with("UTF-16 with no byte-order mark; save it as UTF-8"), "{error}");
        }
    }

    #[test]
    fn a_markdown_fence_is_not_json() {
        assert!(json_error(b"```json\n{}\n```\n").starts_with("f:1:1: not valid JSON"));
    }

    #[test]
    fn the_head_may_end_in_the_middle_of_a_character() {
        let text = format!("big{}", "é".repeat(400));
        let limit = |head: &str| if head.starts_with("bigé") { MIB } else { 0 };
        let source = read_file_of(text.as_bytes(), limit).unwrap();
        assert_eq!((source.text, source.first_undecoded), (text, None));
    }
}
