//! A map's own pictures, as rectangles to draw.

use super::drawing::Drawing;
use super::layer::Content;
use super::object::{ObjectFigure, PictureFile, Tileset};
use crate::geometry::{Bounds, Vec2};
use crate::import::assets::{Art, Sprite};
use crate::text::{Diagnostic, Warnings};
use glam::Affine2;
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

/// More than this many tiles are left undrawn.
const MOST_SPRITES: usize = 2_000_000;

/// Warns of pictures that cannot be drawn. The rest are gathered only if they are `wanted`.
pub fn gather(drawing: &Drawing<'_>, wanted: bool, warnings: &mut Warnings) -> Art {
    let mut found = IndexMap::<PathBuf, Result<Vec2, &str>>::new();
    let (mut layers, mut room) = (Vec::new(), if wanted { MOST_SPRITES } else { 0 });
    for layer in drawing.layers.iter().filter(|layer| layer.opacity > 0.0) {
        let mut sprites = Vec::new();
        let mut add = |picture: &PictureFile, part: Option<Bounds>, placing: Affine2| {
            let index = found.get_index_of(&picture.path).unwrap_or_else(|| {
                found.insert_full(picture.path.clone(), check_picture(&picture.path)).0
            });
            if let Ok(whole) = found[index]
                && sprites.len() < room
            {
                let size = part.map_or(whole, Bounds::size);
                let corners = Bounds::of_size(size)
                    .corners()
                    .map(|at| (drawing.placing(layer) * placing).transform_point2(at));
                sprites.push(Sprite { picture: index, part, corners, opacity: layer.opacity });
            }
        };
        if let Content::Image(Some(picture)) = &layer.content {
            add(picture, None, Affine2::IDENTITY);
        }
        let mut add_tile = |tileset: &Tileset, id, placing| {
            tileset.picture_of(id).map(|(picture, part)| add(picture, Some(part), placing))
        };
        for (cell, gid) in drawing.cells(layer) {
            if let Some((Ok(tileset), id)) = drawing.library.tile(gid) {
                add_tile(tileset, id, drawing.cell_placing(cell, tileset, id, gid));
            }
        }
        for object in layer
            .objects()
            .iter()
            .filter(|object| object.visible && !super::pieces::is_piece(object))
        {
            if let ObjectFigure::Tile(tileset, id, gid) = &object.figure {
                add_tile(tileset, *id, object.placing() * object.tile_placing(tileset, *id, *gid));
            }
        }
        room -= sprites.len();
        layers.push(sprites);
    }
    for (path, why) in found.iter().filter_map(|(path, found)| Some((path, found.err()?))) {
        warnings.add(|| {
            Diagnostic::in_file(
                &drawing.source.name,
                format!("the image {} {why}, so its tiles are not drawn", path.display()),
            )
        });
    }
    Art { pictures: found.into_keys().collect(), layers }
}

/// Gives its size in pixels, which Tiled's JSON does not always state.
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
