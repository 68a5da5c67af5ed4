//! The battle screen: plan while the sea stands still, then watch the turn.

mod aim;
mod flow;
mod panel;
mod picture;
mod plan;
mod pointer;
mod reload;
#[cfg(test)]
mod tests;
mod timeline;
mod tools;

use super::camera::Camera;
use super::draw::ship::Look;
use super::draw::{Moment, Playing};
use super::hud::score::Log;
use super::hud::struck;
use super::navigator::Navigator;
use super::shell::{Next, Screen};
use crate::content::{ShipId, TeamId};
use crate::game::{Game, Session};
use crate::predict::Slice;
use crate::sim::{Event, Orders, Stage};
use egui::{Key, Ui};
use plan::Plan;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

/// The predictor's share of each frame.
const SLICE: Duration = Duration::from_millis(4);

pub struct Battle {
    session: Session,
    /// That of the team whose side of things is on screen.
    plan: Plan,
    /// If she is an enemy, orders for her are guesses.
    selected: ShipId,
    /// Ships that take the same orders as the selected one.
    company: BTreeSet<ShipId>,
    switches: tools::Switches,
    findings: tools::Findings,
    /// Seconds into the coming turn that the timeline shows.
    scrub: Option<f32>,
    /// In hot seat, the chart is covered until the next player is ready.
    curtain: bool,
    /// Turns still to be played without asking, while nothing happens.
    playing_on: u8,
    drag: Option<aim::Drag>,
    /// The next click lays a broadside.
    aiming: bool,
    /// Whether collision shapes are shown.
    inspecting: bool,
    navigator: Navigator,
    log: Log,
    reload: Option<reload::Reload>,
    /// The last turn's events, and the seconds since it ended, for its smoke to clear.
    aftermath: (Vec<Event>, f32),
}

impl Battle {
    pub fn new(session: Session) -> Self {
        let game = session.game();
        let plan = Plan::new(game, session.planner().unwrap_or(TeamId(0)), Orders::default());
        let selected = plan.first_ship(game);
        Self {
            navigator: Navigator::new(
                game.scenario().map.size,
                game.snapshot().ship(selected).motion.position,
            ),
            session,
            plan,
            selected,
            company: BTreeSet::new(),
            switches: Default::default(),
            findings: Default::default(),
            scrub: None,
            curtain: false,
            playing_on: 0,
            drag: None,
            aiming: false,
            inspecting: false,
            log: Log::default(),
            reload: None,
            aftermath: (Vec::new(), 0.0),
        }
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    /// Whether the plan may be shown. In hot seat, everyone watches the turn together.
    fn shows_plan(&self) -> bool {
        !self.curtain
            && !self.session.is_over()
            && (self.session.planner().is_some() || !self.session.is_hot_seat())
    }

    fn is_planning(&self) -> bool {
        !self.curtain && self.session.planner().is_some()
    }

    fn takes_orders(&self) -> bool {
        self.is_planning()
            && self.game().players().any(|team| team == self.plan.team)
            && self.look(self.selected).is_fighting()
    }

    fn moment(&self) -> Moment<'_> {
        let playing = self.session.live().map(|live| Playing {
            tracks: live.so_far().tracks(),
            events: live.so_far().events(),
            seconds: live.seconds(),
        });
        Moment { scenario: self.game().scenario(), start: self.game().snapshot(), playing }
    }

    fn look(&self, id: ShipId) -> Look {
        self.moment().look(id)
    }

    fn select(&mut self, id: ShipId) {
        (self.selected, self.drag, self.aiming) = (id, None, false);
        self.company.clear();
        self.navigator.seek();
    }

    fn select_next(&mut self, backwards: bool) {
        let fleet = self.game().scenario().fleet(self.plan.team);
        let fleet: Vec<_> =
            fleet.filter(|&id| id == self.selected || self.look(id).is_fighting()).collect();
        let place = fleet.iter().position(|&id| id == self.selected);
        let step = if backwards { fleet.len().saturating_sub(1) } else { 1 };
        let next = place.map(|place| fleet[(place + step) % fleet.len()]);
        self.select(next.unwrap_or(self.plan.first_ship(self.game())));
    }
}

impl Screen for Battle {
    fn frame(&mut self, ui: &mut Ui) -> Next {
        // After a stall the turn goes on from where it was, rather than jumping to its end.
        self.elapse(ui.input(|input| input.unstable_dt).min(0.5));
        self.reload_map(ui);
        self.show_panels(ui);
        self.show_timeline(ui);
        self.inspecting ^= struck(ui, Key::C);
        if struck(ui, Key::Tab) {
            self.select_next(ui.input(|input| input.modifiers.shift));
        }
        let (viewport, ship) = (ui.available_rect_before_wrap(), self.look(self.selected));
        self.navigator.update(ui, viewport, ship.pose.position, self.session.live().is_some());
        self.take_orders(ui);
        self.take_commands(ui);
        self.run_tools(ui, Slice::lasting(SLICE));
        self.draw(ui);
        if self.is_busy() {
            ui.ctx().request_repaint();
        }
        self.show_banner(ui)
    }

    fn backdrop(&self) -> Option<(&Arc<Stage>, &Camera)> {
        Some((&self.game().stage, &self.navigator.camera))
    }
}
