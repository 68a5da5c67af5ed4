//! All that a player can ask of a session. The session decides whether a command fits the moment.

use super::event::SessionEvent;
use super::network::Network;
use super::state::Session;
use crate::game::Carrier;
use crate::geometry::{Heading, Vec2};
use crate::planning::{Control, Direction, Notice, Press, Refusal};
use crate::predict::Slice;
use crate::scenario::{ShipId, Thing};
use crate::sim::{Course, Order};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Select(ShipId),
    SelectNextOfOurs(Direction),
    SelectNextEnemy(Direction),
    /// Selects the next of our ships that has no new course, unless an enemy is selected.
    SelectNextWithoutCourse,
    /// Adds one of our ships to those that take the same orders, or takes her out.
    ToggleCompany(ShipId),
    ToggleRing,
    Plan(PlanEdit),
    /// Makes the changes of a drag one step to undo.
    EndDrag,
    /// Tells the player why something that only concerns the window is not done.
    Explain(Refusal),
    /// The player has gone on to something else, so the last refusal is old news.
    ForgetRefusal,
    Play,
    PlayOn,
    StopPlayingOn,
    UndoTurn,
    /// Asks what the hint costs, or hides or shows one that has been given. It spends nothing.
    AskAboutHint,
    /// Looks for a hint, and spends it if one is found.
    SeekHint,
    /// The next player in hot seat is ready.
    TakeOver,
    /// The player is running the ghosts forward, which a lesson may be waiting for.
    LookAhead,
    SkipLessonStep,
    /// Starts afresh on the map, if it has been saved since it was opened.
    ReloadMap,
    Resign,
    /// Chooses how a duel's messages travel.
    Carry(Carrier),
    /// The inviter listens at this address, and the guest dials it.
    Connect(String),
    HangUp,
}

/// A change to the plan of the commanded ships. For an enemy whose orders are sealed, an order is a guess.
#[derive(Clone, Debug, PartialEq)]
pub enum PlanEdit {
    /// An order to board comes with a course that brings her alongside.
    Give(Order),
    Press(Control),
    /// Makes this her target if it is an enemy, or stops that.
    ToggleTarget(Thing),
    /// Steers so many degrees to starboard of where she is bound.
    Nudge(f32),
    /// Sails by these waypoints to the last, which is her mark. It is part of a drag.
    DragStops(Vec<Vec2>),
    /// Steers this heading, as part of a drag.
    DragHeading(Heading),
    /// Steers a heading of the helm ring, as part of a drag.
    DragRing(Heading),
    RemoveStop(usize),
    RemoveLastStop,
    FindRoute,
    GuessLikelyCourse,
    Undo,
    Redo,
    ClearGuesses,
    ToggleFleet,
}

/// What the player is pointing at, which is previewed and not given.
#[derive(Default)]
pub struct Pointed {
    pub course: Option<Course>,
    pub order: Option<Order>,
}

impl Session {
    pub fn apply(&mut self, command: Command) {
        if self.is_early(&command) {
            self.early.push(command);
        } else if let Some(refusal) = self.refusal(&command) {
            self.refuse(refusal);
        } else {
            self.obey(command);
        }
        self.advance_lesson();
    }

    /// Whether a command is meant for the coming turn. A change of ship keeps its place among the
    /// orders that wait. In hot seat, the coming turn begins with someone else.
    fn is_early(&self, command: &Command) -> bool {
        let can_wait = match command {
            Command::Plan(_) => true,
            Command::Select(_) | Command::SelectNextOfOurs(_) | Command::SelectNextEnemy(_) => {
                !self.early.is_empty()
            }
            _ => false,
        };
        can_wait && self.is_turn_all_but_over() && !self.is_hot_seat()
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Select(ship) => self.planner.select(ship),
            Command::SelectNextOfOurs(way) => self.select_next_of_ours(way),
            Command::SelectNextEnemy(way) => self.select_next_enemy(way),
            Command::SelectNextWithoutCourse => self.select_next_without_course(),
            Command::ForgetRefusal => self.tools.forget_refusal(),
            Command::Explain(refusal) => self.refuse(refusal),
            Command::ToggleCompany(ship) => self.planner.toggle_company(ship),
            Command::ToggleRing => self.tools.ring_is_off = !self.tools.ring_is_off,
            Command::Plan(edit) => self.edit_plan(edit),
            Command::EndDrag => self.planner.settle(),
            Command::Play => self.play(),
            Command::PlayOn => self.play_on(),
            Command::StopPlayingOn => self.playing_on = 0,
            Command::UndoTurn => self.undo_turn(),
            Command::AskAboutHint => self.ask_about_hint(),
            Command::SeekHint => self.seek_hint(),
            Command::TakeOver => self.take_over(),
            Command::LookAhead => self.lesson.has_looked_ahead = true,
            Command::SkipLessonStep => self.lesson.skip_step(self.turns_shown()),
            Command::ReloadMap => self.reload_map(),
            Command::Resign => self.resign(),
            Command::Carry(carrier) => self.carry_by(carrier),
            Command::Connect(address) => self.connect(&address),
            Command::HangUp => self.network = Network::Closed,
        }
    }

    /// Spends a slice of time on the forecasts of the plan, and of what is pointed at.
    pub fn work_on_plan(&mut self, pointed: Pointed, slice: Slice) {
        let tried = if self.takes_orders() { pointed.order } else { None };
        self.planner.try_out(tried);
        if self.is_planning() {
            self.attend_hint();
            self.tools.work(&mut self.planner, pointed.course, slice);
        }
        self.advance_lesson();
    }

    fn edit_plan(&mut self, edit: PlanEdit) {
        let is_drag = matches!(
            edit,
            PlanEdit::DragStops(_) | PlanEdit::DragHeading(_) | PlanEdit::DragRing(_)
        );
        let planner = &mut self.planner;
        match edit {
            PlanEdit::Give(order) => self.give(&order),
            PlanEdit::Press(control) => self.press(control),
            PlanEdit::ToggleTarget(thing) => self.toggle_target(thing),
            PlanEdit::Nudge(degrees) => planner.nudge(degrees),
            PlanEdit::DragStops(stops) => planner.order_stops(stops),
            PlanEdit::DragHeading(heading) => planner.give_course(&Course::Steer(heading)),
            PlanEdit::DragRing(heading) => {
                planner.give_course(&Course::Steer(heading));
                self.tools.has_steered_by_ring = true;
            }
            PlanEdit::RemoveStop(index) => planner.remove_stop(index),
            PlanEdit::RemoveLastStop => {
                planner.remove_stop(planner.stops().len().saturating_sub(1));
            }
            PlanEdit::FindRoute => self.tools.find_route(planner),
            PlanEdit::GuessLikelyCourse => self.tools.guess_likely_course(planner),
            PlanEdit::Undo => planner.step(Direction::Backwards),
            PlanEdit::Redo => planner.step(Direction::Forwards),
            PlanEdit::ClearGuesses => planner.clear_guesses(),
            PlanEdit::ToggleFleet => planner.toggle_fleet(),
        }
        if !is_drag {
            self.planner.settle();
        }
    }

    fn give(&mut self, order: &Order) {
        match *order {
            Order::Grapple(Some(prey)) => self.tools.board(&mut self.planner, prey),
            _ => self.planner.give(order),
        }
    }

    fn press(&mut self, control: Control) {
        match self.planner.control(control).press {
            Press::Give(order) => self.give(&order),
            Press::TakeBack(kind) => self.planner.take_back(kind),
            Press::Aim => self.events.push(SessionEvent::AimNeeded(control)),
            Press::Refuse(lack) => {
                self.tools.tell(Notice::Lacks(self.planner.selected(), lack), &self.planner);
            }
        }
    }

    fn toggle_target(&mut self, thing: Thing) {
        let selected = self.planner.selected();
        let target = Order::Target(Some(thing));
        if !self.planner.is_ours(selected) {
            self.tools.tell(Notice::NotOurs, &self.planner);
        } else if self.planner.has(&target) {
            self.planner.give(&Order::Target(None));
        } else if self.planner.allows(&target) {
            self.planner.give(&target);
        }
    }
}
