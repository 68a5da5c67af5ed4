//! The goal, and how each fleet stands.

use crate::app::theme;
use crate::app::widgets::{self, emblem, gauge};
use crate::report::words;
use crate::scenario::{Goal, Scenario, TeamId};
use crate::sim::Snapshot;
use crate::text::printable;
use egui::{Sense, Ui, vec2};

/// The standing of at most this many fleets is shown.
const MOST_FLEETS: usize = 4;

pub fn show(ui: &mut Ui, scenario: &Scenario, state: &Snapshot, team: TeamId) {
    widgets::prose(ui, &words::goal(scenario, team), theme::sans(13.5), theme::INK, 2);
    if scenario.fleets().count() == 1 && !matches!(scenario.goal, Some(Goal::Hold { .. })) {
        return;
    }
    let points = state.points(scenario);
    let fleets: Vec<_> = scenario.fleets().take(MOST_FLEETS).collect();
    for pair in fleets.chunks(2) {
        ui.columns(pair.len(), |columns| {
            for (ui, &team) in columns.iter_mut().zip(pair) {
                show_standing(ui, scenario, state, team, points[team.0]);
            }
        });
    }
    for &team in &fleets {
        if state.tally.fleeing(team) > 0 && state.outcome().is_none() {
            warn_of_surrender(ui, scenario, state, team);
        }
    }
}

/// `share_left` is how much of the team's fleet is left.
fn show_standing(
    ui: &mut Ui,
    scenario: &Scenario,
    state: &Snapshot,
    team: TeamId,
    share_left: f32,
) {
    let standing = match scenario.goal {
        Some(Goal::Hold { turns, .. }) => format!("{} of {turns}", state.tally.held(team)),
        _ => words::per_cent(share_left),
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let text = format!("{standing} {}", scenario.teams[team.0]);
    let colour = theme::pale(theme::team(scenario, team));
    emblem::team(ui.painter(), rect.left_center() + vec2(6.0, 0.0), 5.5, scenario, team);
    gauge(ui.painter(), rect.with_min_x(rect.left() + 16.0), share_left, colour, &text);
    response.on_hover_text(
        "The bar is what is left of the fleet. It decides the match if the turns run out.",
    );
}

fn warn_of_surrender(ui: &mut Ui, scenario: &Scenario, state: &Snapshot, team: TeamId) {
    let turns_left = scenario.rules.battle.strike_after.saturating_sub(state.tally.fleeing(team));
    let turns_left = words::counted(turns_left as usize, "turn");
    let name = printable(&scenario.teams[team.0]);
    let warning = format!("{name} is beaten: it gives up in {turns_left} unless it fights");
    widgets::prose(ui, &warning, theme::sans(12.0), theme::ALARM, 2);
}
