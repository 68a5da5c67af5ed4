//! The battle screen itself. It sends its session commands, and draws its view.

use super::mode::{GhostDrive, Mode};
use super::notices::Toast;
use super::picture::DrawOptions;
use super::presses;
use super::sheet::Sheet;
use super::signals::Signals;
use super::view::BattleView;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::draw::AFTERMATH;
use crate::app::hud::RequestedActions;
use crate::app::hud::log::Log;
use crate::app::hud::minimap::Minimap;
use crate::app::keys::{Action, Keys};
use crate::app::pointer_kind::PointerKind;
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::system;
use crate::geometry::Vec2;
use crate::link::Link;
use crate::planning::Control;
use crate::predict::Slice;
use crate::scenario::ShipId;
use crate::session::{Command, Network, Pointed, Session, Status};
use egui::Ui;
use std::path::PathBuf;
use std::time::Duration;

/// For so many seconds after it stops, the pointer asks what a click would do.
const ASKING_SECONDS: f32 = 6.0;

pub struct Battle {
    pub(super) session: Session,
    pub(super) mode: Mode,
    pub(super) camera: CameraController,
    pub(super) pointer_kind: PointerKind,
    /// The next ship may be selected at this time, which leaves room for a double click.
    pub(super) next_ship_at: Option<f64>,
    /// The battle is decided, and its result waits for the smoke to clear.
    pub(super) result_is_coming: bool,
    /// An officer's trial is over, or the player has seen enough of it.
    pub(super) is_trial_done: bool,
    /// Where the offer of an enemy's likely course was last written.
    pub(super) guess_offer: Option<egui::Rect>,
    /// The control of the order bar that the pointer is on.
    pub(super) pointed: Option<Control>,
    /// The ship whose place in the fleet's list the pointer is on.
    pub(super) listed: Option<ShipId>,
    /// Where the right button went down, while it is held.
    pub(super) right_press: Option<egui::Pos2>,
    /// Where the arrow keys have put the pointer.
    pub(super) cursor: Option<Vec2>,
    /// The seconds into the forecast that the ghosts have run.
    pub(super) scrub: Option<f32>,
    pub(super) ghost_drive: GhostDrive,
    /// Whether collision shapes are shown.
    pub(super) inspecting: bool,
    pub(super) log: Log,
    pub(super) minimap: Minimap,
    pub(super) toast: Toast,
    /// The real time that each frame may spend on forecasts.
    pub(super) forecast_budget: Duration,
}

impl Battle {
    pub fn new(session: Session) -> Self {
        let view = session.view();
        let mut battle = Self {
            mode: Sheet::opening(view).map_or(Mode::Sail, Mode::Sheet),
            camera: CameraController::new(view.scenario().map.size),
            pointer_kind: PointerKind::Mouse,
            next_ship_at: None,
            result_is_coming: view.is_over(),
            is_trial_done: false,
            guess_offer: None,
            pointed: None,
            listed: None,
            right_press: None,
            cursor: None,
            scrub: None,
            ghost_drive: GhostDrive::Nothing,
            inspecting: false,
            log: Log::default(),
            minimap: Minimap::default(),
            toast: Toast::default(),
            forecast_budget: Slice::FRAME_SHARE,
            session,
        };
        battle.log_last_turn();
        battle
    }

    /// Opens a duel whose guest dials the host at once.
    pub fn dialling(session: Session) -> Self {
        let mut battle = Self::new(session);
        if let Some(duel) = battle.session.view().duel() {
            battle.session.apply(Command::Connect(duel.address().to_owned()));
        }
        battle
    }

    /// Opens a duel for a guest who may never have seen the game. Any briefing tells her as much.
    pub fn welcoming(session: Session) -> Self {
        let mut battle = Self::new(session);
        if !battle.mode.is_covered() {
            let view = battle.session.view();
            let signals = Signals::welcoming(&view.scenario().teams[view.planner().team.0]);
            battle.open(Sheet::Signals(Box::new(signals)));
        }
        battle
    }

    pub(super) fn view(&self) -> BattleView<'_> {
        BattleView {
            pointer_kind: self.pointer_kind,
            cursor: self.cursor,
            scrub: self.scrub,
            guess_offer: self.guess_offer,
            pointed: self.pointed,
            listed: self.listed,
            ..BattleView::of(self.session.view(), &self.mode, &self.camera.camera)
        }
    }

    pub(super) fn open(&mut self, sheet: Sheet) {
        self.mode = Mode::Sheet(sheet);
    }

    /// The keys that were pressed. Any key or click ends playing on or a review, and does nothing else.
    fn pressed_actions(&mut self, ui: &Ui, keys: &Keys) -> Vec<Action> {
        let is_interrupted = presses::any(ui);
        if matches!(self.mode, Mode::Review(_)) {
            if is_interrupted {
                self.mode = Mode::Sail;
                presses::swallow_all(ui);
            }
            return Vec::new();
        }
        if is_interrupted && self.session.view().is_playing_on() {
            self.session.apply(Command::StopPlayingOn);
            return Vec::new();
        }
        if self.mode.is_covered() { Vec::new() } else { keys.pressed(ui) }
    }

    /// The place that the banner's words point at.
    fn beacon(&self) -> Option<Vec2> {
        let view = self.session.view();
        match view.hint() {
            Some(hint) => hint.point(),
            None if view.written_hint().is_some() => None,
            None => view.lesson_step()?.step.at,
        }
    }

    fn work_on_plan(&mut self, ui: &Ui) {
        let view = self.view();
        let pointer = view.pointer(ui);
        // A mouse asks what a click would do for a while after it moves, and not where it last clicked.
        let (since_move, since_click) = ui.input(|input| {
            (input.pointer.time_since_last_movement(), input.pointer.time_since_last_click())
        });
        let asks_for = if since_move < since_click { ASKING_SECONDS - since_move } else { 0.0 };
        let is_asking =
            asks_for > 0.0 || self.cursor.is_some() || view.lit_spoke(pointer).is_some();
        if asks_for > 0.0 {
            ui.ctx().request_repaint_after_secs(asks_for);
        }
        let is_plain_hover =
            is_asking && self.scrub.is_none() && ui.input(|input| input.modifiers.is_none());
        let pointed = Pointed {
            course: if is_plain_hover { pointer.and_then(|at| view.course_at(at)) } else { None },
            order: view.tried_order(pointer),
        };
        self.session.work_on_plan(pointed, Slice::lasting(self.forecast_budget));
        match self.session.view().status() {
            Status::Planning => {}
            Status::HandingOver if !self.mode.is_watching() => self.open(Sheet::Curtain),
            // Whatever was half done ends with the planning.
            _ => {
                if !self.mode.is_covered() && !self.mode.is_watching() {
                    self.mode = Mode::Sail;
                }
            }
        }
    }

    /// Asks for the next frame as soon as there may be something new to draw.
    fn schedule_frame(&self, ui: &Ui) {
        let view = self.session.view();
        let is_moving =
            view.is_busy() || self.seconds_since_last_turn() < AFTERMATH || self.mode.is_watching();
        if is_moving && !self.mode.stops_time() {
            ui.ctx().request_repaint();
        } else if view.is_waiting() || self.next_ship_at.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        } else if view.duel().is_some_and(|duel| matches!(duel.network(), Network::Open(_))) {
            ui.ctx().request_repaint_after(Duration::from_millis(120));
        }
    }
}

impl Screen for Battle {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        self.pointer_kind = PointerKind::of(ui.ctx());
        self.elapse(ui, context);
        let selected = self.view().planner.selected();
        let step = self.view().lesson_step_number();
        let was_covered = self.mode.is_covered();
        let keys = &context.settings.keys;
        let auto_next = context.settings.auto_next;

        let mut asked = RequestedActions { keys, actions: self.pressed_actions(ui, keys) };
        let mut request = self.show_surround(ui, &mut asked);
        let beacon = self.beacon();
        self.move_camera(ui, beacon);
        if !was_covered && !matches!(self.mode, Mode::Encore(_)) {
            self.camera.steer(ui, Some(keys));
            self.take_orders(ui, auto_next);
            if !self.mode.holds_pointer() {
                self.camera.follow_finger(ui);
            }
        }
        for action in asked.actions {
            self.perform(action, ui, context);
        }
        self.select_next_ship_if_due(ui, auto_next);
        if selected != self.view().planner.selected() {
            self.cursor = None;
            self.guess_offer = None;
            self.camera.seek(self.view().planner.pose().position);
            ui.ctx().request_repaint();
        }
        self.work_on_plan(ui);

        let options =
            DrawOptions { keys: &context.settings.keys, beacon, inspecting: self.inspecting };
        self.guess_offer = self.view().draw(ui, options);
        if let Mode::Encore(encore) = &self.mode {
            encore.show_letterbox(ui);
        }
        if was_covered && let Mode::Sheet(sheet) = &mut self.mode {
            request = sheet.show(ui, &mut self.session, context);
        }

        let has_request = request.is_some();
        let destination = request.and_then(|request| self.handle(request, ui, context));
        self.follow_session(context);
        let has_new_step = step != self.view().lesson_step_number();
        if has_request || has_new_step || was_covered != self.mode.is_covered() {
            ui.ctx().request_repaint();
        }
        self.schedule_frame(ui);
        if system::HAS_TABS
            && destination.is_none()
            && let Some(save) = self.session.newer_duel()
        {
            return Some(Destination::Resume(save));
        }
        destination.or_else(|| self.is_trial_done.then(|| self.way_out()))
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        let view = self.session.view();
        Some(Scenery::new(
            view.scenario(),
            view.art(),
            self.view().render_state(),
            &self.camera.camera,
        ))
    }

    /// A duel takes its own codes and its own invitation, and tells of a link that is damaged.
    fn take_link(&mut self, text: &str) -> bool {
        let Some(duel) = self.session.view().duel() else { return false };
        let mut signals = Signals::default();
        match Link::read(text) {
            Ok(link) if !duel.is_subject_of(&link) => return false,
            Ok(Link::Invitation(_)) if duel.is_inviter() => signals.tell_of_own_invitation(),
            Ok(Link::Invitation(_)) => return true,
            Ok(_) | Err(_) => signals.take_code(text, &mut self.session),
        }
        self.open(Sheet::Signals(Box::new(signals)));
        true
    }

    fn fits_a_phone(&self) -> bool {
        !matches!(self.mode, Mode::Sheet(Sheet::Settings(_)))
    }

    fn bookmark(&self) -> Option<PathBuf> {
        self.session.bookmark()
    }

    fn saved_in(&self) -> Option<PathBuf> {
        self.session.saved_in()
    }

    fn record(&self) -> Option<Vec<u8>> {
        self.session.record()
    }

    fn is_forecasting(&self) -> bool {
        !self.view().planner.preview.is_complete()
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.session.finish();
        if let Some(voyage) = self.session.voyage_once_settled() {
            context.credit([&voyage]);
        }
        let awarded = self.session.award(&mut context.progress);
        context.or_tell(awarded);
    }
}
