//! The panels beside the chart, and the pieces that they are made of.

pub mod card;
mod compass;

use super::theme;
use crate::content::{Scenario, printable};
use egui::{Frame, Label, Margin, Panel, RichText, Sense, Ui};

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
