//! Everything that is drawn on the chart: ships, paths and marks.

pub mod marks;
pub mod path;
pub mod ship;

use super::camera::Camera;
use super::theme;
use crate::content::Scenario;
use crate::geometry::{Bounds, Pose, Vec2};
use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Ui};

/// Draws in the map's metres. Line widths and text are in points, whatever the zoom.
pub struct Pen<'a> {
    pub painter: Painter,
    pub scenario: &'a Scenario,
    /// Points to a metre.
    pub zoom: f32,
    /// Since the window opened, for what flutters and pulses.
    pub seconds: f32,
    origin: Pos2,
    view: Bounds,
}

impl<'a> Pen<'a> {
    pub fn new(ui: &Ui, camera: &Camera, scenario: &'a Scenario) -> Self {
        Self {
            painter: ui.painter().with_clip_rect(camera.viewport()),
            scenario,
            zoom: camera.zoom(),
            seconds: ui.input(|input| input.time) as f32,
            origin: camera.to_screen(Vec2::ZERO),
            view: camera.view(),
        }
    }

    pub fn at(&self, point: Vec2) -> Pos2 {
        self.origin + egui::vec2(point.x, point.y) * self.zoom
    }

    /// Whether anything within `reach` metres of the point can be on screen.
    pub fn sees(&self, point: Vec2, reach: f32) -> bool {
        self.view.grown(reach).contains(point)
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, stroke: impl Into<Stroke>) {
        let mut points: Vec<_> = points.into_iter().map(|point| self.at(point)).collect();
        // Points that nearly coincide make spikes at the joints.
        points.dedup_by(|next, kept| next.distance_sq(*kept) < 1.0);
        self.painter.line(points, stroke.into());
    }

    pub fn dashes(&self, points: impl IntoIterator<Item = Vec2>, stroke: impl Into<Stroke>) {
        let points: Vec<_> = points.into_iter().map(|point| self.at(point)).collect();
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        // A line of many screens would otherwise cost thousands of dashes.
        let dash = (length / 600.0).max(5.0);
        self.painter.extend(Shape::dashed_line(&points, stroke, dash, dash));
    }

    /// A convex shape, given in a pose's own frame.
    pub fn shape(
        &self,
        pose: Pose,
        points: impl IntoIterator<Item = Vec2>,
        fill: Color32,
        stroke: impl Into<Stroke>,
    ) {
        let points = points.into_iter().map(|point| self.at(pose.to_map(point))).collect();
        self.painter.add(Shape::convex_polygon(points, fill, stroke.into()));
    }

    /// Text on a dark tab, so that it reads over water and land alike.
    pub fn label(&self, at: Pos2, anchor: Align2, text: &str, colour: Color32) {
        let mut job =
            egui::text::LayoutJob::simple_singleline(text.to_owned(), theme::sans(12.0), colour);
        job.wrap = egui::text::TextWrapping::truncate_at_width(260.0);
        let galley = self.painter.layout_job(job);
        let padding = egui::vec2(5.0, 1.5);
        let tab = anchor.anchor_size(at, galley.size() + padding * 2.0);
        self.painter.rect_filled(tab, 3.0, theme::TABLE.gamma_multiply(0.62));
        self.painter.galley(tab.min + padding, galley, colour);
    }
}
