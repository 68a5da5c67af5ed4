//! Why a team lost.

use super::naming::wrecked_by;
use super::words::{counted, per_cent};
use crate::game::{Game, Story};
use crate::scenario::{Goal, ShipId, TeamId, Zone};
use crate::sim::{Outcome, Verdict};

/// Collisions are pointed out if they did more than this share of a fleet's harm.
const NOTABLE_COLLISIONS: f32 = 0.3;

/// Says in a sentence or two why a team did not win. `stories` must be those of this game.
pub fn explain(game: &Game, team: TeamId, stories: &[Story]) -> Option<String> {
    let outcome = game.snapshot().outcome()?;
    if outcome.winner == Some(team) {
        return None;
    }
    let defeat = Defeat { game, team, stories, outcome };
    let reason = defeat.reason()?;
    match defeat.remark() {
        Some(remark) => Some(format!("{reason}. {remark}.")),
        None => Some(format!("{reason}.")),
    }
}

struct Defeat<'a> {
    game: &'a Game,
    /// The team that did not win.
    team: TeamId,
    stories: &'a [Story],
    outcome: Outcome,
}

/// When and how a ship was lost.
struct ShipLoss {
    turn: u32,
    /// These words follow "was".
    how: String,
}

impl Defeat<'_> {
    fn reason(&self) -> Option<String> {
        if self.game.snapshot().tally.struck.contains(&self.team) {
            return Some("Your fleet was beaten, and struck its colours".to_owned());
        }
        match self.outcome.by {
            Verdict::GoalReached => Some("The enemy reached the goal first".to_owned()),
            Verdict::QuarryWrecked | Verdict::QuarryTaken => self.quarry_lost(),
            Verdict::Survived => Some("The enemy lasted as long as they had to".to_owned()),
            _ => self.own_failure(),
        }
    }

    fn quarry_lost(&self) -> Option<String> {
        let scenario = self.game.scenario();
        let quarry = scenario.goal?.quarry()?;
        let ships_fate = quarry.ship().and_then(|id| self.fate(id));
        let fate =
            ships_fate.unwrap_or_else(|| format!("{} was silenced", scenario.name_of(quarry)));
        Some(format!("{fate}, which was all that the enemy needed"))
    }

    /// The team has lost a ship that it needed, or all its ships, or has run out of turns.
    fn own_failure(&self) -> Option<String> {
        let scenario = self.game.scenario();
        let end = self.game.snapshot();
        match self.own_goal() {
            Some(Goal::Capture { quarry, .. }) if end.is_lost(quarry.into()) => {
                return Some(format!("{}, and she had to be taken whole", self.fate(quarry)?));
            }
            Some(Goal::Reach { ship: Some(id), .. }) if self.loss(id).is_some() => {
                return Some(format!("{}, and she had to reach the goal", self.fate(id)?));
            }
            _ => {}
        }
        if end.points(scenario)[self.team.0] == 0.0 {
            let turn_lost = |&id: &ShipId| self.loss(id).map(|loss| loss.turn);
            let last_lost = scenario.first_fleet(self.team).max_by_key(turn_lost)?;
            return Some(format!("{}, and you had no ship left", self.fate(last_lost)?));
        }
        self.out_of_turns()
    }

    fn out_of_turns(&self) -> Option<String> {
        match self.own_goal() {
            Some(goal @ (Goal::Wreck { .. } | Goal::Capture { .. })) => {
                let quarry = self.game.scenario().name_of(goal.quarry()?);
                Some(format!("The turns ran out with {quarry} still in the enemy's hands"))
            }
            Some(Goal::Reach { zone, .. }) => {
                let metres = self.distance_to(zone)?;
                Some(format!("The turns ran out with the goal still {metres:.0} m off"))
            }
            Some(Goal::Hold { turns, .. }) => self.ring_held(turns).or_else(|| self.points()),
            _ => self.points(),
        }
    }

    /// Metres to the zone's edge from the nearest ship that could have won by entering it.
    fn distance_to(&self, zone: Zone) -> Option<f32> {
        let scenario = self.game.scenario();
        let end = self.game.snapshot();
        end.fleet(self.team, scenario)
            .filter(|&id| end.is_bound_for_zone(id, scenario) && end.ship(id).is_fighting())
            .map(|id| end.ship(id).motion.position.distance(zone.centre) - zone.radius)
            .reduce(f32::min)
    }

    /// If both teams held the ring as long, the ring explains nothing.
    fn ring_held(&self, turns_needed: u32) -> Option<String> {
        let held = |team| counted(self.game.snapshot().tally.held(team) as usize, "turn");
        let ours = held(self.team);
        let Some(rival) = self.rival() else {
            return Some(format!("You held the ring for {ours} of the {turns_needed} needed"));
        };
        let theirs = held(rival);
        (theirs != ours)
            .then(|| format!("The enemy held the ring for {theirs}, and you for {ours}"))
    }

    fn points(&self) -> Option<String> {
        let points = self.game.snapshot().points(self.game.scenario());
        let ours = per_cent(points[self.team.0]);
        let theirs = per_cent(*points.get(self.rival()?.0)?);
        Some(format!(
            "The turns ran out with {ours} of your fleet left, against {theirs} of theirs"
        ))
    }

    /// The map's goal, unless it is another team's.
    fn own_goal(&self) -> Option<Goal> {
        let goal = self.game.scenario().goal;
        goal.filter(|goal| goal.team().is_none_or(|team| team == self.team))
    }

    /// The winner, or in a draw the first other fleet.
    fn rival(&self) -> Option<TeamId> {
        let other = self.game.scenario().fleets().find(|&team| team != self.team);
        self.outcome.winner.or(other)
    }

    fn loss(&self, id: ShipId) -> Option<ShipLoss> {
        let scenario = self.game.scenario();
        let story = &self.stories[id.0];
        let has_changed_sides =
            self.game.snapshot().owner(id, scenario) != scenario.ship(id).first_team;
        if has_changed_sides && let Some((turn, by)) = story.captured {
            return Some(ShipLoss { turn, how: format!("taken by {}", scenario.ship(by).id) });
        }
        let (turn, cause) = story.end?;
        Some(ShipLoss { turn, how: format!("wrecked{}", wrecked_by(cause, scenario)) })
    }

    fn fate(&self, id: ShipId) -> Option<String> {
        let ShipLoss { turn, how } = self.loss(id)?;
        Some(format!("{} was {how} in turn {turn}", self.game.scenario().ship(id).id))
    }

    /// What stands out in how the fleet fought.
    fn remark(&self) -> Option<String> {
        let mut harm = 0.0;
        let mut harm_in_collisions = 0.0;
        let mut our_broadsides = 0;
        let mut their_broadsides = 0;
        for (ship, story) in self.game.scenario().ships.iter().zip(self.stories) {
            if ship.first_team == self.team {
                harm += story.taken;
                harm_in_collisions += story.taken_in_collisions;
                our_broadsides += story.broadsides;
            } else {
                their_broadsides += story.broadsides;
            }
        }
        let collided = harm_in_collisions / harm;
        if collided > NOTABLE_COLLISIONS {
            Some(format!("Collisions did {} of your harm", per_cent(collided)))
        } else if their_broadsides > our_broadsides {
            let ours = counted(our_broadsides, "broadside");
            Some(format!("You fired {ours} to their {their_broadsides}"))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predict::Cancel;
    use crate::scenes::*;
    use crate::sim::Orders;
    use serde_json::json;

    /// Nobody gives an order.
    fn played_out(mut game: Game) -> (Game, Vec<Story>) {
        while !game.is_over() {
            game.advance(Orders::default());
        }
        let stories = game.stories(&Cancel::default());
        (game, stories)
    }

    #[test]
    fn a_wreck_is_put_down_to_the_ship_that_made_it() {
        let enemy =
            with(ship("kite", "frigate", [560.0, 500.0], 0.0, 0.0), json!({"team": "blue"}));
        let (game, stories) = played_out(game(
            json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 270.0, 0.0), enemy]}),
        ));
        let turn = game.turns_played();
        let fired = stories[1].broadsides;
        let why = format!(
            "tern was wrecked by kite's guns in turn {turn}, and you had no ship left. You fired 0 broadsides to their {fired}."
        );
        assert_eq!([0, 1].map(|team| explain(&game, TeamId(team), &stories)), [Some(why), None]);
        assert!(
            stories[1].wrecked == 1
                && stories[1].dealt == stories[0].taken
                && stories[0].taken >= 0.999,
            "{stories:?}"
        );
    }

    #[test]
    fn a_goal_that_was_not_reached_is_given_its_distance() {
        let goal = json!({"kind": "reach", "center": [800, 500], "radius": 40, "ship": "tern"});
        let map = json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 0.0, 0.0)], "goal": goal, "turn_limit": 2});
        let (game, stories) = played_out(game(map));
        assert_eq!(
            explain(&game, TeamId(0), &stories).unwrap(),
            "The turns ran out with the goal still 260 m off."
        );
    }
}
