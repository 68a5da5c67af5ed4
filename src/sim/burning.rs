//! Fire aboard, which eats a hull once a second and spreads by touch and on the wind.
//!
//! A fire that spreads has only the time that was left to its source, so every fire burns out.

use super::condition::Burning;
use super::events::{Cause, EventKind};
use super::feat::Feat;
use super::grapnel::gap_between;
use super::turn::Turn;
use crate::geometry::{Pose, Vec2};
use crate::physics::TICKS_PER_SECOND;
use crate::scenario::{ShipId, Thing};

/// The points of hull that a fire takes in a second.
const POINTS_A_SECOND: f32 = 2.0;
/// Fire looks for another hull once in so many ticks.
const SPREAD_EVERY: u16 = 10;
/// Flames cross so many metres between two hulls.
const LEAP: f32 = 5.0;
/// Sparks fly downwind for so many seconds, and no more than so many metres.
const SPARK_SECONDS: f32 = 4.0;
const SPARK_REACH: f32 = 35.0;
/// The sparks' way is tested at so many places beyond the hull.
const SPARK_STEPS: u8 = 4;

impl Burning {
    /// The points of hull that the fire will take before it burns out.
    pub fn points_to_come(self) -> f32 {
        POINTS_A_SECOND * f32::from(self.ticks) / f32::from(TICKS_PER_SECOND)
    }
}

impl Turn {
    /// A fire that is already burning goes on for the longer of the two times.
    pub(super) fn ignite(&mut self, thing: Thing, by: ShipId, ticks: u16) {
        if let Some(condition) = self.state.condition_mut(thing)
            && condition.burning.is_none_or(|fire| fire.ticks < ticks)
        {
            condition.burning = Some(Burning { by, ticks });
        }
    }

    pub(super) fn burn(&mut self) {
        if !self.stage.has_effects || !self.now().0.is_multiple_of(SPREAD_EVERY) {
            return;
        }
        let fire_of = |(thing, _)| Some((thing, self.state.condition(thing)?.burning?));
        let fires: Vec<_> = self.state.fighting(&self.stage.scenario).filter_map(fire_of).collect();
        for (thing, fire) in fires {
            if let Thing::Ship(id) = thing {
                self.spread(id, fire);
            }
            if self.now().0.is_multiple_of(TICKS_PER_SECOND) && self.state.is_fighting(thing) {
                let damage = self.share_lost(thing, POINTS_A_SECOND);
                let feat = Feat::Burned;
                let burned = EventKind::Effect { by: fire.by, target: thing, feat, damage };
                self.announce(self.kinetics(thing).pose.position, burned);
                self.harm(thing, damage, Cause::Fire(fire.by));
            }
        }
    }

    /// The ship that lit a fire is ready for it, and it spares nobody else.
    fn spread(&mut self, from: ShipId, fire: Burning) {
        let wind = self.state.wind(&self.stage.scenario);
        let sparks = wind.downwind() * (wind.speed * SPARK_SECONDS).min(SPARK_REACH);
        for id in self.stage.scenario.ship_ids() {
            let ship = self.state.ship(id);
            let can_catch = ship.is_fighting() && ship.condition.burning.is_none();
            if can_catch && id != fire.by && self.do_flames_reach([from, id], sparks) {
                self.ignite(id.into(), fire.by, fire.ticks);
                self.announce_feat(fire.by, id.into(), Feat::Spread { from });
            }
        }
    }

    fn do_flames_reach(&self, ships: [ShipId; 2], sparks: Vec2) -> bool {
        let [burning, other] = ships.map(|id| self.kinetics(id).pose);
        (0..=SPARK_STEPS).any(|step| {
            let position = burning.position + sparks * f32::from(step) / f32::from(SPARK_STEPS);
            gap_between(ships, [Pose { position, ..burning }, other], &self.stage.scenario) <= LEAP
        })
    }
}
