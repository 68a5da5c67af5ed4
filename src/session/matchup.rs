//! Who fights whom in a skirmish, and with what.

use crate::ai::ComputerPlayers;
use crate::fleets::{Odds, Opposition, Setup};
use crate::game::Game;
use crate::scenario::{Scenario, Ship};
use crate::text::Checked;
use serde::{Deserialize, Serialize};

/// What a player has chosen for a skirmish, on whatever map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    pub setup: Setup,
    pub opposition: Opposition,
}

/// A battle with the fleets that will fight it.
#[derive(Serialize, Deserialize)]
pub struct PreparedBattle {
    pub game: Game,
    /// The odds gave the enemy so many ships.
    gained: usize,
    /// The odds ask for so many more, for which the map has no room.
    pub left_out: usize,
}

impl PreparedBattle {
    /// The ships that the odds gave the enemy.
    pub fn gained_ships(&self) -> &[Ship] {
        let ships = &self.game.scenario().ships;
        &ships[ships.len() - self.gained..]
    }
}

impl Matchup {
    /// Whether the player has picked the enemy's ships herself. The odds then add none.
    pub fn has_picked_enemy(&self) -> bool {
        !self.setup.fleets[Odds::ENEMY.0].is_empty()
    }

    /// A match that may not be set up is left as it is.
    pub fn prepare(&self, charted: &Game) -> Checked<PreparedBattle> {
        let mut battle = PreparedBattle { game: charted.clone(), gained: 0, left_out: 0 };
        if !may_be_set_up(charted) {
            return Ok(battle);
        }
        battle.game = charted.set_up(&self.setup)?.unwrap_or_else(|| charted.restarted());
        if let Opposition::Open(odds) = self.opposition
            && !self.has_picked_enemy()
        {
            let even = battle.game.scenario();
            let wanted = odds.reinforcements(even).len();
            if let Some(uneven) = odds.apply(even)? {
                battle.gained = uneven.ships.len() - even.ships.len();
                battle.game = Game::new(uneven).with_assets(charted.assets.clone());
            }
            battle.left_out = wanted - battle.gained;
        }
        Ok(battle)
    }

    /// The same choices, less those that mean nothing on this map.
    pub fn suited_to(&self, scenario: &Scenario) -> Self {
        Self { setup: self.setup.suited_to(scenario), opposition: self.opposition }
    }

    pub(super) fn computer(&self, scenario: &Scenario, seed: u64) -> ComputerPlayers {
        let captains_of = |level| ComputerPlayers {
            captains: scenario.fleets().skip(1).map(|team| (team, level)).collect(),
            seed,
            ..ComputerPlayers::default()
        };
        match self.opposition {
            Opposition::Open(odds) => captains_of(odds.level()).opened(),
            Opposition::Sealed(level) => captains_of(level),
            Opposition::HotSeat => ComputerPlayers { seed, ..ComputerPlayers::default() },
        }
    }
}

/// A mission has its own sides, and a record has those that it was played with.
pub fn may_be_set_up(game: &Game) -> bool {
    game.turns_played() == 0 && game.duel.is_none() && game.scenario().map.mission.is_none()
}
