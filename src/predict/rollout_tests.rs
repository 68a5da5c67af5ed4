//! What a rollout plays, and what it counts after its last turn.

use super::*;
use crate::geometry::vec2;
use crate::scenes::*;
use crate::sim::{Order, Orders, Snapshot, Tick};
use serde_json::json;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

#[test]
fn a_rollout_plays_the_orders_that_its_caller_gives_for_each_turn() {
    let (mut game, mut random) = crowd(6);
    let first = random_orders(&game, &mut random);
    let second = random_orders(&game, &mut random);
    let rollout = Rollout::begin(&game.stage, game.snapshot(), &first, Lookahead::FORECAST)
        .complete(|_| second.clone(), &Cancel::default());
    let played = [game.advance(first), game.advance(second)];
    assert_eq!(format!("{:?}", rollout.logs), format!("{played:?}"));
    assert_eq!(rollout.end.hash(), game.snapshot().hash());
}

#[test]
fn a_rollouts_two_turns_have_the_same_events_logged_or_not_and_in_slices_or_whole() {
    let slice = Slice::Ticks(NonZeroU32::new(7).unwrap());
    let mut with_shot_to_fall = 0;
    for seed in 0..6 {
        let (game, _) = crowd(seed);
        let begin =
            |lookahead| Rollout::begin(&game.stage, game.snapshot(), &Orders::default(), lookahead);
        let whole = begin(Lookahead::FORECAST)
            .complete(Snapshot::orders_to_resume_fire, &Cancel::default());
        let mut rollout = begin(Lookahead::FIGURES);
        let sliced = loop {
            match rollout.advance(slice, Snapshot::orders_to_resume_fire) {
                ControlFlow::Break(result) => break result,
                ControlFlow::Continue(rest) => rollout = rest,
            }
        };
        let (in_two_turns, late) = sliced.events.split_at(whole.events.len());
        assert_eq!(in_two_turns, whole.events);
        assert!(late.iter().all(|event| event.tick > Tick(0).after_turns(2)));
        assert_eq!(sliced.end.hash(), whole.end.hash());
        with_shot_to_fall += usize::from(!late.is_empty());
    }
    assert!(with_shot_to_fall > 0);
}

#[test]
fn the_figures_count_the_harm_of_a_shell_that_falls_after_the_second_turn() {
    let target = with(ship("b", "frigate", [500.0, 250.0], 90.0, 0.0), json!({"team": "blue"}));
    let mut game = game(json!({"ships": [ship("a", "ketch", [500.0, 500.0], 0.0, 0.0), target]}));
    let mut shelling = Orders::default();
    shelling.give(FIRST, Order::Mortar(vec2(500.0, 250.0)));
    let rollout =
        Rollout::begin(&game.stage, game.snapshot(), &Orders::default(), Lookahead::FIGURES)
            .complete(|_| shelling.clone(), &Cancel::default());
    assert_eq!(rollout.end.shells.len(), 1);
    let foreseen = Exchange::of(FIRST, &rollout.events, game.snapshot(), game.scenario());

    game.advance(Orders::default());
    play(&mut game, shelling, 2);
    let lost = game.snapshot().ship(SECOND).condition.hull_lost;
    assert!(lost > 0.1, "{lost}");
    assert_eq!(foreseen.dealt, lost);
}
