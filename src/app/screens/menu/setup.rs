//! Choosing the wind, and two fleets within one budget.

use crate::app::pointer_kind::PointerKind;
use crate::app::theme;
use crate::app::widgets::{self, Button, Help, emblem};
use crate::fleets::{Breeze, Budget, Setup};
use crate::geometry::Heading;
use crate::report::words;
use crate::rules::{Design, ShipClass};
use crate::scenario::{Scenario, Ship, TeamId};
use egui::{Align2, Rect, Sense, Ui, vec2};

/// `budget` rises to what the dearer fleet costs. The ships that the odds add are `gained`, and are
/// outside it. Says whether the shipyard is asked for.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    setup: &mut Setup,
    budget: &mut Budget,
    gained: &[Ship],
) -> bool {
    let mut opens_shipyard = false;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        show_wind(ui, scenario, setup);
        ui.add_space(4.0);
        let refits = match setup.refits.len() {
            0 => "Shipyard".to_owned(),
            count => format!("Shipyard ({count})"),
        };
        show_fleets(ui, scenario, setup, budget, gained, |ui| {
            opens_shipyard = Button::tiny(&refits).help("Try and buy refits.").show(ui);
        });
    });
    opens_shipyard
}

fn show_wind(ui: &mut Ui, scenario: &Scenario, setup: &mut Setup) {
    let weather = setup.weather(&scenario.map.wind);
    let breeze = match setup.breeze {
        Breeze::Charted => "usual",
        Breeze::Light => "light",
        Breeze::Fresh => "fresh",
        Breeze::Strong => "strong",
        Breeze::Shifting => "shifting",
    };
    ui.columns_const(|[name, from, force]| {
        label(name, Align2::LEFT_CENTER, "Wind").help(words::wind(weather.in_turn(1)));
        let point = compass_point(weather.from);
        let text = format!("from {}", words::initials(weather.from));
        if let Some(turned) =
            stepper(from, &text, ["‹", "›"], [Some((point + 7) % 8), Some((point + 1) % 8)])
        {
            let is_charted = turned == compass_point(scenario.map.wind.from);
            setup.wind_from = if is_charted { None } else { Some(turned) };
        }
        let count = Breeze::ALL.len();
        let neighbours =
            [count - 1, 1].map(|step| Some(Breeze::ALL[(setup.breeze as usize + step) % count]));
        if let Some(chosen) = stepper(force, breeze, ["‹", "›"], neighbours) {
            setup.breeze = chosen;
        }
    });
}

/// The nearest eighth of the compass, counted from north.
fn compass_point(heading: Heading) -> u8 {
    (heading.degrees() / 45.0).round() as u8 % 8
}

/// `corner` fills the room beside the budget.
pub fn show_fleets(
    ui: &mut Ui,
    scenario: &Scenario,
    setup: &mut Setup,
    budget: &mut Budget,
    gained: &[Ship],
    corner: impl FnOnce(&mut Ui),
) {
    *setup = setup.suited_to(scenario);
    *budget = budget.covering(setup, scenario);
    ui.columns_const(|[name, value, rest]| {
        label(name, Align2::LEFT_CENTER, "Points to spend")
            .help("Each fleet may spend so many points on ships and refits.");
        let neighbours = [budget.lowered(setup, scenario), budget.raised()];
        if let Some(chosen) = stepper(value, &budget.0.to_string(), ["−", "+"], neighbours) {
            *budget = chosen;
        }
        corner(rest);
    });
    let mut by_cost: Vec<_> = scenario.ship_classes().enumerate().collect();
    by_cost.sort_by(|(_, a), (_, b)| a.cost.total_cmp(&b.cost));
    ui.columns_const(|[names, ours, theirs]| {
        if setup.fleets.iter().all(Vec::is_empty) && setup.refits.is_empty() {
            label(names, Align2::RIGHT_CENTER, "Cost");
        } else if Button::tiny("Reset fleets").show(names) {
            *setup = Setup { wind_from: setup.wind_from, breeze: setup.breeze, ..Setup::default() };
        }
        for (_, class) in &by_cost {
            let cost = format!("It costs {} points, and has {}.", class.cost, words::class(class));
            let row = label(names, Align2::LEFT_CENTER, &class.name).help(cost).rect;
            let price = class.cost.to_string();
            let small = theme::sans(11.0);
            widgets::write(
                names.painter(),
                row,
                Align2::RIGHT_CENTER,
                &price,
                small,
                theme::FADED_INK,
            );
        }
        label(names, Align2::LEFT_CENTER, "Points left");
        for (ui, team) in [ours, theirs].into_iter().zip(scenario.fleets()) {
            show_fleet(ui, scenario, team, &by_cost, setup, *budget, gained);
        }
    });
}

/// Shows one team's column. Each class comes with its place among the map's.
fn show_fleet(
    ui: &mut Ui,
    scenario: &Scenario,
    team: TeamId,
    classes: &[(usize, &ShipClass)],
    setup: &mut Setup,
    budget: Budget,
    gained: &[Ship],
) {
    let whose = if team == TeamId(0) { "Yours" } else { "Theirs" };
    let head = label(ui, Align2::CENTER_CENTER, whose).rect;
    emblem::team(ui.painter(), head.left_center() + vec2(11.0, 0.0), 5.5, scenario, team);
    let shown = with_gained_ships(setup, team, scenario, gained);
    let has_gained = shown != *setup;
    let counts = shown.fleet(team, scenario);
    for &(class, _) in classes {
        let fewer = shown.with_ship_removed(team, class, scenario).ok();
        let more = shown.with_ship_added(team, class, scenario, budget).ok();
        if let Some(chosen) = stepper(ui, &counts[class].to_string(), ["−", "+"], [fewer, more]) {
            *setup = chosen;
            // The map's own fleet must be spelt out, or the odds would add their ships again.
            if has_gained {
                setup.fleets[team.0] = setup.fleet(team, scenario);
            }
        }
    }
    let left = ((f32::from(budget.0) - shown.spent(team, scenario)) * 10.0).round() / 10.0;
    if left >= 0.0 {
        label(ui, Align2::CENTER_CENTER, &left.to_string());
    } else {
        let why = "With open orders, the odds give the enemy more ships than you have points for.";
        let words =
            if has_gained { format!("odds add {}", -left) } else { format!("{} over", -left) };
        let over = label(ui, Align2::CENTER_CENTER, &words);
        if has_gained {
            over.help(why);
        }
    }
}

/// The setup with the ships that the odds give a team counted as her own, so that a change starts
/// from the fleet that is on screen. A fleet that has been picked gains none.
fn with_gained_ships(setup: &Setup, team: TeamId, scenario: &Scenario, gained: &[Ship]) -> Setup {
    let gained: Vec<_> = gained.iter().filter(|ship| ship.first_team == team).collect();
    let mut shown = setup.clone();
    if gained.is_empty() || !setup.fleets[team.0].is_empty() {
        return shown;
    }
    let mut counts = setup.fleet(team, scenario);
    for (place, class) in scenario.ship_classes().enumerate() {
        let names = [class.name.clone(), Design::name(&class.name, &setup.fitted(team, place))];
        let added = gained.iter().filter(|ship| names.contains(&ship.class.name)).count();
        counts[place] = counts[place].saturating_add(added as u8);
    }
    shown.fleets[team.0] = counts;
    shown
}

fn allocate_row(ui: &mut Ui) -> (Rect, egui::Response) {
    let height = PointerKind::of(ui.ctx()).least_row();
    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover())
}

fn label(ui: &mut Ui, align: Align2, text: &str) -> egui::Response {
    let (rect, response) = allocate_row(ui);
    widgets::write(ui.painter(), rect, align, text, theme::sans(12.5), theme::INK);
    response
}

/// Shows a value between two buttons, and gives the neighbour whose button is pressed. A button
/// with no neighbour is off.
fn stepper<T>(ui: &mut Ui, text: &str, signs: [&str; 2], neighbours: [Option<T>; 2]) -> Option<T> {
    let (row, _) = allocate_row(ui);
    let room_for_words = if text.len() > 2 { 48.0 } else { 20.0 };
    let button_width = (row.height() - 2.0).min((row.width() - room_for_words) / 2.0);
    let middle = row.shrink2(vec2(button_width, 0.0));
    widgets::write(
        ui.painter(),
        middle,
        Align2::CENTER_CENTER,
        text,
        theme::sans(12.5),
        theme::INK,
    );
    let lefts = [row.left(), middle.right()];
    let mut chosen = None;
    for (end, neighbour) in neighbours.into_iter().enumerate() {
        let place = Rect::from_min_size(
            egui::pos2(lefts[end], row.top()),
            vec2(button_width, row.height()),
        );
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(place));
        if Button::tiny(signs[end]).enabled(neighbour.is_some()).show(&mut ui) {
            chosen = neighbour;
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fleets::Odds;
    use crate::fleets::Opposition;
    use crate::scenes::shipped;
    use crate::session::Matchup;

    #[test]
    fn the_enemys_column_counts_the_ships_that_will_fight() {
        let charted = shipped("cyclades");
        let setup = Setup::default();
        let matchup = Matchup { setup: setup.clone(), opposition: Opposition::Open(Odds::Fair) };
        let battle = matchup.prepare(&charted).unwrap();
        let shown =
            with_gained_ships(&setup, Odds::ENEMY, charted.scenario(), battle.gained_ships());
        let counts = shown.fleet(Odds::ENEMY, charted.scenario());
        assert_eq!(counts, Setup::charted_fleet(Odds::ENEMY, battle.game.scenario()));
        assert_ne!(counts, setup.fleet(Odds::ENEMY, charted.scenario()));
    }
}
