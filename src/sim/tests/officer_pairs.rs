//! Each named pair of officers does something that neither does alone.

use super::effects::{HOLD_FIRE, THIRD, broadsides, feats, hulk, north, played, scene};
use super::*;
use crate::rules::Officer;

/// The trick must work with both officers, and with neither alone.
#[track_caller]
fn needs_both(pair: [&str; 2], trick: impl Fn(&[&str]) -> bool) {
    assert_eq!(Officer::shipped()[pair[0]].pairs_with, [pair[1]]);
    assert_eq!(Officer::shipped()[pair[1]].pairs_with, [pair[0]]);
    assert_eq!([trick(&pair[..1]), trick(&pair[1..]), trick(&pair)], [false, false, true]);
}

#[test]
fn a_harpooned_prize_fires_on_her_friends_as_she_is_taken() {
    needs_both(["Harpooner", "Prizemaster"], |officers| {
        let prey = with(enemy("b", "brig", [525.0, 500.0], 0.0, 0.0), json!({"crew": 10}));
        let orders = [HOLD_FIRE, Order::Grapple(Some(SECOND))];
        let mut game = scene(officers, 0.0, &[prey, hulk("c", [650.0, 500.0], 0.0)]);
        let mut given = ordering(&orders);
        // She is in the middle of loading chain, which takes her few men a long time.
        given.give(SECOND, Order::Load(crate::rules::Load::Chain));
        let logs = play(&mut game, given, 3);
        broadsides(&logs, SECOND) > 0
    });
}

#[test]
fn a_burning_ship_is_shoved_within_reach_of_her_neighbour() {
    needs_both(["Firemaster", "Hammer"], |officers| {
        let hulks = [hulk("b", [560.0, 500.0], 0.0), hulk("c", [616.0, 522.0], 0.0)];
        let (game, _) = played(officers, 0.0, &hulks, &[], 1);
        condition(&game, THIRD).burning.is_some()
    });
}

#[test]
fn a_ram_bowls_one_enemy_into_another_at_no_cost() {
    needs_both(["Ironstem", "Bull"], |officers| {
        let hulks = [hulk("b", [500.0, 470.0], 90.0), hulk("c", [500.0, 430.0], 90.0)];
        let (game, logs) = played(officers, 14.0, &hulks, &[north(), HOLD_FIRE], 1);
        let have_fouled = count(&logs, |what| matches!(what, EventKind::Fouled { .. })) > 0;
        have_fouled && condition(&game, FIRST).hull_lost == 0.0
    });
}

#[test]
fn a_pack_of_kegs_finds_a_ship_off_its_trail_and_goes_up_together() {
    needs_both(["Powderman", "Drover"], |officers| {
        let mut game = scene(officers, 14.0, &[hulk("b", [560.0, 490.0], 0.0)]);
        let keg = || ordering(&[north(), HOLD_FIRE, Order::Keg]);
        let logs = [game.advance(keg()), game.advance(keg()), game.advance(Orders::default())];
        feats(&logs, |feat| matches!(feat, Feat::SetOff { .. })) > 0
    });
}

#[test]
fn a_second_broadside_from_the_swing_keeps_an_enemy_silent() {
    needs_both(["Club-hauler", "Spiker"], |officers| {
        let mut game = scene(officers, 14.0, &[enemy("b", "brig", [560.0, 520.0], 0.0, 0.0)]);
        let first = game.advance(ordering(&[Order::Anchor(true)]));
        let mut answer = Orders::default();
        answer.give(SECOND, Order::Fire(Fire::At(vec2(500.0, 520.0))));
        let second = game.advance(answer);
        let is_hers = |event: &&Event| matches!(event.what, EventKind::Fire { by, .. } if by == SECOND.into());
        let answered = second.events.iter().find(is_hers);
        broadsides(&[first], FIRST) > 0 && answered.is_none_or(|event| event.tick > Tick(90))
    });
}

#[test]
fn a_wreck_that_blows_up_scatters_her_neighbours() {
    needs_both(["Wrecker", "Thunderer"], |officers| {
        let weak = with(hulk("b", [580.0, 500.0], 0.0), json!({"hull": 5}));
        let (game, _) = played(officers, 0.0, &[weak, hulk("c", [580.0, 460.0], 90.0)], &[], 1);
        motion_of(&game, "c").position.y < 450.0
    });
}

#[test]
fn a_kick_opens_the_range_for_a_heavier_second_broadside() {
    needs_both(["Skimmer", "Kicker"], |officers| {
        let harm = |officers| {
            let (game, _) = played(officers, 0.0, &[hulk("b", [545.0, 500.0], 0.0)], &[], 3);
            condition(&game, SECOND).hull_lost
        };
        harm(officers) > 1.05 * harm(&[])
    });
}

#[test]
fn a_ship_is_dragged_on_to_a_keg_that_sets_her_alight() {
    needs_both(["Angler", "Pitch-boiler"], |officers| {
        let hulks = [hulk("b", [520.0, 515.0], 0.0)];
        let (game, _) = played(officers, 14.0, &hulks, &[north(), Order::Keg], 2);
        condition(&game, SECOND).burning.is_some()
    });
}

#[test]
fn a_ship_that_is_knocked_round_cannot_steer_back() {
    needs_both(["Spinner", "Marksman"], |officers| {
        let mut game = scene(officers, 0.0, &[enemy("b", "hulk", [560.0, 500.0], 0.0, 3.0)]);
        let mut orders = Orders::default();
        orders.give(SECOND, north());
        play(&mut game, orders, 2);
        (50.0..180.0).contains(&motion_of(&game, "b").heading.degrees())
    });
}

#[test]
fn a_rammed_ship_burns_with_no_answer() {
    needs_both(["Torchbearer", "Brawler"], |officers| {
        let victim = enemy("b", "brig", [500.0, 460.0], 90.0, 0.0);
        let (game, _) = played(officers, 14.0, &[victim], &[north(), HOLD_FIRE], 1);
        let victim = condition(&game, SECOND);
        victim.burning.is_some() && victim.reloading(Side::Port) > Tick::LAST.0
    });
}
