//! Versions of a stored format, and the migrations that lead from each to the next.

use super::document::Document;
use super::node::Node;
use crate::text::diagnostic::{Result, Warnings};
use crate::text::validation::ValidationError;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Changes a file's plain JSON from one version of its format to the next. It writes out any default
/// that it adds, so that it means the same whatever the game's numbers become.
pub type Migration = fn(&mut Value);

pub struct Format {
    /// What such a file is called in messages.
    pub noun: &'static str,
    /// The first leads from version 1 to version 2. A released one is never changed.
    pub migrations: &'static [Migration],
}

impl Format {
    /// The version that this release writes.
    pub const fn version(&self) -> u32 {
        self.migrations.len() as u32 + 1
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
        let migrations = &self.migrations[self.require(document)? as usize - 1..];
        if migrations.is_empty() {
            return document.read(warnings);
        }
        let mut json: Value = document.read(warnings)?;
        for migrate in migrations {
            migrate(&mut json);
        }
        json["format"] = self.version().into();
        let text = json.to_string();
        let place = |offset, cause: String| {
            let mut error = ValidationError::new(cause);
            for step in Node::root(&text).path_to(offset).iter().rev() {
                error = error.under(step);
            }
            document.locate(&error)
        };
        Node::root(&text).read(&place, warnings)
    }
}
