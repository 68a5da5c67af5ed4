//! A map from another format, before it is compiled.

use super::assets::Assets;
use crate::map::MapFile;
use crate::text::{Diagnostic, Problem, Source, ValidationError};
use std::collections::BTreeMap;

/// How to read formats that leave something open.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// Exactly the Tiled layers that are land. With none, they are chosen.
    pub solid: Vec<String>,
    pub metres_per_tile: Option<f32>,
    /// Metres across a map made from GeoJSON.
    pub width: Option<f32>,
    /// Whether to gather a Tiled map's pictures.
    pub art: bool,
}

pub struct Imported {
    pub map: MapFile,
    pub assets: Assets,
    /// Byte offsets of the entries of the map's lists, by the list's key and the entry's index.
    places: BTreeMap<[String; 2], usize>,
}

impl Imported {
    pub fn new(map: MapFile) -> Self {
        Self { map, assets: Assets::default(), places: BTreeMap::new() }
    }

    /// Notes where an entry of one of the map's lists was written.
    pub fn place(&mut self, list: &str, index: usize, offset: usize) {
        self.places.insert([list.to_owned(), index.to_string()], offset);
    }

    /// The map, its assets, and a function that places its problems in the file that it came from.
    pub fn into_parts(
        self,
        source: &Source,
    ) -> (MapFile, Assets, impl Fn(&ValidationError) -> Diagnostic) {
        let locate = move |error: &ValidationError| {
            error.locate(source.text.len(), |Problem { path, cause }| {
                let index = path.get(1).and_then(|index| index.parse().ok()).unwrap_or(0_usize);
                match self
                    .places
                    .get(&[path.first().cloned().unwrap_or_default(), index.to_string()])
                {
                    Some(&offset) => source.diagnose(offset, cause),
                    None => Diagnostic::in_file(&source.name, cause),
                }
            })
        };
        (self.map, self.assets, locate)
    }
}
