//! What shot, blasts and collisions do to ships and forts.

use super::condition::Side;
use super::events::{Cause, EventKind, Wound};
use super::shot::Shot;
use super::turn::Turn;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::physics::Contact;
use crate::rules::{Charge, Load};
use crate::scenario::{ShipId, Thing};

impl Turn {
    /// A shot has come to rest against something.
    pub(super) fn land_shot(&mut self, shot: &Shot, target: Thing) {
        let (place, rules) = (shot.position.truncate(), &self.stage.scenario.rules.battle);
        let points = shot.damage * shot.velocity.truncate().length() / rules.shot_speed;
        let (wound, toll, points) = match target {
            Thing::Ship(id) if self.state.is_fighting(target) => self.wound(id, shot, points),
            _ => (Wound::Plain, 0.0, points),
        };
        let damage = self
            .share_lost(target, points * self.stage.scenario.rules.choices.load(shot.load).hull);
        let Shot { id, by, load, .. } = *shot;
        self.announce(place, EventKind::Hit { shot: id, by, target, wound, damage, load, toll });
        self.harm(target, damage, Cause::Shot(by));
        self.detonate(target);
    }

    /// Powder goes off, from a body or from a ship's shell. It spares no friend.
    pub(super) fn blast(&mut self, source: Thing, place: Vec2, charge: Charge) {
        let scenario = self.stage.scenario.clone();
        let victims: Vec<_> = self.state.fighting(&scenario).collect();
        for (target, _) in victims {
            let distance =
                scenario.build(target).distance_to(self.kinetics(target).pose.to_local(place));
            let damage = self.share_lost(target, charge.damage * (1.0 - distance / charge.radius));
            if damage > 0.0 {
                self.announce(place, EventKind::Blast { source, target, damage });
                self.harm(target, damage, Cause::Blast(source));
            }
        }
    }

    /// Wears her rigging, her guns or her crew. Gives where the shot struck, its toll, and the
    /// points that a ball would take from her hull there.
    fn wound(&mut self, id: ShipId, shot: &Shot, points: f32) -> (Wound, f32, f32) {
        let (scenario, pose) = (&self.stage.scenario, self.kinetics(id).pose);
        let (rules, class) = (&scenario.rules.battle, &scenario.ship(id).class);
        let way = shot.velocity.truncate().normalize_or_zero();
        let along = way.dot(pose.forward);
        let amidships = pose.to_local(shot.position.truncate()).y.abs() < class.length * 0.15;
        let (wound, factor) = match rules.rake(along) {
            _ if shot.position.z > class.freeboard => (Wound::Aloft, 0.5),
            Some(factor) if along > 0.0 => (Wound::SternRake, factor),
            Some(factor) => (Wound::BowRake, factor),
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
        let choices = &scenario.rules.choices;
        let (wear, toll) = (choices.sail(condition.sail).wear, choices.load(shot.load).toll);
        let toll = match shot.load {
            Load::Round => {
                take(&mut condition.rigging_lost, share * rigging * rules.rigging_wear * wear);
                let side = &mut condition.guns_lost[Side::facing(pose, -way) as usize];
                take(side, share * guns * rules.gun_wear * 2.0);
                0.0
            }
            Load::Chain => {
                take(&mut condition.chained, share * toll * wear);
                take(&mut condition.rigging_lost, share * toll * wear)
            }
            Load::Grape => {
                // The fewer there are on deck, the fewer it finds.
                let felled = (points * factor * toll / class.crew).min(0.5) * condition.crew();
                take(&mut condition.crew_lost, felled)
            }
        };
        self.trim(id);
        (wound, toll, points * factor)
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

    /// Keeps both teams from surrender, if a ship or fort in the fight has been at an enemy's.
    pub(super) fn note_fighting(&mut self, [agent, victim]: [Thing; 2]) {
        let scenario = &self.stage.scenario;
        let agent = scenario.ship_behind(agent).map_or(agent, Thing::Ship);
        if self.state.are_enemies(agent, victim, scenario) && self.state.is_fighting(agent) {
            let teams = [agent, victim].map(|thing| self.state.team_of(thing, scenario));
            self.state.tally.fought.extend(teams.into_iter().flatten());
        }
    }

    pub(super) fn harm(&mut self, thing: Thing, share: f32, cause: Cause) {
        /// A share of hull so small that it would show as nothing is nothing.
        const SPLINTER: f32 = 0.005;
        if share <= 0.0 {
            return;
        }
        self.note_fighting([cause.agent(), thing]);
        let Some(condition) = self.state.condition_mut(thing).filter(|now| !now.is_wrecked())
        else {
            return;
        };
        condition.hull_lost += share;
        if condition.hull() < SPLINTER {
            condition.hull_lost = 1.0;
            self.collision_state.broken.insert(thing);
            if let Thing::Ship(id) = thing {
                self.state.ships[id.0].abandon();
            }
            let place = self.kinetics(thing).pose.position;
            self.announce(place, EventKind::Wrecked { thing, cause: Some(cause) });
            self.cast_off_idle_grapnels();
        }
    }
}

/// Adds to a share that is lost, and gives how much there was to take.
fn take(lost: &mut f32, share: f32) -> f32 {
    let before = std::mem::replace(lost, (*lost + share).min(1.0));
    *lost - before
}
