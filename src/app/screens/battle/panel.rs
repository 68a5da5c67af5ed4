//! The battle's side panel.

use super::request::Request;
use super::view::BattleView;
use crate::app::hud::card::{self, Card};
use crate::app::hud::log::Log;
use crate::app::hud::{self, Asked, score};
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::game::Carrier;
use crate::planning::Control;
use crate::report::{duel, logbook, words};
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::session::{Network, Phase};
use crate::sim::{Course, Fire, Order, Tick};
use egui::{ScrollArea, Ui};

impl BattleView<'_> {
    /// Also gives the control of the order bar that the pointer is on.
    pub fn show_panel(
        &self,
        ui: &mut Ui,
        asked: &mut Asked<'_>,
        log: &Log,
        network: &Network,
    ) -> (Option<Request>, Option<Control>) {
        let (mut request, mut pointed) = (None, None);

        let turn =
            format!("Turn {}", self.session.turns_shown() + usize::from(!self.session.is_over()));
        hud::side_panel(ui, self.scenario(), self.render_state().start, &turn, |ui| {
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

                pointed = ui
                    .add_enabled_ui(self.session.takes_orders(), |ui| self.show_bar(ui, asked))
                    .inner;
                self.show_play_button(ui, asked);
            });
            score::show(ui, self.scenario(), self.session.snapshot(), self.planner.team);
            request = self.show_cards(ui).map(Request::Select).or(request.take());
            let studied = self.pointer(ui).and_then(|at| self.enemy_at(at));
            let studied =
                studied.or(Some(self.planner.selected()).filter(|&id| !self.planner.is_ours(id)));
            if let Some(id) = studied {
                self.card(id).show(ui);
                self.show_last_orders(ui, id);
            }
            log.show(ui);
        });
        (request, pointed)
    }

    /// A ship's most telling order in words, if she has any that are this player's to know.
    pub fn doing(&self, id: ShipId) -> Option<String> {
        let (position, length) =
            (self.ship_view(id).pose.position, self.scenario().ship(id).class.length);
        let course = self.planner.course(id).map(|course| match course {
            Course::SailTo { point, via }
                if via.is_empty() && point.distance(position) < length / 4.0 =>
            {
                "At her mark".to_owned()
            }
            course => words::course(Some(course)),
        });
        let fire = Some(self.planner.fire(id)).filter(|&fire| fire != Fire::Auto).map(words::fire);
        let drops_keg = self.planner.orders().of(id).contains(&Order::Keg);
        // The chart shows her course, and a card has room for one order.
        let name = |thing| logbook::name(thing, self.scenario());
        let choice = self
            .planner
            .orders_in_force(id)
            .filter_map(|choice| {
                Some(match choice {
                    Order::Grapple(Some(ship)) if !self.session.snapshot().are_bound(id, ship) => {
                        (5, format!("To board {}", name(ship.into())))
                    }
                    Order::Grapple(Some(ship)) => (0, format!("Boarding {}", name(ship.into()))),
                    Order::Anchor(true) => (1, "At anchor".to_owned()),
                    Order::Mortar(_) => (2, "Lobbing a shell".to_owned()),
                    Order::Target(Some(thing)) => (3, format!("Guns on {}", name(thing))),
                    Order::Load(load @ (Load::Chain | Load::Grape)) => {
                        (4, format!("Loaded with {}", words::load(load)))
                    }
                    _ => return None,
                })
            })
            .min()
            .map(|(_, words)| words);
        let doing =
            drops_keg.then_some("Dropping a keg").or(fire).map(str::to_owned).or(choice).or(course);
        doing.filter(|_| self.planner.is_ours(id) && self.session.shows_plan())
    }

    /// A duellist's record holds the orders that the other player has played, so they are shown.
    fn show_last_orders(&self, ui: &mut Ui, id: ShipId) {
        let ship = self.session.snapshot().ship(id);
        if self.planner.sees_played_orders && ship.is_fighting() && self.session.turns_shown() > 0 {
            let words = format!("Last orders: {}.", duel::standing_orders(ship, self.scenario()));
            widgets::prose(ui, &words, theme::sans(12.5), theme::INK, 5);
        }
    }

    fn card(&self, id: ShipId) -> Card<'_> {
        let loss = self.forecast().map(|forecast| forecast.loss(id.into())).unwrap_or_default();
        Card {
            doing: self.doing(id),
            loss: (loss, if self.planner.is_ours(id) { theme::LOSS } else { theme::GAIN }),
            is_selected: self.planner.commanded().any(|ship| ship == id),
            ..Card::new(self.scenario(), self.ship_view(id))
        }
    }

    fn show_play_button(&self, ui: &mut Ui, asked: &mut Asked<'_>) {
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
        let fleet: Vec<_> =
            self.session.snapshot().fleet(self.planner.team, self.scenario()).collect();
        let room = (ui.available_height() - LOG).max(card::HEIGHT).min(ui.available_height());
        ui.spacing_mut().item_spacing.y = 3.0;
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
                    if self.card(id).show(ui).clicked() {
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
