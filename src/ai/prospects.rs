//! What a ship's place at the end of a trial promises for the turns after it.

use super::judge::Judge;
use super::view::{CLOSE, is_runner, stirring};
use crate::geometry::{Approach, Bounds, Motion, Pose, Segment, Vec2};
use crate::rules::Load;
use crate::scenario::{Goal, ShipId, Thing};
use crate::sim::{Bearing, Prospect};

impl Judge<'_> {
    pub fn prospects(&self, id: ShipId) -> f32 {
        let enemies = self.end.fighting(self.scenario).filter(|&(_, team)| team != self.view.team);
        let (mut promise, mut menace) = (0.0_f32, 0.0);
        for (enemy, _) in enemies {
            promise = promise.max(self.threat(id.into(), enemy));
            menace += self.threat(enemy, id.into());
        }
        let is_running = is_runner(id, &self.view.now, self.scenario);
        f32::from(!is_running) * self.weights.promise * promise
            - self.weights.menace * menace / self.boldness()
            + self.weights.boarding * self.boardings(id)
            + self.cost(id.into())
                * (self.progress(id)
                    - self.peril(id)
                    - self.idleness(id)
                    - self.exposure(id)
                    - self.weights.crowding * self.crowding(id))
    }

    /// What she stands to gain or lose by grapnels that are about to be thrown.
    fn boardings(&self, id: ShipId) -> f32 {
        let (end, scenario) = (self.end, self.scenario);
        let intent = |by: ShipId| Some([by, end.ship(by).grapple?]);
        let threatened = scenario.ship_ids().filter_map(intent).filter(|pair| pair.contains(&id));
        let worth = |[by, target]: [ShipId; 2]| {
            let distance =
                self.pose(by.into()).position.distance(self.pose(target.into()).position);
            let is_pending = distance < CLOSE && !end.are_bound(by, target);
            let Prospect { loser, seconds, .. } =
                is_pending.then(|| end.prospect(by, target, scenario))??;
            let reaching = distance / scenario.ship(by).class.speed;
            let worth = self.prize(loser)
                * self.urgency(loser.into())
                * self.soon(reaching + seconds / 3.0);
            Some(if loser == id { -worth } else { worth })
        };
        threatened.filter_map(worth).sum()
    }

    /// How near she will pass to friends, wrecks and large floating things if all sail on: 1 for each
    /// that she would hit.
    fn crowding(&self, id: ShipId) -> f32 {
        /// Seconds.
        const AHEAD: f32 = 2.5;
        let (end, scenario, ours) = (self.end, self.scenario, self.end.ship(id).motion);
        let length = scenario.ship(id).class.length;
        let ships = scenario.ship_ids().filter(|&other| {
            other != id && !end.ship(other).absent && !end.is_foe_of(id, other, scenario)
        });
        let ships = ships.map(|other| (end.ship(other).motion, scenario.ship(other).class.length));
        let near =
            end.bodies.iter().filter(|body| body.motion.position.distance(ours.position) < CLOSE);
        let floes = near.filter_map(|body| {
            let across =
                Bounds::around(scenario.body(body.id).build.footprint.iter().copied()).size();
            (across.min_element() > length / 2.0).then_some((body.motion, across.max_element()))
        });
        let nearness = |(theirs, size): (Motion, f32)| {
            let offset = theirs.position - ours.position;
            let passage = Segment::new(offset, offset + (theirs.velocity - ours.velocity) * AHEAD);
            (1.5 - 2.0 * passage.nearest_to(Vec2::ZERO).length() / (length + size)).clamp(0.0, 1.0)
        };
        ships.chain(floes).map(nearness).sum()
    }

    /// Where a thing will be a moment later, which is when its next broadside counts.
    fn pose(&self, thing: Thing) -> Pose {
        let motion = self.end.motion(thing, self.scenario);
        Pose { position: motion.position + motion.velocity, ..motion.pose() }
    }

    fn is_in_sight(&self, [from, to]: [Vec2; 2]) -> bool {
        let inset = (to - from).clamp_length_max(40.0) * 0.3;
        self.view.waterways.is_clear(from + inset, to - inset, 1.0)
    }

    /// The harm that one's guns are placed to do to the other.
    fn threat(&self, by: Thing, target: Thing) -> f32 {
        let (poses, strength) = (
            [by, target].map(|thing| self.pose(thing)),
            self.scenario.strength(target).unwrap_or(f32::MAX),
        );
        let turn_rate = by.ship().map_or(1.0, |id| self.scenario.ship(id).class.turn_deg);
        let broadside = |Bearing { load, points, reach, turn_deg, wait }| {
            let rules = self.scenario.rules.choices.load(load);
            let toll = match (load, target.ship()) {
                (Load::Chain, Some(id)) => {
                    self.toll_weight(target, false)
                        * (1.0 - self.end.ship(id).condition.rigging_lost)
                        / strength
                }
                (Load::Grape, Some(id)) => {
                    self.toll_weight(target, true) * self.end.ship(id).condition.crew()
                        / self.scenario.ship(id).class.crew
                }
                _ => 0.0,
            };
            points
                * (rules.hull / strength + rules.toll * toll)
                * (1.25 - reach).clamp(0.0, 1.0)
                * self.soon((turn_deg / turn_rate).max(wait - 1.0))
        };
        let best = self.end.bearings(by, poses, self.scenario).map(broadside).fold(0.0, f32::max);
        if best > 0.0 && self.is_in_sight(poses.map(|pose| pose.position)) {
            best.min(1.0) * self.urgency(target)
        } else {
            0.0
        }
    }

    /// How near she is to the fight, or to the goal.
    fn progress(&self, id: ShipId) -> f32 {
        let (class, motion, weights) =
            (&self.scenario.ship(id).class, self.end.ship(id).motion, self.weights);
        // A little ahead of her, so that pointing the right way counts even at rest.
        let ahead = motion.position + motion.heading.direction() * 8.0 + motion.velocity * 0.5;
        // Counted from where she was, so that being wrecked is no way to be rid of the distance.
        let was = self.view.now.ship(id).motion.position;
        let gained = |way: &Approach<'_>, content: f32| {
            way.cost(was).max(content) - way.cost(ahead).max(content)
        };
        if let Some((way, zone)) = self.view.errand(id).zip(self.scenario.zone()) {
            let content = if let Some(Goal::Hold { .. }) = self.scenario.goal {
                zone.radius * 0.6
            } else {
                0.0
            };
            return weights.in_zone * f32::from(zone.contains(motion.position))
                + weights.errand * gained(way, content);
        }
        let way_on = weights.way * motion.velocity.length() / class.speed;
        let Some(way) = &self.view.to_enemy else { return way_on };
        let waits_it_out = match self.scenario.goal {
            Some(Goal::Survive { team, .. }) => team == self.view.team,
            goal => {
                // A quarry that outclasses each of her hunters has no need to run.
                let is_match = |hunter| self.scenario.ship(hunter).class.cost * 1.25 > class.cost;
                goal.is_some_and(|goal| goal.quarry() == Some(id.into()))
                    && (!class.has_guns() || self.view.enemies().any(is_match))
            }
        };
        if waits_it_out {
            return way_on - weights.closing * gained(way, 0.0) / 2.0;
        }
        // The longer nothing has happened, the nearer she must get.
        let quiet = self.view.quiet_turns as f32;
        let range = self.scenario.rules.choices.range(self.view.now.ship(id).load, class.range)
            * weights.fighting_range;
        let content = self.stand_off(id).unwrap_or(range) / (1.0 + quiet * quiet / 4.0);
        self.boldness().sqrt() * (way_on + weights.closing * gained(way, content))
    }

    /// A ship that is built to fight from afar is the worse for each enemy well within her range.
    fn exposure(&self, id: ShipId) -> f32 {
        let Some(distance) = self.stand_off(id) else { return 0.0 };
        let place = |id: ShipId| self.pose(id.into()).position;
        let enemies =
            self.view.enemies().filter(|&enemy| self.end.is_foe_of(id, enemy, self.scenario));
        let nearest =
            enemies.map(|enemy| place(enemy).distance(place(id))).fold(distance, f32::min);
        self.weights.exposure * (1.0 - nearest / distance)
    }

    /// The metres that she likes to keep, if she has a mortar or fights bow on.
    fn stand_off(&self, id: ShipId) -> Option<f32> {
        let class = &self.scenario.ship(id).class;
        let range = class
            .mortar
            .map(|mortar| mortar.range)
            .or((class.bow_guns > class.guns).then_some(class.range));
        range.map(|range| range * self.weights.stand_off)
    }

    /// It grows with each turn that she has lain idle, until even a risky way out is better.
    fn idleness(&self, id: ShipId) -> f32 {
        let [from, to] = [&self.view.now, self.end].map(|state| state.ship(id).motion);
        let zone = self.view.errand(id).and(self.scenario.zone());
        if zone.is_some_and(|zone| zone.contains(to.position))
            || self.view.to_enemy.is_none() && zone.is_none()
        {
            return 0.0;
        }
        self.weights.idling * self.view.idle_turns(id) as f32 * (1.0 - stirring(from, to))
    }

    /// How hard it will be to keep off the shore, from 0.
    fn peril(&self, id: ShipId) -> f32 {
        let (class, motion) = (&self.scenario.ship(id).class, self.end.ship(id).motion);
        let (waterways, forward) = (self.view.waterways, motion.heading.direction());
        let bow = motion.position + forward * class.length * 0.45;
        // A ship that turns slowly looks further ahead.
        let foresight = (25.0 / class.turn_deg).clamp(1.0, 2.0);
        let shortfall = |(seconds, weight): (f32, f32)| {
            let clearance =
                waterways.clearance(bow + (motion.velocity + forward * 3.0) * seconds * foresight);
            weight * (1.0 - clearance / (class.beam + 4.0)).clamp(0.0, 1.5)
        };
        [0.0, 0.6, 1.2, 2.0].into_iter().zip(self.weights.shore).map(shortfall).sum()
    }
}
