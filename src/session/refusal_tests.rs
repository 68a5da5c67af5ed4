//! No command is lost: it is obeyed, now or in a moment, or else the player is told why not.

use super::command::{Command, PlanEdit};
use super::state::{OnVoyage, Session};
use crate::ai::ComputerPlayers;
use crate::game::Game;
use crate::geometry::vec2;
use crate::planning::{Direction, Notice, Refusal};
use crate::record::Saves;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::{Course, Order, Orders};
use serde_json::{Value, json};
use std::sync::Arc;

const THIRD: ShipId = ShipId(2);
const TAB: Command = Command::SelectNextOfOurs(Direction::Forwards);
const NUDGE: Command = Command::Plan(PlanEdit::Nudge(15.0));

/// Three ships of ours lie far from one enemy.
fn squadron(second: Value) -> Game {
    let rock = json!([{"outline": rectangle([400.0, 100.0], [460.0, 560.0])}]);
    game(json!({"size": [1500, 1000], "islands": rock, "ships": [
        ship("tern", "sloop", [300.0, 200.0], 90.0, 0.0),
        second,
        ship("skua", "sloop", [300.0, 500.0], 90.0, 0.0),
        with(ship("kite", "sloop", [1400.0, 900.0], 270.0, 0.0), json!({"team": "blue"})),
    ]}))
}

fn at_rest() -> Game {
    squadron(ship("petrel", "frigate", [200.0, 350.0], 90.0, 0.0))
}

/// The second ship is nearly a wreck, and about to strike the rock from so many metres off.
fn bound_for_the_rock(class: &str, metres: f32) -> Game {
    let mut game = squadron(ship("petrel", class, [400.0 - metres, 350.0], 90.0, 13.0));
    Arc::make_mut(&mut game.start).snapshot.ships[1].condition.hull_lost = 0.999;
    game
}

fn open(game: Game) -> Session {
    Session::against(ComputerPlayers::usual(game.scenario()).opened(), game, Saves::default())
}

fn refusal(session: &mut Session, command: Command) -> Option<Refusal> {
    session.tools = session.tools.renewed();
    session.apply(command);
    match session.tools.answer() {
        Some(Notice::Refused(why)) => Some(why),
        _ => None,
    }
}

/// Plays the turn, and shows so many seconds of it.
fn play_until(session: &mut Session, seconds: f32) {
    session.apply(Command::Play);
    session.finish();
    session.elapse(seconds);
}

fn show_the_rest(session: &mut Session) {
    while session.is_playing() {
        session.elapse(0.1);
    }
}

#[test]
fn a_turn_that_stands_says_why() {
    let mut voyage = open(at_rest());
    voyage.voyage = Some(OnVoyage {
        reward: 0,
        bonus: 0,
        path: "v".into(),
        price_of_retreat: None,
        days_for_retreat: 0,
    });
    let hot_seat = Session::new(at_rest(), Saves::default());
    for (mut session, why) in
        [(voyage, Refusal::TurnStandsOnAVoyage), (hot_seat, Refusal::TurnStandsBetweenPeople)]
    {
        play_turn(&mut session, &Orders::default(), 1.0);
        session.apply(Command::TakeOver);
        assert_eq!(refusal(&mut session, Command::UndoTurn), Some(why));
        assert_eq!(session.game().turns_played(), 1);
    }
}

#[test]
fn a_command_with_nothing_to_act_on_says_why() {
    let mut session = open(at_rest());
    let enemy = Command::SelectNextEnemy(Direction::Forwards);
    for (command, why) in [
        (Command::UndoTurn, Some(Refusal::NoTurnYet)),
        (Command::ReloadMap, Some(Refusal::MapIsUnchanged)),
        (Command::Plan(PlanEdit::Undo), Some(Refusal::NothingToUndo)),
        (Command::Plan(PlanEdit::Redo), Some(Refusal::NothingToRedo)),
        (Command::Plan(PlanEdit::RemoveLastStop), Some(Refusal::NoWaypoint(FIRST))),
        (Command::Plan(PlanEdit::GuessLikelyCourse), Some(Refusal::NothingToGuess)),
        (NUDGE, None),
        (Command::Plan(PlanEdit::Undo), None),
        (Command::Plan(PlanEdit::Redo), None),
        (enemy.clone(), None),
        (enemy, Some(Refusal::NoOtherEnemy)),
        (NUDGE, Some(Refusal::NotOursToOrder(ShipId(3)))),
        (Command::Plan(PlanEdit::ToggleFleet), Some(Refusal::FleetNeedsOurShip)),
    ] {
        assert_eq!(refusal(&mut session, command.clone()), why, "{command:?}");
    }
    let mut hot_seat = Session::new(at_rest(), Saves::default());
    for (command, why) in [
        (Command::PlayOn, Refusal::NoPlayingOnBetweenPeople),
        (Command::AskAboutHint, Refusal::NoHintBetweenPeople),
        (Command::Plan(PlanEdit::ClearGuesses), Refusal::NoGuesses),
        (Command::Plan(PlanEdit::GuessLikelyCourse), Refusal::GuessNeedsAnEnemy),
    ] {
        assert_eq!(refusal(&mut hot_seat, command), Some(why));
    }
}

#[test]
fn orders_in_a_turns_last_moment_are_kept_for_the_next_and_earlier_ones_are_refused() {
    let mut session = open(at_rest());
    play_until(&mut session, 0.5);
    for command in [NUDGE, Command::Play, Command::UndoTurn] {
        assert_eq!(refusal(&mut session, command), Some(Refusal::TurnIsPlaying));
    }
    session.apply(TAB);
    session.elapse(2.0);
    for command in [NUDGE, TAB, NUDGE] {
        assert_eq!(refusal(&mut session, command), None);
    }
    show_the_rest(&mut session);
    let steered = [FIRST, SECOND, THIRD].map(|id| session.planner.has_new_course(id));
    assert_eq!(steered, [false, true, true]);
}

#[test]
fn an_early_order_for_a_ship_that_is_lost_goes_to_no_other() {
    let mut session = open(bound_for_the_rock("frigate", 32.0));
    session.apply(Command::Select(SECOND));
    play_until(&mut session, 2.5);
    session.apply(NUDGE);
    show_the_rest(&mut session);
    let told = session.tools.answer();
    assert_eq!(told, Some(Notice::Refused(Refusal::OutOfTheFight(SECOND))));
    assert_eq!(session.planner.orders().iter().count(), 0);
}

#[test]
fn routes_that_are_still_being_found_are_sailed_when_the_turn_is_played() {
    let mut session = open(at_rest());
    for (ship, mark) in [(FIRST, vec2(560.0, 200.0)), (THIRD, vec2(560.0, 480.0))] {
        session.apply(Command::Select(ship));
        session.apply(Command::Plan(PlanEdit::Give(Order::Course(Course::sail_to(mark)))));
        session.apply(Command::Plan(PlanEdit::FindRoute));
    }
    play_until(&mut session, 0.0);
    for ship in [FIRST, THIRD] {
        let stops = session.game().turns[0].orders.course(ship).unwrap().stops();
        assert!(stops.len() > 1, "{stops:?}");
    }
}

#[test]
fn tab_passes_a_ship_that_is_lost_before_an_order_could_act_unless_she_has_a_keg_to_drop() {
    for (class, metres, next) in
        [("frigate", 21.0, THIRD), ("frigate", 32.0, SECOND), ("brig", 17.0, SECOND)]
    {
        let mut session = open(bound_for_the_rock(class, metres));
        session.apply(TAB);
        assert!(session.planner.whole_forecast().unwrap().loss(SECOND.into()).wrecked);
        assert_eq!(session.planner.selected(), next, "{class} at {metres} m");
    }
}

#[test]
fn tab_passes_a_ship_from_the_moment_that_she_is_seen_to_be_lost() {
    for (seconds, next) in [(0.1, SECOND), (1.9, THIRD)] {
        let mut session = open(bound_for_the_rock("frigate", 32.0));
        play_until(&mut session, seconds);
        session.apply(TAB);
        assert_eq!(session.planner.selected(), next);
    }
}

#[test]
fn a_wreck_is_never_among_the_ships_that_take_the_same_orders() {
    let mut session = open(bound_for_the_rock("frigate", 32.0));
    let all_ships = Command::Plan(PlanEdit::ToggleFleet);
    session.apply(all_ships.clone());
    play_until(&mut session, 0.0);
    show_the_rest(&mut session);
    for command in [Command::EndDrag, Command::ToggleCompany(SECOND)] {
        session.apply(command);
        assert!(session.planner.commanded().eq([FIRST, THIRD]));
    }
    session.apply(Command::Select(FIRST));
    session.apply(all_ships);
    assert!(session.planner.commanded().eq([FIRST, THIRD]));
}

#[test]
fn in_hot_seat_a_player_inherits_neither_a_refusal_nor_a_selection() {
    let mut session = Session::new(shipped("cyclades"), Saves::default());
    for _ in 0..2 {
        session.apply(Command::SelectNextEnemy(Direction::Forwards));
    }
    let studied = session.planner.selected();
    session.apply(Command::Play);
    assert_eq!(refusal(&mut session, NUDGE), Some(Refusal::TurnIsPlaying));
    session.apply(Command::TakeOver);
    assert_eq!(session.tools.answer(), None);
    assert!(session.planner.is_ours(studied) && session.planner.selected() != studied);
}

#[test]
fn in_a_crowd_neither_tab_nor_the_helm_waits_for_the_forecast() {
    let sloop = |index: u8| {
        let place = [index % 10, index / 10].map(|cell| 100.0 + 50.0 * f32::from(cell));
        ship(&format!("s{index}"), "sloop", place, 0.0, 0.0)
    };
    let mut ships: Vec<_> = (0..70).map(sloop).collect();
    ships.push(with(ship("kite", "brig", [950.0, 900.0], 0.0, 0.0), json!({"team": "blue"})));
    let crowd = game(json!({"size": [1200, 1000], "ships": ships}));
    let steady = ComputerPlayers { steady: vec![TeamId(1)], ..ComputerPlayers::default() };
    let mut session = Session::against(steady.opened(), crowd, Saves::default());
    session.apply(TAB);
    session.apply(NUDGE);
    let planner = &session.planner;
    assert!(planner.is_foreseen() && planner.has_new_course(SECOND));
    assert!(planner.preview.forecast().is_none() && planner.preview.growing().is_none());
}
