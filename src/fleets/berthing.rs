//! The same map, with fleets of the player's choosing.

use super::placement;
use crate::geometry::{Heading, Vec2, Waterways};
use crate::map::{MapFile, ShipEntry};
use crate::rules::{Rules, ShipClass};
use crate::scenario::{Scenario, Ship, TeamId, compile};
use crate::text::{Checked, ValidationError, names};

/// Metres of open water round each ship, beyond her own length.
const SEA_ROOM: f32 = 4.0;
/// Metres between the rings of places that are tried, and how many rings there are.
const RING: f32 = 18.0;
const RINGS: u8 = 24;
/// Berths that are looked at for one with open water ahead.
const CHOOSY: usize = 60;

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
        let is_ours =
            |(entry, ship): (&ShipEntry, &Ship)| (ship.first_team == team).then(|| entry.clone());
        let old: Vec<_> = self.map.ships.iter().zip(&self.ships).filter_map(is_ours).collect();
        let others = self.ships.iter().filter(|ship| ship.first_team != team);
        let mut taken: Vec<_> =
            others.map(|ship| (ship.start.position, ship.class.length)).collect();
        let waterways = Waterways::new(&self.obstacles(), self.map.size);
        let spare_names = (0..).map(|place| placement::name(team.0 % 2, place));
        let mut spare_names = spare_names.filter(|name| self.find_thing(name).is_err());
        let mut fleet = Vec::new();
        for (place, &class) in classes.iter().enumerate() {
            let (model, length) = (&old[place % old.len()], self.classes.find(class)?.length);
            let has_run = |&at: &Vec2| placement::has_sea_room(&waterways, at, model.heading);
            let berths = || self.berths(&waterways, model.position, length, &taken);
            let position = berths()
                .take(CHOOSY)
                .find(|at| !model.under_way || has_run(at))
                .or_else(|| berths().next())
                .ok_or_else(|| {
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
                under_way: model.under_way && has_run(&position),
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
        compile(map, self.rules.clone())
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
            for class in scenario
                .ship_classes()
                .map(|class| &*class.name)
                .filter(|_| !scenario.is_free_sailing())
            {
                let first = scenario.with_fleet(TeamId(0), &[class; 8]).unwrap();
                let both = first.with_fleet(TeamId(1), &[class; 8]).unwrap();
                assert_eq!((both.ships.len(), &both.teams), (16, &scenario.teams), "{name}");
                assert_eq!(both.cautions(), [], "{name}");
            }
        }
    }
}
