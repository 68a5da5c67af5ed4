//! A ship's hull and deck, and the scars that shot has left on them.

use super::armament;
use super::brush::Brush;
use super::portrait::Portrait;
use super::silhouette::{has_bowsprit, has_gallery, has_two_decks};
use crate::app::theme;
use crate::geometry::{Vec2, vec2};
use egui::Color32;
use std::f32::consts::TAU;

pub const TIMBER: Color32 = Color32::from_rgb(0x7a, 0x55, 0x30);
pub const RAW_WOOD: Color32 = Color32::from_rgb(0xf4, 0xdc, 0xa4);
pub const CHAR: Color32 = Color32::from_rgb(0x2a, 0x22, 0x1e);
pub const EMBER: Color32 = Color32::from_rgb(0xff, 0x9a, 0x30);
const DECK: Color32 = Color32::from_rgb(0xd2, 0xaa, 0x70);
const GILT: Color32 = Color32::from_rgb(0xf0, 0xc4, 0x58);
/// A hull that is all but lost has one hole for each so many metres of her length.
const METRES_PER_HOLE: f32 = 4.0;

/// The brush for her deck, which her heel carries away from her waterline.
pub fn on_deck<'a>(brush: Brush<'a>, portrait: &Portrait<'_>) -> Brush<'a> {
    brush.shifted(portrait.lean * portrait.class.freeboard.min(0.6 * portrait.class.beam))
}

/// Draws her hull in this colour. At the waterline it is exactly the shape that collides.
pub fn draw(brush: Brush<'_>, portrait: &Portrait<'_>, paint: Color32) {
    let class = portrait.class;
    let outline = class.hull();
    let scaled = |by: Vec2| outline.iter().map(move |&point| point * by);
    let deck = on_deck(brush, portrait);
    if portrait.lean != Vec2::ZERO {
        // The side that she heels away from rises into view.
        brush.fill(scaled(Vec2::ONE), paint.lerp_to_gamma(CHAR, 0.6));
    }
    if has_bowsprit(class) {
        deck.bar([-0.4, -0.64].map(|along| vec2(0.0, along * class.length)), 0.6, TIMBER);
    }
    deck.outlined(scaled(Vec2::ONE), paint, (1.0, theme::INK));
    if has_two_decks(class) {
        deck.fill(scaled(vec2(0.72, 0.9)), GILT);
        deck.fill(scaled(vec2(0.62, 0.87)), paint.lerp_to_gamma(CHAR, 0.35));
        deck.fill(scaled(vec2(0.46, 0.8)), DECK);
    } else {
        deck.fill(scaled(vec2(0.54, 0.82)), DECK);
    }
    fittings(deck, portrait, paint);
    armament::guns(deck, portrait);
    scars(deck, portrait);
}

/// Draws her planks, her hatch and her stern.
fn fittings(deck: Brush<'_>, portrait: &Portrait<'_>, paint: Color32) {
    let class = portrait.class;
    let size = portrait.size();
    if class.beam * deck.pen.zoom > 28.0 && !deck.pen.clock.low_quality {
        for across in [-0.15, -0.05, 0.05, 0.15] {
            let seam = [vec2(across, -0.24), vec2(across, 0.28)];
            deck.bar(seam.map(|at| at * size), 0.0, TIMBER.gamma_multiply(0.3));
        }
    }
    // A panel lies across her, and is given by its two starboard corners.
    let panel = |[fore, aft]: [Vec2; 2], colour| {
        let corners = [fore * vec2(-1.0, 1.0), fore, aft, aft * vec2(-1.0, 1.0)];
        deck.fill(corners.map(|at| at * size), colour);
    };
    panel([vec2(0.12, 0.03), vec2(0.12, 0.09)], TIMBER);
    panel([vec2(0.36, 0.27), vec2(0.27, 0.46)], paint);
    if has_two_decks(class) {
        // Her galleries stand out round her quarters, with a row of windows.
        panel([vec2(0.5, 0.43), vec2(0.46, 0.515)], theme::INK);
        panel([vec2(0.46, 0.44), vec2(0.43, 0.505)], GILT);
        for across in [-0.3, -0.1, 0.1, 0.3] {
            let window = [vec2(across, 0.458), vec2(across, 0.49)];
            deck.bar(window.map(|at| at * size), 0.1 * class.beam, theme::INK);
        }
    } else if has_gallery(class) {
        panel([vec2(0.35, 0.455), vec2(0.32, 0.495)], GILT);
    }
}

/// Each scar has a fixed place, and more harm only adds to them.
fn scars(deck: Brush<'_>, portrait: &Portrait<'_>) {
    let class = portrait.class;
    let most = (class.length / METRES_PER_HOLE).min(14.0);
    let radius = 0.45 + 0.06 * class.beam;
    for number in 0..(portrait.ship.condition.hull_lost * most).round() as u8 {
        // Steps of the golden ratio spread any number of holes evenly along her.
        let along = (portrait.random(0, 0) + 0.618 * f32::from(number)).fract();
        let place = vec2(0.6 * (portrait.random(number, 1) - 0.5), 0.62 * along - 0.3);
        let size = radius * (0.8 + 0.5 * portrait.random(number, 2));
        hole(deck, place * portrait.size(), size, [RAW_WOOD, CHAR]);
    }
    for place in armament::lost_guns(portrait) {
        hole(deck, place, radius * 1.15, [RAW_WOOD, CHAR]);
    }
    for &(place, heat) in &portrait.fresh_holes {
        let glow = CHAR.lerp_to_gamma(EMBER, heat);
        hole(deck, place, radius * 1.2 * (4.0 * heat).min(1.0), [CHAR, glow]);
    }
}

/// Draws a hole with a splintered rim. Its place seeds its shape.
fn hole(deck: Brush<'_>, centre: Vec2, radius: f32, [rim, inside]: [Color32; 2]) {
    let ring = |corners: u8, turned: f32, radius: f32| {
        (0..corners).map(move |corner| {
            let angle = centre.y + TAU * (turned + f32::from(corner) / f32::from(corners));
            centre + Vec2::from_angle(angle) * vec2(1.0, 1.25) * radius
        })
    };
    deck.fill(ring(3, 0.1, radius * 1.5), rim);
    deck.fill(ring(5, 0.0, radius), inside);
}
