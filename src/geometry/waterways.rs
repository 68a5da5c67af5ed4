//! The search for a way through water.

use super::bounds::Bounds;
use super::coast::Coast;
use super::distance_field::DistanceField;
use glam::{Vec2, vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The finest cell, in metres, and the most cells along a side.
const FINEST: f32 = 6.0;
const MOST: f32 = 400.0;
/// Metres from the shore within which a way is made dearer, to keep it in open water.
const OFFING: f32 = 32.0;
const STEPS: [(isize, isize); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// How much room there is everywhere on a map, on a grid.
#[derive(Debug)]
pub struct Waterways {
    field: DistanceField,
    bounds: Bounds,
}

/// The cost of reaching the nearest of some places, from everywhere. In open water it is metres.
pub struct Approach<'a> {
    waterways: &'a Waterways,
    costs: Vec<f32>,
}

impl Waterways {
    pub fn new(obstacles: &Coast, size: Vec2) -> Self {
        Self::with_cell(obstacles, size, FINEST.max(size.max_element() / MOST))
    }

    /// On a finer grid, for questions that are asked once.
    pub fn fine(obstacles: &Coast, size: Vec2) -> Self {
        Self::with_cell(obstacles, size, (FINEST / 2.0).max(size.max_element() / MOST / 3.0))
    }

    fn with_cell(obstacles: &Coast, size: Vec2, cell: f32) -> Self {
        Self {
            field: DistanceField::new(obstacles.rings(), size, cell),
            bounds: Bounds::of_size(size),
        }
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

    /// Each goal has a handicap in metres. Water with less than `room` is very dear rather than
    /// closed, so that a ship which is already there still finds her way out.
    pub fn approach(
        &self,
        goals: impl IntoIterator<Item = (Vec2, f32)>,
        room: f32,
    ) -> Approach<'_> {
        let field = &self.field;
        let toll = |cell: usize| match self.clearance(field.centre_of(cell)) {
            clearance if clearance <= 0.0 => 60.0,
            clearance if clearance < room => 12.0,
            clearance => 1.0 + 0.8 * (1.0 - clearance / OFFING).max(0.0),
        };
        let tolls: Vec<f32> = (0..field.distances.len()).map(toll).collect();
        let mut costs = vec![f32::MAX; tolls.len()];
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
                let further =
                    cost + vec2(step.0 as f32, step.1 as f32).length() * field.cell * tolls[next];
                if further < costs[next] {
                    costs[next] = further;
                    open.push(entry(further, next));
                }
            }
        }
        Approach { waterways: self, costs }
    }

    /// A blend of the values in the four cells round a point.
    fn sample(&self, values: &[f32], point: Vec2) -> f32 {
        let field = &self.field;
        let place = (point / field.cell - 0.5).max(Vec2::ZERO);
        let (corner, blend) = (field.cell_at(place * field.cell), place.fract());
        let at = |step| values[field.neighbour(corner, step).unwrap_or(corner)];
        let row = |south| at((0, south)) + (at((1, south)) - at((0, south))) * blend.x;
        row(0) + (row(1) - row(0)) * blend.y
    }
}

impl Approach<'_> {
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
        let approach = waterways.approach([(vec2(300.0, 200.0), 0.0)], 9.0);
        let way: Vec<_> = approach.way(vec2(100.0, 200.0)).collect();
        assert!(
            way.iter().all(|&point| !coast.is_land(point))
                && way.iter().any(|point| point.y > 300.0)
        );
        assert!(way.last().unwrap().distance(vec2(300.0, 200.0)) < 6.0);
    }
}
