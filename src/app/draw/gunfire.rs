//! The flame of the guns, and the arcs that they cover.

use super::particles::{Effect, FIRELIGHT, POWDER_SMOKE};
use super::pen::Pen;
use super::render_state::Playing;
use super::ripple::{Gun, Ripple};
use super::sprite_sheet::Sprite;
use super::sprites::{Sprites, UP};
use crate::app::easing::{ramp, slowing};
use crate::geometry::{Heading, Pose};
use crate::rules::Load;
use crate::scenario::ShipId;
use crate::sim::Side;
use egui::Color32;

/// A gun's flame lasts for this many seconds, and is about this many metres long.
const FLAME_SECONDS: f32 = 0.17;
const FLAME_METRES: f32 = 21.0;

/// Draws the flame of each gun that has just fired, and the first of its smoke.
pub fn flames(sprites: &mut Sprites<'_>, turn: Playing<'_>, ripple: &Ripple) {
    let scenario = sprites.pen.scenario;
    let firing = |gun: Gun| {
        let muzzle = ripple.muzzle(gun, gun.fires, turn.tracks, scenario);
        Effect::new(muzzle, turn.seconds - gun.fires)
    };
    if !sprites.pen.clock.low_quality {
        for &gun in &ripple.guns {
            firing(gun).part(0, 0.05).puff(sprites, ripple.aim * 8.0, 5.0, POWDER_SMOKE);
        }
    }
    for &gun in &ripple.guns {
        let effect = firing(gun);
        let Some(life) = effect.life(FLAME_SECONDS) else { continue };
        let muzzle = ripple.muzzle(gun, turn.seconds, turn.tracks, scenario);
        let length =
            FLAME_METRES * (0.7 + 0.55 * effect.chance(0)) * (0.55 + 0.45 * slowing(life, 4));
        let way = (ripple.aim + effect.scatter() * 0.16) * length;
        let ends = [muzzle + way * 0.4 * life * life, muzzle + way];
        let tint = Color32::WHITE.gamma_multiply(ramp(life, 1.0, 0.55));
        sprites.between(Sprite::Flame, ends, 0.34 * length, tint);
    }
}

/// Draws the light of a broadside, which runs aft over the water with the guns.
pub fn light_on_water(sprites: &mut Sprites<'_>, turn: Playing<'_>, ripple: &Ripple) {
    let Some(&gun) = ripple.guns.iter().rfind(|gun| gun.fires <= turn.seconds) else { return };
    let muzzle = ripple.muzzle(gun, turn.seconds, turn.tracks, sprites.pen.scenario);
    let light =
        FIRELIGHT.gamma_multiply(0.8 * ramp(turn.seconds - gun.fires, 1.4 * FLAME_SECONDS, 0.0));
    let radius = if sprites.pen.clock.low_quality { 17.0 } else { 28.0 };
    sprites.round(Sprite::Glow, muzzle + ripple.aim * 10.0, radius, 0.0, light);
}

/// A mortar fires straight up, and blows a ring of smoke.
pub fn mortar(sprites: &mut Sprites<'_>, effect: Effect) {
    effect.ring(sprites, 13.0, 1.1, POWDER_SMOKE);
    effect.puff(sprites, UP * 16.0, 7.0, POWDER_SMOKE);
    if let Some(life) = effect.life(1.5 * FLAME_SECONDS) {
        let tint = Color32::WHITE.gamma_multiply(ramp(life, 1.0, 0.4));
        sprites.between(Sprite::Flame, [effect.at, effect.at + UP * 26.0], 10.0, tint);
    }
    effect.flash(sprites, 9.0);
}

/// Shades the water that one side of a ship covers. It fades towards its rim, where guns do least.
/// Its edge is broken if her place is a guess.
pub fn arc(pen: &Pen<'_>, id: ShipId, pose: Pose, (side, load): (Side, Load), colour: Color32) {
    const STEPS: u32 = 10;
    let class = &pen.scenario.ship(id).class;
    let middle = Heading::along(side.outward(pose));
    let range = pen.scenario.rules.choices.range(load, class.range);
    let mut fan = egui::Mesh::default();
    fan.colored_vertex(pen.at(pose.position), colour);
    for step in 0..=STEPS {
        let degrees = class.arc_deg * (2.0 * step as f32 / STEPS as f32 - 1.0);
        let rim = pose.position + middle.turned(degrees).direction() * range;
        fan.colored_vertex(pen.at(rim), colour.gamma_multiply(0.35));
    }
    for step in 1..=STEPS {
        fan.add_triangle(0, step, step + 1);
    }
    // An edge tells the arc from a change in the water.
    let mut edge: Vec<_> = fan.vertices.iter().map(|vertex| vertex.pos).collect();
    pen.painter.add(fan);
    let stroke = (1.0, colour.gamma_multiply(1.3));
    if pen.doubts.is_sealed(id.into()) {
        edge.push(edge[0]);
        pen.painter.extend(egui::Shape::dashed_line(&edge, stroke, 6.0, 6.0));
    } else {
        pen.painter.add(egui::Shape::closed_line(edge, stroke));
    }
}
