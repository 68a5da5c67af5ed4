//! Fire aboard: the smoke and flames of a ship that is badly hurt, and of anything that is set alight.

use super::blasts::LEAST_LENGTH;
use super::particles::{Effect, FIRELIGHT, SOOT, drift};
use super::render_state::ShipView;
use super::sprite_sheet::Sprite;
use super::sprites::Sprites;
use crate::app::easing::{ramp, stage};
use crate::geometry::{Pose, vec2};
use crate::scenario::Thing;

/// A ship begins to smoke once she has lost this share of her hull.
const SMOKES_AT: f32 = 0.45;

/// The fire in a ship that is burning or badly hurt, and how fierce it is, from 0 to 1. It goes out as she
/// sinks.
fn fire_aboard(sprites: &Sprites<'_>, ship: ShipView) -> Option<(Effect, f32)> {
    let pen = sprites.pen;
    let is_alight = ship.condition.burning.is_some();
    let heat_afloat = if is_alight { 1.0 } else { stage(ship.condition.hull_lost, SMOKES_AT, 1.0) };
    let heat = heat_afloat * ramp(ship.settled, 0.5, 0.0);
    // The fire is seeded by her id and not her position, so it keeps its shape as she moves.
    let fire = Effect::new(vec2(ship.id.0 as f32, 0.0), pen.clock.seconds);
    let place = ship.pose.to_map(vec2(0.0, 0.12 * pen.scenario.ship(ship.id).class.length));
    (heat > 0.0).then_some((fire.moved_to(place), heat))
}

/// Draws the smoke that trails from a ship that is badly hurt.
pub fn smoke(sprites: &mut Sprites<'_>, ship: ShipView) {
    let Some((fire, heat)) = fire_aboard(sprites, ship) else { return };
    let count = sprites.afford(6);
    for index in 0..count {
        let life = (0.25 * fire.age + f32::from(index) / f32::from(count)).fract();
        let way = drift(sprites.pen.wind) * 6.0 + fire.part(index, 0.0).scatter() * 4.0;
        let opacity = 0.85 * heat.sqrt() * ramp(life, 0.0, 0.1) * ramp(life, 1.0, 0.2);
        let (radius, tint) = (5.0 + 7.0 * life, SOOT.gamma_multiply(opacity));
        sprites.round(Sprite::Wisp, fire.at + way * life, radius, f32::from(index) + life, tint);
    }
}

/// Draws a ship or a fort that has been set on fire. It blazes from end to end, as no other does,
/// but low enough for its hull and its neighbours' to be seen.
pub fn blaze(sprites: &mut Sprites<'_>, thing: Thing, pose: Pose) {
    const TONGUES: u8 = 5;
    let pen = sprites.pen;
    let length = thing.ship().map_or(LEAST_LENGTH, |id| pen.scenario.ship(id).class.length);
    let seed = thing.ship().map_or(pose.position, |id| vec2(id.0 as f32, 1.0));
    let fire = Effect::new(seed, pen.clock.seconds);
    let glow = sprites.at_least(0.8 * length, 16.0);
    sprites.round(Sprite::Glow, pose.position, glow, 0.0, FIRELIGHT.gamma_multiply(0.6));
    for index in 0..TONGUES {
        let tongue = fire.part(index, 0.0);
        let aft = 0.75 * f32::from(index) / f32::from(TONGUES - 1) - 0.35;
        let place = pose.to_map(vec2(0.08 * tongue.scatter().x, aft) * length);
        let height = sprites.at_least(0.26 * length, 10.0) * (0.7 + 0.5 * tongue.chance(3));
        tongue.moved_to(place).flame(sprites, height);
    }
}

/// Draws flames on a ship that is nearly gone.
pub fn flames(sprites: &mut Sprites<'_>, ship: ShipView) {
    let Some((fire, heat)) = fire_aboard(sprites, ship) else { return };
    for index in 0..3 {
        let tongue = fire.part(index, 0.0);
        let place = fire.at + ship.pose.turn(tongue.scatter() * vec2(1.4, 5.5));
        let lit_at = 0.35 + 0.2 * f32::from(index);
        tongue.moved_to(place).flame(sprites, 6.0 * ramp(heat, lit_at, lit_at + 0.1));
    }
}
