//! What each ship did in a match.

use super::history::Game;
use crate::predict::Cancel;
use crate::scenario::Thing;
use crate::sim::{Cause, EventKind};

/// Harm is in shares of a hull.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub broadsides: usize,
    /// To enemies, by her guns, her kegs and her stem.
    pub dealt: f32,
    pub taken: f32,
    /// How much of that was from running into things.
    pub taken_in_collisions: f32,
    /// Enemies to whom she gave the last blow.
    pub wrecked: usize,
    /// The turn in which she was wrecked, counted from 1, and what did it.
    pub end: Option<(u32, Option<Cause>)>,
}

impl Game {
    /// One for each ship. It plays the whole match again.
    pub fn stories(&self, cancel: &Cancel) -> Vec<Story> {
        let scenario = self.scenario();
        let mut stories = vec![Story::default(); scenario.ships.len()];
        let credited = |agent: Thing, victim: Thing| {
            let ship = match agent {
                Thing::Ship(id) => Some(id),
                Thing::Body(keg) => {
                    scenario.ship_ids().find(|&id| scenario.ship(id).kegs.contains(&keg))
                }
                Thing::Land | Thing::Edge => None,
            };
            ship.filter(|&id| scenario.are_enemies(id.into(), victim))
        };
        for index in 0..self.turns_played() {
            cancel.check();
            let log = self.replay(index);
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
