//! What a ship fights and rows with, which tells the classes apart.

use super::pen::Pen;
use super::render_state::ShipView;
use crate::app::theme;
use crate::geometry::{Heading, Vec2, vec2};
use crate::rules::ShipClass;
use crate::sim::Side;
use egui::Color32;

/// The most guns that are drawn in a row. A ship with more has two decks.
const DECK: u8 = 12;
const ASH: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xa8);
const BRONZE: Color32 = Color32::from_rgb(0xb0, 0x7c, 0x2c);

pub fn has_two_decks(class: &ShipClass) -> bool {
    class.guns > DECK
}

/// They go under her hull, and sweep as she goes.
pub fn oars(pen: &Pen<'_>, look: ShipView, class: &ShipClass) {
    let way = (look.speed / class.speed).clamp(0.0, 1.0);
    // The stroke follows her place, so that it stands still while the sea does.
    let stroke = (look.pose.position.element_sum() * 0.45).sin() * 22.0 * way;
    for (side, bench) in
        [-1.0, 1.0].into_iter().flat_map(|side| (0..5_u8).map(move |bench| (side, bench)))
    {
        let pin = vec2(side * 0.4 * class.beam, (0.12 * f32::from(bench) - 0.18) * class.length);
        let blade =
            pin + Heading::from_degrees(side * (105.0 + stroke)).direction() * 0.95 * class.beam;
        pen.line([pin, blade].map(|at| look.pose.to_map(at)), ((0.4 * pen.zoom).max(1.0), ASH));
    }
}

/// Loaded guns are run out.
pub fn guns(pen: &Pen<'_>, look: ShipView, class: &ShipClass) {
    let (size, condition) = (vec2(class.beam, class.length), look.condition);
    let barrel = |ends: [Vec2; 2], bore: f32| {
        pen.line(
            ends.map(|at| look.pose.to_map(at * size)),
            ((bore * pen.zoom).max(1.0), theme::INK),
        )
    };
    for side in Side::armed(class) {
        let count = condition.guns(side, side.battery(class)).min(2 * DECK);
        let (is_loaded, out) =
            (condition.is_loaded(side), if side == Side::Port { -1.0 } else { 1.0 });
        for gun in 0..count {
            let place = (f32::from(gun) + 0.5) / f32::from(count);
            if side == Side::Bow {
                let (across, muzzle) = (0.6 * (place - 0.5), if is_loaded { -0.6 } else { -0.44 });
                barrel([vec2(across, muzzle + 0.24), vec2(across, muzzle)], 1.0);
            } else if is_loaded {
                let is_lower = has_two_decks(class) && gun % 2 == 0;
                let (along, spans) = (
                    0.3 - if has_two_decks(class) { 0.56 } else { 0.44 } * place,
                    if is_lower { [0.48, 0.72] } else { [0.42, 0.62] },
                );
                barrel(
                    spans.map(|share| vec2(out * share, along)),
                    if is_lower { 0.9 } else { 0.6 },
                );
            }
        }
    }
    if class.mortar.is_some() {
        let (pit, radius) =
            (pen.at(look.pose.to_map(vec2(0.0, -0.2) * size)), 0.3 * class.beam * pen.zoom);
        pen.painter.circle(pit, radius, BRONZE, (1.0, theme::INK));
        pen.painter.circle_filled(pit, 0.55 * radius, theme::INK);
    }
}
