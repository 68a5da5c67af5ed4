//! The controls for the map as a whole, and for its goal and mission.

use super::{form, labels};
use crate::app::hud::compass;
use crate::app::widgets::{self, Button};
use crate::editor::{MapDocument, Mirror, goals};
use crate::map::{AimKind, GoalEntry, GoalKind, MapFile, Shift, Weather, Wind};
use crate::text::{limits, names, printable};
use egui::Ui;

const TURNS: u32 = limits::TURNS as u32;
const ANY: &str = "(any)";

pub fn show_map(ui: &mut Ui, document: &mut MapDocument) {
    let was = document.map().clone();
    let mut name = was.name.clone();
    let mut description = was.description.clone();
    let mut size = was.size;
    let mut wind = was.wind.clone();
    form::text(ui, "Name", &mut name);
    form::description(ui, &mut description);
    form::row(ui, labels::SIZE, |ui| {
        for side in size.as_mut() {
            form::figure(ui, side, 100.0..=limits::MAP_SIDE, " m");
        }
    });
    show_weather(ui, &mut wind);
    if name != was.name || description != was.description || size != was.size || wind != was.wind {
        document.change(|map| {
            if size != was.size {
                map.frame_deg = None;
            }
            map.name = name;
            map.description = description;
            map.size = size;
            map.wind = wind;
        });
    }
    show_mirrors(ui, document);
}

fn show_mirrors(ui: &mut Ui, document: &mut MapDocument) {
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

fn show_weather(ui: &mut Ui, wind: &mut Weather) {
    ui.horizontal(|ui| {
        compass::show(ui, wind.in_turn(1), wind.next_shift(1).map(|(_, wind)| wind));
        widgets::caption(ui, "Wind");
    });
    form::heading(ui, "From", &mut wind.from);
    form::number(ui, labels::SPEED, &mut wind.speed, 0.0..=30.0, " m/s");
    let before = wind.clone();
    for (index, mut shift) in std::mem::take(&mut wind.shifts).into_iter().enumerate() {
        let in_force = before.in_turn(shift.turn);
        let row = |ui: &mut Ui| show_shift(ui, &mut shift, in_force);
        let is_removed = ui.push_id(index, |ui| ui.horizontal(row).inner).inner;
        if !is_removed {
            wind.shifts.push(shift);
        }
    }
    if Button::small("Add a shift of wind").show(ui) {
        let turn = wind.shifts.iter().map(|shift| shift.turn).max().unwrap_or(1).saturating_add(4);
        wind.shifts.push(Shift {
            turn,
            from: Some(wind.in_turn(turn).from.turned(45.0)),
            speed: None,
        });
    }
}

/// What a shift leaves out is shown from the wind `in_force`. Says whether the shift is to be removed.
fn show_shift(ui: &mut Ui, shift: &mut Shift, in_force: Wind) -> bool {
    let Wind { mut from, mut speed } = in_force;
    ui.label(labels::TURN);
    form::figure(ui, &mut shift.turn, 1..=TURNS, "");
    if form::compass(ui, &mut from) {
        shift.from = Some(from);
    }
    if form::figure(ui, &mut speed, 0.0..=30.0, " m/s").changed() {
        shift.speed = Some(speed);
    }
    Button::small("×").fit().help("Removes this shift").show(ui)
}

pub fn show_mission(ui: &mut Ui, document: &mut MapDocument) {
    show_goal(ui, document);
    show_second_aim(ui, document);
    let was = document.map().clone();
    let mut limit = was.turn_limit;
    let mut mission = was.mission.clone();
    form::number(ui, labels::TURN_LIMIT, &mut limit, 1..=TURNS, "");
    widgets::caption(ui, "Briefing");
    let mut briefing = mission.as_ref().map(|mission| mission.briefing.clone()).unwrap_or_default();
    form::paragraph(ui, &mut briefing, "Write one to make this a mission, with stars to earn", 5);
    if mission.is_some() || !briefing.is_empty() {
        let ours = mission.get_or_insert_with(goals::new_mission);
        ours.briefing = briefing;
        form::number(ui, "Par", &mut ours.par, 1..=TURNS, " turns");
        let [_, enemy] = was.sides();
        egui::CollapsingHeader::new(printable(&format!("Briefing for {enemy:.16}")))
            .id_salt("second briefing")
            .default_open(!ours.second_briefing.is_empty())
            .show_unindented(ui, |ui| {
                form::paragraph(
                    ui,
                    &mut ours.second_briefing,
                    "For a person who takes that side",
                    3,
                );
            });
        egui::CollapsingHeader::new("Hint").default_open(!ours.hint.is_empty()).show_unindented(
            ui,
            |ui| {
                form::paragraph(ui, &mut ours.hint, "With none, the computer looks for one", 3);
            },
        );
        if Button::small("Make it a skirmish again").show(ui) {
            mission = None;
        }
    }
    if limit != was.turn_limit || mission != was.mission {
        document.change(|map| {
            map.turn_limit = limit;
            map.mission = mission;
        });
    }
}

pub fn show_goal(ui: &mut Ui, document: &mut MapDocument) {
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
    if form::pick(ui, labels::GOAL, &mut kind, &kinds) {
        document.step(|map| goals::choose(map, kind));
        return;
    }
    let mut goal = was.goal.clone();
    if let Some(goal) = &mut goal {
        show_terms(ui, goal, &was);
    }
    if goal != was.goal {
        document.change(|map| map.goal = goal);
    }
}

fn show_terms(ui: &mut Ui, goal: &mut GoalEntry, map: &MapFile) {
    let sides = map.all_sides();
    let sides = sides.iter().map(String::as_str);
    match goal.kind {
        GoalKind::Hold => {}
        GoalKind::Reach => {
            form::name_or(ui, labels::FOR, &mut goal.team, ANY, [ANY].into_iter().chain(sides));
        }
        _ => form::name_or(ui, labels::FOR, &mut goal.team, "", sides),
    }
    match goal.kind {
        GoalKind::Hold | GoalKind::Survive => {
            let mut turns = goal.turns.unwrap_or(5);
            if form::number(ui, labels::TURNS, &mut turns, 1..=TURNS, "") {
                goal.turns = Some(turns);
            }
        }
        GoalKind::Reach => {
            let is_ours =
                |side: &str| goal.team.as_ref().is_none_or(|ours| names::same(ours, side));
            let runners = goals::armed(map, false, is_ours);
            form::name_or(ui, "Ship", &mut goal.ship, ANY, [ANY].into_iter().chain(runners));
        }
        GoalKind::Wreck | GoalKind::Capture => {
            let is_theirs =
                |side: &str| goal.team.as_ref().is_none_or(|ours| !names::same(ours, side));
            let targets = goals::armed(map, goal.kind == GoalKind::Wreck, is_theirs);
            form::name_or(ui, labels::TARGET, &mut goal.ship, "", targets);
        }
    }
    if let Some(radius) = &mut goal.radius {
        form::number(ui, labels::RADIUS, radius, 5.0..=2000.0, " m");
    }
}

fn show_second_aim(ui: &mut Ui, document: &mut MapDocument) {
    let was = document.map().clone();
    let mut kind = was.second_aim.as_ref().map(|aim| aim.kind);
    let kinds = [
        (None, "lose no ship"),
        (Some(AimKind::Protect), "protect one"),
        (Some(AimKind::Wreck), "wreck one"),
        (Some(AimKind::Capture), "capture one"),
        (Some(AimKind::Foul), "make them collide"),
        (Some(AimKind::FriendlyFire), "make them hit a friend"),
        (Some(AimKind::Aground), "run one aground"),
    ];
    if form::pick(ui, labels::SECOND_AIM, &mut kind, &kinds) {
        document.step(|map| goals::choose_second_aim(map, kind));
        return;
    }
    let Some(mut aim) = was.second_aim.clone() else { return };
    let any = (!aim.kind.needs_ship()).then_some(ANY);
    let subjects = any.into_iter().chain(goals::aim_subjects(&was, aim.kind));
    form::name_or(ui, "Which", &mut aim.ship, any.unwrap_or_default(), subjects);
    if Some(&aim) != was.second_aim.as_ref() {
        document.change(|map| map.second_aim = Some(aim));
    }
}
