//! Who has won and why. `player` is the one team that is spoken to as "you", if there is one.

use super::words::{counted, wrecked};
use crate::scenario::{Goal, Scenario, TeamId};
use crate::sim::{Outcome, Surrender, Verdict};
use crate::text::names::capitalised;

/// What the report gives as `winner`.
pub fn winner(outcome: Outcome, scenario: &Scenario) -> &str {
    outcome.winner.map_or("draw", |team| &scenario.teams[team.0])
}

pub fn outcome(outcome: Outcome, scenario: &Scenario) -> String {
    let why = neutral_reason(outcome, scenario);
    match outcome.winner {
        Some(team) => format!("{} wins: {why}", scenario.teams[team.0]),
        None if scenario.fleets().count() == 1 => why,
        None => format!("it is a draw: {why}"),
    }
}

/// What decided the battle, in words that speak to neither side.
fn neutral_reason(outcome: Outcome, scenario: &Scenario) -> String {
    let is_won = outcome.winner.is_some();
    let why = match outcome.by {
        Verdict::LastAfloat if is_won => "the last fleet afloat",
        Verdict::LastAfloat => "no fleet is left afloat",
        Verdict::Surrender => "the losers have struck their colours",
        Verdict::Resigned => {
            let loser = scenario.fleets().find(|&team| Some(team) != outcome.winner);
            return format!("{} has resigned", loser.map_or("", |team| &scenario.teams[team.0]));
        }
        Verdict::ZoneHeld => "the zone was held",
        Verdict::GoalReached => "the goal was reached",
        Verdict::GoalDenied => match scenario.goal {
            Some(Goal::Wreck { .. }) => "the hunted ship is still in the fight",
            Some(Goal::Capture { .. }) => "the prize was not taken",
            Some(Goal::Survive { .. }) => "the hunted fleet did not last",
            Some(Goal::Reach { ship: Some(ship), .. }) => {
                return format!("{} did not reach the goal", scenario.ship(ship).id);
            }
            _ => "the goal was not reached",
        },
        Verdict::QuarryWrecked => "the quarry was wrecked",
        Verdict::QuarryTaken => "the prize was taken",
        Verdict::Survived => "the hunted fleet has lasted",
        Verdict::TurnLimit if is_won => "ahead on points after the last turn",
        Verdict::TurnLimit => "nobody is ahead after the last turn",
    };
    why.to_owned()
}

/// The result as a title.
pub fn title(outcome: Outcome, player: Option<TeamId>, scenario: &Scenario) -> String {
    match (outcome.winner, player) {
        (Some(winner), Some(player)) if winner == player => "You win".to_owned(),
        (Some(_), Some(_)) => "You lose".to_owned(),
        (Some(winner), None) => format!("{} wins", capitalised(&scenario.teams[winner.0])),
        (None, _) if scenario.fleets().count() > 1 => "A draw".to_owned(),
        (None, _) => "The battle is over".to_owned(),
    }
}

/// What decided the battle, in words that follow "After 9 turns,".
pub fn reason(outcome: Outcome, player: Option<TeamId>, scenario: &Scenario) -> String {
    let Some(winner) = outcome.winner else { return neutral_reason(outcome, scenario) };
    let [won, lost] = match outcome.by {
        Verdict::LastAfloat => ["the enemy has no ship left", "you have no ship left"],
        Verdict::Surrender => ["the enemy has surrendered", "your fleet has surrendered"],
        Verdict::Resigned => ["the enemy has resigned", "you have resigned"],
        Verdict::ZoneHeld => ["you have held the ring", "the enemy has held the ring"],
        Verdict::GoalReached => ["you have reached the goal", "the enemy has reached the goal"],
        Verdict::Survived => ["you have held out", "the enemy has held out"],
        Verdict::TurnLimit => ["time is up with you ahead", "time is up with the enemy ahead"],
        Verdict::GoalDenied | Verdict::QuarryWrecked | Verdict::QuarryTaken => {
            return quarry_fate(outcome.by, scenario)
                .unwrap_or_else(|| neutral_reason(outcome, scenario));
        }
    };
    let team = &scenario.teams[winner.0];
    match (player, outcome.by) {
        (Some(player), _) if player == winner => won.to_owned(),
        (Some(_), _) => lost.to_owned(),
        (None, Verdict::LastAfloat) => format!("only {team} has a ship left"),
        (None, Verdict::TurnLimit) => format!("time is up with {team} ahead"),
        (None, _) => neutral_reason(outcome, scenario),
    }
}

/// What became of the ship or fort that the goal was to wreck or to take.
fn quarry_fate(verdict: Verdict, scenario: &Scenario) -> Option<String> {
    let goal = scenario.goal?;
    let quarry = goal.quarry()?;
    let name = scenario.name_of(quarry);
    Some(match (verdict, goal) {
        (Verdict::QuarryWrecked, _) => format!("{name} was {}", wrecked(quarry)),
        (Verdict::QuarryTaken, _) => format!("{name} was taken"),
        (_, Goal::Capture { .. }) => format!("{name} was not taken"),
        _ => format!("{name} is still in the fight"),
    })
}

/// What a fleet is called at the start of a line. Of several enemies, each keeps her name.
pub fn fleet(team: TeamId, player: Option<TeamId>, scenario: &Scenario) -> String {
    if player == Some(team) {
        "Your fleet".to_owned()
    } else if player.is_some() && scenario.fleets().count() == 2 {
        "The enemy".to_owned()
    } else {
        capitalised(&scenario.teams[team.0])
    }
}

/// Warns that a [`fleet`] is about to give up.
pub fn coming_surrender(fleet: &str, surrender: Surrender) -> String {
    let (turns, unless) = match surrender {
        Surrender::Beaten(turns) => (turns, " unless it fights"),
        Surrender::Hopeless(turns) => (turns, ""),
    };
    format!("{fleet} gives up in {}{unless}", counted(turns as usize, "turn"))
}
