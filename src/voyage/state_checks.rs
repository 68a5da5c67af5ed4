//! Checking a voyage that has been read from a file.

use super::commission::Rank;
use super::route::BattleOffer;
use super::sea::DANGERS;
use super::state::{OfficersAshore, Vessel, Voyage};
use crate::text::limits::within;
use crate::text::names::find;
use crate::text::{Check, Checked, Problems, ensure};

/// No fleet and purse are worth as much as this.
const MOST_STRENGTH: f32 = 1e10;

impl Voyage {
    pub fn check(&self) -> Checked {
        self.sea.check().under("sea")?;
        self.tables.check().under("tables")?;
        self.heavy_class().under("heavy_class").under("numbers").under("tables")?;
        within("known_strength", self.known_strength.unwrap_or(0.0), 0.0..=MOST_STRENGTH)?;
        within("rank", self.rank as f32, 0.0..=Rank::ladder().len() as f32 - 1.0)?;
        ensure!(self.route_fits_sea(), "its route does not fit its sea");
        ensure!(self.battles_fit_route(), "its battles do not fit its route");
        ensure!(!self.fleet.is_empty() || self.result().is_some(), "it has no ships");
        let mut problems = Problems::default();
        for (index, ship) in self.fleet.iter().enumerate() {
            problems.note(self.check_ship(ship).under(index));
        }
        problems.finish().under("fleet")?;
        self.check_names()
    }

    /// Checks that everyone and everything that the voyage names is in its tables.
    fn check_names(&self) -> Checked {
        let tables = &self.tables;
        let OfficersAshore { offered, waiting, prisoners, .. } = &self.officers;
        for officer in offered.iter().chain(waiting).chain(prisoners) {
            find("officer", officer, &tables.officers).under("officers")?;
        }
        if let Some(title) = &self.event {
            let event = find("event", title, &tables.events).under("event")?;
            let can_answer = event.answers.iter().any(|answer| self.allows_answer(answer).is_ok());
            ensure!(can_answer, "no answer can be given to its event");
        }
        if let Some(pursuit) = &self.pursuit {
            find("captain", &pursuit.captain, &tables.captains).under("pursuit")?;
        }
        for escaped in &self.escaped {
            find("captain", &escaped.captain, &tables.captains).under("escaped")?;
            self.class(&escaped.class).under("escaped")?;
        }
        for captain in self.route.iter().flatten().flat_map(|offer| &offer.captain) {
            find("captain", captain, &tables.captains).under("route")?;
        }
        Ok(())
    }

    fn route_fits_sea(&self) -> bool {
        /// No town is this many degrees from the atlas's origin.
        const OFF_THE_ATLAS: f64 = 400.0;
        let is_sound = |offer: &BattleOffer| {
            offer.danger < DANGERS
                && offer.at.abs().max_element() < OFF_THE_ATLAS
                && self.sea.fights.contains_key(&offer.fight)
        };
        self.route.len() == self.sea.stages.len()
            && self.route.iter().all(|offers| !offers.is_empty() && offers.iter().all(is_sound))
    }

    fn battles_fit_route(&self) -> bool {
        self.battles.iter().enumerate().all(|(stage, battle)| {
            let was_offered =
                self.route.get(stage).is_some_and(|offers| battle.choice < offers.len());
            let is_latest = stage + 1 == self.battles.len();
            was_offered && (battle.end.is_some() || is_latest)
        })
    }

    fn check_ship(&self, ship: &Vessel) -> Checked {
        let mut problems = Problems::default();
        problems.note(self.design(ship));
        problems.note(within("hull", ship.hull.into(), 1.0..=100.0));
        problems.note(within("rigging", ship.rigging.into(), 0.0..=100.0));
        problems.note(within("crew", ship.crew.into(), 0.0..=100.0));
        problems.finish()
    }
}
