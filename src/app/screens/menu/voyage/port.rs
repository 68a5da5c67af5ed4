//! In port: the fleet, the ship that is being looked at, and what the yard offers her.

use super::super::layout::{scrolled, with_foot, with_sidebar, within};
use super::super::yard::{self, Yard};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::voyage::{Deal, Vessel, Voyage};
use egui::{Align2, Rect, Ui, vec2};
use indexmap::IndexMap;

#[derive(Default)]
pub struct Port {
    selected: usize,
    /// The refit or the new ship that is on trial, and has not been bought.
    on_trial: Option<Deal>,
    /// Whether Sell has been pressed once, and waits to be confirmed.
    is_selling: bool,
    yard: Yard,
}

impl Port {
    /// Gives any deal that is made, and whether the fleet is to sail.
    pub fn show(&mut self, ui: &mut Ui, body: Rect, voyage: &Voyage) -> (Option<Deal>, bool) {
        self.selected = self.selected.min(voyage.fleet.len() - 1);
        let [rest, column] = with_sidebar(body);
        let (fleet, middle) = rest.split_left_right_at_x(rest.left() + 270.0);
        let [offers, foot] = with_foot(column, 40.0);
        let fleet_deal = scrolled(ui, fleet, "fleet", |ui| self.show_fleet(ui, voyage));
        let ship_deal = scrolled(ui, middle.with_min_x(middle.left() + 16.0), "ship", |ui| {
            self.show_ship(ui, voyage)
        });
        scrolled(ui, offers, "offers", |ui| self.show_offers(ui, voyage));
        let words = if voyage.is_overfull() {
            format!("Sell down to {} ships", voyage.sea.terms.most_ships)
        } else {
            "Choose the next battle".to_owned()
        };
        let sail = Button::brass(&words).first();
        let sails = within(ui, foot, |ui| show_button(ui, sail, !voyage.is_overfull()));
        let deal = fleet_deal.or(ship_deal);
        if let Some(deal) = &deal {
            self.select(match deal {
                Deal::Buy(_) => voyage.fleet.len(),
                Deal::Lead(_) => 0,
                _ => self.selected,
            });
        }
        (deal, sails)
    }

    /// Selects a ship, and forgets any deal that was not yet made.
    fn select(&mut self, index: usize) {
        self.selected = index;
        self.on_trial = None;
        self.is_selling = false;
    }

    fn show_fleet(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        if let Some((_, end)) = voyage.fought().last() {
            widgets::prose(ui, &end.news.join(" "), theme::sans(13.5), theme::INK, 7);
        }
        widgets::caption(ui, "Your fleet");
        for (index, ship) in voyage.fleet.iter().enumerate() {
            if show_vessel(ui, ship, index == self.selected) {
                self.select(index);
            }
        }
        deal_button(ui, voyage, "Mend and man them all", Deal::MendAll)
    }

    fn show_ship(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        let ship = &voyage.fleet[self.selected];
        let tried = self.on_trial.as_ref().and_then(|deal| voyage.outcome_of(deal));
        let title = match &self.on_trial {
            Some(Deal::Refit(_, refit)) => format!("{} with {refit}", ship.name),
            Some(Deal::Buy(class)) => format!("A new {class}, beside {}", ship.name),
            _ => format!("{}, {}", ship.name, ship.design_name()),
        };
        widgets::prose(ui, &title, theme::serif(20.0), theme::INK, 1);
        let tried = tried.and_then(|ship| voyage.design(&ship).ok());
        let design = voyage.design(ship).ok()?;
        self.yard.show(ui, &design, tried.as_ref(), &IndexMap::new());
        if let Some(deal) = self.on_trial.clone() {
            if let Deal::Refit(_, name) = &deal {
                widgets::note(ui, &voyage.sea.refits[name].about);
            }
            let words = format!("Buy for {}", voyage.price(&deal));
            return yard::show_buy_button(ui, &words, voyage.allows(&deal)).then_some(deal);
        }
        let upkeep = self.show_upkeep(ui, voyage);
        let rearrangement = self.show_rearrangements(ui, ship);
        let latest_history = &ship.history[ship.history.len().saturating_sub(5)..];
        for line in latest_history {
            widgets::note(ui, line);
        }
        upkeep.or(rearrangement)
    }

    /// Shows the buttons that repair, man and sell the selected ship. Selling takes two presses.
    fn show_upkeep(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        let index = self.selected;
        ui.columns_const(|[first, second, third]| {
            let verb = if self.is_selling { "Really sell" } else { "Sell" };
            let mut sale = deal_button(third, voyage, verb, Deal::Sell(index));
            if sale.is_some() && !self.is_selling {
                self.is_selling = true;
                sale = None;
            }
            let repair = deal_button(first, voyage, "Repair", Deal::Repair(index));
            let recruitment = deal_button(second, voyage, "Recruit", Deal::Recruit(index));
            repair.or(recruitment).or(sale)
        })
    }

    /// Shows the buttons that take a refit out of the selected ship, and that put her first.
    fn show_rearrangements(&self, ui: &mut Ui, ship: &Vessel) -> Option<Deal> {
        let index = self.selected;
        let mut deal = None;
        ui.horizontal_wrapped(|ui| {
            for refit in &ship.refits {
                if Button::small(&format!("Take out the {refit}")).fit().show(ui) {
                    deal = Some(Deal::Strip(index, refit.clone()));
                }
            }
            if index > 0 && Button::small("Put her first").fit().show(ui) {
                deal = Some(Deal::Lead(index));
            }
        });
        deal
    }

    fn show_offers(&mut self, ui: &mut Ui, voyage: &Voyage) {
        let caption = |ui: &mut Ui, text: &str| {
            widgets::prose(ui, text, theme::serif(17.0), theme::DARK_BRASS, 1);
        };
        let purse = format!("{} in the purse", voyage.purse);
        widgets::prose(ui, &purse, theme::serif(22.0), theme::INK, 1);

        let ship = &voyage.fleet[self.selected];
        let most = voyage.sea.terms.most_refits;
        caption(ui, &format!("Refits for {} ({} of {most})", ship.name, ship.refits.len()));
        for refit in voyage.refits() {
            self.show_for_sale(ui, voyage, &refit, Deal::Refit(self.selected, refit.clone()));
        }
        caption(ui, "Ships for sale");
        for class in voyage.classes_for_sale() {
            self.show_for_sale(ui, voyage, &class, Deal::Buy(class.clone()));
        }
        widgets::note(ui, "Click one to try it before you buy.");
    }

    /// Shows one thing for sale. A click puts it on trial, and another takes it off.
    fn show_for_sale(&mut self, ui: &mut Ui, voyage: &Voyage, name: &str, deal: Deal) {
        let price = voyage.price(&deal).to_string();
        let is_on_trial = self.on_trial.as_ref() == Some(&deal);
        if yard::show_for_sale_card(ui, [name, &price], is_on_trial, voyage.allows(&deal).is_ok()) {
            self.on_trial = if is_on_trial { None } else { Some(deal) };
        }
    }
}

/// Shows a button with a deal's price, which is off if the deal cannot be made. Returns the deal if
/// the button is pressed.
fn deal_button(ui: &mut Ui, voyage: &Voyage, verb: &str, deal: Deal) -> Option<Deal> {
    let words = match voyage.price(&deal).abs() {
        0 => verb.to_owned(),
        price => format!("{verb} for {price}"),
    };
    let button = Button::small(&words).lit(deal == Deal::MendAll);
    let is_pressed = show_button(ui, button, voyage.allows(&deal).is_ok());
    is_pressed.then_some(deal)
}

/// Shows a button that can be pressed only if it `is_enabled`, and returns whether it was.
fn show_button(ui: &mut Ui, button: Button<'_>, is_enabled: bool) -> bool {
    ui.add_enabled_ui(is_enabled, |ui| button.show(ui)).inner
}

/// Shows a ship's card, and returns whether it was clicked.
fn show_vessel(ui: &mut Ui, ship: &Vessel, is_selected: bool) -> bool {
    let (rect, response) =
        widgets::card(ui, vec2(ui.available_width(), 56.0), is_selected, &ship.name);
    let painter = ui.painter();
    let (top, bottom) = rect.shrink2(vec2(8.0, 5.0)).split_top_bottom_at_fraction(0.5);
    let (left, right) = top.split_left_right_at_fraction(0.45);
    widgets::write(painter, left, Align2::LEFT_CENTER, &ship.name, theme::serif(16.0), theme::INK);
    let small = theme::sans(12.0);
    widgets::write(
        painter,
        right,
        Align2::RIGHT_CENTER,
        &ship.design_name(),
        small,
        theme::FADED_INK,
    );

    let gauges = [("Hull", ship.hull), ("Rig", ship.rigging), ("Crew", ship.crew)];
    let width = bottom.width() / 3.0;
    for (index, (what, percent)) in gauges.into_iter().enumerate() {
        let share = f32::from(percent) / 100.0;
        let corner = bottom.min + vec2(width * index as f32, 0.0);
        let gauge = Rect::from_min_size(corner, vec2(width - 6.0, bottom.height()));
        let (words, bar) = gauge.split_top_bottom_at_y(gauge.bottom() - 6.0);
        let text = format!("{what} {percent}%");
        widgets::write(painter, words, Align2::LEFT_CENTER, &text, theme::sans(11.5), theme::INK);
        // What is left is dark, and what is lost is an empty outline, so that no colour is needed.
        painter.rect(bar, 1.0, theme::BRIGHT_PAPER, (1.0, theme::INK), egui::StrokeKind::Inside);
        let left = bar.with_max_x(bar.lerp_inside([share, 0.0]).x);
        painter.rect_filled(left, 1.0, theme::health(share).lerp_to_gamma(theme::INK, 0.5));
    }
    response.clicked()
}
