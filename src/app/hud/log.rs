//! The ship's log.

use crate::app::theme;
use crate::game::Game;
use crate::report::logbook;
use crate::scenario::Scenario;
use crate::sim::{Snapshot, TurnLog};
use crate::text::printable;
use egui::{RichText, ScrollArea, Ui, vec2};

/// What happened and why, turn by turn.
#[derive(Default)]
pub struct Log {
    /// Each line has the number of its turn.
    lines: Vec<(u32, String)>,
}

impl Log {
    const MOST_LINES: usize = 200;

    /// Writes up one of a game's turns.
    pub fn add(&mut self, game: &Game, log: &TurnLog) {
        let index = log.end.turn - game.after(0).snapshot.turn - 1;
        self.write_up(game.scenario(), &game.after(index as usize).snapshot, log);
    }

    /// Writes up the turn that started from `before`, in place of any from then on.
    pub fn write_up(&mut self, scenario: &Scenario, before: &Snapshot, log: &TurnLog) {
        let turn = log.end.turn;
        self.forget_from(turn);
        let entries = logbook::entries(before, &log.events, scenario);
        self.lines.extend(entries.iter().map(|text| (turn, printable(text))));
        self.lines.drain(..self.lines.len().saturating_sub(Self::MOST_LINES));
    }

    pub fn forget_from(&mut self, turn: u32) {
        self.lines.retain(|&(line_turn, _)| line_turn < turn);
    }

    /// Shows the log, with the newest turn first.
    pub fn show(&self, ui: &mut Ui) {
        let area = ScrollArea::vertical().id_salt("log").min_scrolled_height(0.0);
        area.auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let presses = |key| f32::from(ui.input(|input| input.key_pressed(key)));
            let pages_up = presses(egui::Key::PageUp) - presses(egui::Key::PageDown);
            ui.scroll_with_delta(vec2(0.0, 60.0 * pages_up));
            let turns = self.lines.chunk_by(|(a, _), (b, _)| a == b);
            for (age, lines) in turns.rev().enumerate() {
                let (turn, _) = lines[0];
                let title = RichText::new(format!("Turn {turn}"));
                ui.label(title.font(theme::serif(13.0)).color(theme::FADED_INK));
                let ink = if age == 0 { theme::INK } else { theme::FADED_INK };
                for (_, text) in lines {
                    ui.label(RichText::new(text).small().color(ink));
                }
            }
        });
    }
}
