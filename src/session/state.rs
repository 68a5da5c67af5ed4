//! What a session holds. Nothing outside this folder can reach it.

use super::command::Command;
use super::event::SessionEvent;
use super::lesson::Lesson;
use super::lesson_deeds::Evidence;
use super::network::Network;
use super::watch::MapWatch;
use crate::duel::Duel;
use crate::files;
use crate::game::{Controller, Game};
use crate::planning::{Hint, HintSearch, Planner, Tools};
use crate::predict::Job;
use crate::record::Saver;
use crate::scenario::TeamId;
use crate::sim::{OpenOrders, Orders, Snapshot, TurnLog};
use crate::text::limits::RECORD_BYTES;
use std::path::PathBuf;

pub struct Session {
    /// The game is a turn ahead of the screen while that turn is playing.
    pub(super) contest: Contest,
    pub(super) phase: Phase,
    /// The open captains fix their next orders while a turn is shown.
    pub(super) fixing: Option<Job<OpenOrders>>,
    /// This is the plan of the team whose side of things is on screen. It stays while its turn is shown.
    pub(super) planner: Planner,
    pub(super) tools: Tools,
    /// The turn on screen starts from this state, which is as that team sees it.
    pub(super) seen: Snapshot,
    pub(super) last_turn: Option<LastTurn>,
    pub(super) lesson: Lesson,
    pub(super) saver: Saver,
    /// Whether the computer's orders were sealed before the seats were changed.
    pub(super) was_sealed: bool,
    pub(super) network: Network,
    pub(super) watch: Option<MapWatch>,
    pub(super) voyage: Option<OnVoyage>,
    /// If the battle is an officer's trial, this is the file of the voyage that it leads back to.
    pub(super) tried_for: Option<PathBuf>,
    /// So many turns are still to be played without asking, while nothing happens.
    pub(super) playing_on: u8,
    /// These commands came in a turn's last moment, and wait for the next to be planned.
    pub(super) early: Vec<Command>,
    /// Whether the battle is fought on a map that is being edited.
    pub(super) is_from_the_editor: bool,
    pub(super) hinting: Hinting,
    /// Only a result that is reached here earns stars, and not that of a record which is opened.
    pub(super) may_earn_stars: bool,
    pub(super) events: Vec<SessionEvent>,
}

pub(super) enum Contest {
    /// People at this screen and the computer command all the fleets.
    Local(Box<Game>),
    Duel(Box<Duel>),
}

pub(super) enum Phase {
    /// The match has just been opened, and its open captains are fixing their orders.
    Opening(Job<OpenOrders>),
    /// In hot seat, plans are hidden until the next player is ready.
    HandingOver(Gathering),
    Planning(Gathering),
    /// Every player here has given orders, and the captains have not finished.
    Thinking(Gathering),
    AwaitingRemote,
    /// The turn is being worked out.
    Resolving(Job<(Game, TurnLog)>),
    /// The game's last turn is on screen, so many seconds in.
    Playing {
        log: Box<TurnLog>,
        seconds: f32,
    },
    Over,
}

/// How the hint stands in the turn that is being planned.
#[derive(Default)]
pub(super) enum Hinting {
    #[default]
    Idle,
    Seeking(HintSearch),
    Found {
        hint: Hint,
        is_shown: bool,
    },
    /// The mission's own hint is being shown.
    Written,
}

/// A turn's orders, as they come in.
pub(super) struct Gathering {
    /// These players come after the present one.
    pub waiting: Vec<TeamId>,
    pub given: Orders,
    /// The captains plan while the players do.
    pub thinking: Job<Orders>,
}

/// The last turn that was shown to its end, as the team on screen sees it.
pub struct LastTurn {
    pub start: Snapshot,
    pub log: TurnLog,
    pub seconds_since: f32,
}

/// The voyage that a battle belongs to.
pub struct OnVoyage {
    pub reward: u32,
    /// A win earns this much more if the second aim is met.
    pub bonus: u32,
    pub path: PathBuf,
    /// The last battle has no price, since a retreat from it loses the voyage.
    pub price_of_retreat: Option<u32>,
    /// A retreat also lets the pursuer gain so many days.
    pub days_for_retreat: u8,
}

impl Contest {
    pub fn game(&self) -> &Game {
        match self {
            Self::Local(game) => game,
            Self::Duel(duel) => duel.game(),
        }
    }

    pub fn duel(&self) -> Option<&Duel> {
        match self {
            Self::Local(_) => None,
            Self::Duel(duel) => Some(duel),
        }
    }

    pub fn duel_mut(&mut self) -> Option<&mut Duel> {
        match self {
            Self::Local(_) => None,
            Self::Duel(duel) => Some(duel),
        }
    }

    /// The state after so many turns, without what a team may not know. A duellist's record holds
    /// the orders that the other player has played, so she may know those.
    pub fn seen_after(&self, turns: usize, team: TeamId) -> Snapshot {
        match self {
            Self::Local(game) => game.after(turns).snapshot.seen_by(team, game.scenario()),
            Self::Duel(duel) => duel.game().after(turns).snapshot.clone(),
        }
    }
}

impl Session {
    /// Gives what has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<SessionEvent> {
        std::mem::take(&mut self.events)
    }

    /// Only tests may see the whole truth.
    #[cfg(test)]
    pub fn game(&self) -> &Game {
        self.contest.game()
    }

    /// Lets a test give any orders at all, even those that no control would.
    #[cfg(test)]
    pub fn amend_plan(&mut self, orders: &Orders) {
        self.planner.change(|draft| draft.amend(orders));
    }

    /// Waits for the work on other threads, so that a test's next frame finds it done.
    #[cfg(test)]
    pub fn wait_for_jobs(&mut self) {
        self.finish();
        self.tools.wait_for_jobs();
        if let Phase::Planning(turn) | Phase::HandingOver(turn) = &self.phase {
            turn.thinking.wait();
        }
        if let Some(job) = &self.fixing {
            job.wait();
        }
        match &self.hinting {
            Hinting::Seeking(HintSearch::Reading(job)) => job.wait(),
            Hinting::Seeking(HintSearch::Weighing(job)) => job.wait(),
            Hinting::Idle | Hinting::Found { .. } | Hinting::Written => {}
        }
    }

    /// The file from which this match can be gone on with. A voyage's battle is reached by its voyage.
    pub fn bookmark(&self) -> Option<PathBuf> {
        let voyage = self.voyage.as_ref().map(|voyage| &voyage.path).or(self.tried_for.as_ref());
        voyage.or(self.saver.latest_path.as_ref()).cloned()
    }

    /// The bookmark, if there is something to go on with, and every turn so far is on the disk.
    pub fn saved_in(&self) -> Option<PathBuf> {
        let goes_on = self.voyage.is_some() || !self.contest.game().is_over();
        self.bookmark().filter(|path| goes_on && self.saver.is_safe() && files::is_file(path))
    }

    /// The save of a duel that has gone on elsewhere. It cannot go on from here, as other matches do.
    pub fn newer_duel(&self) -> Option<PathBuf> {
        let path = self.contest.duel().and(self.saver.overtaken_file())?;
        // A save that is tried again may only repeat what was there.
        (files::read_bytes(path, RECORD_BYTES) != self.record()).then(|| path.to_owned())
    }

    /// The match as it is saved.
    pub fn record(&self) -> Option<Vec<u8>> {
        self.contest.game().to_bytes().ok()
    }

    pub(super) fn save(&mut self) {
        self.saver.save(self.contest.game());
    }

    /// A lesson waits while a drag is under way, so that its words do not change under the player's hand.
    pub(super) fn advance_lesson(&mut self) {
        if self.is_over() || self.planner.has_unsettled_changes() {
            return;
        }
        let evidence = Evidence {
            game: self.contest.game(),
            planner: &self.planner,
            tools: &self.tools,
            turns_shown: self.turns_shown(),
        };
        self.lesson.advance(&evidence);
    }

    /// Counts the turns that have been shown to their end.
    pub(super) fn turns_shown(&self) -> usize {
        self.contest.game().turns_played() - usize::from(self.is_playing())
    }

    pub(super) fn is_planning(&self) -> bool {
        matches!(self.phase, Phase::Planning(_))
    }

    pub(super) fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    pub(super) fn is_hot_seat(&self) -> bool {
        self.contest.game().players().count() > 1
    }

    /// Whether nobody else's time or trust is at stake.
    pub(super) fn is_solo(&self) -> bool {
        !self.is_hot_seat() && self.contest.duel().is_none()
    }

    /// The team on screen may have no player, if only the computer is left.
    pub(super) fn is_planned_here(&self) -> bool {
        self.is_planning() && self.contest.game().controller(self.planner.team) == Controller::Here
    }

    /// Whether the selected ship takes orders, or guesses. An enemy whose orders are open takes neither.
    pub(super) fn takes_orders(&self) -> bool {
        let ship = self.planner.selected();
        self.is_planned_here()
            && self.seen.ship(ship).is_fighting()
            && (self.planner.is_ours(ship) || self.planner.is_sealed(ship))
    }
}
