//! Making a map fair, by giving both sides the same half of it.

use super::goals;
use super::item::Item;
use super::land::{OVERHANG, is_alike, is_within_limits, neat};
use crate::fleets;
use crate::geometry::{Bounds, Heading, Region, Vec2};
use crate::map::{Island, MapFile, Selection};
use crate::text::names;
use glam::Affine2;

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
        let (way, middle) = (self.towards_kept(), map.size / 2.0);
        let flip = 1.0 - 2.0 * way.abs();
        let reflection =
            Affine2::from_translation(middle - middle * flip) * Affine2::from_scale(flip);
        let depth = |at: Vec2| (at - middle).dot(way);
        let sides = map.sides();

        let across = across_the_line(map, depth);
        let but_across = |mut things: Selection| {
            things.bodies.retain(|index| !across.bodies.contains(index));
            things.ships.retain(|index| !across.ships.contains(index));
            things
        };
        let kept = but_across(Selection::of_things(map, |at| depth(at) >= 0.0).with_joined(map));
        let mut lost = but_across(Selection::of_things(map, |at| depth(at) < 0.0));
        lost.ships.retain(|index| !kept.ships.contains(index));
        let copy = Selection { labels: Default::default(), ..kept }.copy(map);
        copy.transform(map, reflection);
        change_sides(map, &copy, &sides);
        let copied: Vec<_> = copy.ships.iter().map(|&index| map.ships[index].id.clone()).collect();
        lost.remove(map);
        christen(map, &copied, &sides);
        map.put_first(&sides[0]);

        let hunt = map
            .goal
            .as_ref()
            .filter(|goal| goal.ship.as_ref().is_some_and(|id| Item::named(map, id).is_none()));
        if let Some(kind) = hunt.map(|goal| goal.kind) {
            goals::choose(map, Some(kind));
        }
        reflect_land(map, way, reflection);
        let zone = map.goal.as_mut().and_then(|goal| goal.center.as_mut());
        zone.into_iter().for_each(|centre| *centre -= way * depth(*centre));
        let along = way.perp() * way.perp().dot(map.wind.from.direction()).signum();
        map.wind.from = Heading::along(along);
        map.wind.shifts.iter_mut().for_each(|shift| shift.from = None);
        map.wind.shifts.retain(|shift| shift.speed.is_some());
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
    let swap =
        |team: &mut String| *team = if names::same(team, ours) { theirs } else { ours }.clone();
    things.ships.iter().for_each(|&index| swap(&mut map.ships[index].team));
    for &index in &things.bodies {
        map.bodies[index].fort.iter_mut().for_each(|fort| swap(&mut fort.team));
    }
}

/// Gives the new ships names that suit their side.
fn christen(map: &mut MapFile, ids: &[String], [ours, _]: &[String; 2]) {
    for id in ids {
        if let Some(ship @ Item::Ship(index)) = Item::named(map, id) {
            let side = usize::from(!names::same(&map.ships[index].team, ours));
            _ = (0..64).any(|place| ship.rename(map, &fleets::name(side, place)));
        }
    }
}

fn reflect_land(map: &mut MapFile, way: Vec2, reflection: Affine2) {
    let (whole, middle) = (Bounds::of_size(map.size).grown(OVERHANG), map.size / 2.0);
    let on_kept_side = |at: Vec2| at - way * (at - middle).dot(way).min(0.0);
    let half = Bounds::around(whole.corners().map(on_kept_side));
    let reflected =
        |ring: &Vec<Vec2>| ring.iter().rev().map(|&at| reflection.transform_point2(at)).collect();
    let mut left: Vec<_> = map.islands.extract_if(.., |island| is_within_limits(island)).collect();
    while let Some(kind) = left.first().cloned() {
        let alike: Vec<_> = left.extract_if(.., |island| is_alike(island, &kind)).collect();
        let kept = Region::merge(&Vec::from_iter(alike.iter().flat_map(Island::regions)), half);
        let twin = |region: &Region| Region {
            outline: reflected(&region.outline),
            holes: region.holes.iter().map(reflected).collect(),
        };
        map.islands
            .extend(neat(&kind, Region::union(&kept, &Vec::from_iter(kept.iter().map(twin)))));
    }
}
