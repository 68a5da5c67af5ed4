//! Frames a second in the real window, against an empty ggez window. It needs a display:
//!
//! `xvfb-run -s "-screen 0 1280x830x24 -noreset" cargo bench --bench frames`

use dead_reckoning::internals::frame_rate;
use glam::{Vec2, vec2};
use serde_json::{Value, json};
use std::process::Command;

const TRIALS: [&str; 10] = [
    "empty",
    "low_playing",
    "low_planning",
    "low_dragging",
    "high_playing",
    "pan_25",
    "pan_10000",
    "edit_25",
    "edit_10000",
    "land_10000",
];
const ROUNDS: usize = 3;

/// Sixteen ships in two lines that pass within range, all in view, among so many islands.
fn map(islands: u16) -> String {
    let ships: Vec<_> = (0..16).map(ship).collect();
    let side = islands.isqrt();
    let islands: Vec<_> = (0..islands).map(|index| island(index, side)).collect();
    json!({"size": [6000, 6000], "ships": ships, "islands": islands}).to_string()
}

/// The first eight ships sail east, and the rest west. The first of each line is in its middle.
fn ship(index: u8) -> Value {
    let team = index / 8;
    let class = ["frigate", "sloop", "brig"][usize::from(index % 3)];
    let eastward = if team == 0 { 1.0 } else { -1.0 };
    let place_in_line = f32::from((index + 4) % 8) - 4.0;
    json!({
        "id": format!("ship {index}"),
        "team": format!("team {team}"),
        "class": class,
        "heading_deg": 90.0 * eastward,
        "position": [3000.0 + 52.0 * place_in_line, 3000.0 - 100.0 * f32::from(team)],
        "velocity": [6.0 * eastward, 0],
    })
}

/// One island of a square grid, whose halves are moved apart to leave a channel for the ships.
fn island(index: u16, side: u16) -> Value {
    let cell = vec2((index % side).into(), (index / side).into()) - f32::from(side / 2);
    let centre = 3000.0 + cell * 56.0 + vec2(0.0, if cell.y < 0.0 { -110.0 } else { 60.0 });
    let corner = |k: u8| {
        centre + Vec2::from_angle((f32::from(k) * 30.0).to_radians()) * f32::from(11 + k % 3)
    };
    json!({"outline": (0..12).map(corner).collect::<Vec<_>>()})
}

/// Runs one trial in a process of its own, with no settings. Gives its frames a second.
fn run(name: &str) -> f64 {
    let home = tempfile::tempdir().unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .arg(name)
        .env("HOME", home.path())
        .env("XDG_CONFIG_HOME", home.path())
        .output()
        .unwrap();
    let rate =
        String::from_utf8_lossy(&output.stdout).lines().next().and_then(|line| line.parse().ok());
    rate.unwrap_or_else(|| panic!("{name}: {}", String::from_utf8_lossy(&output.stderr)))
}

/// Prints each trial's median. The first trial is the empty window.
fn run_all() {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| TRIALS.map(run)).collect();
    let median = |trial: usize| {
        let mut rates: Vec<_> = rounds.iter().map(|round| round[trial]).collect();
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    };
    for (trial, name) in TRIALS.iter().enumerate() {
        let rate = median(trial);
        println!(
            "{name:14} {rate:6.1} frames a second, {:3.0}% of empty",
            100.0 * rate / median(0)
        );
    }
}

fn main() {
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "empty" => frame_rate::empty(),
        "low_playing" => frame_rate::battle(&map(25), false, &["P"]),
        "low_planning" => frame_rate::battle(&map(25), false, &["Q", "E"]),
        "low_dragging" => frame_rate::drag(&map(25)),
        "high_playing" => frame_rate::battle(&map(25), true, &["P"]),
        "pan_25" => frame_rate::battle(&map(25), false, &["W", "S"]),
        "pan_10000" => frame_rate::battle(&map(10_000), false, &["W", "S"]),
        "edit_25" => frame_rate::edit(&map(25), vec2(3000.0, 3000.0)),
        "edit_10000" => frame_rate::edit(&map(10_000), vec2(3000.0, 3000.0)),
        "land_10000" => frame_rate::edit(&map(10_000), vec2(3000.0, 3116.0)),
        _ => run_all(),
    }
}
