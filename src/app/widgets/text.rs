//! Anyone's text, made safe to show and cut to fit.

use super::paper;
use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::text::names::capitalised;
use crate::text::printable;
use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, Ui, vec2};
use std::sync::Arc;

/// Lays out one line of anyone's text, cut short if it is wider than `width`.
pub fn line(
    painter: &egui::Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> Arc<egui::Galley> {
    let mut job = with_plain_figures(&printable(&format!("{text:.400}")), font, colour);
    job.break_on_newline = false;
    job.wrap = TextWrapping::truncate_at_width(width);
    painter.layout_job(job)
}

/// Paints a [`line`] within a rectangle.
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

/// Says, in the middle of a page, why there is nothing on it.
pub fn emptiness(ui: &Ui, page: Rect, text: &str) {
    write(ui.painter(), page, Align2::CENTER_CENTER, text, theme::serif(19.0), theme::FADED_INK);
}

/// Shows anyone's text, wrapped, and cut short after so many rows.
pub fn prose(ui: &mut Ui, text: &str, font: FontId, colour: Color32, rows: usize) {
    let job = wrapped(ui, text, font, colour, rows);
    ui.label(ui.painter().layout_job(job));
}

/// Shows [`prose`] with each row in the middle.
pub fn centred(ui: &mut Ui, text: &str, font: FontId, colour: Color32, rows: usize) {
    let job = LayoutJob { halign: egui::Align::Center, ..wrapped(ui, text, font, colour, rows) };
    ui.vertical_centered(|ui| ui.label(ui.painter().layout_job(job)));
}

fn wrapped(ui: &Ui, text: &str, font: FontId, colour: Color32, rows: usize) -> LayoutJob {
    let paragraphs: Vec<_> = format!("{text:.4000}").lines().map(printable).collect();
    let mut job = with_plain_figures(&paragraphs.join("\n"), font, colour);
    job.wrap.max_width = ui.available_width();
    job.wrap.max_rows = rows;
    job
}

/// The serif's figures are old-style, and its 111 reads as III. So figures are always in the sans.
fn with_plain_figures(text: &str, font: FontId, colour: Color32) -> LayoutJob {
    let for_words = TextFormat::simple(font.clone(), colour);
    if font == theme::sans(font.size) || !text.contains(|it: char| it.is_ascii_digit()) {
        return LayoutJob::single_section(text.to_owned(), for_words);
    }
    let for_figures = TextFormat {
        // This height puts the figures on the words' baseline.
        line_height: Some(1.165 * font.size),
        ..TextFormat::simple(theme::sans((0.9 * font.size).round()), colour)
    };
    let mut job = LayoutJob::default();
    let letters: Vec<_> = text.chars().collect();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let format = if run[0].is_ascii_digit() { &for_figures } else { &for_words };
        job.append(&String::from_iter(run), 0.0, format.clone());
    }
    job
}

/// Shows a title over a brass rule. A long one is set smaller before it is cut short.
pub fn heading(ui: &mut Ui, text: &str, size: f32) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), size * 1.3), egui::Sense::hover());
    let width = line(ui.painter(), text, theme::serif(size), theme::INK, f32::INFINITY).size().x;
    let size = (size * (rect.width() / width).clamp(0.62, 1.0)).floor();
    write(ui.painter(), rect, Align2::CENTER_CENTER, text, theme::serif(size), theme::INK);
    paper::rule(ui);
}

/// Shows a small heading within a page.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(with_plain_figures(text, theme::serif(17.0), theme::DARK_BRASS));
}

/// Paints a bar that is filled to a share of its length, with words on it.
pub fn gauge(painter: &egui::Painter, rect: Rect, share: f32, colour: Color32, text: &str) {
    painter.rect_filled(rect, 2.0, theme::DARK_PAPER);
    let filled = rect.with_max_x(rect.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x);
    painter.rect_filled(filled, 2.0, colour);
    let room = rect.with_min_x(rect.left() + 3.0);
    write(painter, room, Align2::LEFT_CENTER, text, theme::sans(11.0), theme::INK);
}

pub fn note(ui: &mut Ui, text: &str) {
    prose(ui, text, theme::sans(13.0), theme::FADED_INK, 3);
}

/// Shows a note of ours on what to click, in the words that suit the player's pointer.
pub fn advice(ui: &mut Ui, text: &str) {
    note(ui, &PointerKind::of(ui.ctx()).reworded(text));
}

/// Shows an error, as a sentence.
pub fn complain(ui: &mut Ui, trouble: &impl std::fmt::Display) {
    sentence(ui, &trouble.to_string(), theme::ALARM);
}

/// Shows text with a capital and a full stop.
pub fn sentence(ui: &mut Ui, text: &str, colour: Color32) {
    prose(ui, &format!("{}.", capitalised(text)), theme::sans(13.0), colour, 4);
}
