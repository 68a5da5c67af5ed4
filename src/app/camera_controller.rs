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

/// A place within this many points of the clear room's edge is not yet well in view.
const EDGE: f32 = 30.0;
/// A held key pans by this many points a second.
const KEY_PAN_SPEED: f32 = 750.0;
/// A key pans by this many points when it is pressed, so that a tap within one frame counts.
const KEY_PAN_TAP: f32 = 20.0;
/// The zoom for one notch of the wheel, or one press of a key.
const ZOOM_STEP: f32 = 1.2;
/// The share of the way to a new view that is left after a second.
const GLIDE: f32 = 0.004;

/// Each panning action drags the picture the opposite way.
const PANS: [(Action, egui::Vec2); 4] = [
    (Action::North, egui::Vec2::DOWN),
    (Action::South, egui::Vec2::UP),
    (Action::West, egui::Vec2::RIGHT),
    (Action::East, egui::Vec2::LEFT),
];

pub struct CameraController {
    pub camera: Camera,
    mode: CameraMode,
    /// The view that the camera is on its way to.
    goal: Option<Camera>,
    /// What the fight was last framed for, and in how much room.
    framed: Option<(FramingKey, Rect)>,
    /// Whether the next framing is to be the best, even if the view is good enough.
    wants_best_view: bool,
    /// Where the pointer last was, during a drag.
    drag_from: Option<Pos2>,
}

/// How much the camera may do by itself.
#[derive(Clone, Copy, PartialEq)]
enum CameraMode {
    /// The camera chooses its own view of the fight.
    Framing,
    /// The zoom is the player's. The camera only keeps the ship from sailing out of view.
    Zoomed,
    /// The player has moved the view, and it stays where it is.
    Still,
}

/// The fight is framed anew when this changes, and at no other time.
#[derive(Clone, Copy, PartialEq)]
pub struct FramingKey {
    pub turn: usize,
    pub team: TeamId,
    pub is_playing: bool,
    /// Whether the ships' paths are known.
    pub has_paths: bool,
}

impl CameraController {
    pub fn new(map_size: Vec2) -> Self {
        let camera = Camera::new(map_size, map_size / 2.0, CRUISING).under_panels();
        Self {
            camera,
            mode: CameraMode::Framing,
            goal: None,
            framed: None,
            wants_best_view: true,
            drag_from: None,
        }
    }

    pub fn is_framing(&self) -> bool {
        self.mode == CameraMode::Framing
    }

    /// Takes up the view of a controller on another map, and holds it.
    pub fn adopt(&mut self, other: &Self) {
        self.camera.adopt(&other.camera);
        self.mode = other.mode;
        self.framed = other.framed;
        self.wants_best_view = false;
    }

    /// Goes to a ship that has been selected, unless she is in view.
    pub fn seek(&mut self, ship: Vec2) {
        let view = self.goal.as_ref().unwrap_or(&self.camera);
        if view.shows(ship, EDGE) {
            return;
        }
        if self.is_framing() {
            self.wants_best_view = true;
        } else {
            let mut goal = self.camera.clone();
            goal.centre_on(ship);
            goal.reveal(ship, EDGE);
            self.goal = Some(goal);
        }
    }

    /// Moves the view by hand.
    pub fn look_at(&mut self, point: Vec2) {
        self.hold_still();
        self.camera.look_at(point);
    }

    /// Brings a place far enough into view, if it is not.
    pub fn reveal(&mut self, point: Vec2) {
        if !self.camera.shows(point, EDGE) {
            self.goal = None;
            self.camera.reveal(point, EDGE);
        }
    }

    /// Does an action, if it is one for the view.
    pub fn perform(&mut self, action: Action) {
        let middle = self.camera.viewport().center();
        match action {
            Action::ZoomIn => self.zoom_about(middle, ZOOM_STEP),
            Action::ZoomOut => self.zoom_about(middle, 1.0 / ZOOM_STEP),
            Action::Follow => {
                self.mode = CameraMode::Framing;
                self.wants_best_view = true;
            }
            _ => {
                if let Some(&(_, direction)) = PANS.iter().find(|&&(pan, _)| pan == action) {
                    self.pan(direction * KEY_PAN_TAP);
                }
            }
        }
    }

    /// Takes the frame's pointer events, and its held keys. `keys` is `None` while they are typing.
    pub fn steer(&mut self, ui: &Ui, keys: Option<&Keys>) {
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let cursor = pointer.filter(|&at| self.camera.viewport().contains(at) && is_bare(ui, at));
        for event in ui.input(|input| input.events.clone()) {
            self.handle(&event, cursor);
        }
        let Some(keys) = keys else { return };
        for (action, direction) in PANS {
            if ui.input(|input| keys.is_held(action, input)) {
                self.pan(direction * KEY_PAN_SPEED * frame_seconds(ui));
                ui.ctx().request_repaint();
            }
        }
    }

    pub fn update(
        &mut self,
        ui: &Ui,
        viewport: Rect,
        framing_key: FramingKey,
        subject: impl FnOnce() -> Subject,
    ) {
        let before = self.framed.replace((framing_key, viewport));
        if before.is_none_or(|(_, room)| room != viewport) {
            // A view that the player has chosen keeps its middle.
            let held = self.camera.to_map(viewport.center());
            self.camera.set_viewport(viewport);
            self.camera.look_at(held);
            if let Some(goal) = &mut self.goal {
                goal.set_viewport(viewport);
            }
            self.wants_best_view = true;
        }
        if self.wants_best_view || before != self.framed {
            self.frame(&subject(), framing_key.is_playing);
        }
        let jumps = AnimationClock::of(ui.ctx()).reduced || before.is_none();
        self.glide(if jumps { f32::INFINITY } else { frame_seconds(ui) });
        if self.goal.is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn frame(&mut self, subject: &Subject, is_playing: bool) {
        let mut view = self.goal.as_ref().unwrap_or(&self.camera).clone();
        let wants_best_view = std::mem::take(&mut self.wants_best_view);
        match self.mode {
            CameraMode::Framing => {
                if let Some((best, is_old_view_as_good)) = subject.view(&view)
                    && (wants_best_view || !is_old_view_as_good)
                {
                    self.goal = Some(best);
                }
            }
            CameraMode::Zoomed => {
                let mut points = subject.main_ship();
                let is_in_view = points.next().is_some_and(|at| view.view().contains(at));
                if is_playing && is_in_view {
                    for at in subject.main_ship().rev() {
                        view.reveal(at, EDGE);
                    }
                    self.goal = Some(view);
                }
            }
            CameraMode::Still => {}
        }
    }

    fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        if self.mode == CameraMode::Framing {
            self.mode = CameraMode::Zoomed;
        }
        self.goal = None;
        self.camera.zoom_about(anchor, factor);
    }

    fn handle(&mut self, event: &Event, cursor: Option<Pos2>) {
        let viewport = self.camera.viewport();
        match *event {
            Event::PointerButton { pos, button, pressed, .. }
                if button != PointerButton::Primary =>
            {
                self.drag_from = (pressed && viewport.contains(pos)).then_some(pos);
            }
            Event::PointerMoved(to) => {
                if let Some(from) = self.drag_from {
                    self.drag_from = Some(to);
                    self.pan(to - from);
                }
            }
            _ => {
                let Some(cursor) = cursor else { return };
                match Gesture::of(event, ZOOM_STEP) {
                    Some(Gesture::Zoom(factor)) => self.zoom_about(cursor, factor),
                    Some(Gesture::Pan(by)) => self.pan(by),
                    None => {}
                }
            }
        }
    }

    fn pan(&mut self, by: egui::Vec2) {
        self.hold_still();
        self.camera.drag(by);
    }

    fn hold_still(&mut self) {
        self.mode = CameraMode::Still;
        self.goal = None;
    }

    /// Moves towards the goal for so many seconds.
    fn glide(&mut self, seconds: f32) {
        let Some(goal) = &self.goal else { return };
        let left = GLIDE.powf(seconds);
        let centre = goal.centre().lerp(self.camera.centre(), left);
        let zoom = egui::lerp(goal.zoom()..=self.camera.zoom(), left);
        let has_arrived =
            centre.distance(goal.centre()) * zoom < 1.0 && (zoom / goal.zoom() - 1.0).abs() < 0.004;
        if has_arrived {
            self.camera = goal.clone();
            self.goal = None;
        } else {
            self.camera.set_zoom(zoom);
            self.camera.look_at(centre);
        }
    }
}

/// The length of this frame. It is capped, so that a stall does not make the view leap.
fn frame_seconds(ui: &Ui) -> f32 {
    ui.input(|input| input.stable_dt.min(0.1))
}
