//! The search for a way through water.

use super::bounds::Bounds;
use super::coast::Coast;
use super::distance_field::DistanceField;
use glam::{Vec2, vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A cell's side is at least this many metres, and a map's side has at most so many cells.
const FINEST_CELL: f32 = 6.0;
const MOST_CELLS: f32 = 400.0;
/// Within this many metres of the shore a way costs more, to keep it in open water.
const NEAR_SHORE: f32 = 32.0;
const STEPS: [(isize, isize); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// How much room there is everywhere on a map, on a grid.
#[derive(Debug)]
pub struct Waterways {
    field: DistanceField,
    bounds: Bounds,
}

/// The cost of reaching the nearest of some places, from everywhere. In open water it is metres.
pub struct CostField<'a> {
    waterways: &'a Waterways,
    costs: Vec<f32>,
}

impl Waterways {
    pub fn new(obstacles: &Coast, size: Vec2) -> Self {
        Self::with_cell(obstacles, size, FINEST_CELL.max(size.max_element() / MOST_CELLS))
    }

    /// Uses a finer grid, for questions that are asked once.
    pub fn fine(obstacles: &Coast, size: Vec2) -> Self {
        Self::with_cell(
            obstacles,
            size,
            (FINEST_CELL / 2.0).max(size.max_element() / MOST_CELLS / 3.0),
        )
    }

    fn with_cell(obstacles: &Coast, size: Vec2, cell: f32) -> Self {
        Self {
            field: DistanceField::new(obstacles.rings(), size, cell),
            bounds: Bounds::of_size(size),
        }
    }

    /// The side of a cell of the grid, in metres.
    pub fn cell(&self) -> f32 {
        self.field.cell
    }

    pub(super) fn grid(&self) -> &DistanceField {
        &self.field
    }

    pub(super) fn clearance_of(&self, cell: usize) -> f32 {
        self.field.distances[cell].min(self.to_edge(self.field.centre_of(cell)))
    }

    fn to_edge(&self, point: Vec2) -> f32 {
        point.min(self.bounds.max - point).min_element()
    }

    /// Roughly the metres to the nearest obstacle or edge; negative inside one.
    pub fn clearance(&self, point: Vec2) -> f32 {
        self.sample(&self.field.distances, point).min(self.to_edge(point))
    }

    /// Whether a straight line keeps this many metres from everything.
    pub fn is_clear(&self, from: Vec2, to: Vec2, room: f32) -> bool {
        let steps = (from.distance(to) / self.field.cell).ceil().max(1.0);
        (1..=steps as u32).all(|step| self.clearance(from.lerp(to, step as f32 / steps)) >= room)
    }

    /// Finds the cost of reaching the goals, each of which has a handicap in metres. Water with
    /// less than `room` is very costly rather than closed, so that a ship which is already there
    /// still finds her way out.
    pub fn cost_field(
        &self,
        goals: impl IntoIterator<Item = (Vec2, f32)>,
        room: f32,
    ) -> CostField<'_> {
        let field = &self.field;
        let cost_per_metre = |cell: usize| match self.clearance(field.centre_of(cell)) {
            clearance if clearance <= 0.0 => 60.0,
            clearance if clearance < room => 12.0,
            clearance => 1.0 + 0.8 * (1.0 - clearance / NEAR_SHORE).max(0.0),
        };
        let costs_per_metre: Vec<f32> = (0..field.distances.len()).map(cost_per_metre).collect();
        let mut costs = vec![f32::MAX; costs_per_metre.len()];
        // The bits of numbers that are not negative sort as the numbers do.
        let entry = |cost: f32, cell| Reverse((cost.to_bits(), cell));
        let mut open: BinaryHeap<_> =
            goals.into_iter().map(|(at, cost)| entry(cost, field.cell_at(at))).collect();
        while let Some(Reverse((bits, cell))) = open.pop() {
            let cost = f32::from_bits(bits);
            if cost > costs[cell] {
                continue;
            }
            costs[cell] = cost;
            for step in STEPS {
                let Some(next) = field.neighbour(cell, step) else { continue };
                let further = cost
                    + vec2(step.0 as f32, step.1 as f32).length()
                        * field.cell
                        * costs_per_metre[next];
                if further < costs[next] {
                    costs[next] = further;
                    open.push(entry(further, next));
                }
            }
        }
        CostField { waterways: self, costs }
    }

    /// A blend of the values in the four cells round a point.
    fn sample(&self, values: &[f32], point: Vec2) -> f32 {
        let field = &self.field;
        let place = (point / field.cell - 0.5).max(Vec2::ZERO);
        let corner = field.cell_at(place * field.cell);
        let blend = place.fract();
        let at = |step| values[field.neighbour(corner, step).unwrap_or(corner)];
        let row = |south| at((0, south)) + (at((1, south)) - at((0, south))) * blend.x;
        row(0) + (row(1) - row(0)) * blend.y
    }
}

impl CostField<'_> {
    pub fn cost(&self, from: Vec2) -> f32 {
        self.waterways.sample(&self.costs, from)
    }

    /// The centres of the cells along the cheapest way.
    pub fn way(&self, from: Vec2) -> impl Iterator<Item = Vec2> + '_ {
        let field = &self.waterways.field;
        let downhill = |&cell: &usize| {
            let around = STEPS.into_iter().filter_map(|step| field.neighbour(cell, step));
            around
                .min_by(|&a, &b| self.costs[a].total_cmp(&self.costs[b]))
                .filter(|&next| self.costs[next] < self.costs[cell])
        };
        std::iter::successors(Some(field.cell_at(from)), downhill).map(|cell| field.centre_of(cell))
    }

    /// The furthest point of the next stretch of the way that can be steered for directly.
    pub fn lead(&self, from: Vec2, room: f32) -> Vec2 {
        let room = room.min(self.waterways.clearance(from) * 0.8);
        let way: Vec<_> = self.way(from).take(24).collect();
        let direct =
            way.iter().skip(3).rev().find(|&&point| self.waterways.is_clear(from, point, room));
        // If no point is in plain sight, the fourth of the way will do.
        *direct.unwrap_or(&way[way.len().min(4) - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::region::Region;

    #[test]
    fn the_way_goes_round_a_wall_by_the_gap_that_is_wide_enough() {
        let wall = |north, south| {
            Region::inside(&Bounds { min: vec2(190.0, north), max: vec2(210.0, south) }.corners())
        };
        let size = Vec2::splat(400.0);
        let coast = Coast::new(&[wall(0.0, 96.0), wall(104.0, 300.0)], Bounds::of_size(size));
        let waterways = Waterways::new(&coast, size);
        let approach = waterways.cost_field([(vec2(300.0, 200.0), 0.0)], 9.0);
        let way: Vec<_> = approach.way(vec2(100.0, 200.0)).collect();
        assert!(
            way.iter().all(|&point| !coast.is_land(point))
                && way.iter().any(|point| point.y > 300.0)
        );
        assert!(way.last().unwrap().distance(vec2(300.0, 200.0)) < 6.0);
    }
}
