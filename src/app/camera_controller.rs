//! Panning, zooming and following: the input that moves the camera.

use super::camera::Camera;
use super::clock::AnimationClock;
use super::keys::{Action, Keys};
use super::widgets::is_bare;
use crate::geometry::Vec2;
use egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect, Ui};

/// Points to a metre when a match opens.
const OPENING_ZOOM: f32 = 2.0;
/// Points a second.
const KEY_PAN: f32 = 750.0;
/// The zoom for one notch of the wheel, or one press of a key.
const ZOOM_STEP: f32 = 1.2;
/// The share of the way to a followed ship that is left after a second.
const GLIDE: f32 = 0.004;

const PANS: [(Action, egui::Vec2); 4] = [
    (Action::North, egui::Vec2::DOWN),
    (Action::South, egui::Vec2::UP),
    (Action::West, egui::Vec2::RIGHT),
    (Action::East, egui::Vec2::LEFT),
];

pub struct CameraController {
    pub camera: Camera,
    /// Whether the camera keeps with the selected ship while she moves.
    pub following: bool,
    /// Whether it is on its way to her now.
    gliding: bool,
    /// Where the pointer last was, during a drag.
    grip: Option<Pos2>,
}

impl CameraController {
    pub fn new(map_size: Vec2, centre: Vec2) -> Self {
        Self::spanning(map_size, centre, 0.0)
    }

    /// Far enough out that so many metres from north to south fit between the panels.
    pub fn spanning(map_size: Vec2, centre: Vec2, height: f32) -> Self {
        let camera = Camera::new(map_size, centre, OPENING_ZOOM.min(420.0 / height));
        Self { camera, following: true, gliding: false, grip: None }
    }

    /// Sets off towards the selected ship.
    pub fn seek(&mut self) {
        self.gliding = true;
    }

    /// Moves the view by hand, which ends any following.
    pub fn look_at(&mut self, point: Vec2) {
        (self.following, self.gliding) = (false, false);
        self.camera.look_at(point);
    }

    /// Brings a place far enough into view, if it is not.
    pub fn reveal(&mut self, point: Vec2) {
        let at = self.camera.to_screen(point);
        let viewport = self.camera.viewport();
        let beyond = viewport.shrink((viewport.size().min_elem() / 4.0).min(40.0)).clamp(at) - at;
        if beyond != egui::Vec2::ZERO {
            self.gliding = false;
            self.camera.drag(beyond);
        }
    }

    /// Does an action, if it is one for the view.
    pub fn perform(&mut self, action: Action) {
        /// Points for a tap that comes and goes within one frame.
        const TAP: f32 = 20.0;
        let middle = self.camera.viewport().center();
        match action {
            Action::ZoomIn => self.camera.zoom_about(middle, ZOOM_STEP),
            Action::ZoomOut => self.camera.zoom_about(middle, 1.0 / ZOOM_STEP),
            Action::Follow => (self.following, self.gliding) = (!self.following, !self.following),
            _ => PANS.iter().filter(|pan| pan.0 == action).for_each(|pan| self.pan(pan.1 * TAP)),
        }
    }

    /// Takes the frame's pointer and held keys.
    pub fn steer(&mut self, ui: &Ui, keys: &Keys) {
        let input =
            ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), input.stable_dt));
        let (events, pointer, seconds) = input;
        let cursor = pointer.filter(|&at| self.camera.viewport().contains(at) && is_bare(ui, at));
        events.iter().for_each(|event| self.handle(event, cursor));
        for (_, way) in PANS.iter().filter(|pan| ui.input(|input| keys.is_held(pan.0, input))) {
            self.pan(*way * KEY_PAN * seconds.min(0.1));
            ui.ctx().request_repaint();
        }
    }

    /// The selected ship is at `ship`, and may be `moving`.
    pub fn update(&mut self, ui: &Ui, viewport: Rect, ship: Vec2, moving: bool) {
        self.camera.set_viewport(viewport);
        let reduced = AnimationClock::of(ui.ctx()).reduced;
        // With reduced motion the view holds still through a turn, and is then cut to her.
        self.gliding |= moving && self.following;
        if !(reduced && moving) {
            self.glide_to(
                ship,
                if reduced { f32::INFINITY } else { ui.input(|input| input.stable_dt.min(0.1)) },
            );
        }
        if self.gliding {
            ui.ctx().request_repaint();
        }
    }

    fn handle(&mut self, event: &Event, cursor: Option<Pos2>) {
        let viewport = self.camera.viewport();
        match *event {
            Event::PointerButton { pos, button, pressed, .. }
                if button != PointerButton::Primary =>
            {
                self.grip = (pressed && viewport.contains(pos)).then_some(pos);
            }
            Event::PointerMoved(to) => {
                if let Some(from) = self.grip {
                    self.grip = Some(to);
                    self.pan(to - from);
                }
            }
            Event::MouseWheel { unit, delta, .. } => {
                let notches = if unit == MouseWheelUnit::Point { delta.y / 50.0 } else { delta.y };
                if let Some(cursor) = cursor.filter(|_| notches != 0.0) {
                    self.gliding = false;
                    self.camera.zoom_about(cursor, ZOOM_STEP.powf(notches));
                }
            }
            _ => {}
        }
    }

    fn pan(&mut self, by: egui::Vec2) {
        (self.following, self.gliding) = (false, false);
        self.camera.drag(by);
    }

    fn glide_to(&mut self, ship: Vec2, seconds: f32) {
        if self.gliding {
            let from = self.camera.centre();
            self.camera.look_at(ship);
            let to = self.camera.centre();
            self.gliding = from.distance(to) * self.camera.zoom() > 0.5;
            if self.gliding {
                self.camera.look_at(to.lerp(from, GLIDE.powf(seconds)));
            }
        }
    }
}
