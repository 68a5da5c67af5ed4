//! The few seconds of a battle that are played again at its end.

use crate::game::{Game, Highlight};
use crate::predict::Cancel;
use crate::report::fates;
use crate::sim::{Snapshot, Tick, TurnLog};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct BestMoment {
    pub highlight: Highlight,
    pub caption: String,
    /// The turn in which it happens, with those before and after it that were played. Each has its
    /// first state.
    pub turns: Vec<(Snapshot, TurnLog)>,
    /// When it happens, in seconds from the start of the first of those turns.
    pub seconds: f32,
}

impl BestMoment {
    pub(super) fn of(game: &Game, cancel: &Cancel) -> Option<Self> {
        let (index, highlight) = game.best_highlight(cancel)?;
        let indices = index.saturating_sub(1)..(index + 2).min(game.turns_played());
        let number = game.after(index + 1).snapshot.turn;
        Some(Self {
            highlight,
            caption: fates::caption(number, &highlight, game.scenario()),
            seconds: highlight.tick.after_turns(index - indices.start).seconds(),
            turns: indices.map(|at| (game.after(at).snapshot.clone(), game.replay(at))).collect(),
        })
    }

    /// The index among `turns` of the one that is playing after so many seconds, and the seconds
    /// into it. After the last turn the index is one past the end, and the seconds run on.
    pub fn turn_at(&self, seconds: f32) -> (usize, f32) {
        let index = ((seconds / Tick::LAST.seconds()) as usize).min(self.turns.len());
        (index, seconds - Tick(0).after_turns(index).seconds())
    }
}
