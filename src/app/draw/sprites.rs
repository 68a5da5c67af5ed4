//! Drawing many sprites on the chart as one mesh.

use super::pen::Pen;
use super::sprite_sheet::{self, Sprite};
use crate::geometry::Vec2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Shape};

/// A sprite that is fainter than this, out of 255, is not worth its pixels.
const FAINTEST: u8 = 4;
/// A round sprite whose radius is more points than this has its clear corners cut off. That costs
/// four triangles, and saves a sixth of its pixels.
const LARGE_RADIUS: f32 = 20.0;
const SQUARE: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const CUT: f32 = std::f32::consts::SQRT_2 - 1.0;
const OCTAGON: [[f32; 2]; 8] = [
    [-CUT, -1.0],
    [CUT, -1.0],
    [1.0, -CUT],
    [1.0, CUT],
    [CUT, 1.0],
    [-CUT, 1.0],
    [-1.0, CUT],
    [-1.0, -CUT],
];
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

    /// Adds a sprite that fits in a circle, turned by so many radians.
    pub fn round(&mut self, sprite: Sprite, centre: Vec2, radius: f32, turn: f32, tint: Color32) {
        let half = Vec2::from_angle(turn) * radius;
        let is_large = radius * self.pen.zoom > LARGE_RADIUS;
        let outline = if is_large { &OCTAGON[..] } else { &SQUARE[..] };
        self.add(sprite, centre, [half, half.perp()], outline, tint);
    }

    /// Adds a sprite that points from one place to another.
    pub fn between(&mut self, sprite: Sprite, [from, to]: [Vec2; 2], width: f32, tint: Color32) {
        let along = (to - from) / 2.0;
        let across = along.normalize_or_zero().perp() * width / 2.0;
        self.add(sprite, from + along, [along, across], &SQUARE, tint);
    }

    /// Adds the part of a sprite that lies within `outline`. `along` and `across` run from its
    /// centre to its right edge and to its bottom edge.
    fn add(
        &mut self,
        sprite: Sprite,
        centre: Vec2,
        [along, across]: [Vec2; 2],
        outline: &[[f32; 2]],
        tint: Color32,
    ) {
        let is_faint = tint.to_array().iter().all(|&part| part < FAINTEST);
        if is_faint || across == Vec2::ZERO || !self.pen.sees(centre, (along + across).length()) {
            return;
        }
        let first = self.mesh.vertices.len() as u32;
        for &[x, y] in outline {
            let pos = self.pen.at(centre + along * x + across * y);
            let uv = sprite.place().lerp_inside([(x + 1.0) / 2.0, (y + 1.0) / 2.0]);
            self.mesh.vertices.push(Vertex { pos, uv, color: tint });
        }
        for corner in 2..outline.len() as u32 {
            self.mesh.add_triangle(first, first + corner - 1, first + corner);
        }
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
