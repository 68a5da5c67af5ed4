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
    // An end may reach for another by half of its distance from the edge of the data.
    let inland = |end| near.max(0.5 * whole.depths(end).into_iter().fold(f64::MAX, f64::min));
    let exactly = join_within(lines, &|_| 0.0);
    let nearly = join_within(exactly, &|_| near);
    join_within(nearly, &inland)
}

/// `slack` gives the widest gap that may be bridged from an end.
fn join_within(lines: Vec<Polyline>, slack: &dyn Fn(DVec2) -> f64) -> Vec<Polyline> {
    let (mut chains, open): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| is_closed(line));
    let mut loose = LooseLines::new(open);
    for first in 0..loose.lines.len() {
        let mut chain = loose.take(first);
        if chain.is_empty() {
            continue;
        }
        // The chain is carried on from its end, and then from its start.
        for _ in 0..2 {
            loose.carry_on(&mut chain, slack);
            chain.reverse();
        }
        chains.push(chain);
    }
    chains
}

#[derive(Clone, Copy, PartialEq)]
struct LineEnd {
    line: usize,
    is_start: bool,
}

/// The lines that are not yet in a chain, which can be found by their ends.
struct LooseLines {
    /// A line that has been taken is left empty.
    lines: Vec<Polyline>,
    ends: RTree<GeomWithData<[f64; 2], LineEnd>>,
}

impl LooseLines {
    fn new(lines: Vec<Polyline>) -> Self {
        let ends = lines.iter().enumerate().flat_map(|(index, line)| Self::ends_of(index, line));
        Self { ends: RTree::bulk_load(ends.collect()), lines }
    }

    fn ends_of(line: usize, points: &[DVec2]) -> [GeomWithData<[f64; 2], LineEnd>; 2] {
        let end =
            |at: DVec2, is_start| GeomWithData::new(at.to_array(), LineEnd { line, is_start });
        [end(points[0], true), end(points[points.len() - 1], false)]
    }

    fn take(&mut self, index: usize) -> Polyline {
        let line = std::mem::take(&mut self.lines[index]);
        if !line.is_empty() {
            for end in Self::ends_of(index, &line) {
                self.ends.remove(&end);
            }
        }
        line
    }

    /// Adds the nearest line to the end of a chain, until that closes or no line is near enough.
    fn carry_on(&mut self, chain: &mut Polyline, slack: &dyn Fn(DVec2) -> f64) {
        while !is_closed(chain) {
            let (start, end) = (chain[0], chain[chain.len() - 1]);
            let slack = slack(end);
            let nearest = self.ends.nearest_neighbor(end.to_array()).copied();
            let gap =
                nearest.map_or(f64::MAX, |nearest| end.distance(DVec2::from(*nearest.geom())));
            if end.distance(start) <= slack.min(gap) {
                chain.push(start);
            } else if gap <= slack
                && let Some(nearest) = nearest
            {
                let mut line = self.take(nearest.data.line);
                if !nearest.data.is_start {
                    line.reverse();
                }
                chain.extend(line);
            } else {
                break;
            }
        }
    }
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

/// Closes an open chain. Each end runs out by the nearest side of the map, and the two are joined
/// round the outside.
fn closed(chain: &[Vec2], map: Bounds) -> Vec<Vec2> {
    let beyond = map.grown(0.01 * map.size().max_element());
    // This gives a side and the point beyond it. Each side comes just after the corner of the same number.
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
    let (from, out) = exit(chain[chain.len() - 1]);
    let (to, back) = exit(chain[0]);
    let corners = (1..=(to + 4 - from) % 4).map(|step| beyond.corners()[(from + step) % 4]);
    chain.iter().copied().chain([out]).chain(corners).chain([back]).collect()
}
