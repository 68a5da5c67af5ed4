//! A map's own pictures, as rectangles to draw.

use super::drawing::Drawing;
use super::layer::{Content, Layer};
use super::object::{ObjectFigure, PictureFile, Tileset};
use super::pieces;
use crate::geometry::{Bounds, Vec2};
use crate::import::assets::{Art, Sprite};
use crate::text::{Diagnostic, Warnings};
use glam::Affine2;
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

/// Any tiles past this many are left undrawn.
const MOST_SPRITES: usize = 2_000_000;

/// Warns of pictures that cannot be drawn. The rest are gathered only if they are `wanted`.
pub fn gather(drawing: &Drawing<'_>, wanted: bool, warnings: &mut Warnings) -> Art {
    let mut gatherer = SpriteGatherer {
        drawing,
        pictures: IndexMap::new(),
        sprites: Vec::new(),
        room: if wanted { MOST_SPRITES } else { 0 },
    };
    let mut layers = Vec::new();
    for layer in drawing.layers.iter().filter(|layer| layer.opacity > 0.0) {
        layers.push(gatherer.sprites_of(layer));
    }
    if wanted && gatherer.room == 0 {
        let cause = "only its first 2,000,000 tiles are drawn, though all count for its land";
        warnings.add(|| Diagnostic::in_file(&drawing.source.name, cause));
    }
    for (path, size) in &gatherer.pictures {
        if let Err(fault) = size {
            let cause = format!("the image {} {fault}, so its tiles are not drawn", path.display());
            warnings.add(|| Diagnostic::in_file(&drawing.source.name, cause));
        }
    }
    Art { pictures: gatherer.pictures.into_keys().collect(), layers }
}

struct SpriteGatherer<'a> {
    drawing: &'a Drawing<'a>,
    /// Each picture that has been met, with its size or with why it cannot be drawn.
    pictures: IndexMap<PathBuf, Result<Vec2, &'static str>>,
    /// The sprites of the layer that is being gathered.
    sprites: Vec<Sprite>,
    /// How many more sprites may be kept.
    room: usize,
}

impl SpriteGatherer<'_> {
    fn sprites_of(&mut self, layer: &Layer) -> Vec<Sprite> {
        let drawing = self.drawing;
        if let Content::Image(Some(picture)) = &layer.content {
            self.add(layer, picture, None, Affine2::IDENTITY);
        }
        for (cell, gid) in drawing.cells(layer) {
            if let Some((tileset, id)) = drawing.library.readable_tile(gid) {
                self.add_tile(layer, tileset, id, drawing.cell_placing(cell, tileset, id, gid));
            }
        }
        for object in
            layer.objects().iter().filter(|object| object.visible && !pieces::is_piece(object))
        {
            if let ObjectFigure::Tile(tileset, id, gid) = &object.figure {
                let placing = object.placing() * object.tile_placing(tileset, *id, *gid);
                self.add_tile(layer, tileset, *id, placing);
            }
        }
        std::mem::take(&mut self.sprites)
    }

    fn add_tile(&mut self, layer: &Layer, tileset: &Tileset, id: u32, placing: Affine2) {
        if let Some((picture, part)) = tileset.picture_of(id) {
            self.add(layer, picture, Some(part), placing);
        }
    }

    /// `placing` leads from the pixels of the picture's `part` to the layer's.
    fn add(
        &mut self,
        layer: &Layer,
        picture: &PictureFile,
        part: Option<Bounds>,
        placing: Affine2,
    ) {
        let index = match self.pictures.get_index_of(&picture.path) {
            Some(index) => index,
            None => self.pictures.insert_full(picture.path.clone(), check_picture(&picture.path)).0,
        };
        if self.room > 0
            && let Ok(whole) = self.pictures[index]
        {
            let to_metres = self.drawing.placing(layer) * placing;
            let size = part.map_or(whole, Bounds::size);
            let corners = Bounds::of_size(size).corners().map(|at| to_metres.transform_point2(at));
            self.sprites.push(Sprite { picture: index, part, corners, opacity: layer.opacity });
            self.room -= 1;
        }
    }
}

/// Gives a picture's size in pixels, which Tiled's JSON does not always state.
fn check_picture(path: &Path) -> Result<Vec2, &'static str> {
    match Art::open(path).ok_or("is missing")?.into_dimensions() {
        Ok((width, height)) => Ok(Vec2::new(width as f32, height as f32)),
        Err(image::ImageError::Limits(_)) => Err("is more than 8,192 pixels a side"),
        Err(_) => Err("cannot be read"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_picture_that_cannot_be_drawn_says_why() {
        let folder = tempfile::tempdir().unwrap();
        let paths =
            ["good.png", "wide.png", "text.png", "gone.png"].map(|name| folder.path().join(name));
        image::GrayImage::new(8192, 1).save(&paths[0]).unwrap();
        image::GrayImage::new(8193, 1).save(&paths[1]).unwrap();
        std::fs::write(&paths[2], "no picture").unwrap();
        let faults = paths.map(|path| super::check_picture(&path).err());
        assert_eq!(
            faults,
            [
                None,
                Some("is more than 8,192 pixels a side"),
                Some("cannot be read"),
                Some("is missing")
            ]
        );
    }
}
