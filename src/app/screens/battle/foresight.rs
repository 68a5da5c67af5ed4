//! The forecast on the chart: who fires at whom, what guns and powder cover, and collisions.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::draw::arrow::Arrow;
use crate::app::draw::labels::{CROWD, Caption, Labels, Spot};
use crate::app::draw::{Pen, body, gunfire, marks};
use crate::app::theme;
use crate::planning::Control;
use crate::predict::{Broadside, Forecast};
use crate::report::{logbook, words};
use crate::scenario::{ShipId, Thing};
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

impl<'a> BattleView<'a> {
    /// The selected ship's arcs where she ends the turn, and those that will hurt her most as they fire.
    pub fn draw_arcs(&self, pen: &Pen<'_>, studied: Option<ShipId>) {
        let Some(forecast) = self.forecast() else { return };
        let (selected, start) = (self.planner.selected(), self.session.snapshot());
        let tint = |id: ShipId| {
            if pen.is_ours(id.into()) {
                Color32::WHITE.gamma_multiply(0.11)
            } else {
                theme::LOSS.gamma_multiply(0.2)
            }
        };
        // A ship that has let go her anchor is still swinging when the turn ends.
        let ghost = |id| match forecast.end().ship(id).condition.cable {
            Some(_) => forecast.end().ship(id).motion.pose(),
            None => forecast.first().tracks.pose(id, Tick::LAST),
        };
        let battery = |id, side| (side, forecast.first().end.ship(id).load);
        let bears = |id: ShipId, side: Side| {
            let (pose, range) = (ghost(id), pen.scenario.ship(id).class.range);
            let mut enemies = start
                .fighting(pen.scenario)
                .filter(|&(other, _)| start.are_enemies(id, other, pen.scenario));
            enemies.any(|(other, _)| {
                let to = forecast.first().end.motion(other, pen.scenario).position - pose.position;
                to.length() < 1.5 * range && side.outward(pose).dot(to) > 0.0
            })
        };
        for id in [selected].into_iter().chain(studied.filter(|&id| id != selected)) {
            for side in Side::armed(&pen.scenario.ship(id).class) {
                let loads = Tick(start.ship(id).condition.reloading(side))
                    < Tick(0).after_turns(Forecast::TURNS);
                if loads
                    && start.ship(id).is_fighting()
                    && (Some(id) == studied
                        || matches!(self.mode, Mode::Aim(Control::Broadside))
                        || bears(id, side))
                {
                    gunfire::arc(pen, id, ghost(id), battery(id, side), tint(id));
                }
            }
        }
        let mut threats: Vec<_> = forecast
            .broadsides
            .iter()
            .filter(|fired| fired.target == Some(selected.into()) && fired.fired.is_some())
            .collect();
        threats.sort_by(|a, b| b.share().total_cmp(&a.share()));
        for threat in threats.into_iter().take(THREATS) {
            if let (Thing::Ship(id), Some((tick, side))) = (threat.by, threat.fired)
                && let Some(pose) =
                    forecast.path(id).nth(tick.index()).filter(|_| Some(id) != studied)
            {
                gunfire::arc(pen, id, pose, (side, threat.load), tint(id));
            }
        }
    }

    /// Where loose bodies go, and the reach of every keg and charge, those still to be dropped too.
    pub fn draw_blasts(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.forecast() else { return };
        forecast.first().tracks.body_paths().for_each(|(id, path)| body::path(pen, id, path));
        let end = forecast.end();
        let blasts = forecast.events.iter().filter_map(|event| match event.what {
            EventKind::Explosion { body } => Some((body, event.position, true)),
            _ => None,
        });
        let first = &forecast.first().end;
        let lying = end
            .present_bodies(pen.scenario)
            .map(|id| (id, first.motion(id.into(), pen.scenario).position, false));
        let charges = blasts.chain(lying).filter_map(|(id, at, goes_off)| {
            Some((at, pen.scenario.body(id).charge?.radius, goes_off))
        });
        for (at, radius, goes_off) in
            charges.filter(|&(at, radius, _)| pen.sees(at, radius)).take(CROWD)
        {
            marks::blast(pen, at, radius, goes_off);
            labels.layout.avoid([pen.at(at)], 80.0);
        }
    }

    /// Each keg that is to be dropped, where it lies after the turn. Her hull may be there now.
    pub fn draw_new_kegs(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.forecast() else { return };
        for (id, path) in forecast.first().tracks.body_paths() {
            if let (false, Some(&pose)) =
                (self.session.snapshot().has(id, pen.scenario), path.last())
            {
                body::solids(pen, id, pose);
                body::emblem(pen, id, pose, None);
                labels.layout.keep_out(Rect::from_center_size(
                    pen.at(pose.position),
                    egui::Vec2::splat(14.0),
                ));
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
            shots
                .filter(|track| broadside.shots.contains(&track.id))
                .for_each(|track| gunfire::trail(pen, track, colour));
        }
        let mut arrows = Arrow::all(pen, &self.render_state(), &forecast.broadsides, is_bold);
        arrows.drain(..arrows.len().saturating_sub(CROWD));
        arrows.iter().for_each(|arrow| arrow.draw(pen, labels));
        arrows
    }

    /// Gives the words for the selected ship's first collision, and their place.
    pub fn draw_collisions(&self, pen: &Pen<'_>, labels: &mut Labels) -> Option<(Spot, Caption)> {
        let (forecast, selected) = (self.forecast()?, self.planner.selected());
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
        let (at, colour) = (pen.at(first.position), pen.harm(selected.into()));
        pen.painter.circle_stroke(at, OUR_BURST + 5.0, (2.5, colour));
        marks::burst(pen, at, OUR_BURST, colour);
        labels.layout.keep_out(Rect::from_center_size(at, egui::Vec2::splat(2.0 * OUR_BURST)));
        let harms = forecast
            .collisions(selected)
            .filter(|&(_, other)| other == thing)
            .flat_map(|(event, _)| event.what.harms());
        let lost: f32 = harms.filter(|harm| harm.0 == selected.into()).map(|harm| harm.1).sum();
        let cost =
            if lost > 0.0 { format!(": −{}", words::per_cent(lost)) } else { String::new() };
        let text = format!("{:.40}{cost}", logbook::running_into(thing, pen.scenario));
        Some(((at, OUR_BURST + 5.0), Caption::harm(&text, colour)))
    }
}
