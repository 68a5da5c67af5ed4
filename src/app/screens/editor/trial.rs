//! A map's trial: how far it has got, and then whether the map is fair and what to change.

use super::editor_command::EditorCommand;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Evenness, Fight, FightResult, Findings, Pace};
use crate::map::MapFile;
use crate::report::verdict;
use crate::report::words::counted;
use egui::Ui;

const FIGHTS_IN_A_ROW: usize = 4;

pub fn show(ui: &mut Ui, trial: &Evenness, map: &MapFile, asked: &mut Vec<EditorCommand>) {
    widgets::paper::rule(ui);
    if let Some(findings) = trial.findings() {
        show_findings(ui, &findings, map, asked);
    } else {
        let number = trial.fights.len() + 1;
        widgets::caption(ui, &format!("Fight {number} of {}", Evenness::FIGHTS));
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        // Every row has its room from the start, so that no button moves from under the pointer.
        for first in (0..Evenness::FIGHTS).step_by(FIGHTS_IN_A_ROW) {
            ui.columns(FIGHTS_IN_A_ROW, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..) {
                    match trial.fights.get(index) {
                        Some(fight) => asked.extend(show_fight(ui, fight, index)),
                        None => {
                            show_coming(ui, trial.turn().filter(|_| index == trial.fights.len()));
                        }
                    }
                }
            });
        }
    });
    let end = if trial.turn().is_some() { "Stop the trial" } else { "Close the trial" };
    if Button::small(end).without_focus().show(ui) {
        asked.push(EditorCommand::EndTrial);
    }
}

fn show_findings(
    ui: &mut Ui,
    findings: &Findings<'_>,
    map: &MapFile,
    asked: &mut Vec<EditorCommand>,
) {
    widgets::caption(ui, &findings.verdict());
    let words = format!("{} {}", findings.score(), findings.advice().unwrap_or_default());
    widgets::prose(ui, &words, theme::sans(13.0), theme::INK, 5);
    if let Some(met) = findings.second_aims_met() {
        widgets::note(
            ui,
            &format!(
                "Captains do not try for the second aim, and met it in {met} of {}.",
                Evenness::FIGHTS
            ),
        );
    }
    // This button goes once it is pressed, so no other may be above it to slide under the pointer.
    if let Some(pace) = findings.pace() {
        asked.extend(offer_pace(ui, pace, map));
    }
    // Fleets that are placed at each start cannot be added to.
    if let Some(odds) = findings.harder_odds().filter(|_| !map.ships.is_empty()) {
        let help =
            format!("Gives the enemy ships until she has {} times your points", odds.multiple());
        if Button::small("Give the enemy more ships").without_focus().help(&help).show(ui) {
            asked.push(EditorCommand::GiveOdds(odds));
        }
    }
}

fn offer_pace(ui: &mut Ui, pace: Pace, map: &MapFile) -> Option<EditorCommand> {
    let Pace { par, turn_limit } = pace;
    let written = map.mission.as_ref()?.par;
    let label = match (written == par, map.turn_limit == turn_limit) {
        (true, true) => return None,
        (true, false) => format!("Set the turn limit to {turn_limit}"),
        (false, true) => format!("Set par to {}", counted(par as usize, "turn")),
        (false, false) => format!("Set par to {par}, and the limit to {turn_limit}"),
    };
    let help = format!(
        "Most wins took no longer than this par. The map has a par of {written}, and a turn limit of {}",
        map.turn_limit
    );
    Button::small(&label)
        .without_focus()
        .help(&help)
        .show(ui)
        .then_some(EditorCommand::SetPace(pace))
}

fn show_fight(ui: &mut Ui, fight: &Fight, index: usize) -> Option<EditorCommand> {
    let Fight(game) = fight;
    let turns = counted(game.turns_played(), "turn");
    let ending = match game.outcome() {
        Some(outcome) => format!("After {turns}, {}.", verdict::outcome(outcome, game.scenario())),
        None => format!("It was broken off after {turns}."),
    };
    let label = match fight.result() {
        FightResult::Won => "▶ Won",
        FightResult::Lost => "▶ Lost",
        FightResult::Drawn => "▶ Drew",
    };
    let help = format!("{ending} Click to watch it.");
    let button = Button::tiny(label).lit(fight.result() == FightResult::Won);
    button.without_focus().help(&help).show(ui).then_some(EditorCommand::WatchFight(index))
}

/// Shows the place of a fight that has not ended, with its `turn` if it is under way.
fn show_coming(ui: &mut Ui, turn: Option<usize>) {
    let label = turn.map_or(String::new(), |turn| format!("Turn {turn}"));
    Button::tiny(&label).enabled(false).show(ui);
}
