//! The knobs on whatever is selected.

use crate::editor::{Item, ItemSet, formation, land};
use crate::geometry::{Heading, Vec2, outline};
use crate::map::{Island, MapFile};
use crate::scenario::Scenario;

/// A knob stands so many points clear of its thing.
const CLEARANCE: f32 = 18.0;
/// A ship whose class has a problem is taken to be so many metres long.
const USUAL_LENGTH: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    Turn,
    Size,
    /// It is astern of a ship, and draws out a line of ships like her.
    Line,
    Waypoint(usize),
    Corner(usize),
}

impl Handle {
    /// Each of the selection's handles, and where it is. `zoom` is points to a metre.
    pub fn all(
        map: &MapFile,
        scenario: &Scenario,
        selected: &ItemSet,
        zoom: f32,
    ) -> Vec<(Self, Vec2)> {
        let Some(centre) = selected.centre(map) else { return Vec::new() };
        let mut handles = selected.only().map_or(Vec::new(), |item| Self::own(map, item, zoom));
        let Some(ahead) = selected.heading(map).map(Heading::direction) else { return handles };
        let reach_ahead = |item: Item| {
            let own = match item {
                Item::Ship(index) => ship_length(map, scenario, index) / 2.0,
                _ => item.radius(map).unwrap_or(0.0),
            };
            Some((item.position(map)? - centre).dot(ahead) + own)
        };
        let reach = selected.items().filter_map(reach_ahead).fold(0.0, f32::max) + CLEARANCE / zoom;
        handles.push((Self::Turn, centre + ahead * reach));
        if let Some(Item::Ship(_)) = selected.only() {
            handles.push((Self::Line, centre - ahead * reach));
        }
        handles
    }

    /// The handles that a thing has only while it is selected by itself.
    fn own(map: &MapFile, item: Item, zoom: f32) -> Vec<(Self, Vec2)> {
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
        if let Some(radius) = item.radius(map)
            && radius * zoom > 12.0
        {
            let aside = item.heading(map).map_or(Vec2::X, |heading| heading.direction().perp());
            handles.push((Self::Size, at + aside * radius));
        }
        handles
    }

    pub fn drag(self, map: &mut MapFile, selected: &ItemSet, to: Vec2) {
        let offset = to - selected.centre(map).unwrap_or(to);
        match (self, selected.only()) {
            (Self::Turn, _) => {
                let now = selected.heading(map).unwrap_or_default().degrees();
                selected.turn(map, Heading::along(offset).degrees().round() - now);
            }
            (Self::Size, Some(item)) => item.set_radius(map, offset.length().round().max(2.0)),
            (Self::Waypoint(point), Some(Item::Body(index))) => {
                if let Some(route) = &mut map.bodies[index].route {
                    route.points[point] = to.round();
                }
            }
            (Self::Corner(corner), Some(Item::Island(index))) => {
                land::move_corner(map, index, corner, to);
            }
            _ => {}
        }
    }
}

/// Drags [`Handle::Line`], and gives the whole line.
pub fn lay_line(map: &mut MapFile, scenario: &Scenario, selected: &ItemSet, to: Vec2) -> ItemSet {
    let Some(first) = selected.ships().next() else { return selected.clone() };
    formation::lay(map, first, ship_length(map, scenario, first), to)
}

/// A ship's length in metres.
pub fn ship_length(map: &MapFile, scenario: &Scenario, ship: usize) -> f32 {
    scenario.classes.get(&map.ships[ship].class).map_or(USUAL_LENGTH, |class| class.length)
}

/// Whether an island's corners are few, and mostly far enough apart on screen to be told from each other.
fn has_clear_corners(island: &Island, zoom: f32) -> bool {
    let count = island.rings().map(Vec::len).sum::<usize>();
    let edges = island.rings().flat_map(|ring| outline::edges(ring));
    let shore_length: f32 = edges.map(|edge| edge.a.distance(edge.b)).sum();
    count <= 48 && shore_length * zoom > 20.0 * count as f32
}
