//! The effects of powder: kegs that chase or set each other off, and wrecks that blow up.

use super::events::Cause;
use super::feat::Feat;
use super::passage::Passage;
use super::turn::Turn;
use crate::geometry::Vec2;
use crate::physics::TICK_SECONDS;
use crate::rules::Charge;
use crate::scenario::{BodyId, ShipId, Thing};

/// A keg that another blast sets off reaches so many times as far.
const CHAINED_REACH: f32 = 2.0;
/// A wreck that blows up does so many times the damage of a keg.
const KEGS_IN_A_WRECK: f32 = 1.5;
/// A keg chases an enemy that is within so many metres.
const CHASE_RANGE: f32 = 150.0;
/// Metres a second each second by which a chasing keg gathers way.
const CHASE_ACCELERATION: f32 = 16.0;

impl Turn {
    pub(super) fn drive_kegs(&mut self) {
        if !self.stage.has_effects {
            return;
        }
        for id in self.stage.scenario.ship_ids() {
            let speed = self.stage.scenario.ship(id).class.effects.keg_chase;
            if speed == 0.0 {
                continue;
            }
            for keg in self.kegs_afloat(id) {
                let now = *self.kinetics(keg);
                if let Some(way) = self.way_to_nearest_foe(id, now.pose.position) {
                    let change = (way * speed - now.velocity)
                        .clamp_length_max(CHASE_ACCELERATION * TICK_SECONDS);
                    self.world.set_velocity(keg, now.velocity + change, now.spin);
                }
            }
        }
    }

    /// Follows a blast of hers at `from`.
    pub(super) fn set_off_kegs(&mut self, by: ShipId, from: Vec2) {
        let reach = self.stage.scenario.ship(by).class.effects.keg_chain;
        if reach == 0.0 {
            return;
        }
        let usual = self.stage.scenario.rules.battle.keg;
        let charge = Charge { radius: usual.radius * CHAINED_REACH, ..usual };
        for keg in self.kegs_afloat(by) {
            // An earlier keg of this list may have set this one off already.
            if self.state.has(keg, &self.stage.scenario)
                && self.kinetics(keg).pose.position.distance(from) <= reach
            {
                self.announce_feat(by, keg.into(), Feat::SetOff { from, radius: charge.radius });
                self.explode(keg, charge);
            }
        }
    }

    /// Blows up a fresh wreck, if the enemy who made it has that effect.
    pub(super) fn blow_up(&mut self, wreck: Thing, cause: Cause) {
        let scenario = &self.stage.scenario;
        let Some(by) = scenario.ship_behind(cause.agent()) else { return };
        let radius = scenario.ship(by).class.effects.wreck_blast;
        if radius > 0.0 && self.state.are_enemies(by, wreck, scenario) {
            let damage = scenario.rules.battle.keg.damage * KEGS_IN_A_WRECK;
            self.announce_feat(by, wreck, Feat::BlownUp { radius });
            let place = self.kinetics(wreck).pose.position;
            self.blast(Cause::Magazine(by), place, Charge { damage, radius });
        }
    }

    /// Her kegs that are in the water, and clear of her stern.
    fn kegs_afloat(&self, id: ShipId) -> Vec<BodyId> {
        let scenario = &self.stage.scenario;
        let is_afloat = |&keg: &BodyId| {
            self.state.has(keg, scenario)
                && !self.state.passages.contains(&Passage::leaving([keg.into(), id.into()]))
        };
        scenario.ship(id).kegs.iter().copied().filter(is_afloat).collect()
    }

    fn way_to_nearest_foe(&self, id: ShipId, from: Vec2) -> Option<Vec2> {
        let scenario = &self.stage.scenario;
        let foes = scenario.ship_ids().filter(|&other| self.state.is_foe_of(id, other, scenario));
        let offsets = foes.map(|foe| self.kinetics(foe).pose.position - from);
        let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        (nearest.length() <= CHASE_RANGE).then(|| nearest.normalize_or_zero())
    }
}
