//! The two pictures of the page that settles a file's land: the file, and the map that it gives.

use super::layout::within;
use super::{tracing_advice, tracing_picture};
use crate::app::theme;
use crate::app::widgets::{self, LazyTexture, Thumbnail};
use crate::editor::Tracing;
use crate::geometry::{Bounds, Vec2};
use crate::predict::{Job, Latest};
use crate::scenario::Scenario;
use crate::sim::Snapshot;
use egui::{
    Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Shape, StrokeKind, Ui, vec2,
};
use std::sync::Arc;

/// A crop that is smaller than this share of the file's width or height is a slip, and so a click.
const LEAST_CROP: f32 = 0.02;
/// The radius of a mark, in points.
const MARK_RADIUS: f32 = 10.0;
/// The points between the two pictures.
const GAP: f32 = 14.0;
const HEADING_HEIGHT: f32 = 28.0;

#[derive(Default)]
pub struct TracingPanes {
    picture: Latest<(), LazyTexture>,
    chart: Latest<Pictured, Thumbnail>,
    /// The crop that is being dragged out.
    cropping: Option<Bounds>,
}

/// A scenario that equals only itself.
struct Pictured(Arc<Scenario>);

impl PartialEq for Pictured {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl TracingPanes {
    /// The map is dimmed unless it `is_current`.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, tracing: &mut Tracing, is_current: bool) {
        let (left, right) = room.split_left_right_at_fraction(0.5);
        let left = left.with_max_x(left.right() - GAP / 2.0);
        let right = right.with_min_x(right.left() + GAP / 2.0);
        let file = show_heading(ui, left, "The file", "Click what is water. Drag to crop.");
        let land = show_heading(ui, right, "The map", "Click to swap all land and water.");
        self.show_file(ui, file, tracing);
        self.show_land(ui, land, tracing, is_current);
    }

    pub fn is_working(&self) -> bool {
        self.picture.is_stale() || self.chart.is_stale()
    }

    #[cfg(test)]
    pub fn wait(&self) {
        self.picture.wait();
        self.chart.wait();
    }

    fn show_file(&mut self, ui: &mut Ui, room: Rect, tracing: &mut Tracing) {
        self.picture.ask_next((), || {
            Job::compute(tracing.original.clone(), |original, _| {
                tracing_picture::paint(&original).into()
            })
        });
        let Some(((), texture)) = self.picture.answer() else { return };
        let size = texture.size();
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        ui.painter().image(texture.id(ui.ctx()), rect, whole_texture, Color32::WHITE);
        ui.painter().rect_stroke(rect, 0.0, (1.0, theme::DARK_BRASS), StrokeKind::Outside);
        let response = ui.interact(rect, ui.make_persistent_id("file"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Image, true, "The file's picture")
        });
        self.mark_or_crop(ui, &response, tracing);
        if let Some(part) = self.cropping.or(tracing.choices().crop) {
            paint_crop(ui, rect, part);
        }
        let pointed = response.hover_pos().and_then(|at| mark_near(tracing, rect, at));
        for (index, place) in tracing.choices().marks.iter().enumerate() {
            paint_mark(ui.painter(), rect.lerp_inside(place.to_array()), pointed == Some(index));
        }
        let cursor =
            if pointed.is_some() { CursorIcon::PointingHand } else { CursorIcon::Crosshair };
        response.on_hover_cursor(cursor);
    }

    /// A click on the file's picture marks water, or takes back the mark that is there. A drag crops it.
    fn mark_or_crop(&mut self, ui: &Ui, response: &Response, tracing: &mut Tracing) {
        let rect = response.rect;
        let share = |at: Pos2| {
            let share = (rect.clamp(at) - rect.min) / rect.size();
            Vec2::new(share.x, share.y)
        };
        let pointer = response.interact_pointer_pos();
        if response.dragged()
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
            && let Some(to) = pointer
        {
            self.cropping = Some(Bounds::around([share(from), share(to)]));
            return;
        }
        let dragged = self.cropping.take();
        if let Some(part) = dragged.filter(|part| part.size().min_element() > LEAST_CROP) {
            tracing.set_crop(Some(part));
        } else if let Some(at) = pointer
            && (response.clicked()
                || dragged.is_some_and(|part| part.size().max_element() <= LEAST_CROP))
        {
            match mark_near(tracing, rect, at) {
                Some(index) => tracing.unmark(index),
                None => tracing.mark_water(share(at)),
            }
        }
    }

    fn show_land(&mut self, ui: &mut Ui, room: Rect, tracing: &mut Tracing, is_current: bool) {
        let scenario = match tracing.traced() {
            Some(Ok(traced)) => &traced.scenario,
            Some(Err(error)) => {
                let error = error.worded(tracing_advice::word);
                ui.painter().rect_filled(room, 2.0, theme::DARK_PAPER);
                let middle = room.shrink(40.0).with_min_y(room.center().y - 30.0);
                within(ui, middle, |ui| widgets::complain(ui, &error.cause()));
                return;
            }
            None => return,
        };
        self.chart.ask_next(Pictured(scenario.clone()), || {
            Job::compute(scenario.clone(), |scenario, _| Thumbnail::new(&scenario, 560.0))
        });
        let Some((Pictured(scenario), chart)) = self.chart.answer() else { return };
        let inset = chart.paint(ui.painter(), room);
        inset.paint_state(ui.painter(), scenario, &Snapshot::start(scenario));
        if !is_current || self.chart.is_stale() {
            ui.painter().rect_filled(inset.rect, 0.0, theme::PAPER.gamma_multiply(0.4));
        }
        let response = ui.interact(inset.rect, ui.make_persistent_id("land"), Sense::CLICK);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            tracing.swap();
        }
    }
}

/// The index of the mark under a point of the file's `picture`.
fn mark_near(tracing: &Tracing, picture: Rect, at: Pos2) -> Option<usize> {
    let is_near = |place: &Vec2| picture.lerp_inside(place.to_array()).distance(at) <= MARK_RADIUS;
    tracing.choices().marks.iter().rposition(is_near)
}

/// A mark shows two waves, or a cross while a click would take it back.
fn paint_mark(painter: &Painter, at: Pos2, is_pointed_at: bool) {
    let stroke = (1.5, theme::BRIGHT_PAPER);
    painter.circle(at, MARK_RADIUS, theme::FOCUS, stroke);
    for side in [-1.0, 1.0] {
        if is_pointed_at {
            painter.line_segment([at - vec2(4.0, 4.0 * side), at + vec2(4.0, 4.0 * side)], stroke);
        } else {
            let wave = (-6..=6).map(|x| at + vec2(x as f32, 2.5 * side + 1.2 * (x as f32).sin()));
            painter.add(Shape::line(wave.collect(), stroke));
        }
    }
}

/// Writes a picture's name and a hint at the top of its room, and gives the room that is left.
fn show_heading(ui: &mut Ui, room: Rect, name: &str, hint: &str) -> Rect {
    let (heading, rest) = room.split_top_bottom_at_y(room.top() + HEADING_HEIGHT);
    within(ui, heading, |ui| {
        ui.horizontal(|ui| {
            widgets::caption(ui, name);
            widgets::advice(ui, hint);
        });
    });
    rest
}

/// Outlines the `part` of a picture that is kept, which is in shares of it, and shades the rest.
fn paint_crop(ui: &Ui, picture: Rect, part: Bounds) {
    let [min, max] = [part.min, part.max].map(|share| picture.lerp_inside(share.to_array()));
    let kept = Rect::from_min_max(min, max);
    let shade = (picture.size().max_elem(), theme::TABLE.gamma_multiply(0.55));
    ui.painter().with_clip_rect(picture).rect_stroke(kept, 0.0, shade, StrokeKind::Outside);
    ui.painter().rect_stroke(kept, 0.0, (2.0, theme::GOLD), StrokeKind::Middle);
}
