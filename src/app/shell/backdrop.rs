//! The picture of the sea that lies under a frame.
//!
//! Without a graphics card, drawing it takes longer than all the rest. So at low quality it is
//! drawn with a margin and slid by whole pixels, and its water stands still while anything else
//! moves.

use crate::app::camera::Camera;
use crate::app::screen::Scenery;
use crate::app::sea::{SeaPlacement, SeaRenderer};
use crate::app::theme;
use crate::geometry;
use egui::{Rect, Vec2};
use ggez::graphics::{Canvas, Color, Image};
use ggez::{Context, GameResult};

/// The picture is larger than the window by this many pixels on each side.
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
    pub image: Image,
    /// The pixel of the image that lies at the window's corner.
    pub origin: [u32; 2],
    /// What the image shows, if it shows a sea.
    drawn: Option<SeaView>,
    /// How many pixels past the viewport the sea was drawn.
    drawn_margin: f32,
}

/// A view of the sea, in the window's pixels.
#[derive(Clone, Copy)]
struct SeaView {
    placement: SeaPlacement,
    viewport: Rect,
}

impl Backdrop {
    /// Call this before ggez's tick, which has room for a shader's uniforms to be set only once.
    pub fn prepare(
        &mut self,
        ggez: &mut Context,
        scenery: Option<Scenery<'_>>,
        fine: bool,
    ) -> GameResult {
        let Some(Scenery { waters, wind, .. }) = scenery else { return Ok(()) };
        if let Some(sea) = &mut self.sea
            && sea.shows(waters.scenario, fine)
        {
            if sea.wind == wind {
                return Ok(());
            }
            sea.wind = wind;
        } else {
            self.sea = Some(SeaRenderer::new(ggez, waters, wind, fine, self.sea.take())?);
        }
        self.picture = None;
        Ok(())
    }

    /// Brings the picture up to date, and returns it with the pixels of the window in which it has
    /// changed. `scale` is pixels to a point. With `may_slide`, the old picture is slid if it can
    /// be.
    pub fn update(
        &mut self,
        ggez: &mut Context,
        camera: Option<&Camera>,
        scale: f32,
        seconds: f32,
        may_slide: bool,
    ) -> GameResult<(&BackdropImage, Rect)> {
        if !may_slide {
            self.water_seconds =
                (self.water_seconds + seconds - self.last_seconds).rem_euclid(3600.0);
        }
        self.last_seconds = seconds;
        let wanted = camera.map(|camera| SeaView::new(camera, scale, self.water_seconds));

        let width = ggez.gfx.frame().width() + 2 * MARGIN;
        let height = ggez.gfx.frame().height() + 2 * MARGIN;
        let picture = match self.picture.take() {
            Some(old) if old.image.width() == width && old.image.height() == height => old,
            _ => BackdropImage::blank(ggez, width, height),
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
                let origin = [offset.x, offset.y].map(|by| (MARGIN as f32 + by) as u32);
                if origin == picture.origin {
                    changed = Rect::NOTHING;
                }
                picture.origin = origin;
                return Ok((picture, changed));
            }
            if is_sliding {
                margin = MARGIN as f32;
            }
        }
        picture.redraw(ggez, self.sea.as_mut(), wanted, margin)?;
        Ok((picture, changed))
    }
}

impl BackdropImage {
    fn blank(ggez: &Context, width: u32, height: u32) -> Self {
        let image = Image::new_canvas_image(ggez, width, height, 1);
        Self { image, origin: [MARGIN; 2], drawn: None, drawn_margin: 0.0 }
    }

    /// Draws the sea `margin` pixels past the viewport. What lies beyond the map is plain deep water.
    fn redraw(
        &mut self,
        ggez: &mut Context,
        sea: Option<&mut SeaRenderer>,
        view: Option<SeaView>,
        margin: f32,
    ) -> GameResult {
        let ground = if view.is_some() { theme::OFF_THE_MAP } else { theme::TABLE };
        let [red, green, blue, _] = ground.to_array();
        let mut canvas =
            Canvas::from_image(ggez, self.image.clone(), Color::from_rgb(red, green, blue));
        if let Some(sea) = sea
            && let Some(SeaView { placement, viewport }) = view
        {
            let inset = Vec2::splat(MARGIN as f32);
            let placement = SeaPlacement { corner: placement.corner + inset, ..placement };
            sea.draw(ggez, &mut canvas, placement, viewport.expand(margin).translate(inset));
        }
        self.origin = [MARGIN; 2];
        self.drawn = view;
        self.drawn_margin = margin;
        canvas.finish(ggez)
    }
}

impl SeaView {
    fn new(camera: &Camera, scale: f32, seconds: f32) -> Self {
        let corner = camera.to_screen(geometry::Vec2::ZERO) * scale;
        let placement = SeaPlacement { corner, zoom: camera.zoom() * scale, scale, seconds };
        Self { placement, viewport: camera.viewport() * scale }
    }
}
