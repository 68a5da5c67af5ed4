//! The replay screen: a recorded match as one continuous battle.

use super::camera::Camera;
use super::draw::{Moment, Pen, marks};
use super::hud::{self, struck};
use super::navigator::Navigator;
use super::shell::Screen;
use crate::content::ShipId;
use crate::game::Game;
use crate::sim::{Stage, Tick, TurnLog};
use egui::{Key, Ui};
use std::sync::Arc;

pub struct Replay {
    game: Game,
    /// Turns from the match's start.
    position: f32,
    paused: bool,
    /// The turn on screen, by index.
    shown: Option<(usize, TurnLog)>,
    navigator: Navigator,
}

impl Replay {
    pub fn new(game: Game) -> Self {
        let first = game.snapshot_after(0).ship(ShipId(0)).motion.position;
        let navigator = Navigator::new(game.scenario().map.size, first);
        Self { game, position: 0.0, paused: false, shown: None, navigator }
    }

    fn length(&self) -> f32 {
        self.game.turns_played() as f32
    }

    fn advance(&mut self, seconds: f32) {
        if !self.paused {
            self.position = (self.position + seconds / Tick::LAST.seconds()).min(self.length());
            self.paused = self.position >= self.length();
        }
        let Some(last) = self.game.turns_played().checked_sub(1) else { return };
        let index = (self.position as usize).min(last);
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != index) {
            self.shown = Some((index, self.game.replay(index)));
        }
    }

    fn toggle(&mut self) {
        if self.position >= self.length() {
            self.position = 0.0;
        }
        self.paused = !self.paused;
    }

    /// The turn on screen, and the seconds into it.
    fn playing(&self) -> Option<(&TurnLog, f32)> {
        let (index, log) = self.shown.as_ref()?;
        Some((log, (self.position - *index as f32) * Tick::LAST.seconds()))
    }

    fn moment(&self) -> Moment<'_> {
        let start = self.game.snapshot_after(self.shown.as_ref().map_or(0, |(index, _)| *index));
        let playing = self.playing().map(|(log, seconds)| (&log.tracks, seconds));
        Moment { scenario: self.game.scenario(), start, playing }
    }
}

impl Screen for Replay {
    fn frame(&mut self, ui: &mut Ui) {
        let stage = self.game.stage.clone();
        hud::key_strip(
            ui,
            &[("P", "play or pause"), ("Right-drag, WASD", "pan"), ("Wheel", "zoom")],
        );
        let turn = self.playing().map_or(0, |(log, _)| log.end.turn);
        hud::side_panel(ui, &stage.scenario, &format!("Turn {turn} of {}", self.length()), |ui| {
            hud::footer(ui, |ui| {
                let progress = self.position / self.length().max(1.0);
                let text = if self.paused { "Play  (P)" } else { "Pause  (P)" };
                if hud::plate(ui, text, Some(progress)) || struck(ui, Key::P) {
                    self.toggle();
                }
            });
        });
        self.advance(ui.input(|input| input.unstable_dt).min(0.5));
        let first = self.moment().pose(ShipId(0)).position;
        self.navigator.update(ui, ui.available_rect_before_wrap(), first, !self.paused);

        let pen = Pen::new(ui, &self.navigator.camera, &stage.scenario);
        self.moment().draw_waters(&pen);
        self.moment().draw_things(&pen, None);
        if let Some((log, seconds)) = self.playing() {
            marks::flashes(&pen, &log.events, seconds);
        }
        if !self.paused {
            ui.ctx().request_repaint();
        }
    }

    fn backdrop(&self) -> (&Arc<Stage>, &Camera) {
        (&self.game.stage, &self.navigator.camera)
    }
}
