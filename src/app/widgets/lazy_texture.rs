//! A picture that a job can make. It becomes a texture when it is first drawn.

use egui::{ColorImage, TextureHandle, TextureId};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::cell::{OnceCell, RefCell};

#[derive(Serialize, Deserialize)]
pub struct LazyTexture {
    size: [usize; 2],
    /// The pixels are given up to the texture.
    pixels: RefCell<ByteBuf>,
    #[serde(skip)]
    texture: OnceCell<TextureHandle>,
}

impl From<ColorImage> for LazyTexture {
    fn from(image: ColorImage) -> Self {
        let pixels = ByteBuf::from(bytemuck::cast_slice(image.pixels()));
        Self { size: image.resolution(), pixels: RefCell::new(pixels), texture: OnceCell::new() }
    }
}

impl LazyTexture {
    pub fn id(&self, egui: &egui::Context) -> TextureId {
        let load = || {
            let image = ColorImage::from_rgba_premultiplied(self.size, &self.pixels.take());
            egui.load_texture("picture", image, Default::default())
        };
        self.texture.get_or_init(load).id()
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> egui::Vec2 {
        self.size.map(|side| side as f32).into()
    }
}
