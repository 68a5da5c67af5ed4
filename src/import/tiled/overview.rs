//! A Tiled map as its maker sees it, for someone who is to say what in it is land.

use super::drawing::Drawing;
use super::layer::{Content, Layer};
use super::look::{self, TileLook};
use super::{art, syntax};
use crate::geometry::{Bounds, Vec2};
use crate::import::assets::Art;
use crate::import::imported::ImportOptions;
use crate::text::{Result, Source, Warnings};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Overview {
    /// The map's size in metres, at the scale that was asked for.
    pub size: Vec2,
    /// The paths of the layers that could be land.
    pub layers: Vec<String>,
    /// The middle of each tile that shows, and its global id, from the bottom up.
    pub tiles: Vec<(Vec2, u32)>,
    pub tile_size: Vec2,
    pub art: Art,
}

impl Overview {
    pub fn of(source: &Source, options: &ImportOptions) -> Result<Self> {
        let root = syntax::read(source, "map")?;
        let warnings = &mut Warnings::default();
        let drawing = &Drawing::new(source, &root, options, warnings)?;
        let has_no_picture = |layer: &&Layer| !matches!(layer.content, Content::Image(_));
        let mut layers: Vec<_> = drawing.layers.iter().filter(has_no_picture).collect();
        let paths: IndexSet<_> = layers.iter().map(|layer| layer.path()).collect();
        // A click goes through whatever is not the ground that it was aimed at.
        layers.retain(|layer| layer.opacity > 0.0 && !layer.is_overlay());
        let looks = look::looks(drawing, &layers, &[]);
        let mut tiles = Vec::new();
        for layer in layers {
            for (cell, gid) in drawing.cells(layer) {
                if !matches!(looks.get(&gid.number()), Some(TileLook::Blank)) {
                    tiles.push((drawing.middle(layer, cell), gid.number()));
                }
            }
        }
        Ok(Self {
            size: drawing.size,
            layers: paths.into_iter().filter(|path| !path.is_empty()).collect(),
            tiles,
            tile_size: drawing.cell_size(),
            art: art::gather(drawing, true, warnings),
        })
    }

    /// The global id of the uppermost tile at a point.
    pub fn tile_at(&self, point: Vec2) -> Option<u32> {
        let reach = Bounds { min: point - self.tile_size / 2.0, max: point + self.tile_size / 2.0 };
        let near = self.tiles.iter().rev().filter(|(middle, _)| reach.contains(*middle));
        // The boxes of hexagons and diamonds overlap their neighbours'.
        let away = |middle: Vec2| ((middle - point) / self.tile_size).length();
        near.min_by(|a, b| away(a.0).total_cmp(&away(b.0))).map(|&(_, id)| id)
    }
}
