//! The panels round the chart.

pub mod card;
pub mod compass;
pub mod log;
pub mod minimap;
pub mod score;

use crate::app::keys::{Action, Keys};
use crate::app::theme;
use crate::app::widgets::{self, Button, paper};
use crate::map::Wind;
use crate::report::words;
use crate::scenario::Scenario;
use crate::sim::Snapshot;
use egui::{Frame, Margin, Panel, RichText, Ui};

pub const SIDE_WIDTH: f32 = 264.0;
/// A shift of wind is announced this many turns ahead.
const WIND_WARNING_TURNS: u32 = 4;

/// What the keys and the buttons have asked for in this frame.
pub struct RequestedActions<'a> {
    pub keys: &'a Keys,
    pub actions: Vec<Action>,
}

impl RequestedActions<'_> {
    /// Shows a button that does an action, with that action's key and help.
    pub fn offer(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) {
        if button.key(self.keys.name(action)).help(action.about().help).show(ui) {
            self.actions.push(action);
        }
    }
}

#[derive(Clone, Copy)]
pub enum Edge {
    Left,
    Right,
}

/// Shows a panel of paper from the top of the window to the bottom.
pub fn paper_panel(ui: &mut Ui, edge: Edge, width: f32, contents: impl FnOnce(&mut Ui)) {
    let margin = Margin { left: 16, right: 14, top: 8, bottom: 14 };
    let room = ui.available_rect_before_wrap();
    let (panel, sheet) = match edge {
        Edge::Left => (Panel::left("left side"), room.with_max_x(room.left() + width)),
        Edge::Right => (Panel::right("side"), room.with_min_x(room.right() - width)),
    };
    ui.painter().add(paper::stock(sheet));
    ui.painter().extend(paper::frame(sheet));
    let panel = panel.resizable(false).show_separator_line(false).exact_size(width);
    panel.frame(Frame::new().inner_margin(margin)).show(ui, contents);
}

/// Shows the paper panel at the right, headed by the map's name, the turn and the wind.
pub fn side_panel(
    ui: &mut Ui,
    scenario: &Scenario,
    state: &Snapshot,
    turn: &str,
    contents: impl FnOnce(&mut Ui),
) {
    paper_panel(ui, Edge::Right, SIDE_WIDTH, |ui| {
        widgets::heading(ui, scenario.title(), 21.0);
        turn_and_wind(ui, scenario, state, turn);
        contents(ui);
    });
}

fn turn_and_wind(ui: &mut Ui, scenario: &Scenario, state: &Snapshot, turn: &str) {
    let wind = state.wind(scenario);
    let shift = coming_shift(scenario, state);
    ui.horizontal(|ui| {
        compass::show(ui, wind, shift.map(|(_, wind)| wind));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(turn).font(theme::sans(18.0)));
            ui.weak(format!("Wind: {}", words::wind(wind)));
            if let Some((turns, wind)) = shift {
                let when =
                    if turns == 1 { "Next turn".to_owned() } else { format!("In {turns} turns") };
                let news = RichText::new(format!("{when}: {}", words::wind(wind)));
                ui.label(news.font(theme::sans(12.0)).color(compass::COMING));
            }
        });
    });
}

/// Gives the turns until the wind shifts and the new wind, if the shift is near enough to announce.
fn coming_shift(scenario: &Scenario, state: &Snapshot) -> Option<(u32, Wind)> {
    let this_turn = state.turn + 1;
    let (shift_turn, wind) = scenario.map.wind.next_shift(this_turn)?;
    let turns = shift_turn - this_turn;
    (turns <= WIND_WARNING_TURNS).then_some((turns, wind))
}

/// Shows the strip of buttons along the bottom. Those for which there is no room are left out.
pub fn strip(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::TABLE).inner_margin(Margin::symmetric(6, 3));
    let panel = Panel::bottom("strip").resizable(false).show_separator_line(false).frame(frame);
    panel.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            contents(ui);
        });
    });
}

/// Shows a panel at the foot of the side panel.
pub fn footer(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
    Panel::bottom("footer")
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, contents);
}

/// Shows a band of paper above the chart, which makes room for it.
pub fn banner<R>(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new()
        .fill(theme::PAPER)
        .stroke((2.0, theme::BRASS))
        .inner_margin(Margin::symmetric(14, 7));
    Panel::top(name)
        .resizable(false)
        .show_separator_line(false)
        .frame(frame)
        .show(ui, contents)
        .inner
}
