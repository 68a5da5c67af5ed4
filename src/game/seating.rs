//! Who commands which side of a map that has a briefing.

use super::history::Game;
use crate::ai::{ComputerPlayers, Level};
use crate::import::{Shipped, missions, missions_in};
use crate::scenario::{Scenario, TeamId};

/// The maps in these folders are set for the first side alone.
const ONE_SIDED_FOLDERS: [&str; 2] = ["lessons/", "puzzles/"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// One person has this side, and the computer has the rest.
    Side(TeamId),
    /// People at this screen have every side.
    HotSeat,
}

impl Seating {
    /// Only these seats earn a mission's stars.
    pub const AS_WRITTEN: Self = Self::Side(TeamId(0));

    /// Whether a map has a briefing, and another side that is worth playing.
    pub fn is_offered_on(scenario: &Scenario) -> bool {
        let Some(mission) = &scenario.map.mission else { return false };
        !mission.briefing.is_empty() && scenario.fleets().count() > 1 && !is_one_sided(&mission.id)
    }

    /// The same seats, or else those as written if the map has no such side.
    pub fn suited_to(self, scenario: &Scenario) -> Self {
        match self {
            Self::Side(side) if side.0 >= scenario.fleets().count() => Self::AS_WRITTEN,
            _ => self,
        }
    }

    /// The computer's part, with its orders sealed. The map's opponent takes the first side too, unless
    /// she is `steady`: a `normal` captain then does.
    pub fn computer(self, scenario: &Scenario) -> ComputerPlayers {
        let Self::Side(side) = self else { return ComputerPlayers::default() };
        let mut computer = ComputerPlayers::usual(scenario);
        let first = TeamId(0);
        if side == first {
            return computer;
        }
        let level = computer.captains.first().map_or(Level::Normal, |&(_, level)| level);
        computer.captains.insert(0, (first, level));
        computer.captains.retain(|&(team, _)| team != side);
        computer.steady.retain(|&team| team != side);
        computer
    }
}

/// The shipped missions that can be played from either side.
pub fn two_sided_missions() -> impl Iterator<Item = Shipped> {
    missions().filter(|(id, _)| !is_one_sided(id))
}

fn is_one_sided(id: &str) -> bool {
    ONE_SIDED_FOLDERS.into_iter().flat_map(missions_in).any(|(known, _)| known == id)
}

impl Game {
    /// The seats of a match at this computer, as long as they can still be changed.
    pub fn changeable_seating(&self) -> Option<Seating> {
        let has_begun = self.turns_played() > 0 || self.duel.is_some() || self.voyage_tag.is_some();
        if has_begun || !Seating::is_offered_on(self.scenario()) {
            return None;
        }
        Some(self.only_player().map_or(Seating::HotSeat, Seating::Side))
    }
}
