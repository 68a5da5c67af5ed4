//! A round button with a picture on it, and no words.

use super::overlay::GAP;
use super::signs::Sign;
use crate::app::theme;
use crate::app::widgets::icons::IconPen;
use egui::{Align2, Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, Ui, WidgetInfo, vec2};

/// The usual width, in points.
pub const SIZE: f32 = 36.0;

/// The place of a row of medallions, which has its `corner` at a point.
pub fn row(corner: Align2, at: Pos2, count: usize) -> Rect {
    corner.anchor_size(at, vec2(count as f32 * (SIZE + GAP) - GAP, SIZE))
}

/// The place of one medallion in a row, counted from the left.
pub fn place(row: Rect, index: usize) -> Rect {
    Rect::from_min_size(row.min + vec2(index as f32 * (SIZE + GAP), 0.0), vec2(SIZE, SIZE))
}

/// `label` is what a screen reader calls it.
pub fn show(ui: &Ui, rect: Rect, label: &str, sign: Sign, is_lit: bool) -> Response {
    let response = ui.interact(rect, id(label), Sense::CLICK | Sense::DRAG);
    let fill = if is_lit {
        theme::LOADED
    } else if response.hovered() {
        theme::BRIGHT_PAPER
    } else {
        theme::PAPER
    };
    let painter = ui.painter();
    let centre = rect.center();
    let radius = rect.width() / 2.0;
    painter.circle_filled(centre + vec2(0.5, 2.0), radius, Color32::from_black_alpha(55));
    painter.circle(centre, radius - 1.0, theme::BRASS, (1.0, theme::DARK_BRASS));
    painter.circle_filled(centre, radius - 3.0, fill);
    sign(&IconPen { painter, centre, ink: theme::INK, scale: radius / 16.0 });
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, label));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

pub fn id(label: &str) -> Id {
    Id::unique(("medallion", label))
}
