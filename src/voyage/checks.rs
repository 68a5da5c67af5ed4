//! Finding what is wrong with a sea before anyone is part of the way across it.

use super::staging::Location;
use super::state::{Vessel, Voyage};
use crate::game::Game;
use crate::import::atlas::{self, Town, kilometres_between};
use crate::text::{Check, Checked, ValidationError, every};

/// Kilometres from the stage before, past which a town that is given no country is in doubt.
const FAR: f64 = 2000.0;

impl Voyage {
    /// That every fight which any seed may draw can be laid out on open water, with the fleet as it is.
    pub(super) fn check_fights(&self) -> Checked {
        every(self.trials()).map(drop)
    }

    /// That every fight suits a fleet of any size, and every battle of this route fits its coast.
    pub fn check_battles(&self) -> Checked {
        let mut checks = Vec::new();
        for (stage, offers) in self.route.iter().enumerate() {
            for (choice, offer) in offers.iter().enumerate() {
                let battle =
                    self.lay_out(stage, choice, &self.sea.fights[&offer.fight], Location::Coast);
                let battle = battle.map(drop).map_err(ValidationError::new).of(offer.title());
                checks.push(battle.under(choice).under(stage).under("stages"));
            }
        }
        self.check_fleet_sizes().also(every(checks))
    }

    /// It stops at the first size that fails, since one fault often fails several.
    fn check_fleet_sizes(&self) -> Checked {
        let mut trial = Self { fleet: Vec::new(), ..self.clone() };
        for size in 1..=self.sea.terms.most_ships {
            let ship = Vessel::new(trial.fresh_name(), &self.sea.ships[0], String::new());
            trial.fleet.push(ship);
            trial.check_fights().of(format!("with a fleet of {size}"))?;
        }
        Ok(())
    }

    /// What its sea's maker may not have meant. None of it stops the voyage.
    pub fn doubts(&self) -> Checked {
        self.check_hazards().also(self.check_distances())
    }

    /// The towns of the route that were chosen from among namesakes.
    pub fn chosen_namesakes(&self) -> Vec<&'static Town> {
        let places = self.route.iter().flatten().map(|offer| offer.at);
        let named = self.sea.stages.iter().flatten().zip(places);
        let mut chosen = Vec::new();
        for (name, at) in [(&self.sea.home, self.home)].into_iter().chain(named) {
            let namesakes = atlas::find_namesakes(name).unwrap_or_default();
            if namesakes.len() > 1 && !name.contains(',') {
                chosen.extend(namesakes.into_iter().find(|town| town.at == at));
            }
        }
        chosen
    }

    /// Each fight on open water, at the first stage that may have it.
    fn trials(&self) -> impl Iterator<Item = Checked<Game>> {
        self.sea.fights.iter().enumerate().filter_map(|(kind, (name, fight))| {
            let may_have = |&stage: &usize| self.sea.fights_for(stage).any(|other| other == kind);
            let stage = (0..self.route.len()).find(may_have)?;
            // The problems' own places are in a map that nobody has written.
            let trial =
                self.lay_out(stage, 0, fight, Location::OpenWater).map_err(ValidationError::new);
            Some(trial.of(format!("the fight \"{name}\"")).under(name).under("fights"))
        })
    }

    fn check_hazards(&self) -> Checked {
        let wanted: usize = self.sea.hazards.iter().map(|hazard| usize::from(hazard.count)).sum();
        if wanted == 0 {
            return Ok(());
        }
        let placed = self.trials().flatten().map(|game| {
            game.scenario().map.bodies.iter().filter(|body| body.fort.is_none()).count()
        });
        match placed.max() {
            Some(most) if most < wanted => {
                let cause = format!(
                    "only about {most} of these {wanted} hazards find room in a battle; lower \"count\""
                );
                Err(ValidationError::new(cause).under("hazards"))
            }
            _ => Ok(()),
        }
    }

    fn check_distances(&self) -> Checked {
        let (mut doubts, mut before) = (Vec::new(), vec![self.home]);
        for (stage, offers) in self.route.iter().enumerate() {
            for (place, (offer, name)) in offers.iter().zip(&self.sea.stages[stage]).enumerate() {
                let distances = before.iter().map(|&at| kilometres_between(at, offer.at));
                let kilometres = distances.fold(f64::MAX, f64::min);
                if kilometres < FAR || name.contains(',') {
                    continue;
                }
                let namesakes = atlas::find_namesakes(name).unwrap_or_default();
                let Some(town) = namesakes.iter().find(|town| town.at == offer.at) else {
                    continue;
                };
                let cause = format!(
                    "the nearest \"{name}\" in the atlas is {kilometres:.0} km from the stage before; \
                     name another port, or write \"{town}\" if that is the one"
                );
                doubts.push(Err::<(), _>(ValidationError::new(cause)).under(place).under(stage));
            }
            before = offers.iter().map(|offer| offer.at).collect();
        }
        every(doubts).map(drop).under("stages")
    }
}
