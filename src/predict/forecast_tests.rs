//! What is made of the second world's turns: broadsides, losses and the helm ring.

use super::*;
use crate::game::Game;
use crate::geometry::vec2;
use crate::scenario::{ShipId, TeamId, Thing};
use crate::scenes::*;
use crate::sim::{Course, Event, EventKind, Fire, Order, Orders, Tick};
use serde_json::{Value, json};

fn foresee(game: &Game, orders: Orders) -> Preview {
    let mut preview = Preview::new(&game.stage, game.snapshot(), orders);
    preview.catch_up();
    preview
}

fn enemy(position: [f32; 2], heading: f32, speed: f32) -> Value {
    with(ship("b", "brig", position, heading, speed), json!({"team": "blue"}))
}

/// What our first broadside strikes. Our ship lies still, heading north, and only she fires.
fn fall_of(enemy: Value, islands: Value, fire: Fire) -> (Option<Thing>, Fall) {
    let game = game(
        json!({"ships": [ship("a", "brig", [500.0, 500.0], 0.0, 0.0), enemy], "islands": islands}),
    );
    let mut orders = Orders::default();
    orders.give(FIRST, Order::Fire(fire));
    orders.give(SECOND, Order::Fire(Fire::Hold));
    let preview = foresee(&game, orders);
    let first = &preview.forecast().unwrap().broadsides[0];
    assert_eq!((first.by, first.shots.len()), (FIRST.into(), 6));
    (first.target, first.fall)
}

#[test]
fn a_broadside_hits_rakes_misses_or_is_blocked() {
    let target = Some(SECOND.into());
    let abeam = |heading| fall_of(enemy([570.0, 500.0], heading, 0.0), json!([]), Fire::Auto);
    assert!(matches!(abeam(0.0), (on, Fall::Hits { rakes: false, .. }) if on == target));
    assert!(matches!(abeam(90.0), (on, Fall::Hits { rakes: true, .. }) if on == target));
    let by_hand =
        |islands| fall_of(enemy([1500.0, 500.0], 0.0, 0.0), islands, Fire::At(vec2(620.0, 500.0)));
    assert_eq!(by_hand(json!([])), (None, Fall::Misses));
    let wall = json!([{"outline": rectangle([530.0, 400.0], [560.0, 600.0]), "height": 40}]);
    assert_eq!(by_hand(wall), (None, Fall::Blocked(Thing::Land)));
}

/// The share of her hull that a ship loses in some events.
fn hull_lost<'a>(id: ShipId, events: impl IntoIterator<Item = &'a Event>) -> f32 {
    let mut lost = 0.0;
    for (victim, share, _) in events.into_iter().flat_map(|event| event.what.harms()) {
        if victim == id.into() {
            lost += share;
        }
    }
    lost
}

#[test]
fn losses_are_those_of_the_two_turns_that_follow_and_never_of_shot_that_is_then_in_the_air() {
    let mut from_before = 0;
    let mut falling_after = 0;
    for seed in 0..12 {
        let (mut game, mut random) = crowd(seed);
        game.advance(random_orders(&game, &mut random));
        let orders = random_orders(&game, &mut random);
        let preview = foresee(&game, orders.clone());
        let forecast = preview.forecast().unwrap();
        let first = game.advance(orders);
        let second = game.advance(first.end.orders_to_resume_fire());
        if second.end.outcome().is_none() {
            for id in game.scenario().ship_ids() {
                let loss = forecast.loss(id.into());
                assert_eq!(loss.first, hull_lost(id, &first.events));
                assert_eq!(loss.later, hull_lost(id, &second.events));
            }
        }
        let hits = || forecast.broadsides.iter().filter(|broadside| broadside.share() > 0.0);
        from_before += hits().filter(|broadside| broadside.fired.is_none()).count();
        falling_after += forecast.broadsides.iter().filter(|shot| shot.fall == Fall::InAir).count();
    }
    assert!(from_before > 0 && falling_after > 0, "{from_before} {falling_after}");
}

fn ring_of(game: &Game, ship: ShipId) -> (Outlook, RingQuestion) {
    let outlook = Outlook::new(&game.stage, game.snapshot(), Orders::default()).known_to(TeamId(0));
    (outlook, RingQuestion::alone(ship))
}

#[test]
fn each_spoke_is_the_forecast_of_steering_so_and_the_shot_then_in_the_air_however_refined() {
    let game = game(
        json!({"ships": [ship("a", "brig", [500.0, 500.0], 90.0, 10.0), enemy([660.0, 470.0], 250.0, 10.0)]}),
    );
    let (outlook, question) = ring_of(&game, FIRST);
    let coarse = outlook.refine(&question, &[], Detail::Coarse);
    let fine = outlook.refine(&question, &coarse.spokes, Detail::Fine);
    let ring = outlook.refine(&question, &fine.spokes, Detail::WithReplies);
    assert_eq!((coarse.spokes.len(), &ring), (12, &outlook.ring(&question)));
    let mut all_down = 0;
    let mut with_late_hits = 0;
    for spoke in &ring.spokes {
        let mut orders = outlook.orders.clone();
        orders.set_course(FIRST, Course::Steer(spoke.heading));
        let preview = foresee(&game, orders);
        let forecast = preview.forecast().unwrap();
        let exchange = Exchange::of(FIRST, &forecast.events, game.snapshot(), game.scenario());
        if forecast.end().shots.is_empty() {
            assert_eq!(exchange, spoke.exchange);
            all_down += 1;
        } else {
            assert!(
                exchange.dealt <= spoke.exchange.dealt && exchange.taken <= spoke.exchange.taken
            );
            with_late_hits += usize::from(exchange != spoke.exchange);
        }
    }
    assert!(all_down > 0 && with_late_hits > 0, "{all_down} {with_late_hits}");
    assert!(ring.stake() > 0.1, "{ring:?}");
    assert!(ring.spokes.iter().any(|spoke| spoke.worst_taken > spoke.exchange.taken));
}

#[test]
fn a_ring_is_flat_in_open_water_and_warns_of_a_lee_shore() {
    let ring = |islands: Value| {
        let game = game(
            json!({"ships": [ship("a", "brig", [500.0, 500.0], 90.0, 14.0)], "islands": islands}),
        );
        let (outlook, question) = ring_of(&game, FIRST);
        outlook.ring(&question)
    };
    assert!(ring(json!([])).is_flat());
    let ring = ring(json!([{"outline": rectangle([575.0, 300.0], [700.0, 700.0])}]));
    let taken = |spoke: &Spoke| spoke.exchange.taken;
    assert!(
        taken(ring.nearest(90.0.into())) > 0.02 && taken(ring.nearest(340.0.into())) < 0.006,
        "{ring:?}"
    );
}

#[test]
fn what_her_keg_does_to_an_enemy_counts_as_dealt() {
    let chaser = with(ship("b", "brig", [445.0, 500.0], 90.0, 13.0), json!({"team": "blue"}));
    let game = game(json!({"ships": [ship("a", "sloop", [500.0, 500.0], 90.0, 14.0), chaser]}));
    let mut orders = order(FIRST, Course::Hold);
    orders.set_course(SECOND, Course::Hold);
    orders.give(FIRST, Order::Keg);
    let preview = foresee(&game, orders);
    let forecast = preview.forecast().unwrap();
    let dealt = Exchange::of(FIRST, &forecast.events, game.snapshot(), game.scenario()).dealt;
    let blasts =
        forecast.events.iter().filter(|event| matches!(event.what, EventKind::Blast { .. }));
    let harms: Vec<_> =
        blasts.flat_map(|event| event.what.harms()).map(|harm| (harm.0, harm.1)).collect();
    assert_eq!(harms, [(SECOND.into(), dealt)]);
}

#[test]
fn a_spoke_says_whether_it_leaves_her_with_the_shore_close_ahead() {
    let cliff = json!([{"outline": rectangle([620.0, 100.0], [700.0, 900.0])}]);
    let game = game(
        json!({"islands": cliff, "ships": [ship("a", "two-decker", [500.0, 500.0], 90.0, 11.0)]}),
    );
    let outlook = Outlook::new(&game.stage, game.snapshot(), Orders::default());
    let ring = outlook.ring(&RingQuestion::alone(FIRST));
    let (ahead, away) = (ring.nearest(90.0.into()), ring.nearest(0.0.into()));
    assert!(
        ahead.has_shore_ahead && ahead.exchange.taken == 0.0 && !away.has_shore_ahead,
        "{ahead:?} {away:?}"
    );
}

/// Two brigs that lie abeam of each other, and the events of their first turn.
fn exchange_of_broadsides() -> (Game, Vec<Event>) {
    let mut game = game(
        json!({"ships": [ship("a", "brig", [500.0, 500.0], 0.0, 0.0), enemy([570.0, 500.0], 0.0, 0.0)]}),
    );
    let events = game.advance(Orders::default()).events;
    (game, events)
}

#[test]
fn a_broadside_that_is_partly_down_counts_what_has_landed_and_is_never_a_miss() {
    let (_, mut events) = exchange_of_broadsides();
    let whole = Broadside::gather(&[], &events).remove(0);
    assert!(!whole.is_still_flying);
    let is_hers =
        |event: &Event| event.what.spent_shot().is_some_and(|id| whole.shots.contains(&id));
    let first_down = events.iter().position(is_hers).unwrap();
    events.truncate(first_down + 1);
    let part = Broadside::gather(&[], &events).remove(0);
    assert!(part.is_still_flying && part.share() > 0.0 && part.share() < whole.share(), "{part:?}");

    events[first_down].what = EventKind::Sink { shot: whole.shots[0], by: whole.by };
    assert_eq!(Broadside::gather(&[], &events)[0].fall, Fall::InAir);
}

#[test]
fn against_sealed_orders_only_shot_that_already_flies_at_our_own_ship_is_sure() {
    let mut sure = 0;
    let mut guessed = 0;
    for seed in 0..12 {
        let (mut game, mut random) = crowd(seed);
        game.advance(random_orders(&game, &mut random));
        let scenario = game.scenario();
        let preview = foresee(&game, Orders::default());
        let forecast = preview.forecast().unwrap();
        let doubts = Doubts::new(game.snapshot(), scenario, Some(TeamId(0)));
        for broadside in forecast.broadsides.iter().filter(|broadside| broadside.share() > 0.0) {
            if doubts.of_broadside(broadside, forecast).is_guess() {
                guessed += 1;
            } else {
                assert!(broadside.fired.is_none() && !doubts.is_sealed(broadside.target.unwrap()));
                sure += 1;
            }
        }
    }
    assert!(sure > 0 && guessed > sure, "{sure} {guessed}");
}

#[test]
fn a_hit_on_an_enemy_is_no_mishap_even_if_she_is_taken_afterwards() {
    let (game, mut events) = exchange_of_broadsides();
    let mishaps = |events: &[Event]| -> Vec<_> {
        let all = SelfHarm::all(events, game.snapshot(), game.scenario());
        all.into_iter().map(|(mishap, _)| mishap).collect()
    };
    let capture = |tick| Event {
        tick,
        position: vec2(570.0, 500.0),
        what: EventKind::Captured { ship: SECOND, by: FIRST, from: TeamId(1), team: TeamId(0) },
    };
    events.push(capture(Tick::LAST));
    assert_eq!(mishaps(&events), []);
    events.insert(0, capture(Tick(0)));
    events.pop();
    assert!(mishaps(&events).contains(&SelfHarm::Shot(SECOND)));
}
