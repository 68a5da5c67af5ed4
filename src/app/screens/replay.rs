//! The replay screen: a recorded match as one continuous battle.

use crate::app::camera_controller::{CameraController, FramingKey};
use crate::app::context::AppContext;
use crate::app::draw::labels::footprint;
use crate::app::draw::{Pen, health};
use crate::app::framing::Subject;
use crate::app::hud::card::Card;
use crate::app::hud::drawer;
use crate::app::hud::log::{self, Log};
use crate::app::hud::minimap::Minimap;
use crate::app::hud::overlay::{GAP, Overlay, plaque};
use crate::app::hud::scoreboard::Scoreboard;
use crate::app::hud::signs::{self, Sign};
use crate::app::hud::{RequestedActions, medallion, tip};
use crate::app::keys::{Action, pressed};
use crate::app::pace::{LONGEST_FRAME, pace};
use crate::app::playback::Playback;
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::widgets::is_bare;
use crate::app::widgets::{self, Button, Help};
use crate::game::Game;
use crate::scenario::{ShipId, TeamId};
use crate::sim::Tick;
use egui::{Align2, Key, Rect, Ui, UiBuilder, vec2};

const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];
/// The size of the bar of controls, in points.
const BAR: egui::Vec2 = vec2(520.0, 50.0);
/// Points of the bar's width that are kept for the speed's button.
const SPEED_ROOM: f32 = 46.0;

pub struct Replay {
    playback: Playback,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    followed: ShipId,
    /// The battle is seen from the side of whoever played it here, or else from the first fleet's.
    side: TeamId,
    camera_controller: CameraController,
    minimap: Minimap,
    log: Log,
}

impl Replay {
    pub fn new(game: Game) -> Self {
        let camera_controller = CameraController::new(game.scenario().map.size);
        let side = game.players().next().unwrap_or(TeamId(0));
        let ours = game.after(0).snapshot.fleet(side, game.scenario()).next();
        Self {
            side,
            playback: Playback::new(game),
            paused: false,
            speed: 1,
            followed: ours.unwrap_or(ShipId(0)),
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
        let ships: Vec<_> = self.playback.render_state().ships().collect();
        let next = ships.iter().find(|&&id| id >= self.followed);
        next.or(ships.first()).copied().unwrap_or(self.followed)
    }

    fn is_over(&self) -> bool {
        self.playback.position() >= self.playback.length()
    }

    fn advance(&mut self, seconds: f32, context: &AppContext) {
        let mut seconds = seconds * SPEEDS[self.speed];
        if !context.settings.reduced_motion {
            seconds *= pace(&self.playback.render_state());
        }
        if self.is_over() {
            self.paused = self.playback.linger(seconds);
        } else {
            self.seek(self.playback.position() + seconds / Tick::LAST.seconds());
        }
        let moment = self.playback.render_state();
        context.sound.hear_last(seconds, &moment, &self.camera_controller.camera);
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Play | Action::LookAhead => {
                if self.paused && self.is_over() {
                    self.seek(0.0);
                }
                self.paused = !self.paused;
            }
            Action::NextShip => self.follow_next_ship(),
            Action::Slower => self.speed = self.speed.saturating_sub(1),
            Action::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Earlier => self.seek(self.playback.position() - 1.0),
            Action::Later => self.seek(self.playback.position() + 1.0),
            _ => self.camera_controller.perform(action),
        }
    }

    /// After the last ship in the fight comes the first again.
    fn follow_next_ship(&mut self) {
        let followed = self.followed();
        let moment = self.playback.render_state();
        let fighting: Vec<_> =
            moment.ships().filter(|&id| moment.start.ship(id).is_fighting()).collect();
        let next = fighting.iter().find(|&&id| id > followed);
        self.followed = next.or(fighting.first()).copied().unwrap_or(followed);
        self.camera_controller.seek(moment.pose(self.followed).position);
    }

    fn show_scoreboard(&self, overlay: Overlay<'_>) {
        let game = &self.playback.game;
        let turn = (self.playback.position() + 1.0).floor().min(self.playback.length());
        let scoreboard = Scoreboard {
            is_trial: false,
            bonus: 0,
            scenario: game.scenario(),
            start: self.playback.render_state().start,
            standing: &game.after(self.playback.position() as usize).snapshot,
            team: self.side,
            player: game.only_player(),
            turn: format!("Turn {turn} of {}", self.playback.length()),
            assumption: None,
        };
        scoreboard.show(overlay, drawer::are_details_wanted(overlay.egui));
    }

    /// Says whether the player has asked to leave.
    fn show_top_right(&mut self, overlay: Overlay<'_>, asked: &mut RequestedActions<'_>) -> bool {
        let is_moved = !self.camera_controller.is_framing();
        let camera = &self.camera_controller.camera;
        if is_moved
            && let Some(point) = self.minimap.show(overlay, &self.playback.render_state(), camera)
        {
            self.camera_controller.look_at(point);
        }
        let first = usize::from(is_moved);
        let row = medallion::row(Align2::RIGHT_TOP, overlay.room.right_top(), first + 3);
        overlay.piece("top right", row, |ui| {
            let place = |index| medallion::place(row, index);
            if is_moved {
                asked.offer_sign(ui, place(0), Action::Follow, signs::frame, false);
            }
            asked.offer_sign(ui, place(first), Action::NextShip, signs::fleet, false);
            self.log.show(overlay, &log::show_handle(ui, place(first + 1)), |_| {});
            let leave = medallion::show(ui, place(first + 2), "Leave", signs::cross, false);
            leave.help_with(|ui| tip::explain(ui, "Leave", "Esc", "")).clicked()
        })
    }

    fn frame_the_fight(&mut self, ui: &mut Ui) {
        let moment = self.playback.render_state();
        let shown = self.playback.shown();
        let framing_key = FramingKey {
            turn: shown.map_or(0, |(index, _)| *index),
            team: TeamId(0),
            is_playing: true,
            has_paths: shown.is_some(),
            beacon: None,
        };
        let turns = shown.map_or(&[][..], |(_, log)| std::slice::from_ref(log));
        let followed = self.followed();
        let subject = || Subject::fight(moment.scenario, moment.start, turns, followed);
        // At speed, following the action would only be a blur.
        let turn = self.playback.shown_turn().filter(|_| SPEEDS[self.speed] <= 1.0);
        self.camera_controller.update(
            ui,
            ui.available_rect_before_wrap(),
            framing_key,
            turn,
            subject,
        );
    }

    fn show_bar(&mut self, overlay: Overlay<'_>, asked: &mut RequestedActions<'_>) {
        let bar = Align2::CENTER_BOTTOM.anchor_size(overlay.room.center_bottom(), BAR);
        if let Some(version) = self.playback.game.other_simulation() {
            let notice = format!("From simulation {version}: ships may jump between turns.");
            let place = (Align2::CENTER_BOTTOM, bar.center_top() - vec2(0.0, GAP));
            if overlay.egui.pointer_latest_pos().is_some_and(|at| bar.contains(at)) {
                overlay.note("simulation", place, BAR.x, |ui| widgets::note(ui, &notice));
            }
        }
        overlay.piece("replay", bar, |ui| {
            ui.painter().add(plaque(bar));
            let inner = bar.shrink2(vec2(10.0, 0.0));
            let row = medallion::row(Align2::LEFT_CENTER, inner.left_center(), 3);
            asked.offer_sign(ui, medallion::place(row, 0), Action::Earlier, signs::earlier, false);
            asked.offer_sign(ui, medallion::place(row, 2), Action::Later, signs::later, false);
            let (label, sign): (_, Sign) =
                if self.paused { ("Play", signs::play) } else { ("Pause", signs::pause) };
            let key = asked.keys.name(Action::Play);
            let play = medallion::show(ui, medallion::place(row, 1), label, sign, true);
            if play.help_with(|ui| tip::explain(ui, label, key, "")).clicked() {
                asked.actions.push(Action::Play);
            }
            self.show_slider_and_speed(ui, inner.with_min_x(row.right() + 2.0 * GAP), asked);
        });
    }

    fn show_slider_and_speed(&mut self, ui: &mut Ui, room: Rect, asked: &RequestedActions<'_>) {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(room).layout(layout));
        ui.spacing_mut().slider_width = room.width() - SPEED_ROOM - GAP;
        let mut position = self.playback.position();
        let slider = egui::Slider::new(&mut position, 0.0..=self.playback.length());
        ui.add(slider.show_value(false).trailing_fill(true)).surrender_focus();
        self.seek(position);
        let help = asked.keys.spell("Change the speed. So do {slower} and {faster}.");
        if Button::small(&format!("{}×", SPEEDS[self.speed])).without_focus().help(&help).show(ui)
        {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
    }
}

impl Screen for Replay {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let keys = &context.settings.keys;
        let asked = &mut RequestedActions { keys, actions: keys.pressed(ui) };
        let overlay = Overlay::over(ui);
        self.show_scoreboard(overlay);
        let leaves = self.show_top_right(overlay, asked) || pressed(ui, Key::Escape);
        self.show_bar(overlay, asked);
        if !self.paused {
            self.advance(ui.input(|input| input.unstable_dt).min(LONGEST_FRAME), context);
        }
        self.frame_the_fight(ui);
        self.camera_controller.steer(ui, Some(keys));
        self.camera_controller.follow_finger(ui);
        for &action in &asked.actions {
            self.perform(action);
        }

        let moment = self.playback.render_state();
        let pen = Pen::new(ui, &self.camera_controller.camera, &moment)
            .siding_with(Some(self.side))
            .without_doubts();
        moment.draw_waters(&pen);
        moment.draw_things(&pen);
        health::draw_playing(&pen, &moment);
        moment.draw_numbers(&pen);
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|&at| is_bare(ui, at));
        let is_pointed_at = |&id: &ShipId| {
            pointer.is_some_and(|at| footprint(&pen, &moment, id.into()).contains(at))
        };
        if let Some(id) = moment.ships().find(is_pointed_at) {
            Card::plain(id.into()).show(ui, &pen, &moment);
        }
        if !self.paused {
            ui.ctx().request_repaint();
        }
        leaves.then_some(Destination::Title)
    }

    fn record(&self) -> Option<Vec<u8>> {
        self.playback.game.to_bytes().ok()
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        Some(Scenery::of(
            &self.playback.game,
            self.playback.render_state(),
            &self.camera_controller.camera,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::{ComputerPlayers, Level};
    use crate::scenes::shipped;
    use crate::sim::Orders;

    #[test]
    fn at_the_end_pause_stays_there_and_play_starts_again() {
        let mut game = shipped("narrows");
        game.advance(Orders::default());
        let mut replay = Replay::new(game);
        replay.seek(1.0);
        replay.perform(Action::Play);
        assert_eq!((replay.paused, replay.playback.position()), (true, 1.0));
        replay.perform(Action::Play);
        assert_eq!((replay.paused, replay.playback.position()), (false, 0.0));
    }

    #[test]
    fn a_replay_is_seen_from_the_side_of_whoever_played() {
        for (computer, person) in [(TeamId(0), TeamId(1)), (TeamId(1), TeamId(0))] {
            let mut game = shipped("narrows");
            game.computer = Some(ComputerPlayers::one(computer, Level::Easy, 1));
            let replay = Replay::new(game);
            let followed = replay.playback.game.scenario().ship(replay.followed());
            assert_eq!((replay.side, followed.first_team), (person, person));
        }
    }
}
