//! A foreseen broadside, from where it is fired to where it lands.
//!
//! A hit is a wedge that narrows to a burst, and one that hurts us is barbed. A miss is a thin line
//! that ends in a ring. As on a path, the middle is a line for this turn and dots for the next.
//! A guess is hollow and broken.

use super::labels::{Label, Labels, Topic};
use super::pen::{Pen, casing};
use super::{marks, ship, shot};
use crate::app::theme;
use crate::predict::{Broadside, Certainty, Fall, Forecast};
use crate::report::foretelling;
use crate::scenario::Thing;
use crate::sim::Tick;
use egui::{Color32, Pos2, Shape, Stroke};

const HARMLESS: Color32 = Color32::from_rgb(0xd4, 0xe0, 0xe4);
/// Barbs and dots are this many points apart.
const BARB_PITCH: f32 = 22.0;
const DOT_PITCH: f32 = 8.0;
/// A line that is longer on screen than this many points has its barbs and dots further apart.
const LONGEST: f32 = 900.0;
/// A figure stands at the first of these shares of the way that has room.
const FIGURE_PLACES: [f32; 3] = [0.6, 0.35, 0.85];

pub struct LineOfFire<'a> {
    pen: &'a Pen<'a>,
    forecast: &'a Forecast,
    broadside: &'a Broadside,
    from: Pos2,
    to: Pos2,
    certainty: Certainty,
}

impl<'a> LineOfFire<'a> {
    pub fn new(pen: &'a Pen<'a>, forecast: &'a Forecast, broadside: &'a Broadside) -> Self {
        let certainty = pen.doubts.of_broadside(broadside, forecast);
        let from = pen.at(broadside.from);
        Self { pen, forecast, broadside, from, to: pen.at(broadside.to), certainty }
    }

    /// Outlines the ship at the far end from `focus`, as she will lie then.
    pub fn draw_other_ship(&self, focus: Thing) {
        let Self { pen, forecast, broadside, .. } = *self;
        let (other, tick) = if broadside.by == focus {
            (broadside.target, broadside.lands)
        } else {
            (Some(broadside.by), broadside.fired.map(|(tick, _)| tick))
        };
        if let (Some(Thing::Ship(id)), Some(tick)) = (other, tick)
            && let Some(pose) = forecast.pose(id.into(), tick)
            && self.is_hit()
        {
            let colour = theme::pale(theme::team(pen.scenario, pen.state.owner(id, pen.scenario)));
            ship::foretold_ghost(pen, id, pose, colour.gamma_multiply(0.7), self.certainty);
        }
    }

    /// Draws all but the mark at its end, which goes over the hulls.
    pub fn draw_shaft(&self, labels: &mut Labels) {
        let painter = &self.pen.painter;
        let colour = self.colour();
        // A dotted miss would be taken for a path.
        let is_later = self.is_hit() && self.broadside.tick() > Tick::LAST;
        if self.is_hit() {
            self.draw_wedge(if is_later { 0.26 } else { 0.45 });
            labels.layout.avoid(self.points_along(DOT_PITCH), 7.0);
        }
        let width = if self.is_hit() { 2.0 } else { 1.0 };
        if self.hurts_us() {
            self.draw_barbs();
        }
        if is_later {
            for at in self.points_along(DOT_PITCH) {
                painter.circle_filled(at, 0.5 + width / 2.0, colour);
            }
        } else if self.certainty.is_guess() {
            painter.extend(Shape::dashed_line(&[self.from, self.to], (width, colour), 5.0, 5.0));
        } else {
            painter.line_segment([self.from, self.to], (width, colour));
        }
    }

    /// Draws the flight of each ball.
    pub fn draw_balls(&self) {
        let shots = self.forecast.turns().iter().flat_map(|log| &log.tracks.shots);
        for track in shots.filter(|track| self.broadside.shots.contains(&track.id)) {
            shot::trail(self.pen, track, theme::pale(self.colour()).gamma_multiply(0.4));
        }
    }

    /// A hit ends in a burst, a miss in a ring, shot that is stopped in a bar, and shot that is
    /// still in the air in a row of balls.
    pub fn draw_end(&self, labels: &mut Labels) {
        let Self { pen, to, .. } = *self;
        let colour = self.colour();
        match self.broadside.fall {
            Fall::Hits { share, .. } => {
                let radius = 7.0 + 14.0 * share.min(0.4);
                marks::foretold_burst(pen, to, radius, colour, self.certainty);
                labels.layout.avoid([to], 60.0);
            }
            Fall::Blocked(_) => {
                let bar = [to + self.across() * 6.0, to - self.across() * 6.0];
                pen.painter.line_segment(bar, (2.5, colour));
            }
            Fall::Misses => {
                pen.painter.circle_stroke(to, 5.0, (1.5, colour));
            }
            Fall::InAir => {
                for place in [-5.0, 0.0, 5.0] {
                    pen.painter.circle(to + self.across() * place, 2.0, theme::INK, (1.0, colour));
                }
            }
        }
    }

    /// Gives the figure for a hit, at each place along the shaft where it may stand.
    pub fn labels(&self) -> Vec<Label> {
        // The last blow takes only what is left, so its figure would look harmless.
        let text = if self.forecast.is_last_blow(self.broadside) {
            Some(self.certainty.choose("fatal", "fatal?").to_owned())
        } else {
            foretelling::figure(self.broadside, self.certainty)
        };
        let (Some(text), Some(&shot)) = (text, self.broadside.shots.first()) else {
            return Vec::new();
        };
        let label = |share| {
            let at = self.from.lerp(self.to, share);
            Label {
                size: 15.0,
                ..Label::at(Topic::Broadside(shot), at, 6.0, text.clone(), self.colour())
            }
        };
        FIGURE_PLACES.map(label).into()
    }

    pub fn involves(&self, thing: Thing) -> bool {
        self.broadside.involves(thing)
    }

    fn draw_wedge(&self, opacity: f32) {
        let colour = self.colour();
        let at_guns = self.across() * (5.0 + 22.0 * self.broadside.share().min(0.4));
        let at_target = self.across() * 2.0;
        let mut corners = vec![
            self.from + at_guns,
            self.to + at_target,
            self.to - at_target,
            self.from - at_guns,
        ];
        if self.certainty.is_guess() {
            corners.push(corners[0]);
            self.pen.painter.extend(Shape::dashed_line(&corners, (1.0, colour), 4.0, 4.0));
        } else {
            let fill = colour.gamma_multiply(opacity);
            self.pen.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        }
    }

    /// Barbs are pale, so that harm to us is not the dullest thing to an eye that sees no red.
    fn draw_barbs(&self) {
        let colour = theme::pale(self.colour());
        let back = (self.from - self.to).normalized() * 6.0;
        let wing = self.across() * 5.5;
        for at in self.points_along(BARB_PITCH) {
            let barb = vec![at + back + wing, at, at + back - wing];
            if !self.certainty.is_guess() {
                self.pen.painter.line(barb.clone(), Stroke::new(4.0, casing(colour)));
            }
            self.pen.painter.line(barb, Stroke::new(self.certainty.choose(2.0, 1.2), colour));
        }
    }

    /// Gives points between the ends, about `pitch` apart.
    fn points_along(&self, pitch: f32) -> impl Iterator<Item = Pos2> + use<> {
        let Self { from, to, .. } = *self;
        let steps = (from.distance(to).min(LONGEST) / pitch).round().max(2.0);
        (1..steps as u16).map(move |step| from.lerp(to, f32::from(step) / steps))
    }

    fn across(&self) -> egui::Vec2 {
        (self.to - self.from).normalized().rot90()
    }

    fn is_hit(&self) -> bool {
        matches!(self.broadside.fall, Fall::Hits { .. })
    }

    fn hurts_us(&self) -> bool {
        self.is_hit() && self.broadside.target.is_some_and(|target| self.pen.is_ours(target))
    }

    fn colour(&self) -> Color32 {
        match self.broadside.target {
            Some(target) if self.is_hit() => self.pen.harm(target),
            _ => HARMLESS.gamma_multiply(0.7),
        }
    }
}
