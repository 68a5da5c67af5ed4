//! Making a map fair, by giving both sides the same half of it.

use super::goals;
use super::item::Item;
use super::land::{OVERHANG, is_alike, is_within_limits, tidy_islands};
use super::ship_names::name_afresh;
use crate::geometry::{Bounds, Heading, Region, Vec2};
use crate::map::{Island, MapFile, Selection, Weather};
use crate::text::names;
use glam::Affine2;
use std::collections::BTreeSet;

/// Metres from the middle line within which a thing is taken to lie on it.
const ON_THE_LINE: f32 = 12.0;

/// The half that is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mirror {
    West,
    East,
    North,
    South,
}

impl Mirror {
    pub const ALL: [Self; 4] = [Self::West, Self::East, Self::North, Self::South];

    /// The other half becomes its reflection, with the teams changed over. What lies across the middle
    /// line stays single, and the wind blows along that line.
    pub fn apply(self, map: &mut MapFile) {
        let way = self.towards_kept();
        let middle = map.size / 2.0;
        let flip = 1.0 - 2.0 * way.abs();
        let reflection =
            Affine2::from_translation(middle - middle * flip) * Affine2::from_scale(flip);
        let depth = |at: Vec2| (at - middle).dot(way);

        reflect_things(map, depth, reflection);
        replace_lost_quarry(map);
        reflect_land(map, way, reflection);
        if let Some(goal) = &mut map.goal
            && let Some(centre) = &mut goal.center
        {
            *centre -= way * depth(*centre);
        }
        lay_wind_along(&mut map.wind, way.perp());
        map.frame_deg = None;
    }

    fn towards_kept(self) -> Vec2 {
        match self {
            Self::West => Vec2::NEG_X,
            Self::East => Vec2::X,
            Self::North => Vec2::NEG_Y,
            Self::South => Vec2::Y,
        }
    }
}

/// `depth` gives the metres by which a point lies within the kept half.
fn reflect_things(map: &mut MapFile, depth: impl Fn(Vec2) -> f32, reflection: Affine2) {
    let sides = map.sides();
    let across = across_the_line(map, &depth);
    let without_those_across = |mut things: Selection| {
        things.bodies.retain(|index| !across.bodies.contains(index));
        things.ships.retain(|index| !across.ships.contains(index));
        things
    };
    let kept =
        without_those_across(Selection::of_things(map, |at| depth(at) >= 0.0).with_joined(map));
    let mut lost = without_those_across(Selection::of_things(map, |at| depth(at) < 0.0));
    lost.ships.retain(|index| !kept.ships.contains(index));

    let copy = Selection { labels: Default::default(), ..kept }.copy(map);
    copy.transform(map, reflection);
    change_sides(map, &copy, &sides);
    let copied: BTreeSet<_> = copy.ships.iter().map(|&index| map.ships[index].id.clone()).collect();
    lost.remove(map);
    map.put_first(&sides[0]);
    let twins = (0..map.ships.len()).filter(|&index| copied.contains(&map.ships[index].id));
    name_afresh(map, twins.collect::<Vec<_>>());
}

/// A goal or a second aim whose ship has gone is chosen afresh.
fn replace_lost_quarry(map: &mut MapFile) {
    if let Some(goal) = &map.goal
        && let Some(id) = &goal.ship
        && Item::named(map, id).is_none()
    {
        goals::choose(map, Some(goal.kind));
    }
    if let Some(aim) = &map.second_aim
        && let Some(id) = &aim.ship
        && Item::named(map, id).is_none()
    {
        goals::choose_second_aim(map, Some(aim.kind));
    }
}

/// Turns the wind to blow along a line for the whole match, whichever way is nearer to its own.
fn lay_wind_along(wind: &mut Weather, line: Vec2) {
    wind.from = Heading::along(line * line.dot(wind.from.direction()).signum());
    for shift in &mut wind.shifts {
        shift.from = None;
    }
    wind.shifts.retain(|shift| shift.speed.is_some());
}

/// The things on the line, and those that are joined across it.
fn across_the_line(map: &MapFile, depth: impl Fn(Vec2) -> f32) -> Selection {
    let [near, far] = [1.0, -1.0].map(|side| {
        Selection::of_things(map, |at| depth(at) * side > -ON_THE_LINE).with_joined(map)
    });
    Selection {
        ships: &near.ships & &far.ships,
        bodies: &near.bodies & &far.bodies,
        ..Selection::default()
    }
}

fn change_sides(map: &mut MapFile, things: &Selection, [ours, theirs]: &[String; 2]) {
    let other_side = |team: &str| if names::same(team, ours) { theirs } else { ours };
    for &index in &things.ships {
        map.ships[index].team = other_side(&map.ships[index].team).clone();
    }
    for &index in &things.bodies {
        if let Some(fort) = &mut map.bodies[index].fort {
            fort.team = other_side(&fort.team).clone();
        }
    }
}

fn reflect_land(map: &mut MapFile, way: Vec2, reflection: Affine2) {
    let whole = Bounds::of_size(map.size).grown(OVERHANG);
    let middle = map.size / 2.0;
    let on_kept_side = |at: Vec2| at - way * (at - middle).dot(way).min(0.0);
    let half = Bounds::around(whole.corners().map(on_kept_side));
    let reflected =
        |ring: &Vec<Vec2>| ring.iter().rev().map(|&at| reflection.transform_point2(at)).collect();
    let mut left: Vec<_> = map.islands.extract_if(.., |island| is_within_limits(island)).collect();
    while let Some(kind) = left.first().cloned() {
        let alike: Vec<_> = left.extract_if(.., |island| is_alike(island, &kind)).collect();
        let regions: Vec<_> = alike.iter().flat_map(Island::regions).collect();
        let kept = Region::merge(&regions, half);
        let twin = |region: &Region| Region {
            outline: reflected(&region.outline),
            holes: region.holes.iter().map(reflected).collect(),
        };
        let twins: Vec<_> = kept.iter().map(twin).collect();
        map.islands.extend(tidy_islands(&kind, Region::union(&kept, &twins)));
    }
}
