//! The rules, each shown in a small scene.

mod bodies;
mod colliders;
mod filters;
mod sailing;
mod shores;

use super::*;
use crate::content::Thing;
use crate::game::Game;
use crate::geometry::{Heading, Motion, Vec2, vec2};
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
        Happening::Collision { between, .. } => Some(between),
        _ => None,
    };
    logs.iter().flat_map(|log| &log.events).filter_map(pair).collect()
}

fn touches(logs: &[TurnLog]) -> usize {
    logs.iter()
        .flat_map(|log| &log.events)
        .filter(|e| matches!(e.what, Happening::Touch { .. }))
        .count()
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
