//! What every effect is built from: its place and age, its chance, and things that fly from it.

use super::sprite_sheet::Sprite;
use super::sprites::{Sprites, UP};
use crate::app::chance::random_at;
use crate::app::easing::{ramp, slowing};
use crate::geometry::{Vec2, vec2};
use crate::map::Wind;
use egui::Color32;
use std::f32::consts::{PI, TAU};

pub const POWDER_SMOKE: Color32 = Color32::from_rgb(0xfb, 0xf7, 0xee);
pub const SOOT: Color32 = Color32::from_rgb(0x3c, 0x36, 0x34);
pub const SPLIT_WOOD: Color32 = Color32::from_rgb(0xff, 0xd2, 0x8a);
/// Firelight is brighter than its opacity, so it adds to what lies under it.
pub const FIRELIGHT: Color32 = Color32::from_rgba_premultiplied(0xff, 0x98, 0x28, 0x8c);
/// A fire aboard is redder than the flame of a gun, and adds its light to other flames.
const BLAZE: Color32 = Color32::from_rgba_premultiplied(0xff, 0xc4, 0x8c, 0xd8);

/// The velocity at which a wind carries smoke, in m/s.
pub fn drift(wind: Wind) -> Vec2 {
    wind.downwind() * wind.speed.min(15.0) * 0.55
}

/// Something that began at a place, so many seconds ago.
#[derive(Clone, Copy)]
pub struct Effect {
    pub at: Vec2,
    pub age: f32,
    /// Effects with the same seed scatter alike.
    seed: Vec2,
}

/// Pieces that are thrown out, tumble through the air, and fade where they fall.
#[derive(Clone, Copy)]
pub struct Debris {
    pub sprite: Sprite,
    pub tint: Color32,
    pub count: u8,
    /// The length and the width of the largest piece, in metres.
    pub size: Vec2,
    /// The metres by which the farthest piece is carried along.
    pub thrown: Vec2,
    /// The metres by which pieces stray from that, in any direction.
    pub spread: f32,
    pub seconds: f32,
}

impl Effect {
    pub fn new(at: Vec2, age: f32) -> Self {
        Self { at, age, seed: at }
    }

    /// The same effect, carried to another place.
    pub fn moved_to(self, at: Vec2) -> Self {
        Self { at, ..self }
    }

    /// One part of the effect, which has chances of its own and begins so many seconds late.
    pub fn part(self, index: u8, late: f32) -> Self {
        let seed = self.seed + vec2(1.37 * f32::from(index), 0.61);
        Self { age: self.age - late, seed, ..self }
    }

    /// Runs from 0 to 1 over the effect's first `seconds`, and is `None` before and after them.
    pub fn life(self, seconds: f32) -> Option<f32> {
        (0.0..seconds).contains(&self.age).then(|| self.age / seconds)
    }

    /// A number from 0 to 1 that is always the same for one question about one effect.
    pub fn chance(self, question: u8) -> f32 {
        random_at(self.seed + vec2(0.0, 17.0 * f32::from(question)))
    }

    /// A vector of up to unit length that is always the same for one effect.
    pub fn scatter(self) -> Vec2 {
        Vec2::from_angle(self.chance(10) * TAU) * (0.3 + 0.7 * self.chance(11))
    }

    pub fn throw(self, sprites: &mut Sprites<'_>, debris: Debris) {
        let Some(life) = self.life(debris.seconds) else { return };
        let opacity = ramp(life, 1.0, 0.7);
        for index in 0..sprites.afford(debris.count) {
            let piece = self.part(index, 0.0);
            let flight = (life / (0.55 + 0.3 * piece.chance(0))).min(1.0);
            let flown = slowing(flight, 3);
            let way =
                debris.thrown * (0.3 + 0.7 * piece.chance(1)) + piece.scatter() * debris.spread;
            let height = 0.12 * way.length() * (PI * flight).sin();
            let centre = self.at + way * flown + UP * height;
            let size = debris.size * (0.4 + 0.6 * piece.chance(2));
            let tint = debris
                .tint
                .lerp_to_gamma(SOOT, 0.6 * piece.chance(4).powi(3))
                .gamma_multiply(opacity);
            let turn = way.to_angle() + 14.0 * (piece.chance(3) - 0.5) * flown;
            let half = Vec2::from_angle(turn) * sprites.at_least(size.x, 4.0) / 2.0;
            let width = sprites.at_least(size.y, 2.0);
            sprites.between(debris.sprite, [centre - half, centre + half], width, tint);
        }
    }

    /// Draws an instant's spiky flash.
    pub fn flash(self, sprites: &mut Sprites<'_>, radius: f32) {
        let Some(life) = self.life(0.16) else { return };
        let tint = Color32::WHITE.gamma_multiply(ramp(life, 1.0, 0.5));
        let radius = radius * (0.6 + 0.4 * slowing(life, 3)) * (0.6 + 0.6 * self.chance(1));
        sprites.round(Sprite::Star, self.at, radius, self.chance(0) * TAU, tint);
    }

    /// Draws a flickering flame of about this height, which leans with the wind.
    pub fn flame(self, sprites: &mut Sprites<'_>, height: f32) {
        let beat = self.age * (11.0 + 6.0 * self.chance(0)) + TAU * self.chance(1);
        let lean =
            drift(sprites.pen.wind).clamp_length_max(4.0) * 0.09 + Vec2::X * 0.12 * beat.cos();
        let tip = self.at + (UP * 1.4 + lean) * height * (0.8 + 0.2 * (1.3 * beat).sin());
        sprites.between(Sprite::Flame, [self.at, tip], 0.5 * height, BLAZE);
    }

    /// Draws a puff that swells, moves by `thrown` and with the wind, and is soon gone.
    pub fn puff(self, sprites: &mut Sprites<'_>, thrown: Vec2, radius: f32, tint: Color32) {
        let Some(life) = self.life(0.7 + 0.05 * radius.min(20.0)) else { return };
        let swell = slowing(life, 4);
        let centre = self.at + thrown * swell + drift(sprites.pen.wind) * self.age;
        let turn = (self.chance(4) - 0.5) * (1.0 + life);
        let tint = tint.gamma_multiply(ramp(life, 1.0, 0.15));
        sprites.round(
            Sprite::smoke(self.chance(5)),
            centre,
            radius * (0.3 + 0.7 * swell),
            turn,
            tint,
        );
    }

    /// Draws a ring that spreads to this radius as it fades.
    pub fn ring(self, sprites: &mut Sprites<'_>, radius: f32, seconds: f32, tint: Color32) {
        let Some(life) = self.life(seconds) else { return };
        let radius = radius * (0.15 + 0.85 * slowing(life, 3));
        let tint = tint.gamma_multiply(ramp(life, 1.0, 0.1));
        sprites.round(Sprite::Ring, self.at, radius, self.chance(0) * TAU, tint);
    }

    /// Draws a column of water that leaps to `top`, hangs, and falls back.
    pub fn plume(self, sprites: &mut Sprites<'_>, top: Vec2, width: f32) {
        let Some(life) = self.life(0.55 + 0.025 * top.length().min(30.0)) else { return };
        let height = (PI * life.powf(0.55)).sin().max(0.0).sqrt() * (0.55 + 0.65 * self.chance(1));
        let askew = top.perp() * 0.7 * (self.chance(2) - 0.5);
        let lean = askew + drift(sprites.pen.wind) * 0.5 * self.age;
        let ends = [self.at, self.at + (top + lean) * height];
        let tint = Color32::WHITE.gamma_multiply(0.85 * ramp(life, 1.0, 0.4));
        sprites.between(Sprite::Plume, ends, width * (0.6 + 0.7 * life), tint);
    }
}
