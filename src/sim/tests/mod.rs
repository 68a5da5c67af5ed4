//! The rules, each shown in a small scene.

mod sailing;
mod shores;

use super::*;
use crate::content::Thing;
use crate::game::Game;
use crate::geometry::{Heading, Motion, Vec2, vec2};
use crate::scenes::*;
use serde_json::json;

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
    };
    logs.iter().flat_map(|log| &log.events).filter_map(pair).collect()
}
