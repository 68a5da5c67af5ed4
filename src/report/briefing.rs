//! What a side is told before a battle.

use super::second_aim;
use super::words::{self, counted};
use crate::game::Stars;
use crate::map::Mission;
use crate::scenario::{Goal, Scenario, TeamId};

/// Whether a map has more to say than that the enemy is to be wrecked.
pub fn is_worth_giving(scenario: &Scenario) -> bool {
    scenario.goal.is_some() || is_written(scenario)
}

/// Whether the map's maker has written a briefing for either side.
pub fn is_written(scenario: &Scenario) -> bool {
    scenario.map.mission.as_ref().is_some_and(Mission::is_briefed)
}

/// The briefing that the map's maker wrote for this side.
pub fn written_for(scenario: &Scenario, side: TeamId) -> Option<&str> {
    let mission = scenario.map.mission.as_ref()?;
    let text = [&mission.briefing, &mission.second_briefing].into_iter().nth(side.0)?;
    (!text.is_empty()).then_some(text)
}

/// A side's own briefing. Without one she is given the first side's as the enemy's, since it may tell
/// how the map works, or else the map's description.
pub fn story(scenario: &Scenario, side: TeamId) -> String {
    match [side, TeamId(0)].map(|side| written_for(scenario, side)) {
        [Some(own), _] => own.to_owned(),
        [None, Some(theirs)] if scenario.fleets().count() == 2 => {
            format!("The enemy has been told: “{theirs}”")
        }
        [None, Some(theirs)] => format!("The orders for {}: “{theirs}”", scenario.teams[0]),
        [None, None] => scenario.map.description.clone(),
    }
}

/// Tells a player which fleet is hers, and what its goal is.
pub fn task(scenario: &Scenario, team: TeamId) -> String {
    format!("You command the {} fleet. {}.", scenario.teams[team.0], words::goal(scenario, team))
}

/// What a mission asks for its stars. A par that no win can miss is not asked for.
pub fn feats(scenario: &Scenario, mission: &Mission) -> Vec<(Stars, String)> {
    let goal = words::goal(scenario, TeamId(0));
    let last_turn = match scenario.goal {
        Some(Goal::Survive { turns, .. }) => turns.min(scenario.map.turn_limit),
        _ => scenario.map.turn_limit,
    };
    let mut feats = if mission.par >= last_turn {
        vec![(Stars(2), goal)]
    } else {
        let in_time = format!("Do it in {} or fewer", counted(mission.par as usize, "turn"));
        vec![(Stars(1), goal), (Stars(2), in_time)]
    };
    let aids = if mission.advises_undoing_a_turn() { "hint" } else { "undo or hint" };
    let more = format!("And {}, with no {aids}", second_aim::for_third_star(scenario));
    feats.push((Stars(3), more));
    feats
}

pub fn par(mission: &Mission) -> String {
    format!("Par is {}.", counted(mission.par as usize, "turn"))
}

/// Sets a side's ships and forts against those of all others.
pub fn forces(scenario: &Scenario, team: TeamId) -> String {
    let ours = force(scenario, |side| side == team);
    format!("You have {ours}. The enemy has {}.", force(scenario, |side| side != team))
}

/// Counts what some sides have, as in "3 ships at anchor and 1 fort".
fn force(scenario: &Scenario, is_counted: impl Fn(TeamId) -> bool) -> String {
    let ships: Vec<_> = scenario.ships.iter().filter(|ship| is_counted(ship.first_team)).collect();
    let anchored = ships.iter().filter(|ship| ship.anchored).count();
    let coming = ships.iter().filter(|ship| ship.arrives.is_some_and(|turn| turn > 1)).count();
    let mut text = counted(ships.len(), "ship");
    for (count, state) in [(anchored, "at anchor"), (coming, "still to arrive")] {
        if count > 0 && count == ships.len() {
            text += &format!(" {state}");
        } else if count > 0 {
            text += &format!(" ({count} {state})");
        }
    }
    let forts = scenario.bodies.iter().filter_map(|body| body.fort);
    match forts.filter(|fort| is_counted(fort.team)).count() {
        0 => text,
        count => format!("{text} and {}", counted(count, "fort")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{game, ship, shipped, with};
    use serde_json::json;

    #[test]
    fn the_other_side_is_told_its_own_aim_and_whose_the_briefing_is() {
        let sloop = |id, x, more| with(ship(id, "sloop", [x, 200.0], 0.0, 0.0), more);
        let game = game(json!({
            "mission": {"id": "own", "briefing": "Burn the flagship.", "par": 5},
            "goal": {"kind": "wreck", "team": "British", "ship": "orient"},
            "turn_limit": 20,
            "ships": [
                sloop("zealous", 100.0, json!({"team": "British"})),
                sloop("orion", 200.0, json!({"team": "British", "arrives": 3})),
                sloop("orient", 900.0, json!({"team": "French", "anchored": true})),
            ],
        }));
        let scenario = game.scenario();
        let french = TeamId(1);
        assert_eq!(
            [task(scenario, french), forces(scenario, french), story(scenario, french)],
            [
                "You command the French fleet. Keep orient in the fight until turn 20.",
                "You have 1 ship at anchor. The enemy has 2 ships (1 still to arrive).",
                "The enemy has been told: “Burn the flagship.”",
            ]
        );
    }

    #[test]
    fn a_second_side_is_given_its_own_briefing_and_told_of_its_fort() {
        let game = shipped("the-nile");
        let scenario = game.scenario();
        let french = TeamId(1);
        let mission = scenario.map.mission.as_ref().unwrap();
        assert_eq!(story(scenario, french), mission.second_briefing);
        assert_eq!(story(scenario, TeamId(0)), mission.briefing);
        assert_eq!(
            forces(scenario, french),
            "You have 8 ships at anchor and 1 fort. The enemy has 5 ships."
        );
    }

    #[test]
    fn a_par_is_asked_for_only_if_a_win_can_miss_it() {
        let feats_of = |name| {
            let game = shipped(name);
            feats(game.scenario(), game.scenario().map.mission.as_ref().unwrap())
        };
        let [goal, _] = &feats_of("algeciras")[..] else { panic!("it has a par") };
        assert_eq!(*goal, (Stars(2), "Survive until the end of turn 18".to_owned()));
        let [_, par, more] = &feats_of("the-nile")[..] else { panic!("it has no par") };
        assert_eq!(par.1, "Do it in 23 turns or fewer");
        assert_eq!(more.1, "And silence Aboukir battery, with no undo or hint");
    }
}
