//! Maps that can be asked for by name: the shipped ones, and those in the user's folder.

use super::{Diagnostic, Result, names};
use std::path::{Path, PathBuf};

macro_rules! shipped {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../maps/", $name, ".json")))),*]
    };
}

const SHIPPED: &[(&str, &str)] = shipped![
    "cyclades",
    "hebrides",
    "visayas",
    "narrows",
    "ice-gate",
    "harbour",
    "anchorage",
    "proving-ground"
];

/// Where a map's text is.
#[derive(Clone, Debug, PartialEq)]
pub enum MapLocation {
    Shipped { name: &'static str, text: &'static str },
    File(PathBuf),
}

/// Where this user's saves and maps are kept.
pub fn user_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "dead-reckoning").map(|dirs| dirs.data_dir().to_owned())
}

/// The folder whose maps can be named like shipped ones.
pub fn user_maps_folder() -> Option<PathBuf> {
    user_folder().map(|data| data.join("maps"))
}

/// Every map that has a name: the shipped ones, then the user's in order of name.
pub fn list_maps() -> Vec<(String, MapLocation)> {
    let entries = user_maps_folder().and_then(|folder| folder.read_dir().ok());
    let mut files: Vec<_> = entries.into_iter().flatten().flatten().map(|e| e.path()).collect();
    files.retain(|path| {
        path.extension().is_some_and(|e| {
            ["json", "tmx", "tmj", "geojson"].iter().any(|known| e.eq_ignore_ascii_case(known))
        })
    });
    files.sort();
    let installed = files.into_iter().filter_map(|path| {
        Some((path.file_stem()?.to_string_lossy().into_owned(), MapLocation::File(path)))
    });
    let shipped =
        SHIPPED.iter().map(|&(name, text)| (name.to_owned(), MapLocation::Shipped { name, text }));
    shipped.chain(installed).collect()
}

/// A file if there is one at that path, and otherwise the map of that name.
pub fn find_map(wanted: &Path) -> Result<MapLocation> {
    if wanted.exists() && !wanted.is_dir() {
        return Ok(MapLocation::File(wanted.to_owned()));
    }
    let name = wanted.to_string_lossy();
    let maps = list_maps();
    if let Some((_, location)) = maps.iter().find(|(known, _)| names::same(known, &name)) {
        return Ok(location.clone());
    }
    if wanted.is_dir() || wanted.components().count() > 1 || wanted.extension().is_some() {
        // It was meant as a path, and reading it will say what is wrong.
        return Ok(MapLocation::File(wanted.to_owned()));
    }
    let cause = names::unknown("map", &name, maps.iter().map(|(known, _)| known.as_str()));
    Err(Diagnostic::new(format!("no such file, and {cause}")))
}
