//! Why a team lost.

use super::logbook::wrecked_by;
use super::words::{counted, per_cent};
use crate::game::{Game, Story};
use crate::scenario::{Goal, ShipId, TeamId};
use crate::sim::Verdict;

/// In a sentence or two. `stories` are the game's.
pub fn explain(game: &Game, team: TeamId, stories: &[Story]) -> Option<String> {
    let (scenario, end) = (game.scenario(), game.snapshot());
    let outcome = end.outcome().filter(|outcome| outcome.winner != Some(team))?;
    let (points, fleet) = (end.points(scenario), || scenario.first_fleet(team));
    let lost_in = |id: ShipId| {
        let captured = stories[id.0]
            .captured
            .filter(|_| end.owner(id, scenario) != scenario.ship(id).first_team);
        let captured =
            captured.map(|(turn, by)| (turn, format!("taken by {}", scenario.ship(by).id)));
        captured.or(stories[id.0]
            .end
            .map(|(turn, cause)| (turn, format!("wrecked{}", wrecked_by(cause, scenario)))))
    };
    let fate = |id: ShipId| {
        lost_in(id).map(|(turn, how)| format!("{} was {how} in turn {turn}", scenario.ship(id).id))
    };
    let last_lost = fleet().max_by_key(|&id| lost_in(id).map(|(turn, _)| turn));
    let rival = outcome.winner.or(scenario.fleets().find(|&other| other != team));
    let goal = scenario.goal.filter(|goal| goal.team().is_none_or(|theirs| theirs == team));
    let quarry = scenario.goal.and_then(|goal| goal.quarry());
    let why = match (outcome.by, goal) {
        _ if end.tally.struck.contains(&team) => {
            "Your fleet was beaten and kept out of the fight, so it struck its colours".to_owned()
        }
        (Verdict::GoalReached, _) => "The enemy reached the goal first".to_owned(),
        (Verdict::QuarryWrecked | Verdict::QuarryTaken, _) => {
            let ashore = format!("{} was wrecked", scenario.name_of(quarry?));
            format!(
                "{}, which was all that the enemy needed",
                quarry?.ship().and_then(fate).unwrap_or(ashore)
            )
        }
        (Verdict::Survived, _) => "The enemy lasted as long as they had to".to_owned(),
        (_, Some(Goal::Capture { quarry, .. })) if !end.ship(quarry).is_fighting() => {
            format!("{}, and she had to be taken whole", fate(quarry)?)
        }
        (_, Some(Goal::Reach { ship: Some(id), .. })) if lost_in(id).is_some() => {
            format!("{}, and only she could win", fate(id)?)
        }
        _ if points[team.0] == 0.0 => format!("{}, and you had no ship left", fate(last_lost?)?),
        (_, Some(Goal::Wreck { .. } | Goal::Capture { .. })) => {
            format!(
                "The turns ran out with {} still in the enemy's hands",
                scenario.name_of(quarry?)
            )
        }
        (_, Some(Goal::Reach { zone, .. })) => {
            let runners = end
                .fleet(team, scenario)
                .filter(|&id| end.is_bound_for_zone(id, scenario) && end.ship(id).is_fighting());
            let short =
                runners.map(|id| end.ship(id).motion.position.distance(zone.centre) - zone.radius);
            format!("The turns ran out with the goal still {:.0} m off", short.reduce(f32::min)?)
        }
        (_, Some(Goal::Hold { turns, .. }))
            if rival.is_none_or(|rival| end.tally.held(rival) != end.tally.held(team)) =>
        {
            let held = |team| counted(end.tally.held(team) as usize, "turn");
            match rival {
                Some(rival) => format!(
                    "The enemy held the ring for {}, and you for {}",
                    held(rival),
                    held(team)
                ),
                None => format!("You held the ring for {} of the {turns} needed", held(team)),
            }
        }
        _ => format!(
            "The turns ran out with {} of your fleet left, against {} of theirs",
            per_cent(points[team.0]),
            per_cent(*points.get(rival?.0)?)
        ),
    };
    Some(format!("{why}.{}", lesson(game, team, stories).unwrap_or_default()))
}

/// What stands out in how the fleet fought.
fn lesson(game: &Game, team: TeamId, stories: &[Story]) -> Option<String> {
    let scenario = game.scenario();
    let sum = |ours: bool, figure: fn(&Story) -> f32| {
        let ships =
            scenario.ship_ids().filter(|&id| (scenario.ship(id).first_team == team) == ours);
        ships.map(|id| figure(&stories[id.0])).sum::<f32>()
    };
    let collided = sum(true, |story| story.taken_in_collisions) / sum(true, |story| story.taken);
    let [ours, theirs] =
        [true, false].map(|side| sum(side, |story| story.broadsides as f32) as usize);
    if collided > 0.3 {
        Some(format!(" Collisions did {} of your harm.", per_cent(collided)))
    } else {
        (theirs > ours)
            .then(|| format!(" You fired {} to their {theirs}.", counted(ours, "broadside")))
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
        let (turn, fired) = (game.turns_played(), stories[1].broadsides);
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
