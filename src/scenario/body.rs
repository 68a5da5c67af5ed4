//! A body, compiled.

use super::build::Build;
use super::definitions::Definitions;
use super::things::{Fort, TeamId};
use crate::geometry::{Motion, Vec2};
use crate::map::{BodyEntry, Circle, Mobility, Patrol, Pickup, ShapeEntry};
use crate::rules::{Charge, Rules};
use crate::text::defect::Field;
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, Problems, both};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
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
    /// Whether it is a keg, which is aboard its ship until it is dropped.
    pub stowed: bool,
}

impl Body {
    /// `team` is that of its fort, if it is one.
    pub fn new(
        entry: &BodyEntry,
        team: Option<TeamId>,
        definitions: &Definitions,
    ) -> Checked<Self> {
        let drag = entry.drag.unwrap_or(definitions.sailing.body_drag);
        let usual_group = if entry.pickup.is_some() { "crate" } else { "solid" };
        let group = definitions.groups.find(entry.collider.as_deref().unwrap_or(usual_group));
        let build = Build::of_shapes(&entry.shapes, group.clone().unwrap_or_default(), definitions);
        let fort = compile_fort(entry, team, definitions).under("class").under("fort");
        let (build, fort) = both(build.under("shapes"), fort)
            .also(group.under("collider"))
            .also(check_numbers(entry, drag))?;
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
            fort,
            stowed: false,
        })
    }

    pub fn keg(id: String, charge: Charge, definitions: &Definitions) -> Checked<Self> {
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

fn compile_fort(
    entry: &BodyEntry,
    team: Option<TeamId>,
    definitions: &Definitions,
) -> Checked<Option<Fort>> {
    let (Some(fort), Some(team)) = (&entry.fort, team) else { return Ok(None) };
    let class = definitions.classes.find(fort.class.as_deref().unwrap_or(Rules::FORT))?;
    Ok(Some(Fort { team, battery: class.battery(), strength: class.strength }))
}

fn check_numbers(entry: &BodyEntry, drag: f32) -> Checked {
    let mut problems = Problems::default();
    if let Some(charge) = &entry.charge {
        problems.note(charge.check().under("charge"));
    }
    problems.note(limits::check_point(entry.position).under("position"));
    problems.note(limits::check_velocity(entry.velocity).under("velocity"));
    // The engine turns nothing by more than 45° in a tick.
    problems.note(field_within(Field::Spin, entry.spin_deg, -2700.0..=2700.0));
    problems.note(field_within(Field::Drag, drag, 0.0..=60.0));
    if let Some(route) = &entry.route {
        problems.note(route.check(entry.motion).under("route"));
    }
    problems.finish()
}
