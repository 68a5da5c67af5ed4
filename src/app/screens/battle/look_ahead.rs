//! Running the forecast forward as ghosts, with a held key or by dragging along a path.

use super::mode::{Drag, GhostDrive, Mode};
use super::screen::Battle;
use super::view::BattleView;
use crate::app::draw::labels::Labels;
use crate::app::draw::{Pen, Playing, RenderState, health};
use crate::app::theme;
use crate::predict::Forecast;
use crate::scenario::ShipId;
use crate::session::Command;
use crate::sim::Tick;
use egui::{Align2, Color32, Event, Pos2, Ui};

/// While their key is held, the ghosts run this many times as fast as a turn.
const SPEED: f32 = 2.0;
/// A frame moves them by at most so many seconds, so that they do not leap after a rest.
const LONGEST_STEP: f32 = 0.2;
/// A press of fewer seconds than this is a tap.
const LONGEST_TAP: f64 = 0.3;
/// The pointer takes hold of a path within this many points of it.
const PATH_GRASP: f32 = 6.0;

impl Battle {
    /// Moves the ghosts for this frame. `is_held` says whether their key or their button is down.
    pub(super) fn look_ahead(&mut self, ui: &Ui, is_held: bool) {
        let view = self.view();
        let (now, elapsed, pointer) =
            ui.input(|input| (input.time, input.unstable_dt, input.pointer.latest_pos()));
        let dragged = match (view.mode, pointer) {
            (Mode::Drag(Drag::Along(ship)), Some(at)) => view.nearest_on_path(*ship, at),
            _ => None,
        };
        let end = view.forecast_seconds();
        let further = (self.scrub.unwrap_or(0.0) + (SPEED * elapsed).min(LONGEST_STEP)).min(end);
        let has_moved = ui.input(|input| {
            input.events.iter().any(|event| matches!(event, Event::PointerMoved(_)))
        });
        let (drive, scrub) = if !view.is_planning() || view.mode.is_covered() {
            (GhostDrive::Nothing, None)
        } else if let Some((tick, _)) = dragged {
            (GhostDrive::Dragged, Some(tick.seconds()))
        } else if is_held {
            let since = if let GhostDrive::Held(since) = self.ghost_drive { since } else { now };
            (GhostDrive::Held(since), Some(further))
        } else {
            match self.ghost_drive {
                GhostDrive::Held(since) if now - since < LONGEST_TAP => {
                    (GhostDrive::Tapped, Some(further))
                }
                GhostDrive::Tapped if further < end => (GhostDrive::Tapped, Some(further)),
                GhostDrive::Tapped => (GhostDrive::Nothing, Some(end)),
                GhostDrive::Nothing if !has_moved => (GhostDrive::Nothing, self.scrub),
                _ => (GhostDrive::Nothing, None),
            }
        };
        self.ghost_drive = drive;
        self.scrub = scrub;
        if drive == GhostDrive::Tapped || (is_held && scrub.is_some_and(|at| at < end)) {
            ui.ctx().request_repaint();
        }
        if scrub.is_some() {
            self.session.apply(Command::LookAhead);
        }
    }

    /// Answers a press of the ghosts' key that was over within the frame, or a click on its name.
    pub(super) fn tap_ghosts(&mut self, ui: &Ui) {
        self.scrub = None;
        self.ghost_drive = GhostDrive::Tapped;
        ui.ctx().request_repaint();
    }

    pub(super) fn put_ghosts_away(&mut self) {
        self.scrub = None;
        self.ghost_drive = GhostDrive::Nothing;
    }
}

impl BattleView<'_> {
    /// The seconds that the forecast covers.
    pub fn forecast_seconds(&self) -> f32 {
        let turns = self.forecast().map_or(Forecast::TURNS, |forecast| forecast.turns().len());
        Tick(0).after_turns(turns).seconds()
    }

    /// The ship whose path is drawn under the pointer.
    pub fn path_at(&self, pos: Pos2) -> Option<ShipId> {
        let last_drawn = Tick(0).after_turns(self.shown_forecast()?.turns().len());
        let point = self.camera.to_map(pos);
        let is_near = |&id: &ShipId| {
            let ship = self.player_view.snapshot().ship(id);
            let reach = 2.0 * self.scenario().ship(id).class.speed * last_drawn.seconds();
            ship.is_fighting() && ship.motion.position.distance(point) < reach
        };
        let ships = self.scenario().ship_ids().filter(is_near);
        let distances = ships.filter_map(|id| {
            let (tick, distance) = self.nearest_on_path(id, pos)?;
            (tick <= last_drawn && distance < PATH_GRASP).then_some((id, distance))
        });
        distances.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(id, _)| id)
    }

    /// When a ship's path comes nearest to the pointer, and how many points off it is then.
    fn nearest_on_path(&self, ship: ShipId, pos: Pos2) -> Option<(Tick, f32)> {
        let point = self.camera.to_map(pos);
        let ticks = (0..).map(Tick).zip(self.forecast()?.path(ship));
        let distances =
            ticks.map(|(tick, pose)| (tick, pose.position.distance(point) * self.camera.zoom()));
        distances.min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    /// Dims the sea, and draws everything as a ghost so many seconds into the forecast.
    pub fn draw_ghosts(&self, pen: &Pen<'_>, forecast: &Forecast, seconds: f32) {
        let moment = self.render_state();
        let turn = Tick::LAST.seconds();
        let (start, playing) = match forecast.turns() {
            [first, second] if seconds > turn => (&first.end, Playing::of(second, seconds - turn)),
            _ => (moment.start, Playing::of(forecast.first(), seconds.min(turn))),
        };
        let instant = RenderState { start, playing: Some(playing), before: None, ..moment };
        instant.draw_waters(pen);
        pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, theme::TABLE.gamma_multiply(0.4));
        self.draw_paths(pen);
        instant.draw_figures(&pen.faded(pen.doubts.overall().choose(0.8, 0.55)));
        let mut labels = Labels::new(pen, &instant);
        health::draw_since(pen, &mut labels, &instant, moment.start);
        // The timeline speaks of the ships by name.
        for thing in health::things_in_view(pen, &instant, None) {
            labels.name(pen, &instant, thing);
        }
        labels.finish(pen);
        for id in instant.ships().filter(|&id| pen.doubts.is_sealed(id.into())) {
            let at = pen.at(instant.pose(id).position);
            pen.shadowed_text(at, Align2::CENTER_CENTER, "?", theme::sans(20.0), Color32::WHITE);
        }
        self.draw_timeline(pen, forecast, seconds);
    }
}
