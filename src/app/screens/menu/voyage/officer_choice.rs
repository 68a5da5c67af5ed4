//! After a win: choosing one of the officers who are offered, and her ship.

use super::super::layout::{MAIN_FOOT, side_by_side, with_foot, within};
use super::request::{Posting, Request};
use super::{officer_badge, standing};
use crate::app::theme;
use crate::app::widgets::{self, Button, Help};
use crate::voyage::Voyage;
use egui::{Align2, Painter, Rect, Ui, vec2};

const SHIP_HEIGHT: f32 = 62.0;

pub struct OfficerChoice {
    picked: Posting,
}

impl OfficerChoice {
    pub fn new(voyage: &Voyage) -> Self {
        let first = voyage.officers.offered.first().map_or("", String::as_str);
        Self { picked: usual_posting(voyage, first) }
    }

    /// Goes back to the card that was picked before a trial.
    pub fn resume(&mut self, voyage: &Voyage, tried: Posting) {
        if voyage.officers.offered.contains(&tried.officer) {
            let is_free =
                |&ship: &usize| ship < voyage.fleet.len() && voyage.check_berth(ship).is_ok();
            self.picked = Posting { ship: tried.ship.filter(is_free), ..tried };
        }
    }

    pub fn show(&mut self, ui: &mut Ui, body: Rect, voyage: &Voyage) -> Option<Request> {
        let [rest, foot] = with_foot(body, MAIN_FOOT);
        let [rest, ships] = with_foot(rest.with_max_y(rest.bottom() - 10.0), SHIP_HEIGHT + 24.0);
        let below_news = standing::show_news(ui, rest, voyage) + 8.0;
        let offered = &voyage.officers.offered;
        let cards = side_by_side(rest.with_min_y(below_news), offered.len(), 280.0, 16.0);
        for (officer, room) in offered.iter().zip(cards) {
            let is_picked = *officer == self.picked.officer;
            if show_card(ui, room, voyage, officer, is_picked) && !is_picked {
                self.picked = usual_posting(voyage, officer);
            }
        }
        self.show_ships(ui, ships, voyage);

        let buttons = side_by_side(foot, 2, 280.0, 16.0);
        let tries = within(ui, buttons[0].shrink2(vec2(0.0, 3.0)), show_try_button);
        let words = format!("Take the {}", self.picked.officer);
        if within(ui, buttons[1], |ui| Button::brass(&words).first().show(ui)) {
            Some(Request::Take(self.picked.clone()))
        } else if tries {
            Some(Request::Try(self.picked.clone()))
        } else {
            None
        }
    }

    fn show_ships(&mut self, ui: &mut Ui, room: Rect, voyage: &Voyage) {
        let [caption, row] = with_foot(room, SHIP_HEIGHT);
        let words = match self.picked.ship {
            Some(_) => "She serves in",
            None => "No berth is free. She will wait, and can change places in port.",
        };
        widgets::write(
            ui.painter(),
            caption,
            Align2::CENTER_CENTER,
            words,
            theme::sans(13.0),
            theme::FADED_INK,
        );
        let armed: Vec<_> = (0..voyage.fleet.len()).filter(|&ship| voyage.is_armed(ship)).collect();
        for (&ship, room) in armed.iter().zip(side_by_side(row, armed.len(), 160.0, 8.0)) {
            if within(ui, room, |ui| self.show_ship(ui, voyage, ship)) {
                self.picked.ship = Some(ship);
            }
        }
    }

    /// Shows a ship's berths as they would be, and returns whether she was chosen.
    fn show_ship(&self, ui: &mut Ui, voyage: &Voyage, index: usize) -> bool {
        let ship = &voyage.fleet[index];
        let is_chosen = self.picked.ship == Some(index);
        let has_room = voyage.check_berth(index).is_ok();
        if !has_room {
            ui.multiply_opacity(0.55);
        }
        let (rect, response) = widgets::card(ui, ui.available_size(), is_chosen, &ship.name);
        let (top, bottom) = rect.shrink(4.0).split_top_bottom_at_fraction(0.44);
        widgets::write(
            ui.painter(),
            top,
            Align2::CENTER_CENTER,
            &ship.name,
            theme::serif(16.0),
            theme::INK,
        );
        let mut aboard = ship.officers.iter().chain(is_chosen.then_some(&self.picked.officer));
        for berth in side_by_side(bottom, voyage.tables.numbers.berths, 28.0, 3.0) {
            match aboard.next() {
                Some(officer) => {
                    officer_badge::paint(ui.painter(), berth.center(), 13.0, voyage, officer);
                }
                None => officer_badge::paint_empty(ui.painter(), berth.center(), 12.0),
            }
        }
        let response = response.help_with(|ui| {
            widgets::sentence(ui, &ship.design_name(), theme::INK);
            for officer in &ship.officers {
                officer_badge::describe(ui, voyage, officer);
            }
            if let Err(refusal) = voyage.check_berth(index) {
                widgets::complain(ui, &refusal);
            }
        });
        response.clicked() && has_room
    }
}

/// The officer goes to the ship that she is best off in.
pub fn usual_posting(voyage: &Voyage, officer: &str) -> Posting {
    Posting { officer: officer.to_owned(), ship: voyage.berth_for(officer) }
}

pub fn show_try_button(ui: &mut Ui) -> bool {
    Button::paper("Try on the water").help("A few turns that cost nothing").show(ui)
}

/// Shows an officer's badge, name and sentence on a card, and returns whether it was clicked.
pub fn show_card(ui: &mut Ui, room: Rect, voyage: &Voyage, name: &str, is_picked: bool) -> bool {
    let Some(officer) = voyage.tables.officers.get(name) else { return false };
    let (rect, response) = within(ui, room, |ui| widgets::card(ui, room.size(), is_picked, name));
    let rule = (1.0, theme::DARK_BRASS.gamma_multiply(if is_picked { 1.0 } else { 0.25 }));
    ui.painter().rect_stroke(rect.shrink(5.0), 2.0, rule, egui::StrokeKind::Inside);
    let [rest, foot] = with_foot(rect.shrink2(vec2(18.0, 10.0)), 26.0);
    let [picture, words] = with_foot(rest, 92.0);
    let radius = (0.4 * picture.height()).min(56.0);
    officer_badge::paint(ui.painter(), picture.center() + vec2(0.0, 4.0), radius, voyage, name);
    within(ui, words, |ui| {
        widgets::centred(ui, name, theme::serif(23.0), theme::INK, 1);
        widgets::centred(ui, &officer.about, theme::sans(14.5), theme::INK, 3);
    });
    if let Some(partner) = voyage.partner_of(name) {
        paint_partner(ui.painter(), foot, voyage, partner, &format!("Goes with the {partner}"));
    } else if response.hovered()
        && let Some(partner) = officer.pairs_with.first()
    {
        let mut faded = ui.painter().clone();
        faded.multiply_opacity(0.65);
        paint_partner(&faded, foot, voyage, partner, &format!("Would go with the {partner}"));
    }
    response.clicked()
}

/// Paints a partner's badge and some words, in the middle of `room`.
fn paint_partner(painter: &Painter, room: Rect, voyage: &Voyage, partner: &str, text: &str) {
    let words = widgets::line(painter, text, theme::sans(13.5), theme::INK, room.width() - 28.0);
    let placed = Align2::CENTER_CENTER.anchor_size(room.center() + vec2(14.0, 0.0), words.size());
    officer_badge::paint(painter, placed.left_center() - vec2(16.0, 0.0), 11.0, voyage, partner);
    painter.galley(placed.min, words, theme::INK);
}
