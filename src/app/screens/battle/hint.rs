//! The hint on screen: the sheet that names its price, and the banner that gives it.

use super::request::Request;
use crate::app::hud::{self, RequestedActions};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::planning::Hint;
use crate::report;
use crate::session::PlayerView;
use egui::{Align, Layout, Ui, vec2};

/// Points of width that are kept for the banner's button.
const BUTTON_ROOM: f32 = 84.0;

/// The keyboard starts on the button that spends nothing.
pub fn show_offer(ui: &mut Ui, view: PlayerView<'_>) -> Option<Request> {
    widgets::heading(ui, "A hint?", 28.0);
    let price = if view.mission().is_some() { ", and it costs a star" } else { "" };
    let terms = format!(
        "You have one hint in a battle{price}. It explains an idea that beats your present plan. \
         If none is found, it is not spent."
    );
    widgets::prose(ui, &terms, theme::sans(14.0), theme::INK, 5);
    let declines = Button::brass("Not now").first().show(ui);
    let accepts = Button::paper("Take the hint").show(ui);
    if declines { Some(Request::Close) } else { accepts.then_some(Request::SeekHint) }
}

pub fn show_banner(
    ui: &mut Ui,
    hint: &Hint,
    view: PlayerView<'_>,
    asked: &mut RequestedActions<'_>,
) {
    let words = report::hint::explain(hint, view.snapshot(), view.scenario());
    hud::banner(ui, "hint", |ui| {
        ui.horizontal_top(|ui| {
            let size = vec2(ui.available_width() - BUTTON_ROOM, 0.0);
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                ui.set_min_size(size);
                widgets::prose(ui, &words, theme::sans(15.0), theme::INK, 5);
            });
            asked.offer(ui, Action::Hint, Button::small("Hide"));
        });
    });
}
