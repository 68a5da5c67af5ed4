//! The battle's one hint: asking for it, waiting for it, and paying for it once it is found.

use super::event::SessionEvent;
use super::state::{Contest, Hinting, Session};
use crate::planning::{HintSearch, Notice};
use std::ops::ControlFlow;

impl Session {
    /// Only one person who plays the computer has a hint, and only while she plans.
    fn allows_a_hint(&self) -> bool {
        self.is_solo() && self.is_planned_here()
    }

    /// Spends nothing. It has the price named, or hides or shows a hint that this turn has had. A
    /// mission's own hint holds in every turn.
    pub(super) fn ask_about_hint(&mut self) {
        if !self.allows_a_hint() {
            return;
        }
        let game = self.contest.game();
        match &mut self.hinting {
            Hinting::Found { is_shown, .. } => *is_shown = !*is_shown,
            Hinting::Seeking(_) => {}
            Hinting::Written => self.hinting = Hinting::Idle,
            Hinting::Idle if game.hinted && game.written_hint().is_some() => {
                self.hinting = Hinting::Written;
            }
            Hinting::Idle if game.hinted => {
                self.tools.tell(Notice::HintIsSpent, &self.planner);
            }
            Hinting::Idle => self.events.push(SessionEvent::HintOffered),
        }
    }

    pub(super) fn seek_hint(&mut self) {
        let game = self.contest.game();
        let is_idle = matches!(self.hinting, Hinting::Idle);
        if !self.allows_a_hint() || !is_idle || game.hinted {
            return;
        }
        if game.written_hint().is_some() {
            self.hinting = Hinting::Written;
            self.spend_hint();
        } else {
            let search = HintSearch::start(game.recent_turns(), self.planner.team);
            self.hinting = Hinting::Seeking(search);
            self.tools.is_seeking_hint = true;
        }
    }

    /// A hint is spent, and that is saved, in the moment that one is found.
    pub(super) fn attend_hint(&mut self) {
        self.hinting = match std::mem::take(&mut self.hinting) {
            Hinting::Seeking(search) => match search.advance(&self.planner) {
                ControlFlow::Continue(search) => Hinting::Seeking(search),
                ControlFlow::Break(Some(hint)) => {
                    self.spend_hint();
                    if let Some(&(ship, _)) = hint.changes.first() {
                        self.planner.select(ship);
                    }
                    Hinting::Found { hint, is_shown: true }
                }
                ControlFlow::Break(None) => {
                    self.tools.tell(Notice::NoBetterPlan, &self.planner);
                    Hinting::Idle
                }
            },
            unchanged => unchanged,
        };
        self.tools.is_seeking_hint = matches!(self.hinting, Hinting::Seeking(_));
    }

    fn spend_hint(&mut self) {
        if let Contest::Local(game) = &mut self.contest {
            game.hinted = true;
        }
        self.save();
    }
}
