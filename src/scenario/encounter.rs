//! What happens when two shapes meet. The physics and its explanation on screen both ask here.

use super::build::{Build, Part};
use super::compiled::Scenario;
use super::things::{ShipId, Thing};
use crate::map::Role;
use crate::rules::colliders::GroupRules;
use crate::rules::{Channel, Filtered};

/// One shape of one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PartId {
    pub thing: Thing,
    pub index: usize,
}

impl PartId {
    pub fn hull(ship: ShipId) -> Self {
        Self { thing: ship.into(), index: 0 }
    }

    pub fn bowsprit(ship: ShipId) -> Self {
        Self { thing: ship.into(), index: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encounter {
    Collide,
    /// By the collision rules, they overlap without force.
    Touch,
    /// One is a sensor that notices the other.
    Sense,
    /// One is a fluid that acts on the other.
    Immerse,
    Filtered(Filtered),
    /// Neither group names the other's type.
    Strangers,
    /// One of these shapes is not used in this meeting, though others of its thing may be.
    Unused,
}

struct Participant<'a> {
    /// A shot is no thing, and has `None`.
    thing: Option<Thing>,
    build: &'a Build,
    part: &'a Part,
    group: &'a GroupRules,
}

impl Participant<'_> {
    fn encounter(&self, other: &Self) -> Encounter {
        let filtered =
            |channel, admitted| match self.part.filter.admits(&other.part.filter, channel) {
                Ok(()) => admitted,
                Err(why) => Encounter::Filtered(why),
            };
        for (field, visitor) in [(self, other), (other, self)] {
            let is_afloat =
                visitor.part.serves.plain && visitor.thing.is_some_and(|thing| !thing.is_shore());
            match field.part.role {
                Role::Sensor if is_afloat => return filtered(Channel::Sensor, Encounter::Sense),
                Role::Fluid if is_afloat => return filtered(Channel::Fluid, Encounter::Immerse),
                _ => {}
            }
        }
        if !self.is_used_against(other) || !other.is_used_against(self) {
            Encounter::Unused
        } else if [self.thing, other.thing].contains(&Some(Thing::Edge)) {
            Encounter::Collide
        } else if !self.group.meets(other.group) {
            Encounter::Strangers
        } else if self.group.only_touches(other.group) {
            filtered(Channel::Solid, Encounter::Touch)
        } else {
            filtered(Channel::Solid, Encounter::Collide)
        }
    }

    fn is_used_against(&self, other: &Self) -> bool {
        let serves = self.part.serves;
        if self.build.has_ram && self.group.rams(other.group) {
            serves.ram
        } else if other.group.is_point {
            serves.points
        } else {
            serves.plain
        }
    }
}

impl Scenario {
    pub fn part(&self, id: PartId) -> &Part {
        &self.build(id.thing).parts[id.index]
    }

    pub fn part_ids(&self, thing: Thing) -> impl Iterator<Item = PartId> + Clone + use<> {
        (0..self.build(thing).parts.len()).map(move |index| PartId { thing, index })
    }

    pub fn group(&self, thing: Thing) -> &GroupRules {
        &self.groups[self.build(thing).group]
    }

    pub fn encounter(&self, first: PartId, second: PartId) -> Encounter {
        self.participant(first).encounter(&self.participant(second))
    }

    /// Shot is of the group `shot`, with the default filter. Sensors and fluids take no note of it.
    pub fn encounter_with_shot(&self, id: PartId) -> Encounter {
        let shot = Participant {
            thing: None,
            build: &self.shot,
            part: &self.shot.parts[0],
            group: &self.groups[self.shot.group],
        };
        shot.encounter(&self.participant(id))
    }

    fn participant(&self, id: PartId) -> Participant<'_> {
        let build = self.build(id.thing);
        Participant {
            thing: Some(id.thing),
            build,
            part: &build.parts[id.index],
            group: &self.groups[build.group],
        }
    }

    /// The most that can happen between any shapes of two things.
    pub fn encounter_of_things(&self, first: Thing, second: Thing) -> Encounter {
        let against_second =
            |ours| self.part_ids(second).map(move |theirs| self.encounter(ours, theirs));
        let all = self.part_ids(first).flat_map(against_second);
        let rank = |encounter: &Encounter| match encounter {
            Encounter::Collide => 0,
            Encounter::Touch | Encounter::Sense | Encounter::Immerse => 1,
            Encounter::Filtered(_) | Encounter::Strangers => 2,
            Encounter::Unused => 3,
        };
        all.min_by_key(rank).unwrap_or(Encounter::Unused)
    }
}
