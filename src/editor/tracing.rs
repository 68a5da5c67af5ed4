//! Settling what is land in a Tiled map, geographic data or a picture. The file is only ever read.

use super::edited_map::EditedMap;
use super::land_choices::{LandChoices, SettledLand};
use crate::files::Stamp;
use crate::game::Game;
use crate::geometry::{Bounds, Vec2, outline};
use crate::import::tiled::Overview;
use crate::import::{ForeignFile, ImportOptions, Input, atlas, rules_of, unchecked};
use crate::map::MapFile;
use crate::predict::{Job, Latest};
use crate::record;
use crate::rules::Rules;
use crate::scenario::{Scenario, sketch};
use crate::text::{Diagnostic, Result, ValidationError, Warnings};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct Tracing {
    pub original: Arc<Original>,
    /// How the file was to be read before any choice was made.
    first_options: ImportOptions,
    /// The file's stamp as it was opened.
    stamp: Option<Stamp>,
    choices: LandChoices,
    /// The choices before each change, with the latest last.
    earlier_choices: Vec<LandChoices>,
    /// Whether nothing said which layers are land, so that the first was taken.
    pub has_unclear_layers: bool,
    #[serde(skip)]
    traced: Latest<ImportOptions, Result<Traced>>,
}

/// The whole file, before anything was chosen.
#[derive(Serialize, Deserialize)]
pub struct Original {
    pub file: ForeignFile,
    /// The map, with its land as that was first read. A picture has none, and is shown as it is.
    pub shapes: Option<Scenario>,
    /// A Tiled map's layers and tiles.
    pub tiled: Option<Overview>,
}

/// The map that some options give.
#[derive(Serialize, Deserialize)]
pub struct Traced {
    pub scenario: Arc<Scenario>,
    /// A game on the map, or why the map cannot be played as it is.
    pub game: Result<Game>,
    /// What the importer chose, and then what it warned of.
    pub remarks: Vec<Diagnostic>,
}

impl Tracing {
    pub fn open(name: &Path, options: ImportOptions) -> Result<Self> {
        match Input::of(record::read_source(name)?)? {
            Input::Foreign(file) => Self::of(file, options),
            Input::Own(document) => {
                Err(Diagnostic::in_file(document.name(), "it has changed; open it again"))
            }
        }
    }

    pub fn of(file: ForeignFile, options: ImportOptions) -> Result<Self> {
        let mut choices = LandChoices {
            is_swapped: options.invert,
            layers: options.solid.clone(),
            ..LandChoices::default()
        };
        let mut whole = ImportOptions { invert: false, art: false, crop: None, ..options.clone() };
        let mut shapes = None;
        if !matches!(file, ForeignFile::Picture(_)) {
            let mut map = unchecked(&file, &whole);
            if let Err(error) = &map
                && let Some([first_layer, ..]) = error.unclear_layers()
            {
                whole.solid = vec![first_layer.clone()];
                map = unchecked(&file, &whole);
            }
            shapes = Some(drawable(map?)?);
        }
        let tiled = match &file {
            ForeignFile::Tiled(source) => Overview::of(source, &whole).ok(),
            _ => None,
        };
        let has_unclear_layers = whole.solid != choices.layers;
        choices.layers = whole.solid;
        Ok(Self {
            stamp: file.source().path.as_deref().map(Stamp::of),
            original: Arc::new(Original { file, shapes, tiled }),
            first_options: ImportOptions { art: true, ..options },
            choices,
            earlier_choices: Vec::new(),
            has_unclear_layers,
            traced: Latest::default(),
        })
    }

    pub fn choices(&self) -> &LandChoices {
        &self.choices
    }

    /// Takes up what was said of this file before, unless its options say what is land. It can be undone.
    pub fn recall(&mut self, settled: &SettledLand) {
        if !self.first_options.declares_land()
            && let Some(choices) = self.path().and_then(|path| settled.of(path))
        {
            self.choose(choices.clone());
        }
    }

    /// Keeps the choices for the next time that the file is opened. A file that has none is forgotten.
    pub fn remember_in(&self, settled: &mut SettledLand) {
        if !self.first_options.declares_land()
            && let Some(path) = self.path()
        {
            let first = self.earlier_choices.first().unwrap_or(&self.choices);
            settled.set(path, (self.choices != *first).then(|| self.choices.clone()));
        }
    }

    /// Says that a place is water: its colour in a picture, its tile wherever that is used, or else
    /// the piece of land there. If that piece is most of the land, land and water are swapped.
    pub fn mark_water(&mut self, place: Vec2) {
        let mut choices = self.choices.clone();
        if self.names_a_kind(place) {
            choices.is_swapped = false;
        } else if self.is_most_of_the_land(place) {
            choices.is_swapped = !choices.is_swapped;
            choices.marks.clear();
        }
        choices.marks.push(place);
        self.choose(choices);
    }

    /// Takes back the mark with this index. If it was the last change, so is any swap that came with it.
    pub fn unmark(&mut self, index: usize) {
        let mark = self.choices.marks[index];
        if self.earlier_choices.last().is_some_and(|earlier| !earlier.marks.contains(&mark)) {
            self.undo();
            return;
        }
        let mut choices = self.choices.clone();
        choices.marks.remove(index);
        self.choose(choices);
    }

    /// The marks go, since what they lie on becomes land.
    pub fn swap(&mut self) {
        let is_swapped = !self.choices.is_swapped;
        self.choose(LandChoices { is_swapped, marks: Vec::new(), ..self.choices.clone() });
    }

    pub fn set_crop(&mut self, crop: Option<Bounds>) {
        self.choose(LandChoices { crop, ..self.choices.clone() });
    }

    pub fn toggle_layer(&mut self, path: &str) {
        let mut choices = self.choices.clone();
        choices.layers.retain(|layer| layer != path);
        if choices.layers.len() == self.choices.layers.len() {
            choices.layers.push(path.to_owned());
        }
        self.choose(choices);
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier_choices.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.earlier_choices.pop() {
            self.choices = earlier;
        }
    }

    /// How to read the file so as to get the map that has been chosen.
    pub fn options(&self) -> ImportOptions {
        let LandChoices { marks, is_swapped, crop, layers } = self.choices.clone();
        let mut options =
            ImportOptions { invert: is_swapped, solid: layers, crop, ..self.first_options.clone() };
        let mut frame = Bounds::of_size(Vec2::ONE);
        // A real coast is read again within the part, so that it keeps its width and gains detail.
        if let (Some(part), Some(shapes), None) =
            (crop, &self.original.shapes, &self.original.tiled)
            && let Some(bbox) = shapes.map.frame_deg.and_then(|whole| atlas::part_of(whole, part))
        {
            options.bbox = Some(bbox);
            options.crop = None;
            frame = part;
        }
        // A part of a picture is as wide on the map as the whole was, as far as the limits allow.
        if let (Some(part), ForeignFile::Picture(picture)) = (crop, &self.original.file) {
            options.width = options.width.or(picture.width_to_fill(part));
        }
        for place in marks {
            if let ForeignFile::Picture(picture) = &self.original.file {
                options.water_pixels.push(picture.pixel_at(place));
            } else if let Some(tile) = self.tile_at(place) {
                options.water_tiles.push(tile);
            } else if frame.contains(place) {
                options.water_places.push((place - frame.min) / frame.size());
            }
        }
        options.water_tiles.sort_unstable();
        options.water_tiles.dedup();
        options
    }

    /// Gets on with the reading, and says whether [`Self::traced`] is what the choices give.
    pub fn poll(&mut self) -> bool {
        self.traced.collect();
        let options = self.options();
        self.traced.ask(options.clone(), || {
            let input = (self.original.clone(), options);
            Job::compute(input, |(original, options), _| trace(&original.file, &options))
        });
        !self.traced.is_stale()
    }

    /// Waits until [`Self::traced`] is what the choices give.
    #[cfg(test)]
    pub fn wait(&mut self) {
        while !self.poll() {
            self.traced.wait();
        }
    }

    pub fn traced(&self) -> Option<&Result<Traced>> {
        self.traced.answer().map(|(_, traced)| traced)
    }

    /// The game to play. A file that has been saved meanwhile is read again, with the same choices.
    pub fn game(&self, traced: &Traced) -> Result<Game> {
        match self.path() {
            Some(path) if Some(Stamp::of(path)) != self.stamp => {
                record::open(path, &self.options(), &mut Warnings::default())
            }
            _ => traced.game.clone(),
        }
    }

    /// Opens the traced map for editing as a new map, which is never saved over the file.
    pub fn edited_map(&self, traced: &Traced) -> Result<EditedMap> {
        let map = traced.scenario.map.clone();
        let source = self.original.file.source();
        let locate = |error: &ValidationError| Diagnostic::in_file(&source.name, error);
        let (rules, own) = rules_of(&map, source, &locate, &mut Warnings::default())?;
        let mut edited_map = EditedMap::of(map, rules);
        edited_map.provenance.rules = own.map(|own| own.text);
        Ok(edited_map)
    }

    fn path(&self) -> Option<&Path> {
        self.original.file.source().path.as_deref()
    }

    fn choose(&mut self, choices: LandChoices) {
        if choices != self.choices {
            self.earlier_choices.push(std::mem::replace(&mut self.choices, choices));
        }
    }

    fn tile_at(&self, place: Vec2) -> Option<u32> {
        let tiled = self.original.tiled.as_ref()?;
        tiled.tile_at(place * tiled.size)
    }

    /// Whether a mark at this place stands for a colour or a tile, which a swap would make land.
    fn names_a_kind(&self, place: Vec2) -> bool {
        self.original.shapes.is_none() || self.tile_at(place).is_some()
    }

    /// Whether the land at a place, if there is any, is more than half of all that there is.
    fn is_most_of_the_land(&self, place: Vec2) -> bool {
        let Some(shapes) = &self.original.shapes else { return false };
        let coast = &shapes.land.coast;
        let point = place * shapes.map.size;
        if self.choices.is_swapped {
            return !coast.is_land(point);
        }
        let mut here = 0.0;
        let mut elsewhere = 0.0;
        for region in coast.regions() {
            let area: f64 = region.rings().map(outline::signed_area).sum();
            if outline::encloses(region.rings().flat_map(outline::edges), point) {
                here += area;
            } else {
                elsewhere += area;
            }
        }
        here > elsewhere
    }
}

fn trace(file: &ForeignFile, options: &ImportOptions) -> Result<Traced> {
    let mut warnings = Warnings::default();
    let game = record::open_foreign(file, options, &mut warnings);
    let scenario = match &game {
        Ok(game) => game.stage.scenario.clone(),
        Err(_) => Arc::new(drawable(unchecked(file, options)?)?),
    };
    // A note with no finding, such as that the fleets were placed, says nothing of the land.
    let mut remarks = std::mem::take(&mut warnings.notes);
    remarks.retain(|note| note.finding().is_some());
    remarks.extend(warnings.into_vec());
    Ok(Traced { scenario, game, remarks })
}

fn drawable(map: MapFile) -> Result<Scenario> {
    map.check_size()?;
    Ok(sketch(map, Rules::shipped(), None)?.scenario)
}
