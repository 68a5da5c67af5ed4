//! Walking valid JSON text without building a tree, so that every value keeps its place.

use crate::text::names;
use serde::Deserialize;
use serde_json::value::RawValue;

/// The text of one JSON value.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub text: &'a str,
    /// Where the value begins, in bytes from the start of the file.
    pub offset: usize,
}

impl<'a> Node<'a> {
    pub fn root(file: &'a str) -> Self {
        Self { text: file.trim(), offset: file.len() - file.trim_start().len() }
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    /// What a string says; any other value as it is written.
    pub fn string(self) -> String {
        serde_json::from_str(self.text).unwrap_or_else(|_| self.text.to_owned())
    }

    /// A list's items, or an object's keys and values in turn.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = if self.is_list() || self.is_object() { &self.text[1..] } else { "" };
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            if rest.starts_with([']', '}']) {
                return None;
            }
            let raw =
                <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?;
            let item = Self { text: raw.get(), offset: self.offset + self.text.len() - rest.len() };
            rest = &rest[item.text.len()..];
            Some(item)
        })
    }

    pub fn entries(self) -> impl Iterator<Item = (Self, Self)> {
        let mut items = self.items();
        std::iter::from_fn(move || items.next().zip(items.next()))
    }

    /// An object's value under a key, or a list's item at an index.
    pub fn child(self, step: &str) -> Option<Self> {
        if self.is_list() {
            return self.items().nth(step.parse().ok()?);
        }
        self.entries().find(|(key, _)| names::same(&key.string(), step)).map(|(_, value)| value)
    }

    /// Does what [`Self::child`] does, but also finds a key in any spelling that the reader takes.
    pub(super) fn child_in_any_spelling(self, step: &str) -> Option<Self> {
        if self.is_list() {
            return self.child(step);
        }
        self.child(step).or_else(|| {
            let entry = self.entries().find(|(key, _)| names::same_key(&key.string(), step));
            entry.map(|(_, value)| value)
        })
    }

    /// The keys and indices that lead to what is written at a byte offset, outermost first.
    pub fn path_to(self, offset: usize) -> Vec<String> {
        if offset <= self.offset {
            return Vec::new();
        }
        let Some((step, child)) = self.child_reaching(offset) else { return Vec::new() };
        let mut path = child.path_to(offset);
        path.insert(0, step);
        path
    }

    /// The first child that ends after a byte offset, with its key or its index.
    fn child_reaching(self, offset: usize) -> Option<(String, Self)> {
        let reaches = |node: &Self| offset < node.offset + node.text.len();
        if self.is_list() {
            let (index, item) = self.items().enumerate().find(|(_, item)| reaches(item))?;
            Some((index.to_string(), item))
        } else {
            let (key, value) = self.entries().find(|(_, value)| reaches(value))?;
            Some((key.string(), value))
        }
    }

    /// The value in a few words, for a message.
    pub fn describe(self) -> String {
        const MOST_LETTERS: usize = 40;
        if self.is_object() {
            "an object".to_owned()
        } else if self.is_list() {
            "a list".to_owned()
        } else if self.text.chars().count() > MOST_LETTERS {
            format!("{:.MOST_LETTERS$}...", self.text)
        } else {
            self.text.to_owned()
        }
    }
}
