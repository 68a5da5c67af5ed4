//! Running the forecast forward as ghosts, with a held key or by dragging along a path.

use super::mode::{Drag, Mode};
use super::screen::Battle;
use super::view::BattleView;
use crate::app::draw::{Pen, Playing, RenderState, health};
use crate::app::theme;
use crate::predict::Forecast;
use crate::scenario::ShipId;
use crate::session::Command;
use crate::sim::Tick;
use egui::{Align2, Color32, Event, Id, Pos2, Ui};

/// While their key is held, the ghosts run this many times as fast as a turn.
const SPEED: f32 = 2.0;
/// A frame moves them by at most so many seconds, so that they do not leap after a rest.
const LONGEST_STEP: f32 = 0.2;
/// The pointer takes hold of a path within this many points of it.
const PATH_GRASP: f32 = 6.0;

impl Battle {
    /// Moves the ghosts for this frame. `is_held` says whether their key or their button is down.
    /// Ghosts that were stepped forward by key stay until the pointer moves.
    pub(super) fn look_ahead(&mut self, ui: &Ui, is_held: bool) {
        let view = self.view();
        let dragged = match (view.mode, ui.input(|input| input.pointer.latest_pos())) {
            (Mode::Drag(Drag::Along(ship)), Some(at)) => view.nearest_on_path(*ship, at),
            _ => None,
        };
        let is_run = is_held || dragged.is_some();
        let was_run = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(Id::unique("ghosts run")), is_run)
        });
        let has_moved = ui.input(|input| {
            input.events.iter().any(|event| matches!(event, Event::PointerMoved(_)))
        });
        self.scrub = if !view.is_planning() || view.mode.is_covered() {
            None
        } else if let Some((tick, _)) = dragged {
            Some(tick.seconds())
        } else if is_held {
            let step = (SPEED * ui.input(|input| input.unstable_dt)).min(LONGEST_STEP);
            Some((self.scrub.unwrap_or(0.0) + step).min(view.forecast_seconds()))
        } else if was_run || has_moved {
            None
        } else {
            self.scrub
        };
        if is_held && self.scrub.is_some_and(|at| at < self.view().forecast_seconds()) {
            ui.ctx().request_repaint();
        }
        if self.scrub.is_some() {
            self.session.apply(Command::LookAhead);
        }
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
        let fighting = |&id: &ShipId| self.player_view.snapshot().ship(id).is_fighting();
        let ships = self.scenario().ship_ids().filter(fighting);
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
        pen.painter.rect_filled(pen.painter.clip_rect(), 0.0, theme::TABLE.gamma_multiply(0.4));
        self.draw_paths(pen);
        let turn = Tick::LAST.seconds();
        let (start, playing) = match forecast.turns() {
            [first, second] if seconds > turn => (&first.end, Playing::of(second, seconds - turn)),
            _ => (moment.start, Playing::of(forecast.first(), seconds.min(turn))),
        };
        let instant = RenderState { start, playing: Some(playing), before: None, ..moment };
        instant.draw_figures(&pen.faded(pen.doubts.overall().choose(0.8, 0.55)));
        health::draw_since(pen, &instant, moment.start);
        for id in instant.ships().filter(|&id| pen.doubts.is_sealed(id.into())) {
            let at = pen.at(instant.pose(id).position);
            pen.shadowed_text(at, Align2::CENTER_CENTER, "?", theme::sans(20.0), Color32::WHITE);
        }
        self.draw_timeline(pen, forecast, seconds);
    }
}
