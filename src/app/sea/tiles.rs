//! A Tiled map's own art, as meshes.

use super::mesh::{CHUNK_SIDE, MeshChunk, Vertex};
use crate::app::render::gpu::Gpu;
use crate::geometry::{Bounds, Vec2};
use crate::import::Art;
use image::RgbaImage;
use image::imageops::{self, FilterType};
use indexmap::IndexMap;
use std::path::Path;

/// Those sprites of one layer and one square of the map that are cut from the same picture.
pub struct TileChunk {
    pub mesh: MeshChunk,
    pub picture: wgpu::BindGroup,
}

struct LoadedPicture {
    binding: wgpu::BindGroup,
    /// Sprites are measured in the file's pixels, of which the texture may have fewer.
    size_in_file: Vec2,
}

/// Gives the chunks from the bottom layer up. A picture that cannot be read is left out, and the
/// drawn land shows instead.
pub fn chunks(gpu: &Gpu, art: &Art) -> Vec<TileChunk> {
    let pictures: Vec<_> = art.pictures.iter().map(|path| load(gpu, path)).collect();
    let mut chunks = Vec::new();
    for layer in &art.layers {
        let mut groups = IndexMap::<_, Vec<Vertex>>::new();
        for sprite in layer {
            let Some(picture) = &pictures[sprite.picture] else { continue };
            let size = picture.size_in_file;
            // The part is shrunk by a hair, so that no neighbour in the picture bleeds in.
            let part = sprite.part.unwrap_or(Bounds::of_size(size)).grown(-0.02).corners();
            let vertex = |(at, texel): (Vec2, Vec2)| Vertex {
                position: at.into(),
                uv: (texel / size).into(),
                colour: [1.0, 1.0, 1.0, sprite.opacity],
            };
            let square = (sprite.corners[0] / CHUNK_SIDE).as_ivec2();
            groups
                .entry((sprite.picture, square))
                .or_default()
                .extend(sprite.corners.into_iter().zip(part).map(vertex));
        }
        for ((picture, _), vertices) in groups {
            let Some(picture) = &pictures[picture] else { continue };
            let indices: Vec<_> = (0..vertices.len() as u32)
                .step_by(4)
                .flat_map(|first| [0, 1, 2, 0, 2, 3].map(|i| first + i))
                .collect();
            let mesh = MeshChunk::new(gpu, &vertices, &indices);
            chunks.push(TileChunk { mesh, picture: picture.binding.clone() });
        }
    }
    chunks
}

fn load(gpu: &Gpu, path: &Path) -> Option<LoadedPicture> {
    let pixels = Art::decode(path).filter(|pixels| !pixels.is_empty())?;
    let size_in_file = Vec2::new(pixels.width() as f32, pixels.height() as f32);
    let pixels = shrunk_to_fit(pixels, gpu.largest_side());
    let texture = gpu.texture(pixels.dimensions().into(), wgpu::TextureFormat::Rgba8Unorm, &pixels);
    Some(LoadedPicture { binding: gpu.bind(&texture, wgpu::FilterMode::Nearest), size_in_file })
}

/// Halves each side until it fits, which keeps the edges of most tiles on the edges of pixels.
fn shrunk_to_fit(pixels: RgbaImage, largest_side: u32) -> RgbaImage {
    let fitted = |side: u32| side.div_ceil(side.div_ceil(largest_side).next_power_of_two());
    let (width, height) = (fitted(pixels.width()), fitted(pixels.height()));
    if (width, height) == pixels.dimensions() {
        return pixels;
    }
    imageops::resize(&pixels, width, height, FilterType::Nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_is_halved_only_along_a_side_that_is_too_long() {
        let fitted = |width, height| shrunk_to_fit(RgbaImage::new(width, height), 16).dimensions();
        assert_eq!(fitted(16, 1), (16, 1));
        assert_eq!(fitted(17, 16), (9, 16));
        assert_eq!(fitted(3, 48), (3, 12));
    }
}
