//! The bar that shows a ship's hull, with what she will lose cut out of it.

use crate::predict::Loss;
use egui::{Color32, Painter, Rect};

/// Each stripe of the hatching is this many points wide.
const STRIPE: f32 = 2.0;

/// Paints what will be left of `hull` in the colour `sound`, and the loss in the colour `harm`:
/// solid for the first turn, and paler for the second. A loss that is a guess is only hatched.
pub fn paint(painter: &Painter, bar: Rect, hull: f32, sound: Color32, loss: Loss, harm: Color32) {
    let x = |share: f32| bar.lerp_inside([share.clamp(0.0, 1.0), 0.0]).x;
    let fill = |from: f32, to: f32, colour: Color32| {
        let (left, right) = (x(from), x(to));
        if right > left {
            painter.rect_filled(Rect::from_x_y_ranges(left..=right, bar.y_range()), 0.0, colour);
        }
    };
    let after_first_turn = hull - loss.first;
    let after_both_turns = hull - loss.total();
    if loss.certainty.is_guess() {
        fill(0.0, hull, sound);
        let mut left = x(after_both_turns);
        while left < x(hull) {
            let stripe = Rect::from_x_y_ranges(left..=x(hull).min(left + STRIPE), bar.y_range());
            painter.rect_filled(stripe, 0.0, harm);
            left += 2.0 * STRIPE;
        }
        return;
    }
    fill(0.0, after_both_turns, sound);
    fill(after_both_turns, after_first_turn, harm.gamma_multiply(0.7));
    fill(after_first_turn, hull, harm);
}
