//! What a shot, a ram or a blast does besides its harm, if the ship behind it has such an effect.

use super::condition::Side;
use super::events::EventKind;
use super::feat::Feat;
use super::shot::Shot;
use super::turn::Turn;
use crate::geometry::Vec2;
use crate::physics::{Contact, TICK_SECONDS};
use crate::rules::Blow;
use crate::scenario::{ShipId, Thing};
use std::f32::consts::PI;
use std::mem::discriminant;

/// Ticks for which a shoved ship slides before her keel bites again.
const SKID_TICKS: u16 = 120;
/// Ticks for which a spun ship swings before her rudder bites again.
const SPIN_TICKS: u16 = 90;
/// A brig's length times her beam. A larger ship is moved less, and a smaller one more.
const BRIG_AREA: f32 = 255.0;
/// However many blows she takes, they drive no ship faster than so many m/s.
const FASTEST_SHOVE: f32 = 25.0;
/// The balls of one broadside land within so many ticks, and their feat is announced once.
const ONE_BROADSIDE: u16 = 30;
/// Her stem is what lies more than this share of her length forward of midships.
const STEM: f32 = 0.3;

impl Turn {
    /// Each ball carries its share of a whole broadside's blow.
    pub(super) fn deal_shot_blow(&mut self, shot: &Shot, target: Thing) {
        let Thing::Ship(by) = shot.by else { return };
        let class = &self.stage.scenario.ship(by).class;
        let share = 1.0 / f32::from(class.guns.max(class.bow_guns).max(1));
        let way = shot.velocity.truncate().normalize_or_zero();
        self.deal_blow(by, target, class.effects.shot, way, share);
    }

    pub(super) fn deal_ram_blows(&mut self, contact: &Contact) {
        for contact in contact.both_ways() {
            if let [Thing::Ship(by), target] = contact.between
                && !contact.is_gentle(&self.stage.scenario)
                && self.strikes_with_stem(by, &contact)
            {
                let mut blow = self.stage.scenario.ship(by).class.effects.ram;
                // A ship that is pinned would otherwise be flung again at every rebound.
                if target.ship().is_some_and(|id| self.state.ship(id).condition.skidding > 0) {
                    blow.push = 0.0;
                    blow.spin_deg = 0.0;
                }
                self.deal_blow(by, target, blow, contact.normal, 1.0);
            }
        }
    }

    /// Whether a ship in the fight, who is the contact's first thing, meets the other with her stem.
    pub(super) fn strikes_with_stem(&self, id: ShipId, contact: &Contact) -> bool {
        let pose = self.kinetics(id).pose;
        let forward_of_midships = (contact.point - pose.position).dot(pose.forward);
        self.state.ship(id).is_fighting()
            && forward_of_midships > STEM * self.stage.scenario.ship(id).class.length
            && contact.normal.dot(pose.forward) > 0.0
    }

    /// The blow travels along `way`. Its push and its spin are cut to `share`, and the rest is whole.
    pub(super) fn deal_blow(
        &mut self,
        by: ShipId,
        target: Thing,
        blow: Blow,
        way: Vec2,
        share: f32,
    ) {
        if blow == Blow::default() || !self.state.is_fighting(target) {
            return;
        }
        if blow.fire > 0.0 {
            self.ignite(target, by, ticks_in(blow.fire));
            self.announce_once(by, target, Feat::Ignited);
        }
        if blow.silence > 0.0 {
            self.silence(target, ticks_in(blow.silence));
            self.announce_once(by, target, Feat::Silenced);
        }
        let Thing::Ship(id) = target else { return };
        if self.state.ship(id).condition.moored {
            return;
        }
        let class = &self.stage.scenario.ship(id).class;
        let share = share * (BRIG_AREA / (class.length * class.beam)).sqrt().min(1.5);
        if blow.push > 0.0 {
            self.shove(id, way, blow.push * share);
            self.announce_once(by, target, Feat::Shoved { way });
        } else if blow.push < 0.0 {
            self.shove(id, -way, -blow.push * share);
            self.announce_once(by, target, Feat::Dragged { way: -way });
        }
        if blow.spin_deg > 0.0 {
            let now = *self.kinetics(id);
            let side = way.dot(now.pose.starboard());
            let spin = now.spin + (blow.spin_deg * share).to_radians().copysign(side);
            self.world.set_velocity(id, now.velocity, spin.clamp(-PI, PI));
            self.jam(id, SPIN_TICKS);
            self.announce_once(by, target, Feat::Spun { to_starboard: side >= 0.0 });
        }
        if blow.jam > 0.0 {
            self.jam(id, ticks_in(blow.jam));
            self.announce_once(by, target, Feat::Jammed);
        }
    }

    /// Shoves a ship away from the broadside that she has just fired along `way`.
    pub(super) fn recoil(&mut self, by: Thing, way: Vec2) {
        let Thing::Ship(id) = by else { return };
        let speed = self.stage.scenario.ship(id).class.effects.recoil;
        if speed > 0.0 && !self.state.ship(id).condition.moored {
            self.shove(id, -way, speed);
            self.announce_feat(id, by, Feat::Recoiled { way: -way });
        }
    }

    /// Announces a feat that does no harm, at the place of its target.
    pub(super) fn announce_feat(&mut self, by: ShipId, target: Thing, feat: Feat) {
        let place = self.kinetics(target).pose.position;
        self.announce(place, EventKind::Effect { by, target, feat, damage: 0.0 });
    }

    fn announce_once(&mut self, by: ShipId, target: Thing, feat: Feat) {
        let since = self.now().0.saturating_sub(ONE_BROADSIDE);
        let mut recent = self.events().iter().rev().take_while(|event| event.tick.0 >= since);
        let is_old_news = recent.any(|event| match event.what {
            EventKind::Effect { by: old_by, target: old_target, feat: old_feat, .. } => {
                (old_by, old_target, discriminant(&old_feat)) == (by, target, discriminant(&feat))
            }
            _ => false,
        });
        if !is_old_news {
            self.announce_feat(by, target, feat);
        }
    }

    fn shove(&mut self, id: ShipId, way: Vec2, speed: f32) {
        let now = *self.kinetics(id);
        let gain = speed.min(FASTEST_SHOVE - now.velocity.dot(way)).max(0.0);
        self.world.set_velocity(id, now.velocity + way * gain, now.spin);
        self.state.ships[id.0].condition.skidding = SKID_TICKS;
    }

    fn jam(&mut self, id: ShipId, ticks: u16) {
        let condition = &mut self.state.ships[id.0].condition;
        condition.jammed = condition.jammed.max(ticks);
    }

    fn silence(&mut self, target: Thing, ticks: u16) {
        for side in Side::ALL {
            if self.state.battery(target, side, &self.stage.scenario).is_some()
                && let Some(condition) = self.state.condition_mut(target)
            {
                condition.delay_guns(side, ticks);
            }
        }
    }
}

fn ticks_in(seconds: f32) -> u16 {
    (seconds / TICK_SECONDS).round() as u16
}
