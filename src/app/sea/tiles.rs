//! A Tiled map's own art, as meshes.

use super::land::{CHUNK_SIDE, MeshChunk};
use crate::geometry::{Bounds, Vec2};
use crate::import::Art;
use ggez::Context;
use ggez::graphics::{Image, ImageFormat, Mesh, MeshData, Vertex};
use indexmap::IndexMap;
use std::path::Path;

/// Gives the chunks from the bottom layer up. A picture that cannot be read is left out, and the
/// drawn land shows instead.
pub fn chunks(ggez: &Context, art: &Art) -> Vec<(MeshChunk, Image)> {
    let images: Vec<_> = art.pictures.iter().map(|path| load(ggez, path)).collect();
    let mut chunks = Vec::new();
    for layer in &art.layers {
        let mut groups = IndexMap::<_, Vec<Vertex>>::new();
        for sprite in layer {
            let Some(image) = &images[sprite.picture] else { continue };
            let size = Vec2::new(image.width() as f32, image.height() as f32);
            // The part is shrunk by a hair, so that no neighbour in the picture bleeds in.
            let part = sprite.part.unwrap_or(Bounds::of_size(size)).grown(-0.02).corners();
            let vertex = |(at, texel): (Vec2, Vec2)| Vertex {
                position: at.into(),
                uv: (texel / size).into(),
                color: [1.0, 1.0, 1.0, sprite.opacity],
            };
            let square = (sprite.corners[0] / CHUNK_SIDE).as_ivec2();
            groups
                .entry((sprite.picture, square))
                .or_default()
                .extend(sprite.corners.into_iter().zip(part).map(vertex));
        }
        for ((picture, _), vertices) in groups {
            let Some(image) = &images[picture] else { continue };
            let indices: Vec<_> = (0..vertices.len() as u32)
                .step_by(4)
                .flat_map(|first| [0, 1, 2, 0, 2, 3].map(|i| first + i))
                .collect();
            let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position.into()));
            let mesh = Mesh::from_data(ggez, MeshData { vertices: &vertices, indices: &indices });
            chunks.push((MeshChunk { bounds, mesh }, image.clone()));
        }
    }
    chunks
}

fn load(ggez: &Context, path: &Path) -> Option<Image> {
    let pixels = Art::open(path)?.decode().ok()?.into_rgba8();
    let (width, height) = pixels.dimensions();
    if width == 0 || height == 0 {
        return None;
    }
    Some(Image::from_pixels(ggez, &pixels, ImageFormat::Rgba8UnormSrgb, width, height))
}
