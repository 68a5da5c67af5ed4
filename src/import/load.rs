//! Loads a map of any format, which is told from a file's contents and not from its name.

use super::assets::{Assets, FileFormat};
use super::imported::{ImportOptions, Imported};
use super::{fleets, geojson, tiled};
use crate::files;
use crate::map::MapFile;
use crate::rules::{Rules, colliders};
use crate::scenario::{Scenario, compile_with};
use crate::text::json::Document;
use crate::text::{Checked, Diagnostic, Result, Source, ValidationError, Warnings, ensure, names};
use std::collections::BTreeMap;
use std::path::Path;

pub fn from_tiled(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    let (map, assets, locate) = tiled::import(source, options, warnings)?.into_parts(source);
    complete(map, assets, source, &locate, warnings)
}

pub fn from_json(
    document: &Document,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    let source = document.source();
    if document.has("size") || !(document.has("layers") || document.has("type")) {
        let map = MapFile::FORMAT.read(document, warnings)?;
        complete(
            map,
            Assets::of(source, FileFormat::Map),
            source,
            &|error| document.locate(error),
            warnings,
        )
    } else if document.has("layers") {
        from_tiled(source, options, warnings)
    } else {
        let map = geojson::import(document, options.width, warnings)?;
        let (map, _, locate) = Imported::new(map).into_parts(source);
        complete(map, Assets::of(source, FileFormat::GeoJson), source, &locate, warnings)
    }
}

/// Finds the map's rules, gives it fleets if it has none, and compiles it.
fn complete(
    map: MapFile,
    mut assets: Assets,
    source: &Source,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    let mut rules = Rules::shipped();
    if let Some(name) = &map.colliders {
        let own = read_rules(name, source).map_err(|error| locate(&error.under("colliders")))?;
        rules.colliders = colliders::read(Some(&own), warnings)?.groups;
        assets.files.extend(own.path);
    }

    let needs_fleets = map.ships.is_empty() && map.check_size().is_ok();
    let compiled = compile_with(map, rules, |map, coast| {
        if needs_fleets {
            map.ships = fleets::place(map, coast)?;
        }
        Ok(())
    });
    let scenario = compiled.map_err(|error| locate(&error))?;
    if needs_fleets {
        let each = scenario.ships.len() / 2;
        let note = format!("the map has no ships, so red and blue get {each} each, in open water");
        warnings.note(Diagnostic::in_file(&source.name, note));
    }
    warn_of_twin_teams(&scenario, locate, warnings);
    Ok((scenario, assets))
}

/// Reads the `.set` file that a map names.
fn read_rules(name: &str, map: &Source) -> Checked<Source> {
    let climbs = name.trim().starts_with(['/', '\\'])
        || name.contains(':')
        || name.split(['/', '\\']).any(|step| step.trim() == "..");
    ensure!(
        !climbs && names::folded(name).ends_with(".set"),
        "\"{name}\" must be the name of a .set file beside the map"
    );
    ensure!(map.path.is_some(), "this map is not a file, so \"{name}\" is not beside it");
    let path = files::beside(map.folder().unwrap_or(Path::new("")), name);
    ensure!(files::is_file(&path) || !files::exists(&path), "\"{name}\" is not a file");
    files::read(&path).map_err(ValidationError::new)
}

/// A stray mark in a team's name quietly makes a new team.
fn warn_of_twin_teams(
    scenario: &Scenario,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) {
    let mut seen = BTreeMap::new();
    for team in scenario.fleets() {
        let name = &scenario.teams[team.0];
        let letters: String = names::folded(name)
            .chars()
            .filter(|c| !c.is_ascii_punctuation() && *c != ' ')
            .collect();
        if let Some((twin, ship)) =
            seen.insert(letters, name).zip(scenario.first_fleet(team).next())
        {
            let cause = format!("\"{name}\" is a team of its own; did you mean \"{twin}\"?");
            warnings.add(|| {
                locate(&ValidationError::new(cause).under("team").under(ship.0).under("ships"))
            });
        }
    }
}
