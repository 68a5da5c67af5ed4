//! From clicks, drags and arrow keys on the chart to orders.

use super::mode::{Drag, Mode};
use super::screen::Battle;
use super::sheet::Sheet;
use super::view::BattleView;
use crate::app::widgets::is_bare;
use crate::geometry::{Heading, Vec2};
use crate::planning::Direction;
use crate::scenario::Thing;
use crate::session::{Command, PlanEdit};
use crate::sim::{Course, Order};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};

/// Points that the pointer may slip during a click.
const SLIP: f32 = 4.0;

/// A drag from a ship carries her mark once it has gone so many points.
const CLEAR_OF_SHIP: f32 = 24.0;
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowUp, Vec2::NEG_Y),
    (Key::ArrowDown, Vec2::Y),
    (Key::ArrowLeft, Vec2::NEG_X),
    (Key::ArrowRight, Vec2::X),
];

/// Points for each press, and for each repeat of a key that is held.
const STEP: f32 = 12.0;

/// Seconds within which a second click makes a double click.
const DOUBLE_CLICK: f64 = 0.35;

impl Battle {
    /// Goes through events one by one, so that a whole click within one slow frame is not lost.
    pub(super) fn take_orders(&mut self, ui: &Ui, auto_next: bool) {
        for event in ui.input(|input| input.events.clone()) {
            if self.mode.is_covered() || matches!(self.mode, Mode::Review(_)) {
                return;
            }
            self.take_event(&event, ui, auto_next);
            if !matches!(self.mode, Mode::Drag(_)) {
                self.session.apply(Command::EndDrag);
            }
        }
    }

    fn take_event(&mut self, event: &Event, ui: &Ui, auto_next: bool) {
        match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } => {
                // A finger aims as it slides, with the preview following, and gives the order as it lifts.
                let is_aiming_finger = self.pointer_kind.is_finger() && self.view().is_aiming();
                let acts = if is_aiming_finger { !pressed } else { pressed };
                if acts && is_bare(ui, pos) {
                    self.press(pos, modifiers, auto_next);
                } else {
                    self.release(pos, ui);
                }
            }
            Event::PointerButton {
                pos, button: PointerButton::Secondary, pressed: true, ..
            } => {
                self.right_press = is_bare(ui, pos).then_some(pos);
            }
            Event::PointerButton {
                pos, button: PointerButton::Secondary, pressed: false, ..
            } => {
                // A right drag moves the chart.
                let pressed_at = self.right_press.take();
                if pressed_at.is_some_and(|from| from.distance(pos) <= SLIP) {
                    self.mark_target(pos);
                }
            }
            Event::PointerMoved(pos) => {
                self.cursor = None;
                self.drag_to(pos);
            }
            Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } => self.escape(),
            Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. } => {
                if let Some(point) = self.cursor {
                    let pos = self.camera.camera.to_screen(point);
                    self.press(pos, modifiers, auto_next);
                    self.release(pos, ui);
                }
            }
            Event::Key { key, pressed: true, .. } => self.move_cursor(key, ui),
            _ => {}
        }
    }

    /// Ends whatever is half done, and with nothing to end it pauses, or leaves an officer's trial.
    fn escape(&mut self) {
        let planner = self.view().planner;
        if !matches!(self.mode, Mode::Sail) || planner.has_company() {
            self.session.apply(Command::Select(planner.selected()));
            self.mode = Mode::Sail;
        } else if self.scrub.is_some() {
            self.put_ghosts_away();
        } else if self.session.view().tried_for().is_some() {
            self.is_trial_done = true;
        } else {
            self.open(Sheet::Pause);
        }
    }

    fn press(&mut self, pos: Pos2, modifiers: Modifiers, auto_next: bool) {
        self.put_ghosts_away();
        let is_sailing = matches!(self.mode, Mode::Sail);
        // A quick click elsewhere is for the next ship, unless it adds to this one's course.
        let is_next_due = self.next_ship_at.take().is_some() && auto_next;
        if is_next_due && is_sailing && !modifiers.command && self.view().stop_at(pos).is_none() {
            self.session.apply(Command::SelectNextWithoutCourse);
        }
        let view = self.view();
        if !view.camera.viewport().contains(pos) {
            return;
        }
        let may_select = is_sailing && !modifiers.shift && !view.is_on_helm(pos);
        if view.is_aiming() {
            if let Some(order) = view.order_at(pos) {
                self.edit(PlanEdit::Give(order));
                self.mode = Mode::Sail;
            }
        } else if view.is_on_guess_offer(pos) {
            self.edit(PlanEdit::GuessLikelyCourse);
        } else if may_select && let Some(id) = view.ship_at(pos) {
            let select = if modifiers.command { Command::ToggleCompany } else { Command::Select };
            self.session.apply(select(id));
            let view = self.view();
            if !modifiers.command
                && view.player_view.takes_orders()
                && view.planner.selected() == id
            {
                self.mode = Mode::Drag(Drag::FromShip { pressed_at: pos });
            }
        } else if view.player_view.takes_orders() {
            self.mode = Mode::Drag(gesture(view, pos, modifiers));
            self.drag_to(pos);
        } else if !view.planner.is_ours(view.planner.selected()) {
            // A click on the water ends the study of an enemy who takes no guesses.
            self.session.apply(Command::SelectNextOfOurs(Direction::Forwards));
        }
    }

    /// A right click on an enemy makes her the target, or stops that. Anywhere else it ends aiming.
    fn mark_target(&mut self, pos: Pos2) {
        if !self.session.view().takes_orders() || matches!(self.mode, Mode::Drag(_)) {
            return;
        }
        self.mode = Mode::Sail;
        let view = self.view();
        if let Some(thing) = view.ship_at(pos).map(Thing::Ship).or(view.foe_at(pos)) {
            self.edit(PlanEdit::ToggleTarget(thing));
        }
    }

    fn drag_to(&mut self, pos: Pos2) {
        if let Mode::Drag(Drag::Held { pressed_at, then }) = &self.mode
            && pressed_at.distance(pos) > SLIP
        {
            self.mode = Mode::Drag(Drag::clone(then));
        }
        if let Mode::Drag(Drag::FromShip { pressed_at }) = self.mode
            && pressed_at.distance(pos) > CLEAR_OF_SHIP
        {
            self.mode = Mode::Drag(Drag::Stop { stops: vec![self.view().point_at(pos)], index: 0 });
        }
        let view = self.view();
        let edit = match &self.mode {
            Mode::Drag(Drag::Stop { stops, index }) => {
                let mut stops = stops.clone();
                stops[*index] = view.point_at(pos);
                PlanEdit::DragStops(stops)
            }
            Mode::Drag(Drag::Heading { about }) => {
                let towards = Heading::along(view.camera.to_map(pos) - *about);
                PlanEdit::DragHeading(towards.rounded())
            }
            Mode::Drag(Drag::Ring) if let Some(ring) = view.ring() => {
                PlanEdit::DragRing(ring.spoke_towards(pos).heading)
            }
            _ => return,
        };
        self.edit(edit);
    }

    /// A click on her mark finds a route to it, one on a waypoint removes it, and one on the helm
    /// or a path is a click on the water.
    fn release(&mut self, pos: Pos2, ui: &Ui) {
        let Mode::Drag(drag) = &self.mode else { return };
        let soon = ui.input(|input| input.time) + DOUBLE_CLICK;
        self.next_ship_at = drag.gives_whole_course().then_some(soon);
        if let Drag::Held { then, .. } = drag {
            self.edit(match &**then {
                Drag::Stop { stops, index } if index + 1 == stops.len() => PlanEdit::FindRoute,
                Drag::Stop { index, .. } => PlanEdit::RemoveStop(*index),
                _ => PlanEdit::Give(Order::Course(Course::sail_to(self.view().point_at(pos)))),
            });
        }
        self.mode = Mode::Sail;
    }

    /// Only the last key down repeats, so any other arrow that is held goes along with it.
    fn move_cursor(&mut self, key: Key, ui: &Ui) {
        if !ARROWS.iter().any(|&(arrow, _)| arrow == key) {
            return;
        }
        let mut way = Vec2::ZERO;
        for (arrow, direction) in ARROWS {
            if arrow == key || ui.input(|input| input.key_down(arrow)) {
                way += direction;
            }
        }
        let view = self.view();
        let step = STEP / view.camera.zoom();
        let ahead = view.helm() + view.planner.ghost().forward * 2.0 * step;
        let from = view.cursor.or(view.planner.stops().pop()).unwrap_or(ahead);
        let to = (from + way * step).clamp(Vec2::ZERO, view.scenario().map.size);
        self.cursor = Some(to);
        self.camera.reveal(to);
    }
}

/// What a press on the water begins.
fn gesture(view: BattleView<'_>, pos: Pos2, modifiers: Modifiers) -> Drag {
    let held = |then| Drag::Held { pressed_at: pos, then: Box::new(then) };
    let mark_after = |mut stops: Vec<Vec2>| {
        stops.push(view.point_at(pos));
        Drag::Stop { index: stops.len() - 1, stops }
    };
    if modifiers.shift || matches!(view.mode, Mode::Steer) {
        Drag::Heading { about: view.planner.pose().position }
    } else if modifiers.command || matches!(view.mode, Mode::Waypoint) {
        mark_after(view.planner.stops())
    } else if let Some(index) = view.stop_at(pos) {
        held(Drag::Stop { stops: view.planner.stops(), index })
    } else if view.is_on_helm(pos) {
        held(Drag::Heading { about: view.planner.ghost().position })
    } else if view.ring().is_some_and(|ring| ring.spoke_at(pos).is_some()) {
        Drag::Ring
    } else if view.pointer_kind.is_finger() {
        held(Drag::Chart)
    } else if let Some(ship) = view.path_at(pos) {
        held(Drag::Along(ship))
    } else {
        mark_after(Vec::new())
    }
}
