//! The battle as one frame sees it, and what is under the pointer.

use super::mode::{Drag, Mode};
use crate::app::camera::Camera;
use crate::app::draw::edge_arrow::EdgeArrow;
use crate::app::draw::ring::RingView;
use crate::app::draw::{AFTERMATH, Playing, RenderState, ShipView};
use crate::app::pointer_kind::PointerKind;
use crate::app::widgets::is_bare;
use crate::geometry::{Pose, Segment, Vec2};
use crate::planning::{Control, ControlState, Planner, Press};
use crate::predict::{Doubts, Forecast, Spoke};
use crate::scenario::{Scenario, ShipId, Thing};
use crate::session::PlayerView;
use crate::sim::{Course, Order, Tick};
use egui::{Pos2, Ui};

/// Points within which the pointer takes hold of a ship or of a handle.
const GRASP: f32 = 10.0;
/// Metres within which the pointer is on a fort.
const FORT_RADIUS: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct BattleView<'a> {
    pub player_view: PlayerView<'a>,
    pub planner: &'a Planner,
    pub mode: &'a Mode,
    pub camera: &'a Camera,
    pub pointer_kind: PointerKind,
    /// Where the arrow keys have put the pointer.
    pub cursor: Option<Vec2>,
    /// The seconds into the forecast that the ghosts have run.
    pub scrub: Option<f32>,
    /// Where the offer of an enemy's likely course is written. A click there takes it as a guess.
    pub guess_offer: Option<egui::Rect>,
    /// The control of the order bar that the pointer is on.
    pub pointed: Option<Control>,
    /// The ship whose place in the fleet's list the pointer is on.
    pub listed: Option<ShipId>,
    /// Whether the player points at something that brings out a second turn which is a guess.
    pub looks_ahead: bool,
    /// The ship or the fort that is pointed at, on the chart or in the fleet's list.
    pub studied: Option<Thing>,
}

impl<'a> BattleView<'a> {
    /// Makes a view in which nothing is pointed at.
    pub fn of(player_view: PlayerView<'a>, mode: &'a Mode, camera: &'a Camera) -> Self {
        Self {
            player_view,
            planner: player_view.planner(),
            mode,
            camera,
            pointer_kind: PointerKind::Mouse,
            cursor: None,
            scrub: None,
            guess_offer: None,
            pointed: None,
            listed: None,
            looks_ahead: false,
            studied: None,
        }
    }

    pub fn scenario(&self) -> &'a Scenario {
        self.player_view.scenario()
    }

    pub fn render_state(&self) -> RenderState<'a> {
        let scenario = self.scenario();
        let last_turn = self.player_view.last_turn();
        if let Mode::Encore(encore) = self.mode
            && let Some(moment) = encore.render_state(scenario)
        {
            return moment;
        }
        if let (Mode::Review(seconds), Some(last)) = (self.mode, last_turn) {
            let reviewed = Some(Playing::of(&last.log, *seconds));
            return if *seconds < Tick::LAST.seconds() {
                RenderState { scenario, start: &last.start, playing: reviewed, before: None }
            } else {
                RenderState { scenario, start: &last.log.end, playing: None, before: reviewed }
            };
        }
        let playing = self.player_view.playing().map(|(log, seconds)| Playing::of(log, seconds));
        let before = last_turn.map(|last| {
            Playing::of(&last.log, Tick::LAST.seconds() + last.seconds_since.min(2.0 * AFTERMATH))
        });
        RenderState { scenario, start: self.player_view.snapshot(), playing, before }
    }

    pub fn lesson_step_number(&self) -> Option<usize> {
        self.player_view.lesson_step().map(|lesson| lesson.number)
    }

    pub fn ship_view(&self, id: ShipId) -> ShipView {
        self.render_state().ship_view(id)
    }

    /// Whether the sea stands still for orders.
    pub fn is_planning(&self) -> bool {
        self.player_view.is_planning() && !self.mode.is_watching()
    }

    pub fn forecast(&self) -> Option<&'a Forecast> {
        if self.is_planning() { self.planner.preview.forecast() } else { None }
    }

    pub fn doubts(&self) -> Doubts<'a> {
        let team = (!self.player_view.is_over()).then_some(self.planner.team);
        Doubts::new(self.player_view.snapshot(), self.scenario(), team)
    }

    /// What the forecast takes sealed orders to be, if there are any.
    pub fn assumption(&self) -> Option<&'static str> {
        let has_guesses = self.planner.has_guesses();
        let words = if has_guesses { "if they do as you guess" } else { "if they hold course" };
        self.doubts().overall().choose(None, Some(words))
    }

    /// The same view, knowing what the pointer is on.
    pub fn with_pointer(self, ui: &Ui) -> Self {
        let pointer = self.pointer(ui);
        let may_study = !self.is_aiming() && !matches!(self.mode, Mode::Drag(_));
        let under_pointer = pointer.filter(|_| may_study).and_then(|at| {
            self.ship_at(at).or(self.arrival_at(at)).map(Thing::Ship).or(self.fort_at(at))
        });
        let studied = under_pointer.or(self.listed.map(Thing::Ship));
        let looks_ahead = self.scrub.is_some()
            || self.pointed.is_some()
            || self.is_aiming()
            || studied.is_some()
            || self.lit_spoke(pointer).is_some();
        Self { looks_ahead, studied, ..self }
    }

    /// The ship or the fort whose broadsides are drawn.
    pub fn focus(&self) -> Thing {
        self.studied.unwrap_or(self.planner.selected().into())
    }

    /// The spoke of the helm ring that is pointed at, or that is being dragged to.
    pub fn lit_spoke(&self, pointer: Option<Pos2>) -> Option<&'a Spoke> {
        let (ring, at) = (self.ring()?, pointer?);
        match self.mode {
            Mode::Drag(Drag::Ring) => Some(ring.spoke_towards(at)),
            Mode::Sail if self.ship_at(at).is_none() => ring.spoke_at(at),
            _ => None,
        }
    }

    /// Against sealed orders, the second turn waits for the pointer.
    pub fn shows_second_turn(&self) -> bool {
        self.looks_ahead || !self.doubts().overall().is_guess()
    }

    /// As much of the forecast as is drawn.
    pub fn shown_forecast(&self) -> Option<&'a Forecast> {
        let forecast = self.forecast()?;
        Some(if self.shows_second_turn() { forecast } else { forecast.first_turn_only() })
    }

    pub fn ring(&self) -> Option<RingView<'a>> {
        let is_shown = self.is_planning()
            && self.player_view.takes_orders()
            && !matches!(self.mode, Mode::Aim(Control::Broadside | Control::Mortar));
        if !is_shown {
            return None;
        }
        let ring = self.player_view.tools().ring(self.planner)?;
        Some(RingView::new(ring, self.planner.pose().position, self.camera))
    }

    /// The helm ring takes the knob's place.
    pub fn shows_helm(&self) -> bool {
        self.player_view.takes_orders() && self.ring().is_none() && !self.is_aiming()
    }

    pub fn is_on_guess_offer(&self, pos: Pos2) -> bool {
        matches!(self.mode, Mode::Sail) && self.guess_offer.is_some_and(|rect| rect.contains(pos))
    }

    pub fn is_aiming(&self) -> bool {
        matches!(self.mode, Mode::Aim(_))
    }

    /// Where the keys or the mouse point, if that is on the chart.
    pub fn pointer(&self, ui: &Ui) -> Option<Pos2> {
        let camera = self.camera;
        let mouse = ui.input(|input| input.pointer.latest_pos()).filter(|&at| is_bare(ui, at));
        let pointer = self.cursor.map(|point| camera.to_screen(point)).or(mouse);
        pointer.filter(|&at| camera.viewport().contains(at) && !self.mode.is_covered())
    }

    /// Where the knob for choosing a heading is: just ahead of the ghost.
    pub fn helm(&self) -> Vec2 {
        let ghost = self.planner.ghost();
        let class = &self.scenario().ship(self.planner.selected()).class;
        ghost.position + ghost.forward * (class.length * 0.64 + 11.0 / self.camera.zoom())
    }

    pub fn is_on_helm(&self, pos: Pos2) -> bool {
        self.shows_helm() && self.grasps(pos, self.helm())
    }

    pub fn stop_at(&self, pos: Pos2) -> Option<usize> {
        self.planner
            .stops()
            .iter()
            .rposition(|&stop| self.player_view.takes_orders() && self.grasps(pos, stop))
    }

    /// The nearest point of the map.
    pub fn point_at(&self, pos: Pos2) -> Vec2 {
        let point = self.goal_pointed_to_at(pos).unwrap_or(self.camera.to_map(pos));
        point.clamp(Vec2::ZERO, self.scenario().map.size)
    }

    /// The arrow to a goal that is out of view stands for the goal, to a click that sets a course.
    fn goal_pointed_to_at(&self, pos: Pos2) -> Option<Vec2> {
        const REACH: f32 = 24.0;
        let zone = self.scenario().zone()?;
        let centre = self.camera.to_screen(zone.centre);
        let radius = zone.radius * self.camera.zoom();
        let arrow = EdgeArrow::to_ring(self.camera.clear_room(), centre, radius)?;
        (arrow.middle().distance(pos) < REACH && !self.is_aiming()).then_some(zone.centre)
    }

    /// The course that a plain click here would give the selected ship, if that is what it would do.
    pub fn course_at(&self, pos: Pos2) -> Option<Course> {
        let is_free = self.ship_at(pos).is_none()
            && self.stop_at(pos).is_none()
            && !self.is_on_helm(pos)
            && matches!(self.mode, Mode::Sail);
        if !(is_free && self.player_view.takes_orders() && self.camera.viewport().contains(pos)) {
            None
        } else if self.is_on_guess_offer(pos) {
            self.player_view.tools().likely(self.planner).and_then(|likely| likely.course.clone())
        } else if let Some(spoke) = self.ring().and_then(|ring| ring.spoke_at(pos)) {
            Some(Course::Steer(spoke.heading))
        } else {
            Some(Course::sail_to(self.point_at(pos)))
        }
    }

    /// The order that a click here would give, while she is aiming.
    pub fn order_at(&self, pos: Pos2) -> Option<Order> {
        let Mode::Aim(control) = *self.mode else { return None };
        self.planner.aimed_order(control, self.point_at(pos), self.foe_at(pos))
    }

    /// The order that is pointed at, on the bar or on the chart. Taking one back is not tried out,
    /// or a click would seem to do nothing until the pointer left.
    pub fn tried_order(&self, pointer: Option<Pos2>) -> Option<Order> {
        if let Some(control) = self.pointed
            && let ControlState { press: Press::Give(order), is_lit: false } =
                self.planner.control(control)
        {
            return Some(order);
        }
        self.order_at(pointer?)
    }

    /// The selected ship's enemy under the pointer, which may be a fort.
    pub fn foe_at(&self, pos: Pos2) -> Option<Thing> {
        let state = self.player_view.snapshot();
        let thing = self.ship_at(pos).map(Thing::Ship).or(self.fort_at(pos));
        thing.filter(|&thing| state.is_foe_of(self.planner.selected(), thing, self.scenario()))
    }

    fn fort_at(&self, pos: Pos2) -> Option<Thing> {
        let state = self.player_view.snapshot();
        let is_under = |&fort: &Thing| {
            let place = state.motion(fort, self.scenario()).position;
            self.grasps(pos, place) || place.distance(self.camera.to_map(pos)) < FORT_RADIUS
        };
        state.forts.iter().map(|&(id, _)| id.into()).find(is_under)
    }

    /// The ship under the pointer, if she is still in the fight.
    pub fn ship_at(&self, pos: Pos2) -> Option<ShipId> {
        let point = self.camera.to_map(pos);
        let state = self.player_view.snapshot();
        let moment = self.render_state();
        let fighting = self.scenario().ship_ids().filter(|&id| state.ship(id).is_fighting());
        let clearances = fighting.map(|id| (id, self.clearance(id, moment.pose(id), point)));
        let (nearest, clearance) = clearances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        (clearance < 0.0).then_some(nearest)
    }

    /// Metres by which a point lies outside the reach in which a ship can be taken hold of.
    pub fn clearance(&self, id: ShipId, pose: Pose, point: Vec2) -> f32 {
        let class = &self.scenario().ship(id).class;
        let half = pose.forward * (class.length - class.beam) / 2.0;
        let keel = Segment::new(pose.position - half, pose.position + half);
        let reach = (class.beam * 0.6).max(self.grasp() / self.camera.zoom());
        keel.distance_to(point) - reach
    }

    fn grasps(&self, pos: Pos2, handle: Vec2) -> bool {
        self.camera.to_screen(handle).distance(pos) < self.grasp()
    }

    fn grasp(&self) -> f32 {
        self.pointer_kind.reach(GRASP)
    }
}
