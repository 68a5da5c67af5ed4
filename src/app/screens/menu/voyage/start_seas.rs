//! The seas that a voyage can set out on, and what can be shown of one before a route is charted.

use crate::record::{list_seas, sea_document};
use crate::rules::ShipClass;
use crate::text::Warnings;
use crate::voyage::{Classes, Edition, Sea};
use std::path::PathBuf;
use std::sync::Arc;

/// A sea that cannot be read has only its path and a name. Charting it then says what is wrong.
#[derive(Default)]
pub struct ListedSea {
    pub path: PathBuf,
    pub name: String,
    pub description: String,
    /// The classes of the sea's own first ships.
    pub first_ships: Vec<String>,
    classes: Option<Classes>,
}

impl ListedSea {
    pub fn all() -> Vec<Self> {
        list_seas().into_iter().map(Self::read).collect()
    }

    fn read(path: PathBuf) -> Self {
        let sea = sea_document(&path)
            .and_then(|document| Sea::FORMAT.read::<Sea>(&document, &mut Warnings::default()));
        let Ok(sea) = sea else {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            return Self { path, name, ..Self::default() };
        };
        Self {
            path,
            classes: sea.classes(Edition::NEWEST).ok(),
            name: sea.name,
            description: sea.description,
            first_ships: sea.terms.first_ships,
        }
    }

    /// The classes of these names, without any that the sea does not know.
    pub fn classes_of<'a>(&self, names: impl Iterator<Item = &'a String>) -> Vec<Arc<ShipClass>> {
        names.filter_map(|name| self.classes.as_ref()?.get(name).cloned()).collect()
    }
}
