//! A ship, compiled.

use super::build::Build;
use super::definitions::Definitions;
use super::things::{BodyId, TeamId};
use crate::geometry::{Motion, Vec2};
use crate::map::{NamedCaptain, ShipEntry};
use crate::rules::ShipClass;
use crate::text::defect::Field;
use crate::text::{Check, Checked, ValidationError, both, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Debug, Serialize, Deserialize)]
pub struct Ship {
    pub id: String,
    /// The team that she starts with. A snapshot knows whose she is now.
    pub first_team: TeamId,
    pub class: Arc<ShipClass>,
    pub build: Build,
    pub start: Motion,
    pub under_way: bool,
    /// She starts at a mooring, and so is neither moving nor under way.
    pub anchored: bool,
    /// The turn in which she first sails, unless she is there from the start.
    pub arrives: Option<u32>,
    pub old_harm: OldHarm,
    /// The named captain that she starts with.
    pub captain: Option<NamedCaptain>,
    /// Her kegs, in the order in which she drops them.
    pub kegs: Vec<BodyId>,
}

/// The shares that she has lost before the first turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct OldHarm {
    pub hull: f32,
    pub rigging: f32,
    pub crew: f32,
}

impl OldHarm {
    fn new(entry: &ShipEntry) -> Checked<Self> {
        let share_lost = |field, percent_left: Option<f32>, least| -> Checked<f32> {
            let left = percent_left.unwrap_or(100.0);
            limits::field_within(field, left, least..=100.0)?;
            Ok(1.0 - left / 100.0)
        };
        let hull = share_lost(Field::Hull, entry.hull, 1.0);
        let rigging = share_lost(Field::Rigging, entry.rigging, 0.0);
        let crew = share_lost(Field::Crew, entry.crew, 0.0);
        let (hull, (rigging, crew)) = both(hull, both(rigging, crew))?;
        Ok(Self { hull, rigging, crew })
    }
}

impl Ship {
    /// Her named captain, who is gone once she is any team's prize.
    pub fn captain_under(&self, prize_of: Option<TeamId>) -> Option<&NamedCaptain> {
        self.captain.as_ref().filter(|_| prize_of.is_none())
    }

    pub fn new(entry: &ShipEntry, team: TeamId, definitions: &Definitions) -> Checked<Self> {
        let class = definitions.classes.find(&entry.class).under("class");
        let group = match (&entry.collider, &class) {
            (Some(own), _) => definitions.groups.find(own),
            (None, Ok(class)) => definitions.groups.find(&class.collider),
            (None, Err(_)) => Err(ValidationError::CONSEQUENCE),
        };
        let ((class, group), old_harm) =
            both(both(class.cloned(), group.under("collider")), OldHarm::new(entry))
                .also(limits::check_velocity(entry.velocity).under("velocity"))
                .also(
                    entry.captain.as_ref().map_or(Ok(()), NamedCaptain::check).under("captain"),
                )?;
        let build =
            Build::of_ship(&class, entry.filter.unwrap_or(class.filter), group, definitions);
        let velocity = if entry.anchored { Vec2::ZERO } else { entry.velocity };
        Ok(Self {
            id: entry.id.trim().to_owned(),
            first_team: team,
            under_way: entry.under_way && !entry.anchored,
            anchored: entry.anchored,
            arrives: entry.arrives,
            old_harm,
            captain: entry.captain.clone(),
            build: build.under("class")?,
            class,
            kegs: Vec::new(),
            start: Motion::new(entry.position, entry.heading, velocity, 0.0),
        })
    }
}
