//! The battle screen: plan while the sea stands still, then watch the turn.

mod actions;
mod aim;
mod coach;
mod cursor;
mod ending;
mod flow;
mod overlay;
mod panel;
mod picture;
mod plan;
mod pointer;
mod reload;
mod signals;
#[cfg(test)]
mod tests;
mod timeline;
mod tools;

use crate::app::camera::Camera;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::draw::{AFTERMATH, Playing, RenderState, ShipView};
use crate::app::hud::Asked;
use crate::app::hud::minimap::Minimap;
use crate::app::hud::score::Log;
use crate::app::shell::{Next, Screen};
use crate::game::Game;
use crate::geometry::Vec2;
use crate::predict::Slice;
use crate::scenario::{ShipId, TeamId};
use crate::session::Session;
use crate::sim::{Orders, Tick, TurnLog};
use egui::Ui;
use overlay::Overlay;
use plan::Plan;
use std::collections::BTreeSet;
use std::time::Duration;

pub struct Battle {
    session: Session,
    /// In a duel.
    link: Option<signals::Link>,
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
    /// The sheet that lies over the chart, if any. Time stands still under it.
    overlay: Option<Overlay>,
    /// Turns still to be played without asking, while nothing happens.
    playing_on: u8,
    drag: Option<aim::Drag>,
    click: aim::Click,
    /// Where the arrow keys have put the pointer.
    cursor: Option<Vec2>,
    /// Whether collision shapes are shown.
    inspecting: bool,
    camera_controller: CameraController,
    log: Log,
    reload: Option<reload::Reload>,
    minimap: Minimap,
    coach: coach::Coach,
    /// The last turn, and the seconds since it ended, for its wakes and its smoke.
    aftermath: (Option<TurnLog>, f32),
    /// Whether the result has been shown.
    judged: bool,
}

impl Battle {
    pub fn new(session: Session) -> Self {
        let game = session.game();
        let plan = Plan::new(game, session.planner().unwrap_or(TeamId(0)), Orders::default());
        let selected = plan.first_ship(game);
        let last = game.turns_played().checked_sub(1).map(|index| game.replay(index));
        let mut log = Log::default();
        last.iter().for_each(|last| log.add(last.end.turn, &last.events, game.scenario()));
        Self {
            camera_controller: opening_view(game, selected),
            overlay: Overlay::opening(&session),
            coach: coach::Coach::new(game),
            session,
            link: None,
            plan,
            selected,
            company: BTreeSet::new(),
            switches: Default::default(),
            findings: Default::default(),
            scrub: None,
            playing_on: 0,
            drag: None,
            click: Default::default(),
            cursor: None,
            minimap: Minimap::default(),
            judged: false,
            inspecting: false,
            log,
            reload: None,
            aftermath: (last, AFTERMATH),
        }
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    /// In hot seat, plans are hidden until the next player is ready.
    fn is_curtained(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Curtain))
    }

    /// Whether the plan may be shown. In hot seat, everyone watches the turn together.
    fn shows_plan(&self) -> bool {
        !self.is_curtained()
            && !self.session.is_over()
            && (self.session.planner().is_some() || !self.session.is_hot_seat())
    }

    fn is_planning(&self) -> bool {
        !self.is_curtained() && self.session.planner().is_some()
    }

    fn takes_orders(&self) -> bool {
        self.is_planning()
            && self.game().players().any(|team| team == self.plan.team)
            && self.ship_view(self.selected).is_fighting()
    }

    fn render_state(&self) -> RenderState<'_> {
        let playing = self.session.live().map(|live| Playing {
            tracks: live.so_far().tracks(),
            events: live.so_far().events(),
            seconds: live.seconds(),
        });
        let before = self
            .aftermath
            .0
            .as_ref()
            .map(|log| Playing::of(log, Tick::LAST.seconds() + self.aftermath.1));
        RenderState {
            scenario: self.game().scenario(),
            start: self.game().snapshot(),
            playing,
            before,
        }
    }

    fn ship_view(&self, id: ShipId) -> ShipView {
        self.render_state().ship_view(id)
    }

    fn select(&mut self, id: ShipId) {
        (self.selected, self.drag, self.click, self.cursor) = (id, None, Default::default(), None);
        self.company.clear();
        self.camera_controller.seek();
    }

    /// The next of our ships, or of the others.
    fn select_next(&mut self, ours: bool, backwards: bool) {
        let fleet = self
            .game()
            .scenario()
            .ship_ids()
            .filter(|&id| self.plan.is_ours(self.game(), id) == ours);
        let fleet: Vec<_> =
            fleet.filter(|&id| id == self.selected || self.ship_view(id).is_fighting()).collect();
        let place = fleet.iter().position(|&id| id == self.selected);
        let step = if backwards { fleet.len().saturating_sub(1) } else { 1 };
        let next = place.map(|place| fleet[(place + step) % fleet.len()]);
        self.select(next.or(fleet.first().copied()).unwrap_or(self.selected));
    }
}

/// On the ship, unless a mission's first step points at something that can share the view with her.
fn opening_view(game: &Game, ship: ShipId) -> CameraController {
    let at = game.snapshot().ship(ship).motion.position;
    let mark = game
        .mission()
        .filter(|_| game.turns_played() == 0)
        .and_then(|mission| mission.steps.first()?.at);
    let span = mark.map_or(Vec2::ZERO, |mark| mark - at);
    // More to the north, where the coaching lies over the chart.
    let centre =
        at + (span * Vec2::new(0.5, 0.6)).clamp(Vec2::new(-100.0, -160.0), Vec2::splat(100.0));
    CameraController::spanning(game.scenario().map.size, centre, span.y.abs().min(270.0))
}

impl Screen for Battle {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Next {
        self.attend_link(ui);
        let is_covered = self.overlay.is_some();
        let mut actions = Vec::new();
        if !is_covered || self.is_curtained() {
            // After a stall the turn goes on from where it was, rather than jumping to its end.
            self.elapse(ui.input(|input| input.unstable_dt).min(0.5), context);
        }
        if !is_covered && !self.stops_playing_on(ui) {
            actions = context.settings.keys.pressed(ui);
        }
        let asked = &mut Asked { keys: &context.settings.keys, actions };
        self.show_panels(ui, asked);
        self.show_timeline(ui);
        let (viewport, ship) = (ui.available_rect_before_wrap(), self.ship_view(self.selected));
        self.camera_controller.update(
            ui,
            viewport,
            ship.pose.position,
            self.session.live().is_some(),
        );
        if let Some(point) =
            self.minimap.show(ui, &self.render_state(), &self.camera_controller, asked)
        {
            self.camera_controller.look_at(point);
        }
        if !self.show_map_news(ui, asked) && !is_covered {
            self.show_coach(ui, asked.keys);
        }
        if !is_covered {
            self.camera_controller.steer(ui, asked.keys);
            self.take_orders(ui);
        } else {
            // Its button may be let go unseen.
            self.drag = None;
        }
        asked.actions.iter().for_each(|&action| self.perform(action, ui));
        self.show_result_when_due(ui);
        self.run_tools(ui, Slice::lasting(Slice::FRAME_SHARE));
        self.draw(ui);
        let next = if is_covered { self.show_overlay(ui, context) } else { None };
        if self.is_busy() || is_covered != self.overlay.is_some() {
            ui.ctx().request_repaint();
        }
        if self.session.is_waiting() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        next
    }

    fn backdrop(&self) -> Option<(&Game, &Camera)> {
        Some((self.game(), &self.camera_controller.camera))
    }
}
