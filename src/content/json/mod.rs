//! Reading JSON that people wrote.
//!
//! `serde_json` does the parsing. On top of it, keys and choices match in any letter case, an
//! unknown key is a warning with a suggestion, comments and trailing commas are allowed, and every
//! message has a line and column.

mod node;
mod reader;
mod relax;
#[cfg(test)]
mod tests;

pub use node::Node;

use crate::content::diagnostic::{Diagnostic, Result, ValidationError, Warnings};
use crate::content::names;
use crate::content::source::Source;
use reader::Reader;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::cell::RefCell;

/// A file that is known to hold one JSON object.
#[derive(Debug)]
pub struct Document {
    source: Source,
}

impl Document {
    pub fn parse(mut source: Source) -> Result<Self> {
        relax::blank_extras(&mut source)?;
        if source.text.trim().is_empty() {
            return Err(Diagnostic::in_file(&source.name, "the file is empty"));
        }
        if let Err(error) = serde_json::from_str::<IgnoredAny>(&source.text) {
            let lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let rest = &source.text[source.text.floor_char_boundary(offset)..];
            let found = rest.split([',', ']', '}', ' ', '\r', '\n']).next().unwrap_or_default();
            let cause = match found {
                _ if error.is_eof() => "the file ends too soon".to_owned(),
                "" => cause.to_owned(),
                _ => format!("{cause}, found {found:.20}"),
            };
            return Err(source.diagnose(offset, format!("not valid JSON: {cause}")));
        }
        let document = Self { source };
        if !document.root().is_object() {
            return Err(document.locate(&ValidationError::new("expected an object, in { and }")));
        }
        Ok(document)
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Those of the outermost object, in lower case.
    pub fn keys(&self) -> Vec<String> {
        self.root().entries().map(|(key, _)| names::folded(&key.string())).collect()
    }

    /// Refuses a file from a later version of the game, before its contents can confuse anyone.
    pub fn require_format(&self, what: &str, newest: u32) -> Result<()> {
        let Some(node) = self.root().child("format") else { return Ok(()) };
        let cause = match self.read_node(node, &mut Warnings::default())? {
            0 => format!("there is no {what} format 0; the first is 1"),
            format if format > newest => format!(
                "this {what} has format {format}, newer than the format {newest} that this \
                 version reads; update Dead Reckoning to open it"
            ),
            _ => return Ok(()),
        };
        Err(self.locate(&ValidationError::new(cause).under("format")))
    }

    pub fn read<T: DeserializeOwned>(&self, warnings: &mut Warnings) -> Result<T> {
        self.read_node(self.root(), warnings)
    }

    /// Points at the value that the fault names, or at as much of its path as the file has.
    pub fn locate(&self, error: &ValidationError) -> Diagnostic {
        let mut node = self.root();
        for step in error.path() {
            let Some(child) = node.child(step) else { break };
            node = child;
        }
        self.source.diagnose(node.offset, &error.cause)
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(&self.source.text)
    }

    fn read_node<T: DeserializeOwned>(&self, node: Node<'_>, warnings: &mut Warnings) -> Result<T> {
        let warnings = RefCell::new(warnings);
        let warn = |key: Node<'_>, known: &[&str]| {
            warnings.borrow_mut().add(|| {
                let cause = names::unknown("key", &key.string(), known.iter().copied());
                self.source.diagnose(key.offset, cause)
            });
        };
        T::deserialize(Reader { node, on_unknown_key: &warn })
            .map_err(|error| self.source.diagnose(error.offset.unwrap_or(node.offset), error))
    }
}

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
