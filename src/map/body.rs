//! Bodies: everything afloat or ashore that is neither a ship nor land.

use super::shape::ShapeEntry;
use crate::geometry::{Heading, Vec2};
use crate::rules::Charge;
use crate::text::defect::{Defect, Field};
use crate::text::json::is_default;
use crate::text::limits::{self, field_within};
use crate::text::{Checked, require};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Mobility {
    #[default]
    Static,
    /// The body is moved only by its own velocity or route.
    Kinematic,
    Dynamic,
}

/// A body as it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct BodyEntry {
    pub id: String,
    pub motion: Mobility,
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub position: Vec2,
    /// A compass heading: 0 is north, and 90 east.
    #[serde(default, rename = "heading_deg", skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "f32"))]
    pub heading: Heading,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(test, schemars(with = "[f32; 2]"))]
    pub velocity: Vec2,
    /// Degrees a second, clockwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spin_deg: f32,
    /// Its group in the collision rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub collider: Option<String>,
    /// It counts as wrecked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed_rotation: bool,
    /// It is swept through each tick, so that it never passes through anything.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fast: bool,
    /// How fast it slows, per second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drag: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Option<Patrol>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pickup: Option<Pickup>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charge: Option<Charge>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fort: Option<FortEntry>,
    pub shapes: Vec<ShapeEntry>,
}

/// A patrol: to each point in turn, and from the last back to the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Patrol {
    #[cfg_attr(test, schemars(with = "Vec<[f32; 2]>"))]
    pub points: Vec<Vec2>,
    /// Metres a second.
    pub speed: f32,
}

/// A fort as it is written. It takes its guns and its strength from a class of ship.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FortEntry {
    pub team: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Pickup {
    Repair,
    Reload,
}

impl BodyEntry {
    /// A star of stone, with no id or position yet.
    pub fn fort(team: &str) -> Self {
        let point = |step: u8| {
            let reach = if step.is_multiple_of(2) { 15.0 } else { 9.5 };
            let direction = Heading::from_degrees(36.0 * f32::from(step)).direction();
            (direction * reach * 10.0).round() / 10.0
        };
        let star = ShapeEntry {
            polygon: Some((0..10).map(point).collect()),
            material: Some("stone".to_owned()),
            ..ShapeEntry::default()
        };
        Self {
            fort: Some(FortEntry { team: team.to_owned(), class: None }),
            shapes: vec![star],
            ..Self::default()
        }
    }
}

impl Patrol {
    pub fn check(&self, mobility: Mobility) -> Checked {
        require(mobility == Mobility::Kinematic, Defect::RouteNeedsKinematicBody)?;
        require(!self.points.is_empty(), Defect::EmptyRoute)?;
        for &point in &self.points {
            limits::check_point(point)?;
        }
        field_within(Field::RouteSpeed, self.speed, 0.01..=limits::SPEED)
    }
}
