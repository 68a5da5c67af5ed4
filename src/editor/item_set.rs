//! The items that are selected, and what can be done with them all at once.

use super::item::{Item, SHIP_RADIUS};
use super::ship_names::name_afresh;
use crate::geometry::{Bounds, Heading, Vec2};
use crate::map::{MapFile, Selection};
use crate::rules::Rules;
use glam::{Affine2, Mat2};
use std::collections::BTreeSet;

/// Whatever is hinged or roped to its items is moved, copied and removed with them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ItemSet(BTreeSet<Item>);

impl FromIterator<Item> for ItemSet {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        Self(items.into_iter().collect())
    }
}

impl ItemSet {
    pub fn of(item: Item) -> Self {
        Self::from_iter([item])
    }

    /// The ships and the labels whose middles are in a box, and whatever else lies wholly in it.
    pub fn within(map: &MapFile, bounds: Bounds) -> Self {
        let is_within = |item: &Item| {
            let Some(extent) = extent(*item, map) else { return false };
            bounds.contains(extent.min) && bounds.contains(extent.max)
        };
        let items = (0..map.ships.len())
            .map(Item::Ship)
            .chain((0..map.bodies.len()).map(Item::Body))
            .chain((0..map.islands.len()).map(Item::Island))
            .chain((0..map.labels.len()).map(Item::Label));
        items.chain([Item::Goal]).filter(is_within).collect()
    }

    /// A side's ships.
    pub fn fleet(map: &MapFile, side: &str) -> Self {
        map.ships_of(side).map(Item::Ship).collect()
    }

    /// Ships come first.
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone {
        self.0.iter().copied()
    }

    /// The indices of its ships.
    pub fn ships(&self) -> impl Iterator<Item = usize> + Clone {
        self.items()
            .filter_map(|item| if let Item::Ship(index) = item { Some(index) } else { None })
    }

    /// The indices of its forts among the bodies.
    pub fn forts(&self, map: &MapFile) -> Vec<usize> {
        let fort = |item| match item {
            Item::Body(index) if map.bodies[index].fort.is_some() => Some(index),
            _ => None,
        };
        self.items().filter_map(fort).collect()
    }

    /// The side and the class of each of its ships, and then of each of its forts.
    pub fn sides_and_classes<'a>(&self, map: &'a MapFile) -> Vec<(&'a str, &'a str)> {
        let ships = self.ships().map(|index| (&*map.ships[index].team, &*map.ships[index].class));
        let forts = self.forts(map).into_iter().filter_map(|at| map.bodies[at].fort.as_ref());
        let forts = forts.map(|fort| (&*fort.team, fort.class.as_deref().unwrap_or(Rules::FORT)));
        ships.chain(forts).collect()
    }

    /// Its item, if it has just one.
    pub fn only(&self) -> Option<Item> {
        self.items().next().filter(|_| self.0.len() == 1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, item: Item) -> bool {
        self.0.contains(&item)
    }

    /// Adds an item, or takes it out if it is there.
    pub fn toggle(&mut self, item: Item) {
        if !self.0.remove(&item) {
            self.0.insert(item);
        }
    }

    /// Drops the items that are not on the map any more.
    pub fn drop_lost(&mut self, map: &MapFile) {
        self.0.retain(|item| item.is_on(map));
    }

    /// The same things, after a change that may have moved them in their lists.
    pub fn followed(&self, was: &MapFile, now: &MapFile) -> Self {
        let counts = |map: &MapFile| {
            [map.ships.len(), map.bodies.len(), map.islands.len(), map.labels.len()]
        };
        let follow = |item: Item| {
            if !item.is_on(was) {
                return Some(item);
            }
            if let Some(id) = item.id(was) {
                if item.is_on(now) && item.id(now) == Some(id) {
                    return Some(item);
                }
                if let Some(moved) = Item::named(now, id) {
                    return Some(moved);
                }
            }
            // It has no id, or has been renamed, so it is known only by its index.
            (counts(was) == counts(now)).then_some(item)
        };
        self.items().filter_map(follow).collect()
    }

    /// Its items, and all that is joined to them.
    pub fn joined_selection(&self, map: &MapFile) -> Selection {
        let mut selection = Selection::default();
        for item in self.items() {
            item.add_to(&mut selection);
        }
        selection.with_joined(map)
    }

    /// The same as [`Self::joined_selection`], as items.
    pub fn joined_items(&self, map: &MapFile) -> Self {
        let Selection { ships, bodies, .. } = self.joined_selection(map);
        let things = ships.into_iter().map(Item::Ship).chain(bodies.into_iter().map(Item::Body));
        self.items().chain(things).collect()
    }

    /// The mean of its items' positions, which stays where it is as they turn.
    pub fn centre(&self, map: &MapFile) -> Option<Vec2> {
        let positions: Vec<_> = self.items().filter_map(|item| item.position(map)).collect();
        (!positions.is_empty()).then(|| positions.iter().sum::<Vec2>() / positions.len() as f32)
    }

    /// The heading of its first ship or body.
    pub fn heading(&self, map: &MapFile) -> Option<Heading> {
        self.items().find_map(|item| item.heading(map))
    }

    pub fn shift(&self, map: &mut MapFile, by: Vec2) {
        self.joined_selection(map).transform(map, Affine2::from_translation(by));
    }

    /// Turns it to starboard as one, about its centre.
    pub fn turn(&self, map: &mut MapFile, degrees: f32) {
        let Some(pivot) = self.centre(map) else { return };
        let starboard = Heading::from_degrees(degrees).direction().perp();
        let turning = Mat2::from_cols(starboard, starboard.perp());
        let by = Affine2::from_mat2_translation(turning, pivot - turning * pivot);
        self.joined_selection(map).transform(map, by);
    }

    /// Turns each ship to a heading, where she lies.
    pub fn head_each(&self, map: &mut MapFile, heading: Heading) {
        for index in self.ships() {
            let by = heading.degrees() - map.ships[index].heading.degrees();
            Self::of(Item::Ship(index)).turn(map, by);
        }
    }

    /// Makes a copy beside it and clear of it, and gives that. There is only ever one goal.
    pub fn duplicate(&self, map: &mut MapFile) -> Self {
        let by = self.way_to_copy(map);
        let is_inside = |at: Vec2| Bounds::of_size(map.size).contains(at + by);
        let way = if self.centre(map).is_some_and(is_inside) { 1.0 } else { -1.0 };
        let originals = self.joined_selection(map);
        let copies = originals.copy(map);
        copies.transform(map, Affine2::from_translation((by * way).round()));
        name_afresh(map, copies.ships);
        // The copies are at the end of each list, in the order of their originals.
        let twin = |index, old: &BTreeSet<usize>, count: usize| count - old.range(index..).count();
        let copy_of = |item| match item {
            Item::Ship(at) => Some(Item::Ship(twin(at, &originals.ships, map.ships.len()))),
            Item::Body(at) => Some(Item::Body(twin(at, &originals.bodies, map.bodies.len()))),
            Item::Island(at) => Some(Item::Island(twin(at, &originals.islands, map.islands.len()))),
            Item::Label(at) => Some(Item::Label(twin(at, &originals.labels, map.labels.len()))),
            Item::Goal => None,
        };
        self.items().filter_map(copy_of).collect()
    }

    pub fn remove(&self, map: &mut MapFile) {
        self.joined_selection(map).remove(map);
    }

    /// Puts its ships and its forts on a side, and leaves the player hers. That may move ships in
    /// their list.
    pub fn set_side(&self, map: &mut MapFile, side: &str) {
        let [player, _] = map.sides();
        for index in self.ships() {
            side.clone_into(&mut map.ships[index].team);
        }
        for index in self.forts(map) {
            if let Some(fort) = &mut map.bodies[index].fort {
                side.clone_into(&mut fort.team);
            }
        }
        map.put_first(&player);
    }

    /// Gives its ships a class. If it has no ships, its forts get that class's guns.
    pub fn set_class(&self, map: &mut MapFile, class: &str) {
        for index in self.ships() {
            class.clone_into(&mut map.ships[index].class);
        }
        if self.ships().next().is_none() {
            for index in self.forts(map) {
                if let Some(fort) = &mut map.bodies[index].fort {
                    fort.class = Some(class.to_owned());
                }
            }
        }
    }

    /// Ships are copied abeam, or astern if that is nearer, and anything else to the east.
    fn way_to_copy(&self, map: &MapFile) -> Vec2 {
        /// Metres that are left between a thing and its copy, beam to beam and stem to stern.
        const GAP_ABEAM: f32 = 4.0 * SHIP_RADIUS;
        const GAP_ASTERN: f32 = 7.0 * SHIP_RADIUS;
        let extents = self.items().filter_map(|item| extent(item, map));
        let corners: Vec<_> = extents.flat_map(Bounds::corners).collect();
        let clear_along = |way: Vec2, gap: f32| {
            let reaches = corners.iter().map(|corner| corner.dot(way));
            let span = reaches.clone().fold(f32::MIN, f32::max) - reaches.fold(f32::MAX, f32::min);
            way * (span.max(0.0) + gap)
        };
        let Some(first) = self.ships().next() else { return clear_along(Vec2::X, GAP_ABEAM / 2.0) };
        let ahead = map.ships[first].heading.direction();
        let abeam = clear_along(ahead.perp(), GAP_ABEAM);
        let astern = clear_along(-ahead, GAP_ASTERN);
        if abeam.length() <= astern.length() { abeam } else { astern }
    }
}

/// A ship and a label count as points.
fn extent(item: Item, map: &MapFile) -> Option<Bounds> {
    if let Item::Island(index) = item {
        return Some(map.islands[index].bounds());
    }
    Some(Bounds::around([item.position(map)?]).grown(item.radius(map).unwrap_or(0.0)))
}
