//! Keeping the maps that a player opens among her own.
//!
//! A map that the game has sent is finished, and is simply copied. Any other file may be one that its
//! maker is working on. It has one copy, which is renewed, and which is listed only once the file has gone.

use super::save_target::SaveTarget;
use super::whole_map::WholeMap;
use crate::files;
use crate::game::Game;
use crate::import::{ImportOptions, MapCopy, Shelf};
use crate::map::MapFile;
use crate::predict::Job;
use crate::record::{self, GuardedFile};
use crate::text::{Result, Warnings};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Keeps maps off the drawing thread, one after another. Dropping it waits for the last.
#[derive(Default)]
pub struct MapKeeper {
    /// With no folder, nothing is kept.
    folder: Option<PathBuf>,
    keeping: Option<Job<Result<Option<PathBuf>>>>,
    /// The file by which the last map is listed, once it has been kept.
    listed: Option<PathBuf>,
}

impl MapKeeper {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, keeping: None, listed: None }
    }

    pub fn keep(&mut self, game: Game) {
        let Some(folder) = self.folder.clone() else { return };
        let earlier = self.keeping.take();
        self.listed = None;
        self.keeping = Some(Job::start(move |_| {
            let earlier = earlier.map(Job::result).transpose();
            let kept = keep(&game, &folder);
            earlier.and(kept)
        }));
    }

    pub fn is_busy(&self) -> bool {
        self.keeping.is_some()
    }

    /// Says, once, why a map could not be kept.
    pub fn poll(&mut self) -> Result<()> {
        if let Some(job) = self.keeping.take_if(|job| job.is_done()) {
            self.listed = job.result()?;
        }
        Ok(())
    }

    /// The file by which the last map is listed, unless it is still being kept or is a shipped one.
    pub fn listed(&self) -> Option<&Path> {
        self.listed.as_deref()
    }
}

impl Drop for MapKeeper {
    fn drop(&mut self) {
        if let Some(job) = self.keeping.take() {
            // There is no window left in which to tell of a failure.
            let _ = job.result();
        }
    }
}

/// Keeps a map in the user's `folder`, and gives the file by which it is listed, unless it is a shipped one.
pub(super) fn keep(game: &Game, folder: &Path) -> Result<Option<PathBuf>> {
    let opened = game.assets.origin.as_ref().map(|(path, _)| files::resolve(path));
    let mut own_maps: Vec<_> = files::list(folder).into_iter().flatten().collect();
    own_maps.sort();
    if let Some(own) = own_maps.iter().find(|own| Some(files::resolve(own)) == opened) {
        return Ok(Some(own.clone()));
    }
    let whole = WholeMap::of(game)?;
    // A file that was read with flags or clicks cannot stand in for what they made of it.
    let original = opened.filter(|path| {
        !game.assets.is_adjusted && files::is_file(path) && MapCopy::at(path).is_none()
    });
    if let Some(original) = &original
        && renew_copy_of(original, &whole, folder)?
    {
        return Ok(Some(original.clone()));
    }
    if is_shipped(&whole.map) {
        return Ok(None);
    }
    let is_twin = |own: &PathBuf| holds(&MapCopy::listed_for(own.clone()), &whole.map);
    if let Some(twin) = own_maps.into_iter().find(is_twin) {
        if let Some(copy) = MapCopy::at(&twin)
            && let Some(before) = &copy.original
        {
            // An original that has gone may have been moved to where this one was opened from.
            let now = if files::is_file(before) { Some(before) } else { original.as_ref() };
            rewrite(&copy, &whole, now.map(PathBuf::as_path))?;
        }
        return Ok(Some(MapCopy::listed_for(twin)));
    }
    let path = SaveTarget::unused_path(Some(folder), &whole.name)?;
    GuardedFile::claim(&path)?.write(whole.text(original.as_deref())?.as_bytes())?;
    Ok(Some(MapCopy::listed_for(path)))
}

/// Brings the copy of a file up to date, and says whether there is one. If the file has come to hold
/// another map altogether, the old copy is left to stand by itself.
fn renew_copy_of(original: &Path, whole: &WholeMap, folder: &Path) -> Result<bool> {
    let is_of_it = |copy: &MapCopy| copy.original.as_deref() == Some(original);
    let Some(copy) = MapCopy::all_in(folder).into_iter().find(is_of_it) else { return Ok(false) };
    let Some(earlier) = read(&copy.path) else { return Ok(false) };
    if !is_version_of(&earlier.map, &whole.map) {
        rewrite(&copy, &earlier, None)?;
        return Ok(false);
    }
    if earlier.map != whole.map {
        rewrite(&copy, whole, Some(original))?;
    }
    Ok(true)
}

/// A maker may rename her map or change it, but seldom does both at once. A name alone proves
/// nothing, since many files are called `map`.
fn is_version_of(earlier: &MapFile, later: &MapFile) -> bool {
    let has_same_land = !earlier.islands.is_empty() && earlier.islands == later.islands;
    let [before, after] = [earlier, later].map(landmarks);
    let is_mostly_kept = 2 * before.intersection(&after).count() >= before.len();
    (earlier.name == later.name && is_mostly_kept)
        || has_same_land
        || *earlier == MapFile { name: earlier.name.clone(), ..later.clone() }
}

/// The bits of the points of a map's shores, or with no land of the places of its ships and bodies.
fn landmarks(map: &MapFile) -> BTreeSet<[u32; 2]> {
    let mut points: Vec<_> =
        map.islands.iter().flat_map(|island| island.outline.iter().copied()).collect();
    if points.is_empty() {
        points.extend(map.ships.iter().map(|ship| ship.position));
        points.extend(map.bodies.iter().map(|body| body.position));
    }
    points.into_iter().map(|point| point.to_array().map(f32::to_bits)).collect()
}

fn rewrite(copy: &MapCopy, whole: &WholeMap, original: Option<&Path>) -> Result<()> {
    GuardedFile::reopen(&copy.path)?.write(whole.text(original)?.as_bytes())
}

fn read(path: &Path) -> Option<WholeMap> {
    let game = record::open(path, &ImportOptions::default(), &mut Warnings::default()).ok()?;
    WholeMap::of(&game).ok()
}

/// Only a JSON file that has the right name in it is worth opening.
fn holds(path: &Path, map: &MapFile) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
        && files::is_file(path)
        && files::read(path).is_ok_and(|source| may_hold(&source.text, map))
        && read(path).is_some_and(|found| found.map == *map)
}

fn is_shipped(map: &MapFile) -> bool {
    let mut namesakes = Shelf::all_maps().filter(|(_, text)| may_hold(text, map));
    let is_the_map =
        |shipped| record::open_shipped(shipped).is_ok_and(|game| game.scenario().map == *map);
    !map.name.is_empty() && namesakes.any(is_the_map)
}

fn may_hold(text: &str, map: &MapFile) -> bool {
    map.name.is_empty() || text.contains(&serde_json::Value::from(map.name.as_str()).to_string())
}
