//! How long captains think, as fleets grow and as teams multiply: `cargo bench --bench captains`.

use dead_reckoning::{Level, Match, Orders};
use serde_json::{Value, json};
use std::time::Instant;

/// The number of turns that are timed in each battle.
const TURNS: usize = 8;

fn ship(index: usize, team: usize, position: [usize; 2], heading: usize) -> Value {
    let class = ["sloop", "brig", "frigate"][index % 3];
    json!({"id": format!("s{team}-{index}"), "team": format!("t{team}"), "class": class,
           "position": position, "heading_deg": heading})
}

/// Two lines abreast, bow to bow and 240 m apart.
fn fleets(ships: usize) -> Vec<Value> {
    let line = |team: usize| {
        (0..ships).map(move |index| {
            ship(index, team, [480 + 240 * team, 300 + 60 * index], 90 + 180 * team)
        })
    };
    line(0).chain(line(1)).collect()
}

/// One ship for each team, on a grid of 140 m.
fn teams(teams: usize) -> Vec<Value> {
    let side = (teams as f32).sqrt().ceil() as usize;
    let place = |team: usize| [200 + 140 * (team % side), 200 + 140 * (team / side)];
    (0..teams).map(|team| ship(team, team, place(team), team * 137 % 360)).collect()
}

/// The mean milliseconds that one team's orders take, over the first turns of some battles.
fn thinking_ms(ships: Vec<Value>, teams: usize, level: Level, battles: u64) -> f64 {
    let map = json!({"size": [1300, 1500], "ships": ships}).to_string();
    let mut seconds = 0.0;
    let mut count = 0.0;
    for seed in 0..battles {
        let mut game = Match::from_json(&map).unwrap();
        while game.winner().is_none() && game.turns_played() < TURNS {
            let start = Instant::now();
            let each =
                (0..teams).map(|team| game.captain(&format!("t{team}"), level, seed).unwrap());
            let orders = each.reduce(Orders::and).unwrap();
            seconds += start.elapsed().as_secs_f64();
            count += teams as f64;
            game.advance(&orders).unwrap();
        }
    }
    1e3 * seconds / count
}

fn main() {
    for level in [Level::Easy, Level::Normal, Level::Hard] {
        println!("{level}, 4 ships a side: {:.0} ms", thinking_ms(fleets(4), 2, level, 3));
    }
    println!("normal, 16 ships a side: {:.0} ms", thinking_ms(fleets(16), 2, Level::Normal, 1));
    for count in [12, 48] {
        let each = thinking_ms(teams(count), count, Level::Normal, 1);
        println!("normal, all of {count} teams: {:.0} ms", each * count as f64);
    }
}
