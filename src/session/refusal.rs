//! Which commands do not fit the moment, and why. None is passed over in silence.

use super::command::{Command, PlanEdit};
use super::state::{Phase, Session};
use crate::planning::{Notice, Refusal};

impl Session {
    pub(super) fn refuse(&mut self, refusal: Refusal) {
        self.tools.tell(Notice::Refused(refusal), &self.planner);
    }

    pub(super) fn refusal(&self, command: &Command) -> Option<Refusal> {
        match command {
            Command::Plan(edit) => self.why_no_edit(edit),
            Command::Play if self.is_under_way() => Some(Refusal::TurnIsPlaying),
            Command::PlayOn if !self.is_solo() => Some(Refusal::NoPlayingOnBetweenPeople),
            Command::AskAboutHint if !self.is_solo() => Some(Refusal::NoHintBetweenPeople),
            Command::PlayOn => self.why_not_planning(),
            Command::AskAboutHint => self.why_no_plan(),
            Command::UndoTurn => self.why_the_turn_stands(),
            Command::ReloadMap if !matches!(self.view().map_news(), Some(Ok(()))) => {
                Some(Refusal::MapIsUnchanged)
            }
            _ => None,
        }
    }

    pub fn why_not_planning(&self) -> Option<Refusal> {
        match self.phase {
            Phase::Planning(_) => None,
            Phase::AwaitingRemote => Some(Refusal::OrdersAreSent),
            Phase::Over => Some(Refusal::BattleIsOver),
            _ => Some(Refusal::TurnIsPlaying),
        }
    }

    /// Why the selected ship takes neither orders nor guesses, if she does not.
    pub fn why_no_orders(&self) -> Option<Refusal> {
        if self.takes_orders() {
            return None;
        }
        let ship = self.planner.selected();
        let her_reason = if self.seen.ship(ship).is_fighting() {
            Refusal::NotOursToOrder(ship)
        } else {
            Refusal::OutOfTheFight(ship)
        };
        Some(self.why_no_plan().unwrap_or(her_reason))
    }

    fn is_under_way(&self) -> bool {
        matches!(
            self.phase,
            Phase::Opening(_) | Phase::Thinking(_) | Phase::Resolving(_) | Phase::Playing { .. }
        )
    }

    fn why_no_plan(&self) -> Option<Refusal> {
        let has_no_player = (!self.is_planned_here()).then_some(Refusal::NoShipLeft);
        self.why_not_planning().or(has_no_player)
    }

    fn why_the_turn_stands(&self) -> Option<Refusal> {
        if self.voyage.is_some() {
            Some(Refusal::TurnStandsOnAVoyage)
        } else if !self.is_solo() {
            Some(Refusal::TurnStandsBetweenPeople)
        } else if self.is_under_way() {
            Some(Refusal::TurnIsPlaying)
        } else if self.turns_shown() == 0 {
            Some(Refusal::NoTurnYet)
        } else {
            None
        }
    }

    fn why_no_edit(&self, edit: &PlanEdit) -> Option<Refusal> {
        if let Some(refusal) = self.why_no_plan() {
            return Some(refusal);
        }
        let planner = &self.planner;
        let ship = planner.selected();
        match edit {
            PlanEdit::Undo => {
                let has_steps = planner.can_undo() || planner.has_unsettled_changes();
                (!has_steps).then_some(Refusal::NothingToUndo)
            }
            PlanEdit::Redo => (!planner.can_redo()).then_some(Refusal::NothingToRedo),
            PlanEdit::ClearGuesses | PlanEdit::GuessLikelyCourse if planner.is_foreseen() => {
                Some(Refusal::NothingToGuess)
            }
            PlanEdit::ClearGuesses => (!planner.has_guesses()).then_some(Refusal::NoGuesses),
            PlanEdit::GuessLikelyCourse if planner.is_ours(ship) => {
                Some(Refusal::GuessNeedsAnEnemy)
            }
            PlanEdit::ToggleFleet if !planner.is_ours(ship) => Some(Refusal::FleetNeedsOurShip),
            _ if !self.takes_orders() => self.why_no_orders(),
            PlanEdit::ToggleFleet if planner.fleet_in_the_fight().count() < 2 => {
                Some(Refusal::NoOtherShip)
            }
            PlanEdit::RemoveLastStop if planner.stops().len() < 2 => {
                Some(Refusal::NoWaypoint(ship))
            }
            _ => None,
        }
    }
}
