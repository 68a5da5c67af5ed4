//! From a file's coordinates to a plane on which y runs south.

use super::collector::Locate;
use super::features::{Area, Coordinates, Extent, Features, Polyline};
use crate::import::bbox::Bbox;
use crate::text::{Result, Warnings};
use glam::{DVec2, dvec2};

/// The latitude at which a map ends.
const FURTHEST: f64 = 85.0;
/// Degrees by which a coordinate may miss the date line or a pole, and still mean it.
const ROUNDING: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Mercator's projection keeps shapes. Both axes are in degrees of longitude, so the world repeats every 360.
    Mercator,
    /// The file is projected already, with y to the north.
    Flat,
    /// The file is projected for a screen, with y to the south.
    Screen,
}

impl Projection {
    /// A file is taken to be in degrees, unless it says otherwise or most of its points are too large.
    pub fn of(features: &Features) -> Self {
        let outlines = features.areas.iter().map(|area| &area.outline);
        let points =
            outlines.chain(features.lines.iter().map(|line| &line.points)).flatten().copied();
        let beyond = points.clone().filter(|at| at.x.abs() > 360.0 || at.y.abs() > 180.0).count();
        let Extent { min, max } = Extent::around(points.clone());
        let fits_a_screen = min.min_element() > -100.0 && max.max_element() < 2000.0;
        if features.coordinates == Coordinates::Projected {
            Self::Flat
        } else if 2 * beyond <= points.count() {
            Self::Mercator
        } else if features.coordinates == Coordinates::MayBeScreen && fits_a_screen {
            Self::Screen
        } else {
            Self::Flat
        }
    }

    pub fn project(self, at: DVec2) -> DVec2 {
        match self {
            // Land at a pole runs a little way off the map.
            Self::Mercator => {
                let latitude = at.y.clamp(-FURTHEST - 0.5, FURTHEST + 0.5);
                dvec2(at.x, -libm::asinh(libm::tan(latitude.to_radians())).to_degrees())
            }
            Self::Flat => dvec2(at.x, -at.y),
            Self::Screen => at,
        }
    }

    /// The real kilometres in a projected degree, at a point of Mercator's projection.
    pub fn kilometres_a_degree(at: DVec2) -> f64 {
        111.32 / Self::Mercator.area_scale(at).sqrt()
    }

    /// How many times too large an area looks at a projected point.
    pub fn area_scale(self, at: DVec2) -> f64 {
        if self == Self::Mercator { libm::cosh(at.y.to_radians()).powi(2) } else { 1.0 }
    }

    /// One lap of the world: the distance east after which it repeats.
    pub fn lap(self) -> Option<f64> {
        (self == Self::Mercator).then_some(360.0)
    }

    /// The distance east, in whole laps, that brings `x` nearest to `to`.
    pub fn laps_towards(self, x: f64, to: f64) -> f64 {
        self.lap().map_or(0.0, |lap| ((to - x) / lap).round() * lap)
    }

    /// Of an extent's copies round the world, the one that is nearest to another extent.
    pub fn beside(self, extent: Extent, other: Extent) -> Extent {
        extent.moved(self.laps_towards(extent.centre().x, other.centre().x))
    }

    /// The part of a frame that can be on a map: one lap, short of the poles.
    pub fn limit(self, Extent { min, max }: Extent) -> Extent {
        let Some(lap) = self.lap() else { return Extent { min, max } };
        let south = self.project(DVec2::NEG_Y * FURTHEST).y;
        let spare = (max.x - min.x - lap).max(0.0) / 2.0;
        Extent {
            min: dvec2(min.x + spare, min.y.max(-south)),
            max: dvec2(max.x - spare, max.y.min(south)),
        }
    }

    /// Projects edges that are in the file's own units, unless they cannot be a map's.
    pub fn frame(self, Bbox([west, south, east, north]): Bbox) -> Option<Extent> {
        let east = if east < west { east + self.lap()? } else { east };
        let corners = [dvec2(west, south), dvec2(east, north)];
        let frame = self.limit(Extent::around(corners.map(|at| self.project(at))));
        let fits = self != Self::Mercator || is_degrees(&[dvec2(west, south), dvec2(west, north)]);
        (fits && frame.size().min_element() > 0.0).then_some(frame)
    }

    /// A frame as west, south, east and north, in the file's own units.
    pub fn edges(self, frame: Extent) -> [f64; 4] {
        let Extent { min, max } = frame.moved(self.laps_towards(frame.min.x + ROUNDING, 0.0));
        let latitude = |y: f64| libm::atan(libm::sinh(-y.to_radians())).to_degrees();
        match self {
            Self::Mercator => {
                let east = if max.x > 180.0 + ROUNDING && max.x - min.x < 360.0 - ROUNDING {
                    max.x - 360.0
                } else {
                    max.x
                };
                [min.x, latitude(max.y), east, latitude(min.y)]
            }
            Self::Flat => [min.x, -max.y, max.x, -min.y],
            Self::Screen => [min.x, min.y, max.x, max.y],
        }
    }

    /// A frame's edges as a map records them, if they are degrees.
    pub fn frame_deg(self, frame: Extent) -> Option<[f64; 4]> {
        self.lap().map(|_| self.edges(frame).map(|edge| (edge * 1e7).round() / 1e7))
    }

    /// Projects everything. What is not in degrees, among much that is, is left out with a warning.
    pub fn apply(
        self,
        features: &mut Features,
        locate: Locate<'_>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if self == Self::Mercator {
            drop_strays(features, locate, warnings)?;
            for area in &mut features.areas {
                unwrap_area(area);
            }
            for line in &mut features.lines {
                unwrap_path(&mut line.points);
            }
        }
        let rings = features.areas.iter_mut().flat_map(Area::rings_mut);
        let lines = features.lines.iter_mut().map(|line| &mut line.points);
        for at in rings.chain(lines).flatten() {
            *at = self.project(*at);
        }
        for place in &mut features.places {
            place.at = self.project(place.at);
        }
        Ok(())
    }
}

fn is_degrees(ring: &[DVec2]) -> bool {
    ring.iter().all(|at| at.x.abs() <= 360.0 + ROUNDING && at.y.abs() <= 90.0 + ROUNDING)
}

/// Leaves out the features that are not in degrees, and fails if most are not.
fn drop_strays(features: &mut Features, locate: Locate<'_>, warnings: &mut Warnings) -> Result<()> {
    let Features { areas, lines, places, .. } = features;
    let is_stray = |area: &mut Area| !area.rings().all(|ring| is_degrees(ring));
    let mut strays: Vec<_> = areas.extract_if(.., is_stray).map(|area| area.at).collect();
    strays.extend(lines.extract_if(.., |line| !is_degrees(&line.points)).map(|line| line.at));
    places.retain(|place| is_degrees(&[place.at]));
    let cause = "this is not all [longitude, latitude] in degrees";
    if strays.len() > areas.len() + lines.len() {
        return Err(locate(strays[0], &format!("{cause}; are the two swapped?")));
    }
    for at in strays {
        warnings.add(|| locate(at, &format!("{cause}, and is left out")));
    }
    Ok(())
}

/// A path that steps over the date line carries on past it. One that runs along the date line and
/// then from edge to edge of the world means it.
fn unwrap_path(path: &mut [DVec2]) {
    let written = path.to_vec();
    let count = path.len();
    let mut laps = 0.0;
    let is_on_seam = |at: DVec2| (at.x.abs() - 180.0).abs() < ROUNDING;
    // Whether the path goes due north or south from a point. A step of `count - 1` goes backwards.
    let runs_along = |at: usize, step: usize| {
        let next = [step, 2 * step].map(|steps| written[(at + steps) % count]);
        let other = next.into_iter().find(|&other| other != written[at]);
        other.is_some_and(|other| (other.x - written[at].x).abs() < ROUNDING)
    };
    for to in 1..count {
        let spans_the_world = is_on_seam(written[to - 1])
            && is_on_seam(written[to])
            && (runs_along(to - 1, count - 1) || runs_along(to, 1));
        if !spans_the_world {
            laps += ((written[to - 1].x - written[to].x) / 360.0).round();
        }
        path[to].x += laps * 360.0;
    }
}

fn unwrap_area(area: &mut Area) {
    unwrap_ring(&mut area.outline);
    let middle = Extent::of(&area.outline).centre().x;
    for hole in &mut area.holes {
        unwrap_ring(hole);
        let shift = Projection::Mercator.laps_towards(Extent::of(hole).centre().x, middle);
        for at in hole {
            at.x += shift;
        }
    }
}

/// A ring that goes right round the world holds the nearer pole.
fn unwrap_ring(ring: &mut Polyline) {
    if ring.first() != ring.last() {
        ring.push(ring[0]);
    }
    unwrap_path(ring);
    let (first, last) = (ring[0], ring[ring.len() - 1]);
    if (first.x - last.x).abs() > 180.0 {
        let pole = 90.0_f64.copysign(Extent::of(ring).centre().y);
        // Cut where it comes nearest to the pole, so that the cut crosses no bay.
        let nearest =
            (0..ring.len()).max_by(|&a, &b| (ring[a].y * pole).total_cmp(&(ring[b].y * pole)));
        let before: Vec<_> = ring.drain(..nearest.unwrap_or(0)).collect();
        let start = ring[0];
        ring.extend(before.into_iter().chain([start]).map(|at| at + last - first));
        ring.extend([dvec2(start.x + last.x - first.x, pole), dvec2(start.x, pole)]);
    }
}
