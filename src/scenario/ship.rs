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
    pub team: TeamId,
    pub class: Arc<ShipClass>,
    pub build: Build,
    pub start: Motion,
    /// In the order in which she drops them.
    pub kegs: Vec<BodyId>,
}

impl Ship {
    pub fn new(entry: &ShipEntry, team: TeamId, definitions: &Definitions) -> Checked<Self> {
        let class = definitions.classes.find(&entry.class).under("class");
        let collider = entry.collider.as_ref().or(class.as_ref().ok().map(|class| &class.collider));
        let group = collider
            .ok_or(ValidationError::CONSEQUENCE)
            .and_then(|name| definitions.groups.find(name));
        let (class, group) = both(class.cloned(), group.under("collider"))
            .also(limits::check_velocity(entry.velocity).under("velocity"))?;
        let build =
            Build::of_ship(&class, entry.filter.unwrap_or(class.filter), group, definitions);
        Ok(Self {
            id: entry.id.trim().to_owned(),
            team,
            build: build.under("class")?,
            class,
            kegs: Vec::new(),
            start: Motion::new(entry.position, entry.heading, entry.velocity, 0.0),
        })
    }
}
