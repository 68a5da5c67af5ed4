//! What the palette offers, and the entries that each makes.

use super::goals;
use super::item::Item;
use super::land::blob;
use crate::fleets;
use crate::geometry::{Bounds, Heading, Vec2, vec2};
use crate::map::{
    BodyEntry, Circle, GoalKind, JointEntry, JointKind, LAND, Label, MapFile, Mobility, Patrol,
    Pickup, Role, ShapeEntry, ShipEntry,
};
use crate::rules::{Bits, Charge, Filter};
use crate::text::names;

/// Metres: the length of a boom's link, and of a buoy's rope.
const LINK: f32 = 16.0;
const MOORING: f32 = 14.0;
/// The fluid group that the small classes do not feel.
const SHOAL: Bits = Bits(0x20000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    OurShip,
    EnemyShip,
    Fort,
    Crate,
    Powder,
    Ice,
    Current,
    Shoal,
    Boom,
    Buoy,
    Patrol,
    Label,
    Goal,
}

/// What new pieces are made with.
pub struct Kit {
    pub class: String,
    /// The player's team and the enemy's. They outlast the last ship of either.
    pub sides: [String; 2],
}

impl Kit {
    pub fn of(class: &str) -> Self {
        Self { class: class.to_owned(), sides: ["red", "blue"].map(str::to_owned) }
    }

    pub fn suit(&mut self, map: &MapFile) {
        let is_known = |team: &String| self.sides.iter().any(|side| names::same(side, team));
        let has_two = map.ships.iter().any(|ship| !names::same(&ship.team, &map.ships[0].team));
        if has_two || map.ships.first().is_some_and(|ship| !is_known(&ship.team)) {
            self.sides = map.sides();
        }
    }
}

impl Piece {
    /// Adds one. A drag `to` another point gives it its heading, drift, size or far end.
    pub fn place(self, map: &mut MapFile, at: Vec2, to: Option<Vec2>, kit: &Kit) -> Item {
        let (at, drag) = (at.round(), to.map(|to| to.round() - at.round()));
        let drag = drag.filter(|drag| *drag != Vec2::ZERO);
        let reach = |usual: f32| drag.map_or(usual, |drag| drag.length().round().max(8.0));
        let way = drag.unwrap_or(Vec2::X * 80.0);
        let drift = drag.map_or(Vec2::ZERO, |drag| (drag / 10.0).clamp_length_max(8.0).round());
        let (stem, body) = match self {
            Self::OurShip => return ship(map, 0, at, drag, kit),
            Self::EnemyShip => return ship(map, 1, at, drag, kit),
            Self::Boom => return boom(map, at, way),
            Self::Label => {
                map.labels.push(Label { text: "New label".to_owned(), position: at });
                return Item::Label(map.labels.len() - 1);
            }
            Self::Goal => {
                if Item::Goal.position(map).is_none() {
                    goals::choose(map, Some(GoalKind::Hold));
                }
                if let Some(goal) = &mut map.goal {
                    (goal.center, goal.radius) = (Some(at), Some(reach(60.0)));
                }
                return Item::Goal;
            }
            Self::Fort => ("fort", BodyEntry::fort(&kit.sides[1])),
            Self::Crate => {
                let corners = [(-2.5, -2.5), (2.5, -2.5), (2.5, 2.5), (-2.5, 2.5)].map(Vec2::from);
                let shape = ShapeEntry { height: Some(1.0), ..polygon(corners.into()) };
                ("crate", BodyEntry { pickup: Some(Pickup::Repair), ..afloat(shape, drift) })
            }
            Self::Powder => {
                let (collider, charge) =
                    (named("keg"), Some(Charge { damage: 40.0, radius: 22.0 }));
                ("powder", BodyEntry { collider, charge, ..afloat(disc(2.2, 1.0), drift) })
            }
            Self::Ice => {
                let floe = polygon(round(at, 15.0, 9));
                let shape = ShapeEntry { material: named("ice"), height: Some(1.0), ..floe };
                ("floe", BodyEntry { collider: named("ice"), ..afloat(shape, drift) })
            }
            Self::Shoal => {
                let filter = Filter { fluid_group: SHOAL, ..Filter::default() };
                let bank = ShapeEntry { role: Role::Fluid, ..polygon(round(at, reach(50.0), 24)) };
                let shape = ShapeEntry { material: named("sand"), drag: Some(1.4), filter, ..bank };
                ("shoal", BodyEntry { shapes: vec![shape], ..BodyEntry::default() })
            }
            Self::Current => ("current", current(drag.unwrap_or(Vec2::X * 200.0))),
            Self::Buoy => ("buoy", afloat(disc(2.5, 1.5), Vec2::ZERO)),
            Self::Patrol => {
                let route = Some(Patrol { points: vec![at + way, at], speed: 4.0 });
                let barge = BodyEntry { route, ..afloat(disc(7.0, 3.0), Vec2::ZERO) };
                ("patrol", BodyEntry { motion: Mobility::Kinematic, ..barge })
            }
        };
        let id = map.free_id(stem);
        if self == Self::Buoy {
            let length = Some(reach(MOORING));
            map.joints.push(JointEntry {
                to: Some(at),
                length,
                ..joint(JointKind::Rope, &id, LAND)
            });
        }
        map.bodies.push(BodyEntry { id, position: at + body.position, ..body });
        Item::Body(map.bodies.len() - 1)
    }
}

/// Without a heading of her own, she sails as her nearest consort does, or else towards the middle.
fn ship(map: &mut MapFile, side: usize, at: Vec2, drag: Option<Vec2>, kit: &Kit) -> Item {
    let (team, taken) = (kit.sides[side].clone(), map.ids());
    let consorts = map.ships.iter().filter(|ship| names::same(&ship.team, &team));
    let nearest =
        consorts.min_by(|a, b| a.position.distance(at).total_cmp(&b.position.distance(at)));
    let along = |way| Heading::from_degrees(Heading::along(way).degrees().round());
    let heading = drag.map(along).or(nearest.map(|consort| consort.heading));
    let heading = heading.unwrap_or_else(|| along(map.size / 2.0 - at));
    let place =
        (0..).find(|&place| !taken.contains(&fleets::name(side, place))).unwrap_or_default();
    let index = if side == 0 && nearest.is_none() { 0 } else { map.ships.len() };
    map.ships
        .insert(index, ShipEntry { team, ..fleets::ship(side, place, &kit.class, at, heading) });
    Item::Ship(index)
}

/// A row of logs, hinged to each other and at both ends to the ground. It spans only the longest
/// stretch of water along the way.
fn boom(map: &mut MapFile, from: Vec2, way: Vec2) -> Item {
    let steps = way.length().clamp(1.0, 400.0) as u16;
    let points: Vec<_> =
        (0..=steps).map(|step| from + way * f32::from(step) / f32::from(steps)).collect();
    let reach = Bounds::around([from, from + way]);
    let near: Vec<_> =
        map.islands.iter().filter(|island| island.bounds().overlaps(reach)).collect();
    let waters = points.split(|&at| near.iter().any(|island| island.contains(at)));
    let (from, way) = match waters.max_by_key(|water| water.len()) {
        Some(&[first, _, .., last]) => (first, last - first),
        _ => (from, way),
    };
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

/// A band of water that runs along `way`, from the origin.
fn current(way: Vec2) -> BodyEntry {
    let half = vec2((way.length() / 5.0).clamp(15.0, 60.0), way.length().max(30.0) / 2.0).round();
    let corners =
        [(-0.5, -1.0), (0.5, -1.0), (1.0, -0.7), (1.0, 0.7)].map(|at| Vec2::from(at) * half);
    let band = polygon([corners, corners.map(|corner| -corner)].concat());
    BodyEntry {
        position: (way / 2.0).round(),
        heading: Heading::from_degrees(Heading::along(way).degrees().round()),
        shapes: vec![ShapeEntry { role: Role::Fluid, current: Some(vec2(0.0, -4.0)), ..band }],
        ..BodyEntry::default()
    }
}

fn afloat(shape: ShapeEntry, velocity: Vec2) -> BodyEntry {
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
fn round(place: Vec2, radius: f32, corners: u8) -> Vec<Vec2> {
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

fn named(name: &str) -> Option<String> {
    Some(name.to_owned())
}
