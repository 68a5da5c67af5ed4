//! The battle's side panel and its strip of orders.

use super::mode::Mode;
use super::request::Request;
use super::view::BattleView;
use crate::app::hud::score::{self, Log};
use crate::app::hud::{self, Asked, card};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::game::{Carrier, Routing};
use crate::report::words;
use crate::scenario::ShipId;
use crate::session::{Network, Phase};
use crate::sim::{Fire, Tick};
use egui::{ScrollArea, Ui};

impl BattleView<'_> {
    pub fn show_panels(
        &self,
        ui: &mut Ui,
        asked: &mut Asked<'_>,
        log: &Log,
        network: &Network,
    ) -> Option<Request> {
        let mut request = None;
        hud::strip(ui, |ui| {
            request = Button::dark("Menu").key("Esc").show(ui).then_some(Request::Pause);
            self.show_strip(ui, asked);
        });
        let turn =
            format!("Turn {}", self.session.turns_shown() + usize::from(!self.session.is_over()));
        hud::side_panel(ui, self.scenario(), &turn, |ui| {
            hud::footer(ui, |ui| {
                if let Some(trouble) = &self.session.saver.trouble {
                    widgets::prose(
                        ui,
                        &format!("Not saved. {trouble}"),
                        theme::sans(12.0),
                        theme::ALARM,
                        5,
                    );
                }
                if self
                    .session
                    .game()
                    .duel
                    .as_ref()
                    .is_some_and(|duel| link_button(duel.carrier, network).show(ui))
                {
                    request = Some(Request::Signals);
                }
                self.show_findings(ui);
                self.show_footer(ui, asked);
            });
            score::show(ui, self.scenario(), self.session.snapshot(), self.planner.team);
            request = self.show_cards(ui).map(Request::Select).or(request.take());
            log.show(ui);
        });
        request
    }

    fn show_findings(&self, ui: &mut Ui) {
        let tools = &self.session.tools;
        if let Some(latest) = &tools.danger
            && let Some((_, danger)) = latest.answer()
        {
            let colour = if latest.is_stale() { theme::FADED_INK } else { theme::INK };
            widgets::prose(
                ui,
                &words::danger(danger, self.scenario()),
                theme::sans(12.0),
                colour,
                4,
            );
        }
        if let Some(routing) = tools.routing() {
            ui.small(match routing {
                Routing::NoMark => "First click where she is to go.".to_owned(),
                Routing::Seeking(_) => "Finding a route...".to_owned(),
                Routing::Found(route) => words::route(route.as_ref()),
            });
        }
    }

    /// A ship's orders in words, if they are this player's to know.
    pub fn doing(&self, id: ShipId) -> String {
        if self.scenario().ship(id).team != self.planner.team || !self.session.shows_plan() {
            return String::new();
        }
        let course = words::course(self.planner.course(id));
        format!("{course}, {}", words::fire(self.planner.fire(id)).to_lowercase())
    }

    fn show_strip(&self, ui: &mut Ui, asked: &mut Asked<'_>) {
        use Action::*;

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
        let fire = self.planner.fire(self.planner.selected());
        self.session.shows_plan()
            && match action {
                Action::Waypoint => matches!(self.mode, Mode::Waypoint),
                Action::Fleet => self.planner.has_company(),
                Action::Reach => self.session.tools.reach.is_some(),
                Action::Danger => self.session.tools.danger.is_some(),
                Action::HoldFire => fire == Fire::Hold,
                Action::Aim => self.is_aiming() || matches!(fire, Fire::At(_)),
                Action::Keg => self.planner.drops_keg(),
                _ => false,
            }
    }

    fn show_footer(&self, ui: &mut Ui, asked: &mut Asked<'_>) {
        let mut row = |ui: &mut Ui, buttons: &[(Action, &str)]| {
            ui.columns(buttons.len(), |columns| {
                for (ui, &(action, text)) in columns.iter_mut().zip(buttons) {
                    asked.offer(ui, action, Button::small(text).lit(self.is_lit(action)));
                }
            });
        };
        let ships = || self.scenario().ship_ids();
        if self.session.is_planning() && ships().any(|id| self.planner.is_guessed(id)) {
            row(ui, &[(Action::ClearGuesses, "Clear guesses")]);
        }
        ui.add_enabled_ui(self.session.is_planning(), |ui| {
            row(ui, &[(Action::Reach, "Reach"), (Action::Danger, "Danger")])
        });
        let keg = format!("Keg ×{}", self.planner.kegs_left());
        ui.add_enabled_ui(self.session.takes_orders(), |ui| {
            row(ui, &[(Action::HoldFire, "Hold"), (Action::Aim, "Aim"), (Action::Keg, &keg)])
        });
        let mut offer = |ui: &mut Ui, button| asked.offer(ui, Action::Play, button);
        let wait = |ui: &mut Ui, text, share| {
            _ = Button::brass(text).key("").progress(Some(share)).show(ui)
        };
        match self.session.phase() {
            Phase::Playing(_, seconds) => wait(ui, "Under way", seconds / Tick::LAST.seconds()),
            Phase::Resolving(_) => wait(ui, "Under way", 0.0),
            Phase::Thinking(_) => wait(ui, "The enemy is thinking", 0.0),
            Phase::AwaitingRemote => offer(ui, Button::brass("Their move").progress(Some(0.0))),
            Phase::Over => offer(ui, Button::brass("See the result")),
            _ if self.session.is_last_planner() => offer(ui, Button::brass("Play the turn")),
            _ => offer(ui, Button::brass("Hand over")),
        }
    }

    /// Gives the ship whose card was clicked.
    fn show_cards(&self, ui: &mut Ui) -> Option<ShipId> {
        /// Points kept for the log, when there is room for a card and that too.
        const LOG: f32 = 70.0;
        let fleet: Vec<_> = self.scenario().fleet(self.planner.team).collect();
        let room = (ui.available_height() - LOG).max(card::HEIGHT).min(ui.available_height());
        let (mut area, id) = (ScrollArea::vertical(), egui::Id::unique("card in view"));
        if ui.data(|data| data.get_temp(id)) != Some(self.planner.selected()) {
            ui.data_mut(|data| _ = data.insert_temp(id, self.planner.selected()));
            let place =
                fleet.iter().position(|&id| id == self.planner.selected()).unwrap_or(0) as f32;
            let pitch = card::HEIGHT + ui.spacing().item_spacing.y;
            area = area.vertical_scroll_offset(((place + 1.0) * pitch - room).max(0.0));
        }
        let mut clicked = None;
        area.max_height(room).min_scrolled_height(0.0).show_rows(
            ui,
            card::HEIGHT,
            fleet.len(),
            |ui, rows| {
                for &id in &fleet[rows] {
                    let is_selected = self.planner.commanded().any(|ship| ship == id);
                    if card::show(
                        ui,
                        self.scenario(),
                        self.ship_view(id),
                        &self.doing(id),
                        is_selected,
                    )
                    .clicked()
                    {
                        clicked = Some(id);
                    }
                }
            },
        );
        clicked
    }
}

fn link_button(carrier: Carrier, network: &Network) -> Button<'static> {
    let text = match carrier {
        Carrier::Codes => "Signals: by codes",
        Carrier::Sound => "Signals: by sound",
        Carrier::Network if network.is_connected() => "Signals: connected",
        Carrier::Network => "Signals: not connected",
    };
    Button::small(text).key("").lit(carrier == Carrier::Network && !network.is_connected())
}
