//! Land as a grid of samples, and the smooth coasts round it.

use super::bounds::Bounds;
use super::outline;
use super::region::Region;
use glam::{IVec2, Vec2, ivec2};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A value for each square of a grid, row by row from the north-west.
#[derive(Clone, Serialize, Deserialize)]
pub struct Raster<T> {
    size: IVec2,
    pub values: Vec<T>,
}

impl<T: Copy + PartialEq> Raster<T> {
    pub fn filled(size: IVec2, value: T) -> Self {
        let size = size.max(IVec2::ONE);
        Self { size, values: vec![value; size.element_product() as usize] }
    }

    pub fn of(size: IVec2, value: impl FnMut(IVec2) -> T) -> Self {
        let size = size.max(IVec2::ONE);
        Self { size, values: squares(IVec2::ZERO, size).map(value).collect() }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    fn index(&self, at: IVec2) -> Option<usize> {
        (at.cmpge(IVec2::ZERO) & at.cmplt(self.size))
            .all()
            .then(|| (at.y * self.size.x + at.x) as usize)
    }

    fn place(&self, index: usize) -> IVec2 {
        ivec2(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    pub fn get(&self, at: IVec2) -> Option<T> {
        self.index(at).map(|index| self.values[index])
    }

    pub fn set(&mut self, at: IVec2, value: T) {
        if let Some(index) = self.index(at) {
            self.values[index] = value;
        }
    }

    pub fn count(&self, value: T) -> usize {
        self.values.iter().filter(|&&other| other == value).count()
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Raster<U> {
        Raster { size: self.size, values: self.values.iter().copied().map(change).collect() }
    }

    /// Gives `with` to each connected patch of `value` that has fewer than so many squares.
    pub fn replace_specks(&mut self, value: T, fewest: usize, with: T) {
        let mut seen = vec![false; self.values.len()];
        for seed in 0..self.values.len() {
            if seen[seed] || self.values[seed] != value {
                continue;
            }
            seen[seed] = true;
            let mut open = VecDeque::from([seed]);
            let mut patch = Vec::new();
            while let Some(index) = open.pop_front() {
                // A patch that is large enough stays, so the rest of it need not be listed.
                if patch.len() < fewest {
                    patch.push(index);
                }
                let at = self.place(index);
                for next in STEPS.into_iter().filter_map(|step| self.index(at + step)) {
                    if self.values[next] == value && !seen[next] {
                        seen[next] = true;
                        open.push_back(next);
                    }
                }
            }
            if patch.len() < fewest {
                for index in patch {
                    self.values[index] = with;
                }
            }
        }
    }

    /// Gives each `blank` square within `reach` of another the value of the nearest. Returns the
    /// values that bordered on a blank.
    pub fn spread_into(&mut self, blank: T, reach: usize) -> Vec<T> {
        if !self.values.contains(&blank) {
            return Vec::new();
        }
        let borders_blank = |index: usize| {
            STEPS.iter().any(|&step| self.get(self.place(index) + step) == Some(blank))
        };
        let mut front: Vec<_> = (0..self.values.len())
            .filter(|&index| self.values[index] != blank && borders_blank(index))
            .collect();
        let rim = front.iter().map(|&index| self.values[index]).collect();
        for _ in 0..reach {
            let mut next_front = Vec::new();
            for index in front {
                for step in STEPS {
                    if let Some(next) = self.index(self.place(index) + step)
                        && self.values[next] == blank
                    {
                        self.values[next] = self.values[index];
                        next_front.push(next);
                    }
                }
            }
            front = next_front;
        }
        rim
    }
}

/// The squares from `min` up to but not including `max`, row by row.
pub fn squares(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| ivec2(x, y)))
}

impl Raster<bool> {
    /// Outlines the squares that are true, where a square is `side` metres. Stairs become slopes
    /// and curves, but a corner between two runs of `sharp` squares is kept. Returns `None` if that
    /// takes more than `most` points.
    pub fn regions(&self, side: Vec2, sharp: i32, most: usize) -> Option<Vec<Region>> {
        let mut walked = Raster::filled(self.size, false);
        let mut rings = Vec::new();
        let mut points = 0;
        for start in squares(IVec2::ZERO, self.size) {
            let has_north_shore = self.is_set(start) && !self.is_set(start - IVec2::Y);
            if !has_north_shore || walked.is_set(start) {
                continue;
            }
            let corners = self.walk_shore(start, &mut walked);
            let ring = outline::simplified(&self.smoothed(&corners, sharp), 0.45);
            points += ring.len();
            if points > most {
                return None;
            }
            rings.push(ring.into_iter().map(|at| at * side).collect());
        }
        let bounds = Bounds::of_size(self.size.as_vec2() * side);
        Some(Region::merge(&Region::alternating(&rings), bounds))
    }

    fn is_set(&self, at: IVec2) -> bool {
        self.get(at) == Some(true)
    }

    /// Walks east along the top of a square, and on round with the land to the right. Returns the
    /// corners, and marks in `walked` each square whose top it has passed along.
    fn walk_shore(&self, start: IVec2, walked: &mut Self) -> Vec<IVec2> {
        let mut corners = Vec::new();
        let mut at = start;
        let mut way = IVec2::X;
        loop {
            if way == IVec2::X {
                walked.set(at, true);
            }
            at += way;
            let right = way.perp();
            let is_land_ahead = |side: IVec2| self.is_set(at + (way + side - IVec2::ONE) / 2);
            if !is_land_ahead(right) {
                way = right;
                corners.push(at);
            } else if is_land_ahead(-right) {
                way = -right;
                corners.push(at);
            }
            if at == start && way == IVec2::X {
                return corners;
            }
        }
    }

    /// Cuts off each corner, unless it is on the grid's edge or both its runs are `sharp` squares
    /// long.
    fn smoothed(&self, corners: &[IVec2], sharp: i32) -> Vec<Vec2> {
        let mut ring = Vec::new();
        for (index, &at) in corners.iter().enumerate() {
            let previous = corners[(index + corners.len() - 1) % corners.len()];
            let next = corners[(index + 1) % corners.len()];
            let runs = [previous - at, next - at];
            let is_on_edge = at.min_element() == 0 || at.cmpeq(self.size).any();
            if is_on_edge || runs.iter().all(|run| run.abs().max_element() >= sharp) {
                ring.push(at.as_vec2());
            } else {
                for run in runs {
                    let cut = (run.as_vec2() / 2.0).clamp_length_max(sharp as f32 / 2.0);
                    ring.push(at.as_vec2() + cut);
                }
            }
        }
        ring.dedup();
        ring
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(regions: &[Region]) -> f64 {
        regions.iter().flat_map(Region::rings).map(outline::signed_area).sum()
    }

    #[test]
    fn a_block_keeps_its_corners_and_its_hole() {
        let within = |at: IVec2, from, to| at.min_element() >= from && at.max_element() < to;
        let frame = Raster::of(IVec2::splat(40), |at| within(at, 8, 40) && !within(at, 16, 24));
        let regions = frame.regions(Vec2::splat(2.0), 8, 99).unwrap();
        assert_eq!(area(&regions), 3840.0);
        assert_eq!(regions[0].outline.len(), 4);
        assert_eq!(regions[0].holes.len(), 1);
        assert!(frame.regions(Vec2::ONE, 8, 7).is_none());
    }

    #[test]
    fn a_disc_has_no_stairs() {
        let disc = Raster::of(IVec2::splat(100), |at| (at.as_vec2() - 49.5).length() < 40.0);
        let ring = &disc.regions(Vec2::ONE, 8, 999).unwrap()[0].outline;
        assert!(ring.iter().all(|at| (at.distance(Vec2::splat(50.0)) - 40.0).abs() < 0.7));
        let length: f32 = outline::edges(ring).map(|edge| edge.a.distance(edge.b)).sum();
        assert!((length / (80.0 * std::f32::consts::PI) - 1.0).abs() < 0.02, "{length}");
    }

    #[test]
    fn specks_go_and_blanks_take_after_their_neighbours() {
        let mut row = Raster { size: ivec2(9, 1), values: vec![0, 1, 1, 2, 1, 2, 2, 0, 0] };
        row.replace_specks(2, 2, 1);
        assert_eq!(row.spread_into(0, 1), [1, 2]);
        assert_eq!(row.values, [1, 1, 1, 1, 1, 2, 2, 2, 0]);
    }
}
