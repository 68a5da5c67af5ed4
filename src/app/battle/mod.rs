//! The battle screen: plan while the sea stands still, then watch the turn.

mod aim;
mod panel;
mod picture;
mod plan;
#[cfg(test)]
mod tests;

use super::camera::Camera;
use super::draw::Moment;
use super::draw::ship::Look;
use super::hud::struck;
use super::navigator::Navigator;
use super::shell::Screen;
use crate::content::{Diagnostic, ShipId, TeamId};
use crate::game::{Game, LiveTurn};
use crate::predict::Slice;
use crate::sim::Stage;
use egui::{Key, Ui};
use plan::Plan;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// The predictor's share of each frame.
const SLICE: Duration = Duration::from_millis(4);

pub struct Battle {
    game: Game,
    record: Option<PathBuf>,
    team: TeamId,
    selected: ShipId,
    plan: Plan,
    /// While this is `None`, the sea stands still.
    live: Option<LiveTurn>,
    drag: Option<aim::Drag>,
    navigator: Navigator,
    /// Whether collision shapes are shown.
    inspecting: bool,
    /// Why the last turn could not be saved.
    trouble: Option<Diagnostic>,
}

impl Battle {
    pub fn new(game: Game, record: Option<PathBuf>) -> Self {
        let (team, selected) = (TeamId(0), ShipId(0));
        let position = game.snapshot().ship(selected).motion.position;
        Self {
            navigator: Navigator::new(game.scenario().map.size, position),
            plan: Plan::new(&game, team),
            live: None,
            drag: None,
            inspecting: false,
            trouble: None,
            game,
            record,
            team,
            selected,
        }
    }

    fn moment(&self) -> Moment<'_> {
        let playing = self.live.as_ref().map(|live| (live.so_far().tracks(), live.seconds()));
        Moment { scenario: self.game.scenario(), start: self.game.snapshot(), playing }
    }

    fn look(&self, id: ShipId) -> Look {
        self.moment().look(id)
    }

    fn select(&mut self, id: ShipId) {
        self.selected = id;
        self.drag = None;
        self.navigator.seek();
    }

    fn select_next(&mut self, backwards: bool) {
        let fleet: Vec<_> = self.game.scenario().fleet(self.team).collect();
        let place = fleet.iter().position(|&id| id == self.selected).unwrap_or(0);
        let step = if backwards { fleet.len() - 1 } else { 1 };
        self.select(fleet[(place + step) % fleet.len()]);
    }

    fn play_turn(&mut self) {
        if self.live.is_none() {
            self.drag = None;
            self.live = Some(LiveTurn::begin(&self.game, self.plan.orders().clone()));
        }
    }

    fn run_live_turn(&mut self, seconds: f32) {
        let Some(live) = &mut self.live else { return };
        live.elapse(seconds);
        if let Some(live) = self.live.take_if(|live| live.is_over()) {
            live.finish(&mut self.game);
            self.plan = Plan::new(&self.game, self.team);
            self.trouble = self.record.as_ref().and_then(|path| self.game.save(path).err());
        }
    }
}

impl Screen for Battle {
    fn frame(&mut self, ui: &mut Ui) {
        // After a stall the turn goes on from where it was, rather than jumping to its end.
        self.run_live_turn(ui.input(|input| input.unstable_dt).min(0.5));
        self.show_panels(ui);
        self.inspecting ^= struck(ui, Key::C);
        if struck(ui, Key::Tab) {
            self.select_next(ui.input(|input| input.modifiers.shift));
        }
        let (viewport, ship) = (ui.available_rect_before_wrap(), self.look(self.selected));
        self.navigator.update(ui, viewport, ship.pose.position, self.live.is_some());
        self.take_orders(ui);
        if struck(ui, Key::P) {
            self.play_turn();
        }
        self.plan.preview.work(Slice::lasting(SLICE));
        self.draw(ui);
        if self.live.is_some() || !self.plan.preview.is_current() {
            ui.ctx().request_repaint();
        }
    }

    fn backdrop(&self) -> (&Arc<Stage>, &Camera) {
        (&self.game.stage, &self.navigator.camera)
    }
}
