//! When guns fire, and at what.

use super::condition::Side;
use super::events::EventKind;
use super::orders::Fire;
use super::shot::{Aim, Clear, Shot};
use super::turn::Turn;
use crate::geometry::{Heading, Pose, Segment, Vec2};
use crate::physics::TICK_SECONDS;
use crate::rules::Battery;
use crate::scenario::{ShipId, TeamId, Thing};

/// Gunners look for a target once in this many ticks.
const LOOK_EVERY: u16 = 6;
/// Metres above the water at which gunners aim: the middle of a hull's side.
const AIM_HEIGHT: f32 = 1.3;
/// Metres beyond a target in which a friend would be in danger from a miss.
const OVERSHOOT: f32 = 45.0;
/// Metres of room that gunners leave round a friend, besides their spread.
const FRIENDLY_ROOM: f32 = 4.0;
/// Metres above the water, for a fort's guns.
const FORT_HEIGHT: f32 = 8.0;

/// The share of their spread that guns keep when laid on a point, or on a ship end on.
const NARROW_FAN: f32 = 0.45;

/// What a broadside is laid on.
#[derive(Clone, Copy)]
struct Mark {
    point: Vec2,
    target: Option<Thing>,
    /// Metres above the water.
    height: f32,
    /// The share of the rules' spread to use.
    fan: f32,
}

/// One battery, ready to fire.
struct Gunners {
    by: Thing,
    team: TeamId,
    side: Side,
    pose: Pose,
    battery: Battery,
    /// The cosine of the furthest that the guns train from abeam.
    arc: f32,
    /// Metres from the middle gun to the end ones.
    half_row: f32,
    height: f32,
}

impl Gunners {
    fn bear_on(&self, point: Vec2) -> bool {
        (point - self.pose.position).normalize_or_zero().dot(self.side.abeam(self.pose)) >= self.arc
    }
}

/// A ship or fort that is still in the fight.
#[derive(Clone, Copy)]
pub(super) struct Combatant {
    thing: Thing,
    team: TeamId,
    position: Vec2,
}

impl Turn {
    pub(super) fn fire_guns(&mut self) {
        for condition in self.state.conditions_mut() {
            condition.reloading = condition.reloading.map(|ticks| ticks.saturating_sub(1));
        }
        let has_cause = || {
            self.stage.scenario.teams.len() > 1
                || self.state.ships.iter().any(|ship| matches!(ship.fire, Fire::At(_)))
        };
        if self.now().0 % LOOK_EVERY != 1 || !has_cause() {
            return;
        }
        let combatants = self.combatants();
        let at_peace = combatants.iter().all(|other| other.team == combatants[0].team);
        for &Combatant { thing, team, position } in &combatants {
            let order =
                if let Thing::Ship(id) = thing { self.state.ship(id).fire } else { Fire::Auto };
            if matches!(order, Fire::Hold | Fire::Spent) || (order == Fire::Auto && at_peace) {
                continue;
            }
            for gunners in
                Side::BOTH.map(|side| self.gunners(thing, team, side)).into_iter().flatten()
            {
                match (order, thing) {
                    (Fire::At(point), Thing::Ship(id)) if gunners.bear_on(point) => {
                        self.state.ships[id.0].fire = Fire::Spent;
                        self.broadside(
                            &gunners,
                            Mark { point, target: None, height: 0.0, fan: NARROW_FAN },
                        );
                        break;
                    }
                    (Fire::Auto, _) => {
                        let near = within(&combatants, position, gunners.battery.range + OVERSHOOT);
                        if let Some(mark) = self.best_target(&gunners, near) {
                            self.broadside(&gunners, mark);
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// The ships and forts in the fight, from west to east.
    fn combatants(&self) -> Vec<Combatant> {
        let fighting = self.state.fighting(&self.stage.scenario);
        let place =
            |(thing, team)| Combatant { thing, team, position: self.kinetics(thing).pose.position };
        let mut combatants: Vec<_> = fighting.map(place).collect();
        combatants.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
        combatants
    }

    fn gunners(&self, by: Thing, team: TeamId, side: Side) -> Option<Gunners> {
        let scenario = &self.stage.scenario;
        let (battery, arc, half_row, height) = match by {
            Thing::Ship(id) => {
                let class = &scenario.ship(id).class;
                (
                    class.battery(),
                    self.stage.rigs[id.0].gun_arc,
                    class.length * 0.28,
                    scenario.rules.battle.gun_height,
                )
            }
            _ => {
                (scenario.fort(by).filter(|_| side == Side::Port)?.battery, -2.0, 0.0, FORT_HEIGHT)
            }
        };
        let ready = battery.guns > 0 && self.state.condition(by)?.is_loaded(side);
        ready.then(|| Gunners {
            by,
            team,
            side,
            pose: self.kinetics(by).pose,
            battery,
            arc,
            half_row,
            height,
        })
    }

    /// Where to aim for the enemy that can be hurt most, leading her, with nothing in the way.
    fn best_target<'a>(
        &self,
        gunners: &Gunners,
        near: impl Iterator<Item = &'a Combatant> + Clone,
    ) -> Option<Mark> {
        let (from, rules) = (gunners.pose.position, &self.stage.scenario.rules.battle);
        let (abeam, longest_lead) =
            (gunners.side.abeam(gunners.pose), 1.5 * gunners.battery.range / rules.shot_speed);
        let aim = |enemy: &Combatant| {
            let moving = self.kinetics(enemy.thing);
            // Most are on the wrong side to bear wherever they get to, which is cheap to see.
            let soon = enemy.position + moving.velocity * longest_lead;
            if gunners.arc > 0.0
                && (enemy.position - from).dot(abeam).max((soon - from).dot(abeam)) < 0.0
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
        let mut targets: Vec<_> =
            near.clone().filter(|other| other.team != gunners.team).filter_map(aim).collect();
        targets.sort_by(|a, b| b.0.total_cmp(&a.0));
        let friends = near.filter(|other| other.team == gunners.team && other.thing != gunners.by);
        let is_clear = |&(_, target, Mark { point, .. }): &(f32, Thing, Mark)| {
            !friends.clone().any(|friend| matches!(friend.thing, Thing::Ship(id) if self.endangers(gunners, point, id)))
                && !self.is_masked(gunners, target, point)
        };
        targets.into_iter().find(is_clear).map(|(_, _, mark)| mark)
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
                && self.stage.scenario.team_of(thing) != Some(gunners.team)
        };
        obstacle.is_some_and(|(thing, _)| thing != target && !is_foe(thing))
    }

    fn broadside(&mut self, gunners: &Gunners, Mark { point, target, height, fan }: Mark) {
        /// Guns cannot be laid closer than this many metres.
        const POINT_BLANK: f32 = 12.0;
        let Gunners { by, side, pose, battery, .. } = *gunners;
        let rules = &self.stage.scenario.rules.battle;
        let Some(condition) = self.state.condition_mut(by) else { return };
        let reload = if condition.quick > 0 { battery.reload / 2.0 } else { battery.reload };
        condition.reloading[side as usize] = (reload / TICK_SECONDS).round() as u16;
        condition.quick = condition.quick.saturating_sub(1);
        let guns = condition.guns(side, battery);

        let (bearing, distance) =
            (Heading::along(point - pose.position), point.distance(pose.position));
        let first_shot = self.state.shots_fired.wrapping_add(1);
        for gun in 0..guns {
            // From -1 at the aftmost gun to 1 at the foremost, which fans out forward.
            let place =
                if guns == 1 { 0.0 } else { f32::from(gun) / f32::from(guns - 1) * 2.0 - 1.0 };
            let fan = place * fan * rules.spread_deg * if side == Side::Port { 1.0 } else { -1.0 };
            let to = pose.position
                + bearing.turned(fan).direction() * distance.min(battery.range).max(POINT_BLANK);
            let from = pose.position + pose.forward * place * gunners.half_row;
            let aim = Aim { from: from.extend(gunners.height), to: to.extend(height) };
            self.state.shots_fired = self.state.shots_fired.wrapping_add(1);
            self.state.shots.push(Shot::laid(
                self.state.shots_fired,
                by,
                battery.damage,
                aim,
                rules,
            ));
        }
        self.announce(
            pose.position,
            EventKind::Fire { by, side, guns, bearing, first_shot, point, target },
        );
    }
}

/// The combatants in a square about a point, from a list that runs west to east.
fn within(all: &[Combatant], centre: Vec2, reach: f32) -> impl Iterator<Item = &Combatant> + Clone {
    let [first, end] =
        [-reach, reach].map(|by| all.partition_point(|other| other.position.x < centre.x + by));
    all[first..end].iter().filter(move |other| (other.position.y - centre.y).abs() < reach)
}
