//! A Tiled map, with its groups flattened and its templates filled in.

use super::element::Element;
use super::layer::{self, Content, Layer};
use super::library::Library;
use crate::geometry::{Bounds, Vec2};
use crate::import::imported::ImportOptions;
use crate::text::{Result, Source, Warnings, limits};
use glam::Affine2;

/// The map property in which what Tiled cannot edit rides along, as JSON.
pub const EXTRAS: &str = "dead_reckoning";
pub const USUAL_METRES_PER_TILE: f32 = 16.0;

/// A Tiled map, with its groups flattened and its templates filled in.
pub struct Drawing<'a> {
    pub source: &'a Source,
    pub root: &'a Element,
    pub layers: Vec<Layer>,
    pub library: Library,
    /// Pixels.
    pub cell: Vec2,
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
        if let Some(layout) = root
            .attribute("orientation")
            .filter(|&layout| !layout.eq_ignore_ascii_case("orthogonal"))
        {
            return Err(fail(format!(
                "{layout} maps are not supported; set the map's orientation to orthogonal"
            )));
        }
        let cell = root.pair(source, "tilewidth", "tileheight")?;
        if cell.min_element() < 1.0 {
            return Err(fail(
                "the map needs a tilewidth and a tileheight of at least 1".to_owned(),
            ));
        }
        let properties = root.properties();
        let written =
            ["metres_per_tile", "meters_per_tile"].iter().find_map(|name| properties.get(name));
        let written = written.map(|text| {
            text.trim()
                .replace(',', ".")
                .parse()
                .map_err(|_| fail(format!("metres_per_tile is \"{text}\", not a number")))
        });
        let metres_per_tile =
            options.metres_per_tile.map(Ok).or(written).unwrap_or(Ok(USUAL_METRES_PER_TILE))?;
        limits::within("metres_per_tile", metres_per_tile, 0.01..=limits::MAP_SIDE)
            .map_err(|error| fail(error.to_string()))?;

        let mut library = Library::new(source, root)?;
        let layers = layer::flatten(source, root, &mut library)?;
        for missing in library.missing() {
            warnings.add(|| missing.clone());
        }
        let declared = Bounds::of_size(root.pair(source, "width", "height")? * cell);
        let extent = if root.is_set("infinite") {
            drawn_extent(&layers, cell).unwrap_or(declared)
        } else {
            declared
        };
        let scale = metres_per_tile / cell.x;
        let size = extent.size() * scale;
        if size.max_element() > limits::MAP_SIDE {
            return Err(fail(format!(
                "at {metres_per_tile} m a tile its size is {size}, past the limit of 20 km a side; lower --metres-per-tile"
            )));
        }
        let to_metres =
            Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-extent.min);
        Ok(Self { source, root, layers, library, cell, to_metres, size })
    }

    /// From a layer's pixels to the map's metres.
    pub fn placing(&self, layer: &Layer) -> Affine2 {
        self.to_metres * Affine2::from_translation(layer.offset)
    }
}

/// An infinite map reaches as far as its chunks and its objects, in whole tiles.
fn drawn_extent(layers: &[Layer], cell: Vec2) -> Option<Bounds> {
    let corners = layers.iter().flat_map(|layer| -> Vec<Vec2> {
        match &layer.content {
            Content::Tiles(chunks) => chunks
                .iter()
                .flat_map(|chunk| [chunk.corner, chunk.corner + chunk.size])
                .map(|at| at.as_vec2() * cell)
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
    min.cmplt(max)
        .all()
        .then(|| Bounds { min: (min / cell).floor() * cell, max: (max / cell).ceil() * cell })
}
