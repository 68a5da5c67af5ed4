//! Marks for orders and events.

use super::Pen;
use crate::app::theme;
use crate::geometry::{Heading, Vec2};
use crate::report::words;
use crate::sim::{Course, Event, Happening};
use egui::{Align2, Color32, Pos2, Stroke};

/// Points from a mark within which the pointer asks what it is.
const HOVER: f32 = 11.0;

/// Where a ship is bound, drawn on from where her forecast path ends.
pub fn course(pen: &Pen<'_>, course: &Course, from: Vec2, colour: Color32) {
    let faint = (1.2, colour.gamma_multiply(0.6));
    match course {
        Course::SailTo { point, via } => {
            pen.dashes([from].into_iter().chain(via.iter().copied()).chain([*point]), faint);
            for &waypoint in via {
                pen.painter.circle(pen.at(waypoint), 3.5, colour, (1.0, theme::TABLE));
            }
            pen.painter.circle_stroke(pen.at(*point), 6.0, (3.4, theme::TABLE.gamma_multiply(0.4)));
            pen.painter.circle_stroke(pen.at(*point), 6.3, (1.8, colour));
            pen.painter.circle_filled(pen.at(*point), 2.0, colour);
        }
        Course::Steer(heading) => {
            let tip = from + heading.direction() * (40.0 + 70.0 / pen.zoom);
            pen.dashes([from, tip], faint);
            let barb = |degrees| tip + heading.turned(degrees).direction() * 9.0 / pen.zoom;
            pen.line([barb(150.0), tip, barb(-150.0)], (1.8, colour));
        }
        Course::Hold => {}
    }
}

/// The knob that is dragged to choose a heading.
pub fn helm(pen: &Pen<'_>, at: Vec2, lit: bool) {
    let (centre, radius) = (pen.at(at), if lit { 7.0 } else { 5.5 });
    pen.painter.circle(centre, radius, theme::GOLD, (1.0, theme::INK));
    for spoke in [0.0, 45.0, 90.0, 135.0] {
        let reach = egui::Vec2::angled(f32::to_radians(spoke)) * (radius + 3.0);
        pen.painter.line_segment([centre - reach, centre + reach], (1.0, theme::INK));
    }
    pen.painter.circle(centre, 1.8, theme::GOLD, (0.8, theme::INK));
}

/// Foreseen events, with their words under the pointer.
pub fn events(pen: &Pen<'_>, events: &[Event], pointer: Option<Pos2>) {
    for event in events.iter().filter(|event| pen.sees(event.position, 20.0)) {
        symbol(pen, event, 9.0, 1.0);
    }
    let near =
        |event: &&Event| pointer.is_some_and(|at| at.distance(pen.at(event.position)) < HOVER);
    for (row, event) in events.iter().filter(near).take(4).enumerate() {
        let text = format!("{:.1} s: {}", event.tick.seconds(), words::event(event, pen.scenario));
        let at = pen.at(event.position) - egui::vec2(0.0, HOVER + 2.0 + 19.0 * row as f32);
        pen.label(at, Align2::CENTER_BOTTOM, &text, theme::BRIGHT_PAPER);
    }
}

/// Events as they happen, `seconds` into their turn.
pub fn flashes(pen: &Pen<'_>, events: &[Event], seconds: f32) {
    const LASTS: f32 = 0.6;
    for event in events {
        let age = (seconds - event.tick.seconds()) / LASTS;
        if (0.0..1.0).contains(&age) {
            symbol(pen, event, 8.0 + 14.0 * age, 1.0 - age);
        }
    }
}

fn symbol(pen: &Pen<'_>, event: &Event, radius: f32, opacity: f32) {
    let at = pen.at(event.position);
    match event.what {
        Happening::Collision { .. } => burst(pen, at, radius, opacity),
        Happening::Touch { .. } => {
            pen.painter.circle_stroke(
                at,
                radius * 0.6,
                (1.8, Color32::WHITE.gamma_multiply(opacity)),
            );
        }
    }
}

fn burst(pen: &Pen<'_>, centre: Pos2, radius: f32, opacity: f32) {
    let tip = |index: usize| {
        let way = Heading::from_degrees(index as f32 * 22.5).direction();
        centre + egui::vec2(way.x, way.y) * radius * if index.is_multiple_of(2) { 1.0 } else { 0.5 }
    };
    // A fan from the middle, because the star is not convex.
    let mut fan = egui::Mesh::default();
    fan.colored_vertex(centre, theme::GOLD.gamma_multiply(opacity));
    for index in 0..16 {
        fan.colored_vertex(tip(index), Color32::from_rgb(0xff, 0x9a, 0x2e).gamma_multiply(opacity));
        fan.add_triangle(0, index as u32 + 1, (index as u32 + 1) % 16 + 1);
    }
    pen.painter.add(fan);
    let outline = Stroke::new(1.0, theme::ALARM.gamma_multiply(opacity));
    pen.painter.add(egui::Shape::closed_line((0..16).map(tip).collect(), outline));
}
