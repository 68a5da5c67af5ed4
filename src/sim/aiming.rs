//! What gunners who fire at will choose to fire at.

use super::gunners::{Gunners, Mark, NARROW_FAN};
use super::shot::{Aim, Clear, Shot};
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

/// A ship or fort that is still in the fight.
#[derive(Clone, Copy)]
pub(super) struct Combatant {
    pub thing: Thing,
    pub team: TeamId,
    position: Vec2,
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
    pub(super) fn best_target(&self, gunners: &Gunners, all: &[Combatant]) -> Option<Mark> {
        let near = within(all, gunners.pose.position, gunners.battery.range + OVERSHOOT);
        let (from, rules) = (gunners.pose.position, &self.stage.scenario.rules.battle);
        let (outward, longest_lead) =
            (gunners.side.outward(gunners.pose), 1.5 * gunners.battery.range / rules.shot_speed);
        let aim = |enemy: &Combatant| {
            let moving = self.kinetics(enemy.thing);
            // Most are on the wrong side to bear wherever they get to, which is cheap to see.
            let soon = enemy.position + moving.velocity * longest_lead;
            if gunners.arc > 0.0
                && (enemy.position - from).dot(outward).max((soon - from).dot(outward)) < 0.0
            {
                return None;
            }
            let lead = |point: Vec2| {
                enemy.position + moving.velocity * (point.distance(from) / rules.shot_speed)
            };
            let point = lead(lead(lead(enemy.position)));
            let closeness = 1.0 - point.distance(from) / gunners.battery.range;
            (closeness >= 0.0 && gunners.bear_on(point)).then(|| {
                let hurt =
                    self.state.condition(enemy.thing).map_or(0.0, |condition| condition.hull_lost);
                let end_on = (point - from).normalize_or_zero().dot(moving.pose.forward).abs();
                let mark = Mark {
                    point,
                    target: Some(enemy.thing),
                    height: AIM_HEIGHT,
                    fan: 1.0 - (1.0 - NARROW_FAN) * end_on * end_on,
                };
                (closeness * (1.0 + 0.5 * end_on) + 0.25 * hurt, enemy.thing, mark)
            })
        };
        // Unless they are told to, they break no hull that their side must take whole.
        let spared = self
            .stage
            .scenario
            .prize_for(gunners.team)
            .filter(|_| gunners.load == Load::Round)
            .map(Thing::Ship);
        let is_wanted = |other: &&Combatant| {
            other.team != gunners.team
                && gunners
                    .target
                    .map_or(spared != Some(other.thing), |target| target == other.thing)
        };
        let mut targets: Vec<_> = near.clone().filter(is_wanted).filter_map(aim).collect();
        targets.sort_by(|a, b| b.0.total_cmp(&a.0));
        let friends = near.filter(|other| other.team == gunners.team && other.thing != gunners.by);
        let is_clear = |&(_, target, Mark { point, .. }): &(f32, Thing, Mark)| {
            let mut ships = friends.clone().filter_map(|friend| friend.thing.ship());
            !ships.any(|friend| {
                self.endangers(gunners, point, friend) && !self.is_covered(gunners, friend, target)
            }) && !self.is_masked(gunners, target, point)
        };
        targets.into_iter().find(is_clear).map(|(_, _, mark)| mark)
    }

    /// Gunners take the risk for a friend who is bound to their target's far side.
    fn is_covered(&self, gunners: &Gunners, friend: ShipId, target: Thing) -> bool {
        let [ours, theirs] =
            [friend.into(), target].map(|thing| self.kinetics(thing).pose.position);
        target.ship().is_some_and(|target| self.state.are_bound(friend, target))
            && (ours - theirs)
                .normalize_or_zero()
                .dot((theirs - gunners.pose.position).normalize_or_zero())
                > 0.5
    }

    /// Whether a friend will be in or near the line of fire when the shot gets there.
    fn endangers(&self, gunners: &Gunners, point: Vec2, friend: ShipId) -> bool {
        let scenario = &self.stage.scenario;
        let (rules, class, moving) =
            (&scenario.rules.battle, &scenario.ship(friend).class, self.kinetics(friend));
        let (from, distance) = (gunners.pose.position, gunners.pose.position.distance(point));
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
        const CHORDS: u8 = 6;
        let rules = &self.stage.scenario.rules.battle;
        let aim = Aim {
            from: gunners.pose.position.extend(gunners.height),
            to: point.extend(AIM_HEIGHT),
        };
        let (shot, seconds) = (Shot::laid(0, gunners.by, 0.0, aim, rules), aim.seconds(rules));
        let at = |chord: u8| shot.after(seconds * f32::from(chord) / f32::from(CHORDS), rules);
        let line = Segment::new(gunners.pose.position, point);
        let over_water = self.share_over_water(line) * f32::from(CHORDS);
        let obstacle = (0..CHORDS).find_map(|chord| {
            let clear = Clear::of_land(
                over_water == f32::from(CHORDS) || f32::from(chord) + 1.1 < over_water,
            );
            self.sweep(gunners.by, at(chord), at(chord + 1), 0.0, clear).stop
        });
        let is_foe = |thing| {
            self.state.is_fighting(thing)
                && self.state.team_of(thing, &self.stage.scenario) != Some(gunners.team)
        };
        obstacle.is_some_and(|(thing, _)| thing != target && !is_foe(thing))
    }
}

/// The combatants in a square about a point, from a list that runs west to east.
fn within(all: &[Combatant], centre: Vec2, reach: f32) -> impl Iterator<Item = &Combatant> + Clone {
    let [first, end] =
        [-reach, reach].map(|by| all.partition_point(|other| other.position.x < centre.x + by));
    all[first..end].iter().filter(move |other| (other.position.y - centre.y).abs() < reach)
}
