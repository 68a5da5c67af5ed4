//! The map maker's overlay: collision shapes, contacts, and why two things do or do not collide.

use super::pen::Pen;
use super::render_state::RenderState;
use crate::app::{theme, widgets};
use crate::geometry::Vec2;
use crate::map::Role;
use crate::report::explain;
use crate::scenario::{ShipId, Thing};
use crate::sim::{Tick, Tracks};
use crate::text::printable;
use egui::{Color32, Pos2, Ui};

/// Points from the pointer within which a thing is under it.
const REACH: f32 = 8.0;

/// `tracks` are those of the turn being played or foreseen.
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
        let (pose, width) = (
            moment.pose(thing),
            if pair.is_some_and(|pair| pair.contains(&thing)) { 2.4 } else { 1.2 },
        );
        let in_view = moment
            .scenario
            .build(thing)
            .parts
            .iter()
            .filter(|p| pen.sees(pose.position, p.form.bounds().reach()));
        for part in in_view {
            let colour = match part.role {
                Role::Solid if part.stand_in => Color32::WHITE,
                Role::Solid if !part.serves.ram => Color32::from_rgb(0x7c, 0xff, 0x6b),
                Role::Solid | Role::Ram => Color32::from_rgb(0xff, 0x9a, 0x2e),
                Role::Sensor => Color32::YELLOW,
                Role::Fluid => Color32::CYAN,
                Role::Hole => Color32::MAGENTA,
            };
            pen.form(pose, &part.form, Color32::TRANSPARENT, (width, colour));
        }
    }
    let now = moment.playing.map(|now| Tick::covering(now.seconds));
    let contacts = tracks.into_iter().flat_map(|tracks| &tracks.contacts);
    for (_, contact) in contacts
        .filter(|(tick, c)| now.is_none_or(|now| *tick == now) && pen.sees(c.point, 0.0))
        .take(4000)
    {
        pen.line(
            [contact.point, contact.point - contact.normal * 12.0 / pen.zoom],
            (1.0, Color32::RED),
        );
        pen.painter.circle_filled(pen.at(contact.point), 2.2, Color32::RED);
    }
    if let Some(((at, _), pair)) = pointer.zip(pair) {
        widgets::hint(ui, at, |ui| {
            ui.set_max_width(360.0);
            for (index, line) in
                explain::pair(moment.scenario, moment.start, pair).iter().enumerate()
            {
                ui.colored_label(
                    if index == 0 { theme::INK } else { theme::FADED_INK },
                    printable(line),
                );
            }
        });
    }
}

fn things(moment: &RenderState<'_>) -> impl Iterator<Item = Thing> + use<> {
    moment.scenario.ship_ids().map(Thing::Ship).chain(moment.bodies().into_iter().map(Thing::Body))
}

/// The two things nearest the point; or if only one is there, the selected ship and that.
fn pair_at(
    pen: &Pen<'_>,
    moment: &RenderState<'_>,
    point: Vec2,
    selected: Thing,
) -> Option<[Thing; 2]> {
    let scenario = moment.scenario;
    let distance =
        |thing: Thing| scenario.build(thing).distance_to(moment.pose(thing).to_local(point));
    let coast = &scenario.land.coast;
    let to_land = if coast.is_land(point) {
        Some(0.0)
    } else {
        coast.nearest_shore(point).map(|at| at.distance(point))
    };
    let all = things(moment)
        .map(|thing| (thing, distance(thing)))
        .chain(to_land.map(|to| (Thing::Land, to)));
    let mut near: Vec<_> = all.filter(|(_, distance)| distance * pen.zoom < REACH).collect();
    near.sort_by(|a, b| a.1.total_cmp(&b.1));
    match near[..] {
        [(first, _), (second, _), ..] => Some([first, second]),
        [(only, _)] if only != selected => Some([selected, only]),
        _ => None,
    }
}
