//! The replay screen: a recorded match as one continuous battle.

use super::camera::Camera;
use super::draw::{Moment, Pen, Playing, effects};
use super::hud::score::{self, Log};
use super::hud::{self, struck};
use super::navigator::Navigator;
use super::shell::{Next, Screen};
use super::theme;
use crate::content::{ShipId, TeamId};
use crate::game::Game;
use crate::sim::{Stage, Tick, TurnLog};
use egui::{Key, Ui};
use std::sync::Arc;

const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

pub struct Replay {
    game: Game,
    /// Turns from the match's start.
    position: f32,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// The turn on screen, by index.
    shown: Option<(usize, TurnLog)>,
    /// The turn before it, whose smoke still hangs.
    previous: Option<TurnLog>,
    followed: ShipId,
    navigator: Navigator,
    log: Log,
}

impl Replay {
    pub fn new(game: Game) -> Self {
        let followed = ShipId(0);
        let navigator = Navigator::new(
            game.scenario().map.size,
            game.snapshot_after(0).ship(followed).motion.position,
        );
        Self {
            game,
            position: 0.0,
            paused: false,
            speed: 1,
            shown: None,
            previous: None,
            followed,
            navigator,
            log: Log::default(),
        }
    }

    fn length(&self) -> f32 {
        self.game.turns_played() as f32
    }

    fn advance(&mut self, seconds: f32) {
        if !self.paused {
            self.position = (self.position + seconds * SPEEDS[self.speed] / Tick::LAST.seconds())
                .min(self.length());
            self.paused = self.position >= self.length();
        }
        let Some(last) = self.game.turns_played().checked_sub(1) else { return };
        let index = (self.position as usize).min(last);
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != index) {
            let replaced = self.shown.replace((index, self.game.replay(index)));
            self.previous = replaced.filter(|(shown, _)| shown + 1 == index).map(|(_, log)| log);
            self.log.forget_from(index as u32 + 1);
            if let Some(log) = &self.previous {
                self.log.add(log.end.turn, &log.events, self.game.scenario());
            }
        }
    }

    fn toggle(&mut self) {
        if self.position >= self.length() {
            self.position = 0.0;
        }
        self.paused = !self.paused;
    }

    fn moment(&self) -> Moment<'_> {
        let start = self.game.snapshot_after(self.shown.as_ref().map_or(0, |(index, _)| *index));
        let playing = self.shown.as_ref().map(|(index, log)| Playing {
            tracks: &log.tracks,
            events: &log.events,
            seconds: (self.position - *index as f32) * Tick::LAST.seconds(),
        });
        Moment { scenario: self.game.scenario(), start, playing }
    }

    fn take_keys(&mut self, ui: &Ui) {
        if struck(ui, Key::P) || struck(ui, Key::Space) {
            self.toggle();
        }
        if struck(ui, Key::Tab) {
            self.followed = ShipId((self.followed.0 + 1) % self.game.scenario().ships.len());
            self.navigator.seek();
        }
        let step = |back, on| isize::from(struck(ui, on)) - isize::from(struck(ui, back));
        self.speed = self
            .speed
            .saturating_add_signed(step(Key::OpenBracket, Key::CloseBracket))
            .min(SPEEDS.len() - 1);
        self.position =
            (self.position + step(Key::Comma, Key::Period) as f32).clamp(0.0, self.length());
    }

    fn show_controls(&mut self, ui: &mut Ui) {
        if let Some(version) = self.game.other_simulation() {
            let notice = format!(
                "Recorded with simulation version {version}, so ships may jump a little between turns."
            );
            ui.colored_label(theme::ALARM, notice);
        }
        ui.spacing_mut().slider_width = ui.available_width();
        let length = self.length();
        ui.add(
            egui::Slider::new(&mut self.position, 0.0..=length)
                .show_value(false)
                .trailing_fill(true),
        )
        .surrender_focus();
        ui.columns(SPEEDS.len(), |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                if hud::toggle(ui, &format!("{}×", SPEEDS[index]), index == self.speed, "Speed") {
                    self.speed = index;
                }
            }
        });
        if hud::plate(ui, if self.paused { "Play  (P)" } else { "Pause  (P)" }, None) {
            self.toggle();
        }
    }
}

impl Screen for Replay {
    fn frame(&mut self, ui: &mut Ui) -> Next {
        let stage = self.game.stage.clone();
        self.take_keys(ui);
        let keys = [
            ("P", "play or pause"),
            (", .", "turn back or on"),
            ("[ ]", "speed"),
            ("Tab", "next ship"),
            ("WASD", "pan"),
            ("Wheel", "zoom"),
            ("F", "follow"),
        ];
        hud::key_strip(ui, &keys);
        let turn = self.shown.as_ref().map_or(0, |(index, _)| index + 1);
        hud::side_panel(ui, &stage.scenario, &format!("Turn {turn} of {}", self.length()), |ui| {
            hud::footer(ui, |ui| self.show_controls(ui));
            score::show(
                ui,
                &stage.scenario,
                self.game.snapshot_after(self.position as usize),
                TeamId(0),
            );
            hud::card::show(ui, &stage.scenario, self.moment().look(self.followed), "", false);
            self.log.show(ui);
        });
        self.advance(ui.input(|input| input.unstable_dt).min(0.5));
        let followed = self.moment().pose(self.followed).position;
        self.navigator.update(ui, ui.available_rect_before_wrap(), followed, !self.paused);

        let (pen, moment) = (Pen::new(ui, &self.navigator.camera, &stage.scenario), self.moment());
        moment.draw_waters(&pen);
        moment.draw_things(&pen, None);
        if let Some(now) = moment.playing {
            let earlier = self.previous.as_ref().map_or(&[][..], |log| &log.events);
            effects::draw(&pen, earlier, now.seconds + Tick::LAST.seconds());
            effects::draw(&pen, now.events, now.seconds);
        }
        if !self.paused {
            ui.ctx().request_repaint();
        }
        None
    }

    fn backdrop(&self) -> Option<(&Arc<Stage>, &Camera)> {
        Some((&self.game.stage, &self.navigator.camera))
    }
}
