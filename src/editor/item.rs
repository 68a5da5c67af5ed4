//! One thing on the map that can be selected, and what can be done with it.

use crate::geometry::{Heading, Pose, Vec2};
use crate::map::{BodyEntry, MapFile, Role, Selection};
use crate::text::names;

/// Metres from her middle within which a ship is picked.
pub(super) const SHIP_RADIUS: f32 = 11.0;

/// An item is known by its index in one of the map's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Ship(usize),
    Body(usize),
    Island(usize),
    Label(usize),
    Goal,
}

impl Item {
    /// The nearest ship, solid body or label that is at a point, or within `slack` metres of it.
    pub fn figure_at(map: &MapFile, point: Vec2, slack: f32) -> Option<Self> {
        let mut distances = Vec::new();
        for (index, ship) in map.ships.iter().enumerate() {
            distances.push((ship.position.distance(point) - SHIP_RADIUS, Self::Ship(index)));
        }
        for (index, body) in map.bodies.iter().enumerate() {
            let metres = distance_to(body, point, |role| role == Role::Solid);
            distances.push((metres, Self::Body(index)));
        }
        for (index, label) in map.labels.iter().enumerate() {
            // A label keeps its size on the screen, as the slack does, so its width is guessed from that.
            let letters = label.text.chars().count().max(2) as f32;
            let beyond = (label.position - point).abs() - Vec2::X * slack * letters * 0.45;
            distances.push((beyond.max(Vec2::ZERO).length(), Self::Label(index)));
        }
        let near = distances.into_iter().filter(|&(metres, _)| metres <= slack);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
    }

    /// What is uppermost at a point: a figure, the goal's rim, land, any water that is a body, and
    /// last the inside of the goal's ring.
    pub fn at(map: &MapFile, point: Vec2, slack: f32) -> Option<Self> {
        if let Some(figure) = Self::figure_at(map, point, slack) {
            return Some(figure);
        }
        let zone = map.goal.as_ref().and_then(|goal| goal.center.zip(goal.radius));
        let depth_in_zone = zone.map(|(centre, radius)| radius - centre.distance(point));
        if depth_in_zone.is_some_and(|depth| depth.abs() < slack) {
            return Some(Self::Goal);
        }
        if let Some(index) = map.islands.iter().rposition(|island| island.contains(point)) {
            return Some(Self::Island(index));
        }
        let covers_point = |body: &BodyEntry| distance_to(body, point, |_| true) == 0.0;
        if let Some(index) = map.bodies.iter().rposition(covers_point) {
            return Some(Self::Body(index));
        }
        depth_in_zone.is_some_and(|depth| depth > 0.0).then_some(Self::Goal)
    }

    /// The item that a problem's path leads to. A joint's path leads to something that it holds.
    pub fn at_path(map: &MapFile, path: &[String]) -> Option<Self> {
        let index = || path.get(1)?.parse().ok();
        let item = match path.first()?.as_str() {
            "ships" => Self::Ship(index()?),
            "bodies" => Self::Body(index()?),
            "islands" => Self::Island(index()?),
            "joints" => {
                map.joints.get(index()?)?.between.iter().find_map(|id| Self::named(map, id))?
            }
            "goal" => Self::Goal,
            _ => return None,
        };
        item.is_on(map).then_some(item)
    }

    pub fn named(map: &MapFile, id: &str) -> Option<Self> {
        let ship = map.ships.iter().position(|ship| names::same(&ship.id, id));
        let body = || map.bodies.iter().position(|body| names::same(&body.id, id));
        ship.map(Self::Ship).or_else(|| body().map(Self::Body))
    }

    pub fn is_on(self, map: &MapFile) -> bool {
        match self {
            Self::Ship(index) => index < map.ships.len(),
            Self::Body(index) => index < map.bodies.len(),
            Self::Island(index) => index < map.islands.len(),
            Self::Label(index) => index < map.labels.len(),
            Self::Goal => map.goal.is_some(),
        }
    }

    pub fn id(self, map: &MapFile) -> Option<&str> {
        match self {
            Self::Ship(index) => Some(&map.ships[index].id),
            Self::Body(index) => Some(&map.bodies[index].id),
            _ => None,
        }
    }

    /// A goal without a zone has no position.
    pub fn position(self, map: &MapFile) -> Option<Vec2> {
        match self {
            Self::Ship(index) => Some(map.ships[index].position),
            Self::Body(index) => Some(map.bodies[index].position),
            Self::Island(index) => Some(map.islands[index].bounds().centre()),
            Self::Label(index) => Some(map.labels[index].position),
            Self::Goal => map.goal.as_ref()?.center,
        }
    }

    /// Only a ship or a body has a heading.
    pub fn heading(self, map: &MapFile) -> Option<Heading> {
        match self {
            Self::Ship(index) => Some(map.ships[index].heading),
            Self::Body(index) => Some(map.bodies[index].heading),
            _ => None,
        }
    }

    /// Metres from its position to its furthest part, for whatever can be made larger.
    pub fn radius(self, map: &MapFile) -> Option<f32> {
        match self {
            Self::Body(index) => {
                let shapes = map.bodies[index].shapes.iter();
                let reaches = shapes.flat_map(|shape| {
                    let corners = shape.polygon.iter().flatten().map(|corner| corner.length());
                    corners.chain(shape.circle.map(|circle| circle.center.length() + circle.radius))
                });
                reaches.reduce(f32::max).filter(|&reach| reach > 0.0)
            }
            Self::Goal => map.goal.as_ref()?.radius,
            _ => None,
        }
    }

    pub fn add_to(self, selection: &mut Selection) {
        let (list, index) = match self {
            Self::Ship(index) => (&mut selection.ships, index),
            Self::Body(index) => (&mut selection.bodies, index),
            Self::Island(index) => (&mut selection.islands, index),
            Self::Label(index) => (&mut selection.labels, index),
            Self::Goal => {
                selection.goal = true;
                return;
            }
        };
        list.insert(index);
    }

    pub fn set_radius(self, map: &mut MapFile, radius: f32) {
        let Some(old) = self.radius(map) else { return };
        if let Self::Body(index) = self {
            scale_shapes(&mut map.bodies[index], old, radius);
        } else if let Some(goal) = &mut map.goal {
            goal.radius = Some(radius);
        }
    }

    /// Renames it in the joints and the goal too. An id that is empty or taken is refused.
    pub fn rename(self, map: &mut MapFile, id: &str) -> bool {
        let Some(old) = self.id(map).map(str::to_owned) else { return false };
        let is_taken = !names::same(id, &old) && map.ids().contains(&names::folded(id));
        if id.trim().is_empty() || is_taken {
            return false;
        }
        match self {
            Self::Ship(index) => id.trim().clone_into(&mut map.ships[index].id),
            Self::Body(index) => id.trim().clone_into(&mut map.bodies[index].id),
            _ => {}
        }
        for mention in map.mentions_mut().into_iter().filter(|name| names::same(name, &old)) {
            id.trim().clone_into(mention);
        }
        true
    }
}

/// Resizes a body's shapes from one radius to another, to the millimetre.
fn scale_shapes(body: &mut BodyEntry, old_radius: f32, new_radius: f32) {
    // Adding zero turns a negative zero into a plain one.
    let scaled = |metres: f32| (metres * new_radius / old_radius * 1000.0).round() / 1000.0 + 0.0;
    for shape in &mut body.shapes {
        for corner in shape.polygon.iter_mut().flatten() {
            *corner = corner.map(scaled);
        }
        if let Some(circle) = &mut shape.circle {
            circle.center = circle.center.map(scaled);
            circle.radius = scaled(circle.radius);
        }
    }
}

/// Metres from a point to the nearest of a body's shapes that have such a role.
fn distance_to(body: &BodyEntry, point: Vec2, is_wanted: impl Fn(Role) -> bool) -> f32 {
    let local = Pose::new(body.position, body.heading).to_local(point);
    let forms = body.shapes.iter().filter(|shape| is_wanted(shape.role));
    forms.filter_map(|shape| Some(shape.form().ok()?.distance_to(local))).fold(f32::MAX, f32::min)
}
