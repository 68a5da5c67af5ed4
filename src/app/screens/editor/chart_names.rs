//! The names of ships and forts on the chart. Each lies abeam of its ship, so that a line's names
//! make a line, and one that has no room is left out until the chart is zoomed in.

use crate::app::draw::labels::{CROWD, footprint};
use crate::app::draw::layout::{Capsule, Layout};
use crate::app::draw::{Pen, RenderState, map_labels};
use crate::app::theme;
use crate::app::widgets;
use crate::scenario::Thing;
use crate::text::names;
use egui::{Color32, Pos2, Rect, Vec2, vec2};
use std::f32::consts::PI;

/// A name is cut short at so many points.
const WIDEST: f32 = 130.0;
/// The sign of a ship at anchor takes so many points before her name.
const ANCHOR_WIDTH: f32 = 14.0;
/// Names are kept off at most so many hulls.
const MOST_HULLS: usize = 400;

/// In a crowd only the `foremost` is named, which is the one that is pointed at or selected.
pub fn draw(pen: &Pen<'_>, moment: &RenderState<'_>, foremost: Option<&str>) {
    let scenario = pen.scenario;
    let room = pen.painter.clip_rect();
    let armed = scenario.things().filter(|&thing| scenario.is_armed(thing));
    let mut in_view: Vec<_> = armed.map(|thing| (thing, outline(pen, moment, thing))).collect();
    in_view.retain(|(_, hull)| room.contains(hull.centre()));
    let hulls = in_view.iter().map(|&(_, hull)| hull).take(MOST_HULLS);
    let mut layout = Layout::new(room, hulls.collect());
    for label in scenario.map.labels.iter().filter(|label| pen.sees(label.position, 0.0)) {
        let font = map_labels::font(pen);
        let words = widgets::line(&pen.painter, &label.text, font, Color32::WHITE, f32::INFINITY);
        layout.keep_out(Rect::from_center_size(pen.at(label.position), words.size()));
    }
    let is_foremost = |thing| foremost.is_some_and(|id| names::same(id, scenario.name_of(thing)));
    if in_view.len() > CROWD {
        in_view.retain(|&(thing, _)| is_foremost(thing));
    }
    for (thing, hull) in in_view {
        draw_name(pen, &mut layout, thing, hull, is_foremost(thing));
    }
}

/// What a ship covers on screen, or a fort with its walls.
fn outline(pen: &Pen<'_>, moment: &RenderState<'_>, thing: Thing) -> Capsule {
    let hull = footprint(pen, moment, thing);
    if thing.ship().is_some() {
        return hull;
    }
    let corners = pen.scenario.build(thing).footprint.iter();
    let radius = corners.map(|corner| corner.length() * pen.zoom).fold(hull.radius, f32::max);
    Capsule { radius, ..hull }
}

/// A name says when a ship arrives, and has an anchor before it if she lies at one.
fn draw_name(pen: &Pen<'_>, layout: &mut Layout, thing: Thing, hull: Capsule, is_foremost: bool) {
    let ship = thing.ship().map(|id| pen.scenario.ship(id));
    let name = pen.scenario.name_of(thing);
    let text = match ship.and_then(|ship| ship.arrives) {
        Some(turn) => format!("{name:.14}, turn {turn}"),
        None => name.to_owned(),
    };
    let words = widgets::line(&pen.painter, &text, theme::sans(11.5), Color32::PLACEHOLDER, WIDEST);
    let indent = if ship.is_some_and(|ship| ship.anchored) { ANCHOR_WIDTH } else { 0.0 };
    let size = words.size() + vec2(indent, 0.0);
    let keel = hull.line[1] - hull.line[0];
    let abeam = if keel == Vec2::ZERO { Vec2::RIGHT } else { keel.normalized().rot90() };
    // The east side is tried first, or for a ship that heads east or west, the south.
    let abeam = if abeam.x + 0.1 * abeam.y < 0.0 { -abeam } else { abeam };
    let place = layout.place_towards(hull, size, &[abeam, -abeam]);
    let below = Rect::from_center_size(hull.bounds().center_bottom() + vec2(0.0, size.y), size);
    let Some(rect) = place.or(is_foremost.then_some(below)) else { return };
    let colour = if is_foremost { theme::GOLD } else { theme::PAPER };
    if indent > 0.0 {
        draw_anchor(pen, rect.left_center() + vec2(5.0, 0.0), colour);
    }
    pen.outlined(rect.min + vec2(indent, 0.0), words, colour);
}

fn draw_anchor(pen: &Pen<'_>, centre: Pos2, colour: Color32) {
    let arms = (0..=6_u8).map(|step| centre + 5.0 * Vec2::angled(PI * f32::from(step) / 6.0));
    let shank = vec![centre + vec2(0.0, -6.0), centre + vec2(0.0, 5.0)];
    let stock = vec![centre + vec2(-3.0, -3.0), centre + vec2(3.0, -3.0)];
    let strokes = [arms.collect(), shank, stock];
    for stroke in [(3.4, theme::TABLE), (1.3, colour)] {
        for points in &strokes {
            pen.painter.line(points.clone(), stroke);
        }
    }
}
