//! What moves the camera: the fight, until the player takes it in hand.

use super::camera::Camera;
use super::clock::AnimationClock;
use super::framing::{CRUISING, Subject};
use super::gesture::Gesture;
use super::keys::{Action, Keys};
use super::widgets::is_bare;
use crate::geometry::Vec2;
use crate::scenario::TeamId;
use egui::{Event, PointerButton, Pos2, Rect, Ui};

/// Points from the edge within which a place is not yet well in view.
const EDGE: f32 = 40.0;
/// Points a second.
const KEY_PAN: f32 = 750.0;
/// The zoom for one notch of the wheel, or one press of a key.
const ZOOM_STEP: f32 = 1.2;
/// The share of the way to a new view that is left after a second.
const GLIDE: f32 = 0.004;

const PANS: [(Action, egui::Vec2); 4] = [
    (Action::North, egui::Vec2::DOWN),
    (Action::South, egui::Vec2::UP),
    (Action::West, egui::Vec2::RIGHT),
    (Action::East, egui::Vec2::LEFT),
];

pub struct CameraController {
    pub camera: Camera,
    rein: Rein,
    /// The view that it is on its way to.
    goal: Option<Camera>,
    /// What the fight was last framed for, and in how much room.
    framed: Option<(Occasion, Rect)>,
    /// Whether the next framing is to be the best, even if the view is good enough.
    is_asked: bool,
    /// Where the pointer last was, during a drag.
    grip: Option<Pos2>,
}

/// How much the camera may do by itself.
#[derive(Clone, Copy, PartialEq)]
enum Rein {
    Framing,
    /// The zoom is the player's. It only keeps the ship from sailing out of view.
    Zoomed,
    Still,
}

/// The fight is framed anew when this changes, and at no other time.
#[derive(Clone, Copy, PartialEq)]
pub struct Occasion {
    pub turn: usize,
    pub team: TeamId,
    pub is_playing: bool,
    /// Whether the ships' paths are known.
    pub has_paths: bool,
}

impl CameraController {
    pub fn new(map_size: Vec2) -> Self {
        let camera = Camera::new(map_size, map_size / 2.0, CRUISING);
        Self { camera, rein: Rein::Framing, goal: None, framed: None, is_asked: true, grip: None }
    }

    pub fn is_framing(&self) -> bool {
        self.rein == Rein::Framing
    }

    /// Takes up the view of one on another map, and holds it.
    pub fn adopt(&mut self, other: &Self) {
        self.camera.adopt(&other.camera);
        (self.rein, self.framed, self.is_asked) = (other.rein, other.framed, false);
    }

    /// Goes to a ship that has been selected, unless she is in view.
    pub fn seek(&mut self, ship: Vec2) {
        if beyond(self.goal.as_ref().unwrap_or(&self.camera), ship) == egui::Vec2::ZERO {
        } else if self.is_framing() {
            self.is_asked = true;
        } else {
            self.goal.insert(self.camera.clone()).look_at(ship);
        }
    }

    /// Moves the view by hand.
    pub fn look_at(&mut self, point: Vec2) {
        (self.rein, self.goal) = (Rein::Still, None);
        self.camera.look_at(point);
    }

    /// Brings a place far enough into view, if it is not.
    pub fn reveal(&mut self, point: Vec2) {
        let by = beyond(&self.camera, point);
        if by != egui::Vec2::ZERO {
            self.goal = None;
            self.camera.drag(by);
        }
    }

    /// Does an action, if it is one for the view.
    pub fn perform(&mut self, action: Action) {
        /// Points for a tap that comes and goes within one frame.
        const TAP: f32 = 20.0;
        let middle = self.camera.viewport().center();
        match action {
            Action::ZoomIn => self.zoom_about(middle, ZOOM_STEP),
            Action::ZoomOut => self.zoom_about(middle, 1.0 / ZOOM_STEP),
            Action::Follow => (self.rein, self.is_asked) = (Rein::Framing, true),
            _ => PANS.iter().filter(|pan| pan.0 == action).for_each(|pan| self.pan(pan.1 * TAP)),
        }
    }

    /// Takes the frame's pointer, and held keys unless they are typing something.
    pub fn steer(&mut self, ui: &Ui, keys: Option<&Keys>) {
        let input =
            ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), input.stable_dt));
        let (events, pointer, seconds) = input;
        let cursor = pointer.filter(|&at| self.camera.viewport().contains(at) && is_bare(ui, at));
        events.iter().for_each(|event| self.handle(event, cursor));
        let Some(keys) = keys else { return };
        for (_, way) in PANS.iter().filter(|pan| ui.input(|input| keys.is_held(pan.0, input))) {
            self.pan(*way * KEY_PAN * seconds.min(0.1));
            ui.ctx().request_repaint();
        }
    }

    pub fn update(
        &mut self,
        ui: &Ui,
        viewport: Rect,
        occasion: Occasion,
        subject: impl FnOnce() -> Subject,
    ) {
        let before = self.framed.replace((occasion, viewport));
        if before.is_none_or(|(_, room)| room != viewport) {
            // A view that the player has chosen keeps its middle.
            let held = self.camera.to_map(viewport.center());
            self.camera.set_viewport(viewport);
            self.camera.look_at(held);
            self.goal.iter_mut().for_each(|goal| goal.set_viewport(viewport));
            self.is_asked = true;
        }
        if self.is_asked || before != self.framed {
            self.frame(&subject(), occasion.is_playing);
        }
        let cuts = AnimationClock::of(ui.ctx()).reduced || before.is_none();
        self.glide(if cuts { f32::INFINITY } else { ui.input(|input| input.stable_dt.min(0.1)) });
        if self.goal.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn frame(&mut self, subject: &Subject, is_playing: bool) {
        let (mut view, is_asked) =
            (self.goal.clone().unwrap_or(self.camera.clone()), std::mem::take(&mut self.is_asked));
        match self.rein {
            Rein::Framing => {
                let better = subject.view(&view).filter(|(_, is_as_good)| is_asked || !is_as_good);
                self.goal = better.map(|(best, _)| best).or(self.goal.take());
            }
            Rein::Zoomed
                if is_playing
                    && subject.lead().next().is_some_and(|at| view.view().contains(at)) =>
            {
                subject.lead().rev().for_each(|at| view.drag(beyond(&view, at)));
                self.goal = Some(view);
            }
            _ => {}
        }
    }

    fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        self.rein = if self.rein == Rein::Still { Rein::Still } else { Rein::Zoomed };
        self.goal = None;
        self.camera.zoom_about(anchor, factor);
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
            _ => match Gesture::of(event, ZOOM_STEP).zip(cursor) {
                Some((Gesture::Zoom(factor), cursor)) => self.zoom_about(cursor, factor),
                Some((Gesture::Pan(by), _)) => self.pan(by),
                None => {}
            },
        }
    }

    fn pan(&mut self, by: egui::Vec2) {
        (self.rein, self.goal) = (Rein::Still, None);
        self.camera.drag(by);
    }

    fn glide(&mut self, seconds: f32) {
        let Some(goal) = &self.goal else { return };
        let left = GLIDE.powf(seconds);
        let (centre, zoom) = (
            goal.centre().lerp(self.camera.centre(), left),
            egui::lerp(goal.zoom()..=self.camera.zoom(), left),
        );
        if centre.distance(goal.centre()) * zoom < 1.0 && (zoom / goal.zoom() - 1.0).abs() < 0.004 {
            self.camera = goal.clone();
            self.goal = None;
        } else {
            self.camera.set_zoom(zoom);
            self.camera.look_at(centre);
        }
    }
}

/// The drag that brings a place well into view.
fn beyond(camera: &Camera, point: Vec2) -> egui::Vec2 {
    let (at, viewport) = (camera.to_screen(point), camera.viewport());
    viewport.shrink((viewport.size().min_elem() / 4.0).min(EDGE)).clamp(at) - at
}
