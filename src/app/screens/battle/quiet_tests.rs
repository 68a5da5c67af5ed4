//! How little the plan says at rest, and what catches the eye: fates, changes and ghosts.

use super::painted_for_tests::*;
use super::picture_tests::{fleets, positions, watcher, with_reduced_motion};
use super::player_for_tests::{Player, key_event};
use crate::ai::{ComputerPlayers, Level};
use crate::app::draw::Pen;
use crate::app::draw::edge_arrow::EdgeArrow;
use crate::app::draw::labels::{Labels, Topic};
use crate::game::Game;
use crate::geometry::{Bounds, Vec2, outline, vec2};
use crate::planning::Changes;
use crate::predict::{Broadside, Fall};
use crate::scenario::{ShipId, TeamId};
use crate::scenes::*;
use crate::session::{Command, PlanEdit};
use crate::sim::{Course, EventKind, Fire, Order, Tick};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape};
use rayon::prelude::*;
use serde_json::json;
use std::sync::Arc;

/// The most words and numbers in the whole window, at rest.
const WORD_BUDGET: usize = 45;

fn battles(seeds: u8, a_side: fn(u8) -> u8) -> Vec<Game> {
    let battle = |seed| positions(fleets(a_side(seed), seed), seed.into(), 14);
    (0..seeds).into_par_iter().flat_map_iter(battle).collect()
}

#[track_caller]
fn assert_is_quiet(player: &mut Player) -> usize {
    let painted = Painted::by(player);
    assert!(painted.word_count() <= WORD_BUDGET, "{:?}", painted.texts());
    let water = player.battle.camera.camera.clear_room().shrink(4.0);
    player.egui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        for layer in layers.filter(|layer| layer.order != egui::Order::Background) {
            let place = memory.area_rect(layer.id);
            assert!(place.is_none_or(|it| !it.intersects(water)), "{place:?} covers the water");
        }
    });
    painted.word_count()
}

#[test]
fn at_rest_six_a_side_has_at_most_45_words_and_no_box_over_the_water() {
    let mut counts = Vec::new();
    let mut fates_told = 0;
    for game in battles(4, |_| 6) {
        let sealed = ComputerPlayers::one(TeamId(1), Level::Easy, 0);
        for computer in [sealed.clone().opened(), sealed] {
            // The ring has no words.
            let mut player = Player::without_ring(game.clone(), computer);
            player.frame_rate = 0.25;
            for key in [Key::Tab, Key::E, Key::Tab] {
                player.press(key);
                // Any answer to the key has time to fade.
                player.wait(16.0);
                counts.push(assert_is_quiet(&mut player));
            }
            fates_told += assert_every_loss_of_ours_is_told(&player);
        }
    }
    let most = counts.iter().max();
    println!("at most {most:?} words in {} screens, with {fates_told} fates told", counts.len());
    assert!(counts.len() >= 240 && fates_told >= 20, "{} and {fates_told}", counts.len());
}

/// Gives how many of our ships in view the forecast has lost.
fn assert_every_loss_of_ours_is_told(player: &Player) -> usize {
    let view = player.battle.view();
    let places = Labels::last_places(&player.egui);
    let state = view.player_view.snapshot();
    let is_lost = |&id: &ShipId| {
        view.shown_forecast().unwrap().fate(id.into()).is_some()
            && view.camera.view().contains(state.ship(id).motion.position)
    };
    let lost: Vec<_> = state.fleet(TeamId(0), view.scenario()).filter(is_lost).collect();
    for id in &lost {
        assert!(places.contains_key(&Topic::Fate((*id).into())), "{id:?} in turn {}", state.turn);
    }
    lost.len()
}

fn plain(point: Pos2) -> Vec2 {
    vec2(point.x, point.y)
}

fn corners(rect: Rect) -> [Vec2; 4] {
    Bounds { min: plain(rect.min), max: plain(rect.max) }.corners()
}

/// Judges bars and words by the hulls' true outlines. Gives how many bars there are, and how many
/// of them have their middle nearer to another ship than to their own.
fn check_labels(player: &Player) -> [usize; 2] {
    let view = player.battle.view();
    let places = Labels::last_places(&player.egui);
    let state = view.player_view.snapshot();
    let hull = |id: ShipId| -> Vec<_> {
        let pose = state.ship(id).motion.pose();
        let outline = view.scenario().ship(id).class.hull().into_iter();
        outline.map(|at| plain(view.camera.to_screen(pose.to_map(at)))).collect()
    };
    let is_clear = |topic: Topic, rect: Rect| {
        let mut others = places.iter().filter(|(other, _)| **other != topic);
        !others.any(|(_, other)| other.rect.intersects(rect))
            && !view.scenario().ship_ids().any(|id| outline::overlap(&hull(id), &corners(rect)))
    };
    let about = format!("turn {} in {:?}", state.turn, player.window);
    for (&topic, place) in places.iter().filter(|(topic, _)| !matches!(topic, Topic::Health(_))) {
        assert!(is_clear(topic, place.rect), "{topic:?} covers something: {about}");
    }
    let is_seen = |&id: &ShipId| {
        state.ship(id).is_fighting() && view.camera.view().contains(state.ship(id).motion.position)
    };
    let mut counts = [0, 0];
    for id in view.scenario().ship_ids().filter(is_seen) {
        let topic = Topic::Health(id.into());
        let bar = places.get(&topic).unwrap_or_else(|| panic!("{id:?} has no bar: {about}")).rect;
        let reach = corners(bar.expand(2.0));
        assert!(outline::overlap(&hull(id), &reach), "{id:?} is parted: {about}");
        let off = |id: ShipId| {
            let edges: Vec<_> = outline::edges(&hull(id)).collect();
            let middle = plain(bar.center());
            let to_edge = edges.iter().map(|edge| edge.nearest_to(middle).distance(middle));
            if outline::encloses(edges.iter().copied(), middle) {
                0.0
            } else {
                to_edge.fold(f32::MAX, f32::min)
            }
        };
        counts[0] += 1;
        counts[1] += usize::from(view.scenario().ship_ids().any(|other| off(other) < off(id)));
    }
    counts
}

#[test]
fn every_ship_has_her_bar_on_her_hull_and_no_words_cover_a_ship_or_each_other() {
    let battles = battles(18, |seed| 5 + seed % 4);
    let position_count = battles.len();
    let mut bars = 0;
    let mut astray = 0;
    // Each player waits for work on rayon's threads, and so cannot run on one.
    for game in battles {
        let mut player = with_reduced_motion(Player::without_ring(game, steady()));
        for size in [(960.0, 600.0), (1280.0, 720.0), (1536.0, 864.0)] {
            player.window = size.into();
            player.wait(0.25);
            let [all, strays] = check_labels(&player);
            bars += all;
            astray += strays;
        }
    }
    println!("{bars} bars in {position_count} positions, {astray} nearer to another ship");
    assert!(position_count >= 200 && bars > 20 * position_count, "{bars} in {position_count}");
    assert!(astray * 500 < bars, "{astray} of {bars}");
}

/// Our ship is all but a wreck, and is standing on for a cliff that she can still turn from.
fn bound_for_the_cliff() -> Player {
    let tern = with(ship("tern", "sloop", [500.0, 500.0], 90.0, 0.0), json!({"under_way": true}));
    let kite = with(ship("kite", "sloop", [1500.0, 1500.0], 0.0, 0.0), json!({"team": "blue"}));
    let cliff = json!([{"outline": rectangle([570.0, 300.0], [700.0, 700.0])}]);
    let mut game = game(json!({"ships": [tern, kite], "islands": cliff}));
    Arc::make_mut(&mut game.start).snapshot.ships[0].condition.hull_lost = 0.98;
    against(steady().opened(), game)
}

#[test]
fn a_loss_says_when_and_why_and_an_order_that_averts_it_says_so() {
    let mut player = bound_for_the_cliff();
    Painted::by(&mut player).assert_says("sinks next turn\nfrom grounding");

    let on_cliff = player.battle.camera.camera.to_screen(vec2(600.0, 520.0));
    point_at(&mut player, on_cliff);
    Painted::by(&mut player).assert_says("would still sink");

    let refuge = vec2(430.0, 400.0);
    let on_refuge = player.battle.camera.camera.to_screen(refuge);
    point_at(&mut player, on_refuge);
    Painted::by(&mut player).assert_says("would survive\nwith 2% hull");
    // A pointer that is left lying there stops asking, and the plan's own future is back.
    player.wait(7.0);
    Painted::by(&mut player).assert_says("sinks next turn");

    player.click(refuge);
    point_away(&mut player);
    let painted = Painted::by(&mut player);
    painted.assert_says("now survives");
    painted.assert_says_none_of(&["sinks", "would"]);

    player.press(Key::Z);
    player.wait(0.1);
    Painted::by(&mut player).assert_says("now sinks next turn\nfrom grounding");
    player.press_each(&[Key::N, Key::Tab]);
    player.wait(0.1);
    Painted::by(&mut player).assert_says_none_of(&["now "]);
}

#[test]
fn a_rescue_that_goes_untold_is_not_said_to_sink_her_still() {
    let mut player = bound_for_the_cliff();
    for (mark, still_sinks) in [(vec2(600.0, 520.0), true), (vec2(430.0, 400.0), false)] {
        let on_mark = player.battle.camera.camera.to_screen(mark);
        point_at(&mut player, on_mark);
        let painted = Painted::of_part(&mut player, |battle, ui, _| {
            let view = battle.view();
            let moment = view.render_state();
            let pen = Pen::new(ui, view.camera, &moment).siding_with(Some(TeamId(0)));
            let mut labels = Labels::new(&pen, &moment);
            let untold = Changes { list: Vec::new(), is_trial: true };
            view.tell_news(&pen, &mut labels, &untold, &[FIRST.into()]);
            labels.finish(&pen);
        });
        assert_eq!(painted.says("would still sink"), still_sinks, "{:?}", painted.texts());
    }
}

#[test]
fn the_broadside_that_sinks_her_is_drawn_whoever_is_selected_and_called_fatal_if_she_is() {
    let kite = with(ship("kite", "frigate", [570.0, 500.0], 0.0, 9.0), json!({"team": "blue"}));
    let ships = [
        ship("gull", "sloop", [300.0, 500.0], 0.0, 9.0),
        ship("tern", "brig", [500.0, 500.0], 0.0, 9.0),
        kite,
    ];
    let player_with = |hull_lost| {
        let mut game = game(json!({"ships": ships}));
        Arc::make_mut(&mut game.start).snapshot.ships[1].condition.hull_lost = hull_lost;
        against(steady().opened(), game)
    };
    let draws_shaft = |player: &mut Player| {
        let at_her = |it: &&Broadside| it.target == Some(SECOND.into()) && it.share() > 0.0;
        let guns = player.forecast().broadsides.iter().find(at_her).unwrap().from;
        let guns = player.battle.camera.camera.to_screen(guns);
        let starts_there = |shape: &Shape| matches!(shape, Shape::LineSegment { points, .. } if points[0].distance(guns) < 0.1);
        Painted::by(player).shapes.iter().any(starts_there)
    };
    assert!(!draws_shaft(&mut player_with(0.0)));
    let mut player = player_with(0.97);
    assert!(draws_shaft(&mut player));
    Painted::by(&mut player).assert_says_none_of(&["fatal"]);
    player.press(Key::Tab);
    player.await_advice();
    Painted::by(&mut player).assert_says("fatal");
}

#[test]
fn a_ship_that_her_own_side_sinks_has_one_label_which_says_so() {
    let ships = [
        ship("gull", "frigate", [430.0, 500.0], 0.0, 0.0),
        ship("tern", "brig", [500.0, 500.0], 0.0, 0.0),
    ];
    let mut game = game(json!({"ships": ships}));
    Arc::make_mut(&mut game.start).snapshot.ships[1].condition.hull_lost = 0.97;
    let mut player = against(steady().opened(), game);
    player
        .battle
        .session
        .apply(Command::Plan(PlanEdit::Give(Order::Fire(Fire::At(vec2(500.0, 500.0))))));
    player.await_advice();
    let painted = Painted::by(&mut player);
    painted.assert_says("sinks this turn\nfrom friendly fire");
    painted.assert_says_none_of(&["her own side"]);
}

#[test]
fn a_ship_that_is_to_lose_much_of_her_hull_says_so_though_another_is_selected() {
    let says_mauled = |strength: f32| {
        let kite = with(ship("kite", "frigate", [570.0, 500.0], 0.0, 9.0), json!({"team": "blue"}));
        let ships = [
            ship("gull", "sloop", [300.0, 500.0], 0.0, 9.0),
            ship("tern", "thin", [500.0, 500.0], 0.0, 9.0),
            kite,
        ];
        let classes = json!({"thin": {"from": "brig", "strength": strength}});
        let mut player =
            against(steady().opened(), game(json!({"ships": ships, "classes": classes})));
        let loss = player.forecast().loss(ShipId(1).into()).total();
        let words = format!("loses {:.0}%", 100.0 * loss);
        assert_eq!(Painted::by(&mut player).says(&words), (0.4..0.85).contains(&loss), "{loss}");
        (0.4..0.85).contains(&loss)
    };
    let told = [60.0, 80.0, 110.0, 400.0].map(says_mauled);
    assert!(told.contains(&true) && !told[3], "{told:?}");
}

#[test]
fn a_click_on_the_arrow_to_a_goal_sails_to_the_goal() {
    let goal = json!({"kind": "reach", "center": [2800, 500], "radius": 30});
    let ships = [ship("tern", "sloop", [300.0, 500.0], 90.0, 9.0)];
    let game = game(json!({"size": [3000, 1000], "ships": ships, "goal": goal}));
    let mut player = Player::new(game);
    player.wait(2.0);
    let camera = player.battle.camera.camera.clone();
    let arrow = EdgeArrow::to_ring(camera.clear_room(), camera.to_screen(vec2(2800.0, 500.0)), 0.0);
    player.click(camera.to_map(arrow.unwrap().at));
    assert_eq!(player.course(), Some(Course::sail_to(vec2(2800.0, 500.0))));
}

#[test]
fn a_broadside_runs_from_where_it_is_fired_to_where_it_strikes() {
    let mut hits = 0;
    for game in positions(fleets(3, 0), 0, 4) {
        let player = watcher(game);
        let forecast = player.forecast();
        for broadside in &forecast.broadsides {
            let (Some((fired, _)), Fall::Hits { .. }) = (broadside.fired, broadside.fall) else {
                continue;
            };
            let struck = forecast.events.iter().find(|event| {
                matches!(event.what, EventKind::Hit { shot, target, .. }
                    if broadside.shots.contains(&shot) && Some(target) == broadside.target)
            });
            let firer = forecast.pose(broadside.by, fired).unwrap();
            let target = forecast.pose(broadside.target.unwrap(), struck.unwrap().tick).unwrap();
            assert!(broadside.from.distance(firer.position) < 8.0, "{broadside:?}");
            assert!(broadside.to.distance(target.position) < 20.0, "{broadside:?}");
            hits += 1;
        }
    }
    assert!(hits >= 5, "{hits}");
}

#[test]
fn ghosts_run_to_the_end_of_the_second_turn_while_their_key_is_held() {
    let mut player = watcher(fleets(3, 0));
    player.frame(vec![key_event(Key::Space, true)]);
    player.wait(1.0);
    assert!(
        player.battle.scrub.is_some_and(|at| at > 1.0 && at < 3.0),
        "{:?}",
        player.battle.scrub
    );
    player.wait(3.0);
    assert_eq!(player.battle.scrub, Some(2.0 * Tick::LAST.seconds()));
    player.frame(vec![key_event(Key::Space, false)]);
    assert_eq!(player.battle.scrub, None);
    assert_eq!(player.battle.session.view().turns_shown(), 0);
}

#[test]
fn a_drag_along_a_path_runs_the_ghosts_and_gives_no_order_but_a_click_there_does() {
    let mut player = against(steady().opened(), fleets(3, 0));
    player.press(Key::V);
    let enemy = ShipId(4);
    let place = |player: &Player, tick| player.forecast().path(enemy).nth(tick).unwrap().position;
    let [from, to] =
        [170, 300].map(|tick| player.battle.camera.camera.to_screen(place(&player, tick)));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    player.frame(vec![Event::PointerMoved(from), button(from, true)]);
    point_at(&mut player, to);
    assert_eq!(player.battle.scrub, Some(Tick(300).seconds()));
    player.frame(vec![button(to, false)]);
    player.wait(0.2);
    assert_eq!(player.battle.scrub, None);
    assert_eq!(player.battle.session.view().planner().orders(), Default::default());

    player.click(place(&player, 300));
    assert!(matches!(player.course(), Some(Course::SailTo { .. })));
}

#[test]
fn pointing_at_a_ship_tells_her_name_crew_guns_and_who_will_hurt_her() {
    let kite = with(ship("kite", "frigate", [570.0, 500.0], 0.0, 9.0), json!({"team": "blue"}));
    let game = game(json!({"ships": [ship("tern", "brig", [500.0, 500.0], 0.0, 9.0), kite]}));
    let mut player = against(steady().opened(), game);
    let details = ["kite", "73 men", "6 starboard guns", "loaded", "kite hits tern for "];
    Painted::by(&mut player).assert_says_none_of(&details);
    point_at_ship(&mut player, FIRST);
    let painted = Painted::by(&mut player);
    for words in details {
        painted.assert_says(words);
    }
}
