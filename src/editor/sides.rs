//! Naming, adding and removing a map's sides. Each is known by its place in [`MapFile::all_sides`].

use crate::map::MapFile;
use crate::text::names;

/// The editor offers at most so many sides, since each has a colour and a shape of its own.
pub const MOST: usize = 6;
const SPARE_NAMES: [&str; MOST] = ["yellow", "green", "purple", "black", "blue", "red"];

/// Whose ships a map lacks, if it is to be a battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missing {
    Fleets,
    Player,
    Enemy,
}

/// Every ship that has been placed counts, whatever problems she has.
pub fn missing(map: &MapFile) -> Option<Missing> {
    let [player, _] = map.sides();
    let ours = map.ships_of(&player).count();
    if map.ships.is_empty() {
        Some(Missing::Fleets)
    } else if ours == 0 {
        Some(Missing::Player)
    } else if ours == map.ships.len() && map.goal.is_none() {
        Some(Missing::Enemy)
    } else {
        None
    }
}

/// Renames a side wherever it is named. A name that is empty, reserved or another's is refused.
pub fn rename(map: &mut MapFile, place: usize, name: &str) -> bool {
    let name = name.trim();
    let mut others = map.all_sides();
    let old = others.remove(place);
    let is_taken = others.iter().any(|other| names::same(other, name));
    if name.is_empty() || is_taken || names::same(name, MapFile::NOBODY) {
        return false;
    }
    map.list_sides();
    let ships = map.ships.iter_mut().map(|ship| &mut ship.team);
    let forts = map.bodies.iter_mut().filter_map(|body| Some(&mut body.fort.as_mut()?.team));
    let goal = map.goal.as_mut().and_then(|goal| goal.team.as_mut());
    for mention in ships.chain(forts).chain(goal).chain(&mut map.listed_sides) {
        if names::same(mention, &old) {
            name.clone_into(mention);
        }
    }
    true
}

/// Adds a side with nothing on the map.
pub fn add(map: &mut MapFile) {
    map.list_sides();
    let is_free = |name: &&str| !map.listed_sides.iter().any(|side| names::same(side, name));
    if let Some(name) = SPARE_NAMES.into_iter().find(is_free) {
        map.listed_sides.push(name.to_owned());
    }
}

/// Whether a side has nothing on the map, and two others would be left without it.
pub fn can_remove(map: &MapFile, side: &str) -> bool {
    map.all_sides().len() > 2 && map.ships_of(side).chain(map.forts_of(side)).next().is_none()
}

/// Removes a side that [`can_remove`] allows.
pub fn remove(map: &mut MapFile, place: usize) {
    map.list_sides();
    map.listed_sides.remove(place);
    let player = map.listed_sides[0].clone();
    map.put_first(&player);
}
