//! Finding what a sea's author may not have meant. None of it stops a voyage.

use super::state::Voyage;
use crate::import::atlas::{self, Town, kilometres_between};
use crate::text::{Check, Checked, Problems, ValidationError};
use glam::DVec2;

/// A town that is given no country is in doubt if it is this many kilometres from the stage before.
const FAR: f64 = 2000.0;

impl Voyage {
    /// Gives each warning as a problem, so that it can be placed in the sea's file.
    pub fn sea_warnings(&self) -> Checked {
        self.check_room_for_hazards().also(self.check_distances())
    }

    /// The towns of the route that were chosen from among namesakes.
    pub fn chosen_namesakes(&self) -> Vec<&'static Town> {
        let mut places = vec![(&self.sea.home, self.home)];
        for (name, offer) in self.sea.stages.iter().flatten().zip(self.route.iter().flatten()) {
            places.push((name, offer.at));
        }
        let mut chosen = Vec::new();
        for (name, at) in places {
            let namesakes = atlas::find_namesakes(name).unwrap_or_default();
            if namesakes.len() > 1
                && !has_country(name)
                && let Some(town) = namesakes.into_iter().find(|town| town.at == at)
            {
                chosen.push(town);
            }
        }
        chosen
    }

    fn check_room_for_hazards(&self) -> Checked {
        let wanted: usize = self.sea.hazards.iter().map(|hazard| usize::from(hazard.count)).sum();
        if wanted == 0 {
            return Ok(());
        }
        let placed = self.sample_battles().into_iter().flatten().map(|game| {
            game.scenario().map.bodies.iter().filter(|body| body.fort.is_none()).count()
        });
        if let Some(most) = placed.max()
            && most < wanted
        {
            let cause = format!(
                "only about {most} of these {wanted} hazards find room in a battle; lower \"count\""
            );
            return Err(ValidationError::new(cause).under("hazards"));
        }
        Ok(())
    }

    fn check_distances(&self) -> Checked {
        let mut problems = Problems::default();
        let mut stage_before = vec![self.home];
        for (stage, offers) in self.route.iter().enumerate() {
            for (index, (offer, name)) in offers.iter().zip(&self.sea.stages[stage]).enumerate() {
                let distance = check_distance(name, offer.at, &stage_before);
                problems.note(distance.under(index).under(stage));
            }
            stage_before = offers.iter().map(|offer| offer.at).collect();
        }
        problems.finish().under("stages")
    }
}

/// Checks that the town which `name` was taken to mean is near one of the stage before.
fn check_distance(name: &str, at: DVec2, stage_before: &[DVec2]) -> Checked {
    let distances = stage_before.iter().map(|&other| kilometres_between(other, at));
    let kilometres = distances.fold(f64::MAX, f64::min);
    if kilometres < FAR || has_country(name) {
        return Ok(());
    }
    let namesakes = atlas::find_namesakes(name).unwrap_or_default();
    let Some(town) = namesakes.iter().find(|town| town.at == at) else { return Ok(()) };
    Err(ValidationError::new(format!(
        "the nearest \"{name}\" in the atlas is {kilometres:.0} km from the stage before; \
         name another port, or write \"{town}\" if that is the one"
    )))
}

/// A town's country is written after a comma.
fn has_country(name: &str) -> bool {
    name.contains(',')
}
