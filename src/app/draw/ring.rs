//! The helm ring: for each heading, what the ship deals stands outwards and what she takes inwards.
//! It is a thin band until it is pointed at. Against sealed orders its bars are hollow, and a pale band warns of the worst reply.

use super::pen::Pen;
use crate::app::camera::Camera;
use crate::app::theme;
use crate::geometry::{Heading, Vec2};
use crate::predict::{Ring, Spoke};
use egui::{Color32, Pos2, Shape, Stroke};

/// The tallest bar is this many points high.
const TALLEST_BAR: f32 = 24.0;
/// The tallest bar stands for at least this share of a hull, so that small stakes look small.
const LEAST_FULL_SCALE: f32 = 0.25;
/// What is dealt or taken on every heading alike gets at most this many points of a bar. The rest
/// is left for what the choice changes.
const COMMON_HEIGHT: f32 = 4.0;
/// The pointer is on the ring within this many points of its line.
const POINTER_REACH: f32 = 14.0;
/// Until the ring is pointed at, its bars have this share of their height.
const RESTING_HEIGHT: f32 = 0.22;
/// A ring with less than this share of a hull at stake is fainter.
const OPAQUE_STAKE: f32 = 0.08;

#[derive(Clone, Copy)]
pub struct RingView<'a> {
    pub ring: &'a Ring,
    centre: Pos2,
    radius: f32,
    /// The least share of a hull that is dealt on any heading.
    least_dealt: f32,
    /// The least share of a hull that is taken on any heading.
    least_taken: f32,
    /// The height in points that a whole hull would have.
    scale: f32,
}

impl<'a> RingView<'a> {
    pub fn new(ring: &'a Ring, ship: Vec2, camera: &Camera) -> Self {
        let exchanges = || ring.spokes.iter().map(|spoke| &spoke.exchange);
        let least_dealt = exchanges().map(|exchange| exchange.gain()).fold(f32::MAX, f32::min);
        let least_taken = exchanges().map(|exchange| exchange.cost()).fold(f32::MAX, f32::min);
        let full_scale = exchanges()
            .map(|exchange| (exchange.gain() - least_dealt).max(exchange.cost() - least_taken))
            .fold(LEAST_FULL_SCALE, f32::max);
        Self {
            ring,
            least_dealt,
            least_taken,
            scale: (TALLEST_BAR - COMMON_HEIGHT) / full_scale,
            centre: camera.to_screen(ship),
            radius: (48.0 * camera.zoom()).clamp(78.0, 130.0),
        }
    }

    pub fn spoke_at(self, pos: Pos2) -> Option<&'a Spoke> {
        let is_on_ring = (pos.distance(self.centre) - self.radius).abs() <= POINTER_REACH;
        is_on_ring.then(|| self.spoke_towards(pos))
    }

    pub fn spoke_towards(self, pos: Pos2) -> &'a Spoke {
        self.ring.nearest(Heading::along(Vec2::new(pos.x - self.centre.x, pos.y - self.centre.y)))
    }

    /// The place on a heading that is so many points outside the ring's line.
    pub fn at(self, heading: Heading, out: f32) -> Pos2 {
        self.centre + egui::Vec2::from(heading.direction().to_array()) * (self.radius + out)
    }

    /// The ring opens if a spoke is `lit`, and that one is at full strength.
    pub fn draw(self, pen: &Pen<'_>, lit: Option<&Spoke>) {
        let is_open = lit.is_some();
        let opacity = (self.ring.stake() / OPAQUE_STAKE).clamp(0.5, 1.0);
        let pen = &pen.faded(if is_open { 1.0 } else { 0.7 * opacity });
        let is_guess = pen.doubts.overall().is_guess();
        let look = |colour: Color32| {
            if !is_guess {
                (colour, Stroke::NONE)
            } else if is_open {
                (colour.gamma_multiply(0.25), Stroke::new(1.0, colour))
            } else {
                (colour.gamma_multiply(0.5), Stroke::NONE)
            }
        };
        let worst_colour = theme::LOSS.lerp_to_gamma(Color32::WHITE, 0.25).gamma_multiply(0.3);
        let height = |share| self.height(share) * if is_open { 1.0 } else { RESTING_HEIGHT };
        for spoke in &self.ring.spokes {
            let heading = spoke.heading;
            let strength = if lit == Some(spoke) { 1.0 } else { 0.78 };
            let dealt = height(spoke.exchange.gain());
            let taken = height(-spoke.exchange.cost());
            self.bar(pen, heading, [0.0, dealt], look(theme::GAIN.gamma_multiply(strength)));
            self.bar(pen, heading, [taken, 0.0], look(theme::LOSS.gamma_multiply(strength)));
            if is_guess && is_open {
                let worst = height(-spoke.worst_taken);
                self.bar(pen, heading, [worst, taken], (worst_colour, Stroke::NONE));
            }
        }
        pen.painter.circle_stroke(self.centre, self.radius, (1.2, Color32::from_white_alpha(150)));
    }

    /// Draws a green band on each heading on which she is neither wrecked nor taken.
    pub fn draw_escapes(self, pen: &Pen<'_>) {
        let survives = |spoke: &&Spoke| !spoke.exchange.wrecked && !spoke.exchange.captured;
        for spoke in self.ring.spokes.iter().filter(survives) {
            self.bar(
                pen,
                spoke.heading,
                [-2.5, 2.5],
                (theme::ADVICE, Stroke::new(0.8, theme::TABLE)),
            );
        }
    }

    /// Draws one spoke's bar between two heights, unless it would be too short to see.
    fn bar(
        self,
        pen: &Pen<'_>,
        heading: Heading,
        [inner, outer]: [f32; 2],
        (fill, edge): (Color32, Stroke),
    ) {
        if outer - inner > 1.0 {
            let half_width_deg = 180.0 / self.ring.spokes.len() as f32 - 0.9;
            let (left, right) = (heading.turned(-half_width_deg), heading.turned(half_width_deg));
            let corners = vec![
                self.at(left, inner),
                self.at(left, outer),
                self.at(right, outer),
                self.at(right, inner),
            ];
            pen.painter.add(Shape::convex_polygon(corners, fill, edge));
        }
    }

    /// Draws a bead on the line, at the heading that the ship has been given.
    pub fn bead(self, pen: &Pen<'_>, heading: Heading) {
        pen.painter.circle(self.at(heading, 0.0), 5.0, Color32::WHITE, (1.5, theme::TABLE));
    }

    /// A share that is taken is negative, and so is its height.
    fn height(self, share: f32) -> f32 {
        let least = if share < 0.0 { self.least_taken } else { self.least_dealt };
        let common = least.min(share.abs());
        let height = (common * self.scale).min(COMMON_HEIGHT) + (share.abs() - common) * self.scale;
        height.min(1.3 * TALLEST_BAR).copysign(share)
    }
}
