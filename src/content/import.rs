//! One door for every map format. The format is told from a file's contents, not from its name.

use super::diagnostic::{Diagnostic, Result, ValidationError, Warnings};
use super::json::Document;
use super::map::MapFile;
use super::rules::rules_for;
use super::scenario::Scenario;
use super::source::Source;
use super::tiled::{self, Art};
use super::{geojson, names};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// How to read formats that leave something open.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// Exactly the Tiled layers that are land. With none, they are chosen.
    pub solid: Vec<String>,
    pub metres_per_tile: Option<f32>,
    /// Metres across a map made from GeoJSON.
    pub width: Option<f32>,
    /// Whether to gather a Tiled map's pictures.
    pub art: bool,
}

/// A map from another format.
pub struct Imported {
    pub map: MapFile,
    pub art: Art,
    /// Other files that went into it.
    pub files: Vec<PathBuf>,
    /// Byte offsets of the entries of the map's lists.
    places: BTreeMap<(String, usize), usize>,
}

impl Imported {
    pub fn new(map: MapFile) -> Self {
        Self { map, art: Art::default(), files: Vec::new(), places: BTreeMap::new() }
    }

    /// Notes where an entry of one of the map's lists was written.
    pub fn place(&mut self, list: &str, index: usize, offset: usize) {
        self.places.insert((list.to_owned(), index), offset);
    }

    fn check(self, source: &Source, warnings: &mut Warnings) -> Result<Scenario> {
        let locate = |error: &ValidationError| {
            let mut path = error.path();
            let entry = (
                path.next().unwrap_or_default().to_owned(),
                path.next().and_then(|index| index.parse().ok()).unwrap_or(0),
            );
            match self.places.get(&entry) {
                Some(&offset) => source.diagnose(offset, &error.cause),
                None => Diagnostic::in_file(&source.name, &error.cause),
            }
        };
        let mut scenario = check(self.map, source, &locate, warnings)?;
        scenario.art = self.art;
        scenario.files.extend(self.files);
        Ok(scenario)
    }
}

pub fn from_tiled(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Scenario> {
    tiled::import(source, options, warnings)?.check(source, warnings)
}

pub fn from_json(
    document: &Document,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Scenario> {
    let source = document.source();
    let keys = document.keys();
    let has = |key: &str| keys.iter().any(|known| known == key);
    if has("layers") && !has("size") {
        from_tiled(source, options, warnings)
    } else if has("type") && !has("size") {
        Imported::new(geojson::import(document, options.width, warnings)?).check(source, warnings)
    } else {
        check(MapFile::read(document, warnings)?, source, &|error| document.locate(error), warnings)
    }
}

fn check(
    map: MapFile,
    source: &Source,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) -> Result<Scenario> {
    let (rules, rules_file) = rules_for(&map, source.folder.as_deref(), locate, warnings)?;
    let had_ships = !map.ships.is_empty();
    let mut scenario = Scenario::new(map, rules).map_err(|error| locate(&error))?;
    if !had_ships {
        let note = format!(
            "the map has no ships, so red and blue get {} each, in open water",
            scenario.ships.len() / 2
        );
        warnings.note(Diagnostic::in_file(&source.name, note));
    }
    warn_of_twin_teams(&scenario, locate, warnings);
    scenario.files.extend(rules_file);
    Ok(scenario)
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
        if let Some((twin, ship)) = seen.insert(letters, name).zip(scenario.fleet(team).next()) {
            let cause = format!("\"{name}\" is a team of its own; did you mean \"{twin}\"?");
            warnings.add(|| {
                locate(&ValidationError::new(cause).under("team").under(ship.0).under("ships"))
            });
        }
    }
}
