//! What a thing is made of: its shapes, and what each is for.

use super::definitions::Definitions;
use crate::geometry::{Form, Region, Vec2, outline, vec2};
use crate::map::{Role, ShapeEntry};
use crate::rules::colliders::GroupId;
use crate::rules::{Filter, Material, ShipClass};
use crate::text::defect::{Defect, Field, ProblemSubject};
use crate::text::limits::{self, field_within};
use crate::text::{Check, Checked, both, every, require};
use serde::{Deserialize, Serialize};

/// The radius of a point collider, in metres.
const POINT_RADIUS: f32 = 0.05;

/// A thing's shapes in its own frame, and its collision group.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub group: GroupId,
    pub parts: Vec<Part>,
    pub has_ram: bool,
    /// The ground that it covers: its one solid shape, or the convex hull round several.
    pub footprint: Vec<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub form: Form,
    pub role: Role,
    pub material: Material,
    pub filter: Filter,
    /// Its height above the water, in metres. With `None` it stops shot at any height.
    pub height: Option<f32>,
    pub flow: Flow,
    pub serves: Serves,
    /// Whether compiling made it, to stand in for written shapes. If so it has no mass, and is not drawn.
    pub stand_in: bool,
}

/// What a fluid does to whatever floats in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flow {
    /// The velocity of the water, in metres a second.
    pub current: Vec2,
    /// How fast it slows what is in it, per second.
    pub drag: f32,
}

/// The kinds of meeting in which a part is one of its thing's solid shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Serves {
    pub plain: bool,
    /// The part is used against the types in `useRamVolume`.
    pub ram: bool,
    /// The part is used against point colliders.
    pub points: bool,
}

impl Serves {
    const ALWAYS: Self = Self { plain: true, ram: true, points: true };
    const SOLID: Self = Self { ram: false, ..Self::ALWAYS };
}

impl Part {
    fn solid(form: Form, material: Material, filter: Filter, serves: Serves) -> Self {
        Self {
            form,
            role: Role::Solid,
            material,
            filter,
            height: None,
            flow: Flow::default(),
            serves,
            stand_in: false,
        }
    }

    /// Whether it is a solid shape that the map has written.
    pub fn is_substance(&self) -> bool {
        self.role == Role::Solid && !self.stand_in
    }

    fn of(entry: &ShapeEntry, definitions: &Definitions) -> Checked<Self> {
        let material = entry.material.as_ref().unwrap_or(&definitions.sailing.body_material);
        let current = entry.current.unwrap_or_default();
        let still_water_drag =
            if entry.current.is_some() { 0.0 } else { definitions.sailing.fluid_drag };
        let flow = Flow { current, drag: entry.drag.unwrap_or(still_water_drag) };
        let (form, &material) =
            both(entry.form(), definitions.materials.find(material).under("material"))
                .also(limits::check_velocity(current).under("current"))
                .also(field_within(Field::Drag, flow.drag, 0.0..=60.0))
                .also(limits::check_height(entry.height))?;
        let serves = match entry.role {
            Role::Solid => Serves::SOLID,
            Role::Ram => Serves { ram: true, ..Serves::default() },
            Role::Sensor | Role::Fluid | Role::Hole => Serves::default(),
        };
        let solid = Self::solid(form, material, entry.filter, serves);
        Ok(Self { role: entry.role, height: entry.height, flow, ..solid })
    }
}

impl Build {
    pub fn of_shapes(
        shapes: &[ShapeEntry],
        group: GroupId,
        definitions: &Definitions,
    ) -> Checked<Self> {
        require(!shapes.is_empty(), Defect::NoShapes)?;
        limits::at_most(shapes.len(), limits::SHAPES_IN_A_BODY, "shapes")?;
        let part = |(index, entry)| {
            let part = Part::of(entry, definitions).under(index);
            if shapes.len() > 1 { part.about(&ProblemSubject::Shape(index)) } else { part }
        };
        let parts = every(shapes.iter().enumerate().map(part))?;
        Ok(Self::assemble(group, parts, definitions))
    }

    /// Her hull, which is also her ram shape, and her bowsprit. Both reach to her masthead.
    pub fn of_ship(
        class: &ShipClass,
        filter: Filter,
        group: GroupId,
        definitions: &Definitions,
    ) -> Checked<Self> {
        let material = *definitions.materials.find(&class.material)?;
        let bowsprit =
            [vec2(0.0, -0.62), vec2(0.015, -0.45), vec2(-0.015, -0.45)].map(|at| at * class.length);
        let part = |ring: &[Vec2], serves| Part {
            height: Some(class.length * 0.7),
            ..Part::solid(Form::Area(vec![Region::inside(ring)]), material, filter, serves)
        };
        let parts = vec![part(&class.hull(), Serves::ALWAYS), part(&bowsprit, Serves::SOLID)];
        Ok(Self::assemble(group, parts, definitions))
    }

    /// Metres from a point of its own frame to its nearest shape.
    pub fn distance_to(&self, local: Vec2) -> f32 {
        self.parts.iter().map(|part| part.form.distance_to(local)).fold(f32::MAX, f32::min)
    }

    /// The build of the shores and of shot, which have no shapes of the usual kind.
    pub fn shapeless(group: GroupId, material: Material) -> Self {
        let part = Part::solid(Form::Area(Vec::new()), material, Filter::default(), Serves::ALWAYS);
        Self { group, parts: vec![part], has_ram: false, footprint: Vec::new() }
    }

    fn assemble(group: GroupId, mut parts: Vec<Part>, definitions: &Definitions) -> Self {
        let stand_ins = if definitions.groups[group].is_point {
            as_point(&mut parts)
        } else {
            cut_holes(&mut parts)
        };
        parts.extend(stand_ins.into_iter().map(|part| Part { stand_in: true, ..part }));
        let solids = parts.iter().filter(|part| part.is_substance());
        let mut rings: Vec<_> =
            solids.flat_map(|part| part.form.regions()).map(|r| r.outline).collect();
        let footprint =
            if rings.len() == 1 { rings.remove(0) } else { outline::convex_hull(rings.concat()) };
        Self { group, has_ram: parts.iter().any(|part| part.serves.ram), parts, footprint }
    }
}

/// Retires the solid shapes in favour of one point at the thing's position.
fn as_point(parts: &mut [Part]) -> Vec<Part> {
    for part in parts.iter_mut() {
        part.serves = Serves::default();
    }
    let Some(first) = parts.iter().find(|part| part.is_substance()) else { return Vec::new() };
    let form = Form::Circle { centre: Vec2::ZERO, radius: POINT_RADIUS };
    vec![Part { form, serves: Serves::ALWAYS, ..first.clone() }]
}

/// Gives each solid shape a twin with the holes cut out, for point colliders to meet instead.
fn cut_holes(parts: &mut [Part]) -> Vec<Part> {
    let holes = parts.iter().filter(|part| part.role == Role::Hole);
    let holes: Vec<_> = holes.map(|part| part.form.clone()).collect();
    if holes.is_empty() {
        return Vec::new();
    }
    let mut twins = Vec::new();
    for part in parts.iter_mut().filter(|part| part.is_substance()) {
        part.serves.points = false;
        let serves = Serves { points: true, ..Serves::default() };
        twins.push(Part { form: part.form.without(&holes), serves, ..part.clone() });
    }
    twins
}
