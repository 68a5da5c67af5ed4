//! Ships that enter the battle late.
//!
//! One that arrives in some turn joins the snapshot as the turn before it ends, so that everyone
//! plans her first turn with her as an ordinary ship.

use super::course::Course;
use super::snapshot::Snapshot;
use crate::geometry::{Motion, Vec2};
use crate::map::Mobility;
use crate::scenario::{Scenario, ShipId, TeamId, Thing};

impl Snapshot {
    /// Whether a ship is on the map, be it as a wreck. Until she is, her motion is where she is due.
    pub fn is_at_sea(&self, id: ShipId) -> bool {
        self.ship(id).is_at_sea()
    }

    /// The turn in which a ship that is still to come will first sail.
    pub fn due_in(&self, id: ShipId, scenario: &Scenario) -> Option<u32> {
        let turn = scenario.ship(id).arrives.filter(|_| self.ship(id).to_come)?;
        Some(turn.max(self.turn + 2))
    }

    /// Whether a ship or a fort is out of the fight for good. A ship that is still to come is not.
    pub fn is_lost(&self, thing: Thing) -> bool {
        !self.is_fighting(thing) && !thing.ship().is_some_and(|id| self.ship(id).to_come)
    }

    pub fn has_ships_to_come(&self, team: TeamId, scenario: &Scenario) -> bool {
        scenario.first_fleet(team).any(|id| self.ship(id).to_come)
    }

    /// The ships that a report of this state lists. One that arrives is left out until her first
    /// turn has been played.
    pub fn reported_ships<'a>(
        &'a self,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = ShipId> + 'a {
        scenario.ship_ids().filter(|&id| {
            self.is_at_sea(id) && scenario.ship(id).arrives.is_none_or(|turn| turn <= self.turn)
        })
    }

    /// Brings in each ship that is due in the coming turn. One that finds no water waits a turn.
    pub(super) fn admit_arrivals(&mut self, scenario: &Scenario) {
        for id in scenario.ship_ids() {
            let is_due = self.ship(id).to_come
                && scenario.ship(id).arrives.is_some_and(|turn| turn <= self.turn + 1);
            if !is_due {
                continue;
            }
            let afloat = self.motions().map(|(thing, motion)| (thing, motion.pose()));
            let fixed = self.present_bodies(scenario).map(Thing::Body);
            let fixed = fixed.filter(|&thing| scenario.mobility(thing) == Mobility::Static);
            let fixed = fixed.map(|thing| (thing, scenario.start(thing).pose()));
            if let Some(position) = scenario.clear_water_for(id, afloat.chain(fixed)) {
                self.ships[id.0].to_come = false;
                self.ships[id.0].motion.position = position;
                self.get_under_way(id, scenario);
            }
        }
    }

    /// A ship that her map has under way steers on, and at her full speed unless it gives her a velocity.
    pub(super) fn get_under_way(&mut self, id: ShipId, scenario: &Scenario) {
        if !scenario.ship(id).under_way {
            return;
        }
        let Motion { position, heading, velocity, .. } = self.ship(id).motion;
        self.ships[id.0].helm.set_course(Course::Steer(heading));
        if velocity == Vec2::ZERO {
            let ahead = heading.direction();
            let velocity = ahead * self.rig(id, scenario).speed_along(ahead);
            self.ships[id.0].motion = Motion::new(position, heading, velocity, 0.0);
        }
    }
}
