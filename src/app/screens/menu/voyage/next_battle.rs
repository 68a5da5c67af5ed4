//! Choosing the next battle: each one's kind, danger and reward, and its chart as it will begin.

use super::super::layout::{scrolled, two_verbs, with_foot};
use super::super::map_card::{MapCard, Origin};
use super::route::{DANGERS, danger_colour};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::report::{voyage::fleet, words};
use crate::scenario::TeamId;
use crate::voyage::{Offer, Voyage};
use egui::{Align2, Rect, Sense, Ui, vec2};
use std::sync::Arc;

pub struct NextBattle {
    pub chosen: usize,
    cards: Vec<(usize, MapCard)>,
}

pub enum Next {
    Fight,
    Port,
}

impl NextBattle {
    pub fn new(voyage: &Voyage) -> Self {
        let (shared, choices) = (Arc::new(voyage.clone()), voyage.choices());
        let safest = choices
            .iter()
            .copied()
            .min_by_key(|&choice| voyage.route[voyage.stage()][choice].danger);
        let cards = choices
            .into_iter()
            .map(|choice| (choice, MapCard::new(Origin::Voyage(shared.clone(), choice))));
        Self { chosen: safest.unwrap_or_default(), cards: cards.collect() }
    }

    pub fn show(&mut self, ui: &mut Ui, column: Rect, voyage: &Voyage) -> Option<Next> {
        let ([about, foot], offers) = (with_foot(column, 40.0), &voyage.route[voyage.stage()]);
        scrolled(ui, about, "about", |ui| {
            for (choice, card) in &mut self.cards {
                card.poll(ui);
                if show_offer(ui, &offers[*choice], *choice == self.chosen) {
                    self.chosen = *choice;
                }
            }
            let Some((_, card)) = self.cards.iter().find(|(choice, _)| *choice == self.chosen)
            else {
                return;
            };
            let (room, _) = ui.allocate_exact_size(
                vec2(ui.available_width(), (about.height() - 320.0).clamp(60.0, 210.0)),
                Sense::hover(),
            );
            card.paint(ui, room.shrink(1.0));
            match &card.loaded {
                Some(Ok(loaded)) => {
                    let scenario = loaded.game.scenario();
                    widgets::prose(ui, &scenario.map.description, theme::sans(13.5), theme::INK, 4);
                    widgets::note(ui, &format!("Theirs: {}.", fleet(scenario, TeamId(1))));
                    widgets::note(ui, &format!("Yours: {}.", fleet(scenario, TeamId(0))));
                    widgets::note(
                        ui,
                        &format!("Wind: {}.", words::wind(scenario.map.wind.in_turn(1))),
                    );
                }
                Some(Err(error)) => widgets::complain(ui, error),
                None => {}
            }
        });
        let [fights, returns] = two_verbs(ui, foot, Button::brass("Set sail").first(), "Port");
        fights.then_some(Next::Fight).or(returns.then_some(Next::Port))
    }
}

fn show_offer(ui: &mut Ui, offer: &Offer, is_chosen: bool) -> bool {
    let (rect, response) =
        widgets::card(ui, vec2(ui.available_width(), 46.0), is_chosen, &offer.title());
    let ((top, bottom), painter) =
        (rect.shrink2(vec2(10.0, 4.0)).split_top_bottom_at_fraction(0.55), ui.painter());
    widgets::write(
        painter,
        top,
        Align2::LEFT_CENTER,
        &offer.title(),
        theme::serif(16.0),
        theme::INK,
    );
    painter.circle(
        bottom.left_center() + vec2(5.0, 0.0),
        5.0,
        danger_colour(offer),
        (1.0, theme::INK),
    );
    let danger = format!("{} danger", DANGERS[offer.danger]);
    widgets::write(
        painter,
        bottom.with_min_x(bottom.left() + 15.0),
        Align2::LEFT_CENTER,
        &danger,
        theme::sans(12.5),
        theme::INK,
    );
    widgets::write(
        painter,
        bottom,
        Align2::RIGHT_CENTER,
        &format!("{} prize money", offer.reward),
        theme::sans(12.5),
        theme::INK,
    );
    response.clicked()
}
