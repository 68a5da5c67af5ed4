//! Marks for orders and events.

use super::pen::Pen;
use super::tags::Tags;
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::Vec2;
use crate::report::words;
use crate::scenario::{Task, Thing};
use crate::sim::{Course, Event, EventKind, Snapshot, Tracks};
use egui::{Align2, Color32, Pos2, Stroke};
use std::collections::BTreeMap;

pub const HARM: Color32 = Color32::from_rgb(0xff, 0xc4, 0x8a);
/// Points from a mark within which the pointer asks what it is.
const HOVER: f32 = 11.0;

/// Where a ship is bound, drawn on from where her forecast ends and with what is `left` of her course there.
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

/// Where a broadside is to be laid.
pub fn sight(pen: &Pen<'_>, at: Pos2, colour: Color32) {
    pen.painter.circle_stroke(at, 8.0, (1.5, colour));
    for way in [egui::Vec2::X, egui::Vec2::Y, -egui::Vec2::X, -egui::Vec2::Y] {
        pen.painter.line_segment([at + way * 4.0, at + way * 13.0], (1.5, colour));
    }
}

/// The ring that the map asks to be held or reached.
pub fn goal(pen: &Pen<'_>) {
    let Some(goal) = pen.scenario.goal else { return };
    let (centre, radius) = (pen.at(goal.centre), goal.radius * pen.zoom);
    pen.painter.circle(
        centre,
        radius,
        Color32::from_white_alpha(12),
        (2.5, theme::GOLD.gamma_multiply(0.8)),
    );
    let word = if let Task::Hold { .. } = goal.task { "Hold" } else { "Goal" };
    pen.shadowed_text(
        centre - egui::vec2(0.0, radius),
        Align2::CENTER_BOTTOM,
        word,
        theme::serif(18.0),
        theme::GOLD.gamma_multiply(0.8),
    );
}

/// What each ship and fort is expected to lose, where it will end the turn.
pub fn harms(pen: &Pen<'_>, tags: &mut Tags, tracks: &Tracks, events: &[Event], start: &Snapshot) {
    let mut losses = BTreeMap::<Thing, f32>::new();
    for (thing, share, _) in events.iter().flat_map(|event| event.what.harms()) {
        *losses.entry(thing).or_default() += share;
    }
    for (thing, share) in losses {
        let end = tracks
            .pose_at(thing, tracks.last_tick().seconds())
            .unwrap_or(start.motion(thing, pen.scenario).pose());
        let wrecked = events.iter().any(
            |event| matches!(event.what, EventKind::Wrecked { thing: wreck, .. } if wreck == thing),
        );
        let text =
            if wrecked { "wrecked".to_owned() } else { format!("−{}", words::per_cent(share)) };
        tags.note(pen, end.position, &text, HARM);
    }
}

/// Foreseen events, with their words under the pointer.
pub fn events(pen: &Pen<'_>, events: &[Event], pointer: Option<Pos2>) {
    let mut hits = std::collections::BTreeSet::new();
    for event in events.iter().filter(|event| pen.sees(event.position, 20.0)) {
        let (at, foam) = (pen.at(event.position), Color32::from_white_alpha(170));
        match event.what {
            EventKind::Collision { .. } => {
                burst(pen, at, if event.what.involves_a_ship() { 9.0 } else { 4.0 })
            }
            EventKind::Explosion { .. } => burst(pen, at, 14.0),
            EventKind::Hit { damage, .. } if damage > 0.0 => {
                // A broadside's bursts would hide the ship, if they were all drawn.
                let is_clear =
                    hits.insert((event.position * pen.zoom / 10.0).as_ivec2().to_array());
                is_clear.then(|| burst(pen, at, 5.0));
            }
            EventKind::Hit { .. } | EventKind::Sink { .. } => {
                _ = pen.painter.circle_filled(at, 1.8, foam)
            }
            EventKind::Skip { .. } => _ = pen.painter.circle_stroke(at, 2.6, (1.0, foam)),
            EventKind::Touch { .. } | EventKind::Pickup { .. } => {
                _ = pen.painter.circle_stroke(at, 5.5, (1.8, Color32::WHITE))
            }
            _ => {}
        }
    }
    let Some(pointer) = pointer else { return };
    let near: Vec<_> = events
        .iter()
        .filter(|event| pointer.distance(pen.at(event.position)) < HOVER)
        .cloned()
        .collect();
    let splash = || {
        near.iter()
            .take(1)
            .map(|event| (event.clone(), words::event(event, pen.scenario)))
            .collect()
    };
    let news = Some(words::news(&near, pen.scenario))
        .filter(|news| !news.is_empty())
        .unwrap_or_else(splash);
    for (row, (event, text)) in news.iter().take(4).enumerate() {
        let at = pointer - egui::vec2(0.0, HOVER + 2.0 + 19.0 * row as f32);
        pen.label(
            at,
            Align2::CENTER_BOTTOM,
            &format!("{:.1} s: {text}", event.tick.seconds()),
            theme::BRIGHT_PAPER,
        );
    }
}

pub(super) fn burst(pen: &Pen<'_>, centre: Pos2, radius: f32) {
    let colours = [theme::GOLD, Color32::from_rgb(0xff, 0x9a, 0x2e)];
    emblem::star(&pen.painter, centre, (8, radius), colours, Stroke::new(1.0, theme::ALARM));
}

/// Rings that close on a place that a lesson points at.
pub fn beacon(pen: &Pen<'_>, at: Vec2) {
    for ring in [0.0, 0.5] {
        let life = (pen.clock.seconds * 0.7 + ring).fract();
        pen.painter.circle_stroke(
            pen.at(at),
            30.0 - 20.0 * life,
            (2.0, Color32::WHITE.gamma_multiply(life.sqrt())),
        );
    }
}
