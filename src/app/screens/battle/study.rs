//! What a ship's card says besides how she stands: her orders, and what is coming to her.

use super::coming::Entry;
use super::view::BattleView;
use crate::app::draw::Pen;
use crate::app::hud::card::{Card, Section};
use crate::app::theme;
use crate::predict::Forecast;
use crate::report::{duel, naming, words};
use crate::rules::Load;
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, Fire, Order, Tick};
use egui::Ui;

/// A card lists at most so many coming events, those that matter most.
const MOST_EVENTS: usize = 8;

impl BattleView<'_> {
    /// The card is of whatever is pointed at, or else of a selected enemy.
    pub fn card_subject(&self) -> Option<Thing> {
        let selected = self.planner.selected();
        let enemy = (!self.planner.is_ours(selected)).then_some(selected.into());
        self.studied.or(enemy).filter(|_| !self.mode.is_covered())
    }

    pub fn show_card(&self, ui: &Ui, pen: &Pen<'_>) {
        let Some(thing) = self.card_subject() else { return };
        let mut card = Card::plain(thing);
        if let Thing::Ship(id) = thing {
            let lines = self.orders_in_words(id).into_iter().map(|line| (line, theme::INK));
            card.sections.push(Section { heading: "Orders".to_owned(), lines: lines.collect() });
        }
        if let Some(forecast) = self.shown_forecast() {
            card.loss = pen.doubts.loss(thing, forecast);
            card.later = forecast.end().condition(thing).copied();
            card.sections.extend(self.coming_sections(thing, forecast));
        }
        card.show(ui, pen, &self.render_state());
    }

    /// Gives what happens to her in this turn, in the next, and then whatever else there is to say.
    fn coming_sections(&self, thing: Thing, forecast: &Forecast) -> [Section; 3] {
        let mut entries = self.coming(forecast, Some(thing));
        let untold = entries.len().saturating_sub(MOST_EVENTS);
        entries.truncate(MOST_EVENTS);
        // Of things that happen at once, the gravest is the outcome of the others.
        entries.reverse();
        entries.sort_by_key(|entry| entry.tick);
        let line = |entry: &Entry| {
            let cost = entry.cost.as_ref().map(|cost| format!(" for {cost}")).unwrap_or_default();
            let hurts_her = entry.victim == Some(thing) && entry.weight > 0.0;
            (format!("{}{cost}", entry.words), if hurts_her { theme::ALARM } else { theme::INK })
        };
        let (first, second) = entries.split_at(entries.partition_point(|it| it.tick <= Tick::LAST));
        let assumption = self.assumption().map(|words| format!(", {words}")).unwrap_or_default();
        let mut rest = self.unfinished_boardings(thing, forecast);
        if untold > 0 {
            rest.push(words::counted(untold, "lesser event"));
        }
        [
            Section {
                heading: format!("This turn{assumption}"),
                lines: first.iter().map(line).collect(),
            },
            Section {
                heading: format!("Next turn{assumption}"),
                lines: second.iter().map(line).collect(),
            },
            Section {
                heading: "Also".to_owned(),
                lines: rest.into_iter().map(|it| (it, theme::INK)).collect(),
            },
        ]
    }

    /// A boarding that outlasts the forecast may yet be upset by later orders.
    fn unfinished_boardings(&self, thing: Thing, forecast: &Forecast) -> Vec<String> {
        let name = |id: ShipId| naming::name(id.into(), self.scenario());
        let mut lines = Vec::new();
        for end in forecast.boardings(self.scenario()) {
            let is_hers = thing == end.winner.into() || thing == end.loser.into();
            if is_hers && !forecast.loss(end.loser.into()).captured {
                let seconds = end.seconds.ceil();
                lines.push(format!(
                    "{} may take {} in {seconds:.0} s",
                    name(end.winner),
                    name(end.loser)
                ));
            }
        }
        lines
    }

    /// Gives those of her orders that this player may know.
    fn orders_in_words(&self, id: ShipId) -> Vec<String> {
        let ship = self.player_view.snapshot().ship(id);
        if self.planner.is_ours(id) {
            return if ship.is_fighting() { self.own_orders(id) } else { Vec::new() };
        }
        let mut lines = self.fixed_orders_in_words(id);
        // A duellist's record holds the orders that the other player has played.
        if self.planner.sees_played_orders && self.player_view.turns_shown() > 0 {
            lines.push(format!("Last orders: {}.", duel::standing_orders(ship, self.scenario())));
        }
        lines
    }

    fn own_orders(&self, id: ShipId) -> Vec<String> {
        let position = self.ship_view(id).pose.position;
        let near = self.scenario().ship(id).class.length / 4.0;
        let mut lines = vec![match self.planner.course(id) {
            Some(Course::SailTo { point, via })
                if via.is_empty() && point.distance(position) < near =>
            {
                "At her mark".to_owned()
            }
            course => words::course(course),
        }];
        lines.extend(
            self.planner.orders_in_force(id).filter_map(|order| self.order_in_words(id, &order)),
        );
        let fire = self.planner.fire(id);
        if fire != Fire::Auto {
            lines.push(words::fire(fire).to_owned());
        }
        lines
    }

    /// Only an order that sets her apart from a ship with none is worth telling.
    fn order_in_words(&self, id: ShipId, order: &Order) -> Option<String> {
        let name = |thing| naming::name(thing, self.scenario());
        let state = self.player_view.snapshot();
        Some(match *order {
            Order::Grapple(Some(ship)) if state.are_bound(id, ship) => {
                format!("Boarding {}", name(ship.into()))
            }
            Order::Grapple(Some(ship)) => format!("To board {}", name(ship.into())),
            Order::Anchor(true) if state.ship(id).condition.moored => "Moored".to_owned(),
            Order::Anchor(true) => "At anchor".to_owned(),
            Order::Mortar(_) => "Lobbing a shell".to_owned(),
            Order::Keg => "Dropping a keg".to_owned(),
            Order::Target(Some(thing)) => format!("Guns on {}", name(thing)),
            Order::Load(load @ (Load::Chain | Load::Grape)) => {
                format!("Loaded with {}", words::load(load))
            }
            _ => return None,
        })
    }
}
