//! egui's textures, as they are kept on the GPU.

use super::gpu::Gpu;
use egui::epaint::{ImageData, ImageDelta};
use egui::{TextureId, TexturesDelta};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct EguiTextures {
    textures: BTreeMap<TextureId, BoundTexture>,
    /// Textures that egui let go of in the last frame, and may still have drawn with.
    retired: Vec<TextureId>,
}

struct BoundTexture {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
}

impl EguiTextures {
    pub fn update(&mut self, gpu: &Gpu, delta: &mut TexturesDelta) {
        for id in &self.retired {
            self.textures.remove(id);
        }
        self.retired = delta.free.drain().collect();
        for (id, changes) in delta.set.drain() {
            for change in &changes {
                self.apply(gpu, id, change);
            }
        }
    }

    /// An image that is empty, or too large for the device, has no binding.
    pub fn binding(&self, id: TextureId) -> Option<&wgpu::BindGroup> {
        self.textures.get(&id).map(|bound| &bound.binding)
    }

    /// A change is either a whole new image, or a patch that needs an old image to go on.
    fn apply(&mut self, gpu: &Gpu, id: TextureId, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        let size = image.resolution().map(|side| side as u32);
        let texels = bytemuck::cast_slice(image.pixels());
        if let Some(corner) = change.pos {
            if let Some(old) = self.textures.get(&id) {
                gpu.write_texels(&old.texture, corner.map(|at| at as u32), size, texels);
            }
        } else if size.iter().all(|side| (1..=gpu.largest_side()).contains(side)) {
            let texture = gpu.texture(size, wgpu::TextureFormat::Rgba8Unorm, texels);
            let binding = gpu.bind(&texture, wgpu::FilterMode::Linear);
            self.textures.insert(id, BoundTexture { texture, binding });
        } else {
            self.textures.remove(&id);
        }
    }
}
