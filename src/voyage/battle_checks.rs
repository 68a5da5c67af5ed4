//! Checking that a sea's battles can be laid out, before anyone is part of the way across it.

use super::staging::Location;
use super::state::{Vessel, Voyage};
use crate::game::Game;
use crate::text::{Check, Checked, Problems, ValidationError, every};

impl Voyage {
    /// Checks that every fight which any seed may draw can be laid out on open water, with the
    /// fleet as it is.
    pub(super) fn check_fights(&self) -> Checked {
        every(self.sample_battles())?;
        Ok(())
    }

    /// Checks that every fight suits a fleet of any size, and that every battle of this route fits
    /// its coast.
    pub fn check_battles(&self) -> Checked {
        let mut problems = Problems::default();
        problems.note(self.check_fleet_sizes());
        for (stage, offers) in self.route.iter().enumerate() {
            for (choice, offer) in offers.iter().enumerate() {
                let fight = &self.sea.fights[&offer.fight];
                let battle = self.lay_out(stage, choice, fight, Location::Coast);
                let battle = without_paths(battle).of(offer.title());
                problems.note(battle.under(choice).under(stage).under("stages"));
            }
        }
        problems.finish()
    }

    /// The check stops at the first size that fails, since one fault often fails several.
    fn check_fleet_sizes(&self) -> Checked {
        let mut voyage = Self { fleet: Vec::new(), ..self.clone() };
        for size in 1..=self.most_ships() {
            let ship = Vessel::new(voyage.unused_ship_name(), &self.sea.ships[0], String::new());
            voyage.fleet.push(ship);
            voyage.check_fights().of(format!("with a fleet of {size}"))?;
        }
        Ok(())
    }

    /// Lays out each fight on open water, at the first stage that may have it.
    pub(super) fn sample_battles(&self) -> Vec<Checked<Game>> {
        let mut battles = Vec::new();
        for (index, (name, fight)) in self.sea.fights.iter().enumerate() {
            let may_have = |&stage: &usize| self.sea.fights_for(stage).any(|other| other == index);
            let Some(stage) = (0..self.route.len()).find(may_have) else { continue };
            let battle = without_paths(self.lay_out(stage, 0, fight, Location::OpenWater));
            battles.push(battle.of(format!("the fight \"{name}\"")).under(name).under("fights"));
        }
        battles
    }
}

/// Keeps only the cause of a battle's first problem, whose path leads into a map that nobody has written.
fn without_paths(battle: Checked<Game>) -> Checked<Game> {
    battle.map_err(ValidationError::new)
}
