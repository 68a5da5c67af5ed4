//! Settling what is land in a Tiled map or in geographic data. The file itself is only ever read.

use super::workshop::Workshop;
use crate::game::Game;
use crate::geometry::{Bounds, Vec2};
use crate::import::tiled::Overview;
use crate::import::{Bbox, ImportOptions, atlas, rules_of, unchecked};
use crate::map::MapFile;
use crate::predict::{Job, Latest};
use crate::record;
use crate::rules::Rules;
use crate::scenario::{Scenario, sketch};
use crate::text::{Diagnostic, Result, Source, Warnings};
use std::sync::Arc;

pub struct Tracing {
    source: Arc<Source>,
    pub original: Arc<Original>,
    pub options: ImportOptions,
    /// The edges that it was opened within.
    first_bbox: Option<Bbox>,
    /// In shares of the original's width and height.
    crop: Option<Bounds>,
    /// Whether nothing said which layers are land, so that the first was taken.
    pub is_unclear: bool,
    traced: Latest<ImportOptions, Result<Traced>>,
}

/// The whole file, before anything was chosen.
pub struct Original {
    /// With its land as that was first read.
    pub scenario: Scenario,
    /// Only a Tiled map has this.
    pub tiled: Option<Overview>,
}

/// The map that some options give.
pub struct Traced {
    pub scenario: Arc<Scenario>,
    /// Or why it cannot be played as it is.
    pub game: Result<Game>,
}

impl Tracing {
    pub fn of(source: Source, options: ImportOptions) -> Result<Self> {
        let mut options = ImportOptions { art: true, ..options };
        let read = |options: &ImportOptions| {
            unchecked(&source, &ImportOptions { invert: false, art: false, ..options.clone() })
        };
        let mut map = read(&options);
        let unclear = map.as_ref().err().and_then(|error| error.choices().first()).cloned();
        if let Some(layer) = &unclear {
            options.solid = vec![layer.clone()];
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
        let frame = self.original.scenario.map.frame_deg.filter(|_| self.original.tiled.is_none());
        let bbox = frame.zip(part).and_then(|(frame, part)| atlas::part_of(frame, part));
        (self.options.bbox, self.options.crop) =
            (bbox.or(self.first_bbox), part.filter(|_| bbox.is_none()));
        self.crop = part;
    }

    /// Makes the tile at a place water, wherever it is used; or land again. The place is in shares.
    pub fn toggle_tile_at(&mut self, place: Vec2) {
        let tile = self.original.tiled.as_ref().and_then(|tiled| tiled.tile_at(place * tiled.size));
        tile.into_iter().for_each(|tile| toggle(&mut self.options.water_tiles, tile));
    }

    pub fn toggle_layer(&mut self, path: &str) {
        toggle(&mut self.options.solid, path.to_owned());
    }

    /// Gets on with the reading, and says whether [`Self::traced`] is what the options give.
    pub fn poll(&mut self) -> bool {
        self.traced.collect();
        self.traced.ask(self.options.clone(), || {
            let (source, options) = (self.source.clone(), self.options.clone());
            Job::start(move |_| trace(&source, &options))
        });
        !self.traced.is_stale()
    }

    pub fn traced(&self) -> Option<&Result<Traced>> {
        self.traced.answer().map(|(_, traced)| traced)
    }

    /// A new map, which is never saved over the file.
    pub fn workshop(&self, traced: &Traced) -> Result<Workshop> {
        let (map, warnings) = (traced.scenario.map.clone(), &mut Warnings::default());
        let (rules, own) = rules_of(
            &map,
            &self.source,
            &|error| Diagnostic::in_file(self.name(), error),
            warnings,
        )?;
        let mut workshop = Workshop::of(map, rules);
        workshop.provenance.rules = own.map(|own| own.text);
        Ok(workshop)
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
    match list.iter().position(|known| *known == entry) {
        Some(index) => _ = list.remove(index),
        None => list.push(entry),
    }
}
