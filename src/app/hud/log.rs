//! The ship's log.

use super::overlay::{GAP, Overlay};
use super::{drawer, medallion, signs};
use crate::app::{theme, widgets};
use crate::game::Game;
use crate::report::logbook;
use crate::scenario::{Scenario, TeamId};
use crate::sim::{Snapshot, TurnLog};
use crate::text::names::capitalised;
use crate::text::printable;
use egui::{Align2, Rect, Response, RichText, ScrollArea, Ui, UiBuilder, vec2};

/// The size of the open log, in points.
const PAGE: egui::Vec2 = vec2(290.0, 320.0);
pub const LABEL: &str = "Log";

/// Shows the button that opens the log.
pub fn show_handle(ui: &Ui, rect: Rect) -> Response {
    medallion::show(ui, rect, LABEL, signs::log, false)
}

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
        self.write_up(
            game.scenario(),
            &game.after(index as usize).snapshot,
            log,
            game.only_player(),
        );
    }

    /// Writes up the turn that started from `before`, in place of any from then on.
    pub fn write_up(
        &mut self,
        scenario: &Scenario,
        before: &Snapshot,
        log: &TurnLog,
        player: Option<TeamId>,
    ) {
        let turn = log.end.turn;
        self.forget_from(turn);
        let entries = logbook::entries(before, log, player, scenario);
        self.lines.extend(entries.iter().map(|text| (turn, capitalised(&printable(text)))));
        self.lines.drain(..self.lines.len().saturating_sub(Self::MOST_LINES));
    }

    pub fn forget_from(&mut self, turn: u32) {
        self.lines.retain(|&(line_turn, _)| line_turn < turn);
    }

    /// Shows the log under its handle while it is asked for, headed by some buttons.
    pub fn show(&self, overlay: Overlay<'_>, handle: &Response, buttons: impl FnOnce(&mut Ui)) {
        let corner = egui::pos2(overlay.room.right(), handle.rect.bottom() + GAP);
        // It ends above Play.
        let most_height = overlay.room.bottom() - corner.y - 60.0;
        let page = Align2::RIGHT_TOP.anchor_size(corner, vec2(PAGE.x, PAGE.y.min(most_height)));
        let is_pressed = |&key| overlay.egui.input(|input| input.key_pressed(key));
        if drawer::SCROLLING_KEYS.iter().any(is_pressed) {
            drawer::pin(handle);
        }
        if !drawer::is_open(handle, page) {
            return;
        }
        overlay.drawer("log", page, |ui| {
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(page.shrink(12.0)));
            buttons(ui);
            if self.lines.is_empty() {
                widgets::note(ui, "Nothing has happened yet.");
            }
            self.show_turns(ui);
        });
    }

    /// The newest turn comes first.
    fn show_turns(&self, ui: &mut Ui) {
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
                ui.label(title.font(theme::sans(13.0)).color(theme::DARK_BRASS));
                let ink = if age == 0 { theme::INK } else { theme::FADED_INK };
                for (_, text) in lines {
                    ui.label(RichText::new(text).small().color(ink));
                }
            }
        });
    }
}
