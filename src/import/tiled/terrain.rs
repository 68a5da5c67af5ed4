//! What a tileset's terrains and Wang sets say of its tiles.

use super::element::Element;
use super::metadata::{LandOrWater, surface_by_name};
use std::collections::BTreeMap;

/// What a tile is at its top, and on clockwise at each corner and side.
pub type Corners = [Option<LandOrWater>; 8];

/// Only tiles of which something is known. A number that makes no sense says nothing.
pub fn read(tileset: &Element) -> BTreeMap<u32, Corners> {
    let mut found = BTreeMap::new();
    let mut note = |id: Option<&str>, corners: Corners| {
        if let Some(id) = id.and_then(|id| id.parse().ok()) {
            let known: &mut Corners = found.entry(id).or_default();
            known.iter_mut().zip(corners).for_each(|(known, new)| *known = known.or(new));
        }
    };
    let numbers = |text: &str| -> Vec<Option<usize>> {
        text.split(',').take(8).map(|part| part.trim().parse().ok()).collect()
    };

    // Before Tiled 1.5: four terrains a tile, row by row, counted from 0.
    let terrains = surfaces(tileset.all("terraintypes").flat_map(|list| list.all("terrain")), "");
    for tile in tileset.all("tile") {
        let ids = numbers(tile.attribute("terrain").unwrap_or_default());
        let corner = |place: usize| *terrains.get((*ids.get(place)?)?)?;
        note(
            tile.attribute("id"),
            [None, corner(1), None, corner(3), None, corner(2), None, corner(0)],
        );
    }
    for set in tileset.all("wangsets").flat_map(|list| list.all("wangset")) {
        let name = set.attribute("name").unwrap_or_default();
        let colours = ["wangedgecolor", "wangcornercolor"]
            .map(|old| surfaces(set.all("wangcolor").chain(set.all(old)), name));
        for tile in set.all("wangtile") {
            let text = tile.attribute("wangid").unwrap_or_default();
            let ids = match text.strip_prefix("0x") {
                Some(digits) => {
                    digits.chars().rev().map(|digit| Some(digit.to_digit(16)? as usize)).collect()
                }
                None => numbers(text),
            };
            let surface =
                |place: usize| *colours[place % 2].get((*ids.get(place)?)?.checked_sub(1)?)?;
            note(tile.attribute("tileid"), std::array::from_fn(surface));
        }
    }
    found.retain(|_, corners| corners.iter().any(Option::is_some));
    found
}

/// The first colour of a set, if it has no name that tells, goes by the set's.
fn surfaces<'a>(colours: impl Iterator<Item = &'a Element>, set: &str) -> Vec<Option<LandOrWater>> {
    let mut found: Vec<_> = colours
        .map(|colour| surface_by_name(colour.attribute("name").unwrap_or_default()))
        .collect();
    if let [only @ None] = &mut found[..] {
        *only = surface_by_name(set);
    }
    found
}
