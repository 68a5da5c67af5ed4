//! A body, compiled.

use super::build::Build;
use super::definitions::Definitions;
use super::things::{Fort, TeamId};
use crate::geometry::{Motion, Vec2};
use crate::map::{BodyEntry, Circle, Mobility, Patrol, Pickup, ShapeEntry};
use crate::rules::{Charge, Rules};
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, both};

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
    ) -> Checked<Self> {
        let fort = entry.fort.as_ref().zip(team).map(|(fort, team)| {
            let class = definitions.classes.find(fort.class.as_deref().unwrap_or(Rules::FORT))?;
            Ok(Fort { team, battery: class.battery(), strength: class.strength })
        });
        let drag = entry.drag.unwrap_or(definitions.sailing.body_drag);
        let collider = entry.collider.as_deref().or(entry.pickup.map(|_| "crate"));
        let group = definitions.groups.find(collider.unwrap_or("solid"));
        let build = Build::of_shapes(&entry.shapes, group.clone().unwrap_or_default(), definitions);
        let (build, fort) =
            both(build.under("shapes"), fort.transpose().under("class").under("fort"))
                .also(group.under("collider"))
                .also(entry.charge.as_ref().map_or(Ok(()), Charge::check).under("charge"))
                .also(limits::check_point(entry.position).under("position"))
                .also(limits::check_velocity(entry.velocity).under("velocity"))
                // The engine turns nothing by more than 45° in a tick.
                .also(within("spin_deg", entry.spin_deg, -2700.0..=2700.0))
                .also(within("drag", drag, 0.0..=60.0))
                .also(
                    entry
                        .route
                        .as_ref()
                        .map_or(Ok(()), |route| route.check(entry.motion))
                        .under("route"),
                )?;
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
