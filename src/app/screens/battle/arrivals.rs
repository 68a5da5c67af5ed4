//! Ships that have yet to arrive: where and when each is due, and her path once the forecast has it.

use super::view::BattleView;
use crate::app::draw::labels::{CROWD, Label, Topic};
use crate::app::draw::{Pen, edge_arrow, path, ship};
use crate::app::theme;
use crate::app::widgets::emblem;
use crate::geometry::Pose;
use crate::scenario::ShipId;
use egui::Pos2;

impl BattleView<'_> {
    /// Gives the words that say when each is due.
    pub fn draw_arrivals(&self, pen: &Pen<'_>) -> Vec<Label> {
        let mut words = Vec::new();
        let due = pen
            .scenario
            .ship_ids()
            .filter_map(|id| Some((id, pen.state.due_in(id, pen.scenario)?)));
        for (id, turn) in due.take(CROWD) {
            let entry = self.entry(id);
            let pose = entry.unwrap_or(pen.state.ship(id).motion.pose());
            let team = pen.state.owner(id, pen.scenario);
            if entry.is_some() {
                if let Some(behind_arrow) = edge_arrow::point_to(pen, pose.position) {
                    emblem::team(&pen.painter, behind_arrow, 5.0, pen.scenario, team);
                }
                if let Some([_, second]) = self.shown_forecast().map(|forecast| forecast.turns()) {
                    path::draw_arrival(pen, &second.tracks, id, self.colour(id));
                }
            }
            let at = pen.at(pose.position);
            ship::ghost(pen, id, pose, self.colour(id));
            emblem::team(&pen.painter, at, 4.0, pen.scenario, team);
            let text =
                if entry.is_some() { "next turn".to_owned() } else { format!("turn {turn}") };
            let radius = pen.scenario.ship(id).class.length * pen.zoom / 2.0;
            words.push(Label::at(Topic::Name(id.into()), at, radius, text, theme::PAPER));
        }
        words
    }

    /// Where a ship enters the map, if the forecast has her do so for the next turn.
    pub fn entry(&self, id: ShipId) -> Option<Pose> {
        let after = &self.forecast()?.first().end;
        let enters = !self.player_view.snapshot().is_at_sea(id) && after.is_at_sea(id);
        enters.then(|| after.ship(id).motion.pose())
    }

    /// The ship that enters next turn under the pointer.
    pub fn arrival_at(&self, pos: Pos2) -> Option<ShipId> {
        let point = self.camera.to_map(pos);
        let is_there =
            |id| self.entry(id).is_some_and(|pose| self.clearance(id, pose, point) < 0.0);
        self.scenario().ship_ids().find(|&id| is_there(id))
    }
}
