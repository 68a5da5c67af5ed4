//! How well a trial went for each ship. The unit is cost: losing a whole sloop is about -3.

use super::view::TeamView;
use crate::geometry::{Approach, Pose, Segment, Vec2};
use crate::scenario::{Goal, Scenario, ShipId, Thing};
use crate::sim::{Event, EventKind, Side, Snapshot};

/// Harm taken, against harm done. Below 1, or two fleets would never close.
const CAUTION: f32 = 0.8;
/// For putting a ship out of the fight, as a share of her cost.
const KILL: f32 = 0.3;
/// A prize is lost to one side and gained by the other, though with a thin crew.
const PRIZE: f32 = 1.5;
/// What each grounding costs, besides its damage.
const GROUNDING: f32 = 0.25;
/// The worth of a broadside that could be fired next, against one that has hit.
const PROMISE: f32 = 0.55;
const MENACE: f32 = 0.4;
/// For each metre gained towards the fight, and towards the goal, as shares of her cost.
const CLOSING: f32 = 0.0016;
const IMPATIENCE: f32 = 1.6;
const ERRAND: f32 = 0.005;
/// The share of her guns' range at which she is content.
const FIGHTING_RANGE: f32 = 0.4;

/// The score of each of our ships, in the order of the view's fleet.
pub fn scores(view: &TeamView<'_>, events: &[Event], end: &Snapshot) -> Vec<f32> {
    let judge = Judge { view, scenario: view.scenario(), end };
    let mut ledger = vec![0.0; judge.scenario.ships.len()];
    events.iter().for_each(|event| judge.enter(&event.what, &mut ledger));
    for (by, target, share) in judge.hits_to_come() {
        judge.enter_harm(target, share, by, &mut ledger);
    }
    let score = |&id: &ShipId| {
        ledger[id.0]
            + if end.ship(id).is_fighting() && end.owner(id, judge.scenario) == view.team {
                judge.prospects(id)
            } else {
                0.0
            }
    };
    view.fleet.iter().map(score).collect()
}

struct Judge<'a> {
    view: &'a TeamView<'a>,
    scenario: &'a Scenario,
    end: &'a Snapshot,
}

impl Judge<'_> {
    fn cost(&self, thing: Thing) -> f32 {
        /// What silencing a fort is worth.
        const FORT: f32 = 2.0;
        if let Thing::Ship(id) = thing { self.scenario.ship(id).class.cost } else { FORT }
    }

    fn enter(&self, what: &EventKind, ledger: &mut [f32]) {
        what.harms().for_each(|(target, share, by)| self.enter_harm(target, share, by, ledger));
        match *what {
            EventKind::Collision { between: [Thing::Ship(id), other], .. } if other.is_shore() => {
                ledger[id.0] -= GROUNDING * self.cost(id.into());
            }
            EventKind::Wrecked { thing, cause: Some(cause) } => {
                self.enter_harm(thing, KILL, cause.agent(), ledger)
            }
            EventKind::Captured { ship, by, .. } => self.enter_harm(
                ship.into(),
                PRIZE * self.end.ship(ship).condition.hull() + KILL,
                by.into(),
                ledger,
            ),
            EventKind::Pickup { ship, .. } => ledger[ship.0] += 0.15 * self.cost(ship.into()),
            _ => {}
        }
    }

    fn enter_harm(&self, target: Thing, share: f32, by: Thing, ledger: &mut [f32]) {
        let worth = share * self.urgency(target);
        if let Thing::Ship(id) = target {
            ledger[id.0] -= worth * CAUTION;
        }
        let culprit = self.scenario.ship_behind(by);
        let is_ours = |thing| self.view.now.team_of(thing, self.scenario) == Some(self.view.team);
        if let Some(id) = culprit.filter(|&id| is_ours(id.into())) {
            ledger[id.0] += if is_ours(target) { -worth } else { worth };
        }
    }

    /// What a whole hull of this thing is worth. A hurt ship is nearer to being silenced.
    fn urgency(&self, thing: Thing) -> f32 {
        self.cost(thing)
            * (1.0
                + 0.6 * self.view.now.condition(thing).map_or(0.0, |condition| condition.hull_lost))
    }

    /// Who will probably lose what to the shot that is still in the air, and by whose.
    fn hits_to_come(&self) -> impl Iterator<Item = (Thing, Thing, f32)> + '_ {
        const LIKELIHOOD: f32 = 0.75;
        self.end.shots.iter().filter_map(|shot| {
            let (from, velocity) = (shot.position.truncate(), shot.velocity.truncate());
            let struck = self.scenario.ship_ids().find(|&id| {
                let (ship, class) = (self.end.ship(id), &self.scenario.ship(id).class);
                let flight = Segment::new(from, from + (velocity - ship.motion.velocity) * 2.0);
                let nearest = flight.nearest_to(ship.motion.position);
                let near =
                    nearest.distance(ship.motion.position) < class.length / 2.0 && nearest != from;
                near && shot.by != id.into() && ship.is_fighting() && {
                    let miss = ship.motion.pose().to_local(nearest).abs();
                    miss.x < class.beam * 0.7 && miss.y < class.length * 0.45
                }
            })?;
            let rules = &self.scenario.rules;
            let points = shot.damage * velocity.length() / rules.battle.shot_speed
                * rules.choices.load(shot.load).hull;
            Some((
                shot.by,
                struck.into(),
                LIKELIHOOD * points / self.scenario.ship(struck).class.strength,
            ))
        })
    }

    /// What her place at the trial's end promises.
    fn prospects(&self, id: ShipId) -> f32 {
        let enemies = self.end.fighting(self.scenario).filter(|&(_, team)| team != self.view.team);
        let (mut promise, mut menace) = (0.0_f32, 0.0);
        for (enemy, _) in enemies {
            promise = promise.max(self.threat(id.into(), enemy));
            menace += self.threat(enemy, id.into());
        }
        PROMISE * promise - MENACE * menace
            + self.cost(id.into()) * (self.progress(id) - self.peril(id))
    }

    /// Where a thing will be a moment later, which is when its next broadside counts.
    fn pose(&self, thing: Thing) -> Pose {
        let motion = self.end.motion(thing, self.scenario);
        Pose { position: motion.position + motion.velocity, ..motion.pose() }
    }

    /// The harm that one's guns are placed to do to the other.
    fn threat(&self, by: Thing, target: Thing) -> f32 {
        let (Some(battery), Some(condition), Some(strength)) =
            (self.scenario.battery(by), self.end.condition(by), self.scenario.strength(target))
        else {
            return 0.0;
        };
        let (ours, theirs) = (self.pose(by), self.pose(target));
        let offset = theirs.position - ours.position;
        let closeness = (1.25 - offset.length() / battery.range).min(1.0);
        let way = offset.normalize_or(Vec2::X);
        let inset = way * offset.length().min(40.0) * 0.3;
        if closeness <= 0.0
            || !self.view.stage.waterways().is_clear(
                ours.position + inset,
                theirs.position - inset,
                1.0,
            )
        {
            return 0.0;
        }
        let broadside = |side: Side| {
            // Out of the arc it falls off, but not to nothing: she can turn.
            let abeam = if let Thing::Ship(_) = by { way.dot(side.outward(ours)) } else { 1.0 };
            let bearing = ((abeam + 0.35) / 1.2).clamp(0.0, 1.0);
            let loading = f32::from(condition.reloading(side).saturating_sub(60)) / 360.0;
            f32::from(condition.guns(
                side,
                by.ship().map_or(battery, |id| side.battery(&self.scenario.ship(id).class)),
            )) * bearing
                * bearing
                * (1.0 - loading).max(0.1)
        };
        let along = way.dot(theirs.forward);
        let rake = 1.0
            + (along.abs() - 0.7).max(0.0) / 0.3 * closeness * if along > 0.0 { 0.9 } else { 0.4 };
        let sides = Side::ALL.into_iter().filter(|&side| side != Side::Bow || by.ship().is_some());
        let guns = sides.map(broadside).fold(0.0, f32::max);
        guns * battery.damage / strength * closeness * rake * self.urgency(target)
    }

    /// How near she is to the fight, or to the goal.
    fn progress(&self, id: ShipId) -> f32 {
        let (class, motion) = (&self.scenario.ship(id).class, self.end.ship(id).motion);
        // A little ahead of her, so that pointing the right way counts even at rest.
        let ahead = motion.position + motion.heading.direction() * 8.0 + motion.velocity * 0.5;
        // Counted from where she was, so that being wrecked is no way to be rid of the distance.
        let was = self.view.now.ship(id).motion.position;
        let gained = |way: &Approach<'_>, content: f32| {
            way.cost(was).max(content) - way.cost(ahead).max(content)
        };
        let closed = self
            .view
            .to_enemy
            .as_ref()
            .map_or(0.0, |way| gained(way, class.range * FIGHTING_RANGE));
        let way_on = 0.03 * motion.velocity.length() / class.speed;
        match (self.view.errand(id), self.scenario.zone()) {
            (Some(way), Some(zone)) => {
                let content = if let Some(Goal::Hold { .. }) = self.scenario.goal {
                    zone.radius * 0.6
                } else {
                    0.0
                };
                let arrived = f32::from(zone.contains(motion.position));
                0.15 * arrived + ERRAND * gained(way, content)
            }
            // With nothing to reload, she is out of the fight and had better get into it.
            _ if Side::ALL.iter().all(|&side| self.view.now.ship(id).condition.is_loaded(side)) => {
                IMPATIENCE * (way_on + CLOSING * closed)
            }
            _ => way_on + CLOSING * closed,
        }
    }

    /// How hard it will be to keep off the shore, from 0.
    fn peril(&self, id: ShipId) -> f32 {
        let (class, motion) = (&self.scenario.ship(id).class, self.end.ship(id).motion);
        let (waterways, forward) = (self.view.stage.waterways(), motion.heading.direction());
        let bow = motion.position + forward * class.length * 0.45;
        let shortfall = |&(seconds, weight): &(f32, f32)| {
            let clearance = waterways.clearance(bow + (motion.velocity + forward * 3.0) * seconds);
            weight * (1.0 - clearance / (class.beam + 4.0)).clamp(0.0, 1.5)
        };
        [(0.0, 0.1), (0.6, 0.12), (1.2, 0.08), (2.0, 0.03)].iter().map(shortfall).sum()
    }
}
