//! A voyage that is over: what it earned, what became of its ships, and its battles, to be watched again.

use super::super::layout::{MAIN_FOOT, grid, scrolled, with_foot, with_sidebar, within};
use super::route::{ChartUse, RouteChart};
use super::signs::Sign;
use super::{officer_badge, ship_picture};
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Button, Help};
use crate::record::SavedVoyage;
use crate::report::voyage as words;
use crate::text::Result;
use crate::voyage::{BattleEnding, Vessel, Voyage};
use egui::{Rect, Sense, Ui, vec2};
use std::cmp::Reverse;

const SHIP_HEIGHT: f32 = 76.0;
/// Of the ships that are gone, those with the longest histories make the fleet up to so many.
const MOST_SHIPS: usize = 6;

pub fn show(
    ui: &mut Ui,
    body: Rect,
    saved: &SavedVoyage,
    chart: &mut RouteChart,
) -> Option<Result<Destination>> {
    let voyage = saved.voyage();
    let [main, column] = with_sidebar(body);
    let mut gone: Vec<_> = voyage.gone.iter().collect();
    gone.sort_by_key(|ship| Reverse(ship.history.len()));
    gone.truncate(MOST_SHIPS.saturating_sub(voyage.fleet.len()));
    let ships: Vec<_> = voyage.fleet.iter().chain(gone).collect();
    let rows = ships.len().div_ceil(2) as f32;
    let [world, roll] =
        with_foot(main, (rows * (SHIP_HEIGHT + 5.0) + 4.0).min(0.55 * main.height()));
    chart.show(ui, world, voyage, ChartUse::WholeRoute);
    scrolled(ui, roll.with_min_y(roll.top() + 4.0), "ships", |ui| {
        grid(ui, ships.len(), 260.0, |ui, index, width| {
            show_ship(ui, width, voyage, ships[index], index >= voyage.fleet.len());
        });
    });

    let [about, foot] = with_foot(column, MAIN_FOOT);
    let to_watch = scrolled(ui, about, "about", |ui| {
        widgets::prose(ui, &words::summing_up(voyage), theme::sans(15.0), theme::INK, 5);
        widgets::note(ui, &words::commission(voyage));
        if let Some(captains) = words::captains_beaten(voyage) {
            Sign::Captain.show(ui, &captains);
        }
        for honour in words::honours(voyage) {
            Sign::Deed.show(ui, &honour);
        }
        show_battles(ui, voyage)
    });
    let sails_again = within(ui, foot, |ui| Button::brass("Another voyage").first().show(ui));
    if let Some(stage) = to_watch {
        Some(saved.battle_of(stage).map(|game| Destination::Watch(Box::new(game))))
    } else if sails_again {
        Some(Ok(Destination::Voyages))
    } else {
        None
    }
}

/// Shows a ship with her officers and the last of her history. The rest waits for the pointer.
fn show_ship(ui: &mut Ui, width: f32, voyage: &Voyage, ship: &Vessel, is_gone: bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, SHIP_HEIGHT), Sense::hover());
    let (picture, words) = rect.split_left_right_at_x(rect.left() + SHIP_HEIGHT + 8.0);
    let mut painter = ui.painter().clone();
    if is_gone {
        painter.multiply_opacity(0.35);
    }
    ship_picture::paint(&painter, picture, voyage, &ship.class);
    within(ui, words.shrink2(vec2(8.0, 0.0)), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            widgets::prose(ui, &ship.name, theme::serif(17.0), theme::INK, 1);
            for officer in &ship.officers {
                let (badge, _) = ui.allocate_exact_size(vec2(20.0, 22.0), Sense::hover());
                officer_badge::paint(ui.painter(), badge.center(), 11.0, voyage, officer);
            }
        });
        if !ship.officers.is_empty() {
            widgets::prose(ui, &ship.officers.join(", "), theme::sans(12.5), theme::DARK_BRASS, 1);
        }
        let latest = &ship.history[ship.history.len().saturating_sub(2)..];
        widgets::prose(ui, &latest.join(" "), theme::sans(12.5), theme::FADED_INK, 2);
    });
    response.help_with(|ui| {
        widgets::sentence(ui, &ship.design_name(), theme::DARK_BRASS);
        widgets::prose(ui, &ship.history.join(" "), theme::sans(13.0), theme::INK, 14);
        for officer in &ship.officers {
            officer_badge::describe(ui, voyage, officer);
        }
    });
}

/// Shows a button for each battle that was fought, and returns the stage of any that is pressed.
fn show_battles(ui: &mut Ui, voyage: &Voyage) -> Option<usize> {
    widgets::caption(ui, "Watch a battle");
    let mut pressed = None;
    for (stage, (offer, aftermath)) in voyage.fought().enumerate() {
        let title = format!("{}. {}", stage + 1, offer.title());
        let result = match aftermath.ending {
            BattleEnding::Won => "won",
            BattleEnding::Lost => "lost",
            BattleEnding::Drawn => "drawn",
            BattleEnding::Retreated => "fled",
        };
        let news = aftermath.news.join(" ");
        // The result goes where a button would show its key.
        if Button::small(&title).left().key(result).help(&news).show(ui) {
            pressed = Some(stage);
        }
    }
    pressed
}
