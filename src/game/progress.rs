//! The stars that missions earn.

use super::history::Game;
use crate::ai::ComputerPlayers;
use crate::import::{Shipped, missions};
use crate::map::Mission;
use crate::scenario::{TeamId, Thing};
use crate::sim::AimState;
use crate::text::Result;
use serde::{Deserialize, Serialize};

/// A mission earns from none to three stars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Stars(pub u8);

impl TryFrom<u8> for Stars {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        if count <= 3 { Ok(Self(count)) } else { Err("a mission has at most 3 stars") }
    }
}

impl Game {
    /// The map's mission, if it is being played against its own opponent, with open orders or sealed.
    pub fn mission(&self) -> Option<&Mission> {
        let mission = self.scenario().map.mission.as_ref()?;
        let unseeded = ComputerPlayers { seed: 0, open: Vec::new(), ..self.computer.clone()? };
        (unseeded == ComputerPlayers::usual(self.scenario())).then_some(mission)
    }

    /// The hint that the mission's maker wrote, if she wrote one.
    pub fn written_hint(&self) -> Option<&str> {
        Some(self.mission()?.hint.trim()).filter(|hint| !hint.is_empty())
    }

    /// The shipped mission that follows this one, once it is won.
    pub fn mission_after(&self) -> Option<Shipped> {
        let mission = self.mission()?;
        if self.stars()? == Stars(0) {
            return None;
        }
        missions().skip_while(|(id, _)| *id != mission.id).nth(1)
    }

    /// What a finished mission has earned. A hint costs a star, but never that for the win.
    pub fn stars(&self) -> Option<Stars> {
        let Stars(earned) = self.stars_before_hint()?;
        Some(Stars(if self.hinted && earned > 1 { earned - 1 } else { earned }))
    }

    /// A finished mission earns one star for the win, a second for making par, and a third for
    /// doing so with no turn taken back and its second aim met, or with no ship lost if it has none.
    /// A lesson that advises taking a turn back does not charge for it.
    pub fn stars_before_hint(&self) -> Option<Stars> {
        const PLAYER: TeamId = TeamId(0);
        let mission = self.mission()?;
        let end = self.snapshot();
        if end.outcome()?.winner != Some(PLAYER) {
            return Some(Stars(0));
        }
        if end.turn > mission.par {
            return Some(Stars(1));
        }
        let is_kept =
            |id| !end.is_lost(Thing::Ship(id)) && end.owner(id, self.scenario()) == PLAYER;
        let has_done_more = match end.second_aim(self.scenario()) {
            Some(aim) => aim == AimState::Met,
            None => self.scenario().first_fleet(PLAYER).all(is_kept),
        };
        let has_fair_undos = self.undos == 0 || mission.advises_undoing_a_turn();
        Some(if has_done_more && has_fair_undos { Stars(3) } else { Stars(2) })
    }
}
