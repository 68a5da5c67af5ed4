//! What a session does with each command.

use super::command::{Command, PlanEdit, Pointed};
use super::event::SessionEvent;
use super::network::Network;
use super::state::Session;
use crate::planning::{Control, Direction, Notice, Press};
use crate::predict::Slice;
use crate::scenario::Thing;
use crate::sim::{Course, Order};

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
        let can_wait = matches!(command, Command::Plan(_))
            || (command.chooses_a_ship() && !self.early.is_empty());
        can_wait && self.is_turn_all_but_over() && !self.is_hot_seat()
    }

    fn obey(&mut self, command: Command) {
        if command.chooses_a_ship() {
            self.tools.change_tracker.dismiss();
        }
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
