//! How the voyage stands: its purse and its pursuer, the last battle's news, and what has been left undone.

use super::super::layout::within;
use super::rivals;
use super::signs::Sign;
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::report::voyage as words;
use crate::voyage::Voyage;
use egui::{Rect, Response, Sense, Ui, vec2};

/// Shows the purse and the pursuer beside the page's heading, over the right corner of its body.
pub fn show_corner(ui: &Ui, body: Rect, voyage: &Voyage) {
    let right = body.right_top() - vec2(0.0, 36.0);
    let purse = show_figure(ui, right, Sign::Money, &voyage.purse.to_string());
    let left = purse.rect.left_center() - vec2(18.0, 0.0);
    purse.help("Your purse");
    if let Some(pursuit) = &voyage.pursuit {
        let lead =
            show_figure(ui, left, Sign::Pursuer, &format!("Pursuer {}", words::lead(pursuit.lead)));
        lead.help_with(|ui| rivals::describe_pursuer(ui, voyage));
    }
}

/// Shows a sign and its words, which end at `right`.
fn show_figure(ui: &Ui, right: egui::Pos2, sign: Sign, text: &str) -> Response {
    let words = widgets::line(ui.painter(), text, theme::sans(15.0), theme::INK, 180.0);
    let rect = egui::Align2::RIGHT_CENTER.anchor_size(right, words.size() + vec2(21.0, 0.0));
    sign.paint(ui.painter(), rect.left_center() + vec2(7.0, 0.0));
    ui.painter().galley(rect.min + vec2(21.0, 0.0), words, theme::INK);
    let response = ui.interact(rect.expand(4.0), ui.make_persistent_id(sign as u8), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    response
}

/// Shows what came of the last battle at the top of `room`, and gives the height at which that ends.
pub fn show_news(ui: &mut Ui, room: Rect, voyage: &Voyage) -> f32 {
    within(ui, room, |ui| {
        show_news_lines(ui, voyage);
        ui.cursor().top()
    })
}

fn show_news_lines(ui: &mut Ui, voyage: &Voyage) {
    let Some((_, end)) = voyage.fought().last() else { return };
    let Some((headline, rest)) = end.news.split_first() else { return };
    widgets::centred(ui, headline, theme::sans(17.0), theme::INK, 1);
    let is_deed = |line: &&str| voyage.deeds.iter().any(|deed| deed.news() == *line);
    let (deeds, others): (Vec<_>, Vec<_>) = rest.iter().map(String::as_str).partition(is_deed);
    if !others.is_empty() {
        widgets::centred(ui, &others.join("   "), theme::sans(14.5), theme::INK, 3);
    }
    for deed in deeds {
        widgets::centred(ui, deed, theme::serif(16.0), theme::DARK_BRASS, 1);
    }
}

/// Shows what the fleet would sail without, at the bottom of `room`, and gives the room that is left.
pub fn show_oversights(ui: &Ui, room: Rect, voyage: &Voyage) -> Rect {
    let mut rest = room;
    for oversight in words::oversights(voyage) {
        let (above, row) = rest.split_top_bottom_at_y(rest.bottom() - 20.0);
        Sign::Warning.write(ui.painter(), row, &oversight);
        let response = ui.interact(row, ui.make_persistent_id(&oversight), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &oversight));
        rest = above;
    }
    rest
}
