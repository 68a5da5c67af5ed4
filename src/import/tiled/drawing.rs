//! A whole Tiled map: its layers, its grid, and where its pixels lie in metres.

use super::cells::{Chunk, Gid};
use super::element::{Element, Properties};
use super::grid::{CellShape, Grid};
use super::layer::{self, Layer};
use super::library::Library;
use super::object::Tileset;
use crate::geometry::{Bounds, Heading, Vec2};
use crate::import::imported::{Enlarge, ImportOptions};
use crate::text::findings::{ImportFinding, MapScale};
use crate::text::{Diagnostic, Result, Source, Warnings, limits, names};
use glam::{Affine2, IVec2, Mat2};

/// The map property that holds, as JSON, whatever Tiled cannot edit.
pub const EXTRAS: &str = "dead_reckoning";
pub const USUAL_METRES_PER_TILE: f32 = 16.0;

/// A Tiled map, with its groups flattened and its templates filled in.
pub struct Drawing<'a> {
    pub source: &'a Source,
    pub root: &'a Element,
    /// The map's own properties.
    pub properties: Properties,
    pub layers: Vec<Layer>,
    pub library: Library,
    pub grid: Grid,
    pub scale: MapScale,
    pub enlarge: Enlarge,
    /// The transform from Tiled's pixels to the map's metres.
    pub to_metres: Affine2,
    /// The map's size in metres.
    pub size: Vec2,
}

impl<'a> Drawing<'a> {
    pub fn new(
        source: &'a Source,
        root: &'a Element,
        options: &ImportOptions,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        let grid = Grid::read(source, root)?;
        let mut library = Library::new(source, root, warnings)?;
        let properties = library.metadata(root).properties;
        let chosen_scale = match options.metres_per_tile {
            Some(asked) => Some(asked),
            None => written_scale(source, root, &properties)?,
        };
        let enlarge = if chosen_scale.is_some() { Enlarge::Never } else { Enlarge::IfNoRoom };
        let metres_per_tile = chosen_scale.unwrap_or(USUAL_METRES_PER_TILE);
        limits::within("metres_per_tile", metres_per_tile, 0.01..=limits::MAP_SIDE)
            .map_err(|error| source.diagnose(root.offset, error))?;

        let layers = layer::flatten(source, root, grid.objects(), &mut library)?;
        library.report(source, warnings);
        let declared = Bounds::of_size(grid.bounds(IVec2::ZERO, grid.count).max);
        let extent = if root.is_set("infinite") {
            drawn_extent(&layers, &grid).unwrap_or(declared)
        } else {
            declared
        };
        let metres_per_pixel = metres_per_tile / grid.cell.x;
        let size = extent.size() * metres_per_pixel;
        if size.max_element() > limits::MAP_SIDE {
            // One centimetre is taken off, so that rounding cannot carry the map past the limit.
            let centimetres = 100.0 * metres_per_tile * limits::MAP_SIDE / size.max_element() - 1.0;
            let most_per_tile = centimetres.floor() / 100.0;
            let too_large = ImportFinding::TilesTooLarge { metres_per_tile, size, most_per_tile };
            return Err(source.diagnose(root.offset, &too_large).with_finding(too_large));
        }
        let to_metres = Affine2::from_scale(Vec2::splat(metres_per_pixel))
            * Affine2::from_translation(-extent.min);
        let scale = MapScale::MetresPerTile(metres_per_tile);
        Ok(Self {
            source,
            root,
            properties,
            layers,
            library,
            grid,
            scale,
            enlarge,
            to_metres,
            size,
        })
    }

    /// Whether this game wrote the file.
    pub fn is_exported(&self) -> bool {
        self.properties.get(EXTRAS).is_some()
    }

    /// The transform from a layer's pixels to the map's metres.
    pub fn placing(&self, layer: &Layer) -> Affine2 {
        self.to_metres * Affine2::from_translation(layer.offset)
    }

    /// A cell's width and height in metres.
    pub fn cell_size(&self) -> Vec2 {
        self.to_metres.transform_vector2(self.grid.cell)
    }

    /// The layers with these names, from the bottom up. A group's name stands for all its layers.
    pub fn layers_called(&self, wanted: &[String]) -> Result<Vec<&Layer>> {
        let is_called = |layer: &Layer, name: &str| {
            names::same(&layer.path(), name)
                || layer.lineage.iter().any(|metadata| names::same(&metadata.name, name))
        };
        for name in wanted {
            if !self.layers.iter().any(|layer| is_called(layer, name)) {
                let paths: Vec<_> = self.layers.iter().map(Layer::path).collect();
                let cause = names::unknown("layer", name, paths.iter().map(String::as_str));
                return Err(Diagnostic::in_file(&self.source.name, cause));
            }
        }
        let is_wanted = |layer: &&Layer| wanted.iter().any(|name| is_called(layer, name));
        Ok(self.layers.iter().filter(is_wanted).collect())
    }

    /// The middle of one of a layer's cells, in metres.
    pub fn middle(&self, layer: &Layer, cell: IVec2) -> Vec2 {
        self.placing(layer).transform_point2(self.grid.corner(cell) + self.grid.cell / 2.0)
    }

    /// The share of the map that so many cells cover.
    pub fn share(&self, cells: usize) -> f32 {
        let is_infinite = self.root.is_set("infinite");
        let all =
            if is_infinite { self.size / self.cell_size() } else { self.grid.count.as_vec2() };
        cells as f32 / all.element_product()
    }

    /// A layer's cells that are not empty, in the order in which they are drawn.
    pub fn cells<'l>(&self, layer: &'l Layer) -> Box<dyn Iterator<Item = (IVec2, Gid)> + 'l> {
        let cells = layer.chunks().iter().flat_map(Chunk::cells);
        if self.grid.shape == CellShape::Square {
            return Box::new(cells);
        }
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by_key(|&(cell, _)| self.grid.corner(cell).y as i64);
        Box::new(cells.into_iter())
    }

    /// The transform from a tile's pixels to those of the box round its cell, on whose lower left corner it stands.
    pub fn tile_placing(&self, tileset: &Tileset, id: u32, gid: Gid) -> Affine2 {
        let natural = tileset.tile_size(id);
        let (gid, turn) = if self.grid.is_hexagonal() { gid.in_sixths() } else { (gid, 0.0) };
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

    /// The transform from a tile's pixels to its layer's.
    pub fn cell_placing(&self, cell: IVec2, tileset: &Tileset, id: u32, gid: Gid) -> Affine2 {
        Affine2::from_translation(self.grid.corner(cell)) * self.tile_placing(tileset, id, gid)
    }
}

/// The metres to a tile that the map's own property gives. A comma may be its decimal point.
fn written_scale(source: &Source, root: &Element, properties: &Properties) -> Result<Option<f32>> {
    let Some(text) = properties.get("metres_per_tile").or(properties.get("meters_per_tile")) else {
        return Ok(None);
    };
    text.trim().replace(',', ".").parse().map(Some).map_err(|_| {
        source.diagnose(root.offset, format!("metres_per_tile is \"{text}\", not a number"))
    })
}

/// An infinite map reaches as far as its chunks and its objects, in whole tiles.
fn drawn_extent(layers: &[Layer], grid: &Grid) -> Option<Bounds> {
    let mut corners = Vec::new();
    for layer in layers {
        // A layer that is nudged by a few pixels does not make the map larger.
        let shift = (layer.offset / grid.cell).round() * grid.cell;
        for chunk in layer.chunks() {
            corners.extend(grid.bounds(chunk.corner, chunk.size).corners().map(|at| at + shift));
        }
        for object in layer.objects() {
            corners.extend(object.bounds().corners().map(|at| at + layer.offset));
        }
    }
    let drawn = Bounds::around(corners);
    // Objects alone say nothing of where the sea ends.
    let has_cells = layers.iter().any(|layer| !layer.chunks().is_empty());
    let margin =
        if has_cells { Vec2::ZERO } else { ((drawn.max - drawn.min) * 0.25).max(grid.cell * 8.0) };
    let min = drawn.min - margin;
    let max = drawn.max + margin;
    if !min.cmplt(max).all() {
        return None;
    }
    let step = if grid.shape == CellShape::Square { grid.cell } else { Vec2::ONE };
    Some(Bounds { min: (min / step).floor() * step, max: (max / step).ceil() * step })
}
