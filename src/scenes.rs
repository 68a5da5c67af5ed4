//! Small scenes for tests to play in.

use crate::game::Game;
use crate::geometry::{Heading, Vec2, vec2};
use crate::record;
use crate::rules::{ClassEntry, Design, Load, Officer, Rules, Sail, colliders};
use crate::scenario::{ShipId, compile};
use crate::session::{Command, Session, Status};
use crate::sim::{Course, Fire, Order, Orders, OrdersFile, TurnLog};
use crate::text::json::Document;
use crate::text::{Result, Source, Warnings};
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::path::Path;

pub const CLASSES: [&str; 6] = ["sloop", "brig", "frigate", "gunboat", "ketch", "two-decker"];
pub const FIRST: ShipId = ShipId(0);
pub const SECOND: ShipId = ShipId(1);

/// Property tests try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1805), failure_persistence: None, ..Config::default() }
}

pub fn load(text: &str, warnings: &mut Warnings) -> Result<Game> {
    record::open_source(Source::new("scene.json", text), &Default::default(), warnings)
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

/// The same game afresh, with a `.set` file laid over the shipped collision rules.
pub fn under_rules(game: &Game, set: &str) -> Game {
    let colliders = colliders::read(Some(&Source::new("scene.set", set)), &mut Warnings::default());
    let rules = Rules { colliders: colliders.unwrap().groups, ..Rules::shipped() };
    Game::new(compile(game.scenario().map.clone(), rules).unwrap())
}

pub fn body(
    id: &str,
    motion: &str,
    position: [f32; 2],
    velocity: [f32; 2],
    shapes: Value,
) -> Value {
    json!({"id": id, "motion": motion, "position": position, "velocity": velocity, "shapes": shapes})
}

pub fn circle(radius: f32) -> Value {
    json!({"circle": {"radius": radius}})
}

/// A rectangle about a body's position.
pub fn slab(width: f32, height: f32) -> Value {
    json!({"polygon": rectangle([-width / 2.0, -height / 2.0], [width / 2.0, height / 2.0])})
}

pub fn shipped(name: &str) -> Game {
    record::open(Path::new(name), &Default::default(), &mut Warnings::default()).unwrap()
}

/// A shipped lesson that does not advise undoing a turn, so that an undo costs a star in it.
pub fn lesson_without_free_undo(name: &str) -> Game {
    let map = serde_json::to_string(&shipped(name).scenario().map).unwrap();
    game(serde_json::from_str(&map.replace("{undo_turn}", "{play}")).unwrap())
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

/// Twelve ships of two teams, under way in a pond with two islets and every kind of body.
pub fn crowd(seed: u64) -> (Game, Pcg32) {
    let mut random = Pcg32::seed_from_u64(seed);
    let ships: Vec<_> = (0..12_u8)
        .map(|index| {
            let position = [40.0 + 55.0 * f32::from(index % 4), 35.0 + 75.0 * f32::from(index / 4)];
            let class = CLASSES[random.random_range(0..CLASSES.len())];
            let heading = random.random_range(0.0..360.0);
            let speed = random.random_range(0.0..16.0);
            let team = if index % 2 == 0 { "red" } else { "blue" };
            with(
                ship(&format!("s{index}"), class, position, heading, speed),
                json!({"team": team, "crew": random.random_range(25..=100)}),
            )
        })
        .collect();
    let map = json!({
        "size": [250, 220],
        "goal": {"kind": "hold", "center": [125, 110], "radius": 30, "turns": 50},
        "wind": {"from_deg": random.random_range(0.0..360.0), "speed": random.random_range(0.0..14.0),
                 "shifts": [{"turn": 2, "from_deg": random.random_range(0.0..360.0)}, {"turn": 4, "speed": 5}]},
        "islands": [
            {"outline": [[60, 66], [85, 62], [74, 72], [80, 84], [58, 80]], "material": "stone"},
            {"outline": [[160, 140], [190, 146], [172, 158]]},
        ],
        "ships": ships,
        "bodies": clutter(&mut random),
        "joints": [
            {"kind": "rope", "between": ["buoy", "land"], "to": [120, 148], "length": 8},
            {"kind": "rope", "between": ["barge", "tug"]},
            {"kind": "hinge", "between": ["link-1", "land"], "at": [170, 72]},
            {"kind": "hinge", "between": ["link-1", "link-2"], "at": [186, 72]},
        ],
    });
    (game(map), random)
}

/// The crowd of that seed, in which some ships are moored and others arrive late, two of them where
/// a moored ship lies.
pub fn crowd_with_latecomers(seed: u64) -> (Game, Pcg32) {
    let (game, random) = crowd(seed);
    let mut map = game.scenario().map.clone();
    for index in [5, 6, 11] {
        map.ships[index].anchored = true;
    }
    for (index, turn) in [(1, 1), (2, 2), (3, 3), (8, 3), (11, 4)] {
        map.ships[index].arrives = Some(turn);
    }
    map.ships[2].position = map.ships[5].position;
    map.ships[3].position = map.ships[5].position;
    map.ships[3].under_way = true;
    (Game::new(compile(map, Rules::shipped()).unwrap()), random)
}

/// A shipped class with these officers aboard.
pub fn with_officers(class: &str, officers: &[&str]) -> ClassEntry {
    let game = game(json!({"ships": [ship("a", class, [500.0, 500.0], 0.0, 0.0)]}));
    let names: Vec<_> = officers.iter().map(|&name| name.to_owned()).collect();
    let design = Design::new(&game.scenario().ship(FIRST).class, &[], &Default::default());
    design.unwrap().with_officers(&names, Officer::shipped()).unwrap().class
}

/// The crowd of that seed, in which every ship has three officers.
pub fn crowd_with_officers(seed: u64) -> (Game, Pcg32) {
    let (game, mut random) = crowd(seed);
    let mut map = game.scenario().map.clone();
    let names: Vec<_> = Officer::shipped().keys().map(String::as_str).collect();
    for ship in &mut map.ships {
        let officers = [(); 3].map(|()| names[random.random_range(0..names.len())]);
        map.classes.insert(ship.id.clone(), with_officers(&ship.class, &officers));
        ship.class.clone_from(&ship.id);
    }
    (Game::new(compile(map, Rules::shipped()).unwrap()), random)
}

/// A mission against a steady opponent, with each key that a map can give its ships.
pub fn staged() -> Value {
    let blue = |id, class, place| with(ship(id, class, place, 0.0, 0.0), json!({"team": "blue"}));
    let orders = json!([
        {"steer": 90, "load": "chain", "target": "a"},
        {},
        {"mortar": [300, 400], "fire": {"at": [300, 500]}},
        {"sail_to": [400, 100], "via": [[420, 200]], "sail": "full"},
    ]);
    json!({
        "size": [2000, 2000],
        "mission": {"id": "staged", "opponent": "steady", "par": 9},
        "second_aim": {"kind": "protect", "ship": "a"},
        "ships": [
            ship("a", "brig", [100.0, 900.0], 0.0, 0.0),
            with(blue("b", "ketch", [300.0, 200.0]), json!({"orders": orders})),
            with(blue("c", "brig", [600.0, 600.0]), json!({"anchored": true})),
            with(
                blue("d", "sloop", [600.0, 600.0]),
                json!({"arrives": 2, "under_way": true, "orders": [{}, {"steer": 45}]}),
            ),
        ],
    })
}

fn clutter(random: &mut Pcg32) -> Vec<Value> {
    let mut adrift = |id: &str, position, speed: f32, shapes, extra| {
        let velocity = Heading::from_degrees(random.random_range(0.0..360.0)).direction() * speed;
        with(body(id, "dynamic", position, velocity.into(), shapes), extra)
    };
    let fixed = |id, position, shapes| body(id, "static", position, [0.0; 2], shapes);
    let hook =
        json!({"polygon": [[0, 0], [12, 0], [12, 3], [3, 3], [3, 9], [0, 9]], "material": "ice"});
    let walls = [
        ([-9.0, -9.0], [9.0, -8.0]),
        ([-9.0, 8.0], [9.0, 9.0]),
        ([-9.0, -9.0], [-8.0, 9.0]),
        ([8.0, -9.0], [9.0, 9.0]),
    ];
    let patrol = json!({"spin_deg": 20, "route": {"points": [[10, 148], [110, 148]], "speed": 9}});
    vec![
        adrift(
            "floe",
            [115.0, 68.0],
            4.0,
            json!([hook, circle(3.0), with(circle(9.0), json!({"role": "ram"}))]),
            json!({"spin_deg": 30}),
        ),
        adrift("crate", [20.0, 72.0], 5.0, json!([slab(4.0, 4.0)]), json!({"pickup": "repair"})),
        adrift("ball", [230.0, 72.0], 90.0, json!([circle(1.0)]), json!({"collider": "shot"})),
        adrift("keg", [40.0, 35.0], 6.0, json!([circle(1.0)]), json!({"collider": "keg"})),
        adrift("penned", [235.0, 148.0], 6.0, json!([circle(1.0)]), json!({"fast": true})),
        adrift(
            "hulk",
            [145.0, 72.0],
            0.0,
            json!([slab(14.0, 6.0)]),
            json!({"collider": "frigate", "broken": true}),
        ),
        adrift(
            "buoy",
            [120.0, 148.0],
            3.0,
            json!([with(circle(2.0), json!({"filter": {"mask": "~2"}}))]),
            json!({"fixed_rotation": true}),
        ),
        adrift("link-1", [178.0, 72.0], 0.0, json!([slab(16.0, 2.0)]), json!({})),
        adrift("link-2", [194.0, 72.0], 0.0, json!([slab(16.0, 2.0)]), json!({})),
        adrift("barge", [14.0, 212.0], 0.0, json!([circle(1.5)]), json!({})),
        body("tug", "kinematic", [6.0, 212.0], [-6.0, 0.0], json!([circle(2.0)])),
        with(body("ferry", "kinematic", [90.0, 148.0], [0.0; 2], json!([slab(8.0, 20.0)])), patrol),
        with(
            fixed(
                "pen",
                [235.0, 148.0],
                walls.map(|(a, b)| json!({"polygon": rectangle(a, b)})).into(),
            ),
            json!({"collider": "pen"}),
        ),
        fixed(
            "arch",
            [215.0, 72.0],
            json!([slab(4.0, 20.0), with(slab(6.0, 6.0), json!({"role": "hole"}))]),
        ),
        with(
            fixed("fort", [172.0, 148.0], json!([circle(5.0)])),
            json!({"fort": {"team": "shore"}}),
        ),
        fixed("gate", [125.0, 110.0], json!([with(circle(15.0), json!({"role": "sensor"}))])),
        fixed(
            "race",
            [125.0, 60.0],
            json!([with(slab(200.0, 40.0), json!({"role": "fluid", "current": [3, 1]}))]),
        ),
        fixed(
            "shoal",
            [60.0, 170.0],
            json!([with(
                circle(40.0),
                json!({"role": "fluid", "filter": {"fluid_group": "0x20000"}})
            )]),
        ),
    ]
}

/// Orders of every kind, and none, mostly towards the middle of the map.
pub fn random_orders(game: &Game, random: &mut Pcg32) -> Orders {
    let point = |random: &mut Pcg32| -> Vec2 {
        game.scenario().map.size
            * vec2(random.random_range(0.1..0.9), random.random_range(0.1..0.9))
    };
    let mut orders = Orders::default();
    for id in game.scenario().ship_ids() {
        match random.random_range(0..8) {
            0 => orders.give(id, Order::Fire(Fire::Hold)),
            1 => orders.give(id, Order::Fire(Fire::At(point(random)))),
            2 => orders.give(id, Order::Keg),
            3..6 => orders.give(id, Order::Fire(Fire::Auto)),
            _ => {}
        }
        let state = game.snapshot();
        let scenario = game.scenario();
        let at = |ship| state.ship(ship).motion.position;
        let foes = scenario.ship_ids().filter(|&other| state.is_foe_of(id, other, scenario));
        let nearest = foes.min_by_key(|&other| at(other).distance(at(id)) as u32);
        let candidates = [
            Order::Target(nearest.filter(|_| random.random()).map(Into::into)),
            Order::Load(Load::ALL[random.random_range(0..3)]),
            Order::Sail(Sail::ALL[random.random_range(0..3)]),
            Order::Anchor(random.random()),
            Order::Grapple(nearest.filter(|_| random.random_bool(0.8))),
            Order::Mortar(point(random)),
        ];
        for order in candidates {
            if random.random_bool(0.3) && state.allows(id, &order, scenario) {
                orders.give(id, order);
            }
        }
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

/// Has each player at the screen give her part of the orders, and watches the turn in frames of so
/// many seconds.
pub fn play_turn(session: &mut Session, orders: &Orders, frame: f32) -> TurnLog {
    while matches!(session.view().status(), Status::HandingOver | Status::Planning) {
        session.apply(Command::TakeOver);
        session.amend_plan(orders);
        session.apply(Command::Play);
    }
    session.finish();
    while session.view().playing().is_some() {
        session.elapse(frame);
    }
    let shown = session.view().last_turn().unwrap().log.clone();
    TurnLog { end: session.game().snapshot().clone(), ..shown }
}

/// The stored orders that win a lesson or a mission, without those for some ships or under some keys.
pub fn winning_orders(name: &str, without: &[&str]) -> Vec<Orders> {
    let path = format!("{}/tests/missions/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let mut file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let leave_out = |object: &mut Value| {
        object.as_object_mut().unwrap().retain(|key, _| !without.contains(&key.as_str()));
    };
    for turn in file["turns"].as_array_mut().unwrap() {
        leave_out(turn);
        for orders in turn.as_object_mut().unwrap().values_mut() {
            leave_out(orders);
        }
    }
    let document = Document::parse(Source::new(name, file.to_string())).unwrap();
    OrdersFile::all(document, shipped(name).scenario()).unwrap()
}
