//! From clicks, drags and keys on the chart to orders.

use super::Battle;
use crate::app::widgets::is_bare;
use crate::geometry::{Heading, Vec2};
use crate::scenario::ShipId;
use crate::sim::{Course, Fire, Orders};
use crate::text::limits;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};

/// Points that the pointer may slip during a click.
const SLIP: f32 = 4.0;

/// What the next plain click on the water does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Click {
    #[default]
    Sail,
    Waypoint,
    Broadside,
}

/// What the left button is doing while it is held.
#[derive(Clone, Debug)]
pub enum Drag {
    /// Moving one of these stops, the last of which is her mark.
    Stop { stops: Vec<Vec2>, index: usize },
    /// Choosing a heading, as seen from this place.
    Heading { about: Vec2 },
    /// Moving the point to fire at.
    Broadside,
    /// Pressed on a handle. It is a click unless the pointer moves.
    Held { pressed_at: Pos2, then: Box<Drag> },
}

impl Drag {
    fn mark_after(mut stops: Vec<Vec2>) -> Self {
        stops.truncate(limits::WAYPOINTS);
        stops.push(Vec2::ZERO);
        Self::Stop { index: stops.len() - 1, stops }
    }
}

impl Battle {
    /// Goes through events one by one, so that a whole click within one slow frame is not lost.
    pub(super) fn take_orders(&mut self, ui: &Ui) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } if is_bare(ui, pos) => self.press(pos, modifiers),
                Event::PointerButton { pos, button: PointerButton::Primary, .. } => {
                    self.release(pos)
                }
                Event::PointerMoved(pos) => {
                    self.cursor = None;
                    self.drag_to(pos);
                }
                Event::Key { key: Key::Escape, pressed: true, repeat: false, .. } => self.escape(),
                Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. } => {
                    if let Some(pos) =
                        self.cursor.map(|point| self.camera_controller.camera.to_screen(point))
                    {
                        self.press(pos, modifiers);
                        self.release(pos);
                    }
                }
                Event::Key { key, pressed: true, .. } => self.move_cursor(key, ui),
                _ => {}
            }
            if self.drag.is_none() {
                self.plan.settle();
            }
        }
    }

    /// The selected ship, and any others that take the same orders.
    pub(super) fn commanded(&self) -> impl Iterator<Item = ShipId> + '_ {
        [self.selected]
            .into_iter()
            .chain(self.company.iter().copied().filter(|&id| id != self.selected))
    }

    /// Gives a course to every commanded ship. They keep their stations on the selected one.
    pub(super) fn give(&self, course: &Course, orders: &mut Orders) {
        for id in self.commanded() {
            let station =
                self.ship_view(id).pose.position - self.ship_view(self.selected).pose.position;
            orders.set_course(
                id,
                match course {
                    Course::SailTo { point, via } => Course::SailTo {
                        point: *point + station,
                        via: via.iter().map(|&at| at + station).collect(),
                    },
                    other => other.clone(),
                },
            );
        }
    }

    fn press(&mut self, pos: Pos2, modifiers: Modifiers) {
        if !self.camera_controller.camera.viewport().contains(pos) {
            return;
        }
        let ship = self
            .ship_at(pos)
            .filter(|_| self.click == Click::Sail && !modifiers.shift && !self.is_on_helm(pos));
        match ship {
            Some(id)
                if modifiers.command
                    && [id, self.selected].iter().all(|&id| self.plan.is_ours(self.game(), id)) =>
            {
                self.company = &self.company ^ &[id].into();
            }
            Some(id) => (self.selected, self.company) = (id, Default::default()),
            None if self.takes_orders() => {
                self.drag = Some(self.gesture(pos, modifiers));
                self.drag_to(pos);
            }
            None => {}
        }
    }

    fn gesture(&self, pos: Pos2, modifiers: Modifiers) -> Drag {
        let held = |then| Drag::Held { pressed_at: pos, then: Box::new(then) };
        match self.stop_at(pos) {
            _ if self.click == Click::Broadside => Drag::Broadside,
            _ if modifiers.shift => {
                Drag::Heading { about: self.ship_view(self.selected).pose.position }
            }
            _ if modifiers.command || self.click == Click::Waypoint => {
                Drag::mark_after(self.stops())
            }
            Some(index) => held(Drag::Stop { stops: self.stops(), index }),
            None if self.is_on_helm(pos) => held(Drag::Heading { about: self.ghost().position }),
            None => Drag::mark_after(Vec::new()),
        }
    }

    fn drag_to(&mut self, pos: Pos2) {
        match self.drag.clone() {
            Some(Drag::Stop { mut stops, index }) => {
                stops[index] = self.point_at(pos);
                self.order_stops(stops);
            }
            Some(Drag::Heading { about }) => {
                let towards = self.camera_controller.camera.to_map(pos) - about;
                self.order(&Course::Steer(Heading::along(towards).degrees().round().into()));
            }
            Some(Drag::Broadside) => self.order_fire(Fire::At(self.point_at(pos))),
            Some(Drag::Held { pressed_at, then }) if pressed_at.distance(pos) > SLIP => {
                self.drag = Some(*then);
                self.drag_to(pos);
            }
            Some(Drag::Held { .. }) | None => {}
        }
    }

    /// A click on her mark finds a route to it, one on a waypoint removes it, and one on the helm
    /// is a click on the water.
    fn release(&mut self, pos: Pos2) {
        let Some(Drag::Held { then, .. }) = self.drag.take() else { return };
        match *then {
            Drag::Stop { stops, index } if index + 1 == stops.len() => {
                self.find_route(Some(stops[index]))
            }
            Drag::Stop { mut stops, index } => {
                stops.remove(index);
                self.order_stops(stops);
            }
            _ => self.order_stops(vec![self.point_at(pos)]),
        }
    }

    pub(super) fn order_stops(&mut self, mut via: Vec<Vec2>) {
        if let Some(point) = via.pop() {
            self.order(&Course::SailTo { point, via });
        }
    }

    pub(super) fn order(&mut self, course: &Course) {
        (self.findings.route_note, self.click) = (None, Click::Sail);
        let mut orders = self.plan.draft().clone();
        self.give(course, &mut orders);
        self.plan.change(self.session.game(), |draft| *draft = orders);
    }

    pub(super) fn order_fire(&mut self, fire: Fire) {
        self.click = Click::Sail;
        let ships: Vec<_> = self.commanded().collect();
        self.plan.change(self.session.game(), |orders| {
            ships.into_iter().for_each(|id| orders.set_fire(id, fire))
        });
    }
}
