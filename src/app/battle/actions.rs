//! What each action does, whether a key or a button asked for it.

use super::Battle;
use super::aim::Click;
use super::overlay::Overlay;
use crate::app::keys::Action;
use crate::sim::{Course, Fire};
use egui::Ui;

/// Degrees for each nudge of the helm.
const NUDGE: f32 = 15.0;

impl Battle {
    pub(super) fn perform(&mut self, action: Action, ui: &Ui) {
        let shift = ui.input(|input| input.modifiers.shift);
        match action {
            Action::Play if self.session.is_over() => self.overlay = Some(self.ending(ui)),
            Action::Play if self.session.is_waiting() && self.link.is_some() => self.open_signals(),
            Action::Play => self.commit(),
            Action::PlayOn => self.play_on(),
            Action::UndoTurn => self.undo_turn(),
            Action::NextShip => self.select_next(true, shift),
            Action::NextEnemy => self.select_next(false, shift),
            Action::Reach => self.switches.reach ^= true,
            Action::Danger => self.switches.danger ^= true,
            Action::Earlier => self.step_timeline(-1.0),
            Action::Later => self.step_timeline(1.0),
            Action::Inspect => self.inspecting ^= true,
            Action::Guide => self.overlay = self.overlay.take().or(Some(Overlay::Guide)),
            Action::Reload => self.take_up_map(),
            _ => self.camera_controller.perform(action),
        }
        if self.takes_orders() {
            self.command(action, shift);
            self.plan.settle();
        }
    }

    /// Escape ends whatever is half done, and with nothing to end it pauses.
    pub(super) fn escape(&mut self) {
        let company = std::mem::take(&mut self.company);
        let was_idle = std::mem::take(&mut self.click) == Click::Sail && company.is_empty();
        if was_idle && self.scrub.take().is_none() {
            self.overlay = self.overlay.take().or(Some(Overlay::Pause));
        }
    }

    pub(super) fn kegs_left(&self) -> u8 {
        let carried = self.game().scenario().ship(self.selected).class.kegs;
        carried.saturating_sub(self.game().snapshot().ship(self.selected).condition.kegs_dropped)
    }

    fn command(&mut self, action: Action, shift: bool) {
        let (game, team, ship) = (self.session.game(), self.plan.team, self.selected);
        let heading = match self.plan.course(game, ship) {
            Some(Course::Steer(heading)) => *heading,
            _ => self.ghost().heading().degrees().round().into(),
        };
        let toggled = |click| if self.click == click { Click::Sail } else { click };
        match action {
            Action::Port => self.order(&Course::Steer(heading.turned(-NUDGE))),
            Action::Starboard => self.order(&Course::Steer(heading.turned(NUDGE))),
            Action::HoldCourse => self.order(&Course::Hold),
            Action::Undo => self.plan.step(game, if shift { 1 } else { -1 }),
            Action::Redo => self.plan.step(game, 1),
            Action::ClearGuesses => {
                self.plan.change(game, |draft| *draft = draft.only(team, game.scenario()))
            }
            Action::Fleet if !self.company.is_empty() => self.company.clear(),
            Action::Fleet if self.plan.is_ours(game, ship) => {
                self.company = game.scenario().fleet(team).collect()
            }
            Action::Waypoint => self.click = toggled(Click::Waypoint),
            Action::Aim => self.click = toggled(Click::Broadside),
            Action::Route => self.find_route(self.stops().pop()),
            Action::RemoveStop => {
                let mut stops = self.stops();
                stops.pop();
                self.order_stops(stops);
            }
            Action::HoldFire if self.plan.fire(game, ship) == Fire::Auto => {
                self.order_fire(Fire::Hold)
            }
            Action::HoldFire => self.order_fire(Fire::Auto),
            Action::Keg => {
                let drop = !self.plan.drops_keg(ship) && self.kegs_left() > 0;
                self.plan.change(game, |orders| orders.set_drop_keg(ship, drop));
            }
            _ => {}
        }
    }
}
