//! The way from a voyage into its battles, and back.

use super::state::{OnVoyage, Session};
use crate::game::Game;
use crate::record::{SavedBattle, SavedVoyage, Saves, load_voyage};
use crate::text::{Result, Warnings};
use crate::voyage::Voyage;
use std::path::Path;

/// Where a voyage's fleet is.
pub enum Whereabouts {
    InBattle(Box<Session>),
    Ashore(Box<SavedVoyage>),
}

impl Whereabouts {
    /// Opens a voyage where it stands. A battle that is over is settled first.
    pub fn of(path: &Path, warnings: &mut Warnings) -> Result<Self> {
        let mut saved = SavedVoyage::open(path, &mut Warnings::default())?;
        match saved.battle_under_way(warnings)? {
            Some(battle) if battle.game.is_over() => saved.settle(battle)?,
            Some(battle) => {
                return Ok(Self::InBattle(Box::new(Session::of_voyage(&saved, battle))));
            }
            None => {}
        }
        Ok(Self::Ashore(Box::new(saved)))
    }

    /// Opens a voyage, and settles the battle that is under way as it stands.
    pub fn after_retreat(path: &Path, warnings: &mut Warnings) -> Result<Self> {
        let mut saved = SavedVoyage::open(path, &mut Warnings::default())?;
        if let Some(battle) = saved.battle_under_way(warnings)? {
            saved.settle(battle)?;
        }
        Ok(Self::Ashore(Box::new(saved)))
    }
}

impl Session {
    /// Begins one of the battles that a voyage offers next.
    pub fn engage(saved: &mut SavedVoyage, choice: usize) -> Result<Self> {
        let battle = saved.engage(choice)?;
        Ok(Self::of_voyage(saved, battle))
    }

    /// Begins an [`officer_trial`](crate::game::officer_trial) with its opening plan. Nothing of it is
    /// saved, and it leads back to the voyage in this file.
    pub fn trial(game: Game, voyage: &Path) -> Self {
        let plan = game.opening_plan();
        let mut session = Self::new(game, Saves::default());
        session.planner.renew(session.contest.game(), session.planner.team, &plan);
        session.tried_for = Some(voyage.to_owned());
        session
    }

    /// The voyage as this battle will leave it, if the battle is over. Nothing is written, so that
    /// its deeds can be credited even as the window closes.
    pub fn voyage_once_settled(&self) -> Option<Voyage> {
        let game = self.contest.game();
        let on_voyage = self.voyage.as_ref().filter(|_| game.is_over())?;
        let mut voyage = load_voyage(&on_voyage.path, &mut Warnings::default()).ok()?;
        if voyage.under_way().is_none() || !voyage.is_battle_of(voyage.stage(), game) {
            return None;
        }
        voyage.settle(game);
        Some(voyage)
    }

    fn of_voyage(saved: &SavedVoyage, battle: SavedBattle) -> Self {
        let voyage = saved.voyage();
        let mut session = Self::new(battle.game, Saves::of(battle.slot));
        session.voyage = Some(OnVoyage {
            path: saved.path().to_owned(),
            reward: voyage.offer(voyage.stage()).map_or(0, |offer| offer.reward),
            bonus: voyage.offer(voyage.stage()).map_or(0, |offer| offer.bonus),
            price_of_retreat: voyage.may_retreat().then(|| voyage.price_of_retreat()),
            days_for_retreat: voyage.days_for_defeat(),
        });
        session
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::voyage::{Commission, Sea};

    #[test]
    fn a_battle_that_is_over_gives_the_voyage_that_settling_it_will_and_writes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("voyage.json");
        let voyage = Voyage::new(Sea::shipped()[0].clone(), &Commission::of_seed(1)).unwrap();
        let mut saved = SavedVoyage::begin(voyage, &path).unwrap();
        assert!(Session::engage(&mut saved, 0).unwrap().voyage_once_settled().is_none());

        let mut battle = saved.battle_under_way(&mut Warnings::default()).unwrap().unwrap();
        while !battle.game.is_over() {
            battle.game.advance(crate::sim::Orders::default());
        }
        let mut settled = saved.voyage().clone();
        settled.settle(&battle.game);
        assert!(Session::of_voyage(&saved, battle).voyage_once_settled() == Some(settled));
        assert!(load_voyage(&path, &mut Warnings::default()).unwrap().under_way().is_some());
    }
}
