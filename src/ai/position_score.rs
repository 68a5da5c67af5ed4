//! What a ship's place at the end of a trial promises for the turns after it.

use super::named_captain::Hunt;
use super::rule_of_thumb::point_ahead;
use super::scorer::Scorer;
use super::tuning::TUNING;
use super::view::{CLOSING, is_runner, movement};
use crate::geometry::{Bounds, CostField, Motion, Pose, Segment, Vec2};
use crate::rules::Load;
use crate::scenario::{Goal, ShipId, Thing};
use crate::sim::{Bearing, Prospect};

/// Seconds for which ships are taken to sail straight on, in judging whether they will collide.
const CROWDING_SECONDS: f32 = 2.5;
/// Seconds ahead at which her bow's room from the shore is measured. Each has a weight in `shore`.
const SHORE_SECONDS: [f32; 4] = [0.0, 0.6, 1.2, 2.0];

impl Scorer<'_> {
    pub fn position_score(&self, id: ShipId) -> f32 {
        let weights = self.weights;
        // She can fire at only one enemy, but all of them can fire at her.
        let mut promise = 0.0_f32;
        let mut menace = 0.0;
        for (enemy, team) in self.end.fighting(self.scenario) {
            if team != self.view.team {
                promise = promise.max(self.threat(id.into(), enemy));
                menace += self.threat(enemy, id.into());
            }
        }
        let seeks_a_fight = !is_runner(id, &self.view.now, self.scenario);
        let gunnery = f32::from(seeks_a_fight) * weights.promise * promise
            - weights.menace * menace / self.boldness();
        let seamanship = match self.view.hunt(id) {
            Some(hunt) => self.tactic_kept(hunt) - self.shore_risk(id) - self.idleness(id),
            None => {
                self.progress(id)
                    - self.shore_risk(id)
                    - self.idleness(id)
                    - self.exposure(id)
                    - self.shelling(id)
                    - self.off_station(id)
            }
        };
        let seamanship = seamanship - weights.crowding * self.crowding(id);
        let usual =
            gunnery + weights.boarding * self.boardings(id) + self.cost(id.into()) * seamanship;
        usual + self.keg_promise(id)
    }

    /// What a named captain has gained towards where her tactic wants her.
    fn tactic_kept(&self, hunt: &Hunt<'_>) -> f32 {
        let [before, after] =
            [&self.view.now, self.end].map(|state| hunt.metres_off(state, self.scenario));
        TUNING.named.hunt * (before - after)
    }

    /// What she stands to gain or lose by grapnels that are about to be thrown.
    fn boardings(&self, id: ShipId) -> f32 {
        let worth_to_her = |by: ShipId| {
            let target = self.end.ship(by).grapple?;
            if id != by && id != target {
                return None;
            }
            let (loser, worth) = self.coming_boarding(by, target)?;
            Some(if loser == id { -worth } else { worth })
        };
        self.scenario.ship_ids().filter_map(worth_to_her).sum()
    }

    /// Who would lose a boarding that is near but has not begun, and what her loss is worth.
    fn coming_boarding(&self, by: ShipId, target: ShipId) -> Option<(ShipId, f32)> {
        let harpoon = self.scenario.ship(by).class.effects.harpoon;
        let distance = (self.next_place(by).distance(self.next_place(target)) - harpoon).max(0.0);
        if distance >= CLOSING || self.end.are_bound(by, target) {
            return None;
        }
        let Prospect { loser, seconds, .. } = self.end.prospect(by, target, self.scenario)?;
        let seconds_to_reach = distance / self.scenario.ship(by).class.speed;
        let worth = self.prize_worth(loser)
            * self.hull_worth(loser.into())
            * self.discount(seconds_to_reach + seconds / 3.0);
        Some((loser, worth))
    }

    /// How near she will pass to friends, wrecks and large floating things if all sail on: 1 for each
    /// that she would hit.
    fn crowding(&self, id: ShipId) -> f32 {
        let Self { end, scenario, .. } = *self;
        let ours = end.ship(id).motion;
        let length = scenario.ship(id).class.length;
        let nearness = |theirs: Motion, size: f32| {
            let offset = theirs.position - ours.position;
            let drift = (theirs.velocity - ours.velocity) * CROWDING_SECONDS;
            let nearest = Segment::new(offset, offset + drift).nearest_to(Vec2::ZERO).length();
            (1.5 - 2.0 * nearest / (length + size)).clamp(0.0, 1.0)
        };
        let mut crowding = 0.0;
        for other in scenario.ship_ids() {
            if other != id && end.is_at_sea(other) && !end.is_foe_of(id, other, scenario) {
                crowding += nearness(end.ship(other).motion, scenario.ship(other).class.length);
            }
        }
        for body in &end.bodies {
            if body.motion.position.distance(ours.position) < CLOSING {
                let footprint = scenario.body(body.id).build.footprint.iter().copied();
                let size = Bounds::around(footprint).size();
                if size.min_element() > length / 2.0 {
                    crowding += nearness(body.motion, size.max_element());
                }
            }
        }
        crowding
    }

    /// Where a thing will be a second later, which is when its next broadside counts.
    fn next_pose(&self, thing: Thing) -> Pose {
        let motion = self.end.motion(thing, self.scenario);
        Pose { position: motion.position + motion.velocity, ..motion.pose() }
    }

    pub(super) fn next_place(&self, id: ShipId) -> Vec2 {
        self.next_pose(id.into()).position
    }

    /// The ends of the line are left out, and so is all the ground that a fort stands on.
    fn is_in_sight(&self, things: [Thing; 2], [from, to]: [Vec2; 2]) -> bool {
        let inset = |thing: Thing, line: Segment| {
            let way = line.b - line.a;
            let least = way.clamp_length_max(40.0) * 0.3;
            if thing.ship().is_some() {
                return least;
            }
            let ground = self.scenario.land.coast.metres_to_water(line);
            least + way.normalize_or_zero() * ground
        };
        let start = from + inset(things[0], Segment::new(from, to));
        let end = to + inset(things[1], Segment::new(to, from));
        self.view.waterways.is_clear(start, end, 1.0)
    }

    /// The worth of the harm that the guns of `by` are placed to do to the target.
    fn threat(&self, by: Thing, target: Thing) -> f32 {
        let poses = [by, target].map(|thing| self.next_pose(thing));
        let strength = self.scenario.strength(target).unwrap_or(f32::MAX);
        let turn_rate = by.ship().map_or(1.0, |id| self.scenario.ship(id).class.turn_deg);
        let hulls_lost = |Bearing { load, points, reach, turn_deg, wait }| {
            let rules = self.scenario.rules.choices.load(load);
            let toll = self.toll_of_a_point(load, target, strength);
            let hulls_for_a_point = rules.hull / strength + rules.toll * toll;
            let share_that_hits = (1.25 - reach).clamp(0.0, 1.0);
            let seconds_to_fire = (turn_deg / turn_rate).max(wait - 1.0);
            points * hulls_for_a_point * share_that_hits * self.discount(seconds_to_fire)
        };
        let best = self.end.bearings(by, poses, self.scenario).map(hulls_lost).fold(0.0, f32::max);
        if best > 0.0 && self.is_in_sight([by, target], poses.map(|pose| pose.position)) {
            best.min(1.0) * self.hull_worth(target)
        } else {
            0.0
        }
    }

    /// What one point of chain or grape does to the rigging or crew that a target has left, in hulls.
    fn toll_of_a_point(&self, load: Load, target: Thing, strength: f32) -> f32 {
        let Some(id) = target.ship() else { return 0.0 };
        let condition = &self.end.ship(id).condition;
        match load {
            Load::Round => 0.0,
            Load::Chain => {
                self.toll_weight(target, false) * (1.0 - condition.rigging_lost) / strength
            }
            Load::Grape => {
                self.toll_weight(target, true) * condition.crew()
                    / self.scenario.ship(id).class.crew
            }
        }
    }

    /// What she has gained towards the goal, or else towards the fight.
    fn progress(&self, id: ShipId) -> f32 {
        let weights = self.weights;
        let class = &self.scenario.ship(id).class;
        let motion = self.end.ship(id).motion;
        if let Some(way) = self.view.way_to_goal(id)
            && let Some(zone) = self.scenario.zone()
        {
            let is_to_be_held = matches!(self.scenario.goal, Some(Goal::Hold { .. }));
            let near_enough = if is_to_be_held { zone.radius * 0.6 } else { 0.0 };
            return weights.in_zone * f32::from(zone.contains(motion.position))
                + weights.errand * self.metres_gained(id, way, near_enough);
        }
        let for_speed = weights.way * motion.velocity.length() / class.speed;
        let Some(way) = &self.view.to_enemy else { return for_speed };
        if self.view.cut_off.contains(&id) {
            return for_speed;
        }
        if self.wins_by_keeping_away(id) {
            return for_speed - weights.closing * self.metres_gained(id, way, 0.0) / 2.0;
        }
        let load = self.view.now.ship(id).load;
        let range = self.scenario.rules.choices.range(load, class.range) * weights.fighting_range;
        // The longer nothing has happened, the nearer she must get.
        let quiet = self.view.quiet_turns as f32;
        let near_enough = self.stand_off(id).unwrap_or(range) / (1.0 + quiet * quiet / 4.0);
        let for_closing = weights.closing * self.metres_gained(id, way, near_enough);
        self.boldness().sqrt() * (for_speed + for_closing)
    }

    /// How far she has come along a way. Nothing is gained within `near_enough` metres of its end.
    fn metres_gained(&self, id: ShipId, way: &CostField<'_>, near_enough: f32) -> f32 {
        // It is counted from where she was, so that being wrecked is no way to be rid of the distance.
        let was = self.view.now.ship(id).motion.position;
        let ahead = point_ahead(self.end.ship(id).motion);
        way.cost(was).max(near_enough) - way.cost(ahead).max(near_enough)
    }

    fn wins_by_keeping_away(&self, id: ShipId) -> bool {
        match self.scenario.goal {
            None => false,
            Some(Goal::Survive { team, .. }) => team == self.view.team,
            Some(goal) => {
                // A quarry that outclasses each of her hunters has no need to run.
                let class = &self.scenario.ship(id).class;
                let is_a_match = |hunter| self.scenario.ship(hunter).class.cost * 1.25 > class.cost;
                goal.quarry() == Some(id.into())
                    && (!class.has_guns() || self.view.enemies().any(is_a_match))
            }
        }
    }

    /// A ship that is built to fight from afar is the worse for an enemy well within her range.
    fn exposure(&self, id: ShipId) -> f32 {
        let Some(stand_off) = self.stand_off(id) else { return 0.0 };
        let mut nearest = stand_off;
        for enemy in self.view.enemies() {
            if self.end.is_foe_of(id, enemy, self.scenario) {
                nearest = nearest.min(self.next_place(enemy).distance(self.next_place(id)));
            }
        }
        self.weights.exposure * (1.0 - nearest / stand_off)
    }

    /// The metres that she likes to keep from the enemy, if she has a mortar or fights bow on.
    fn stand_off(&self, id: ShipId) -> Option<f32> {
        let class = &self.scenario.ship(id).class;
        let range = match class.mortar {
            Some(mortar) => mortar.range,
            None if class.bow_guns > class.guns => class.range,
            None => return None,
        };
        Some(range * self.weights.stand_off)
    }

    /// The charge for lying still grows with each idle turn, until even a risky way out is better.
    fn idleness(&self, id: ShipId) -> f32 {
        let from = self.view.now.ship(id).motion;
        let to = self.end.ship(id).motion;
        let her_zone = self.view.way_to_goal(id).and(self.scenario.zone());
        let may_rest = match her_zone {
            Some(zone) => zone.contains(to.position),
            None => self.view.to_enemy.is_none() || self.view.cut_off.contains(&id),
        };
        if may_rest {
            return 0.0;
        }
        self.weights.idling * self.view.idle_turns(id) as f32 * (1.0 - movement(from, to))
    }

    /// How hard it will be to keep off the shore. It is 0 in open water.
    fn shore_risk(&self, id: ShipId) -> f32 {
        let class = &self.scenario.ship(id).class;
        let motion = self.end.ship(id).motion;
        let forward = motion.heading.direction();
        let bow = motion.position + forward * class.length * 0.45;
        // A ship that turns slowly looks further ahead.
        let foresight = (25.0 / class.turn_deg).clamp(1.0, 2.0);
        let risk_at = |(seconds, weight): (f32, f32)| {
            let place = bow + (motion.velocity + forward * 3.0) * seconds * foresight;
            let clearance = self.view.waterways.clearance(place);
            weight * (1.0 - clearance / (class.beam + 4.0)).clamp(0.0, 1.5)
        };
        SHORE_SECONDS.into_iter().zip(self.weights.shore).map(risk_at).sum()
    }
}
