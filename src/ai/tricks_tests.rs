//! Captains put their ships' effects to use.

use super::{ComputerPlayers, Level};
use crate::scenario::{TeamId, Thing};
use crate::scenes::*;
use crate::sim::{EventKind, Feat, Line};
use serde_json::{Value, json};

/// Checks that in three turns each level of captain does something with these effects, which she does
/// not do without them. Her sloop sails north from (500, 620).
fn assert_only_with(effects: Value, class: Value, enemy: Value, deed: fn(&EventKind) -> bool) {
    for level in Level::ALL {
        let is_done = [effects.clone(), json!({})].map(|effects| {
            let mut game = game(json!({
                "wind": {"from_deg": 200},
                "goal": {"kind": "survive", "team": "blue", "turns": 60},
                "classes": {
                    "ours": with(json!({"from": "sloop", "effects": effects}), class.clone()),
                    "hulk": {"from": "brig", "guns": 0},
                },
                "ships": [
                    ship("a", "ours", [500.0, 620.0], 0.0, 14.0),
                    with(enemy.clone(), json!({"team": "blue"})),
                ],
            }));
            let captain = ComputerPlayers::one(TeamId(0), level, 0);
            let turn = |_| game.advance(captain.orders(&game.recent_turns())).events;
            (0..3).flat_map(turn).any(|event| deed(&event.what))
        });
        assert_eq!(is_done, [true, false], "{level}");
    }
}

#[test]
fn she_harpoons_a_ship_that_no_grapnel_could_catch() {
    let runner =
        with(ship("b", "hulk", [550.0, 590.0], 0.0, 15.0), json!({"crew": 10, "under_way": true}));
    let slow = json!({"speed": 12, "guns": 0});
    assert_only_with(json!({"harpoon": 60}), slow, runner, |event| {
        matches!(event, EventKind::Grapple { line: Line::Fast, .. })
    });
}

#[test]
fn she_swings_on_her_anchor_to_reload() {
    let enemy = ship("b", "hulk", [560.0, 590.0], 0.0, 0.0);
    let slow_guns = json!({"reload": 30, "damage": 9, "crew": 20});
    assert_only_with(json!({"club_haul": true}), slow_guns, enemy, |event| {
        matches!(event, EventKind::Effect { feat: Feat::Reloaded, .. })
    });
}

#[test]
fn she_rams_with_an_iron_stem() {
    let enemy = ship("b", "hulk", [550.0, 550.0], 90.0, 0.0);
    let frail = json!({"guns": 0, "strength": 20, "crew": 20});
    assert_only_with(
        json!({"iron_stem": 3}),
        frail,
        enemy,
        |event| matches!(event, EventKind::Collision { between, .. } if between.contains(&Thing::Ship(SECOND))),
    );
}

#[test]
fn she_drops_a_chasing_keg_for_a_ship_that_is_not_in_her_wake() {
    let enemy = ship("b", "hulk", [545.0, 625.0], 0.0, 0.0);
    assert_only_with(json!({"keg_chase": 7}), json!({"crew": 20}), enemy, |event| {
        matches!(event, EventKind::KegDropped { .. })
    });
}

#[test]
fn a_fire_that_outlasts_a_trial_counts_for_the_ship_that_lit_it() {
    let score = |seconds: f32| {
        let game = game(json!({
            "classes": {"ours": {"from": "sloop", "effects": {"shot": {"fire": seconds}}}},
            "ships": [
                ship("a", "ours", [500.0, 500.0], 0.0, 0.0),
                with(ship("b", "two-decker", [570.0, 500.0], 90.0, 0.0), json!({"team": "blue"})),
            ],
        }));
        let known = game.recent_turns();
        let waterways = known.stage.waterways_in(known.now());
        let view = super::view::TeamView::new(&known, &waterways, TeamId(0), false);
        let trial = crate::predict::Rollout::begin(
            &game.stage,
            game.snapshot(),
            &Default::default(),
            crate::predict::Lookahead::FIGURES,
        );
        let trial = trial.complete(|_| Default::default(), &Default::default());
        super::trial_score::scores(&view, &trial)[0]
    };
    // Both fires burn for the whole of the trial.
    assert!(score(30.0) > score(15.0) + 0.5);
}
