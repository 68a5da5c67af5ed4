//! What the forecast holds of anchors, grapnels and shells, and whom the selected ship has marked.

use super::view::BattleView;
use crate::app::draw::labels::{Caption, Labels, Spot, footprint};
use crate::app::draw::{Pen, marks, shell, ship, tackle};
use crate::app::theme;
use crate::planning::Control;

use crate::report::logbook;
use crate::scenario::{ShipId, Thing};
use crate::sim::{EventKind, Line, Order, Tick};
use egui::Rect;
use std::collections::BTreeMap;

/// The ticks of a forecast at which a swinging ship is outlined.
const SWING: [usize; 4] = [60, 120, 240, 360];

/// Words for how a ship's boarding ends, and their place.
pub struct BoardingNote {
    pub ship: ShipId,
    pub spot: Spot,
    pub caption: Caption,
}

impl BattleView<'_> {
    /// Draws the shells that this turn fires, and while one is aimed, its reach and where ships will be when it falls.
    pub fn draw_new_shells(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.forecast() else { return };
        for &flying in &forecast.first().tracks.shells {
            labels.layout.avoid([pen.at(flying.to)], 80.0);
            if flying.flown == 0 {
                shell::draw(pen, flying, 0.0);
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
                pen.shape(
                    pose,
                    pen.scenario.ship(id).class.hull(),
                    colour.gamma_multiply(0.45),
                    (1.5, colour),
                );
            }
        }
    }

    /// Draws each anchor that is let go, and the selected ship as she swings to hers.
    pub fn draw_swings(&self, pen: &Pen<'_>, labels: &mut Labels) {
        let Some(forecast) = self.forecast() else { return };
        for id in pen.scenario.ship_ids() {
            let Some(cable) = forecast.first().end.ship(id).condition.cable else { continue };
            labels
                .layout
                .keep_out(Rect::from_center_size(pen.at(cable.place), egui::Vec2::splat(20.0)));
            let is_selected = id == self.planner.selected();
            let poses = if is_selected { forecast.path(id).collect() } else { Vec::new() };
            for &pose in SWING.iter().filter_map(|&tick| poses.get(tick)) {
                let is_last = Some(&pose) == poses.last();
                let faint = self.colour(id).gamma_multiply(if is_last { 0.9 } else { 0.35 });
                ship::ghost(pen, id, pose, faint);
                pen.line([cable.place, pose.to_map(cable.end)], (1.0, faint));
            }
            if pen.state.ship(id).condition.cable.is_none() {
                tackle::anchor(pen, cable.place, self.colour(id));
            }
        }
    }

    /// Draws corners round her target, and round the ship that she is to board.
    pub fn draw_victims(&self, pen: &Pen<'_>) {
        let Some(forecast) = self.forecast() else { return };
        let selected = self.planner.selected();
        let moment = self.render_state();
        let tried = self.planner.tried_order().map(|tried| tried.order.clone());
        for order in self.planner.orders_in_force(selected).chain(tried) {
            let Some(victim) = order.victim() else { continue };
            let hull = footprint(pen, &moment, victim);
            let about = Rect::from_points(&hull.line).expand(hull.radius + 4.0);
            match order {
                Order::Grapple(_) if !forecast.grapples(selected) => {
                    pen.dashes(
                        [self.planner.pose().position, moment.pose(victim).position],
                        (1.2, theme::PAPER),
                    );
                    marks::brackets(pen, about.expand(4.0), theme::PAPER);
                }
                Order::Grapple(_) => {}
                _ => marks::brackets(pen, about, theme::GAIN),
            }
        }
    }

    /// Draws each line that is thrown, and gives the words for how each boarding ends.
    pub fn draw_boardings(&self, pen: &Pen<'_>) -> Vec<BoardingNote> {
        let Some(forecast) = self.forecast() else { return Vec::new() };
        let name = |id: ShipId| logbook::name(id.into(), pen.scenario);
        let mut notes = Vec::new();
        let mut grappled_at = BTreeMap::new();
        for event in &forecast.events {
            let EventKind::Grapple { by, target, line } = event.what else { continue };
            let at = pen.at(event.position);
            let pose = |id| forecast.path(id).nth(event.tick.index());
            if line == Line::Parted {
                let text = format!("{:.24}'s line parts: come up on her own course", name(by));
                let caption = Caption::plain(&text, theme::PAPER);
                notes.push(BoardingNote { ship: by, spot: (at, 11.0), caption });
            } else if line == Line::Fast
                && let (Some(from), Some(to)) = (pose(by), pose(target))
            {
                ship::ghost(pen, by, from, self.colour(by));
                ship::ghost(pen, target, to, self.colour(target));
                marks::crossed_swords(pen, at);
                grappled_at.insert(by, at);
                grappled_at.insert(target, at);
            }
        }
        for end in forecast.boardings(pen.scenario) {
            let lies_at = pen.at(self.render_state().pose(end.loser).position);
            let at = grappled_at.get(&end.loser).copied().unwrap_or(lies_at);
            let seconds = end.seconds.ceil();
            let text =
                format!("{:.24} takes {:.24} in {seconds:.0} s", name(end.winner), name(end.loser));
            let caption = Caption::harm(&text, pen.harm(Thing::Ship(end.loser)));
            notes.push(BoardingNote { ship: end.loser, spot: (at, 11.0), caption });
        }
        notes
    }
}
