//! Painting in one ship's own frame, in which x runs to starboard and y aft, in metres.

use super::pen::Pen;
use crate::geometry::{Pose, Vec2};
use egui::{Color32, Mesh, Pos2, Shape, Stroke};
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub pen: &'a Pen<'a>,
    pub pose: Pose,
    /// How many times her true size she is painted.
    pub scale: f32,
    /// Shapes are cut off outside these two values of y, where she is broken or under water.
    pub span: Option<[f32; 2]>,
    /// Shapes are mixed with this colour, by this share.
    pub stain: (Color32, f32),
}

impl<'a> Brush<'a> {
    pub fn new(pen: &'a Pen<'a>, pose: Pose) -> Self {
        Self { pen, pose, scale: 1.0, span: None, stain: (Color32::BLACK, 0.0) }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { pose: Pose { position: self.pose.to_map(by), ..self.pose }, ..self }
    }

    /// Where a point of the ship lies on screen.
    pub fn at(&self, point: Vec2) -> Pos2 {
        self.pen.at(self.pose.to_map(point * self.scale))
    }

    /// A direction on the map, in the ship's own frame.
    pub fn aboard(&self, direction: Vec2) -> Vec2 {
        Pose { position: Vec2::ZERO, ..self.pose }.to_local(direction)
    }

    /// Fills a convex shape. At low quality its edge is not smoothed, which saves two triangles in
    /// three.
    pub fn fill(&self, points: impl IntoIterator<Item = Vec2>, colour: Color32) {
        if !self.pen.clock.low_quality {
            self.outlined(points, colour, Stroke::NONE);
            return;
        }
        let mut fan = Mesh::default();
        for (index, corner) in (0..).zip(self.corners(points)) {
            fan.colored_vertex(corner, self.stained(colour));
            if index >= 2 {
                fan.add_triangle(0, index - 1, index);
            }
        }
        self.pen.painter.add(fan);
    }

    /// Fills a convex shape and draws its edge.
    pub fn outlined(
        &self,
        points: impl IntoIterator<Item = Vec2>,
        colour: Color32,
        edge: impl Into<Stroke>,
    ) {
        let corners = self.corners(points);
        if corners.len() >= 3 {
            let edge = edge.into();
            let edge = Stroke { color: self.stained(edge.color), ..edge };
            self.pen.painter.add(Shape::convex_polygon(corners, self.stained(colour), edge));
        }
    }

    /// Fills a straight bar that is so many metres wide, but never thinner than one point.
    pub fn bar(&self, [from, to]: [Vec2; 2], metres: f32, colour: Color32) {
        let width = metres.max(1.0 / (self.pen.zoom * self.scale));
        let aside = (to - from).normalize_or_zero().perp() * width / 2.0;
        self.fill([from - aside, to - aside, to + aside, from + aside], colour);
    }

    pub fn disc(&self, centre: Vec2, radius: f32, colour: Color32) {
        let sides: u8 = if radius * self.pen.zoom < 3.0 { 6 } else { 10 };
        let corner = |side| Vec2::from_angle(TAU * f32::from(side) / f32::from(sides));
        self.fill((0..sides).map(|side| centre + corner(side) * radius), colour);
    }

    /// Draws a smooth line, which is neither cut off nor stained.
    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, stroke: impl Into<Stroke>) {
        self.pen.line(points.into_iter().map(|at| self.pose.to_map(at * self.scale)), stroke);
    }

    pub fn stained(&self, colour: Color32) -> Color32 {
        let (stain, share) = self.stain;
        colour.lerp_to_gamma(stain.gamma_multiply_u8(colour.a()), share)
    }

    fn corners(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Pos2> {
        let mut points: Vec<_> = points.into_iter().collect();
        if let Some([fore, aft]) = self.span {
            points = cut(&points, |point| point.y - fore);
            points = cut(&points, |point| aft - point.y);
        }
        let mut corners: Vec<_> = points.into_iter().map(|point| self.at(point)).collect();
        // Corners that nearly coincide make spikes.
        corners.dedup_by(|next, kept| next.distance_sq(*kept) < 0.1);
        corners
    }
}

/// The part of a convex shape in which `depth` is not negative.
fn cut(shape: &[Vec2], depth: impl Fn(Vec2) -> f32) -> Vec<Vec2> {
    let mut kept = Vec::new();
    for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if depth(from) * depth(to) < 0.0 {
            kept.push(from.lerp(to, depth(from) / (depth(from) - depth(to))));
        }
    }
    kept
}
