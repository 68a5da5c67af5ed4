//! A map's sides, and which of them is the player's. A side may have nothing on the map yet.

use super::file::MapFile;
use crate::text::names;
use indexmap::IndexMap;

/// The sides of a map that names none.
const USUAL_SIDES: [&str; 2] = ["red", "blue"];

impl MapFile {
    /// Reports give this as the winner of a drawn match, so no side may have it for a name.
    pub const NOBODY: &str = "draw";

    /// The player's side and her first enemy.
    pub fn sides(&self) -> [String; 2] {
        let sides = self.all_sides();
        [sides[0].clone(), sides[1].clone()]
    }

    /// There are always at least two, and the player's is the first.
    pub fn all_sides(&self) -> Vec<String> {
        self.sides_beginning_with(&self.listed_sides)
    }

    /// Lists the sides, so that an edit which takes away a side's last ship leaves the side.
    pub fn list_sides(&mut self) {
        self.listed_sides = self.all_sides();
    }

    /// Drops the list of sides if the ships and the forts say as much.
    pub fn tidy_sides(&mut self) {
        let listed = self.all_sides();
        let implied = self.sides_beginning_with(&[]);
        let is_needless = listed[0] == implied[0] && listed.iter().all(|it| implied.contains(it));
        self.listed_sides = if is_needless { Vec::new() } else { listed };
    }

    /// Puts the fleets that have been placed on a map with no ships on the sides that it lists.
    pub fn name_placed_fleets(&mut self) {
        let [ours, theirs, ..] = &self.listed_sides[..] else { return };
        for ship in &mut self.ships {
            ship.team.clone_from(if ship.team == USUAL_SIDES[0] { ours } else { theirs });
        }
    }

    /// The indices of a side's ships.
    pub fn ships_of(&self, side: &str) -> impl Iterator<Item = usize> {
        (0..self.ships.len()).filter(move |&index| names::same(&self.ships[index].team, side))
    }

    /// The indices of a side's forts among the bodies.
    pub fn forts_of(&self, side: &str) -> impl Iterator<Item = usize> {
        (0..self.bodies.len()).filter(move |&index| {
            self.bodies[index].fort.as_ref().is_some_and(|fort| names::same(&fort.team, side))
        })
    }

    /// Makes a team the player's, by bringing its first ship to the head of the list.
    pub fn put_first(&mut self, team: &str) {
        let first = self.ships_of(team).next();
        if let Some(index) = first {
            self.ships[..=index].rotate_right(1);
        }
        if let Some(index) = self.listed_sides.iter().position(|side| names::same(side, team)) {
            self.listed_sides[..=index].rotate_right(1);
        }
    }

    fn sides_beginning_with(&self, listed: &[String]) -> Vec<String> {
        // The player has the first ship, unless her side is listed and has none.
        let first_ships = self.ships.first().map(|ship| ship.team.as_str());
        let player = match listed.first() {
            Some(side) if self.ships_of(side).next().is_none() => side,
            _ => first_ships.unwrap_or(USUAL_SIDES[0]),
        };
        let ships = self.ships.iter().map(|ship| &ship.team);
        let forts = self.bodies.iter().filter_map(|body| Some(&body.fort.as_ref()?.team));
        let others = listed.iter().chain(ships).chain(forts).map(String::as_str);
        let mut sides = IndexMap::new();
        for side in [player].into_iter().chain(others) {
            sides.entry(names::folded(side)).or_insert(side.trim());
        }
        for usual in USUAL_SIDES.into_iter().rev() {
            if sides.len() < USUAL_SIDES.len() {
                sides.entry(usual.to_owned()).or_insert(usual);
            }
        }
        sides.into_values().map(str::to_owned).collect()
    }
}
