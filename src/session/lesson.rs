//! A lesson's steps: each stays up until the player has done what it asks, or sailed on.
//!
//! The step is worked out afresh from where the turn began, so taking back an order or a turn takes
//! back its steps too, and a lesson that is continued finds its place from the record.

use super::lesson_deeds::{Evidence, TurnDeeds, is_an_order, is_the_point_of_a_lesson, stays_done};
use super::syllabus::Syllabus;
use crate::game::Game;
use crate::map::{LessonTrigger, Step};
use std::collections::BTreeMap;

/// Turns after which a step that has been ignored gives way to the next.
const PATIENCE: usize = 2;

/// How far the player has come through a mission's steps.
pub struct Lesson {
    steps: Vec<Step>,
    pub syllabus: Syllabus,
    /// This is where the lesson stood as each turn began.
    turn_starts: Vec<Place>,
    place: Place,
    /// These steps ended in a way that no order shows. The key is the turn, and then the step.
    noted: BTreeMap<(usize, usize), Ending>,
    /// So many turns had been played when the lesson was opened. Nothing was noted in them.
    turns_unwatched: usize,
    /// Whether the player has run the ghosts since the step came up.
    pub has_looked_ahead: bool,
}

#[derive(Clone, Copy, Default)]
struct Place {
    index: usize,
    /// So many turns had been shown when the step came up.
    since: usize,
    /// Whether something that was asked for has been left undone, or ordered late.
    is_astray: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Done,
    Undone,
}

/// The step that is up.
#[derive(Clone, Copy)]
pub struct LessonStep<'a> {
    pub step: &'a Step,
    /// These are those of the step's words that fit what the player has done.
    pub words: &'a str,
    /// Steps are counted from one.
    pub number: usize,
    pub count: usize,
}

impl Lesson {
    pub fn of(game: &Game) -> Self {
        let mut steps = game.mission().map(|mission| mission.steps.clone()).unwrap_or_default();
        if game.has_open_captains() {
            steps.retain(|step| step.until != Some(LessonTrigger::Guess));
        }
        Self {
            steps,
            syllabus: Syllabus::of(game.mission()),
            turn_starts: vec![Place::default()],
            place: Place::default(),
            noted: BTreeMap::new(),
            turns_unwatched: game.turns_played(),
            has_looked_ahead: false,
        }
    }

    pub fn step(&self) -> Option<LessonStep<'_>> {
        let step = self.steps.get(self.place.index)?;
        let words = match &step.otherwise {
            Some(otherwise) if self.place.is_astray => otherwise,
            _ => &step.text,
        };
        Some(LessonStep { step, words, number: self.place.index + 1, count: self.steps.len() })
    }

    pub fn skip_step(&mut self, turns_shown: usize) {
        self.noted.insert((turns_shown, self.place.index), Ending::Undone);
    }

    /// Finds the step that fits the match and the plan.
    pub fn advance(&mut self, evidence: &Evidence<'_>) {
        if self.steps.is_empty() {
            return;
        }
        let now = evidence.turns_shown;
        // What was done in a turn that has been taken back does not count.
        self.turn_starts.truncate(now + 1);
        self.noted.retain(|&(turn, _), _| turn <= now);
        for turn in self.turn_starts.len() - 1..now {
            let end = self.pass_steps(&evidence.of_past_turn(turn, turn < self.turns_unwatched));
            self.turn_starts.push(end);
        }
        self.turns_unwatched = self.turns_unwatched.min(now);
        self.place = self.pass_steps(&evidence.of_present_turn());
        self.has_looked_ahead = false;
    }

    /// Passes every step that a turn is done with.
    fn pass_steps(&mut self, deeds: &TurnDeeds<'_>) -> Place {
        let mut place = self.turn_starts[deeds.turn];
        while let Some(step) = self.steps.get(place.index) {
            let asks_for_an_order = step.until.is_some_and(is_an_order);
            let asks_for_a_deed = asks_for_an_order || step.until == Some(LessonTrigger::Hit);
            let key = (deeds.turn, place.index);
            let has_looked_ahead = self.has_looked_ahead && place.index == self.place.index;
            let is_done = deeds.fulfil(step, place.since, has_looked_ahead);
            if is_done && stays_done(step) {
                self.noted.insert(key, Ending::Done);
            }
            if asks_for_an_order && deeds.turn > place.since {
                place.is_astray = true;
            }
            let ending = if is_done {
                Ending::Done
            } else if let Some(&ending) = self.noted.get(&key) {
                ending
            } else if self.has_run_out(step, place, deeds.turn) {
                Ending::Undone
            } else {
                break;
            };
            place = Place {
                index: place.index + 1,
                since: deeds.turn,
                is_astray: place.is_astray || (asks_for_a_deed && ending == Ending::Undone),
            };
        }
        place
    }

    fn has_run_out(&self, step: &Step, place: Place, turn: usize) -> bool {
        let is_last = place.index + 1 == self.steps.len();
        let waits = step.until.is_some_and(|trigger| is_last || is_the_point_of_a_lesson(trigger));
        !waits && turn >= place.since + PATIENCE
    }
}
