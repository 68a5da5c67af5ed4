//! Paints egui's output as ggez meshes.

use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive};
use egui::{Color32, ColorImage, TextureId, TexturesDelta};
use ggez::graphics::{
    BlendMode, Canvas, DrawParam, Image, ImageFormat, Mesh, MeshData, Rect, Sampler, Shader,
    ShaderBuilder, Vertex,
};
use ggez::{Context, GameResult};
use std::collections::BTreeMap;

const SHADER: &str = concat!(
    include_str!("../../../resources/shaders/common.wgsl"),
    include_str!("../../../resources/shaders/interface.wgsl"),
);

pub struct Painter {
    shader: Shader,
    /// The pixels are kept because egui updates a part of a texture, and ggez only makes whole ones.
    textures: BTreeMap<TextureId, (ColorImage, Image)>,
    /// Textures that egui let go of in the last frame, and may still have drawn with.
    retired: Vec<TextureId>,
}

impl Painter {
    pub fn new(ggez: &Context) -> GameResult<Self> {
        let shader = ShaderBuilder::new().fragment_code(SHADER).build(ggez)?;
        Ok(Self { shader, textures: BTreeMap::new(), retired: Vec::new() })
    }

    pub fn update_textures(&mut self, ggez: &Context, delta: &mut TexturesDelta) {
        for id in std::mem::replace(&mut self.retired, delta.free.drain().collect()) {
            self.textures.remove(&id);
        }
        for (id, changes) in delta.set.drain() {
            let old = self.textures.remove(&id).map(|(pixels, _)| pixels);
            let Some(pixels) = changes.iter().fold(old, patched) else { continue };
            let bytes: Vec<_> = pixels.pixels().iter().flat_map(Color32::to_array).collect();
            let [width, height] = pixels.resolution().map(|side| side as u32);
            let image = Image::from_pixels(ggez, &bytes, ImageFormat::Rgba8Unorm, width, height);
            self.textures.insert(id, (pixels, image));
        }
    }

    /// `scale` is pixels to a point.
    pub fn paint(
        &self,
        ggez: &Context,
        canvas: &mut Canvas,
        parts: Vec<ClippedPrimitive>,
        scale: f32,
    ) {
        canvas.set_shader(&self.shader);
        canvas.set_sampler(Sampler::linear_clamp());
        canvas.set_blend_mode(BlendMode::PREMULTIPLIED);
        for ClippedPrimitive { clip_rect, primitive } in parts {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let Some((_, image)) = self.textures.get(&mesh.texture_id) else { continue };
            if mesh.is_empty() || !clip(canvas, clip_rect * scale) {
                continue;
            }
            let vertex = |vertex: &egui::epaint::Vertex| Vertex {
                position: (vertex.pos * scale).into(),
                uv: vertex.uv.into(),
                color: vertex.color.to_normalized_gamma_f32(),
            };
            let vertices: Vec<_> = mesh.vertices.iter().map(vertex).collect();
            let mesh =
                Mesh::from_data(ggez, MeshData { vertices: &vertices, indices: &mesh.indices });
            canvas.draw_textured_mesh(mesh, image.clone(), DrawParam::new());
        }
    }
}

/// Confines drawing to a rectangle of pixels, and says whether any of it is on the canvas.
pub fn clip(canvas: &mut Canvas, pixels: egui::Rect) -> bool {
    let min = pixels.min.round().max(egui::Pos2::ZERO);
    let size = pixels.max.round() - min;
    size.min_elem() >= 1.0
        && canvas.set_scissor_rect(Rect::new(min.x, min.y, size.x, size.y)).is_ok()
}

fn patched(old: Option<ColorImage>, change: &ImageDelta) -> Option<ColorImage> {
    let ImageData::Color(patch) = &change.image;
    let Some([left, top]) = change.pos else { return Some(ColorImage::clone(patch)) };
    let mut image = old?;
    let width = image.width();
    for (row, pixels) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
        image.pixels_mut()[(top + row) * width + left..][..pixels.len()].copy_from_slice(pixels);
    }
    Some(image)
}
