//! What each ship did in a match.

use super::history::Game;
use crate::predict::Cancel;
use crate::scenario::{ShipId, Thing};
use crate::sim::{Cause, EventKind};

/// Harm is in shares of a hull.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub broadsides: usize,
    /// To enemies, by her guns, her shells, her kegs and her stem.
    pub dealt: f32,
    pub taken: f32,
    /// How much of that was from running into things.
    pub taken_in_collisions: f32,
    /// Enemies to whom she gave the last blow.
    pub wrecked: usize,
    pub prizes: usize,
    /// The last turn in which she was boarded and taken, and by whom.
    pub captured: Option<(u32, ShipId)>,
    /// The turn in which she was wrecked, counted from 1, and what did it.
    pub end: Option<(u32, Option<Cause>)>,
}

impl Game {
    /// One for each ship. It plays the whole match again.
    pub fn stories(&self, cancel: &Cancel) -> Vec<Story> {
        let scenario = self.scenario();
        let mut stories = vec![Story::default(); scenario.ships.len()];

        for index in 0..self.turns_played() {
            cancel.check();
            let (log, before) = (self.replay(index), &self.after(index).snapshot);
            let credited = |agent: Thing, victim: Thing| {
                scenario.ship_behind(agent).filter(|&id| before.are_enemies(id, victim, scenario))
            };
            for what in log.events.iter().map(|event| event.what) {
                for (victim, share, agent) in what.harms() {
                    credited(agent, victim).inspect(|id| stories[id.0].dealt += share);
                    if let Thing::Ship(id) = victim {
                        stories[id.0].taken += share;
                        if matches!(what, EventKind::Collision { .. }) {
                            stories[id.0].taken_in_collisions += share;
                        }
                    }
                }
                match what {
                    EventKind::Fire { by: Thing::Ship(id), .. } => stories[id.0].broadsides += 1,
                    EventKind::Captured { ship, by, .. } => {
                        stories[by.0].prizes += 1;
                        stories[ship.0].captured = Some((log.end.turn, by));
                    }
                    EventKind::Wrecked { thing, cause } => {
                        let victor = cause.and_then(|cause| credited(cause.agent(), thing));
                        victor.inspect(|id| stories[id.0].wrecked += 1);
                        if let Thing::Ship(id) = thing {
                            stories[id.0].end = Some((log.end.turn, cause));
                        }
                    }
                    _ => {}
                }
            }
        }
        stories
    }
}
