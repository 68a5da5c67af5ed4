//! The cost of a previewed turn, against bare rapier2d stepping the same hulls, bodies and land.
//!
//! `cargo bench --bench turn -- --json` prints the figures as one object.

use dead_reckoning::internals::{BUDGET, BareHull, Scene, frozen_positions, settings};
use dead_reckoning::{Level, Match};
use glam::{Vec2, vec2};
use rapier2d::prelude::*;
use serde_json::{Map, Value, json};
use std::hint::black_box;
use std::time::Instant;

/// Metres between ships, whatever their number.
const SPACING: f32 = 70.0;

/// The number of turns that are shared among threads.
const WHAT_IFS: usize = 64;

const SHIPPED: [&str; 4] = ["narrows", "harbour", "ice-gate", "hebrides"];

/// A map from the atlas.
const REAL_HARBOUR: &str = "sydney";

/// Ships under way on a grid, each bound across its neighbours' bows, with islets between them.
struct Grid {
    map: String,
    scene: Scene,
}

impl Grid {
    fn new(ships: usize, teams: usize, far_islands: usize) -> Self {
        let side = (ships as f32).sqrt().ceil() as usize;
        let place = |index| 100.0 + cell(index, side) * SPACING;
        let way = |index: usize| Vec2::from_angle(index as f32 * 2.4);
        let ship = |index: usize| {
            let class = ["sloop", "brig", "frigate"][index % 3];
            json!({
                "id": format!("s{index}"),
                "team": format!("t{}", index % teams),
                "class": class,
                "position": place(index),
                "heading_deg": way(index).to_angle().to_degrees() + 90.0,
                "velocity": way(index) * 10.0,
            })
        };
        let mark = |index| (place(index) + way(index).rotate(Vec2::from_angle(0.5)) * 120.0).into();
        let near =
            (0..(side + 1) * (side + 1)).map(|index| islet(65.0 + cell(index, side + 1) * SPACING));
        let far =
            (0..far_islands).map(|index| islet(vec2(2600.0, 100.0) + cell(index, 100) * 60.0));
        let map = json!({
            "size": [9000, 6500],
            "ships": (0..ships).map(ship).collect::<Vec<_>>(),
            "islands": near.chain(far).collect::<Vec<_>>(),
        });
        let map = map.to_string();
        let marks: Vec<_> = (0..ships).map(mark).collect();
        Self { scene: Scene::new(&map, &marks), map }
    }

    fn ours(&self) -> impl Fn() + '_ {
        || {
            black_box(self.scene.preview());
        }
    }

    fn baseline(&self) -> impl Fn() + Sync {
        baseline(&self.scene)
    }
}

/// The column and row of a cell, in a grid that is `side` cells wide.
fn cell(index: usize, side: usize) -> Vec2 {
    vec2((index % side) as f32, (index / side) as f32)
}

fn islet(centre: Vec2) -> Value {
    let corner = |k: u8| {
        centre + Vec2::from_angle((f32::from(k) * 30.0).to_radians()) * f32::from(7 + k % 3)
    };
    json!({"outline": (0..12).map(corner).collect::<Vec<_>>()})
}

/// Bare rapier, with a force towards each ship's mark.
fn baseline(scene: &Scene) -> impl Fn() + Sync + use<> {
    let marks = scene.marks().to_vec();
    let mut model = PhysicsWorld::new();
    let add = |BareHull { outline, position, heading_radians, velocity }| {
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::new(position, heading_radians))
            .linvel(velocity)
            .linear_damping(0.45)
            .can_sleep(false);
        model.insert(body, ColliderBuilder::convex_polyline(outline).unwrap().density(700.0)).0
    };
    let handles: Vec<_> = scene.hulls().map(add).collect();
    scene.add_surroundings(&mut model, &handles);
    let PhysicsWorld { bodies, colliders, impulse_joints, .. } = model;
    move || {
        let mut world = PhysicsWorld {
            gravity: Vec2::ZERO,
            integration_parameters: settings(),
            bodies: bodies.clone(),
            colliders: colliders.clone(),
            impulse_joints: impulse_joints.clone(),
            ..PhysicsWorld::new()
        };
        for _ in 0..180 {
            for (&handle, &mark) in handles.iter().zip(&marks) {
                let body = &mut world.bodies[handle];
                body.reset_forces(false);
                body.add_force(
                    (Vec2::from(mark) - body.translation()).normalize_or_zero() * body.mass() * 7.0,
                    false,
                );
            }
            world.step();
        }
        black_box(world);
    }
}

/// The median seconds of each task, run in turn so that the machine's moods fall on all alike.
fn interleaved<const N: usize>(rounds: usize, tasks: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (task, times) in tasks.iter().zip(&mut times) {
            let start = Instant::now();
            task();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|times| percentile(times, 0.5))
}

fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share) as usize]
}

/// A line of `/proc/self/status` in MB, where there is one.
fn memory(key: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

/// The figures by their keys, in the order in which they were measured.
#[derive(Default)]
struct Figures(Map<String, Value>);

impl Figures {
    /// A figure that this machine cannot give is `None`.
    fn note(&mut self, key: &str, value: impl Into<Option<f64>>) {
        let rounded = value.into().map(|value| (value * 1000.0).round() / 1000.0);
        self.0.insert(key.to_owned(), json!(rounded));
    }
}

fn measure_memory(battle_16: &Grid, figures: &mut Figures) {
    let mut game = Match::from_json(&battle_16.map).unwrap();
    while game.winner().is_none() && game.turns_played() < 20 {
        let [first, second] = ["t0", "t1"].map(|team| game.captain(team, Level::Easy, 0).unwrap());
        game.advance(&first.and(second)).unwrap();
    }
    figures.note("match_16_peak_mb", memory("VmHWM:"));
    assert!(battle_16.scene.preview() > 50, "the battle scene fires");
    let before = memory("VmRSS:");
    for _ in 0..1000 {
        black_box(battle_16.scene.preview());
    }
    let growth = memory("VmRSS:").zip(before).map(|(after, before)| after - before);
    figures.note("growth_over_1000_previews_mb", growth);
}

/// Gives the ratio of a turn on a map to the baseline's.
fn measure_map(map: &str, figures: &mut Figures) -> f64 {
    let scenes = frozen_positions(map);
    let baselines: Vec<_> = scenes.iter().map(baseline).collect();
    let step_all = || {
        for step in &baselines {
            step();
        }
    };
    let [bare, ours] = interleaved(41, [&step_all, &|| preview_all(&scenes)]);
    figures.note(&format!("{}_ratio", map.replace('-', "_")), ours / bare);
    ours / bare
}

fn preview_all(scenes: &[Scene]) {
    for scene in scenes {
        black_box(scene.preview());
    }
}

fn measure_maps(figures: &mut Figures) {
    let product: f64 = SHIPPED.iter().map(|map| measure_map(map, figures)).product();
    figures.note("shipped_ratio", product.powf(1.0 / SHIPPED.len() as f64));
    measure_map(REAL_HARBOUR, figures);
}

fn measure_ring(figures: &mut Figures) {
    let mut scenes = frozen_positions("narrows");
    scenes.retain(Scene::has_open_orders);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let all_rings = || {
        for scene in &scenes {
            pool.install(|| scene.ring());
        }
    };
    let [turn, ring] = interleaved(15, [&|| preview_all(&scenes), &all_rings]);
    figures.note("narrows_ms", turn * 1e3 / scenes.len() as f64);
    figures.note("ring_ms", ring * 1e3 / scenes.len() as f64);
    figures.note("ring_turns", ring / turn);
}

fn measure_grids(sail_16: &Grid, battle_16: &Grid, figures: &mut Figures) {
    let islands = Grid::new(16, 1, 10_000);
    let sail_256 = Grid::new(256, 1, 0);
    let [bare, sailing, fighting, crowded] = interleaved(
        300,
        [&sail_16.baseline(), &sail_16.ours(), &battle_16.ours(), &islands.ours()],
    );
    figures.note("sail_16_ms", sailing * 1e3);
    figures.note("sail_16_ratio", sailing / bare);
    figures.note("battle_16_ratio", fighting / bare);
    figures.note("islands_ratio", crowded / sailing);
    let [bare, ours] = interleaved(15, [&sail_256.baseline(), &sail_256.ours()]);
    figures.note("sail_256_ratio", ours / bare);
}

fn measure_large_fleets(figures: &mut Figures) {
    let hundred = Grid::new(100, 1, 0);
    let thousand = Grid::new(1000, 1, 0);
    let [bare_few, few, bare_many, many] = interleaved(
        7,
        [&hundred.baseline(), &hundred.ours(), &thousand.baseline(), &thousand.ours()],
    );
    figures.note("fleet_ratio", (many / few) / (bare_many / bare_few));
    let slices =
        (0..5).flat_map(|_| thousand.scene.slices(BUDGET)).map(|slice| slice.as_secs_f64());
    figures.note("slice_ratio", percentile(slices.collect(), 0.99) / BUDGET.as_secs_f64());
}

/// Bare rapier is timed too, to show what a second thread can give on this machine.
fn measure_threads(sail_16: &Grid, battle_16: &Grid, figures: &mut Figures) {
    let ours_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let scene = &battle_16.scene;
        move || {
            pool.install(|| black_box(scene.what_ifs(WHAT_IFS)));
        }
    };
    let bare = &sail_16.baseline();
    let bare_on = |threads| move || share_among(threads, bare);
    let [one, two, bare_one, bare_two] =
        interleaved(9, [&ours_on(1), &ours_on(2), &bare_on(1), &bare_on(2)]);
    figures.note("threads_speedup", one / two);
    figures.note("baseline_threads_speedup", bare_one / bare_two);
}

/// Runs a task [`WHAT_IFS`] times in all, on so many threads.
fn share_among(threads: usize, task: &(impl Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                for _ in 0..WHAT_IFS / threads {
                    task();
                }
            });
        }
    });
}

/// The median number of frames from a click until the forecast is whole.
fn frames_to_path(grid: &Grid) -> f64 {
    percentile((0..41).map(|_| grid.scene.slices(BUDGET).len() as f64).collect(), 0.5)
}

fn main() {
    let mut figures = Figures::default();
    let sail_16 = Grid::new(16, 1, 0);
    let battle_16 = Grid::new(16, 2, 0);
    // Memory comes first, before the large scenes raise the peak.
    measure_memory(&battle_16, &mut figures);
    measure_maps(&mut figures);
    measure_ring(&mut figures);
    measure_grids(&sail_16, &battle_16, &mut figures);
    measure_large_fleets(&mut figures);
    measure_threads(&sail_16, &battle_16, &mut figures);
    figures.note("frames_to_path_8", frames_to_path(&Grid::new(8, 2, 0)));
    figures.note("frames_to_path_16", frames_to_path(&battle_16));

    if std::env::args().any(|word| word == "--json") {
        println!("{}", Value::Object(figures.0));
    } else {
        for (key, value) in &figures.0 {
            println!("{key:30} {value}");
        }
    }
}
