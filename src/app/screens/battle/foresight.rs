//! The forecast on the chart: who fires at whom, what guns and powder cover, and collisions.

use super::view::BattleView;
use crate::app::draw::arrow::Arrow;
use crate::app::draw::labels::{CROWD, Caption, Labels, Spot};
use crate::app::draw::{Pen, body, gunfire, marks};
use crate::app::theme;
use crate::geometry::Vec2;
use crate::planning::Control;
use crate::predict::{Broadside, Forecast};
use crate::report::{logbook, words};
use crate::scenario::{BodyId, ShipId, Thing};
use crate::sim::{EventKind, Side, Tick};
use egui::{Color32, Rect};
use std::collections::BTreeSet;

/// The most enemy arcs that are shown without being asked for.
const THREATS: usize = 2;
/// Points of radius of the mark for a collision of the selected ship, and of any other.
const OUR_BURST: f32 = 13.0;
const OTHER_BURST: f32 = 7.0;
/// The share of a hull that another ship's collision must cost to be marked.
const HARD: f32 = 0.025;

/// A body that may hold powder, and where it goes off or lies after the turn.
struct ChargeAt {
    body: BodyId,
    position: Vec2,
    goes_off: bool,
}

impl<'a> BattleView<'a> {
    /// Draws the selected ship's arcs where she ends the turn, and those that will hurt her most as they fire.
    pub fn draw_arcs(&self, pen: &Pen<'_>, studied: Option<ShipId>) {
        let Some(forecast) = self.forecast() else { return };
        let selected = self.planner.selected();
        let shows_all = studied == Some(selected) || self.mode.is_aiming(Control::Broadside);
        self.draw_own_arcs(pen, forecast, selected, shows_all);
        if let Some(other) = studied.filter(|&id| id != selected) {
            self.draw_own_arcs(pen, forecast, other, true);
        }
        let is_threat =
            |fired: &&Broadside| fired.target == Some(selected.into()) && fired.fired.is_some();
        let mut threats: Vec<_> = forecast.broadsides.iter().filter(is_threat).collect();
        threats.sort_by(|a, b| b.share().total_cmp(&a.share()));
        for threat in threats.into_iter().take(THREATS) {
            if let (Thing::Ship(id), Some((tick, side))) = (threat.by, threat.fired)
                && Some(id) != studied
                && let Some(pose) = forecast.path(id).nth(tick.index())
            {
                gunfire::arc(pen, id, pose, (side, threat.load), arc_tint(pen, id));
            }
        }
    }

    /// Draws the arcs of a ship's sides that will be loaded within the forecast: all of them, or
    /// only those that face an enemy.
    fn draw_own_arcs(&self, pen: &Pen<'_>, forecast: &Forecast, id: ShipId, shows_all: bool) {
        let now = self.player_view.snapshot();
        if !now.ship(id).is_fighting() {
            return;
        }
        let class = &pen.scenario.ship(id).class;
        let after = &forecast.first().end;
        // A ship that has let go her anchor is still swinging when the turn ends.
        let pose = match forecast.end().ship(id).condition.cable {
            Some(_) => forecast.end().ship(id).motion.pose(),
            None => forecast.first().tracks.pose(id, Tick::LAST),
        };
        let faces_an_enemy = |side: Side| {
            now.fighting(pen.scenario).any(|(other, _)| {
                let to = after.motion(other, pen.scenario).position - pose.position;
                now.are_enemies(id, other, pen.scenario)
                    && to.length() < 1.5 * class.range
                    && side.outward(pose).dot(to) > 0.0
            })
        };
        for side in Side::armed(class) {
            let ready = Tick(now.ship(id).condition.reloading(side));
            if ready < Tick(0).after_turns(Forecast::TURNS) && (shows_all || faces_an_enemy(side)) {
                gunfire::arc(pen, id, pose, (side, after.ship(id).load), arc_tint(pen, id));
            }
        }
    }

    /// Draws where loose bodies go, and the reach of every keg and charge, those still to be dropped too.
    pub fn draw_blasts(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.forecast() else { return };
        for (id, path) in forecast.first().tracks.body_paths() {
            body::path(pen, id, path);
        }
        let mut charges = Vec::new();
        for event in &forecast.events {
            if let EventKind::Explosion { body } = event.what {
                charges.push(ChargeAt { body, position: event.position, goes_off: true });
            }
        }
        for body in forecast.end().present_bodies(pen.scenario) {
            let position = forecast.first().end.motion(body.into(), pen.scenario).position;
            charges.push(ChargeAt { body, position, goes_off: false });
        }
        let mut drawn = 0;
        for ChargeAt { body, position, goes_off } in charges {
            if let Some(charge) = pen.scenario.body(body).charge
                && pen.sees(position, charge.radius)
                && drawn < CROWD
            {
                marks::blast(pen, position, charge.radius, goes_off);
                labels.layout.avoid([pen.at(position)], 80.0);
                drawn += 1;
            }
        }
    }

    /// Draws each keg that is to be dropped, where it lies after the turn. Her hull may be there now.
    pub fn draw_new_kegs(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.forecast() else { return };
        for (id, path) in forecast.first().tracks.body_paths() {
            if !self.player_view.snapshot().has(id, pen.scenario)
                && let Some(&pose) = path.last()
            {
                body::solids(pen, id, pose);
                body::emblem(pen, id, pose, None);
                let place = Rect::from_center_size(pen.at(pose.position), egui::Vec2::splat(14.0));
                labels.layout.keep_out(place);
            }
        }
    }

    /// Gives the arrows, to be labelled once the tags have their places.
    pub fn draw_gunfire(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        studied: Option<ShipId>,
    ) -> Vec<Arrow<'a>> {
        let Some(forecast) = self.forecast() else { return Vec::new() };
        let focus = studied.unwrap_or(self.planner.selected());
        let is_bold = |broadside: &Broadside| broadside.involves(focus);
        for broadside in
            forecast.broadsides.iter().filter(|broadside| studied.is_some() && is_bold(broadside))
        {
            let shots = forecast.turns().iter().flat_map(|log| &log.tracks.shots);
            let colour = theme::pale(pen.harm(broadside.target.unwrap_or(Thing::Land)));
            for track in shots.filter(|track| broadside.shots.contains(&track.id)) {
                gunfire::trail(pen, track, colour);
            }
        }
        let mut arrows = Arrow::all(pen, &self.render_state(), &forecast.broadsides, is_bold);
        arrows.drain(..arrows.len().saturating_sub(CROWD));
        for arrow in &arrows {
            arrow.draw(pen, labels);
        }
        arrows
    }

    /// Gives the words for the selected ship's first collision, and their place.
    pub fn draw_collisions(&self, pen: &Pen<'_>, labels: &mut Labels) -> Option<(Spot, Caption)> {
        let forecast = self.forecast()?;
        let selected = self.planner.selected();
        let mut marked = BTreeSet::new();
        for event in forecast.events.iter().filter(|event| pen.sees(event.position, 10.0)) {
            if let EventKind::Collision { between: between @ [Thing::Ship(_), _], damage, .. } =
                event.what
                && (damage[0].max(damage[1]) >= HARD || between.contains(&selected.into()))
                && marked.insert(between)
            {
                let suffers =
                    between.into_iter().find(|&thing| pen.is_ours(thing)).unwrap_or(between[0]);
                marks::burst(pen, pen.at(event.position), OTHER_BURST, pen.harm(suffers));
                labels.layout.avoid([pen.at(event.position)], 30.0);
            }
        }
        let (first, thing) = forecast.collisions(selected).next()?;
        let at = pen.at(first.position);
        let colour = pen.harm(selected.into());
        pen.painter.circle_stroke(at, OUR_BURST + 5.0, (2.5, colour));
        marks::burst(pen, at, OUR_BURST, colour);
        labels.layout.keep_out(Rect::from_center_size(at, egui::Vec2::splat(2.0 * OUR_BURST)));
        let harms = forecast
            .collisions(selected)
            .filter(|&(_, other)| other == thing)
            .flat_map(|(event, _)| event.what.harms());
        let lost: f32 =
            harms.filter(|&(thing, ..)| thing == selected.into()).map(|(_, share, ..)| share).sum();
        let cost =
            if lost > 0.0 { format!(": −{}", words::per_cent(lost)) } else { String::new() };
        let text = format!("{:.40}{cost}", logbook::running_into(thing, pen.scenario));
        Some(((at, OUR_BURST + 5.0), Caption::harm(&text, colour)))
    }
}

fn arc_tint(pen: &Pen<'_>, id: ShipId) -> Color32 {
    if pen.is_ours(id.into()) {
        Color32::WHITE.gamma_multiply(0.11)
    } else {
        theme::LOSS.gamma_multiply(0.2)
    }
}
