//! The strokes of which the small pictures on buttons are made.

use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

/// At a scale of one, an icon fits within eight points of `centre`, from which all its places are measured.
pub struct IconPen<'a> {
    pub painter: &'a Painter,
    pub centre: Pos2,
    pub ink: Color32,
    pub scale: f32,
}

impl IconPen<'_> {
    pub fn line(&self, points: &[(f32, f32)]) {
        self.painter.line(self.places(points), Stroke::new(1.3 * self.scale, self.ink));
    }

    pub fn disc(&self, x: f32, y: f32, radius: f32) {
        self.painter.circle_filled(self.place(x, y), radius * self.scale, self.ink);
    }

    pub fn ring(&self, x: f32, y: f32, radius: f32) {
        let stroke = (1.2 * self.scale, self.ink);
        self.painter.circle_stroke(self.place(x, y), radius * self.scale, stroke);
    }

    pub fn fill(&self, points: &[(f32, f32)]) {
        self.painter.add(Shape::convex_polygon(self.places(points), self.ink, Stroke::NONE));
    }

    /// Each sail is given by its top and half its width.
    pub fn mast(&self, sails: &[(f32, f32)]) {
        self.line(&[(0.0, -8.0), (0.0, 8.0)]);
        for &(top, half) in sails {
            self.fill(&[
                (1.0 - half, top),
                (half - 1.0, top),
                (half, top + 3.8),
                (-half, top + 3.8),
            ]);
        }
    }

    fn places(&self, points: &[(f32, f32)]) -> Vec<Pos2> {
        points.iter().map(|&(x, y)| self.place(x, y)).collect()
    }

    fn place(&self, x: f32, y: f32) -> Pos2 {
        self.centre + vec2(x, y) * self.scale
    }
}
