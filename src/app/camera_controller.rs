//! What moves the camera: the fight, until the player takes it in hand.

use super::camera::Camera;
use super::clock::AnimationClock;
use super::direction::{CameraPlan, ShownTurn};
use super::framing::{CRUISING, Subject};
use super::gesture::Gesture;
use super::glide::Glide;
use super::keys::{Action, Keys};
use super::widgets::is_bare;
use crate::app::pointer_kind::PointerKind;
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
/// A move that the camera makes by itself takes so many seconds, and so many at low quality.
const GLIDE_SECONDS: f32 = 0.8;
const HURRIED_GLIDE_SECONDS: f32 = 0.45;
/// The camera moves at most so many times while a turn plays.
const MOST_MOVES: usize = 2;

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
    glide: Option<Glide>,
    /// What the camera does in the turn on screen.
    plan: CameraPlan,
    /// The seconds of that turn which had been shown by the last frame.
    seconds_shown: f32,
    leaning: Option<Leaning>,
    /// The true view, while a shake or a close-up has taken its place.
    set_aside: Option<Camera>,
    /// What the fight was last framed for, and in how much room.
    framed: Option<(FramingKey, Rect)>,
    /// Whether the next framing is to be the best, even if the view is good enough.
    wants_best_view: bool,
    /// Where the pointer last was, during a drag.
    drag_from: Option<Pos2>,
}

/// A lean that the camera has set off on.
struct Leaning {
    /// Its place among the plan's leans.
    number: usize,
    /// The view to go back to.
    home: Camera,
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
    /// A place that a lesson or a hint points at.
    pub beacon: Option<Vec2>,
}

impl CameraController {
    pub fn new(map_size: Vec2) -> Self {
        let camera = Camera::new(map_size, map_size / 2.0, CRUISING).under_panels();
        Self {
            camera,
            mode: CameraMode::Framing,
            glide: None,
            plan: CameraPlan::default(),
            seconds_shown: 0.0,
            leaning: None,
            set_aside: None,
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
        if self.resting_view().shows(ship, EDGE) {
            return;
        }
        if self.is_framing() {
            self.wants_best_view = true;
        } else {
            let mut view = self.camera.clone();
            view.centre_on(ship);
            view.reveal(ship, EDGE);
            self.glide = Some(Glide::prompt(&self.camera, view));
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
            self.stop_moving();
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

    /// Moves the chart with one finger. A screen calls this unless that finger is doing something else.
    pub fn follow_finger(&mut self, ui: &Ui) {
        let (from, by) = ui.input(|input| (input.pointer.press_origin(), input.pointer.delta()));
        let is_on_chart = |at| self.camera.viewport().contains(at) && is_bare(ui, at);
        if PointerKind::of(ui.ctx()).is_finger()
            && from.is_some_and(is_on_chart)
            && by != egui::Vec2::ZERO
        {
            self.pan(by);
        }
    }

    /// Shows this view until the next [`Self::update`], whoever has the camera in hand.
    pub fn cut_to(&mut self, view: Camera) {
        let replaced = std::mem::replace(&mut self.camera, view);
        self.set_aside.get_or_insert(replaced);
    }

    /// Moves the camera for this frame. It follows the action of `followed`.
    pub fn update(
        &mut self,
        ui: &Ui,
        viewport: Rect,
        framing_key: FramingKey,
        followed: Option<ShownTurn<'_>>,
        subject: impl FnOnce() -> Subject,
    ) {
        self.cut_back();
        let clock = AnimationClock::of(ui.ctx());
        let glide_seconds = if clock.low_quality { HURRIED_GLIDE_SECONDS } else { GLIDE_SECONDS };
        let before = self.framed.replace((framing_key, viewport));
        if before.is_none_or(|(_, room)| room != viewport) {
            self.resize(viewport);
        }
        if self.wants_best_view || before != self.framed {
            let has_moved = self.choose_view(&subject(), framing_key.is_playing, glide_seconds);
            let moves_left = MOST_MOVES - usize::from(has_moved);
            self.plan = match followed {
                Some(turn) => CameraPlan::plan(turn, self.resting_view(), moves_left, clock),
                None => CameraPlan::default(),
            };
        }

        let mut seconds = frame_seconds(ui);
        let followed = followed.filter(|_| self.is_framing());
        if let Some(turn) = followed {
            self.lean(turn.seconds, glide_seconds);
            // The camera keeps up with a turn that is played fast.
            seconds = seconds.max(turn.seconds - self.seconds_shown);
            self.seconds_shown = turn.seconds;
        }
        let jumps = clock.reduced || before.is_none();
        if let Some(glide) = &mut self.glide {
            self.camera = glide.advance(if jumps { f32::INFINITY } else { seconds });
            if glide.is_over() {
                self.glide = None;
            }
            ui.ctx().request_repaint();
        }
        if let Some(jolt) = followed.and_then(|turn| self.plan.shake_at(turn.seconds, &self.camera))
        {
            let mut shaken = self.camera.clone();
            shaken.drag(jolt);
            self.cut_to(shaken);
        }
    }

    /// The view that the camera would come to rest in, with no turn to follow.
    fn resting_view(&self) -> &Camera {
        match (&self.leaning, &self.glide) {
            (Some(leaning), _) => &leaning.home,
            (None, Some(glide)) => &glide.to,
            (None, None) => &self.camera,
        }
    }

    /// A view that the player has chosen keeps its middle.
    fn resize(&mut self, viewport: Rect) {
        let held = self.camera.to_map(viewport.center());
        self.camera.set_viewport(viewport);
        self.camera.look_at(held);
        self.stop_moving();
        self.wants_best_view = true;
    }

    /// Chooses the view to rest in, and says whether the camera must move for it.
    fn choose_view(&mut self, subject: &Subject, is_playing: bool, glide_seconds: f32) -> bool {
        let mut view = self.resting_view().clone();
        let wants_best_view = std::mem::take(&mut self.wants_best_view);
        let mut moves = self.leaning.take().is_some();
        match self.mode {
            CameraMode::Framing => {
                if let Some((best, is_old_view_as_good)) = subject.view(&view)
                    && (wants_best_view || !is_old_view_as_good)
                {
                    view = best;
                    moves = true;
                }
            }
            CameraMode::Zoomed => {
                let start = subject.main_ship().next();
                let is_in_view = start.is_some_and(|at| view.view().contains(at));
                if is_playing && is_in_view {
                    for at in subject.main_ship().rev() {
                        view.reveal(at, EDGE);
                    }
                    moves = true;
                }
            }
            CameraMode::Still => {}
        }
        if moves && wants_best_view {
            self.glide = Some(Glide::prompt(&self.camera, view));
        } else if moves {
            self.glide = Some(Glide::gentle(&self.camera, view, glide_seconds));
        }
        moves
    }

    /// Sets off for the view that is due so many seconds into the turn, if it has not already.
    fn lean(&mut self, seconds: f32, glide_seconds: f32) {
        let due = self.plan.lean_at(seconds);
        if due.map(|(number, _)| number) == self.leaning.as_ref().map(|leaning| leaning.number) {
            return;
        }
        let home = self.resting_view().clone();
        let view = due.map_or(&home, |(_, view)| view).clone();
        self.glide = Some(Glide::gentle(&self.camera, view, glide_seconds));
        self.leaning = due.map(|(number, _)| Leaning { number, home });
    }

    fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        if self.mode == CameraMode::Framing {
            self.mode = CameraMode::Zoomed;
        }
        self.stop_moving();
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
        self.stop_moving();
    }

    fn stop_moving(&mut self) {
        self.glide = None;
        self.leaning = None;
        self.cut_back();
    }

    fn cut_back(&mut self) {
        if let Some(view) = self.set_aside.take() {
            self.camera = view;
        }
    }
}

/// The length of this frame. It is capped, so that a stall does not make the view leap.
fn frame_seconds(ui: &Ui) -> f32 {
    ui.input(|input| input.stable_dt.min(0.1))
}
