//! Small scenes for tests to play in.

use crate::content::json::Document;
use crate::content::{Result, ShipId, Source, Warnings};
use crate::game::{self, Game};
use crate::geometry::{Heading, Vec2, vec2};
use crate::sim::{Course, Orders, TurnLog};
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::path::Path;

pub const CLASSES: [&str; 3] = ["sloop", "brig", "frigate"];
pub const FIRST: ShipId = ShipId(0);
pub const SECOND: ShipId = ShipId(1);

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1805), failure_persistence: None, ..Config::default() }
}

pub fn load(text: &str, warnings: &mut Warnings) -> Result<Game> {
    game::open_document(&Document::parse(Source::new("scene.json", text))?, warnings)
}

/// A game on a map that is 2 km square unless it says otherwise, and has nothing to warn of.
pub fn game(mut map: Value) -> Game {
    if map.get("size").is_none() {
        map["size"] = json!([2000, 2000]);
    }
    let mut warnings = Warnings::default();
    let game = load(&map.to_string(), &mut warnings).unwrap();
    assert_eq!(warnings.into_vec(), []);
    game
}

pub fn shipped(name: &str) -> Game {
    game::open(Path::new(name), &mut Warnings::default()).unwrap()
}

/// A red ship, making `speed` m/s along her heading.
pub fn ship(id: &str, class: &str, position: [f32; 2], heading: f32, speed: f32) -> Value {
    let velocity = Heading::from_degrees(heading).direction() * speed;
    json!({
        "id": id, "team": "red", "class": class,
        "position": position, "heading_deg": heading, "velocity": velocity,
    })
}

/// A copy of an object with some keys set.
pub fn with(mut object: Value, changes: Value) -> Value {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    object
}

pub fn rectangle([west, north]: [f32; 2], [east, south]: [f32; 2]) -> Value {
    json!([[west, north], [east, north], [east, south], [west, south]])
}

pub fn order(ship: ShipId, course: Course) -> Orders {
    let mut orders = Orders::default();
    orders.set_course(ship, course);
    orders
}

/// Gives the orders, and plays that many turns under them.
pub fn play(game: &mut Game, mut orders: Orders, turns: usize) -> Vec<TurnLog> {
    (0..turns).map(|_| game.advance(std::mem::take(&mut orders))).collect()
}

/// Twelve ships of two teams, under way in a pond with two islets.
pub fn crowd(seed: u64) -> (Game, Pcg32) {
    let mut random = Pcg32::seed_from_u64(seed);
    let ships: Vec<_> = (0..12_u8)
        .map(|index| {
            let position = [40.0 + 55.0 * f32::from(index % 4), 35.0 + 75.0 * f32::from(index / 4)];
            let class = CLASSES[random.random_range(0..3)];
            let (heading, speed) =
                (random.random_range(0.0..360.0), random.random_range(0.0..16.0));
            let team = if index % 2 == 0 { "red" } else { "blue" };
            with(ship(&format!("s{index}"), class, position, heading, speed), json!({"team": team}))
        })
        .collect();
    let map = json!({
        "size": [250, 220],
        "wind": {"from_deg": random.random_range(0.0..360.0), "speed": random.random_range(0.0..14.0)},
        "islands": [
            {"outline": [[60, 66], [85, 62], [74, 72], [80, 84], [58, 80]]},
            {"outline": [[160, 140], [190, 146], [172, 158]]},
        ],
        "ships": ships,
    });
    (game(map), random)
}

/// Orders of every kind, and none, mostly towards the middle of the map.
pub fn random_orders(game: &Game, random: &mut Pcg32) -> Orders {
    let point = |random: &mut Pcg32| -> Vec2 {
        game.scenario().map.size
            * vec2(random.random_range(0.1..0.9), random.random_range(0.1..0.9))
    };
    let mut orders = Orders::default();
    for id in game.scenario().ship_ids() {
        let course = match random.random_range(0..6) {
            0 | 1 => Course::sail_to(point(random)),
            2 => Course::SailTo { point: point(random), via: vec![point(random)] },
            3 => Course::Steer(Heading::from_degrees(random.random_range(0.0..360.0))),
            4 => Course::Hold,
            _ => continue,
        };
        orders.set_course(id, course);
    }
    orders
}
