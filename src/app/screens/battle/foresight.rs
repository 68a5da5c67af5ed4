//! The forecast on the chart: who fires at whom, what guns and powder cover, collisions and mishaps.

use super::view::BattleView;
use crate::app::draw::labels::{CROWD, Label, Labels, Topic};
use crate::app::draw::line_of_fire::LineOfFire;
use crate::app::draw::{Pen, body, gunfire, marks};
use crate::app::theme;
use crate::geometry::Vec2;
use crate::planning::Control;
use crate::predict::{Broadside, Certainty, Forecast, SelfHarm};
use crate::report::foretelling;
use crate::scenario::{BodyId, ShipId, Thing};
use crate::sim::{End, EventKind, Side, Tick};
use egui::{Color32, Rect};
use std::collections::BTreeSet;

/// Points of radius of the mark for a mishap or a collision of the ship in focus, and for any other
/// collision.
const GREAT_BURST: f32 = 10.0;
const SMALL_BURST: f32 = 6.0;
/// The share of a hull that another ship's collision must cost to be marked.
const HARD: f32 = 0.1;

/// A body that may hold powder, and where it goes off or lies after the turn.
struct ChargeAt {
    body: BodyId,
    position: Vec2,
    /// How sure it is to go off, if it does.
    goes_off: Option<Certainty>,
}

impl BattleView<'_> {
    /// Draws the arcs of the ship that is pointed at, or whose broadside is being aimed.
    pub fn draw_arcs(&self, pen: &Pen<'_>) {
        let Some(forecast) = self.shown_forecast() else { return };
        if self.mode.is_aiming(Control::Broadside) || self.mode.is_aiming(Control::Target) {
            self.draw_own_arcs(pen, forecast, self.planner.selected());
        } else if let Some(Thing::Ship(id)) = self.studied {
            self.draw_own_arcs(pen, forecast, id);
        }
    }

    /// Draws the arcs of a ship's sides that will be loaded within the forecast, where she ends the turn.
    fn draw_own_arcs(&self, pen: &Pen<'_>, forecast: &Forecast, id: ShipId) {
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
        for side in Side::armed(class) {
            let ready = Tick(now.ship(id).condition.reloading(side));
            if ready < Tick(0).after_turns(Forecast::TURNS) {
                gunfire::arc(pen, id, pose, (side, after.ship(id).load), arc_tint(pen, id));
            }
        }
    }

    /// Draws where loose bodies go, and the reach of every keg and charge, those still to be dropped too.
    pub fn draw_blasts(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.shown_forecast() else { return };
        for (id, path) in forecast.first().tracks.body_paths() {
            body::path(pen, id, path);
        }
        let mut charges = Vec::new();
        for event in &forecast.events {
            if let EventKind::Explosion { body } = event.what {
                let goes_off = Some(pen.doubts.of_event(event, forecast));
                charges.push(ChargeAt { body, position: event.position, goes_off });
            }
        }
        for body in forecast.end().present_bodies(pen.scenario) {
            let mut ends = forecast.turns().iter().map(|log| &log.end);
            let end = ends.find(|end| end.has(body, pen.scenario)).unwrap_or(forecast.end());
            let position = end.motion(body.into(), pen.scenario).position;
            charges.push(ChargeAt { body, position, goes_off: None });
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

    /// Draws each keg that is to be dropped, where it lies after its turn. Her hull may be there now.
    pub fn draw_new_kegs(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.shown_forecast() else { return };
        let mut before = self.player_view.snapshot();
        for log in forecast.turns() {
            for (id, path) in log.tracks.body_paths() {
                if !before.has(id, pen.scenario)
                    && let Some(&pose) = path.last()
                {
                    body::solids(pen, id, pose);
                    body::emblem(pen, id, pose, None);
                    let place =
                        Rect::from_center_size(pen.at(pose.position), egui::Vec2::splat(14.0));
                    labels.layout.keep_out(place);
                }
            }
            before = &log.end;
        }
    }

    /// Draws the shafts of the broadsides that the ship in focus gives and gets, and of the heaviest
    /// at each other ship of ours that sinks. The lines are given back, to be finished over the hulls.
    pub fn draw_gunfire<'p>(
        &self,
        pen: &'p Pen<'p>,
        labels: &mut Labels,
        forecast: &'p Forecast,
    ) -> Vec<LineOfFire<'p>> {
        let focus = self.focus();
        let is_studied = self.studied.is_some();
        // Gives the ship for whose sake a broadside is drawn. Shot that misses her waits for the pointer.
        let drawn_for = |broadside: &Broadside| {
            let does_harm = broadside.share() > 0.0;
            if broadside.involves(focus) {
                return (broadside.by == focus || does_harm || is_studied).then_some(focus);
            }
            let target =
                broadside.target.filter(|&it| does_harm && !is_studied && pen.is_ours(it))?;
            let mut at_her = forecast.broadsides.iter().filter(|it| it.target == Some(target));
            let is_heaviest = at_her.all(|other| other.share() <= broadside.share());
            (is_heaviest && forecast.fate(target)?.end == End::Wrecked).then_some(target)
        };
        let drawn = forecast.broadsides.iter().filter_map(|it| Some((it, drawn_for(it)?)));
        let mut lines = Vec::new();
        for (broadside, ship) in drawn.take(CROWD) {
            let line = LineOfFire::new(pen, forecast, broadside);
            line.draw_other_ship(ship);
            line.draw_shaft(labels);
            if is_studied {
                line.draw_balls();
            }
            lines.push(line);
        }
        lines
    }

    /// Marks hard collisions, and any of the ship in focus.
    pub fn draw_collisions(&self, pen: &Pen<'_>, labels: &mut Labels, forecast: &Forecast) {
        let mut marked = BTreeSet::new();
        for event in forecast.events.iter().filter(|event| pen.sees(event.position, 10.0)) {
            let EventKind::Collision { between: between @ [Thing::Ship(_), _], damage, .. } =
                event.what
            else {
                continue;
            };
            let is_hers = between.contains(&self.focus());
            if (is_hers || damage[0].max(damage[1]) >= HARD) && marked.insert(between) {
                let ours = between.into_iter().find(|&thing| pen.is_ours(thing));
                let colour = pen.harm(ours.unwrap_or(between[0]));
                let at = pen.at(event.position);
                let radius = if is_hers { GREAT_BURST } else { SMALL_BURST };
                marks::foretold_burst(
                    pen,
                    at,
                    radius,
                    colour,
                    pen.doubts.of_event(event, forecast),
                );
                labels.layout.avoid([at], 30.0);
            }
        }
    }

    /// Gives the words for the first thing that the selected ship runs into, unless that is a mishap.
    pub fn collision_label(&self, pen: &Pen<'_>, forecast: &Forecast) -> Option<Label> {
        let selected = self.planner.selected();
        let (event, other) = forecast.collisions(selected).next()?;
        let is_mishap = SelfHarm::of(event, &forecast.events, pen.state, pen.scenario).is_some();
        if is_mishap
            || (other.ship().is_some() && pen.is_ours(other) == pen.is_ours(selected.into()))
        {
            return None;
        }
        let certainty = pen.doubts.of_event(event, forecast);
        let text = foretelling::verb("collide", certainty);
        let at = pen.at(event.position);
        Some(Label::at(Topic::Collision, at, GREAT_BURST, text, pen.harm(selected.into())))
    }

    /// Marks each fouling, grounding and hit by a friend. It lists them, ours first.
    pub fn draw_mishaps(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        forecast: &Forecast,
    ) -> Vec<(SelfHarm, Certainty)> {
        let mut mishaps = SelfHarm::all(&forecast.events, pen.state, pen.scenario);
        mishaps.retain(|(_, event)| pen.sees(event.position, 0.0));
        mishaps.sort_by_key(|&(mishap, _)| (!pen.is_ours(mishap.victim().into()), mishap));
        let mut marked = Vec::new();
        for (mishap, event) in mishaps.into_iter().take(CROWD) {
            let certainty = pen.doubts.of_event(event, forecast);
            let colour = pen.harm(mishap.victim().into());
            let at = pen.at(event.position);
            marks::foretold_burst(pen, at, GREAT_BURST, colour, certainty);
            labels.layout.avoid([at], 80.0);
            marked.push((mishap, certainty));
        }
        marked
    }
}

fn arc_tint(pen: &Pen<'_>, id: ShipId) -> Color32 {
    if pen.is_ours(id.into()) {
        Color32::WHITE.gamma_multiply(0.11)
    } else {
        theme::LOSS.gamma_multiply(0.2)
    }
}
