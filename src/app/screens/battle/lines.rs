//! What the forecast holds of anchors, grapnels and shells, and whom the selected ship has marked.

use super::foresight::Note;
use super::view::BattleView;
use crate::app::draw::labels::{Caption, Labels, Topic, footprint};
use crate::app::draw::{Pen, marks, shell, ship};
use crate::app::theme;
use crate::planning::Control;
use crate::predict::Certainty;
use crate::report::{foretelling, logbook};
use crate::scenario::{ShipId, Thing};
use crate::sim::{EventKind, Line, Order, Tick, TurnLog};
use egui::{Color32, Rect, Stroke};
use std::collections::BTreeMap;

/// The ticks of a forecast at which a swinging ship is outlined.
const SWING: [usize; 4] = [60, 120, 240, 360];

impl BattleView<'_> {
    /// Draws the shells that are to be fired, and while one is aimed, its reach and where ships will be when it falls.
    pub fn draw_new_shells(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.shown_forecast() else { return };
        for (index, log) in forecast.turns().iter().enumerate() {
            for &flying in &log.tracks.shells {
                labels.layout.avoid([pen.at(flying.to)], 80.0);
                if flying.flown > 0 {
                    continue;
                }
                if index > 0 || pen.doubts.is_sealed(flying.by.into()) {
                    shell::draw_dashed(pen, flying);
                } else {
                    shell::draw(pen, flying, 0.0);
                }
            }
        }
        if !self.mode.is_aiming(Control::Mortar) {
            return;
        }
        let Some(mortar) = pen.scenario.ship(self.planner.selected()).class.mortar else { return };
        for reach in [mortar.min_range, mortar.range] {
            pen.dashed_circle(self.planner.pose().position, reach, (1.3, marks::BLAST));
        }
        let falls = (pen.scenario.rules.choices.shell_flight / Tick(1).seconds()).round() as usize;
        for id in pen.scenario.ship_ids().filter(|&id| pen.state.ship(id).is_fighting()) {
            if let Some(pose) = forecast.path(id).nth(falls) {
                let colour =
                    theme::pale(theme::team(pen.scenario, pen.state.owner(id, pen.scenario)));
                labels.layout.avoid(
                    [-10.0, 0.0, 10.0].map(|along| pen.at(pose.position + pose.forward * along)),
                    200.0,
                );
                let certainty = Certainty::sure_if(!pen.doubts.is_sealed(id.into()));
                let fill = colour.gamma_multiply(certainty.choose(0.45, 0.2));
                pen.shape(pose, pen.scenario.ship(id).class.hull(), fill, Stroke::NONE);
                ship::foretold_ghost(pen, id, pose, colour, certainty);
            }
        }
    }

    /// Draws each anchor that is let go, and the selected ship as she swings to hers.
    pub fn draw_swings(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.shown_forecast() else { return };
        for id in pen.scenario.ship_ids() {
            let cable_after = |log: &TurnLog| log.end.ship(id).condition.cable;
            let Some(cable) = forecast.turns().iter().find_map(cable_after) else { continue };
            let is_later = cable_after(forecast.first()).is_none();
            let certainty = Certainty::sure_if(!pen.doubts.is_sealed(id.into()));
            labels
                .layout
                .keep_out(Rect::from_center_size(pen.at(cable.place), egui::Vec2::splat(20.0)));
            let is_selected = id == self.planner.selected();
            let poses =
                if is_selected && !is_later { forecast.path(id).collect() } else { Vec::new() };
            for &pose in SWING.iter().filter_map(|&tick| poses.get(tick)) {
                let is_last = Some(&pose) == poses.last();
                let faint = self.colour(id).gamma_multiply(if is_last { 0.9 } else { 0.35 });
                ship::foretold_ghost(pen, id, pose, faint, certainty);
                pen.line([cable.place, pose.to_map(cable.end)], (1.0, faint));
            }
            if pen.state.ship(id).condition.cable.is_none() {
                let is_broken = is_later || certainty.is_guess();
                marks::order_sign(
                    pen,
                    pen.at(cable.place),
                    Control::Anchor,
                    self.colour(id),
                    is_broken,
                );
            }
        }
    }

    /// Draws corners round a ship's target, and round the ship that she is to board.
    pub fn draw_victims(&self, pen: &Pen<'_>, studied: Option<ShipId>) {
        let Some(forecast) = self.shown_forecast() else { return };
        let is_open = |&id: &ShipId| pen.state.has_open_orders(id, pen.scenario);
        let id = studied.filter(is_open).unwrap_or(self.planner.selected());
        let moment = self.render_state();
        let mut orders = Vec::new();
        if is_open(&id) {
            for turn in forecast.fixed_turns(id, pen.scenario).iter().flatten() {
                orders.extend(turn.in_force().cloned());
            }
        } else {
            orders.extend(self.planner.orders_in_force(id));
            orders.extend(self.planner.tried_order().map(|tried| tried.order.clone()));
        }
        for order in orders {
            let Some(victim) = order.victim() else { continue };
            let hull = footprint(pen, &moment, victim);
            let about = Rect::from_points(&hull.line).expand(hull.radius + 4.0);
            match order {
                Order::Grapple(_) if !forecast.grapples(id) => {
                    pen.dashes(
                        [moment.pose(id).position, moment.pose(victim).position],
                        (1.2, theme::PAPER),
                    );
                    marks::brackets(pen, about.expand(4.0), theme::PAPER);
                }
                Order::Grapple(_) => {}
                _ => marks::brackets(pen, about, pen.harm(victim)),
            }
        }
    }

    /// Draws each line that is thrown, and gives the words for how each boarding ends.
    pub fn draw_boardings(&self, pen: &Pen<'_>) -> Vec<Note> {
        let Some(forecast) = self.shown_forecast() else { return Vec::new() };
        let name = |id: ShipId| logbook::name(id.into(), pen.scenario);
        let certainty = pen.doubts.overall();
        let mut notes = Vec::new();
        let mut grappled_at = BTreeMap::new();
        for event in &forecast.events {
            let EventKind::Grapple { by, target, line } = event.what else { continue };
            let at = pen.at(event.position);
            let pose = |id| forecast.path(id).nth(event.tick.index());
            if line == Line::Parted {
                let parts = foretelling::verb("part", certainty);
                let advice =
                    if pen.is_ours(by.into()) { ": come up on her own course" } else { "" };
                let text = format!("{:.24}'s line {parts}{advice}", name(by));
                let caption = Caption::foretold(&text, theme::PAPER, certainty);
                notes.push(Note { topic: Topic::Boarding(by), spot: (at, 11.0), caption });
            } else if line == Line::Fast
                && let (Some(from), Some(to)) = (pose(by), pose(target))
            {
                ship::foretold_ghost(pen, by, from, self.colour(by), certainty);
                ship::foretold_ghost(pen, target, to, self.colour(target), certainty);
                marks::order_sign(pen, at, Control::Board, Color32::WHITE, certainty.is_guess());
                grappled_at.insert(by, at);
                grappled_at.insert(target, at);
            }
        }
        for end in forecast.boardings(pen.scenario) {
            let lies_at = pen.at(self.render_state().pose(end.loser).position);
            let at = grappled_at.get(&end.loser).copied().unwrap_or(lies_at);
            // A boarding that outlasts the forecast may yet be upset by later orders.
            let is_foreseen = forecast.loss(end.loser.into()).captured;
            let certainty = if is_foreseen { certainty } else { Certainty::Guess };
            let takes = certainty.choose("takes", "may take");
            let seconds = end.seconds.ceil();
            let text = format!(
                "{:.24} {takes} {:.24} in {seconds:.0} s",
                name(end.winner),
                name(end.loser)
            );
            let caption = Caption::foretold(&text, pen.harm(Thing::Ship(end.loser)), certainty);
            notes.push(Note { topic: Topic::Boarding(end.loser), spot: (at, 11.0), caption });
        }
        notes
    }
}
