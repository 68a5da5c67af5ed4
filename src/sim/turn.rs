//! One turn in progress.

use super::{Event, Happening, Orders, Snapshot, Stage, Tick};
use crate::content::{ShipId, Thing};
use crate::geometry::Vec2;
use crate::physics::{Contact, Kinetics, World};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A fresh world with a snapshot restored into it, part of the way through its 180 ticks.
pub struct Turn {
    stage: Arc<Stage>,
    world: World,
    /// The ships' motions stay as they were at the start until the turn is finished.
    state: Snapshot,
    at_start: Vec<Kinetics>,
    now: Tick,
    events: Vec<Event>,
}

impl Turn {
    pub fn begin(stage: &Arc<Stage>, snapshot: &Snapshot, orders: &Orders) -> Self {
        let mut state = snapshot.clone();
        state.give(orders);
        let world = World::restore(&stage.blueprint, state.ships.iter().map(|ship| ship.motion));
        let at_start = stage.scenario.ship_ids().map(|id| *world.ship(id)).collect();
        Self { stage: stage.clone(), world, state, at_start, now: Tick(0), events: Vec::new() }
    }

    /// Advances the battle by one tick. The live world and the predictor both call this, and
    /// nothing else.
    pub fn tick(&mut self) {
        self.now.0 += 1;
        self.sail_ships();
        let contacts = self.world.step();
        self.report_collisions(&contacts);
        self.foul_ships(&contacts);
    }

    pub fn now(&self) -> Tick {
        self.now
    }

    pub fn ship(&self, id: ShipId) -> &Kinetics {
        self.world.ship(id)
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Plays whatever ticks are left, and gives the next snapshot and the turn's events.
    pub fn finish(mut self) -> (Snapshot, Vec<Event>) {
        while self.now < Tick::LAST {
            self.tick();
        }
        for (id, ship) in self.stage.scenario.ship_ids().zip(&mut self.state.ships) {
            ship.motion = self.world.ship(id).motion();
        }
        self.state.turn += 1;
        (self.state, self.events)
    }

    fn sail_ships(&mut self) {
        for (id, ship) in self.stage.scenario.ship_ids().zip(&mut self.state.ships) {
            let (rig, kinetics) = (&self.stage.rigs[id.0], self.world.ship(id));
            let demand =
                ship.helm.demand(rig, kinetics, &self.at_start[id.0], &self.stage.scenario);
            let (velocity, spin) = rig.sail(kinetics, demand);
            self.world.set_velocity(id, velocity, spin);
        }
    }

    fn report_collisions(&mut self, contacts: &[Contact]) {
        self.state.meetings.age();
        for contact in contacts {
            if self.state.meetings.note(contact) {
                let what = Happening::Collision { between: contact.between, speed: contact.speed };
                self.events.push(Event { tick: self.now, position: contact.point, what });
            }
        }
    }

    fn foul_ships(&mut self, contacts: &[Contact]) {
        let mut pushes = BTreeMap::<ShipId, Vec2>::new();
        for contact in contacts {
            for (thing, away) in contact.between.into_iter().zip([-contact.normal, contact.normal])
            {
                if let Thing::Ship(id) = thing {
                    *pushes.entry(id).or_default() += away;
                }
            }
        }
        for (id, push) in pushes {
            let helm = &mut self.state.ships[id.0].helm;
            helm.foul(&self.stage.rigs[id.0], self.world.ship(id), push.clamp_length_max(1.0));
        }
    }
}
