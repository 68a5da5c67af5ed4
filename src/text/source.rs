//! The text of a file, and the places in it.

use super::diagnostic::{Diagnostic, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The decoded text of a file, and the name that messages call it by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where it was read from, if it is a file.
    pub path: Option<PathBuf>,
    /// The offset in the text of the first bytes that were not Unicode. The text has U+FFFD for all
    /// such bytes, and whatever parses it refuses them, as it does any other damage.
    pub first_undecoded: Option<usize>,
    /// The file as it was read, if it is not Unicode text: a picture or an archive, for example.
    pub binary: Option<Arc<[u8]>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
            path: None,
            first_undecoded: None,
            binary: None,
        }
    }

    /// The bytes of a binary file. Those of any other are its text, in UTF-8.
    pub fn bytes(&self) -> &[u8] {
        self.binary.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The folder that holds the files which it refers to.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_ref()?.parent()
    }

    /// Its name without folders or extension.
    pub fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    /// Refuses a file that was not wholly decoded.
    pub fn require_unicode(&self) -> Result<()> {
        self.refuse_zero_bytes()?;
        match self.first_undecoded {
            Some(offset) => Err(self.not_unicode_at(offset)),
            None => Ok(()),
        }
    }

    /// UTF-16 with no byte-order mark may be valid as UTF-8, with a zero beside every letter.
    pub fn refuse_zero_bytes(&self) -> Result<()> {
        const CAUSE: &str = "this is a zero byte, so the file is not text, or is UTF-16 with no \
                             byte-order mark; save it as UTF-8";
        match self.text.find('\0') {
            Some(offset) => Err(self.diagnose(offset, CAUSE)),
            None => Ok(()),
        }
    }

    pub fn not_unicode_at(&self, offset: usize) -> Diagnostic {
        self.diagnose(offset, "the text here is not Unicode; save the file as UTF-8")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_characters_under_any_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let source = Source::new("f", format!("a{ending}éx"));
            assert_eq!(source.diagnose(source.text.len() - 1, "here").to_string(), "f:2:2: here");
        }
    }
}
