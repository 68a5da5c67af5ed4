//! How dangerous a battle is, in a word and as a mark. The marks differ in shape and in lightness,
//! so that nobody need tell them by colour.

use crate::app::theme;
use crate::voyage::Voyage;
use egui::{Color32, Painter, Pos2, Shape, Vec2};
use std::f32::consts::TAU;

pub struct Danger {
    pub word: &'static str,
    /// The worse the danger is, the sharper the mark's corners are.
    corners: u8,
    /// The size evens out the marks' areas.
    size: f32,
    fill: Color32,
    edge: Color32,
}

const DANGERS: [Danger; 3] = [
    Danger { word: "mild", corners: 20, size: 0.9, fill: theme::BRIGHT_PAPER, edge: theme::INK },
    Danger {
        word: "risky",
        corners: 4,
        size: 1.2,
        fill: theme::colour([0xe8, 0x92, 0x28]),
        edge: theme::INK,
    },
    Danger {
        word: "deadly",
        corners: 3,
        size: 1.5,
        fill: theme::colour([0x86, 0x18, 0x10]),
        edge: theme::BRIGHT_PAPER,
    },
];

impl Danger {
    pub fn of(voyage: &Voyage, stage: usize, choice: usize) -> &'static Self {
        &DANGERS[voyage.danger(stage, choice)]
    }

    pub fn paint(&self, painter: &Painter, centre: Pos2, radius: f32) {
        let corner = |index: u8| {
            let angle = (f32::from(index) / f32::from(self.corners) - 0.25) * TAU;
            centre + Vec2::angled(angle) * radius * self.size
        };
        let outline = (0..self.corners).map(corner).collect();
        painter.add(Shape::convex_polygon(outline, self.fill, (radius / 5.0, self.edge)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worse_danger_has_a_sharper_and_a_darker_mark() {
        for pair in DANGERS.windows(2) {
            assert!(pair[1].corners < pair[0].corners);
            assert!(pair[1].fill.intensity() < pair[0].fill.intensity() - 0.2);
        }
    }
}
