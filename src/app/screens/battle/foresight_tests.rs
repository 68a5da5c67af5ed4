//! How the forecast reads: as fact against open orders, and as a guess against sealed ones.

use super::painted_for_tests::*;
use super::picture_tests::{fleets, positions};
use super::player_for_tests::Player;
use crate::game::Game;
use crate::geometry::vec2;
use crate::predict::Fall;
use crate::rules::{Load, Sail};
use crate::scenario::TeamId;
use crate::scenes::*;
use crate::sim::{Course, OpenOrders, Order, Orders, Tick};
use egui::Key;
use serde_json::{Value, json};
use std::sync::Arc;

const BLUE: TeamId = TeamId(1);
const FACTS: [&str; 7] = [" hits ", "rakes", "runs ", "sinks", "fells", "cuts", "survives"];
const DOUBTS: [&str; 5] = ["may ", "?", "guess", "if they", "hold course"];

/// Counts the ships whose path has a dot where the second turn ends.
fn second_turn_paths(painted: &Painted, player: &Player) -> usize {
    let ends = player.forecast().end().ships.iter().map(|ship| ship.motion.position);
    ends.filter(|&end| painted.has_dot_at(player, end)).count()
}

/// The enemy has fixed these orders for this turn and the next.
fn against_fixed(mut game: Game, turns: [Orders; 2]) -> Player {
    let mut open = OpenOrders::default();
    for orders in turns {
        open.fix(BLUE, orders);
    }
    game.set_open_orders(open);
    against(steady().opened(), game)
}

fn blue(id: &str, class: &str, position: [f32; 2], heading: f32, speed: f32) -> Value {
    with(ship(id, class, position, heading, speed), json!({"team": "blue"}))
}

/// Two ships side by side, of which ours is one broadside from being wrecked.
fn broadside_to_broadside() -> Game {
    let ships = [
        ship("tern", "brig", [500.0, 500.0], 0.0, 9.0),
        blue("kite", "frigate", [570.0, 500.0], 0.0, 9.0),
    ];
    let mut game = game(json!({"ships": ships}));
    Arc::make_mut(&mut game.start).snapshot.ships[0].condition.hull_lost = 0.97;
    game
}

#[test]
fn a_wreck_is_a_fact_against_open_orders_and_a_guess_against_sealed_ones() {
    let open = Painted::by(&mut against(steady().opened(), broadside_to_broadside()));
    open.assert_says("sinks this turn\nfrom gunfire");
    open.assert_says_none_of(&DOUBTS);

    let sealed = Painted::by(&mut against(steady(), broadside_to_broadside()));
    sealed.assert_says("may sink");
    sealed.assert_says("guess");
    sealed.assert_says_none_of(&FACTS);
}

#[test]
fn a_fight_has_no_words_of_doubt_if_it_is_open_and_none_of_fact_if_it_is_sealed() {
    let mut hits = 0;
    for mut game in positions(fleets(4, 1), 1, 5) {
        // Shot that is in the air may be a fact in either mode.
        Arc::make_mut(&mut game.start).snapshot = game.snapshot().clone();
        game.turns.clear();
        Arc::make_mut(&mut game.start).snapshot.shots.clear();
        let mut player = against(steady().opened(), game.clone());
        Painted::by(&mut player).assert_says_none_of(&DOUBTS);
        player.press(Key::Period);
        let open = Painted::by(&mut player);
        open.assert_says_none_of(&DOUBTS);
        hits += usize::from(open.says(" hits "));

        let facts = [" hits ", "rakes", "sinks", "fells", "cuts"];
        let mut player = against(steady(), game);
        point_at_ship(&mut player, FIRST);
        Painted::by(&mut player).assert_says_none_of(&facts);
        player.press(Key::Period);
        Painted::by(&mut player).assert_says_none_of(&facts);
    }
    assert!(hits >= 3, "{hits}");
}

#[test]
fn against_sealed_orders_the_second_turn_waits_for_the_pointer() {
    let closing = || {
        let ships = [
            ship("tern", "brig", [500.0, 500.0], 90.0, 0.0),
            blue("kite", "brig", [660.0, 440.0], 270.0, 0.0),
        ];
        game(json!({"ships": ships.map(|ship| with(ship, json!({"under_way": true})))}))
    };
    // This counts the paths of the second turn, and says whether a broadside has its figure.
    let shows_second_turn = |player: &mut Player| {
        let painted = Painted::by(player);
        (second_turn_paths(&painted, player), painted.says("−"))
    };
    assert_eq!(shows_second_turn(&mut against(steady().opened(), closing())), (2, true));

    let mut player = against(steady(), closing());
    let loss = player.forecast().loss(FIRST.into());
    assert!(loss.first == 0.0 && loss.later > 0.0, "{loss:?}");
    assert_eq!(shows_second_turn(&mut player), (0, false));

    let on_ring = player.battle.view().ring().unwrap().at(90.0.into(), 0.0);
    let on_ship = player.battle.camera.camera.to_screen(vec2(660.0, 440.0));
    for at in [on_ring, on_ship] {
        point_at(&mut player, at);
        assert_eq!(shows_second_turn(&mut player), (2, true), "{at:?}");
        point_away(&mut player);
        assert_eq!(shows_second_turn(&mut player), (0, false), "{at:?}");
    }
    player.press(Key::Period);
    assert_eq!(second_turn_paths(&Painted::by(&mut player), &player), 2);
}

#[test]
fn her_own_grounding_is_a_fact_even_against_sealed_orders() {
    let ships = [
        ship("tern", "brig", [500.0, 500.0], 90.0, 13.0),
        blue("kite", "brig", [1500.0, 1500.0], 0.0, 0.0),
    ];
    let cliff = json!([{"outline": rectangle([535.0, 300.0], [700.0, 700.0])}]);
    let painted =
        Painted::by(&mut against(steady(), game(json!({"ships": ships, "islands": cliff}))));
    painted.assert_says("runs aground");
    painted.assert_says_none_of(&["%?", "may run"]);
}

#[test]
fn an_open_enemys_card_lists_both_her_turns_and_her_later_shell_has_its_ring() {
    let ships = [
        ship("tern", "brig", [500.0, 500.0], 0.0, 0.0),
        blue("kite", "ketch", [700.0, 500.0], 0.0, 9.0),
    ];
    let mark = vec2(560.0, 470.0);
    let mut first = order(SECOND, Course::Steer(20.0.into()));
    first.give_all(SECOND, [Order::Load(Load::Chain), Order::Sail(Sail::Plain)]);
    let mut second = Orders::default();
    second.give_all(SECOND, [Order::Mortar(mark), Order::Sail(Sail::Full)]);
    let mut player = against_fixed(game(json!({"ships": ships})), [first, second]);
    assert!(Painted::by(&mut player).has_dot_at(&player, mark));

    point_at_ship(&mut player, SECOND);
    let painted = Painted::by(&mut player);
    painted.assert_says("This turn she steers 020°, loads chain.");
    painted.assert_says("Next turn she sails on, lobs a shell, sets full sail.");
}

#[test]
fn enemies_who_foul_each_other_are_pointed_out_before_the_turn_and_in_it() {
    let ships = [
        ship("tern", "brig", [500.0, 700.0], 0.0, 0.0),
        blue("kite", "brig", [470.0, 500.0], 90.0, 12.0),
        blue("hawk", "brig", [530.0, 500.0], 270.0, 12.0),
    ];
    let mut player = against(steady().opened(), game(json!({"ships": ships})));
    Painted::by(&mut player).assert_says("enemy fouls her friend");
    point_at_ship(&mut player, SECOND);
    Painted::by(&mut player).assert_says("kite fouls hawk");

    let (collision, _) = player.forecast().collisions(SECOND).next().unwrap();
    let foretold = f64::from(collision.tick.seconds());
    player.press(Key::P);
    player.wait(foretold - 0.3);
    Painted::by(&mut player).assert_says_none_of(&["Fouled!"]);
    player.wait(0.6);
    Painted::by(&mut player).assert_says("Fouled!");
}

#[test]
fn a_card_gives_what_a_collision_costs_each_ship_in_all() {
    let ships = [
        with(ship("tern", "frigate", [440.0, 500.0], 90.0, 12.0), json!({"under_way": true})),
        blue("kite", "sloop", [500.0, 500.0], 0.0, 0.0),
    ];
    let classes = json!({"frigate": {"guns": 0}, "sloop": {"guns": 0}});
    let mut player = against(steady().opened(), game(json!({"ships": ships, "classes": classes})));
    let [own, theirs] = [FIRST, SECOND].map(|id| 100.0 * player.forecast().loss(id.into()).total());
    assert!(theirs > own + 2.0 && own >= 1.0, "{theirs} and {own}");
    point_at_ship(&mut player, SECOND);
    Painted::by(&mut player)
        .assert_says(&format!("tern runs into kite for {theirs:.0}%, at a cost of {own:.0}%"));
}

#[test]
fn an_enemy_under_her_own_sides_shell_is_pointed_out() {
    let ships = [
        ship("tern", "brig", [500.0, 720.0], 0.0, 0.0),
        blue("kite", "ketch", [420.0, 500.0], 0.0, 0.0),
        blue("hawk", "brig", [540.0, 500.0], 0.0, 0.0),
    ];
    let mut first = Orders::default();
    first.give(SECOND, Order::Mortar(vec2(540.0, 500.0)));
    let mut player = against_fixed(game(json!({"ships": ships})), [first, Orders::default()]);
    Painted::by(&mut player).assert_says("enemy shelled by her own side");
}

#[test]
fn a_surrender_within_the_forecast_is_on_her_card() {
    let ships = [
        ship("tern", "frigate", [500.0, 500.0], 0.0, 0.0),
        blue("kite", "sloop", [500.0, 260.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    Arc::make_mut(&mut game.start).snapshot.ships[1].condition.hull_lost = 0.9;
    let gives_up_soon = |game: &Game| {
        let mut later = game.clone();
        play(&mut later, Orders::default(), 1);
        later.is_over() || later.advance(Orders::default()).end.outcome().is_some()
    };
    while !gives_up_soon(&game) {
        game.advance(Orders::default());
    }
    let mut player = against(steady().opened(), game);
    point_at_ship(&mut player, SECOND);
    Painted::by(&mut player).assert_says("kite surrenders");
}

#[test]
fn shot_that_is_in_the_air_after_the_forecast_has_no_figure() {
    let ships = [
        ship("tern", "brig", [500.0, 500.0], 0.0, 0.0),
        blue("kite", "brig", [640.0, 500.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    for ship in &mut Arc::make_mut(&mut game.start).snapshot.ships {
        ship.condition.reloading = [Tick::LAST.after_turns(1).0 - 10; 2];
    }
    let mut player = against(steady().opened(), game);
    let falls: Vec<_> = player.forecast().broadsides.iter().map(|fired| fired.fall).collect();
    assert_eq!(falls, [Fall::InAir; 2]);
    point_at_ship(&mut player, FIRST);
    let painted = Painted::by(&mut player);
    painted.assert_says("still in the air");
    painted.assert_says_none_of(&["−", " hits ", "hits for", "misses"]);
}

#[test]
fn a_ship_that_is_to_come_is_only_a_mark_until_the_forecast_has_her_path() {
    let late = with(
        blue("hawk", "brig", [640.0, 380.0], 180.0, 0.0),
        json!({"arrives": 3, "under_way": true}),
    );
    let mut game = game(json!({"ships": [ship("tern", "brig", [500.0, 500.0], 0.0, 0.0), late]}));
    let mut player = against(steady().opened(), game.clone());
    let painted = Painted::by(&mut player);
    painted.assert_says("turn 3");
    painted.assert_says_none_of(&["hawk"]);
    assert_eq!(player.battle.view().render_state().ships().count(), 1);

    game.advance(Orders::default());
    let mut player = against(steady().opened(), game);
    let painted = Painted::by(&mut player);
    painted.assert_says("next turn");
    assert!(painted.has_dot_at(&player, player.forecast().end().ship(SECOND).motion.position));
    point_at_ship(&mut player, SECOND);
    Painted::by(&mut player).assert_says("Next turn she sails");
}

#[test]
fn a_moored_ships_card_says_so() {
    let moored = with(ship("tern", "brig", [500.0, 500.0], 0.0, 0.0), json!({"anchored": true}));
    let ships = [moored, blue("kite", "brig", [900.0, 500.0], 0.0, 0.0)];
    let mut player = against(steady().opened(), game(json!({"ships": ships})));
    point_at_ship(&mut player, FIRST);
    Painted::by(&mut player).assert_says("Moored");
}

#[test]
fn in_a_crowd_the_timeline_is_of_one_turn_as_the_forecast_is() {
    let one = |index: u8| {
        let position =
            [100.0 + 60.0 * f32::from(index % 22), 100.0 + 600.0 * f32::from(index / 22)];
        let team = if index < 22 { "red" } else { "blue" };
        with(ship(&format!("s{index}"), "sloop", position, 0.0, 0.0), json!({"team": team}))
    };
    let crowd = game(json!({"ships": (0..66).map(one).collect::<Vec<_>>()}));
    let mut player = against(steady().opened(), crowd);
    player.press(Key::Period);
    let painted = Painted::by(&mut player);
    painted.assert_says("this turn");
    painted.assert_says_none_of(&["next turn"]);
}
