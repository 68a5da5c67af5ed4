//! A ship's end. She lists, her masts topple, her back breaks and the halves go under. What is left
//! lies awash, and is as much in the way as she was.

use super::brush::Brush;
use super::flag::Colours;
use super::hull::{self, CHAR, EMBER, RAW_WOOD, TIMBER};
use super::portrait::Portrait;
use super::sprite_sheet::Sprite;
use super::sprites::Sprites;
use super::{rigging, silhouette};
use crate::app::easing::{ramp, slowing, stage};
use crate::geometry::{Pose, Vec2, vec2};
use egui::Color32;
use std::f32::consts::{PI, TAU};

/// These are shares of the time that she takes to settle. Her back breaks at the first, and the
/// halves are deepest at the second.
const BREAKS: f32 = 0.26;
const DEEPEST: f32 = 0.82;
/// This share of each half, from the broken end, stays under water.
const DROWNED: f32 = 0.42;
const WATERLOGGED: Color32 = Color32::from_rgb(0x4e, 0x5c, 0x5c);
const DEEP: Color32 = Color32::from_rgb(0x16, 0x38, 0x46);
const FOAM: Color32 = Color32::from_rgb(0xf0, 0xfa, 0xf8);

pub fn draw(brush: Brush<'_>, mut portrait: Portrait<'_>, colours: Colours) {
    let time = portrait.ship.settled;
    let list = stage(time, 0.0, BREAKS + 0.1) - stage(time, 0.5, 1.0);
    portrait.lean *= 1.0 - time;
    portrait.lean.x += 0.42 * list * rigging::falling_side(&portrait, 1);
    for (number, (_, fall)) in (0_u8..).zip(&mut portrait.masts) {
        let begins = 0.06 * f32::from(number);
        *fall = fall.max(stage(time, begins, begins + 0.62));
    }

    let sunk = stage(time, BREAKS, 0.7);
    let rim = (1.0, FOAM.gamma_multiply(0.6 * sunk));
    brush.outlined(portrait.class.hull(), DEEP.gamma_multiply(0.5 * sunk), rim);
    if time < 1.0 {
        foam(brush, &portrait);
    }
    if time <= BREAKS {
        hull::draw(stained(brush, time), &portrait, colours.hull);
    } else {
        for end in [-1.0, 1.0] {
            half(brush, &portrait, colours, end);
        }
        flotsam(brush, &portrait);
    }
    let afloat = 1.0 - stage(time, 0.62, 0.92);
    if afloat > 0.0 {
        let pen = brush.pen.faded(afloat);
        rigging::draw(hull::on_deck(Brush { pen: &pen, ..brush }, &portrait), &portrait, colours);
    }
}

/// Her colours drain away as she sinks.
fn stained(brush: Brush<'_>, time: f32) -> Brush<'_> {
    let stain = CHAR.lerp_to_gamma(WATERLOGGED, stage(time, 0.4, 0.9));
    Brush { stain: (stain, 0.25 + 0.53 * stage(time, 0.45, 0.95)), ..brush }
}

/// Draws her bow, for which `end` is -1, or her stern, for which it is 1.
fn half(whole: Brush<'_>, portrait: &Portrait<'_>, colours: Colours, end: f32) {
    let class = portrait.class;
    let time = portrait.ship.settled;
    let snapped = slowing(stage(time, BREAKS, 0.6), 3);
    let risen = ramp(time, DEEPEST, 1.0);
    // The halves fold like a knife and rear up, and then fall back nearly into line.
    let parted = snapped * (1.0 - 0.72 * ramp(time, 0.65, 1.0));
    let fold = Vec2::from_angle(end * 0.5 * parted * rigging::falling_side(portrait, 1));
    let pose = Pose {
        position: whole.pose.to_map(vec2(0.0, end * 0.09 * class.length * parted)),
        forward: fold.rotate(whole.pose.forward),
    };
    let reared = (PI * stage(time, BREAKS, DEEPEST)).sin().max(0.0);
    let brush = Brush { pose, scale: 1.0 + 0.14 * reared - 0.07 * risen, ..whole };
    let drowned = egui::lerp(0.85 * ramp(time, 0.42, DEEPEST)..=DROWNED, risen);
    let waterline = end * drowned * class.length / 2.0;
    let between = |a: f32, b: f32| Brush { span: Some([a.min(b), a.max(b)]), ..brush };

    between(0.0, waterline).fill(class.hull(), DEEP.gamma_multiply(0.55 * (1.0 - risen)));
    for rib in [0.07, 0.2, 0.33] {
        let aft = end * rib * class.length / 2.0;
        let reach = silhouette::half_beam_at(class, aft) * 0.85;
        let colour = WATERLOGGED.lerp_to_gamma(RAW_WOOD, 0.3).gamma_multiply(risen);
        brush.bar([vec2(-reach, aft), vec2(reach, aft)], 0.06 * class.beam, colour);
    }
    let dry = stained(between(waterline, end * class.length), time);
    hull::draw(dry, portrait, colours.hull);

    // Broken planks stick out of the end. They glow until the sea reaches them.
    let deck = hull::on_deck(stained(brush, time), portrait);
    let reach = silhouette::half_beam_at(class, waterline);
    let heat = 1.0 - stage(time, 0.42, 0.55);
    for plank in 0..5_u8 {
        let root = vec2((f32::from(plank) - 2.0) * 0.38 * reach, waterline + end * 0.3);
        let length = class.beam * (0.08 + 0.26 * portrait.random(plank, (5.0 + end) as u8));
        let colour = if plank.is_multiple_of(2) { TIMBER } else { RAW_WOOD };
        let ends = [root, root - Vec2::Y * end * length];
        deck.bar(ends, 0.3 * reach, colour.lerp_to_gamma(EMBER, heat));
    }
    let boiling = stage(time, 0.4, 0.55) - stage(time, 0.85, 1.0);
    let mut sprites = Sprites::new(brush.pen);
    for across in [-1.0, -0.35, 0.35, 1.0] {
        let place = deck.pose.to_map(vec2(across * reach, waterline) * brush.scale);
        let swell = 1.0 + 0.3 * (time * 26.0 + 4.0 * across).sin();
        let radius = 0.3 * class.beam * swell * boiling;
        sprites.round(Sprite::Cloud, place, radius, 5.0 * (time + across), FOAM);
    }
    sprites.paint();
}

/// The sea boils up where she breaks, and a wave runs out from there and again as she goes under.
fn foam(brush: Brush<'_>, portrait: &Portrait<'_>) {
    let time = portrait.ship.settled;
    let length = portrait.class.length;
    let mut sprites = Sprites::new(brush.pen);
    for (begins, reach) in [(BREAKS, 1.1), (0.58, 0.85)] {
        let life = stage(time, begins, (begins + 0.55).min(1.0));
        if life > 0.0 {
            let radius = length * reach * (0.15 + 0.85 * life.sqrt());
            let tint = FOAM.gamma_multiply(1.0 - life);
            sprites.round(Sprite::Ring, brush.pose.position, radius, 7.0 * begins, tint);
        }
    }
    for patch in 0..sprites.afford(18) {
        let begins = BREAKS + 0.32 * portrait.random(patch, 7);
        let life = stage(time, begins, begins + 0.42);
        let turn = 2.4 * f32::from(patch);
        let out = Vec2::from_angle(turn) * vec2(0.3, 0.4) * length;
        let place = brush.pose.to_map(out * (0.3 + 1.4 * (begins - BREAKS) + 0.4 * life));
        let tint = FOAM.gamma_multiply(1.0 - life * life);
        sprites.round(Sprite::Cloud, place, 0.2 * length * life.sqrt(), turn + life, tint);
    }
    sprites.paint();
}

/// Planks burst out from the break. Most sink, and a few are left floating close by her.
fn flotsam(brush: Brush<'_>, portrait: &Portrait<'_>) {
    let class = portrait.class;
    let time = portrait.ship.settled;
    let thrown = slowing(stage(time, BREAKS, 1.0), 4);
    let count = (class.length * 0.6).min(40.0) as u8;
    for plank in 0..count {
        let stays = plank < count / 5;
        let (reach, opacity) = if stays { (0.3, 1.0) } else { (0.8, 1.0 - stage(time, 0.7, 1.0)) };
        if opacity == 0.0 {
            continue;
        }
        let random = |purpose| portrait.random(plank, purpose);
        let out = Vec2::from_angle(2.4 * f32::from(plank)) * reach * (0.5 + 0.5 * random(9));
        let middle = out * class.length * thrown;
        let along = Vec2::from_angle(TAU * random(10) + 5.0 * thrown) * (0.8 + 1.4 * random(11));
        let colour = if plank.is_multiple_of(3) { TIMBER } else { RAW_WOOD };
        let colour = colour.lerp_to_gamma(WATERLOGGED, 0.55 * stage(time, 0.6, 1.0));
        brush.bar([middle - along, middle + along], 0.7, colour.gamma_multiply(opacity));
    }
}
