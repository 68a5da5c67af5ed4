//! Computer captains against each other, with sides swapped, on the shipped battle maps.
//!
//! `cargo bench --bench tournament -- [--quick] [WORD]...` plays the pairings whose names contain
//! any of the words, or all of them, and prints a Markdown table.

use dead_reckoning::{Level, Match, Orders, State};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::time::Instant;

/// The first three are mirrored.
const MAPS: [&str; 5] = [
    include_str!("../maps/narrows.json"),
    include_str!("../maps/ice-gate.json"),
    include_str!("../maps/harbour.json"),
    include_str!("../maps/cyclades.json"),
    include_str!("../maps/hebrides.json"),
];
const TEAMS: [&str; 2] = ["red", "blue"];

#[derive(Clone, Copy)]
enum Captain {
    Computer(Level),
    /// Sails straight at the nearest enemy, firing at will.
    Charger,
}

/// A class and how many of it, in place of the map's own ships.
type Fleet = Option<(&'static str, usize)>;

struct Pairing {
    name: &'static str,
    sides: [(Captain, Fleet); 2],
    matches: usize,
}

#[derive(Default)]
struct Played {
    /// By the pairing's first side.
    won: bool,
    lost: bool,
    winner: String,
    mirrored: bool,
    turns: usize,
    first_shot: usize,
    /// Of the first side: turns that its ships were afloat, and those in which one ran aground.
    ship_turns: usize,
    aground: usize,
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let quick = words.iter().any(|word| word == "--quick");
    let words: Vec<_> = words.iter().filter(|word| *word != "--quick").collect();
    let wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(*word));

    let [easy, normal, hard] = [Level::Easy, Level::Normal, Level::Hard].map(Captain::Computer);
    let captains = |name, first, second, matches| Pairing {
        name,
        sides: [(first, None), (second, None)],
        matches,
    };
    let fleets = |name, first, second| Pairing {
        name,
        sides: [(normal, Some(first)), (normal, Some(second))],
        matches: 100,
    };
    println!(
        "| pairing | matches | won | lost | median turns | under 15, 15–40, over 40 turns | median first shot | aground | red, blue wins on mirrored maps |"
    );
    println!("|{}", " --- |".repeat(9));
    for pairing in [
        captains("normal against normal", normal, normal, 100),
        captains("normal against easy", normal, easy, 100),
        captains("normal against a charger", normal, Captain::Charger, 100),
        captains("hard against normal", hard, normal, 40),
        fleets("4 sloops against 3 brigs", ("sloop", 4), ("brig", 3)),
        fleets("3 brigs against 2 frigates", ("brig", 3), ("frigate", 2)),
        fleets("2 frigates against 4 sloops", ("frigate", 2), ("sloop", 4)),
    ] {
        if wanted(pairing.name) {
            let count = if quick { 20 } else { pairing.matches };
            let played: Vec<_> = (0..count)
                .into_par_iter()
                .with_max_len(1)
                .map(|number| play(&pairing, number))
                .collect();
            summarise(pairing.name, &played);
        }
    }
    if wanted("thinking") {
        time_thinking();
    }
}

fn play(pairing: &Pairing, number: usize) -> Played {
    let (map, swapped) = (number / 2 % MAPS.len(), number % 2);
    let sides = [0, 1].map(|team| pairing.sides[team ^ swapped]);
    let mut game = set_up(MAPS[map], sides.map(|(_, fleet)| fleet));
    let mut played = Played { mirrored: map < 3, ..Played::default() };

    while game.winner().is_none() {
        let orders =
            TEAMS.iter().zip(sides).fold(
                Orders::new(),
                |orders, (team, (captain, _))| match captain {
                    Captain::Computer(level) => {
                        orders.and(game.captain(team, level, number as u64).unwrap())
                    }
                    Captain::Charger => orders.and(charge(&game.state(), team)),
                },
            );
        let last = game.advance(&orders).unwrap();
        for (id, _) in
            last.ships.iter().filter(|(_, ship)| ship.team == TEAMS[swapped] && ship.hull > 0.0)
        {
            let grounding = Some([id.clone(), "land".to_owned()]);
            played.ship_turns += 1;
            played.aground += usize::from(
                last.events
                    .iter()
                    .any(|event| event.kind == "collision" && event.between == grounding),
            );
        }
        if played.first_shot == 0 && !last.shots.is_empty() {
            played.first_shot = game.turns_played();
        }
    }
    let (winner, turns) = (game.winner().unwrap().to_owned(), game.turns_played());
    let [won, lost] = [swapped, 1 - swapped].map(|team| winner == TEAMS[team]);
    Played { won, lost, winner, turns, ..played }
}

/// The map, with each given fleet in line abreast about its team's first clear anchorage.
fn set_up(map: &str, fleets: [Fleet; 2]) -> Match {
    let mut map: Value = serde_json::from_str(map).unwrap();
    let load = |map: &Value| Match::from_json(&map.to_string());
    for (team, (class, count)) in
        TEAMS.into_iter().zip(fleets).filter_map(|(team, fleet)| Some((team, fleet?)))
    {
        let ships = map["ships"].as_array_mut().unwrap();
        let model = ships.iter().find(|ship| ship["team"] == team).unwrap().clone();
        ships.retain(|ship| ship["team"] != team);
        let berths = (0..40)
            .map(|place: i32| f64::from((place + 1) / 2 * if place % 2 == 0 { -45 } else { 45 }));
        let mut placed = 0;
        for offset in berths {
            let mut ship = model.clone();
            (ship["id"], ship["class"]) = (json!(format!("{team}-{placed}")), json!(class));
            ship["position"][1] = json!(model["position"][1].as_f64().unwrap() + offset);
            let mut trial = map.clone();
            trial["ships"].as_array_mut().unwrap().push(ship);
            if placed < count && load(&trial).is_ok() {
                (map, placed) = (trial, placed + 1);
            }
        }
    }
    load(&map).unwrap()
}

fn charge(state: &State, team: &str) -> Orders {
    let ships = || state.ships.iter().map(|(id, ship)| (id, &ship.now));
    ships().filter(|(_, ship)| ship.team == team).fold(Orders::new(), |orders, (id, ship)| {
        let enemies = ships().filter(|(_, other)| other.team != team && other.hull > 0.0);
        let distance = |[x, y]: [f32; 2]| (x - ship.position[0]).hypot(y - ship.position[1]);
        let nearest = enemies
            .map(|(_, enemy)| enemy.position)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        nearest.into_iter().fold(orders, |orders, nearest| orders.sail_to(id, nearest))
    })
}

fn summarise(name: &str, played: &[Played]) {
    let count =
        |test: &dyn Fn(&Played) -> bool| played.iter().filter(|played| test(played)).count();
    let share = |test: &dyn Fn(&Played) -> bool| 100 * count(test) / played.len();
    let sum = |value: fn(&Played) -> usize| played.iter().map(value).sum::<usize>() as f64;
    let median = |value: fn(&Played) -> usize| {
        let mut values: Vec<_> = played.iter().map(value).collect();
        values.sort_unstable();
        values[values.len() / 2]
    };
    let [red, blue] = TEAMS.map(|team| count(&|played| played.mirrored && played.winner == team));
    println!(
        "| {name} | {} | {}% | {}% | {} | {}%, {}%, {}% | {} | {:.1}% | {red}, {blue} of {} |",
        played.len(),
        share(&|played| played.won),
        share(&|played| played.lost),
        median(|played| played.turns),
        share(&|played| played.turns < 15),
        share(&|played| (15..=40).contains(&played.turns)),
        share(&|played| played.turns > 40),
        median(|played| played.first_shot),
        100.0 * sum(|played| played.aground) / sum(|played| played.ship_turns),
        count(&|played| played.mirrored),
    );
}

fn time_thinking() {
    let mut game = set_up(MAPS[1], [Some(("brig", 4)); 2]);
    let mut slowest = 0.0_f64;
    while game.winner().is_none() {
        let start = Instant::now();
        let orders = game.captain("red", Level::Hard, 0).unwrap();
        slowest = slowest.max(start.elapsed().as_secs_f64());
        game.advance(&orders.and(game.captain("blue", Level::Normal, 0).unwrap())).unwrap();
    }
    println!(
        "\nWith 4 ships a side, the slowest of hard's {} turns took {slowest:.2} s.",
        game.turns_played()
    );
}
