//! Joins lines end to end, across the date line too.

use super::features::{Extent, Polyline};
use super::projection::Projection;
use glam::DVec2;
use rstar::RTree;
use rstar::primitives::GeomWithData;

/// A coast that goes round the world further from the equator than this holds the pole. It is in
/// projected units, and is about 50°.
const POLAR: f64 = 58.0;

pub fn is_closed(chain: &[DVec2]) -> bool {
    chain.len() > 2 && chain.first() == chain.last()
}

/// Whether a chain ends where it began, one lap of the world further on.
pub fn circles_the_world(chain: &[DVec2], projection: Projection) -> bool {
    let travel = chain[chain.len() - 1] - chain[0];
    projection.lap().is_some_and(|lap| (travel.x.abs() - lap).abs() < 1e-6 && travel.y == 0.0)
}

/// Joins lines whose ends are the same point, and no others.
pub fn join_exactly(lines: Vec<Polyline>) -> Vec<Polyline> {
    join_within(lines, Projection::Flat, &|_| 0.0)
}

/// Joins lines whose ends meet, and then bridges gaps: a coast does not stop in the middle of a map.
/// A line is turned round only if it must be. An `extract` is known only within its edges, so a
/// coast that is not whole is first cut to them.
pub fn join(
    lines: Vec<Polyline>,
    projection: Projection,
    extract: Option<Extent>,
) -> Vec<Polyline> {
    let mut exactly = join_within(lines, projection, &|_| 0.0);
    if let Some(extract) = extract
        && !exactly.iter().all(|chain| is_closed(chain))
    {
        let inside: Vec<_> = exactly.iter().flat_map(|chain| clipped(chain, extract)).collect();
        if !inside.is_empty() {
            exactly = join_exactly(inside);
        }
    }
    gather(&mut exactly, projection);
    let whole = Extent::around(exactly.iter().flatten().copied());
    let near = 2e-3 * whole.size().max_element();
    // The whole world has no edge to the west or the east.
    let is_world = projection.lap().is_some_and(|lap| whole.size().x >= lap - near);
    let edges = if is_world { whole.widened([f64::MAX, 0.0, f64::MAX, 0.0]) } else { whole };
    // An end may reach for another by half of its distance from the edge of the data.
    let inland = |end| near.max(0.5 * edges.depths(end).into_iter().fold(f64::MAX, f64::min));
    let nearly = join_within(exactly, projection, &|_| near);
    let mut chains = join_within(nearly, projection, &inland);
    for chain in chains.iter_mut().filter(|chain| circles_the_world(chain, projection)) {
        put_pole_on_left(chain);
    }
    chains
}

/// Brings lines that lie on both sides of the date line, and nowhere else, to one side of it.
fn gather(lines: &mut [Polyline], projection: Projection) {
    let (Some(lap), Some(first)) = (projection.lap(), lines.first().map(|line| line[0].x)) else {
        return;
    };
    let shift = |line: &Polyline| projection.laps_towards(line[0].x, first);
    let moved = lines.iter().map(|line| Extent::of(line).moved(shift(line)));
    if Extent::union_of(moved).size().x >= lap / 2.0 {
        return;
    }
    for line in lines {
        let east = shift(line);
        for at in line {
            at.x += east;
        }
    }
}

fn put_pole_on_left(chain: &mut Polyline) {
    let south = Extent::of(chain).centre().y;
    let runs_east = chain[chain.len() - 1].x > chain[0].x;
    if south.abs() > POLAR && runs_east == (south > 0.0) {
        chain.reverse();
    }
}

/// The parts of a line that are within an extent.
fn clipped(line: &[DVec2], extent: Extent) -> Vec<Polyline> {
    let mut parts: Vec<Polyline> = Vec::new();
    for edge in line.windows(2) {
        let (a, b) = (edge[0], edge[1]);
        // These are the shares of the edge at which it enters the extent and leaves it.
        let mut enters = 0.0_f64;
        let mut leaves = 1.0_f64;
        for (from, to) in extent.depths(a).into_iter().zip(extent.depths(b)) {
            match (from < 0.0, to < 0.0) {
                (true, true) => leaves = 0.0,
                (true, false) => enters = enters.max(from / (from - to)),
                (false, true) => leaves = leaves.min(from / (from - to)),
                (false, false) => {}
            }
        }
        if enters >= leaves {
            continue;
        }
        let end = if leaves == 1.0 { b } else { a.lerp(b, leaves) };
        match parts.last_mut() {
            Some(part) if enters == 0.0 && part.last() == Some(&a) => part.push(end),
            _ => parts.push(vec![if enters == 0.0 { a } else { a.lerp(b, enters) }, end]),
        }
    }
    parts
}

/// `slack` gives the widest gap that may be bridged from an end.
fn join_within(
    lines: Vec<Polyline>,
    projection: Projection,
    slack: &dyn Fn(DVec2) -> f64,
) -> Vec<Polyline> {
    let (mut chains, open): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| is_closed(line));
    let mut loose = LooseLines::new(open, projection);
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
    projection: Projection,
}

impl LooseLines {
    fn new(lines: Vec<Polyline>, projection: Projection) -> Self {
        let ends = lines.iter().enumerate().flat_map(|(index, line)| Self::ends_of(index, line));
        Self { ends: RTree::bulk_load(ends.collect()), lines, projection }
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

    /// The loose end that is nearest to a point, with the gap to it and the whole laps east that
    /// bring it there.
    fn nearest(&self, to: DVec2) -> Option<(LineEnd, f64, DVec2)> {
        let home = self.projection.laps_towards(to.x, 0.0);
        let lap = self.projection.lap().unwrap_or(0.0);
        let from_lap = |laps: f64| {
            let copy = to + DVec2::X * laps;
            let end = self.ends.nearest_neighbor(copy.to_array())?;
            Some((end.data, copy.distance(DVec2::from(*end.geom())), DVec2::NEG_X * laps))
        };
        [0.0, home, home - lap, home + lap]
            .into_iter()
            .filter_map(from_lap)
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Adds the nearest line to the end of a chain, until that closes or no line is near enough.
    fn carry_on(&mut self, chain: &mut Polyline, slack: &dyn Fn(DVec2) -> f64) {
        while !is_closed(chain) && !circles_the_world(chain, self.projection) {
            let end = chain[chain.len() - 1];
            let start = chain[0] + DVec2::X * self.projection.laps_towards(chain[0].x, end.x);
            let slack = slack(end);
            let nearest = self.nearest(end);
            let gap = nearest.map_or(f64::MAX, |(_, gap, _)| gap);
            if end.distance(start) <= slack.min(gap) {
                chain.push(start);
                break;
            }
            let Some((nearest, _, shift)) = nearest.filter(|_| gap <= slack) else { break };
            let mut line = self.take(nearest.line);
            if !nearest.is_start {
                line.reverse();
            }
            chain.extend(line.into_iter().map(|at| at + shift));
        }
    }
}
