//! A map's own pictures, as rectangles to draw.

use super::Drawing;
use super::land::cell_placing;
use super::layer::Content;
use super::object::Figure;
use super::tileset::{Picture, Tileset};
use crate::content::{Diagnostic, Warnings};
use crate::geometry::{Bounds, Vec2};
use glam::Affine2;
use indexmap::IndexMap;
use std::path::PathBuf;

/// More than this many tiles are left undrawn.
const MOST_SPRITES: usize = 2_000_000;

#[derive(Clone, Debug, Default)]
pub struct Art {
    pub pictures: Vec<PathBuf>,
    /// From the bottom up.
    pub layers: Vec<Vec<Sprite>>,
}

#[derive(Clone, Debug)]
pub struct Sprite {
    /// An index into [`Art::pictures`].
    pub picture: usize,
    /// Pixels of the picture; `None` is all of it.
    pub part: Option<Bounds>,
    /// Where its corners lie on the map, in the order of [`Bounds::corners`].
    pub corners: [Vec2; 4],
    pub opacity: f32,
}

/// Warns of missing pictures. The rest are gathered only if they are `wanted`.
pub fn gather(drawing: &Drawing<'_>, wanted: bool, warnings: &mut Warnings) -> Art {
    let mut found = IndexMap::<PathBuf, bool>::new();
    let (mut layers, mut room) = (Vec::new(), if wanted { MOST_SPRITES } else { 0 });
    for layer in drawing.layers.iter().filter(|layer| layer.opacity > 0.0) {
        let mut sprites = Vec::new();
        let mut add = |picture: &Picture, part: Option<Bounds>, placing: Affine2| {
            let index = found.get_index_of(&picture.path).unwrap_or_else(|| {
                found.insert_full(picture.path.clone(), picture.path.is_file()).0
            });
            if found[index] && sprites.len() < room {
                let size = part.map_or(picture.size, Bounds::size);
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
        for (cell, gid) in layer.chunks().iter().flat_map(|chunk| chunk.cells()) {
            if let Some((Ok(tileset), id)) = drawing.library.tile(gid) {
                add_tile(tileset, id, cell_placing(drawing, cell, tileset, id, gid));
            }
        }
        for object in layer
            .objects()
            .iter()
            .filter(|object| object.visible && !super::pieces::is_piece(object))
        {
            if let Figure::Tile(tileset, id, gid) = &object.figure {
                add_tile(tileset, *id, object.placing() * object.tile_placing(tileset, *id, *gid));
            }
        }
        room -= sprites.len();
        layers.push(sprites);
    }
    for (path, _) in found.iter().filter(|(_, found)| !**found) {
        warnings.add(|| {
            Diagnostic::in_file(
                &drawing.source.name,
                format!("the image {} is missing, so its tiles are not drawn", path.display()),
            )
        });
    }
    Art { pictures: found.into_keys().collect(), layers }
}
