//! Stretches of water that are connected for a ship of some size.

use super::waterways::Waterways;
use glam::Vec2;

/// Each cell's basin. A passage is judged by its cells' centres, so one only just wide enough may
/// be taken as closed.
pub struct Basins<'a> {
    waterways: &'a Waterways,
    /// Each cell has its basin's label, or 0 if it has too little room.
    labels: Vec<u32>,
    /// The number of cells in each basin, by label.
    sizes: Vec<usize>,
}

impl Waterways {
    /// `room` is the metres of water wanted on each side.
    pub fn basins(&self, room: f32) -> Basins<'_> {
        let field = self.grid();
        // With half a cell of clearance on both sides, nothing can lie between two neighbours.
        let is_open = |cell: usize| self.clearance_of(cell) >= room.max(field.cell / 2.0);
        let mut labels = vec![0; field.distances.len()];
        let mut sizes = vec![0];
        for seed in (0..labels.len()).filter(|&cell| is_open(cell)) {
            if labels[seed] != 0 {
                continue;
            }
            let label = sizes.len() as u32;
            let mut to_visit = vec![seed];
            let mut size = 0;
            labels[seed] = label;
            while let Some(cell) = to_visit.pop() {
                size += 1;
                for step in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                    let Some(next) = field.neighbour(cell, step) else { continue };
                    if labels[next] == 0 && is_open(next) {
                        labels[next] = label;
                        to_visit.push(next);
                    }
                }
            }
            sizes.push(size);
        }
        Basins { waterways: self, labels, sizes }
    }
}

impl Basins<'_> {
    /// Whether one basin comes to both points, or to within a cell of them.
    pub fn connect(&self, from: Vec2, to: Vec2) -> bool {
        self.connect_within(from, to, 0.0)
    }

    /// Works like [`Self::connect`], except that coming within `reach` metres of `to` is enough.
    pub fn connect_within(&self, from: Vec2, to: Vec2, reach: f32) -> bool {
        let ours: Vec<_> = self.labels_near(from, 0.0).collect();
        self.labels_near(to, reach).any(|label| ours.contains(&label))
    }

    /// The centres of the cells of the largest basin.
    pub fn largest(&self) -> Vec<Vec2> {
        self.cells_of((1..self.sizes.len()).max_by_key(|&label| self.sizes[label]))
    }

    /// The centres of the cells of the basin that has the most water near a point.
    pub fn beside(&self, point: Vec2) -> Vec<Vec2> {
        /// Water counts for half as much at so many metres from the point.
        const NEAR: f32 = 300.0;
        let mut weights = vec![0.0; self.sizes.len()];
        for (cell, &label) in self.labels.iter().enumerate().filter(|&(_, &label)| label != 0) {
            let distance = self.waterways.grid().centre_of(cell).distance(point);
            weights[label as usize] += 1.0 / (1.0 + (distance / NEAR).powi(4));
        }
        self.cells_of((1..weights.len()).max_by(|&a, &b| f32::total_cmp(&weights[a], &weights[b])))
    }

    fn cells_of(&self, label: Option<usize>) -> Vec<Vec2> {
        let cells =
            (0..self.labels.len()).filter(|&cell| Some(self.labels[cell] as usize) == label);
        cells.map(|cell| self.waterways.grid().centre_of(cell)).collect()
    }

    fn labels_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = u32> + '_ {
        let field = self.waterways.grid();
        // A goal's ring may be far wider than its map, and no step beyond the grid finds a cell.
        let steps = ((reach / field.cell) as usize + 1).min(field.columns.max(field.rows)) as isize;
        let square =
            (-steps..=steps).flat_map(move |south| (-steps..=steps).map(move |east| (east, south)));
        let cells = square.filter_map(move |step| field.neighbour(field.cell_at(point), step));
        let near = cells
            .filter(move |&cell| field.centre_of(cell).distance(point) <= reach + 1.5 * field.cell);
        near.map(|cell| self.labels[cell]).filter(|&label| label != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Bounds, Coast, Region};
    use glam::vec2;

    #[test]
    fn a_reach_far_wider_than_the_map_costs_no_more_than_the_map() {
        let size = vec2(300.0, 60.0);
        let wall = Bounds { min: vec2(40.0, 0.0), max: vec2(60.0, 60.0) };
        let coast = Coast::new(&[Region::inside(&wall.corners())], Bounds::of_size(size));
        let waterways = Waterways::new(&coast, size);
        let basins = waterways.basins(3.0);
        let [west, east] = [vec2(20.0, 30.0), vec2(290.0, 30.0)];
        assert!(!basins.connect_within(west, east, 200.0));
        assert!(basins.connect_within(west, east, 1e8));
    }
}
