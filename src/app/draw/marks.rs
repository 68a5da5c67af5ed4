//! Marks for orders and events.

use super::edge_arrow::{EdgeArrow, point_to};
use super::pen::{Pen, casing};
use crate::app::order_table::OrderButton;
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::Vec2;
use crate::planning::Control;
use crate::predict::Certainty;
use crate::scenario::Goal;
use crate::sim::Course;
use egui::{Align2, Color32, Pos2, Shape, Stroke};
use std::f32::consts::TAU;

pub const BLAST: Color32 = Color32::from_rgb(0xff, 0x9a, 0x2e);
/// The disc under an icon has this radius, in points.
const DISC_RADIUS: f32 = 10.5;

/// Draws where a ship is bound. The dashes begin at `from`, where her forecast ends, and follow
/// `left`, the part of her course that remains there.
pub fn course(
    pen: &Pen<'_>,
    course: &Course,
    (from, left): (Vec2, Option<&Course>),
    colour: Color32,
) {
    let faint = (1.2, colour.gamma_multiply(0.6));
    match course {
        Course::SailTo { point, via } => {
            if let Some(Course::SailTo { point, via }) = left {
                pen.dashes([from].into_iter().chain(via.iter().copied()).chain([*point]), faint);
            }
            for &waypoint in via {
                pen.painter.circle(pen.at(waypoint), 3.5, colour, (1.0, theme::TABLE));
            }
            pen.painter.circle_stroke(pen.at(*point), 6.0, (3.4, theme::TABLE.gamma_multiply(0.4)));
            pen.painter.circle_stroke(pen.at(*point), 6.3, (1.8, colour));
            pen.painter.circle_filled(pen.at(*point), 2.0, colour);
        }
        Course::Steer(heading) => {
            let tip = from + heading.direction() * 60.0 / pen.zoom;
            pen.dashes([from, tip], faint);
            let barb = |degrees| tip + heading.turned(degrees).direction() * 9.0 / pen.zoom;
            pen.line([barb(150.0), tip, barb(-150.0)], (1.8, colour));
        }
        Course::Hold => {}
    }
}

/// Draws the knob that is dragged to choose a heading.
pub fn helm(pen: &Pen<'_>, at: Vec2, lit: bool) {
    let centre = pen.at(at);
    let radius = if lit { 7.0 } else { 5.5 };
    pen.painter.circle(centre, radius, Color32::WHITE, (1.0, theme::INK));
    spokes(pen, centre, radius + 3.0, Stroke::new(1.0, theme::INK));
    pen.painter.circle(centre, 1.8, Color32::WHITE, (0.8, theme::INK));
}

/// Draws the eight spokes of a ship's wheel, each so many points long.
pub fn spokes(pen: &Pen<'_>, centre: Pos2, length: f32, stroke: Stroke) {
    for degrees in [0.0, 45.0, 90.0, 135.0] {
        let spoke = egui::Vec2::angled(f32::to_radians(degrees)) * length;
        pen.painter.line_segment([centre - spoke, centre + spoke], stroke);
    }
}

/// Draws the dark disc on which an icon of this colour stands.
pub fn icon_disc(pen: &Pen<'_>, at: Pos2, colour: Color32) {
    pen.painter.circle_filled(at, DISC_RADIUS, casing(colour));
}

/// Marks where a broadside is to be laid.
pub fn sight(pen: &Pen<'_>, at: Pos2, colour: Color32) {
    pen.painter.circle_stroke(at, 8.0, (1.5, colour));
    for way in [egui::Vec2::X, egui::Vec2::Y, -egui::Vec2::X, -egui::Vec2::Y] {
        pen.painter.line_segment([at + way * 4.0, at + way * 13.0], (1.5, colour));
    }
}

/// Marks a place with an order's icon from the bar. The rim is broken if the order is a guess, or
/// is for the next turn.
pub fn order_sign(pen: &Pen<'_>, at: Pos2, control: Control, colour: Color32, is_broken: bool) {
    icon_disc(pen, at, colour);
    if is_broken {
        let rim = |step: u8| at + egui::Vec2::angled(TAU * f32::from(step) / 24.0) * DISC_RADIUS;
        let rim: Vec<_> = (0..=24).map(rim).collect();
        pen.painter.extend(Shape::dashed_line(&rim, (1.2, colour), 3.5, 3.1));
    } else {
        pen.painter.circle_stroke(at, DISC_RADIUS, (1.2, colour));
    }
    OrderButton::of(control).paint_icon(&pen.painter, at, colour);
}

/// Draws corners round a ship or a fort that has been singled out.
pub fn brackets(pen: &Pen<'_>, about: egui::Rect, colour: Color32) {
    for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        let corner = about.center() + about.size() / 2.0 * egui::vec2(x, y);
        let points =
            vec![corner - egui::vec2(8.0 * x, 0.0), corner, corner - egui::vec2(0.0, 8.0 * y)];
        pen.painter.line(points.clone(), Stroke::new(4.0, casing(colour)));
        pen.painter.line(points, Stroke::new(2.0, colour));
    }
}

/// Draws the ring that the map asks to be held or reached.
pub fn goal(pen: &Pen<'_>) {
    let Some(zone) = pen.scenario.zone() else { return };
    let centre = pen.at(zone.centre);
    let radius = zone.radius * pen.zoom;
    let rim = (2.0, theme::PAPER.gamma_multiply(0.75));
    pen.painter.circle(centre, radius, Color32::from_white_alpha(12), rim);
    // The name goes under a ring whose top is near the panels.
    let (rise, align) = if centre.y - radius - 30.0 < pen.clear_room.top() {
        (-radius, Align2::CENTER_TOP)
    } else {
        (radius, Align2::CENTER_BOTTOM)
    };
    pen.shadowed_text(
        centre - egui::vec2(0.0, rise),
        align,
        ring_name(pen),
        theme::serif(18.0),
        theme::PAPER,
    );
}

fn ring_name(pen: &Pen<'_>) -> &'static str {
    let is_theirs = |team| pen.side.is_some_and(|side| side != team);
    match pen.scenario.goal {
        Some(Goal::Hold { .. }) => "Hold",
        Some(Goal::Reach { team: Some(team), .. }) if is_theirs(team) => "Their goal",
        _ => "Goal",
    }
}

/// Points to the goal's ring, and to the place of the ship or fort with the star, if they are out
/// of view.
pub fn goal_pointers(pen: &Pen<'_>, starred: Option<Vec2>) {
    if let Some(zone) = pen.scenario.zone()
        && let Some(arrow) =
            EdgeArrow::to_ring(pen.clear_room, pen.at(zone.centre), zone.radius * pen.zoom)
    {
        // A disc behind an arrow would look like a pin that marks the very place.
        for behind in [-6.0, 3.0, 12.0] {
            let [tip, back] = [arrow.behind(behind), arrow.behind(behind + 8.0)];
            let wing = arrow.way.rot90() * 9.0;
            let chevron = vec![back - wing, tip, back + wing];
            pen.painter.line(chevron.clone(), Stroke::new(5.0, theme::TABLE));
            pen.painter.line(chevron, Stroke::new(2.5, theme::GOLD));
        }
        let at = arrow.middle();
        // The name lies on the side that is away from the window's edge.
        let is_on_the_left = at.x < pen.painter.clip_rect().center().x;
        let (step, align) = if is_on_the_left {
            (18.0, Align2::LEFT_CENTER)
        } else {
            (-18.0, Align2::RIGHT_CENTER)
        };
        let beside = at + egui::vec2(step, 0.0);
        pen.shadowed_text(beside, align, ring_name(pen), theme::serif(15.0), theme::PAPER);
    }
    if let Some(place) = starred
        && let Some(at) = point_to(pen, place)
    {
        emblem::star(&pen.painter, at, (5, 10.0), [theme::GOLD; 2], Stroke::new(1.0, theme::TABLE));
    }
}

/// Draws the water that a charge's blast covers. `goes_off` says how sure that is, if it does.
pub fn blast(pen: &Pen<'_>, at: Vec2, radius: f32, goes_off: Option<Certainty>) {
    if !pen.sees(at, radius) {
        return;
    }
    if goes_off == Some(Certainty::Sure) {
        pen.painter.circle(pen.at(at), radius * pen.zoom, BLAST.gamma_multiply(0.22), (2.0, BLAST));
    } else {
        pen.dashed_circle(at, radius, (1.2, BLAST.gamma_multiply(0.75)));
    }
    if let Some(certainty) = goes_off {
        foretold_burst(pen, pen.at(at), 9.0, BLAST, certainty);
    }
}

/// Draws a burst, which is hollow if it is a guess.
pub fn foretold_burst(pen: &Pen<'_>, at: Pos2, radius: f32, colour: Color32, certainty: Certainty) {
    let (fill, edge) = if certainty.is_guess() {
        ([casing(colour); 2], colour)
    } else {
        ([Color32::WHITE, colour], theme::TABLE)
    };
    emblem::star(&pen.painter, at, (8, radius), fill, Stroke::new(1.3, edge));
}

/// Draws rings that close on a place that a lesson points at.
pub fn beacon(pen: &Pen<'_>, at: Vec2) {
    if let Some(behind_arrow) = point_to(pen, at) {
        pen.painter.circle_stroke(behind_arrow, 5.0, (2.0, Color32::WHITE));
    }
    for ring in [0.0, 0.5] {
        let life = (pen.clock.seconds * 0.7 + ring).fract();
        let colour = Color32::WHITE.gamma_multiply(life.sqrt());
        pen.painter.circle_stroke(pen.at(at), 30.0 - 20.0 * life, (2.0, colour));
    }
}
