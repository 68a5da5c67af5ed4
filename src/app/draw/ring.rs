//! The helm ring: for each heading, what the ship deals stands outwards and what she takes inwards.

use super::labels::Labels;
use super::pen::{Pen, casing};
use crate::app::camera::Camera;
use crate::app::theme;
use crate::geometry::{Heading, Vec2};
use crate::predict::{Ring, Spoke};
use egui::{Color32, Pos2, Shape, Stroke};

/// Points of height of the tallest bar.
const BAR: f32 = 24.0;
/// The least share of a hull that the tallest bar stands for, so that small stakes look small.
const FULL: f32 = 0.25;
/// The most points of height for what is dealt or taken on every heading alike. The rest of a bar
/// is left for what the choice changes.
const COMMON: f32 = 4.0;
/// Points either side of the line within which the pointer is on the ring.
const BAND: f32 = 14.0;
/// A ring with less than this at stake is fainter.
const PLAIN_STAKE: f32 = 0.08;

#[derive(Clone, Copy)]
pub struct RingView<'a> {
    pub ring: &'a Ring,
    centre: Pos2,
    radius: f32,
    /// The least that is dealt on any heading, and the least that is taken.
    common: [f32; 2],
    /// Points of height for a whole hull.
    scale: f32,
}

impl<'a> RingView<'a> {
    pub fn new(ring: &'a Ring, ship: Vec2, camera: &Camera) -> Self {
        let shares =
            || ring.spokes.iter().map(|spoke| [spoke.exchange.gain(), spoke.exchange.cost()]);
        let common = [0, 1].map(|way| shares().map(|both| both[way]).fold(f32::MAX, f32::min));
        let peaks = shares().map(|[dealt, taken]| (dealt - common[0]).max(taken - common[1]));
        Self {
            ring,
            common,
            scale: (BAR - COMMON) / peaks.fold(FULL, f32::max),
            centre: camera.to_screen(ship),
            radius: (48.0 * camera.zoom()).clamp(78.0, 130.0),
        }
    }

    pub fn spoke_at(self, pos: Pos2) -> Option<&'a Spoke> {
        ((pos.distance(self.centre) - self.radius).abs() <= BAND).then(|| self.spoke_towards(pos))
    }

    pub fn spoke_towards(self, pos: Pos2) -> &'a Spoke {
        self.ring.nearest(Heading::along(Vec2::new(pos.x - self.centre.x, pos.y - self.centre.y)))
    }

    /// A place so many points outside the line.
    pub fn at(self, heading: Heading, out: f32) -> Pos2 {
        self.centre + egui::Vec2::from(heading.direction().to_array()) * (self.radius + out)
    }

    /// The `lit` spokes are at full strength.
    pub fn draw(self, pen: &Pen<'_>, labels: &mut Labels, lit: [Option<&Spoke>; 2]) {
        let pen = &pen.faded((self.ring.stake() / PLAIN_STAKE).clamp(0.5, 1.0));
        let half = 180.0 / self.ring.spokes.len() as f32 - 0.9;
        for spoke in &self.ring.spokes {
            let strength = if lit.contains(&Some(spoke)) { 1.0 } else { 0.78 };
            let [dealt, taken, worst] =
                [spoke.exchange.gain(), -spoke.exchange.cost(), -spoke.worst_taken]
                    .map(|share| self.height(share));
            for (from, to, colour) in [
                (0.0, dealt, theme::GAIN.gamma_multiply(strength)),
                (taken, 0.0, theme::LOSS.gamma_multiply(strength)),
                (worst, taken, theme::LOSS.lerp_to_gamma(Color32::WHITE, 0.25).gamma_multiply(0.3)),
            ] {
                if to - from > 0.7 {
                    let corners = [(-half, from), (-half, to), (half, to), (half, from)];
                    let corners = corners.map(|(off, out)| self.at(spoke.heading.turned(off), out));
                    pen.painter.add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
                }
            }
            let covered = [taken, taken / 2.0, 0.0, dealt / 2.0, dealt].into_iter();
            labels.layout.avoid(
                covered
                    .flat_map(|out| [-3.0, 3.0].map(|off| self.at(spoke.heading.turned(off), out))),
                5.0,
            );
        }
        pen.painter.circle_stroke(
            self.centre,
            self.radius,
            (1.4, theme::TABLE.gamma_multiply(0.8)),
        );
    }

    /// A bead on the line, at the heading that she has been given.
    pub fn bead(self, pen: &Pen<'_>, heading: Heading) {
        pen.painter.circle(self.at(heading, 0.0), 5.0, Color32::WHITE, (1.5, theme::TABLE));
    }

    /// A head that points the way, beyond a spoke's bar. Gives its middle.
    pub fn point_out(self, pen: &Pen<'_>, labels: &mut Labels, spoke: &Spoke) -> Pos2 {
        let (foot, colour) = (self.height(spoke.exchange.gain()) + 6.0, theme::ADVICE);
        let (middle, way) = (
            self.at(spoke.heading, foot + 8.0),
            (self.at(spoke.heading, 0.0) - self.centre).normalized(),
        );
        let corners = vec![
            middle + way * 11.0,
            middle - way * 8.0 - way.rot90() * 10.0,
            middle - way * 8.0 + way.rot90() * 10.0,
        ];
        let radial = [self.at(spoke.heading, -0.62 * self.radius), middle];
        pen.painter.extend(Shape::dashed_line(&radial, (2.0, colour), 3.0, 4.0));
        pen.painter.add(Shape::convex_polygon(corners, colour, (1.5, casing(colour))));
        labels.layout.keep_out(egui::Rect::from_center_size(middle, egui::Vec2::splat(20.0)));
        middle
    }

    /// A share that is taken is negative, and so is its height.
    fn height(self, share: f32) -> f32 {
        let common = self.common[usize::from(share < 0.0)].min(share.abs());
        let height = (common * self.scale).min(COMMON) + (share.abs() - common) * self.scale;
        height.min(1.3 * BAR).copysign(share)
    }
}
