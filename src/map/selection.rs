//! Some of what is on a map, to be moved, copied or removed together.

use super::body::BodyEntry;
use super::file::{Island, LAND_MARGIN, MapFile};
use super::ids::{free_id, is_shore};
use super::joint::JointEntry;
use super::orders::ShipOrderEntry;
use crate::geometry::{Bounds, Heading, Region, Vec2};
use crate::text::names;
use glam::Affine2;
use std::collections::{BTreeMap, BTreeSet};

/// A selection holds indices into the map's lists. A joint goes with the things that it joins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub ships: BTreeSet<usize>,
    pub bodies: BTreeSet<usize>,
    pub islands: BTreeSet<usize>,
    pub labels: BTreeSet<usize>,
    pub goal: bool,
}

impl Selection {
    /// The ships, bodies and labels whose positions pass the test.
    pub fn of_things(map: &MapFile, test: impl Fn(Vec2) -> bool) -> Self {
        let passing = |positions: Vec<Vec2>| {
            (0..positions.len()).filter(|&index| test(positions[index])).collect()
        };
        Self {
            ships: passing(map.ships.iter().map(|ship| ship.position).collect()),
            bodies: passing(map.bodies.iter().map(|body| body.position).collect()),
            labels: passing(map.labels.iter().map(|label| label.position).collect()),
            ..Self::default()
        }
    }

    /// Adds everything that is joined to any of it, however indirectly.
    pub fn with_joined(mut self, map: &MapFile) -> Self {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for [a, b] in map.joints.iter().map(ends) {
            if !is_shore(&a) && !is_shore(&b) {
                links.entry(a.clone()).or_default().push(b.clone());
                links.entry(b).or_default().push(a);
            }
        }
        let mut unseen: Vec<_> = self.ids(map).into_iter().collect();
        let mut joined = BTreeSet::new();
        while let Some(id) = unseen.pop() {
            if let Some(others) = links.remove(&id) {
                unseen.extend(others);
                joined.insert(id);
            }
        }
        if !joined.is_empty() {
            let is_joined = |id: &str| joined.contains(&names::folded(id));
            self.ships.extend((0..map.ships.len()).filter(|&at| is_joined(&map.ships[at].id)));
            self.bodies.extend((0..map.bodies.len()).filter(|&at| is_joined(&map.bodies[at].id)));
        }
        self
    }

    /// Moves, turns or reflects it.
    pub fn transform(&self, map: &mut MapFile, by: Affine2) {
        let place = |at: &mut Vec2| *at = to_millimetres(by.transform_point2(*at));
        let is_turning = by.matrix2 != glam::Mat2::IDENTITY;
        let turned = |heading: Heading| {
            if !is_turning {
                return heading;
            }
            let exact = Heading::along(by.transform_vector2(heading.direction()));
            Heading::from_degrees((exact.degrees() * 100.0).round() / 100.0)
        };
        let turn = |heading: &mut Heading, velocity: &mut Vec2| {
            *heading = turned(*heading);
            if is_turning {
                *velocity = to_millimetres(by.transform_vector2(*velocity));
            }
        };
        for index in self.joints(map) {
            let JointEntry { at, to, .. } = &mut map.joints[index];
            for end in at.iter_mut().chain(to) {
                place(end);
            }
        }
        for &index in &self.ships {
            let ship = &mut map.ships[index];
            place(&mut ship.position);
            turn(&mut ship.heading, &mut ship.velocity);
            for entry in &mut ship.orders {
                for point in entry.points_mut() {
                    place(point);
                }
                if let Some(heading) = &mut entry.steer {
                    *heading = turned(*heading);
                }
            }
        }
        for &index in &self.bodies {
            let body = &mut map.bodies[index];
            place(&mut body.position);
            turn(&mut body.heading, &mut body.velocity);
            for point in body.route.iter_mut().flat_map(|route| &mut route.points) {
                place(point);
            }
            if by.matrix2.determinant() < 0.0 {
                reflect(body);
            }
        }
        for &index in &self.islands {
            for corner in map.islands[index].rings_mut().flatten() {
                place(corner);
            }
        }
        for &index in &self.labels {
            place(&mut map.labels[index].position);
        }
        if self.goal
            && let Some(goal) = &mut map.goal
            && let Some(centre) = &mut goal.center
        {
            place(centre);
        }
    }

    /// Adds a copy of it under new ids, and gives that. There is only ever one goal.
    pub fn copy(&self, map: &mut MapFile) -> Self {
        let joints = self.joints(map);
        let mut taken = map.ids();
        let copy = Self {
            ships: append_copies(&mut map.ships, &self.ships),
            bodies: append_copies(&mut map.bodies, &self.bodies),
            islands: append_copies(&mut map.islands, &self.islands),
            labels: append_copies(&mut map.labels, &self.labels),
            goal: false,
        };
        let mut new_ids = BTreeMap::new();
        let mut rename = |id: &mut String| {
            let new = free_id(id, &taken);
            taken.insert(names::folded(&new));
            new_ids.insert(names::folded(id), new.clone());
            *id = new;
        };
        for &index in &copy.ships {
            rename(&mut map.ships[index].id);
        }
        for &index in &copy.bodies {
            rename(&mut map.bodies[index].id);
        }
        let follow = |id: &mut String| {
            if let Some(new) = new_ids.get(&names::folded(id)) {
                id.clone_from(new);
            }
        };
        for index in append_copies(&mut map.joints, &joints) {
            for id in &mut map.joints[index].between {
                follow(id);
            }
        }
        for &index in &copy.ships {
            for id in map.ships[index].orders.iter_mut().flat_map(ShipOrderEntry::ids_mut) {
                follow(id);
            }
        }
        copy
    }

    /// Removes it from the map. The player keeps her team, as long as that has a ship left.
    pub fn remove(&self, map: &mut MapFile) {
        let joints = self.joints(map);
        let [player, _] = map.sides();
        remove_at(&mut map.joints, &joints);
        remove_at(&mut map.ships, &self.ships);
        remove_at(&mut map.bodies, &self.bodies);
        remove_at(&mut map.islands, &self.islands);
        remove_at(&mut map.labels, &self.labels);
        if self.goal {
            map.goal = None;
        }
        map.put_first(&player);
    }

    /// The indices of the joints that hold any of it.
    pub fn joints(&self, map: &MapFile) -> BTreeSet<usize> {
        let ids = self.ids(map);
        let is_ours = |&index: &usize| ends(&map.joints[index]).iter().any(|id| ids.contains(id));
        (0..map.joints.len()).filter(is_ours).collect()
    }

    fn ids(&self, map: &MapFile) -> BTreeSet<String> {
        let ships = self.ships.iter().map(|&index| &map.ships[index].id);
        let bodies = self.bodies.iter().map(|&index| &map.bodies[index].id);
        ships.chain(bodies).map(|id| names::folded(id)).collect()
    }
}

impl MapFile {
    /// Keeps a part of the map, given in shares of its width and height. Gives where its corner was.
    pub fn crop(&mut self, part: Bounds) -> Vec2 {
        let [min, max] = [part.min, part.max].map(|share| (share * self.size).round());
        let kept = Bounds { min, max: max.max(min + 1.0) };
        Selection::of_things(self, |at| !kept.contains(at)).with_joined(self).remove(self);
        let cut = |island: &Island| {
            island.shaped(Region::merge(&island.regions(), kept.grown(LAND_MARGIN)))
        };
        self.islands = self.islands.iter().flat_map(cut).collect();
        self.goal.take_if(|goal| goal.center.is_some_and(|at| !kept.contains(at)));
        let islands = (0..self.islands.len()).collect();
        let all = Selection { islands, goal: true, ..Selection::of_things(self, |_| true) };
        all.transform(self, Affine2::from_translation(-min));
        self.size = kept.size();
        self.frame_deg = None;
        min
    }
}

/// Copies the entries at these indices to the end of the list, and gives the indices of the copies.
fn append_copies<T: Clone>(list: &mut Vec<T>, indices: &BTreeSet<usize>) -> BTreeSet<usize> {
    let first = list.len();
    for &index in indices {
        list.push(list[index].clone());
    }
    (first..list.len()).collect()
}

fn remove_at<T>(list: &mut Vec<T>, indices: &BTreeSet<usize>) {
    let entries = std::mem::take(list).into_iter().enumerate();
    *list = entries.filter(|(index, _)| !indices.contains(index)).map(|(_, entry)| entry).collect();
}

fn ends(joint: &JointEntry) -> [String; 2] {
    joint.between.each_ref().map(|id| names::folded(id))
}

/// Rounds a point so that it is short to write. Adding zero turns a negative zero into a plain one.
fn to_millimetres(point: Vec2) -> Vec2 {
    (point * 1000.0).round() / 1000.0 + 0.0
}

/// Swaps a body's port and starboard. Subtracting from zero never gives a negative zero.
fn reflect(body: &mut BodyEntry) {
    body.spin_deg = 0.0 - body.spin_deg;
    for shape in &mut body.shapes {
        let centre = shape.circle.as_mut().map(|circle| &mut circle.center);
        let points = shape.polygon.iter_mut().flatten().chain(centre).chain(&mut shape.current);
        for point in points {
            point.x = 0.0 - point.x;
        }
    }
}
