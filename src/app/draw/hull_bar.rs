//! The bar that shows a ship's hull, with what she will lose cut out of it.

use crate::predict::Loss;
use egui::{Color32, Painter, Rect};

/// Paints what will be left of `hull` in the colour `sound`, and the loss in the colour `harm`:
/// solid for the first turn, and paler for the second.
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
    fill(0.0, after_both_turns, sound);
    fill(after_both_turns, after_first_turn, harm.gamma_multiply(0.7));
    fill(after_first_turn, hull, harm);
}
