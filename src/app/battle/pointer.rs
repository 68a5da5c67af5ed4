//! What is under the pointer.

use super::Battle;
use crate::geometry::{Pose, Segment, Vec2};
use crate::scenario::ShipId;
use crate::sim::Course;
use egui::Pos2;

/// Points within which the pointer takes hold of a ship or of a handle.
const GRASP: f32 = 10.0;

impl Battle {
    /// Where the selected ship's forecast ends.
    pub(super) fn ghost(&self) -> Pose {
        let tracks = self.plan.preview.whole().map(|(tracks, _)| tracks);
        tracks.map_or(self.ship_view(self.selected).pose, |t| t.pose(self.selected, t.last_tick()))
    }

    /// Where the knob for choosing a heading is: just ahead of the ghost.
    pub(super) fn helm(&self) -> Vec2 {
        let (ghost, class) = (self.ghost(), &self.game().scenario().ship(self.selected).class);
        ghost.position
            + ghost.forward * (class.length * 0.64 + 11.0 / self.camera_controller.camera.zoom())
    }

    pub(super) fn is_on_helm(&self, pos: Pos2) -> bool {
        self.takes_orders() && self.grasps(pos, self.helm())
    }

    /// The selected ship's waypoints, then her mark.
    pub(super) fn stops(&self) -> Vec<Vec2> {
        let Some(Course::SailTo { point, via }) = self.plan.course(self.game(), self.selected)
        else {
            return Vec::new();
        };
        via.iter().chain([point]).copied().collect()
    }

    pub(super) fn stop_at(&self, pos: Pos2) -> Option<usize> {
        self.stops().iter().rposition(|&stop| self.takes_orders() && self.grasps(pos, stop))
    }

    /// The nearest point of the map.
    pub(super) fn point_at(&self, pos: Pos2) -> Vec2 {
        self.camera_controller.camera.to_map(pos).clamp(Vec2::ZERO, self.game().scenario().map.size)
    }

    /// The point that a plain click here would send the selected ship to, if that is what it would do.
    pub(super) fn open_water_at(&self, pos: Pos2) -> Option<Vec2> {
        let is_free = self.ship_at(pos).is_none()
            && self.stop_at(pos).is_none()
            && !self.is_on_helm(pos)
            && self.click == super::aim::Click::Sail;
        (is_free && self.takes_orders() && self.camera_controller.camera.viewport().contains(pos))
            .then(|| self.point_at(pos))
    }

    pub(super) fn enemy_at(&self, pos: Pos2) -> Option<ShipId> {
        self.ship_at(pos).filter(|&id| !self.plan.is_ours(self.game(), id))
    }

    /// The ship under the pointer, if she is still in the fight.
    pub(super) fn ship_at(&self, pos: Pos2) -> Option<ShipId> {
        let (camera, scenario) = (&self.camera_controller.camera, self.game().scenario());
        let point = camera.to_map(pos);
        let clearance = |id: ShipId| {
            let (pose, class) = (self.render_state().pose(id), &scenario.ship(id).class);
            let half = pose.forward * (class.length - class.beam) / 2.0;
            let keel = Segment::new(pose.position - half, pose.position + half);
            (
                id,
                keel.nearest_to(point).distance(point)
                    - (class.beam * 0.6).max(GRASP / camera.zoom()),
            )
        };
        let hits = scenario
            .ship_ids()
            .filter(|&id| self.game().snapshot().ship(id).is_fighting())
            .map(clearance);
        hits.filter(|hit| hit.1 < 0.0).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    fn grasps(&self, pos: Pos2, handle: Vec2) -> bool {
        self.camera_controller.camera.to_screen(handle).distance(pos) < GRASP
    }
}
