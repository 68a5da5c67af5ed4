//! Ships seen from the side, as on the border of a chart.

use crate::app::draw::silhouette::{self, Canvas, Mast};
use crate::app::theme;
use crate::app::widgets::thumbnail;
use crate::rules::ShipClass;
use crate::voyage::Voyage;
use egui::{Color32, Painter, Pos2, Rect, Shape, vec2};
use std::sync::Arc;

const SKY: Color32 = theme::colour([0xe4, 0xe6, 0xd2]);
const HULL: Color32 = theme::colour([0x4a, 0x32, 0x20]);
const CLOTH: Color32 = theme::BRIGHT_PAPER;
/// A ship of so many metres fills her picture.
const LONG_SHIP: f32 = 48.0;
/// The sea takes this share of a picture's height.
const SEA_SHARE: f32 = 0.18;

/// Paints a ship of one of a voyage's classes, on a strip of sea.
pub fn paint(painter: &Painter, room: Rect, voyage: &Voyage, class: &str) {
    let waterline = paint_sea(painter, room);
    if let Ok(class) = voyage.class(class) {
        let longest = (0.72 * room.width()).min(0.9 * room.height());
        let at = Pos2::new(room.center().x - 0.04 * longest, waterline);
        Profile::new(painter, at, &class, longest).paint(&class);
    }
}

/// Paints ships in line ahead, as large as fits. In a long line they overlap a little.
pub fn paint_ships(painter: &Painter, room: Rect, classes: &[Arc<ShipClass>]) {
    let waterline = paint_sea(painter, room);
    let count = classes.len() as f32;
    let longest = (0.92 * room.height()).min(room.width() / (0.62 * count + 0.5));
    let step = (0.9 * longest).min(0.94 * room.width() / count);
    let mut at = Pos2::new(room.center().x + (count - 1.1) / 2.0 * step, waterline);
    for class in classes {
        Profile::new(painter, at, class, longest).paint(class);
        at.x -= step;
    }
}

/// Gives the height on the screen at which a ship floats.
fn paint_sea(painter: &Painter, room: Rect) -> f32 {
    let horizon = room.bottom() - SEA_SHARE * room.height();
    let waterline = egui::lerp(horizon..=room.bottom(), 0.35);
    painter.rect_filled(room, 2.0, SKY);
    painter.rect_filled(room.with_min_y(horizon), 2.0, thumbnail::DEEP);
    for step in 0..(room.width() / 26.0) as u16 {
        let depth = [0.35, 0.7, 0.5][usize::from(step % 3)];
        let left = room.left() + 6.0 + 26.0 * f32::from(step);
        let ripple = egui::lerp(waterline..=room.bottom(), depth);
        painter.hline(left..=left + 12.0, ripple, (1.0, thumbnail::SHALLOW.gamma_multiply(0.6)));
    }
    waterline
}

/// Places are in ship's lengths, forward of her middle and above the water.
struct Profile<'a> {
    painter: &'a Painter,
    middle: Pos2,
    /// Her length on the screen, in points.
    length: f32,
}

impl<'a> Profile<'a> {
    /// A small ship is drawn larger than to scale, so that her rig can be seen.
    fn new(painter: &'a Painter, middle: Pos2, class: &ShipClass, longest: f32) -> Self {
        Self { painter, middle, length: longest * (class.length / LONG_SHIP).min(1.0).sqrt() }
    }

    fn paint(&self, class: &ShipClass) {
        let deck = if silhouette::has_two_decks(class) { 0.16 } else { 0.11 };
        let masts = silhouette::masts(class);
        for mast in &masts {
            self.paint_mast(mast, -mast.foot.y / class.length, deck);
        }
        if silhouette::has_bowsprit(class)
            && let Some(foremast) = masts.last()
        {
            let head = (0.04 - foremast.foot.y / class.length, deck + 0.58 * foremast.size);
            self.spar((0.4, deck), (0.68, deck + 0.08));
            self.fill(&[head, (0.66, deck + 0.09), (0.4, deck + 0.08)], CLOTH);
        }
        self.fill(&[(-0.5, deck + 0.04), (-0.27, deck + 0.04), (-0.25, deck), (-0.49, deck)], HULL);
        self.fill(&[(-0.49, deck), (0.5, deck), (0.44, 0.04), (0.38, 0.0), (-0.44, 0.0)], HULL);
        let band = deck - 0.045;
        let stripe = [self.at((-0.47, band)), self.at((0.46, band))];
        self.painter.line_segment(stripe, (0.04 * self.length, theme::LOADED));
        let ports = class.guns.min(9);
        for port in 0..ports {
            let along = (f32::from(port) + 0.5) / f32::from(ports);
            let centre = self.at((egui::lerp(-0.4..=0.38, along), band));
            let side = egui::Vec2::splat(0.028 * self.length);
            self.painter.rect_filled(Rect::from_center_size(centre, side), 0.0, theme::INK);
        }
    }

    fn paint_mast(&self, mast: &Mast, x: f32, deck: f32) {
        let up = |share: f32| deck + 0.68 * mast.size * share;
        self.spar((x, deck), (x, up(1.0)));
        match mast.canvas {
            Canvas::Square => {
                for (foot, head, half) in
                    [(0.1, 0.42, 0.125), (0.45, 0.72, 0.1), (0.75, 0.92, 0.07)]
                {
                    let (left, right) = (x - half * mast.size, x + half * mast.size);
                    let belly = (right + 0.02, up(0.7 * foot + 0.3 * head));
                    let top = [(left + 0.015, up(head)), (right - 0.015, up(head))];
                    self.fill(
                        &[top[0], top[1], belly, (right + 0.01, up(foot)), (left, up(foot))],
                        CLOTH,
                    );
                }
            }
            Canvas::Gaff => {
                let boom = 0.5 * mast.size * mast.size;
                let peak = (x - 0.65 * boom, up(0.92));
                self.fill(&[peak, (x, up(0.72)), (x, up(0.1)), (x - boom, up(0.13))], CLOTH);
            }
            Canvas::Lateen => {
                self.fill(&[(x - 0.25, up(1.1)), (x + 0.4, up(0.12)), (x - 0.3, up(0.12))], CLOTH);
            }
        }
        let pennant = [(x, up(1.0) + 0.03), (x + 0.1, up(1.0) + 0.012), (x, up(1.0) - 0.005)];
        let pennant = pennant.map(|place| self.at(place)).to_vec();
        self.painter.add(Shape::convex_polygon(pennant, theme::ALARM, egui::Stroke::NONE));
    }

    fn spar(&self, from: (f32, f32), to: (f32, f32)) {
        self.painter.line_segment([self.at(from), self.at(to)], (1.4, HULL));
    }

    fn fill(&self, corners: &[(f32, f32)], colour: Color32) {
        let corners = corners.iter().map(|&corner| self.at(corner)).collect();
        self.painter.add(Shape::convex_polygon(corners, colour, (0.8, HULL)));
    }

    fn at(&self, (forward, up): (f32, f32)) -> Pos2 {
        self.middle + vec2(forward, -up) * self.length
    }
}
