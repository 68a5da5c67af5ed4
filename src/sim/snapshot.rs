//! Everything that changes in a match, as plain data.

use super::condition::Condition;
use super::helm::Helm;
use super::meetings::Meetings;
use super::open_orders::OpenOrders;
use super::order::{Fire, Order};
use super::orders::Orders;
use super::passage::Passage;
use super::sailing::Rig;
use super::shell::Shell;
use super::shot::Shot;
use super::tally::Tally;
use crate::geometry::{Motion, Vec2};
use crate::map::{Mobility, Wind};
use crate::rules::Load;
use crate::scenario::{BodyId, JointId, Scenario, Ship, ShipId, TeamId, Thing};
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The state of a match between two turns.
///
/// A change to its JSON needs a migration of the record's format, unless it only adds a field that
/// is left out while it has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Turns played so far.
    pub turn: u32,
    /// Every ship, in the order of [`ShipId`].
    pub ships: Vec<ShipState>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub meetings: Meetings,
    /// The bodies that can move, in the order of [`BodyId`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub bodies: Vec<BodyState>,
    /// Pairs that overlap without force.
    #[serde(default, skip_serializing_if = "is_default")]
    pub touching: BTreeSet<[Thing; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub passages: Vec<Passage>,
    /// Bodies that have been picked up or blown up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: BTreeSet<BodyId>,
    /// Joints that have given way.
    #[serde(default, skip_serializing_if = "is_default")]
    pub parted: BTreeSet<JointId>,
    /// Every fort, in the order of [`BodyId`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub forts: Vec<(BodyId, Condition)>,
    /// The shots in the air, in the order of firing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shots: Vec<Shot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shots_fired: u32,
    /// The mortars' shells in the air.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shells: Vec<Shell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tally: Tally,
    /// What open captains have fixed. They fix it between turns, so it is no part of the hash, and a
    /// record stores it beside the snapshot.
    #[serde(skip)]
    pub open: OpenOrders,
    /// The team whose courses are cut as each turn begins. No match has one; see [`super::cut`].
    #[serde(skip)]
    pub(super) duellist: Option<TeamId>,
}

/// Her motion and her condition can be seen. Only her own team knows her orders, unless they are open
/// or have been played in a duel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShipState {
    pub motion: Motion,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helm: Helm,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fire: Fire,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Condition,
    /// She has struck her colours, and is out of the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub struck: bool,
    /// She has yet to arrive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub to_come: bool,
    /// She is left out of a captain's look ahead, as too far off to matter. No match has such a ship.
    #[serde(skip)]
    pub absent: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub load: Load,
    /// Her guns wait for this ship or fort.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<Thing>,
    /// She grapples this ship whenever she is close enough.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grapple: Option<ShipId>,
    /// Where her next shell is to fall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mortar: Option<Vec2>,
}

impl ShipState {
    fn start(ship: &Ship) -> Self {
        let mut state = Self { motion: ship.start, ..Self::default() };
        state.condition.hull_lost = ship.old_harm.hull;
        state.condition.rigging_lost = ship.old_harm.rigging;
        state.condition.crew_lost = ship.old_harm.crew;
        state.condition.moored = ship.anchored;
        state.to_come = ship.arrives.is_some();
        state
    }

    pub fn is_fighting(&self) -> bool {
        !self.condition.is_wrecked() && !self.struck && self.is_at_sea()
    }

    pub fn is_at_sea(&self) -> bool {
        !self.to_come && !self.absent
    }

    pub(super) fn clear_orders(&mut self) {
        let Self { motion, condition, struck, to_come, absent, .. } = *self;
        *self = Self { motion, condition, struck, to_come, absent, ..Self::default() };
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyState {
    pub id: BodyId,
    pub motion: Motion,
    /// The point of its route that it is making for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leg: usize,
}

impl Snapshot {
    /// The state before the first turn.
    pub fn start(scenario: &Scenario) -> Self {
        let body = |id| BodyState { id, motion: scenario.body(id).start, leg: 0 };
        let fort = |id| {
            let hull_lost = if scenario.body(id).broken { 1.0 } else { 0.0 };
            (id, Condition { hull_lost, ..Condition::default() })
        };
        let mut start = Self {
            turn: 0,
            ships: scenario.ships.iter().map(ShipState::start).collect(),
            meetings: Meetings::default(),
            bodies: movable_bodies(scenario).map(body).collect(),
            touching: BTreeSet::new(),
            passages: scenario.nested.iter().copied().map(Passage::leaving).collect(),
            gone: BTreeSet::new(),
            parted: BTreeSet::new(),
            forts: forts(scenario).map(fort).collect(),
            shots: Vec::new(),
            shots_fired: 0,
            shells: Vec::new(),
            tally: Tally::default(),
            open: OpenOrders::default(),
            duellist: None,
        };
        for id in scenario.ship_ids().filter(|&id| scenario.ship(id).arrives.is_none()) {
            start.get_under_way(id, scenario);
        }
        start.admit_arrivals(scenario);
        start
    }

    pub fn ship(&self, id: ShipId) -> &ShipState {
        &self.ships[id.0]
    }

    /// How any thing lies and moves.
    pub fn motion(&self, thing: Thing, scenario: &Scenario) -> Motion {
        let moving = match thing {
            Thing::Ship(id) => Some(self.ship(id).motion),
            Thing::Body(id) => self.body(id).map(|body| body.motion),
            Thing::Land | Thing::Edge => None,
        };
        moving.unwrap_or(Motion { velocity: Vec2::ZERO, spin: 0.0, ..scenario.start(thing) })
    }

    /// Everything that can move.
    pub fn motions(&self) -> impl Iterator<Item = (Thing, Motion)> + '_ {
        let present = self.ships.iter().enumerate().filter(|(_, ship)| ship.is_at_sea());
        let ships = present.map(|(index, ship)| (ShipId(index).into(), ship.motion));
        ships.chain(self.bodies.iter().map(|body| (body.id.into(), body.motion)))
    }

    /// Takes every other ship off the sea, so that a turn costs only what these do. A ship that is
    /// still to come costs nothing yet, and will arrive.
    pub fn keep_only(&mut self, ships: &BTreeSet<ShipId>) {
        for (index, ship) in self.ships.iter_mut().enumerate() {
            ship.absent = !ship.to_come && !ships.contains(&ShipId(index));
            let holds_an_absent_ship =
                ship.condition.grapnel.is_some_and(|line| !ships.contains(&line.to));
            if ship.absent || holds_an_absent_ship {
                ship.condition.grapnel = None;
            }
            if ship.absent {
                ship.clear_orders();
                ship.condition.cable = None;
            }
        }
    }

    /// Whether a body is in the water: not gone, and not a keg that is still aboard.
    pub fn has(&self, id: BodyId, scenario: &Scenario) -> bool {
        !self.gone.contains(&id) && (!scenario.body(id).stowed || self.body(id).is_some())
    }

    /// Every body that is in the water.
    pub fn present_bodies<'a>(
        &'a self,
        scenario: &'a Scenario,
    ) -> impl Iterator<Item = BodyId> + 'a {
        let kegs = self.bodies.iter().map(|body| body.id).filter(|&id| scenario.body(id).stowed);
        scenario.body_ids().filter(|id| !self.gone.contains(id)).chain(kegs)
    }

    /// Everything that the collision rules treat as broken.
    pub fn broken<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = Thing> + 'a {
        scenario.things().filter(|&thing| match thing {
            Thing::Body(id) if scenario.fort(thing).is_none() => scenario.body(id).broken,
            _ => !self.is_fighting(thing),
        })
    }

    /// Only a ship or a fort has a condition.
    pub fn condition(&self, thing: Thing) -> Option<&Condition> {
        match thing {
            Thing::Ship(id) => Some(&self.ship(id).condition),
            _ => self.fort_index(thing).map(|index| &self.forts[index].1),
        }
    }

    pub fn is_fighting(&self, thing: Thing) -> bool {
        match thing {
            Thing::Ship(id) => self.ship(id).is_fighting(),
            Thing::Body(id) if self.gone.contains(&id) => false,
            _ => self.condition(thing).is_some_and(|condition| !condition.is_wrecked()),
        }
    }

    /// The wind of the turn that is to be played.
    pub fn wind(&self, scenario: &Scenario) -> Wind {
        scenario.map.wind.in_turn(self.turn + 1)
    }

    /// How a ship will sail in the turn that is to be played.
    pub fn rig(&self, id: ShipId, scenario: &Scenario) -> Rig {
        let mut rig =
            Rig::new(&scenario.ship(id).class, &scenario.rules.sailing, self.wind(scenario));
        rig.trim(&self.ship(id).condition, &scenario.rules);
        rig
    }

    /// Orders to fire at will again, for each ship that has fired the broadside laid by hand.
    pub fn orders_to_resume_fire(&self) -> Orders {
        let mut orders = Orders::default();
        for (index, ship) in self.ships.iter().enumerate() {
            if ship.fire == Fire::Spent {
                orders.give(ShipId(index), Order::Fire(Fire::Auto));
            }
        }
        orders
    }

    /// Orders for no ship to fire.
    pub fn orders_to_hold_fire(&self) -> Orders {
        let mut orders = Orders::default();
        for index in 0..self.ships.len() {
            orders.give(ShipId(index), Order::Fire(Fire::Hold));
        }
        orders
    }

    pub(super) fn condition_mut(&mut self, thing: Thing) -> Option<&mut Condition> {
        match thing {
            Thing::Ship(id) => Some(&mut self.ships[id.0].condition),
            _ => self.fort_index(thing).map(|index| &mut self.forts[index].1),
        }
    }

    /// Lets one tick pass in every ship's and every fort's condition.
    pub(super) fn wait_a_tick(&mut self) {
        for ship in &mut self.ships {
            ship.condition.wait(1);
        }
        for (_, condition) in &mut self.forts {
            condition.wait(1);
        }
    }

    /// Only a body that can move, and is in the water, has a state.
    fn body(&self, id: BodyId) -> Option<&BodyState> {
        let index = self.bodies.binary_search_by_key(&id, |body| body.id).ok()?;
        Some(&self.bodies[index])
    }

    fn fort_index(&self, thing: Thing) -> Option<usize> {
        self.forts.binary_search_by_key(&thing, |&(id, _)| id.into()).ok()
    }
}

pub(super) fn movable_bodies(scenario: &Scenario) -> impl Iterator<Item = BodyId> + '_ {
    scenario.body_ids().filter(|&id| scenario.body(id).mobility != Mobility::Static)
}

pub(super) fn forts(scenario: &Scenario) -> impl Iterator<Item = BodyId> + '_ {
    scenario.body_ids().filter(|&id| scenario.body(id).fort.is_some())
}
