//! Versions of a stored format, and the migrations that lead from each to the next.

use super::document::Document;
use super::node::Node;
use crate::text::diagnostic::{Result, Warnings};
use crate::text::names;
use crate::text::validation::ValidationError;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A change to one part of a file's plain JSON, from how an earlier release wrote it. It writes out
/// any default that it adds, so that it means the same whatever the game's numbers become.
pub struct Migration {
    /// These keys lead to the part. With none, it is the whole file.
    pub at: &'static [&'static str],
    pub apply: fn(&mut Value),
    /// A migration that only retires old names leaves the version as it is, because earlier releases
    /// can still read what is written. It must then do nothing to a file that has the new names.
    pub raises_version: bool,
}

pub struct Format {
    /// What such a file is called in messages.
    pub noun: &'static str,
    /// The oldest migration comes first. A released one is never changed.
    pub migrations: &'static [Migration],
}

impl Migration {
    /// Gives the text of the whole file, if the migration changes it. Only its own part is written anew.
    fn applied_to(&self, file: &str) -> Option<String> {
        let mut part = Node::root(file);
        for key in self.at {
            part = part.child(key)?;
        }
        let before: Value = serde_json::from_str(part.text).ok()?;
        let mut after = before.clone();
        (self.apply)(&mut after);
        (after != before).then(|| with_part_replaced(file, part, &after))
    }
}

fn with_part_replaced(file: &str, part: Node<'_>, value: &Value) -> String {
    format!("{}{value}{}", &file[..part.offset], &file[part.offset + part.text.len()..])
}

impl Format {
    /// The version that this release writes.
    pub fn version(&self) -> u32 {
        1 + self.migrations.iter().filter(|migration| migration.raises_version).count() as u32
    }

    /// The version that a file says it has. Without one it is the first.
    fn version_of(document: &Document) -> Result<u32> {
        match document.root().child("format") {
            Some(node) => document.read_node(node, &mut Warnings::default()),
            None => Ok(1),
        }
    }

    /// Refuses a file from a later release, before its contents can confuse anyone.
    pub fn require(&self, document: &Document) -> Result<u32> {
        let noun = self.noun;
        let newest = self.version();
        let cause = match Self::version_of(document)? {
            0 => format!("there is no {noun} format 0; the first is 1"),
            version if version > newest => format!(
                "this {noun} has format {version}, newer than the format {newest} that this \
                 version reads; update Dead Reckoning to open it"
            ),
            version => return Ok(version),
        };
        Err(document.locate(&ValidationError::new(cause).under("format")))
    }

    /// Does what [`Self::require`] does, but lets through a version that is only damaged.
    pub fn refuse_if_newer(&self, document: &Document) -> Result<()> {
        if Self::version_of(document).is_ok_and(|version| version > self.version()) {
            self.require(document)?;
        }
        Ok(())
    }

    /// Reads a file of any version so far. Messages point into the file as it was stored.
    pub fn read<T: DeserializeOwned>(
        &self,
        document: &Document,
        warnings: &mut Warnings,
    ) -> Result<T> {
        let Some(text) = self.migrated(document)? else { return document.read(warnings) };
        let place = |offset, cause: String| {
            let mut error = ValidationError::new(cause);
            for step in Node::root(&text).path_to(offset).iter().rev() {
                error = error.under(step);
            }
            document.locate(&error)
        };
        Node::root(&text).read(&place, warnings)
    }

    /// Gives a file's text after its migrations, if any of them changes it.
    pub fn migrated(&self, document: &Document) -> Result<Option<String>> {
        let stored_version = self.require(document)?;
        let mut migrated: Option<String> = None;
        let mut version = 1;
        for migration in self.migrations {
            let text = migrated.as_deref().unwrap_or(&document.source().text);
            if version >= stored_version
                && let Some(changed) = migration.applied_to(text)
            {
                migrated = Some(changed);
            }
            if migration.raises_version {
                version += 1;
            }
        }
        let text = migrated.as_deref().unwrap_or(&document.source().text);
        if stored_version < version
            && let Some(stated) = Node::root(text).child("format")
        {
            migrated = Some(with_part_replaced(text, stated, &version.into()));
        }
        Ok(migrated)
    }
}

/// An object's value under a key in any spelling that the reader takes, or a list's item at an index.
pub fn child_mut<'a>(json: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match json {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        Value::Object(entries) => {
            entries.iter_mut().find(|(key, _)| names::same_key(key, step)).map(|(_, value)| value)
        }
        _ => None,
    }
}
