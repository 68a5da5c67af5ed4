//! The battle's side panel and key strip.

use super::Battle;
use crate::app::hud::{self, card, score};
use crate::app::theme;
use crate::content::ShipId;
use crate::report::words;
use crate::sim::{Fire, Tick};
use egui::{ScrollArea, Ui};

impl Battle {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let follow = if self.navigator.following { "unfollow" } else { "follow" };
        hud::key_strip(
            ui,
            &[
                ("Click", "sail to"),
                ("Shift+click", "steer"),
                ("Ctrl+click", "waypoint"),
                ("Double-click", "route"),
                ("Tab", "next ship"),
                ("P", "play turn"),
                ("Space", "play on"),
                ("Z Y", "undo, redo"),
                ("U", "undo turn"),
                ("WASD", "pan"),
                ("F", follow),
                ("C", "shapes"),
            ],
        );
        let stage = self.game().stage.clone();
        let turn =
            format!("Turn {}", self.game().turns_played() + usize::from(!self.session.is_over()));
        hud::side_panel(ui, &stage.scenario, &turn, |ui| {
            hud::footer(ui, |ui| self.show_footer(ui));
            score::show(ui, &stage.scenario, self.game().snapshot(), self.plan.team);
            self.show_cards(ui);
            self.log.show(ui);
        });
    }

    /// A ship's orders in words, if they are this player's to know.
    pub(super) fn doing(&self, id: ShipId) -> String {
        if self.game().scenario().ship(id).team != self.plan.team || !self.shows_plan() {
            return String::new();
        }
        let course = words::course(self.plan.course(self.game(), id));
        format!("{course}, {}", words::fire(self.plan.fire(self.game(), id)).to_lowercase())
    }

    fn show_footer(&mut self, ui: &mut Ui) {
        if let Some(trouble) = &self.session.trouble {
            ui.colored_label(theme::ALARM, format!("The last turn is not saved. {trouble}"));
        }
        ui.add_enabled_ui(self.is_planning(), |ui| self.show_tools(ui));
        ui.add_enabled_ui(self.takes_orders(), |ui| self.show_gun_orders(ui));
        let progress = self.session.live().map(|live| live.seconds() / Tick::LAST.seconds());
        let (text, progress) = match progress {
            Some(_) => ("Under way", progress),
            None if self.session.is_over() => ("The battle is over", Some(0.0)),
            None if self.session.planner().is_none() => ("The enemy is thinking", Some(0.0)),
            None if self.session.is_last_planner() => ("Play the turn  (P)", None),
            None => ("Hand over  (P)", None),
        };
        if hud::plate(ui, text, progress) {
            self.commit();
        }
    }

    fn show_gun_orders(&mut self, ui: &mut Ui) {
        let (id, shown) = (self.selected, self.shows_plan());
        let fire = self.plan.fire(self.game(), id);
        let (aimed, keg) =
            (self.aiming || matches!(fire, Fire::At(_)), format!("Keg ×{} (K)", self.kegs_left()));
        ui.columns_const(|[first, second, third]| {
            if hud::toggle(
                first,
                "Hold (G)",
                shown && fire == Fire::Hold,
                "Hold her fire, or go back to firing at will.",
            ) {
                self.toggle_fire();
            }
            if hud::toggle(
                second,
                "Aim (B)",
                shown && aimed,
                "Then click a point: she fires one broadside at it as soon as a loaded side bears.",
            ) {
                self.aiming = !self.aiming;
            }
            if hud::toggle(
                third,
                &keg,
                shown && self.plan.drops_keg(id),
                "Drop a powder keg astern. It goes off when a ship or a shot strikes it.",
            ) {
                self.toggle_keg();
            }
        });
    }

    fn show_cards(&mut self, ui: &mut Ui) {
        /// Points kept for the log, when there is room for a card and that too.
        const LOG: f32 = 70.0;
        let fleet: Vec<_> = self.game().scenario().fleet(self.plan.team).collect();
        let room = (ui.available_height() - LOG).max(card::HEIGHT).min(ui.available_height());
        ScrollArea::vertical().max_height(room).min_scrolled_height(0.0).show_rows(
            ui,
            card::HEIGHT,
            fleet.len(),
            |ui, rows| {
                for &id in &fleet[rows] {
                    if card::show(
                        ui,
                        self.game().scenario(),
                        self.look(id),
                        &self.doing(id),
                        self.commanded().any(|ship| ship == id),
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
