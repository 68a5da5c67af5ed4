//! The picture of the sea that lies under a frame.
//!
//! Without a graphics card, drawing it takes longer than all the rest. So at low quality it is drawn
//! with a margin and slid by whole pixels, and its water stands still while anything else moves.

use crate::app::camera::Camera;
use crate::app::screen::Scenery;
use crate::app::sea::{Sea, SeaPlacement};
use crate::app::theme;
use egui::{Rect, Vec2};
use ggez::graphics::{Canvas, Color, Image};
use ggez::{Context, GameResult};

/// Pixels by which the picture is larger than the window on each side.
pub const MARGIN: u32 = 160;

#[derive(Default)]
pub struct Backdrop {
    sea: Option<Sea>,
    print: Option<Print>,
    /// The water's own clock, and the game's when that was last read.
    seconds: [f32; 2],
}

pub struct Print {
    pub image: Image,
    /// The pixel of it that lies at the window's corner.
    pub origin: [u32; 2],
    /// As it was drawn, in the window's pixels; and the viewport, and how far past that it goes.
    drawn: Option<(SeaPlacement, Rect, f32)>,
}

impl Backdrop {
    /// Comes before ggez's tick, which has room for a shader's uniforms to be set only once.
    pub fn prepare(
        &mut self,
        ggez: &mut Context,
        scenery: Option<Scenery<'_>>,
        fine: bool,
    ) -> GameResult {
        let Some(Scenery { waters, wind, .. }) = scenery else { return Ok(()) };
        match self.sea.as_mut().filter(|sea| sea.shows(waters.scenario, fine)) {
            Some(sea) if sea.wind == wind => return Ok(()),
            Some(sea) => sea.wind = wind,
            None => self.sea = Some(Sea::new(ggez, waters, wind, fine, self.sea.take())?),
        }
        self.print = None;
        Ok(())
    }

    /// Also gives the pixels of the window in which it has changed. `scale` is pixels to a point.
    pub fn print(
        &mut self,
        ggez: &mut Context,
        camera: Option<&Camera>,
        scale: f32,
        seconds: f32,
        hurried: bool,
    ) -> GameResult<(&Print, Rect)> {
        let [water, before] = self.seconds;
        self.seconds =
            [if hurried { water } else { (water + seconds - before).rem_euclid(3600.0) }, seconds];
        let wanted = camera.map(|camera| {
            let corner = camera.to_screen(Default::default()) * scale;
            (
                SeaPlacement {
                    corner,
                    zoom: camera.zoom() * scale,
                    scale,
                    seconds: self.seconds[0],
                },
                camera.viewport() * scale,
            )
        });
        let [width, height] =
            [ggez.gfx.frame().width(), ggez.gfx.frame().height()].map(|side| side + 2 * MARGIN);
        self.print.take_if(|print| (print.image.width(), print.image.height()) != (width, height));
        let print = self.print.get_or_insert_with(|| Print {
            image: Image::new_canvas_image(ggez, width, height, 1),
            origin: [MARGIN; 2],
            drawn: None,
        });

        let (mut margin, mut changed) = (0.0, Rect::EVERYTHING);
        if let Some(((view, viewport), (old, old_viewport, spare))) = wanted.zip(print.drawn)
            && viewport == old_viewport
        {
            changed = viewport;
            let slide = (old.corner - view.corner).round();
            let only_slid = view == SeaPlacement { corner: view.corner, ..old };
            if view == old || (only_slid && hurried && slide.abs().max_elem() <= spare) {
                let origin = [slide.x, slide.y].map(|by| (MARGIN as f32 + by) as u32);
                let is_still = std::mem::replace(&mut print.origin, origin) == origin;
                return Ok((print, if is_still { Rect::NOTHING } else { changed }));
            }
            margin = if only_slid && hurried { MARGIN as f32 } else { 0.0 };
        }
        let [red, green, blue, _] = theme::TABLE.to_array();
        let mut canvas =
            Canvas::from_image(ggez, print.image.clone(), Color::from_rgb(red, green, blue));
        if let Some((sea, (view, viewport))) = self.sea.as_mut().zip(wanted) {
            let inset = Vec2::splat(MARGIN as f32);
            let view = SeaPlacement { corner: view.corner + inset, ..view };
            let within = viewport.expand(margin).translate(inset);
            sea.draw(ggez, &mut canvas, view, within);
        }
        (print.origin, print.drawn) =
            ([MARGIN; 2], wanted.map(|(view, viewport)| (view, viewport, margin)));
        canvas.finish(ggez).map(|()| (&*print, changed))
    }
}
