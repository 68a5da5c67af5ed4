//! A map from another format, before it is compiled.

use super::assets::Assets;
use super::bbox::Bbox;
use crate::geometry::{Bounds, Region, Vec2};
use crate::map::{Island, MapFile};
use crate::text::findings::{ImportFinding, ImportSetting, LandRemedy, MapScale};
use crate::text::{Diagnostic, Problem, Result, Source, ValidationError, limits};
use glam::UVec2;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Metres across the narrowest map that may be made of a real coast.
pub const LEAST_WIDTH: f32 = 50.0;

/// Metres across a map of a picture or a real coast whose width nobody chose.
pub const USUAL_WIDTH: f32 = 1200.0;

/// How to read formats that leave something open.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ImportOptions {
    /// Exactly the Tiled layers that are land. If none are named, the importer chooses.
    pub solid: Vec<String>,
    pub metres_per_tile: Option<f32>,
    /// The global ids of Tiled tiles that are water.
    pub water_tiles: Vec<u32>,
    /// Pixels of a picture that are water, as is whatever is like them.
    pub water_pixels: Vec<UVec2>,
    /// Places where there is no land, once any swap is made, in shares of the width and height.
    /// A piece of land that lies on one is left out whole.
    pub water_places: Vec<Vec2>,
    /// Metres across a map made from geographic data or a picture.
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
    pub fn has(&self, setting: ImportSetting) -> bool {
        match setting {
            ImportSetting::LandLayers => !self.solid.is_empty(),
            ImportSetting::WaterTiles => !self.water_tiles.is_empty(),
            ImportSetting::WaterPixels => !self.water_pixels.is_empty(),
            ImportSetting::MetresPerTile => self.metres_per_tile.is_some(),
            ImportSetting::Width => self.width.is_some(),
            ImportSetting::Frame => self.bbox.is_some(),
        }
    }

    /// Whether someone has said what is land, so that it is no guess.
    pub fn declares_land(&self) -> bool {
        let naming =
            [ImportSetting::LandLayers, ImportSetting::WaterTiles, ImportSetting::WaterPixels];
        self.invert
            || !self.water_places.is_empty()
            || naming.iter().any(|&setting| self.has(setting))
    }

    /// Whether they may make another map of a file than it gives by itself.
    pub fn adjusts_the_map(&self) -> bool {
        *self != Self { art: self.art, ..Self::default() }
    }

    pub fn at_scale(&self, scale: MapScale) -> Self {
        match scale {
            MapScale::MetresPerTile(metres) => {
                Self { metres_per_tile: Some(metres), ..self.clone() }
            }
            MapScale::Width(metres) => Self { width: Some(metres), ..self.clone() },
        }
    }
}

/// Refuses a width in metres that a map of a real coast may not have.
pub fn check_width(width: f32) -> Result<()> {
    if (LEAST_WIDTH..=limits::MAP_SIDE).contains(&width) {
        return Ok(());
    }
    Err(ImportFinding::WidthOutOfRange { width, least: LEAST_WIDTH, most: limits::MAP_SIDE }.into())
}

/// What was taken as land, and what would change that.
pub struct LandNote {
    /// These words follow "land is".
    pub land: String,
    /// Why the evidence is weak, if it is. These words follow "as".
    pub doubt: Option<&'static str>,
    pub remedy: LandRemedy,
}

impl LandNote {
    pub fn sure(land: &str, remedy: LandRemedy) -> Self {
        Self { land: land.to_owned(), doubt: None, remedy }
    }
}

/// When a map may be enlarged to give its fleets room.
#[derive(Clone, Copy, PartialEq)]
pub enum Enlarge {
    /// Someone chose the map's scale.
    Never,
    /// The map's land was drawn as land, so its maker may have counted on the usual scale.
    IfNoRoom,
    IfCramped,
}

pub struct Imported {
    pub map: MapFile,
    pub assets: Assets,
    pub land_note: Option<LandNote>,
    /// Whether the file says in so many words what is land.
    pub is_land_declared: bool,
    pub scale: MapScale,
    pub enlarge: Enlarge,
    pub offsets: EntryOffsets,
}

impl Imported {
    pub fn new(map: MapFile, scale: MapScale, enlarge: Enlarge) -> Self {
        let offsets = EntryOffsets::default();
        Self {
            map,
            assets: Assets::default(),
            land_note: None,
            is_land_declared: false,
            scale,
            enlarge,
            offsets,
        }
    }

    pub fn add_land(&mut self, regions: Vec<Region>) {
        self.map.islands.extend(Island::default().shaped(regions));
    }
}

/// Where in the imported file the entries of a map's lists were written: byte offsets, by the
/// list's key and the entry's index.
#[derive(Default)]
pub struct EntryOffsets(BTreeMap<(String, usize), usize>);

impl EntryOffsets {
    pub fn insert(&mut self, list: &str, index: usize, offset: usize) {
        self.0.insert((list.to_owned(), index), offset);
    }

    /// Places a map's problems in the file that it came from.
    pub fn locate(&self, source: &Source, error: &ValidationError) -> Diagnostic {
        error.locate(source.text.len(), |problem| match self.offset_of(problem) {
            Some(offset) => source.diagnose(offset, &problem.cause),
            None => Diagnostic::in_file(&source.name, &problem.cause),
        })
    }

    fn offset_of(&self, problem: &Problem) -> Option<usize> {
        let list = problem.path.first()?.clone();
        // The goal is in no list, and counts as entry 0 of its own key.
        let index = problem.path.get(1).and_then(|index| index.parse().ok()).unwrap_or(0);
        self.0.get(&(list, index)).copied()
    }
}
