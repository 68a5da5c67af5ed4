//! A Tiled map, with its groups flattened and its templates filled in.

use super::cells::{Chunk, Gid};
use super::element::Element;
use super::grid::{Grid, Shape};
use super::layer::{self, Content, Layer};
use super::library::Library;
use super::object::Tileset;
use crate::geometry::{Bounds, Heading, Vec2};
use crate::import::imported::{Grows, ImportOptions, Scale};
use crate::text::{Result, Source, Warnings, limits};
use glam::{Affine2, IVec2, Mat2};

/// The map property in which what Tiled cannot edit rides along, as JSON.
pub const EXTRAS: &str = "dead_reckoning";
pub const USUAL_METRES_PER_TILE: f32 = 16.0;

/// A Tiled map, with its groups flattened and its templates filled in.
pub struct Drawing<'a> {
    pub source: &'a Source,
    pub root: &'a Element,
    pub layers: Vec<Layer>,
    pub library: Library,
    pub grid: Grid,
    pub scale: Scale,
    /// From Tiled's pixels to the map's metres.
    pub to_metres: Affine2,
    /// Metres.
    pub size: Vec2,
}

impl<'a> Drawing<'a> {
    pub fn new(
        source: &'a Source,
        root: &'a Element,
        options: &ImportOptions,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let fail = |cause: String| source.diagnose(root.offset, cause);
        let grid = Grid::read(source, root)?;
        let (cell, properties) = (grid.cell, root.properties());
        let written =
            ["metres_per_tile", "meters_per_tile"].iter().find_map(|name| properties.get(name));
        let written = written.map(|text| {
            text.trim()
                .replace(',', ".")
                .parse()
                .map_err(|_| fail(format!("metres_per_tile is \"{text}\", not a number")))
        });
        let grows = if options.metres_per_tile.is_some() || written.is_some() {
            Grows::Never
        } else {
            Grows::IfItMust
        };
        let metres_per_tile =
            options.metres_per_tile.map(Ok).or(written).unwrap_or(Ok(USUAL_METRES_PER_TILE))?;
        limits::within("metres_per_tile", metres_per_tile, 0.01..=limits::MAP_SIDE)
            .map_err(|error| fail(error.to_string()))?;

        let mut library = Library::new(source, root)?;
        let layers = layer::flatten(source, root, grid.objects(), &mut library)?;
        for missing in library.missing() {
            warnings.add(|| missing.clone());
        }
        let declared = Bounds::of_size(grid.bounds(IVec2::ZERO, grid.count).max);
        let extent = if root.is_set("infinite") {
            drawn_extent(&layers, &grid).unwrap_or(declared)
        } else {
            declared
        };
        let scale = metres_per_tile / cell.x;
        let size = extent.size() * scale;
        if size.max_element() > limits::MAP_SIDE {
            return Err(fail(format!(
                "at {metres_per_tile} m a tile its size is {size}, past the limit of 20 km a side; give --metres-per-tile {}",
                (100.0 * metres_per_tile * limits::MAP_SIDE / size.max_element() - 1.0).floor()
                    / 100.0
            )));
        }
        let to_metres =
            Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-extent.min);
        let scale = Scale { flag: "--metres-per-tile", metres: metres_per_tile, grows };
        Ok(Self { source, root, layers, library, grid, scale, to_metres, size })
    }

    /// From a layer's pixels to the map's metres.
    pub fn placing(&self, layer: &Layer) -> Affine2 {
        self.to_metres * Affine2::from_translation(layer.offset)
    }

    /// A cell's width and height in metres.
    pub fn cell_size(&self) -> Vec2 {
        self.to_metres.transform_vector2(self.grid.cell)
    }

    /// A layer's cells that are not empty, in the order in which they are drawn.
    pub fn cells<'l>(&self, layer: &'l Layer) -> Box<dyn Iterator<Item = (IVec2, Gid)> + 'l> {
        let cells = layer.chunks().iter().flat_map(Chunk::cells);
        if self.grid.shape == Shape::Square {
            return Box::new(cells);
        }
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by_key(|&(cell, _)| self.grid.corner(cell).y as i64);
        Box::new(cells.into_iter())
    }

    /// From a tile's pixels to those of the box round its cell, on whose lower left corner it stands.
    pub fn tile_placing(&self, tileset: &Tileset, id: u32, gid: Gid) -> Affine2 {
        let (natural, is_hexagonal) = (tileset.tile_size(id), self.grid.is_hexagonal());
        let (gid, turn) = if is_hexagonal { gid.in_sixths() } else { (gid, 0.0) };
        let turned = if gid.is_transposed() { Vec2::new(natural.y, natural.x) } else { natural };
        let size = if tileset.fits_grid { self.grid.cell } else { turned };
        let corner = Vec2::Y * (self.grid.cell.y - size.y) + tileset.offset;
        let across = Heading::from_degrees(turn).direction().perp();
        let turning = Mat2::from_cols(across, across.perp());
        Affine2::from_mat2_translation(turning, corner + (size - turning * size) / 2.0)
            * Affine2::from_scale(size)
            * gid.flips()
            * Affine2::from_scale(natural.recip())
    }

    /// From a tile's pixels to its layer's.
    pub fn cell_placing(&self, cell: IVec2, tileset: &Tileset, id: u32, gid: Gid) -> Affine2 {
        Affine2::from_translation(self.grid.corner(cell)) * self.tile_placing(tileset, id, gid)
    }
}

/// An infinite map reaches as far as its chunks and its objects, in whole tiles.
fn drawn_extent(layers: &[Layer], grid: &Grid) -> Option<Bounds> {
    let cell = grid.cell;
    let corners = layers.iter().flat_map(|layer| -> Vec<Vec2> {
        match &layer.content {
            Content::Tiles(chunks) => chunks
                .iter()
                .flat_map(|chunk| grid.bounds(chunk.corner, chunk.size).corners())
                .collect(),
            Content::Objects(objects) => objects
                .iter()
                .flat_map(|object| object.bounds().corners())
                .map(|at| at + layer.offset)
                .collect(),
            Content::Image(_) => Vec::new(),
        }
    });
    let Bounds { min, max } = Bounds::around(corners);
    // Objects alone say nothing of where the sea ends.
    let has_cells = layers.iter().any(|layer| !layer.chunks().is_empty());
    let margin = if has_cells { Vec2::ZERO } else { ((max - min) * 0.25).max(cell * 8.0) };
    let (min, max) = (min - margin, max + margin);
    let step = if grid.shape == Shape::Square { cell } else { Vec2::ONE };
    min.cmplt(max)
        .all()
        .then(|| Bounds { min: (min / step).floor() * step, max: (max / step).ceil() * step })
}
