//! A file of JSON, and the places in it.

use super::node::Node;
use super::relax;
use crate::text::diagnostic::{Diagnostic, Result, Warnings};
use crate::text::source::Source;
use crate::text::validation::ValidationError;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

/// A file that is known to hold one JSON object.
#[derive(Debug, Serialize, Deserialize)]
pub struct Document {
    source: Source,
    has_comments: bool,
}

impl Document {
    pub fn parse(mut source: Source) -> Result<Self> {
        source.require_unicode()?;
        // Comments are blanked, and no other slashes are.
        let slashes = source.text.matches('/').count();
        relax::blank_extras(&mut source)?;
        let has_comments = source.text.matches('/').count() < slashes;
        if source.text.trim().is_empty() {
            return Err(Diagnostic::in_file(&source.name, "the file is empty"));
        }
        if let Err(error) = serde_json::from_str::<IgnoredAny>(&source.text) {
            return Err(syntax_error(&source, 0, &error));
        }
        let document = Self { source, has_comments };
        // Geographic features are sometimes saved as a bare list.
        let is_typed_list =
            || document.root().child("0").and_then(|first| first.child("type")).is_some();
        if !document.root().is_object() && !is_typed_list() {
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

    pub fn has_comments(&self) -> bool {
        self.has_comments
    }

    /// Whether the outermost object has this key, in any letter case.
    pub fn has(&self, key: &str) -> bool {
        self.root().child(key).is_some()
    }

    pub fn read<T: DeserializeOwned>(&self, warnings: &mut Warnings) -> Result<T> {
        self.read_node(self.root(), warnings)
    }

    /// Points at each value that the error names, or at as much of its path as the file has.
    pub fn locate(&self, error: &ValidationError) -> Diagnostic {
        error.locate(self.source.text.len(), |problem| {
            let mut node = self.root();
            for step in &problem.path {
                let Some(child) = node.child_in_any_spelling(step) else { break };
                node = child;
            }
            self.source.diagnose(node.offset, &problem.cause)
        })
    }

    pub fn root(&self) -> Node<'_> {
        Node::root(&self.source.text)
    }

    pub fn read_node<T: DeserializeOwned>(
        &self,
        node: Node<'_>,
        warnings: &mut Warnings,
    ) -> Result<T> {
        node.read(&|offset, cause| self.source.diagnose(offset, cause), warnings)
    }
}

/// `start` is the offset in the file from which `serde_json` was reading.
pub(super) fn syntax_error(source: &Source, start: usize, error: &serde_json::Error) -> Diagnostic {
    let lines_before =
        source.text[start..].split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset =
        start + lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let rest = &source.text[source.text.floor_char_boundary(offset)..];
    let found = rest.split([',', ']', '}', ' ', '\r', '\n']).next().unwrap_or_default();
    let cause = if error.is_eof() {
        "the file ends too soon".to_owned()
    } else if found.is_empty() {
        cause_without_place(error)
    } else {
        format!("{}, found {found:.20}", cause_without_place(error))
    };
    source.diagnose(offset, format!("not valid JSON: {cause}"))
}

/// `serde_json` gives its cause only as text, with a place after it that counts bytes as columns.
fn cause_without_place(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let whole = error.to_string();
    whole.strip_suffix(&place).unwrap_or(&whole).to_owned()
}

/// Lets `skip_serializing_if` leave out a field that has its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
