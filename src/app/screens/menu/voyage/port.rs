//! In port: the fleet, the ship that is being looked at, and what the yard offers her.

use super::super::layout::{scrolled, with_foot, with_sidebar, within};
use super::super::yard::{self, Yard};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::voyage::{Deal, Vessel, Voyage};
use egui::{Align2, Rect, Ui, vec2};

#[derive(Default)]
pub struct Port {
    selected: usize,
    /// The refit or the new ship that is on trial, and has not been bought.
    weighed: Option<Deal>,
    /// Sell has been pressed once.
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
        let mended = scrolled(ui, fleet, "fleet", |ui| self.show_fleet(ui, voyage));
        let own = scrolled(ui, middle.with_min_x(middle.left() + 16.0), "ship", |ui| {
            self.show_ship(ui, voyage)
        });
        scrolled(ui, offers, "offers", |ui| self.show_offers(ui, voyage));
        let words = if voyage.is_overfull() {
            format!("Sell down to {} ships", voyage.sea.terms.most_ships)
        } else {
            "Choose the next battle".to_owned()
        };
        let sails = within(ui, foot, |ui| {
            ui.add_enabled_ui(!voyage.is_overfull(), |ui| Button::brass(&words).first().show(ui))
                .inner
        });
        let deal = mended.or(own);
        if let Some(deal) = &deal {
            (self.weighed, self.is_selling) = (None, false);
            self.selected = match deal {
                Deal::Buy(_) => voyage.fleet.len(),
                Deal::Lead(_) => 0,
                _ => self.selected,
            };
        }
        (deal, sails)
    }

    fn show_fleet(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        if let Some((_, end)) = voyage.fought().last() {
            widgets::prose(ui, &end.news.join(" "), theme::sans(13.5), theme::INK, 7);
        }
        widgets::caption(ui, "Your fleet");
        for (index, ship) in voyage.fleet.iter().enumerate() {
            if show_vessel(ui, ship, index == self.selected) {
                (self.selected, self.weighed, self.is_selling) = (index, None, false);
            }
        }
        offer(ui, voyage, "Mend and man them all", Deal::MendAll)
    }

    fn show_ship(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        let (index, ship) = (self.selected, &voyage.fleet[self.selected]);
        let tried = self.weighed.as_ref().and_then(|deal| voyage.outcome_of(deal));
        let title = match &self.weighed {
            Some(Deal::Refit(_, refit)) => format!("{} with {refit}", ship.name),
            Some(Deal::Buy(class)) => format!("A new {class}, beside {}", ship.name),
            _ => format!("{}, {}", ship.name, ship.rating()),
        };
        widgets::prose(ui, &title, theme::serif(20.0), theme::INK, 1);
        let tried = tried.and_then(|ship| voyage.design(&ship).ok());
        self.yard.show(ui, &voyage.design(ship).ok()?, tried.as_ref(), &Default::default());
        if let Some(deal) = self.weighed.clone() {
            if let Deal::Refit(_, name) = &deal {
                widgets::note(ui, &voyage.sea.refits[name].about);
            }
            let words = format!("Buy for {}", voyage.price(&deal));
            return yard::show_bargain(ui, &words, voyage.allows(&deal)).then_some(deal);
        }
        let made = ui.columns_const(|[first, second, third]| {
            let sale = offer(
                third,
                voyage,
                if self.is_selling { "Really sell" } else { "Sell" },
                Deal::Sell(index),
            );
            let sale = sale.filter(|_| std::mem::replace(&mut self.is_selling, true));
            offer(first, voyage, "Repair", Deal::Repair(index))
                .or(offer(second, voyage, "Recruit", Deal::Recruit(index)))
                .or(sale)
        });
        let strips = ship
            .refits
            .iter()
            .map(|name| (format!("Take out the {name}"), Deal::Strip(index, name.clone())));
        let others =
            strips.chain((index > 0).then(|| ("Put her first".to_owned(), Deal::Lead(index))));
        let other = ui
            .horizontal_wrapped(|ui| {
                others.filter(|(words, _)| Button::small(words).fit().show(ui)).last()
            })
            .inner;
        ship.history.iter().rev().take(5).rev().for_each(|line| widgets::note(ui, line));
        made.or(other.map(|(_, deal)| deal))
    }

    fn show_offers(&mut self, ui: &mut Ui, voyage: &Voyage) {
        widgets::prose(
            ui,
            &format!("{} in the purse", voyage.purse),
            theme::serif(22.0),
            theme::INK,
            1,
        );
        let refits = voyage
            .refits()
            .into_iter()
            .map(|name| (name.clone(), Deal::Refit(self.selected, name)));
        let hulls = voyage.hulls().into_iter().map(|class| (class.clone(), Deal::Buy(class)));
        let ship = &voyage.fleet[self.selected];
        let shelves = [
            (
                format!(
                    "Refits for {} ({} of {})",
                    ship.name,
                    ship.refits.len(),
                    voyage.sea.terms.most_refits
                ),
                refits.collect::<Vec<_>>(),
            ),
            ("Ships for sale".to_owned(), hulls.collect()),
        ];
        for (caption, deals) in shelves {
            widgets::prose(ui, &caption, theme::serif(17.0), theme::DARK_BRASS, 1);
            for (name, deal) in deals {
                let (price, is_weighed) =
                    (voyage.price(&deal).to_string(), self.weighed.as_ref() == Some(&deal));
                if yard::show_ware(ui, [&name, &price], is_weighed, voyage.allows(&deal).is_ok()) {
                    self.weighed = (!is_weighed).then_some(deal);
                }
            }
        }
        widgets::note(ui, "Click one to try it before you buy.");
    }
}

/// A button with a deal's price, which is off if the deal cannot be made.
fn offer(ui: &mut Ui, voyage: &Voyage, verb: &str, deal: Deal) -> Option<Deal> {
    let words = match voyage.price(&deal).abs() {
        0 => verb.to_owned(),
        price => format!("{verb} for {price}"),
    };
    ui.add_enabled_ui(voyage.allows(&deal).is_ok(), |ui| {
        Button::small(&words).lit(deal == Deal::MendAll).show(ui)
    })
    .inner
    .then_some(deal)
}

fn show_vessel(ui: &mut Ui, ship: &Vessel, is_selected: bool) -> bool {
    let (rect, response) =
        widgets::card(ui, vec2(ui.available_width(), 50.0), is_selected, &ship.name);
    let (top, bottom) = rect.shrink2(vec2(8.0, 5.0)).split_top_bottom_at_fraction(0.58);
    let (name, rating) = top.split_left_right_at_fraction(0.45);
    widgets::write(
        ui.painter(),
        name,
        Align2::LEFT_CENTER,
        &ship.name,
        theme::serif(16.0),
        theme::INK,
    );
    widgets::write(
        ui.painter(),
        rating,
        Align2::RIGHT_CENTER,
        &ship.rating(),
        theme::sans(12.0),
        theme::FADED_INK,
    );
    for (place, (what, percent)) in
        [("Hull", ship.hull), ("Rig", ship.rigging), ("Crew", ship.crew)].into_iter().enumerate()
    {
        let (width, share) = (bottom.width() / 3.0, f32::from(percent) / 100.0);
        let gauge = Rect::from_min_size(
            bottom.min + vec2(width * place as f32, 0.0),
            vec2(width - 4.0, bottom.height()),
        );
        widgets::gauge(
            ui.painter(),
            gauge,
            share,
            theme::health(share),
            &format!("{what} {percent}"),
        );
        ui.painter().rect_stroke(gauge, 2.0, (1.0, theme::DARK_BRASS), egui::StrokeKind::Inside);
    }
    response.clicked()
}
