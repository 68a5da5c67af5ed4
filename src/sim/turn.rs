//! One turn in progress.

use super::events::{Event, EventKind};
use super::helm::KeptWay;
use super::orders::Orders;
use super::sailing::Rig;
use super::shot::{Clearance, Shot};
use super::snapshot::Snapshot;
use super::stage::Stage;
use super::tick::Tick;
use crate::geometry::Vec2;
use crate::physics::{CollisionState, Contact, Kinetics, World};
use crate::scenario::{ShipId, Thing};
use std::sync::Arc;

/// A fresh world with a snapshot restored into it, part of the way through its 180 ticks.
///
/// Each rule is a method in the file that is named after it.
pub struct Turn {
    pub(super) stage: Arc<Stage>,
    pub(super) world: World,
    /// The snapshot's motions stay as they were at the start until the turn is finished.
    pub(super) state: Snapshot,
    pub(super) collision_state: CollisionState,
    /// These hold for the whole turn, since no ship is given a course after it has begun.
    pub(super) kept_ways: Vec<KeptWay>,
    pub(super) rigs: Vec<Rig>,
    /// The ships that have a grapnel out, or orders to throw one.
    pub(super) boarders: Vec<ShipId>,
    now: Tick,
    events: Vec<Event>,
    /// The shots that flew in the last tick, as each ended it.
    pub(super) flown: Vec<Shot>,
    /// The contacts of the last tick.
    contacts: Vec<Contact>,
}

impl Turn {
    pub fn begin(stage: &Arc<Stage>, snapshot: &Snapshot, orders: &Orders) -> Self {
        let (state, events) = snapshot.given(orders, &stage.scenario);
        let world = World::restore(&stage.blueprint, state.motions(), &state.gone, &state.parted);
        let through_water = |id| world.kinetics(id).through(world.flow(id).current);
        let way_to_keep = |id| state.ship(id).helm.way_to_keep(&through_water(id));
        let mut turn = Self {
            rigs: stage.scenario.ship_ids().map(|id| state.rig(id, &stage.scenario)).collect(),
            boarders: Vec::new(),
            kept_ways: stage.scenario.ship_ids().map(way_to_keep).collect(),
            collision_state: CollisionState {
                broken: state.broken(&stage.scenario).collect(),
                ..Default::default()
            },
            stage: stage.clone(),
            world,
            state,
            now: Tick(0),
            events,
            flown: Vec::new(),
            contacts: Vec::new(),
        };
        turn.moor_ships();
        turn.tie_cables();
        turn.tie_grapnels();
        turn
    }

    /// Advances the battle by one tick. The turn that counts and the predictor both call this, and
    /// nothing else.
    pub fn tick(&mut self) {
        self.now.0 += 1;
        self.sail_ships();
        self.move_bodies();
        self.drive_kegs();
        self.work_grapnels();
        self.state.wait_a_tick();
        self.fire_guns();
        self.open_passages();
        let contacts = self.world.step(&self.collision_state);
        self.update_passages(&contacts);
        self.tell_helms_of_pushes(&contacts);
        self.resolve_collisions(&contacts);
        self.part_ties(&contacts);
        self.report_touches();
        self.meet_crates_and_charges(&contacts);
        self.fly_shots();
        self.fly_shells();
        self.burn();
        self.fight_boardings();
        self.note_goal_reached();
        self.contacts = contacts;
    }

    pub fn now(&self) -> Tick {
        self.now
    }

    pub fn kinetics(&self, thing: impl Into<Thing>) -> &Kinetics {
        self.world.kinetics(thing)
    }

    /// Whether any shot or shell that was in the air at `start`, when this turn began, still is.
    pub fn has_earlier_shot_in_the_air(&self, start: &Snapshot) -> bool {
        // Shots are listed in the order of firing, so only the first need be looked at.
        let oldest = self.state.shots.first();
        oldest.is_some_and(|oldest| start.shots.iter().any(|shot| shot.id == oldest.id))
            || self.state.shells.iter().any(|shell| shell.flown > self.now.0)
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Plays whatever ticks are left, and gives the next snapshot and the turn's events.
    pub fn finish(mut self) -> (Snapshot, Vec<Event>) {
        while self.now < Tick::LAST {
            self.tick();
        }
        for (id, ship) in self.stage.scenario.ship_ids().zip(&mut self.state.ships) {
            if !ship.to_come && !ship.condition.moored {
                ship.motion = self.world.kinetics(id).motion();
            }
        }
        for body in &mut self.state.bodies {
            body.motion = self.world.kinetics(body.id).motion();
        }
        for shot in &mut self.state.shots {
            shot.clear = Clearance::default();
        }
        self.state.turn += 1;
        self.judge();
        if self.state.outcome().is_none() {
            self.state.admit_arrivals(&self.stage.scenario);
        }
        self.state.clear_stale_targets(&self.stage.scenario);
        (self.state, self.events)
    }

    pub(super) fn announce(&mut self, position: Vec2, what: EventKind) {
        self.events.push(Event { tick: self.now, position, what });
    }
}
