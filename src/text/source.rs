//! The text of a file, and the places in it.

use super::diagnostic::Diagnostic;
use std::path::{Path, PathBuf};

/// The decoded text of a file, and the name that messages call it by.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where it was read from, if it is a file.
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }

    /// Where the files that it refers to are.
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
