//! Whose ship she is: her paint, the pattern of her sails, and her flag, which comes down when she
//! is taken or strikes.

use super::brush::Brush;
use super::pen::Pen;
use super::portrait::Portrait;
use crate::app::easing::{ramp, stage};
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::{Vec2, vec2};
use crate::scenario::TeamId;
use egui::Color32;

/// These are seconds after she has yielded. The old flag is down by the first, the new one up by the
/// second, and all is over by the third.
pub const LOWERED: f32 = 0.9;
const HOISTED: f32 = 1.5;
const OVER: f32 = 2.8;
/// While flags are changed, the staff is this many points tall and the flag this many long.
const TALL_STAFF: f32 = 52.0;
const LARGE_FLAG: f32 = 32.0;
const DRAB: Color32 = Color32::from_rgb(0xa8, 0xa2, 0x96);

/// The colours that a ship wears at one instant.
#[derive(Clone, Copy)]
pub struct Colours {
    /// The team whose flag she flies, or none if it is the white one.
    pub team: Option<TeamId>,
    pub hull: Color32,
    /// The colour of the pattern on her sails, which fades while her flag is down.
    pub dye: Color32,
}

impl Colours {
    pub fn of(pen: &Pen<'_>, portrait: &Portrait<'_>) -> Self {
        let ship = portrait.ship;
        let colour = theme::team(pen.scenario, ship.team);
        let new = if ship.struck {
            Self { team: None, hull: colour.lerp_to_gamma(DRAB, 0.6), dye: Color32::TRANSPARENT }
        } else {
            Self { team: Some(ship.team), hull: colour, dye: colour }
        };
        let Some(change) = portrait.flag_change else { return new };
        let old = theme::team(pen.scenario, change.from);
        if change.age < LOWERED {
            let dye = old.gamma_multiply(1.0 - stage(change.age, 0.3, LOWERED));
            return Self { team: Some(change.from), hull: old, dye };
        }
        let hoisted = stage(change.age, LOWERED, HOISTED);
        let hull = old.lerp_to_gamma(new.hull, hoisted);
        Self { team: new.team, hull, dye: new.dye.gamma_multiply(hoisted) }
    }
}

/// Draws the flag at her masthead. It is a pennant that streams downwind, and is not drawn while
/// flags are changed.
pub fn pennant(brush: Brush<'_>, portrait: &Portrait<'_>, colours: Colours, masthead: Vec2) {
    let pen = brush.pen;
    let shown = portrait.flag_change.map_or(1.0, |change| stage(change.age, OVER - 0.3, OVER));
    let flutter = (pen.clock.seconds * 5.0 + portrait.ship.id.0 as f32).sin() * 0.1;
    let wind = brush.aboard(pen.wind.downwind());
    let fly = (wind + wind.perp() * flutter) * portrait.class.length * 0.24 * shown;
    let hoist = wind.perp() * 0.016 * portrait.class.length;
    let cloth = [masthead - hoist, masthead + fly - hoist * 0.3, masthead + fly + hoist * 0.3];
    if shown > 0.1 {
        let colour = colours.team.map_or(Color32::WHITE, |_| theme::pale(colours.hull));
        brush.fill(cloth.into_iter().chain([masthead + hoist]), colour);
    }
}

/// Draws a tall staff at the stern of a ship that has just yielded, with her flag coming down it and the next
/// going up. Its size is in points, so that it can be seen at any zoom.
pub fn change(pen: &Pen<'_>, portrait: &Portrait<'_>) {
    let Some(change) = portrait.flag_change.filter(|change| change.age < OVER) else { return };
    let size = stage(change.age, 0.0, 0.15) - stage(change.age, OVER - 0.3, OVER);
    let height = 1.0 - ramp(change.age, 0.25, LOWERED) + ramp(change.age, LOWERED, HOISTED);
    let astern = -portrait.ship.pose.forward;
    let foot = portrait.ship.pose.position + astern * 0.46 * portrait.class.length;
    let up = vec2(0.0, -size * TALL_STAFF / pen.zoom);
    pen.cased_line([foot, foot + up], 1.6, theme::PAPER);

    let team = Colours::of(pen, portrait).team;
    let colour = team.map_or(Color32::WHITE, |team| theme::team(pen.scenario, team));
    // The flag is gathered in as it nears the deck.
    let length = LARGE_FLAG * size * (0.35 + 0.65 * stage(height, 0.0, 0.4));
    let depth = 0.62 * LARGE_FLAG * size;
    let top = pen.at(foot + up * egui::lerp(0.34..=1.0, height));
    // It flies away from her, and so is clear of any word that stands over her.
    let away = 1.0_f32.copysign(astern.x + 0.3);
    let at = |along: f32, down: f32| {
        let ripple = 2.2 * along * (change.age * 11.0 - along * 6.0).sin();
        top + egui::vec2(away * along * length, down * depth + ripple)
    };
    let steps = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0];
    let mut cloth = egui::Mesh::default();
    for (index, along) in (0..).zip(steps) {
        cloth.colored_vertex(at(along, 0.0), colour);
        cloth.colored_vertex(at(along, 1.0), colour);
        if index > 0 {
            cloth.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            cloth.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    pen.painter.add(cloth);
    let lower_edge = steps.into_iter().rev().map(|along| at(along, 1.0));
    let edge: Vec<_> = steps.into_iter().map(|along| at(along, 0.0)).chain(lower_edge).collect();
    pen.painter.line(edge.clone(), (3.4, theme::INK));
    pen.painter.line(edge, (1.4, theme::BRIGHT_PAPER));
    if let Some(team) = team {
        let radius = 0.17 * length;
        emblem::shape(
            &pen.painter,
            at(0.5, 0.5),
            radius,
            team,
            Color32::WHITE,
            Color32::TRANSPARENT,
        );
    }
}
