//! Anchors on their cables, moorings, and grapnels between hulls.

use super::pen::{Pen, casing};
use super::render_state::{RenderState, ShipView};
use super::ship;
use crate::app::order_table::OrderButton;
use crate::geometry::Vec2;
use crate::planning::Control;
use egui::Color32;

const HEMP: Color32 = Color32::from_rgb(0xf0, 0xdc, 0xa8);
/// A buoy lies this many metres off the end of a moored ship.
const MOORING_LINE: f32 = 9.0;

pub fn cable(pen: &Pen<'_>, ship: ShipView) {
    if let Some(cable) = ship.condition.cable {
        pen.cased_line([cable.place, ship.pose.to_map(cable.end)], 1.4, HEMP);
        anchor(pen, cable.place, HEMP);
    }
}

/// A moored ship lies between two buoys, by a line from her bow and another from her stern.
pub fn mooring(pen: &Pen<'_>, ship: ShipView) {
    let class = &pen.scenario.ship(ship.id).class;
    if !ship.condition.moored || ship::is_plain(pen, class) {
        return;
    }
    for way in [-1.0, 1.0] {
        let [end, buoy] = [0.45 * class.length, 0.5 * class.length + MOORING_LINE]
            .map(|metres| ship.pose.position + ship.pose.forward * way * metres);
        pen.cased_line([end, buoy], 1.2, HEMP);
        pen.painter.circle(pen.at(buoy), 3.5, HEMP, (1.5, casing(HEMP)));
    }
}

fn anchor(pen: &Pen<'_>, place: Vec2, colour: Color32) {
    pen.painter.circle_filled(pen.at(place), 10.5, casing(colour));
    OrderButton::of(Control::Anchor).paint_icon(&pen.painter, pen.at(place), colour);
}

/// One line holds the two ships together, but it is drawn as three.
pub fn grapnel(pen: &Pen<'_>, ship: ShipView, moment: &RenderState<'_>) {
    let Some(grapnel) = ship.condition.grapnel else { return };
    let other = moment.pose(grapnel.to);
    let from = ship.pose.to_map(grapnel.ends[0]);
    let to = other.to_map(grapnel.ends[1]);
    for offset in [-2.5, 0.0, 2.5] {
        let hook = to + other.forward * offset;
        pen.cased_line([from, hook], 1.2, HEMP);
        pen.painter.circle(pen.at(hook), 2.0, HEMP, (1.0, casing(HEMP)));
    }
}
