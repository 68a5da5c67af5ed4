//! What the palette offers, and the entries that each makes.

use super::goals;
use super::item::Item;
use super::land::blob;
use super::ship_names::ShipNames;
use crate::fleets;
use crate::geometry::{Bounds, Heading, Vec2, vec2};
use crate::map::{
    BodyEntry, Circle, GoalKind, JointEntry, JointKind, LAND, Label, MapFile, Mobility, Patrol,
    Pickup, Role, ShapeEntry, ShipEntry,
};
use crate::rules::Charge;
use crate::text::names;

/// The length of a boom's link, in metres.
const LINK: f32 = 16.0;
/// The usual length of a buoy's rope, in metres.
const MOORING: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeable {
    OurShip,
    EnemyShip,
    Fort,
    Crate,
    Powder,
    Ice,
    Current,
    Boom,
    Buoy,
    Patrol,
    Label,
    Goal,
}

/// What new ships and forts are made with.
pub struct NewItemDefaults {
    pub class: String,
    /// The place among the map's sides of the one that gets an enemy ship or a fort.
    pub enemy: usize,
}

impl NewItemDefaults {
    pub fn of(class: &str) -> Self {
        Self { class: class.to_owned(), enemy: 1 }
    }

    pub fn enemy_side(&self, map: &MapFile) -> String {
        let sides = map.all_sides();
        sides.get(self.enemy).unwrap_or(&sides[1]).clone()
    }
}

impl Placeable {
    /// Adds one. A drag `to` another point gives it its heading, drift, size or far end.
    pub fn place(
        self,
        map: &mut MapFile,
        at: Vec2,
        to: Option<Vec2>,
        defaults: &NewItemDefaults,
    ) -> Item {
        let at = at.round();
        let drag = to.map(|to| to.round() - at).filter(|drag| *drag != Vec2::ZERO);
        let size_or = |usual: f32| drag.map_or(usual, |drag| drag.length().round().max(8.0));
        let way = drag.unwrap_or(Vec2::X * 80.0);
        let drift = drag.map_or(Vec2::ZERO, |drag| (drag / 10.0).clamp_length_max(8.0).round());
        let [player, _] = map.sides();
        let enemy = defaults.enemy_side(map);
        match self {
            Self::OurShip => add_ship(map, player, &defaults.class, at, drag),
            Self::EnemyShip => add_ship(map, enemy, &defaults.class, at, drag),
            Self::Fort => add_body(map, "fort", at, BodyEntry::fort(&enemy)),
            Self::Crate => add_body(map, "crate", at, repair_crate(drift)),
            Self::Powder => add_body(map, "powder", at, powder(drift)),
            Self::Ice => add_body(map, "floe", at, floe(at, drift)),
            Self::Current => add_body(map, "current", at, current(drag.unwrap_or(Vec2::X * 200.0))),
            Self::Patrol => add_body(map, "patrol", at, patrol(at, way)),
            Self::Buoy => add_buoy(map, at, size_or(MOORING)),
            Self::Boom => add_boom(map, at, way),
            Self::Goal => set_goal_ring(map, at, size_or(goals::RING_RADIUS)),
            Self::Label => {
                map.labels.push(Label::new("New label".to_owned(), at));
                Item::Label(map.labels.len() - 1)
            }
        }
    }
}

/// Adds a body under an id that begins with `stem`. Its own position is taken as an offset from `at`.
fn add_body(map: &mut MapFile, stem: &str, at: Vec2, body: BodyEntry) -> Item {
    let id = map.free_id(stem);
    map.bodies.push(BodyEntry { id, position: at + body.position, ..body });
    Item::Body(map.bodies.len() - 1)
}

fn add_buoy(map: &mut MapFile, at: Vec2, rope: f32) -> Item {
    let id = map.free_id("buoy");
    let mooring = joint(JointKind::Rope, &id, LAND);
    map.joints.push(JointEntry { to: Some(at), length: Some(rope), ..mooring });
    add_body(map, &id, at, afloat(disc(2.5, 1.5), Vec2::ZERO))
}

/// A map whose goal has no ring is given one to hold.
fn set_goal_ring(map: &mut MapFile, centre: Vec2, radius: f32) -> Item {
    if Item::Goal.position(map).is_none() {
        goals::choose(map, Some(GoalKind::Hold));
    }
    if let Some(goal) = &mut map.goal {
        goal.center = Some(centre);
        goal.radius = Some(radius);
    }
    Item::Goal
}

/// Without a heading of her own, she sails as her nearest consort does, or else towards the middle.
/// She lies at anchor if that consort does.
fn add_ship(map: &mut MapFile, team: String, class: &str, at: Vec2, drag: Option<Vec2>) -> Item {
    let consorts = map.ships.iter().filter(|ship| names::same(&ship.team, &team));
    let nearest =
        consorts.min_by(|a, b| a.position.distance(at).total_cmp(&b.position.distance(at)));
    let heading = match (drag, nearest) {
        (Some(drag), _) => Heading::along(drag).rounded(),
        (None, Some(consort)) => consort.heading,
        (None, None) => Heading::along(map.size / 2.0 - at).rounded(),
    };
    let anchored = nearest.is_some_and(|consort| consort.anchored);
    // The player's team is that of the first ship in the list.
    let is_players_first = nearest.is_none() && names::same(&team, &map.sides()[0]);
    let index = if is_players_first { 0 } else { map.ships.len() };
    let id = ShipNames::new(map).next_for(&team);
    let usual = fleets::ship(0, 0, class, at, heading);
    map.ships.insert(index, ShipEntry { id, team, anchored, under_way: !anchored, ..usual });
    Item::Ship(index)
}

/// A boom is a row of logs, hinged to each other and at both ends to the ground. It spans only the longest
/// stretch of water along the way.
fn add_boom(map: &mut MapFile, from: Vec2, way: Vec2) -> Item {
    let (from, way) = longest_water(map, from, way);
    let links = (way.length() / LINK).round().clamp(1.0, 64.0);
    let pin = |share: f32| ((from + way * share / links) * 100.0).round() / 100.0;
    let half = vec2(1.2, (way.length() / links * 50.0).round() / 100.0);
    let log = polygon(vec![-half, half.with_y(-half.y), half, half.with_x(-half.x)]);
    let mut before = LAND.to_owned();
    for link in (0..links as u8).map(f32::from) {
        let id = map.free_id("boom");
        let hinge = joint(JointKind::Hinge, &before, &id);
        map.joints.push(JointEntry { at: Some(pin(link)), ..hinge });
        map.bodies.push(BodyEntry {
            id: id.clone(),
            position: pin(link + 0.5),
            heading: Heading::along(way),
            drag: Some(0.8),
            ..afloat(ShapeEntry { height: Some(0.5), ..log.clone() }, Vec2::ZERO)
        });
        before = id;
    }
    map.joints.push(JointEntry { at: Some(pin(links)), ..joint(JointKind::Hinge, &before, LAND) });
    Item::Body(map.bodies.len() - 1)
}

/// The start and the extent of the longest stretch of water along a way, or of the whole way if it
/// has none.
fn longest_water(map: &MapFile, from: Vec2, way: Vec2) -> (Vec2, Vec2) {
    let steps = way.length().clamp(1.0, 400.0) as u16;
    let points: Vec<_> =
        (0..=steps).map(|step| from + way * f32::from(step) / f32::from(steps)).collect();
    let bounds = Bounds::around([from, from + way]);
    let near: Vec<_> =
        map.islands.iter().filter(|island| island.bounds().overlaps(bounds)).collect();
    let waters = points.split(|&at| near.iter().any(|island| island.contains(at)));
    match waters.max_by_key(|water| water.len()) {
        Some(&[first, _, .., last]) => (first, last - first),
        _ => (from, way),
    }
}

fn repair_crate(drift: Vec2) -> BodyEntry {
    let corners = [(-2.5, -2.5), (2.5, -2.5), (2.5, 2.5), (-2.5, 2.5)].map(Vec2::from);
    let shape = ShapeEntry { height: Some(1.0), ..polygon(corners.into()) };
    BodyEntry { pickup: Some(Pickup::Repair), ..afloat(shape, drift) }
}

fn powder(drift: Vec2) -> BodyEntry {
    let charge = Charge { damage: 40.0, radius: 22.0 };
    BodyEntry {
        collider: Some("keg".to_owned()),
        charge: Some(charge),
        ..afloat(disc(2.2, 1.0), drift)
    }
}

fn floe(at: Vec2, drift: Vec2) -> BodyEntry {
    let outline = polygon(uneven_ring(at, 15.0, 9));
    let shape = ShapeEntry { material: Some("ice".to_owned()), height: Some(1.0), ..outline };
    BodyEntry { collider: Some("ice".to_owned()), ..afloat(shape, drift) }
}

/// A barge that goes out along `way` and comes back.
fn patrol(from: Vec2, way: Vec2) -> BodyEntry {
    BodyEntry {
        motion: Mobility::Kinematic,
        route: Some(Patrol { points: vec![from + way, from], speed: 4.0 }),
        ..afloat(disc(7.0, 3.0), Vec2::ZERO)
    }
}

/// A band of water that runs along `way`, from the origin.
fn current(way: Vec2) -> BodyEntry {
    let half = vec2((way.length() / 5.0).clamp(15.0, 60.0), way.length().max(30.0) / 2.0).round();
    let corners =
        [(-0.5, -1.0), (0.5, -1.0), (1.0, -0.7), (1.0, 0.7)].map(|at| Vec2::from(at) * half);
    let band = polygon([corners, corners.map(|corner| -corner)].concat());
    BodyEntry {
        position: (way / 2.0).round(),
        heading: Heading::along(way).rounded(),
        shapes: vec![ShapeEntry { role: Role::Fluid, current: Some(vec2(0.0, -4.0)), ..band }],
        ..BodyEntry::default()
    }
}

fn afloat(shape: ShapeEntry, velocity: Vec2) -> BodyEntry {
    // Adding zero turns a negative zero into a plain one.
    let velocity = velocity + 0.0;
    BodyEntry { motion: Mobility::Dynamic, velocity, shapes: vec![shape], ..BodyEntry::default() }
}

fn polygon(corners: Vec<Vec2>) -> ShapeEntry {
    ShapeEntry { polygon: Some(corners), ..ShapeEntry::default() }
}

fn disc(radius: f32, height: f32) -> ShapeEntry {
    let circle = Some(Circle { radius, center: Vec2::ZERO });
    ShapeEntry { circle, height: Some(height), ..ShapeEntry::default() }
}

/// An uneven ring about the origin, which differs from one place to the next.
fn uneven_ring(place: Vec2, radius: f32, corners: u8) -> Vec<Vec2> {
    blob(place, radius, corners).map(|at| ((at - place) * 10.0).round() / 10.0 + 0.0).collect()
}

fn joint(kind: JointKind, first: &str, second: &str) -> JointEntry {
    JointEntry {
        kind,
        between: [first, second].map(str::to_owned),
        at: None,
        to: None,
        length: None,
    }
}
