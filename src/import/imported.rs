//! A map from another format, before it is compiled.

use super::assets::Assets;
use super::bbox::Bbox;
use crate::geometry::{Bounds, Region};
use crate::map::{Island, MapFile};
use crate::text::{Diagnostic, Problem, Source, ValidationError};
use std::collections::BTreeMap;

/// How to read formats that leave something open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// Exactly the Tiled layers that are land. With none, they are chosen.
    pub solid: Vec<String>,
    pub metres_per_tile: Option<f32>,
    /// The global ids of Tiled tiles that are water.
    pub water_tiles: Vec<u32>,
    /// Metres across a map made from geographic data.
    pub width: Option<f32>,
    pub bbox: Option<Bbox>,
    /// Whether to swap land and water.
    pub invert: bool,
    /// The part to keep, in shares of the width and height.
    pub crop: Option<Bounds>,
    /// Whether to gather a Tiled map's pictures.
    pub art: bool,
}

impl ImportOptions {
    /// The flags that were given, of those that suit only some formats.
    pub fn flags(&self) -> impl Iterator<Item = &'static str> {
        let given = [
            ("--solid", !self.solid.is_empty()),
            ("--water-tile", !self.water_tiles.is_empty()),
            ("--metres-per-tile", self.metres_per_tile.is_some()),
            ("--width", self.width.is_some()),
            ("--bbox", self.bbox.is_some()),
        ];
        given.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

/// What was taken as land, and how to say otherwise.
pub struct Reading {
    pub land: String,
    pub remedy: String,
}

/// The number that sets a map's size, where its file has no metres of its own.
#[derive(Clone, Copy)]
pub struct Scale {
    pub flag: &'static str,
    pub metres: f32,
    pub grows: Grows,
}

/// When a map may be enlarged to give its fleets room.
#[derive(Clone, Copy, PartialEq)]
pub enum Grows {
    /// Someone chose its scale.
    Never,
    /// Its land was drawn as land, so its maker may have counted on the usual scale.
    IfItMust,
    IfCramped,
}

pub struct Imported {
    pub map: MapFile,
    pub assets: Assets,
    pub reading: Option<Reading>,
    pub scale: Scale,
    /// Byte offsets of the entries of the map's lists, by the list's key and the entry's index.
    places: BTreeMap<[String; 2], usize>,
}

impl Imported {
    pub fn new(map: MapFile, scale: Scale) -> Self {
        Self { map, assets: Assets::default(), reading: None, scale, places: BTreeMap::new() }
    }

    pub fn add_land(&mut self, regions: Vec<Region>) {
        self.map.islands.extend(Island::default().shaped(regions));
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
