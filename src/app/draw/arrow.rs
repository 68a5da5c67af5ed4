//! One arrow for each broadside, from the ship that fires to the ship that it is for.

use super::labels::{Caption, Labels, footprint};
use super::layout::Capsule;
use super::pen::{Pen, casing};
use super::render_state::RenderState;
use crate::predict::{Broadside, Fall};
use crate::report::{logbook, words};
use crate::rules::Load;
use crate::sim::Tick;
use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

pub const HARMLESS: Color32 = Color32::from_rgb(0xc4, 0xd2, 0xd8);
const STEPS: u8 = 32;

pub struct Arrow<'a> {
    broadside: &'a Broadside,
    /// At least two, from the edge of one hull to the edge of the other.
    points: Vec<Pos2>,
    /// Whether it bears on the ship that the player is thinking about.
    is_bold: bool,
}

/// How an arrow is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub colour: Color32,
    pub width: f32,
    /// It is fired in the second turn.
    pub is_later: bool,
    pub fall: Fall,
}

impl<'a> Arrow<'a> {
    /// The bold ones come last.
    pub fn all(
        pen: &Pen<'_>,
        moment: &RenderState<'_>,
        broadsides: &'a [Broadside],
        is_bold: impl Fn(&Broadside) -> bool,
    ) -> Vec<Self> {
        let arrows = broadsides.iter().enumerate().filter_map(|(index, broadside)| {
            let from = footprint(pen, moment, broadside.by);
            let to =
                broadside.target.map_or(Capsule::spot(pen.at(broadside.point), 0.0), |target| {
                    footprint(pen, moment, target)
                });
            let is_twin =
                |other: &&Broadside| (other.by, other.target) == (broadside.by, broadside.target);
            let points = curve(from, to, broadsides[..index].iter().filter(is_twin).count());
            let is_seen = points.iter().any(|&point| pen.painter.clip_rect().contains(point));
            (is_seen && points.len() > 1).then(|| Self {
                broadside,
                points,
                is_bold: is_bold(broadside),
            })
        });
        let mut arrows: Vec<_> = arrows.collect();
        arrows.sort_by_key(|arrow| (arrow.is_bold, arrow.broadside.share() > 0.0));
        arrows
    }

    pub fn draw(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let (share, colour) = (self.broadside.share(), self.colour(pen));
        let (width, opacity, cost) = match (self.is_bold, share > 0.0) {
            (true, true) => (2.6 + 3.0 * share.min(0.4), 1.0, 12.0),
            (false, true) => (1.5 + 2.5 * share.min(0.4), 0.95, 9.0),
            (true, false) => (1.5, 0.9, 3.0),
            (false, false) => (1.0, 0.45, 0.5),
        };
        let is_later = self.broadside.tick() > Tick::LAST;
        let look = Look {
            colour: colour.gamma_multiply(opacity),
            width,
            is_later,
            fall: self.broadside.fall,
        };
        look.paint(&pen.painter, &self.points);
        labels.layout.avoid(self.points.iter().copied(), cost);
        labels.layout.avoid(self.points.iter().rev().take(3).copied(), 6.0 * cost);
    }

    /// Only a bold one says in words what comes of it.
    pub fn label(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let text = match self.broadside.fall {
            _ if !self.is_bold => return,
            Fall::Hits { share, toll, rakes } => {
                let load = self.broadside.load;
                let verb = match load {
                    Load::Chain if toll > 0.0 => "chain cuts",
                    Load::Grape if toll > 0.0 => "grape fells",
                    _ if rakes => "rakes for",
                    _ => "hits for",
                };
                format!("{verb} {}", words::toll(load, share, toll))
            }
            Fall::Blocked(thing) => {
                format!("blocked by {:.24}", logbook::name(thing, pen.scenario))
            }
            Fall::Misses => {
                format!("{:.24} misses", logbook::name(self.broadside.by, pen.scenario))
            }
            Fall::InAir => return,
        };
        let spots = [0.5, 0.6, 0.4, 0.7, 0.3, 0.2]
            .map(|share| self.points[(share * self.points.len() as f32) as usize]);
        labels.pin(pen, &spots, &Caption::harm(&text, self.colour(pen)));
    }

    fn colour(&self, pen: &Pen<'_>) -> Color32 {
        self.broadside
            .target
            .filter(|_| self.broadside.share() > 0.0)
            .map_or(HARMLESS, |target| pen.harm(target))
    }
}

impl Look {
    /// A hit has a head, a rake two, a miss a ring, and a broadside that is blocked a bar.
    pub fn paint(self, painter: &Painter, points: &[Pos2]) {
        let Self { colour, width, .. } = self;
        let &[.., before, tip] = points else { return };
        let (way, size) = ((tip - before).normalized(), 8.5 + 1.7 * width);
        let is_hit = matches!(self.fall, Fall::Hits { .. });
        let short = if is_hit { size * 0.8 } else { 4.0 };
        let clear = points.iter().copied().take_while(|point| point.distance(tip) > short + 2.0);
        let shaft: Vec<_> = clear.chain([tip - way * short]).collect();
        if is_hit && !self.is_later {
            painter.line(shaft.clone(), Stroke::new(width + 2.0, casing(colour)));
        }
        if self.is_later {
            painter.extend(Shape::dashed_line(&shaft, (width, colour), 9.0, 5.0));
        } else {
            painter.line(shaft, Stroke::new(width, colour));
        }
        let across = way.rot90() * size * 0.45;
        match self.fall {
            Fall::Hits { rakes, .. } => {
                for head in (0..=u8::from(rakes)).rev() {
                    let tip = tip - way * size * 0.7 * f32::from(head);
                    let corners = vec![tip, tip - way * size + across, tip - way * size - across];
                    painter.add(Shape::convex_polygon(corners, colour, (1.0, casing(colour))));
                }
            }
            Fall::Blocked(_) => {
                let bar = [1.4, -1.4].map(|side| tip - way * short + across * side);
                painter.line_segment(bar, (width + 1.5, colour));
            }
            Fall::Misses | Fall::InAir => _ = painter.circle_stroke(tip, 3.5, (width, colour)),
        }
    }
}

/// It bows to one side, so that an answering broadside bows to the other, and more for each twin.
fn curve(from: Capsule, to: Capsule, twins: usize) -> Vec<Pos2> {
    let (start, end) = (from.centre(), to.centre());
    let span: Vec2 = end - start;
    // Between hulls that lie close it swings wide, to have some length in open water.
    let bow =
        (0.12 * span.length()).max(70.0 - 0.7 * span.length()).max(12.0) + 22.0 * twins as f32;
    let bend = start + span / 2.0 + span.normalized().rot90() * bow;
    let at = |step| {
        let share = f32::from(step) / f32::from(STEPS);
        start.lerp(bend, share).lerp(bend.lerp(end, share), share)
    };
    (0..=STEPS).map(at).filter(|&point| !from.contains(point) && !to.contains(point)).collect()
}
