//! Land and water that are both drawn, as cells that tile an area. Nothing is known of what lies
//! round them, so it is never taken for the land round a lake.

use super::features::{Area, Extent, edges, total_area};
use glam::DVec2;
use std::collections::BTreeMap;

/// Fewer polygons than this are a lake and its islands.
const FEWEST_CELLS: usize = 6;
/// The least share of the cells' area that is water. With less, they are districts with lakes.
const LEAST_WATER: f64 = 0.2;
/// The least share of the water's edges that it has in common with other water.
const LEAST_SHARED: f64 = 0.2;
/// A rim that wanders further in than this share of the width or the height is not that of a box.
const DEEPEST_RIM: f64 = 0.15;

pub struct Mosaic {
    /// The box that the cells fill, if they fill one and land runs off its edge.
    pub filled: Option<Extent>,
}

impl Mosaic {
    pub fn of(land: &[Area], water: &[Area]) -> Option<Self> {
        let water_area = total_area(water);
        let has_enough_water = water_area >= LEAST_WATER * (water_area + total_area(land));
        if land.is_empty() || land.len() + water.len() < FEWEST_CELLS || !has_enough_water {
            return None;
        }
        let whole =
            Extent::around(land.iter().chain(water).flat_map(|cell| cell.outline.iter().copied()));
        // Corners that differ by less than this are the same one, rounded in two ways.
        let grain = 1e-6 * whole.size().max_element();
        let mut uses = BTreeMap::new();
        for (cells, is_land) in [(land, true), (water, false)] {
            for edge in cells.iter().flat_map(Area::rings).flat_map(|ring| edges(ring)) {
                let [a, b] =
                    edge.map(|at| ((at - whole.min) / grain).round().as_ivec2().to_array());
                if a != b {
                    let used: &mut EdgeUses = uses.entry([a.min(b), a.max(b)]).or_default();
                    used.land += u32::from(is_land);
                    used.water += u32::from(!is_land);
                }
            }
        }
        let water_edges = uses.values().filter(|used| used.water >= 1).count() as f64;
        let shared_edges = uses.values().filter(|used| used.water >= 2).count() as f64;
        if shared_edges <= LEAST_SHARED * water_edges {
            return None;
        }
        uses.retain(|_, used| used.land + used.water == 1);
        let rim =
            uses.keys().flatten().map(|&[x, y]| whole.min + DVec2::new(x.into(), y.into()) * grain);
        let has_land_on_rim = uses.values().any(|used| used.land == 1);
        Some(Self { filled: box_within(rim, whole).filter(|_| has_land_on_rim) })
    }
}

/// How many cells of each kind have an edge.
#[derive(Default)]
struct EdgeUses {
    land: u32,
    water: u32,
}

/// The box that is left when each side comes in past the points of the rim that are nearest to it.
fn box_within(rim: impl Iterator<Item = DVec2>, whole: Extent) -> Option<Extent> {
    let mut inward = [0.0_f64; 4];
    for at in rim {
        let depths = whole.depths(at);
        let side = (0..4).min_by(|&a, &b| depths[a].total_cmp(&depths[b]))?;
        if depths[side] > DEEPEST_RIM * whole.size()[side % 2] {
            return None;
        }
        inward[side] = inward[side].max(depths[side]);
    }
    Some(whole.widened(inward.map(|depth| -depth)))
}
