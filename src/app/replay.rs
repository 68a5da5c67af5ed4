//! The replay screen: a recorded match as one continuous battle.

use super::camera::Camera;
use super::desk::Desk;
use super::draw::Pen;
use super::hud::minimap::Minimap;
use super::hud::score::{self, Log};
use super::hud::{self, Asked};
use super::keys::{Action, struck};
use super::menu::Menu;
use super::navigator::Navigator;
use super::reel::Reel;
use super::shell::{Next, Screen};
use super::theme;
use super::widgets::{self, Plate};
use crate::content::{ShipId, TeamId};
use crate::game::Game;
use crate::sim::{Stage, Tick};
use egui::{Key, Ui};
use std::sync::Arc;

const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

pub struct Replay {
    reel: Reel,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    followed: ShipId,
    navigator: Navigator,
    minimap: Minimap,
    log: Log,
}

impl Replay {
    pub fn new(game: Game) -> Self {
        let followed = ShipId(0);
        let start = game.snapshot_after(0).ship(followed).motion.position;
        let navigator = Navigator::new(game.scenario().map.size, start);
        let (minimap, log) = Default::default();
        Self { reel: Reel::new(game), paused: false, speed: 1, followed, navigator, minimap, log }
    }

    fn seek(&mut self, position: f32) {
        if self.reel.seek(position) {
            let moment = self.reel.moment();
            self.log.forget_from(moment.start.turn + 1);
            moment
                .before
                .iter()
                .for_each(|turn| self.log.add(moment.start.turn, turn.events, moment.scenario));
        }
    }

    fn advance(&mut self, seconds: f32, desk: &Desk) {
        let seconds = seconds * SPEEDS[self.speed];
        self.seek(self.reel.position() + seconds / Tick::LAST.seconds());
        self.paused = self.reel.position() >= self.reel.length();
        let moment = self.reel.moment();
        for turn in [moment.before, moment.playing].into_iter().flatten() {
            desk.sound.hear(
                turn.events,
                turn.seconds - seconds..turn.seconds,
                &self.navigator.camera,
            );
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Play | Action::PlayOn => {
                self.seek(self.reel.position() % self.reel.length().max(1.0));
                self.paused ^= true;
            }
            Action::NextShip => {
                self.followed =
                    ShipId((self.followed.0 + 1) % self.reel.game.scenario().ships.len());
                self.navigator.seek();
            }
            Action::Slower => self.speed = self.speed.saturating_sub(1),
            Action::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Earlier => self.seek(self.reel.position() - 1.0),
            Action::Later => self.seek(self.reel.position() + 1.0),
            _ => self.navigator.perform(action),
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, asked: &mut Asked<'_>) {
        if let Some(version) = self.reel.game.other_simulation() {
            let notice = format!(
                "Recorded with simulation version {version}, so ships may jump a little between turns."
            );
            widgets::prose(ui, &notice, theme::sans(12.0), theme::ALARM, 3);
        }
        ui.spacing_mut().slider_width = ui.available_width();
        let mut position = self.reel.position();
        let slider = egui::Slider::new(&mut position, 0.0..=self.reel.length());
        ui.add(slider.show_value(false).trailing_fill(true)).surrender_focus();
        self.seek(position);
        ui.columns(SPEEDS.len(), |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                if Plate::small(&format!("{}×", SPEEDS[index]))
                    .key("")
                    .lit(index == self.speed)
                    .show(ui)
                {
                    self.speed = index;
                }
            }
        });
        if Plate::brass(if self.paused { "Play" } else { "Pause" })
            .key(asked.keys.name(Action::Play))
            .show(ui)
        {
            asked.actions.push(Action::Play);
        }
    }
}

impl Screen for Replay {
    fn frame(&mut self, ui: &mut Ui, desk: &mut Desk) -> Next {
        let (stage, keys) = (self.reel.game.stage.clone(), &desk.settings.keys);
        let asked = &mut Asked { keys, actions: keys.struck(ui) };
        let mut leaves = struck(ui, Key::Escape);
        hud::strip(ui, |ui| {
            leaves |= Plate::dark("Leave").key("Esc").show(ui);
            for action in
                [Action::Earlier, Action::Later, Action::Slower, Action::Faster, Action::NextShip]
            {
                asked.offer(ui, action, Plate::dark(action.about().label));
            }
        });
        let turn = (self.reel.position() + 1.0).floor().min(self.reel.length());
        hud::side_panel(
            ui,
            &stage.scenario,
            &format!("Turn {turn} of {}", self.reel.length()),
            |ui| {
                hud::footer(ui, |ui| self.show_controls(ui, asked));
                score::show(
                    ui,
                    &stage.scenario,
                    self.reel.game.snapshot_after(self.reel.position() as usize),
                    TeamId(0),
                );
                hud::card::show(
                    ui,
                    &stage.scenario,
                    self.reel.moment().look(self.followed),
                    "",
                    false,
                );
                self.log.show(ui);
            },
        );
        if !self.paused {
            self.advance(ui.input(|input| input.unstable_dt).min(0.5), desk);
        }
        let followed = self.reel.moment().pose(self.followed).position;
        self.navigator.update(ui, ui.available_rect_before_wrap(), followed, !self.paused);
        self.navigator.steer(ui, keys);
        if let Some(point) = self.minimap.show(ui, &self.reel.moment(), &self.navigator, asked) {
            self.navigator.look_at(point);
        }
        asked.actions.iter().for_each(|&action| self.perform(action));

        let (pen, moment) =
            (Pen::new(ui, &self.navigator.camera, &stage.scenario), self.reel.moment());
        moment.draw_waters(&pen);
        moment.draw_things(&pen, None, &[]);
        if !self.paused {
            ui.ctx().request_repaint();
        }
        leaves.then(|| Box::new(Menu::title()) as _)
    }

    fn backdrop(&self) -> Option<(&Arc<Stage>, &Camera)> {
        Some((&self.reel.game.stage, &self.navigator.camera))
    }
}
