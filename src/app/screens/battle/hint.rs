//! The hint on screen: the sheet that names its price, and the banner that gives it.

use super::coach;
use super::request::Request;
use crate::app::hud::RequestedActions;
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::report;
use crate::session::PlayerView;
use egui::Ui;

/// The keyboard starts on the button that spends nothing.
pub fn show_offer(ui: &mut Ui, view: PlayerView<'_>) -> Option<Request> {
    widgets::heading(ui, "A hint?", 28.0);
    let price = if view.mission().is_some() { ", and it costs a star" } else { "" };
    let gives = if view.has_written_hint() {
        "It tells the idea that wins, and you can read it again in any turn."
    } else {
        "It explains an idea that beats your present plan. If none is found, it is not spent."
    };
    let terms = format!("You have one hint in a battle{price}. {gives}");
    widgets::prose(ui, &terms, theme::sans(14.0), theme::INK, 5);
    let declines = Button::brass("Not now").first().show(ui);
    let accepts = Button::paper("Take the hint").show(ui);
    if declines { Some(Request::Close) } else { accepts.then_some(Request::SeekHint) }
}

/// The words of the hint that is being shown, if one is.
pub fn words(view: PlayerView<'_>) -> Option<String> {
    let found =
        view.hint().map(|hint| report::hint::explain(hint, view.snapshot(), view.scenario()));
    found.or(view.written_hint().map(str::to_owned))
}

pub fn show_banner(ui: &mut Ui, words: &str, asked: &mut RequestedActions<'_>) {
    if coach::show_line(ui, words, "Hide").clicked() {
        asked.actions.push(Action::Hint);
    }
}
