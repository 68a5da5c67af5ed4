//! The goal, and how each fleet stands.

use crate::app::theme;
use crate::app::widgets::{self, emblem, gauge};
use crate::report::{second_aim, words};
use crate::scenario::{Goal, Scenario, SecondAim, TeamId};
use crate::sim::{Snapshot, Surrender};
use crate::text::printable;
use egui::{Sense, Ui, vec2};

/// The standing of at most this many fleets is shown.
const MOST_FLEETS: usize = 4;

pub fn show(ui: &mut Ui, scenario: &Scenario, state: &Snapshot, team: TeamId) {
    widgets::prose(ui, &words::goal(scenario, team), theme::sans(13.5), theme::INK, 2);
    if team == SecondAim::TEAM
        && let Some(aim) = second_aim::standing(state, scenario)
    {
        widgets::prose(ui, &aim, theme::sans(12.0), theme::FADED_INK, 2);
    }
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
        if state.outcome().is_none()
            && let Some(surrender) = state.coming_surrender(team, scenario)
        {
            warn_of_surrender(ui, &scenario.teams[team.0], surrender);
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
        // Prizes can take a fleet past its first worth, but the bar is then simply full.
        _ => words::per_cent(share_left.min(1.0)),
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

fn warn_of_surrender(ui: &mut Ui, team: &str, surrender: Surrender) {
    let (turns, unless) = match surrender {
        Surrender::Beaten(turns) => (turns, " unless it fights"),
        Surrender::Hopeless(turns) => (turns, ""),
    };
    let turns = words::counted(turns as usize, "turn");
    let warning = format!("{} is beaten: it gives up in {turns}{unless}", printable(team));
    widgets::prose(ui, &warning, theme::sans(12.0), theme::ALARM, 2);
}
