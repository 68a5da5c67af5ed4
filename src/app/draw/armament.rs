//! What a ship fights and rows with.

use super::brush::Brush;
use super::portrait::Portrait;
use super::ripple::RIPPLE_SECONDS;
use super::silhouette::{half_beam_at, has_two_decks};
use crate::app::easing::stage;
use crate::app::theme;
use crate::geometry::{Heading, Vec2, vec2};
use crate::sim::{Side, Tick};
use egui::Color32;

/// No more guns than this are drawn on a side, or in the bow.
const MOST_GUNS: u8 = 16;
const MOST_BOW_GUNS: u8 = 3;
/// A gun is thrown back in this many seconds, and run out again in the last so many of its reload.
const RECOIL_SECONDS: f32 = 0.07;
const RUN_OUT_SECONDS: f32 = 0.3;
const OARS_PER_SIDE: u8 = 5;
const ASH: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xa8);
const BRONZE: Color32 = Color32::from_rgb(0xd8, 0xa0, 0x40);

/// Draws oars that sweep as the ship moves. Call it before drawing her hull, which covers their
/// ends.
pub fn oars(brush: Brush<'_>, portrait: &Portrait<'_>) {
    let class = portrait.class;
    let speed_share = portrait.ship.speed_share(class);
    // The sweep follows her position, so that it stands still between turns.
    let sweep_deg = (brush.pose.position.element_sum() * 0.45).sin() * 22.0 * speed_share;
    for side in [-1.0, 1.0] {
        let direction = Heading::from_degrees(side * (105.0 + sweep_deg)).direction();
        for oar in 0..OARS_PER_SIDE {
            let pivot = vec2(side * 0.4, 0.13 * f32::from(oar) - 0.2) * portrait.size();
            brush.bar([pivot, pivot + direction * 0.95 * class.beam], 0.45, ASH);
        }
    }
}

/// Draws the guns and any mortar. Loaded guns stick out of the hull.
pub fn guns(deck: Brush<'_>, portrait: &Portrait<'_>) {
    for side in [Side::Port, Side::Starboard] {
        for gun in battery(portrait, side).filter(|gun| !gun.is_lost) {
            let outward = Vec2::X * gun.port.x.signum();
            let (length, width) = if gun.is_heavy { (3.2, 1.1) } else { (2.3, 0.8) };
            let length = f32::min(length, 0.4 * portrait.class.beam);
            let out = run_out(portrait, side, gun.share_of_row);
            let muzzle = gun.port + outward * length * (0.85 * out - 0.15);
            deck.bar([muzzle - outward * length, muzzle], width, theme::INK);
        }
    }
    let count = portrait.class.bow_guns.min(MOST_BOW_GUNS);
    for gun in 0..count {
        let share_of_row = (f32::from(gun) + 0.5) / f32::from(count);
        let muzzle = -0.44 - 0.18 * run_out(portrait, Side::Bow, share_of_row);
        let barrel = [muzzle + 0.3, muzzle].map(|along| vec2(0.66 * (share_of_row - 0.5), along));
        deck.bar(barrel.map(|at| at * portrait.size()), 1.1, theme::INK);
    }
    if portrait.class.mortar.is_some() {
        let well = vec2(0.0, -0.2 * portrait.class.length);
        for (radius, colour) in [(0.42, theme::INK), (0.33, BRONZE), (0.2, theme::INK)] {
            deck.disc(well, radius * portrait.class.beam, colour);
        }
    }
}

/// Where her side is stove in, for each gun that she has lost.
pub fn lost_guns(portrait: &Portrait<'_>) -> impl Iterator<Item = Vec2> {
    let guns = [Side::Port, Side::Starboard].into_iter().flat_map(|side| battery(portrait, side));
    guns.filter(|gun| gun.is_lost).map(|gun| gun.port * vec2(0.82, 1.0))
}

/// How far a gun is run out, from 0 to 1. Its place in the row is from 0 at the bow to 1.
pub fn run_out(portrait: &Portrait<'_>, side: Side, share_of_row: f32) -> f32 {
    let to_load = Tick(portrait.ship.condition.reloading(side)).seconds();
    let loaded = 1.0 - stage(to_load, 0.0, RUN_OUT_SECONDS);
    let fires_at = RIPPLE_SECONDS * share_of_row;
    match portrait.since_fired[side as usize] {
        Some(age) => loaded.max(1.0 - stage(age, fires_at, fires_at + RECOIL_SECONDS)),
        None => loaded,
    }
}

struct DeckGun {
    /// Where it meets her side, in her own frame.
    port: Vec2,
    share_of_row: f32,
    /// Every other gun of a two-decker is a heavy one, on her lower deck.
    is_heavy: bool,
    is_lost: bool,
}

/// The guns of one side, from bow to stern. They are lost from amidships outwards, since it is shot
/// amidships that dismounts them.
fn battery(portrait: &Portrait<'_>, side: Side) -> impl Iterator<Item = DeckGun> {
    let class = portrait.class;
    let count = class.guns.min(MOST_GUNS);
    let left = portrait.ship.condition.guns(side, class.battery());
    let lost = (f32::from(count) * (1.0 - f32::from(left) / f32::from(class.guns))).round() as u8;
    let first_lost = (count - lost) / 2;
    let outward = if side == Side::Port { -1.0 } else { 1.0 };
    (0..count).map(move |number| {
        let share_of_row = (f32::from(number) + 0.5) / f32::from(count);
        let aft = (0.58 * share_of_row - 0.26) * class.length;
        DeckGun {
            port: vec2(outward * half_beam_at(class, aft), aft),
            share_of_row,
            is_heavy: has_two_decks(class) && number.is_multiple_of(2),
            is_lost: (first_lost..first_lost + lost).contains(&number),
        }
    })
}
