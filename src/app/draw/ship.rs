//! Ships, seen from above.

use super::pen::Pen;
use super::render_state::ShipView;
use super::{armament, rigging};
use crate::app::chance::luck;
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::{Pose, Vec2, vec2};
use crate::rules::ShipClass;
use crate::scenario::ShipId;

use egui::{Color32, Stroke};

const DECK: Color32 = Color32::from_rgb(0xd2, 0xaa, 0x70);
const TIMBER: Color32 = Color32::from_rgb(0x7a, 0x55, 0x30);
const COPPER: Color32 = Color32::from_rgb(0x9a, 0x62, 0x3a);
const CHAR: Color32 = Color32::from_rgb(0x2e, 0x28, 0x24);
const SEA: Color32 = Color32::from_rgb(0x35, 0x68, 0x78);
/// Points of length below which a ship is only a coloured hull, and is not drawn any smaller.
const PLAIN_BELOW: f32 = 15.0;

/// Whether a ship is too small on screen to be more than a sign.
pub fn is_plain(pen: &Pen<'_>, class: &ShipClass) -> bool {
    class.length * pen.zoom < PLAIN_BELOW
}

pub fn draw(pen: &Pen<'_>, look: ShipView) {
    let look = if pen.clock.reduced { look.at_rest() } else { look };
    let (ship, pose) = (pen.scenario.ship(look.id), look.pose);
    let (class, colour) = (&*ship.class, theme::team(pen.scenario, look.team));
    if !pen.sees(pose.position, class.length * 2.0) {
        return;
    }
    if is_plain(pen, class) {
        let colour = if look.is_fighting() { colour } else { CHAR };
        let hull = class.hull().into_iter().map(|at| at * drawn_size(pen, class).y / class.length);
        pen.shape(pose, hull, colour, (1.0, theme::INK));
        return emblem::shape(
            &pen.painter,
            pen.at(pose.position),
            3.6,
            look.team,
            colour,
            theme::BRIGHT_PAPER,
        );
    }
    bow_wave(pen, pose, class, (look.speed / class.speed).clamp(0.0, 1.0));
    if class.oars > 0.0 && look.is_fighting() {
        armament::oars(pen, look, class);
    }
    hull(pen, look, class, colour);
    if look.condition.is_wrecked() {
        return wreckage(pen, look, class);
    }
    armament::guns(pen, look, class);
    let stern = pen.at(pose.to_map(vec2(0.0, 0.36 * class.length)));
    emblem::shape(
        &pen.painter,
        stern,
        0.22 * class.beam * pen.zoom,
        look.team,
        rigging::CANVAS,
        Color32::TRANSPARENT,
    );
    rigging::draw(pen, look, if look.struck { rigging::CANVAS } else { colour });
}

fn hull(pen: &Pen<'_>, look: ShipView, class: &ShipClass, colour: Color32) {
    // A wreck lists to starboard: her deck slides over, and her bottom shows on the other side.
    let list = look.settled.sqrt();
    let (size, outline) = (vec2(class.beam, class.length), class.hull());
    let pose = Pose { position: look.pose.to_map(vec2(0.3 * list * class.beam, 0.0)), ..look.pose };
    let scaled =
        |by: Vec2| outline.iter().map(move |&point| point * by * vec2(1.0 - 0.3 * list, 1.0));
    let worn = |colour: Color32| {
        let charred = colour.lerp_to_gamma(CHAR, 0.55 * look.condition.hull_lost.powi(4));
        charred.lerp_to_gamma(SEA, 0.5 * look.settled)
    };
    let shadow = Pose { position: pose.position + vec2(0.9, 1.2) * (1.0 - look.settled), ..pose };
    pen.trimming(shadow, scaled(Vec2::ONE), Color32::from_black_alpha(50));
    if list > 0.0 {
        pen.shape(look.pose, outline.iter().copied(), worn(COPPER), (1.0, worn(theme::INK)));
    }
    pen.line(
        [-0.4, -0.62].map(|along| pose.to_map(vec2(0.0, along) * size)),
        ((0.5 * pen.zoom).max(1.0), worn(TIMBER)),
    );
    pen.shape(pose, scaled(Vec2::ONE), worn(colour), (1.0, worn(theme::INK)));
    if armament::has_two_decks(class) {
        pen.shape(
            pose,
            scaled(vec2(0.8, 0.93)),
            worn(colour.lerp_to_gamma(CHAR, 0.3)),
            (1.2, worn(theme::GOLD)),
        );
    }
    pen.shape(pose, scaled(vec2(0.62, 0.86)), worn(DECK), Stroke::NONE);
    let patch = |[top, bottom]: [Vec2; 2], colour| {
        let corners = [top * vec2(-1.0, 1.0), top, bottom, bottom * vec2(-1.0, 1.0)];
        pen.shape(pose, corners.map(|corner| corner * size), colour, Stroke::NONE);
    };
    if class.length * pen.zoom > 70.0 && !pen.clock.sparing {
        for seam in [-0.18, -0.06, 0.06, 0.18] {
            pen.line(
                [vec2(seam * 0.8, -0.25), vec2(seam, 0.26)].map(|at| pose.to_map(at * size)),
                (0.6, TIMBER.gamma_multiply(0.45)),
            );
        }
    }
    patch([vec2(0.13, 0.04), vec2(0.13, 0.12)], worn(TIMBER));
    patch([vec2(0.36, 0.26), vec2(0.27, 0.46)], worn(colour.lerp_to_gamma(CHAR, 0.18)));
    if armament::has_two_decks(class) {
        patch([vec2(0.46, 0.44), vec2(0.42, 0.5)], worn(theme::GOLD));
    }
    for hole in 0..(look.condition.hull_lost * 9.0) as u8 {
        let chance = |salt: f32| luck(vec2(look.id.0 as f32, f32::from(hole) + salt)) - 0.5;
        let place = pose.to_map(vec2(chance(0.0), chance(0.5)) * size * 0.65);
        pen.painter.circle_filled(pen.at(place), 0.7 * pen.zoom, worn(CHAR));
    }
}

/// She goes down by the head, her mast goes over the side, and planks float out round her.
fn wreckage(pen: &Pen<'_>, ShipView { id, pose, settled, .. }: ShipView, class: &ShipClass) {
    let (size, waterline) = (vec2(class.beam, class.length), class.length * (0.55 * settled - 0.5));
    let drowned = class.hull().into_iter().map(|at| vec2(at.x * 1.1, at.y.min(waterline)));
    pen.shape(
        pose,
        crate::geometry::outline::convex_hull(drowned.collect()),
        SEA.gamma_multiply(0.6 * settled),
        Stroke::NONE,
    );
    let foam = Color32::from_white_alpha(150);
    pen.line([-0.6, 0.6].map(|side| pose.to_map(vec2(side * class.beam, waterline))), (1.4, foam));
    let spar = Stroke::new((0.5 * pen.zoom).max(1.0), TIMBER);
    pen.line(
        [vec2(0.0, 0.1), vec2(1.3, 0.25) * settled.sqrt().max(0.2)]
            .map(|point| pose.to_map(point * size)),
        spar,
    );
    for piece in 0..7_u8 {
        let chance = |salt: f32| luck(vec2(f32::from(piece) + salt, id.0 as f32)) - 0.5;
        let at = pose.to_map(vec2(chance(0.0) * 3.2, chance(0.1)) * size * settled.sqrt());
        pen.line([at, at + vec2(chance(0.2), chance(0.3)) * 4.0], spar);
    }
}

/// The outline of a ship where she will be.
pub fn ghost(pen: &Pen<'_>, id: ShipId, pose: Pose, colour: Color32) {
    pen.shape(pose, pen.scenario.ship(id).class.hull(), Color32::TRANSPARENT, (1.3, colour));
}

/// Where at the edge of the view a ship that is out of it is pointed to.
pub fn pointer_pose(pen: &Pen<'_>, ship: Vec2) -> Option<Pose> {
    let (inside, offset) = (pen.view.size() / 2.0 - 12.0 / pen.zoom, ship - pen.view.centre());
    (!pen.sees(ship, 0.0)).then(|| Pose {
        position: pen.view.centre() + offset / (offset.abs() / inside).max_element(),
        forward: offset.normalize_or(Vec2::X),
    })
}

/// An arrow at the edge of the view, for a ship that is out of it.
pub fn pointer(pen: &Pen<'_>, look: ShipView) {
    if let Some(behind) = look.is_fighting().then(|| point_to(pen, look.pose.position)).flatten() {
        emblem::team(&pen.painter, behind, 5.0, pen.scenario, look.team);
    }
}

/// Draws the arrow to a place that is out of view, and gives the spot behind it for an emblem.
pub fn point_to(pen: &Pen<'_>, place: Vec2) -> Option<egui::Pos2> {
    let pose = pointer_pose(pen, place)?;
    let arrow = [vec2(0.0, -6.0), vec2(4.5, 3.0), vec2(-4.5, 3.0)].map(|point| point / pen.zoom);
    pen.shape(pose, arrow, theme::BRIGHT_PAPER, Stroke::NONE);
    Some(pen.at(pose.position - pose.forward * 11.0 / pen.zoom))
}

/// A rim round her hull. It goes under her.
pub fn selection(pen: &Pen<'_>, look: ShipView, colour: Color32) {
    let class = &pen.scenario.ship(look.id).class;
    let scale =
        (drawn_size(pen, class) + 6.0 / pen.zoom * vec2(1.0, 1.8)) / vec2(class.beam, class.length);
    pen.shape(
        look.pose,
        class.hull().into_iter().map(|at| at * scale),
        colour,
        (1.0, theme::TABLE),
    );
}

/// Her beam and length in metres, as she is drawn.
pub fn drawn_size(pen: &Pen<'_>, class: &ShipClass) -> Vec2 {
    let scale =
        if is_plain(pen, class) { PLAIN_BELOW * 1.2 / (class.length * pen.zoom) } else { 1.0 };
    vec2(class.beam, class.length) * scale
}

fn bow_wave(pen: &Pen<'_>, pose: Pose, class: &ShipClass, way: f32) {
    let size = vec2(class.beam, class.length);
    for side in [-1.0, 1.0] {
        let foam =
            [vec2(0.0, -0.54), vec2(0.5, -0.36), vec2(0.62 + 0.35 * way, 0.1), vec2(0.3, -0.1)];
        let foam = foam.map(|point| point * size * vec2(side, 1.0));
        pen.shape(pose, foam, Color32::WHITE.gamma_multiply(0.5 * way), Stroke::NONE);
    }
}
