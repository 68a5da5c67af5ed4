//! The forecast on the chart: who fires at whom, what guns and powder cover, collisions and mishaps.

use super::view::BattleView;
use crate::app::draw::arrow::Arrow;
use crate::app::draw::labels::{CROWD, Caption, Labels, Spot, Topic};
use crate::app::draw::{Pen, body, gunfire, marks};
use crate::app::theme;
use crate::geometry::Vec2;
use crate::planning::Control;
use crate::predict::{Broadside, Certainty, Forecast, SelfHarm};
use crate::report::foretelling;
use crate::scenario::{BodyId, ShipId, Thing};
use crate::sim::{Event, EventKind, Side, Tick};
use egui::{Color32, Rect};
use std::collections::BTreeSet;

/// The most enemy arcs that are shown without being asked for.
const THREATS: usize = 2;
/// Points of radius of the mark for a collision of the selected ship, for a mishap, and for any
/// other collision.
const OUR_BURST: f32 = 13.0;
const MISHAP_BURST: f32 = 9.0;
const OTHER_BURST: f32 = 7.0;
/// The share of a hull that another ship's collision must cost to be marked.
const HARD: f32 = 0.025;
/// At most so many mishaps are put into words. The rest have only their marks.
const MOST_MISHAP_NOTES: usize = 3;

/// Words that are to stand by a place on the chart.
pub struct Note {
    pub topic: Topic,
    pub spot: Spot,
    pub caption: Caption,
}

/// A body that may hold powder, and where it goes off or lies after the turn.
struct ChargeAt {
    body: BodyId,
    position: Vec2,
    /// How sure it is to go off, if it does.
    goes_off: Option<Certainty>,
}

impl<'a> BattleView<'a> {
    /// Draws the selected ship's arcs where she ends the turn, and those that will hurt her most as they fire,
    /// unless those are guesses.
    pub fn draw_arcs(&self, pen: &Pen<'_>, studied: Option<ShipId>) {
        let Some(forecast) = self.shown_forecast() else { return };
        let selected = self.planner.selected();
        let shows_all = studied == Some(selected) || self.mode.is_aiming(Control::Broadside);
        self.draw_own_arcs(pen, forecast, selected, shows_all);
        if let Some(other) = studied.filter(|&id| id != selected) {
            self.draw_own_arcs(pen, forecast, other, true);
        }
        let is_threat = |fired: &&Broadside| {
            fired.target == Some(selected.into())
                && fired.fired.is_some()
                && !pen.doubts.is_sealed(fired.by)
        };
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

    /// Gives the arrows, to be labelled once the tags have their places.
    pub fn draw_gunfire(
        &self,
        pen: &Pen<'_>,
        labels: &mut Labels,
        studied: Option<ShipId>,
    ) -> Vec<Arrow<'a>> {
        let Some(forecast) = self.shown_forecast() else { return Vec::new() };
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
        let mut arrows = Arrow::all(pen, &self.render_state(), forecast, is_bold);
        arrows.drain(..arrows.len().saturating_sub(CROWD));
        for arrow in &arrows {
            arrow.draw(pen, labels);
        }
        arrows
    }

    /// Marks collisions and mishaps, and gives the words for the selected ship's first collision and
    /// for the worst mishaps.
    pub fn draw_collisions(&self, pen: &Pen<'_>, labels: &mut Labels) -> Vec<Note> {
        let Some(forecast) = self.shown_forecast() else { return Vec::new() };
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
                let at = pen.at(event.position);
                let certainty = pen.doubts.of_event(event, forecast);
                marks::foretold_burst(pen, at, OTHER_BURST, pen.harm(suffers), certainty);
                labels.layout.avoid([at], 30.0);
            }
        }

        let mut mishaps = SelfHarm::all(&forecast.events, pen.state, pen.scenario);
        mishaps.retain(|(_, event)| pen.sees(event.position, 0.0));
        mishaps.sort_by_key(|&(mishap, _)| mishap);
        let mut notes = Vec::new();
        if let Some((first, thing)) = forecast.collisions(selected).next() {
            // Her collision's words tell of the fouling or the grounding that it is.
            let is_hers = |&(mishap, _): &(SelfHarm, &Event)| match mishap {
                SelfHarm::Fouling(ships) => {
                    ships.contains(&selected) && thing.ship().is_some_and(|id| ships.contains(&id))
                }
                _ => mishap == SelfHarm::Grounding(selected) && thing == Thing::Land,
            };
            let is_mishap = mishaps.iter().any(is_hers);
            mishaps.retain(|mishap| !is_hers(mishap));
            let certainty = pen.doubts.of_event(first, forecast);
            let does = match thing {
                Thing::Ship(_) if is_mishap => {
                    format!(
                        "{} {}",
                        foretelling::verb("foul", certainty),
                        pen.scenario.name_of(thing)
                    )
                }
                _ => foretelling::running_into(thing, certainty, pen.scenario),
            };
            let cost = collision_cost(selected, thing, forecast);
            let cost = if cost > 0.0 {
                format!(": {}", foretelling::loss(cost, certainty))
            } else {
                String::new()
            };
            let colour = pen.harm(selected.into());
            let spot = ringed_burst(pen, labels, first, (OUR_BURST, colour), certainty);
            let caption = Caption::foretold(&format!("{does:.44}{cost}"), colour, certainty);
            notes.push(Note { topic: Topic::Collision, spot, caption });
        }
        for (index, (mishap, event)) in mishaps.into_iter().take(CROWD).enumerate() {
            let certainty = pen.doubts.of_event(event, forecast);
            let colour = pen.harm(mishap.victim().into());
            let spot = ringed_burst(pen, labels, event, (MISHAP_BURST, colour), certainty);
            if index < MOST_MISHAP_NOTES {
                let text = foretelling::mishap(mishap, certainty, pen.scenario);
                let caption = Caption::foretold(&text, colour, certainty);
                notes.push(Note { topic: Topic::SelfHarm(mishap), spot, caption });
            }
        }
        notes
    }
}

/// The share of her hull that a ship loses by running into a thing, however often she does.
fn collision_cost(ship: ShipId, thing: Thing, forecast: &Forecast) -> f32 {
    let collisions = forecast.collisions(ship).filter(|&(_, other)| other == thing);
    let harms = collisions.flat_map(|(event, _)| event.what.harms());
    harms.filter(|&(victim, ..)| victim == ship.into()).map(|(_, share, _)| share).sum()
}

/// Marks an event that has words, and gives the spot for them.
fn ringed_burst(
    pen: &Pen<'_>,
    labels: &mut Labels,
    event: &Event,
    (radius, colour): (f32, Color32),
    certainty: Certainty,
) -> Spot {
    let at = pen.at(event.position);
    let ring = radius + 5.0;
    if certainty.is_guess() {
        pen.dashed_circle(event.position, ring / pen.zoom, (1.5, colour));
    } else {
        pen.painter.circle_stroke(at, ring, (2.5, colour));
    }
    marks::foretold_burst(pen, at, radius, colour, certainty);
    labels.layout.keep_out(Rect::from_center_size(at, egui::Vec2::splat(2.0 * radius)));
    (at, ring)
}

fn arc_tint(pen: &Pen<'_>, id: ShipId) -> Color32 {
    if pen.is_ours(id.into()) {
        Color32::WHITE.gamma_multiply(0.11)
    } else {
        theme::LOSS.gamma_multiply(0.2)
    }
}
