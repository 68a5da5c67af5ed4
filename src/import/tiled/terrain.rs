//! What a tileset's terrains and Wang sets say of its tiles.

use super::element::Element;
use super::metadata::{LandOrWater, surface_by_name};
use std::collections::BTreeMap;

/// What a tile is at its top, and on clockwise at each corner and side.
pub type Corners = [Option<LandOrWater>; 8];

/// The corners of each tile of which something is known, by its id. A number that makes no sense
/// says nothing.
pub fn read(tileset: &Element) -> BTreeMap<u32, Corners> {
    let mut found = BTreeMap::new();
    // Before Tiled 1.5, a tile had four terrains: row by row, and counted from 0.
    let terrains = surfaces(tileset.all("terraintypes").flat_map(|list| list.all("terrain")), "");
    for tile in tileset.all("tile") {
        let ids = numbers(tile.attribute("terrain").unwrap_or_default());
        let [top_left, top_right, bottom_left, bottom_right] = std::array::from_fn(|place| {
            let id = ids.get(place).copied().flatten()?;
            terrains.get(id).copied().flatten()
        });
        let corners = [None, top_right, None, bottom_right, None, bottom_left, None, top_left];
        merge(&mut found, tile.attribute("id"), corners);
    }
    for set in tileset.all("wangsets").flat_map(|list| list.all("wangset")) {
        let name = set.attribute("name").unwrap_or_default();
        // Old sets have one list of colours for sides, and another for corners.
        let colours = ["wangedgecolor", "wangcornercolor"]
            .map(|old| surfaces(set.all("wangcolor").chain(set.all(old)), name));
        for tile in set.all("wangtile") {
            let ids = wang_ids(tile.attribute("wangid").unwrap_or_default());
            let corners = std::array::from_fn(|place| {
                // Colours are counted from 1, and 0 is none.
                let id = ids.get(place).copied().flatten()?.checked_sub(1)?;
                colours[place % 2].get(id).copied().flatten()
            });
            merge(&mut found, tile.attribute("tileid"), corners);
        }
    }
    found.retain(|_, corners| corners.iter().any(Option::is_some));
    found
}

/// Adds to what is known of a tile's corners. What was said first stands.
fn merge(found: &mut BTreeMap<u32, Corners>, id: Option<&str>, corners: Corners) {
    let Some(id) = id.and_then(|id| id.parse().ok()) else { return };
    for (known, new) in found.entry(id).or_default().iter_mut().zip(corners) {
        *known = known.or(new);
    }
}

fn numbers(text: &str) -> Vec<Option<usize>> {
    text.split(',').take(8).map(|part| part.trim().parse().ok()).collect()
}

/// A Wang id is a list of numbers, or in old files one hexadecimal digit for each, from the right.
fn wang_ids(text: &str) -> Vec<Option<usize>> {
    match text.strip_prefix("0x") {
        Some(digits) => {
            digits.chars().rev().map(|digit| Some(digit.to_digit(16)? as usize)).collect()
        }
        None => numbers(text),
    }
}

/// What each colour's name says that it is. A set's only colour goes by the set's name if its own
/// does not tell.
fn surfaces<'a>(colours: impl Iterator<Item = &'a Element>, set: &str) -> Vec<Option<LandOrWater>> {
    let found: Vec<_> = colours
        .map(|colour| surface_by_name(colour.attribute("name").unwrap_or_default()))
        .collect();
    if found == [None] { vec![surface_by_name(set)] } else { found }
}
