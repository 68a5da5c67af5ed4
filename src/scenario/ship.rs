//! A ship, compiled.

use super::build::Build;
use super::definitions::Definitions;
use super::things::{BodyId, TeamId};
use crate::geometry::Motion;
use crate::map::ShipEntry;
use crate::rules::ShipClass;
use crate::text::{Check, Checked, ValidationError, both, limits};
use std::sync::Arc;

#[derive(Debug)]
pub struct Ship {
    pub id: String,
    /// The team that she starts with. A snapshot knows whose she is now.
    pub first_team: TeamId,
    pub class: Arc<ShipClass>,
    pub build: Build,
    pub start: Motion,
    pub under_way: bool,
    pub old_harm: OldHarm,
    /// In the order in which she drops them.
    pub kegs: Vec<BodyId>,
}

/// The shares that she has lost before the first turn.
#[derive(Clone, Copy, Debug)]
pub struct OldHarm {
    pub hull: f32,
    pub rigging: f32,
    pub crew: f32,
}

impl OldHarm {
    fn new(entry: &ShipEntry) -> Checked<Self> {
        let lost = |key, left: Option<f32>, least| {
            let left = left.unwrap_or(100.0);
            limits::within(key, left, least..=100.0).map(|()| 1.0 - left / 100.0)
        };
        let aloft_and_aboard =
            both(lost("rigging", entry.rigging, 0.0), lost("crew", entry.crew, 0.0));
        let (hull, (rigging, crew)) = both(lost("hull", entry.hull, 1.0), aloft_and_aboard)?;
        Ok(Self { hull, rigging, crew })
    }
}

impl Ship {
    pub fn new(entry: &ShipEntry, team: TeamId, definitions: &Definitions) -> Checked<Self> {
        let class = definitions.classes.find(&entry.class).under("class");
        let collider = entry.collider.as_ref().or(class.as_ref().ok().map(|class| &class.collider));
        let group = collider
            .ok_or(ValidationError::CONSEQUENCE)
            .and_then(|name| definitions.groups.find(name));
        let ((class, group), old_harm) =
            both(both(class.cloned(), group.under("collider")), OldHarm::new(entry))
                .also(limits::check_velocity(entry.velocity).under("velocity"))?;
        let build =
            Build::of_ship(&class, entry.filter.unwrap_or(class.filter), group, definitions);
        Ok(Self {
            id: entry.id.trim().to_owned(),
            first_team: team,
            under_way: entry.under_way,
            old_harm,
            build: build.under("class")?,
            class,
            kegs: Vec::new(),
            start: Motion::new(entry.position, entry.heading, entry.velocity, 0.0),
        })
    }
}
