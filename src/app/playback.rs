//! A match's turns, run together to be shown at any instant.

use super::direction::ShownTurn;
use super::draw::{Playing, RenderState};
use super::pace::overrun;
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
    /// The seconds past the match's end for which its last losses have been watched.
    lingered: f32,
}

impl Playback {
    pub fn new(game: Game) -> Self {
        Self { game, position: 0.0, shown: None, previous: None, lingered: 0.0 }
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
        if self.position < self.length() {
            self.lingered = 0.0;
        }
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

    /// At the match's end, lets its last losses go down for so many seconds. Says whether they have.
    pub fn linger(&mut self, seconds: f32) -> bool {
        let overrun = self.shown.as_ref().map_or(0.0, |(_, log)| overrun(&log.events));
        self.lingered = (self.lingered + seconds).min(overrun);
        self.lingered >= overrun
    }

    pub fn shown_turn(&self) -> Option<ShownTurn<'_>> {
        let RenderState { scenario, start, playing, .. } = self.render_state();
        let (_, log) = self.shown.as_ref()?;
        Some(ShownTurn { scenario, start, log, seconds: playing?.seconds })
    }

    pub fn render_state(&self) -> RenderState<'_> {
        if self.lingered > 0.0
            && let Some((_, log)) = &self.shown
        {
            let before = Some(Playing::of(log, Tick::LAST.seconds() + self.lingered));
            return RenderState {
                scenario: self.game.scenario(),
                start: &log.end,
                playing: None,
                before,
            };
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::*;
    use crate::sim::Course;
    use serde_json::json;

    #[test]
    fn a_ship_that_is_lost_late_in_the_last_turn_is_seen_to_go_down() {
        let tern = with(ship("tern", "sloop", [500.0, 500.0], 90.0, 13.0), json!({"hull": 1}));
        let rock = body("rock", "static", [540.0, 500.0], [0.0, 0.0], json!([slab(4.0, 80.0)]));
        let mut game = game(json!({"ships": [tern], "bodies": [rock]}));
        game.advance(order(FIRST, Course::Hold));
        let mut playback = Playback::new(game);
        let settled = |playback: &Playback| playback.render_state().ship_view(FIRST).settled;
        playback.seek(1.0);
        let at_the_end = settled(&playback);
        assert!(!playback.linger(0.1) && playback.linger(3.0));
        assert!(settled(&playback) > at_the_end);
        playback.seek(0.0);
        assert_eq!(settled(&playback), 0.0);
    }
}
