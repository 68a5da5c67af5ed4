//! A match's turns, run together to be shown at any instant.

use super::direction::ShownTurn;
use super::draw::{Playing, RenderState};
use crate::game::Game;
use crate::sim::{Tick, TurnLog};

pub struct Playback {
    pub game: Game,
    /// The instant on screen, in turns from the match's start.
    position: f32,
    /// The turn on screen, by index.
    shown: Option<(usize, TurnLog)>,
    /// The turn before it, whose smoke still hangs.
    previous: Option<TurnLog>,
}

impl Playback {
    pub fn new(game: Game) -> Self {
        Self { game, position: 0.0, shown: None, previous: None }
    }

    pub fn position(&self) -> f32 {
        self.position
    }

    pub fn length(&self) -> f32 {
        self.game.turns_played() as f32
    }

    /// The turn on screen, and its index.
    pub fn shown(&self) -> Option<&(usize, TurnLog)> {
        self.shown.as_ref()
    }

    pub fn previous(&self) -> Option<&TurnLog> {
        self.previous.as_ref()
    }

    /// Goes to an instant, and says whether that brought another turn on screen.
    pub fn seek(&mut self, position: f32) -> bool {
        self.position = position.clamp(0.0, self.length());
        let Some(last) = self.game.turns_played().checked_sub(1) else { return false };
        let index = (self.position as usize).min(last);
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == index) {
            return false;
        }
        let replaced = self.shown.replace((index, self.game.replay(index)));
        self.previous = match replaced {
            Some((shown, log)) if shown + 1 == index => Some(log),
            _ => index.checked_sub(1).map(|before| self.game.replay(before)),
        };
        true
    }

    pub fn shown_turn(&self) -> Option<ShownTurn<'_>> {
        let RenderState { scenario, start, playing, .. } = self.render_state();
        let (_, log) = self.shown.as_ref()?;
        Some(ShownTurn { scenario, start, log, seconds: playing?.seconds })
    }

    pub fn render_state(&self) -> RenderState<'_> {
        let index = self.shown.as_ref().map_or(0, |(index, _)| *index);
        let seconds = (self.position - index as f32) * Tick::LAST.seconds();
        RenderState {
            scenario: self.game.scenario(),
            start: &self.game.after(index).snapshot,
            playing: self.shown.as_ref().map(|(_, log)| Playing::of(log, seconds)),
            before: self
                .previous
                .as_ref()
                .map(|log| Playing::of(log, seconds + Tick::LAST.seconds())),
        }
    }
}
