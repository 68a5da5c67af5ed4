//! What the team on screen may see of a session. Until the battle is over, it has no way to the
//! game, or to another team's sealed orders. In hot seat the other players look on at times: see
//! [`PlayerView::shows_plan`].

use super::lesson::LessonStep;
use super::remote::DuelView;
use super::state::{Hinting, LastTurn, OnVoyage, Phase, Session};
use super::summary::Summary;
use super::syllabus::Syllabus;
use crate::game::Seating;
use crate::import::Art;
use crate::map::Mission;
use crate::planning::{Hint, Planner, Tools};
use crate::scenario::{Scenario, TeamId};
use crate::sim::{Snapshot, TurnLog};
use crate::text::Diagnostic;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct PlayerView<'a>(&'a Session);

/// What a session is doing, or waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// In hot seat, plans are hidden until the next player is ready.
    HandingOver,
    Planning,
    /// Every player here has given orders, and the captains have not finished.
    Thinking,
    AwaitingRemote,
    /// A turn is on screen, so many seconds in, or is being worked out.
    UnderWay(f32),
    Over,
}

impl Session {
    pub fn view(&self) -> PlayerView<'_> {
        PlayerView(self)
    }
}

impl<'a> PlayerView<'a> {
    pub fn scenario(self) -> &'a Arc<Scenario> {
        &self.0.contest.game().stage.scenario
    }

    pub fn art(self) -> &'a Art {
        &self.0.contest.game().assets.art
    }

    pub fn mission(self) -> Option<&'a Mission> {
        self.0.contest.game().mission()
    }

    /// The seats, as long as others can be taken.
    pub fn changeable_seating(self) -> Option<Seating> {
        self.0.contest.game().changeable_seating().filter(|_| self.is_planning())
    }

    pub fn voyage(self) -> Option<&'a OnVoyage> {
        self.0.voyage.as_ref()
    }

    /// The voyage that the battle leads back to, if it is an officer's trial.
    pub fn tried_for(self) -> Option<&'a Path> {
        self.0.tried_for.as_deref()
    }

    pub fn duel(self) -> Option<DuelView<'a>> {
        self.0.duel_view()
    }

    /// The state that the turn on screen starts from, without the other teams' sealed orders.
    pub fn snapshot(self) -> &'a Snapshot {
        &self.0.seen
    }

    pub fn planner(self) -> &'a Planner {
        &self.0.planner
    }

    pub fn tools(self) -> &'a Tools {
        &self.0.tools
    }

    pub fn status(self) -> Status {
        match self.0.phase {
            Phase::HandingOver(_) => Status::HandingOver,
            Phase::Planning(_) => Status::Planning,
            Phase::Opening(_) | Phase::Thinking(_) => Status::Thinking,
            Phase::AwaitingRemote => Status::AwaitingRemote,
            Phase::Resolving(_) => Status::UnderWay(0.0),
            Phase::Playing { seconds, .. } => Status::UnderWay(seconds),
            Phase::Over => Status::Over,
        }
    }

    pub fn offers_undo_turn(self) -> bool {
        self.turns_shown() > 0 && self.is_solo() && self.voyage().is_none()
    }

    /// Whether the first planning since the match was opened has yet to begin.
    pub fn is_opening(self) -> bool {
        matches!(self.0.phase, Phase::Opening(_))
    }

    /// The turn that is being shown, and the seconds of it that have been.
    pub fn playing(self) -> Option<(&'a TurnLog, f32)> {
        match &self.0.phase {
            Phase::Playing { log, seconds } => Some((log, *seconds)),
            _ => None,
        }
    }

    pub fn last_turn(self) -> Option<&'a LastTurn> {
        self.0.last_turn.as_ref()
    }

    pub fn lesson_step(self) -> Option<LessonStep<'a>> {
        if self.is_over() { None } else { self.0.lesson.step() }
    }

    pub fn syllabus(self) -> Syllabus {
        self.0.lesson.syllabus
    }

    /// The hint that has been given for this turn, unless the player has hidden it.
    pub fn hint(self) -> Option<&'a Hint> {
        match &self.0.hinting {
            Hinting::Found { hint, is_shown: true } => Some(hint),
            _ => None,
        }
    }

    /// The mission's own hint, if it has been paid for and is not hidden.
    pub fn written_hint(self) -> Option<&'a str> {
        self.0.contest.game().written_hint().filter(|_| matches!(self.0.hinting, Hinting::Written))
    }

    pub fn has_written_hint(self) -> bool {
        self.0.contest.game().written_hint().is_some()
    }

    /// Whether a hint is to be had. A written one can be read again.
    pub fn has_hint_left(self) -> bool {
        let has_one = self.is_solo() && self.tried_for().is_none();
        has_one && !self.is_over() && (!self.0.contest.game().hinted || self.has_written_hint())
    }

    /// A battle has a summary once it has been shown to its end.
    pub fn summary(self) -> Option<Summary<'a>> {
        if self.is_over() { Summary::of(self.0.contest.game()) } else { None }
    }

    /// Whether the map has been saved since it was opened, or why what was saved is broken.
    pub fn map_news(self) -> Option<Result<(), &'a Diagnostic>> {
        let news = self.0.watch.as_ref()?.news()?;
        Some(news.as_ref().map(|_| ()))
    }

    /// Counts the turns that have been shown to their end.
    pub fn turns_shown(self) -> usize {
        self.0.turns_shown()
    }

    pub fn is_planning(self) -> bool {
        self.0.is_planning()
    }

    pub fn is_over(self) -> bool {
        self.0.is_over()
    }

    pub fn is_hot_seat(self) -> bool {
        self.0.is_hot_seat()
    }

    /// The one team that is played at this screen, unless there are several.
    pub fn only_player(self) -> Option<TeamId> {
        self.0.contest.game().only_player()
    }

    pub fn is_solo(self) -> bool {
        self.0.is_solo()
    }

    pub fn is_playing_on(self) -> bool {
        self.0.playing_on > 0
    }

    pub fn takes_orders(self) -> bool {
        self.0.takes_orders()
    }

    /// Whether the plan may be shown. In hot seat, everyone watches the turn together.
    pub fn shows_plan(self) -> bool {
        self.is_planning() || !(self.is_over() || self.is_hot_seat())
    }

    /// Whether the present player's orders are the last from this screen.
    pub fn is_last_planner(self) -> bool {
        match &self.0.phase {
            Phase::HandingOver(turn) | Phase::Planning(turn) => turn.waiting.is_empty(),
            _ => false,
        }
    }

    /// Whether the next frame will differ from this one, with no help from the player.
    pub fn is_busy(self) -> bool {
        match self.status() {
            Status::Planning => {
                self.is_playing_on()
                    || self.tools().is_busy()
                    || !self.planner().preview.is_complete()
            }
            Status::UnderWay(_) => true,
            _ => false,
        }
    }

    /// Whether something is awaited from another thread, the disk or another player.
    pub fn is_waiting(self) -> bool {
        let is_at_rest = self.is_planning() || self.is_over();
        !is_at_rest || !self.0.saver.is_safe() || self.tools().is_waiting()
    }

    pub fn is_being_saved(self) -> bool {
        self.0.saver.has_files()
    }

    /// Why the last save failed, if it did.
    pub fn save_trouble(self) -> Option<&'a Diagnostic> {
        self.0.saver.trouble.as_ref()
    }
}
