//! Whole turns as the window plays them, with no window.

use super::play::{Phase, Session};
use crate::duel::{CodeTransport, Duel, MapReference, Transport};
use crate::game::{Controller, Game, Progress, Stars};
use crate::planning::{Halt, Notice};
use crate::predict::Slice;
use crate::record::{self, Saves, Slot, Stored};
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::sim::{Course, Orders};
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
    session.commit().unwrap();
    while session.playing().is_none() {
        session.elapse(0.0);
    }
    assert_eq!((session.turns_shown(), session.snapshot().turn), (0, 0));
    drop(session);
    assert_eq!(stored(&path).turns_played(), 1);

    // The window is closed while the captains are still thinking.
    let mut session = Session::resume(&path).unwrap();
    session.commit().unwrap();
    session.finish();
    assert_eq!(stored(&path).turns_played(), 2);
}

#[test]
fn undo_takes_back_a_turn_and_offers_only_our_orders_again() {
    let (mut session, orders) = (solo("cyclades", Saves::default()), order(FIRST, Course::Hold));
    play_turn(&mut session, &orders, 1.0);
    assert!(session.game().turns[0].orders.iter().count() > 1);
    session.undo_turn();
    assert_eq!((session.game().turns_played(), session.game().undos), (0, 1));
    assert_eq!(
        session.planner.assumed(),
        orders.known_to(TeamId(0), session.snapshot(), session.game().scenario())
    );

    let mut hot_seat = Session::new(shipped("cyclades"), Saves::default());
    play_turn(&mut hot_seat, &orders, 1.0);
    hot_seat.take_over();
    hot_seat.undo_turn();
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
    session.planner.order(&Course::Hold);
    session.play_on();
    while !session.is_planning() || session.is_busy() {
        session.planner.preview.work(Slice::WHOLE_TURN);
        session.elapse(0.5);
    }
    assert!((4..12).contains(&session.turns_shown()) && session.snapshot().shots_fired == 0);
    let notice = session.tools.notice(&session.planner);
    assert!(matches!(notice, Some(Notice::Halted(Halt::EnemyNear { .. }))), "{notice:?}");
}

#[test]
fn stars_are_kept_as_soon_as_the_deciding_turn_is_committed_and_an_undo_costs_the_third() {
    for (undoes, stars) in [(false, 3), (true, 2)] {
        let (mut session, mut progress) =
            (solo("casting-off", Saves::default()), Stored::default());
        let orders =
            order(FIRST, Course::sail_to(session.game().scenario().zone().unwrap().centre));
        play_turn(&mut session, &orders, 1.0);
        undoes.then(|| session.undo_turn());
        while !session.game().is_over() {
            session.elapse(3.0);
            session.commit().unwrap();
            session.finish();
        }
        session.award(&mut progress).unwrap();
        assert_eq!((session.is_over(), progress.value.stars("casting-off")), (false, Stars(stars)));

        let (mut watcher, mut theirs) =
            (Session::new(session.game().clone(), Saves::default()), Stored::default());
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
        Session::new(duel.game().clone(), Saves::of(Slot::reopen(path).unwrap()))
    });
    assert_eq!(
        [0, 1].map(|team| sessions[0].game().controller(TeamId(team))),
        [Controller::Here, Controller::Remote]
    );
    for from in [0, 1] {
        sessions[from].commit().unwrap();
        assert_eq!(sessions[from].offer(), None);
        sessions[from].finish();
        assert!(stored(&paths[from]).duel.unwrap().fixed.is_some());
        let mut codes = CodeTransport::default();
        codes.send(&sessions[from].offer().unwrap());
        codes.incoming = Some(codes.outgoing.clone());
        sessions[1 - from].receive_from(&mut codes).unwrap();
    }
    assert!(
        sessions[0].playing().is_some() && matches!(sessions[1].phase(), Phase::AwaitingRemote)
    );
}
