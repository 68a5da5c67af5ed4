//! A plan stays with its owner, and is previewed exactly as its cut is played.

use super::*;
use crate::geometry::{Vec2, vec2};
use crate::planning::Planner;
use crate::rules::Load;
use crate::scenario::{ShipId, TeamId};
use crate::sim::{Course, Order, Orders, Tick, TurnLog};
use proptest::prelude::*;
use serde_json::json;

const RED: TeamId = TeamId(0);

/// One ship of a class, far from her enemy.
fn open_water(class: &str) -> Game {
    let enemy = with(ship("b", "sloop", [1900.0, 1900.0], 0.0, 0.0), json!({"team": "blue"}));
    game(json!({"ships": [ship("a", class, [300.0, 300.0], 90.0, 10.0), enemy]}))
}

fn by_way_of(stops: &[Vec2]) -> Orders {
    let (&point, via) = stops.split_last().unwrap();
    order(FIRST, Course::SailTo { point, via: via.to_vec() })
}

#[test]
fn the_other_players_record_is_the_same_whatever_the_later_legs_are() {
    let guests_record = |stops: &[Vec2]| {
        let mut duels = pair_on(&open_water("sloop"), 1);
        exchange(&mut duels, &by_way_of(stops));
        duels[1].game().to_bytes().unwrap()
    };
    let near = vec2(340.0, 300.0);
    let turning = vec2(340.0, 600.0);
    let plain = guests_record(&[near, turning]);
    assert!(plain == guests_record(&[near, vec2(340.0, 1400.0)]), "a far mark is given away");
    assert!(
        plain == guests_record(&[near, turning, vec2(77.0, 900.0)]),
        "a later leg is given away"
    );
    assert!(guests_record(&[vec2(500.0, 310.0)]) == guests_record(&[vec2(1500.0, 360.0)]));
    assert!(plain != guests_record(&[near, vec2(600.0, 600.0)]), "she does not turn");
}

#[test]
fn a_ship_sails_her_whole_plan_as_she_would_in_any_other_match() {
    let stops = [[420.0, 320.0], [440.0, 350.0], [430.0, 520.0], [250.0, 560.0]].map(Vec2::from);
    for class in CLASSES {
        let mut plain = open_water(class);
        let mut duels = pair_on(&open_water(class), 1);
        let mut orders = by_way_of(&stops);
        for turn in 0..22 {
            exchange(&mut duels, &orders);
            plain.advance(std::mem::take(&mut orders));
            duels[0] = reloaded(&duels[0]);
            let [cut, whole] = [duels[0].game(), &plain].map(|it| it.snapshot().ship(FIRST).motion);
            assert!(cut.position.distance(whole.position) < 8.0, "{class}, turn {turn}");
        }
        assert!(duels[1].game().snapshot().ship(FIRST).motion.position.distance(stops[3]) < 1.0);
    }
}

#[test]
fn a_plan_cuts_no_cable_and_goes_on_when_she_leaves_her_anchor() {
    let mut duels = pair_on(&open_water("sloop"), 1);
    let mark = vec2(700.0, 400.0);
    let anchor = |down| {
        let mut orders = Orders::default();
        orders.give(FIRST, Order::Anchor(down));
        orders
    };
    for orders in [by_way_of(&[mark]), anchor(true), Orders::default(), Orders::default()] {
        exchange(&mut duels, &orders);
    }
    assert!(duels[1].game().snapshot().ship(FIRST).condition.cable.is_some());
    exchange(&mut duels, &anchor(false));
    for _ in 0..14 {
        exchange(&mut duels, &Orders::default());
    }
    assert!(duels[1].game().snapshot().ship(FIRST).motion.position.distance(mark) < 1.0);
}

#[test]
fn three_ships_with_waypoints_take_no_more_than_72_bytes_a_turn() {
    let mut duels = pair();
    let mut orders = Orders::default();
    for id in (0..3).map(ShipId) {
        let from = duels[0].game().snapshot().ship(id).motion.position;
        let leg = |x, y| from + vec2(x, y + 10.0 * id.0 as f32);
        let first = 60.0 + 60.0 * id.0 as f32;
        orders.set_course(
            id,
            Course::SailTo { point: leg(-150.0, 0.0), via: vec![leg(first, 10.0)] },
        );
    }
    for _ in 0..6 {
        let bytes = exchange(&mut duels, &std::mem::take(&mut orders));
        assert!(bytes <= 72, "{bytes}");
    }
}

#[test]
fn the_window_is_shown_the_load_and_target_that_the_other_has_played_and_none_before() {
    let mut duels = pair();
    let mut orders = Orders::default();
    let secrets = [Order::Load(Load::Grape), Order::Target(Some(ShipId(3).into()))];
    orders.give_all(FIRST, secrets.clone());
    let shown = |duel: &Duel| {
        let planner = Planner::new(duel.game(), TeamId(1), &Orders::default());
        secrets.clone().map(|secret| planner.orders_in_force(FIRST).any(|order| order == secret))
    };
    let mut early = duels.clone();
    let commitment = say(&mut early[0], &orders);
    early[1].receive(&commitment).unwrap();
    assert_eq!(shown(&early[1]), [false; 2]);
    exchange(&mut duels, &orders);
    assert_eq!(shown(&duels[1]), [true; 2]);
}

/// Everything of a turn that can be seen, in a form that tells every bit.
fn bits(log: &TurnLog) -> String {
    format!("{:?}", (&log.tracks, &log.events))
}

proptest! {
    #![proptest_config(seeded(12))]
    /// The enemy gives every kind of order too, in the turns between.
    #[test]
    fn the_preview_is_the_turn_against_an_enemy_who_holds_course(seed: u64) {
        let (game, mut random) = crowd(seed);
        let mut duels = pair_on(&game, 1);
        for turn in 0..6 {
            let record = duels[0].game().clone();
            if record.is_over() {
                break;
            }
            let now = record.snapshot();
            let scenario = record.scenario();
            let mut orders = random_orders(&record, &mut random);
            let mut planner = Planner::new(&record, RED, &orders);
            if turn % 2 == 1 {
                let mut theirs = Orders::default().known_to(RED, now, scenario);
                theirs.amend(&now.orders_to_resume_fire().only(TeamId(1), now, scenario));
                orders = planner.orders();
                orders.merge(theirs);
            }
            exchange(&mut duels, &orders);
            if turn % 2 == 1 {
                planner.preview.catch_up();
                let foreseen = planner.preview.forecast().unwrap().first();
                prop_assert!(bits(foreseen) == bits(&duels[1].game().replay(turn)));
            }
        }
    }
}

#[test]
fn the_forecasts_second_turn_is_cut_as_that_turn_will_be() {
    let mut duels = pair_on(&open_water("sloop"), 1);
    let plan = by_way_of(&[vec2(375.0, 310.0), vec2(380.0, 800.0)]);
    let mut planner = Planner::new(duels[0].game(), RED, &plan);
    planner.preview.catch_up();
    exchange(&mut duels, &plan);
    exchange(&mut duels, &Orders::default());
    let foreseen =
        planner.preview.forecast().unwrap().turns()[1].tracks.pose(FIRST, Tick::LAST).position;
    assert_eq!(foreseen, duels[1].game().snapshot().ship(FIRST).motion.position);
    let next = Planner::new(duels[0].game(), RED, &Orders::default());
    assert_eq!(next.stops(), [vec2(380.0, 800.0)], "she still sees her own mark");
}

#[test]
fn the_bearing_after_a_waypoint_is_not_shown_as_a_mark() {
    let mut duels = pair_on(&open_water("sloop"), 1);
    exchange(&mut duels, &by_way_of(&[vec2(340.0, 300.0), vec2(340.0, 900.0)]));
    let game = duels[1].game();
    let words = crate::report::duel::standing_orders(game.snapshot().ship(FIRST), game.scenario());
    assert_eq!(words, "steering 180°");
}
