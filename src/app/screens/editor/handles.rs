//! The knobs on whatever is selected.

use crate::editor::{Item, land};
use crate::geometry::{Heading, Vec2, outline};
use crate::map::{Island, MapFile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Turn,
    Size,
    Waypoint(usize),
    Corner(usize),
}

impl Handle {
    /// Each of an item's handles, and where it is. `zoom` is points to a metre.
    pub fn all(map: &MapFile, item: Item, zoom: f32) -> Vec<(Self, Vec2)> {
        let Some(at) = item.position(map) else { return Vec::new() };
        let (reach, ahead) = (item.reach(map), item.heading(map).map(Heading::direction));
        let turn =
            ahead.map(|ahead| (Self::Turn, at + ahead * (reach.unwrap_or(16.0) + 20.0 / zoom)));
        let size = reach.filter(|reach| reach * zoom > 12.0);
        let size = size.map(|reach| (Self::Size, at + ahead.map_or(Vec2::X, Vec2::perp) * reach));
        let points: Vec<_> = match item {
            Item::Body(index) => {
                let route = map.bodies[index].route.iter().flat_map(|route| &route.points);
                let beyond = route.enumerate().filter(|(_, point)| **point != at);
                beyond.map(|(index, &point)| (Self::Waypoint(index), point)).collect()
            }
            Item::Island(index) if has_clear_corners(&map.islands[index], zoom) => {
                let corners = map.islands[index].rings().flatten().enumerate();
                corners.map(|(index, &corner)| (Self::Corner(index), corner)).collect()
            }
            _ => Vec::new(),
        };
        points.into_iter().chain(turn).chain(size).collect()
    }

    pub fn drag(self, map: &mut MapFile, item: Item, to: Vec2) {
        let offset = to - item.position(map).unwrap_or(to);
        match (self, item) {
            (Self::Turn, _) => {
                let now = item.heading(map).unwrap_or_default().degrees();
                item.turn(map, Heading::along(offset).degrees().round() - now);
            }
            (Self::Size, _) => item.set_reach(map, offset.length().round().max(2.0)),
            (Self::Waypoint(point), Item::Body(index)) => {
                map.bodies[index]
                    .route
                    .iter_mut()
                    .for_each(|route| route.points[point] = to.round());
            }
            (Self::Corner(corner), Item::Island(index)) => {
                land::move_corner(map, index, corner, to)
            }
            _ => {}
        }
    }
}

/// Whether they are few, and mostly far enough apart on screen to be told from each other.
fn has_clear_corners(island: &Island, zoom: f32) -> bool {
    let count = island.rings().map(Vec::len).sum::<usize>();
    let edges = island.rings().flat_map(|ring| outline::edges(ring));
    count <= 48
        && edges.map(|edge| edge.a.distance(edge.b)).sum::<f32>() * zoom > 20.0 * count as f32
}
