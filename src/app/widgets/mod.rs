//! The pieces that every screen is made of: paper, brass and small charts.

mod button;
pub mod emblem;
pub mod paper;
mod thumbnail;

pub use button::{Button, key_cap};
pub use thumbnail::Thumbnail;

use crate::app::keys::pressed;
use crate::app::theme;
use crate::text::printable;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Area, Color32, FontId, Id, Key, Pos2, Rect, Response, RichText, Ui, vec2};
use std::sync::Arc;

/// One line of anyone's text, cut short if it is wider than `width`.
pub fn line(
    painter: &egui::Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<egui::Galley> {
    let mut job = LayoutJob::simple_singleline(printable(&format!("{text:.400}")), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// A [`line`], placed.
pub fn write(
    painter: &egui::Painter,
    within: Rect,
    align: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) {
    let galley = line(painter, text, font, colour, within.width());
    painter.galley(align.align_size_within_rect(galley.size(), within).min, galley, colour);
}

/// Anyone's text, wrapped, and cut short after so many rows.
pub fn prose(ui: &mut Ui, text: &str, font: FontId, colour: Color32, rows: usize) {
    let paragraphs: Vec<_> = format!("{text:.4000}").lines().map(printable).collect();
    let mut job = LayoutJob::simple(paragraphs.join("\n"), font, colour, ui.available_width());
    job.wrap.max_rows = rows;
    ui.label(ui.painter().layout_job(job));
}

/// A title over a brass rule.
pub fn heading(ui: &mut Ui, text: &str, size: f32) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), size * 1.3), egui::Sense::hover());
    write(ui.painter(), rect, Align2::CENTER_CENTER, text, theme::serif(size), theme::INK);
    paper::rule(ui);
}

/// A small heading within a page.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(theme::serif(17.0)).color(theme::DARK_BRASS));
}

/// A row of buttons, one of which is lit.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    ui.columns(options.len(), |columns| {
        for (ui, &(option, name)) in columns.iter_mut().zip(options) {
            if Button::small(name).lit(*value == option).show(ui) {
                *value = option;
            }
        }
    });
}

/// A line to type in. Says whether Enter was pressed in it.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str, is_first: bool) -> bool {
    let field = egui::TextEdit::singleline(text).hint_text(hint);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(6));
    if is_first {
        offer_focus(ui, &response);
    }
    ui.input(|input| input.key_pressed(Key::Enter))
        && (response.has_focus() || response.lost_focus())
}

/// A bar that is filled to a share of its length, with words on it.
pub fn gauge(painter: &egui::Painter, rect: Rect, share: f32, colour: Color32, text: &str) {
    painter.rect_filled(rect, 2.0, theme::DARK_PAPER);
    painter.rect_filled(
        rect.with_max_x(rect.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x),
        2.0,
        colour,
    );
    write(
        painter,
        rect.shrink2(vec2(4.0, 0.0)),
        Align2::LEFT_CENTER,
        text,
        theme::sans(11.0),
        theme::INK,
    );
}

/// A note beside the pointer.
pub fn hint(ui: &Ui, pointer: Pos2, contents: impl FnOnce(&mut Ui)) {
    let area =
        Area::new(Id::unique("hint")).fixed_pos(pointer + vec2(16.0, 20.0)).interactable(false);
    area.order(egui::Order::Tooltip)
        .show(ui.ctx(), |ui| egui::Frame::popup(ui.style()).show(ui, contents));
}

/// A sheet of paper in the middle of the window, which keeps the pointer from all behind it.
pub fn sheet<R>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = egui::Modal::new(Id::unique(name)).frame(egui::Frame::NONE);
    let modal = modal.backdrop_color(theme::TABLE.gamma_multiply(0.3));
    let width = width.min(ui.ctx().content_rect().width() - 80.0);
    modal.show(ui.ctx(), |ui| paper::framed(ui, 24, width, contents)).inner
}

/// A slip of paper at the top of the chart.
pub fn slip<R>(ui: &Ui, name: &str, over: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = Area::new(Id::unique(name))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(over.center_top() + vec2(0.0, 10.0));
    area.show(ui.ctx(), |ui| paper::framed(ui, 14, (over.width() - 60.0).min(540.0), contents))
        .inner
}

/// What went wrong, in front of everything. It takes the keyboard, and says when it is dismissed.
pub fn alert(ui: &Ui, text: &str) -> bool {
    let id = Id::unique("alert");
    let area = egui::Modal::default_area(id).order(egui::Order::Tooltip);
    let modal = egui::Modal::new(id).area(area).frame(egui::Frame::NONE);
    let contents = |ui: &mut Ui| {
        heading(ui, "Something went wrong", 22.0);
        prose(ui, text, theme::sans(14.0), theme::ALARM, 14);
        ui.add_space(8.0);
        Button::brass("Carry on").key("Enter").show(ui)
    };
    let clicked = modal.show(ui.ctx(), |ui| paper::framed(ui, 24, 480.0, contents)).inner;
    let keyed = pressed(ui, Key::Enter) || pressed(ui, Key::Escape);
    ui.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Key { .. })));
    clicked || keyed
}

/// Rings whatever has the keyboard, and scrolls to it.
pub fn show_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 4.0, (2.0, theme::FOCUS), egui::StrokeKind::Inside);
        let id = Id::unique("last focus");
        if ui.data(|data| data.get_temp(id)) != Some(response.id) {
            ui.data_mut(|data| _ = data.insert_temp(id, response.id));
            response.scroll_to_me(None);
        }
    }
}

/// Gives the keyboard to a widget if nothing else has it.
pub fn offer_focus(ui: &Ui, response: &Response) {
    let is_free = ui
        .memory(|memory| memory.focused().is_none() && memory.is_above_modal_layer(ui.layer_id()));
    if is_free && ui.is_enabled() && !ui.input(|input| input.key_pressed(Key::Tab)) {
        response.request_focus();
    }
}

/// Whether nothing lies over the chart at this place.
pub fn is_bare(ui: &Ui, at: Pos2) -> bool {
    ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
}
