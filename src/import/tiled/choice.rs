//! What is land: the evidence, from the strongest to the weakest.
//!
//! 1. The flags.
//! 2. Shapes that are drawn as land in so many words.
//! 3. What is marked solid or named like land, unless the map looks otherwise.
//! 4. How the map looks.
//! 5. The commonest tile, as water.

use super::drawing::{Drawing, EXTRAS};
use super::land::{self, Chosen, Islands};
use super::layer::{Content, Layer};
use super::object::{Figure, Object};
use super::survey::{Agreement, Survey};
use super::tag::{Likeness, Tag};
use crate::geometry::{Bounds, Coast, Region, outline};
use crate::import::imported::{ImportOptions, Reading};
use crate::map::{Island, MapFile};
use crate::text::{Diagnostic, Result, names};
use std::collections::BTreeMap;

/// The shares of what a map shows that its marks may cover, and still be its land.
const MOST_OF_WATER: f32 = 0.3;
const LEAST_OF_LAND: f32 = 0.7;
/// The share of its land that may be in whole islands with no mark on them.
const MOST_MISSED: f32 = 0.07;

pub struct Choice {
    pub islands: Islands,
    pub reading: Reading,
    /// Whether it goes by how the map looks, and so was never meant as land at any scale.
    pub is_by_sight: bool,
}

pub fn choose(drawing: &Drawing<'_>, options: &ImportOptions, map: &MapFile) -> Result<Choice> {
    let solid = named(drawing, &options.solid)?;
    if !options.water_tiles.is_empty() {
        return by_water_tiles(drawing, &solid, &options.water_tiles);
    } else if !solid.is_empty() {
        return by_layers(drawing, &solid, map);
    }
    let (marked, unclear) = marks(drawing);
    let is_declared = |chosen: &Chosen<'_>| {
        let is_drawn_land = |object: &Object| object.tag.is_island() && !is_sprite(object);
        let objects = chosen.layer.objects();
        objects.iter().any(is_drawn_land)
            || !objects.is_empty() && chosen.layer.tags.iter().any(Tag::is_island)
    };
    // With --invert the marks are taken at their word, so it suits a walkers' barrier whether or
    // not that would have been noticed.
    let is_barrier =
        options.invert && marked.iter().any(|chosen| chosen.layer.likeness() == Likeness::Marked);
    if is_barrier
        || marked.iter().any(is_declared)
        || drawing.root.properties().get(EXTRAS).is_some()
    {
        return by_layers(drawing, &marked, map);
    }

    let seen = Survey::of(drawing, &scenery(drawing), &[])
        .filter(|survey| survey.unknown < 0.5 && survey.water > 0.0);
    let candidates = match &unclear[..] {
        [_] if marked.is_empty() => &unclear,
        _ => &marked,
    };
    if !candidates.is_empty() {
        let choice = by_layers(drawing, candidates, map)?;
        let is_guess_at_tiles = marked.is_empty() && unclear[0].layer.objects().is_empty();
        let overrules = |survey: &Survey| {
            let is_all_ripples = is_guess_at_tiles && survey.water == 1.0;
            survey.shows_water && (is_all_ripples || choice.is_by_sight)
                || are_for_walkers(drawing, &coast(drawing, &choice.islands), survey)
        };
        if !seen.as_ref().is_some_and(overrules) {
            return Ok(choice);
        }
    }
    match seen {
        Some(survey)
            if survey.shows_water
                || survey.unknown == 0.0 && (unclear.len() < 2 || survey.water < 1.0) =>
        {
            let remedy = match marked.first() {
                Some(chosen) if !chosen.marked_only => format!(
                    "--solid \"{}\" takes that layer instead, and --water-tile names the water",
                    chosen.layer.path()
                ),
                _ => "--water-tile names the water, and --solid the land's layers".to_owned(),
            };
            by_sight(drawing, &survey, "whatever does not look like water", remedy)
        }
        _ if unclear.len() > 1 => {
            let paths: Vec<_> = unclear.iter().map(|chosen| chosen.layer.path()).collect();
            let cause = format!(
                "it is not clear which layers are land; name them with --solid. The layers are \"{}\"",
                paths.join("\", \"")
            );
            Err(Diagnostic::in_file(&drawing.source.name, cause).offering(paths))
        }
        _ => by_commonest_tile(drawing, &scenery(drawing)),
    }
}

/// Marks on much of the water keep walkers out of it, and marks on little of the land are its trees
/// and houses. But a jetty or two in the picture does not outweigh islands that are only marked.
fn are_for_walkers(drawing: &Drawing<'_>, marks: &Coast, survey: &Survey) -> bool {
    let (Agreement { of_land, of_water }, land) = (survey.compare(marks), 1.0 - survey.water);
    let shows_land = land > 0.5 * (of_land * land + of_water * survey.water);
    let misses_islands = || {
        let (regions, area) = (survey.regions(drawing).unwrap_or_default(), |region: &Region| {
            outline::signed_area(&region.outline) as f32
        });
        let is_missed = |region: &&Region| {
            area(region) > 12.0 * drawing.cell_size().element_product()
                && !marks.overlaps(&region.outline)
        };
        regions.iter().filter(is_missed).map(area).sum::<f32>()
            > MOST_MISSED * land * drawing.size.element_product()
    };
    let is_on_water =
        land > 0.0 && of_water > 2.0 * MOST_OF_WATER || shows_land && of_water > MOST_OF_WATER;
    if !survey.shows_water {
        // A few empty cells under a room's walls are no sea.
        return is_on_water && survey.water > 0.25;
    }
    is_on_water
        || shows_land
            && (of_land < LEAST_OF_LAND || of_land < 1.0 - MOST_MISSED && misses_islands())
}

/// Layers that leave no gap hold the sea as well, and are read tile by tile.
fn by_layers(drawing: &Drawing<'_>, chosen: &[Chosen<'_>], map: &MapFile) -> Result<Choice> {
    let paths: Vec<_> = chosen
        .iter()
        .map(|chosen| {
            format!(
                "{}\"{}\"",
                if chosen.marked_only { "what is marked solid in " } else { "" },
                chosen.layer.path()
            )
        })
        .collect();
    if chosen.iter().any(|&chosen| land::covers_all(drawing, chosen)) {
        let layers: Vec<_> = chosen.iter().map(|chosen| chosen.layer).collect();
        return match Survey::of(drawing, &layers, &[]).filter(|survey| survey.water > 0.0) {
            Some(survey) => by_sight(
                drawing,
                &survey,
                &format!("whatever does not look like water in {}", paths.join(", ")),
                "--water-tile names the water".to_owned(),
            ),
            None => by_commonest_tile(drawing, &layers),
        };
    }
    let land = if paths.is_empty() {
        "nowhere".to_owned()
    } else {
        format!("taken from {}", paths.join(", "))
    };
    let remedy = "--solid names other layers, and --invert swaps land and water".to_owned();
    Ok(Choice {
        islands: land::islands(drawing, chosen, map)?,
        reading: Reading { land, remedy },
        is_by_sight: false,
    })
}

fn by_water_tiles(drawing: &Drawing<'_>, solid: &[Chosen<'_>], tiles: &[u32]) -> Result<Choice> {
    let all: Vec<_> = drawing.layers.iter().collect();
    let counts = tile_counts(&all);
    if let Some(unused) =
        tiles.iter().find(|tile| !counts.iter().any(|(number, _)| number == *tile))
    {
        let commonest: Vec<_> =
            counts.iter().take(5).map(|(number, _)| number.to_string()).collect();
        let advice = if counts.is_empty() {
            "it has no tiles at all".to_owned()
        } else {
            format!("its commonest are {}", commonest.join(", "))
        };
        return Err(Diagnostic::in_file(
            &drawing.source.name,
            format!("--water-tile {unused} is nowhere on the map; {advice}"),
        ));
    }
    let others = if solid.is_empty() {
        scenery(drawing)
    } else {
        solid.iter().map(|chosen| chosen.layer).collect()
    };
    let counts = |layer: &&Layer| {
        let has_water = || layer.tile_counts().keys().any(|number| tiles.contains(number));
        others.iter().any(|other| std::ptr::eq(*other, *layer)) || solid.is_empty() && has_water()
    };
    let survey = surveyed(drawing, &all.into_iter().filter(counts).collect::<Vec<_>>(), tiles)?;
    let listed: Vec<_> = tiles.iter().map(u32::to_string).collect();
    let land = format!("all but tile {}", listed.join(" and "));
    let choice = by_sight(drawing, &survey, &land, "--water-tile may name more".to_owned())?;
    Ok(Choice { is_by_sight: false, ..choice })
}

fn by_commonest_tile(drawing: &Drawing<'_>, layers: &[&Layer]) -> Result<Choice> {
    let Some(&(commonest, _)) = tile_counts(layers).first() else {
        let reading =
            Reading { land: "nowhere".to_owned(), remedy: "--solid names its layers".to_owned() };
        return Ok(Choice { islands: Islands::new(), reading, is_by_sight: false });
    };
    let land =
        format!("all but tile {commonest}, a guess, as nothing is called water or looks like it");
    by_sight(
        drawing,
        &surveyed(drawing, layers, &[commonest])?,
        &land,
        "--water-tile names the water".to_owned(),
    )
}

fn by_sight(drawing: &Drawing<'_>, survey: &Survey, land: &str, remedy: String) -> Result<Choice> {
    let islands: Islands = Island::default()
        .shaped(survey.regions(drawing)?)
        .into_iter()
        .map(|island| (island, None))
        .collect();
    let land =
        if islands.is_empty() { format!("{land}, which leaves open sea") } else { land.to_owned() };
    Ok(Choice { islands, reading: Reading { land, remedy }, is_by_sight: true })
}

fn surveyed(drawing: &Drawing<'_>, layers: &[&Layer], water_tiles: &[u32]) -> Result<Survey> {
    let too_much = || {
        Diagnostic::in_file(
            &drawing.source.name,
            "its tiles lie too many deep to be read one by one; name the land's layers with --solid",
        )
    };
    Survey::of(drawing, layers, water_tiles).ok_or_else(too_much)
}

/// The layers that show the ground: not hidden, faint, an overlay or a collision layer.
fn scenery<'a>(drawing: &'a Drawing<'_>) -> Vec<&'a Layer> {
    let shows = |layer: &&Layer| {
        !matches!(layer.content, Content::Objects(_))
            && layer.opacity > 0.45
            && !layer.tags.iter().any(Tag::is_overlay)
            && (layer.likeness() != Likeness::Marked || layer.tags.iter().any(Tag::is_island))
    };
    drawing.layers.iter().filter(shows).collect()
}

/// What is marked or named as land, and the layers of which nothing is said that might be land.
fn marks<'a>(drawing: &'a Drawing<'_>) -> (Vec<Chosen<'a>>, Vec<Chosen<'a>>) {
    let those = |likeness: Likeness, marked_only: bool| -> Vec<_> {
        let layers = drawing.layers.iter().filter(|layer| layer.likeness() == likeness);
        layers
            .map(|layer| Chosen { layer, marked_only })
            .filter(|&chosen| land::gives_any(drawing, chosen))
            .collect()
    };
    let is_drawn = |object: &Object| object.likeness() == Likeness::Marked && !is_sprite(object);
    let partly = [those(Likeness::Unclear, true), those(Likeness::Scenery, true)].concat();
    let (marked_objects, marked_tiles): (Vec<_>, Vec<_>) =
        partly.into_iter().partition(|chosen| chosen.layer.objects().iter().any(is_drawn));
    let (sure, mut named) =
        ([those(Likeness::Marked, false), marked_objects].concat(), those(Likeness::Named, false));
    if sure.iter().any(|&chosen| !land::is_only_a_frame(drawing, chosen)) {
        // Collision shapes are trusted over picture tiles.
        named.retain(|chosen| chosen.layer.chunks().is_empty());
        return ([sure, named].concat(), Vec::new());
    }
    named.extend(marked_tiles);
    let mut unclear = those(Likeness::Unclear, false);
    unclear.retain(|&chosen| {
        let Chosen { layer, .. } = chosen;
        let is_sprites = layer.objects().iter().any(is_sprite);
        // A layer with no gap in it is the backdrop.
        layer.opacity > 0.0
            && !is_sprites
            && !layer.tags.iter().any(Tag::is_overlay)
            && !land::covers_all(drawing, chosen)
    });
    if named.is_empty() && !sure.is_empty() && unclear.len() == 1 {
        named.append(&mut unclear);
    }
    ([sure, named].concat(), unclear)
}

/// A group's name stands for all its layers.
fn named<'a>(drawing: &'a Drawing<'_>, solid: &[String]) -> Result<Vec<Chosen<'a>>> {
    let is_called = |layer: &Layer, name: &str| {
        names::same(&layer.path(), name)
            || layer.tags.iter().any(|tag| names::same(&tag.name, name))
    };
    if let Some(name) =
        solid.iter().find(|name| !drawing.layers.iter().any(|layer| is_called(layer, name)))
    {
        let paths: Vec<_> = drawing.layers.iter().map(Layer::path).collect();
        return Err(Diagnostic::in_file(
            &drawing.source.name,
            names::unknown("layer", name, paths.iter().map(String::as_str)),
        ));
    }
    let layers =
        drawing.layers.iter().filter(|layer| solid.iter().any(|name| is_called(layer, name)));
    Ok(layers.map(|layer| Chosen { layer, marked_only: false }).collect())
}

fn is_sprite(object: &Object) -> bool {
    matches!(object.figure, Figure::Tile(..))
}

/// The commonest first.
fn tile_counts(layers: &[&Layer]) -> Vec<(u32, usize)> {
    let mut counts = BTreeMap::<u32, usize>::new();
    for (number, count) in layers.iter().flat_map(|layer| layer.tile_counts()) {
        *counts.entry(number).or_default() += count;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn coast(drawing: &Drawing<'_>, islands: &Islands) -> Coast {
    let region = |(island, _): &(Island, _)| Region {
        outline: island.outline.clone(),
        holes: island.holes.clone(),
    };
    Coast::new(&islands.iter().map(region).collect::<Vec<_>>(), Bounds::of_size(drawing.size))
}
