//! What each action and request does, whether a key or a button asked for it.

use super::ending::Ending;
use super::mode::{DeferredAction, Mode};
use super::request::Request;
use super::screen::Battle;
use super::sheet::Sheet;
use super::signals::Signals;
use crate::app::keys::Action;
use crate::app::screen::Destination;
use crate::app::screens::menu::SettingsPage;
use crate::app::settings::Settings;
use crate::planning::{Direction, Notice, Press};
use crate::predict::Forecast;
use crate::session::{Phase, Session};
use crate::sim::{Course, Tick};
use egui::Ui;

/// Degrees for each nudge of the helm.
const NUDGE: f32 = 15.0;

/// Seconds along the timeline for each press of a key.
const SCRUB_STEP: f32 = 0.2;

impl Battle {
    pub(super) fn handle(
        &mut self,
        request: Request,
        ui: &Ui,
        settings: &mut Settings,
    ) -> Option<Destination> {
        (self.mode, self.sequel) = (Mode::Sail, None);
        match request {
            Request::Do(action) => self.perform(action, ui, settings),
            Request::Select(ship) => {
                self.session.planner.select(ship);
                self.camera.seek(self.session.planner.pose().position);
            }
            Request::Close => self.session.take_over(),
            Request::Briefing if self.session.game().duel.is_some() => {
                self.open(Sheet::DuelBriefing { is_opening: false });
            }
            Request::Briefing => self.open(Sheet::Briefing),
            Request::BeginDuel => {
                if let Some(signals) = Sheet::signals_if_due(&self.session, &self.network) {
                    self.open(signals);
                }
            }
            Request::AskToResign => self.open(Sheet::Resign),
            Request::Resign => {
                let error = self.session.resign().err();
                if error.is_none() && self.network.is_connected() {
                    self.open(Sheet::Result(Ending::new(ui, self.session.game())));
                } else {
                    self.open(Sheet::Signals(Box::new(Signals::with_error(error))));
                }
            }
            Request::Settings => self.open(Sheet::Settings(SettingsPage::default())),
            Request::Signals => self.open(Sheet::Signals(Box::default())),
            Request::Retreat => self.open(Sheet::Retreat),
            Request::Rematch => {
                return Some(Destination::Battle(
                    Box::new(self.session.rematch()),
                    self.watch.take(),
                ));
            }
            Request::Go(destination) => return Some(destination),
        }
        None
    }

    /// Does an action, whether a key or a button asked for it.
    pub(super) fn perform(&mut self, action: Action, ui: &Ui, settings: &mut Settings) {
        self.sequel.take_if(|sequel| matches!(sequel, DeferredAction::NextShip(_)));
        let way = if ui.input(|input| input.modifiers.shift) {
            Direction::Backwards
        } else {
            Direction::Forwards
        };
        let scrub = |by: f32| {
            Some(
                (self.scrub.unwrap_or(0.0) + by)
                    .min(Tick(0).after_turns(Forecast::TURNS).seconds()),
            )
            .filter(|&at| at > 0.01)
        };
        match action {
            Action::Play if self.session.tools.owes_an_order() => {
                self.sequel = Some(DeferredAction::Play)
            }
            Action::Play => self.play(ui),
            Action::PlayOn => self.session.play_on(),
            Action::UndoTurn => {
                self.session.undo_turn();
                self.log.forget_from(self.session.snapshot().turn + 1);
            }
            Action::NextShip | Action::NextEnemy => {
                self.session.planner.select_next(way, |planner, id| {
                    planner.is_ours(id) == (action == Action::NextShip)
                });
                self.mode = Mode::Sail;
            }
            Action::Ring => self.session.tools.ring_is_off ^= true,
            Action::Best if self.session.takes_orders() => self.take_advice(),
            Action::AutoNext => settings.auto_next ^= true,
            Action::Review
                if self.session.aftermath.is_some()
                    && (self.session.is_planning() || self.session.is_over()) =>
            {
                self.mode = Mode::Review(0.0)
            }
            Action::Earlier => self.scrub = scrub(-SCRUB_STEP),
            Action::Later => self.scrub = scrub(SCRUB_STEP),
            Action::Inspect => self.inspecting ^= true,
            Action::Guide => self.open(Sheet::Guide),
            Action::Reload => self.take_up_map(),
            _ => self.camera.perform(action),
        }
        if self.session.takes_orders() {
            self.command(action, way);
        }
    }

    pub(super) fn take_advice(&mut self) {
        self.session.tools.take_advice(&self.session.planner);
        self.sequel = Some(DeferredAction::NextShip(0.0));
    }

    /// Does what was to follow, if its time has come.
    pub(super) fn follow_up(&mut self, ui: &Ui, auto_next: bool) {
        let Session { planner, tools, .. } = &mut self.session;
        let is_due = |sequel: &mut DeferredAction| {
            !tools.owes_an_order()
                && !matches!(*sequel, DeferredAction::NextShip(time) if time > ui.input(|input| input.time))
        };
        match self.sequel.take_if(is_due) {
            Some(DeferredAction::Play) => self.play(ui),
            Some(DeferredAction::NextShip(_))
                if auto_next
                    && planner.is_ours(planner.selected())
                    && matches!(self.mode, Mode::Sail) =>
            {
                planner.select_unordered()
            }
            _ => {}
        }
    }

    fn command(&mut self, action: Action, way: Direction) {
        let Session { planner, tools, .. } = &mut self.session;
        match action {
            Action::Port => planner.nudge(-NUDGE),
            Action::Starboard => planner.nudge(NUDGE),
            Action::HoldCourse => planner.order(&Course::Hold),
            Action::Undo if way == Direction::Forwards => planner.step(Direction::Backwards),
            Action::Undo | Action::Redo => planner.step(Direction::Forwards),
            Action::ClearGuesses => planner.clear_guesses(),
            Action::Fleet => planner.toggle_fleet(),
            Action::Route => tools.find_route(planner),
            Action::RemoveStop => planner.remove_stop(planner.stops().len().saturating_sub(1)),
            _ => {}
        }
        match (action, ()) {
            (Action::Waypoint, _) if !matches!(self.mode, Mode::Waypoint) => {
                self.mode = Mode::Waypoint
            }
            (Action::Waypoint | Action::Port | Action::Starboard | Action::HoldCourse, _)
                if matches!(self.mode, Mode::Waypoint | Mode::Aim(_)) =>
            {
                self.mode = Mode::Sail
            }
            (Action::Order(control), ()) if self.mode.is_aiming(control) => self.mode = Mode::Sail,
            (Action::Order(control), ()) if !matches!(self.mode, Mode::Drag(_)) => {
                self.mode = Mode::Sail;
                match planner.control(control).press {
                    Press::Give(order) => planner.give(&order),
                    Press::TakeBack(kind) => planner.take_back(kind),
                    Press::Aim => self.mode = Mode::Aim(control),
                    Press::Refuse(lack) => {
                        tools.tell(Notice::Lacks(planner.selected(), lack), planner)
                    }
                }
            }
            _ => {}
        }
        planner.settle();
    }

    fn play(&mut self, ui: &Ui) {
        let was_planning = self.session.is_planning();
        let error = self.session.commit().err();
        let awaits = matches!(self.session.phase(), Phase::AwaitingRemote);
        if error.is_some() || (awaits && !(was_planning && self.network.is_connected())) {
            self.open(Sheet::Signals(Box::new(Signals::with_error(error))));
        } else if self.session.is_over() {
            self.open(Sheet::Result(Ending::new(ui, self.session.game())));
        }
    }
}
