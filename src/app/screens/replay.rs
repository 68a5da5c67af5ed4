//! The replay screen: a recorded match as one continuous battle.

use crate::app::camera_controller::{CameraController, FramingKey};
use crate::app::context::AppContext;
use crate::app::draw::Pen;
use crate::app::framing::Subject;
use crate::app::hud::minimap::Minimap;
use crate::app::hud::{self, RequestedActions};
use crate::app::hud::{card::Card, log::Log, score};
use crate::app::keys::{Action, pressed};
use crate::app::playback::{Playback, pace};
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::game::Game;
use crate::scenario::{ShipId, TeamId};
use crate::sim::Tick;
use egui::{Key, Ui};

const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

pub struct Replay {
    playback: Playback,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    followed: ShipId,
    camera_controller: CameraController,
    minimap: Minimap,
    log: Log,
}

impl Replay {
    pub fn new(game: Game) -> Self {
        let camera_controller = CameraController::new(game.scenario().map.size);
        Self {
            playback: Playback::new(game),
            paused: false,
            speed: 1,
            followed: ShipId(0),
            camera_controller,
            minimap: Minimap::default(),
            log: Log::default(),
        }
    }

    /// The log has every turn that has been shown to its end.
    fn seek(&mut self, position: f32) {
        let was_over = self.is_over();
        let is_another_turn = self.playback.seek(position);
        if !is_another_turn && was_over == self.is_over() {
            return;
        }
        self.log.forget_from(self.playback.render_state().start.turn + 1);
        if let Some(previous) = self.playback.previous() {
            self.log.add(&self.playback.game, previous);
        }
        if self.is_over()
            && let Some((_, last)) = self.playback.shown()
        {
            self.log.add(&self.playback.game, last);
        }
    }

    /// The ship that is followed, or the next if she has not arrived by the turn on screen.
    fn followed(&self) -> ShipId {
        self.ship_from(self.followed)
    }

    /// The first ship at sea from this one on, going round to the start of the list.
    fn ship_from(&self, first: ShipId) -> ShipId {
        let ships = self.playback.render_state().ships();
        ships.min_by_key(|&id| id < first).unwrap_or(self.followed)
    }

    fn is_over(&self) -> bool {
        self.playback.position() >= self.playback.length()
    }

    fn advance(&mut self, seconds: f32, context: &AppContext) {
        let mut seconds = seconds * SPEEDS[self.speed];
        if !context.settings.reduced_motion
            && let Some(now) = self.playback.render_state().playing
        {
            seconds *= pace(now.events, now.seconds);
        }
        self.seek(self.playback.position() + seconds / Tick::LAST.seconds());
        self.paused = self.is_over();
        let moment = self.playback.render_state();
        for turn in [moment.before, moment.playing].into_iter().flatten() {
            context.sound.hear(
                turn.events,
                turn.seconds - seconds..turn.seconds,
                &self.camera_controller.camera,
            );
        }
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Play | Action::PlayOn => {
                // At the end, this starts the replay again.
                self.seek(self.playback.position() % self.playback.length().max(1.0));
                self.paused = !self.paused;
            }
            Action::NextShip => {
                self.followed = self.ship_from(ShipId(self.followed().0 + 1));
                self.camera_controller
                    .seek(self.playback.render_state().pose(self.followed).position);
            }
            Action::Slower => self.speed = self.speed.saturating_sub(1),
            Action::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Earlier => self.seek(self.playback.position() - 1.0),
            Action::Later => self.seek(self.playback.position() + 1.0),
            _ => self.camera_controller.perform(action),
        }
    }

    fn show_actions(&self, ui: &mut Ui, asked: &mut RequestedActions<'_>) {
        let mut actions =
            vec![Action::Earlier, Action::Later, Action::Slower, Action::Faster, Action::NextShip];
        if !self.camera_controller.is_framing() {
            actions.push(Action::Follow);
        }
        for action in actions {
            asked.offer(ui, action, Button::dark(action.about().label));
        }
    }

    fn show_side_panel(&mut self, ui: &mut Ui, asked: &mut RequestedActions<'_>) {
        let stage = self.playback.game.stage.clone();
        let turn = (self.playback.position() + 1.0).floor().min(self.playback.length());
        let heading = format!("Turn {turn} of {}", self.playback.length());
        let state = self.playback.render_state().start.clone();
        hud::side_panel(ui, &stage.scenario, &state, &heading, |ui| {
            hud::footer(ui, |ui| self.show_controls(ui, asked));
            let last_whole_turn = self.playback.game.after(self.playback.position() as usize);
            score::show(ui, &stage.scenario, &last_whole_turn.snapshot, TeamId(0));
            Card::new(&stage.scenario, self.playback.render_state().ship_view(self.followed()))
                .show(ui);
            self.log.show(ui);
        });
    }

    fn frame_the_fight(&mut self, ui: &mut Ui) {
        let moment = self.playback.render_state();
        let shown = self.playback.shown();
        let framing_key = FramingKey {
            turn: shown.map_or(0, |(index, _)| *index),
            team: TeamId(0),
            is_playing: true,
            has_paths: shown.is_some(),
        };
        let turns = shown.map_or(&[][..], |(_, log)| std::slice::from_ref(log));
        let followed = self.followed();
        let subject = || Subject::fight(moment.scenario, moment.start, turns, followed);
        self.camera_controller.update(ui, ui.available_rect_before_wrap(), framing_key, subject);
    }

    fn show_controls(&mut self, ui: &mut Ui, asked: &mut RequestedActions<'_>) {
        if let Some(version) = self.playback.game.other_simulation() {
            let notice = format!("From simulation {version}: ships may jump between turns.");
            widgets::prose(ui, &notice, theme::sans(12.0), theme::FADED_INK, 2);
        }
        ui.spacing_mut().slider_width = ui.available_width();
        let mut position = self.playback.position();
        let slider = egui::Slider::new(&mut position, 0.0..=self.playback.length());
        ui.add(slider.show_value(false).trailing_fill(true)).surrender_focus();
        self.seek(position);
        ui.columns(SPEEDS.len(), |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                if Button::small(&format!("{}×", SPEEDS[index]))
                    .key("")
                    .lit(index == self.speed)
                    .show(ui)
                {
                    self.speed = index;
                }
            }
        });
        if Button::brass(if self.paused { "Play" } else { "Pause" })
            .key(asked.keys.name(Action::Play))
            .show(ui)
        {
            asked.actions.push(Action::Play);
        }
    }
}

impl Screen for Replay {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let keys = &context.settings.keys;
        let asked = &mut RequestedActions { keys, actions: keys.pressed(ui) };
        let mut leaves = pressed(ui, Key::Escape);
        hud::strip(ui, |ui| {
            leaves |= Button::dark("Leave").key("Esc").show(ui);
            self.show_actions(ui, asked);
        });
        self.show_side_panel(ui, asked);
        if !self.paused {
            self.advance(ui.input(|input| input.unstable_dt).min(0.5), context);
        }
        self.frame_the_fight(ui);
        self.camera_controller.steer(ui, Some(keys));
        let camera = &self.camera_controller.camera;
        if let Some(point) = self.minimap.show(ui, &self.playback.render_state(), camera) {
            self.camera_controller.look_at(point);
        }
        for &action in &asked.actions {
            self.perform(action);
        }

        let moment = self.playback.render_state();
        let pen = Pen::new(ui, &self.camera_controller.camera, &moment);
        moment.draw_waters(&pen);
        moment.draw_things(&pen);
        moment.draw_tags(&pen, None);
        if !self.paused {
            ui.ctx().request_repaint();
        }
        leaves.then_some(Destination::Title)
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        Some(Scenery::of(
            &self.playback.game,
            self.playback.render_state(),
            &self.camera_controller.camera,
        ))
    }
}
