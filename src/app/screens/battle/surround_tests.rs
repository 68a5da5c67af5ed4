//! What lies over the sea: how little it says, and that all of it can be reached.

use super::painted_for_tests::Painted;
use super::player_for_tests::{Player, left_button};
use super::{bar, corners, fleet, notices};
use crate::ai::ComputerPlayers;
use crate::app::hud::{RequestedActions, log, medallion, minimap, scoreboard};
use crate::app::keys::Action;
use crate::app::order_table::BarGroup;
use crate::game::Game;
use crate::geometry::vec2;
use crate::import::Shelf;
use crate::planning::Control;
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::scenes::*;
use crate::sim::Order;
use egui::{Event, Id, Key, Modifiers, Pos2, Rect, Shape};
use serde_json::json;
use std::sync::Arc;

/// The surround's share of the words and numbers in the window.
const WORD_BUDGET: usize = 22;

/// So many sloops at rest, and an enemy far from them.
fn squadron(count: u8) -> Game {
    let place =
        |index: u8| [200.0 + 50.0 * f32::from(index % 8), 300.0 + 50.0 * f32::from(index / 8)];
    let sloop = |index| ship(&format!("s{index}"), "sloop", place(index), 0.0, 0.0);
    let mut ships: Vec<_> = (0..count).map(sloop).collect();
    ships.push(with(ship("kite", "brig", [950.0, 900.0], 0.0, 0.0), json!({"team": "blue"})));
    game(json!({"size": [1200, 1000], "ships": ships}))
}

fn against_open_orders(game: Game) -> Player {
    let computer = ComputerPlayers::usual(game.scenario()).opened();
    Player::with_crew(game, computer)
}

impl Player {
    /// All the text that the surround paints.
    pub(super) fn surround_text(&mut self) -> String {
        let painted = Painted::of_part(self, |battle, ui, context| {
            let mut asked = RequestedActions { keys: &context.settings.keys, actions: Vec::new() };
            battle.show_surround(ui, &mut asked);
        });
        painted.texts().join(" ")
    }

    fn place_of(&self, control: Id) -> Option<Rect> {
        self.egui.read_response(control).map(|response| response.rect)
    }

    fn point_at_control(&mut self, control: Id) -> Pos2 {
        let at = self.place_of(control).expect("the control is shown").center();
        self.frame(vec![Event::PointerMoved(at)]);
        self.wait(0.3);
        at
    }

    /// A finger leaves no pointer behind it.
    fn tap_control(&mut self, control: Id) {
        let at = self.place_of(control).expect("the control is shown").center();
        self.frame(vec![Event::PointerMoved(at), left_button(at, true, Modifiers::NONE)]);
        self.frame(vec![left_button(at, false, Modifiers::NONE), Event::PointerGone]);
        self.wait(0.3);
    }

    fn await_planning(&mut self) {
        while !self.battle.session.view().is_planning() {
            self.wait(0.1);
        }
        self.wait(0.5);
    }

    fn offered_orders(&self) -> Vec<&'static str> {
        let slots = self.battle.view().slots();
        slots.iter().flat_map(|(_, buttons)| buttons).map(|button| button.name).collect()
    }
}

#[test]
fn at_rest_it_keeps_to_its_share_of_the_words_on_every_shipped_map() {
    for (name, _) in Shelf::all_maps() {
        // Against a captain of the player's choosing no lesson runs, and orders are sealed.
        let mut player = Player::new(shipped(name));
        if player.battle.session.view().lesson_step().is_some() {
            continue;
        }
        let text = player.surround_text();
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        assert!(text.contains("Play") && words.count() <= WORD_BUDGET, "{name}: {text}");
    }
}

#[test]
fn only_sealed_orders_are_owned_up_to_and_pointing_says_what_is_assumed() {
    assert!(!against_open_orders(squadron(2)).surround_text().contains("guess"));
    let mut player = Player::new(squadron(2));
    assert!(player.surround_text().contains("a guess"));
    player.point_at_control(scoreboard::id());
    let text = player.surround_text();
    assert!(text.contains("if they hold course") && text.contains("Wind"), "{text}");
}

#[test]
fn the_first_lesson_shows_only_play_and_the_coach() {
    let mut player = against_open_orders(shipped("casting-off"));
    let coach = player.battle.session.view().lesson_step().unwrap().words.to_owned();
    assert_eq!(player.surround_text().replace(&coach, "").trim(), "Play");
    assert_eq!(player.place_of(medallion::id(log::LABEL)), None);
}

#[test]
fn the_bar_offers_what_the_lessons_have_reached_and_what_a_key_has_ordered() {
    let offered = |name| against_open_orders(shipped(name)).offered_orders();
    assert_eq!(offered("broadside"), [""; 0]);
    assert_eq!(offered("marked-ship"), ["target", "hold_fire"]);
    assert!(offered("drift-ice").contains(&"full_sail"), "its stored win needs full sail");
    let chain = offered("chain-shot");
    assert!(chain.starts_with(&["round_shot", "chain_shot"]) && !chain.contains(&"grape_shot"));
    let mut player = against_open_orders(shipped("broadside"));
    player.press(Key::Num4);
    assert_eq!(player.offered_orders(), ["battle_sail", "plain_sail"]);
}

#[test]
fn an_enemy_with_open_orders_has_no_bar() {
    let mut player = against_open_orders(squadron(2));
    assert!(player.surround_text().contains("Anchor"));
    player.press(Key::N);
    assert!(!player.surround_text().contains("Anchor"));
}

#[test]
fn two_taps_choose_a_shot_and_shut_its_row() {
    let mut player = against_open_orders(squadron(2));
    assert!(!player.surround_text().contains("Grape"));
    player.tap_control(bar::group_id(BarGroup::Shot));
    player.tap_control(bar::id(Control::Load(Load::Chain)));
    let orders = player.battle.view().planner.orders();
    assert!(orders.of(FIRST).contains(&Order::Load(Load::Chain)) && player.course().is_none());
    let text = player.surround_text();
    assert!(text.contains("Chain") && !text.contains("Grape"), "{text}");
}

#[test]
fn a_tile_lists_and_selects_its_ship_and_a_lone_ship_has_none() {
    assert_eq!(against_open_orders(squadron(1)).place_of(fleet::id(FIRST)), None);
    let mut player = against_open_orders(squadron(2));
    player.point_at_control(fleet::id(SECOND));
    assert_eq!(player.battle.view().listed, Some(SECOND));
    player.tap_control(fleet::id(SECOND));
    assert_eq!((player.battle.view().planner.selected(), player.course()), (SECOND, None));
}

#[test]
fn a_newer_map_forgets_the_ship_whose_tile_is_pointed_at_since_it_may_not_have_her() {
    let mut player = against_open_orders(squadron(3));
    player.point_at_control(fleet::id(ShipId(2)));
    assert_eq!(player.battle.view().listed, Some(ShipId(2)));
    player.battle.session = against_open_orders(squadron(1)).battle.session;
    player.battle.start_afresh();
    assert_eq!(player.battle.view().listed, None);
}

#[test]
fn in_the_smallest_window_a_great_fleet_keeps_to_the_edges_and_nothing_overlaps() {
    let mut player =
        Player { window: egui::vec2(960.0, 600.0), ..against_open_orders(squadron(36)) };
    player.press(Key::H);
    player.wait(0.5);
    let mut controls: Vec<_> = (0..36).map(|index| fleet::id(ShipId(index))).collect();
    controls.extend([
        scoreboard::id(),
        corners::play_id(),
        bar::id(Control::Keg),
        bar::group_id(BarGroup::Shot),
    ]);
    let labels =
        [corners::MENU, notices::WARNING, Action::Undo.about().label, Action::PlayOn.about().label];
    controls.extend(labels.map(medallion::id));
    let places: Vec<_> =
        controls.iter().map(|&id| player.place_of(id).unwrap().shrink(0.5)).collect();
    let fight = Rect::from_min_max(egui::pos2(84.0, 56.0), egui::pos2(960.0, 516.0));
    for (index, place) in places.iter().enumerate() {
        assert!(!place.intersects(fight), "{place}");
        assert!(places[..index].iter().all(|other| !other.intersects(*place)), "{place}");
    }
}

#[test]
fn it_steps_aside_for_a_turn_and_the_chart_keeps_its_size() {
    let mut player = against_open_orders(squadron(2));
    let window = Rect::from_min_size(Pos2::ZERO, player.window);
    assert_eq!(player.battle.camera.camera.viewport(), window);
    player.press(Key::P);
    player.wait(1.0);
    assert_eq!(
        (player.surround_text(), player.battle.camera.camera.viewport()),
        (String::new(), window)
    );
    player.await_planning();
    assert!(player.surround_text().contains("Turn 2"));
}

#[test]
fn an_answer_fades_and_is_given_again_to_whoever_asks_again() {
    let mut player = against_open_orders(squadron(2));
    for _ in 0..2 {
        player.press(Key::Num0);
        player.wait(0.5);
        assert!(player.surround_text().contains("has no mortar"));
        player.wait(5.0);
        assert!(!player.surround_text().contains("has no mortar"));
    }
}

#[test]
fn a_futile_order_is_a_sign_whose_sentence_waits_for_the_pointer() {
    let mut player = against_open_orders(squadron(2));
    assert_eq!(player.place_of(medallion::id(notices::WARNING)), None);
    player.press(Key::H);
    player.wait(0.5);
    assert!(!player.surround_text().contains("no way on"));
    player.point_at_control(medallion::id(notices::WARNING));
    assert!(player.surround_text().contains("no way on"));
}

#[test]
fn aiming_a_boarding_asks_at_whom_and_tells_the_odds() {
    let mut player = against_open_orders(squadron(2));
    player.press(Key::Num8);
    player.battle.cursor = Some(vec2(950.0, 900.0));
    player.battle.camera.look_at(vec2(950.0, 900.0));
    player.wait(0.5);
    let text = player.surround_text();
    assert!(text.contains("Click the ship to board") && text.contains("she would win"), "{text}");
}

#[test]
fn the_log_opens_for_the_pointer_or_its_keys_and_offers_the_last_turn() {
    let mut player = against_open_orders(squadron(2));
    player.press(Key::P);
    player.await_planning();
    let is_open = |player: &mut Player| {
        player.wait(0.3);
        player.surround_text().contains("Watch the last turn")
    };
    assert!(!is_open(&mut player));
    player.press(Key::PageDown);
    assert!(is_open(&mut player));
    player.press(Key::Tab);
    assert!(!is_open(&mut player));
    player.point_at_control(medallion::id(log::LABEL));
    assert!(is_open(&mut player));
}

#[test]
fn the_minimap_comes_with_a_moved_view_and_goes_when_the_fight_is_framed_again() {
    let mut player = against_open_orders(squadron(2));
    assert_eq!(player.place_of(minimap::id()), None);
    player.press(Key::D);
    player.wait(0.3);
    assert!(player.place_of(minimap::id()).is_some());
    player.tap_control(medallion::id(Action::Follow.about().label));
    assert_eq!(player.place_of(minimap::id()), None);
}

#[test]
fn holding_the_eye_looks_ahead() {
    let mut player = against_open_orders(squadron(2));
    let at = player.point_at_control(medallion::id(Action::LookAhead.about().label));
    player.frame(vec![left_button(at, true, Modifiers::NONE)]);
    player.wait(1.0);
    assert!(player.battle.scrub.is_some() && player.course().is_none());
}

#[test]
fn pointing_at_the_scoreboard_tells_the_second_aim() {
    let mut player = against_open_orders(game(json!({
        "second_aim": {"kind": "protect", "ship": "tern"},
        "ships": [
            ship("tern", "sloop", [300.0, 300.0], 0.0, 0.0),
            with(ship("kite", "brig", [950.0, 900.0], 0.0, 0.0), json!({"team": "blue"})),
        ],
    })));
    assert!(!player.surround_text().contains("Also"));
    player.point_at_control(scoreboard::id());
    assert!(player.surround_text().contains("Also: bring tern through"));
}

#[test]
fn the_logs_keys_open_the_scoreboard_and_the_warning_too() {
    let mut player = against_open_orders(squadron(2));
    for (key, is_open) in [(Key::H, false), (Key::PageUp, true), (Key::Tab, false)] {
        player.press(key);
        player.wait(0.3);
        let text = player.surround_text();
        assert_eq!(["Wind", "no way on"].map(|words| text.contains(words)), [is_open; 2], "{text}");
    }
}

#[test]
fn pointing_at_a_dimmed_order_tells_what_she_lacks() {
    let mut game = game(json!({"ships": [
        ship("tern", "ketch", [300.0, 300.0], 0.0, 0.0),
        with(ship("kite", "brig", [950.0, 900.0], 0.0, 0.0), json!({"team": "blue"})),
    ]}));
    Arc::make_mut(&mut game.start).snapshot.ships[0].condition.mortar_reloading = 100;
    let mut player = against_open_orders(game);
    player.point_at_control(bar::id(Control::Mortar));
    assert!(player.surround_text().contains("Tern has no shell loaded yet."));
}

#[test]
fn nothing_behind_the_curtain_depends_on_the_last_players_plan() {
    let behind_the_curtain = |keys: &[Key]| {
        let mut player = Player::with_crew(shipped("cyclades"), ComputerPlayers::default());
        player.press_each(keys);
        player.await_advice();
        // The sea's own movement is the same for both.
        player.seconds = 1000.0;
        player.press(Key::P);
        player.wait(3.0);
        let painted = Painted::by(&mut player);
        painted.assert_says("Over to");
        // A letter's place in the font's texture depends on what was written before it.
        let describe = |shape: &Shape| match shape {
            Shape::Text(words) => format!("{} at {}", words.galley.text(), words.pos),
            _ => format!("{shape:?}"),
        };
        painted.shapes.iter().map(describe).collect::<Vec<_>>()
    };
    let idle = behind_the_curtain(&[]);
    let orders_and_a_guess = [Key::Q, Key::Num2, Key::Tab, Key::H, Key::N, Key::N, Key::E, Key::Y];
    let planned = behind_the_curtain(&orders_and_a_guess);
    assert_eq!(idle.iter().zip(&planned).find(|(idle, planned)| idle != planned), None);
    assert_eq!(idle.len(), planned.len());
}
