//! What blows up: kegs, shells, and a ship or a fort that is lost.

use super::particles::{Debris, Effect, FIRELIGHT, SOOT, SPLIT_WOOD, drift};
use super::render_state::AFTERMATH;
use super::sprite_sheet::Sprite;
use super::sprites::{Sprites, UP};
use crate::app::easing::{ramp, slowing};
use crate::geometry::{Pose, Vec2, vec2};
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind, Feat};
use egui::Color32;
use std::f32::consts::TAU;

const DYING_FIRE: Color32 = Color32::from_rgb(0xc8, 0x58, 0x24);
const BLACK_SMOKE: Color32 = Color32::from_rgb(0x58, 0x52, 0x50);
/// A fort or a boat blows up, and a fort burns, as a ship of this many metres would.
pub const LEAST_LENGTH: f32 = 26.0;
/// The blasts that break a ship up. Each has its second, its place aft of her middle, and its
/// radius. The last two are in shares of her length.
pub const BREAKING_BLASTS: [(f32, f32, f32); 3] =
    [(0.0, 0.0, 0.6), (0.28, 0.3, 0.3), (0.55, -0.2, 0.3)];

/// How large a blast an event is, in metres: the reach of a charge, or the length of what is lost.
pub fn size(event: &Event, scenario: &Scenario) -> Option<f32> {
    match event.what {
        EventKind::Explosion { body } => Some(scenario.body(body).charge?.radius),
        EventKind::Burst { by } => Some(scenario.ship(by).class.mortar?.radius),
        EventKind::Effect {
            feat: Feat::BlownUp { radius } | Feat::SetOff { radius, .. }, ..
        } => Some(radius),
        EventKind::Wrecked { thing: Thing::Ship(id), .. } => {
            Some(scenario.ship(id).class.length.max(LEAST_LENGTH))
        }
        EventKind::Wrecked { .. } => Some(LEAST_LENGTH),
        _ => None,
    }
}

/// Draws what a blast does to the water: its light, and a wave that runs out to `reach`.
pub fn on_water(sprites: &mut Sprites<'_>, effect: Effect, reach: f32) {
    if let Some(life) = effect.life(0.6)
        && !sprites.pen.clock.low_quality
    {
        let light = FIRELIGHT.gamma_multiply(ramp(life, 1.0, 0.0));
        sprites.round(Sprite::Glow, effect.at, 1.2 * reach, 0.0, light);
    }
    effect.ring(sprites, 1.05 * reach, 0.9, Color32::WHITE.gamma_multiply(0.8));
}

/// A keg lies in the water, so it heaves up the sea, and its staves with it.
pub fn keg(sprites: &mut Sprites<'_>, effect: Effect, reach: f32) {
    for (index, lean) in [(0, -0.55), (1, 0.55), (2, 0.0)] {
        let top = (UP * (2.2 - f32::abs(lean)) + Vec2::X * lean) * reach;
        effect.part(index, 0.08).plume(sprites, top, 0.8 * reach);
    }
    fireball(sprites, effect, 0.55 * reach);
    effect.throw(sprites, timbers(10, 4.0, 1.3 * reach));
}

/// A shell bursts into hot iron, which flies as far as it does harm.
pub fn shell(sprites: &mut Sprites<'_>, effect: Effect, reach: f32) {
    effect.puff(sprites, UP * 0.4 * reach, 0.45 * reach, SOOT);
    fireball(sprites, effect, 0.5 * reach);
    sparks(sprites, effect, 20, reach);
}

/// A ship or a fort blows up, burns, and sends up a column of smoke. `pose` is where it lies now.
pub fn wreck(sprites: &mut Sprites<'_>, effect: Effect, pose: Pose, length: f32) {
    column(sprites, effect.moved_to(pose.position), length);
    let fires = sprites.afford((length / 4.0).min(14.0) as u8);
    for index in 0..fires {
        let fire = effect.part(index, 0.0);
        let aft = 0.8 * (f32::from(index) + fire.chance(2)) / f32::from(fires) - 0.4;
        let place = pose.to_map(vec2(0.1 * fire.scatter().x, aft) * length);
        // The sea puts out the fires amidships first.
        let doused = 1.1 + 2.2 * aft.abs();
        let blaze = ramp(effect.age, 0.1, 0.5) * ramp(effect.age, doused + 0.3, doused - 0.3);
        fire.moved_to(place).flame(sprites, (0.16 + 0.26 * fire.chance(3)) * length * blaze);
    }
    for (index, (late, aft, radius)) in (0..).zip(BREAKING_BLASTS) {
        let blast = effect.part(index, late);
        let place = pose.to_map(Vec2::Y * aft * length);
        fireball(sprites, blast.moved_to(place), radius * length);
        let count = (0.8 * radius * length).min(40.0) as u8;
        blast.throw(sprites, timbers(count, 2.0 + 0.22 * length, 2.6 * radius * length));
    }
    sparks(sprites, effect, 18, 1.3 * length);
}

fn timbers(count: u8, length: f32, spread: f32) -> Debris {
    Debris {
        sprite: Sprite::Sliver,
        tint: SPLIT_WOOD.lerp_to_gamma(SOOT, 0.25),
        count,
        size: vec2(length, 0.2 * length),
        thrown: Vec2::ZERO,
        spread,
        seconds: 2.2,
    }
}

/// Black smoke climbs from a wreck and leans with the wind. It is thin at its foot, so that she can
/// be seen to break up.
fn column(sprites: &mut Sprites<'_>, effect: Effect, length: f32) {
    const PUFF_SECONDS: f32 = 1.7;
    let count = sprites.afford(16);
    for index in 0..count {
        let late = (AFTERMATH - PUFF_SECONDS) * f32::from(index) / f32::from(count);
        let puff = effect.part(index, late);
        let Some(life) = puff.life(PUFF_SECONDS) else { continue };
        let climbed = (UP * 2.2 + puff.scatter() * 0.35) * length * life.powf(0.85);
        let centre = effect.at + climbed + drift(sprites.pen.wind) * 2.5 * puff.age * life;
        let colour = DYING_FIRE.lerp_to_gamma(BLACK_SMOKE, ramp(life, -0.1, 0.25));
        let colour = colour.lerp_to_gamma(SOOT, puff.chance(2));
        let tint = colour.gamma_multiply(0.9 * ramp(life, 0.0, 0.12) * ramp(life, 1.0, 0.5));
        let radius = length * (0.14 + 0.3 * life);
        sprites.round(Sprite::smoke(puff.chance(0)), centre, radius, puff.chance(1) - life, tint);
    }
}

/// Lumps of fire swell out, redden, and go dark.
fn fireball(sprites: &mut Sprites<'_>, effect: Effect, radius: f32) {
    let count = sprites.afford(7);
    for index in 0..count {
        let lump = effect.part(index, 0.0);
        let Some(life) = lump.life(0.45 + 0.25 * lump.chance(0)) else { continue };
        let swell = slowing(life, 5);
        // The last lump is the heart of the fire.
        let out = if index + 1 == count { Vec2::ZERO } else { lump.scatter() * 0.7 };
        let centre = effect.at + (out * swell + UP * 0.6 * life) * radius;
        let tint = Color32::WHITE.lerp_to_gamma(DYING_FIRE, ramp(life, 0.3, 0.7));
        let tint = tint.lerp_to_gamma(SOOT, ramp(life, 0.6, 1.0));
        let tint = tint.gamma_multiply(ramp(life, 1.0, 0.45));
        let size = radius * (0.25 + 0.45 * swell);
        sprites.round(Sprite::Fireball, centre, size, lump.chance(1) * TAU + life, tint);
    }
    effect.flash(sprites, 1.7 * radius);
}

fn sparks(sprites: &mut Sprites<'_>, effect: Effect, count: u8, reach: f32) {
    const HOT_IRON: Color32 = Color32::from_rgb(0xff, 0xd8, 0x70);
    let Some(life) = effect.life(0.6) else { return };
    let tint = HOT_IRON.gamma_multiply(ramp(life, 1.0, 0.5));
    for index in 0..sprites.afford(count) {
        let way = effect.part(index, 0.0).scatter();
        let way = way.midpoint(way.normalize_or_zero()) * reach;
        let ends = [life - 0.2, life].map(|then| effect.at + way * slowing(then, 3));
        sprites.between(Sprite::Streak, ends, sprites.at_least(1.2, 2.5), tint);
    }
}
