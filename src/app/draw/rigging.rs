//! Masts and sails, trimmed to the wind and torn by shot.

use super::pen::Pen;
use super::render_state::ShipView;
use crate::app::theme;
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::rules::Sail as Set;
use egui::{Color32, Stroke};

pub const CANVAS: Color32 = Color32::from_rgb(0xff, 0xfb, 0xee);
const SHADED: Color32 = Color32::from_rgb(0xe2, 0xd6, 0xba);

/// `colours` are those that she flies.
pub fn draw(pen: &Pen<'_>, look: ShipView, colours: Color32) {
    let (class, pose, torn) =
        (&pen.scenario.ship(look.id).class, look.pose, look.condition.rigging_lost);
    let downwind = pen.wind.downwind();
    // The wind in her own frame: x to starboard, y aft.
    let wind = vec2(downwind.dot(pose.starboard()), -downwind.dot(pose.forward));
    // Sails swing across as she passes through the wind, rather than jumping.
    let (lee, running) = ((wind.x * 8.0).clamp(-1.0, 1.0), (1.0 - wind.y) / 2.0);
    let belly = (0.2 + 0.12 * (look.speed / class.speed).clamp(0.0, 1.0)) * (1.0 - 0.5 * torn);
    // At anchor her sails are clewed up.
    let (spread, belly) = match look.condition.sail {
        _ if look.condition.cable.is_some() => (0.85, 0.05),
        Set::Battle => (0.62, belly),
        Set::Plain => (1.0, belly),
        Set::Full => (1.45, 0.9 * belly),
    };
    let along = |share: f32| vec2(0.0, share * class.length);
    let boom = Heading::from_degrees(180.0 - lee * (10.0 + 55.0 * running)).direction();
    let fore_and_aft = -lee.signum() * lee.abs().max(0.3) * belly;
    let sail = |spar, belly| Sail { pen, pose, spar, belly }.draw(torn);

    let masts = match class.masts {
        0 => return,
        1 => vec![along(-0.14)],
        count => {
            // A mortar needs the foredeck.
            let (aft, span) = if class.mortar.is_some() { (0.3, 0.26) } else { (0.2, 0.44) };
            (0..count).map(|i| along(aft - span * f32::from(i) / f32::from(count - 1))).collect()
        }
    };
    let yard = Heading::from_degrees(90.0 + lee * 55.0 * (1.0 - running)).direction()
        * class.beam
        * 0.95
        * spread;
    let stay = along(-0.6);
    if look.condition.sail != Set::Battle && class.mortar.is_none() && class.bow_guns == 0 {
        let clew = stay + (boom + Vec2::Y * 1.5).normalize() * class.length * 0.36 * spread;
        sail([stay, clew], fore_and_aft);
    }
    for (index, &mast) in masts.iter().enumerate() {
        // They go from aft, each with its share of the rigging.
        let goes_at = 0.05 + (index + 1) as f32 / (masts.len() + 1) as f32;
        if torn > goes_at {
            let falling = look.reeling.filter(|&(before, _)| before <= goes_at);
            let side = if (look.id.0 + index).is_multiple_of(2) { 1.0 } else { -1.0 };
            fallen(
                pen,
                pose,
                mast,
                vec2(side * 1.25, 0.6) * class.beam,
                falling.map_or(1.0, |(_, fall)| fall * fall),
            );
        } else if class.masts == 1 {
            sail([mast, mast + boom * class.length * 0.56 * spread.min(1.1)], fore_and_aft);
            if spread > 1.0 {
                sail([mast - yard, mast + yard], -belly);
            }
        } else {
            sail([mast - yard, mast + yard], -belly);
        }
        pen.painter.circle_filled(
            pen.at(pose.to_map(mast)),
            (0.55 * pen.zoom).max(1.0),
            theme::INK,
        );
    }
    let (top, flutter) =
        (masts[masts.len() / 2], (pen.clock.seconds * 5.0 + look.id.0 as f32).sin() * 0.1);
    let tip = top + (wind + wind.perp() * flutter) * class.length * 0.3;
    pen.shape(pose, [top + wind.perp() * 0.9, top - wind.perp() * 0.9, tip], colours, Stroke::NONE);
}

/// A mast that is so far on its way over the side, with a rag of sail at its head.
fn fallen(pen: &Pen<'_>, pose: Pose, foot: Vec2, lying: Vec2, fall: f32) {
    let head = foot + lying * fall;
    let yard = lying.perp() * (0.7 - 0.35 * fall);
    let rag = [
        head - yard,
        head + yard,
        head + yard * 0.4 - lying * 0.3,
        head - yard * 0.7 - lying * 0.35,
    ];
    pen.shape(
        pose,
        rag,
        CANVAS.lerp_to_gamma(theme::FADED_INK, 0.35 * fall),
        (0.7, theme::FADED_INK),
    );
    pen.line([foot, head].map(|end| pose.to_map(end)), ((0.6 * pen.zoom).max(1.2), theme::INK));
}

/// Canvas that bellies from its spar by a share of its width.
struct Sail<'a> {
    pen: &'a Pen<'a>,
    pose: Pose,
    spar: [Vec2; 2],
    belly: f32,
}

impl Sail<'_> {
    /// A point so far along the spar, and so far out towards the canvas's edge.
    fn at(&self, along: f32, out: f32) -> Vec2 {
        let [from, to] = self.spar;
        from.lerp(to, along) + (to - from).perp() * self.belly * out * 4.0 * along * (1.0 - along)
    }

    fn draw(&self, torn: f32) {
        let (pen, pose) = (self.pen, self.pose);
        let steps: u8 = if pen.clock.sparing && pen.zoom < 4.0 { 5 } else { 8 };
        let curve =
            |out| (0..=steps).map(move |step| self.at(f32::from(step) / f32::from(steps), out));
        let shadow = Pose { position: pose.position + vec2(1.3, 1.8), ..pose };
        pen.trimming(shadow, curve(1.0), Color32::from_black_alpha(42));
        pen.shape(pose, curve(1.0), CANVAS, (0.7, theme::FADED_INK));
        pen.trimming(pose, curve(0.35), SHADED);
        for (along, out) in [(0.6, 0.6), (0.3, 0.55), (0.45, 0.35), (0.75, 0.4)]
            .into_iter()
            .take((torn * 5.0) as usize)
        {
            pen.painter.circle_filled(
                pen.at(pose.to_map(self.at(along, out))),
                0.5 * pen.zoom,
                theme::FADED_INK,
            );
        }
        pen.line(self.spar.map(|end| pose.to_map(end)), ((0.35 * pen.zoom).max(1.0), theme::INK));
    }
}
