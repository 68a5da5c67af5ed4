//! A ship on a map.

use super::build::Build;
use super::class::ShipClass;
use super::definitions::Definitions;
use super::diagnostic::ValidationError;
use super::filter::Filter;
use super::json::is_default;
use super::limits;
use super::things::{BodyId, TeamId};
use crate::geometry::{Heading, Motion, Vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A ship as she is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShipEntry {
    pub id: String,
    pub team: String,
    pub class: String,
    pub position: Vec2,
    #[serde(default, rename = "heading_deg")]
    pub heading: Heading,
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    /// In place of her class's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collider: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub filter: Option<Filter>,
}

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
    pub fn new(
        entry: &ShipEntry,
        team: TeamId,
        definitions: &Definitions,
    ) -> Result<Self, ValidationError> {
        let class = definitions.classes.find(&entry.class).map_err(|f| f.under("class"))?.clone();
        limits::check_velocity(entry.velocity).map_err(|error| error.under("velocity"))?;
        let group = definitions.groups.find(entry.collider.as_ref().unwrap_or(&class.collider));
        let group = group.map_err(|error| error.under("collider"))?;
        let build =
            Build::of_ship(&class, entry.filter.unwrap_or(class.filter), group, definitions);
        Ok(Self {
            id: entry.id.trim().to_owned(),
            team,
            build: build.map_err(|error| error.under("class"))?,
            class,
            kegs: Vec::new(),
            start: Motion::new(entry.position, entry.heading, entry.velocity, 0.0),
        })
    }
}
