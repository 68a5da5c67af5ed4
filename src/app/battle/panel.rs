//! The battle's side panel and key strip.

use super::Battle;
use crate::app::hud::{self, card};
use crate::app::theme;
use crate::report::words;
use crate::sim::Tick;
use egui::{ScrollArea, Ui};

impl Battle {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let follow = if self.navigator.following { "stop following" } else { "follow" };
        hud::key_strip(
            ui,
            &[
                ("Click", "sail to"),
                ("Shift+click", "steer"),
                ("Ctrl+click", "add waypoint"),
                ("Q E", "turn"),
                ("H", "hold course"),
                ("Tab", "next ship"),
                ("P", "play turn"),
                ("Right-drag, WASD", "pan"),
                ("Wheel", "zoom"),
                ("F", follow),
                ("C", "collision shapes"),
            ],
        );
        let stage = self.game.stage.clone();
        let turn = format!("Turn {}", self.game.turns_played() + 1);
        hud::side_panel(ui, &stage.scenario, &turn, |ui| {
            hud::footer(ui, |ui| self.show_footer(ui));
            self.show_cards(ui);
        });
    }

    fn show_footer(&mut self, ui: &mut Ui) {
        if let Some(trouble) = &self.trouble {
            ui.colored_label(theme::ALARM, format!("The last turn is not saved. {trouble}"));
        }
        let progress = self.live.as_ref().map(|live| live.seconds() / Tick::LAST.seconds());
        if hud::plate(
            ui,
            if progress.is_some() { "Under way" } else { "Play the turn  (P)" },
            progress,
        ) {
            self.play_turn();
        }
    }

    fn show_cards(&mut self, ui: &mut Ui) {
        let fleet: Vec<_> = self.game.scenario().fleet(self.team).collect();
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            card::HEIGHT,
            fleet.len(),
            |ui, rows| {
                for &id in &fleet[rows] {
                    let doing = words::course(self.plan.course(&self.game, id));
                    if card::show(
                        ui,
                        self.game.scenario(),
                        self.look(id),
                        &doing,
                        id == self.selected,
                    )
                    .clicked()
                    {
                        self.select(id);
                    }
                }
            },
        );
    }
}
