//! The bar on each hull, with her coming loss cut out of it, and the sign on a ship that is lost.
//! Both lie on the ship herself: in a close fight, whatever stands beside her is by a neighbour too.

use super::labels::{CROWD, Labels, Topic, footprint};
use super::pen::Pen;
use super::render_state::RenderState;
use super::{badges, hull_bar, ship};
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::predict::{Forecast, Loss};
use crate::scenario::{TeamId, Thing};
use crate::sim::{End, Snapshot};
use egui::{Color32, Painter, Pos2, Rect, Stroke, vec2};

/// Every bar has one size, so that ships can be compared.
const BAR: egui::Vec2 = vec2(36.0, 5.0);
/// Below this zoom the bars and signs shrink with the ships, down to this share of their size.
const FULL_SIZE_ZOOM: f32 = 1.9;
const LEAST_SCALE: f32 = 0.62;
const SOUND: Color32 = Color32::from_rgb(0xf2, 0xf6, 0xee);
/// The sign on a ship that is about to be lost has this radius.
const FATE_RADIUS: f32 = 8.5;

/// What a bar shows.
struct Health {
    hull: f32,
    loss: Loss,
    /// How she is about to be lost, if she is.
    end: Option<End>,
}

/// Lists the ships and forts in view that get a bar. In a crowd, or from far out, only the `focus` does.
pub fn things_in_view(pen: &Pen<'_>, moment: &RenderState<'_>, focus: Option<Thing>) -> Vec<Thing> {
    let is_tiny = |thing: Thing| {
        thing.ship().is_some_and(|id| ship::is_tiny(pen, &pen.scenario.ship(id).class))
    };
    let fighting = moment.start.fighting(pen.scenario).map(|(thing, _)| thing);
    let is_seen = |&thing: &Thing| pen.sees(moment.pose(thing).position, 0.0);
    let mut things: Vec<_> = fighting.filter(is_seen).collect();
    let is_crowded = things.len() > CROWD;
    things.retain(|&thing| Some(thing) == focus || (!is_crowded && !is_tiny(thing)));
    things
}

/// Draws each thing's bar with what the forecast costs her.
pub fn draw_foreseen(
    pen: &Pen<'_>,
    labels: &mut Labels,
    moment: &RenderState<'_>,
    things: &[Thing],
    forecast: Option<&Forecast>,
) {
    for &thing in things {
        let Some(condition) = moment.condition(thing) else { continue };
        let loss = forecast.map(|forecast| pen.doubts.loss(thing, forecast)).unwrap_or_default();
        let end = forecast.and_then(|forecast| forecast.fate(thing)).map(|fate| fate.end);
        draw_bar(pen, labels, moment, thing, Health { hull: condition.hull(), loss, end });
    }
}

/// Draws a bar for each thing that has been hurt since `earlier`, with that loss cut out of it.
pub fn draw_since(
    pen: &Pen<'_>,
    labels: &mut Labels,
    moment: &RenderState<'_>,
    earlier: &Snapshot,
) {
    for thing in things_in_view(pen, moment, None) {
        if let (Some(before), Some(now)) = (earlier.condition(thing), moment.condition(thing))
            && now.hull() < before.hull()
            && !now.is_wrecked()
        {
            let first = before.hull() - now.hull();
            let loss = Loss { first, certainty: pen.doubts.overall(), ..Loss::default() };
            draw_bar(pen, labels, moment, thing, Health { hull: before.hull(), loss, end: None });
        }
    }
}

/// Draws the bars of a turn that is playing.
pub fn draw_playing(pen: &Pen<'_>, moment: &RenderState<'_>) {
    let mut labels = Labels::new(pen, moment);
    draw_since(pen, &mut labels, moment, moment.start);
    labels.finish(pen);
}

/// What paints the signs of her named captain and of her officers, if she has them.
fn rank_signs(pen: &Pen<'_>, thing: Thing, prize_of: Option<TeamId>) -> Vec<fn(&Painter, Pos2)> {
    let mut signs = Vec::<fn(&Painter, Pos2)>::new();
    if let Thing::Ship(id) = thing {
        let ship = pen.scenario.ship(id);
        if ship.captain_under(prize_of).is_some() {
            signs.push(badges::broad_pennant);
        }
        if !ship.class.effects.is_empty() {
            signs.push(badges::chevrons);
        }
    }
    signs
}

fn draw_bar(
    pen: &Pen<'_>,
    labels: &mut Labels,
    moment: &RenderState<'_>,
    thing: Thing,
    Health { hull, loss, end }: Health,
) {
    let footprint = footprint(pen, moment, thing);
    let scale = (pen.zoom / FULL_SIZE_ZOOM).clamp(LEAST_SCALE, 1.0);
    let size = (BAR * scale).round() + vec2(2.0, 2.0);
    let place = labels.on_hull(Topic::Health(thing), footprint, size);
    let bar = place.shrink(1.0);
    if let Some(end) = end {
        // The sign makes way for the bar, where her hull is too small for both.
        let radius = FATE_RADIUS * scale.sqrt();
        let offset = footprint.centre().y - bar.center().y;
        let rise = offset.abs().max(radius + bar.height()).copysign(offset);
        let at = Pos2::new(footprint.centre().x, bar.center().y + rise);
        badges::fate(&pen.painter, at, radius, end, pen.is_ours(thing), loss.certainty);
        labels.layout.keep_out(Rect::from_center_size(at, egui::Vec2::splat(2.0 * radius)));
    }
    pen.painter.rect_filled(place, 1.5, theme::TABLE);
    hull_bar::paint(&pen.painter, bar, hull, SOUND, loss, pen.harm(thing));
    let prize_of = moment.condition(thing).and_then(|condition| condition.prize_of);
    for (index, paint) in rank_signs(pen, thing, prize_of).into_iter().enumerate() {
        let at = place.left_center() - vec2(badges::RANK_WIDTH * (index as f32 + 0.5), 0.0);
        paint(&pen.painter, at);
        labels.layout.keep_out(Rect::from_center_size(at, egui::Vec2::splat(badges::RANK_WIDTH)));
    }
    let past_bar = bar.right_center() + vec2(8.0, 0.0);
    if pen.scenario.starred() == Some(thing) {
        let edge = Stroke::new(1.0, theme::TABLE);
        emblem::star(&pen.painter, past_bar, (5, 8.0), [theme::GOLD; 2], edge);
    } else if pen.scenario.second_aim.and_then(|aim| aim.subject()) == Some(thing) {
        // A bull's-eye marks the second aim, as it does on a voyage's chart.
        pen.painter.circle(past_bar, 5.5, theme::TABLE, Stroke::new(1.5, theme::GOLD));
        pen.painter.circle_filled(past_bar, 2.2, theme::GOLD);
    }
}
