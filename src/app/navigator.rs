//! Panning, zooming and following: the input that moves the camera.

use super::camera::Camera;
use crate::geometry::Vec2;
use egui::{Event, InputState, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Ui};

/// Points to a metre when a match opens.
const OPENING_ZOOM: f32 = 2.0;
/// Points a second.
const KEY_PAN: f32 = 750.0;
/// For one notch of the wheel, or one press of a key.
const ZOOM_STEP: f32 = 1.2;
/// The share of the way to a followed ship that is left after a second.
const GLIDE: f32 = 0.004;

pub struct Navigator {
    pub camera: Camera,
    /// Whether the camera keeps with the selected ship while she moves.
    pub following: bool,
    /// Whether it is on its way to her now.
    gliding: bool,
    /// Where the pointer last was, during a drag.
    grip: Option<Pos2>,
}

impl Navigator {
    pub fn new(map_size: Vec2, centre: Vec2) -> Self {
        let camera = Camera::new(map_size, centre, OPENING_ZOOM);
        Self { camera, following: true, gliding: false, grip: None }
    }

    /// Sets off towards the selected ship.
    pub fn seek(&mut self) {
        self.gliding = true;
    }

    /// Takes the frame's input. The selected ship is at `ship`, and may be `moving`.
    pub fn update(&mut self, ui: &Ui, viewport: Rect, ship: Vec2, moving: bool) {
        self.camera.set_viewport(viewport);
        self.gliding |= moving && self.following;
        let busy = ui.input(|input| {
            for event in &input.events {
                self.handle(event, input);
            }
            let panning = self.pan_by_keys(input);
            self.glide_to(ship, input.stable_dt.min(0.1));
            panning || self.gliding
        });
        if busy {
            ui.ctx().request_repaint();
        }
    }

    fn handle(&mut self, event: &Event, input: &InputState) {
        let viewport = self.camera.viewport();
        let cursor = input.pointer.latest_pos().filter(|&at| viewport.contains(at));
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
            Event::Key { key, pressed: true, repeat, .. } => match key {
                Key::Plus | Key::Equals => self.camera.zoom_about(viewport.center(), ZOOM_STEP),
                Key::Minus => self.camera.zoom_about(viewport.center(), 1.0 / ZOOM_STEP),
                Key::F if !repeat => {
                    self.following = !self.following;
                    self.gliding = self.following;
                }
                _ => {}
            },
            _ => {}
        }
    }

    fn pan_by_keys(&mut self, input: &InputState) -> bool {
        // A tap can come and go within one slow frame, and should still count.
        let held = |keys: [Key; 2]| {
            f32::from(keys.iter().any(|&key| input.key_down(key) || input.key_pressed(key)))
        };
        let way = egui::vec2(
            held([Key::ArrowLeft, Key::A]) - held([Key::ArrowRight, Key::D]),
            held([Key::ArrowUp, Key::W]) - held([Key::ArrowDown, Key::S]),
        );
        let panning = way != egui::Vec2::ZERO && !input.modifiers.command;
        if panning {
            self.pan(way * KEY_PAN * input.stable_dt.min(0.1));
        }
        panning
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
