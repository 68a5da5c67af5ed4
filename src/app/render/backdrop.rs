//! The picture of the sea that lies under a frame.
//!
//! Without a graphics card, drawing it takes longer than all the rest. So at low quality it is
//! drawn with a margin and slid by whole pixels, and its water stands still while anything else
//! moves.

use super::gpu::{self, Gpu};
use crate::app::camera::Camera;
use crate::app::screen::Scenery;
use crate::app::sea::{SeaPlacement, SeaRenderer};
use crate::app::theme;
use crate::geometry;
use egui::{Rect, Vec2};

/// The picture is larger than the window by this many pixels on each side, if the device allows.
pub const MARGIN: u32 = 160;

#[derive(Default)]
pub struct Backdrop {
    sea: Option<SeaRenderer>,
    picture: Option<BackdropImage>,
    /// The water has a clock of its own, which stops while the picture is being slid.
    water_seconds: f32,
    /// What the game's clock read in the last frame.
    last_seconds: f32,
}

pub struct BackdropImage {
    pub canvas: wgpu::TextureView,
    /// The window's width and height are in pixels.
    pub window_size: [u32; 2],
    /// The pixel of the image that lies at the window's corner.
    pub origin: [u32; 2],
    /// The image is larger than the window by this many pixels on each side.
    margin: u32,
    /// What the image shows, if it shows a sea.
    drawn: Option<SeaView>,
    /// How many pixels past the viewport the sea was drawn.
    drawn_margin: f32,
}

/// A view of the sea, in the window's pixels.
#[derive(Clone, Copy)]
pub struct SeaView {
    placement: SeaPlacement,
    viewport: Rect,
}

impl Backdrop {
    /// Builds the sea anew if it is not the one that was last shown.
    pub fn set_scenery(&mut self, gpu: &Gpu, scenery: Scenery<'_>, is_high_quality: bool) {
        let Scenery { waters, wind, .. } = scenery;
        if let Some(sea) = &mut self.sea
            && sea.shows(waters.scenario, is_high_quality)
        {
            if !sea.take_relief(gpu) && sea.wind == wind {
                return;
            }
            sea.wind = wind;
        } else {
            self.sea = Some(SeaRenderer::new(gpu, waters, wind, is_high_quality, self.sea.take()));
        }
        self.picture = None;
    }

    #[cfg(target_family = "wasm")]
    pub fn is_outdated(&self) -> bool {
        self.sea.as_ref().is_some_and(SeaRenderer::has_relief_waiting)
    }

    /// `seconds` is what the game's clock reads.
    pub fn advance_water(&mut self, seconds: f32, may_slide: bool) {
        if !may_slide {
            self.water_seconds =
                (self.water_seconds + seconds - self.last_seconds).rem_euclid(3600.0);
        }
        self.last_seconds = seconds;
    }

    /// Gives what a camera sees now. `scale` is pixels to a point.
    pub fn view(&self, camera: &Camera, scale: f32) -> SeaView {
        let corner = camera.to_screen(geometry::Vec2::ZERO) * scale;
        let seconds = self.water_seconds;
        let placement = SeaPlacement { corner, zoom: camera.zoom() * scale, scale, seconds };
        SeaView { placement, viewport: camera.viewport() * scale }
    }

    /// Brings the picture up to date, and returns it with the pixels of the window in which it has
    /// changed. With `may_slide`, the old picture is slid if it can be.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        commands: &mut wgpu::CommandEncoder,
        window_size: [u32; 2],
        wanted: Option<SeaView>,
        may_slide: bool,
    ) -> (&BackdropImage, Rect) {
        let picture = match self.picture.take() {
            Some(old) if old.window_size == window_size => old,
            _ => BackdropImage::blank(gpu, window_size),
        };
        let picture = self.picture.insert(picture);

        let mut margin = 0.0;
        let mut changed = Rect::EVERYTHING;
        if let Some(new) = wanted
            && let Some(old) = picture.drawn
            && new.viewport == old.viewport
        {
            changed = new.viewport;
            let offset = (old.placement.corner - new.placement.corner).round();
            let is_only_moved =
                new.placement == SeaPlacement { corner: new.placement.corner, ..old.placement };
            let is_sliding = may_slide && is_only_moved;
            let is_within_margin = offset.abs().max_elem() <= picture.drawn_margin;
            if new.placement == old.placement || (is_sliding && is_within_margin) {
                let origin = [offset.x, offset.y].map(|by| (picture.margin as f32 + by) as u32);
                if origin == picture.origin {
                    changed = Rect::NOTHING;
                }
                picture.origin = origin;
                return (picture, changed);
            }
            if is_sliding {
                margin = picture.margin as f32;
            }
        }
        picture.redraw(gpu, commands, self.sea.as_ref(), wanted, margin);
        (picture, changed)
    }
}

impl BackdropImage {
    fn blank(gpu: &Gpu, window_size: [u32; 2]) -> Self {
        let spare = gpu.largest_side() - window_size[0].max(window_size[1]);
        let margin = MARGIN.min(spare / 2);
        let canvas = gpu.canvas(window_size.map(|side| side + 2 * margin));
        Self { canvas, window_size, origin: [margin; 2], margin, drawn: None, drawn_margin: 0.0 }
    }

    /// Draws the sea `margin` pixels past the viewport. What lies beyond the map is plain deep water.
    fn redraw(
        &mut self,
        gpu: &Gpu,
        commands: &mut wgpu::CommandEncoder,
        sea: Option<&SeaRenderer>,
        view: Option<SeaView>,
        margin: f32,
    ) {
        let ground = if view.is_some() { theme::OFF_THE_MAP } else { theme::TABLE };
        let [r, g, b, a] = ground.to_normalized_gamma_f32().map(f64::from);
        let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        let mut pass = gpu::begin_pass(commands, &self.canvas, clear);
        if let Some(sea) = sea
            && let Some(SeaView { placement, viewport }) = view
        {
            let inset = Vec2::splat(self.margin as f32);
            let placement = SeaPlacement { corner: placement.corner + inset, ..placement };
            let within = viewport.expand(margin).translate(inset);
            sea.draw(gpu, &mut pass, gpu::size_of_canvas(&self.canvas), placement, within);
        }
        self.origin = [self.margin; 2];
        self.drawn = view;
        self.drawn_margin = margin;
    }
}
