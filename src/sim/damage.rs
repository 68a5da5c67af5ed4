//! What shot, blasts and collisions do to ships and forts.

use super::condition::Side;
use super::events::{Cause, EventKind, Wound};
use super::shot::Shot;
use super::turn::Turn;
use crate::geometry::Heading;
use crate::map::Mobility;
use crate::physics::Contact;
use crate::scenario::{ShipId, Thing};

impl Turn {
    /// A shot has come to rest against something.
    pub(super) fn land_shot(&mut self, shot: &Shot, target: Thing) {
        let (place, rules) = (shot.position.truncate(), &self.stage.scenario.rules.battle);
        let points = shot.damage * shot.velocity.truncate().length() / rules.shot_speed;
        let (wound, points) = match target {
            Thing::Ship(id) if self.state.is_fighting(target) => self.wound(id, shot, points),
            _ => (Wound::Plain, points),
        };
        let damage = self.share_lost(target, points);
        self.announce(place, EventKind::Hit { shot: shot.id, by: shot.by, target, wound, damage });
        if damage > 0.0 {
            self.state.tally.note_fighting([shot.by, target], &self.stage.scenario);
        }
        self.harm(target, damage, Cause::Shot(shot.by));
        self.detonate(target);
    }

    /// Wears her rigging or her guns by where the shot struck, and gives the points for her hull.
    fn wound(&mut self, id: ShipId, shot: &Shot, points: f32) -> (Wound, f32) {
        let (scenario, pose) = (&self.stage.scenario, self.kinetics(id).pose);
        let (rules, class) = (&scenario.rules.battle, &scenario.ship(id).class);
        let way = shot.velocity.truncate().normalize_or_zero();
        let end_on = -Heading::from_degrees(rules.rake_deg).direction().y;
        let amidships = pose.to_local(shot.position.truncate()).y.abs() < class.length * 0.15;
        let (wound, factor) = match way.dot(pose.forward) {
            _ if shot.position.z > class.freeboard => (Wound::Aloft, 0.5),
            along if along > end_on => (Wound::SternRake, rules.stern_rake),
            along if along < -end_on => (Wound::BowRake, rules.bow_rake),
            _ if amidships => (Wound::Guns, 1.0),
            _ => (Wound::Rigging, 1.0),
        };
        let (rigging, guns) = match wound {
            Wound::Aloft => (2.0, 0.0),
            Wound::Rigging => (1.0, 0.0),
            Wound::Guns => (0.0, 1.0),
            Wound::SternRake | Wound::BowRake | Wound::Plain => (0.5, 0.5),
        };
        let (share, condition) = (points / class.strength, &mut self.state.ships[id.0].condition);
        condition.rigging_lost =
            (condition.rigging_lost + share * rigging * rules.rigging_wear).min(1.0);
        let side = &mut condition.guns_lost[Side::facing(pose, -way) as usize];
        *side = (*side + share * guns * rules.gun_wear * 2.0).min(1.0);
        (wound, points * factor)
    }

    /// The share of hull that each side of a collision loses: more against something heavier, and
    /// half as much on her stem.
    pub(super) fn collision_damage(&self, contact: &Contact) -> [f32; 2] {
        let scenario = &self.stage.scenario;
        contact.both_ways().map(|Contact { between: [ours, theirs], normal, speed, .. }| {
            if !matches!(ours, Thing::Ship(_)) || contact.is_gentle(scenario) {
                return 0.0;
            }
            let blow = match scenario.mobility(theirs) {
                Mobility::Dynamic => {
                    let stem_first = normal.dot(self.kinetics(ours).pose.forward) > 0.8;
                    let [own, other] = [ours, theirs].map(|thing| self.world.mass(thing));
                    other / (own + other) * if stem_first { 1.0 } else { 2.0 }
                }
                Mobility::Static | Mobility::Kinematic => 1.0,
            };
            self.share_lost(ours, scenario.rules.battle.collision_damage * speed * speed * blow)
        })
    }

    /// The share of its hull that so many points would cost a thing.
    pub(super) fn share_lost(&self, thing: Thing, points: f32) -> f32 {
        let strength = self.stage.scenario.strength(thing);
        strength
            .zip(self.state.condition(thing))
            .map_or(0.0, |(strength, now)| (points / strength).min(now.hull()))
    }

    pub(super) fn harm(&mut self, thing: Thing, share: f32, cause: Cause) {
        /// A share of hull so small that it would show as nothing is nothing.
        const SPLINTER: f32 = 0.005;
        let Some(condition) = self.state.condition_mut(thing).filter(|_| share > 0.0) else {
            return;
        };
        if condition.is_wrecked() {
            return;
        }
        condition.hull_lost += share;
        if condition.hull() < SPLINTER {
            condition.hull_lost = 1.0;
            self.collision_state.broken.insert(thing);
            if let Thing::Ship(id) = thing {
                self.state.ships[id.0].abandon();
            }
            let place = self.kinetics(thing).pose.position;
            self.announce(place, EventKind::Wrecked { thing, cause: Some(cause) });
        }
    }
}
