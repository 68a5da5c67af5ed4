//! Draws one instant of a match, layer by layer.

use super::pen::Pen;
use super::render_state::RenderState;
use super::tags::Tags;
use super::{body, effects, gunfire, marks, ship, wake};
use crate::geometry::Vec2;
use crate::scenario::{ShipId, Thing};

impl RenderState<'_> {
    /// Draws what lies on the water, under the paths.
    pub fn draw_waters(&self, pen: &Pen<'_>) {
        self.bodies().into_iter().for_each(|id| body::waters(pen, id, self.pose(id)));
        self.scenario.ship_ids().for_each(|id| wake::draw(pen, self, id));
        marks::goal(pen);
        body::labels(pen);
    }

    /// Draws the figures, their smoke and spray, and each ship's name or a pointer to her.
    /// Names keep off the points of `path`.
    pub fn draw_things(&self, pen: &Pen<'_>, selected: Option<ShipId>, path: &[Vec2]) -> Tags {
        self.scenario.ship_ids().for_each(|id| ship::pointer(pen, self.ship_view(id)));
        self.draw_figures(pen);
        self.draw_effects(pen);
        Tags::name_all(pen, self, selected, path)
    }

    pub fn draw_effects(&self, pen: &Pen<'_>) {
        self.scenario.ship_ids().for_each(|id| effects::fire_aboard(pen, self.ship_view(id)));
        for turn in [self.before, self.playing].into_iter().flatten() {
            effects::draw(pen, turn.events, turn.seconds);
        }
    }

    /// Draws the bodies, the ships and the shot.
    pub fn draw_figures(&self, pen: &Pen<'_>) {
        let holds =
            |end: &(Thing, _)| !matches!(end.0, Thing::Body(id) if self.start.gone.contains(&id));
        for joint in self
            .scenario
            .joints
            .iter()
            .filter(|joint| joint.rope.is_some() && joint.ends.iter().all(holds))
        {
            body::rope(pen, joint.ends.map(|(thing, at)| self.pose(thing).to_map(at)));
        }
        for id in self.bodies() {
            body::solids(pen, id, self.pose(id));
            body::emblem(pen, id, self.pose(id), self.condition(id.into()));
        }
        self.scenario.ship_ids().for_each(|id| ship::draw(pen, self.ship_view(id)));
        match self.playing {
            Some(now) => {
                now.tracks.shots.iter().for_each(|track| gunfire::flying(pen, track, now.seconds))
            }
            None => self.start.shots.iter().for_each(|shot| gunfire::ball(pen, shot.position)),
        }
    }
}
