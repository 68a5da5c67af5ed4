//! The distance to the nearest shore, sampled on a grid.

use super::outline;
use super::segment::Segment;
use glam::{Vec2, vec2};

/// Metres to the shore from the centre of each cell of a grid: positive at sea, negative on land.
#[derive(Debug)]
pub struct DistanceField {
    pub columns: usize,
    pub rows: usize,
    /// The side of a cell, in metres.
    pub cell: f32,
    /// The distances run row by row from the north-west.
    pub distances: Vec<f32>,
}

impl DistanceField {
    /// The distance reported where there is no shore at all.
    const FAR: f32 = 30_000.0;

    /// Samples the land inside `rings`, which must not overlap, over a map of the given size.
    ///
    /// Cells on the shore learn their nearest edge directly, and two sweeps pass edges on from
    /// neighbour to neighbour. The time is linear in cells plus length of shore.
    pub fn new<'a>(rings: impl Iterator<Item = &'a [Vec2]>, size: Vec2, cell: f32) -> Self {
        let [columns, rows] = (size / cell).ceil().max(Vec2::ONE).to_array().map(|n| n as usize);
        let shore: Vec<_> = rings.flat_map(outline::edges).collect();
        let mut field = Self { columns, rows, cell, distances: vec![Self::FAR; columns * rows] };
        let mut nearest = vec![None; columns * rows];
        for edge in &shore {
            let steps = (edge.a.distance(edge.b) / cell * 2.0).ceil().max(1.0);
            for step in 0..=steps as u32 {
                let cell = field.cell_at(edge.a.lerp(edge.b, step as f32 / steps));
                field.try_edge(&mut nearest, cell, edge);
            }
        }
        let cells = 0..columns * rows;
        field.sweep(&mut nearest, cells.clone(), [(-1, 0), (-1, -1), (0, -1), (1, -1)]);
        field.sweep(&mut nearest, cells.clone().rev(), [(1, 0), (1, 1), (0, 1), (-1, 1)]);
        field.sweep(&mut nearest, cells, [(-1, 0), (-1, -1), (0, -1), (-1, 1)]);
        field.negate_land(&shore);
        field
    }

    /// The index of the cell that holds the point, or of the nearest one.
    pub fn cell_at(&self, point: Vec2) -> usize {
        let column = ((point.x / self.cell) as usize).min(self.columns - 1);
        let row = ((point.y / self.cell) as usize).min(self.rows - 1);
        row * self.columns + column
    }

    pub fn centre_of(&self, cell: usize) -> Vec2 {
        (vec2((cell % self.columns) as f32, (cell / self.columns) as f32) + 0.5) * self.cell
    }

    /// The cell so many columns and rows away, if it is on the grid.
    pub fn neighbour(&self, cell: usize, (east, south): (isize, isize)) -> Option<usize> {
        let column = (cell % self.columns).checked_add_signed(east)?;
        let row = (cell / self.columns).checked_add_signed(south)?;
        (column < self.columns && row < self.rows).then(|| row * self.columns + column)
    }

    /// Makes the edge the cell's nearest, if it is nearer than any so far.
    fn try_edge<'a>(
        &mut self,
        nearest: &mut [Option<&'a Segment>],
        cell: usize,
        edge: &'a Segment,
    ) {
        let distance = edge.distance_to(self.centre_of(cell));
        if distance < self.distances[cell] {
            self.distances[cell] = distance;
            nearest[cell] = Some(edge);
        }
    }

    fn sweep(
        &mut self,
        nearest: &mut [Option<&Segment>],
        cells: impl Iterator<Item = usize>,
        sources: [(isize, isize); 4],
    ) {
        for cell in cells {
            for source in sources {
                let edge = self.neighbour(cell, source).and_then(|source| nearest[source]);
                if let Some(edge) = edge
                    && nearest[cell] != Some(edge)
                {
                    self.try_edge(nearest, cell, edge);
                }
            }
        }
    }

    fn negate_land(&mut self, shore: &[Segment]) {
        // Marks the first cell east of each place where the shore crosses a row.
        let mut flips = vec![false; self.distances.len()];
        for edge in shore {
            let row_of = |y: f32| ((y / self.cell) as usize).min(self.rows - 1);
            for row in row_of(edge.a.y.min(edge.b.y))..=row_of(edge.a.y.max(edge.b.y)) {
                let Some(x) = edge.x_at((row as f32 + 0.5) * self.cell) else { continue };
                let column = (x / self.cell - 0.5).ceil() as usize;
                if column < self.columns {
                    flips[row * self.columns + column] ^= true;
                }
            }
        }
        for (row, flips) in self.distances.chunks_mut(self.columns).zip(flips.chunks(self.columns))
        {
            let mut ashore = false;
            for (distance, flip) in row.iter_mut().zip(flips) {
                ashore ^= flip;
                if ashore {
                    *distance = -*distance;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_match_a_search_of_every_edge() {
        let ring = [vec2(20.0, 20.0), vec2(80.0, 31.0), vec2(47.0, 45.0), vec2(60.0, 83.0)];
        let field = DistanceField::new([&ring[..]].into_iter(), Vec2::splat(100.0), 2.0);
        for (cell, &distance) in field.distances.iter().enumerate() {
            let point = field.centre_of(cell);
            let to_edges = outline::edges(&ring).map(|e| e.nearest_to(point).distance(point));
            let sign = if outline::encloses(outline::edges(&ring), point) { -1.0 } else { 1.0 };
            let exact = sign * to_edges.fold(f32::MAX, f32::min);
            assert!((distance - exact).abs() < 0.5, "at {point}: {distance} against {exact}");
        }
    }
}
