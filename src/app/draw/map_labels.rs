//! The words that a map writes on its chart, and the towns that they name.

use super::pen::Pen;
use super::town;
use crate::app::theme;
use crate::text::printable;
use egui::Align2;

/// The type in which a map's own labels are written.
pub fn font(pen: &Pen<'_>) -> egui::FontId {
    theme::serif((12.0 + 3.0 * pen.zoom).clamp(12.0, 17.0).round())
}

pub fn draw(pen: &Pen<'_>) {
    let font = font(pen);
    for label in &pen.scenario.map.labels {
        town::draw(pen, label);
    }
    for label in &pen.scenario.map.labels {
        if pen.sees(label.position, 200.0 / pen.zoom) {
            let at = pen.at(label.position);
            let text = printable(&label.text);
            pen.shadowed_text(at, Align2::CENTER_CENTER, &text, font.clone(), theme::BRIGHT_PAPER);
        }
    }
}
