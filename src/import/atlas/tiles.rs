//! The stored shores. They are kept at three levels of detail, and each level is cut into square
//! tiles, of which only those that are asked for are decoded.

use super::data;
use crate::import::geo::Extent;
use glam::{DVec2, IVec2, dvec2};
use serde::Deserialize;
use std::sync::LazyLock;

/// The world is a square that reaches so many projected degrees each way from its middle.
const HALF_WORLD: f64 = 180.0;
/// Antarctica is drawn on to so many projected degrees south, which is beyond any frame's margin.
const BEYOND_THE_POLE: f64 = 270.0;
/// The projected degrees by which each level but the finest may stray from the true shore.
const COARSE_SLACKS: [f64; 2] = [0.12, 0.02];

/// The levels as `scripts/atlas.py` writes them, with the coarsest first.
static LEVELS: LazyLock<[Level<'static>; 3]> = LazyLock::new(|| {
    postcard::from_bytes(data::shores()).expect("the shores are as scripts/atlas writes them")
});

#[derive(Deserialize)]
struct Level<'a> {
    tiles_across: u16,
    /// The bytes of each [`Tile`], row by row from the north-west. A tile of open sea has none.
    #[serde(borrow)]
    tiles: Vec<&'a [u8]>,
}

#[derive(Deserialize)]
struct Tile {
    steps_across: u16,
    /// Each point is a move from the one before, and the first is from the north-west corner.
    rings: Vec<Vec<[i32; 2]>>,
}

#[derive(Clone, Copy)]
pub struct ShorePoint {
    pub at: DVec2,
    /// Whether the point is on its tile's edge, where it must meet the next tile's land.
    pub is_on_seam: bool,
}

/// The rings of the tiles that an extent touches, at the coarsest level that strays by no more than
/// `slack` degrees. Land is what lies inside an odd number of them.
pub fn rings(extent: Extent, slack: f64) -> impl Iterator<Item = Vec<ShorePoint>> {
    let level = &LEVELS[COARSE_SLACKS.iter().filter(|&&strays| strays > slack).count()];
    let [first, last] = [extent.min, extent.max]
        .map(|at| ((at + HALF_WORLD) / level.tile_side()).floor().as_ivec2());
    let rows = first.y.max(0)..=last.y.min(i32::from(level.tiles_across) - 1);
    rows.flat_map(move |row| (first.x..=last.x).flat_map(move |column| level.rings(column, row)))
}

impl Level<'_> {
    fn tile_side(&self) -> f64 {
        2.0 * HALF_WORLD / f64::from(self.tiles_across)
    }

    /// The columns go on round the world, both ways.
    fn rings(&self, column: i32, row: i32) -> Vec<Vec<ShorePoint>> {
        let across = i32::from(self.tiles_across);
        let index = row * across + column.rem_euclid(across);
        let bytes = self.tiles[index as usize];
        if bytes.is_empty() {
            return Vec::new();
        }
        let tile: Tile = postcard::from_bytes(bytes).expect("a tile is as scripts/atlas writes it");
        let corner = dvec2(column.into(), row.into());
        let mut steps = IVec2::ZERO;
        let mut next_point = |&step: &[i32; 2]| {
            steps += IVec2::from(step);
            let in_tiles = corner + steps.as_dvec2() / f64::from(tile.steps_across);
            let mut at = in_tiles * self.tile_side() - HALF_WORLD;
            if at.y >= HALF_WORLD {
                at.y = BEYOND_THE_POLE;
            }
            let is_on_seam =
                steps.min_element() == 0 || steps.max_element() == i32::from(tile.steps_across);
            ShorePoint { at, is_on_seam }
        };
        tile.rings.iter().map(|ring| ring.iter().map(&mut next_point).collect()).collect()
    }
}
