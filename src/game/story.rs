//! What each ship did in a match.

use super::history::Game;
use crate::predict::Cancel;
use crate::scenario::{Scenario, ShipId, Thing};
use crate::sim::{Cause, EventKind, Snapshot};
use serde::{Deserialize, Serialize};

/// Harm is in shares of a hull.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Story {
    pub broadsides: usize,
    /// The harm that she did to enemies, by her guns, her shells, her kegs and her stem.
    pub dealt: f32,
    /// The harm that she took.
    pub taken: f32,
    /// The part of `taken` that came from running into things.
    pub taken_in_collisions: f32,
    /// Enemies to whom she gave the last blow.
    pub wrecked: usize,
    /// The forts among those, each with the turn in which it fell silent.
    pub silenced: Vec<(Thing, u32)>,
    pub prizes: usize,
    /// The last turn in which she was boarded and taken, and by whom.
    pub captured: Option<(u32, ShipId)>,
    /// The turn in which she was wrecked, counted from 1, and what did it.
    pub end: Option<(u32, Option<Cause>)>,
}

impl Game {
    /// Gives one story for each ship, by playing the whole match again.
    pub fn stories(&self, cancel: &Cancel) -> Vec<Story> {
        let scenario = self.scenario();
        let mut stories = vec![Story::default(); scenario.ships.len()];
        for index in 0..self.turns_played() {
            cancel.check();
            // This is the turn's first state, in which prizes change sides as they are taken.
            let mut sides = self.after(index).snapshot.clone();
            for event in self.replay(index).events {
                note_harm(&mut stories, event.what, &sides, scenario);
                note_deeds(&mut stories, event.what, &sides, scenario);
                if let EventKind::Captured { ship, team, .. } = event.what {
                    sides.ships[ship.0].condition.prize_of = Some(team);
                }
            }
        }
        stories
    }
}

/// Adds up the harm that was dealt and taken.
fn note_harm(stories: &mut [Story], event: EventKind, sides: &Snapshot, scenario: &Scenario) {
    for (victim, share, agent) in event.harms() {
        if let Some(attacker) = ship_to_credit(agent, victim, sides, scenario) {
            stories[attacker.0].dealt += share;
        }
        if let Thing::Ship(id) = victim {
            stories[id.0].taken += share;
            if matches!(event, EventKind::Collision { .. }) {
                stories[id.0].taken_in_collisions += share;
            }
        }
    }
}

/// Counts broadsides, prizes and wrecks.
fn note_deeds(stories: &mut [Story], event: EventKind, sides: &Snapshot, scenario: &Scenario) {
    let turn = sides.turn + 1;
    match event {
        EventKind::Fire { by: Thing::Ship(id), .. } => stories[id.0].broadsides += 1,
        EventKind::Captured { ship, by, .. } => {
            stories[by.0].prizes += 1;
            stories[ship.0].captured = Some((turn, by));
        }
        EventKind::Wrecked { thing, cause } => {
            if let Some(cause) = cause
                && let Some(victor) = ship_to_credit(cause.agent(), thing, sides, scenario)
            {
                stories[victor.0].wrecked += 1;
                if scenario.fort(thing).is_some() {
                    stories[victor.0].silenced.push((thing, turn));
                }
            }
            if let Thing::Ship(id) = thing {
                stories[id.0].end = Some((turn, cause));
            }
        }
        _ => {}
    }
}

/// The ship that is behind the harm which `agent` did, if the victim was her enemy.
fn ship_to_credit(
    agent: Thing,
    victim: Thing,
    sides: &Snapshot,
    scenario: &Scenario,
) -> Option<ShipId> {
    scenario.ship_behind(agent).filter(|&id| sides.are_enemies(id, victim, scenario))
}

#[cfg(test)]
mod tests {
    use crate::predict::Cancel;
    use crate::scenario::ShipId;
    use crate::scenes::*;
    use crate::sim::{Fire, Order, Orders};
    use serde_json::json;

    #[test]
    fn a_prize_is_credited_with_what_she_deals_in_the_turn_that_she_is_taken() {
        let blue = |ship, crew: u8| with(ship, json!({"team": "blue", "crew": crew}));
        let mut game = game(json!({
            "classes": {"hulk": {"from": "frigate", "guns": 0}},
            "ships": [
                ship("a", "hulk", [500.0, 514.0], 90.0, 0.0),
                blue(ship("b", "sloop", [500.0, 500.0], 90.0, 0.0), 5),
                blue(ship("c", "hulk", [500.0, 440.0], 90.0, 0.0), 100),
            ],
        }));
        let mut orders = Orders::default();
        orders.give(FIRST, Order::Grapple(Some(SECOND)));
        orders.give(SECOND, Order::Fire(Fire::Hold));
        game.advance(orders);
        let lost = game.snapshot().ship(ShipId(2)).condition.hull_lost;
        assert!(lost > 0.0 && game.stories(&Cancel::default())[1].dealt == lost, "{lost}");
    }
}
