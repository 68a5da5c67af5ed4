//! The pursuer on the chart. She lies astern of the fleet, with a dot between them for each day of its lead.

use super::rivals;
use super::signs::Sign;
use crate::app::theme;
use crate::app::widgets::Help;
use crate::voyage::Voyage;
use egui::{Pos2, Rect, Sense, Ui, Vec2};

/// A day is so many points long, if the chart has room.
const DAY: f32 = 12.0;
/// The marks of the fleet and of the pursuer keep so many points clear round their middles.
const CLEARANCE: f32 = 12.0;

/// `astern` is the direction in which she lies from the fleet. Gives her place.
pub fn show(ui: &Ui, room: Rect, voyage: &Voyage, fleet: Pos2, astern: Vec2) -> Option<Pos2> {
    let pursuit = voyage.pursuit.as_ref()?;
    let days = f32::from(pursuit.lead);
    let at = room.shrink(CLEARANCE + 4.0).clamp(fleet + astern * (2.0 * CLEARANCE + DAY * days));
    let painter = ui.painter().with_clip_rect(room);
    let clear = (at - fleet).normalized() * CLEARANCE;
    for day in 0..pursuit.lead {
        let dot = (fleet + clear).lerp(at - clear, (f32::from(day) + 0.5) / days);
        painter.circle(dot, 3.0, theme::ALARM, (1.0, theme::BRIGHT_PAPER));
    }
    painter.circle(at, CLEARANCE, theme::BRIGHT_PAPER, (2.0, theme::ALARM));
    Sign::Pursuer.paint(&painter, at);
    let area = Rect::from_center_size(at, Vec2::splat(2.0 * CLEARANCE));
    let response = ui.interact(area, ui.make_persistent_id("pursuer"), Sense::hover());
    response.help_with(|ui| rivals::describe_pursuer(ui, voyage));
    Some(at)
}
