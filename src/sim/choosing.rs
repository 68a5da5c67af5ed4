//! The choices that stand for a ship, and whether she can be given another as things are.

use super::choice::Choice;
use super::snapshot::{ShipState, Snapshot};
use crate::scenario::{Scenario, ShipId};
use crate::text::{Checked, ensure};

impl ShipState {
    /// Those that stand.
    pub fn choices(&self) -> impl Iterator<Item = Choice> + use<> {
        let always = [
            Choice::Target(self.target),
            Choice::Load(self.load),
            Choice::Sail(self.condition.sail),
            Choice::Anchor(self.condition.cable.is_some()),
            Choice::Grapple(self.grapple),
        ];
        always.into_iter().chain(self.mortar.map(Choice::Mortar))
    }
}

impl Snapshot {
    /// Whether she can carry it out now. The orders were written when things stood as in `then`,
    /// so one against an enemy who has since become a prize is no mistake. It is merely void.
    pub fn check_choice(
        &self,
        ship: ShipId,
        choice: Choice,
        then: &Self,
        scenario: &Scenario,
    ) -> Checked {
        choice.check(ship, scenario)?;
        if let Some(victim) = choice.victim() {
            ensure!(
                [self, then].iter().any(|state| state.are_enemies(ship, victim, scenario)),
                "she cannot {} \"{}\", who is on her own side; name an enemy",
                choice.key(),
                scenario.name_of(victim)
            );
        }
        ensure!(
            choice != Choice::Anchor(true)
                || self.ship(ship).condition.cable.is_some()
                || self.anchors_left(ship, scenario) > 0,
            "she has used all her anchors; leave out \"anchor\""
        );
        Ok(())
    }

    /// Whether giving it now would be neither a mistake nor void.
    pub fn allows(&self, ship: ShipId, choice: Choice, scenario: &Scenario) -> bool {
        self.check_choice(ship, choice, self, scenario).is_ok()
            && choice.victim().is_none_or(|victim| self.is_fighting(victim))
    }
}
