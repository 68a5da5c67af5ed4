//! The fleet in port: each ship with her damage and her berths. One click picks an officer up, and
//! another puts her in a berth or in someone else's place.

use super::super::layout::{grid, scrolled, side_by_side, with_foot, within};
use super::inspection::show_deal_button;
use super::{officer_badge, ship_picture};
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::report::voyage::condition;
use crate::voyage::{Deal, Vessel, Voyage};
use egui::{Align2, Painter, Rect, Response, Sense, Shape, Ui, Vec2, vec2};

const NARROWEST_SHIP: f32 = 102.0;
const BERTH_HEIGHT: f32 = 36.0;
/// A ship's name, class and gauges take so many points under her picture.
const LABEL_HEIGHT: f32 = 74.0;
const ASHORE_WIDTH: f32 = 132.0;

#[derive(Default)]
pub struct Moorings {
    /// The officer who has been picked up.
    moving: Option<String>,
}

pub enum MooringsClick {
    Ship(usize),
    Deal(Deal),
}

impl Moorings {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, voyage: &Voyage) -> Option<MooringsClick> {
        let [fleet, foot] = with_foot(room, 37.0);
        let mut click = scrolled(ui, fleet, "fleet", |ui| {
            let click = self.show_ships(ui, fleet.height(), voyage);
            let deal = self.show_ashore(ui, voyage);
            click.or(deal.map(MooringsClick::Deal))
        });
        let (left, right) = foot.split_left_right_at_x(foot.left() + 250.0);
        if voyage.price(&Deal::MendAll) > 0 {
            let mends =
                within(ui, left, |ui| show_deal_button(ui, voyage, "Repair all", Deal::MendAll));
            click = click.or(mends.map(MooringsClick::Deal));
        }
        if let Some(officer) = &self.moving {
            let words = format!("Click the {officer}'s new place.");
            widgets::write(
                ui.painter(),
                right,
                Align2::RIGHT_CENTER,
                &words,
                theme::sans(13.5),
                theme::INK,
            );
        }
        if click.is_some() {
            self.put_down();
        }
        click
    }

    /// Returns whether an officer had been picked up.
    pub fn put_down(&mut self) -> bool {
        self.moving.take().is_some()
    }

    /// Shows a mooring for every ship that the fleet has or could have.
    fn show_ships(&mut self, ui: &mut Ui, height: f32, voyage: &Voyage) -> Option<MooringsClick> {
        let count = voyage.fleet.len().max(voyage.most_ships());
        let share = (ui.available_width() / count.max(2) as f32 - 8.0).max(NARROWEST_SHIP);
        let berths = voyage.tables.numbers.berths as f32 * (BERTH_HEIGHT + 5.0);
        let picture = (height - LABEL_HEIGHT - berths - 80.0).min(0.9 * share).clamp(60.0, 230.0);
        let mut click = None;
        grid(ui, count, share, |ui, index, width| {
            let size = vec2(width, picture + LABEL_HEIGHT);
            let (mooring, _) = ui.allocate_exact_size(size + vec2(0.0, berths), Sense::hover());
            let Some(ship) = voyage.fleet.get(index) else {
                let empty = Rect::from_min_size(mooring.min, size);
                paint_vacancy(ui.painter(), empty);
                let ink = theme::FADED_INK.gamma_multiply(0.7);
                let font = theme::sans(12.5);
                widgets::write(
                    ui.painter(),
                    empty,
                    Align2::CENTER_CENTER,
                    "Room for a ship",
                    font,
                    ink,
                );
                return;
            };
            within(ui, mooring, |ui| {
                if show_ship(ui, size, voyage, ship) {
                    click = Some(MooringsClick::Ship(index));
                }
                if let Some(deal) = self.show_berths(ui, voyage, index) {
                    click = Some(MooringsClick::Deal(deal));
                }
            });
        });
        click
    }

    fn show_berths(&mut self, ui: &mut Ui, voyage: &Voyage, index: usize) -> Option<Deal> {
        if !voyage.is_armed(index) {
            return None;
        }
        let aboard = &voyage.fleet[index].officers;
        let width = ui.available_width();
        let mut deal = None;
        for berth in 0..voyage.tables.numbers.berths {
            let made = match aboard.get(berth) {
                Some(officer) => self.show_officer(ui, width, voyage, officer),
                None => {
                    let newcomer =
                        self.moving.as_ref().filter(|&officer| !aboard.contains(officer));
                    show_free_berth(ui, width, newcomer, Some(index))
                }
            };
            deal = deal.or(made);
        }
        deal
    }

    /// Shows the officers who wait for a berth, and those who are prisoners.
    fn show_ashore(&mut self, ui: &mut Ui, voyage: &Voyage) -> Option<Deal> {
        let waiting = &voyage.officers.waiting;
        let leaving = self.moving.clone().filter(|officer| !waiting.contains(officer));
        let mut deal = None;
        if !waiting.is_empty() || leaving.is_some() {
            widgets::caption(ui, "Waiting for a berth");
            ui.horizontal_wrapped(|ui| {
                for officer in waiting {
                    deal = self.show_officer(ui, ASHORE_WIDTH, voyage, officer).or(deal.take());
                }
                if leaving.is_some() {
                    deal =
                        show_free_berth(ui, ASHORE_WIDTH, leaving.as_ref(), None).or(deal.take());
                }
            });
        }
        if !voyage.officers.prisoners.is_empty() {
            widgets::caption(ui, "Prisoners until you win");
            ui.horizontal_wrapped(|ui| {
                ui.multiply_opacity(0.6);
                for officer in &voyage.officers.prisoners {
                    let size = vec2(ASHORE_WIDTH, BERTH_HEIGHT);
                    let (_, response) = ui.allocate_exact_size(size, Sense::hover());
                    label_officer(ui.painter(), response, voyage, officer);
                }
            });
        }
        deal
    }

    fn show_officer(
        &mut self,
        ui: &mut Ui,
        width: f32,
        voyage: &Voyage,
        officer: &String,
    ) -> Option<Deal> {
        let is_moving = self.moving.as_ref() == Some(officer);
        let (_, response) = widgets::card(ui, vec2(width, BERTH_HEIGHT), is_moving, officer);
        if !label_officer(ui.painter(), response, voyage, officer).clicked() {
            return None;
        }
        let Some(moving) = self.moving.take() else {
            self.moving = Some(officer.clone());
            return None;
        };
        (!is_moving).then(|| Deal::Swap(moving, officer.clone()))
    }
}

/// Paints an officer's badge and name on a control, and gives it her sentence for the pointer.
fn label_officer(painter: &Painter, control: Response, voyage: &Voyage, officer: &str) -> Response {
    let rect = control.rect;
    let is_narrow = rect.width() < ASHORE_WIDTH;
    let (radius, size) = if is_narrow { (11.0, 12.0) } else { (14.0, 14.0) };
    let (badge, words) = rect.split_left_right_at_x(rect.left() + 2.7 * radius);
    officer_badge::paint(painter, badge.center(), radius, voyage, officer);
    widgets::write(painter, words, Align2::LEFT_CENTER, officer, theme::sans(size), theme::INK);
    control.help_with(|ui| {
        officer_badge::describe(ui, voyage, officer);
        if let Some(partner) = voyage.partner_of(officer) {
            widgets::note(ui, &format!("Goes with the {partner}."));
        }
        if voyage.our_officers().any(|ours| ours == officer) {
            widgets::advice(ui, "Click to move her.");
        }
    })
}

/// A free berth can be clicked only if a `newcomer` could move to it. With no ship, it is ashore.
fn show_free_berth(
    ui: &mut Ui,
    width: f32,
    newcomer: Option<&String>,
    ship: Option<usize>,
) -> Option<Deal> {
    let size = vec2(width, BERTH_HEIGHT);
    let Some(officer) = newcomer else {
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        paint_vacancy(ui.painter(), rect);
        officer_badge::paint_empty(ui.painter(), rect.left_center() + vec2(19.0, 0.0), 11.0);
        response.help("A berth for an officer");
        return None;
    };
    let words = if ship.is_some() { "Move here" } else { "Put ashore" };
    let (rect, response) = widgets::card(ui, size, false, words);
    widgets::write(
        ui.painter(),
        rect,
        Align2::CENTER_CENTER,
        words,
        theme::sans(13.0),
        theme::FOCUS,
    );
    response.clicked().then(|| Deal::Post(officer.clone(), ship))
}

fn paint_vacancy(painter: &Painter, rect: Rect) {
    let rect = rect.shrink(1.0);
    let outline = [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
        rect.left_top(),
    ];
    painter.extend(Shape::dashed_line(&outline, (1.0, theme::OLD_PAPER), 5.0, 4.0));
}

/// Shows a ship's card, and returns whether it was clicked.
fn show_ship(ui: &mut Ui, size: Vec2, voyage: &Voyage, ship: &Vessel) -> bool {
    let (rect, response) = widgets::card(ui, size, false, &ship.name);
    let painter = ui.painter();
    let (picture, label) = rect.shrink(5.0).split_top_bottom_at_y(rect.bottom() - LABEL_HEIGHT);
    ship_picture::paint(painter, picture, voyage, &ship.class);
    let (name, rest) = label.split_top_bottom_at_y(label.top() + 27.0);
    let (class, gauges) = rest.split_top_bottom_at_y(rest.top() + 16.0);
    widgets::write(
        painter,
        name,
        Align2::CENTER_BOTTOM,
        &ship.name,
        theme::serif(17.0),
        theme::INK,
    );
    widgets::write(
        painter,
        class,
        Align2::CENTER_CENTER,
        &ship.design_name(),
        theme::sans(12.0),
        theme::FADED_INK,
    );
    paint_gauges(painter, gauges.shrink2(vec2(2.0, 2.0)), ship);
    let response = response.help_with(|ui| {
        widgets::sentence(ui, &condition(ship), theme::INK);
        widgets::advice(ui, "Click to look her over, or to sell her.");
    });
    response.clicked()
}

/// Only a part that is damaged has a gauge.
fn paint_gauges(painter: &Painter, room: Rect, ship: &Vessel) {
    let gauges = [("Hull", ship.hull), ("Rig", ship.rigging), ("Crew", ship.crew)];
    for ((what, percent), gauge) in gauges.into_iter().zip(side_by_side(room, 3, 80.0, 4.0)) {
        if percent >= 100 {
            continue;
        }
        let share = f32::from(percent) / 100.0;
        let (words, bar) = gauge.split_top_bottom_at_y(gauge.bottom() - 6.0);
        widgets::write(painter, words, Align2::LEFT_CENTER, what, theme::sans(11.0), theme::INK);
        // What is left is dark, and what is lost is an empty outline, so that no colour is needed.
        painter.rect(bar, 1.0, theme::BRIGHT_PAPER, (1.0, theme::INK), egui::StrokeKind::Inside);
        let left = bar.with_max_x(bar.lerp_inside([share, 0.0]).x);
        painter.rect_filled(left, 1.0, theme::health(share).lerp_to_gamma(theme::INK, 0.5));
    }
}
