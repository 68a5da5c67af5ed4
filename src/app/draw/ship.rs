//! Ships, seen from above.

use super::Pen;
use crate::app::theme;
use crate::content::{ShipClass, ShipId};
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::sim::{Condition, Side};
use egui::{Align2, Color32, Stroke};

const DECK: Color32 = Color32::from_rgb(0xd2, 0xaa, 0x70);
const TIMBER: Color32 = Color32::from_rgb(0x7a, 0x55, 0x30);
const CHAR: Color32 = Color32::from_rgb(0x2e, 0x28, 0x24);
const CANVAS: Color32 = Color32::from_rgb(0xff, 0xfb, 0xee);
/// Points of length below which a ship is only a coloured hull, and is not drawn any smaller.
const PLAIN_BELOW: f32 = 15.0;

/// How one ship looks at one moment.
#[derive(Clone, Copy)]
pub struct Look {
    pub id: ShipId,
    pub pose: Pose,
    /// Metres a second ahead.
    pub speed: f32,
    pub condition: Condition,
    pub struck: bool,
}

impl Look {
    pub fn is_fighting(&self) -> bool {
        !self.condition.is_wrecked() && !self.struck
    }
}

pub fn draw(pen: &Pen<'_>, Look { id, pose, speed, condition, struck }: Look) {
    let ship = pen.scenario.ship(id);
    let (class, colour) = (&*ship.class, theme::team(pen.scenario, ship.team));
    if !pen.sees(pose.position, class.length * 2.0) {
        return;
    }
    let colour = if condition.is_wrecked() { colour.lerp_to_gamma(CHAR, 0.8) } else { colour };
    let hull = class.hull();
    let scaled = |by: Vec2| hull.iter().map(move |&point| point * by);
    let smallness = PLAIN_BELOW / (class.length * pen.zoom);
    if smallness > 1.0 {
        return pen.shape(pose, scaled(vec2(1.3, 1.0) * smallness), colour, (1.0, theme::INK));
    }
    let way = (speed / class.speed).clamp(0.0, 1.0);
    bow_wave(pen, pose, class, way);
    let shadow = Pose { position: pose.position + vec2(0.9, 1.2), ..pose };
    pen.shape(shadow, scaled(Vec2::ONE), Color32::from_black_alpha(50), Stroke::NONE);
    let spar = Stroke::new((0.5 * pen.zoom).max(1.0), TIMBER);
    pen.line([-0.4, -0.62].map(|along| pose.to_map(vec2(0.0, along * class.length))), spar);
    pen.shape(pose, scaled(Vec2::ONE), colour, (1.0, theme::INK));
    pen.shape(
        pose,
        scaled(vec2(0.6, 0.84)),
        DECK.lerp_to_gamma(CHAR, 0.7 * condition.hull_lost.powi(3)),
        Stroke::NONE,
    );
    let quarterdeck = [vec2(-0.29, 0.27), vec2(0.29, 0.27), vec2(0.2, 0.42), vec2(-0.2, 0.42)];
    let size = vec2(class.beam, class.length);
    pen.shape(
        pose,
        quarterdeck.map(|point| point * size),
        TIMBER.gamma_multiply(0.55),
        Stroke::NONE,
    );
    for hole in 0..(condition.hull_lost * 9.0) as u8 {
        let chance = |salt: f32| super::luck(vec2(id.0 as f32, f32::from(hole) + salt)) - 0.5;
        let place = pose.to_map(vec2(chance(0.0), chance(0.5) + 0.1) * size * 0.65);
        pen.painter.circle_filled(pen.at(place), 0.7 * pen.zoom, CHAR);
    }
    if condition.is_wrecked() {
        // Her mast lies over the side.
        pen.line([vec2(-0.1, -0.1), vec2(1.1, 0.25)].map(|point| pose.to_map(point * size)), spar);
        return;
    }
    guns(pen, pose, class, condition);
    rigging(
        pen,
        pose,
        class,
        if struck { CANVAS } else { colour },
        way * (1.0 - 0.8 * condition.rigging_lost),
    );
}

/// The outline of a ship where she will be.
pub fn ghost(pen: &Pen<'_>, id: ShipId, pose: Pose, colour: Color32) {
    pen.shape(
        pose,
        pen.scenario.ship(id).class.hull(),
        Color32::from_white_alpha(colour.a() / 6),
        (1.4, colour),
    );
}

pub fn name(pen: &Pen<'_>, look: Look, selected: bool) {
    let ship = pen.scenario.ship(look.id);
    let legible = ship.class.length * pen.zoom > PLAIN_BELOW && pen.sees(look.pose.position, 50.0);
    if look.is_fighting() && (selected || legible) {
        let colour =
            if selected { theme::GOLD } else { theme::pale(theme::team(pen.scenario, ship.team)) };
        // On the side away from her path.
        let (side, anchor) = match look.pose.forward.y > 0.3 {
            true => (-1.0, Align2::CENTER_BOTTOM),
            false => (1.0, Align2::CENTER_TOP),
        };
        let at =
            pen.at(look.pose.position) + egui::vec2(0.0, side * (halo(pen, &ship.class) + 2.0));
        hull_bar(pen, pen.label(at, anchor, &ship.id, colour), look.condition);
    }
}

/// An arrow at the edge of the view, for a ship that is out of it.
pub fn pointer(pen: &Pen<'_>, look: Look) {
    let (inside, offset) =
        (pen.view.size() / 2.0 - 12.0 / pen.zoom, look.pose.position - pen.view.centre());
    if look.is_fighting() && !pen.sees(look.pose.position, 0.0) {
        let position = pen.view.centre() + offset / (offset.abs() / inside).max_element();
        let arrow =
            [vec2(0.0, -8.0), vec2(6.0, 5.0), vec2(-6.0, 5.0)].map(|point| point / pen.zoom);
        let colour = theme::team(pen.scenario, pen.scenario.ship(look.id).team);
        pen.shape(
            Pose { position, forward: offset.normalize_or(Vec2::X) },
            arrow,
            colour,
            (1.2, theme::BRIGHT_PAPER),
        );
    }
}

/// Along the foot of a name's tab.
pub fn hull_bar(pen: &Pen<'_>, tab: egui::Rect, condition: Condition) {
    let bar = tab.with_min_y(tab.bottom() - 1.0).with_max_y(tab.bottom() + 2.0);
    pen.painter.rect_filled(bar, 0.0, theme::TABLE);
    pen.painter.rect_filled(
        bar.with_max_x(bar.lerp_inside([condition.hull(), 0.0]).x),
        0.0,
        theme::health(condition.hull()),
    );
}

/// A loaded side has its guns run out.
fn guns(pen: &Pen<'_>, pose: Pose, class: &ShipClass, condition: Condition) {
    for side in Side::BOTH.into_iter().filter(|&side| condition.is_loaded(side)) {
        let (count, out) = (condition.guns(side, class.battery()).min(12), side.abeam(pose));
        for gun in 0..count {
            let port = pose.position
                + pose.forward
                    * class.length
                    * (0.44 * (f32::from(gun) + 0.5) / f32::from(count) - 0.3);
            pen.line(
                [0.42, 0.66].map(|share| port + out * class.beam * share),
                ((0.6 * pen.zoom).max(1.0), theme::INK),
            );
        }
    }
}

pub fn selection(pen: &Pen<'_>, look: Look) {
    let radius = halo(pen, &pen.scenario.ship(look.id).class);
    let (fill, ring) = (Color32::from_white_alpha(14), theme::GOLD.gamma_multiply(0.8));
    pen.painter.circle(pen.at(look.pose.position), radius, fill, (1.3, ring));
}

fn halo(pen: &Pen<'_>, class: &ShipClass) -> f32 {
    (class.length * pen.zoom).max(PLAIN_BELOW) * 0.64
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

fn rigging(pen: &Pen<'_>, pose: Pose, class: &ShipClass, colour: Color32, way: f32) {
    let downwind = pen.scenario.map.wind.downwind();
    // The wind in her own frame: x to starboard, y aft.
    let wind = vec2(downwind.dot(pose.starboard()), -downwind.dot(pose.forward));
    let lee = if wind.x < 0.0 { -1.0 } else { 1.0 };
    let running = (1.0 - wind.y) / 2.0;
    let belly = 0.2 + 0.1 * way;
    let along = |share: f32| vec2(0.0, share * class.length);
    let boom = Heading::from_degrees(180.0 - lee * (10.0 + 55.0 * running)).direction();

    let stay = along(-0.6);
    sail(
        pen,
        pose,
        [stay, stay + (boom + Vec2::Y * 1.5).normalize() * class.length * 0.36],
        -lee * belly,
    );
    let masts = match class.masts {
        0 => return,
        1 => vec![along(-0.14)],
        count => {
            (0..count).map(|i| along(0.2 - 0.44 * f32::from(i) / f32::from(count - 1))).collect()
        }
    };
    for &mast in &masts {
        if class.masts == 1 {
            sail(pen, pose, [mast, mast + boom * class.length * 0.56], -lee * belly);
        } else {
            let yard =
                Heading::from_degrees(90.0 + lee * 55.0 * (1.0 - running)).direction() * class.beam;
            sail(pen, pose, [mast - yard * 0.85, mast + yard * 0.85], -belly * 1.15);
        }
        pen.painter.circle_filled(
            pen.at(pose.to_map(mast)),
            (0.55 * pen.zoom).max(1.0),
            theme::INK,
        );
    }
    let (top, flutter) =
        (masts[masts.len() / 2], (pen.seconds * 5.0 + pose.position.x).sin() * 0.1);
    let tip = top + (wind + wind.perp() * flutter) * class.length * 0.3;
    let pennant = [top + wind.perp() * 0.9, top - wind.perp() * 0.9, tip];
    pen.shape(pose, pennant, colour, Stroke::NONE);
}

/// Canvas that bellies from its spar by a share of its width.
fn sail(pen: &Pen<'_>, pose: Pose, [from, to]: [Vec2; 2], belly: f32) {
    let curve = (0..=8).map(|step| {
        let share = step as f32 / 8.0;
        from.lerp(to, share) + (to - from).perp() * belly * 4.0 * share * (1.0 - share)
    });
    pen.shape(pose, curve, CANVAS, (0.7, theme::FADED_INK));
    pen.line([from, to].map(|end| pose.to_map(end)), ((0.35 * pen.zoom).max(1.0), theme::INK));
}
