//! Choosing the next battle: what each one risks and earns, and the chosen one's chart as it will begin.

use super::super::buttons::main_and_side_buttons;
use super::super::layout::{MAIN_FOOT, scrolled, with_foot, with_sidebar};
use super::super::map_card::{MapCard, Origin};
use super::danger::Danger;
use super::request::Request;
use super::route::{ChartUse, RouteChart, describe_offer};
use super::signs::Sign;
use super::{rivals, standing};
use crate::app::theme;
use crate::app::widgets::{self, Button, Help};
use crate::report::voyage::{days, fleet, habit};
use crate::report::{second_aim, words};
use crate::scenario::{Scenario, TeamId};
use crate::text::names::capitalised;
use crate::voyage::{Term, Voyage};
use egui::{Align2, Painter, Rect, Sense, Ui, vec2};
use std::sync::Arc;

/// Each line of an offer's card is so many points high.
const LINE: f32 = 19.0;

pub struct NextBattle {
    chosen: usize,
    /// Each battle that can be chosen has its number and its card.
    cards: Vec<(usize, MapCard)>,
}

impl NextBattle {
    /// The safest battle that keeps the fleet ahead of its pursuer is chosen at first.
    pub fn new(voyage: &Voyage) -> Self {
        let choices = voyage.choices();
        let risk = |&choice: &usize| {
            (voyage.caught_by(choice).is_some(), voyage.route[voyage.stage()][choice].danger)
        };
        let safest = choices.iter().copied().min_by_key(risk);
        let voyage = Arc::new(voyage.clone());
        let card = |choice| (choice, MapCard::new(Origin::Voyage(voyage.clone(), choice)));
        Self { chosen: safest.unwrap_or_default(), cards: choices.into_iter().map(card).collect() }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        voyage: &Voyage,
        chart: &mut RouteChart,
    ) -> Option<Request> {
        let [world, battle, column] = divide(body);
        if let Some(clicked) = chart.show(ui, world, voyage, ChartUse::Choosing(self.chosen)) {
            self.chosen = clicked;
        }
        self.load_charts(ui);
        self.show_battle(ui, battle.with_min_y(battle.top() + 4.0), voyage);

        let [offers, foot] = with_foot(column, MAIN_FOOT);
        let offers = standing::show_oversights(ui, offers, voyage);
        scrolled(ui, offers, "offers", |ui| self.show_offers(ui, voyage));
        let [fights, returns] =
            main_and_side_buttons(ui, foot, Button::brass("Set sail").first(), "Port");
        if fights {
            Some(Request::Fight(self.chosen))
        } else if returns {
            Some(Request::ShowPort)
        } else {
            None
        }
    }

    pub fn chosen_card(&self) -> Option<&MapCard> {
        self.cards.iter().find(|(choice, _)| *choice == self.chosen).map(|(_, card)| card)
    }

    /// The chosen battle is laid out first, so that the others do not keep it waiting.
    fn load_charts(&mut self, ui: &Ui) {
        let has_chosen = self.chosen_card().is_some_and(|card| card.loaded.is_some());
        for (choice, card) in &mut self.cards {
            if has_chosen || *choice == self.chosen {
                card.poll(ui);
            }
        }
    }

    fn show_offers(&mut self, ui: &mut Ui, voyage: &Voyage) {
        for &(choice, _) in &self.cards {
            if show_offer(ui, voyage, choice, choice == self.chosen) {
                self.chosen = choice;
            }
        }
        for &handicap in &voyage.handicaps {
            Sign::gain_or_cost(Term::Next(handicap).is_gain()).show(ui, &handicap.words());
        }
        if voyage.is_taken_lightly() {
            Sign::gain_or_cost(true).show(ui, "They think you weak, and send less.");
        }
        rivals::show_flagship(ui, voyage);
    }

    /// Shows the chosen battle's chart, and beside it what is to be done there and against whom.
    fn show_battle(&self, ui: &mut Ui, room: Rect, voyage: &Voyage) {
        let Some(card) = self.chosen_card() else { return };
        let (picture, words) = room.split_left_right_at_x(room.left() + 1.25 * room.height());
        card.paint(ui, picture.shrink(1.0));
        if let Some(game) = card.game() {
            let response = ui.interact(picture, ui.make_persistent_id("battle"), Sense::hover());
            response.help_with(|ui| describe_our_side(ui, game.scenario()));
        }
        let offer = &voyage.route[voyage.stage()][self.chosen];
        scrolled(ui, words.with_min_x(words.left() + 12.0), "battle", |ui| match &card.loaded {
            Some(Ok(loaded)) => describe_battle(ui, loaded.game.scenario(), offer.bonus),
            Some(Err(error)) => widgets::complain(ui, error),
            None => show_briefing(ui, &voyage.sea.fights[&offer.fight].briefing),
        });
    }
}

/// Divides the page into the route's chart, the chosen battle under it, and the column of offers.
pub fn divide(body: Rect) -> [Rect; 3] {
    let [main, column] = with_sidebar(body);
    let [world, battle] = with_foot(main, (0.3 * main.height()).max(150.0));
    [world, battle, column]
}

fn show_briefing(ui: &mut Ui, briefing: &str) {
    widgets::prose(ui, briefing, theme::serif(16.0), theme::INK, 4);
}

fn describe_battle(ui: &mut Ui, scenario: &Scenario, bonus: u32) {
    show_briefing(ui, &scenario.map.description);
    if let Some(task) = second_aim::task(scenario) {
        Sign::Aim.show(ui, &format!("{} for {bonus} more.", capitalised(&task)));
    }
    for captain in scenario.map.ships.iter().filter_map(|ship| ship.captain.as_ref()) {
        Sign::Captain.show(ui, &habit(&captain.name, captain.habit));
    }
    widgets::note(ui, &format!("Theirs: {}.", fleet(scenario, TeamId(1))));
}

fn describe_our_side(ui: &mut Ui, scenario: &Scenario) {
    widgets::note(ui, &format!("Yours: {}.", fleet(scenario, TeamId(0))));
    widgets::note(ui, &format!("Wind: {}.", words::wind(scenario.map.wind.in_turn(1))));
}

/// Shows a battle's card, and returns whether it was clicked.
fn show_offer(ui: &mut Ui, voyage: &Voyage, choice: usize, is_chosen: bool) -> bool {
    let stage = voyage.stage();
    let offer = &voyage.route[stage][choice];
    let title = offer.title();
    let mut remarks = Vec::new();
    for captain in rivals::captains_at(voyage, stage, choice) {
        remarks.push((Sign::Captain, captain.clone()));
    }
    if let Some(pursuer) = voyage.caught_by(choice) {
        remarks.push((Sign::Warning, format!("{pursuer} catches you here")));
    } else if let Some(lost) = days_lost(voyage, choice) {
        remarks.push((Sign::Pursuer, format!("Pursuer gains {}", days(lost))));
    }
    let size = vec2(ui.available_width(), 33.0 + LINE * (1 + remarks.len()) as f32);
    let (rect, response) = widgets::card(ui, size, is_chosen, &title);
    let painter = ui.painter();
    let (top, rest) = rect.shrink2(vec2(10.0, 4.0)).split_top_bottom_at_y(rect.top() + 28.0);
    widgets::write(painter, top, Align2::LEFT_CENTER, &title, theme::serif(16.0), theme::INK);
    let mut line = rest.with_max_y(rest.top() + LINE);
    paint_terms(painter, line, voyage, choice);
    for (sign, words) in remarks {
        line = line.translate(vec2(0.0, LINE));
        sign.write(painter, line, &words);
    }
    // The details lie over the chart, and leave the other offers in view.
    let mut details = egui::Tooltip::for_enabled(&response);
    details.popup = details.popup.align(egui::RectAlign::LEFT_START);
    details.show(|ui| describe_offer(ui, voyage, stage, choice));
    response.clicked()
}

/// Paints a battle's danger, its pay and its port, each in a column of its own.
fn paint_terms(painter: &Painter, line: Rect, voyage: &Voyage, choice: usize) {
    let offer = &voyage.route[voyage.stage()][choice];
    let from = |share: f32| line.with_min_x(line.lerp_inside([share, 0.0]).x);
    let danger = Danger::of(voyage, voyage.stage(), choice);
    danger.paint(painter, line.left_center() + vec2(7.0, 0.0), 5.5);
    let past_mark = line.with_min_x(line.left() + 19.0);
    widgets::write(
        painter,
        past_mark,
        Align2::LEFT_CENTER,
        danger.word,
        theme::sans(12.5),
        theme::INK,
    );
    Sign::Money.write(painter, from(0.25), &offer.reward.to_string());
    if let Some(port) = &offer.port {
        Sign::Port.write(painter, from(0.48), port);
    }
}

/// The days of her lead that a battle costs a fleet which is pursued, if it costs any.
fn days_lost(voyage: &Voyage, choice: usize) -> Option<u8> {
    let stage = voyage.stage();
    let regained = voyage.port_of(&voyage.route[stage][choice]).days;
    let lost = voyage.days_to(stage, choice).saturating_sub(regained);
    (voyage.pursuit.is_some() && lost > 0 && !voyage.is_last_stage(stage)).then_some(lost)
}
