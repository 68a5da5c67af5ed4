//! The command that each action and request stands for, whether a key or a button asked for it.

use super::guide::Guide;
use super::mode::Mode;
use super::request::Request;
use super::screen::Battle;
use super::sheet::Sheet;
use crate::app::context::AppContext;
use crate::app::keys::Action;
use crate::app::screen::Destination;
use crate::app::screens::menu::SettingsPage;
use crate::planning::{Control, Direction, Refusal};
use crate::session::{Command, PlanEdit};
use crate::sim::{Course, Order};
use egui::Ui;

/// Degrees for each nudge of the helm.
const NUDGE: f32 = 15.0;

/// Seconds that the ghosts move for each press of a key.
const SCRUB_STEP: f32 = 0.2;

impl Battle {
    pub(super) fn handle(
        &mut self,
        request: Request,
        ui: &Ui,
        context: &mut AppContext,
    ) -> Option<Destination> {
        self.mode = Mode::Sail;
        self.next_ship_at = None;
        let view = self.session.view();
        match request {
            // The window sees to this action's key, on every screen.
            Request::Do(Action::FullScreen) => {
                context.settings.full_screen = !context.settings.full_screen;
            }
            Request::Do(action) => self.perform(action, ui, context),
            Request::Select(ship) => {
                self.session.apply(Command::Select(ship));
                self.camera.seek(self.view().planner.pose().position);
            }
            Request::Close => self.session.apply(Command::TakeOver),
            Request::Briefing if view.duel().is_some() => {
                self.open(Sheet::DuelBriefing { is_opening: false });
            }
            Request::Briefing => self.open(Sheet::Briefing),
            Request::BeginDuel => {
                if let Some(signals) = Sheet::signals_if_due(view) {
                    self.open(signals);
                }
            }
            Request::Encore(account) => self.play_encore_again(account),
            Request::SeekHint => self.session.apply(Command::SeekHint),
            Request::AskToResign => self.open(Sheet::Resign),
            Request::Resign => self.session.apply(Command::Resign),
            Request::Settings => {
                self.open(Sheet::Settings(SettingsPage::new(self.session.is_for_a_maker())));
            }
            Request::Signals => self.open(Sheet::Signals(Box::default())),
            Request::AskToRetreat => self.open(Sheet::Retreat),
            Request::Rematch => return Some(self.session.rematch().into()),
            Request::Reseat(seating) => return Some(self.session.reseated(seating).into()),
            Request::Leave => return Some(self.way_out()),
            Request::Go(destination) => return Some(destination),
        }
        None
    }

    pub(super) fn perform(&mut self, action: Action, ui: &Ui, context: &mut AppContext) {
        self.next_ship_at = None;
        self.session.apply(Command::ForgetRefusal);
        let has_shift = ui.input(|input| input.modifiers.shift);
        let way = if has_shift { Direction::Backwards } else { Direction::Forwards };
        match action {
            Action::Play => self.session.apply(Command::Play),
            Action::PlayOn => self.session.apply(Command::PlayOn),
            Action::UndoTurn => self.session.apply(Command::UndoTurn),
            Action::Ring => self.session.apply(Command::ToggleRing),
            Action::Reload => self.session.apply(Command::ReloadMap),
            Action::NextShip => self.select(Command::SelectNextOfOurs(way)),
            Action::NextEnemy => self.select(Command::SelectNextEnemy(way)),
            Action::Order(control) => self.press_control(control),
            Action::Port => self.steer(PlanEdit::Nudge(-NUDGE)),
            Action::Starboard => self.steer(PlanEdit::Nudge(NUDGE)),
            Action::HoldCourse => self.steer(PlanEdit::Give(Order::Course(Course::Hold))),
            Action::Undo if !has_shift => self.edit(PlanEdit::Undo),
            Action::Undo | Action::Redo => self.edit(PlanEdit::Redo),
            Action::ClearGuesses => self.edit(PlanEdit::ClearGuesses),
            Action::Fleet => self.edit(PlanEdit::ToggleFleet),
            Action::Route => self.edit(PlanEdit::FindRoute),
            Action::RemoveStop => self.edit(PlanEdit::RemoveLastStop),
            Action::Guess => self.edit(PlanEdit::GuessLikelyCourse),
            Action::Hint => self.session.apply(Command::AskAboutHint),
            Action::Waypoint => self.toggle_waypoint_mode(),
            Action::Slower | Action::Faster => self.refuse(Refusal::NotAReplay),
            Action::Review => self.review_last_turn(),
            Action::LookAhead => {
                // A step of no length moves nothing, and says why if the ghosts cannot run.
                self.scrub_by(0.0);
                if !ui.input(|input| context.settings.keys.is_held(action, input)) {
                    self.tap_ghosts(ui);
                }
            }
            Action::Earlier => self.scrub_by(-SCRUB_STEP),
            Action::Later => self.scrub_by(SCRUB_STEP),
            Action::Inspect => self.inspecting = !self.inspecting,
            Action::Guide => self.open(Sheet::Guide(Guide::Foremost)),
            _ => self.camera.perform(action),
        }
        self.follow_session(context);
    }

    pub(super) fn edit(&mut self, edit: PlanEdit) {
        self.session.apply(Command::Plan(edit));
    }

    /// With auto next, goes on from a ship that has been given her course.
    pub(super) fn select_next_ship_if_due(&mut self, ui: &Ui, auto_next: bool) {
        let Some(time) = self.next_ship_at else { return };
        if time > ui.input(|input| input.time) {
            return;
        }
        self.next_ship_at = None;
        if auto_next && matches!(self.mode, Mode::Sail) {
            self.session.apply(Command::SelectNextWithoutCourse);
        }
    }

    /// A lesson or a mission leads back to the list of them, and an officer's trial to its voyage.
    pub(super) fn way_out(&self) -> Destination {
        let view = self.session.view();
        if let Some(voyage) = view.tried_for() {
            return Destination::Voyage(voyage.to_owned());
        }
        let is_mission = view.scenario().map.mission.is_some() && view.duel().is_none();
        if is_mission && !self.session.is_for_a_maker() {
            Destination::Missions
        } else {
            Destination::Title
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.session.apply(Command::Explain(refusal));
    }

    /// Selecting another ship ends whatever was half done for the last.
    fn select(&mut self, command: Command) {
        self.session.apply(command);
        self.mode = Mode::Sail;
    }

    /// Steering by key ends the wait for a click.
    fn steer(&mut self, edit: PlanEdit) {
        self.edit(edit);
        if matches!(self.mode, Mode::Waypoint | Mode::Steer | Mode::Aim(_)) {
            self.mode = Mode::Sail;
        }
    }

    /// Pressing a control that is being aimed only ends the aiming. A drag goes on.
    fn press_control(&mut self, control: Control) {
        if !self.mode.is_aiming(control) {
            self.edit(PlanEdit::Press(control));
        }
        if !matches!(self.mode, Mode::Drag(_)) {
            self.mode = Mode::Sail;
        }
    }

    fn toggle_waypoint_mode(&mut self) {
        if let Some(refusal) = self.session.why_no_orders() {
            self.refuse(refusal);
        } else if matches!(self.mode, Mode::Waypoint) {
            self.mode = Mode::Sail;
        } else {
            self.mode = Mode::Waypoint;
        }
    }

    fn review_last_turn(&mut self) {
        let view = self.session.view();
        if !view.is_over()
            && let Some(refusal) = self.session.why_not_planning()
        {
            self.refuse(refusal);
        } else if view.last_turn().is_none() {
            self.refuse(Refusal::NoTurnYet);
        } else {
            self.mode = Mode::Review(0.0);
        }
    }

    /// Stepping back to the start puts the ghosts away.
    fn scrub_by(&mut self, seconds: f32) {
        if let Some(refusal) = self.session.why_not_planning() {
            self.refuse(refusal);
            return;
        }
        let at = (self.scrub.unwrap_or(0.0) + seconds).min(self.view().forecast_seconds());
        self.scrub = if at > 0.01 { Some(at) } else { None };
    }
}
