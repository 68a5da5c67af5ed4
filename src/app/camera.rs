//! Which part of the map is on screen.

use crate::app::pointer_kind::PointerKind;
use crate::geometry::{Bounds, Vec2};
use egui::{Margin, Pos2, Rect};

/// The closest zoom, in points to a metre.
const CLOSEST: f32 = 10.0;

/// Panels float over so many points at the top, the left and the bottom of a battle's viewport.
const PANELS: Margin = Margin { top: 56, left: 84, bottom: 84, right: 0 };
/// A finger's buttons cover so many points at its right.
const FINGER_TOOLS: i8 = 127;

/// A view whose clear room never shows past the map's edge, unless it shows the whole map.
#[derive(Clone, Debug)]
pub struct Camera {
    map_size: Vec2,
    /// The part of the window that shows the sea.
    viewport: Rect,
    /// The edges of the viewport that panels may cover.
    covered: Margin,
    centre: Vec2,
    /// The zoom is in points to a metre. `None` fits the whole map.
    zoom: Option<f32>,
}

impl Camera {
    pub fn new(map_size: Vec2, centre: Vec2, zoom: f32) -> Self {
        let viewport = Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0));
        Self { map_size, viewport, covered: Margin::ZERO, centre, zoom: Some(zoom) }
    }

    /// The same camera, for a screen on which panels float over the sea.
    pub fn under_panels(self) -> Self {
        Self { covered: PANELS, ..self }
    }

    /// A finger's buttons stand along the right, where nothing else does.
    pub fn leave_room_for(&mut self, pointer: PointerKind) {
        self.covered.right = if pointer.is_finger() { FINGER_TOOLS } else { PANELS.right };
    }

    /// Shows the whole map.
    pub fn whole(map_size: Vec2) -> Self {
        Self { zoom: None, ..Self::new(map_size, map_size / 2.0, 1.0) }
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The part of the viewport that no panel covers. A tiny viewport has none to spare.
    pub fn clear_room(&self) -> Rect {
        let room = self.viewport - self.covered;
        if room.size().min_elem() >= 1.0 { room } else { self.viewport }
    }

    pub fn set_viewport(&mut self, viewport: Rect) {
        self.viewport =
            Rect::from_min_size(viewport.min, viewport.size().max(egui::Vec2::splat(1.0)));
    }

    /// The zoom, in points to a metre.
    pub fn zoom(&self) -> f32 {
        match self.zoom {
            Some(zoom) => zoom.max(self.filling_zoom()),
            None => (extent(self.clear_room()) / self.map_size).min_element(),
        }
    }

    /// The middle of the view, which is as near to the point last looked at as
    /// the map's edge allows at this zoom.
    pub fn centre(&self) -> Vec2 {
        let offset = self.offset_of_clear_room();
        self.kept_on_map(self.centre + offset, self.clear_room()) - offset
    }

    /// The metres from the middle of the viewport to the middle of the clear room.
    fn offset_of_clear_room(&self) -> Vec2 {
        let offset = self.clear_room().center() - self.viewport.center();
        Vec2::new(offset.x, offset.y) / self.zoom()
    }

    /// The nearest place to `middle` for the middle of a room that is not to show past the edge.
    fn kept_on_map(&self, middle: Vec2, room: Rect) -> Vec2 {
        let margin = (extent(room) / self.zoom()).min(self.map_size) / 2.0;
        middle.clamp(margin, self.map_size - margin)
    }

    /// Takes up the view of a camera on another map.
    pub fn adopt(&mut self, other: &Self) {
        *self = Self { map_size: self.map_size, centre: other.centre(), ..other.clone() };
    }

    pub fn set_zoom(&mut self, zoom: f32) {
        self.zoom = Some(zoom);
    }

    pub fn show_whole(&mut self) {
        self.zoom = None;
    }

    pub fn look_at(&mut self, point: Vec2) {
        self.centre = point;
    }

    /// Puts a point as near to the middle of the clear room as it can be with sea under the panels.
    pub fn centre_on(&mut self, point: Vec2) {
        self.look_at_within_map(point - self.offset_of_clear_room());
    }

    /// Looks at a point, or as near to it as leaves no part of the viewport past the map's edge.
    pub fn look_at_within_map(&mut self, point: Vec2) {
        self.centre = self.kept_on_map(point, self.viewport);
    }

    /// Whether a point is at least `margin` points inside the clear room, or as far in as it can be.
    pub fn shows(&self, point: Vec2, margin: f32) -> bool {
        let mut moved = self.clone();
        moved.reveal(point, margin);
        moved.centre().distance(self.centre()) * self.zoom() < 0.5
    }

    /// Moves as little as it takes to have a point `margin` points inside the clear room.
    pub fn reveal(&mut self, point: Vec2, margin: f32) {
        let at = self.to_screen(point);
        let room = self.clear_room();
        self.drag(room.shrink(margin.min(room.size().min_elem() / 4.0)).clamp(at) - at);
    }

    /// Moves the picture by so many points.
    pub fn drag(&mut self, by: egui::Vec2) {
        self.centre = self.centre() - Vec2::new(by.x, by.y) / self.zoom();
    }

    /// Zooms with the map held still under `anchor`. Between filling the viewport and fitting the
    /// whole map there is no step: any would show past one edge while hiding another.
    pub fn zoom_about(&mut self, anchor: Pos2, factor: f32) {
        let held = self.to_map(anchor);
        let filling = self.filling_zoom();
        self.zoom = if factor < 1.0 && self.zoom() <= filling {
            None
        } else if self.zoom.is_none() {
            Some(filling * factor)
        } else {
            Some((self.zoom() * factor).min(CLOSEST))
        };
        self.centre = self.centre() + held - self.to_map(anchor);
    }

    pub fn to_screen(&self, point: Vec2) -> Pos2 {
        self.viewport.center()
            + egui::Vec2::from(((point - self.centre()) * self.zoom()).to_array())
    }

    pub fn to_map(&self, position: Pos2) -> Vec2 {
        let offset = position - self.viewport.center();
        self.centre() + Vec2::new(offset.x, offset.y) / self.zoom()
    }

    /// The part of the map's plane that the viewport covers.
    pub fn view(&self) -> Bounds {
        Bounds { min: self.to_map(self.viewport.min), max: self.to_map(self.viewport.max) }
    }

    /// The least zoom at which the map fills the viewport.
    pub fn filling_zoom(&self) -> f32 {
        (extent(self.viewport) / self.map_size).max_element()
    }
}

fn extent(rect: Rect) -> Vec2 {
    Vec2::new(rect.width(), rect.height())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::vec2;
    use crate::scenes::seeded;
    use egui::pos2;
    use proptest::prelude::*;

    fn camera(map: Vec2, zoom: f32) -> Camera {
        let mut camera = Camera::new(map, map / 2.0, zoom);
        camera.set_viewport(Rect::from_min_max(Pos2::ZERO, pos2(1000.0, 600.0)));
        camera
    }

    #[test]
    fn zooming_keeps_the_map_still_under_the_cursor() {
        let mut camera = camera(vec2(1200.0, 900.0), 2.0);
        let cursor = pos2(130.0, 480.0);
        let before = camera.to_map(cursor);
        camera.zoom_about(cursor, 1.5);
        assert_eq!(camera.zoom(), 3.0);
        assert!(camera.to_map(cursor).distance(before) < 1e-3);
    }

    #[test]
    fn in_a_corner_it_gets_as_close_as_the_zoom_allows() {
        for (zoom, centre) in [(2.0, vec2(250.0, 150.0)), (10.0, vec2(50.0, 30.0))] {
            let mut camera = camera(vec2(1200.0, 900.0), zoom);
            camera.look_at(vec2(15.0, 15.0));
            assert_eq!(camera.centre(), centre);
        }
    }

    #[test]
    fn a_corner_of_the_map_can_be_brought_out_from_under_the_panels() {
        let mut camera = camera(vec2(1200.0, 900.0), 2.0).under_panels();
        let corner = vec2(5.0, 895.0);
        camera.centre_on(corner);
        assert_eq!(camera.to_screen(corner), pos2(10.0, 590.0));
        assert!(!camera.shows(corner, 0.0));
        camera.reveal(corner, 40.0);
        assert!(camera.clear_room().contains(camera.to_screen(corner)));
        assert!(camera.shows(corner, 40.0));
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn it_shows_past_the_edge_only_when_it_shows_the_whole_map(
            map in (30f32..5000.0, 30f32..5000.0),
            moves in prop::collection::vec((-900f32..900.0, -900f32..900.0, 0.3f32..2.0), 1..20),
        ) {
            let map = Bounds::of_size(map.into());
            let mut camera = camera(map.max, 2.0);
            for (x, y, factor) in moves {
                camera.drag(egui::vec2(x, y));
                camera.zoom_about(pos2(x.abs(), y.abs()), factor);
                let holds = |outer: Bounds, inner: Bounds| {
                    inner.corners().iter().all(|&corner| outer.grown(0.01).contains(corner))
                };
                prop_assert!(holds(map, camera.view()) || holds(camera.view(), map));
            }
        }
    }
}
