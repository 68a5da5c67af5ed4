//! From the islands of a map file to merged land.

use super::map::Island;
use super::{Fault, ensure, limits};
use crate::geometry::{Bounds, Coast, Region, Vec2, outline};

/// Land is kept this many metres past the map's edge, so that the cut is never seen or touched.
const OVERHANG: f32 = 40.0;

pub fn merge_islands(islands: &[Island], size: Vec2) -> Result<Coast, Fault> {
    let mut regions = Vec::new();
    for (index, island) in islands.iter().enumerate() {
        check_island(island).map_err(|fault| {
            fault.of(format!("island {}", index + 1)).under(index).under("islands")
        })?;
        regions.extend(Region::inside(&island.outline).without(&island.holes));
    }
    Ok(Coast::new(&regions, Bounds::of_size(size).grown(OVERHANG)))
}

fn check_island(island: &Island) -> Result<(), Fault> {
    check_outline(&island.outline).map_err(|fault| fault.under("outline"))?;
    for (index, hole) in island.holes.iter().enumerate() {
        check_outline(hole)
            .map_err(|fault| fault.of(format!("hole {}", index + 1)).under(index).under("holes"))?;
    }
    Ok(())
}

fn check_outline(points: &[Vec2]) -> Result<(), Fault> {
    for (index, &point) in points.iter().enumerate() {
        limits::check_point(point).map_err(|fault| fault.under(index))?;
    }
    let ring = outline::tidied(points);
    ensure!(ring.len() >= 3, "an outline needs at least 3 different points");
    if let Some(point) = outline::self_crossing(&ring) {
        return Err(Fault::new(format!("the outline crosses itself at {point:.1}")));
    }
    ensure!(outline::signed_area(&ring) > 0.0, "the outline encloses no area, or crosses itself");
    Ok(())
}
