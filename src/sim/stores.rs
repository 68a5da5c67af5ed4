//! Dropping a keg, and what comes of meeting a body: a crate is picked up, and a charge goes off.

use super::events::{Cause, EventKind};
use super::passage::Passage;
use super::snapshot::{BodyState, Snapshot};
use super::turn::Turn;
use crate::geometry::Motion;
use crate::map::Pickup;
use crate::physics::Contact;
use crate::rules::Charge;
use crate::scenario::{BodyId, Scenario, ShipId, Thing};

/// Metres a second at which a keg is rolled off the stern.
const KEG_SPEED: f32 = 3.0;

impl Snapshot {
    pub fn kegs_left(&self, id: ShipId, scenario: &Scenario) -> u8 {
        scenario.ship(id).class.kegs.saturating_sub(self.ship(id).condition.kegs_dropped)
    }

    /// Puts her next keg in the water, if she has one. It starts inside her stern and leaves freely.
    pub(super) fn drop_keg(&mut self, id: ShipId, scenario: &Scenario) -> Option<BodyId> {
        let ship = scenario.ship(id);
        let state = &mut self.ships[id.0];
        let keg = *ship.kegs.get(usize::from(state.condition.kegs_dropped))?;
        let place = self.bodies.binary_search_by_key(&keg, |body| body.id).err()?;
        state.condition.kegs_dropped += 1;
        let pose = state.motion.pose();
        let astern = state.motion.velocity.dot(pose.forward).min(0.0) - KEG_SPEED;
        let position = pose.position - pose.forward * ship.class.length * 0.42;
        let motion = Motion::new(position, state.motion.heading, pose.forward * astern, 0.0);
        self.bodies.insert(place, BodyState { id: keg, motion, leg: 0 });
        self.passages.push(Passage::leaving([keg.into(), id.into()]));
        Some(keg)
    }
}

impl Turn {
    /// Deals with every crate and charge that a ship has met in this tick.
    pub(super) fn meet_crates_and_charges(&mut self, contacts: &[Contact]) {
        let pressing = contacts.iter().map(|contact| contact.between);
        let mut met = Vec::new();
        for pair in pressing.chain(self.state.touching.iter().copied()) {
            if let [Thing::Ship(ship), Thing::Body(body)] = pair {
                met.push((ship, body));
            }
        }
        for (ship, body) in met {
            let still_leaving =
                self.state.passages.contains(&Passage::leaving([body.into(), ship.into()]));
            if self.state.is_fighting(ship.into()) && !still_leaving {
                self.pick_up(ship, body);
                self.detonate(body.into());
            }
        }
    }

    /// Sets off a thing's charge, if it has one.
    pub(super) fn detonate(&mut self, thing: Thing) {
        let Thing::Body(body) = thing else { return };
        let Some(charge) = self.stage.scenario.body(body).charge else { return };
        if self.state.has(body, &self.stage.scenario) {
            self.explode(body, charge);
        }
    }

    pub(super) fn explode(&mut self, body: BodyId, charge: Charge) {
        let place = self.kinetics(body).pose.position;
        self.remove(body);
        self.announce(place, EventKind::Explosion { body });
        self.blast(Cause::Blast(body.into()), place, charge);
    }

    fn pick_up(&mut self, ship: ShipId, body: BodyId) {
        let scenario = &self.stage.scenario;
        let Some(pickup) = scenario.body(body).pickup else { return };
        if !self.state.has(body, scenario) {
            return;
        }
        let rules = &scenario.rules.battle;
        let condition = &mut self.state.ships[ship.0].condition;
        match pickup {
            Pickup::Repair => condition.repair(rules.repair),
            Pickup::Reload => {
                condition.reload_for(u16::MAX);
                condition.quick = rules.quick_broadsides;
            }
        }
        self.trim(ship);
        self.announce(self.kinetics(body).pose.position, EventKind::Pickup { ship, body, pickup });
        self.remove(body);
    }

    fn remove(&mut self, id: BodyId) {
        self.world.remove(id);
        self.state.bodies.retain(|body| body.id != id);
        self.state.passages.retain(|passage| !passage.pair().contains(&id.into()));
        self.state.gone.insert(id);
    }
}
