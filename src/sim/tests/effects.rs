//! Each effect, shown against the same scene without it.

use super::*;
use crate::rules::Load;

pub const THIRD: ShipId = ShipId(2);

/// Our brig has these officers, and heads north from (500, 500). The enemy's hulks have no guns.
pub fn scene(officers: &[&str], speed: f32, enemies: &[Value]) -> Game {
    let mut ships = vec![ship("a", "ours", [500.0, 500.0], 0.0, speed)];
    ships.extend_from_slice(enemies);
    game(json!({
        "wind": {"from_deg": 270, "speed": 8},
        "classes": {
            "ours": with_officers("brig", officers),
            "hulk": {"from": "brig", "guns": 0},
        },
        "ships": ships,
    }))
}

pub fn hulk(id: &str, place: [f32; 2], heading: f32) -> Value {
    enemy(id, "hulk", place, heading, 0.0)
}

/// Plays so many turns, in the first of which our brig gets these orders.
pub fn played(
    officers: &[&str],
    speed: f32,
    enemies: &[Value],
    orders: &[Order],
    turns: usize,
) -> (Game, Vec<TurnLog>) {
    let mut game = scene(officers, speed, enemies);
    let mut given = Orders::default();
    given.give_all(FIRST, orders.iter().cloned());
    let logs = play(&mut game, given, turns);
    (game, logs)
}

pub fn feats(logs: &[TurnLog], test: impl Fn(Feat) -> bool) -> usize {
    count(logs, |what| matches!(*what, EventKind::Effect { feat, .. } if test(feat)))
}

pub fn broadsides(logs: &[TurnLog], ship: ShipId) -> usize {
    count(logs, |what| matches!(*what, EventKind::Fire { by, .. } if by == ship.into()))
}

pub fn north() -> Order {
    Order::Course(Course::Steer(Heading::from_degrees(0.0)))
}

pub const HOLD_FIRE: Order = Order::Fire(Fire::Hold);

/// Our brig lies still, and fires at will on a hulk 80 m to starboard.
fn shot_at(officers: &[&str], turns: usize) -> Game {
    played(officers, 0.0, &[hulk("b", [580.0, 500.0], 0.0)], &[], turns).0
}

/// Our brig sails into the side of a ship of this class, and holds her fire.
fn rammed(officers: &[&str], class: &str, turns: usize) -> (Game, Vec<TurnLog>) {
    let victim = enemy("b", class, [500.0, 460.0], 90.0, 0.0);
    played(officers, 14.0, &[victim], &[north(), HOLD_FIRE], turns)
}

/// Our brig drops a keg, and a hulk sails on to it from astern.
fn mined(officers: &[&str]) -> (Game, Vec<TurnLog>) {
    let chaser = enemy("b", "hulk", [502.0, 555.0], 0.0, 14.0);
    played(officers, 14.0, &[chaser], &[north(), HOLD_FIRE, Order::Keg], 2)
}

#[test]
fn shot_can_shove_a_hull_or_drag_it() {
    let x = |officers| motion_of(&shot_at(officers, 1), "b").position.x - 580.0;
    assert_eq!(x(&[]), 0.0);
    assert!(x(&["Hammer"]) > 12.0, "{}", x(&["Hammer"]));
    assert!(x(&["Angler"]) < -12.0, "{}", x(&["Angler"]));
}

#[test]
fn a_shove_does_not_move_a_moored_ship() {
    let moored = with(hulk("b", [580.0, 500.0], 0.0), json!({"anchored": true}));
    let (game, _) = played(&["Hammer", "Spinner"], 0.0, &[moored], &[], 1);
    assert!(condition(&game, SECOND).hull_lost > 0.0);
    assert_eq!(motion_of(&game, "b").position, vec2(580.0, 500.0));
}

#[test]
fn shot_can_knock_a_bow_away() {
    let heading = motion_of(&shot_at(&["Spinner"], 1), "b").heading.degrees();
    assert!((45.0..100.0).contains(&heading), "{heading}");
}

#[test]
fn a_jammed_rudder_keeps_a_ship_from_turning_until_it_is_free() {
    let turned = |officers, turns| {
        let mut game = scene(officers, 0.0, &[hulk("b", [540.0, 500.0], 0.0)]);
        game.advance(Orders::default());
        let mut orders = order(SECOND, Course::Steer(Heading::from_degrees(90.0)));
        orders.give(FIRST, HOLD_FIRE);
        let logs = play(&mut game, orders, turns);
        logs[turns - 1].tracks.pose(SECOND, Tick(70)).forward.x
    };
    assert!(turned(&[], 1) > 0.1);
    assert!(turned(&["Marksman"], 1).abs() < 0.001);
    assert!(turned(&["Marksman"], 2) > 0.3);
}

#[test]
fn a_ship_that_is_pinned_against_another_is_not_flung_again_at_each_rebound() {
    let pair = [hulk("b", [500.0, 460.0], 90.0), hulk("c", [500.0, 448.0], 90.0)];
    let (game, logs) = played(&["Bull"], 14.0, &pair, &[north(), HOLD_FIRE], 1);
    let flings = feats(&logs, |feat| matches!(feat, Feat::Shoved { .. }));
    assert!((1..=2).contains(&flings), "{flings}");
    assert!(!condition(&game, SECOND).is_wrecked());
}

#[test]
fn a_ram_can_silence_guns() {
    let (plain, _) = rammed(&[], "brig", 1);
    let (game, logs) = rammed(&["Brawler"], "brig", 1);
    assert!(condition(&plain, SECOND).is_loaded(Side::Port));
    assert!(condition(&game, SECOND).reloading(Side::Port) > Tick::LAST.0);
    assert_eq!(feats(&logs, |feat| feat == Feat::Silenced), 1);
}

#[test]
fn fire_spreads_downwind_only_and_burns_out() {
    let hulks = [
        hulk("b", [580.0, 500.0], 0.0),
        hulk("lee", [615.0, 522.0], 0.0),
        hulk("abreast", [580.0, 450.0], 0.0),
    ];
    let aimed = [Order::Fire(Fire::At(vec2(590.0, 500.0)))];
    let (game, logs) = played(&["Firemaster"], 0.0, &hulks, &aimed, 4);
    let spread = |feat| feat == Feat::Spread { from: SECOND };
    assert_eq!(feats(&logs, spread), 1);
    assert!(logs[0].end.ship(THIRD).condition.burning.is_some());
    assert_eq!(condition(&game, ShipId(3)).hull_lost, 0.0);
    assert!(logs[2].end.ships.iter().all(|ship| ship.condition.burning.is_none()));
    assert_eq!(feats(&logs[3..], |_| true), 0);
}

#[test]
fn the_harm_of_a_fire_is_credited_to_the_ship_that_lit_it() {
    let weak = with(hulk("b", [500.0, 460.0], 90.0), json!({"hull": 25}));
    let (game, logs) = played(&["Torchbearer"], 14.0, &[weak], &[north(), HOLD_FIRE], 4);
    let burnt = EventKind::Wrecked { thing: SECOND.into(), cause: Some(Cause::Fire(FIRST)) };
    assert!(events(&logs).any(|what| what == burnt));
    assert_eq!(condition(&game, FIRST).burning, None);
    let story = &game.stories(&crate::predict::Cancel::default())[0];
    assert!(story.wrecked == 1 && story.dealt > 0.24, "{story:?}");
}

#[test]
fn a_blast_can_throw_a_ship_or_set_her_alight() {
    let (plain, _) = mined(&[]);
    let (thrown, _) = mined(&["Thunderer"]);
    let gap = motion_of(&plain, "b").position.distance(motion_of(&thrown, "b").position);
    assert!(condition(&plain, SECOND).hull_lost > 0.2 && gap > 10.0, "{gap}");
    assert!(condition(&mined(&["Pitch-boiler"]).0, SECOND).burning.is_some());
}

#[test]
fn a_harpoon_is_thrown_from_afar_and_tows() {
    let towed = |officers| {
        let orders = [north(), HOLD_FIRE, Order::Grapple(Some(SECOND))];
        let (game, _) = played(officers, 14.0, &[hulk("b", [510.0, 580.0], 0.0)], &orders, 2);
        580.0 - motion_of(&game, "b").position.y
    };
    assert_eq!(towed(&[]), 0.0);
    assert!(towed(&["Harpooner"]) > 50.0, "{}", towed(&["Harpooner"]));
}

#[test]
fn a_harpoon_brings_its_catch_alongside_within_three_turns_and_unhurt() {
    for heading in [0.0, 90.0] {
        let catch = [hulk("b", [560.0, 500.0], heading)];
        let (game, _) =
            played(&["Harpooner"], 0.0, &catch, &[HOLD_FIRE, Order::Grapple(Some(SECOND))], 3);
        let catch = condition(&game, SECOND);
        assert!(catch.crew_lost > 0.0 && catch.hull_lost < 0.05, "{catch:?}");
    }
}

#[test]
fn skimming_shot_does_more_harm_the_farther_it_goes() {
    let harm = |officers, metres: f32| {
        let (game, _) = played(officers, 0.0, &[hulk("b", [500.0 + metres, 500.0], 0.0)], &[], 1);
        condition(&game, SECOND).hull_lost
    };
    assert_eq!(harm(&["Skimmer"], 40.0), harm(&[], 40.0));
    assert!(harm(&["Skimmer"], 110.0) > 1.3 * harm(&[], 110.0));
    assert!(harm(&["Skimmer"], 160.0) > 1.1 * harm(&["Skimmer"], 110.0));
}

#[test]
fn only_round_shot_skims_and_it_sinks_beyond_its_range() {
    let far = [hulk("b", [1500.0, 500.0], 0.0)];
    let aimed = Order::Fire(Fire::At(vec2(600.0, 500.0)));
    let skips = |logs: &[TurnLog]| count(logs, |what| matches!(what, EventKind::Skip { .. }));
    let (game, logs) = played(&["Skimmer"], 0.0, &far, std::slice::from_ref(&aimed), 2);
    assert_eq!((skips(&logs), game.snapshot().shots.len()), (6 * 4, 0));
    let (_, logs) = played(&["Skimmer"], 0.0, &far, &[aimed, Order::Load(Load::Chain)], 3);
    assert_eq!((broadsides(&logs, FIRST), skips(&logs)), (1, 0));
}

#[test]
fn recoil_shoves_her_away_from_her_target() {
    assert_eq!(motion(&shot_at(&[], 1)).position.x, 500.0);
    assert!(motion(&shot_at(&["Kicker"], 1)).position.x < 485.0);
}

#[test]
fn an_iron_stem_takes_no_harm_and_deals_double() {
    let losses = |officers| {
        let (_, logs) = rammed(officers, "hulk", 1);
        let first = events(&logs).find_map(|what| match what {
            EventKind::Collision { damage, .. } => Some(damage),
            _ => None,
        });
        first.unwrap()
    };
    let [ours, theirs] = losses(&[]);
    assert!(ours > 0.0);
    assert_eq!(losses(&["Ironstem"]), [0.0, 2.0 * theirs]);
}

#[test]
fn one_keg_sets_off_the_next() {
    let explosions = |officers| {
        let chaser = enemy("b", "hulk", [500.0, 600.0], 0.0, 14.0);
        let mut game = scene(officers, 14.0, &[chaser]);
        let keg = || ordering(&[north(), HOLD_FIRE, Order::Keg]);
        let mut first = keg();
        first.give(SECOND, north());
        let logs = [game.advance(first), game.advance(keg())];
        count(&logs, |what| matches!(what, EventKind::Explosion { .. }))
    };
    assert_eq!(explosions(&["Pitch-boiler"]), 1);
    assert_eq!(explosions(&["Powderman"]), 2);
}

#[test]
fn a_keg_can_drift_after_an_enemy() {
    let harm = |officers| {
        let orders = [north(), HOLD_FIRE, Order::Keg];
        let (game, _) = played(officers, 14.0, &[hulk("b", [550.0, 530.0], 0.0)], &orders, 3);
        condition(&game, SECOND).hull_lost
    };
    assert_eq!(harm(&[]), 0.0);
    assert!(harm(&["Drover"]) > 0.25);
}

#[test]
fn a_ship_that_a_wrecker_sinks_blows_up() {
    let weak = with(hulk("b", [580.0, 500.0], 0.0), json!({"hull": 5}));
    let hulks = [weak, hulk("c", [580.0, 455.0], 0.0)];
    let harm = |officers| condition(&played(officers, 0.0, &hulks, &[], 1).0, THIRD).hull_lost;
    assert_eq!(harm(&[]), 0.0);
    assert!(harm(&["Wrecker"]) > 0.2);
}

#[test]
fn a_prize_can_come_over_with_a_whole_crew() {
    let weak = with(hulk("b", [512.0, 500.0], 0.0), json!({"crew": 10}));
    let orders = [HOLD_FIRE, Order::Grapple(Some(SECOND))];
    let crew = |officers| {
        let (game, _) = played(officers, 0.0, std::slice::from_ref(&weak), &orders, 1);
        assert_eq!(game.snapshot().owner(SECOND, game.scenario()), TeamId(0));
        condition(&game, SECOND).crew()
    };
    assert!(crew(&[]) < 0.31);
    assert_eq!(crew(&["Prizemaster"]), 1.0);
}

#[test]
fn a_swing_on_the_anchor_reloads_her_but_anchoring_at_rest_does_not() {
    let is_loaded = |officers, speed| {
        let orders = [Order::Anchor(true), Order::Fire(Fire::At(vec2(600.0, 500.0)))];
        let (game, _) = played(officers, speed, &[hulk("b", [1500.0, 500.0], 0.0)], &orders, 1);
        condition(&game, FIRST).is_loaded(Side::Starboard)
    };
    assert!(is_loaded(&["Club-hauler"], 14.0));
    assert!(!is_loaded(&["Club-hauler"], 0.0));
    assert!(!is_loaded(&[], 14.0));
}

#[test]
fn a_fire_that_no_ship_lit_is_refused_in_a_stored_snapshot() {
    let game = shot_at(&["Firemaster"], 1);
    let mut snapshot = game.snapshot().clone();
    assert_eq!(snapshot.check(game.scenario()), Ok(()));
    snapshot.ships[1].condition.burning.as_mut().unwrap().by = ShipId(9);
    assert!(snapshot.check(game.scenario()).is_err());
}
