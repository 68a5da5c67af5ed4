//! Some of what is on a map, to be moved, copied or removed together.

use super::body::BodyEntry;
use super::file::{EDGE, Island, LAND, MapFile};
use super::joint::JointEntry;
use crate::geometry::{Bounds, Heading, Region, Vec2};
use crate::text::names;
use glam::Affine2;
use std::collections::{BTreeMap, BTreeSet};

/// Places in the map's lists. A joint goes with the things that it joins.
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

    /// With everything that is joined to any of it, however indirectly.
    pub fn with_joined(mut self, map: &MapFile) -> Self {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for [a, b] in map.joints.iter().map(ends).filter(|ends| !ends.iter().any(|id| is_shore(id)))
        {
            links.entry(a.clone()).or_default().push(b.clone());
            links.entry(b).or_default().push(a);
        }
        let (mut unseen, mut joined) = (Vec::from_iter(self.ids(map)), BTreeSet::new());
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
        let place = |at: &mut Vec2| *at = short(by.transform_point2(*at));
        let turn = |heading: &mut Heading, velocity: &mut Vec2| {
            if by.matrix2 != glam::Mat2::IDENTITY {
                let turned = Heading::along(by.transform_vector2(heading.direction()));
                *heading = Heading::from_degrees((turned.degrees() * 100.0).round() / 100.0);
                *velocity = short(by.transform_vector2(*velocity));
            }
        };
        for index in self.joints(map) {
            let JointEntry { at, to, .. } = &mut map.joints[index];
            at.iter_mut().chain(to).for_each(place);
        }
        for &index in &self.ships {
            let ship = &mut map.ships[index];
            place(&mut ship.position);
            turn(&mut ship.heading, &mut ship.velocity);
        }
        for &index in &self.bodies {
            let body = &mut map.bodies[index];
            place(&mut body.position);
            turn(&mut body.heading, &mut body.velocity);
            body.route.iter_mut().flat_map(|route| &mut route.points).for_each(place);
            if by.matrix2.determinant() < 0.0 {
                reflect(body);
            }
        }
        self.islands.iter().for_each(|&at| map.islands[at].rings_mut().flatten().for_each(place));
        self.labels.iter().for_each(|&at| place(&mut map.labels[at].position));
        let goal = map.goal.as_mut().filter(|_| self.goal);
        goal.and_then(|goal| goal.center.as_mut()).into_iter().for_each(place);
    }

    /// Adds a copy of it under new ids, and gives that. There is only ever one goal.
    pub fn copy(&self, map: &mut MapFile) -> Self {
        fn append<T: Clone>(list: &mut Vec<T>, places: &BTreeSet<usize>) -> BTreeSet<usize> {
            let first = list.len();
            places.iter().for_each(|&index| list.push(list[index].clone()));
            (first..list.len()).collect()
        }
        let (joints, mut taken) = (self.joints(map), map.ids());
        let copy = Self {
            ships: append(&mut map.ships, &self.ships),
            bodies: append(&mut map.bodies, &self.bodies),
            islands: append(&mut map.islands, &self.islands),
            labels: append(&mut map.labels, &self.labels),
            goal: false,
        };
        let mut renamed = BTreeMap::new();
        let mut rename = |id: &mut String| {
            let new = free_id(id, &taken);
            taken.insert(names::folded(&new));
            renamed.insert(names::folded(&std::mem::replace(id, new.clone())), new);
        };
        copy.ships.iter().for_each(|&index| rename(&mut map.ships[index].id));
        copy.bodies.iter().for_each(|&index| rename(&mut map.bodies[index].id));
        for index in append(&mut map.joints, &joints) {
            for id in &mut map.joints[index].between {
                *id = renamed.get(&names::folded(id)).unwrap_or(id).clone();
            }
        }
        copy
    }

    pub fn remove(&self, map: &mut MapFile) {
        fn take_out<T>(list: &mut Vec<T>, places: &BTreeSet<usize>) {
            let mut indices = 0..;
            list.retain(|_| indices.next().is_some_and(|index| !places.contains(&index)));
        }
        let (joints, first) = (self.joints(map), map.ships.first().map(|ship| ship.team.clone()));
        take_out(&mut map.joints, &joints);
        take_out(&mut map.ships, &self.ships);
        take_out(&mut map.bodies, &self.bodies);
        take_out(&mut map.islands, &self.islands);
        take_out(&mut map.labels, &self.labels);
        map.goal.take_if(|_| self.goal);
        first.inspect(|team| _ = map.put_first(team));
    }

    /// Places in the map's list of joints.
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
    /// Every id that is taken, as ids are compared.
    pub fn ids(&self) -> BTreeSet<String> {
        let things = self.ships.iter().map(|ship| &*ship.id);
        things
            .chain(self.bodies.iter().map(|body| &*body.id))
            .chain(SHORES)
            .map(names::folded)
            .collect()
    }

    /// `stem`, or that with a number, whichever nothing has yet.
    pub fn free_id(&self, stem: &str) -> String {
        free_id(stem, &self.ids())
    }

    /// Keeps a part of the map, given in shares of its width and height. Gives where its corner was.
    pub fn crop(&mut self, part: Bounds) -> Vec2 {
        let [min, max] = [part.min, part.max].map(|share| (share * self.size).round());
        let kept = Bounds { min, max: max.max(min + 1.0) };
        Selection::of_things(self, |at| !kept.contains(at)).with_joined(self).remove(self);
        let cut =
            |island: &Island| island.shaped(Region::merge(&island.regions(), kept.grown(10.0)));
        self.islands = self.islands.iter().flat_map(cut).collect();
        self.goal.take_if(|goal| goal.center.is_some_and(|at| !kept.contains(at)));
        let islands = (0..self.islands.len()).collect();
        let all = Selection { islands, goal: true, ..Selection::of_things(self, |_| true) };
        all.transform(self, Affine2::from_translation(-min));
        (self.size, self.frame_deg) = (kept.size(), None);
        min
    }
}

const SHORES: [&str; 2] = [LAND, EDGE];

fn is_shore(id: &str) -> bool {
    SHORES.contains(&id)
}

fn ends(joint: &JointEntry) -> [String; 2] {
    joint.between.each_ref().map(|id| names::folded(id))
}

fn free_id(like: &str, taken: &BTreeSet<String>) -> String {
    let numbered = like.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(like, |(stem, _)| stem);
    let mut ids = std::iter::once(like.to_owned()).chain((2..).map(|n| format!("{stem}-{n}")));
    ids.find(|id| !taken.contains(&names::folded(id))).unwrap_or_default()
}

/// To the millimetre, so that it is short to write.
fn short(point: Vec2) -> Vec2 {
    (point * 1000.0).round() / 1000.0 + 0.0
}

/// Swaps its port and starboard.
fn reflect(body: &mut BodyEntry) {
    body.spin_deg = 0.0 - body.spin_deg;
    for shape in &mut body.shapes {
        let centre = shape.circle.as_mut().map(|circle| &mut circle.center);
        let points = shape.polygon.iter_mut().flatten().chain(centre).chain(&mut shape.current);
        points.for_each(|point| point.x = 0.0 - point.x);
    }
}
