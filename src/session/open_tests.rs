//! Sessions against open orders, and what differs against sealed ones.

use super::command::{Command, PlanEdit, Pointed};
use super::event::SessionEvent;
use super::state::Session;
use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::planning::{BoardingFault, Control, Direction, Halt, Notice};
use crate::predict::Slice;
use crate::record::{self, Saves, Slot};
use crate::report::notice;
use crate::scenario::TeamId;
use crate::scenes::*;
use crate::sim::{Course, Fire, OpenOrders, Order, Orders};
use crate::text::Warnings;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::path::Path;

const BLUE: TeamId = TeamId(1);

fn blue(ship: Value) -> Value {
    with(ship, json!({"team": "blue"}))
}

/// Two ships a side, in range of each other.
fn melee() -> Game {
    game(json!({"ships": [
        ship("tern", "frigate", [500.0, 500.0], 0.0, 8.0),
        ship("petrel", "frigate", [480.0, 600.0], 0.0, 8.0),
        blue(ship("kite", "frigate", [630.0, 480.0], 350.0, 8.0)),
        blue(ship("skua", "ketch", [680.0, 620.0], 340.0, 8.0)),
    ]}))
}

/// Tern has kite under her guns.
fn broadside_on() -> Game {
    let kite = blue(ship("kite", "brig", [580.0, 500.0], 270.0, 0.0));
    game(json!({"ships": [ship("tern", "brig", [500.0, 500.0], 0.0, 0.0), kite]}))
}

fn easy() -> ComputerPlayers {
    ComputerPlayers::one(BLUE, Level::Easy, 7)
}

fn steady() -> ComputerPlayers {
    ComputerPlayers { steady: vec![BLUE], ..ComputerPlayers::default() }
}

fn saved_in(path: &Path) -> Saves {
    Saves::of(Slot::reopen(path).unwrap())
}

fn stored(path: &Path) -> Game {
    record::open(path, &Default::default(), &mut Warnings::default()).unwrap()
}

fn fixed(session: &Session) -> OpenOrders {
    session.view().snapshot().open.clone()
}

/// Works until nothing more is on its way.
fn settle(session: &mut Session) {
    session.tools.ring_is_off = true;
    loop {
        session.elapse(0.0);
        session.work_on_plan(Pointed::default(), Slice::WHOLE_TURN);
        if !(session.view().is_busy() || session.view().is_waiting()) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

fn notice(session: &Session) -> Option<Notice> {
    session.tools.answer().or(session.tools.warning(&session.planner))
}

fn give(session: &mut Session, order: Order) {
    session.apply(Command::Plan(PlanEdit::Give(order)));
}

#[test]
fn both_turns_of_the_forecast_are_then_played_and_planning_always_has_two_turns_fixed() {
    let mut session = Session::against(easy().opened(), melee(), Saves::default());
    let mut random = Pcg32::seed_from_u64(3);
    for _ in 0..2 {
        let orders = random_orders(session.game(), &mut random);
        session.amend_plan(&orders);
        session.planner.complete_forecast();
        let foreseen = session.planner.preview.forecast().unwrap().turns().to_vec();
        assert_eq!(foreseen.len(), 2);
        for turn in foreseen {
            assert_eq!(fixed(&session).turns(BLUE).len(), OpenOrders::TURNS);
            // One frame shows the whole turn, so planning would begin before she had finished.
            let played = play_turn(&mut session, &Orders::default(), 100.0);
            assert!(played.tracks == turn.tracks && played.events == turn.events);
            assert_eq!(played.end.hash(), turn.end.hash());
            assert!(!matches!(notice(&session), Some(Notice::Upset(_))));
        }
    }
    assert!(session.view().snapshot().shots_fired > 0);
}

#[test]
fn undo_restores_what_was_fixed() {
    let mut session = Session::against(easy().opened(), melee(), Saves::default());
    let mut history = Vec::new();
    for degrees in [300.0, 60.0] {
        history.push(fixed(&session));
        play_turn(&mut session, &order(FIRST, Course::Steer(degrees.into())), 1.0);
    }
    assert_ne!(history[0], history[1]);
    while let Some(then) = history.pop() {
        session.apply(Command::UndoTurn);
        assert_eq!(fixed(&session), then);
    }
}

#[test]
fn a_record_goes_on_with_the_same_fixed_orders_even_if_it_was_saved_before_she_had_finished() {
    let folder = tempfile::tempdir().unwrap();
    let [early, late] = ["early.json", "late.json"].map(|name| folder.path().join(name));
    let mut session = Session::against(easy().opened(), melee(), saved_in(&late));
    session.apply(Command::Play);
    session.finish();
    std::fs::copy(&late, &early).unwrap();
    while !session.is_planning() {
        session.elapse(1.0);
    }
    let expected = fixed(&session);
    drop(session);
    for (path, turns_stored) in [(early, 1), (late, 2)] {
        assert_eq!(stored(&path).snapshot().open.turns(BLUE).len(), turns_stored);
        assert_eq!(fixed(&Session::resume(&path).unwrap()), expected);
    }
}

#[test]
fn an_enemy_takes_guesses_and_has_a_likely_course_only_if_her_orders_are_sealed() {
    for (computer, is_sealed) in [(steady().opened(), false), (steady(), true)] {
        let mut session = Session::against(computer, broadside_on(), Saves::default());
        session.apply(Command::SelectNextEnemy(Direction::Forwards));
        settle(&mut session);
        assert_eq!(session.tools.likely(&session.planner).is_some(), is_sealed);
        for edit in [PlanEdit::GuessLikelyCourse, PlanEdit::Nudge(15.0)] {
            session.apply(Command::Plan(edit));
            assert_eq!(session.planner.is_guessed(SECOND), is_sealed);
            session.apply(Command::Plan(PlanEdit::ClearGuesses));
        }
    }
}

#[test]
fn a_hint_is_given_once_gives_no_order_is_saved_at_once_and_is_not_given_back_by_undo() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.json");
    let mut session = Session::against(steady().opened(), broadside_on(), saved_in(&path));
    give(&mut session, Order::Fire(Fire::Hold));
    let plan = session.planner.orders();
    session.apply(Command::AskAboutHint);
    settle(&mut session);
    assert_eq!(session.take_events(), [SessionEvent::HintOffered]);
    assert!(session.view().has_hint_left() && session.view().hint().is_none());

    session.apply(Command::SeekHint);
    settle(&mut session);
    assert!(!session.view().hint().unwrap().is_guess);
    assert_eq!(session.view().hint().unwrap().subjects()[0], session.planner.selected().into());
    assert_eq!(session.planner.orders(), plan);
    assert!(stored(&path).hinted);

    play_turn(&mut session, &Orders::default(), 1.0);
    session.apply(Command::UndoTurn);
    session.apply(Command::SeekHint);
    settle(&mut session);
    session.apply(Command::AskAboutHint);
    assert_eq!((session.view().hint(), notice(&session)), (None, Some(Notice::HintIsSpent)));
    assert!(stored(&path).hinted);
}

#[test]
fn a_hint_is_not_spent_if_nothing_better_is_found_or_the_turn_is_played_first() {
    let kite = blue(ship("kite", "sloop", [1500.0, 1500.0], 0.0, 0.0));
    let apart = game(json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 0.0, 0.0), kite]}));
    let mut session = Session::against(steady().opened(), apart, Saves::default());
    session.apply(Command::SeekHint);
    settle(&mut session);
    assert_eq!(notice(&session), Some(Notice::NoBetterPlan));
    assert!(session.view().has_hint_left());

    let mut session = Session::against(steady().opened(), broadside_on(), Saves::default());
    give(&mut session, Order::Fire(Fire::Hold));
    session.apply(Command::SeekHint);
    play_turn(&mut session, &Orders::default(), 1.0);
    settle(&mut session);
    assert!(session.view().has_hint_left());
}

#[test]
fn a_puzzles_own_hint_is_paid_for_once_and_can_be_read_in_any_turn() {
    let mut session = Session::solo(shipped("gambit"), Saves::default());
    session.apply(Command::AskAboutHint);
    assert!(session.take_events().contains(&SessionEvent::HintOffered));
    assert!(session.view().written_hint().is_none() && !session.game().hinted);

    session.apply(Command::SeekHint);
    settle(&mut session);
    assert!(session.view().written_hint().unwrap().contains("Minnow"));
    assert!(session.game().hinted && session.view().hint().is_none());

    play_turn(&mut session, &Orders::default(), 1.0);
    for is_shown in [true, false] {
        session.apply(Command::AskAboutHint);
        assert_eq!(session.view().written_hint().is_some(), is_shown);
    }
    assert!(!session.take_events().contains(&SessionEvent::HintOffered));
}

#[test]
fn there_is_no_hint_between_two_people() {
    let mut session = Session::new(broadside_on(), Saves::default());
    give(&mut session, Order::Fire(Fire::Hold));
    session.apply(Command::AskAboutHint);
    session.apply(Command::SeekHint);
    settle(&mut session);
    assert!(session.take_events().is_empty() && !session.game().hinted);
}

#[test]
fn after_a_sealed_turn_one_line_names_what_defied_the_plan_but_not_in_hot_seat() {
    // Kite holds her course and fires. The player guesses otherwise.
    let kite = blue(ship("kite", "sloop", [600.0, 540.0], 0.0, 12.0));
    let scene = || game(json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 0.0, 0.0), kite]}));
    let after = |mut session: Session, guess: Orders| {
        play_turn(&mut session, &guess, 1.0);
        notice(&session).map(|notice| notice::words(&notice, session.game().scenario()))
    };
    let alone = || Session::against(steady(), scene(), Saves::default());
    let mut holds_fire = Orders::default();
    holds_fire.give(SECOND, Order::Fire(Fire::Hold));
    assert_eq!(after(alone(), Orders::default()), None);
    let line = after(alone(), holds_fire.clone()).unwrap();
    assert!(line.starts_with("Against the forecast, kite hit tern for "), "{line}");
    holds_fire.set_course(SECOND, Course::Steer(90.0.into()));
    let line = after(alone(), holds_fire).unwrap();
    assert!(line.starts_with("kite held her course, "), "{line}");

    // Kite's player, who plans last, guesses that tern will hold her fire.
    let mut hot_seat = Session::new(scene(), Saves::default());
    hot_seat.apply(Command::Play);
    let mut guess = Orders::default();
    guess.give(FIRST, Order::Fire(Fire::Hold));
    assert_eq!(after(hot_seat, guess), None);
}

#[test]
fn after_the_turn_a_boarding_that_failed_says_why() {
    let kite = blue(ship("kite", "frigate", [518.0, 460.0], 180.0, 12.0));
    let passing =
        game(json!({"ships": [ship("tern", "frigate", [500.0, 500.0], 0.0, 12.0), kite]}));
    let mut session = Session::against(steady().opened(), passing, Saves::default());
    let mut orders = order(FIRST, Course::Hold);
    orders.give(FIRST, Order::Grapple(Some(SECOND)));
    play_turn(&mut session, &orders, 1.0);
    let Some(Notice::BoardingFailed(failed)) = notice(&session) else { panic!("nothing is told") };
    assert_eq!(failed.fault, BoardingFault::LineParts);

    // A key that is refused takes nothing away from that.
    session.apply(Command::Plan(PlanEdit::Undo));
    assert!(session.tools.has_refusal());
    session.apply(Command::ForgetRefusal);
    assert_eq!(notice(&session), Some(Notice::BoardingFailed(failed)));
}

#[test]
fn a_ship_takes_no_orders_until_she_has_arrived_and_her_arrival_ends_playing_on() {
    let late = with(ship("petrel", "sloop", [200.0, 200.0], 90.0, 0.0), json!({"arrives": 3}));
    let kite = blue(ship("kite", "sloop", [1800.0, 1800.0], 0.0, 0.0));
    let map = json!({"ships": [ship("tern", "sloop", [500.0, 500.0], 0.0, 0.0), late, kite]});
    let mut session = Session::against(steady().opened(), game(map), Saves::default());
    let order_all = |session: &mut Session| {
        session.apply(Command::SelectNextOfOurs(Direction::Forwards));
        session.apply(Command::Select(SECOND));
        session.apply(Command::ToggleCompany(SECOND));
        give(session, Order::Course(Course::Hold));
        session.planner.orders().course(SECOND).is_some()
    };
    assert!(!order_all(&mut session) && session.planner.selected() == FIRST);
    session.apply(Command::PlayOn);
    while session.view().is_playing_on() {
        session.work_on_plan(Pointed::default(), Slice::WHOLE_TURN);
        session.elapse(0.5);
    }
    assert_eq!(notice(&session), Some(Notice::Halted(Halt::Joined(SECOND))));
    assert!(session.turns_shown() == 2 && order_all(&mut session));
}

#[test]
fn the_anchor_control_of_a_moored_ship_slips_her_mooring() {
    let tern = with(ship("tern", "sloop", [500.0, 500.0], 0.0, 0.0), json!({"anchored": true}));
    let mut session = Session::solo(game(json!({"ships": [tern]})), Saves::default());
    assert!(!session.planner.control(Control::Anchor).is_lit);
    session.apply(Command::Plan(PlanEdit::Press(Control::Anchor)));
    assert!(session.planner.control(Control::Anchor).is_lit);
    assert!(!play_turn(&mut session, &Orders::default(), 1.0).end.ship(FIRST).condition.moored);
}

#[test]
fn board_lays_a_new_course_for_a_boarder_whose_old_one_fails_and_then_lets_the_prey_go() {
    let kite = blue(ship("kite", "frigate", [800.0, 500.0], 0.0, 0.0));
    let map = json!({"ships": [ship("tern", "frigate", [500.0, 500.0], 0.0, 10.0), kite]});
    let mut session = Session::against(steady().opened(), game(map), Saves::default());
    let mut orders = order(FIRST, Course::Hold);
    orders.give(FIRST, Order::Grapple(Some(SECOND)));
    play_turn(&mut session, &orders, 1.0);
    settle(&mut session);
    assert!(matches!(session.planner.futile_order(), Some(Notice::BoarderOffCourse(_))));
    session.apply(Command::Plan(PlanEdit::Press(Control::Board)));
    assert!(session.planner.orders().course(FIRST).is_some());
    assert!(session.planner.has(&Order::Grapple(Some(SECOND))));
    session.apply(Command::Plan(PlanEdit::Press(Control::Board)));
    assert!(session.planner.has(&Order::Grapple(None)));
}
