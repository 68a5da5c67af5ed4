//! The briefing: what each side is to do, and before the first turn the choice of a side.

use super::request::Request;
use crate::app::screens::seats;
use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::game::Stars;
use crate::map::Mission;
use crate::report::{briefing, second_aim, words};
use crate::scenario::{Scenario, TeamId};
use crate::session::PlayerView;
use crate::text::names::capitalised;
use egui::{Sense, Ui, vec2};

/// In hot seat, the aims of so many sides are listed.
const MOST_AIMS: usize = 4;

pub fn has_written_briefing(view: PlayerView<'_>) -> bool {
    briefing::written(view.scenario()).is_some()
}

pub fn show(ui: &Ui, view: PlayerView<'_>) -> Option<Request> {
    let scenario = view.scenario();
    widgets::sheet(ui, "briefing", 460.0, |ui| {
        widgets::heading(ui, scenario.title(), 30.0);
        match (view.mission(), view.only_player()) {
            (Some(mission), _) => show_mission(ui, scenario, mission),
            (None, Some(side)) => show_side(ui, scenario, side),
            (None, None) => show_every_side(ui, scenario),
        }
        ui.add_space(8.0);
        let sails = Button::brass("Set sail").first().show(ui);
        if let Some(seating) = view.changeable_seating()
            && let Some(other) = seats::show(ui, scenario, seating)
        {
            return Some(Request::Reseat(other));
        }
        sails.then_some(Request::Close)
    })
}

fn show_mission(ui: &mut Ui, scenario: &Scenario, mission: &Mission) {
    widgets::prose(ui, &mission.briefing, theme::serif(16.5), theme::INK, 13);
    ui.add_space(6.0);
    let feats = [
        words::goal(scenario, TeamId(0)),
        format!("Do it in {} or fewer", words::counted(mission.par as usize, "turn")),
        format!("And {}, with no undo or hint", second_aim::for_third_star(scenario)),
    ];
    for (count, feat) in (1..).zip(feats) {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(56.0, 18.0), Sense::hover());
            emblem::stars(ui.painter(), rect.center(), 8.0, Stars(count));
            widgets::prose(ui, &feat, theme::sans(13.5), theme::INK, 1);
        });
    }
}

fn show_side(ui: &mut Ui, scenario: &Scenario, side: TeamId) {
    show_aim(ui, scenario, side, &briefing::task(scenario, side));
    widgets::prose(ui, &briefing::forces(scenario, side), theme::sans(13.5), theme::INK, 3);
    show_story(ui, scenario, Some(side));
}

fn show_every_side(ui: &mut Ui, scenario: &Scenario) {
    for side in scenario.fleets().take(MOST_AIMS) {
        let name = capitalised(&scenario.teams[side.0]);
        show_aim(ui, scenario, side, &format!("{name}: {}.", words::goal(scenario, side)));
    }
    show_story(ui, scenario, None);
}

fn show_aim(ui: &mut Ui, scenario: &Scenario, side: TeamId, aim: &str) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 24.0), Sense::hover());
        emblem::team(ui.painter(), rect.center(), 6.5, scenario, side);
        widgets::prose(ui, aim, theme::serif(18.0), theme::INK, 3);
    });
}

fn show_story(ui: &mut Ui, scenario: &Scenario, player: Option<TeamId>) {
    ui.add_space(6.0);
    widgets::prose(
        ui,
        &briefing::story(scenario, player),
        theme::serif(15.0),
        theme::FADED_INK,
        11,
    );
}

#[cfg(test)]
mod tests {
    use super::super::painted_for_tests::Painted;
    use super::super::player_for_tests::Player;
    use crate::game::Seating;
    use crate::scenario::TeamId;
    use crate::scenes::shipped;

    #[test]
    fn each_seat_is_briefed_with_its_own_aim_and_only_the_first_with_a_par() {
        let briefing = |seating: Seating| {
            let game = shipped("convoy");
            Painted::by(&mut Player::without_ring(game.clone(), seating.computer(game.scenario())))
        };
        briefing(Seating::AS_WRITTEN).assert_says("Do it in");
        let other_side = briefing(Seating::Side(TeamId(1)));
        other_side.assert_says("You command blue. Keep bounty from the goal");
        other_side.assert_says_none_of(&["Do it in", "Also:"]);
        let hot_seat = briefing(Seating::HotSeat);
        hot_seat.assert_says("Red: Bring bounty to the goal");
        hot_seat.assert_says("Blue: Keep bounty from the goal");
    }
}
