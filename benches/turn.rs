//! The cost of a previewed turn, against bare rapier2d stepping the same hulls, bodies and land.
//!
//! `cargo bench --bench turn -- --json` prints the figures as one object.

use dead_reckoning::internals::{BUDGET, Scene, settings};
use dead_reckoning::{Level, Match};
use glam::{Vec2, vec2};
use rapier2d::prelude::*;
use serde_json::{Map, Value, json};
use std::hint::black_box;
use std::time::Instant;

/// Metres between ships, whatever their number.
const SPACING: f32 = 70.0;

const SHIPPED: [&str; 4] = ["narrows", "harbour", "ice-gate", "hebrides"];

/// Ships under way on a grid, each bound across its neighbours' bows, with islets between them.
struct Sea {
    map: String,
    marks: Vec<[f32; 2]>,
    scene: Scene,
}

impl Sea {
    fn new(ships: usize, teams: usize, far_islands: usize) -> Self {
        let side = (ships as f32).sqrt().ceil() as usize;
        let cell = |index: usize, side: usize| vec2((index % side) as f32, (index / side) as f32);
        let place = |index| 100.0 + cell(index, side) * SPACING;
        let way = |index: usize| Vec2::from_angle(index as f32 * 2.4);
        let ship = |index: usize| {
            let class = ["sloop", "brig", "frigate"][index % 3];
            json!({"id": format!("s{index}"), "team": format!("t{}", index % teams), "class": class, "position": place(index),
                   "heading_deg": way(index).to_angle().to_degrees() + 90.0, "velocity": way(index) * 10.0})
        };
        let islet = |at: Vec2| json!({"outline": (0..12).map(|k| at + Vec2::from_angle((k as f32 * 30.0).to_radians()) * (7.0 + (k % 3) as f32)).collect::<Vec<_>>()});
        let near =
            (0..(side + 1) * (side + 1)).map(|index| islet(65.0 + cell(index, side + 1) * SPACING));
        let far =
            (0..far_islands).map(|index| islet(vec2(2600.0, 100.0) + cell(index, 100) * 60.0));
        let map = json!({"size": [9000, 6500], "ships": (0..ships).map(ship).collect::<Vec<_>>(), "islands": near.chain(far).collect::<Vec<_>>()}).to_string();
        let marks: Vec<_> = (0..ships)
            .map(|index| (place(index) + way(index).rotate(Vec2::from_angle(0.5)) * 120.0).into())
            .collect();
        Self { scene: Scene::new(&map, &marks), map, marks }
    }

    fn ours(&self) -> impl Fn() + '_ {
        || _ = black_box(self.scene.preview())
    }

    fn baseline(&self) -> impl Fn() + Sync {
        baseline(&self.scene, self.marks.clone())
    }
}

/// Bare rapier, with a force towards each ship's mark.
fn baseline(scene: &Scene, marks: Vec<[f32; 2]>) -> impl Fn() + Sync + use<> {
    let mut model = PhysicsWorld::new();
    let add = |(hull, position, heading, velocity)| {
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::new(position, heading))
            .linvel(velocity)
            .linear_damping(0.45)
            .can_sleep(false);
        model.insert(body, ColliderBuilder::convex_polyline(hull).unwrap().density(700.0)).0
    };
    let handles: Vec<_> = scene.hulls().map(add).collect();
    scene.furnish(&mut model, &handles);
    let PhysicsWorld { bodies, colliders, impulse_joints, .. } = model;
    move || {
        let (bodies, colliders) = (bodies.clone(), colliders.clone());
        let mut world = PhysicsWorld {
            gravity: Vec2::ZERO,
            integration_parameters: settings(),
            bodies,
            colliders,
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

/// Positions from the middle of three computer battles.
fn positions(map: &str) -> Vec<Scene> {
    let shares = [0.35, 0.5, 0.65];
    (1..=3).flat_map(|seed| shares.map(|share| Scene::of_battle(map, seed, share))).collect()
}

/// The median seconds of each task, run in turn so that the machine's moods fall on all alike.
fn interleaved<const N: usize>(rounds: usize, tasks: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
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

fn main() {
    let mut figures = Map::new();
    let mut note = |key: &str, value: Option<f64>| {
        _ = figures
            .insert(key.to_owned(), json!(value.map(|value| (value * 1000.0).round() / 1000.0)))
    };

    // Memory comes first, before the large scenes raise the peak.
    let (sail_16, battle_16) = (Sea::new(16, 1, 0), Sea::new(16, 2, 0));
    let mut game = Match::from_json(&battle_16.map).unwrap();
    while game.winner().is_none() && game.turns_played() < 20 {
        let [first, second] = ["t0", "t1"].map(|team| game.captain(team, Level::Easy, 0).unwrap());
        game.advance(&first.and(second)).unwrap();
    }
    note("match_16_peak_mb", memory("VmHWM:"));
    assert!(battle_16.scene.preview() > 50, "the battle scene fires");
    let before = memory("VmRSS:");
    (0..1000).for_each(|_| battle_16.ours()());
    note(
        "growth_over_1000_previews_mb",
        memory("VmRSS:").zip(before).map(|(after, before)| after - before),
    );

    let mut product = 1.0;
    for map in SHIPPED {
        let scenes = positions(map);
        assert!(scenes.iter().any(|scene| scene.preview() > 0), "they fire on {map}");
        let baselines: Vec<_> = scenes.iter().map(|scene| baseline(scene, scene.marks())).collect();
        let [bare, ours] = interleaved(
            41,
            [&|| baselines.iter().for_each(|step| step()), &|| {
                scenes.iter().for_each(|scene| _ = black_box(scene.preview()))
            }],
        );
        note(&format!("{}_ratio", map.replace('-', "_")), Some(ours / bare));
        product *= ours / bare;
        if map == "narrows" {
            let [ring] = interleaved(5, [&|| scenes.iter().for_each(Scene::ring)]);
            for (key, seconds) in [("narrows_ms", ours), ("ring_ms", ring)] {
                note(key, Some(seconds * 1e3 / scenes.len() as f64));
            }
        }
    }
    note("shipped_ratio", Some(product.powf(1.0 / SHIPPED.len() as f64)));

    let (islands, sail_256) = (Sea::new(16, 1, 10_000), Sea::new(256, 1, 0));
    let [bare, sailing, fighting, crowded] = interleaved(
        300,
        [&sail_16.baseline(), &sail_16.ours(), &battle_16.ours(), &islands.ours()],
    );
    note("sail_16_ms", Some(sailing * 1e3));
    note("sail_16_ratio", Some(sailing / bare));
    note("battle_16_ratio", Some(fighting / bare));
    note("islands_ratio", Some(crowded / sailing));
    let [bare, ours] = interleaved(15, [&sail_256.baseline(), &sail_256.ours()]);
    note("sail_256_ratio", Some(ours / bare));

    let (hundred, thousand) = (Sea::new(100, 1, 0), Sea::new(1000, 1, 0));
    let [bare_few, few, bare_many, many] = interleaved(
        7,
        [&hundred.baseline(), &hundred.ours(), &thousand.baseline(), &thousand.ours()],
    );
    note("fleet_ratio", Some((many / few) / (bare_many / bare_few)));
    let slices =
        (0..5).flat_map(|_| thousand.scene.slices(BUDGET)).map(|slice| slice.as_secs_f64());
    note("slice_ratio", Some(percentile(slices.collect(), 0.99) / BUDGET.as_secs_f64()));

    let on = |threads| {
        let (pool, scene) = (
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
            &battle_16.scene,
        );
        move || _ = pool.install(|| black_box(scene.what_ifs(64)))
    };
    // What this machine gives bare rapier on two threads, to judge ours by.
    let bare = sail_16.baseline();
    let bare_on = |threads| {
        let bare = &bare;
        move || {
            std::thread::scope(|scope| {
                (0..threads)
                    .for_each(|_| _ = scope.spawn(move || (0..64 / threads).for_each(|_| bare())))
            })
        }
    };
    let [one, two, bare_one, bare_two] = interleaved(9, [&on(1), &on(2), &bare_on(1), &bare_on(2)]);
    note("threads_speedup", Some(one / two));
    note("baseline_threads_speedup", Some(bare_one / bare_two));
    for (key, sea) in [("frames_to_path_8", &Sea::new(8, 2, 0)), ("frames_to_path_16", &battle_16)]
    {
        note(
            key,
            Some(percentile((0..41).map(|_| sea.scene.slices(BUDGET).len() as f64).collect(), 0.5)),
        );
    }

    if std::env::args().any(|word| word == "--json") {
        println!("{}", Value::Object(figures));
    } else {
        figures.iter().for_each(|(key, value)| println!("{key:30} {value}"));
    }
}
