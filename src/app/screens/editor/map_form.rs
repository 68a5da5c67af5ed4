//! The controls for the map as a whole, and for its goal and mission.

use super::form;
use crate::app::hud::compass;
use crate::app::widgets::{self, Button};
use crate::editor::{Document, Mirror, goals};
use crate::map::{GoalEntry, GoalKind, MapFile, Opponent, Shift, Weather};
use crate::text::{limits, names};
use egui::Ui;
use indexmap::IndexSet;

const TURNS: u32 = limits::TURNS as u32;

pub fn map(ui: &mut Ui, document: &mut Document) {
    let was = document.map().clone();
    let (mut name, mut description) = (was.name.clone(), was.description.clone());
    let (mut size, mut wind) = (was.size, was.wind.clone());
    form::text(ui, "Name", &mut name);
    form::paragraph(ui, &mut description, "A line about it, for Skirmish", 2);
    form::row(ui, "Size", |ui| {
        for side in size.as_mut() {
            form::figure(ui, side, 100.0..=limits::MAP_SIDE, " m");
        }
    });
    weather(ui, &mut wind);
    if (&name, &description, size, &wind) != (&was.name, &was.description, was.size, &was.wind) {
        document.change(|map| {
            map.frame_deg.take_if(|_| size != was.size);
            (map.name, map.description, map.size, map.wind) = (name, description, size, wind);
        });
    }
    widgets::caption(ui, "Make it fair");
    widgets::note(ui, "Keep one half, and mirror it for the other side.");
    ui.columns(Mirror::ALL.len(), |columns| {
        for (ui, mirror) in columns.iter_mut().zip(Mirror::ALL) {
            let name = format!("{mirror:?}");
            let help =
                format!("Keeps the {} half. All in the other is replaced, and the wind turns to blow between them.", name.to_lowercase());
            if Button::small(&name).help(&help).show(ui) {
                document.step(|map| mirror.apply(map));
            }
        }
    });
}

fn weather(ui: &mut Ui, wind: &mut Weather) {
    ui.horizontal(|ui| {
        compass::show(ui, wind.in_turn(1), wind.next_shift(1).map(|(_, wind)| wind));
        widgets::caption(ui, "Wind");
    });
    form::heading(ui, "From", &mut wind.from);
    form::number(ui, "Speed", &mut wind.speed, 0.0..=30.0, " m/s");
    let (whole, mut place) = (wind.clone(), 0);
    wind.shifts.retain_mut(|shift| {
        place += 1;
        let (mut from, mut speed) =
            (whole.in_turn(shift.turn).from, whole.in_turn(shift.turn).speed);
        let row = |ui: &mut Ui| {
            ui.label("Turn");
            form::figure(ui, &mut shift.turn, 1..=TURNS, "");
            shift.from = form::compass(ui, &mut from).then_some(from).or(shift.from);
            shift.speed = form::figure(ui, &mut speed, 0.0..=30.0, " m/s")
                .changed()
                .then_some(speed)
                .or(shift.speed);
            !Button::small("×").fit().help("Removes this shift").show(ui)
        };
        ui.push_id(place, |ui| ui.horizontal(row).inner).inner
    });
    if Button::small("Add a shift of wind").show(ui) {
        let turn = wind.shifts.iter().map(|shift| shift.turn).max().unwrap_or(1).saturating_add(4);
        wind.shifts.push(Shift {
            turn,
            from: Some(wind.in_turn(turn).from.turned(45.0)),
            speed: None,
        });
    }
}

pub fn mission(ui: &mut Ui, document: &mut Document) {
    goal(ui, document);
    let was = document.map().clone();
    let (mut limit, mut mission) = (was.turn_limit, was.mission.clone());
    form::number(ui, "Turn limit", &mut limit, 1..=TURNS, "");
    let (ours, mut player) = (was.sides()[0].clone(), was.sides()[0].clone());
    if !was.ships.is_empty()
        && form::name(ui, "You play", &mut player, fleets(&was))
        && player != ours
    {
        document.step(|map| map.put_first(&player));
    }
    widgets::caption(ui, "Briefing");
    let mut briefing = mission.as_ref().map(|mission| mission.briefing.clone()).unwrap_or_default();
    form::paragraph(
        ui,
        &mut briefing,
        "Write one to make this a mission, with an opponent and stars",
        5,
    );
    if mission.is_some() || !briefing.is_empty() {
        let ours = mission.get_or_insert_with(goals::new_mission);
        ours.briefing = briefing;
        let levels = [
            (Opponent::Steady, "holds course"),
            (Opponent::Easy, "easy"),
            (Opponent::Normal, "normal"),
            (Opponent::Hard, "hard"),
        ];
        form::pick(ui, "Opponent", &mut ours.opponent, &levels);
        form::number(ui, "Par", &mut ours.par, 1..=TURNS, " turns");
        mission.take_if(|_| Button::small("Make it a skirmish again").show(ui));
    }
    if (limit, &mission) != (was.turn_limit, &was.mission) {
        document.change(|map| (map.turn_limit, map.mission) = (limit, mission));
    }
}

pub fn goal(ui: &mut Ui, document: &mut Document) {
    let was = document.map().clone();
    let mut kind = was.goal.as_ref().map(|goal| goal.kind);
    let kinds = [
        (None, "wreck the fleet"),
        (Some(GoalKind::Hold), "hold a ring"),
        (Some(GoalKind::Reach), "reach a ring"),
        (Some(GoalKind::Wreck), "wreck one target"),
        (Some(GoalKind::Capture), "capture a ship"),
        (Some(GoalKind::Survive), "survive"),
    ];
    if form::pick(ui, "Goal", &mut kind, &kinds) {
        return document.step(|map| goals::choose(map, kind));
    }
    let mut goal = was.goal.clone();
    goal.iter_mut().for_each(|goal| terms(ui, goal, &was));
    if goal != was.goal {
        document.change(|map| map.goal = goal);
    }
}

fn terms(ui: &mut Ui, goal: &mut GoalEntry, map: &MapFile) {
    const ANY: &str = "(any)";
    let is_for =
        |team: &str, goal: &GoalEntry| goal.team.as_ref().map(|ours| names::same(ours, team));
    let ships = |goal: &GoalEntry, is_ours: bool| -> Vec<_> {
        let ships =
            map.ships.iter().filter(|ship| is_for(&ship.team, goal).is_none_or(|is| is == is_ours));
        ships.map(|ship| ship.id.as_str()).collect()
    };
    match goal.kind {
        GoalKind::Hold => {}
        GoalKind::Reach => {
            form::name_or(ui, "For", &mut goal.team, ANY, [ANY].into_iter().chain(fleets(map)))
        }
        _ => form::name_or(ui, "For", &mut goal.team, "", fleets(map)),
    }
    match goal.kind {
        GoalKind::Hold | GoalKind::Survive => {
            let mut turns = goal.turns.unwrap_or(5);
            goal.turns = form::number(ui, "Turns", &mut turns, 1..=TURNS, "")
                .then_some(turns)
                .or(goal.turns);
        }
        GoalKind::Reach => {
            let runners = ships(goal, true);
            form::name_or(ui, "Ship", &mut goal.ship, ANY, [ANY].into_iter().chain(runners));
        }
        GoalKind::Wreck | GoalKind::Capture => {
            let forts = map
                .bodies
                .iter()
                .filter(|body| body.fort.is_some() && goal.kind == GoalKind::Wreck);
            let targets: Vec<_> =
                ships(goal, false).into_iter().chain(forts.map(|fort| fort.id.as_str())).collect();
            form::name_or(ui, "Target", &mut goal.ship, "", targets);
        }
    }
    if let Some(radius) = &mut goal.radius {
        form::number(ui, "Radius", radius, 5.0..=2000.0, " m");
    }
}

/// The teams that have ships.
fn fleets(map: &MapFile) -> IndexSet<&str> {
    map.ships.iter().map(|ship| ship.team.as_str()).collect()
}
