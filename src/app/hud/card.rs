//! One ship's card in the side panel.

use crate::app::draw::ship::Look;
use crate::app::theme;
use crate::content::{Scenario, printable};
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Pos2, Rect, Response, Sense, StrokeKind, Ui, vec2};

pub const HEIGHT: f32 = 48.0;

/// `doing` is her order in words.
pub fn show(ui: &mut Ui, scenario: &Scenario, look: Look, doing: &str, selected: bool) -> Response {
    let ship = scenario.ship(look.id);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    let fill = if selected || response.hovered() { theme::BRIGHT_PAPER } else { theme::PAPER };
    let border = if selected { (1.6, theme::BRASS) } else { (1.0, theme::DARK_PAPER) };
    ui.painter().rect(rect, 4.0, fill, border, StrokeKind::Inside);
    let flag = Rect::from_min_size(rect.min + vec2(5.0, 6.0), vec2(4.0, HEIGHT - 12.0));
    ui.painter().rect_filled(flag, 2.0, theme::team(scenario, ship.team));

    let inner = rect.shrink2(vec2(8.0, 4.0)).with_min_x(rect.left() + 16.0);
    let row = |top: f32, left: &str, font, right: &str| {
        let corner = inner.right_top() + vec2(0.0, top + 3.0);
        let aside = line(ui, right, theme::sans(12.0), theme::FADED_INK, inner.width() / 2.0);
        let main = line(ui, left, font, theme::INK, inner.width() - aside.size().x - 6.0);
        let lift = (main.size().y - aside.size().y) / 2.0;
        ui.painter().galley(corner - vec2(aside.size().x, 0.0), aside, theme::INK);
        ui.painter().galley(Pos2::new(inner.left(), corner.y - lift), main, theme::INK);
    };
    row(1.0, &ship.id, theme::serif(17.0), &ship.class.name);
    row(20.0, doing, theme::sans(12.0), &format!("{:.0} m/s", look.speed.abs()));
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

fn line(
    ui: &Ui,
    text: &str,
    font: FontId,
    colour: Color32,
    width: f32,
) -> std::sync::Arc<egui::Galley> {
    let mut job = LayoutJob::simple_singleline(printable(text), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}
