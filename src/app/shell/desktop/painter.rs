//! Paints a picture, and has ggez show it in the window.

use crate::app::render::{Picture, Renderer, gpu};
use egui::TexturesDelta;
use ggez::graphics::Image;
use ggez::{Context, GameResult};

pub struct WindowPainter {
    renderer: Renderer,
    /// ggez shows only its own images. This one has the renderer's bytes, in the window's format.
    shown: Option<Image>,
}

impl WindowPainter {
    pub fn new(ggez: &Context) -> Self {
        let wgpu = ggez.gfx.wgpu();
        let format = ggez.gfx.surface_format().remove_srgb_suffix();
        let renderer = Renderer::new(wgpu.device.clone(), wgpu.queue.clone(), format);
        Self { renderer, shown: None }
    }

    pub fn update_textures(&mut self, delta: &mut TexturesDelta) {
        self.renderer.update_textures(delta);
    }

    pub fn paint(&mut self, ggez: &mut Context, picture: Picture<'_>) -> GameResult {
        ggez.gfx.begin_frame()?;
        let finished = self.renderer.paint(picture);
        let size = gpu::size_of_canvas(finished.view);
        let shown = match self.shown.take() {
            Some(old) if [old.width(), old.height()] == size => old,
            _ => blank_image(ggez, size),
        };
        let shown = self.shown.insert(shown);
        if let Some(commands) = ggez.gfx.commands() {
            for &rect in &finished.changed {
                gpu::copy(commands, finished.view, [0, 0], shown.wgpu(), rect);
            }
        }
        ggez.gfx.present(shown)?;
        ggez.gfx.end_frame()
    }
}

/// Of ggez's images, only one that is made from pixels can be copied into.
fn blank_image(ggez: &Context, [width, height]: [u32; 2]) -> Image {
    let format = ggez.gfx.surface_format();
    let blank = vec![0; (width * height * format.block_copy_size(None).unwrap_or(4)) as usize];
    Image::from_pixels(ggez, &blank, format, width, height)
}
