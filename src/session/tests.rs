//! Whole turns as the window plays them, with no window.

use super::command::{Command, PlanEdit, Pointed};
use super::event::SessionEvent;
use super::matchup::Matchup;
use super::state::Session;
use super::view::Status;
use crate::ai::ComputerPlayers;
use crate::duel::{Duel, MapReference};
use crate::fleets::{Budget, Opposition, Setup};
use crate::game::{Carrier, Controller, Game, Stars};
use crate::link::Link;
use crate::planning::{Control, Halt, Notice};
use crate::predict::Slice;
use crate::record::{self, Progress, Saves, Slot, Stored};
use crate::rules::Load;
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::{Course, Order, Orders, Snapshot};
use crate::text::Warnings;
use std::path::Path;

fn solo(map: &str, saves: Saves) -> Session {
    Session::resume_in(shipped(map), saves).unwrap()
}

fn stored(path: &Path) -> Game {
    record::open(path, &Default::default(), &mut Warnings::default()).unwrap()
}

#[test]
fn a_turn_is_saved_before_any_of_it_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.json");
    let mut session = solo("cyclades", Saves::of(Slot::reopen(&path).unwrap()));
    session.apply(Command::Play);
    while session.view().playing().is_none() {
        session.elapse(0.0);
    }
    assert_eq!((session.turns_shown(), session.view().snapshot().turn), (0, 0));
    drop(session);
    assert_eq!(stored(&path).turns_played(), 1);

    // The window is closed while the captains are still thinking.
    let mut session = Session::resume(&path).unwrap();
    session.apply(Command::Play);
    session.finish();
    assert_eq!(stored(&path).turns_played(), 2);
}

#[test]
fn undo_takes_back_a_turn_and_offers_only_our_orders_again() {
    let mut session = solo("cyclades", Saves::default());
    let orders = order(FIRST, Course::Hold);
    play_turn(&mut session, &orders, 1.0);
    assert!(session.game().turns[0].orders.iter().count() > 1);
    session.apply(Command::UndoTurn);
    assert_eq!((session.game().turns_played(), session.game().undos), (0, 1));
    assert_eq!(
        session.planner.assumed(),
        orders.known_to(TeamId(0), session.view().snapshot(), session.game().scenario())
    );

    let mut hot_seat = Session::new(shipped("cyclades"), Saves::default());
    play_turn(&mut hot_seat, &orders, 1.0);
    hot_seat.apply(Command::TakeOver);
    hot_seat.apply(Command::UndoTurn);
    assert_eq!(hot_seat.game().turns_played(), 1, "between two people a turn stands");
}

#[test]
fn a_guess_never_reaches_the_turn_and_an_enemy_who_leaves_her_forecast_is_pointed_out() {
    let play = |guess: Orders| {
        let mut session = solo("cyclades", Saves::default());
        let hash = play_turn(&mut session, &guess, 1.0).end.hash();
        let is_surprised = |_| {
            let is_surprised = !session.tools.surprises.is_empty();
            play_turn(&mut session, &Orders::default(), 1.0);
            is_surprised
        };
        assert!((0..5).any(is_surprised));
        hash
    };
    assert_eq!(play(order(ShipId(2), Course::Hold)), play(Orders::default()));
}

#[test]
fn playing_on_stops_when_the_enemy_is_near() {
    let enemy =
        with(ship("b", "sloop", [1300.0, 500.0], 270.0, 0.0), serde_json::json!({"team": "blue"}));
    let game =
        game(serde_json::json!({"ships": [ship("a", "sloop", [500.0, 500.0], 90.0, 10.0), enemy]}));
    let mut session = Session::against(game.usual_computer(), game, Saves::default());
    session.apply(Command::Plan(PlanEdit::Give(Order::Course(Course::Hold))));
    session.apply(Command::PlayOn);
    while !session.is_planning() || session.view().is_busy() {
        session.work_on_plan(Pointed::default(), Slice::WHOLE_TURN);
        session.elapse(0.5);
    }
    assert!((4..12).contains(&session.turns_shown()) && session.view().snapshot().shots_fired == 0);
    let notice = session.tools.answer();
    assert!(matches!(notice, Some(Notice::Halted(Halt::EnemyNear { .. }))), "{notice:?}");
}

#[test]
fn stars_are_kept_as_soon_as_the_deciding_turn_is_committed_and_an_undo_costs_the_third() {
    for (undoes, stars) in [(false, 3), (true, 2)] {
        let game = crate::scenes::lesson_without_free_undo("casting-off");
        let mut session = Session::resume_in(game, Saves::default()).unwrap();
        let mut progress = Stored::default();
        let orders =
            order(FIRST, Course::sail_to(session.game().scenario().zone().unwrap().centre));
        play_turn(&mut session, &orders, 1.0);
        if undoes {
            session.apply(Command::UndoTurn);
        }
        while !session.game().is_over() {
            session.elapse(3.0);
            session.apply(Command::Play);
            session.finish();
        }
        session.award(&mut progress).unwrap();
        assert_eq!((session.is_over(), progress.value.stars("casting-off")), (false, Stars(stars)));

        let mut watcher = Session::new(session.game().clone(), Saves::default());
        let mut theirs = Stored::default();
        watcher.award(&mut theirs).unwrap();
        assert_eq!(theirs.value, Progress::default(), "opening a won record earns nothing");
    }
}

#[test]
fn a_duel_says_nothing_until_it_is_saved_and_shows_the_turn_that_a_code_completes() {
    let folder = tempfile::tempdir().unwrap();
    let inviter =
        Duel::invite(shipped("narrows"), MapReference::Custom, Default::default(), [[1; 16]; 2])
            .unwrap();
    let guest = Duel::join(shipped("narrows"), inviter.invitation().clone(), [2; 16]).unwrap();
    let paths = ["a", "b"].map(|name| folder.path().join(name));
    let mut sessions = [(inviter, &paths[0]), (guest, &paths[1])].map(|(duel, path)| {
        Session::resume_in(duel.game().clone(), Saves::of(Slot::reopen(path).unwrap())).unwrap()
    });
    assert_eq!(
        [0, 1].map(|team| sessions[0].game().controller(TeamId(team))),
        [Controller::Here, Controller::Remote]
    );
    for from in [0, 1] {
        sessions[from].apply(Command::Play);
        assert_eq!(sessions[from].view().duel().unwrap().offer(), None);
        sessions[from].finish();
        assert!(stored(&paths[from]).duel.unwrap().fixed.is_some());
        let code = sessions[from].view().duel().unwrap().offer().unwrap().packet.unwrap();
        sessions[1 - from].take_code(&Link::Code(code).write(None).unwrap()).unwrap();
    }
    assert!(
        sessions[0].view().playing().is_some()
            && sessions[1].view().status() == Status::AwaitingRemote
    );
}

#[test]
fn nothing_that_the_view_offers_holds_another_teams_sealed_orders() {
    let mut session = Session::new(shipped("cyclades"), Saves::default());
    let blue = ShipId(2);
    let mut orders = order(blue, Course::sail_to([100.0, 100.0].into()));
    orders.give_all(blue, [Order::Load(Load::Grape), Order::Target(Some(FIRST.into()))]);
    let knows = |state: &Snapshot| {
        let ship = state.ship(blue);
        [ship.helm.course.is_some(), ship.load == Load::Grape, ship.target.is_some()]
    };
    play_turn(&mut session, &orders, 1.0);
    play_turn(&mut session, &Orders::default(), 1.0);
    assert_eq!(knows(session.game().snapshot()), [true; 3]);
    for (team, is_hers) in [(TeamId(0), false), (TeamId(1), true)] {
        session.apply(Command::TakeOver);
        let view = session.view();
        let last = view.last_turn().unwrap();
        assert_eq!(view.planner().team, team);
        for state in [view.snapshot(), &last.start, &last.log.end] {
            assert_eq!(knows(state), [is_hers; 3]);
        }
        assert!(view.summary().is_none());
        session.apply(Command::Play);
    }

    let steady = ComputerPlayers { steady: vec![TeamId(1)], ..ComputerPlayers::default() };
    let mut solo = Session::against(steady, session.game().clone(), Saves::default());
    solo.apply(Command::Play);
    solo.finish();
    assert_eq!(knows(&solo.view().playing().unwrap().0.end), [false; 3]);
}

#[test]
fn a_control_gives_its_order_or_asks_for_an_aim_and_does_nothing_while_a_turn_plays() {
    let mut session = solo("cyclades", Saves::default());
    let press = |session: &mut Session, control| {
        session.apply(Command::Plan(PlanEdit::Press(control)));
        session.take_events()
    };
    assert_eq!(press(&mut session, Control::Board), [SessionEvent::AimNeeded(Control::Board)]);
    assert_eq!(press(&mut session, Control::Keg), []);
    assert!(session.view().planner().orders().of(FIRST).contains(&Order::Keg));
    session.apply(Command::Play);
    session.finish();
    assert_eq!(press(&mut session, Control::Keg), [SessionEvent::TurnBegan]);
    assert!(session.view().planner().orders().of(FIRST).contains(&Order::Keg));
}

#[test]
fn no_skirmish_or_duel_begins_over_its_budget() {
    let setup = Setup { fleets: [vec![0, 0, 4, 0, 0, 0], Vec::new()], ..Setup::default() };
    let refusals = [
        Session::skirmish(
            shipped("narrows"),
            &Matchup { setup: setup.clone(), opposition: Opposition::HotSeat },
            Budget(16),
            None,
            Saves::default(),
        ),
        Session::invite(
            shipped("narrows"),
            MapReference::Custom,
            &setup,
            Budget(16),
            Carrier::Codes,
        ),
    ];
    for refusal in refusals {
        assert!(refusal.err().unwrap().to_string().contains("over the budget"));
    }
}

#[test]
fn a_trial_that_is_started_again_is_still_for_its_maker() {
    let session = || solo("cyclades", Saves::default());
    assert!(session().tried_from_the_editor().rematch().is_for_a_maker());
    assert!(!session().rematch().is_for_a_maker());
}
