//! Shot in flight: its skips, and what it hits.

use super::events::EventKind;
use super::shot::{Clearance, Shot};
use super::skimming::skims;
use super::turn::Turn;
use crate::geometry::{Coast, Segment, Vec3};
use crate::physics::{FirstInside, TICK_SECONDS};
use crate::rules::{BattleRules, Load};
use crate::scenario::{Encounter, PartId, Thing};

/// What lies on a short stretch of a shot's way. Each thing comes with the place where it is met.
#[derive(Default)]
pub struct Sweep {
    /// The first thing that stops the shot.
    pub stop: Option<(Thing, Vec3)>,
    /// The things that the shot enters without force, by the collision rules.
    pub touched: Vec<(Thing, Vec3)>,
}

impl Turn {
    pub(super) fn fly_shots(&mut self) {
        self.flown.clear();
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.retain_mut(|shot| {
            self.look_ahead(shot);
            let flies_on = self.glide(shot) || self.fly(shot, TICK_SECONDS);
            self.flown.push(*shot);
            flies_on
        });
        self.state.shots = shots;
    }

    /// Counts a shot's clearance down by a tick, and renews whatever has run out.
    /// A shot's track is straight and it only slows, so one look serves for many ticks.
    fn look_ahead(&self, shot: &mut Shot) {
        const LAND_TICKS: u16 = 90;
        const THING_TICKS: u16 = 6;
        let clear = &mut shot.clear;
        clear.of_land = clear.of_land.saturating_sub(1);
        clear.of_things = clear.of_things.saturating_sub(1);
        let from = shot.position.truncate();
        let stride = shot.velocity.truncate() * TICK_SECONDS;
        let ahead = |ticks: u16| Segment::new(from, from + stride * f32::from(ticks));
        if clear.of_land == 0 {
            let ticks_over_water = self.share_over_water(ahead(LAND_TICKS)) * f32::from(LAND_TICKS);
            clear.of_land = (ticks_over_water as u16).saturating_sub(1);
        }
        if clear.of_things == 0 || !self.world.is_within(clear.leeway) {
            clear.of_things = 0;
            clear.leeway = self.world.leeway(THING_TICKS);
            let mut candidates = self.world.candidates(ahead(THING_TICKS), clear.leeway, shot.by);
            let first = candidates.next();
            if candidates.next().is_none() {
                clear.of_things = THING_TICKS;
                clear.except = first;
            }
        }
    }

    /// Moves a shot on by a tick if it can meet nothing, as in most ticks. Says whether it did.
    fn glide(&self, shot: &mut Shot) -> bool {
        let scenario = &self.stage.scenario;
        let rules = &scenario.rules.battle;
        let end = shot.after(TICK_SECONDS, rules);
        let is_free = shot.clear.covers_everything()
            && end.z > 0.0
            && scenario.bounds().contains(end.truncate());
        if is_free {
            shot.position = end;
            shot.velocity.z -= rules.gravity * TICK_SECONDS;
        }
        is_free
    }

    /// How much of a line passes before any land could stop a shot on it.
    pub(super) fn share_over_water(&self, line: Segment) -> f32 {
        let land = &self.stage.scenario.land;
        if land.terrains.iter().any(|terrain| terrain.height.is_some())
            && land.coast.is_land(line.a)
        {
            return 0.0;
        }
        land.terrains.iter().filter_map(|terrain| terrain.coast.landfall(line)).fold(1.0, f32::min)
    }

    /// Moves a shot on, and says whether it is still in the air.
    fn fly(&mut self, shot: &mut Shot, seconds: f32) -> bool {
        let rules = &self.stage.scenario.rules.battle;
        let BattleRules { gravity, skip_bounce, skip_carry, sink_below, .. } = *rules;
        let splashes = shot.after(seconds, rules).z <= 0.0;
        let falling = if splashes { shot.splash_speed(rules) } else { 0.0 };
        let flight = if splashes {
            ((shot.velocity.z + falling) / gravity).clamp(0.0, seconds)
        } else {
            seconds
        };
        let end = shot.after(flight, rules);
        let end = if splashes { end.with_z(0.0) } else { end };

        let Sweep { stop, touched } = self.sweep(shot.by, shot.position, end, flight, shot.clear);
        for (thing, at) in touched {
            self.announce(at.truncate(), EventKind::Graze { shot: shot.id, by: shot.by, thing });
        }
        shot.position = stop.map_or(end, |(_, at)| at);
        shot.velocity.z -= gravity * flight;
        let place = shot.position.truncate();
        if let Some((thing, _)) = stop {
            self.land_shot(shot, thing);
            return false;
        }
        if !splashes {
            return true;
        }
        if self.falls_short_of_a_fort(place) {
            self.land_shot(shot, Thing::Land);
            return false;
        }
        let skips = if skims(shot.by, shot.load, &self.stage.scenario) {
            shot.skim_on(&self.stage.scenario)
        } else {
            shot.velocity = (shot.velocity.truncate() * skip_carry).extend(falling * skip_bounce);
            shot.velocity.z >= sink_below && shot.load == Load::Round
        };
        if !skips {
            self.announce(place, EventKind::Sink { shot: shot.id, by: shot.by });
            return false;
        }
        self.announce(place, EventKind::Skip { shot: shot.id, by: shot.by });
        let seconds_left = seconds - flight;
        if seconds_left < 1e-5 {
            return true;
        }
        self.fly(shot, seconds_left)
    }

    /// Follows a straight stretch that takes `seconds`, during which things move too.
    #[inline(always)]
    pub(super) fn sweep(
        &self,
        by: Thing,
        from: Vec3,
        to: Vec3,
        seconds: f32,
        clear: Clearance,
    ) -> Sweep {
        let scenario = &self.stage.scenario;
        let line = Segment::new(from.truncate(), to.truncate());
        let mut first: Option<(Thing, f32)> = None;
        let mut sweep = Sweep::default();
        let mut meet = |thing, encounter, fraction: f32| match encounter {
            Encounter::Collide if first.is_none_or(|(_, nearest)| fraction < nearest) => {
                first = Some((thing, fraction));
            }
            Encounter::Touch if fraction > 0.0 => {
                sweep.touched.push((thing, from.lerp(to, fraction)));
            }
            _ => {}
        };
        let mut visit = |part: PartId, entry: FirstInside<'_>| {
            if let Some(stretch) = below(scenario.part(part).height, from.z, to.z)
                && let Some(fraction) = entry(stretch)
            {
                meet(part.thing, scenario.encounter_with_shot(part), fraction);
            }
        };
        if clear.of_things == 0 {
            for candidate in self.world.candidates(line, self.world.leeway(0), by) {
                self.world.follow(line, seconds, candidate, &mut visit);
            }
        } else if let Some(candidate) = clear.except {
            self.world.follow(line, seconds, candidate, &mut visit);
        }
        if clear.of_land == 0 {
            for terrain in &scenario.land.terrains {
                if let Some(stretch) = below(terrain.height, from.z, to.z)
                    && let Some(fraction) = landfall(&terrain.coast, line, stretch)
                    && !self.leads_to_a_fort(
                        by,
                        &terrain.coast,
                        line.a.lerp(line.b, fraction),
                        (line.b - line.a).normalize_or_zero(),
                    )
                {
                    let land = PartId { thing: Thing::Land, index: 0 };
                    meet(Thing::Land, scenario.encounter_with_shot(land), fraction);
                }
            }
        }
        let on_map = line.b.clamp(scenario.bounds().min, scenario.bounds().max);
        if let Some((thing, fraction)) = first {
            sweep.stop = Some((thing, from.lerp(to, fraction)));
        } else if on_map != line.b {
            sweep.stop = Some((Thing::Edge, on_map.extend(to.z)));
        }
        sweep
    }
}

/// The fraction of a line at which it meets land, given the fractions between which it is low
/// enough to. Only the way in counts, so a fort's shot leaves its own island.
fn landfall(coast: &Coast, line: Segment, [start, end]: [f32; 2]) -> Option<f32> {
    let low = Segment::new(line.a.lerp(line.b, start), line.a.lerp(line.b, end));
    if start > 0.0 && coast.is_land(low.a) {
        return Some(start);
    }
    coast.landfall(low).map(|share| start + (end - start) * share)
}

/// The fractions of a stretch between which it is no higher than `height`.
fn below(height: Option<f32>, from: f32, to: f32) -> Option<[f32; 2]> {
    let Some(height) = height else { return Some([0.0, 1.0]) };
    match (from <= height, to <= height) {
        (true, true) => Some([0.0, 1.0]),
        (true, false) => Some([0.0, (height - from) / (to - from)]),
        (false, true) => Some([(from - height) / (from - to), 1.0]),
        (false, false) => None,
    }
}
