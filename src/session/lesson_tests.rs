//! Lessons, played by commands alone.

use super::command::{Command, PlanEdit, Pointed};
use super::state::Session;
use crate::game::{Game, Stars};
use crate::geometry::vec2;
use crate::import::missions_in;
use crate::map::LessonTrigger;
use crate::planning::{Control, Direction};
use crate::predict::Slice;
use crate::record::{Progress, Saves, Stored};
use crate::rules::{Load, Sail};
use crate::scenario::ShipId;
use crate::scenes::{self, SECOND, ship, shipped, winning_orders, with};
use crate::sim::Order;
use crate::text::Warnings;
use serde_json::{Value, json};

struct Pupil(Session);

/// A brig, with two unarmed enemies abeam of her. The farther is out of range.
fn lesson_map(steps: Value) -> Value {
    let enemy = |id, y| with(ship(id, "hulk", [400.0, y], 90.0, 0.0), json!({"team": "blue"}));
    let brig = with(ship("gannet", "brig", [400.0, 600.0], 0.0, 0.0), json!({"team": "red"}));
    json!({
        "size": [800, 800],
        "classes": {"hulk": {"from": "brig", "guns": 0, "strength": 5000}},
        "ships": [brig, enemy("near", 520.0), enemy("far", 100.0)],
        "mission": {"id": "test", "opponent": "steady", "par": 9, "steps": steps},
    })
}

/// Two steps: one that waits as given, and one that says whether it was done.
fn asked_then_told(step: Value) -> Pupil {
    let asked = with(json!({"text": "asked", "otherwise": "late"}), step);
    Pupil::of_steps(json!([asked, {"text": "done", "otherwise": "undone", "until": "keg"}]))
}

impl Pupil {
    fn begin(game: Game) -> Self {
        Self(Session::solo(game, Saves::default()))
    }

    fn of_steps(steps: Value) -> Self {
        Self::begin(scenes::game(lesson_map(steps)))
    }

    fn continued(&self) -> Self {
        Self(Session::resume_in(self.0.game().clone(), Saves::default()).unwrap())
    }

    fn words(&self) -> &str {
        self.0.view().lesson_step().map_or("", |step| step.words)
    }

    /// Gives a command, waits for whatever it sets going, and gives the words that are then up.
    fn does(&mut self, command: Command) -> &str {
        self.0.apply(command);
        self.0.finish();
        loop {
            self.0.elapse(1.0);
            self.0.work_on_plan(Pointed::default(), Slice::WHOLE_TURN);
            if !(self.0.view().is_busy() || self.0.view().is_waiting()) {
                return self.words();
            }
        }
    }

    fn drags(&mut self, edit: PlanEdit) -> &str {
        self.0.apply(Command::Plan(edit));
        self.does(Command::EndDrag)
    }

    fn clicks(&mut self, x: f32, y: f32) -> &str {
        self.drags(PlanEdit::DragStops(vec![vec2(x, y)]))
    }

    fn presses(&mut self, control: Control) -> &str {
        self.does(Command::Plan(PlanEdit::Press(control)))
    }

    fn gives(&mut self, order: Order) -> &str {
        self.does(Command::Plan(PlanEdit::Give(order)))
    }

    /// Uses the tool that the step asks for, if it asks for one.
    fn uses_the_tool(&mut self) {
        match self.0.view().lesson_step().and_then(|lesson| lesson.step.until) {
            Some(LessonTrigger::Study) => {
                self.does(Command::SelectNextEnemy(Direction::Forwards));
                self.does(Command::SelectNextOfOurs(Direction::Forwards))
            }
            Some(LessonTrigger::Timeline) => self.does(Command::LookAhead),
            Some(LessonTrigger::Fleet) => self.does(Command::Plan(PlanEdit::ToggleFleet)),
            Some(LessonTrigger::Ring) => self.drags(PlanEdit::DragRing(0.0.into())),
            _ => return,
        };
    }
}

#[test]
fn the_winning_orders_of_each_lesson_do_as_its_steps_say_and_reach_the_last() {
    for (name, _) in missions_in("lessons/") {
        let mut pupil = Pupil::begin(shipped(name));
        let mut turns = winning_orders(name, &[]).into_iter();
        let mut steps_left = usize::MAX;
        while !pupil.0.view().is_over() {
            pupil.uses_the_tool();
            pupil.0.amend_plan(&turns.next().unwrap_or_default());
            pupil.does(Command::EndDrag);
            pupil.uses_the_tool();
            if let Some(lesson) = pupil.0.view().lesson_step() {
                assert_eq!(lesson.words, lesson.step.text, "{name}");
                steps_left = lesson.count - lesson.number;
            }
            pupil.does(Command::Play);
        }
        let mut progress = Stored::<Progress>::default();
        pupil.0.award(&mut progress).unwrap();
        assert_eq!((steps_left, progress.value.stars(name)), (0, Stars(3)), "{name}");
    }
}

#[test]
fn the_boarding_lesson_is_won_by_the_course_that_board_sets() {
    let mut pupil = Pupil::begin(shipped("boarders"));
    pupil.presses(Control::Load(Load::Grape));
    pupil.does(Command::Play);
    assert!(pupil.does(Command::Play).contains("{board}"));
    pupil.gives(Order::Grapple(Some(SECOND)));
    while !pupil.0.view().is_over() {
        pupil.does(Command::Play);
    }
    assert_eq!(pupil.0.game().stars(), Some(Stars(3)));
}

#[test]
fn only_the_very_load_or_sail_that_is_asked_for_passes_a_step() {
    let [chain, grape] = [Load::Chain, Load::Grape].map(Control::Load);
    let [full, battle] = [Sail::Full, Sail::Battle].map(Control::Sail);
    for (trigger, wrong, right) in [
        ("chain", grape, chain),
        ("grape", chain, grape),
        ("full_sail", battle, full),
        ("battle_sail", full, battle),
    ] {
        let mut pupil = asked_then_told(json!({"until": trigger}));
        assert_eq!(pupil.presses(wrong), "asked");
        assert_eq!(pupil.presses(right), "done");
        assert_eq!(pupil.presses(wrong), "asked", "an order that is replaced takes its step back");
    }
}

#[test]
fn a_step_that_names_a_place_takes_no_order_for_another() {
    let placed =
        |trigger| asked_then_told(json!({"until": trigger, "at": [400, 100], "within": 30}));
    let mut pupil = placed("order");
    assert_eq!(pupil.clicks(440.0, 100.0), "asked");
    assert_eq!(pupil.clicks(420.0, 100.0), "done");
    assert_eq!(pupil.does(Command::Plan(PlanEdit::Undo)), "asked");

    let mut pupil = placed("steer");
    assert_eq!(pupil.drags(PlanEdit::DragHeading(180.0.into())), "asked");
    assert_eq!(pupil.drags(PlanEdit::DragHeading(10.0.into())), "asked");
    assert_eq!(pupil.drags(PlanEdit::DragHeading(2.0.into())), "done");

    let mut pupil = placed("target");
    assert_eq!(pupil.gives(Order::Target(Some(SECOND.into()))), "asked");
    assert_eq!(pupil.gives(Order::Target(Some(ShipId(2).into()))), "done");
}

#[test]
fn within_needs_a_place_and_a_distance() {
    for (step, cause) in [
        (json!({"text": "", "within": 9}), "give both"),
        (json!({"text": "", "within": 0, "at": [1, 1]}), "within"),
    ] {
        let map = lesson_map(json!([step])).to_string();
        let error = scenes::load(&map, &mut Warnings::default()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_step_waits_for_the_end_of_a_drag() {
    let mut pupil = asked_then_told(json!({"until": "order"}));
    assert_eq!(pupil.does(Command::Plan(PlanEdit::DragStops(vec![vec2(9.0, 9.0)]))), "asked");
    assert_eq!(pupil.does(Command::EndDrag), "done");
}

#[test]
fn a_step_that_takes_any_course_stays_done_when_the_next_asks_for_another() {
    let mut pupil = Pupil::of_steps(json!([
        {"text": "steer", "until": "steer"},
        {"text": "tack", "until": "waypoint"},
        {"text": "done"},
    ]));
    assert_eq!(pupil.drags(PlanEdit::DragHeading(90.0.into())), "tack");
    assert_eq!(pupil.drags(PlanEdit::DragStops(vec![vec2(500.0, 600.0), vec2(9.0, 9.0)])), "done");
}

#[test]
fn an_ignored_step_gives_way_after_two_turns_and_the_next_does_not_pretend_that_it_was_done() {
    let mut pupil = asked_then_told(json!({"until": "order"}));
    assert_eq!(pupil.does(Command::Play), "late");
    assert_eq!(pupil.does(Command::Play), "undone");
}

#[test]
fn the_point_of_a_lesson_waits_until_it_is_skipped() {
    let mut pupil = asked_then_told(json!({"until": "chain"}));
    for _ in 0..3 {
        assert_eq!(pupil.does(Command::Play), "late");
    }
    assert_eq!(pupil.does(Command::SkipLessonStep), "undone");
}

#[test]
fn an_order_given_late_gets_the_other_words_until_the_turn_is_taken_back() {
    let mut pupil = asked_then_told(json!({"until": "chain"}));
    pupil.does(Command::Play);
    assert_eq!(pupil.presses(Control::Load(Load::Chain)), "undone");
    assert_eq!(pupil.does(Command::UndoTurn), "asked");
    assert_eq!(pupil.presses(Control::Load(Load::Chain)), "done");
}

#[test]
fn an_order_that_stands_from_before_its_step_passes_it() {
    let mut pupil = Pupil::of_steps(json!([
        {"text": "play", "until": "turn"},
        {"text": "load", "until": "chain"},
        {"text": "done", "otherwise": "undone"},
    ]));
    assert_eq!(pupil.presses(Control::Load(Load::Chain)), "play");
    assert_eq!(pupil.does(Command::Play), "done");
}

#[test]
fn neither_a_look_nor_a_hit_from_before_its_step_passes_it() {
    let mut pupil = Pupil::of_steps(json!([
        {"text": "first hit", "until": "hit"},
        {"text": "look", "until": "timeline"},
        {"text": "second hit", "until": "hit"},
    ]));
    pupil.does(Command::LookAhead);
    pupil.drags(PlanEdit::DragHeading(90.0.into()));
    let words = [(); 2].map(|()| pupil.does(Command::Play).to_owned());
    assert_eq!(words[1], "look");
    assert_eq!(pupil.does(Command::LookAhead), "second hit");
}

#[test]
fn a_lesson_that_is_continued_goes_on_from_the_step_and_the_words_that_it_had() {
    let mut pupil = Pupil::of_steps(json!([
        {"text": "study", "until": "study"},
        {"text": "load", "until": "chain"},
        {"text": "sail", "until": "full_sail", "otherwise": "late"},
        {"text": "done", "until": "keg", "otherwise": "undone"},
    ]));
    pupil.uses_the_tool();
    pupil.presses(Control::Load(Load::Chain));
    pupil.does(Command::Play);
    assert_eq!([pupil.words(), pupil.continued().words()], ["late"; 2]);
    assert_eq!(pupil.continued().does(Command::UndoTurn), "sail");
    pupil.presses(Control::Sail(Sail::Full));
    pupil.does(Command::Play);
    assert_eq!([pupil.words(), pupil.continued().words()], ["undone"; 2]);
}

#[test]
fn a_step_that_asks_for_a_guess_is_left_out_against_open_orders_and_the_ring_still_passes_its_own()
{
    let steps = json!([
        {"text": "guess", "until": "guess"},
        {"text": "ring", "until": "ring"},
        {"text": "done"},
    ]);
    let mut open = Pupil::of_steps(steps.clone());
    assert_eq!(open.words(), "ring");
    assert_eq!(open.drags(PlanEdit::DragRing(90.0.into())), "done");

    let game = scenes::game(lesson_map(steps));
    let mut sealed = Pupil(Session::resume_in(game, Saves::default()).unwrap());
    assert_eq!(sealed.does(Command::SelectNextEnemy(Direction::Forwards)), "guess");
    assert_eq!(sealed.clicks(100.0, 100.0), "ring");
}
