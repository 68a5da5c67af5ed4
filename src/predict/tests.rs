//! The promise: the preview is the turn.

use super::*;
use crate::game::Game;
use crate::geometry::vec2;
use crate::record::Saves;
use crate::report::TurnReport;
use crate::rules::Load;
use crate::scenario::{Scenario, TeamId, Thing};
use crate::scenes::*;
use crate::session::Session;
use crate::sim::{
    Course, EventKind, Fire, LoggedTurn, OpenOrders, Order, OrderKind, Orders, Side, Snapshot,
    Tick, TurnLog,
};
use proptest::prelude::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::time::Duration;

fn ticks(count: u32) -> Slice {
    Slice::Ticks(NonZeroU32::new(count).unwrap())
}

fn forecast(game: &Game, from: &Snapshot, orders: &Orders, slice: Slice) -> TurnLog {
    Predictor::new(&game.stage, from, orders).complete(slice)
}

/// Debug output gives each float in a form that reads back the same, and tells 0 from -0.
fn same_bits(a: &TurnLog, b: &TurnLog) -> bool {
    format!("{a:?}") == format!("{b:?}")
}

/// Adds a turn's events to a count by their kinds in the report.
fn count_events(log: &TurnLog, scenario: &Scenario, counts: &mut BTreeMap<String, usize>) {
    for event in TurnReport::new(log, log.end.hash(), scenario, false).events {
        *counts.entry(event.kind).or_default() += 1;
    }
}

#[test]
fn the_preview_is_the_turn_for_any_slice_size_and_frame_rate() {
    let turns = Cell::new(0);
    let seen = RefCell::new(BTreeMap::new());
    proptest!(seeded(64), |(seed: u64, slice in 1u32..200, frame in 0.002f32..0.4)| {
        let (game, mut random) = crowd(seed);
        let mut session = Session::new(game, Saves::default());
        while session.view().turns_shown() < 6 && !session.view().is_over() {
            let game = session.game().clone();
            let orders = random_orders(&game, &mut random);
            let played = play_turn(&mut session, &orders, frame);
            let orders = &session.game().turns[game.turns_played()].orders;
            let foreseen = forecast(&game, game.snapshot(), orders, ticks(slice));
            prop_assert!(same_bits(&foreseen, &played));
            turns.set(turns.get() + 1);
            count_events(&played, game.scenario(), &mut seen.borrow_mut());
        }
    });
    let seen = seen.into_inner();
    assert!(turns.get() >= 300 && seen["collision"] > 1500, "{turns:?} {seen:?}");
    for kind in [
        "touch", "fire", "skip", "sink", "hit", "stopped", "keg", "blast", "pickup", "wrecked",
        "zone", "parted", "anchor", "grapple", "boarding", "captured", "mortar", "shell",
    ] {
        assert!(seen.get(kind) > Some(&10), "too few of {kind}: {seen:?}");
    }
}

#[test]
fn the_preview_is_the_turn_with_every_effect_and_its_record_reloads() {
    let mut seen = BTreeMap::new();
    let mut burning_when_stored = 0;
    for seed in 0..16 {
        let (game, mut random) = crowd_with_officers(seed);
        let mut session = Session::new(game, Saves::default());
        while session.view().turns_shown() < 5 && !session.view().is_over() {
            // The preview is made from the stored record, so that nothing may lie outside the snapshot.
            let record = session.game().to_bytes().unwrap();
            let game = load(&String::from_utf8_lossy(&record), &mut Default::default()).unwrap();
            let played = play_turn(&mut session, &random_orders(&game, &mut random), 0.05);
            let orders = &session.game().turns[game.turns_played()].orders;
            let foreseen = forecast(&game, game.snapshot(), orders, ticks(1 + 7 * seed as u32));
            assert!(same_bits(&foreseen, &played), "seed {seed}");
            if let Some(last) = game.turns_played().checked_sub(1) {
                game.verify(last).unwrap();
            }
            let ships = game.snapshot().ships.iter();
            burning_when_stored += ships.filter(|ship| ship.condition.burning.is_some()).count();
            for event in &played.events {
                if let Some(effect) = effect_shown_by(event.what, game.scenario()) {
                    *seen.entry(effect).or_insert(0) += 1;
                }
            }
        }
    }
    assert!(burning_when_stored > 10, "{burning_when_stored}");
    // There are thirteen feats, and five effects that change an ordinary event.
    assert_eq!(seen.len(), 13 + 5, "{seen:?}");
}

/// A name for the effect that an event is a case of.
fn effect_shown_by(what: EventKind, scenario: &Scenario) -> Option<String> {
    let of = |thing: Thing| Some(scenario.ship(scenario.ship_behind(thing)?).class.effects);
    let name = match what {
        EventKind::Effect { feat, .. } => {
            return format!("{feat:?}").split(' ').next().map(str::to_owned);
        }
        EventKind::Skip { by, .. } if of(by)?.skim > 0.0 => "skim",
        EventKind::Grapple { by, .. } if of(by.into())?.harpoon > 0.0 => "harpoon",
        EventKind::Captured { by, .. } if of(by.into())?.prize_crew > 0.0 => "prize crew",
        EventKind::Explosion { body } if of(body.into())?.keg_chase > 0.0 => "keg chase",
        EventKind::Collision { between: [ship, _], damage: [0.0, dealt], .. }
            if dealt > 0.0 && of(ship)?.iron_stem > 0.0 =>
        {
            "iron stem"
        }
        _ => return None,
    };
    Some(name.to_owned())
}

#[test]
fn a_path_that_a_sealed_enemy_may_shove_is_a_guess() {
    let guessed_from = |officers, metres: f32| {
        let enemy = ship("b", "hers", [500.0 + metres, 500.0], 0.0, 0.0);
        let game = game(serde_json::json!({
            "classes": {"hers": with_officers("brig", officers)},
            "ships": [
                ship("a", "brig", [500.0, 500.0], 0.0, 9.0),
                with(enemy, serde_json::json!({"team": "blue"})),
            ],
        }));
        let log = forecast(&game, game.snapshot(), &Orders::default(), Slice::WHOLE_TURN);
        let doubts = Doubts::new(game.snapshot(), game.scenario(), Some(TeamId(0)));
        doubts.path_guessed_from(FIRST.into(), &log.tracks)
    };
    assert_eq!(guessed_from(&["Hammer"], 150.0), Some(Tick(0)));
    assert_eq!(guessed_from(&["Hammer"], 600.0), None);
    assert_eq!(guessed_from(&["Firemaster"], 150.0), None);
}

#[test]
fn against_open_orders_the_forecast_is_both_turns_with_moorings_and_arrivals() {
    let [red, blue] = [TeamId(0), TeamId(1)];
    let mut bumps = 0;
    for seed in 0..12 {
        let (mut game, mut random) = crowd_with_latecomers(seed);
        let scenario = game.stage.scenario.clone();
        // Moored ships are given nothing at first, so that they are still there to be run into.
        let mut orders_for = |game: &Game, team| {
            let mut orders =
                random_orders(game, &mut random).only(team, game.snapshot(), &scenario);
            for id in scenario.ship_ids().filter(|&id| scenario.ship(id).anchored) {
                if game.turns_played() < 3 {
                    orders.withdraw(id, OrderKind::Course);
                    orders.withdraw(id, OrderKind::Anchor);
                }
            }
            orders
        };
        while game.turns_played() < 5 && !game.is_over() {
            let mut open = game.snapshot().open.clone();
            while open.turns(blue).len() < OpenOrders::TURNS {
                open.fix(blue, orders_for(&game, blue));
            }
            game.set_open_orders(open);
            let orders = orders_for(&game, red);
            let mut preview = Preview::new(&game.stage, &game.planning_view(red), orders.clone());
            preview.catch_up();
            let first = game.advance(orders);
            let second = game.clone().advance(first.end.orders_to_resume_fire());
            for (foreseen, played) in
                preview.forecast().unwrap().turns().iter().zip([&first, &second])
            {
                assert!(same_bits(foreseen, played), "seed {seed}");
            }
            assert_eq!(first.end.check(&scenario), Ok(()));
            let is_moored = |thing| first.end.condition(thing).is_some_and(|now| now.moored);
            let contacts = first.tracks.contacts.iter();
            bumps += contacts.filter(|(_, at)| at.between.into_iter().any(is_moored)).count();
        }
        assert!(scenario.ship_ids().all(|id| game.snapshot().is_at_sea(id)), "seed {seed}");
    }
    assert!(bumps > 100, "{bumps}");
}

/// The preview is made as `predict --as` and the window make it, for two turns ahead.
#[test]
fn one_teams_preview_is_the_turn_against_enemies_who_hold_course() {
    let red = TeamId(0);
    let prize_broadsides = Cell::new(0);
    let seen = RefCell::new(BTreeMap::new());
    proptest!(seeded(60), |(seed: u64)| {
        let (mut game, mut random) = crowd(seed);
        let scenario = game.stage.scenario.clone();
        let mut ahead = game.planning_view(red);
        for turn in 0..9 {
            let mut orders = random_orders(&game, &mut random);
            // A prize must not be forecast with the shot that her old crew fired.
            if turn == 0 {
                for id in game.snapshot().fleet(red, &scenario) {
                    orders.give(id, Order::Load(Load::Chain));
                }
            }
            let foresee = |known: &Snapshot| {
                forecast(&game, known, &orders.known_to(red, known, &scenario), Slice::WHOLE_TURN)
            };
            let from_now = foresee(&game.planning_view(red));
            let from_last_turn = foresee(&ahead);
            let played = game.advance(orders.known_to(red, game.snapshot(), &scenario));
            let visible = |log: &TurnLog| format!("{:?}", (&log.tracks, &log.events));
            prop_assert!(visible(&from_now) == visible(&played));
            prop_assert!(visible(&from_last_turn) == visible(&played));
            ahead = from_now.end;
            for event in &played.events {
                if let EventKind::Fire { by: Thing::Ship(id), .. } = event.what
                    && played.end.ship(id).condition.prize_of == Some(TeamId(1))
                {
                    prize_broadsides.set(prize_broadsides.get() + 1);
                }
            }
            count_events(&played, &scenario, &mut seen.borrow_mut());
        }
    });
    let seen = seen.into_inner();
    assert!(prize_broadsides.get() > 10, "{prize_broadsides:?}");
    for kind in ["fire", "keg", "anchor", "grapple", "captured", "mortar"] {
        assert!(seen.get(kind) > Some(&10), "too few of {kind}: {seen:?}");
    }
}

/// Her reloading is in no pose, and has run out by the turn's end. So nothing differs unless the
/// simulation makes something of it.
#[test]
fn a_predictor_disturbed_by_one_bit_fails_the_comparison() {
    let enemy =
        with(ship("b", "sloop", [560.0, 500.0], 0.0, 0.0), serde_json::json!({"team": "blue"}));
    let mut game =
        game(serde_json::json!({"ships": [ship("a", "sloop", [500.0, 500.0], 0.0, 0.0), enemy]}));
    let disturbed = |bit: u16| {
        let mut snapshot = game.snapshot().clone();
        snapshot.ships[0].condition.reloading[Side::Starboard as usize] ^= bit;
        forecast(&game, &snapshot, &Orders::default(), Slice::WHOLE_TURN)
    };
    let [in_time, late] = [1, 2].map(disturbed);
    let played = game.advance(Orders::default());
    assert!(same_bits(&in_time, &played), "one tick runs out before she fires");
    assert!(!same_bits(&late, &played));
    assert_ne!(late.tracks.shots, played.tracks.shots);
}

#[test]
fn previewing_in_the_middle_of_a_live_turn_does_not_change_it() {
    let (game, mut random) = crowd(2);
    let orders = random_orders(&game, &mut random);
    let undisturbed = game.clone().advance(orders.clone());
    let mut live = LoggedTurn::begin(&game.stage, game.snapshot(), &orders);
    for tick in (0..180).step_by(30) {
        forecast(&game, game.snapshot(), &random_orders(&game, &mut random), ticks(50));
        live.run_to(Tick(tick));
    }
    assert!(same_bits(&live.finish(), &undisturbed));
}

#[test]
fn an_enemys_orders_never_show_in_the_preview() {
    let (mut game, mut random) = crowd(3);
    let red = TeamId(0);
    for _ in 0..8 {
        let orders = random_orders(&game, &mut random);
        let state = game.snapshot();
        let scenario = game.scenario();
        let known = orders.known_to(red, state, scenario);
        // This is the same sea, but with the enemy's standing orders wiped and new ones made up.
        let mut wiped = game.snapshot().clone();
        let mut other = orders.clone();
        for id in state.fleet(TeamId(1), scenario) {
            let ship = &mut wiped.ships[id.0];
            ship.helm = Default::default();
            ship.fire = Fire::default();
            ship.target = None;
            ship.grapple = None;
            ship.mortar = None;
            ship.load = ship.condition.last_fired;
            other.give(id, Order::Anchor(true));
            other.give(id, Order::Keg);
            other.set_course(id, Course::sail_to(vec2(1.0, 1.0)));
        }
        assert!(same_bits(
            &forecast(&game, &state.seen_by(red, scenario), &known, Slice::WHOLE_TURN),
            &forecast(&game, &wiped, &other.known_to(red, &wiped, scenario), Slice::WHOLE_TURN),
        ));
        game.advance(orders);
    }
}

#[test]
fn a_spent_slice_still_plays_one_tick_and_no_more() {
    let (game, _) = crowd(4);
    let mut preview = Preview::new(&game.stage, game.snapshot(), Orders::default());
    for tick in 1..4 {
        preview.work(Slice::lasting(Duration::ZERO));
        assert_eq!(preview.growing().unwrap().last_tick(), Tick(tick));
    }
    assert!(preview.forecast().is_none());
}

#[test]
fn a_drag_neither_blanks_nor_starves_the_path() {
    let game = shipped("cyclades");
    let aim =
        |frame: u16| order(FIRST, Course::sail_to(vec2(450.0, 300.0 + f32::from(frame) * 5.0)));
    let mut preview = Preview::new(&game.stage, game.snapshot(), aim(0));
    preview.catch_up();
    let mut ends = Vec::new();
    for frame in 1..=30 {
        preview.request(aim(frame));
        preview.work(ticks(90));
        ends.push(preview.forecast().unwrap().first().tracks.pose(FIRST, Tick::LAST));
    }
    ends.dedup();
    assert_eq!(ends.len(), 8);
    while !preview.is_complete() {
        preview.work(ticks(60));
    }
    let newest = forecast(&game, game.snapshot(), &aim(30), Slice::WHOLE_TURN);
    assert_eq!(preview.forecast().unwrap().first(), &newest);
}

fn outlook(game: &Game) -> Outlook {
    Outlook::new(&game.stage, game.snapshot(), Orders::default()).known_to(TeamId(0))
}

#[test]
fn a_forecasts_turns_are_the_two_turns_that_follow() {
    let (mut game, mut random) = crowd(6);
    let orders = random_orders(&game, &mut random);
    let mut preview = Preview::new(&game.stage, game.snapshot(), orders.clone());
    while !preview.is_complete() {
        preview.work(ticks(77));
    }
    let played = [game.advance(orders), game.advance(game.snapshot().orders_to_resume_fire())];
    assert_eq!(format!("{:?}", preview.forecast().unwrap().turns()), format!("{played:?}"));
}

#[test]
fn reach_is_where_orders_really_take_her() {
    let mut game =
        game(serde_json::json!({"ships": [ship("a", "brig", [500.0, 500.0], 90.0, 12.0)]}));
    let ends = outlook(&game).reach(FIRST);
    assert!(ends.iter().any(|end| end.y < 492.0) && ends.iter().any(|end| end.y > 508.0));
    assert!(ends.contains(
        &game.advance(order(FIRST, Course::Steer(130.0.into()))).end.ship(FIRST).motion.position
    ));
}

#[test]
fn a_route_takes_her_round_land_without_touching_it() {
    for (map, point) in [("cyclades", vec2(960.0, 540.0)), ("hebrides", vec2(700.0, 500.0))] {
        let mut game = shipped(map);
        let route = outlook(&game).route(FIRST, point).unwrap();
        let mut orders = order(FIRST, route.course());
        for id in game.scenario().ship_ids() {
            orders.give(id, Order::Fire(Fire::Hold));
        }
        let logs = play(&mut game, orders, route.turns as usize);
        assert!(
            !route.via.is_empty() && logs.iter().all(|log| log.events.is_empty()),
            "{map}: {route:?}"
        );
        assert!(game.snapshot().ship(FIRST).motion.position.distance(point) < 12.0);
    }
    assert_eq!(
        outlook(&shipped("cyclades")).route(FIRST, vec2(805.0, 470.0)),
        None,
        "it is inland"
    );
}

#[test]
fn a_route_dead_to_windward_tacks() {
    let game = game(serde_json::json!({"ships": [ship("a", "sloop", [900.0, 900.0], 0.0, 0.0)]}));
    let tacks = |point| outlook(&game).route(FIRST, point).unwrap().via.len();
    assert_eq!((tacks(vec2(900.0, 400.0)), tacks(vec2(1400.0, 900.0))), (1, 0));
}
