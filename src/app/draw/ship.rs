//! Ships, seen from above.

use super::pen::Pen;
use super::render_state::ShipView;
use super::{armament, rigging};
use crate::app::chance::random_at;
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::{Pose, Vec2, outline, vec2};
use crate::predict::Certainty;
use crate::rules::ShipClass;
use crate::scenario::ShipId;
use egui::{Color32, Stroke};

const DECK: Color32 = Color32::from_rgb(0xd2, 0xaa, 0x70);
const TIMBER: Color32 = Color32::from_rgb(0x7a, 0x55, 0x30);
const COPPER: Color32 = Color32::from_rgb(0x9a, 0x62, 0x3a);
const CHAR: Color32 = Color32::from_rgb(0x2e, 0x28, 0x24);
const SEA: Color32 = Color32::from_rgb(0x35, 0x68, 0x78);
/// A ship that is shorter than this many points is only a coloured hull, and is not drawn any
/// smaller.
const PLAIN_BELOW: f32 = 15.0;

/// Whether a ship is too small on screen to be more than a sign.
pub fn is_plain(pen: &Pen<'_>, class: &ShipClass) -> bool {
    class.length * pen.zoom < PLAIN_BELOW
}

pub fn draw(pen: &Pen<'_>, ship: ShipView) {
    let ship = if pen.clock.reduced { ship.at_rest() } else { ship };
    let class = &*pen.scenario.ship(ship.id).class;
    let colour = theme::team(pen.scenario, ship.team);
    if !pen.sees(ship.pose.position, class.length * 2.0) {
        return;
    }
    if is_plain(pen, class) {
        plain_hull(pen, ship, class, if ship.is_fighting() { colour } else { CHAR });
        return;
    }
    bow_wave(pen, ship.pose, class, ship.speed_share(class));
    if class.oars > 0.0 && ship.is_fighting() {
        armament::oars(pen, ship, class);
    }
    hull(pen, ship, class, colour);
    if ship.condition.is_wrecked() {
        wreckage(pen, ship, class);
        return;
    }
    armament::guns(pen, ship, class);
    let stern = pen.at(ship.pose.to_map(vec2(0.0, 0.36 * class.length)));
    let radius = 0.22 * class.beam * pen.zoom;
    emblem::shape(&pen.painter, stern, radius, ship.team, rigging::CANVAS, Color32::TRANSPARENT);
    rigging::draw(pen, ship, if ship.struck { rigging::CANVAS } else { colour });
}

fn plain_hull(pen: &Pen<'_>, ship: ShipView, class: &ShipClass, colour: Color32) {
    let hull = class.hull().into_iter().map(|at| at * drawn_size(pen, class).y / class.length);
    pen.shape(ship.pose, hull, colour, (1.0, theme::INK));
    let middle = pen.at(ship.pose.position);
    emblem::shape(&pen.painter, middle, 3.6, ship.team, colour, theme::BRIGHT_PAPER);
}

fn hull(pen: &Pen<'_>, ship: ShipView, class: &ShipClass, colour: Color32) {
    // A wreck tilts to starboard: her deck slides over, and her bottom shows on the other side.
    let tilt = ship.settled.sqrt();
    let pose = Pose { position: ship.pose.to_map(vec2(0.3 * tilt * class.beam, 0.0)), ..ship.pose };
    let size = vec2(class.beam, class.length);
    let outline = class.hull();
    let scaled =
        |by: Vec2| outline.iter().map(move |&point| point * by * vec2(1.0 - 0.3 * tilt, 1.0));
    let worn = |colour| worn_colour(colour, ship);

    let shadow = Pose { position: pose.position + vec2(0.9, 1.2) * (1.0 - ship.settled), ..pose };
    pen.decoration(shadow, scaled(Vec2::ONE), Color32::from_black_alpha(50));
    if tilt > 0.0 {
        pen.shape(ship.pose, outline.iter().copied(), worn(COPPER), (1.0, worn(theme::INK)));
    }
    let bowsprit = [-0.4, -0.62].map(|along| pose.to_map(vec2(0.0, along) * size));
    pen.line(bowsprit, pen.scaled_stroke(0.5, worn(TIMBER)));
    pen.shape(pose, scaled(Vec2::ONE), worn(colour), (1.0, worn(theme::INK)));
    if armament::has_two_decks(class) {
        let upper_deck = worn(colour.lerp_to_gamma(CHAR, 0.3));
        pen.shape(pose, scaled(vec2(0.8, 0.93)), upper_deck, (1.2, worn(theme::GOLD)));
    }
    pen.shape(pose, scaled(vec2(0.62, 0.86)), worn(DECK), Stroke::NONE);
    deck_details(pen, ShipView { pose, ..ship }, class, colour);
}

/// Draws the planks, the hatch and the stern of a deck, and the holes that shot has made in it.
fn deck_details(pen: &Pen<'_>, ship: ShipView, class: &ShipClass, colour: Color32) {
    let pose = ship.pose;
    let size = vec2(class.beam, class.length);
    if class.length * pen.zoom > 70.0 && !pen.clock.low_quality {
        for across in [-0.18, -0.06, 0.06, 0.18] {
            let seam = [vec2(across * 0.8, -0.25), vec2(across, 0.26)];
            pen.line(seam.map(|at| pose.to_map(at * size)), (0.6, TIMBER.gamma_multiply(0.45)));
        }
    }
    // A panel lies across the middle of the deck, and is given by its two starboard corners.
    let panel = |[fore, aft]: [Vec2; 2], colour| {
        let corners = [fore * vec2(-1.0, 1.0), fore, aft, aft * vec2(-1.0, 1.0)];
        pen.shape(pose, corners.map(|at| at * size), worn_colour(colour, ship), Stroke::NONE);
    };
    panel([vec2(0.13, 0.04), vec2(0.13, 0.12)], TIMBER);
    panel([vec2(0.36, 0.26), vec2(0.27, 0.46)], colour.lerp_to_gamma(CHAR, 0.18));
    if armament::has_two_decks(class) {
        panel([vec2(0.46, 0.44), vec2(0.42, 0.5)], theme::GOLD);
    }
    let holes = (ship.condition.hull_lost * 9.0) as u8;
    for hole in 0..holes {
        let random = |salt: f32| random_at(vec2(ship.id.0 as f32, f32::from(hole) + salt)) - 0.5;
        let place = pose.to_map(vec2(random(0.0), random(0.5)) * size * 0.65);
        pen.painter.circle_filled(pen.at(place), 0.7 * pen.zoom, worn_colour(CHAR, ship));
    }
}

/// A ship's colours char as she is damaged, and fade into the sea as she sinks.
fn worn_colour(colour: Color32, ship: ShipView) -> Color32 {
    let charred = colour.lerp_to_gamma(CHAR, 0.55 * ship.condition.hull_lost.powi(4));
    charred.lerp_to_gamma(SEA, 0.5 * ship.settled)
}

/// A wreck sinks bow first, her mast goes over the side, and planks float out round her.
fn wreckage(pen: &Pen<'_>, ShipView { id, pose, settled, .. }: ShipView, class: &ShipClass) {
    let size = vec2(class.beam, class.length);
    let waterline = class.length * (0.55 * settled - 0.5);
    let sunken = class.hull().into_iter().map(|at| vec2(at.x * 1.1, at.y.min(waterline)));
    let sunken = outline::convex_hull(sunken.collect());
    pen.shape(pose, sunken, SEA.gamma_multiply(0.6 * settled), Stroke::NONE);
    let foam = Color32::from_white_alpha(150);
    pen.line([-0.6, 0.6].map(|side| pose.to_map(vec2(side * class.beam, waterline))), (1.4, foam));
    let timber = pen.scaled_stroke(0.5, TIMBER);
    let mast = [vec2(0.0, 0.1), vec2(1.3, 0.25) * settled.sqrt().max(0.2)];
    pen.line(mast.map(|point| pose.to_map(point * size)), timber);
    for plank in 0..7_u8 {
        let random = |salt: f32| random_at(vec2(f32::from(plank) + salt, id.0 as f32)) - 0.5;
        let at = pose.to_map(vec2(random(0.0) * 3.2, random(0.1)) * size * settled.sqrt());
        pen.line([at, at + vec2(random(0.2), random(0.3)) * 4.0], timber);
    }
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

/// Gives the pose of an arrow at the edge of the view that points to a place, if that is out of
/// view.
pub fn pointer_pose(pen: &Pen<'_>, place: Vec2) -> Option<Pose> {
    if pen.sees(place, 0.0) {
        return None;
    }
    let half_room = pen.view.size() / 2.0 - 12.0 / pen.zoom;
    let offset = place - pen.view.centre();
    Some(Pose {
        position: pen.view.centre() + offset / (offset.abs() / half_room).max_element(),
        forward: offset.normalize_or(Vec2::X),
    })
}

/// Draws an arrow at the edge of the view, for a ship that is out of it.
pub fn pointer(pen: &Pen<'_>, ship: ShipView) {
    if ship.is_fighting()
        && let Some(behind_arrow) = point_to(pen, ship.pose.position)
    {
        emblem::team(&pen.painter, behind_arrow, 5.0, pen.scenario, ship.team);
    }
}

/// Draws the arrow to a place that is out of view, and gives the spot behind it for an emblem.
pub fn point_to(pen: &Pen<'_>, place: Vec2) -> Option<egui::Pos2> {
    let pose = pointer_pose(pen, place)?;
    let arrow = [vec2(0.0, -6.0), vec2(4.5, 3.0), vec2(-4.5, 3.0)].map(|point| point / pen.zoom);
    pen.shape(pose, arrow, theme::BRIGHT_PAPER, Stroke::NONE);
    Some(pen.at(pose.position - pose.forward * 11.0 / pen.zoom))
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
    let scale =
        if is_plain(pen, class) { PLAIN_BELOW * 1.2 / (class.length * pen.zoom) } else { 1.0 };
    vec2(class.beam, class.length) * scale
}

fn bow_wave(pen: &Pen<'_>, pose: Pose, class: &ShipClass, speed_share: f32) {
    let size = vec2(class.beam, class.length);
    for side in [-1.0, 1.0] {
        let foam = [
            vec2(0.0, -0.54),
            vec2(0.5, -0.36),
            vec2(0.62 + 0.35 * speed_share, 0.1),
            vec2(0.3, -0.1),
        ];
        let foam = foam.map(|point| point * size * vec2(side, 1.0));
        pen.shape(pose, foam, Color32::WHITE.gamma_multiply(0.5 * speed_share), Stroke::NONE);
    }
}
