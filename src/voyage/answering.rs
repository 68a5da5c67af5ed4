//! Drawing the event that follows a battle, and meeting the terms of its answer.

use super::events::{Answer, Event, Term};
use super::random::{Purpose, random_for, shuffled};
use super::state::{BattleEnding, Step, Vessel, Voyage};
use crate::text::{Checked, ValidationError, ensure, every};

/// After a win at every stage whose number is a multiple of this, nothing happens.
const QUIET_STAGES: usize = 3;

impl Voyage {
    /// The event that waits for an answer, and its title.
    pub fn open_event(&self) -> Option<(&String, &Event)> {
        self.tables.events.get_key_value(self.event.as_ref()?)
    }

    /// Draws the event that follows a battle, from those that are new and whose every answer can be given.
    pub(super) fn draw_event(&mut self, ending: BattleEnding) {
        let is_defeat = ending != BattleEnding::Won;
        if !is_defeat && self.stage().is_multiple_of(QUIET_STAGES) {
            return;
        }
        let random = &mut random_for(self.seed, Purpose::Event { stage: self.stage() });
        let fits = |(title, event): &(&String, &Event)| {
            event.after_defeat == is_defeat
                && !self.past_events.contains(title)
                && event.answers.iter().all(|answer| self.allows_answer(answer).is_ok())
        };
        let drawn = shuffled(&self.tables.events, random).into_iter().find(fits);
        self.event = drawn.map(|(title, _)| title.clone());
    }

    /// What a term would mean now, in a few words, or else why it cannot be met.
    pub fn describe_term(&self, term: &Term) -> Checked<String> {
        Ok(match term {
            Term::Money(money) if *money < 0 => {
                let price = u32::from(money.unsigned_abs());
                ensure!(price <= self.purse, "you need {} more", price - self.purse);
                format!("Pay {price}")
            }
            Term::Money(money) => format!("Gain {money}"),
            Term::Days(days) => {
                let pursuer = &self.pursuit.as_ref().ok_or(unmet("nobody pursues you"))?.captain;
                let count = match days.unsigned_abs() {
                    1 => "a day".to_owned(),
                    count => format!("{count} days"),
                };
                let verb = if *days < 0 { "gains" } else { "loses" };
                format!("{pursuer} {verb} {count}")
            }
            Term::Ship(class) if self.is_full() => {
                format!("A {} joins you, so one ship must be sold", self.class(class)?.name)
            }
            Term::Ship(class) => format!("A {} joins you", self.class(class)?.name),
            Term::Officer => format!("The {} joins you", self.officer_met()?),
            Term::LoseOfficer => format!("The {} leaves you", self.officer_asked_for()?),
            Term::Refit => {
                let (ship, refit) = self.refit_found()?;
                format!("{} gets {refit}. {}", self.fleet[ship].name, self.sea.refits[&refit].about)
            }
            Term::Next(handicap) => handicap.words(),
        })
    }

    pub fn allows_answer(&self, answer: &Answer) -> Checked {
        every(answer.terms.iter().map(|term| self.describe_term(term))).map(drop)
    }

    /// Gives the open event the answer at this index.
    pub fn answer(&mut self, index: usize) -> Checked {
        let event = self.open_event().filter(|_| self.step() == Step::AnsweringEvent);
        let (title, event) = event.ok_or(unmet("there is nothing to answer"))?;
        let answer = event.answers.get(index).ok_or(unmet("there is no such answer"))?.clone();
        self.allows_answer(&answer)?;
        let title = title.clone();
        // Who leaves is settled first, so that it is the officer who was named.
        let (losses, others): (Vec<_>, Vec<_>) =
            answer.terms.iter().partition(|&term| *term == Term::LoseOfficer);
        for term in losses.into_iter().chain(others) {
            self.meet_term(term)?;
        }
        self.past_events.push(title);
        self.event = None;
        Ok(())
    }

    fn meet_term(&mut self, term: &Term) -> Checked {
        match *term {
            Term::Money(money) => self.purse = self.purse.saturating_add_signed(money.into()),
            Term::Days(days) => self.change_lead(days.into()),
            Term::Ship(ref class) => {
                let origin = format!("Joined off {}.", self.port());
                self.fleet.push(Vessel::new(self.unused_ship_name(), class, origin));
            }
            Term::Officer => {
                let officer = self.officer_met()?;
                self.post(&officer, self.berth_for(&officer));
            }
            Term::LoseOfficer => {
                let officer = self.officer_asked_for()?;
                self.unpost(&officer);
                self.officers.departed.push(officer);
            }
            Term::Refit => {
                let (ship, refit) = self.refit_found()?;
                self.fleet[ship].refits.push(refit);
            }
            Term::Next(handicap) => self.handicaps.push(handicap),
        }
        Ok(())
    }

    /// The officer who would join the fleet by this stage's event.
    pub fn officer_met(&self) -> Checked<String> {
        let officers = self.shuffled_officers(Purpose::EventsOfficer { stage: self.stage() });
        officers.into_iter().find(|it| self.is_stranger(it)).ok_or(unmet("nobody is left to join"))
    }

    fn officer_asked_for(&self) -> Checked<String> {
        self.our_officers().last().cloned().ok_or(unmet("you have no officer"))
    }

    /// The ship, and the refit that she would get.
    fn refit_found(&self) -> Checked<(usize, String)> {
        let random = &mut random_for(self.seed, Purpose::EventsRefit { stage: self.stage() });
        let refits = shuffled(self.sea.refits.keys(), random);
        for ship in 0..self.fleet.len() {
            if let Some(&refit) = refits.iter().find(|it| self.check_refit(ship, it).is_ok()) {
                return Ok((ship, refit.clone()));
            }
        }
        Err(unmet("no ship has room for a refit"))
    }
}

fn unmet(cause: &str) -> ValidationError {
    ValidationError::new(cause)
}
