//! From clicks, drags and keys on the chart to orders.

use super::Battle;
use crate::content::{ShipId, limits};
use crate::geometry::{Heading, Pose, Segment, Vec2};
use crate::sim::{Course, Fire};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};

/// Points within which the pointer takes hold of a ship or of the helm.
const GRASP: f32 = 10.0;
/// Points that the pointer may slip during a click.
const SLIP: f32 = 4.0;
/// Degrees for each press of Q or E.
const NUDGE: f32 = 15.0;

/// What the left button is doing while it is held.
#[derive(Clone, Debug)]
pub enum Drag {
    /// Moving the point to sail to, beyond these waypoints.
    Point { via: Vec<Vec2> },
    /// Choosing a heading, as seen from this place.
    Heading { about: Vec2 },
    /// Moving the point to fire at.
    Broadside,
    /// Pressed on the helm. It is a click on the water unless it moves.
    Helm { pressed_at: Pos2, about: Vec2 },
}

impl Battle {
    /// Goes through events one by one, so that a whole click within one slow frame is not lost.
    pub(super) fn take_orders(&mut self, ui: &Ui) {
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } => {
                    if pressed {
                        self.press(pos, modifiers)
                    } else {
                        self.release(pos)
                    }
                }
                Event::PointerMoved(pos) => self.drag_to(pos),
                Event::Key { key, pressed: true, repeat, .. } if self.takes_orders() => {
                    self.order_by_key(key, repeat)
                }
                _ => {}
            }
        }
    }

    /// Where the selected ship's forecast ends.
    pub(super) fn ghost(&self) -> Pose {
        let tracks = self.plan.preview.whole().map(|(tracks, _)| tracks);
        tracks.map_or(self.look(self.selected).pose, |t| t.pose(self.selected, t.last_tick()))
    }

    /// Where the knob for choosing a heading is: just ahead of the ghost.
    pub(super) fn helm(&self) -> Vec2 {
        let (ghost, class) = (self.ghost(), &self.game().scenario().ship(self.selected).class);
        ghost.position + ghost.forward * (class.length * 0.64 + 11.0 / self.navigator.camera.zoom())
    }

    pub(super) fn is_on_helm(&self, pos: Pos2) -> bool {
        self.takes_orders() && self.navigator.camera.to_screen(self.helm()).distance(pos) < GRASP
    }

    pub(super) fn own_ship_at(&self, pos: Pos2) -> Option<ShipId> {
        self.ship_at(pos).filter(|&id| self.game().scenario().ship(id).team == self.plan.team)
    }

    pub(super) fn enemy_at(&self, pos: Pos2) -> Option<ShipId> {
        self.ship_at(pos).filter(|&id| self.game().scenario().ship(id).team != self.plan.team)
    }

    pub(super) fn kegs_left(&self) -> u8 {
        let carried = self.game().scenario().ship(self.selected).class.kegs;
        carried.saturating_sub(self.game().snapshot().ship(self.selected).condition.kegs_dropped)
    }

    pub(super) fn toggle_fire(&mut self) {
        let at_will = self.plan.fire(self.game(), self.selected) == Fire::Auto;
        self.order_fire(if at_will { Fire::Hold } else { Fire::Auto });
    }

    pub(super) fn toggle_keg(&mut self) {
        let drop = !self.plan.drops_keg(self.selected) && self.kegs_left() > 0;
        self.plan.change(self.session.game(), |orders| orders.set_drop_keg(self.selected, drop));
    }

    /// The ship under the pointer, if she is still in the fight.
    fn ship_at(&self, pos: Pos2) -> Option<ShipId> {
        let (camera, scenario) = (&self.navigator.camera, self.game().scenario());
        let point = camera.to_map(pos);
        let clearance = |id: ShipId| {
            let (pose, class) = (self.look(id).pose, &scenario.ship(id).class);
            let half = pose.forward * (class.length - class.beam) / 2.0;
            let keel = Segment::new(pose.position - half, pose.position + half);
            keel.nearest_to(point).distance(point) - (class.beam * 0.6).max(GRASP / camera.zoom())
        };
        let hits = scenario
            .ship_ids()
            .filter(|&id| self.game().snapshot().ship(id).is_fighting())
            .map(|id| (id, clearance(id)))
            .filter(|hit| hit.1 < 0.0);
        hits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    fn press(&mut self, pos: Pos2, modifiers: Modifiers) {
        if !self.navigator.camera.viewport().contains(pos) || self.curtain {
            return;
        }
        if self.aiming && self.takes_orders() {
            self.drag = Some(Drag::Broadside);
            self.drag_to(pos);
        } else if let Some(id) =
            self.own_ship_at(pos).filter(|_| modifiers.is_none() && !self.is_on_helm(pos))
        {
            self.selected = id;
        } else if self.takes_orders() {
            self.drag = Some(if modifiers.shift {
                Drag::Heading { about: self.look(self.selected).pose.position }
            } else if modifiers.command {
                Drag::Point { via: self.route() }
            } else if self.is_on_helm(pos) {
                Drag::Helm { pressed_at: pos, about: self.ghost().position }
            } else {
                Drag::Point { via: Vec::new() }
            });
            self.drag_to(pos);
        }
    }

    fn drag_to(&mut self, pos: Pos2) {
        let point = self.navigator.camera.to_map(pos);
        match self.drag.clone() {
            Some(Drag::Point { via }) => {
                let point = point.clamp(Vec2::ZERO, self.game().scenario().map.size);
                self.order(Course::SailTo { point, via });
            }
            Some(Drag::Heading { about }) => {
                self.order(Course::Steer(Heading::along(point - about).degrees().round().into()));
            }
            Some(Drag::Helm { pressed_at, about }) if pressed_at.distance(pos) > SLIP => {
                self.drag = Some(Drag::Heading { about });
                self.drag_to(pos);
            }
            Some(Drag::Broadside) => {
                self.order_fire(Fire::At(point.clamp(Vec2::ZERO, self.game().scenario().map.size)))
            }
            Some(Drag::Helm { .. }) | None => {}
        }
    }

    fn release(&mut self, pos: Pos2) {
        if let Some(Drag::Helm { .. }) = self.drag {
            self.drag = Some(Drag::Point { via: Vec::new() });
            self.drag_to(pos);
        }
        self.drag = None;
    }

    fn order_by_key(&mut self, key: Key, repeat: bool) {
        let heading = match self.plan.course(self.session.game(), self.selected) {
            Some(Course::Steer(heading)) => *heading,
            _ => self.ghost().heading().degrees().round().into(),
        };
        match key {
            Key::Q => self.order(Course::Steer(heading.turned(-NUDGE))),
            Key::E => self.order(Course::Steer(heading.turned(NUDGE))),
            Key::H => self.order(Course::Hold),
            Key::G if !repeat => self.toggle_fire(),
            Key::K if !repeat => self.toggle_keg(),
            Key::B if !repeat => self.aiming = !self.aiming,
            Key::Escape => self.aiming = false,
            _ => {}
        }
    }

    /// The points that the selected ship is already bound for, with room for one more.
    fn route(&self) -> Vec<Vec2> {
        let Some(Course::SailTo { point, via }) =
            self.plan.course(self.session.game(), self.selected)
        else {
            return Vec::new();
        };
        via.iter().chain([point]).copied().take(limits::WAYPOINTS).collect()
    }

    fn order(&mut self, course: Course) {
        self.plan.change(self.session.game(), |orders| orders.set_course(self.selected, course));
    }

    fn order_fire(&mut self, fire: Fire) {
        self.aiming = false;
        self.plan.change(self.session.game(), |orders| orders.set_fire(self.selected, fire));
    }
}
