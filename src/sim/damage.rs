//! What shot, blasts and collisions do to ships and forts.

use super::condition::Side;
use super::events::{Cause, EventKind, Wound};
use super::feat::Feat;
use super::shot::Shot;
use super::turn::Turn;
use crate::geometry::Vec2;
use crate::map::Mobility;
use crate::physics::Contact;
use crate::rules::{Charge, Load};
use crate::scenario::{ShipId, Thing};

/// A shot strikes amidships within this share of her length from her middle.
const AMIDSHIPS: f32 = 0.15;
/// She meets something stem first if the cosine of its angle off her bow is more than this.
const STEM_FIRST: f32 = 0.8;

/// What one shot does to whatever it hits.
struct Impact {
    wound: Wound,
    /// The share of her rigging that chain cut, or of her crew that grape felled.
    toll: f32,
    /// The points that round shot would take from the hull there.
    points: f32,
}

impl Turn {
    /// Deals with a shot that something has stopped.
    pub(super) fn land_shot(&mut self, shot: &Shot, target: Thing) {
        let place = shot.position.truncate();
        let shot_speed = self.stage.scenario.rules.battle.shot_speed;
        let points = shot.damage * shot.velocity.truncate().length() / shot_speed;
        let Impact { wound, toll, points } = match target {
            Thing::Ship(id) if self.state.is_fighting(target) => self.wound(id, shot, points),
            _ => Impact { wound: Wound::Plain, toll: 0.0, points },
        };
        let hull_share = self.stage.scenario.rules.choices.load(shot.load).hull;
        let damage = self.share_lost(target, points * hull_share);
        let Shot { id, by, load, .. } = *shot;
        self.announce(place, EventKind::Hit { shot: id, by, target, wound, damage, load, toll });
        self.harm(target, damage, Cause::Shot(by));
        self.deal_shot_blow(shot, target);
        self.detonate(target);
    }

    /// Powder goes off, from a body, a ship's shell or a wreck. It spares no friend.
    pub(super) fn blast(&mut self, cause: Cause, place: Vec2, charge: Charge) {
        /// Even at its edge, a blast has this share of its blow.
        const LEAST_BLOW: f32 = 0.5;
        let scenario = self.stage.scenario.clone();
        let source = cause.agent();
        let owner = scenario.ship_behind(source);
        let victims: Vec<_> = self.state.fighting(&scenario).collect();
        for (target, _) in victims {
            let distance =
                scenario.build(target).distance_to(self.kinetics(target).pose.to_local(place));
            let nearness = 1.0 - distance / charge.radius;
            let damage = self.share_lost(target, charge.damage * nearness);
            if damage <= 0.0 {
                continue;
            }
            let what = match cause {
                Cause::Magazine(by) => {
                    EventKind::Effect { by, target, feat: Feat::Blasted, damage }
                }
                _ => EventKind::Blast { source, target, damage },
            };
            self.announce(place, what);
            self.harm(target, damage, cause);
            if let Some(by) = owner {
                let way = (self.kinetics(target).pose.position - place).normalize_or_zero();
                let blow = scenario.ship(by).class.effects.blast;
                self.deal_blow(by, target, blow, way, nearness.max(LEAST_BLOW));
            }
        }
        if let Some(by) = owner {
            self.set_off_kegs(by, place);
        }
    }

    /// Wears her rigging, her guns or her crew, according to the load and to where it strikes.
    fn wound(&mut self, id: ShipId, shot: &Shot, points: f32) -> Impact {
        let scenario = &self.stage.scenario;
        let rules = &scenario.rules.battle;
        let class = &scenario.ship(id).class;
        let pose = self.kinetics(id).pose;
        let way = shot.velocity.truncate().normalize_or_zero();
        let along = way.dot(pose.forward);
        let (wound, factor) = if shot.position.z > class.freeboard {
            (Wound::Aloft, 0.5)
        } else if let Some(factor) = rules.rake(along) {
            (if along > 0.0 { Wound::SternRake } else { Wound::BowRake }, factor)
        } else if pose.to_local(shot.position.truncate()).y.abs() < class.length * AMIDSHIPS {
            (Wound::Guns, 1.0)
        } else {
            (Wound::Rigging, 1.0)
        };
        // Round shot's wear is shared between her rigging and her guns by these weights.
        let (rigging, guns) = match wound {
            Wound::Aloft => (2.0, 0.0),
            Wound::Rigging => (1.0, 0.0),
            Wound::Guns => (0.0, 1.0),
            Wound::SternRake | Wound::BowRake | Wound::Plain => (0.5, 0.5),
        };
        let share = points / class.strength;
        let condition = &mut self.state.ships[id.0].condition;
        let choices = &scenario.rules.choices;
        let wear = choices.sail(condition.sail).wear;
        let toll_rate = choices.load(shot.load).toll;
        let toll = match shot.load {
            Load::Round => {
                add_loss(&mut condition.rigging_lost, share * rigging * rules.rigging_wear * wear);
                let side = &mut condition.guns_lost[Side::facing(pose, -way) as usize];
                add_loss(side, share * guns * rules.gun_wear * 2.0);
                0.0
            }
            Load::Chain => {
                add_loss(&mut condition.chained, share * toll_rate * wear);
                add_loss(&mut condition.rigging_lost, share * toll_rate * wear)
            }
            Load::Grape => {
                // The fewer there are on deck, the fewer it finds.
                let felled = (points * factor * toll_rate / class.crew).min(0.5) * condition.crew();
                add_loss(&mut condition.crew_lost, felled)
            }
        };
        self.trim(id);
        Impact { wound, toll, points: points * factor }
    }

    /// The share of hull that each side of a collision loses: more against something heavier, and
    /// half as much on her stem.
    pub(super) fn collision_damage(&self, contact: &Contact) -> [f32; 2] {
        let scenario = &self.stage.scenario;
        contact.both_ways().map(|contact| {
            let Contact { between: [ours, theirs], normal, speed, .. } = contact;
            let is_spared = contact.is_gentle(scenario) || self.iron_stem(&contact).is_some();
            if !matches!(ours, Thing::Ship(_)) || is_spared {
                return 0.0;
            }
            let blow = match scenario.mobility(theirs) {
                Mobility::Dynamic => {
                    let stem_first = normal.dot(self.kinetics(ours).pose.forward) > STEM_FIRST;
                    let [own, other] = [ours, theirs].map(|thing| self.world.mass(thing));
                    other / (own + other) * if stem_first { 1.0 } else { 2.0 }
                }
                Mobility::Static | Mobility::Kinematic => 1.0,
            };
            let blow = blow * self.iron_stem(&contact.reversed()).unwrap_or(1.0);
            self.share_lost(ours, scenario.rules.battle.collision_damage * speed * speed * blow)
        })
    }

    /// The factor on the harm that the contact's first thing deals, if it strikes with an iron stem.
    fn iron_stem(&self, contact: &Contact) -> Option<f32> {
        let id = contact.between[0].ship()?;
        let factor = self.stage.scenario.ship(id).class.effects.iron_stem;
        (factor > 0.0 && self.strikes_with_stem(id, contact)).then_some(factor)
    }

    /// The share of its hull that so many points would cost a thing.
    pub(super) fn share_lost(&self, thing: Thing, points: f32) -> f32 {
        let Some(strength) = self.stage.scenario.strength(thing) else { return 0.0 };
        let Some(condition) = self.state.condition(thing) else { return 0.0 };
        (points / strength).min(condition.hull())
    }

    /// Keeps a team from surrender, if its ship or fort has attacked an enemy. Being hit does not.
    pub(super) fn note_fighting(&mut self, [agent, victim]: [Thing; 2]) {
        let scenario = &self.stage.scenario;
        let agent = scenario.culprit(agent);
        if self.state.are_enemies(agent, victim, scenario) && self.state.is_fighting(agent) {
            self.state.tally.fought.extend(self.state.team_of(agent, scenario));
            // A match that was begun without the rule of the hopeless fleet keeps its own terms.
            if scenario.rules.battle.hopeless.is_none() {
                self.state.tally.fought.extend(self.state.team_of(victim, scenario));
            }
        }
    }

    pub(super) fn harm(&mut self, thing: Thing, share: f32, cause: Cause) {
        /// A share of hull so small that it would show as nothing is nothing.
        const LEAST_HULL: f32 = 0.005;
        if share <= 0.0 {
            return;
        }
        self.note_fighting([cause.agent(), thing]);
        self.note_self_harm(thing, cause);
        let Some(condition) = self.state.condition_mut(thing).filter(|now| !now.is_wrecked())
        else {
            return;
        };
        condition.hull_lost += share;
        if condition.hull() < LEAST_HULL {
            condition.hull_lost = 1.0;
            condition.burning = None;
            self.collision_state.broken.insert(thing);
            if let Thing::Ship(id) = thing {
                self.state.ships[id.0].clear_orders();
            }
            let place = self.kinetics(thing).pose.position;
            self.announce(place, EventKind::Wrecked { thing, cause: Some(cause) });
            self.release_stale_grapnels();
            self.blow_up(thing, cause);
        }
    }
}

/// Adds to a share that is lost, and gives how much there was to take.
fn add_loss(lost: &mut f32, share: f32) -> f32 {
    let before = *lost;
    *lost = (before + share).min(1.0);
    *lost - before
}
