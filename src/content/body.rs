//! Bodies: everything afloat or ashore that is neither a ship nor land.

use super::battle::{Charge, Fort, FortEntry, Pickup};
use super::build::{Build, Circle, ShapeEntry};
use super::definitions::Definitions;
use super::diagnostic::{ValidationError, ensure};
use super::json::is_default;
use super::limits::{self, within};
use super::things::TeamId;
use crate::geometry::{Heading, Motion, Vec2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mobility {
    #[default]
    Static,
    /// Moved only by its own velocity or route.
    Kinematic,
    Dynamic,
}

/// A body as it is written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BodyEntry {
    pub id: String,
    pub motion: Mobility,
    pub position: Vec2,
    #[serde(default, rename = "heading_deg", skip_serializing_if = "is_default")]
    pub heading: Heading,
    #[serde(default, skip_serializing_if = "is_default")]
    pub velocity: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spin_deg: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub collider: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed_rotation: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fast: bool,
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
pub struct Patrol {
    pub points: Vec<Vec2>,
    /// Metres a second.
    pub speed: f32,
}

#[derive(Debug)]
pub struct Body {
    pub id: String,
    pub mobility: Mobility,
    pub start: Motion,
    pub build: Build,
    pub broken: bool,
    pub fixed_rotation: bool,
    pub fast: bool,
    /// How fast it slows in open water, per second.
    pub drag: f32,
    pub route: Option<Patrol>,
    pub pickup: Option<Pickup>,
    pub charge: Option<Charge>,
    pub fort: Option<Fort>,
    /// A keg, which is aboard its ship until it is dropped.
    pub stowed: bool,
}

impl Body {
    /// `team` is that of its fort, if it is one.
    pub fn new(
        entry: &BodyEntry,
        team: Option<TeamId>,
        definitions: &Definitions,
    ) -> Result<Self, ValidationError> {
        entry
            .charge
            .as_ref()
            .map_or(Ok(()), Charge::check)
            .map_err(|error| error.under("charge"))?;
        let fort = entry.fort.as_ref().zip(team).map(|(fort, team)| {
            let class = definitions
                .classes
                .find(fort.class.as_deref().unwrap_or(super::Rules::FORT))
                .map_err(|f| f.under("class").under("fort"))?;
            Ok::<_, ValidationError>(Fort {
                team,
                battery: class.battery(),
                strength: class.strength,
            })
        });
        limits::check_point(entry.position).map_err(|error| error.under("position"))?;
        limits::check_velocity(entry.velocity).map_err(|error| error.under("velocity"))?;
        // The engine turns nothing by more than 45° in a tick.
        within("spin_deg", entry.spin_deg, -2700.0..=2700.0)?;
        let drag = entry.drag.unwrap_or(definitions.sailing.body_drag);
        within("drag", drag, 0.0..=60.0)?;
        if let Some(route) = &entry.route {
            route.check(entry.motion).map_err(|error| error.under("route"))?;
        }
        let group = entry
            .collider
            .as_deref()
            .or(entry.pickup.map(|_| "crate"))
            .map(|name| definitions.groups.find(name));
        let group = group.transpose().map_err(|error| error.under("collider"))?.unwrap_or_default();
        let build =
            Build::of_shapes(&entry.shapes, group, definitions).map_err(|f| f.under("shapes"))?;
        let spin = if entry.fixed_rotation { 0.0 } else { entry.spin_deg.to_radians() };
        Ok(Self {
            id: entry.id.trim().to_owned(),
            mobility: entry.motion,
            start: Motion::new(entry.position, entry.heading, entry.velocity, spin),
            build,
            broken: entry.broken,
            fixed_rotation: entry.fixed_rotation,
            fast: entry.fast,
            drag,
            route: entry.route.clone(),
            pickup: entry.pickup,
            charge: entry.charge,
            fort: fort.transpose()?,
            stowed: false,
        })
    }

    pub fn keg(
        id: String,
        charge: Charge,
        definitions: &Definitions,
    ) -> Result<Self, ValidationError> {
        let circle = Some(Circle { radius: 1.8, center: Vec2::ZERO });
        let entry = BodyEntry {
            id,
            motion: Mobility::Dynamic,
            collider: Some("keg".to_owned()),
            drag: Some(0.5),
            charge: Some(charge),
            shapes: vec![ShapeEntry { circle, height: Some(1.5), ..ShapeEntry::default() }],
            ..BodyEntry::default()
        };
        Ok(Self { stowed: true, ..Self::new(&entry, None, definitions)? })
    }
}

impl Patrol {
    fn check(&self, mobility: Mobility) -> Result<(), ValidationError> {
        ensure!(mobility == Mobility::Kinematic, "only a kinematic body can follow a route");
        ensure!(!self.points.is_empty(), "a route needs at least one point");
        self.points.iter().copied().try_for_each(limits::check_point)?;
        within("speed", self.speed, 0.01..=limits::SPEED)
    }
}
