//! From a map as it was read to one that can be played: its rules, its crop and its fleets.

use super::assets::Assets;
use super::imported::ImportOptions;
use super::linked_rules::rules_of;
use super::renumbering::{EntryKeys, Renumbering};
use crate::fleets;
use crate::geometry::Vec2;
use crate::map::MapFile;
use crate::scenario::Scenario;
use crate::text::{Checked, Diagnostic, Source, ValidationError, Warnings, names};
use std::collections::BTreeMap;

pub struct CompletedMap {
    pub scenario: Scenario,
    pub assets: Assets,
    /// This is 0 if the fleets have room to manoeuvre, and more the less room they have.
    pub crowding: usize,
}

pub enum CompletionError {
    /// The map has no ships, and no water that would hold two.
    NoRoom(Diagnostic),
    Other(Diagnostic),
}

/// Finds the map's rules, gives it fleets if it has none, and compiles it.
pub fn complete(
    mut map: MapFile,
    mut assets: Assets,
    source: &Source,
    options: &ImportOptions,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) -> Result<CompletedMap, CompletionError> {
    let (rules, rules_file) =
        rules_of(&map, source, locate, warnings).map_err(CompletionError::Other)?;
    assets.files.extend(rules_file.and_then(|file| file.path));
    let written = EntryKeys::of(&map);
    swap_and_crop(&mut map, &mut assets, options)
        .map_err(|error| CompletionError::Other(locate(&error)))?;
    let renumbering = Renumbering::between(&written, &EntryKeys::of(&map));
    let locate = &|error: &ValidationError| locate(&renumbering.as_written(error));

    let needs_fleets = map.ships.is_empty();
    let (compiled, crowding) = fleets::compile_with_fleets(map, rules);
    let scenario = compiled.map_err(|error| {
        let error = locate(&error);
        let lacks_only_room = crowding.is_none() && error.each().count() == 1;
        if lacks_only_room { CompletionError::NoRoom(error) } else { CompletionError::Other(error) }
    })?;
    scenario.check_written_orders().map_err(|error| CompletionError::Other(locate(&error)))?;
    for warning in scenario.idle_keys() {
        warnings.add(|| locate(&warning));
    }
    if needs_fleets && let [first, .., last] = &scenario.map.ships[..] {
        let each = scenario.ships.len() / 2;
        let sides = format!("{} and {}", first.team, last.team);
        let note = format!("the map has no ships, so {sides} get {each} each, in open water");
        warnings.note(Diagnostic::in_file(&source.name, note));
    }
    warn_of_twin_teams(&scenario, locate, warnings);
    Ok(CompletedMap { scenario, assets, crowding: crowding.unwrap_or_default() })
}

/// Swaps land and water, and crops the map with its art, as far as the options ask for that.
pub fn swap_and_crop(map: &mut MapFile, assets: &mut Assets, options: &ImportOptions) -> Checked {
    if options.invert {
        map.invert()?;
    }
    leave_out_land_at(map, &options.water_places);
    if let Some(part) = options.crop {
        let origin = map.crop(part);
        for sprite in assets.art.layers.iter_mut().flatten() {
            sprite.corners = sprite.corners.map(|corner| corner - origin);
        }
    }
    Ok(())
}

/// Takes away each piece of land that lies on one of the places, which are in shares of the map's size.
fn leave_out_land_at(map: &mut MapFile, places: &[Vec2]) {
    let size = map.size;
    map.islands.retain(|island| !places.iter().any(|&place| island.contains(place * size)));
}

/// A stray mark in a team's name quietly makes a new team.
fn warn_of_twin_teams(
    scenario: &Scenario,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) {
    let mut names_by_letters = BTreeMap::new();
    for team in scenario.fleets() {
        let name = &scenario.teams[team.0];
        let letters =
            names::folded(name).replace(|c: char| c.is_ascii_punctuation() || c == ' ', "");
        if let Some(twin) = names_by_letters.insert(letters, name)
            && let Some(ship) = scenario.first_fleet(team).next()
        {
            let cause = format!("\"{name}\" is a team of its own; did you mean \"{twin}\"?");
            let problem = ValidationError::new(cause).under("team").under(ship.0).under("ships");
            warnings.add(|| locate(&problem));
        }
    }
}
