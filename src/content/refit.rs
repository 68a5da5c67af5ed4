//! The same map, with fleets of the player's choosing.

use super::class::ShipClass;
use super::definitions::Definitions;
use super::diagnostic::ValidationError;
use super::map::MapFile;
use super::scenario::Scenario;
use super::ship::ShipEntry;
use super::things::TeamId;
use super::{fleets, names};
use crate::geometry::{Heading, Vec2};
use std::sync::Arc;

/// Metres of open water round each ship, beyond her own length.
const SEA_ROOM: f32 = 4.0;
/// Metres between the rings of places that are tried, and how many rings there are.
const RING: f32 = 18.0;
const RINGS: u8 = 24;

impl Scenario {
    /// The classes that sail: the shipped ones, and those that this map's ships have.
    pub fn ship_classes(&self) -> Vec<Arc<ShipClass>> {
        let is_offered = |name: &str| {
            (self.rules.classes.contains_key(name) && name != super::Rules::FORT)
                || self.ships.iter().any(|ship| ship.class.name == name)
        };
        let known = Definitions::new(&self.rules, &self.map).into_iter();
        known
            .flat_map(|known| {
                known
                    .classes
                    .values()
                    .filter(|class| is_offered(&class.name))
                    .cloned()
                    .collect::<Vec<_>>()
            })
            .collect()
    }

    /// Gives a team these classes of ship instead of its own. They take its berths, and then the
    /// nearest open water.
    pub fn refitted(&self, team: TeamId, classes: &[&str]) -> Result<Self, ValidationError> {
        let is_ours =
            |(entry, ship): (&ShipEntry, &super::Ship)| (ship.team == team).then(|| entry.clone());
        let old: Vec<_> = self.map.ships.iter().zip(&self.ships).filter_map(is_ours).collect();
        let others = self.ships.iter().filter(|ship| ship.team != team);
        let mut taken: Vec<_> =
            others.map(|ship| (ship.start.position, ship.class.length)).collect();
        let known = Definitions::new(&self.rules, &self.map)?.classes;
        let spare_names = (0..).map(|place| fleets::name(team.0 % 2, place));
        let mut spare_names = spare_names.filter(|name| self.find_thing(name).is_err());
        let mut fleet = Vec::new();
        for (place, &class) in classes.iter().enumerate() {
            let (model, length) = (&old[place % old.len()], known.find(class)?.length);
            let position = self.berth(model.position, length, &taken).ok_or_else(|| {
                ValidationError::new(format!(
                    "this map has no room for {}'s {class}",
                    self.teams[team.0]
                ))
            })?;
            taken.push((position, length));
            let id = old.get(place).map(|old| old.id.clone()).or_else(|| spare_names.next());
            fleet.push(ShipEntry {
                id: id.unwrap_or_default(),
                class: class.to_owned(),
                position,
                ..model.clone()
            });
        }
        // The new fleet stands where the old one did in the list, which keeps the teams' order.
        let mut fleet = Some(fleet);
        let entries = self.map.ships.iter().flat_map(|entry| {
            match names::same(&entry.team, &self.teams[team.0]) {
                true => fleet.take().unwrap_or_default(),
                false => vec![entry.clone()],
            }
        });
        let map = MapFile { ships: entries.collect(), mission: None, ..self.map.clone() };
        let mut refitted = Self::new(map, self.rules.clone())?;
        refitted.art = self.art.clone();
        Ok(refitted)
    }

    /// The nearest place in sight of `near` that has room for a ship of this length.
    fn berth(&self, near: Vec2, length: f32, taken: &[(Vec2, f32)]) -> Option<Vec2> {
        let waterways = self.waterways();
        let ring = |ring: u8| {
            let count = 1 + 6 * u16::from(ring);
            (0..count).map(move |step| {
                let bearing = Heading::from_degrees(360.0 * f32::from(step) / f32::from(count));
                (near + bearing.direction() * RING * f32::from(ring)).round()
            })
        };
        (0..RINGS).flat_map(ring).find(|&at| {
            self.bounds().contains(at)
                && self.nearest_shore(at).distance(at) > length * 0.6 + SEA_ROOM
                && waterways.clearance(at) > length * 0.5
                && waterways.is_clear(near, at, 1.0)
                && taken.iter().all(|&(other, theirs)| other.distance(at) > (length + theirs) * 0.7)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::content::catalogue::Shelf;
    use crate::content::things::TeamId;
    use crate::scenes::shipped;

    #[test]
    fn every_skirmish_map_has_room_for_eight_of_any_class_a_side() {
        for (name, _) in Shelf::Skirmishes.maps() {
            let game = shipped(name);
            let scenario = game.scenario();
            for class in scenario
                .ship_classes()
                .iter()
                .map(|class| &*class.name)
                .filter(|_| !scenario.is_free_sailing())
            {
                let first = scenario.refitted(TeamId(0), &[class; 8]).unwrap();
                let both = first.refitted(TeamId(1), &[class; 8]).unwrap();
                assert_eq!((both.ships.len(), &both.teams), (16, &scenario.teams), "{name}");
                assert_eq!(both.cautions(), [], "{name}");
            }
        }
    }
}
