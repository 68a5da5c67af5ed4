//! What the battle screen tells of a fort.

use super::painted_for_tests::{Painted, against, point_at, steady};
use super::player_for_tests::Player;
use super::stories;
use crate::game::Game;
use crate::geometry::{Vec2, vec2};
use crate::map::BodyEntry;
use crate::predict::Cancel;
use crate::report::{fates, verdict};
use crate::scenes::{game, ship, with};
use crate::sim::Orders;
use serde_json::json;

fn fort(id: &str, position: Vec2) -> BodyEntry {
    BodyEntry { id: id.to_owned(), position, ..BodyEntry::fort("blue") }
}

/// Tern lies abeam of a weak fort, which is her goal. Another fort and a sloop are far off.
fn bombardment() -> Game {
    game(json!({
        "classes": {"fort": {"strength": 5, "guns": 1}},
        "goal": {"kind": "wreck", "team": "red", "ship": "keep"},
        "ships": [
            ship("tern", "frigate", [500.0, 500.0], 0.0, 0.0),
            with(ship("kite", "sloop", [1500.0, 1500.0], 0.0, 0.0), json!({"team": "blue"})),
        ],
        "bodies": [fort("keep", vec2(570.0, 500.0)), fort("tower", vec2(1500.0, 300.0))],
    }))
}

#[test]
fn a_fort_that_is_pointed_at_tells_of_its_walls_and_that_it_can_be_silenced() {
    let mut player = against(steady().opened(), bombardment());
    Painted::by(&mut player).assert_says("Silence Keep");
    let at = player.battle.camera.camera.to_screen(vec2(570.0, 500.0));
    point_at(&mut player, at);
    let card = Painted::by(&mut player);
    card.assert_says("Walls");
    card.assert_says("silenced once its walls are down");
    card.assert_says_none_of(&["Hull"]);
}

#[test]
fn the_result_tells_what_became_of_each_fort() {
    let mut game = bombardment();
    game.advance(Orders::default());
    let told = game.stories(&Cancel::default());
    let reason = verdict::reason(game.outcome().unwrap(), None, game.scenario());
    assert_eq!(reason, "keep was silenced");
    let mut player = Player::with_crew(game, steady());
    let table = Painted::of_part(&mut player, |battle, ui, _| {
        let view = battle.session.view();
        let height = stories::height(view.scenario());
        stories::show(ui, view.scenario(), view.summary().unwrap(), &told, height);
    });
    for words in ["silenced keep", "silenced by tern in turn 1", "Tower, fort", "stands"] {
        table.assert_says(words);
    }
}

#[test]
fn a_fort_is_credited_with_the_ships_that_it_sinks() {
    let mut game = game(json!({
        "ships": [
            with(ship("tern", "sloop", [500.0, 500.0], 90.0, 0.0), json!({"hull": 1})),
            with(ship("kite", "sloop", [1500.0, 1500.0], 0.0, 0.0), json!({"team": "blue"})),
        ],
        "bodies": [fort("keep", vec2(560.0, 500.0))],
    }));
    game.advance(Orders::default());
    let fort = game.snapshot().forts[0].0.into();
    let told = game.stories(&Cancel::default());
    assert_eq!(fates::deeds_of_fort(fort, &told, game.scenario()), "sank tern");
}
