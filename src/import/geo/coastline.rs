//! Land from a coast that is written as lines.

use super::features::{Extent, Polyline};
use crate::geometry::{Bounds, Coast, Region, Vec2, outline};
use glam::DVec2;
use rstar::RTree;
use rstar::primitives::GeomWithData;

pub fn is_closed(chain: &[DVec2]) -> bool {
    chain.len() > 2 && chain.first() == chain.last()
}

/// Joins lines whose ends meet, and then bridges gaps: a coast does not stop in the middle of a map.
/// A line is turned round only if it must be.
pub fn join(lines: Vec<Polyline>) -> Vec<Polyline> {
    let whole = Extent::around(lines.iter().flatten().copied());
    let near = 2e-3 * whole.size().max_element();
    let inland = |end| near.max(0.5 * whole.depths(end).into_iter().fold(f64::MAX, f64::min));
    join_within(join_within(join_within(lines, &|_| 0.0), &|_| near), &inland)
}

fn join_within(lines: Vec<Polyline>, slack: &dyn Fn(DVec2) -> f64) -> Vec<Polyline> {
    let (mut chains, mut lines): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| is_closed(line));
    let ends = |line: &Polyline| [line[0], line[line.len() - 1]];
    let entries = |index: usize, line: &Polyline| {
        [0, 1].map(|end| GeomWithData::new(ends(line)[end].to_array(), (index, end)))
    };
    let mut loose = RTree::bulk_load(
        lines.iter().enumerate().flat_map(|(index, line)| entries(index, line)).collect(),
    );
    for first in 0..lines.len() {
        let mut take = |index: usize, loose: &mut RTree<_>| {
            let line = std::mem::take(&mut lines[index]);
            if !line.is_empty() {
                entries(index, &line).iter().for_each(|entry| _ = loose.remove(entry));
            }
            line
        };
        let mut chain = take(first, &mut loose);
        if chain.is_empty() {
            continue;
        }
        // On from its end, and then on from its start.
        for _ in 0..2 {
            while !is_closed(&chain) {
                let [start, end] = ends(&chain);
                let slack = slack(end);
                let next = loose.nearest_neighbor(end.to_array());
                let next = next.map(|next| (end.distance(DVec2::from(*next.geom())), next.data));
                let gap = next.map_or(f64::MAX, |(gap, _)| gap);
                match next {
                    _ if end.distance(start) <= slack.min(gap) => chain.push(start),
                    Some((_, (index, 0))) if gap <= slack => chain.extend(take(index, &mut loose)),
                    Some((_, (index, _))) if gap <= slack => {
                        chain.extend(take(index, &mut loose).into_iter().rev())
                    }
                    _ => break,
                }
            }
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

/// The land within `bounds`, which must hold the chains. Every coast has land on just one side:
/// inside a closed one, and on the left of an open one, whose ends run straight on out of the
/// bounds. Where they disagree, most win.
pub fn land(chains: &[Vec<Vec2>], bounds: Bounds) -> Vec<Region> {
    let is_open = |chain: &[Vec2]| chain.first() != chain.last();
    let rings = chains
        .iter()
        .map(|chain| if is_open(chain) { closed(chain, bounds) } else { chain.clone() });
    let inside = Coast::new(&Region::alternating(&rings.collect::<Vec<_>>()), bounds);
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

/// Out from each end by the nearest side of the map, and round the outside from one to the other.
fn closed(chain: &[Vec2], map: Bounds) -> Vec<Vec2> {
    let beyond = map.grown(0.01 * map.size().max_element());
    // Each side comes just after the corner of the same number.
    let exit = |at: Vec2| {
        let ways = [
            (at.y - map.min.y, at.with_y(beyond.min.y)),
            (map.max.x - at.x, at.with_x(beyond.max.x)),
            (map.max.y - at.y, at.with_y(beyond.max.y)),
            (at.x - map.min.x, at.with_x(beyond.min.x)),
        ];
        let side = (0..4).min_by(|&a, &b| ways[a].0.total_cmp(&ways[b].0)).unwrap_or(0);
        (side, ways[side].1)
    };
    let ((from, out), (to, back)) = (exit(chain[chain.len() - 1]), exit(chain[0]));
    let corners = (1..=(to + 4 - from) % 4).map(|step| beyond.corners()[(from + step) % 4]);
    chain.iter().copied().chain([out]).chain(corners).chain([back]).collect()
}
