//! Anchors on their cables, moorings, and grapnels between hulls.

use super::pen::{Pen, casing};
use super::render_state::{RenderState, ShipView};
use super::{marks, ship};
use crate::app::easing::stage;
use crate::app::order_table::OrderButton;
use crate::planning::Control;
use crate::sim::EventKind;
use egui::Color32;
use std::f32::consts::TAU;

pub const HEMP: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xa8);
/// A buoy lies this many metres off the end of a moored ship.
const MOORING_LINE: f32 = 9.0;
/// Grapnels fly for this many seconds, and land this many metres apart.
const THROW_SECONDS: f32 = 0.35;
const GRAPNEL_SPACING: f32 = 5.0;

pub fn cable(pen: &Pen<'_>, ship: ShipView) {
    if let Some(cable) = ship.condition.cable {
        pen.cased_line([cable.place, ship.pose.to_map(cable.end)], 1.4, HEMP);
        let anchor = pen.at(cable.place);
        marks::icon_disc(pen, anchor, HEMP);
        OrderButton::of(Control::Anchor).paint_icon(&pen.painter, anchor, HEMP);
    }
}

/// A moored ship lies between two buoys, by a line from her bow and another from her stern.
pub fn mooring(pen: &Pen<'_>, ship: ShipView) {
    let class = &pen.scenario.ship(ship.id).class;
    if !ship.condition.moored || ship::is_tiny(pen, class) {
        return;
    }
    for way in [-1.0, 1.0] {
        let [end, buoy] = [0.45 * class.length, 0.5 * class.length + MOORING_LINE]
            .map(|metres| ship.pose.position + ship.pose.forward * way * metres);
        pen.cased_line([end, buoy], 1.2, HEMP);
        pen.painter.circle(pen.at(buoy), 3.5, HEMP, (1.5, casing(HEMP)));
    }
}

/// One line holds the two ships together, but it is drawn as three. They are thrown one after
/// another, fall slack across the other's rail, and are hauled taut.
pub fn grapnel(pen: &Pen<'_>, ship: ShipView, moment: &RenderState<'_>) {
    let Some(grapnel) = ship.condition.grapnel else { return };
    let other = moment.pose(grapnel.to);
    let from = ship.pose.to_map(grapnel.ends[0]);
    let to = other.to_map(grapnel.ends[1]);
    if !pen.sees(from, from.distance(to) + GRAPNEL_SPACING) {
        return;
    }
    let is_the_throw = |what| matches!(what, EventKind::Grapple { by, .. } if by == ship.id);
    let throw = moment.recent_events().filter(|(event, _)| is_the_throw(event.what)).last();
    let age = throw.filter(|_| !pen.clock.reduced).map_or(f32::MAX, |(_, age)| age);
    let toward = (to - from).normalize_or_zero();
    let inboard = |id| toward * 0.3 * pen.scenario.ship(id).class.beam;
    let way = 1.0_f32.copysign(other.forward.dot(ship.pose.forward));
    for (offset, delay) in [(0.0, 0.0), (-GRAPNEL_SPACING, 0.08), (GRAPNEL_SPACING, 0.16)] {
        let hand = from + inboard(ship.id) + ship.pose.forward * offset * 0.6;
        let rail = to - inboard(grapnel.to) + other.forward * way * offset;
        let hook = hand.lerp(rail, stage(age - delay, 0.0, THROW_SECONDS));
        let slack = 1.0 - stage(age - delay, THROW_SECONDS, 2.0 * THROW_SECONDS);
        let steps: u8 = if slack > 0.0 { 10 } else { 1 };
        let line = (0..=steps).map(|step| {
            let share = f32::from(step) / f32::from(steps);
            let snaking = (share * TAU).sin() * 0.16 * slack;
            hand.lerp(hook, share) + (hook - hand).perp() * snaking
        });
        pen.cased_line(line, 1.0, HEMP);
        pen.painter.circle(pen.at(hook), 1.8, HEMP, (1.0, casing(HEMP)));
    }
}
