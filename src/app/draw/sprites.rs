//! Drawing many sprites on the chart as one mesh.

use super::pen::Pen;
use super::sprite_sheet::{self, Sprite};
use crate::geometry::Vec2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Shape};

/// A sprite that is fainter than this, out of 255, is not worth its pixels.
const FAINTEST: u8 = 4;
/// A metre of height is drawn as this offset on the chart.
pub const UP: Vec2 = Vec2::new(0.0, -0.7);

/// Places and sizes are in metres. Later sprites lie over earlier ones.
pub struct Sprites<'a> {
    pub pen: &'a Pen<'a>,
    mesh: Mesh,
}

impl<'a> Sprites<'a> {
    pub fn new(pen: &'a Pen<'a>) -> Self {
        Self { pen, mesh: Mesh::with_texture(sprite_sheet::texture(pen.painter.ctx())) }
    }

    /// Adds a sprite that is as wide as it is long, turned by so many radians.
    pub fn round(&mut self, sprite: Sprite, centre: Vec2, radius: f32, turn: f32, tint: Color32) {
        let half = Vec2::from_angle(turn) * radius;
        self.between(sprite, [centre - half, centre + half], 2.0 * radius, tint);
    }

    /// Adds a sprite that points from one place to another.
    pub fn between(&mut self, sprite: Sprite, [from, to]: [Vec2; 2], width: f32, tint: Color32) {
        let is_faint = tint.to_array().iter().all(|&part| part < FAINTEST);
        let reach = (from.distance(to) + width) / 2.0;
        if is_faint || width <= 0.0 || !self.pen.sees(from.midpoint(to), reach) {
            return;
        }
        let across = (to - from).normalize_or_zero().perp() * width / 2.0;
        let place = sprite.place();
        let first = self.mesh.vertices.len() as u32;
        for (corner, uv) in [
            (from - across, place.left_top()),
            (to - across, place.right_top()),
            (to + across, place.right_bottom()),
            (from + across, place.left_bottom()),
        ] {
            self.mesh.vertices.push(Vertex { pos: self.pen.at(corner), uv, color: tint });
        }
        self.mesh.add_triangle(first, first + 1, first + 2);
        self.mesh.add_triangle(first, first + 2, first + 3);
    }

    /// So many metres, or more if they would be fewer points than this on screen.
    pub fn at_least(&self, metres: f32, points: f32) -> f32 {
        metres.max(points / self.pen.zoom)
    }

    /// How many of so many particles are drawn: half of them at low quality.
    pub fn afford(&self, count: u8) -> u8 {
        if self.pen.clock.low_quality { count.div_ceil(2) } else { count }
    }

    pub fn paint(self) {
        if !self.mesh.is_empty() {
            self.pen.painter.add(Shape::mesh(self.mesh));
        }
    }
}
