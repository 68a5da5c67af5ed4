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
        let mut handles = Vec::new();
        match item {
            Item::Body(index) => {
                let route = map.bodies[index].route.iter().flat_map(|route| &route.points);
                for (index, &point) in route.enumerate() {
                    if point != at {
                        handles.push((Self::Waypoint(index), point));
                    }
                }
            }
            Item::Island(index) if has_clear_corners(&map.islands[index], zoom) => {
                for (index, &corner) in map.islands[index].rings().flatten().enumerate() {
                    handles.push((Self::Corner(index), corner));
                }
            }
            _ => {}
        }
        let radius = item.radius(map);
        let ahead = item.heading(map).map(Heading::direction);
        if let Some(ahead) = ahead {
            handles.push((Self::Turn, at + ahead * (radius.unwrap_or(16.0) + 20.0 / zoom)));
        }
        if let Some(radius) = radius
            && radius * zoom > 12.0
        {
            handles.push((Self::Size, at + ahead.map_or(Vec2::X, Vec2::perp) * radius));
        }
        handles
    }

    pub fn drag(self, map: &mut MapFile, item: Item, to: Vec2) {
        let offset = to - item.position(map).unwrap_or(to);
        match (self, item) {
            (Self::Turn, _) => {
                let now = item.heading(map).unwrap_or_default().degrees();
                item.turn(map, Heading::along(offset).degrees().round() - now);
            }
            (Self::Size, _) => item.set_radius(map, offset.length().round().max(2.0)),
            (Self::Waypoint(point), Item::Body(index)) => {
                if let Some(route) = &mut map.bodies[index].route {
                    route.points[point] = to.round();
                }
            }
            (Self::Corner(corner), Item::Island(index)) => {
                land::move_corner(map, index, corner, to);
            }
            _ => {}
        }
    }
}

/// Whether an island's corners are few, and mostly far enough apart on screen to be told from each other.
fn has_clear_corners(island: &Island, zoom: f32) -> bool {
    let count = island.rings().map(Vec::len).sum::<usize>();
    let edges = island.rings().flat_map(|ring| outline::edges(ring));
    let shore_length: f32 = edges.map(|edge| edge.a.distance(edge.b)).sum();
    count <= 48 && shore_length * zoom > 20.0 * count as f32
}
