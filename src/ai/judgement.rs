//! How well a trial went for each ship. The unit is cost: losing a whole sloop is about -3.

use super::temper::{TEMPER, Weights};
use super::trial::Trial;
use super::view::{TeamView, is_key, is_runner};
use crate::geometry::{Approach, Pose, Vec2};
use crate::rules::Load;
use crate::scenario::{Goal, Scenario, ShipId, Thing};
use crate::sim::{Bearing, EventKind, Line, Prospect, Snapshot};

/// The score of each of our ships, in the order of the view's fleet.
pub fn scores(view: &TeamView<'_>, Trial { events, end }: &Trial) -> Vec<f32> {
    let (scenario, weights) = (view.scenario(), &TEMPER.weights);
    let judge = Judge { view, scenario, end, weights };
    let mut ledger = vec![0.0; scenario.ships.len()];
    events.iter().for_each(|event| judge.enter(&event.what, &mut ledger));
    for Prospect { winner, loser, seconds } in end.prospects(scenario) {
        judge.enter_prize(loser, winner, judge.soon(seconds / 3.0), &mut ledger);
    }
    let verdict = match end.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) => (if winner == view.team { 1.0 } else { -1.0 }) * weights.victory,
        _ => 0.0,
    };
    let score = |&id: &ShipId| {
        let sails_on = end.outcome().is_none()
            && end.ship(id).is_fighting()
            && end.owner(id, scenario) == view.team;
        ledger[id.0]
            + verdict * judge.cost(id.into())
            + if sails_on { judge.prospects(id) } else { 0.0 }
    };
    view.fleet.iter().map(score).collect()
}

struct Judge<'a> {
    view: &'a TeamView<'a>,
    scenario: &'a Scenario,
    end: &'a Snapshot,
    weights: &'a Weights,
}

impl Judge<'_> {
    fn cost(&self, thing: Thing) -> f32 {
        thing.ship().map_or(self.weights.fort, |id| self.scenario.ship(id).class.cost)
    }

    fn enter(&self, what: &EventKind, ledger: &mut [f32]) {
        let weights = self.weights;
        for (target, share, by) in what.harms() {
            // A ship that must be taken whole is no better for being hurt.
            let is_prize =
                target.ship().is_some() && target.ship() == self.scenario.prize_for(self.view.team);
            self.enter_harm(target, if is_prize { -share / 2.0 } else { share }, by, ledger);
        }
        for toll in what.tolls() {
            self.enter_harm(
                toll.of,
                toll.share * self.toll_weight(toll.of, toll.is_crew),
                toll.by,
                ledger,
            );
        }
        let mut charge = |id: ShipId, weight: f32| ledger[id.0] -= weight * self.cost(id.into());
        match *what {
            EventKind::Collision { between: [Thing::Ship(id), other], .. } if other.is_shore() => {
                charge(id, weights.grounding)
            }
            EventKind::Collision { between: [Thing::Ship(a), Thing::Ship(b)], .. }
                if !self.view.now.are_enemies(a, b, self.scenario) =>
            {
                [a, b].into_iter().for_each(|id| charge(id, weights.fouling));
            }
            EventKind::Pickup { ship, .. } => charge(ship, -weights.pickup),
            EventKind::KegDropped { ship } => charge(ship, weights.keg),
            EventKind::Anchor { ship, line: Line::Fast } => charge(ship, weights.anchor),
            EventKind::Wrecked { thing, cause: Some(cause) } => {
                self.enter_harm(thing, weights.kill, cause.agent(), ledger)
            }
            EventKind::Captured { ship, by, .. } => self.enter_prize(ship, by, 1.0, ledger),
            _ => {}
        }
    }

    /// What all her rigging or her whole crew is worth, in hulls. It is less in one that is nearly wrecked.
    fn toll_weight(&self, of: Thing, is_crew: bool) -> f32 {
        let hull = self.view.now.condition(of).map_or(1.0, |condition| condition.hull());
        hull * if is_crew { self.weights.crew } else { self.weights.rigging }
    }

    fn enter_prize(&self, ship: ShipId, by: ShipId, certainty: f32, ledger: &mut [f32]) {
        let hulls = self.weights.prize * self.end.ship(ship).condition.hull() + self.weights.kill;
        self.enter_harm(ship.into(), certainty * hulls, by.into(), ledger);
    }

    fn enter_harm(&self, target: Thing, share: f32, by: Thing, ledger: &mut [f32]) {
        if !self.scenario.is_armed(target) {
            return;
        }
        let worth = share * self.urgency(target);
        if let Thing::Ship(id) = target {
            ledger[id.0] -= worth * self.weights.caution;
        }
        let is_ours = |thing| self.view.now.team_of(thing, self.scenario) == Some(self.view.team);
        if let Some(id) = self.scenario.ship_behind(by).filter(|&id| is_ours(id.into())) {
            ledger[id.0] += if is_ours(target) { -worth } else { worth };
        }
    }

    /// What a whole hull of this thing is worth. A hurt ship is nearer to being silenced.
    fn urgency(&self, thing: Thing) -> f32 {
        let now = &self.view.now;
        let is_key = thing.ship().is_some_and(|id| is_key(id, now, self.scenario));
        let hurt = now.condition(thing).map_or(0.0, |condition| condition.hull_lost);
        self.cost(thing)
            * (1.0 + self.weights.hurt * hurt)
            * if is_key { self.weights.key_ship } else { 1.0 }
    }

    /// What is left of the worth of something that is so many seconds off.
    fn soon(&self, seconds: f32) -> f32 {
        1.0 / (1.0 + (seconds / self.weights.patience).powi(2))
    }

    /// What her place at the trial's end promises.
    fn prospects(&self, id: ShipId) -> f32 {
        let enemies = self.end.fighting(self.scenario).filter(|&(_, team)| team != self.view.team);
        let (mut promise, mut menace) = (0.0_f32, 0.0);
        for (enemy, _) in enemies {
            promise = promise.max(self.threat(id.into(), enemy));
            menace += self.threat(enemy, id.into());
        }
        let is_running = is_runner(id, &self.view.now, self.scenario);
        f32::from(!is_running) * self.weights.promise * promise - self.weights.menace * menace
            + self.cost(id.into()) * (self.progress(id) - self.peril(id))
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
            return 0.15 * f32::from(zone.contains(motion.position))
                + weights.errand * gained(way, content);
        }
        let way_on = weights.way * motion.velocity.length() / class.speed;
        let Some(way) = &self.view.to_enemy else { return way_on };
        let waits_it_out = match self.scenario.goal {
            Some(Goal::Survive { team, .. }) => team == self.view.team,
            goal => goal.is_some_and(|goal| goal.quarry() == Some(id.into())),
        };
        if waits_it_out {
            return way_on - weights.closing * gained(way, 0.0) / 2.0;
        }
        // The longer nothing has happened, the nearer she must get.
        let quiet = self.view.quiet_turns as f32;
        let range = self.scenario.rules.choices.range(self.end.ship(id).load, class.range)
            * weights.fighting_range;
        let content =
            class.mortar.map_or(range, |mortar| mortar.range * 0.6) / (1.0 + quiet * quiet / 4.0);
        (1.0 + weights.impatience * quiet) * (way_on + weights.closing * gained(way, content))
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
