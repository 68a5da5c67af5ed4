//! Choosing the wind, and two fleets within one budget.

use crate::ai::{ComputerPlayers, Level};
use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::game::Game;
use crate::import::{Breeze, Setup};
use crate::report::words;
use crate::scenario::{Scenario, TeamId};
use crate::session::fresh_seed;
use egui::{Align2, Rect, Sense, Ui, vec2};

const BUDGETS: [u16; 9] = [8, 12, 16, 20, 24, 32, 40, 60, 80];
const ROW: f32 = 22.0;

/// A mission has its own sides, and a record has those that it was played with.
pub fn is_offered(game: &Game) -> bool {
    game.turns_played() == 0 && game.duel.is_none() && game.scenario().map.mission.is_none()
}

/// `budget` rises to what the dearer fleet costs.
pub fn show(ui: &mut Ui, scenario: &Scenario, setup: &mut Setup, budget: &mut u16) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        show_wind(ui, scenario, setup);
        ui.add_space(4.0);
        show_fleets(ui, scenario, setup, budget);
    });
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
        label(name, Align2::LEFT_CENTER, "Wind").on_hover_text(words::wind(weather.in_turn(1)));
        let eighth = |degrees: f32| (degrees / 45.0).round() as isize;
        let turned = stepper(
            from,
            &format!("from {}", words::initials(weather.from)),
            ["‹", "›"],
            [true; 2],
        );
        if turned != 0 {
            let point = (eighth(weather.from.degrees()) + turned).rem_euclid(8);
            setup.wind_from =
                Some(point as u8).filter(|_| point != eighth(scenario.map.wind.from.degrees()) % 8);
        }
        let step = stepper(force, breeze, ["‹", "›"], [true; 2]);
        setup.breeze = Breeze::ALL
            [(setup.breeze as isize + step).rem_euclid(Breeze::ALL.len() as isize) as usize];
    });
}

fn show_fleets(ui: &mut Ui, scenario: &Scenario, setup: &mut Setup, budget: &mut u16) {
    let classes: Vec<_> = scenario.ship_classes().collect();
    let cost = |counts: &[u8]| {
        classes.iter().zip(counts).map(|(class, &count)| class.cost * f32::from(count)).sum::<f32>()
    };
    let fleet = |(team, chosen): (TeamId, &Vec<u8>)| {
        if chosen.len() == classes.len() {
            chosen.clone()
        } else {
            Setup::charted_fleet(team, scenario)
        }
    };
    let fleets: Vec<_> = scenario.fleets().zip(&setup.fleets).map(fleet).collect();
    let dearest = fleets.iter().map(|counts| cost(counts).ceil() as u16).max().unwrap_or(0);
    *budget = (*budget).max(BUDGETS.into_iter().find(|&step| step >= dearest).unwrap_or(dearest));
    let mut resets = false;
    ui.columns_const(|[name, value, reset]| {
        resets = setup.fleets != <[Vec<u8>; 2]>::default()
            && Button::tiny("The map's fleets").show(reset);
        label(name, Align2::LEFT_CENTER, "Budget a side");
        let less = BUDGETS.into_iter().rfind(|step| (dearest..*budget).contains(step));
        let more = BUDGETS.into_iter().find(|step| step > budget);
        *budget =
            match stepper(value, &budget.to_string(), ["−", "+"], [less.is_some(), more.is_some()])
            {
                -1 => less,
                1 => more,
                _ => None,
            }
            .unwrap_or(*budget);
    });
    ui.columns(3, |columns| {
        label(&mut columns[0], Align2::LEFT_CENTER, "Spent");
        let mut by_cost: Vec<_> = classes.iter().enumerate().collect();
        by_cost.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        for (_, class) in &by_cost {
            label(
                &mut columns[0],
                Align2::LEFT_CENTER,
                &format!("{} ({})", class.name, class.cost),
            )
            .on_hover_text(words::class(class));
        }
        for (((ui, team), mut counts), chosen) in
            columns[1..].iter_mut().zip(scenario.fleets()).zip(fleets).zip(&mut setup.fleets)
        {
            let (spent, ships) =
                (cost(&counts), counts.iter().copied().map(usize::from).sum::<usize>());
            let head = label(
                ui,
                Align2::CENTER_CENTER,
                &format!("{}: {spent:.0}", ["You", "Foe"][team.0.min(1)]),
            )
            .rect;
            emblem::team(ui.painter(), head.left_center() + vec2(11.0, 0.0), 5.5, scenario, team);
            for &(place, class) in &by_cost {
                let count = &mut counts[place];
                let can = [
                    *count > 0 && ships > 1,
                    ships < Setup::MOST && spent + class.cost <= f32::from(*budget),
                ];
                *count =
                    count.saturating_add_signed(
                        stepper(ui, &count.to_string(), ["−", "+"], can) as i8
                    );
            }
            *chosen =
                if counts == Setup::charted_fleet(team, scenario) { Vec::new() } else { counts };
        }
    });
    if resets {
        setup.fleets = Default::default();
    }
}

fn label(ui: &mut Ui, align: Align2, text: &str) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    widgets::write(ui.painter(), rect, align, text, theme::sans(12.5), theme::INK);
    response
}

/// A value between two buttons, each of which may be off. Gives −1 or 1 for a press, or else 0.
fn stepper(ui: &mut Ui, text: &str, signs: [&str; 2], can: [bool; 2]) -> isize {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    widgets::write(
        ui.painter(),
        row.shrink2(vec2(ROW - 2.0, 0.0)),
        Align2::CENTER_CENTER,
        text,
        theme::sans(12.5),
        theme::INK,
    );
    let press = |(end, left): (usize, f32)| {
        let place = Rect::from_min_size(egui::pos2(left, row.top()), vec2(ROW - 2.0, ROW));
        let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(place));
        ui.add_enabled_ui(can[end], |ui| Button::tiny(signs[end]).show(ui)).inner
    };
    let [less, more] = [(0, row.left()), (1, row.right() - ROW + 2.0)].map(press);
    isize::from(more) - isize::from(less)
}

/// `None` is a friend at this screen.
pub fn show_opponent(ui: &mut Ui, opponent: &mut Option<Level>) {
    widgets::caption(ui, "Opponent");
    let levels = [
        (Some(Level::Easy), "Easy"),
        (Some(Level::Normal), "Normal"),
        (Some(Level::Hard), "Hard"),
        (None, "Hot seat"),
    ];
    widgets::choice(ui, opponent, &levels);
}

/// That opponent, for every fleet but the first.
pub fn computer(scenario: &Scenario, opponent: Option<Level>) -> ComputerPlayers {
    let captains = scenario.fleets().skip(1).filter_map(|team| Some((team, opponent?)));
    ComputerPlayers { captains: captains.collect(), steady: Vec::new(), seed: fresh_seed() }
}
