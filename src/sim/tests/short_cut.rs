//! Coasting without the engine changes nothing: each turn is played with the short cut and without.

use super::*;
use crate::geometry::Pose;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeSet;

/// What two plays of the same turns had in common, to show that the comparison was not empty.
#[derive(Debug, Default)]
struct Agreed {
    free_ticks: usize,
    first_contacts: usize,
    touches: usize,
    hits: usize,
}

/// A touch between two things, or a shot's hit or graze, without its place or its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Gist {
    Touch([Thing; 2]),
    Hit { shot: u32, by: Thing, target: Thing },
}

impl Gist {
    fn is_touch(self) -> bool {
        matches!(self, Self::Touch(_))
    }
}

fn gists_of_last_tick(turn: &Turn) -> BTreeSet<Gist> {
    let gist = |event: &Event| match event.what {
        EventKind::Touch { between } => Some(Gist::Touch(between)),
        EventKind::Hit { shot, by, target, .. } | EventKind::Graze { shot, by, thing: target } => {
            Some(Gist::Hit { shot, by, target })
        }
        _ => None,
    };
    turn.events().iter().filter(|event| event.tick == turn.now()).filter_map(gist).collect()
}

/// The things that a cable, a grapnel or a taut rope is pulling.
fn pulled_things(turn: &Turn) -> Vec<Thing> {
    let scenario = &turn.stage.scenario;
    let mut pulled = Vec::new();
    for id in scenario.ship_ids() {
        let Condition { cable, grapnel, .. } = turn.state.ship(id).condition;
        if cable.is_some_and(|cable| cable.snubbed) {
            pulled.push(Thing::Ship(id));
        }
        if let Some(line) = grapnel {
            pulled.extend([Thing::Ship(id), Thing::Ship(line.to)]);
        }
    }
    for joint in &scenario.joints {
        let [from, to] = joint.ends.map(|(thing, at)| turn.kinetics(thing).pose.to_map(at));
        if joint.rope.is_some_and(|length| from.distance(to) > length - 0.01) {
            pulled.extend(joint.things());
        }
    }
    pulled
}

/// Compares up to the first contact, and a thing on a rope until that is taut. From then on, the
/// last bit of a place tells.
fn compare(game: &Game, orders: &Orders, agreed: &mut Agreed, case: &str) {
    let stages = [game.stage.clone(), game.stage.without_short_cut()];
    let [mut quick, mut whole] = stages.map(|stage| Turn::begin(&stage, game.snapshot(), orders));
    let place = |turn: &Turn, thing| {
        let Pose { position, forward } = turn.kinetics(thing).pose;
        [position, position + forward * 10.0]
    };
    let mut pulled = BTreeSet::<Thing>::new();
    let mut owed = BTreeSet::new();
    while quick.now() < Tick::LAST {
        quick.tick();
        whole.tick();
        let case = format!("{case}, {:?}", quick.now());
        let [ours, theirs] = [&quick, &whole].map(|turn| {
            turn.contacts().iter().map(|contact| contact.between).collect::<BTreeSet<_>>()
        });
        if quick.now() == Tick(1) && ours.union(&theirs).next().is_some() {
            // It began in contact.
            return;
        }
        assert_eq!(ours, theirs, "{case}");
        if !ours.is_empty() {
            agreed.first_contacts += 1;
            return;
        }
        for (thing, _) in quick.state.motions().filter(|(thing, _)| !pulled.contains(thing)) {
            for (ours, theirs) in place(&quick, thing).into_iter().zip(place(&whole, thing)) {
                assert!(ours.distance(theirs) < 0.01, "{case}: {thing:?} at {ours}, not {theirs} ");
            }
        }
        pulled.extend(pulled_things(&whole));
        let ours = gists_of_last_tick(&quick);
        let theirs = gists_of_last_tick(&whole);
        // A touch by a rounding's breadth may come one tick later in either.
        let apart = &ours ^ &theirs;
        assert!(
            owed.is_subset(&apart) && apart.iter().all(|gist| gist.is_touch()),
            "{case}: {owed:?} {apart:?}"
        );
        owed = &apart - &owed;
        agreed.free_ticks += 1;
        agreed.touches += ours.iter().filter(|gist| gist.is_touch()).count();
        agreed.hits += ours.iter().filter(|gist| !gist.is_touch()).count();
    }
}

/// One thing in each cell of a grid, of every kind, near the origin or kilometres from it.
fn scatter(seed: u64) -> (Game, Pcg32) {
    let mut random = Pcg32::seed_from_u64(seed);
    let origin = Vec2::splat(if seed.is_multiple_of(3) { 5000.0 } else { 60.0 });
    let mut ships = Vec::new();
    let mut bodies = Vec::new();
    let mut islands = Vec::new();
    let mut joints = Vec::new();
    for cell in 0..25_u8 {
        let at = origin + vec2((cell % 5).into(), (cell / 5).into()) * 75.0;
        let id = format!("t{cell}");
        let heading = random.random_range(0.0..360.0);
        let way = Heading::from_degrees(heading).direction();
        let spin = random.random_range(-200.0..200.0);
        let moving = |motion, speed: f32, shapes| {
            with(
                body(&id, motion, at.into(), (way * speed).into(), shapes),
                json!({"spin_deg": spin}),
            )
        };
        let field = |role: Value| json!([with(slab(70.0, 0.2 + heading / 8.0), role)]);
        let lopsided = json!([slab(16.0, 2.0), {"circle": {"radius": 3, "center": [9, 0]}}]);
        // The first two cells always hold a ship, one for each team.
        let kind = if cell < 2 { 0 } else { random.random_range(0..12) };
        match kind {
            0..3 => {
                let ship = ship(&id, CLASSES[usize::from(cell % 3)], at.into(), heading, 12.0);
                ships.push(with(ship, json!({"team": if cell % 2 == 0 { "red" } else { "blue" }})));
            }
            3 => bodies.push(moving("dynamic", 12.0, lopsided)),
            4 => bodies.push(moving(
                "dynamic",
                random.random_range(25.0..150.0),
                json!([circle(0.5)]),
            )),
            5 => bodies.push(moving("kinematic", 9.0, lopsided)),
            6 => {
                bodies.push(moving("dynamic", 6.0, json!([slab(4.0, 3.0)])));
                joints.push(json!({"kind": "rope", "between": [id, "land"], "at": at + 1.0, "to": at, "length": 9}));
            }
            7 => {
                bodies.push(moving("dynamic", (cell % 2).into(), json!([slab(20.0, 2.0)])));
                joints.push(
                    json!({"kind": "hinge", "between": [id, "land"], "at": at + vec2(10.0, 0.0)}),
                );
            }
            8 => bodies.push(moving("kinematic", 5.0, field(json!({"role": "sensor"})))),
            9 => bodies.push(moving(
                "kinematic",
                1.0,
                field(json!({"role": "fluid", "current": [3, 1]})),
            )),
            10 => bodies.push(body(&id, "static", at.into(), [0.0; 2], json!([slab(0.3, 30.0)]))),
            _ => islands.push(json!({"outline": [at, at + way * 20.0, at + way.perp() * 14.0]})),
        }
    }
    let map = json!({"size": origin + 400.0, "ships": ships, "bodies": bodies, "islands": islands, "joints": joints});
    (game(map), random)
}

#[test]
fn free_paths_first_contacts_touches_and_hits_are_those_of_the_engine_alone() {
    let mut agreed = Agreed::default();
    for seed in 40..120 {
        let (mut game, mut random) = if seed % 8 == 7 { crowd(seed) } else { scatter(seed) };
        for turn in 0..3 {
            let orders = random_orders(&game, &mut random);
            compare(&game, &orders, &mut agreed, &format!("seed {seed}, turn {turn}"));
            game.advance(orders);
        }
    }
    let Agreed { free_ticks, first_contacts, touches, hits } = agreed;
    assert!(free_ticks > 5000 && first_contacts > 50 && touches > 10 && hits > 30, "{agreed:?}");
}
