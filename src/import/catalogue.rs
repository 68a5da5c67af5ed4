//! Maps that can be asked for by name: the shipped ones, and those in the user's folder.

use super::map_copy::MapCopy;
use crate::files;
use crate::text::{Diagnostic, Result, Warnings, names};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A name that begins so is always that of a shipped map.
const SHIPPED: &str = "shipped:";

macro_rules! shipped {
    ($($folder:literal: $($name:literal),*);* $(;)?) => {
        Listing {
            maps: &[$($(
                ($name, include_str!(concat!("../../maps/", $folder, $name, ".json")))
            ),*),*],
            runs: &[$(($folder, &[$($name),*])),*],
        }
    };
}

/// A shipped map's name and text. A lesson's or a mission's name is also its id.
pub type Shipped = (&'static str, &'static str);

struct Listing {
    maps: &'static [Shipped],
    /// Each run of maps that share a folder: that folder, and their names.
    runs: &'static [(&'static str, &'static [&'static str])],
}

/// A kind of shipped map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Skirmishes,
    /// The lessons and the missions, which are played in one order from the easiest.
    Missions,
}

impl Shelf {
    pub fn all_maps() -> impl Iterator<Item = Shipped> {
        [Self::Skirmishes, Self::Missions].into_iter().flat_map(Self::maps).copied()
    }

    /// Each map's name and text, in the order of play.
    pub fn maps(self) -> &'static [Shipped] {
        self.listing().maps
    }

    fn listing(self) -> Listing {
        match self {
            Self::Skirmishes => shipped!["":
                "cyclades", "hebrides", "visayas", "narrows", "ice-gate", "harbour", "anchorage",
                "proving-ground"
            ],
            Self::Missions => shipped![
                "lessons/": "casting-off", "broadside", "beating-up", "her-next-move", "pilotage";
                "lessons/": "in-company", "the-ring", "marked-ship";
                "puzzles/": "after-you", "gambit";
                "missions/": "the-boom", "drift-ice";
                "puzzles/": "stalking-horse";
                "lessons/": "chain-shot", "boarders", "full-sail", "battle-sail";
                "puzzles/": "turncoat", "crossed-yards";
                "missions/": "ducks-and-drakes";
                "puzzles/": "crossfire";
                "lessons/": "club-haul", "over-the-hill";
                "puzzles/": "dead-weight";
                "missions/": "powder-trail", "escort", "convoy";
                "puzzles/": "mill-race", "open-house";
                "missions/": "over-the-shoals", "under-the-guns", "the-packet", "line-of-battle";
                "missions/": "the-sound", "the-nile", "algeciras";
            ],
        }
    }
}

/// Where a map's text is.
#[derive(Clone, Debug, PartialEq)]
pub enum MapLocation {
    Shipped { name: &'static str, text: &'static str },
    File(PathBuf),
}

/// The extensions of maps and records. Of files with one name, the earliest here is played by it.
const EXTENSIONS: [&str; 15] = [
    "geojson", "json", "tmj", "tmx", "topojson", "geojsonl", "geojsons", "ndjson", "jsonl", "kml",
    "kmz", "osm", "shp", "zip", "png",
];

/// Whether a file is named as maps and records are.
pub fn is_map_file(path: &Path) -> bool {
    extension_among(path, &EXTENSIONS).is_some()
}

fn extension_among(path: &Path, known: &[&str]) -> Option<usize> {
    let extension = path.extension()?;
    known.iter().position(|known| extension.eq_ignore_ascii_case(known))
}

/// Of some files that came together, the one that is likeliest to be the map: a Tiled map comes
/// before its tilesets and pictures, and a shapefile before its tables.
#[cfg(any(test, target_family = "wasm"))]
pub fn likeliest_map(paths: &[PathBuf]) -> Option<&PathBuf> {
    let is_among = |path: &Path, extensions: &[&str]| extension_among(path, extensions).is_some();
    paths.iter().min_by_key(|path| {
        let is_tiled = is_among(path, &["tmx", "tmj"]);
        (!is_map_file(path), !is_tiled, is_among(path, &["png"]), path.iter().count(), *path)
    })
}

/// The maps in a folder, in order of name. A picture that a Tiled file there uses is not one.
fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files::list(folder).into_iter().flatten().collect();
    let is_picture = |path: &PathBuf| extension_among(path, &["png"]).is_some();
    let mut tiled_files = Vec::new();
    if paths.iter().any(is_picture) {
        for path in &paths {
            if extension_among(path, &["tmx", "tmj", "tsx", "tsj"]).is_some()
                && files::is_file(path)
            {
                tiled_files.extend(files::read(path));
            }
        }
    }
    let is_used = |path: &PathBuf| {
        let quoted = format!("\"{}\"", path.file_name().unwrap_or_default().display());
        is_picture(path) && tiled_files.iter().any(|file| file.text.contains(&quoted))
    };
    paths.retain(|path| is_map_file(path) && !is_used(path));
    paths.sort_by_key(|path| (path.with_extension(""), extension_among(path, &EXTENSIONS)));
    paths
}

/// Each map's name and its file in the user's folder, in order of name.
fn own_maps_by_name() -> Vec<(String, PathBuf)> {
    let paths = files::user_maps_folder().map(|folder| maps_in(&folder)).unwrap_or_default();
    let named = |path: PathBuf| Some((path.file_stem()?.to_string_lossy().into_owned(), path));
    paths.into_iter().filter_map(named).collect()
}

/// The files of the user's own maps, in order of name.
pub fn own_maps() -> Vec<PathBuf> {
    own_maps_by_name().into_iter().map(|(_, path)| MapCopy::listed_for(path)).collect()
}

/// The name that leads to a shipped map, whatever maps the user has.
pub fn shipped_name(name: &str) -> String {
    format!("{SHIPPED}{name}")
}

/// The shipped maps and then the user's, each with a name that leads to it. A plain name is the user's
/// if she has a map so called, so that no release can take it from her. Her later files of that name
/// go by their paths.
pub fn list_maps() -> Vec<(String, MapLocation)> {
    let mut taken = BTreeSet::new();
    let mut own = Vec::new();
    for (name, path) in own_maps_by_name() {
        let path = MapCopy::listed_for(path);
        let is_first = taken.insert(names::folded(&name));
        let name = if is_first { name } else { path.to_string_lossy().into_owned() };
        own.push((name, MapLocation::File(path)));
    }
    let shipped = Shelf::all_maps().map(|(name, text)| {
        let is_taken = taken.contains(&names::folded(name));
        let listed = if is_taken { shipped_name(name) } else { name.to_owned() };
        (listed, MapLocation::Shipped { name, text })
    });
    shipped.chain(own).collect()
}

fn is_a_file(wanted: &Path) -> bool {
    files::exists(wanted) && !files::is_folder(wanted)
}

/// A file if there is one at that path, and otherwise the map of that name.
pub fn find_map(wanted: &Path) -> Result<MapLocation> {
    let name = wanted.to_string_lossy();
    let is_it = |&(known, _): &Shipped| names::same(&shipped_name(known), &name);
    if let Some((name, text)) = Shelf::all_maps().find(is_it) {
        return Ok(MapLocation::Shipped { name, text });
    }
    if is_a_file(wanted) {
        return Ok(MapLocation::File(wanted.to_owned()));
    }
    let maps = list_maps();
    if let Some((_, location)) = maps.iter().find(|(known, _)| names::same(known, &name)) {
        return Ok(location.clone());
    }
    if files::is_folder(wanted) || wanted.components().count() > 1 || wanted.extension().is_some() {
        // It was meant as a path, and reading it will say what is wrong.
        return Ok(MapLocation::File(wanted.to_owned()));
    }
    let cause = names::unknown("map", &name, maps.iter().map(|(known, _)| known.as_str()));
    Err(Diagnostic::new(format!("no such file, and {cause}")))
}

/// If a name is that of several maps, says which one is opened and how to ask for each other.
pub fn warn_of_namesakes(wanted: &Path, warnings: &mut Warnings) {
    let name = wanted.to_string_lossy();
    if wanted.components().count() > 1 {
        return;
    }
    let own = own_maps_by_name().into_iter().filter(|(known, _)| names::same(known, &name));
    let shipped = Shelf::all_maps().filter(|(known, _)| names::same(known, &name));
    let mut namesakes = Vec::new();
    if is_a_file(wanted) {
        namesakes.push(Path::new(".").join(wanted).display().to_string());
    }
    namesakes.extend(own.map(|(_, path)| MapCopy::listed_for(path).display().to_string()));
    namesakes.extend(shipped.map(|(known, _)| shipped_name(known)));
    if let [opened, others @ ..] = &namesakes[..]
        && !others.is_empty()
    {
        let others = others.join(" or ");
        let cause =
            format!("\"{name}\" is taken to mean {opened}; for its namesake, ask for {others}");
        warnings.add(|| Diagnostic::new(cause));
    }
}

/// A shipped map is handed to a job by its name. Fields name this in `#[serde(with)]`.
pub mod shipped_by_name {
    use crate::import::catalogue::{Shelf, Shipped};
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>((name, _): &Shipped, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(name)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Shipped, D::Error> {
        let name = String::deserialize(from)?;
        let found = Shelf::all_maps().find(|(known, _)| *known == name);
        found.ok_or_else(|| de::Error::custom("no map of this name is shipped"))
    }
}

/// The lessons and the missions, in the order of play.
pub fn missions() -> impl Iterator<Item = Shipped> {
    Shelf::Missions.maps().iter().copied()
}

/// Those of them that are in one folder of `maps/`, such as `lessons/`.
pub fn missions_in(folder: &str) -> impl Iterator<Item = Shipped> {
    let runs = Shelf::Missions.listing().runs;
    missions().filter(move |(name, _)| {
        runs.iter().any(|(known, names)| *known == folder && names.contains(name))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_lists_every_format_but_not_the_pictures_of_tilesets() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.png", "a.tmx", "b.SHP", "b.dbf", "c.kmz", "tiles.png", "tiles.tsx"] {
            std::fs::write(folder.path().join(name), r#"<image source="tiles.png"/>"#).unwrap();
        }
        let expected = ["a.tmx", "a.png", "b.SHP", "c.kmz"].map(|name| folder.path().join(name));
        assert_eq!(maps_in(folder.path()), expected);
    }

    #[test]
    fn of_files_that_come_together_the_map_is_opened_and_not_what_it_refers_to() {
        for names in [
            &["isle.tmx", "a.png", "a.tsx", "atlas.json"][..],
            &["coast.shp", "coast.dbf", "coast.cpg", "a.png"],
            &["maps/z.json", "maps/old/a.json", "maps/a.set"],
            &["notes.txt"],
        ] {
            let paths: Vec<_> = names.iter().rev().map(PathBuf::from).collect();
            assert_eq!(likeliest_map(&paths), paths.last());
        }
    }
}
