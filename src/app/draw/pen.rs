//! Drawing in the map's metres.

use super::render_state::RenderState;
use crate::app::camera::Camera;
use crate::app::clock::AnimationClock;
use crate::app::theme;
use crate::geometry::{Bounds, Form, Heading, Pose, Vec2, outline};
use crate::map::Wind;
use crate::predict::Doubts;
use crate::scenario::{Scenario, TeamId, Thing};
use crate::sim::Snapshot;
use egui::{Align2, Color32, Galley, Painter, Pos2, Shape, Stroke, Ui};
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

/// Draws in the map's metres. Line widths and text are in points, whatever the zoom.
pub struct Pen<'a> {
    pub painter: Painter,
    pub scenario: &'a Scenario,
    /// The state of the match as the turn began.
    pub state: &'a Snapshot,
    pub wind: Wind,
    /// The scale, in points to a metre.
    pub zoom: f32,
    pub clock: AnimationClock,
    /// The team from whose side harm is a gain or a loss.
    pub side: Option<TeamId>,
    /// What is only a guess, from that side.
    pub doubts: Doubts<'a>,
    /// Where the map's origin lies on screen.
    origin: Pos2,
    /// The part of the map that is on screen.
    pub view: Bounds,
    /// The part of the window that shows the sea with no panel over it.
    pub clear_room: egui::Rect,
}

impl<'a> Pen<'a> {
    pub fn new(ui: &Ui, camera: &Camera, moment: &RenderState<'a>) -> Self {
        Self {
            painter: ui.painter().with_clip_rect(camera.viewport()),
            scenario: moment.scenario,
            state: moment.start,
            wind: moment.start.wind(moment.scenario),
            zoom: camera.zoom(),
            clock: AnimationClock::of(ui.ctx()),
            side: None,
            doubts: Doubts::new(moment.start, moment.scenario, None),
            origin: camera.to_screen(Vec2::ZERO),
            view: camera.view(),
            clear_room: camera.clear_room(),
        }
    }

    pub fn siding_with(self, side: Option<TeamId>) -> Self {
        Self { side, doubts: Doubts::new(self.state, self.scenario, side), ..self }
    }

    /// The same pen for what has really happened, of which nothing is a guess.
    pub fn without_doubts(&self) -> Self {
        Self { doubts: Doubts::new(self.state, self.scenario, None), ..self.faded(1.0) }
    }

    pub fn is_ours(&self, thing: Thing) -> bool {
        self.side.is_some() && self.state.team_of(thing, self.scenario) == self.side
    }

    /// The colour of harm that is done to a thing.
    pub fn harm(&self, to: Thing) -> Color32 {
        if self.is_ours(to) { theme::LOSS } else { theme::GAIN }
    }

    /// A pen that draws the same, but fainter.
    pub fn faded(&self, opacity: f32) -> Self {
        let mut painter = self.painter.clone();
        painter.multiply_opacity(opacity);
        Self { painter, ..*self }
    }

    /// Where a point of the map lies on screen.
    pub fn at(&self, point: Vec2) -> Pos2 {
        self.origin + egui::vec2(point.x, point.y) * self.zoom
    }

    /// Whether anything within `reach` metres of the point can be on screen.
    pub fn sees(&self, point: Vec2, reach: f32) -> bool {
        self.view.grown(reach).contains(point)
    }

    /// Whether a point is on screen, and not under one of the panels round its edge.
    pub fn shows(&self, point: Vec2) -> bool {
        let at = self.at(point);
        let is_under_panel = || {
            let layer = self.painter.ctx().layer_id_at(at);
            layer.is_some_and(|layer| layer.order == egui::Order::Middle)
        };
        self.sees(point, 0.0) && (self.clear_room.contains(at) || !is_under_panel())
    }

    /// A stroke that is so many metres wide, but never thinner than one point.
    pub fn scaled_stroke(&self, metres: f32, colour: Color32) -> Stroke {
        Stroke::new((metres * self.zoom).max(1.0), colour)
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec2>, stroke: impl Into<Stroke>) {
        let mut points: Vec<_> = points.into_iter().map(|point| self.at(point)).collect();
        // Points that nearly coincide make spikes at the joints.
        points.dedup_by(|next, kept| next.distance_sq(*kept) < 1.0);
        self.painter.line(points, stroke.into());
    }

    /// Draws a line with a dark edge, which shows on any water.
    pub fn cased_line(
        &self,
        points: impl IntoIterator<Item = Vec2> + Clone,
        width: f32,
        colour: Color32,
    ) {
        self.line(points.clone(), (width + 2.6, casing(colour)));
        self.line(points, (width, colour));
    }

    pub fn dashes(&self, points: impl IntoIterator<Item = Vec2>, stroke: impl Into<Stroke>) {
        let points: Vec<_> = points.into_iter().map(|point| self.at(point)).collect();
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        // A line of many screens would otherwise cost thousands of dashes.
        let dash = (length / 600.0).max(5.0);
        self.painter.extend(Shape::dashed_line(&points, stroke, dash, dash));
    }

    pub fn dashed_circle(&self, centre: Vec2, radius: f32, stroke: impl Into<Stroke>) {
        let rim = (0..=60_u8)
            .map(|step| centre + Heading::from_degrees(6.0 * f32::from(step)).direction() * radius);
        self.dashes(rim, stroke);
    }

    /// Draws a closed outline in dashes, given in a pose's own frame.
    pub fn dashed_shape(&self, pose: Pose, points: &[Vec2], stroke: impl Into<Stroke>) {
        self.dashes(points.iter().chain(points.first()).map(|&point| pose.to_map(point)), stroke);
    }

    /// Draws a convex shape, given in a pose's own frame.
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

    /// Draws any form, given in a pose's own frame.
    pub fn form(&self, pose: Pose, form: &Form, fill: Color32, stroke: impl Into<Stroke>) {
        let stroke = stroke.into();
        let place = |&point: &Vec2| self.at(pose.to_map(point));
        let regions = match form {
            Form::Circle { centre, radius } => {
                self.painter.circle(place(centre), (radius * self.zoom).max(1.5), fill, stroke);
                return;
            }
            Form::Area(regions) => regions,
        };
        for region in regions {
            if region.holes.is_empty() && outline::is_convex(&region.outline) {
                self.shape(pose, region.outline.iter().copied(), fill, stroke);
                continue;
            }
            if fill != Color32::TRANSPARENT {
                let mut mesh = egui::Mesh { indices: region.triangles(), ..egui::Mesh::default() };
                let vertex = |point| egui::epaint::Vertex::untextured(place(point), fill);
                mesh.vertices.extend(region.rings().flatten().map(vertex));
                self.painter.add(mesh);
            }
            for ring in region.rings() {
                self.painter.add(Shape::closed_line(ring.iter().map(place).collect(), stroke));
            }
        }
    }

    pub fn dashed_form(&self, pose: Pose, form: &Form, stroke: impl Into<Stroke> + Copy) {
        for region in form.regions() {
            self.dashed_shape(pose, &region.outline, stroke);
        }
    }

    pub fn shadowed_text(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        font: egui::FontId,
        colour: Color32,
    ) {
        let words = self.painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
        self.outlined(anchor.anchor_size(at, words.size()).min, words, colour);
    }

    /// Paints words with a dark outline, so that they can be read on a beach as well as on the sea.
    /// They must have been laid out in `Color32::PLACEHOLDER`.
    pub fn outlined(&self, at: Pos2, words: Arc<Galley>, colour: Color32) {
        let shadow = theme::TABLE.gamma_multiply(f32::from(colour.a()) / 280.0);
        let around = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [0.0, 2.0]];
        self.stamp(at, &words, around, shadow);
        self.painter.galley(at, words, colour);
    }

    /// Paints words in the colour `face`, with an `edge` that is so many points wide all round. The
    /// face is struck twice, `spread` points to each side, which makes it bold.
    pub fn bold(
        &self,
        at: Pos2,
        words: &Arc<Galley>,
        [face, edge]: [Color32; 2],
        edge_width: f32,
        spread: f32,
    ) {
        let around = |step: u8| egui::Vec2::angled(FRAC_PI_4 * f32::from(step)) * edge_width;
        self.stamp(at, words, (0..8).map(around), edge);
        self.stamp(at, words, [[-spread, 0.0], [spread, 0.0]], face);
    }

    /// Paints the same words at each of several offsets, in points.
    fn stamp(
        &self,
        at: Pos2,
        words: &Arc<Galley>,
        offsets: impl IntoIterator<Item = impl Into<egui::Vec2>>,
        colour: Color32,
    ) {
        for offset in offsets {
            self.painter.galley(at + offset.into(), words.clone(), colour);
        }
    }
}

/// The dark edge for a mark of this colour.
pub fn casing(colour: Color32) -> Color32 {
    theme::TABLE.gamma_multiply(f32::from(colour.a()) / 300.0)
}
