//! Chooses what is land. The evidence, from the strongest to the weakest, is:
//!
//! 1. The layers and the water tiles that the options name.
//! 2. Shapes that are drawn as land in so many words.
//! 3. What is marked solid or named like land, unless the map looks otherwise.
//! 4. How the map looks.
//! 5. The commonest tile, as water.

use super::drawing::Drawing;
use super::land::{self, ChosenLayer, Islands};
use super::layer::{Content, Layer};
use super::marks::MarkedLayers;
use super::metadata::{Likeness, Metadata};
use super::survey::{Agreement, Survey};
use crate::geometry::{Bounds, Coast, Region, outline};
use crate::import::imported::{ImportOptions, LandNote};
use crate::map::{Island, MapFile};
use crate::text::findings::{ImportFinding, LandRemedy};
use crate::text::{Diagnostic, Result, names};
use std::collections::BTreeMap;

/// Marks are a map's land only if they cover at most this share of the water that it shows.
const MOST_OF_WATER: f32 = 0.3;
/// They must also cover at least this share of the land that it shows.
const LEAST_OF_LAND: f32 = 0.7;
/// At most this share of that land may be in whole islands with no mark on them.
const MOST_MISSED: f32 = 0.07;
/// An island with no mark counts as missed if it is larger than so many cells.
const LEAST_MISSED_CELLS: f32 = 12.0;

pub struct ChosenLand {
    pub islands: Islands,
    pub note: LandNote,
    /// Whether the choice goes by how the map looks, so that it was never meant as land at any scale.
    pub is_by_sight: bool,
}

pub fn choose(drawing: &Drawing<'_>, options: &ImportOptions, map: &MapFile) -> Result<ChosenLand> {
    let named = named_layers(drawing, &options.solid)?;
    if !options.water_tiles.is_empty() {
        return by_water_tiles(drawing, &named, &options.water_tiles);
    }
    if !named.is_empty() {
        return by_layers(drawing, &named, map);
    }
    let marks = MarkedLayers::of(drawing);
    // Before a swap the marks are taken at their word, so swapping suits a walkers' barrier whether
    // or not that would have been noticed.
    let is_swapped_barrier = options.invert && marks.has_collision_layer();
    if is_swapped_barrier || marks.has_declared_land() || drawing.is_exported() {
        return by_layers(drawing, &marks.marked, map);
    }

    let survey = Survey::of(drawing, &scenery(drawing), &[])
        .filter(|survey| survey.unknown < 0.5 && survey.water > 0.0);
    if let Some(land) = by_marks(drawing, &marks, survey.as_ref(), map)? {
        return Ok(land);
    }
    let has_rival_layers = marks.unclear.len() > 1;
    if let Some(survey) = survey {
        let knows_every_tile = survey.unknown == 0.0;
        if survey.shows_water || knows_every_tile && (!has_rival_layers || survey.water < 1.0) {
            let remedy = match marks.marked.first() {
                Some(overruled) if !overruled.marked_only => {
                    LandRemedy::TakeLayer(overruled.layer.path())
                }
                _ => LandRemedy::NameWaterOrLayers,
            };
            return by_sight(drawing, &survey, "whatever does not look like water", remedy);
        }
    }
    if has_rival_layers {
        let paths = marks.unclear.iter().map(|chosen| chosen.layer.path()).collect();
        return Err(Diagnostic::found_in(
            &drawing.source.name,
            ImportFinding::UnclearLayers(paths),
        ));
    }
    by_commonest_tile(drawing, &scenery(drawing))
}

/// The land of the marked layers, or else of the only layer that might be land. There is none if
/// the `survey` of how the map looks says otherwise.
fn by_marks(
    drawing: &Drawing<'_>,
    marks: &MarkedLayers<'_>,
    survey: Option<&Survey>,
    map: &MapFile,
) -> Result<Option<ChosenLand>> {
    let is_guess = marks.marked.is_empty();
    if is_guess && marks.unclear.len() != 1 {
        return Ok(None);
    }
    let layers = if is_guess { &marks.unclear } else { &marks.marked };
    let land = by_layers(drawing, layers, map)?;
    let Some(survey) = survey else { return Ok(Some(land)) };
    let is_guess_at_tiles = is_guess && layers[0].layer.objects().is_empty();
    let is_all_ripples = is_guess_at_tiles && survey.water == 1.0;
    let is_overruled = survey.shows_water && (is_all_ripples || land.is_by_sight)
        || are_for_walkers(drawing, &coast(drawing, &land.islands), survey);
    Ok(if is_overruled { None } else { Some(land) })
}

/// Marks on much of the water keep walkers out of it, and marks on little of the land are its trees
/// and houses. But a jetty or two in the picture does not outweigh islands that are only marked.
fn are_for_walkers(drawing: &Drawing<'_>, marks: &Coast, survey: &Survey) -> bool {
    let Agreement { of_land, of_water } = survey.compare(marks);
    let land = 1.0 - survey.water;
    let marked = of_land * land + of_water * survey.water;
    let shows_land = land > 0.5 * marked;
    let is_on_water =
        land > 0.0 && of_water > 2.0 * MOST_OF_WATER || shows_land && of_water > MOST_OF_WATER;
    if !survey.shows_water {
        // A few empty cells under a room's walls are no sea.
        return is_on_water && survey.water > 0.25;
    }
    if is_on_water {
        return true;
    }
    let most_missed = MOST_MISSED * land * drawing.size.element_product();
    let misses_islands =
        || of_land < 1.0 - MOST_MISSED && missed_area(drawing, marks, survey) > most_missed;
    shows_land && (of_land < LEAST_OF_LAND || misses_islands())
}

/// The square metres of the islands that a map shows and that have no mark on them.
fn missed_area(drawing: &Drawing<'_>, marks: &Coast, survey: &Survey) -> f32 {
    let least_area = LEAST_MISSED_CELLS * drawing.cell_size().element_product();
    let mut missed = 0.0;
    for region in survey.regions(drawing).unwrap_or_default() {
        let area = outline::signed_area(&region.outline) as f32;
        if area > least_area && !marks.overlaps(&region.outline) {
            missed += area;
        }
    }
    missed
}

/// Layers that leave no gap hold the sea as well, and are read tile by tile.
fn by_layers(
    drawing: &Drawing<'_>,
    chosen: &[ChosenLayer<'_>],
    map: &MapFile,
) -> Result<ChosenLand> {
    let describe = |chosen: &ChosenLayer<'_>| {
        let part = if chosen.marked_only { "what is marked solid in " } else { "" };
        format!("{part}\"{}\"", chosen.layer.path())
    };
    let listed = chosen.iter().map(describe).collect::<Vec<_>>().join(", ");
    if chosen.iter().any(|&chosen| land::covers_all(drawing, chosen)) {
        let layers: Vec<_> = chosen.iter().map(|chosen| chosen.layer).collect();
        return match Survey::of(drawing, &layers, &[]) {
            Some(survey) if survey.water > 0.0 => {
                let land = format!("whatever does not look like water in {listed}");
                by_sight(drawing, &survey, &land, LandRemedy::NameWater)
            }
            _ => by_commonest_tile(drawing, &layers),
        };
    }
    let land =
        if chosen.is_empty() { "nowhere".to_owned() } else { format!("taken from {listed}") };
    Ok(ChosenLand {
        islands: land::islands(drawing, chosen, map)?,
        note: LandNote { land, remedy: LandRemedy::NameOtherLayersOrSwap },
        is_by_sight: false,
    })
}

/// All but the water tiles is land: in the `named` layers if there are any, and else in the scenery
/// and in every layer that has such a tile.
fn by_water_tiles(
    drawing: &Drawing<'_>,
    named: &[ChosenLayer<'_>],
    water_tiles: &[u32],
) -> Result<ChosenLand> {
    let mut layers: Vec<_> = drawing.layers.iter().collect();
    let mut used = tiles_by_count(&layers);
    if let Some(&tile) = water_tiles.iter().find(|tile| !used.contains(tile)) {
        used.truncate(5);
        let absent = ImportFinding::AbsentWaterTile { tile, commonest: used };
        return Err(Diagnostic::found_in(&drawing.source.name, absent));
    }
    if named.is_empty() {
        let has_water =
            |layer: &Layer| layer.tile_counts().keys().any(|tile| water_tiles.contains(tile));
        layers.retain(|layer| is_scenery(layer) || has_water(layer));
    } else {
        layers = named.iter().map(|chosen| chosen.layer).collect();
    }
    let survey = survey_or_refuse(drawing, &layers, water_tiles)?;
    let listed: Vec<_> = water_tiles.iter().map(u32::to_string).collect();
    let land = format!("all but tile {}", listed.join(" and "));
    let chosen = by_sight(drawing, &survey, &land, LandRemedy::NameMoreWater)?;
    Ok(ChosenLand { is_by_sight: false, ..chosen })
}

fn by_commonest_tile(drawing: &Drawing<'_>, layers: &[&Layer]) -> Result<ChosenLand> {
    let Some(&commonest) = tiles_by_count(layers).first() else {
        let note = LandNote { land: "nowhere".to_owned(), remedy: LandRemedy::NameLayers };
        return Ok(ChosenLand { islands: Islands::new(), note, is_by_sight: false });
    };
    let survey = survey_or_refuse(drawing, layers, &[commonest])?;
    let land =
        format!("all but tile {commonest}, a guess, as nothing is called water or looks like it");
    by_sight(drawing, &survey, &land, LandRemedy::NameWater)
}

/// The land that a survey found, which the words `land` describe.
fn by_sight(
    drawing: &Drawing<'_>,
    survey: &Survey,
    land: &str,
    remedy: LandRemedy,
) -> Result<ChosenLand> {
    let islands = land::without_offsets(Island::default().shaped(survey.regions(drawing)?));
    let land =
        if islands.is_empty() { format!("{land}, which leaves open sea") } else { land.to_owned() };
    Ok(ChosenLand { islands, note: LandNote { land, remedy }, is_by_sight: true })
}

fn survey_or_refuse(
    drawing: &Drawing<'_>,
    layers: &[&Layer],
    water_tiles: &[u32],
) -> Result<Survey> {
    Survey::of(drawing, layers, water_tiles)
        .ok_or_else(|| Diagnostic::found_in(&drawing.source.name, ImportFinding::TilesTooDeep))
}

fn scenery<'a>(drawing: &'a Drawing<'_>) -> Vec<&'a Layer> {
    drawing.layers.iter().filter(|layer| is_scenery(layer)).collect()
}

/// Whether a layer shows the ground: it is not hidden, faint, an overlay or a collision layer.
fn is_scenery(layer: &Layer) -> bool {
    !matches!(layer.content, Content::Objects(_))
        && layer.opacity > 0.45
        && !layer.is_overlay()
        && (layer.likeness() != Likeness::Marked || layer.lineage.iter().any(Metadata::is_island))
}

/// The layers with these names, from the bottom up. A group's name stands for all its layers.
fn named_layers<'a>(drawing: &'a Drawing<'_>, wanted: &[String]) -> Result<Vec<ChosenLayer<'a>>> {
    let is_called = |layer: &Layer, name: &str| {
        names::same(&layer.path(), name)
            || layer.lineage.iter().any(|metadata| names::same(&metadata.name, name))
    };
    for name in wanted {
        if !drawing.layers.iter().any(|layer| is_called(layer, name)) {
            let paths: Vec<_> = drawing.layers.iter().map(Layer::path).collect();
            let cause = names::unknown("layer", name, paths.iter().map(String::as_str));
            return Err(Diagnostic::in_file(&drawing.source.name, cause));
        }
    }
    let layers =
        drawing.layers.iter().filter(|layer| wanted.iter().any(|name| is_called(layer, name)));
    Ok(layers.map(|layer| ChosenLayer { layer, marked_only: false }).collect())
}

/// The numbers of the tiles in these layers, with the commonest first.
fn tiles_by_count(layers: &[&Layer]) -> Vec<u32> {
    let mut counts = BTreeMap::<u32, usize>::new();
    for (number, count) in layers.iter().flat_map(|layer| layer.tile_counts()) {
        *counts.entry(number).or_default() += count;
    }
    let mut numbers: Vec<_> = counts.keys().copied().collect();
    numbers.sort_by_key(|number| std::cmp::Reverse(counts[number]));
    numbers
}

fn coast(drawing: &Drawing<'_>, islands: &Islands) -> Coast {
    let region = |(island, _): &(Island, _)| Region {
        outline: island.outline.clone(),
        holes: island.holes.clone(),
    };
    Coast::new(&islands.iter().map(region).collect::<Vec<_>>(), Bounds::of_size(drawing.size))
}
