//! Signs for what ships' effects do. The forecast and the turn itself show the same ones.

use super::marks::{self, BLAST};
use super::pen::{Pen, casing};
use super::render_state::RenderState;
use crate::app::easing::ramp;
use crate::app::theme;
use crate::geometry::Vec2;
use crate::planning::Control;
use crate::predict::Certainty;
use crate::sim::{EventKind, Feat};
use egui::{Align2, Color32, Pos2, Shape, Stroke, vec2};

/// While a turn plays, a sign stays for so many seconds.
const SHOWN_FOR: f32 = 1.3;
/// A round sign stands this far from its ship's place, in points, clear of the burst of the hit.
pub const BESIDE: egui::Vec2 = vec2(-23.0, -23.0);
const FLAME_HEART: Color32 = Color32::from_rgb(0xff, 0xec, 0x9a);

/// Draws the sign of a feat whose target is at `place`. The sign of a guess is broken or hollow.
pub fn sign(pen: &Pen<'_>, feat: Feat, place: Vec2, colour: Color32, certainty: Certainty) {
    let at = pen.at(place);
    let is_guess = certainty.is_guess();
    match feat {
        Feat::Shoved { way } | Feat::Dragged { way } | Feat::Recoiled { way } => {
            let way = vec2(way.x, way.y);
            arrow(pen, vec![at + way * 9.0, at + way * 36.0], colour, certainty);
        }
        Feat::Spun { to_starboard } => {
            let turn = if to_starboard { 0.35 } else { -0.35 };
            let on_arc = |step: u8| at + egui::Vec2::angled(turn * f32::from(step)) * 19.0;
            arrow(pen, (0..14).map(on_arc).collect(), colour, certainty);
        }
        Feat::Jammed => {
            wheel(pen, at + BESIDE, colour);
            strike_out(pen, at + BESIDE, colour, certainty);
        }
        Feat::Silenced => {
            marks::order_sign(pen, at + BESIDE, Control::Broadside, colour, is_guess);
            strike_out(pen, at + BESIDE, colour, certainty);
        }
        Feat::Reloaded => marks::order_sign(pen, at + BESIDE, Control::Broadside, colour, is_guess),
        Feat::Ignited | Feat::Spread { .. } => flame(pen, at + vec2(0.0, -12.0), 11.0, certainty),
        Feat::Burned => flame(pen, at, 5.5, certainty),
        Feat::BlownUp { radius } => marks::blast(pen, place, radius, Some(certainty)),
        Feat::SetOff { from, radius } => {
            pen.dashes([from, place], (1.5, BLAST));
            marks::blast(pen, place, radius, Some(certainty));
        }
        Feat::Blasted => {}
    }
}

/// Draws the signs of the feats that have just happened, on the ships that they befell.
pub fn draw_recent(pen: &Pen<'_>, moment: &RenderState<'_>) {
    for (event, age) in moment.recent_events() {
        let EventKind::Effect { target, feat, .. } = event.what else { continue };
        // Fire and blasts are seen for themselves.
        let needs_sign = matches!(
            feat,
            Feat::Shoved { .. }
                | Feat::Dragged { .. }
                | Feat::Recoiled { .. }
                | Feat::Spun { .. }
                | Feat::Jammed
                | Feat::Silenced
                | Feat::Reloaded
        );
        let is_wreck = moment.condition(target).is_some_and(|it| it.is_wrecked());
        if needs_sign && age < SHOWN_FOR && !is_wreck {
            let fading = pen.faded(ramp(age, SHOWN_FOR, 0.7 * SHOWN_FOR));
            let place = moment.pose(target).position;
            sign(&fading, feat, place, theme::BRIGHT_PAPER, Certainty::Sure);
            if let Some(words) = words(feat) {
                let at = pen.at(place) + BESIDE - vec2(14.0, 0.0);
                let font = theme::serif(17.0);
                fading.shadowed_text(at, Align2::RIGHT_CENTER, words, font, theme::BRIGHT_PAPER);
            }
        }
    }
}

/// The words for a feat that only changes when guns can fire, which a sign alone does not tell.
pub fn words(feat: Feat) -> Option<&'static str> {
    match feat {
        Feat::Silenced => Some("guns silenced"),
        Feat::Reloaded => Some("reloaded"),
        _ => None,
    }
}

/// Draws a line of at least two points, with a head on its last.
fn arrow(pen: &Pen<'_>, shaft: Vec<Pos2>, colour: Color32, certainty: Certainty) {
    let [.., before, end] = shaft[..] else { return };
    let way = (end - before).normalized();
    let head = vec![end + way * 10.0, end + way.rot90() * 6.5, end - way.rot90() * 6.5];
    if certainty.is_guess() {
        pen.painter.extend(Shape::dashed_line(&shaft, (1.8, colour), 4.0, 4.0));
        pen.painter.add(Shape::closed_line(head, (1.3, colour)));
    } else {
        pen.painter.line(shaft.clone(), Stroke::new(6.0, casing(colour)));
        pen.painter.add(Shape::convex_polygon(head, colour, (1.2, casing(colour))));
        pen.painter.line(shaft, Stroke::new(3.5, colour));
    }
}

fn wheel(pen: &Pen<'_>, centre: Pos2, colour: Color32) {
    marks::icon_disc(pen, centre, colour);
    pen.painter.circle_stroke(centre, 5.0, (1.4, colour));
    marks::spokes(pen, centre, 8.0, Stroke::new(1.1, colour));
}

fn strike_out(pen: &Pen<'_>, centre: Pos2, colour: Color32, certainty: Certainty) {
    let ends = [centre + vec2(-9.0, -9.0), centre + vec2(9.0, 9.0)];
    pen.painter.line_segment(ends, (4.5, casing(colour)));
    if certainty.is_guess() {
        pen.painter.extend(Shape::dashed_line(&ends, (1.5, colour), 3.0, 3.0));
    } else {
        pen.painter.line_segment(ends, (2.2, colour));
    }
}

/// Draws a flame that reaches so many points above and below its middle.
fn flame(pen: &Pen<'_>, middle: Pos2, size: f32, certainty: Certainty) {
    const OUTLINE: [[f32; 2]; 8] = [
        [0.15, -1.3],
        [0.6, -0.1],
        [0.65, 0.4],
        [0.35, 0.85],
        [-0.3, 0.85],
        [-0.65, 0.4],
        [-0.6, -0.05],
        [-0.3, -0.6],
    ];
    let outline = |at: Pos2, size: f32| OUTLINE.map(|[x, y]| at + vec2(x, y) * size).to_vec();
    if certainty.is_guess() {
        pen.painter.add(Shape::closed_line(outline(middle, size), (1.3, BLAST)));
        return;
    }
    // A smaller tongue on each side keeps it from looking like a drop of water.
    for (side, share) in [(-0.55, 0.7), (0.55, 0.55), (0.0, 1.0)] {
        let tongue = outline(middle + vec2(side, 0.6 * (1.0 - share)) * size, share * size);
        pen.painter.add(Shape::convex_polygon(tongue, BLAST, (0.8, theme::TABLE)));
    }
    let heart = outline(middle + vec2(0.0, 0.3 * size), 0.5 * size);
    pen.painter.add(Shape::convex_polygon(heart, FLAME_HEART, Stroke::NONE));
}
