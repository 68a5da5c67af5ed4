//! What a ship fights and rows with, which tells the classes apart.

use super::pen::Pen;
use super::render_state::ShipView;
use crate::app::theme;
use crate::geometry::{Heading, Vec2, vec2};
use crate::rules::ShipClass;
use crate::sim::Side;
use egui::Color32;

/// The most guns that are drawn in a row. A ship with more has two decks.
const GUNS_PER_DECK: u8 = 12;
const OARS_PER_SIDE: u8 = 5;
const ASH: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xa8);
const BRONZE: Color32 = Color32::from_rgb(0xb0, 0x7c, 0x2c);

pub fn has_two_decks(class: &ShipClass) -> bool {
    class.guns > GUNS_PER_DECK
}

/// Draws oars that sweep as the ship moves. Call it before drawing her hull, which covers their
/// ends.
pub fn oars(pen: &Pen<'_>, ship: ShipView, class: &ShipClass) {
    let speed_share = ship.speed_share(class);
    // The sweep follows her position, so that it stands still between turns.
    let sweep_deg = (ship.pose.position.element_sum() * 0.45).sin() * 22.0 * speed_share;
    let stroke = pen.scaled_stroke(0.4, ASH);
    for side in [-1.0, 1.0] {
        let direction = Heading::from_degrees(side * (105.0 + sweep_deg)).direction();
        for oar in 0..OARS_PER_SIDE {
            let pivot =
                vec2(side * 0.4 * class.beam, (0.12 * f32::from(oar) - 0.18) * class.length);
            let blade = pivot + direction * 0.95 * class.beam;
            pen.line([pivot, blade].map(|at| ship.pose.to_map(at)), stroke);
        }
    }
}

/// Draws the guns and any mortar. Loaded guns stick out of the hull.
pub fn guns(pen: &Pen<'_>, ship: ShipView, class: &ShipClass) {
    let size = vec2(class.beam, class.length);
    for side in Side::armed(class) {
        let count = ship.condition.guns(side, side.battery(class)).min(2 * GUNS_PER_DECK);
        let is_loaded = ship.condition.is_loaded(side);
        for gun in 0..count {
            let share_of_row = (f32::from(gun) + 0.5) / f32::from(count);
            let barrel = if side == Side::Bow {
                Barrel::at_bow(share_of_row, is_loaded)
            } else if is_loaded {
                Barrel::at_side(class, side, gun, share_of_row)
            } else {
                continue;
            };
            let ends = barrel.ends.map(|at| ship.pose.to_map(at * size));
            pen.line(ends, pen.scaled_stroke(barrel.width, theme::INK));
        }
    }
    if class.mortar.is_some() {
        let centre = pen.at(ship.pose.to_map(vec2(0.0, -0.2) * size));
        let radius = 0.3 * class.beam * pen.zoom;
        pen.painter.circle(centre, radius, BRONZE, (1.0, theme::INK));
        pen.painter.circle_filled(centre, 0.55 * radius, theme::INK);
    }
}

struct Barrel {
    /// The ends are in the ship's own frame, as shares of her beam and length.
    ends: [Vec2; 2],
    /// The width is in metres.
    width: f32,
}

impl Barrel {
    fn at_bow(share_of_row: f32, is_loaded: bool) -> Self {
        let across = 0.6 * (share_of_row - 0.5);
        let muzzle = if is_loaded { -0.6 } else { -0.44 };
        Self { ends: [vec2(across, muzzle + 0.24), vec2(across, muzzle)], width: 1.0 }
    }

    fn at_side(class: &ShipClass, side: Side, gun: u8, share_of_row: f32) -> Self {
        let outward = if side == Side::Port { -1.0 } else { 1.0 };
        let row_length = if has_two_decks(class) { 0.56 } else { 0.44 };
        let along = 0.3 - row_length * share_of_row;
        let point = |across: f32| vec2(outward * across, along);
        let is_on_lower_deck = has_two_decks(class) && gun.is_multiple_of(2);
        if is_on_lower_deck {
            Self { ends: [point(0.48), point(0.72)], width: 0.9 }
        } else {
            Self { ends: [point(0.42), point(0.62)], width: 0.6 }
        }
    }
}
