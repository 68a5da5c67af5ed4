//! The same map, with fleets of the player's choosing.

use super::placement;
use crate::geometry::{Heading, Vec2, Waterways};
use crate::map::{MapFile, ShipEntry};
use crate::rules::{Rules, ShipClass};
use crate::scenario::{Scenario, TeamId, compile};
use crate::text::{Checked, ValidationError, names};

/// Metres of open water round each ship, beyond her own length.
const SEA_ROOM: f32 = 4.0;
/// Metres between the rings of places that are tried, and how many rings there are.
const RING: f32 = 18.0;
const RINGS: u8 = 24;
/// So many berths are looked at for one with open water ahead.
const BERTHS_TRIED: usize = 60;

impl Scenario {
    /// The classes that sail: the shipped ones, and those that this map's ships have.
    pub fn ship_classes(&self) -> impl Iterator<Item = &ShipClass> {
        self.classes.values().map(|class| &**class).filter(|class| {
            (self.rules.classes.contains_key(&class.name) && class.name != Rules::FORT)
                || self.ships.iter().any(|ship| ship.class.name == class.name)
        })
    }

    /// Gives a team these classes of ship instead of its own. They take its berths, and then the
    /// nearest open water.
    pub fn with_fleet(&self, team: TeamId, classes: &[&str]) -> Checked<Self> {
        let mut fleet = self.new_fleet(team, classes)?;
        // The new fleet stands where the old one did in the list, which keeps the teams' order.
        let mut ships = Vec::new();
        for entry in &self.map.ships {
            if names::same(&entry.team, &self.teams[team.0]) {
                ships.append(&mut fleet);
            } else {
                ships.push(entry.clone());
            }
        }
        // A second aim goes with the ship that it is about.
        let is_kept = |ship| ships.iter().any(|new| names::same(&new.id, &self.ship(ship).id));
        let subject = self.second_aim.and_then(|aim| aim.subject()?.ship());
        let second_aim = self.map.second_aim.clone().filter(|_| subject.is_none_or(is_kept));
        compile(
            MapFile { ships, second_aim, mission: None, ..self.map.clone() },
            self.rules.clone(),
        )
    }

    /// Each new ship is modelled on one of the team's old ones, which are taken in turn.
    fn new_fleet(&self, team: TeamId, classes: &[&str]) -> Checked<Vec<ShipEntry>> {
        let mut old = Vec::new();
        // Each ship that has a berth is listed here by her position and her length.
        let mut taken = Vec::new();
        for (entry, ship) in self.map.ships.iter().zip(&self.ships) {
            if ship.first_team == team {
                old.push(entry);
            } else {
                taken.push((ship.start.position, ship.class.length));
            }
        }
        let waterways = Waterways::new(&self.obstacles(), self.map.size);
        let mut spare_names = self.spare_names(team);
        let mut fleet = Vec::new();
        for (place, &class) in classes.iter().enumerate() {
            let model = old[place % old.len()];
            let length = self.classes.find(class)?.length;
            let can_sail = |at: Vec2| {
                placement::has_sea_room(&waterways, at, model.heading, placement::FIRST_RUN)
            };
            let berths = || self.berths(&waterways, model.position, length, &taken);
            let best = berths().take(BERTHS_TRIED).find(|&at| !model.under_way || can_sail(at));
            let Some(position) = best.or_else(|| berths().next()) else {
                let team = &self.teams[team.0];
                return Err(ValidationError::new(format!(
                    "this map has no room for {team}'s {class}"
                )));
            };
            taken.push((position, length));
            let id = match old.get(place) {
                Some(old) => old.id.clone(),
                None => spare_names.next().unwrap_or_default(),
            };
            fleet.push(ShipEntry {
                id,
                class: class.to_owned(),
                position,
                captain: old.get(place).and_then(|old| old.captain.clone()),
                under_way: model.under_way && can_sail(position),
                ..model.clone()
            });
        }
        Ok(fleet)
    }

    /// The places in sight of `near` that have room for a ship of this length, the nearest first.
    fn berths(
        &self,
        waterways: &Waterways,
        near: Vec2,
        length: f32,
        taken: &[(Vec2, f32)],
    ) -> impl Iterator<Item = Vec2> {
        let ring = move |ring: u8| {
            let count = 1 + 6 * u16::from(ring);
            (0..count).map(move |step| {
                let bearing = Heading::from_degrees(360.0 * f32::from(step) / f32::from(count));
                (near + bearing.direction() * RING * f32::from(ring)).round()
            })
        };
        (0..RINGS).flat_map(ring).filter(move |&at| {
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
    use crate::import::Shelf;
    use crate::scenario::TeamId;
    use crate::scenes::shipped;

    #[test]
    fn every_skirmish_map_has_room_for_eight_of_any_class_a_side() {
        for (name, _) in Shelf::Skirmishes.maps() {
            let game = shipped(name);
            let scenario = game.scenario();
            if scenario.is_free_sailing() {
                continue;
            }
            for class in scenario.ship_classes().map(|class| &*class.name) {
                let first = scenario.with_fleet(TeamId(0), &[class; 8]).unwrap();
                let both = first.with_fleet(TeamId(1), &[class; 8]).unwrap();
                assert_eq!((both.ships.len(), &both.teams), (16, &scenario.teams), "{name}");
                assert_eq!(both.cautions(), [], "{name}");
            }
        }
    }
}
