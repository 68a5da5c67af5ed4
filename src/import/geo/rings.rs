//! Polygons from rings that are written with nothing to say which hole is in which outline.

use super::collector::{Collector, Fault, FeatureTraits, Read};
use super::features::{Extent, Polyline, area, edges};
use crate::text::limits;
use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// The most edges that are gone through to place the holes of one file, which is a second or two.
const MOST_WORK: usize = 20 * limits::COUNTED;

/// Gives each hole to the smallest outline that holds it. A hole that is in none was wound or marked
/// the wrong way, and is an outline. Every ring must have at least three points.
pub fn add_polygons(
    offset: usize,
    mut outlines: Vec<Polyline>,
    holes: Vec<Polyline>,
    traits: &FeatureTraits,
    found: &mut Collector<'_>,
) -> Read {
    let boxes = outlines.iter().enumerate().map(|(index, outline)| {
        let Extent { min, max } = Extent::of(outline);
        GeomWithData::new(Rectangle::from_corners(min.to_array(), max.to_array()), index)
    });
    let boxes = RTree::bulk_load(boxes.collect());
    let areas: Vec<_> = outlines.iter().map(|outline| area(outline)).collect();
    let mut holes_in = vec![Vec::new(); outlines.len()];
    for hole in holes {
        let extent = Extent::of(&hole);
        let centre = AABB::from_point(extent.centre().to_array());
        let mut around: Vec<_> =
            boxes.locate_in_envelope_intersecting(centre).map(|outline| outline.data).collect();
        found.ring_work += around.len();
        let hole_area = area(&hole);
        around.retain(|&index| areas[index] > hole_area);
        around.sort_by(|&a, &b| areas[a].total_cmp(&areas[b]));
        // A hole may touch its outline at a corner, but not in the middle of an edge.
        let on_hole = hole[0].midpoint(hole[1]);
        let owner = around.into_iter().find(|&index| {
            found.ring_work += outlines[index].len();
            found.ring_work <= MOST_WORK && encloses(&outlines[index], on_hole)
        });
        if found.ring_work > MOST_WORK {
            return Err(Fault::at(
                offset,
                "this has too many holes in too long an outline; simplify it",
            ));
        }
        if let Some(owner) = owner {
            holes_in[owner].push(hole);
        } else {
            outlines.push(hole);
            holes_in.push(Vec::new());
        }
    }
    for (outline, holes) in outlines.into_iter().zip(holes_in) {
        found.area(offset, outline, holes, traits);
    }
    Ok(())
}

fn encloses(ring: &[DVec2], point: DVec2) -> bool {
    let passes_to_the_east = |[a, b]: &[DVec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(ring).filter(passes_to_the_east).count() % 2 == 1
}
