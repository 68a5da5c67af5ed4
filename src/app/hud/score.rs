//! The goal, and how each fleet stands.

use super::signs;
use crate::app::theme;
use crate::app::widgets::icons::IconPen;
use crate::app::widgets::{self, emblem, gauge};
use crate::report::{second_aim, verdict, words};
use crate::scenario::{Goal, Scenario, SecondAim, TeamId};
use crate::sim::{Snapshot, Surrender};
use egui::{Painter, Rect, Sense, Ui, vec2};

/// The standing of at most this many fleets is shown.
const MOST_FLEETS: usize = 4;

/// `team` has the goal that is shown, and `player` is spoken to. The second aim earns the `bonus`.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    state: &Snapshot,
    team: TeamId,
    player: Option<TeamId>,
    bonus: u32,
) {
    widgets::prose(ui, &words::goal(scenario, team), theme::sans(13.5), theme::INK, 2);
    if team == SecondAim::TEAM
        && let Some(aim) = second_aim::standing(state, scenario)
    {
        widgets::prose(
            ui,
            &second_aim::with_bonus(aim, bonus),
            theme::sans(12.0),
            theme::FADED_INK,
            2,
        );
    }
    if !has_balance(scenario) {
        return;
    }
    let points = state.points(scenario);
    let fleets: Vec<_> = scenario.fleets().take(MOST_FLEETS).collect();
    for pair in fleets.chunks(2) {
        ui.columns(pair.len(), |columns| {
            for (ui, &team) in columns.iter_mut().zip(pair) {
                show_standing(ui, scenario, state, team, player, points[team.0]);
            }
        });
    }
    // Where there is a goal, that decides first.
    if scenario.goal.is_none() {
        let meaning = "What is left of each fleet decides the battle if the turns run out.";
        widgets::prose(ui, meaning, theme::sans(12.0), theme::FADED_INK, 2);
    }
    for &team in &fleets {
        if let Some(surrender) = coming_surrender(scenario, state, team) {
            let warning =
                verdict::coming_surrender(&verdict::fleet(team, player, scenario), surrender);
            let ink = if Some(team) == player { theme::ALARM } else { theme::INK };
            widgets::prose(ui, &warning, theme::sans(12.0), ink, 2);
        }
    }
}

pub fn has_balance(scenario: &Scenario) -> bool {
    scenario.fleets().count() > 1
}

/// Paints what is left of each fleet in a row, with a white flag for one that is about to give up.
pub fn paint_balance(painter: &Painter, row: Rect, scenario: &Scenario, state: &Snapshot) {
    const EMBLEM_ROOM: f32 = 12.0;
    const GAP: f32 = 8.0;
    if !has_balance(scenario) {
        return;
    }
    let points = state.points(scenario);
    let fleets: Vec<_> = scenario.fleets().take(MOST_FLEETS).collect();
    let pitch = (row.width() + GAP) / fleets.len() as f32;
    for (index, &team) in fleets.iter().enumerate() {
        let left = row.left_center() + vec2(pitch * index as f32, 0.0);
        let centre = left + vec2(4.5, 0.0);
        if coming_surrender(scenario, state, team).is_some() {
            signs::flag(&IconPen { painter, centre, ink: theme::ALARM, scale: 0.85 });
        } else {
            emblem::team(painter, centre, 4.2, scenario, team);
        }
        let size = vec2((pitch - GAP - EMBLEM_ROOM).max(0.0), 5.0);
        let bar = Rect::from_min_size(left + vec2(EMBLEM_ROOM, -2.5), size);
        let left_of_it = bar.with_max_x(bar.lerp_inside([points[team.0].min(1.0), 0.0]).x);
        painter.rect_filled(bar, 2.0, theme::OLD_PAPER);
        painter.rect_filled(left_of_it, 2.0, theme::team(scenario, team));
    }
}

fn coming_surrender(scenario: &Scenario, state: &Snapshot, team: TeamId) -> Option<Surrender> {
    if state.outcome().is_some() { None } else { state.coming_surrender(team, scenario) }
}

/// `share_left` is how much of the team's fleet is left.
fn show_standing(
    ui: &mut Ui,
    scenario: &Scenario,
    state: &Snapshot,
    team: TeamId,
    player: Option<TeamId>,
    share_left: f32,
) {
    let standing = match scenario.goal {
        Some(Goal::Hold { turns, .. }) => format!("{} of {turns}", state.tally.held(team)),
        // Prizes can take a fleet past its first worth, but the bar is then simply full.
        _ => words::per_cent(share_left.min(1.0)),
    };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let text = format!("{}: {standing}", verdict::fleet(team, player, scenario));
    let colour = theme::pale(theme::team(scenario, team));
    emblem::team(ui.painter(), rect.left_center() + vec2(6.0, 0.0), 5.5, scenario, team);
    gauge(ui.painter(), rect.with_min_x(rect.left() + 16.0), share_left, colour, &text);
}
