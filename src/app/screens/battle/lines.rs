//! What the forecast holds of anchors, grapnels and shells, and whom the selected ship has marked.

use super::view::BattleView;
use crate::app::draw::labels::{Labels, footprint};
use crate::app::draw::{Pen, marks, shell, ship, tackle};
use crate::app::theme;
use crate::planning::Control;
use crate::predict::{Certainty, Forecast};
use crate::scenario::{ShipId, Thing};
use crate::sim::{EventKind, Line, Order, Tick, TurnLog};
use egui::{Rect, Stroke};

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
        let ticks_of_flight =
            (pen.scenario.rules.choices.shell_flight / Tick(1).seconds()).round() as usize;
        for id in pen.scenario.ship_ids().filter(|&id| pen.state.ship(id).is_fighting()) {
            if let Some(pose) = forecast.path(id).nth(ticks_of_flight) {
                let colour = self.team_colour(id);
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

    /// Draws each anchor that we let go, and the ship in focus as she swings to hers.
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
            let is_in_focus = self.focus() == id.into();
            let poses =
                if is_in_focus && !is_later { forecast.path(id).collect() } else { Vec::new() };
            for &pose in SWING.iter().filter_map(|&tick| poses.get(tick)) {
                let is_last = Some(&pose) == poses.last();
                let faint = self.colour(id).gamma_multiply(if is_last { 0.9 } else { 0.35 });
                ship::foretold_ghost(pen, id, pose, faint, certainty);
                pen.line([cable.place, pose.to_map(cable.end)], (1.0, faint));
            }
            if pen.state.ship(id).condition.cable.is_none()
                && (is_in_focus || self.planner.is_ours(id))
            {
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
    pub fn draw_victims(&self, pen: &Pen<'_>) {
        let Some(forecast) = self.shown_forecast() else { return };
        let is_open = |&id: &ShipId| pen.state.has_open_orders(id, pen.scenario);
        let id =
            self.studied.and_then(Thing::ship).filter(is_open).unwrap_or(self.planner.selected());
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
            let about = hull.bounds().expand(4.0);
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

    /// Marks where each grapnel is thrown, and outlines both ships there if one is in focus.
    pub fn draw_grapnels(&self, pen: &Pen<'_>, labels: &mut Labels, forecast: &Forecast) {
        let certainty = pen.doubts.overall();
        for event in &forecast.events {
            let EventKind::Grapple { by, target, line: Line::Fast } = event.what else { continue };
            if self.focus() == by.into() || self.focus() == target.into() {
                for id in [by, target] {
                    if let Some(pose) = forecast.pose(id.into(), event.tick) {
                        ship::foretold_ghost(pen, id, pose, self.colour(id), certainty);
                    }
                }
            }
            let colour = theme::pale(pen.harm(target.into()));
            if pen.is_ours(target.into()) {
                // The line tells who is coming for her.
                pen.dashes([self.render_state().pose(by).position, event.position], (2.0, colour));
            }
            let ends = [by, target].map(|id| forecast.pose(id.into(), event.tick));
            if let [Some(from), Some(to)] = ends
                && pen.scenario.ship(by).class.effects.harpoon > 0.0
            {
                let line = [from.position, to.position];
                if certainty.is_guess() {
                    pen.dashes(line, (1.6, tackle::HEMP));
                } else {
                    pen.cased_line(line, 1.6, tackle::HEMP);
                }
            }
            let at = pen.at(event.position);
            let is_broken = certainty.is_guess() || event.tick > Tick::LAST;
            marks::order_sign(pen, at, Control::Board, colour, is_broken);
            labels.layout.avoid([at], 80.0);
        }
    }
}
