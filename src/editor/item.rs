//! One thing on the map that can be selected, and what can be done with it.

use crate::geometry::{Bounds, Heading, Pose, Vec2};
use crate::map::{BodyEntry, MapFile, Role, Selection};
use crate::text::names;
use glam::{Affine2, Mat2};
use std::collections::BTreeSet;

/// Metres from her middle within which a ship is picked.
const SHIP_RADIUS: f32 = 11.0;

/// An item is known by its index in one of the map's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let ships =
            map.ships.iter().enumerate().map(|(index, ship)| {
                (ship.position.distance(point) - SHIP_RADIUS, Self::Ship(index))
            });
        let bodies = map.bodies.iter().enumerate().map(|(index, body)| {
            (distance_to(body, point, |role| role == Role::Solid), Self::Body(index))
        });
        let labels = map.labels.iter().enumerate().map(|(index, label)| {
            let letters = label.text.chars().count().max(2) as f32;
            let beyond = (label.position - point).abs() - Vec2::X * slack * letters * 0.45;
            (beyond.max(Vec2::ZERO).length(), Self::Label(index))
        });
        let near = ships.chain(bodies).chain(labels).filter(|(away, _)| *away <= slack);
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

    /// The item, and all that is joined to it.
    pub fn group(self, map: &MapFile) -> Selection {
        let mut alone = Selection::default();
        self.add_to(&mut alone);
        alone.with_joined(map)
    }

    pub fn shift(self, map: &mut MapFile, by: Vec2) {
        self.group(map).transform(map, Affine2::from_translation(by));
    }

    /// Turns it to starboard, about its position.
    pub fn turn(self, map: &mut MapFile, degrees: f32) {
        let Some(pivot) = self.position(map) else { return };
        let starboard = Heading::from_degrees(degrees).direction().perp();
        let turning = Mat2::from_cols(starboard, starboard.perp());
        let by = Affine2::from_mat2_translation(turning, pivot - turning * pivot);
        self.group(map).transform(map, by);
    }

    pub fn set_radius(self, map: &mut MapFile, radius: f32) {
        let Some(old) = self.radius(map) else { return };
        if let Self::Body(index) = self {
            scale_shapes(&mut map.bodies[index], old, radius);
        } else if let Some(goal) = &mut map.goal {
            goal.radius = Some(radius);
        }
    }

    /// Gives the copy, which lies `by` metres off.
    pub fn copy(self, map: &mut MapFile, by: Vec2) -> Self {
        let group = self.group(map);
        let copy = group.copy(map);
        copy.transform(map, Affine2::from_translation(by));
        // The copies are at the end of each list, in the order of their originals.
        let twin = |index, old: &BTreeSet<usize>, count: usize| count - old.range(index..).count();
        match self {
            Self::Ship(index) => Self::Ship(twin(index, &group.ships, map.ships.len())),
            Self::Body(index) => Self::Body(twin(index, &group.bodies, map.bodies.len())),
            Self::Island(_) => Self::Island(map.islands.len() - 1),
            Self::Label(_) => Self::Label(map.labels.len() - 1),
            Self::Goal => Self::Goal,
        }
    }

    /// Makes a copy beside it, and clear of it.
    pub fn duplicate(self, map: &mut MapFile) -> Self {
        let by = match self {
            Self::Ship(index) => map.ships[index].heading.direction().perp() * 4.0 * SHIP_RADIUS,
            Self::Island(index) => Vec2::X * (map.islands[index].bounds().size().x + 30.0),
            _ => Vec2::splat(self.radius(map).unwrap_or(0.0) * 1.5 + 15.0),
        };
        let is_inside = |at: Vec2| Bounds::of_size(map.size).contains(at + by);
        let way = if self.position(map).is_some_and(is_inside) { 1.0 } else { -1.0 };
        self.copy(map, (by * way).round())
    }

    pub fn remove(self, map: &mut MapFile) {
        self.group(map).remove(map);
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

    /// Puts a ship on a team, and leaves the player hers. Gives the ship's place after that.
    pub fn set_team(self, map: &mut MapFile, team: &str) -> Self {
        let Self::Ship(index) = self else { return self };
        let [player, _] = map.sides();
        map.ships[index].team = team.to_owned();
        match map.put_first(&player) {
            Some(first) if first == index => Self::Ship(0),
            Some(first) if first > index => Self::Ship(index + 1),
            _ => self,
        }
    }
}

/// Resizes a body's shapes from one radius to another, to the millimetre.
fn scale_shapes(body: &mut BodyEntry, old_radius: f32, new_radius: f32) {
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
