//! A close look at one thing in port: a ship of the fleet, or something that is for sale.

use super::super::buttons::{is_double_click, show_buy_button};
use super::super::design_comparison::DesignComparison;
use super::super::layout::{scrolled, side_by_side, with_foot, within};
use super::officer_choice::{self, usual_posting};
use super::request::Request;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::report::voyage as words;
use crate::text::Checked;
use crate::text::names::capitalised;
use crate::voyage::{Deal, Voyage};
use egui::{Rect, Ui};
use indexmap::IndexMap;

#[derive(Clone, PartialEq)]
pub enum Subject {
    Ship(usize),
    Class(String),
    Refit(String),
    Officer(String),
}

pub struct Inspection {
    pub subject: Subject,
    /// The ship that is looked at, that would get the refit, or that a new one is compared with.
    ship: usize,
    /// Whether Sell has been pressed once, and waits to be confirmed.
    is_selling: bool,
    comparison: DesignComparison,
}

impl Subject {
    pub fn name<'a>(&'a self, voyage: &'a Voyage) -> &'a str {
        match self {
            Self::Ship(index) => &voyage.fleet[*index].name,
            Self::Class(name) | Self::Refit(name) | Self::Officer(name) => name,
        }
    }

    /// The deal by which it changes hands. A refit is for this ship.
    pub fn deal(&self, ship: usize) -> Deal {
        match self {
            Self::Ship(index) => Deal::Sell(*index),
            Self::Class(class) => Deal::Buy(class.clone()),
            Self::Refit(refit) => Deal::Refit(ship, refit.clone()),
            Self::Officer(officer) => Deal::Hire(officer.clone()),
        }
    }

    /// A refit is shown on the ship that has been chosen, or else on one that can have it. A new ship
    /// is shown beside the one that is worth least.
    pub fn usual_ship(&self, voyage: &Voyage, chosen: Option<usize>) -> usize {
        let mut ships = 0..voyage.fleet.len();
        let usual = match self {
            Self::Ship(index) => Some(*index),
            Self::Class(_) => ships.max_by_key(|&ship| voyage.price(&Deal::Sell(ship))),
            Self::Refit(_) => {
                chosen.or_else(|| ships.find(|&ship| voyage.allows(&self.deal(ship)).is_ok()))
            }
            Self::Officer(_) => None,
        };
        usual.unwrap_or_default()
    }
}

impl Inspection {
    pub fn new(voyage: &Voyage, subject: Subject, chosen: Option<usize>) -> Self {
        let ship = subject.usual_ship(voyage, chosen);
        Self { ship, subject, is_selling: false, comparison: DesignComparison::default() }
    }

    /// The ship that is being looked at or fitted out.
    pub fn chosen_ship(&self) -> Option<usize> {
        matches!(self.subject, Subject::Ship(_) | Subject::Refit(_)).then_some(self.ship)
    }

    /// Whether a request leaves nothing to look at. Work on a ship does not.
    pub fn is_ended_by(request: Option<&Request>) -> bool {
        let Some(Request::Deals(deals)) = request else { return false };
        !matches!(deals[..], [Deal::Repair(_) | Deal::Recruit(_) | Deal::Strip(..)])
    }

    pub fn show(&mut self, ui: &mut Ui, room: Rect, voyage: &Voyage) -> Option<Request> {
        let deal = self.subject.deal(self.ship);
        if let Subject::Officer(officer) = &self.subject {
            return show_for_hire(ui, room, voyage, officer);
        }
        scrolled(ui, room, "inspection", |ui| {
            let ship = &voyage.fleet[self.ship];
            let title = match &self.subject {
                Subject::Refit(refit) => format!("{} for {}", capitalised(refit), ship.name),
                Subject::Class(class) => format!("A new {class}, beside {}", ship.name),
                _ => format!("{}, {}", ship.name, ship.design_name()),
            };
            widgets::prose(ui, &title, theme::serif(20.0), theme::INK, 1);
            if let Subject::Refit(refit) = &self.subject {
                widgets::note(ui, &voyage.sea.refits[refit].about);
            }
            let tried = voyage.outcome_of(&deal).and_then(|ship| voyage.design(&ship).ok());
            self.comparison.show(ui, &voyage.design(ship).ok()?, tried.as_ref(), &IndexMap::new());
            if let Subject::Ship(_) = self.subject {
                return self.show_upkeep(ui, voyage).map(Request::from);
            }
            self.show_ship_choice(ui, voyage);
            match &self.subject {
                Subject::Class(class) if voyage.is_exactly_full() => {
                    self.show_trade(ui, voyage, class)
                }
                _ => show_purchase(ui, voyage, "Buy", deal),
            }
        })
    }

    fn show_ship_choice(&mut self, ui: &mut Ui, voyage: &Voyage) {
        let names = voyage.fleet.iter().map(|ship| ship.name.as_str());
        let ships: Vec<_> = names.enumerate().collect();
        if ships.len() > 1 {
            widgets::choice(ui, &mut self.ship, &ships);
        }
    }

    /// A full fleet gets a new ship by giving up the chosen one.
    fn show_trade(&self, ui: &mut Ui, voyage: &Voyage, class: &str) -> Option<Request> {
        let ship = &voyage.fleet[self.ship];
        let deals = trade(voyage, self.ship, class);
        let price: i64 = deals.iter().map(|deal| voyage.price(deal)).sum();
        let allowed = make_deals(&mut voyage.clone(), &deals);
        let is_pressed = show_buy_button(ui, &words::trade(ship, price), allowed);
        let fetches = -voyage.price(&Deal::Sell(self.ship));
        widgets::note(ui, &words::terms_of_trade(ship, fetches));
        is_pressed.then_some(Request::Deals(deals))
    }

    /// Shows what can be done to a ship of the fleet, and her history. Selling takes two presses.
    fn show_upkeep(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        let index = self.ship;
        let ship = &voyage.fleet[index];
        let mut deal = ui.columns_const(|[first, second, third]| {
            let repair = show_deal_button(first, voyage, "Repair", Deal::Repair(index));
            let men = show_deal_button(second, voyage, "Recruit", Deal::Recruit(index));
            let verb = if self.is_selling { "Really sell" } else { "Sell" };
            let mut sale = show_deal_button(third, voyage, verb, Deal::Sell(index));
            if sale.is_some() && (!self.is_selling || is_double_click(third)) {
                self.is_selling = true;
                sale = None;
            }
            repair.or(men).or(sale)
        });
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
        widgets::sentence(ui, &words::condition(ship), theme::INK);
        widgets::note(ui, &ship.history[ship.history.len().saturating_sub(5)..].join(" "));
        deal
    }
}

/// Makes the deals in order, and stops at the first that is refused.
pub fn make_deals(voyage: &mut Voyage, deals: &[Deal]) -> Checked {
    for deal in deals {
        voyage.deal(deal)?;
    }
    Ok(())
}

/// The deals that put a new ship in an old one's place, with the old one's officers.
fn trade(voyage: &Voyage, old: usize, class: &str) -> Vec<Deal> {
    let new = voyage.fleet.len() - 1;
    let mut deals = vec![Deal::Sell(old), Deal::Buy(class.to_owned())];
    for officer in &voyage.fleet[old].officers {
        deals.push(Deal::Post(officer.clone(), Some(new)));
    }
    if old == 0 {
        deals.push(Deal::Lead(new));
    }
    deals
}

fn show_for_hire(ui: &mut Ui, room: Rect, voyage: &Voyage, officer: &str) -> Option<Request> {
    let column = side_by_side(room, 1, 280.0, 0.0)[0];
    let [card, foot] = with_foot(column.with_max_y(column.top() + 450.0), 130.0);
    officer_choice::show_card(ui, card, voyage, officer, false);
    within(ui, foot, |ui| {
        let tries = officer_choice::show_try_button(ui);
        let hire = show_purchase(ui, voyage, "Hire", Deal::Hire(officer.to_owned()));
        if voyage.berth_for(officer).is_none() {
            widgets::note(ui, "No berth is free, so she would wait.");
        }
        if tries { Some(Request::Try(usual_posting(voyage, officer))) } else { hire }
    })
}

fn show_purchase(ui: &mut Ui, voyage: &Voyage, verb: &str, deal: Deal) -> Option<Request> {
    let words = format!("{verb} for {}", voyage.price(&deal));
    show_buy_button(ui, &words, voyage.allows(&deal)).then(|| deal.into())
}

/// Shows a button with a deal's price, which is off if the deal cannot be made. Returns the deal if
/// the button is pressed.
pub fn show_deal_button(ui: &mut Ui, voyage: &Voyage, verb: &str, deal: Deal) -> Option<Deal> {
    let purse = voyage.purse;
    let is_short = purse > 0 && voyage.price(&deal) > purse.into();
    let words = match voyage.price(&deal).abs() {
        0 => verb.to_owned(),
        // Mending goes as far as the purse does.
        _ if is_short && matches!(deal, Deal::MendAll | Deal::Repair(_)) => {
            format!("Repair some for {purse}")
        }
        _ if is_short && matches!(deal, Deal::Recruit(_)) => format!("Some men for {purse}"),
        price => format!("{verb} for {price}"),
    };
    let button = Button::paper(&words).lit(deal == Deal::MendAll);
    let is_pressed = button.enabled(voyage.allows(&deal).is_ok()).show(ui);
    is_pressed.then_some(deal)
}
