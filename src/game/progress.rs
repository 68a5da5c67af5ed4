//! The stars that missions earn.

use super::history::Game;
use crate::ai::ComputerPlayers;
use crate::import::{Shipped, missions};
use crate::map::Mission;
use crate::scenario::TeamId;
use crate::text::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A mission earns from none to three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Stars(pub u8);

impl TryFrom<u8> for Stars {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        (count <= 3).then_some(Self(count)).ok_or("a mission has at most 3 stars")
    }
}

/// The best that each mission has earned, by its id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    stars: BTreeMap<String, Stars>,
}

impl Progress {
    pub fn stars(&self, id: &str) -> Stars {
        self.stars.get(id).copied().unwrap_or_default()
    }

    /// The first lesson or mission that has not been won.
    pub fn next_mission(&self) -> Option<Shipped> {
        missions().find(|(id, _)| self.stars(id) == Stars(0))
    }

    /// Takes the stars that a finished mission has earned, if they are its best.
    pub fn award(&mut self, game: &Game) {
        if let Some((mission, stars)) = game.mission().zip(game.stars())
            && stars > self.stars(&mission.id)
        {
            self.stars.insert(mission.id.clone(), stars);
        }
    }
}

impl Game {
    /// The map's mission, if it is being played against its own opponent.
    pub fn mission(&self) -> Option<&Mission> {
        let computer = ComputerPlayers { seed: 0, ..self.computer.clone()? };
        self.scenario()
            .map
            .mission
            .as_ref()
            .filter(|_| computer == ComputerPlayers::usual(self.scenario()))
    }

    /// The shipped mission that follows this one, once it is won.
    pub fn mission_after(&self) -> Option<Shipped> {
        let won = self.mission().filter(|_| self.stars() > Some(Stars(0)))?;
        missions().skip_while(|(id, _)| *id != won.id).nth(1)
    }

    /// One for the win, a second for making par, and a third for doing so with no ship lost
    /// and no turn taken back.
    pub fn stars(&self) -> Option<Stars> {
        let (mission, end) = (self.mission()?, self.snapshot());
        let afloat = self
            .scenario()
            .first_fleet(TeamId(0))
            .all(|id| end.ship(id).is_fighting() && end.owner(id, self.scenario()) == TeamId(0));
        let feats = [
            end.outcome()?.winner == Some(TeamId(0)),
            end.turn <= mission.par,
            afloat && self.undos == 0,
        ];
        Some(Stars(feats.into_iter().take_while(|&done| done).count() as u8))
    }
}
