//! What a map's trial has found: its fights, each of which can be watched, and a par.

use super::tool::EditorCommand;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Evenness, Fight};
use crate::map::MapFile;
use crate::report::verdict;
use crate::report::words::counted;
use egui::Ui;

const FIGHTS_IN_A_ROW: usize = 4;

pub fn show(ui: &mut Ui, trial: &Evenness, map: &MapFile) -> Option<EditorCommand> {
    widgets::prose(ui, &trial.words(), theme::sans(13.5), theme::INK, 3);
    let mut asked = offer_par(ui, trial, map);
    widgets::note(ui, "Click a fight to watch it.");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
        // Every row has its room from the start, so that no button moves from under the pointer.
        for first in (0..Evenness::FIGHTS).step_by(FIGHTS_IN_A_ROW) {
            ui.columns(FIGHTS_IN_A_ROW, |columns| {
                for (ui, index) in columns.iter_mut().zip(first..) {
                    if show_fight(ui, trial.fights.get(index)) {
                        asked = Some(EditorCommand::WatchFight(index));
                    }
                }
            });
        }
    });
    asked
}

fn offer_par(ui: &mut Ui, trial: &Evenness, map: &MapFile) -> Option<EditorCommand> {
    let par = trial.par()?;
    let written = map.mission.as_ref()?.par;
    let turns = counted(par as usize, "turn");
    if written == par {
        widgets::note(ui, &format!("Its par of {turns} suits those wins."));
        return None;
    }
    let help = format!("Most of the wins took no longer. Its par is {written}.");
    let is_taken = Button::small(&format!("Set par to {turns}")).key("").help(&help).show(ui);
    is_taken.then_some(EditorCommand::SetPar(par))
}

/// Says whether the fight is to be watched.
fn show_fight(ui: &mut Ui, fight: Option<&Fight>) -> bool {
    let Some(fight @ Fight(game)) = fight else {
        return ui.add_enabled_ui(false, |ui| Button::tiny("…").show(ui)).inner;
    };
    let turns = counted(game.turns_played(), "turn");
    let help = match game.outcome() {
        Some(outcome) => format!("After {turns}, {}.", verdict::outcome(outcome, game.scenario())),
        None => format!("It was broken off after {turns}."),
    };
    let label = format!("{} {}", fight.result(), game.turns_played());
    Button::tiny(&label).lit(fight.is_won()).key("").help(&help).show(ui)
}
