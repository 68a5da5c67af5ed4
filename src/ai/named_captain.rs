//! How a named captain sails by her tactic, which maps and the screen call her habit.
//!
//! One who rams, boards or rakes steers by rule whatever the trials say, which is what a player can
//! turn against her. Otherwise she chooses among plans as any captain does, but scores them by how
//! near they bring her to where her tactic wants her.

use super::rule_of_thumb::{WAY_ROOM, collision_lead, nearest_enemy, point_ahead};
use super::tuning::TUNING;
use crate::geometry::{CostField, Heading, Vec2, Waterways, angle_between};
use crate::map::Tactic;
use crate::scenario::{Scenario, ShipId};
use crate::sim::{Course, Order, OrderKind, Orders, Snapshot};

/// Metres a second below which she has no way on.
const SLOW: f32 = 3.0;
/// One who rakes needs so many metres of open water ahead.
const LOOK_AHEAD: f32 = 90.0;
/// She is astern of her prey within so many degrees of its wake.
const ASTERN_DEG: f32 = 45.0;
/// She steers for a mark at most so many degrees further round her prey.
const ROUNDING_DEG: f32 = 75.0;
/// She crosses a stern so many degrees off the line to her prey.
const CROSSING_DEG: f32 = 80.0;

/// A named captain, and the ship that her tactic has picked out.
pub struct Hunt<'a> {
    pub ship: ShipId,
    tactic: Tactic,
    prey: ShipId,
    /// The way to her prey, if land lies between them.
    way_round: Option<CostField<'a>>,
    /// Her heading, if her tactic settles it whatever the trials say.
    pub settled_heading: Option<Heading>,
}

/// The tactic that a ship is sailed by, and its prey. A prize has lost her captain.
pub fn tactic_and_prey(
    id: ShipId,
    now: &Snapshot,
    scenario: &Scenario,
) -> Option<(Tactic, ShipId)> {
    let condition = now.ship(id).condition;
    let tactic = scenario.ship(id).captain_under(condition.prize_of)?.habit;
    let mut enemies = scenario.ship_ids().filter(|&other| now.is_foe_of(id, other, scenario));
    let hull_points =
        |&other: &ShipId| now.ship(other).condition.hull() * scenario.ship(other).class.strength;
    let prey = match tactic {
        Tactic::HuntsTheLeader => enemies.next(),
        Tactic::HuntsTheWeakest => enemies.min_by(|a, b| hull_points(a).total_cmp(&hull_points(b))),
        // A boarder keeps to the ship that her line is in.
        Tactic::Boards => match condition.grapnel {
            Some(line) if now.is_foe_of(id, line.to, scenario) => Some(line.to),
            _ => nearest_enemy(now, scenario, id),
        },
        Tactic::Rams | Tactic::StandsOff | Tactic::Rakes => nearest_enemy(now, scenario, id),
    };
    Some((tactic, prey?))
}

impl<'a> Hunt<'a> {
    pub fn of(
        ship: ShipId,
        now: &Snapshot,
        scenario: &Scenario,
        waterways: &'a Waterways,
    ) -> Option<Self> {
        let (tactic, prey) = tactic_and_prey(ship, now, scenario)?;
        let [ours, theirs] = [ship, prey].map(|id| now.ship(id).motion);
        let is_clear = waterways.is_clear(ours.position, theirs.position, 1.0);
        let is_near = ours.position.distance(theirs.position) < TUNING.named.charge_within;
        // With no way on she is aground or has just struck, and must work clear before she charges again.
        let has_way = ours.velocity.length() > SLOW && !now.ship(ship).condition.moored;
        let is_charging =
            matches!(tactic, Tactic::Rams | Tactic::Boards) && has_way && (is_clear || is_near);
        let goes_round = !is_clear && !is_charging;
        let way_round =
            goes_round.then(|| waterways.cost_field([(theirs.position, 0.0)], WAY_ROOM));
        let hunt = Self { ship, tactic, prey, way_round, settled_heading: None };
        let heading = hunt.heading(now, scenario);
        let ahead = ours.position + heading.direction() * LOOK_AHEAD;
        let is_raking = tactic == Tactic::Rakes
            && has_way
            && is_clear
            && waterways.is_clear(ours.position, ahead, WAY_ROOM);
        Some(Self { settled_heading: (is_charging || is_raking).then_some(heading), ..hunt })
    }

    /// Puts what her tactic orders in the place of what a plan has ordered.
    pub fn overrule(&self, orders: &mut Orders, now: &Snapshot, scenario: &Scenario) {
        let Self { ship, prey, .. } = *self;
        if let Some(heading) = self.settled_heading {
            orders.set_course(ship, Course::Steer(heading));
            orders.withdraw(ship, OrderKind::Anchor);
        }
        let order = match self.tactic {
            Tactic::Boards => Order::Grapple(Some(prey)),
            Tactic::HuntsTheWeakest | Tactic::HuntsTheLeader => {
                // Her guns wait for her prey only once it is in range.
                let [ours, theirs] = [ship, prey].map(|id| now.ship(id).motion.position);
                let is_in_range = ours.distance(theirs) < scenario.ship(ship).class.range;
                Order::Target(is_in_range.then_some(prey.into()))
            }
            Tactic::Rams | Tactic::StandsOff | Tactic::Rakes => Order::Grapple(None),
        };
        orders.withdraw(ship, order.kind());
        let is_new = now.ship(ship).standing_orders().all(|standing| standing != order);
        if is_new && now.allows(ship, &order, scenario) {
            orders.give(ship, order);
        }
    }

    /// The heading that leads most directly to where she wants to be.
    pub fn heading(&self, state: &Snapshot, scenario: &Scenario) -> Heading {
        let from = state.ship(self.ship).motion.position;
        if let Some(way) = &self.way_round {
            return Heading::along(way.lead(from, WAY_ROOM) - from);
        }
        if self.tactic == Tactic::Rakes {
            return self.raking_heading(state, scenario);
        }
        let lead = collision_lead(state, scenario, self.ship, self.prey);
        Heading::along(self.station(state, scenario) + lead - from)
    }

    /// She sails round her prey until she is astern, and then brings her guns to bear.
    fn raking_heading(&self, state: &Snapshot, scenario: &Scenario) -> Heading {
        let [ours, theirs] = [self.ship, self.prey].map(|id| state.ship(id).motion);
        let class = &scenario.ship(self.ship).class;
        let offset = ours.position - theirs.position;
        let to_stern = angle_between(offset, -theirs.heading.direction()).to_degrees();
        let is_in_range = offset.length() < TUNING.named.raking_range * class.range;
        if to_stern.abs() < ASTERN_DEG && is_in_range {
            let at_her = Heading::along(-offset);
            if class.bow_guns > class.guns {
                return at_her;
            }
            let side = angle_between(-offset, ours.heading.direction());
            return at_her.turned(CROSSING_DEG.copysign(side));
        }
        let round = Heading::along(offset).turned(to_stern.clamp(-ROUNDING_DEG, ROUNDING_DEG));
        let mark = theirs.position + round.direction() * self.metres_kept(scenario);
        Heading::along(mark + collision_lead(state, scenario, self.ship, self.prey) - ours.position)
    }

    /// How many metres she is from where she wants to be.
    pub fn metres_off(&self, state: &Snapshot, scenario: &Scenario) -> f32 {
        let [ours, theirs] = [self.ship, self.prey].map(|id| state.ship(id).motion);
        let ahead = point_ahead(ours);
        if let Some(way) = &self.way_round {
            return (way.cost(ahead) - self.metres_kept(scenario)).max(0.0);
        }
        let ahead = ahead - theirs.velocity * 0.5;
        let beyond_kept = ahead.distance(theirs.position) - self.metres_kept(scenario);
        match self.tactic {
            Tactic::StandsOff => beyond_kept.max(-beyond_kept * TUNING.named.crowded),
            Tactic::HuntsTheWeakest | Tactic::HuntsTheLeader => beyond_kept.max(0.0),
            Tactic::Rams | Tactic::Boards => ahead.distance(self.station(state, scenario)),
            // Anywhere near her station will do, since she cannot stop on it.
            Tactic::Rakes => {
                let off_station = ahead.distance(self.station(state, scenario));
                (off_station - TUNING.named.raking_room).max(0.0)
            }
        }
    }

    /// Where she wants to be, if her prey stayed as she lies.
    fn station(&self, state: &Snapshot, scenario: &Scenario) -> Vec2 {
        let [ours, theirs] = [self.ship, self.prey].map(|id| state.ship(id).motion);
        let towards_us = (ours.position - theirs.position).normalize_or_zero();
        let offset = match self.tactic {
            Tactic::Rams | Tactic::HuntsTheWeakest | Tactic::HuntsTheLeader => Vec2::ZERO,
            Tactic::Boards => {
                let beams = [self.ship, self.prey].map(|id| scenario.ship(id).class.beam);
                let abeam = theirs.pose().starboard();
                abeam * abeam.dot(towards_us).signum() * (beams[0] + beams[1])
            }
            Tactic::StandsOff => towards_us * self.metres_kept(scenario),
            Tactic::Rakes => -theirs.heading.direction() * self.metres_kept(scenario),
        };
        theirs.position + offset
    }

    /// The distance from her prey at which she likes to fight.
    fn metres_kept(&self, scenario: &Scenario) -> f32 {
        let class = &scenario.ship(self.ship).class;
        let named = &TUNING.named;
        match self.tactic {
            Tactic::Rams | Tactic::Boards => 0.0,
            Tactic::Rakes => named.astern,
            Tactic::HuntsTheWeakest | Tactic::HuntsTheLeader => named.hunting_range * class.range,
            Tactic::StandsOff => {
                named.long_range * class.mortar.map_or(class.range, |mortar| mortar.range)
            }
        }
    }
}
