//! What flies up where shot lands, and where hulls meet each other or the shore.

use super::particles::{Debris, Effect, SPLIT_WOOD, drift};
use super::sail::CANVAS;
use super::sprite_sheet::Sprite;
use super::sprites::{Sprites, UP};
use crate::geometry::{Vec2, vec2};
use crate::rules::Load;
use crate::scenario::Thing;
use crate::sim::Wound;
use egui::Color32;

const DUST: Color32 = Color32::from_rgba_premultiplied(0x68, 0x58, 0x44, 0x74);
const SAND: Color32 = Color32::from_rgb(0xdc, 0xc0, 0x84);
const STONE: Color32 = Color32::from_rgb(0xa8, 0xa4, 0x9c);
const ROPE: Color32 = Color32::from_rgb(0x4a, 0x34, 0x20);

const SPLINTERS: Debris = Debris {
    sprite: Sprite::Sliver,
    tint: SPLIT_WOOD,
    count: 6,
    size: vec2(7.0, 1.5),
    thrown: Vec2::ZERO,
    spread: 13.0,
    seconds: 1.1,
};

/// `way` is the unit vector along which the shot was flying.
pub fn hit(
    sprites: &mut Sprites<'_>,
    effect: Effect,
    way: Vec2,
    on: Thing,
    load: Load,
    wound: Wound,
) {
    match (on, load) {
        (Thing::Edge, _) => {}
        (Thing::Land, _) => dirt(sprites, effect, way * 6.0, 5.0),
        (Thing::Body(_), _) => {
            effect.puff(sprites, -way * 3.0, 5.0, STONE);
            effect.throw(sprites, Debris { tint: STONE, size: vec2(2.2, 1.6), ..SPLINTERS });
            effect.flash(sprites, 4.0);
        }
        (Thing::Ship(_), Load::Chain) => rags(sprites, effect, way * 30.0, 4),
        (Thing::Ship(_), Load::Grape) => spatter(sprites, effect, way),
        (Thing::Ship(_), Load::Round) if wound == Wound::Aloft => {
            rags(sprites, effect, way * 24.0, 3);
        }
        (Thing::Ship(_), Load::Round) if wound.is_rake() => {
            // The ball goes the length of her deck, and breaks something all the way.
            for (index, metres) in [(1, 10.0), (2, 20.0)] {
                let further = effect.part(index, metres / 140.0).moved_to(effect.at + way * metres);
                further.flash(sprites, 4.5);
            }
            dust(sprites, effect, way * 22.0, 7.0);
            effect.throw(
                sprites,
                Debris { count: 12, thrown: way * 66.0, spread: 14.0, ..SPLINTERS },
            );
            effect.flash(sprites, 10.0);
        }
        (Thing::Ship(_), Load::Round) => {
            dust(sprites, effect, way * 12.0, 6.0);
            effect.throw(sprites, Debris { thrown: way * 36.0, ..SPLINTERS });
            effect.flash(sprites, 8.0);
        }
    }
}

/// Throws torn canvas, which the wind takes, and ends of rope.
pub fn rags(sprites: &mut Sprites<'_>, effect: Effect, thrown: Vec2, count: u8) {
    let rope = Debris { tint: ROPE, count, size: vec2(6.0, 0.6), thrown, ..SPLINTERS };
    effect.part(1, 0.0).throw(sprites, Debris { count: count / 2, ..rope });
    let thrown = thrown + drift(sprites.pen.wind) * 2.5;
    let size = vec2(7.5, 5.0);
    effect.throw(
        sprites,
        Debris { sprite: Sprite::Rag, tint: CANVAS, size, thrown, seconds: 1.9, ..rope },
    );
}

/// Grape strikes all over a deck, in a quick patter.
fn spatter(sprites: &mut Sprites<'_>, effect: Effect, way: Vec2) {
    let chips =
        Debris { count: 6, size: vec2(1.4, 1.0), thrown: way * 10.0, seconds: 0.7, ..SPLINTERS };
    effect.throw(sprites, chips);
    for index in 0..sprites.afford(7) {
        let pellet = effect.part(index, 0.3 * effect.chance(index));
        pellet.moved_to(effect.at + way * 4.0 + pellet.scatter() * 6.0).flash(sprites, 2.8);
    }
}

fn dust(sprites: &mut Sprites<'_>, effect: Effect, thrown: Vec2, radius: f32) {
    if !sprites.pen.clock.low_quality {
        effect.puff(sprites, thrown + effect.scatter() * radius, radius, DUST);
    }
}

fn dirt(sprites: &mut Sprites<'_>, effect: Effect, thrown: Vec2, radius: f32) {
    effect.puff(sprites, thrown * 0.5, radius, SAND);
    let clods =
        Debris { tint: ROPE, size: vec2(1.6, 1.3), thrown, spread: 1.5 * radius, ..SPLINTERS };
    effect.throw(sprites, clods);
}

/// A shot meets the water at this `velocity`, as a share of that with which it left the gun. The
/// faster it is, the taller its splash, which leans the way that it was going.
pub fn miss(sprites: &mut Sprites<'_>, effect: Effect, velocity: Vec2, load: Load) {
    if load == Load::Grape {
        for index in 0..sprites.afford(4) {
            let pellet = effect.part(index, 0.15 * effect.chance(index));
            pellet.moved_to(effect.at + pellet.scatter() * 6.0).plume(sprites, UP * 6.0, 2.4);
        }
        return;
    }
    let force = velocity.length().min(1.0);
    let effect = effect.moved_to(effect.at + effect.scatter() * 2.5);
    effect.plume(sprites, UP * (5.0 + 26.0 * force) + velocity * 3.0, 3.5 + 5.0 * force);
}

/// Two things meet at so many m/s. A ship that meets the land throws up sand and surf.
pub fn collision(sprites: &mut Sprites<'_>, effect: Effect, between: [Thing; 2], speed: f32) {
    let force = speed.min(14.0);
    for index in 0..3 {
        let surf = effect.part(index, 0.06 * f32::from(index));
        surf.moved_to(effect.at + surf.scatter() * 5.0).plume(
            sprites,
            UP * (6.0 + 1.6 * force),
            3.0 + 0.7 * force,
        );
    }
    let mut planks =
        Debris { size: vec2(5.5, 1.5), spread: 2.0 * force, seconds: 1.6, ..SPLINTERS };
    if between.contains(&Thing::Land) {
        dirt(sprites, effect, Vec2::ZERO, 4.0 + force);
        planks.count = (0.5 * force) as u8;
    } else {
        dust(sprites, effect, Vec2::ZERO, 0.8 * force);
        planks.count = (1.6 * force) as u8;
    }
    if between.iter().any(|thing| thing.ship().is_some()) {
        effect.throw(sprites, planks);
    }
}

/// A rope parts, or an iron bites into a rail.
pub fn snap(sprites: &mut Sprites<'_>, effect: Effect) {
    effect.throw(sprites, Debris { count: 5, size: vec2(2.5, 0.8), seconds: 0.7, ..SPLINTERS });
}
