//! A lake or a river that runs off the edge of an extract, and so has only part of its shore there.
//!
//! Unlike a coastline, such a shore may run either way. The water is on the side that has the
//! islands, and has no roads or buildings.

use super::data::{OsmData, Way};
use crate::geometry::{Bounds, Coast, Region, Vec2};
use crate::import::geo::features::{Extent, Polyline};
use crate::text::limits;
use glam::DVec2;

/// The extract is drawn this many units across while its water is worked out.
const SPAN: f64 = 2000.0;
/// The water reaches this far past the extract's edges, in those units.
const OVERHANG: f32 = 8.0;
/// A shore that ends further inside the extract than this was not cut by its edge.
const DEEPEST_END: f32 = 300.0;
/// No more than about this many points of roads and buildings are asked.
const MOST_WITNESSES: usize = 500;
/// One island counts as much as so many of those points.
const ISLAND_WEIGHT: usize = 20;
/// One side must have this many times the votes of the other. Bridges and piers cast the rest.
const MAJORITY: usize = 3;

type OutlineAndHoles = (Polyline, Vec<Polyline>);

/// What an extract has round its waters.
pub struct Surroundings {
    extent: Extent,
    /// Points of roads and buildings.
    on_land: Vec<DVec2>,
}

impl Surroundings {
    pub fn of(data: &OsmData, built: &[&Way]) -> Self {
        let extent = match data.bounds {
            Some((bounds, _)) => bounds,
            None => Extent::around(data.nodes.values().copied()),
        };
        let points =
            built.iter().flat_map(|way| &way.nodes).filter_map(|&node| data.position(node));
        let points: Vec<_> = points.filter(|&at| extent.holds(Extent::of(&[at]))).collect();
        let step = points.len().div_ceil(MOST_WITNESSES).max(1);
        Self { extent, on_land: points.into_iter().step_by(step).collect() }
    }

    /// The outlines of the water within the extract, each with its holes, if its side can be told.
    pub fn water(
        &self,
        open: &[Polyline],
        outlines: &[Polyline],
        islands: &[Polyline],
    ) -> Option<Vec<OutlineAndHoles>> {
        let Extent { min, .. } = self.extent;
        let scale = SPAN / self.extent.size();
        if !scale.is_finite() || scale.min_element() <= 0.0 {
            return None;
        }
        let drawn = |points: &Polyline| -> Vec<Vec2> {
            let reach = DVec2::splat(1000.0 * SPAN);
            points.iter().map(|&at| ((at - min) * scale).clamp(-reach, reach).as_vec2()).collect()
        };
        let bounds = Bounds::of_size(Vec2::splat(SPAN as f32)).grown(OVERHANG);
        let mut rings: Vec<_> = outlines.iter().map(drawn).collect();
        for shore in open {
            rings.push(closed_outside(drawn(shore), bounds)?);
        }
        let islands: Vec<_> = islands.iter().map(drawn).collect();
        limits::check_crossings(rings.iter().chain(&islands)).ok()?;

        let one_side = Coast::new(&Region::alternating(&rings), bounds);
        // These are the votes on which side is the water. A `Coast` calls its inside land.
        let mut for_inside = 0;
        let mut for_outside = 0;
        let isles = Coast::new(&Region::alternating(&islands), bounds);
        for at in drawn(&self.on_land).into_iter().filter(|&at| !isles.is_land(at)) {
            if one_side.is_land(at) {
                for_outside += 1;
            } else {
                for_inside += 1;
            }
        }
        for island in islands.iter().filter(|island| bounds.contains(island[0])) {
            if one_side.is_land(island[0]) {
                for_inside += ISLAND_WEIGHT;
            } else {
                for_outside += ISLAND_WEIGHT;
            }
        }
        let water = if for_inside > MAJORITY * for_outside {
            one_side.regions().to_vec()
        } else if for_outside > MAJORITY * for_inside {
            Region::outside(one_side.regions(), bounds)
        } else {
            return None;
        };
        let in_degrees =
            |ring: &Vec<Vec2>| ring.iter().map(|at| at.as_dvec2() / scale + min).collect();
        let mut found = Vec::new();
        for region in Region::difference(&water, isles.regions()) {
            let holes: Vec<Polyline> = region.holes.iter().map(in_degrees).collect();
            found.push((in_degrees(&region.outline), holes));
        }
        Some(found)
    }
}

/// Closes a shore by a way that keeps outside the bounds, unless an end is well inside them.
fn closed_outside(mut shore: Vec<Vec2>, bounds: Bounds) -> Option<Vec<Vec2>> {
    const STEPS: u8 = 4;
    let ends = [shore[shore.len() - 1], shore[0]];
    if ends.iter().any(|&end| bounds.grown(-DEEPEST_END).contains(end)) {
        return None;
    }
    let centre = bounds.min.midpoint(bounds.max);
    let [out, back] = ends.map(|end| end - centre);
    let radius = out.length().max(back.length()) + bounds.size().length();
    for step in 0..=STEPS {
        let turn = Vec2::from_angle(out.angle_to(back) * f32::from(step) / f32::from(STEPS));
        shore.push(centre + turn.rotate(out.normalize()) * radius);
    }
    Some(shore)
}
