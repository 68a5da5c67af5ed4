//! From clicks, drags and arrow keys on the chart to orders.

use super::mode::{DeferredAction, Drag, Mode};
use super::screen::Battle;
use super::sheet::Sheet;
use super::view::BattleView;
use crate::app::widgets::is_bare;
use crate::geometry::{Heading, Vec2};
use crate::planning::Notice;
use crate::session::Session;
use crate::sim::{Course, Order};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};

/// Points that the pointer may slip during a click.
const SLIP: f32 = 4.0;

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
        let soon = ui.input(|input| input.time) + DOUBLE_CLICK;
        for event in ui.input(|input| input.events.clone()) {
            match event {
                _ if self.mode.is_covered() || matches!(self.mode, Mode::Review(_)) => return,
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if is_bare(ui, pos) => self.press(pos, modifiers, auto_next),
                Event::PointerButton { pos, button: PointerButton::Primary, .. } => {
                    self.release(pos, soon)
                }
                Event::PointerButton { pos, button: PointerButton::Secondary, pressed, .. } => {
                    // A right drag moves the chart.
                    let from = std::mem::replace(
                        &mut self.right_press,
                        (pressed && is_bare(ui, pos)).then_some(pos),
                    );
                    if !pressed && from.is_some_and(|from| from.distance(pos) <= SLIP) {
                        self.mark_target(pos);
                    }
                }
                Event::PointerMoved(pos) => {
                    self.cursor = None;
                    self.drag_to(pos);
                }
                Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } => self.escape(),
                Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. } => {
                    if let Some(pos) = self.cursor.map(|point| self.camera.camera.to_screen(point))
                    {
                        self.press(pos, modifiers, auto_next);
                        self.release(pos, soon);
                    }
                }
                Event::Key { key, pressed: true, .. } => self.move_cursor(key, ui),
                _ => {}
            }
            if !matches!(self.mode, Mode::Drag(_)) {
                self.session.planner.settle();
            }
        }
    }

    /// Ends whatever is half done, and with nothing to end it pauses.
    fn escape(&mut self) {
        let planner = &mut self.session.planner;
        let is_idle = matches!(self.mode, Mode::Sail)
            && !planner.has_company()
            && self.scrub.take().is_none();
        planner.select(planner.selected());
        self.mode = if is_idle { Mode::Sheet(Sheet::Pause) } else { Mode::Sail };
    }

    fn press(&mut self, pos: Pos2, modifiers: Modifiers, auto_next: bool) {
        // A quick click elsewhere is for the next ship, unless it adds to this one's course.
        let is_due =
            self.sequel.take_if(|sequel| matches!(sequel, DeferredAction::NextShip(_))).is_some();
        if is_due
            && auto_next
            && !modifiers.command
            && matches!(self.mode, Mode::Sail)
            && self.view().stop_at(pos).is_none()
        {
            self.session.planner.select_unordered();
        }
        let view = self.view();
        if view.is_aiming() {
            if let Some(order) = view.order_at(pos).filter(|_| view.camera.viewport().contains(pos))
            {
                self.session.planner.give(&order);
                self.mode = Mode::Sail;
            }
            return;
        }
        match view.ship_at(pos).filter(|_| {
            matches!(view.mode, Mode::Sail) && !modifiers.shift && !view.is_on_helm(pos)
        }) {
            _ if !view.camera.viewport().contains(pos) => {}
            _ if view.is_on_advice(pos) => self.take_advice(),
            Some(id) if modifiers.command => self.session.planner.toggle_company(id),
            Some(id) => self.session.planner.select(id),
            None if self.session.takes_orders() => {
                self.mode = Mode::Drag(gesture(view, pos, modifiers));
                self.drag_to(pos);
            }
            None => {}
        }
    }

    /// A right click on an enemy makes her the target, or stops that. Anywhere else it ends aiming.
    fn mark_target(&mut self, pos: Pos2) {
        if !self.session.takes_orders() || matches!(self.mode, Mode::Drag(_)) {
            return;
        }
        self.mode = Mode::Sail;
        let (view, target) = (self.view(), self.view().foe_at(pos));
        let is_amiss = !view.planner.is_ours(view.planner.selected());
        let is_on_a_ship = view.ship_at(pos).is_some();
        let Session { planner, tools, .. } = &mut self.session;
        match target.map(|thing| Order::Target(Some(thing))) {
            _ if is_amiss && is_on_a_ship => tools.tell(Notice::NotOurs, planner),
            Some(order) if planner.has(&order) => planner.give(&Order::Target(None)),
            Some(order) if !is_amiss => planner.give(&order),
            _ => {}
        }
    }

    fn drag_to(&mut self, pos: Pos2) {
        let spoke = self.view().ring().map(|ring| ring.spoke_towards(pos).heading);
        let (point, Mode::Drag(drag)) = (self.view().point_at(pos), &mut self.mode) else {
            return;
        };
        let planner = &mut self.session.planner;
        match drag {
            Drag::Stop { stops, index } => {
                stops[*index] = point;
                planner.order_stops(stops.clone());
            }
            Drag::Heading { about } => {
                let towards = self.camera.camera.to_map(pos) - *about;
                planner.order(&Course::Steer(Heading::along(towards).degrees().round().into()));
            }
            Drag::Ring => {
                spoke.into_iter().for_each(|heading| planner.order(&Course::Steer(heading)));
                self.session.tools.consulted = true;
            }

            Drag::Held { pressed_at, then } if pressed_at.distance(pos) > SLIP => {
                *drag = (**then).clone();
                self.drag_to(pos);
            }
            Drag::Held { .. } => {}
        }
    }

    /// A click on her mark finds a route to it, one on a waypoint removes it, and one on the helm
    /// is a click on the water.
    fn release(&mut self, pos: Pos2, soon: f64) {
        let (point, Mode::Drag(drag)) = (self.view().point_at(pos), &self.mode) else { return };
        let Session { planner, tools, .. } = &mut self.session;
        let is_whole_course = match drag {
            Drag::Stop { stops, .. } => stops.len() == 1,
            Drag::Heading { .. } | Drag::Ring => true,
            Drag::Held { then, .. } => {
                !matches!(&**then, Drag::Stop { stops, .. } if stops.len() > 1)
            }
        };
        self.sequel = is_whole_course.then_some(DeferredAction::NextShip(soon));
        if let Drag::Held { then, .. } = drag {
            match &**then {
                Drag::Stop { stops, index } if index + 1 == stops.len() => {
                    tools.find_route(planner)
                }
                Drag::Stop { index, .. } => planner.remove_stop(*index),
                _ => planner.order_stops(vec![point]),
            }
        }
        self.mode = Mode::Sail;
    }

    /// Only the last key down repeats, so any other arrow that is held goes along with it.
    fn move_cursor(&mut self, key: Key, ui: &Ui) {
        if !ARROWS.iter().any(|arrow| arrow.0 == key) {
            return;
        }
        let held = ARROWS
            .iter()
            .filter(|arrow| arrow.0 == key || ui.input(|input| input.key_down(arrow.0)));
        let (way, view) = (held.map(|arrow| arrow.1).sum::<Vec2>(), self.view());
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
    let mark_after = |stops: Vec<Vec2>| Drag::Stop {
        index: stops.len(),
        stops: [stops, vec![Vec2::ZERO]].concat(),
    };
    match view.stop_at(pos) {
        _ if modifiers.shift => Drag::Heading { about: view.planner.pose().position },
        _ if modifiers.command || matches!(view.mode, Mode::Waypoint) => {
            mark_after(view.planner.stops())
        }
        Some(index) => held(Drag::Stop { stops: view.planner.stops(), index }),
        None if view.is_on_helm(pos) => {
            held(Drag::Heading { about: view.planner.ghost().position })
        }
        None if view.ring().is_some_and(|ring| ring.spoke_at(pos).is_some()) => Drag::Ring,
        None => mark_after(Vec::new()),
    }
}
