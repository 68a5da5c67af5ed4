//! Grappling: a line is thrown between two hulls, and hauled in until they touch or it parts.

use super::condition::Grapnel;
use super::events::{EventKind, Line};
use super::turn::Turn;
use crate::geometry::{Pose, Segment, Vec2};
use crate::physics::{TICK_SECONDS, Tie};
use crate::scenario::{Joint, Scenario, ShipId};

/// Metres between the hulls at which the hauling stops.
const ALONGSIDE: f32 = 1.5;
/// A line is made fast within this share of her length from midships.
const WAIST: f32 = 0.25;
/// A harpoon's winch draws its catch in at so many m/s, which it gains at so many m/s each second.
const WINCH_SPEED: f32 = 9.0;
const WINCH_PULL: f32 = 20.0;
/// It eases off as the hulls close, to this many m/s for each metre between them.
const WINCH_EASING: f32 = 1.0;

/// Metres between two hulls in these poses, each taken as her keel with half her beam all round it.
pub fn gap_between(ships: [ShipId; 2], poses: [Pose; 2], scenario: &Scenario) -> f32 {
    let classes = ships.map(|id| &scenario.ship(id).class);
    let keel_of =
        |end: usize| keel(poses[end], (classes[end].length - classes[end].beam).max(0.0) / 2.0);
    let [from, to] = keel_of(0).nearest_points(keel_of(1));
    from.distance(to) - (classes[0].beam + classes[1].beam) / 2.0
}

/// So many metres of a ship's keel, either way from midships.
fn keel(pose: Pose, half: f32) -> Segment {
    Segment::new(pose.position - pose.forward * half, pose.position + pose.forward * half)
}

impl Turn {
    pub(super) fn tie_grapnels(&mut self) {
        for id in self.stage.scenario.ship_ids() {
            let ship = self.state.ship(id);
            if ship.grapple.is_some() || ship.condition.grapnel.is_some() {
                self.boarders.push(id);
            }
            if let Some(grapnel) = ship.condition.grapnel {
                self.tie_grapnel(id, grapnel);
            }
        }
    }

    pub(super) fn work_grapnels(&mut self) {
        for index in 0..self.boarders.len() {
            let id = self.boarders[index];
            let ship = self.state.ship(id);
            if let Some(grapnel) = ship.condition.grapnel {
                self.haul_or_part(id, grapnel);
            } else if let Some(target) = ship.grapple
                && self.can_throw(id, target)
            {
                self.throw(id, target);
            }
        }
    }

    /// Casts off each line that no longer joins two enemies in the fight.
    pub(super) fn release_stale_grapnels(&mut self) {
        for index in 0..self.boarders.len() {
            let id = self.boarders[index];
            let is_stale = |grapnel: Grapnel| {
                !self.state.is_fighting(id.into())
                    || !self.state.is_foe_of(id, grapnel.to, &self.stage.scenario)
            };
            if self.state.ship(id).condition.grapnel.is_some_and(is_stale) {
                self.lose_grapnel(id, Line::CastOff);
            }
        }
    }

    pub(super) fn lose_grapnel(&mut self, by: ShipId, line: Line) {
        let rules = &self.stage.scenario.rules.choices;
        let condition = &mut self.state.ships[by.0].condition;
        let Some(Grapnel { to: target, .. }) = condition.grapnel.take() else { return };
        condition.grapnel_reloading = condition.ticks_for(rules.grapnel.reload, rules);
        let [from, to] = self.world.tie_points(Tie::Grapnel(by));
        self.world.untie(Tie::Grapnel(by));
        self.announce(from.midpoint(to), EventKind::Grapple { by, target, line });
    }

    pub(super) fn gap(&self, ships: [ShipId; 2]) -> f32 {
        gap_between(ships, ships.map(|id| self.kinetics(id).pose), &self.stage.scenario)
    }

    fn can_throw(&self, id: ShipId, target: ShipId) -> bool {
        let scenario = &self.stage.scenario;
        let [from, to] = [id, target].map(|ship| self.kinetics(ship).pose.position);
        self.state.ship(id).condition.grapnel_reloading == 0
            && self.gap([id, target]) <= scenario.throw(id)
            && self.state.is_foe_of(id, target, scenario)
            && !self.state.are_bound(id, target)
            && scenario.land.coast.landfall(Segment::new(from, to)).is_none()
    }

    fn throw(&mut self, by: ShipId, target: ShipId) {
        let waist =
            |id| keel(self.kinetics(id).pose, self.stage.scenario.ship(id).class.length * WAIST);
        let [from, to] = waist(by).nearest_points(waist(target));
        let ends = [(by, from), (target, to)].map(|(id, at)| self.kinetics(id).pose.to_local(at));
        let grapnel = Grapnel { to: target, ends, length: from.distance(to).max(ALONGSIDE) };
        self.state.ships[by.0].condition.grapnel = Some(grapnel);
        self.tie_grapnel(by, grapnel);
        self.announce(from.midpoint(to), EventKind::Grapple { by, target, line: Line::Fast });
        self.haul_or_part(by, grapnel);
    }

    fn tie_grapnel(&mut self, id: ShipId, Grapnel { to, ends, length }: Grapnel) {
        let ends = [(id.into(), ends[0]), (to.into(), ends[1])];
        self.world.tie(Tie::Grapnel(id), Joint { ends, rope: Some(length) });
    }

    /// The line parts if it is about to come taut too fast, unless it is a harpoon's. It is
    /// otherwise hauled in.
    fn haul_or_part(&mut self, id: ShipId, grapnel: Grapnel) {
        let rules = self.stage.scenario.rules.choices.grapnel;
        let is_harpoon = self.stage.scenario.ship(id).class.effects.harpoon > 0.0;
        let [from, to] = self.world.tie_points(Tie::Grapnel(id));
        let parting: Vec2 =
            self.kinetics(grapnel.to).velocity_at(to) - self.kinetics(id).velocity_at(from);
        let span = from.distance(to);
        let opening = parting.dot((to - from).normalize_or_zero());
        let is_taut = opening > 0.0 && span + opening * TICK_SECONDS > grapnel.length;
        if is_taut && parting.length() > rules.parts_at && !is_harpoon {
            self.lose_grapnel(id, Line::Parted);
        } else if self.gap([id, grapnel.to]) > ALONGSIDE {
            if is_harpoon {
                self.winch([id, grapnel.to], (from - to).normalize_or_zero(), -opening);
            }
            // A haul that gained nothing slips back, or lines in a ring would strain without end.
            let pull = rules.haul * TICK_SECONDS;
            let is_held = span > grapnel.length + pull / 2.0;
            let hauled =
                if is_held { grapnel.length + pull } else { grapnel.length.min(span - pull) };
            let length = hauled.max(ALONGSIDE);
            self.state.ships[id.0].condition.grapnel = Some(Grapnel { length, ..grapnel });
            self.world.haul(Tie::Grapnel(id), length);
        }
    }

    /// Drags a harpooned ship along `way`, broadside on if need be. The two now close at `closing` m/s.
    fn winch(&mut self, ships: [ShipId; 2], way: Vec2, closing: f32) {
        let [_, catch] = ships;
        let wanted = (WINCH_EASING * self.gap(ships)).min(WINCH_SPEED);
        if closing >= wanted || self.state.ship(catch).condition.moored {
            return;
        }
        let now = *self.kinetics(catch);
        // A ship that is already being towed faster than the winch gains nothing by it.
        if now.velocity.dot(way) < WINCH_SPEED {
            let gain = (wanted - closing).min(WINCH_PULL * TICK_SECONDS);
            self.world.set_velocity(catch, now.velocity + way * gain, now.spin);
            let condition = &mut self.state.ships[catch.0].condition;
            condition.skidding = condition.skidding.max(2);
        }
    }
}
