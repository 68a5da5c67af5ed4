//! The map of the world: what part of it is in view, and its picture.

use crate::app::theme;
use crate::app::widgets::{LazyTexture, thumbnail};
use crate::geometry::{DistanceField, Region, Vec2};
use crate::import::atlas::{self, Drawing, Extent};
use crate::predict::{Job, Latest};
use egui::{Align2, Color32, ColorImage, Painter, Pos2, Rect, Ui};
use glam::{DVec2, dvec2};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The most points to a degree. The data shows no more when it is closer.
const CLOSEST: f64 = 12_000.0;
/// The view reaches so many projected degrees north and south, which is short of the poles.
const FURTHEST: f64 = 170.0;
const MOST_TOWNS: usize = 28;
/// The picture round the view is at least so many times as wide as the view.
const ROUND_VIEWS: f64 = 3.0;
/// That picture and the whole world's are so many pixels across.
const ROUGH_PIXELS: f32 = 720.0;
const WORLD: Extent = Extent { min: DVec2::splat(-180.0), max: DVec2::splat(180.0) };

pub struct WorldView {
    pub room: Rect,
    has_towns: bool,
    centre: DVec2,
    /// The zoom, in points to a degree.
    scale: f64,
    /// The whole world, which shows round a closer picture that has fallen behind.
    whole: Latest<(), WorldPicture>,
    /// A rough picture of what lies round the view, for a drag or a zoom to move into.
    round: Latest<Extent, WorldPicture>,
    /// The part of the world that is in view.
    close: Latest<Extent, WorldPicture>,
}

#[derive(Serialize, Deserialize)]
struct WorldPicture {
    extent: Extent,
    texture: LazyTexture,
    towns: Vec<(String, DVec2)>,
}

impl WorldView {
    pub fn new() -> Self {
        Self {
            room: Rect::from_min_size(Pos2::ZERO, egui::Vec2::ONE),
            has_towns: true,
            centre: dvec2(10.0, -22.0),
            scale: 0.0,
            whole: Latest::default(),
            round: Latest::default(),
            close: Latest::default(),
        }
    }

    pub fn without_towns() -> Self {
        Self { has_towns: false, ..Self::new() }
    }

    pub fn set_room(&mut self, room: Rect) {
        self.room = room;
        self.scale = self.scale.clamp(self.size().max_element() / 360.0, CLOSEST);
        let spare = (FURTHEST - self.size().y / self.scale / 2.0).max(0.0);
        self.centre.y = self.centre.y.clamp(-spare, spare);
    }

    pub fn to_world(&self, at: Pos2) -> DVec2 {
        let offset = at - self.room.center();
        self.centre + dvec2(offset.x.into(), offset.y.into()) / self.scale
    }

    /// Of a frame's copies round the world, the one that is nearest the middle of the view.
    pub fn nearest(&self, frame: Extent) -> Extent {
        frame.moved(((self.centre.x - frame.centre().x) / 360.0).round() * 360.0)
    }

    pub fn to_screen(&self, frame: Extent) -> Rect {
        Rect::from_min_max(self.place(frame.min), self.place(frame.max))
    }

    pub fn drag(&mut self, by: egui::Vec2) {
        self.centre -= dvec2(by.x.into(), by.y.into()) / self.scale;
        self.set_room(self.room);
    }

    pub fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        let held = self.to_world(anchor);
        self.scale *= f64::from(factor);
        self.set_room(self.room);
        self.centre += held - self.to_world(anchor);
        self.set_room(self.room);
    }

    /// Shows a frame, over this share of the room.
    pub fn fit(&mut self, frame: Extent, share: f64) {
        self.centre = frame.centre();
        self.scale = (self.size() / frame.size()).min_element() * share;
        self.set_room(self.room);
    }

    pub fn paint(&mut self, ui: &Ui) {
        self.ask_for_pictures(ui);
        let painter = ui.painter().with_clip_rect(self.room);
        painter.rect_filled(self.room, 0.0, thumbnail::DEEP);
        if self.close.is_stale() {
            if let Some(((), whole)) = self.whole.answer() {
                self.paint_picture(&painter, whole);
            }
            if let Some((_, round)) = self.round.answer() {
                self.paint_picture(&painter, round);
            }
        }
        if let Some((_, close)) = self.close.answer() {
            self.paint_picture(&painter, close);
            if self.has_towns {
                self.paint_towns(&painter, close);
            }
        }
    }

    pub fn ask_for_pictures(&mut self, ui: &Ui) {
        let seen = Extent { min: self.to_world(self.room.min), max: self.to_world(self.room.max) };
        let pixels = (self.room.width() * ui.pixels_per_point()).min(1400.0);
        let start = |extent, pixels| {
            Job::compute((extent, pixels), |(extent, pixels), _| WorldPicture::of(extent, pixels))
        };
        self.close.ask_next(seen, || start(seen, pixels));
        // The first picture of the view itself is not kept waiting for these.
        if self.close.answer().is_some() {
            self.whole.ask_next((), || start(WORLD, ROUGH_PIXELS));
            if let Some(round) = surroundings(seen) {
                self.round.ask_next(round, || start(round, ROUGH_PIXELS));
            }
        }
        if self.close.is_stale() || self.round.is_stale() || self.whole.is_stale() {
            ui.ctx().request_repaint_after(Duration::from_millis(40));
        }
    }

    /// Paints each of a picture's copies round the world that is in view.
    fn paint_picture(&self, painter: &Painter, picture: &WorldPicture) {
        for lap in [-360.0, 0.0, 360.0] {
            let rect = self.to_screen(self.nearest(picture.extent).moved(lap));
            let shown = rect.intersect(self.room);
            if shown.is_positive() {
                let [min, max] =
                    [shown.min, shown.max].map(|at| ((at - rect.min) / rect.size()).to_pos2());
                painter.image(
                    picture.texture.id(painter.ctx()),
                    shown,
                    Rect { min, max },
                    Color32::WHITE,
                );
            }
        }
    }

    /// Paints the largest towns first, as far as they have room.
    fn paint_towns(&self, painter: &Painter, picture: &WorldPicture) {
        let lap = self.nearest(picture.extent).min - picture.extent.min;
        let mut taken = Vec::<Rect>::new();
        for (name, at) in &picture.towns {
            let at = self.place(*at + lap);
            // A name's size is guessed, so that only the names that are shown are laid out.
            let size = egui::vec2(6.5 * name.len() as f32 + 8.0, 14.0);
            let wanted = Align2::LEFT_CENTER.anchor_size(at, size);
            if taken.len() < MOST_TOWNS
                && self.room.contains_rect(wanted)
                && !taken.iter().any(|other| other.expand(14.0).intersects(wanted))
            {
                taken.push(wanted);
                paint_town(painter, at, name);
            }
        }
    }

    /// Where a place in the world is on the screen.
    pub fn place(&self, at: DVec2) -> Pos2 {
        self.room.center()
            + egui::Vec2::from(((at - self.centre) * self.scale).as_vec2().to_array())
    }

    fn size(&self) -> DVec2 {
        dvec2(self.room.width().into(), self.room.height().into()).max(DVec2::ONE)
    }
}

/// A square that reaches well past the view, unless the whole world's picture is as good. It lies on a
/// coarse grid, so that a small move asks for the same one.
fn surroundings(seen: Extent) -> Option<Extent> {
    let side = (ROUND_VIEWS * seen.size().max_element()).log2().ceil().exp2();
    let step = side / 8.0;
    let middle = (seen.centre() / step).round() * step;
    let square = Extent { min: middle - side / 2.0, max: middle + side / 2.0 };
    (side < WORLD.size().x / 2.0).then(|| atlas::within_world(square))
}

fn paint_town(painter: &Painter, at: Pos2, name: &str) {
    painter.circle(at, 2.5, theme::BRIGHT_PAPER, (1.0, theme::INK));
    let name = painter.layout_no_wrap(name.to_owned(), theme::sans(11.5), theme::INK);
    let rect = Align2::LEFT_CENTER.anchor_size(at + egui::vec2(6.0, 0.0), name.size());
    painter.rect_filled(rect.expand2(egui::vec2(2.0, 0.0)), 3.0, theme::PAPER.gamma_multiply(0.62));
    painter.galley(rect.min, name, theme::INK);
}

impl WorldPicture {
    fn of(extent: Extent, pixels: f32) -> Self {
        let width = pixels.max(1.0).round();
        let height = (width * (extent.size().y / extent.size().x) as f32).round();
        let land = Drawing { frame: extent, width, margin: 24.0, grain: 1.0 }.land();
        let field =
            DistanceField::new(land.iter().flat_map(Region::rings), Vec2::new(width, height), 1.0);
        let image = ColorImage::new([field.columns, field.rows], thumbnail::shaded(&field, 300.0));
        let ports = atlas::towns_within(extent).filter(|(town, _)| town.is_port());
        let towns = ports.take(300).map(|(town, at)| (town.name.to_owned(), at)).collect();
        Self { extent, texture: image.into(), towns }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_round_a_view_has_room_for_a_drag_and_outlasts_a_small_one() {
        let seen = Extent { min: dvec2(113.5, -23.0), max: dvec2(114.5, -22.25) };
        let round = surroundings(seen).unwrap();
        let dragged = seen.grown(0.8);
        assert!(round.min.cmple(dragged.min).all() && round.max.cmpge(dragged.max).all());
        assert!(surroundings(seen.moved(0.1)) == Some(round));
        assert!(surroundings(WORLD).is_none());
    }
}
