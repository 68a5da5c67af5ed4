//! Settling what is land in a Tiled map or in geographic data. The file itself is only ever read.

use super::edited_map::EditedMap;
use crate::game::Game;
use crate::geometry::{Bounds, Vec2};
use crate::import::tiled::Overview;
use crate::import::{Bbox, ImportOptions, atlas, rules_of, unchecked};
use crate::map::MapFile;
use crate::predict::{Job, Latest};
use crate::record;
use crate::rules::Rules;
use crate::scenario::{Scenario, sketch};
use crate::text::{Diagnostic, Result, Source, ValidationError, Warnings};
use std::sync::Arc;

pub struct Tracing {
    source: Arc<Source>,
    pub original: Arc<Original>,
    pub options: ImportOptions,
    /// The edges within which the file was opened.
    first_bbox: Option<Bbox>,
    /// The part that is kept, in shares of the original's width and height.
    crop: Option<Bounds>,
    /// Whether nothing said which layers are land, so that the first was taken.
    pub is_unclear: bool,
    traced: Latest<ImportOptions, Result<Traced>>,
}

/// The whole file, before anything was chosen.
pub struct Original {
    /// The map, with its land as that was first read.
    pub scenario: Scenario,
    /// A Tiled map's layers and tiles. Geographic data has none.
    pub tiled: Option<Overview>,
}

/// The map that some options give.
pub struct Traced {
    pub scenario: Arc<Scenario>,
    /// A game on the map, or why the map cannot be played as it is.
    pub game: Result<Game>,
}

impl Tracing {
    pub fn of(source: Source, options: ImportOptions) -> Result<Self> {
        let mut options = ImportOptions { art: true, ..options };
        let read = |options: &ImportOptions| {
            unchecked(&source, &ImportOptions { invert: false, art: false, ..options.clone() })
        };
        let mut map = read(&options);
        let unclear = match &map {
            Ok(_) => None,
            Err(error) => error.unclear_layers().and_then(<[String]>::first).cloned(),
        };
        if let Some(first_layer) = &unclear {
            options.solid = vec![first_layer.clone()];
            map = read(&options);
        }
        let original =
            Original { scenario: drawable(map?)?, tiled: Overview::of(&source, &options).ok() };
        Ok(Self {
            source: Arc::new(source),
            original: Arc::new(original),
            first_bbox: options.bbox,
            options,
            crop: None,
            is_unclear: unclear.is_some(),
            traced: Latest::default(),
        })
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn crop(&self) -> Option<Bounds> {
        self.crop
    }

    /// A real coast is read again within the part, so that it keeps its width and gains detail.
    pub fn set_crop(&mut self, part: Option<Bounds>) {
        self.crop = part;
        if let Some(bbox) = part.and_then(|part| self.edges_of(part)) {
            self.options.bbox = Some(bbox);
            self.options.crop = None;
        } else {
            self.options.bbox = self.first_bbox;
            self.options.crop = part;
        }
    }

    /// The edges in degrees of a part of the original, if that is a real coast.
    fn edges_of(&self, part: Bounds) -> Option<Bbox> {
        if self.original.tiled.is_some() {
            return None;
        }
        atlas::part_of(self.original.scenario.map.frame_deg?, part)
    }

    /// Makes the tile at a place water wherever it is used, or land again. The place is in shares of
    /// the original's width and height.
    pub fn toggle_tile_at(&mut self, place: Vec2) {
        if let Some(tiled) = &self.original.tiled
            && let Some(tile) = tiled.tile_at(place * tiled.size)
        {
            toggle(&mut self.options.water_tiles, tile);
        }
    }

    pub fn toggle_layer(&mut self, path: &str) {
        toggle(&mut self.options.solid, path.to_owned());
    }

    /// Gets on with the reading, and says whether [`Self::traced`] is what the options give.
    pub fn poll(&mut self) -> bool {
        self.traced.collect();
        self.traced.ask(self.options.clone(), || {
            let source = self.source.clone();
            let options = self.options.clone();
            Job::start(move |_| trace(&source, &options))
        });
        !self.traced.is_stale()
    }

    pub fn traced(&self) -> Option<&Result<Traced>> {
        self.traced.answer().map(|(_, traced)| traced)
    }

    /// Opens the traced map for editing as a new map, which is never saved over the file.
    pub fn edited_map(&self, traced: &Traced) -> Result<EditedMap> {
        let map = traced.scenario.map.clone();
        let locate = |error: &ValidationError| Diagnostic::in_file(self.name(), error);
        let (rules, own) = rules_of(&map, &self.source, &locate, &mut Warnings::default())?;
        let mut edited_map = EditedMap::of(map, rules);
        edited_map.provenance.rules = own.map(|own| own.text);
        Ok(edited_map)
    }
}

fn trace(source: &Source, options: &ImportOptions) -> Result<Traced> {
    let game = record::open_source(source.clone(), options, &mut Warnings::default());
    let scenario = match &game {
        Ok(game) => game.stage.scenario.clone(),
        Err(_) => Arc::new(drawable(unchecked(source, options)?)?),
    };
    Ok(Traced { scenario, game })
}

fn drawable(map: MapFile) -> Result<Scenario> {
    map.check_size()?;
    Ok(sketch(map, Rules::shipped(), None)?.scenario)
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if let Some(index) = list.iter().position(|known| *known == entry) {
        list.remove(index);
    } else {
        list.push(entry);
    }
}
