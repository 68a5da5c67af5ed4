//! Loads a map of any format, which is told from a file's contents and not from its name.

use super::assets::{Assets, FileFormat};
use super::imported::{Grows, ImportOptions, Imported, Reading, Scale};
use super::{geo, tiled};
use crate::files;
use crate::fleets;
use crate::map::MapFile;
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::text::json::Document;
use crate::text::{Checked, Diagnostic, Result, Source, ValidationError, Warnings, ensure, names};
use std::collections::BTreeMap;
use std::path::Path;

/// A map that is ready to play.
struct Loaded {
    scenario: Scenario,
    assets: Assets,
    /// See [`fleets::Placed::crowding`].
    crowding: usize,
}

enum Failure {
    /// It has no ships, and no water that would hold two.
    NoRoom(Diagnostic),
    Other(Diagnostic),
}

pub fn from_tiled(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    warn_of_idle_flags(source, options, &["--width", "--bbox"], warnings);
    from_import(source, options, warnings, &|options, warnings| {
        tiled::import(source, options, warnings)
    })
}

pub fn from_json(
    document: &Document,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    const TILED_FLAGS: [&str; 3] = ["--solid", "--water-tile", "--metres-per-tile"];
    let source = document.source();
    if is_tiled(document) {
        return from_tiled(source, options, warnings);
    }
    warn_of_idle_flags(source, options, &TILED_FLAGS, warnings);
    if geo::is_geographic(document) {
        return from_import(source, options, warnings, &|options, warnings| {
            geo::import(document, options, warnings)
        });
    }
    warn_of_idle_flags(source, options, &["--width", "--bbox"], warnings);
    let (map, assets) =
        (MapFile::FORMAT.read(document, warnings)?, Assets::of(source, FileFormat::Map));
    match complete(map, assets, source, options, &|error| document.locate(error), warnings) {
        Ok(Loaded { scenario, assets, .. }) => Ok((scenario, assets)),
        Err(Failure::NoRoom(error)) => {
            Err(error.advising("enlarge its size, or give it less land"))
        }
        Err(Failure::Other(error)) => Err(error),
    }
}

fn is_tiled(document: &Document) -> bool {
    document.has("layers") && !document.has("size")
}

/// Whether it is a Tiled map or geographic data.
pub fn is_foreign(document: &Document) -> bool {
    is_tiled(document) || geo::is_geographic(document)
}

/// A Tiled map or geographic data as a map, whether or not that can be played.
pub fn unchecked(source: &Source, options: &ImportOptions) -> Result<MapFile> {
    let warnings = &mut Warnings::default();
    let document = (!source.is_xml()).then(|| Document::parse(source.clone())).transpose()?;
    let Imported { mut map, mut assets, .. } = match &document {
        Some(document) if !is_tiled(document) => geo::import(document, options, warnings)?,
        _ => tiled::import(source, options, warnings)?,
    };
    reshape(&mut map, &mut assets, options)?;
    Ok(map)
}

/// Imports a map, and does so again at larger scales if its fleets need the room.
fn from_import(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
    import: &dyn Fn(&ImportOptions, &mut Warnings) -> Result<Imported>,
) -> Result<(Scenario, Assets)> {
    let say = |text: String| Diagnostic::in_file(&source.name, text);
    let load = |mut imported: Imported, warnings: &mut Warnings| {
        if let Some(Reading { land, remedy }) = imported.reading.take() {
            warnings.note(say(match options.invert {
                false => format!("land is {land}; {remedy}"),
                true => format!("with --invert, water is {land}"),
            }));
        }
        let (map, assets, locate) = imported.into_parts(source);
        complete(map, assets, source, options, &locate, warnings)
    };
    let before = warnings.clone();
    let imported = import(options, warnings)?;
    let Scale { flag, metres, grows } = imported.scale;
    let cramped = match load(imported, warnings) {
        Err(Failure::Other(error)) => return Err(error),
        Ok(Loaded { scenario, assets, crowding: 0 }) => return Ok((scenario, assets)),
        Ok(loaded) => Ok(loaded),
        Err(Failure::NoRoom(error)) => Err(error),
    };
    let (mut roomy, mut least) =
        (None, cramped.as_ref().map_or(usize::MAX, |loaded| loaded.crowding));
    for larger in [2.0, 4.0, 8.0].map(|times| times * metres) {
        let options =
            ImportOptions { metres_per_tile: Some(larger), width: Some(larger), ..options.clone() };
        let mut warnings = before.clone();
        let Some(imported) = (least > 0).then(|| import(&options, &mut warnings).ok()).flatten()
        else {
            break;
        };
        if let Some(loaded) =
            load(imported, &mut warnings).ok().filter(|loaded| loaded.crowding < least)
        {
            (least, roomy) = (loaded.crowding, Some((larger, loaded, warnings)));
        }
    }
    match (cramped, roomy) {
        (cramped, Some((larger, loaded, its_warnings)))
            if grows == Grows::IfCramped || grows == Grows::IfItMust && cramped.is_err() =>
        {
            *warnings = its_warnings;
            warnings.note(say(format!(
                "its water is narrow, so it is enlarged as if by {flag} {larger}"
            )));
            Ok((loaded.scenario, loaded.assets))
        }
        (Ok(cramped), roomy) => {
            warnings.notes.extend(roomy.map(|(larger, ..)| {
                say(format!("the fleets are cramped; {flag} {larger} gives them more room"))
            }));
            Ok((cramped.scenario, cramped.assets))
        }
        (Err(error), Some((larger, ..))) => Err(error.advising(&format!("give {flag} {larger}"))),
        (Err(error), None) if options.invert => Err(error.advising("leave out --invert")),
        (Err(error), None) => Err(error.advising(&format!(
            "give --invert if its land is really water, or a {flag} of more than {}",
            8.0 * metres
        ))),
    }
}

fn warn_of_idle_flags(
    source: &Source,
    options: &ImportOptions,
    idle: &[&str],
    warnings: &mut Warnings,
) {
    for flag in options.flags().filter(|flag| idle.contains(flag)) {
        warnings.add(|| {
            Diagnostic::in_file(&source.name, format!("{flag} does nothing for this kind of map"))
        });
    }
}

/// Finds the map's rules, gives it fleets if it has none, and compiles it.
fn complete(
    mut map: MapFile,
    mut assets: Assets,
    source: &Source,
    options: &ImportOptions,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) -> Result<Loaded, Failure> {
    let (rules, own) = rules_of(&map, source, locate, warnings).map_err(Failure::Other)?;
    assets.files.extend(own.and_then(|own| own.path));
    reshape(&mut map, &mut assets, options).map_err(|error| Failure::Other(locate(&error)))?;

    let needs_fleets = map.ships.is_empty();
    let (compiled, crowding) = fleets::launch(map, rules);
    let scenario = compiled.map_err(|error| match locate(&error) {
        error if crowding.is_none() && error.each().count() == 1 => Failure::NoRoom(error),
        error => Failure::Other(error),
    })?;
    if needs_fleets {
        let each = scenario.ships.len() / 2;
        let note = format!("the map has no ships, so red and blue get {each} each, in open water");
        warnings.note(Diagnostic::in_file(&source.name, note));
    }
    warn_of_twin_teams(&scenario, locate, warnings);
    Ok(Loaded { scenario, assets, crowding: crowding.unwrap_or_default() })
}

fn reshape(map: &mut MapFile, assets: &mut Assets, options: &ImportOptions) -> Checked {
    if options.invert {
        map.invert()?;
    }
    if let Some(part) = options.crop {
        let corner = map.crop(part);
        let sprites = assets.art.layers.iter_mut().flatten();
        sprites.flat_map(|sprite| &mut sprite.corners).for_each(|at| *at -= corner);
    }
    Ok(())
}

/// The rules that a map is played under, and the `.set` file that it names.
pub fn rules_of(
    map: &MapFile,
    source: &Source,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) -> Result<(Rules, Option<Source>)> {
    let own = map.colliders.as_ref().map(|name| read_rules(name, source)).transpose();
    let own = own.map_err(|error| locate(&error.under("colliders")))?;
    Ok((Rules::with_colliders(own.as_ref(), warnings)?, own))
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
