//! What gunners who fire at will choose to fire at.

use super::gunners::{AimPoint, Gunners, NARROW_FAN};
use super::shot::{Clearance, Shot, Trajectory};
use super::skimming::{SKIM_HEIGHT, skims};
use super::turn::Turn;
use crate::geometry::{Segment, Vec2};
use crate::rules::Load;
use crate::scenario::{ShipId, TeamId, Thing};

/// Metres above the water at which gunners aim: the middle of a hull's side.
const AIM_HEIGHT: f32 = 1.3;
/// Metres beyond a target in which a friend would be in danger from a miss.
const OVERSHOOT: f32 = 45.0;
/// Metres of room that gunners leave round a friend, besides their spread.
const FRIENDLY_ROOM: f32 = 4.0;

/// Gunners prefer an enemy by this much for lying end on, and by this much for a hull that is all but gone.
const END_ON_BONUS: f32 = 0.5;
const DAMAGE_BONUS: f32 = 0.25;

/// A ship or fort that is still in the fight.
#[derive(Clone, Copy)]
pub(super) struct Combatant {
    pub thing: Thing,
    pub team: TeamId,
    position: Vec2,
}

/// An enemy that the guns can bear on.
struct Candidate {
    enemy: Thing,
    aim: AimPoint,
    /// The gunners fire at the candidate with the highest score.
    score: f32,
}

impl Turn {
    /// The ships and forts in the fight, from west to east.
    pub(super) fn combatants(&self) -> Vec<Combatant> {
        let fighting = self.state.fighting(&self.stage.scenario);
        let place =
            |(thing, team)| Combatant { thing, team, position: self.kinetics(thing).pose.position };
        let mut combatants: Vec<_> = fighting.map(place).collect();
        combatants.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        combatants
    }

    /// Where to aim for the enemy that can be hurt most, leading her, with nothing in the way.
    pub(super) fn best_target(&self, gunners: &Gunners, all: &[Combatant]) -> Option<AimPoint> {
        let near = within(all, gunners.pose.position, gunners.battery.range + OVERSHOOT);
        // Unless they are told to, they break no hull that their side must take whole.
        let spared = if gunners.load == Load::Round {
            self.stage.scenario.prize_for(gunners.team).map(Thing::Ship)
        } else {
            None
        };
        let is_wanted = |thing| match gunners.target {
            Some(target) => thing == target,
            None => Some(thing) != spared,
        };
        let enemies =
            near.clone().filter(|other| other.team != gunners.team && is_wanted(other.thing));
        let mut candidates: Vec<_> =
            enemies.filter_map(|enemy| self.aim_at(gunners, enemy)).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));

        let friends = near
            .filter(|other| other.team == gunners.team && other.thing != gunners.by)
            .filter_map(|friend| friend.thing.ship());
        for Candidate { enemy, aim, .. } in candidates {
            let risks_a_friend = friends.clone().any(|friend| {
                self.endangers(gunners, aim.point, friend)
                    && !self.is_covered(gunners, friend, enemy)
            });
            if !risks_a_friend
                && !self.is_masked(gunners, enemy, aim.point)
                && !self.is_unanswerable(gunners, enemy, aim.point)
            {
                return Some(aim);
            }
        }
        None
    }

    /// Leads an enemy, if the guns can reach and bear on the place where the shot will meet her.
    fn aim_at(&self, gunners: &Gunners, enemy: &Combatant) -> Option<Candidate> {
        let shot_speed = self.stage.scenario.rules.battle.shot_speed;
        let from = gunners.pose.position;
        let moving = self.kinetics(enemy.thing);

        // Most enemies are outside the arc wherever they get to, which is cheap to see.
        let longest_lead = 1.5 * gunners.battery.range / shot_speed;
        let soon = enemy.position + moving.velocity * longest_lead;
        if gunners.cannot_bear_between(enemy.position, soon) {
            return None;
        }

        // Each pass gives a better time of flight, and so a better lead.
        let mut point = enemy.position;
        for _ in 0..3 {
            point = enemy.position + moving.velocity * (point.distance(from) / shot_speed);
        }
        let closeness = 1.0 - point.distance(from) / gunners.battery.range;
        let can_hit = closeness >= 0.0 && gunners.can_bear_on(point);
        if !can_hit {
            return None;
        }
        let hull_lost = self.state.condition(enemy.thing).map_or(0.0, |now| now.hull_lost);
        let end_on = (point - from).normalize_or_zero().dot(moving.pose.forward).abs();
        let aim = AimPoint {
            point,
            target: Some(enemy.thing),
            height: AIM_HEIGHT,
            fan: 1.0 - (1.0 - NARROW_FAN) * end_on * end_on,
        };
        let score = closeness * (1.0 + END_ON_BONUS * end_on) + DAMAGE_BONUS * hull_lost;
        Some(Candidate { enemy: enemy.thing, aim, score })
    }

    /// Gunners take the risk for a friend who is bound to their target's far side.
    fn is_covered(&self, gunners: &Gunners, friend: ShipId, target: Thing) -> bool {
        if !target.ship().is_some_and(|target| self.state.are_bound(friend, target)) {
            return false;
        }
        let target_at = self.kinetics(target).pose.position;
        let line_of_fire = (target_at - gunners.pose.position).normalize_or_zero();
        let target_to_friend =
            (self.kinetics(friend).pose.position - target_at).normalize_or_zero();
        target_to_friend.dot(line_of_fire) > 0.5
    }

    /// Whether a friend will be in or near the line of fire when the shot gets there.
    fn endangers(&self, gunners: &Gunners, point: Vec2, friend: ShipId) -> bool {
        let scenario = &self.stage.scenario;
        let rules = &scenario.rules.battle;
        let class = &scenario.ship(friend).class;
        let moving = self.kinetics(friend);
        let from = gunners.pose.position;
        let distance = from.distance(point);
        let way = (point - from).normalize_or_zero();
        let along = (moving.pose.position - from).dot(way);
        let place = moving.pose.position + moving.velocity * (along.max(0.0) / rules.shot_speed);
        let line = Segment::new(from + way * 2.0, point + way * OVERSHOOT);
        let width = gunners.half_row * (1.0 - along / distance).abs()
            + along.abs() * rules.spread_deg.to_radians();
        let room = width + class.beam / 2.0 + FRIENDLY_ROOM;
        let is_near = |at: Vec2, room: f32| line.nearest_to(at).distance_squared(at) < room * room;
        let mut keel = [-0.5, -0.25, 0.0, 0.25, 0.5]
            .into_iter()
            .map(|share| place + moving.pose.forward * class.length * share);
        is_near(place, room + class.length / 2.0)
            && keel.any(|at| (at - from).dot(way) > 0.0 && is_near(at, room))
    }

    /// Whether land, a body or a wreck would stop a shot short of its target.
    fn is_masked(&self, gunners: &Gunners, target: Thing, point: Vec2) -> bool {
        let trajectory = Trajectory {
            from: gunners.pose.position.extend(gunners.height),
            to: point.extend(AIM_HEIGHT),
        };
        let is_skimmed =
            target.ship().is_some() && skims(gunners.by, gunners.load, &self.stage.scenario);
        let obstacle = if is_skimmed {
            let [from, to] = [trajectory.from, trajectory.to].map(|end| end.with_z(SKIM_HEIGHT));
            self.sweep(gunners.by, from, to, 0.0, Clearance::default()).stop.map(|(thing, _)| thing)
        } else {
            self.first_obstacle(gunners.by, trajectory)
        };
        let is_foe = |thing| {
            self.state.is_fighting(thing)
                && self.state.team_of(thing, &self.stage.scenario) != Some(gunners.team)
        };
        obstacle.is_some_and(|thing| thing != target && !is_foe(thing))
    }

    /// A fort holds its fire at a ship if the land would keep her from answering it.
    fn is_unanswerable(&self, gunners: &Gunners, target: Thing, point: Vec2) -> bool {
        let (Thing::Body(_), Thing::Ship(ship)) = (gunners.by, target) else { return false };
        let answer = Trajectory {
            from: point.extend(self.stage.scenario.rules.battle.gun_height),
            to: gunners.pose.position.extend(AIM_HEIGHT),
        };
        self.is_beyond_reach(gunners.by, ship, point)
            || self.first_obstacle(target, answer) == Some(Thing::Land)
    }

    /// The first thing that would stop a shot on a trajectory.
    fn first_obstacle(&self, by: Thing, trajectory: Trajectory) -> Option<Thing> {
        /// The shot's arc is followed as this many straight stretches.
        const CHORDS: u8 = 6;
        let rules = &self.stage.scenario.rules.battle;
        let shot = Shot::laid(0, by, 0.0, trajectory, rules);
        let seconds = trajectory.seconds(rules);
        let at = |chord: u8| shot.after(seconds * f32::from(chord) / f32::from(CHORDS), rules);
        let line = Segment::new(trajectory.from.truncate(), trajectory.to.truncate());
        let over_water = self.share_over_water(line) * f32::from(CHORDS);
        let (obstacle, _) = (0..CHORDS).find_map(|chord| {
            let is_over_water =
                over_water == f32::from(CHORDS) || f32::from(chord) + 1.1 < over_water;
            let clear = Clearance::of_land(is_over_water);
            self.sweep(by, at(chord), at(chord + 1), 0.0, clear).stop
        })?;
        Some(obstacle)
    }
}

/// The combatants in a square about a point, from a list that runs west to east.
fn within(all: &[Combatant], centre: Vec2, reach: f32) -> impl Iterator<Item = &Combatant> + Clone {
    let first = all.partition_point(|other| other.position.x < centre.x - reach);
    let end = all.partition_point(|other| other.position.x < centre.x + reach);
    all[first..end].iter().filter(move |other| (other.position.y - centre.y).abs() < reach)
}
