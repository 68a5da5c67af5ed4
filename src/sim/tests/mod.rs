//! The rules, each shown in a small scene.

mod absent;
mod anchors;
mod arrivals;
mod boarding;
mod bodies;
mod classes;
mod colliders;
mod consequences;
mod contacts;
mod decisions;
mod effects;
mod filters;
mod forts;
mod goals;
mod gunnery;
mod joints;
mod map_orders;
mod moorings;
mod officer_pairs;
mod orders;
mod portable;
mod sailing;
mod second_aims;
mod shores;
mod short_cut;
mod slow_and_far;

use super::*;
use crate::game::Game;
use crate::geometry::{Heading, Motion, Vec2, vec2};
use crate::scenario::{ShipId, TeamId, Thing};
use crate::scenes::*;
use serde_json::{Value, json};

fn motion(game: &Game) -> Motion {
    game.snapshot().ship(FIRST).motion
}

fn steer(degrees: f32) -> Orders {
    order(FIRST, Course::Steer(Heading::from_degrees(degrees)))
}

fn sail_to(point: Vec2) -> Orders {
    order(FIRST, Course::sail_to(point))
}

fn collisions(logs: &[TurnLog]) -> Vec<[Thing; 2]> {
    let pair = |event: &Event| match event.what {
        EventKind::Collision { between, .. } => Some(between),
        _ => None,
    };
    logs.iter().flat_map(|log| &log.events).filter_map(pair).collect()
}

fn count(logs: &[TurnLog], test: impl Fn(&EventKind) -> bool) -> usize {
    logs.iter().flat_map(|log| &log.events).filter(|event| test(&event.what)).count()
}

fn touches(logs: &[TurnLog]) -> usize {
    count(logs, |what| matches!(what, EventKind::Touch { .. }))
}

fn condition(game: &Game, id: ShipId) -> Condition {
    game.snapshot().ship(id).condition
}

/// Our sloop at (500, 500) heading north, an enemy sloop, and these keys added to the map.
fn duel(place: [f32; 2], heading: f32, speed: f32, changes: Value) -> Game {
    let enemy = with(ship("b", "sloop", place, heading, speed), json!({"team": "blue"}));
    game(with(json!({"ships": [ship("a", "sloop", [500.0, 500.0], 0.0, 0.0), enemy]}), changes))
}

/// This order for the first ship, while any second holds her fire.
fn fire(order: Fire) -> Orders {
    let mut orders = Orders::default();
    orders.give(FIRST, Order::Fire(order));
    orders.give(SECOND, Order::Fire(Fire::Hold));
    orders
}

/// These orders for the first ship, while any second holds her fire.
fn ordering(given: &[Order]) -> Orders {
    let mut orders = at_will();
    orders.give_all(FIRST, given.iter().cloned());
    orders
}

fn enemy(id: &str, class: &str, place: [f32; 2], heading: f32, speed: f32) -> Value {
    with(ship(id, class, place, heading, speed), json!({"team": "blue"}))
}

fn events(logs: &[TurnLog]) -> impl Iterator<Item = EventKind> {
    logs.iter().flat_map(|log| &log.events).map(|event| event.what)
}

/// How the match ends, if these are its only orders.
fn fought_out(game: &mut Game, mut orders: Orders) -> Outcome {
    loop {
        if let Some(outcome) = game.advance(std::mem::take(&mut orders)).end.outcome() {
            return outcome;
        }
    }
}

fn at_will() -> Orders {
    fire(Fire::Auto)
}

fn motion_of(game: &Game, id: &str) -> Motion {
    game.snapshot().motion(game.scenario().find_thing(id).unwrap(), game.scenario())
}

/// These bodies in open water, with one ship far out of their way.
fn sea_of(bodies: Value) -> Game {
    game(json!({"ships": [ship("a", "sloop", [1900.0, 1900.0], 0.0, 0.0)], "bodies": bodies}))
}

/// A dynamic body at (100, 500) that heads east, and that the water does not slow.
fn runner(speed: f32, shape: Value) -> Value {
    with(
        body("runner", "dynamic", [100.0, 500.0], [speed, 0.0], json!([shape])),
        json!({"drag": 0}),
    )
}

/// A static body at (120, 500).
fn obstacle(shapes: Value) -> Value {
    body("obstacle", "static", [120.0, 500.0], [0.0; 2], shapes)
}

/// How the body with this id moves after some turns without orders.
fn after(mut game: Game, turns: usize, id: &str) -> Motion {
    play(&mut game, Orders::default(), turns);
    motion_of(&game, id)
}
