//! The controls for the sides: their names, how they weigh, whose they are, and their classes of ship.

use super::editor_command::EditorCommand;
use super::form;
use crate::app::theme;
use crate::app::widgets::{self, Button, Help, emblem};
use crate::editor::{MapDocument, goals, odds, sides};
use crate::fleets::Odds;
use crate::map::{MapFile, Opponent};
use crate::report::palette::colour_of;
use crate::scenario::{Scenario, TeamId};
use egui::{Sense, Ui, vec2};

/// At most so many sides, and so many classes, are listed.
const MOST_LISTED: usize = 40;
/// A side's emblem takes so many points before its name.
const INDENT: f32 = 18.0;

pub fn show(
    ui: &mut Ui,
    document: &mut MapDocument,
    scenario: &Scenario,
    asked: &mut Vec<EditorCommand>,
) {
    let map = document.map().clone();
    let all = map.all_sides();
    let heaviest = scenario.first_worths.iter().copied().fold(1.0, f32::max);
    for (place, side) in all.iter().enumerate().take(MOST_LISTED) {
        ui.push_id(place, |ui| {
            show_name(ui, document, scenario, place, side);
            if show_weight(ui, &map, scenario, side, heaviest) {
                asked.push(EditorCommand::SelectFleet(place));
            }
        });
    }
    if all.len() < sides::MOST && Button::small("Add a side").show(ui) {
        document.step(sides::add);
    }
    let mut player = all[0].clone();
    if form::name(ui, "You play", &mut player, all.iter().map(String::as_str)) {
        document.step(|map| map.put_first(&player));
    }
    show_opponent(ui, document);
    if let Some(multiple) = odds::multiple(scenario) {
        show_odds(ui, multiple, asked);
    }
    if !map.classes.is_empty() {
        widgets::caption(ui, "Your own classes");
    }
    for (place, name) in map.classes.keys().enumerate().take(MOST_LISTED) {
        if Button::small(name).left().help("Changes, renames or deletes it").show(ui) {
            asked.push(EditorCommand::ChangeClass(place));
        }
    }
}

fn show_name(
    ui: &mut Ui,
    document: &mut MapDocument,
    scenario: &Scenario,
    place: usize,
    side: &str,
) {
    let can_remove = sides::can_remove(document.map(), side);
    ui.horizontal(|ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(INDENT, 22.0), Sense::hover());
        let label = format!("Side {}", place + 1);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &label));
        let team = scenario.find_team(side).unwrap_or(TeamId(place));
        let colour = theme::colour(colour_of(scenario, side));
        emblem::shape(ui.painter(), rect.center(), 7.0, team, colour, theme::INK);
        form::checked_field(ui, side, |typed| {
            document.change(|map| sides::rename(map, place, typed))
        });
    });
    if can_remove && Button::small("Remove this side").show(ui) {
        document.step(|map| sides::remove(map, place));
    }
}

/// Shows a bar as long as a side's points. Says whether it was clicked.
fn show_weight(ui: &mut Ui, map: &MapFile, scenario: &Scenario, side: &str, heaviest: f32) -> bool {
    let ships = map.ships_of(side).count();
    let mut words = form::tally(&[(ships, "ship"), (map.forts_of(side).count(), "fort")]);
    if words.is_empty() {
        return false;
    }
    let points = odds::points(scenario, side);
    if ships > 0 {
        words += &format!(": {points:.0} points");
    }
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 17.0), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &words));
    let bar = rect.with_min_x(rect.left() + INDENT + ui.spacing().item_spacing.x);
    let colour = theme::pale(theme::colour(colour_of(scenario, side)));
    widgets::gauge(ui.painter(), bar, points / heaviest, colour, &words);
    let response = response.help("Selects its ships. Forts count for no points");
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

/// A map that has an opponent of its own is a mission.
fn show_opponent(ui: &mut Ui, document: &mut MapDocument) {
    let mut opponent = document.map().mission.as_ref().map(|mission| mission.opponent);
    let captains =
        [Opponent::Easy, Opponent::Normal, Opponent::Hard].map(|it| (it, captain_name(it)));
    let mut levels = vec![(None, "as the player likes"), (Some(Opponent::Steady), "holds course")];
    levels.extend(captains.iter().map(|(captain, name)| (Some(*captain), name.as_str())));
    let offered = if opponent.is_some() { &levels[1..] } else { &levels };
    if form::pick(ui, "Opponent", &mut opponent, offered)
        && let Some(opponent) = opponent
    {
        document.step(|map| map.mission.get_or_insert_with(goals::new_mission).opponent = opponent);
    }
}

/// A captain is named after the odds that she comes with.
fn captain_name(captain: Opponent) -> String {
    let hers = Odds::ALL.into_iter().filter(|&each| odds::opponent(each) == captain);
    hers.map(Odds::name).collect::<Vec<_>>().join(" or ")
}

fn show_odds(ui: &mut Ui, multiple: f32, asked: &mut Vec<EditorCommand>) {
    widgets::caption(ui, "Odds");
    widgets::note(
        ui,
        &format!("The enemy has {multiple:.1} times your points. You see her orders."),
    );
    ui.columns(Odds::ALL.len(), |columns| {
        for (ui, each) in columns.iter_mut().zip(Odds::ALL) {
            let help = format!(
                "Gives the enemy ships until she has {} times your points, and a captain to match",
                each.multiple()
            );
            let is_so = odds::named(multiple) == Some(each);
            if Button::small(each.name()).lit(is_so).help(&help).show(ui) {
                asked.push(EditorCommand::GiveOdds(each));
            }
        }
    });
}
