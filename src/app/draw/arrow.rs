//! One arrow for each broadside, from the ship that fires to the ship that it is for.
//! A guess has a hollow head and no solid shaft. Shot that is still in the air stops halfway.

use super::labels::{Caption, Labels, footprint};
use super::layout::Capsule;
use super::pen::{Pen, casing};
use super::render_state::RenderState;
use crate::app::theme;
use crate::predict::{Broadside, Certainty, Fall, Forecast};
use crate::report::foretelling;
use crate::sim::Tick;
use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

pub const HARMLESS: Color32 = Color32::from_rgb(0xc4, 0xd2, 0xd8);
/// An arrow's curve is made of this many straight lines.
const STEPS: u8 = 32;

pub struct Arrow<'a> {
    broadside: &'a Broadside,
    /// There are at least two points, on a curve from the edge of one hull to the edge of the
    /// other.
    points: Vec<Pos2>,
    /// Whether the broadside concerns the ship that the player is thinking about.
    is_bold: bool,
    certainty: Certainty,
}

/// How an arrow is drawn.
#[derive(Clone, Copy)]
pub struct ArrowStyle {
    pub colour: Color32,
    pub width: f32,
    /// Whether the broadside is fired in the second turn.
    pub is_later: bool,
    pub fall: Fall,
    pub certainty: Certainty,
}

impl<'a> Arrow<'a> {
    /// Makes an arrow for each broadside in view, in the order of drawing: the bold ones come last.
    pub fn all(
        pen: &Pen<'_>,
        moment: &RenderState<'_>,
        forecast: &'a Forecast,
        is_bold: impl Fn(&Broadside) -> bool,
    ) -> Vec<Self> {
        let broadsides = &forecast.broadsides;
        let mut arrows = Vec::new();
        for (index, broadside) in broadsides.iter().enumerate() {
            let from = footprint(pen, moment, broadside.by);
            let to = match broadside.target {
                Some(target) => footprint(pen, moment, target),
                None => Capsule::spot(pen.at(broadside.point), 0.0),
            };
            let has_same_ends =
                |other: &&Broadside| other.by == broadside.by && other.target == broadside.target;
            let earlier_arrows = broadsides[..index].iter().filter(has_same_ends).count();
            let mut points = curve(from, to, earlier_arrows);
            if broadside.fall == Fall::InAir {
                points.truncate(points.len() / 2 + 1);
            }
            let is_in_view = points.iter().any(|&point| pen.painter.clip_rect().contains(point));
            if is_in_view && points.len() > 1 {
                let certainty = pen.doubts.of_broadside(broadside, forecast);
                arrows.push(Self { broadside, points, is_bold: is_bold(broadside), certainty });
            }
        }
        arrows.sort_by_key(|arrow| (arrow.is_bold, arrow.broadside.share() > 0.0));
        arrows
    }

    pub fn draw(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Emphasis { width, opacity, cost_to_cover } = self.emphasis();
        let style = ArrowStyle {
            colour: self.colour(pen).gamma_multiply(opacity),
            width,
            is_later: self.broadside.tick() > Tick::LAST,
            fall: self.broadside.fall,
            certainty: self.certainty,
        };
        style.paint(&pen.painter, &self.points);
        labels.layout.avoid(self.points.iter().copied(), cost_to_cover);
        let head = self.points.iter().rev().take(3).copied();
        labels.layout.avoid(head, 6.0 * cost_to_cover);
    }

    /// Writes on a bold arrow what comes of its broadside. Other arrows have no label.
    pub fn label(&self, pen: &Pen<'_>, labels: &mut Labels) {
        if !self.is_bold {
            return;
        }
        let Some(text) = foretelling::fall(self.broadside, self.certainty, pen.scenario) else {
            return;
        };
        let spots = [0.5, 0.6, 0.4, 0.7, 0.3, 0.2]
            .map(|share| self.points[(share * self.points.len() as f32) as usize]);
        labels.pin(pen, &spots, &Caption::foretold(&text, self.colour(pen), self.certainty));
    }

    fn emphasis(&self) -> Emphasis {
        let does_harm = self.broadside.share() > 0.0;
        let share = self.broadside.share().min(0.4);
        if self.is_bold && does_harm {
            Emphasis { width: 2.6 + 3.0 * share, opacity: 1.0, cost_to_cover: 12.0 }
        } else if does_harm {
            Emphasis { width: 1.5 + 2.5 * share, opacity: 0.95, cost_to_cover: 9.0 }
        } else if self.is_bold || self.broadside.fall == Fall::InAir {
            Emphasis { width: 1.5, opacity: 0.9, cost_to_cover: 3.0 }
        } else {
            Emphasis { width: 1.0, opacity: 0.45, cost_to_cover: 0.5 }
        }
    }

    fn colour(&self, pen: &Pen<'_>) -> Color32 {
        match self.broadside.target {
            Some(target) if self.broadside.share() > 0.0 => pen.harm(target),
            Some(target) if self.broadside.fall == Fall::InAir => theme::pale(pen.harm(target)),
            _ => HARMLESS,
        }
    }
}

/// How much an arrow stands out.
struct Emphasis {
    width: f32,
    opacity: f32,
    /// The higher this cost, the further a label moves to keep off the arrow.
    cost_to_cover: f32,
}

impl ArrowStyle {
    /// A hit has a head, a rake two, a miss a ring, a broadside that is blocked a bar, and one that is
    /// in the air a row of balls.
    pub fn paint(self, painter: &Painter, points: &[Pos2]) {
        let Self { colour, width, .. } = self;
        let &[.., before, tip] = points else { return };
        let direction = (tip - before).normalized();
        let head_length = 8.5 + 1.7 * width;
        let is_hit = matches!(self.fall, Fall::Hits { .. });

        // The shaft stops short of the tip, to leave room for the head.
        let short_by = if is_hit { head_length * 0.8 } else { 4.0 };
        let shaft_end = tip - direction * short_by;
        let is_clear_of_head = |point: &Pos2| point.distance(tip) > short_by + 2.0;
        let mut shaft: Vec<_> = points.iter().copied().take_while(is_clear_of_head).collect();
        shaft.push(shaft_end);
        if self.is_later {
            let width = self.certainty.choose(width, 0.6 * width);
            painter.extend(Shape::dashed_line(&shaft, (width, colour), 9.0, 5.0));
        } else if self.certainty.is_guess() {
            painter.extend(Shape::dashed_line(&shaft, (width, colour), 2.5, 3.0));
        } else {
            if is_hit {
                painter.line(shaft.clone(), Stroke::new(width + 2.0, casing(colour)));
            }
            painter.line(shaft, Stroke::new(width, colour));
        }

        let across = direction.rot90() * head_length * 0.45;
        match self.fall {
            Fall::Hits { rakes, .. } => {
                let paint_head = |tip: Pos2| {
                    let base = tip - direction * head_length;
                    let corners = vec![tip, base + across, base - across];
                    let solid = (colour, (1.0, casing(colour)));
                    let hollow = (casing(colour), (1.4, colour));
                    let (fill, edge) = self.certainty.choose(solid, hollow);
                    painter.add(Shape::convex_polygon(corners, fill, edge));
                };
                if rakes {
                    paint_head(tip - direction * head_length * 0.7);
                }
                paint_head(tip);
            }
            Fall::Blocked(_) => {
                let bar = [shaft_end + across * 1.4, shaft_end - across * 1.4];
                painter.line_segment(bar, (width + 1.5, colour));
            }
            Fall::Misses => {
                painter.circle_stroke(tip, 3.5, (width, colour));
            }
            Fall::InAir => {
                for place in [-1.0, 0.0, 1.0] {
                    painter.circle(tip + across * place * 1.2, 2.2, theme::INK, (1.0, colour));
                }
            }
        }
    }
}

/// Gives the points of a curve between two hulls. It bulges to one side, so that an answering
/// broadside bulges to the other, and further for each earlier arrow between the same two.
fn curve(from: Capsule, to: Capsule, earlier_arrows: usize) -> Vec<Pos2> {
    let (start, end) = (from.centre(), to.centre());
    let span: Vec2 = end - start;
    // Between hulls that lie close it swings wide, to have some length in open water.
    let least_bulge = (0.12 * span.length()).max(70.0 - 0.7 * span.length()).max(12.0);
    let bulge = least_bulge + 22.0 * earlier_arrows as f32;
    let control = start + span / 2.0 + span.normalized().rot90() * bulge;
    let at = |step| {
        let share = f32::from(step) / f32::from(STEPS);
        start.lerp(control, share).lerp(control.lerp(end, share), share)
    };
    (0..=STEPS).map(at).filter(|&point| !from.contains(point) && !to.contains(point)).collect()
}
