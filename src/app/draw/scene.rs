//! Draws one instant of a match, layer by layer.

use super::pen::Pen;
use super::render_state::RenderState;
use super::{
    boarding, body, damage_numbers, edge_arrow, effects, feats, flag, map_labels, marks, shell,
    ship, shot, tackle, wake,
};
use crate::scenario::ShipId;

impl RenderState<'_> {
    /// Draws what lies on the water, under the paths.
    pub fn draw_waters(&self, pen: &Pen<'_>) {
        for id in self.bodies() {
            body::waters(pen, id, self.pose(id));
        }
        for id in self.ships() {
            wake::draw(pen, self, id);
        }
        effects::draw_under(pen, self);
        marks::goal(pen);
        map_labels::draw(pen);
    }

    /// Draws all that is afloat, its flames and spray, and a pointer to each ship or goal that is
    /// out of view.
    pub fn draw_things(&self, pen: &Pen<'_>) {
        for id in self.ships() {
            edge_arrow::point_to_ship(pen, self.ship_view(id));
        }
        let starred = self.scenario.starred();
        marks::goal_pointers(pen, starred.map(|thing| self.pose(thing).position));
        self.draw_figures(pen);
        self.draw_effects(pen);
    }

    /// Draws what each recent blow cost.
    pub fn draw_numbers(&self, pen: &Pen<'_>) {
        damage_numbers::draw(pen, self);
    }

    pub fn draw_effects(&self, pen: &Pen<'_>) {
        effects::draw_over(pen, self);
        feats::draw_recent(pen, self);
    }

    /// Draws one ship by herself.
    pub fn draw_ship(&self, pen: &Pen<'_>, id: ShipId) {
        if let Some(portrait) = ship::portrait(pen, self, id) {
            ship::draw(pen, &portrait);
        }
    }

    /// Draws the bodies, the ships, and the shot that is in the air.
    pub fn draw_figures(&self, pen: &Pen<'_>) {
        for joint in self.ropes() {
            body::rope(pen, joint.ends.map(|(thing, at)| self.pose(thing).to_map(at)));
        }
        for id in self.bodies() {
            body::solids(pen, id, self.pose(id));
            body::emblem(pen, id, self.pose(id), self.condition(id.into()));
        }
        let views: Vec<_> = self.ships().map(|id| self.ship_view(id)).collect();
        for &view in &views {
            tackle::cable(pen, view);
            tackle::mooring(pen, view);
        }
        let mut portraits: Vec<_> =
            self.ships().filter_map(|id| ship::portrait(pen, self, id)).collect();
        // Wrecks lie under the ships that are afloat.
        portraits.sort_by_key(|portrait| !portrait.ship.condition.is_wrecked());
        for portrait in &portraits {
            ship::draw(pen, portrait);
        }
        for &view in &views {
            tackle::grapnel(pen, view, self);
        }
        boarding::draw(pen, self);
        for portrait in &portraits {
            flag::change(pen, portrait);
        }
        for (flying, progress) in self.shells() {
            shell::draw(pen, flying, progress);
        }
        shot::draw(pen, self);
    }
}
