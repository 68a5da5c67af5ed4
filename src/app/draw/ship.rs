//! Ships, seen from above.

use super::brush::Brush;
use super::flag::Colours;
use super::hull::CHAR;
use super::pen::Pen;
use super::portrait::Portrait;
use super::render_state::{RenderState, ShipView};
use super::sail::CANVAS;
use super::silhouette::Canvas;
use super::{armament, hull, rigging, wreck};
use crate::app::easing::stage;
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::{Pose, Vec2, vec2};
use crate::predict::Certainty;
use crate::rules::ShipClass;
use crate::scenario::ShipId;
use egui::{Color32, Stroke};

/// A ship that would be shorter than this many points is tiny. She is drawn simply, and no smaller.
const TINY_BELOW: f32 = 15.0;
/// A tiny ship is longer than that by this many points for each metre of her length, up to a limit.
const TINY_GROWTH: f32 = 0.16;
const LONGEST_TINY: f32 = 24.0;
const IRON: Color32 = Color32::from_rgb(0xb8, 0xc0, 0xc8);

/// Whether a ship is too small on screen to be drawn in detail.
pub fn is_tiny(pen: &Pen<'_>, class: &ShipClass) -> bool {
    class.length * pen.zoom < TINY_BELOW
}

/// Gives a ship as she is to be drawn, unless she is out of view.
pub fn portrait<'a>(pen: &Pen<'_>, moment: &RenderState<'a>, id: ShipId) -> Option<Portrait<'a>> {
    let class = &moment.scenario.ship(id).class;
    if !pen.sees(moment.pose(id).position, drawn_size(pen, class).max_element() * 1.2) {
        return None;
    }
    let ship = moment.ship_view(id);
    if is_tiny(pen, class) {
        Some(Portrait::tiny(moment, ship))
    } else if pen.clock.reduced {
        Some(Portrait::at_rest(moment, ship))
    } else {
        Some(Portrait::moving(moment, ship))
    }
}

pub fn draw(pen: &Pen<'_>, portrait: &Portrait<'_>) {
    let Portrait { ship, class, .. } = *portrait;
    let colours = Colours::of(pen, portrait);
    let brush = Brush::new(pen, ship.pose);
    if is_tiny(pen, class) {
        draw_tiny(brush, portrait, colours);
        return;
    }
    if ship.condition.is_wrecked() {
        wreck::draw(brush, portrait.clone(), colours);
        return;
    }
    bow_wave(brush, portrait);
    if class.oars > 0.0 && ship.is_fighting() {
        armament::oars(brush, portrait);
    }
    if !pen.clock.low_quality {
        let shadow = Pose { position: ship.pose.position + vec2(0.9, 1.2), ..ship.pose };
        pen.shape(shadow, class.hull(), Color32::from_black_alpha(50), Stroke::NONE);
    }
    let charred =
        Brush { stain: (CHAR, 0.25 * stage(ship.condition.hull_lost, 0.6, 1.0)), ..brush };
    hull::draw(charred, portrait, colours.hull);
    if class.effects.iron_stem > 0.0 {
        let beak = [vec2(0.0, -0.6), vec2(0.36, -0.33), vec2(-0.36, -0.33)];
        brush.outlined(beak.map(|point| point * portrait.size()), IRON, (1.0, theme::INK));
    }
    let deck = hull::on_deck(brush, portrait);
    if let Some(team) = colours.team {
        let stern = deck.at(vec2(0.0, 0.365 * class.length));
        let radius = 0.2 * class.beam.min(0.3 * class.length) * pen.zoom;
        emblem::shape(&pen.painter, stern, radius, team, CANVAS, Color32::TRANSPARENT);
    }
    rigging::draw(deck, portrait, colours);
}

/// Draws a tiny ship as a hull, a stroke for each sail, and her team's shape.
fn draw_tiny(brush: Brush<'_>, portrait: &Portrait<'_>, colours: Colours) {
    let Portrait { ship, class, .. } = *portrait;
    let brush = Brush { scale: drawn_size(brush.pen, class).y / class.length, ..brush };
    if ship.condition.is_wrecked() {
        brush.outlined(class.hull(), CHAR.gamma_multiply(0.5), (1.0, CANVAS.gamma_multiply(0.4)));
        return;
    }
    brush.outlined(class.hull(), colours.hull, (1.0, theme::INK));
    for (mast, _) in portrait.masts.iter().filter(|&&(_, fall)| fall == 0.0) {
        let spar = match mast.canvas {
            Canvas::Square => [vec2(-0.9, 0.0), vec2(0.9, 0.0)],
            Canvas::Gaff => [Vec2::ZERO, vec2(0.9, 0.36)],
            Canvas::Lateen => [vec2(0.0, -0.2), vec2(0.0, 0.15)],
        };
        // The masts stand further forward than they should, to leave her stern to her team's shape.
        let foot = mast.foot - Vec2::Y * 0.1 * class.length;
        brush.bar(
            spar.map(|end| foot + end * portrait.size() * mast.size),
            0.08 * class.length,
            CANVAS,
        );
    }
    let stern = brush.at(vec2(0.0, 0.38 * class.length));
    emblem::shape(&brush.pen.painter, stern, 3.4, ship.team, colours.hull, theme::BRIGHT_PAPER);
}

/// Draws the outline of a ship where she will be.
pub fn ghost(pen: &Pen<'_>, id: ShipId, pose: Pose, colour: Color32) {
    pen.shape(pose, pen.scenario.ship(id).class.hull(), Color32::TRANSPARENT, (1.3, colour));
}

/// Draws a [`ghost`], whose outline is broken if it is a guess.
pub fn foretold_ghost(
    pen: &Pen<'_>,
    id: ShipId,
    pose: Pose,
    colour: Color32,
    certainty: Certainty,
) {
    if certainty.is_guess() {
        pen.dashed_shape(pose, &pen.scenario.ship(id).class.hull(), (1.3, colour));
    } else {
        ghost(pen, id, pose, colour);
    }
}

/// Draws a rim round a ship's hull. Call it before drawing the ship.
pub fn selection(pen: &Pen<'_>, ship: ShipView, colour: Color32) {
    let class = &pen.scenario.ship(ship.id).class;
    let scale =
        (drawn_size(pen, class) + 6.0 / pen.zoom * vec2(1.0, 1.8)) / vec2(class.beam, class.length);
    let rim = class.hull().into_iter().map(|at| at * scale);
    pen.shape(ship.pose, rim, colour, (1.0, theme::TABLE));
}

/// A ship's beam and length in metres, as she is drawn.
pub fn drawn_size(pen: &Pen<'_>, class: &ShipClass) -> Vec2 {
    let size = vec2(class.beam, class.length);
    if !is_tiny(pen, class) {
        return size;
    }
    let points = (TINY_BELOW + TINY_GROWTH * class.length).min(LONGEST_TINY);
    size * points / (class.length * pen.zoom)
}

fn bow_wave(brush: Brush<'_>, portrait: &Portrait<'_>) {
    let speed_share = portrait.ship.speed_share(portrait.class);
    for side in [-1.0, 1.0] {
        let foam = [
            vec2(0.0, -0.54),
            vec2(0.5, -0.36),
            vec2(0.62 + 0.35 * speed_share, 0.1),
            vec2(0.3, -0.1),
        ];
        let foam = foam.map(|point| point * portrait.size() * vec2(side, 1.0));
        brush.fill(foam, Color32::WHITE.gamma_multiply(0.4 * speed_share));
    }
}
