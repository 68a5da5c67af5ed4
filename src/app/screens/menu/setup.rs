//! Choosing the wind, and two fleets within one budget.

use crate::ai::{ComputerPlayers, Level};
use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::fleets::{Breeze, Setup};
use crate::game::Game;
use crate::report::words;
use crate::scenario::Scenario;
use crate::session::fresh_seed;
use egui::{Align2, Rect, Sense, Ui, vec2};

const BUDGETS: [u16; 9] = [8, 12, 16, 20, 24, 32, 40, 60, 80];
const ROW: f32 = 22.0;

/// A mission has its own sides, and a record has those that it was played with.
pub fn is_offered(game: &Game) -> bool {
    game.turns_played() == 0 && game.duel.is_none() && game.scenario().map.mission.is_none()
}

/// `budget` rises to what the dearer fleet costs. Says whether the shipyard is asked for.
pub fn show(ui: &mut Ui, scenario: &Scenario, setup: &mut Setup, budget: &mut u16) -> bool {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
        show_wind(ui, scenario, setup);
        ui.add_space(4.0);
        let refits = match setup.refits.len() {
            0 => "Shipyard".to_owned(),
            count => format!("Shipyard ({count})"),
        };
        show_fleets(ui, scenario, setup, budget, |ui| {
            Button::tiny(&refits).help("Try and buy refits.").show(ui)
        })
    })
    .inner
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

/// `corner` fills the room beside the budget.
pub fn show_fleets<R>(
    ui: &mut Ui,
    scenario: &Scenario,
    setup: &mut Setup,
    budget: &mut u16,
    corner: impl FnOnce(&mut Ui) -> R,
) -> R {
    let classes: Vec<_> = scenario.ship_classes().collect();
    // They may have been chosen for a map that has other classes.
    setup.fleets.iter_mut().filter(|counts| counts.len() != classes.len()).for_each(Vec::clear);
    let teams = || scenario.fleets().take(2);
    let dearest = teams().map(|team| setup.spent(team, scenario).ceil() as u16).max().unwrap_or(0);
    *budget = (*budget).max(BUDGETS.into_iter().find(|&step| step >= dearest).unwrap_or(dearest));
    let answer = ui.columns_const(|[name, value, rest]| {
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
        corner(rest)
    });
    ui.columns(3, |columns| {
        if setup.fleets.iter().all(Vec::is_empty) && setup.refits.is_empty() {
            label(&mut columns[0], Align2::LEFT_CENTER, "Spent");
        } else if Button::tiny("Reset fleets").show(&mut columns[0]) {
            (setup.fleets, setup.refits) = Default::default();
        }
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
        for (side, (ui, team)) in columns[1..].iter_mut().zip(teams()).enumerate() {
            let (mut counts, costs) = (setup.fleet(team, scenario), setup.costs(team, scenario));
            let (spent, ships) = (
                setup.spent(team, scenario),
                counts.iter().copied().map(usize::from).sum::<usize>(),
            );
            let head = label(
                ui,
                Align2::CENTER_CENTER,
                &format!("{}: {spent}", ["You", "Foe"][team.0.min(1)]),
            )
            .rect;
            emblem::team(ui.painter(), head.left_center() + vec2(11.0, 0.0), 5.5, scenario, team);
            for &(place, _) in &by_cost {
                let count = &mut counts[place];
                let can = [
                    *count > 0 && ships > 1,
                    ships < Setup::MOST && spent + costs[place] - 0.01 <= f32::from(*budget),
                ];
                *count =
                    count.saturating_add_signed(
                        stepper(ui, &count.to_string(), ["−", "+"], can) as i8
                    );
            }
            setup.refits.retain(|it| {
                usize::from(it.team) != team.0
                    || counts.get(usize::from(it.class)).is_some_and(|&count| count > 0)
            });
            setup.fleets[side] =
                if counts == Setup::charted_fleet(team, scenario) { Vec::new() } else { counts };
        }
    });
    answer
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
