//! The map maker's overlay: collision shapes, contacts, and why two things do or do not collide.

use super::pen::Pen;
use super::render_state::RenderState;
use crate::app::{theme, widgets};
use crate::geometry::Vec2;
use crate::map::Role;
use crate::report::explain;
use crate::scenario::{Part, ShipId, Thing};
use crate::sim::{Tick, Tracks};
use crate::text::printable;
use egui::{Color32, Pos2, Ui};

/// A thing within this many points of the pointer counts as under it.
const REACH: f32 = 8.0;
const MOST_CONTACTS_DRAWN: usize = 4000;

/// `tracks` belong to the turn being played or foreseen. `pointer` is given both on screen and on
/// the map.
pub fn draw(
    ui: &Ui,
    pen: &Pen<'_>,
    moment: &RenderState<'_>,
    tracks: Option<&Tracks>,
    pointer: Option<(Pos2, Vec2)>,
    selected: ShipId,
) {
    let pair = pointer.and_then(|(_, point)| pair_at(pen, moment, point, selected.into()));
    for thing in things(moment) {
        let pose = moment.pose(thing);
        let is_pointed_at = pair.is_some_and(|pair| pair.contains(&thing));
        let width = if is_pointed_at { 2.4 } else { 1.2 };
        for part in &moment.scenario.build(thing).parts {
            if pen.sees(pose.position, part.form.bounds().reach()) {
                pen.form(pose, &part.form, Color32::TRANSPARENT, (width, outline_colour(part)));
            }
        }
    }
    if let Some(tracks) = tracks {
        draw_contacts(pen, moment, tracks);
    }
    if let Some((at, _)) = pointer
        && let Some(pair) = pair
    {
        widgets::hint(ui, at, |ui| {
            ui.set_max_width(360.0);
            let lines = explain::pair(moment.scenario, moment.start, pair);
            for (index, line) in lines.iter().enumerate() {
                let ink = if index == 0 { theme::INK } else { theme::FADED_INK };
                ui.colored_label(ink, printable(line));
            }
        });
    }
}

fn outline_colour(part: &Part) -> Color32 {
    match part.role {
        Role::Solid if part.stand_in => Color32::WHITE,
        Role::Solid if !part.serves.ram => Color32::from_rgb(0x7c, 0xff, 0x6b),
        Role::Solid | Role::Ram => Color32::from_rgb(0xff, 0x9a, 0x2e),
        Role::Sensor => Color32::YELLOW,
        Role::Fluid => Color32::CYAN,
        Role::Hole => Color32::MAGENTA,
    }
}

/// Draws the contacts of the tick that is playing, or those of the whole turn if it is only
/// foreseen.
fn draw_contacts(pen: &Pen<'_>, moment: &RenderState<'_>, tracks: &Tracks) {
    let now = moment.playing.map(|now| Tick::covering(now.seconds));
    let shown = tracks.contacts.iter().filter(|(tick, contact)| {
        now.is_none_or(|now| *tick == now) && pen.sees(contact.point, 0.0)
    });
    for (_, contact) in shown.take(MOST_CONTACTS_DRAWN) {
        let tail = contact.point - contact.normal * 12.0 / pen.zoom;
        pen.line([contact.point, tail], (1.0, Color32::RED));
        pen.painter.circle_filled(pen.at(contact.point), 2.2, Color32::RED);
    }
}

fn things<'a>(moment: &RenderState<'a>) -> impl Iterator<Item = Thing> + use<'a> {
    moment.ships().map(Thing::Ship).chain(moment.bodies().into_iter().map(Thing::Body))
}

/// Finds the two things nearest the point. If only one is there, it is paired with the selected
/// ship.
fn pair_at(
    pen: &Pen<'_>,
    moment: &RenderState<'_>,
    point: Vec2,
    selected: Thing,
) -> Option<[Thing; 2]> {
    let scenario = moment.scenario;
    let mut distances = Vec::new();
    for thing in things(moment) {
        let local = moment.pose(thing).to_local(point);
        distances.push((thing, scenario.build(thing).distance_to(local)));
    }
    let coast = &scenario.land.coast;
    if coast.is_land(point) {
        distances.push((Thing::Land, 0.0));
    } else if let Some(shore) = coast.nearest_shore(point) {
        distances.push((Thing::Land, shore.distance(point)));
    }
    distances.retain(|(_, metres)| metres * pen.zoom < REACH);
    distances.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    match distances[..] {
        [(first, _), (second, _), ..] => Some([first, second]),
        [(only, _)] if only != selected => Some([selected, only]),
        _ => None,
    }
}
