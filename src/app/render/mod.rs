//! Paints the sea and the interface into a texture, for a shell to show.
//!
//! It asks no more of wgpu than WebGL2 has. Every texture that is drawn into holds sRGB values in a
//! plain format, because egui blends in sRGB and WebGL2 cannot copy between the two kinds.

mod backdrop;
mod dirty;
pub mod gpu;
mod painter;
mod textures;

use crate::app::screen::Scenery;
use backdrop::Backdrop;
use egui::{ClippedPrimitive, Rect, TexturesDelta};
use gpu::Gpu;
use painter::EguiPainter;

pub use backdrop::MARGIN;

/// What one frame shows.
pub struct Picture<'a> {
    /// The width and height are in pixels.
    pub size: [u32; 2],
    /// The pixels to a point.
    pub scale: f32,
    pub primitives: Vec<ClippedPrimitive>,
    pub scenery: Option<Scenery<'a>>,
    /// Whether the water is drawn at high quality.
    pub is_high_quality: bool,
    /// The time by which the water moves.
    pub seconds: f32,
    /// Whether the last picture of the sea may be slid into place, with its water standing still.
    pub may_slide: bool,
}

/// A picture whose painting has been submitted to the queue.
pub struct FinishedPicture<'a> {
    /// The texture may be sampled and copied from. It is the same one until its size changes.
    pub view: &'a wgpu::TextureView,
    /// These rectangles of whole pixels hold all that differs from the last picture.
    pub changed: Vec<Rect>,
}

pub struct Renderer {
    gpu: Gpu,
    backdrop: Backdrop,
    painter: EguiPainter,
}

impl Renderer {
    /// `format` is that of the finished pictures, and must not be an sRGB one.
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let gpu = Gpu::new(device, queue, format);
        Self { backdrop: Backdrop::default(), painter: EguiPainter::new(&gpu), gpu }
    }

    /// Whether the same frame would now be painted better, since a job has ended.
    #[cfg(target_family = "wasm")]
    pub fn is_outdated(&self) -> bool {
        self.backdrop.is_outdated()
    }

    /// A side of a texture may have at most this many pixels.
    #[cfg(target_family = "wasm")]
    pub fn largest_side(&self) -> u32 {
        self.gpu.largest_side()
    }

    /// Call this after each of egui's frames, whether or not the frame is painted.
    pub fn update_textures(&mut self, delta: &mut TexturesDelta) {
        self.painter.update_textures(&self.gpu, delta);
    }

    /// A picture that is too large for a texture is painted smaller, in the same shape.
    pub fn paint(&mut self, picture: Picture<'_>) -> FinishedPicture<'_> {
        let Picture { size, scale, primitives, scenery, is_high_quality, seconds, may_slide } =
            picture;
        let gpu = &self.gpu;
        let (size, scale) = shrunk_to_fit(size, scale, gpu.largest_side());
        if let Some(scenery) = scenery {
            self.backdrop.set_scenery(gpu, scenery, is_high_quality);
        }
        self.backdrop.advance_water(seconds, may_slide);
        let view = scenery.map(|scenery| self.backdrop.view(scenery.camera, scale));

        let mut commands = gpu.device.create_command_encoder(&Default::default());
        let (backdrop, changed) = self.backdrop.update(gpu, &mut commands, size, view, may_slide);
        let (view, changed) =
            self.painter.paint(gpu, &mut commands, backdrop, changed, primitives, scale);
        gpu.queue.submit([commands.finish()]);
        FinishedPicture { view, changed }
    }
}

/// Gives a size that a texture can have, and the scale at which the same points fill it.
fn shrunk_to_fit(size: [u32; 2], scale: f32, largest_side: u32) -> ([u32; 2], f32) {
    let share = (largest_side as f32 / size[0].max(size[1]) as f32).min(1.0);
    let size = size.map(|side| ((side as f32 * share).round() as u32).clamp(1, largest_side));
    (size, scale * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_any_size_fits_in_a_texture() {
        assert_eq!(shrunk_to_fit([2048, 720], 1.5, 2048), ([2048, 720], 1.5));
        assert_eq!(shrunk_to_fit([4096, 2160], 2.0, 2048), ([2048, 1080], 1.0));
        assert_eq!(shrunk_to_fit([0, 0], 1.0, 2048), ([1, 1], 1.0));
    }
}
