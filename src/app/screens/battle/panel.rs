//! The battle's side panel.

use super::request::Request;
use super::view::BattleView;
use crate::app::hud::card::{self, Card};
use crate::app::hud::log::Log;
use crate::app::hud::{self, RequestedActions, score};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::game::Carrier;
use crate::planning::Control;
use crate::report::{duel, logbook, words};
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::session::{DuelView, Status};
use crate::sim::{Course, Fire, Order, Tick};
use egui::{ScrollArea, Ui};

/// Points kept for the log, when there is room for a card and that too.
const LOG_ROOM: f32 = 70.0;
/// Points kept for an enemy's card and her orders, in the log's place.
const ENEMY_ROOM: f32 = 118.0;

/// What the player has done on the panel in one frame.
#[derive(Default)]
pub struct PanelInput {
    pub request: Option<Request>,
    /// The control of the order bar that the pointer is on.
    pub pointed: Option<Control>,
}

impl BattleView<'_> {
    pub fn show_panel(
        &self,
        ui: &mut Ui,
        asked: &mut RequestedActions<'_>,
        log: &Log,
    ) -> PanelInput {
        let mut input = PanelInput::default();
        let turn = self.player_view.turns_shown() + usize::from(!self.player_view.is_over());
        let title = format!("Turn {}", turn.max(1));
        hud::side_panel(ui, self.scenario(), self.render_state().start, &title, |ui| {
            hud::footer(ui, |ui| input = self.show_footer(ui, asked));
            score::show(ui, self.scenario(), self.player_view.snapshot(), self.planner.team);
            let view = self.with_pointer(ui);
            let enemy = self.studied_enemy(ui);
            let room_below = if enemy.is_some() { ENEMY_ROOM } else { LOG_ROOM };
            if let Some(clicked) = view.show_cards(ui, room_below) {
                input.request = Some(Request::Select(clicked));
            }
            if let Some(id) = enemy {
                view.card(id).show(ui);
                for line in self.fixed_orders_in_words(id) {
                    widgets::prose(ui, &line, theme::sans(12.5), theme::INK, 3);
                }
                self.show_last_orders(ui, id);
            }
            log.show(ui);
        });
        input
    }

    /// A ship's most telling order in words, if she has any that are this player's to know. The
    /// chart shows her course, and a card has room for one order.
    pub fn doing(&self, id: ShipId) -> Option<String> {
        if !(self.planner.is_ours(id) && self.player_view.shows_plan()) {
            return None;
        }
        let orders: Vec<_> = self.planner.orders_in_force(id).collect();
        if orders.contains(&Order::Keg) {
            return Some("Dropping a keg".to_owned());
        }
        let fire = self.planner.fire(id);
        if fire != Fire::Auto {
            return Some(words::fire(fire).to_owned());
        }
        if let Some((_, words)) =
            orders.iter().filter_map(|order| self.ranked_words(id, order)).min()
        {
            return Some(words);
        }
        let position = self.ship_view(id).pose.position;
        let near = self.scenario().ship(id).class.length / 4.0;
        Some(match self.planner.course(id)? {
            Course::SailTo { point, via } if via.is_empty() && point.distance(position) < near => {
                "At her mark".to_owned()
            }
            course => words::course(Some(course)),
        })
    }

    /// Gives the words for an order that is worth telling, after its rank. The lowest is the most telling.
    fn ranked_words(&self, id: ShipId, order: &Order) -> Option<(u8, String)> {
        let name = |thing| logbook::name(thing, self.scenario());
        Some(match *order {
            Order::Grapple(Some(ship)) if self.player_view.snapshot().are_bound(id, ship) => {
                (0, format!("Boarding {}", name(ship.into())))
            }
            Order::Anchor(true) if self.player_view.snapshot().ship(id).condition.moored => {
                (1, "Moored".to_owned())
            }
            Order::Anchor(true) => (1, "At anchor".to_owned()),
            Order::Mortar(_) => (2, "Lobbing a shell".to_owned()),
            Order::Target(Some(thing)) => (3, format!("Guns on {}", name(thing))),
            Order::Load(load @ (Load::Chain | Load::Grape)) => {
                (4, format!("Loaded with {}", words::load(load)))
            }
            Order::Grapple(Some(ship)) => (5, format!("To board {}", name(ship.into()))),
            _ => return None,
        })
    }

    fn show_footer(&self, ui: &mut Ui, asked: &mut RequestedActions<'_>) -> PanelInput {
        let mut input = PanelInput::default();
        if let Some(trouble) = self.player_view.save_trouble() {
            widgets::prose(
                ui,
                &format!("Not saved. {trouble}"),
                theme::sans(12.0),
                theme::ALARM,
                5,
            );
        }
        if let Some(duel) = self.player_view.duel()
            && link_button(duel).show(ui)
        {
            input.request = Some(Request::Signals);
        }
        ui.add_enabled_ui(self.player_view.takes_orders(), |ui| {
            input.pointed = self.show_bar(ui, asked);
        });
        self.show_play_button(ui, asked);
        input
    }

    /// The enemy under the pointer, or else the one that is selected.
    fn studied_enemy(&self, ui: &Ui) -> Option<ShipId> {
        let selected = self.planner.selected();
        let pointed = self.pointer(ui).and_then(|at| self.enemy_at(at).or(self.arrival_at(at)));
        pointed.or((!self.planner.is_ours(selected)).then_some(selected))
    }

    /// A duellist's record holds the orders that the other player has played, so they are shown.
    fn show_last_orders(&self, ui: &mut Ui, id: ShipId) {
        let ship = self.player_view.snapshot().ship(id);
        if self.planner.sees_played_orders
            && ship.is_fighting()
            && self.player_view.turns_shown() > 0
        {
            let words = format!("Last orders: {}.", duel::standing_orders(ship, self.scenario()));
            widgets::prose(ui, &words, theme::sans(12.5), theme::INK, 5);
        }
    }

    fn card(&self, id: ShipId) -> Card<'_> {
        let loss = self.shown_forecast().map(|forecast| self.doubts().loss(id.into(), forecast));
        Card {
            doing: self.doing(id),
            loss: (
                loss.unwrap_or_default(),
                if self.planner.is_ours(id) { theme::LOSS } else { theme::GAIN },
            ),
            is_selected: self.planner.commanded().any(|ship| ship == id),
            ..Card::new(self.scenario(), self.ship_view(id))
        }
    }

    fn show_play_button(&self, ui: &mut Ui, asked: &mut RequestedActions<'_>) {
        let wait = |ui: &mut Ui, text, share| {
            Button::brass(text).key("").progress(Some(share)).show(ui);
        };
        let mut offer = |ui: &mut Ui, button| asked.offer(ui, Action::Play, button);
        match self.player_view.status() {
            Status::UnderWay(seconds) => wait(ui, "Under way", seconds / Tick::LAST.seconds()),
            Status::Thinking => wait(ui, "The enemy is thinking", 0.0),
            Status::AwaitingRemote => offer(ui, Button::brass("Their move").progress(Some(0.0))),
            Status::Over => offer(ui, Button::brass("See the result")),
            Status::Planning | Status::HandingOver => {
                let label =
                    if self.player_view.is_last_planner() { "Play the turn" } else { "Hand over" };
                offer(ui, Button::brass(label));
            }
        }
    }

    /// Gives the ship whose card was clicked.
    fn show_cards(&self, ui: &mut Ui, room_below: f32) -> Option<ShipId> {
        let fleet: Vec<_> =
            self.player_view.snapshot().fleet(self.planner.team, self.scenario()).collect();
        let room =
            (ui.available_height() - room_below).max(card::HEIGHT).min(ui.available_height());
        ui.spacing_mut().item_spacing.y = 3.0;
        let mut area = ScrollArea::vertical();
        // The list scrolls to a ship only when she is newly selected.
        let memory = egui::Id::unique("card in view");
        if ui.data(|data| data.get_temp(memory)) != Some(self.planner.selected()) {
            ui.data_mut(|data| data.insert_temp(memory, self.planner.selected()));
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
                    if self.card(id).show(ui).clicked() {
                        clicked = Some(id);
                    }
                }
            },
        );
        clicked
    }
}

fn link_button(duel: DuelView<'_>) -> Button<'static> {
    let is_connected = duel.network().is_connected();
    let text = match duel.carrier() {
        Carrier::Codes => "Signals: by codes",
        Carrier::Sound => "Signals: by sound",
        Carrier::Network if is_connected => "Signals: connected",
        Carrier::Network => "Signals: not connected",
    };
    Button::small(text).key("").lit(duel.carrier() == Carrier::Network && !is_connected)
}
