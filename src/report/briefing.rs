//! What a side is told before a battle, when that is not a mission played as it was written.

use super::words::{self, counted};
use crate::scenario::{Scenario, Ship, TeamId};

/// Whether a map has more to say than that the enemy is to be wrecked.
pub fn is_worth_giving(scenario: &Scenario) -> bool {
    scenario.goal.is_some() || written(scenario).is_some()
}

/// The briefing that the map's maker wrote. It speaks to the first fleet.
pub fn written(scenario: &Scenario) -> Option<&str> {
    let briefing = scenario.map.mission.as_ref().map(|mission| mission.briefing.as_str());
    briefing.filter(|text| !text.is_empty())
}

/// The map's own words. Anyone but the first fleet's only player is told whom they are meant for.
pub fn story(scenario: &Scenario, player: Option<TeamId>) -> String {
    let Some(story) = written(scenario) else { return scenario.map.description.clone() };
    match player {
        Some(TeamId(0)) => story.to_owned(),
        Some(_) if scenario.fleets().count() == 2 => format!("The enemy has been told: “{story}”"),
        _ => format!("The orders for {}: “{story}”", scenario.teams[0]),
    }
}

/// Tells a player which fleet is hers, and what its goal is.
pub fn task(scenario: &Scenario, team: TeamId) -> String {
    format!("You command {}. {}.", scenario.teams[team.0], words::goal(scenario, team))
}

/// Sets a side's ships against those of all others.
pub fn forces(scenario: &Scenario, team: TeamId) -> String {
    let (ours, theirs): (Vec<_>, Vec<_>) =
        scenario.ships.iter().partition(|ship| ship.first_team == team);
    format!("You have {}. The enemy has {}.", force(&ours), force(&theirs))
}

fn force(ships: &[&Ship]) -> String {
    let anchored = ships.iter().filter(|ship| ship.anchored).count();
    let coming = ships.iter().filter(|ship| ship.arrives.is_some_and(|turn| turn > 1)).count();
    let mut parts = vec![counted(ships.len(), "ship")];
    for (count, state) in [(anchored, "at anchor"), (coming, "still to arrive")] {
        if count > 0 {
            parts.push(format!("{count} {state}"));
        }
    }
    parts.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::{game, ship, with};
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
            [task(scenario, french), forces(scenario, french), story(scenario, Some(french))],
            [
                "You command French. Keep orient in the fight until turn 20.",
                "You have 1 ship, 1 at anchor. The enemy has 2 ships, 1 still to arrive.",
                "The enemy has been told: “Burn the flagship.”",
            ]
        );
        assert_eq!(story(scenario, None), "The orders for British: “Burn the flagship.”");
    }
}
