//! Whole lessons, played by commands alone.

use super::command::{Command, PlanEdit, Pointed};
use super::event::SessionEvent;
use super::state::Session;
use crate::game::{Progress, Stars};
use crate::geometry::vec2;
use crate::planning::{Control, Direction};
use crate::predict::Slice;
use crate::record::{Saves, Stored};
use crate::rules::Load;
use crate::scenes::shipped;

struct Pupil(Session);

impl Pupil {
    fn begin(lesson: &str) -> Self {
        Self(Session::resume_in(shipped(lesson), Saves::default()).unwrap())
    }

    fn step(&self) -> Option<usize> {
        self.0.view().lesson_step().map(|step| step.number)
    }

    /// Gives a command, waits for whatever it sets going, and gives the step that is then up.
    fn does(&mut self, command: Command) -> Option<usize> {
        self.0.apply(command);
        self.0.finish();
        loop {
            self.0.elapse(1.0);
            self.0.work_on_plan(Pointed::default(), Slice::WHOLE_TURN);
            if !(self.0.view().is_busy() || self.0.view().is_waiting()) {
                return self.step();
            }
        }
    }

    fn clicks(&mut self, x: f32, y: f32) -> Option<usize> {
        self.0.apply(Command::Plan(PlanEdit::DragStops(vec![vec2(x, y)])));
        self.does(Command::EndDrag)
    }

    /// Plays to the end, and gives the steps that come up on the way, and the stars earned.
    fn plays_out(&mut self) -> (Vec<usize>, Stars) {
        let mut steps = Vec::new();
        while !self.0.view().is_over() {
            steps.extend(self.does(Command::Play));
        }
        steps.dedup();
        assert!(self.0.take_events().contains(&SessionEvent::Decided { is_won: true }));
        let mut progress = Stored::<Progress>::default();
        self.0.award(&mut progress).unwrap();
        (steps, progress.value.stars(&self.0.view().mission().unwrap().id))
    }
}

#[test]
fn each_step_waits_for_its_own_deed_and_the_lesson_is_won_by_doing_as_it_says() {
    let mut pupil = Pupil::begin("chain-shot");
    assert_eq!(pupil.step(), Some(1));
    assert_eq!(pupil.does(Command::LookAhead), Some(1));
    assert_eq!(pupil.clicks(490.0, 240.0), Some(2));
    assert_eq!(pupil.does(Command::Plan(PlanEdit::Press(Control::Load(Load::Round)))), Some(2));
    assert_eq!(pupil.does(Command::Plan(PlanEdit::Press(Control::Load(Load::Chain)))), Some(3));
    assert_eq!(pupil.plays_out(), (vec![3, 4], Stars(3)));
    assert_eq!(pupil.step(), None);
}

#[test]
fn a_route_and_the_timeline_pass_their_steps_and_an_earlier_look_does_not_count() {
    let mut pupil = Pupil::begin("pilotage");
    pupil.does(Command::LookAhead);
    assert_eq!(pupil.clicks(410.0, 265.0), Some(1));
    assert_eq!(pupil.does(Command::Plan(PlanEdit::FindRoute)), Some(2));
    assert_eq!(pupil.does(Command::LookAhead), Some(3));
    assert!(pupil.plays_out().1 > Stars(0));
}

#[test]
fn studying_an_enemy_and_guessing_her_course_pass_their_steps() {
    let mut pupil = Pupil::begin("her-next-move");
    assert_eq!(pupil.does(Command::SelectNextEnemy(Direction::Forwards)), Some(2));
    assert_eq!(pupil.does(Command::Plan(PlanEdit::TakeAdvice)), Some(3));
    assert_eq!(pupil.does(Command::SelectNextOfOurs(Direction::Forwards)), Some(3));
    assert_eq!(pupil.clicks(370.0, 200.0), Some(4));
}

#[test]
fn a_step_waits_for_the_end_of_a_drag() {
    let mut pupil = Pupil::begin("chain-shot");
    assert_eq!(pupil.does(Command::Plan(PlanEdit::DragStops(vec![vec2(490.0, 240.0)]))), Some(1));
    assert_eq!(pupil.does(Command::EndDrag), Some(2));
}

#[test]
fn an_ignored_step_gives_way_after_two_turns_but_the_point_of_the_lesson_waits_until_it_is_skipped()
{
    let mut pupil = Pupil::begin("chain-shot");
    let steps = [(); 4].map(|()| pupil.does(Command::Play).unwrap());
    assert_eq!(steps, [1, 2, 2, 2]);
    // The third step asks for a hit, which her round shot has scored meanwhile.
    assert_eq!(pupil.does(Command::SkipLessonStep), Some(4));
}
