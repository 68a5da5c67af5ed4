//! Where a map's cells lie, in each of Tiled's orientations.

use super::element::Element;
use crate::geometry::{Bounds, Vec2, vec2};
use crate::text::{Result, Source, names};
use glam::{Affine2, IVec2, Mat2};

/// A map's grid. Its lengths are in pixels, as Tiled shows the map.
pub struct Grid {
    /// The box round one cell.
    pub cell: Vec2,
    pub shape: CellShape,
    /// Columns and rows, as the map declares them.
    pub count: IVec2,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CellShape {
    Square,
    /// Diamonds, with the first at the top.
    Isometric,
    /// Every other column or row is moved half a cell.
    Staggered {
        /// This is 0 if columns are moved, and 1 if rows are.
        axis: usize,
        /// The columns or rows that are moved have numbers of this parity.
        parity: i32,
        /// A cell is a hexagon with two straight sides of this length, or with none a diamond.
        side: f32,
    },
}

impl Grid {
    pub fn read(source: &Source, map: &Element) -> Result<Self> {
        let fail = |cause: String| source.diagnose(map.offset, cause);
        let mut cell = map.pair(source, "tilewidth", "tileheight")?;
        let is = |key, value| map.attribute(key).is_some_and(|found| names::same(found, value));
        let staggered = |side: f32| {
            let axis = usize::from(!is("staggeraxis", "x"));
            CellShape::Staggered {
                axis,
                parity: (!is("staggerindex", "even")).into(),
                side: side.min(cell[axis]).max(0.0),
            }
        };
        let shape = match names::folded(map.attribute("orientation").unwrap_or("orthogonal"))
            .as_str()
        {
            "orthogonal" => CellShape::Square,
            "isometric" => CellShape::Isometric,
            "staggered" => staggered(0.0),
            "hexagonal" => staggered(map.number(source, "hexsidelength")?.unwrap_or(0.0)),
            other => {
                return Err(fail(format!(
                    "{other:.40} maps are not supported; make it orthogonal, isometric, staggered or hexagonal"
                )));
            }
        };
        if let CellShape::Staggered { axis, side, .. } = shape {
            // Tiled draws each slanting part on whole pixels, and the straight sides as they are.
            let straight = Vec2::AXES[axis] * side;
            cell = ((cell - straight) / 2.0).floor() * 2.0 + straight;
        }
        if cell.min_element() < 1.0 {
            return Err(fail(
                "the map needs a tilewidth and a tileheight of at least 1".to_owned(),
            ));
        }
        Ok(Self { cell, shape, count: map.pair(source, "width", "height")?.as_ivec2() })
    }

    /// The upper left corner of the box round a cell.
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        let at = cell.as_vec2();
        match self.shape {
            CellShape::Square => at * self.cell,
            CellShape::Isometric => {
                vec2(at.x - at.y + self.count.y as f32 - 1.0, at.x + at.y) * self.cell / 2.0
            }
            CellShape::Staggered { axis, parity, side } => {
                let mut corner = at * self.cell;
                corner[axis] = at[axis] * (side + ((self.cell[axis] - side) / 2.0).floor());
                corner[1 - axis] += f32::from(cell[axis] & 1 == parity) * self.cell[1 - axis] / 2.0;
                corner
            }
        }
    }

    /// Whether cells side by side in a row make one figure of four corners.
    pub fn has_straight_rows(&self) -> bool {
        matches!(self.shape, CellShape::Square | CellShape::Isometric)
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.shape, CellShape::Staggered { side, .. } if side > 0.0)
    }

    /// The outline of so many cells along a row, which must be one unless rows are straight.
    pub fn outline(&self, first: IVec2, length: i32) -> Vec<Vec2> {
        let start = self.corner(first);
        let end = self.corner(first + IVec2::X * (length - 1));
        let size = self.cell;
        match self.shape {
            CellShape::Square => Bounds { min: start, max: end + size }.corners().into(),
            CellShape::Isometric => vec![
                start + size * vec2(0.5, 0.0),
                end + size * vec2(1.0, 0.5),
                end + size * vec2(0.5, 1.0),
                start + size * vec2(0.0, 0.5),
            ],
            CellShape::Staggered { axis, side, .. } => {
                let tip = ((size[axis] - side) / 2.0).floor();
                // A point is so many pixels along the axis, and a share of the way across it.
                let point = |along: f32, share: f32| {
                    let across = share * size[1 - axis];
                    start + if axis == 0 { vec2(along, across) } else { vec2(across, along) }
                };
                vec![
                    point(0.0, 0.5),
                    point(tip, 0.0),
                    point(tip + side, 0.0),
                    point(2.0 * tip + side, 0.5),
                    point(tip + side, 1.0),
                    point(tip, 1.0),
                ]
            }
        }
    }

    /// The box round a block of cells.
    pub fn bounds(&self, first: IVec2, count: IVec2) -> Bounds {
        let last = first + count - 1;
        // On a staggered grid, the second row or column may stand out further than the first.
        let ends = |axis: usize| [first[axis], (first[axis] + 1).min(last[axis]), last[axis]];
        let cells = ends(0).into_iter().flat_map(|x| ends(1).map(|y| IVec2::new(x, y)));
        let Bounds { min, max } = Bounds::around(cells.map(|cell| self.corner(cell)));
        Bounds { min, max: max + self.cell }
    }

    /// The transform from the coordinates in which objects are written to those in which they are shown.
    pub fn objects(&self) -> Affine2 {
        if self.shape == CellShape::Isometric {
            slant(self.cell, self.count.y as f32)
        } else {
            Affine2::IDENTITY
        }
    }
}

/// On an isometric grid of so many rows, both axes of an object count a cell as its height.
pub fn slant(cell: Vec2, rows: f32) -> Affine2 {
    let across = cell.x / cell.y / 2.0;
    Affine2::from_mat2_translation(
        Mat2::from_cols(vec2(across, 0.5), vec2(-across, 0.5)),
        Vec2::X * rows * cell.x / 2.0,
    )
}
