//! Land from a coast that is written as lines.

use crate::geometry::{Bounds, Coast, Region, Vec2, outline};

/// A loose end that is run out to the edge tries to miss so many of the largest islands.
const ISLANDS_AVOIDED: usize = 64;

/// The land within `bounds`, which must hold the chains. Every coast has land on just one side:
/// inside a closed one, and on the left of an open one, whose ends run straight on out of the
/// bounds. Where they disagree, most win.
pub fn land(chains: &[Vec<Vec2>], bounds: Bounds) -> Vec<Region> {
    let is_open = |chain: &[Vec2]| chain.first() != chain.last();
    let islands = chains.iter().filter(|chain| !is_open(chain));
    let mut islands: Vec<_> =
        islands.map(|island| Bounds::around(island.iter().copied())).collect();
    islands.sort_by(|a, b| b.size().length().total_cmp(&a.size().length()));
    islands.truncate(ISLANDS_AVOIDED);
    let rings = chains
        .iter()
        .map(|chain| if is_open(chain) { closed(chain, bounds, &islands) } else { chain.clone() });
    let inside = Coast::new(&Region::alternating(&rings.collect::<Vec<_>>()), bounds);
    // Each chain votes on whether `inside` is the land, by a point just landward of its longest edge.
    let vote = |chain: &Vec<Vec2>| {
        let edge =
            chain.windows(2).max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))?;
        // With y to the south, `perp` is to the right, and a positive area is on the right.
        let is_on_right = !is_open(chain) && outline::signed_area(chain) > 0.0;
        let side = (edge[1] - edge[0]).perp() * if is_on_right { 0.003 } else { -0.003 };
        let weight = if is_open(chain) { 3 } else { 2 };
        Some(if inside.is_land(edge[0].midpoint(edge[1]) + side) { weight } else { -weight })
    };
    if chains.iter().filter_map(vote).sum::<i32>() >= 0 {
        inside.regions().to_vec()
    } else {
        Region::outside(inside.regions(), bounds)
    }
}

/// Closes an open chain. Each end runs out by the nearest side of the map, or by one up to twice as
/// far if that misses the islands. The two are joined round the outside.
fn closed(chain: &[Vec2], map: Bounds, islands: &[Bounds]) -> Vec<Vec2> {
    let beyond = map.grown(0.01 * map.size().max_element());
    // This gives a side and the point beyond it. Each side comes just after the corner of the same number.
    let exit = |at: Vec2| {
        let ways = [
            (at.y - map.min.y, at.with_y(beyond.min.y)),
            (map.max.x - at.x, at.with_x(beyond.max.x)),
            (map.max.y - at.y, at.with_y(beyond.max.y)),
            (at.x - map.min.x, at.with_x(beyond.min.x)),
        ];
        let costs = ways.map(|(distance, out)| {
            let crosses = |island: &Bounds| {
                island.min.cmplt(at.max(out)).all() && island.max.cmpgt(at.min(out)).all()
            };
            if islands.iter().any(crosses) { 2.0 * distance } else { distance }
        });
        let side = (0..4).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
        (side, ways[side].1)
    };
    let (from, out) = exit(chain[chain.len() - 1]);
    let (to, back) = exit(chain[0]);
    let corners = (1..=(to + 4 - from) % 4).map(|step| beyond.corners()[(from + step) % 4]);
    chain.iter().copied().chain([out]).chain(corners).chain([back]).collect()
}
