//! The panels beside the chart, and the pieces that they are made of.

pub mod card;
mod compass;
pub mod score;

use super::theme;
use crate::content::{Scenario, printable};
use egui::{Area, Color32, Frame, Label, Margin, Panel, Pos2, Rect, RichText, Sense, Ui};

const SIDE_WIDTH: f32 = 252.0;

/// The paper panel at the right, headed by the map's name, the turn and the wind.
pub fn side_panel(ui: &mut Ui, scenario: &Scenario, turn: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::PAPER).inner_margin(Margin::symmetric(14, 10));
    Panel::right("side").resizable(false).exact_size(SIDE_WIDTH).frame(frame).show(ui, |ui| {
        ui.add(Label::new(RichText::new(printable(scenario.title())).heading()).truncate());
        ui.separator();
        let wind = scenario.map.wind;
        ui.horizontal(|ui| {
            compass::show(ui, wind);
            ui.vertical(|ui| {
                ui.add_space(4.0);
                ui.label(RichText::new(turn).font(theme::sans(20.0)));
                if wind.speed > 0.0 {
                    ui.label(format!("Wind {} m/s", wind.speed));
                    ui.weak(format!("from the {}", wind.from.compass_point()));
                } else {
                    ui.label("Flat calm");
                }
            });
        });
        ui.separator();
        contents(ui);
    });
}

/// The strip along the bottom that says what each key does.
pub fn key_strip(ui: &mut Ui, keys: &[(&str, &str)]) {
    let frame = Frame::new().fill(theme::TABLE).inner_margin(Margin::symmetric(10, 5));
    Panel::bottom("keys").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(16.0, 1.0);
            for (key, does) in keys {
                let mut job = egui::text::LayoutJob::default();
                let style = |colour| egui::TextFormat::simple(theme::sans(12.5), colour);
                job.append(key, 0.0, style(theme::GOLD));
                job.append(does, 5.0, style(theme::PAPER));
                ui.add(Label::new(job).extend());
            }
        });
    });
}

/// The one thing to do next, as a wide brass plate. It takes no keyboard focus: it has its own key.
pub fn plate(ui: &mut Ui, text: &str, progress: Option<f32>) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 40.0), Sense::CLICK);
    let shine = if response.hovered() { 0.65 } else { 0.4 };
    let brass = theme::BRASS.lerp_to_gamma(theme::GOLD, shine);
    let painter = ui.painter();
    painter.rect_filled(rect, 4.0, theme::DARK_PAPER);
    let filled = rect.with_max_x(rect.lerp_inside([progress.unwrap_or(1.0), 0.0]).x);
    painter.with_clip_rect(filled).rect_filled(rect, 4.0, brass);
    painter.rect_stroke(rect, 4.0, (1.0, theme::FADED_INK), egui::StrokeKind::Inside);
    painter.text(rect.center(), egui::Align2::CENTER_CENTER, text, theme::serif(18.0), theme::INK);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A small button that stays lit while its order holds.
pub fn toggle(ui: &mut Ui, text: &str, lit: bool, help: &str) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), 24.0), Sense::CLICK);
    let fill = match (lit, response.hovered()) {
        (true, _) => theme::LOADED,
        (false, true) => theme::BRIGHT_PAPER,
        (false, false) => theme::DARK_PAPER,
    };
    ui.painter().rect(rect, 3.0, fill, (1.0, theme::BRASS), egui::StrokeKind::Inside);
    ui.painter().text(
        rect.center(),
        egui::Align2::CENTER_CENTER,
        text,
        theme::sans(12.0),
        theme::INK,
    );
    response.on_hover_text(help).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A bar that is filled to a share of its length, with words on it.
pub fn gauge(painter: &egui::Painter, rect: Rect, share: f32, colour: Color32, text: &str) {
    painter.rect_filled(rect, 2.0, theme::DARK_PAPER);
    painter.rect_filled(
        rect.with_max_x(rect.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x),
        2.0,
        colour,
    );
    let start = rect.left_center() + egui::vec2(4.0, 0.0);
    painter.with_clip_rect(rect).text(
        start,
        egui::Align2::LEFT_CENTER,
        text,
        theme::sans(11.0),
        theme::INK,
    );
}

/// A note beside the pointer.
pub fn hint(ui: &Ui, pointer: Pos2, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(egui::Id::unique("hint"))
        .fixed_pos(pointer + egui::vec2(16.0, 20.0))
        .interactable(false);
    area.order(egui::Order::Tooltip)
        .show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, contents));
}

/// A notice in the middle of the chart. Gives the index of the choice that was clicked.
pub fn banner(ui: &Ui, over: Rect, title: &str, text: &str, choices: &[&str]) -> Option<usize> {
    ui.painter().rect_filled(over, 0.0, theme::TABLE.gamma_multiply(0.35));
    let contents = |ui: &mut Ui| {
        ui.set_width(280.0);
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(title).font(theme::serif(30.0)));
            ui.label(text);
        });
        ui.add_space(8.0);
        let clicked: Vec<_> = choices.iter().map(|choice| plate(ui, choice, None)).collect();
        clicked.into_iter().position(|clicked| clicked)
    };
    sheet(ui, over, contents)
}

/// A sheet of paper in the middle of a rectangle.
pub fn sheet<R>(ui: &Ui, over: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame =
        Frame::popup(ui.style()).fill(theme::PAPER).stroke((2.0, theme::BRASS)).inner_margin(20);
    let area = Area::new(egui::Id::unique("sheet"))
        .pivot(egui::Align2::CENTER_CENTER)
        .fixed_pos(over.center());
    area.show(ui.ctx(), |ui| frame.show(ui, contents).inner).inner
}

/// A line along the top of the chart.
pub fn notice(ui: &Ui, over: Rect, text: &str, is_error: bool) {
    let area = Area::new(egui::Id::unique("notice"))
        .fixed_pos(over.min + egui::Vec2::splat(12.0))
        .interactable(false);
    area.show(ui.ctx(), |ui| {
        ui.set_width(over.width() - 24.0);
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.colored_label(if is_error { theme::ALARM } else { theme::INK }, text)
        });
    });
}

/// A panel at the foot of the side panel.
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
    Panel::bottom("footer")
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, contents);
}

/// Whether the key went down in this frame. Holding it does not count again.
pub fn struck(ui: &Ui, wanted: egui::Key) -> bool {
    ui.input(|input| {
        input.events.iter().any(
            |event| matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted),
        )
    })
}
