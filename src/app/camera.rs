//! Which part of the map is on screen.

use crate::geometry::{Bounds, Vec2};
use egui::{Pos2, Rect};

/// The closest zoom, in points to a metre.
const CLOSEST: f32 = 10.0;

/// A view that never shows past the map's edge, unless it shows the whole map.
#[derive(Clone, Debug)]
pub struct Camera {
    map_size: Vec2,
    /// The part of the window that shows the sea.
    viewport: Rect,
    centre: Vec2,
    /// The zoom is in points to a metre. `None` fits the whole map.
    zoom: Option<f32>,
}

impl Camera {
    pub fn new(map_size: Vec2, centre: Vec2, zoom: f32) -> Self {
        let viewport = Rect::from_min_size(Pos2::ZERO, egui::Vec2::splat(1.0));
        Self { map_size, viewport, centre, zoom: Some(zoom) }
    }

    /// Shows the whole map.
    pub fn whole(map_size: Vec2) -> Self {
        Self { zoom: None, ..Self::new(map_size, map_size / 2.0, 1.0) }
    }

    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    pub fn set_viewport(&mut self, viewport: Rect) {
        self.viewport =
            Rect::from_min_size(viewport.min, viewport.size().max(egui::Vec2::splat(1.0)));
    }

    /// The zoom, in points to a metre.
    pub fn zoom(&self) -> f32 {
        match self.zoom {
            Some(zoom) => zoom.max(self.filling_zoom()),
            None => (self.viewport_size() / self.map_size).min_element(),
        }
    }

    /// The middle of the view, which is as near to the point last looked at as
    /// the map's edge allows at this zoom.
    pub fn centre(&self) -> Vec2 {
        let margin = (self.viewport_size() / self.zoom()).min(self.map_size) / 2.0;
        self.centre.clamp(margin, self.map_size - margin)
    }

    /// Takes up the view of a camera on another map.
    pub fn adopt(&mut self, other: &Self) {
        *self = Self { map_size: self.map_size, centre: other.centre(), ..other.clone() };
    }

    pub fn set_zoom(&mut self, zoom: f32) {
        self.zoom = Some(zoom);
    }

    pub fn look_at(&mut self, point: Vec2) {
        self.centre = point;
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

    fn viewport_size(&self) -> Vec2 {
        Vec2::new(self.viewport.width(), self.viewport.height())
    }

    /// The least zoom at which the map fills the viewport.
    pub fn filling_zoom(&self) -> f32 {
        (self.viewport_size() / self.map_size).max_element()
    }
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
