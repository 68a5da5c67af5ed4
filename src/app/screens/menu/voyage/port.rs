//! In port: the fleet at its moorings, and what the port has for sale. Whatever is clicked is looked
//! at closely, in the fleet's place.

use super::super::layout::{MAIN_FOOT, scrolled, with_foot, with_sidebar, within};
use super::inspection::{Inspection, Subject};
use super::moorings::{Moorings, MooringsClick};
use super::request::Request;
use super::signs::Sign;
use super::{officer_badge, ship_picture, standing};
use crate::app::theme;
use crate::app::widgets::{self, Button, Help};
use crate::text::names::capitalised;
use crate::voyage::{Deal, Voyage};
use egui::{Align2, Rect, Ui, vec2};

#[derive(Default)]
pub struct Port {
    moorings: Moorings,
    inspection: Option<Inspection>,
}

impl Port {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        voyage: &Voyage,
        has_news: bool,
    ) -> Option<Request> {
        let [main, column] = with_sidebar(body);
        let [market, foot] = with_foot(column, MAIN_FOOT);
        let request = if self.inspection.is_some() {
            self.show_inspection(ui, main, voyage)
        } else {
            self.show_fleet(ui, main, voyage, has_news)
        };
        let market = standing::show_oversights(ui, market, voyage);
        scrolled(ui, market, "market", |ui| self.show_market(ui, voyage));

        let words = if voyage.is_overfull() {
            format!("Sell down to {} ships", voyage.most_ships())
        } else {
            "Choose the next battle".to_owned()
        };
        let sails = within(ui, foot, |ui| {
            Button::brass(&words).first().enabled(!voyage.is_overfull()).show(ui)
        });
        if sails { Some(Request::ShowRoute) } else { request }
    }

    /// Goes back to an officer for hire, after her trial.
    pub fn resume(&mut self, voyage: &Voyage, tried: String) {
        if voyage.officers_for_hire().contains(&tried) {
            self.inspect(voyage, Subject::Officer(tried));
        }
    }

    /// Puts down whatever is being looked at or moved, and returns whether there was anything.
    pub fn step_back(&mut self) -> bool {
        self.inspection.take().is_some() || self.moorings.put_down()
    }

    fn inspect(&mut self, voyage: &Voyage, subject: Subject) {
        self.moorings.put_down();
        self.inspection = Some(Inspection::new(voyage, subject, self.chosen_ship()));
    }

    fn chosen_ship(&self) -> Option<usize> {
        self.inspection.as_ref()?.chosen_ship()
    }

    fn show_fleet(
        &mut self,
        ui: &mut Ui,
        mut room: Rect,
        voyage: &Voyage,
        has_news: bool,
    ) -> Option<Request> {
        if has_news {
            room.min.y = standing::show_news(ui, room, voyage) + 4.0;
        }
        match self.moorings.show(ui, room, voyage)? {
            MooringsClick::Deal(deal) => Some(deal.into()),
            MooringsClick::Ship(index) => {
                self.inspect(voyage, Subject::Ship(index));
                None
            }
        }
    }

    fn show_inspection(&mut self, ui: &mut Ui, room: Rect, voyage: &Voyage) -> Option<Request> {
        let inspection = self.inspection.as_mut()?;
        let request = inspection.show(ui, room, voyage);
        let corner = room.with_min_x(room.right() - 70.0);
        let closes = within(ui, corner, |ui| Button::small("Close").show(ui));
        if closes || Inspection::is_ended_by(request.as_ref()) {
            self.inspection = None;
        }
        request
    }

    fn show_market(&mut self, ui: &mut Ui, voyage: &Voyage) {
        if let Some(kind) = voyage.fought().last().and_then(|(offer, _)| offer.port.as_ref()) {
            widgets::prose(ui, &capitalised(kind), theme::serif(22.0), theme::INK, 1);
            widgets::note(ui, &voyage.port_kind().about);
        }
        let shelves: [(_, Vec<_>); 3] = [
            ("Officers", voyage.officers_for_hire().into_iter().map(Subject::Officer).collect()),
            ("Ships", voyage.classes_for_sale().into_iter().map(Subject::Class).collect()),
            ("Refits", voyage.refits().into_iter().map(Subject::Refit).collect()),
        ];
        for (heading, wares) in shelves {
            if !wares.is_empty() {
                ui.add_space(4.0);
                widgets::caption(ui, heading);
            }
            for ware in wares {
                let is_open = self.inspection.as_ref().is_some_and(|open| open.subject == ware);
                let ship = ware.usual_ship(voyage, self.chosen_ship());
                if !show_ware(ui, voyage, &ware, ship, is_open) {
                    continue;
                }
                if is_open {
                    self.inspection = None;
                } else {
                    self.inspect(voyage, ware);
                }
            }
        }
    }
}

/// The most that could be paid for something. A full fleet can trade its best ship in for a new one.
fn means(voyage: &Voyage, ware: &Subject) -> i64 {
    let mut means = i64::from(voyage.purse);
    if matches!(ware, Subject::Class(_)) && voyage.is_exactly_full() {
        let sales = (0..voyage.fleet.len()).map(|ship| -voyage.price(&Deal::Sell(ship)));
        means += sales.max().unwrap_or(0);
    }
    means
}

/// Shows something for sale, which is faded if the purse is short of it. A refit is priced for `ship`.
/// Returns whether it was clicked.
fn show_ware(ui: &mut Ui, voyage: &Voyage, ware: &Subject, ship: usize, is_open: bool) -> bool {
    let name = ware.name(voyage);
    let height = if matches!(ware, Subject::Refit(_)) { 32.0 } else { 44.0 };
    let (rect, response) = widgets::card(ui, vec2(ui.available_width(), height), is_open, name);
    let painter = ui.painter();
    let (picture, beside) = rect.shrink(4.0).split_left_right_at_x(rect.left() + 52.0);
    let mut words = beside.shrink2(vec2(8.0, 0.0));
    let response = match ware {
        Subject::Officer(officer) => {
            officer_badge::paint(painter, picture.center(), 16.0, voyage, officer);
            response.help_with(|ui| officer_badge::describe(ui, voyage, officer))
        }
        Subject::Refit(refit) => {
            words.min.x = rect.left() + 10.0;
            response.help_with(|ui| widgets::note(ui, &voyage.sea.refits[refit].about))
        }
        Subject::Class(class) => {
            ship_picture::paint(painter, picture, voyage, class);
            response
        }
        Subject::Ship(_) => response,
    };
    let price = voyage.price(&ware.deal(ship));
    let ink = if price <= means(voyage, ware) {
        theme::INK
    } else {
        theme::FADED_INK.gamma_multiply(0.7)
    };
    let differs = |ship| voyage.price(&ware.deal(ship)) != price;
    let figure_text = match ware {
        Subject::Refit(_) if (0..voyage.fleet.len()).any(differs) => {
            format!("{}: {price}", voyage.fleet[ship].name)
        }
        _ => price.to_string(),
    };
    let figure = words.with_max_x(words.right() - 18.0);
    widgets::write(painter, words, Align2::LEFT_CENTER, name, theme::sans(14.0), ink);
    widgets::write(painter, figure, Align2::RIGHT_CENTER, &figure_text, theme::sans(14.0), ink);
    Sign::Money.paint(painter, words.right_center() - vec2(6.0, 0.0));
    response.clicked()
}
