//! One sail, with its team's pattern and the rents that shot has made in it.

use super::brush::Brush;
use super::flag::Colours;
use crate::app::chance::random_at;
use crate::app::theme;
use crate::geometry::{Vec2, vec2};
use egui::{Color32, Mesh};

pub const CANVAS: Color32 = Color32::from_rgb(0xff, 0xfb, 0xee);
const SHADED: Color32 = Color32::from_rgb(0xdc, 0xd0, 0xb4);
/// A sail is sewn from this many cloths, side by side.
const CLOTHS: u8 = 5;
/// The hem begins this share of the way from the spar to the sail's edge.
const HEM: f32 = 0.62;
/// A sail is whole until this share of the rigging is lost.
const FIRST_RENT: f32 = 0.08;
/// Dye on canvas is paler than paint, which sets the sails off from the hull under them.
const DYE_STRENGTH: f32 = 0.8;

/// Which cloths each team dyes: first their bodies, and then their hems. With the patterns, nobody
/// need tell teams by colour.
const PATTERNS: [[&[u8]; 2]; 6] = [
    [&[], &[0, 1, 2, 3, 4]],
    [&[1, 3], &[1, 3]],
    [&[2], &[2]],
    [&[0, 1, 2, 3, 4], &[]],
    [&[0, 1], &[0, 1]],
    [&[0, 2, 4], &[1, 3]],
];

pub struct Sailcloth {
    pub spar: [Vec2; 2],
    /// The vector from the middle of the spar to the sail's edge.
    pub belly: Vec2,
    /// The sail's depth at the ends of the spar, as a share of that in the middle.
    pub squareness: f32,
    /// How badly it is torn, from 0 to 1.
    pub torn: f32,
    /// This number settles where it tears.
    pub seed: f32,
}

impl Sailcloth {
    pub fn draw(&self, brush: Brush<'_>, colours: Colours) {
        let is_low_quality = brush.pen.clock.low_quality;
        // Each cloth needs a point in the middle of its edge to tear at.
        let is_whole = self.torn < FIRST_RENT;
        let strips = if is_low_quality && is_whole { CLOTHS } else { 2 * CLOTHS };
        let seams: Vec<_> = (0..=strips).map(|seam| self.seam(seam, strips)).collect();
        let mut mesh = Mesh::default();
        for (strip, pair) in (0..).zip(seams.windows(2)) {
            let mut patch = |lines: [usize; 2], dye: Color32| {
                let first = mesh.vertices.len() as u32;
                for line in lines {
                    let colour = brush.stained(if line == 0 { SHADED } else { CANVAS }.blend(dye));
                    mesh.colored_vertex(brush.at(pair[0][line]), colour);
                    mesh.colored_vertex(brush.at(pair[1][line]), colour);
                }
                mesh.add_triangle(first, first + 1, first + 2);
                mesh.add_triangle(first + 1, first + 2, first + 3);
            };
            let [body, hem] = dyes(colours, strip * CLOTHS / strips);
            if body == hem {
                patch([0, 2], body);
            } else {
                patch([0, 1], body);
                patch([1, 2], hem);
            }
        }
        brush.pen.painter.add(mesh);
        if is_whole || !is_low_quality {
            let edge = seams.iter().map(|&[_, _, edge]| edge);
            let [from, to] = self.spar;
            let ink = theme::INK.gamma_multiply(if is_whole { 0.8 } else { 0.5 });
            brush.line([from].into_iter().chain(edge).chain([to]), (0.8, ink));
        }
    }

    /// Draws the shadow that the sail casts, so far away in the ship's own frame.
    pub fn shadow(&self, brush: Brush<'_>, offset: Vec2) {
        let [from, to] = self.spar;
        let curve = [0.1, 0.3, 0.5, 0.7, 0.9].map(|along| self.at(along, 1.0 - 0.5 * self.torn));
        let outline = [from].into_iter().chain(curve).chain([to]);
        if self.belly.length() * brush.pen.zoom > 3.0 {
            brush.shifted(offset).fill(outline, Color32::from_black_alpha(38));
        }
    }

    /// The point that is so far along the spar, and so far out towards the sail's edge.
    fn at(&self, along: f32, out: f32) -> Vec2 {
        let [from, to] = self.spar;
        let depth = egui::lerp(self.squareness..=1.0, 4.0 * along * (1.0 - along));
        // The edge is a little narrower than the spar.
        let narrowed = egui::lerp(along..=0.5, 0.2 * self.squareness * out);
        from.lerp(to, narrowed) + self.belly * depth * out
    }

    /// Gives the points at which one seam meets the spar, the hem and the edge.
    fn seam(&self, seam: u8, strips: u8) -> [Vec2; 3] {
        let along = f32::from(seam) / f32::from(strips);
        let toughness = random_at(vec2(self.seed, along));
        let is_mid_cloth = strips > CLOTHS && !seam.is_multiple_of(2);
        let reach = if is_mid_cloth && self.torn > FIRST_RENT + 0.7 * toughness {
            0.1 + 0.3 * toughness
        } else {
            1.0 - 0.3 * self.torn * toughness
        };
        [0.0, HEM.min(reach), reach].map(|out| self.at(along, out))
    }
}

/// The dye on one cloth's body, and that on its hem.
fn dyes(colours: Colours, cloth: u8) -> [Color32; 2] {
    let pattern = colours.team.map_or([&[][..]; 2], |team| PATTERNS[team.0 % PATTERNS.len()]);
    let dye = colours.dye.gamma_multiply(DYE_STRENGTH);
    pattern.map(|dyed| if dyed.contains(&cloth) { dye } else { Color32::TRANSPARENT })
}
