//! Masts and sails, trimmed to the wind and torn by shot.

use super::pen::Pen;
use super::render_state::ShipView;
use crate::app::theme;
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::rules::{Sail, ShipClass};
use egui::{Color32, Stroke};

pub const CANVAS: Color32 = Color32::from_rgb(0xff, 0xfb, 0xee);
const SHADED: Color32 = Color32::from_rgb(0xe2, 0xd6, 0xba);

/// Draws a ship's masts and sails, and a pennant of this colour.
pub fn draw(pen: &Pen<'_>, ship: ShipView, pennant: Color32) {
    let class = &pen.scenario.ship(ship.id).class;
    let masts = mast_positions(class);
    if masts.is_empty() {
        return;
    }
    let pose = ship.pose;
    let torn = ship.condition.rigging_lost;
    let downwind = pen.wind.downwind();
    // This is the wind in her own frame: x runs to starboard, and y aft.
    let wind = vec2(downwind.dot(pose.starboard()), -downwind.dot(pose.forward));
    let trim = Trim::new(ship, class, wind);
    let draw_sail = |spar, belly| Sailcloth { pen, pose, spar, belly }.draw(torn);

    let has_jib =
        ship.condition.sail != Sail::Battle && class.mortar.is_none() && class.bow_guns == 0;
    if has_jib {
        let front = vec2(0.0, -0.6 * class.length);
        let direction = (trim.boom + Vec2::Y * 1.5).normalize();
        let back = front + direction * class.length * 0.36 * trim.spread;
        draw_sail([front, back], trim.fore_and_aft_belly);
    }
    for (index, &mast) in masts.iter().enumerate() {
        // The masts fall from aft to fore, each with its share of the rigging.
        let falls_at = 0.05 + (index + 1) as f32 / (masts.len() + 1) as f32;
        let yard = [mast - trim.half_yard, mast + trim.half_yard];
        if torn > falls_at {
            let fall = match ship.recent_blow {
                Some(blow) if blow.rigging_lost_before <= falls_at => {
                    blow.fall_progress * blow.fall_progress
                }
                _ => 1.0,
            };
            let side = if (ship.id.0 + index).is_multiple_of(2) { 1.0 } else { -1.0 };
            fallen_mast(pen, pose, mast, vec2(side * 1.25, 0.6) * class.beam, fall);
        } else if class.masts == 1 {
            let boom_end = mast + trim.boom * class.length * 0.56 * trim.spread.min(1.1);
            draw_sail([mast, boom_end], trim.fore_and_aft_belly);
            if trim.spread > 1.0 {
                draw_sail(yard, trim.square_belly);
            }
        } else {
            draw_sail(yard, trim.square_belly);
        }
        let radius = (0.55 * pen.zoom).max(1.0);
        pen.painter.circle_filled(pen.at(pose.to_map(mast)), radius, theme::INK);
    }

    let top = masts[masts.len() / 2];
    let flutter = (pen.clock.seconds * 5.0 + ship.id.0 as f32).sin() * 0.1;
    let tip = top + (wind + wind.perp() * flutter) * class.length * 0.3;
    pen.shape(pose, [top + wind.perp() * 0.9, top - wind.perp() * 0.9, tip], pennant, Stroke::NONE);
}

/// Where the masts stand in the ship's own frame, from aft to fore.
fn mast_positions(class: &ShipClass) -> Vec<Vec2> {
    let along = |share: f32| vec2(0.0, share * class.length);
    match class.masts {
        0 => Vec::new(),
        1 => vec![along(-0.14)],
        count => {
            // A mortar needs the foredeck.
            let (aft, span) = if class.mortar.is_some() { (0.3, 0.26) } else { (0.2, 0.44) };
            (0..count).map(|i| along(aft - span * f32::from(i) / f32::from(count - 1))).collect()
        }
    }
}

/// How a ship's sails are set for the wind, in her own frame. A fore-and-aft sail hangs behind its
/// mast on a boom, and a square sail hangs across it from a yard.
struct Trim {
    /// The size of the sails, which is 1 under plain sail.
    spread: f32,
    /// The unit vector from a mast along its boom.
    boom: Vec2,
    /// The vector from a mast to one end of its yard.
    half_yard: Vec2,
    /// How far each kind of sail bulges, as a share of its width.
    fore_and_aft_belly: f32,
    square_belly: f32,
}

impl Trim {
    fn new(ship: ShipView, class: &ShipClass, wind: Vec2) -> Self {
        // The side away from the wind runs from -1 for port to 1 for starboard, so that sails swing
        // across as she passes through the wind, rather than jumping.
        let lee = (wind.x * 8.0).clamp(-1.0, 1.0);
        // This runs from 0 with the wind dead ahead to 1 with it dead astern.
        let from_astern = (1.0 - wind.y) / 2.0;
        let torn = ship.condition.rigging_lost;
        let filled = (0.2 + 0.12 * ship.speed_share(class)) * (1.0 - 0.5 * torn);
        let (spread, belly) = if ship.condition.cable.is_some() {
            // At anchor her sails are furled.
            (0.85, 0.05)
        } else {
            match ship.condition.sail {
                Sail::Battle => (0.62, filled),
                Sail::Plain => (1.0, filled),
                Sail::Full => (1.45, 0.9 * filled),
            }
        };
        let yard = Heading::from_degrees(90.0 + lee * 55.0 * (1.0 - from_astern)).direction();
        Self {
            spread,
            boom: Heading::from_degrees(180.0 - lee * (10.0 + 55.0 * from_astern)).direction(),
            half_yard: yard * class.beam * 0.95 * spread,
            fore_and_aft_belly: -lee.signum() * lee.abs().max(0.3) * belly,
            square_belly: -belly,
        }
    }
}

/// Draws a mast going over the side, with a rag of sail at its head. `lying` runs from its foot to
/// its head once it is down, and `fall` from 0 to 1.
fn fallen_mast(pen: &Pen<'_>, pose: Pose, foot: Vec2, lying: Vec2, fall: f32) {
    let head = foot + lying * fall;
    let yard = lying.perp() * (0.7 - 0.35 * fall);
    let rag = [
        head - yard,
        head + yard,
        head + yard * 0.4 - lying * 0.3,
        head - yard * 0.7 - lying * 0.35,
    ];
    let colour = CANVAS.lerp_to_gamma(theme::FADED_INK, 0.35 * fall);
    pen.shape(pose, rag, colour, (0.7, theme::FADED_INK));
    pen.line([foot, head].map(|end| pose.to_map(end)), ((0.6 * pen.zoom).max(1.2), theme::INK));
}

/// One sail, which bulges from its spar by the share `belly` of its width.
struct Sailcloth<'a> {
    pen: &'a Pen<'a>,
    pose: Pose,
    spar: [Vec2; 2],
    belly: f32,
}

impl Sailcloth<'_> {
    /// Where shot holes appear, one after another, as the arguments of [`Self::at`].
    const HOLES: [(f32, f32); 4] = [(0.6, 0.6), (0.3, 0.55), (0.45, 0.35), (0.75, 0.4)];

    /// The point that is so far along the spar, and so far out towards the sail's curved edge.
    fn at(&self, along: f32, out: f32) -> Vec2 {
        let [from, to] = self.spar;
        from.lerp(to, along) + (to - from).perp() * self.belly * out * 4.0 * along * (1.0 - along)
    }

    fn draw(&self, torn: f32) {
        let Self { pen, pose, .. } = *self;
        let steps: u8 = if pen.clock.low_quality && pen.zoom < 4.0 { 5 } else { 8 };
        let curve =
            |out| (0..=steps).map(move |step| self.at(f32::from(step) / f32::from(steps), out));
        let shadow = Pose { position: pose.position + vec2(1.3, 1.8), ..pose };
        pen.decoration(shadow, curve(1.0), Color32::from_black_alpha(42));
        pen.shape(pose, curve(1.0), CANVAS, (0.7, theme::FADED_INK));
        pen.decoration(pose, curve(0.35), SHADED);
        for (along, out) in Self::HOLES.into_iter().take((torn * 5.0) as usize) {
            let hole = pen.at(pose.to_map(self.at(along, out)));
            pen.painter.circle_filled(hole, 0.5 * pen.zoom, theme::FADED_INK);
        }
        pen.line(self.spar.map(|end| pose.to_map(end)), pen.scaled_stroke(0.35, theme::INK));
    }
}
