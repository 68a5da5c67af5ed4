//! The ways in which a session begins.

use super::play::{OnVoyage, Session};
use crate::ai::ComputerPlayers;
use crate::duel::{Duel, Invitation};
use crate::game::{Carrier, Game};
use crate::import::Shipped;
use crate::record::{self, SavedBattle, SavedVoyage, Saves, Slot, autosave};
use crate::text::{Result, Warnings};
use std::path::{Path, PathBuf};

impl Session {
    /// People at this screen command every fleet that the computer does not.
    pub fn against(computer: ComputerPlayers, game: Game, saves: Saves) -> Self {
        Self::new(Game { computer: Some(computer), ..game }, saves)
    }

    pub fn mission(map: Shipped) -> Result<Self> {
        let game = record::open_shipped(map)?;
        Ok(Self::against(game.usual_computer(), game, Saves::fresh()))
    }

    /// The battle that a voyage has under way.
    pub fn of_voyage(saved: &SavedVoyage, battle: SavedBattle) -> Self {
        let voyage = saved.voyage();
        let price_of_retreat =
            (voyage.stage() + 1 < voyage.route.len()).then(|| voyage.price_of_retreat());
        let reward = voyage.offer(voyage.stage()).map_or(0, |offer| offer.reward);
        let mut session = Self::new(battle.game, Saves::of(battle.slot));
        session.voyage = Some(OnVoyage { path: saved.path().to_owned(), reward, price_of_retreat });
        session
    }

    /// Plays on with a record, in its own file. It is read afresh, since it may have changed.
    pub fn resume(path: &Path) -> Result<Self> {
        Self::resume_also_in(path, None)
    }

    /// Like [`Self::resume`], and saves the match in another file too.
    pub fn resume_also_in(path: &Path, other: Option<Slot>) -> Result<Self> {
        let saves = Saves::of(Slot::reopen(path)?).and(other);
        let game = record::open_record(record::read_source(path)?, &mut Warnings::default())?;
        Self::resume_in(game, saves)
    }

    /// Plays on with the players that the game was last played by.
    pub fn resume_in(game: Game, saves: Saves) -> Result<Self> {
        Ok(match game.duel {
            Some(_) => Self::new(Duel::resume(game)?.game().clone(), saves),
            None => Self::against(game.usual_computer(), game, saves),
        })
    }

    /// A duel that has just begun, and is saved at once.
    pub fn of_duel(mut duel: Duel, carrier: Carrier, address: &str) -> Self {
        duel.state_mut().carrier = carrier;
        duel.state_mut().address = address.to_owned();
        let mut session = Self::new(duel.game().clone(), Saves::fresh());
        session.saver.save(&session.game);
        session
    }

    /// The match that this user has already joined with an invitation. Joining it again would give
    /// her two sides that could send different orders for one turn.
    pub fn already_joined(invitation: &Invitation) -> Option<Result<Self>> {
        let code = invitation.packet().to_string();
        let is_hers = |path: &PathBuf| {
            let source =
                record::read_source(path).ok().filter(|source| source.text.contains(&code));
            let game = source.and_then(|it| record::open_record(it, &mut Warnings::default()).ok());
            game.and_then(|game| Duel::resume(game).ok()).is_some_and(|duel| !duel.is_inviter())
        };
        autosave::all().into_iter().find(is_hers).map(|path| Self::resume(&path))
    }

    /// The same match from its start. The captains think afresh, except in a mission.
    pub fn rematch(&self) -> Self {
        let mut computer = self.game.usual_computer();
        computer.seed = computer.seed.wrapping_add(self.game.mission().is_none().into());
        Self::against(computer, self.game.restarted(), Saves::fresh())
    }

    /// The same people and captains on another map. If this match has begun, its files are left to it.
    pub fn restarted_on(&mut self, game: Game) -> Self {
        self.finish();
        let [before, now] = [&self.game, &game].map(|game| game.scenario().fleets().count());
        let computer = match self.game.mission() {
            Some(_) => ComputerPlayers::usual(game.scenario()),
            None => self.game.usual_computer().for_fleets(before, now),
        };
        let mut session = Self::against(computer, game, Saves::fresh());
        if self.game.turns_played() == 0 {
            session.saver = std::mem::take(&mut self.saver);
        }
        session
    }
}

/// A seed for one new battle or map.
pub fn fresh_seed() -> u64 {
    getrandom::u32().unwrap_or_default().into()
}
