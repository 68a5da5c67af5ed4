//! The battle's side panel and its strip of orders.

use super::Battle;
use super::aim::Click;
use crate::app::hud::{self, Asked, card, score};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::report::words;
use crate::scenario::ShipId;
use crate::sim::{Fire, Tick};
use egui::{ScrollArea, Ui};

impl Battle {
    pub(super) fn show_panels(&mut self, ui: &mut Ui, asked: &mut Asked<'_>) {
        hud::strip(ui, |ui| self.show_strip(ui, asked));
        let stage = self.game().stage.clone();
        let turn =
            format!("Turn {}", self.game().turns_played() + usize::from(!self.session.is_over()));
        hud::side_panel(ui, &stage.scenario, &turn, |ui| {
            hud::footer(ui, |ui| self.show_footer(ui, asked));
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

    fn show_strip(&mut self, ui: &mut Ui, asked: &mut Asked<'_>) {
        use Action::*;
        if Button::dark("Menu").key("Esc").show(ui) {
            self.overlay = Some(super::Overlay::Pause);
        }
        for action in [
            Guide, Port, Starboard, Waypoint, Route, Undo, PlayOn, NextShip, Fleet, UndoTurn, Redo,
            HoldCourse, NextEnemy,
        ] {
            if matches!(action, PlayOn | UndoTurn) && !self.session.is_solo() {
                continue;
            }
            asked.offer(ui, action, Button::dark(action.about().label).lit(self.is_lit(action)));
        }
    }

    /// Whether what an action switches on is on.
    fn is_lit(&self, action: Action) -> bool {
        let fire = self.plan.fire(self.game(), self.selected);
        self.shows_plan()
            && match action {
                Action::Waypoint => self.click == Click::Waypoint,
                Action::Fleet => !self.company.is_empty(),
                Action::Reach => self.switches.reach,
                Action::Danger => self.switches.danger,
                Action::HoldFire => fire == Fire::Hold,
                Action::Aim => self.click == Click::Broadside || matches!(fire, Fire::At(_)),
                Action::Keg => self.plan.drops_keg(self.selected),
                _ => false,
            }
    }

    fn show_footer(&mut self, ui: &mut Ui, asked: &mut Asked<'_>) {
        if let Some(trouble) = self.trouble_saving() {
            widgets::prose(
                ui,
                &format!("Not saved. {trouble}"),
                theme::sans(12.0),
                theme::ALARM,
                5,
            );
        }
        self.show_contact(ui);
        self.show_findings(ui);
        let mut row = |ui: &mut Ui, buttons: &[(Action, &str)]| {
            ui.columns(buttons.len(), |columns| {
                for (ui, &(action, text)) in columns.iter_mut().zip(buttons) {
                    asked.offer(ui, action, Button::small(text).lit(self.is_lit(action)));
                }
            });
        };
        let ships = || self.game().scenario().ship_ids();
        if self.is_planning() && ships().any(|id| self.plan.is_guessed(self.game(), id)) {
            row(ui, &[(Action::ClearGuesses, "Clear guesses")]);
        }
        ui.add_enabled_ui(self.is_planning(), |ui| {
            row(ui, &[(Action::Reach, "Reach"), (Action::Danger, "Danger")])
        });
        let keg = format!("Keg ×{}", self.kegs_left());
        ui.add_enabled_ui(self.takes_orders(), |ui| {
            row(ui, &[(Action::HoldFire, "Hold"), (Action::Aim, "Aim"), (Action::Keg, &keg)])
        });
        match self.session.live() {
            Some(live) => {
                _ = Button::brass("Under way")
                    .key("")
                    .progress(Some(live.seconds() / Tick::LAST.seconds()))
                    .show(ui)
            }
            None if self.session.is_waiting() && self.link.is_some() => {
                asked.offer(ui, Action::Play, Button::brass("Their move").progress(Some(0.0)))
            }
            None if self.session.is_waiting() => {
                _ = Button::brass("The enemy is thinking").key("").progress(Some(0.0)).show(ui)
            }
            None if self.session.is_over() => {
                asked.offer(ui, Action::Play, Button::brass("See the result"))
            }
            None if self.session.is_last_planner() => {
                asked.offer(ui, Action::Play, Button::brass("Play the turn"))
            }
            None => asked.offer(ui, Action::Play, Button::brass("Hand over")),
        }
    }

    fn show_cards(&mut self, ui: &mut Ui) {
        /// Points kept for the log, when there is room for a card and that too.
        const LOG: f32 = 70.0;
        let fleet: Vec<_> = self.game().scenario().fleet(self.plan.team).collect();
        let room = (ui.available_height() - LOG).max(card::HEIGHT).min(ui.available_height());
        let (mut area, id) = (ScrollArea::vertical(), egui::Id::unique("card in view"));
        if ui.data(|data| data.get_temp(id)) != Some(self.selected) {
            ui.data_mut(|data| _ = data.insert_temp(id, self.selected));
            let place = fleet.iter().position(|&id| id == self.selected).unwrap_or(0) as f32;
            let pitch = card::HEIGHT + ui.spacing().item_spacing.y;
            area = area.vertical_scroll_offset(((place + 1.0) * pitch - room).max(0.0));
        }
        area.max_height(room).min_scrolled_height(0.0).show_rows(
            ui,
            card::HEIGHT,
            fleet.len(),
            |ui, rows| {
                for &id in &fleet[rows] {
                    if card::show(
                        ui,
                        self.game().scenario(),
                        self.ship_view(id),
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
