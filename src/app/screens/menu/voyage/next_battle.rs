//! Choosing the next battle: each one's kind, danger and reward, and its chart as it will begin.

use super::super::layout::{main_and_side_buttons, scrolled, with_foot};
use super::super::map_card::{MapCard, Origin};
use super::danger::Danger;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::report::{voyage::fleet, words};
use crate::scenario::TeamId;
use crate::voyage::{BattleOffer, Voyage};
use egui::{Align2, Rect, Sense, Ui, vec2};
use std::sync::Arc;

pub struct NextBattle {
    pub chosen: usize,
    /// Each battle that can be chosen has its number and its card.
    cards: Vec<(usize, MapCard)>,
}

pub enum Next {
    Fight,
    Port,
}

impl NextBattle {
    pub fn new(voyage: &Voyage) -> Self {
        let choices = voyage.choices();
        let danger = |choice: &usize| voyage.route[voyage.stage()][*choice].danger;
        let safest = choices.iter().copied().min_by_key(danger);
        let voyage = Arc::new(voyage.clone());
        let card = |choice| (choice, MapCard::new(Origin::Voyage(voyage.clone(), choice)));
        Self { chosen: safest.unwrap_or_default(), cards: choices.into_iter().map(card).collect() }
    }

    pub fn show(&mut self, ui: &mut Ui, column: Rect, voyage: &Voyage) -> Option<Next> {
        let [about, foot] = with_foot(column, 40.0);
        let offers = &voyage.route[voyage.stage()];
        scrolled(ui, about, "about", |ui| {
            for (choice, card) in &mut self.cards {
                card.poll(ui);
                if show_offer(ui, &offers[*choice], *choice == self.chosen) {
                    self.chosen = *choice;
                }
            }
            if let Some((_, card)) = self.cards.iter().find(|(choice, _)| *choice == self.chosen) {
                show_battle(ui, card, (about.height() - 320.0).clamp(60.0, 210.0));
            }
        });
        let [fights, returns] =
            main_and_side_buttons(ui, foot, Button::brass("Set sail").first(), "Port");
        if fights {
            Some(Next::Fight)
        } else if returns {
            Some(Next::Port)
        } else {
            None
        }
    }
}

/// Shows a battle's chart at this height, and under it the fleets and the wind.
fn show_battle(ui: &mut Ui, card: &MapCard, height: f32) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    card.paint(ui, room.shrink(1.0));
    match &card.loaded {
        Some(Ok(loaded)) => {
            let scenario = loaded.game.scenario();
            widgets::prose(ui, &scenario.map.description, theme::sans(13.5), theme::INK, 4);
            widgets::note(ui, &format!("Theirs: {}.", fleet(scenario, TeamId(1))));
            widgets::note(ui, &format!("Yours: {}.", fleet(scenario, TeamId(0))));
            widgets::note(ui, &format!("Wind: {}.", words::wind(scenario.map.wind.in_turn(1))));
        }
        Some(Err(error)) => widgets::complain(ui, error),
        None => {}
    }
}

/// Shows a battle's title, danger and reward, and returns whether it was clicked.
fn show_offer(ui: &mut Ui, offer: &BattleOffer, is_chosen: bool) -> bool {
    let title = offer.title();
    let (rect, response) = widgets::card(ui, vec2(ui.available_width(), 46.0), is_chosen, &title);
    let painter = ui.painter();
    let (top, bottom) = rect.shrink2(vec2(10.0, 4.0)).split_top_bottom_at_fraction(0.55);
    widgets::write(painter, top, Align2::LEFT_CENTER, &title, theme::serif(16.0), theme::INK);

    let dot = bottom.left_center() + vec2(5.0, 0.0);
    Danger::of(offer).paint(painter, dot, 5.5);
    let past_dot = bottom.with_min_x(bottom.left() + 17.0);
    let danger = format!("{} danger", Danger::of(offer).word);
    widgets::write(painter, past_dot, Align2::LEFT_CENTER, &danger, theme::sans(12.5), theme::INK);
    let reward = format!("{} prize money", offer.reward);
    widgets::write(painter, bottom, Align2::RIGHT_CENTER, &reward, theme::sans(12.5), theme::INK);
    response.clicked()
}
