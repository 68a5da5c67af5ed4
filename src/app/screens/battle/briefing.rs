//! The briefing: what each side is to do, and before the first turn the choice of a side.

use super::request::Request;
use crate::app::hud::aboard;
use crate::app::screens::seats;
use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::map::Mission;
use crate::report::{briefing, second_aim, words};
use crate::scenario::{Scenario, TeamId};
use crate::session::PlayerView;
use crate::text::names::capitalised;
use egui::{Sense, Ui, vec2};

/// In hot seat, the aims of so many sides are listed.
const MOST_AIMS: usize = 4;
/// At most so many ships are listed with their captains and officers.
const MOST_FACES: usize = 4;

pub fn show(ui: &Ui, view: PlayerView<'_>) -> Option<Request> {
    let scenario = view.scenario();
    let width = if widgets::is_cramped(ui) { 740.0 } else { 460.0 };
    widgets::sheet(ui, "briefing", width, |ui| {
        widgets::heading(ui, scenario.title(), 30.0);
        match (view.mission(), view.only_player()) {
            (Some(mission), _) => show_mission(ui, scenario, mission),
            (None, Some(side)) => show_side(ui, scenario, side),
            (None, None) => show_every_side(ui, scenario),
        }
        if let Some(voyage) = view.voyage()
            && let Some(aim) = second_aim::words(scenario)
        {
            let aim = second_aim::with_bonus(aim, voyage.bonus);
            widgets::prose(ui, &aim, theme::sans(13.5), theme::INK, 2);
        }
        show_faces(ui, view);
        ui.add_space(8.0);
        let sails = Button::brass("Set sail").first().show(ui);
        if let Some(taken) = view.changeable_seating() {
            let chosen = seats::show(ui, scenario, taken);
            if chosen != taken {
                return Some(Request::Reseat(chosen));
            }
        }
        sails.then_some(Request::Close)
    })
}

/// Lists the ships that have a named captain or officers. Named captains come first.
fn show_faces(ui: &mut Ui, view: PlayerView<'_>) {
    let scenario = view.scenario();
    let mut ships: Vec<_> = scenario.ship_ids().collect();
    ships.retain(|&id| aboard::is_notable(scenario.ship(id)));
    ships.sort_by_key(|&id| scenario.ship(id).captain.is_none());
    for id in ships.into_iter().take(MOST_FACES) {
        let ship = scenario.ship(id);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(16.0, 18.0), Sense::hover());
                let team = view.snapshot().owner(id, scenario);
                emblem::team(ui.painter(), rect.center(), 5.0, scenario, team);
                widgets::prose(ui, &capitalised(&ship.id), theme::serif(15.0), theme::INK, 1);
            });
            aboard::show(ui, ship, view.snapshot().ship(id).condition.prize_of);
        });
    }
}

fn show_mission(ui: &mut Ui, scenario: &Scenario, mission: &Mission) {
    widgets::prose(ui, &briefing::story(scenario, TeamId(0)), theme::serif(16.5), theme::INK, 13);
    ui.add_space(6.0);
    for (stars, feat) in briefing::feats(scenario, mission) {
        emblem::starred_line(ui, stars, &feat);
    }
}

fn show_side(ui: &mut Ui, scenario: &Scenario, side: TeamId) {
    show_aim(ui, scenario, side, &briefing::task(scenario, side));
    widgets::prose(ui, &briefing::forces(scenario, side), theme::sans(13.5), theme::INK, 3);
    ui.add_space(6.0);
    let is_her_own = briefing::written_for(scenario, side).is_some();
    let ink = if is_her_own { theme::INK } else { theme::FADED_INK };
    widgets::prose(ui, &briefing::story(scenario, side), theme::serif(15.0), ink, 11);
}

fn show_every_side(ui: &mut Ui, scenario: &Scenario) {
    for side in scenario.fleets().take(MOST_AIMS) {
        let name = capitalised(&scenario.teams[side.0]);
        show_aim(ui, scenario, side, &format!("{name}: {}.", words::goal(scenario, side)));
        if let Some(story) = briefing::written_for(scenario, side) {
            widgets::prose(ui, story, theme::serif(15.0), theme::FADED_INK, 7);
            ui.add_space(6.0);
        }
    }
}

fn show_aim(ui: &mut Ui, scenario: &Scenario, side: TeamId, aim: &str) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 24.0), Sense::hover());
        emblem::team(ui.painter(), rect.center(), 6.5, scenario, side);
        widgets::prose(ui, aim, theme::serif(18.0), theme::INK, 3);
    });
}

#[cfg(test)]
mod tests {
    use super::super::painted_for_tests::Painted;
    use super::super::player_for_tests::Player;
    use crate::ai::Level;
    use crate::game::Seating;
    use crate::scenario::TeamId;
    use crate::scenes::{game, shipped};
    use serde_json::json;

    #[test]
    fn a_mission_that_is_only_a_fight_shows_its_turn_limit() {
        let sloop =
            |id, team, x| json!({"id": id, "team": team, "class": "sloop", "position": [x, 300]});
        let game = game(json!({
            "size": [1500, 600],
            "turn_limit": 37,
            "mission": {"id": "own", "briefing": "Sink her.", "par": 9},
            "ships": [sloop("tern", "red", 200), sloop("kite", "blue", 1300)],
        }));
        let computer = Seating::AsWritten.computer(game.scenario());
        Painted::by(&mut Player::without_ring(game, computer)).assert_says("Turn 1 of 37");
    }

    #[test]
    fn each_seat_is_briefed_with_its_own_aim_the_first_with_a_par_and_the_second_with_levels() {
        let briefing = |seating: Seating| {
            let game = shipped("convoy");
            Painted::by(&mut Player::without_ring(game.clone(), seating.computer(game.scenario())))
        };
        let as_written = briefing(Seating::AsWritten);
        as_written.assert_says("Do it in");
        as_written.assert_says_none_of(&["Easy"]);
        let other_side = briefing(Seating::OtherSide { side: TeamId(1), opponent: Level::Easy });
        other_side.assert_says("You command the blue fleet. Keep bounty from the goal");
        other_side.assert_says("Easy");
        other_side.assert_says_none_of(&["Do it in", "Also:"]);
        let hot_seat = briefing(Seating::HotSeat);
        hot_seat.assert_says("Red: Bring bounty to the goal");
        hot_seat.assert_says("Blue: Keep bounty from the goal");
    }
}
