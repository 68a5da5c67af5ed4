//! All that the editor draws over the sea.

use super::handles::Handle;
use super::pointer::is_on_chart;
use super::tool::{Surface, Tool};
use super::tool_state::{DragTarget, PendingStroke, SLACK, ToolState};
use super::{chart_names, problem_words};
use crate::app::camera::Camera;
use crate::app::draw::{Pen, RenderState, body, marks, ship};
use crate::app::theme;
use crate::app::widgets::{self, thumbnail};
use crate::editor::{DriftForecast, Item, ItemSet, ListedProblem, LiveAnalysis};
use crate::geometry::{Bounds, Form, Heading, Pose, Vec2, outline};
use crate::map::{Island, MapFile};
use crate::scenario::Thing;
use crate::sim::Tick;
use egui::{Align2, Color32, CursorIcon, Stroke, Ui};
use std::collections::BTreeMap;

pub struct Overlay<'a> {
    pub map: &'a MapFile,
    pub analysis: &'a LiveAnalysis,
    pub tools: &'a ToolState,
    pub problems: &'a [ListedProblem],
    pub camera: &'a Camera,
}

impl Overlay<'_> {
    pub fn draw(&self, ui: &Ui) {
        let moment = RenderState::still(&self.analysis.scenario, &self.analysis.start);
        let camera = self.camera;
        let pen = &Pen::new(ui, camera, &moment);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let pointer = pointer.filter(|&at| is_on_chart(ui, camera, at)).map(|at| camera.to_map(at));
        self.draw_pending_land(pen);
        moment.draw_waters(pen);
        if let Some(forecast) = self.analysis.forecast() {
            self.draw_forecast(ui, forecast);
        }
        for item in self.tools.selected.joined_items(self.map).items() {
            self.highlight(pen, &moment, item, theme::GOLD);
        }
        let hovered = match pointer {
            Some(at) if self.tools.drag.is_none() => {
                self.tools.target_at(self.map, pen.scenario, at, pen.zoom)
            }
            _ => None,
        };
        let pointed = if let Some(DragTarget::Whole(item)) = hovered { Some(item) } else { None };
        if let Some(item) = pointed
            && !self.tools.selected.contains(item)
        {
            for item in ItemSet::of(item).joined_items(self.map).items() {
                self.highlight(pen, &moment, item, Color32::WHITE.gamma_multiply(0.7));
            }
        }
        moment.draw_figures(pen);
        draw_late_ships(pen, &moment);
        draw_quarry(pen, &moment);
        self.draw_problems(ui, pen, pointer);
        if let Some(item) = self.tools.selected.only() {
            self.draw_route(pen, item);
            self.draw_ranges(pen, item);
        }
        let foremost = pointed.or(self.tools.selected.only());
        chart_names::draw(pen, &moment, foremost.and_then(|item| item.id(self.map)));
        self.draw_handles(ui, pen, hovered);
        self.draw_tool(pen, pointer);
        draw_scale(pen, camera);
        if pointer.is_some() {
            ui.ctx().set_cursor_icon(match hovered {
                Some(DragTarget::Whole(_) | DragTarget::Handle(..)) => CursorIcon::Grab,
                _ if self.tools.tool == Tool::Select => CursorIcon::Default,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    fn draw_pending_land(&self, pen: &Pen<'_>) {
        // This copy of the pen draws only within the map's edges.
        let mut within = pen.faded(1.0);
        let sheet = egui::Rect::from_min_max(pen.at(Vec2::ZERO), pen.at(self.map.size));
        within.painter.shrink_clip_rect(sheet);
        let colour = |surface| match surface {
            Surface::Land => thumbnail::BEACH,
            Surface::Water => thumbnail::SHALLOW,
            Surface::Shoal => thumbnail::SHALLOW.lerp_to_gamma(thumbnail::BEACH, 0.4),
        };
        for PendingStroke { surface, area, .. } in &self.tools.pending_strokes {
            let upright = Pose::new(Vec2::ZERO, Heading::default());
            within.form(upright, &Form::Area(area.clone()), colour(*surface), Stroke::NONE);
        }
        let Some(drag) = &self.tools.drag else { return };
        let (first, last) = drag.ends();
        let radius = self.tools.brush;
        match drag.target {
            DragTarget::Brush(surface) => {
                let mut from = pen.at(first);
                within.painter.circle_filled(from, radius * pen.zoom, colour(surface));
                for to in drag.path.iter().map(|&at| pen.at(at)) {
                    if from.distance(to) > radius * pen.zoom / 3.0 || to == pen.at(last) {
                        within
                            .painter
                            .line_segment([from, to], (2.0 * radius * pen.zoom, colour(surface)));
                        within.painter.circle_filled(to, radius * pen.zoom, colour(surface));
                        from = to;
                    }
                }
            }
            DragTarget::Shore => {
                let near = Bounds::around([first, last]).grown(radius.max(first.distance(last)));
                let islands =
                    self.map.islands.iter().filter(|island| island.bounds().overlaps(near));
                for island in islands.take(40) {
                    draw_shores(pen, island, Color32::WHITE);
                }
            }
            _ => {}
        }
    }

    /// Draws every body's drift, and the selected ship's way with a bead at the end of each turn.
    fn draw_forecast(&self, ui: &Ui, forecast: &DriftForecast) {
        let moment = RenderState::still(&forecast.scenario, &forecast.start);
        let pen = &Pen::new(ui, self.camera, &moment);
        let mut paths = BTreeMap::<_, Vec<_>>::new();
        for (id, path) in forecast.turns.iter().flat_map(|tracks| tracks.body_paths().take(400)) {
            paths.entry(id).or_default().extend(path.iter().step_by(3));
        }
        for (&id, path) in &paths {
            body::path(pen, id, path);
        }
        let selected = self.tools.selected.only().and_then(|item| item.id(self.map));
        let Some(id) = selected.and_then(|id| forecast.scenario.find_ship(id).ok()) else { return };
        let is_tried =
            self.tools.trial_course.as_ref().is_some_and(|it| Some(&*it.ship) == selected);
        let ship = forecast.scenario.ship(id);
        if ship.arrives.is_some() || (ship.anchored && !is_tried) {
            return;
        }
        let way = forecast.turns.iter().flat_map(|tracks| tracks.path(id).step_by(12));
        pen.cased_line(way.map(|pose| pose.position).collect::<Vec<_>>(), 2.0, theme::BRIGHT_PAPER);
        let ends: Vec<_> =
            forecast.turns.iter().map(|tracks| tracks.pose(id, Tick::LAST)).collect();
        for end in &ends {
            pen.painter.circle(pen.at(end.position), 3.0, theme::BRIGHT_PAPER, (1.0, theme::INK));
        }
        if let Some(&end) = ends.last() {
            ship::ghost(pen, id, end, theme::BRIGHT_PAPER);
        }
        if let Some(trial) = &self.tools.trial_course
            && is_tried
        {
            for &stop in trial.via.iter().chain([&trial.to]) {
                pen.painter.circle_stroke(pen.at(stop), 7.0, (2.0, theme::BRIGHT_PAPER));
            }
        }
    }

    fn highlight(&self, pen: &Pen<'_>, moment: &RenderState<'_>, item: Item, colour: Color32) {
        let Some(at) = item.position(self.map) else { return };
        let thing = item.id(self.map).and_then(|id| moment.scenario.find_thing(id).ok());
        match (item, thing) {
            (_, Some(Thing::Ship(id))) => ship::selection(pen, moment.ship_view(id), colour),
            (Item::Body(index), Some(_)) => {
                let body = &self.map.bodies[index];
                let pose = Pose::new(body.position, body.heading);
                for form in body.shapes.iter().filter_map(|shape| shape.form().ok()) {
                    pen.form(pose, &form, Color32::TRANSPARENT, (4.0, colour));
                }
            }
            (Item::Island(index), _) => draw_shores(pen, &self.map.islands[index], colour),
            (Item::Label(index), _) => {
                let width = 8.0 * self.map.labels[index].text.chars().count() as f32 + 12.0;
                let rect = egui::Rect::from_center_size(pen.at(at), egui::vec2(width, 22.0));
                pen.painter.rect_stroke(rect, 4.0, (1.5, colour), egui::StrokeKind::Outside);
            }
            _ => {
                let radius = item.radius(self.map).map_or(14.0, |metres| metres * pen.zoom);
                pen.painter.circle_stroke(pen.at(at), radius, (3.0, colour));
            }
        }
    }

    fn draw_route(&self, pen: &Pen<'_>, item: Item) {
        let Item::Body(index) = item else { return };
        let Some(route) = &self.map.bodies[index].route else { return };
        let mut points = route.points.clone();
        // Between two points, the way back is the way out.
        if points.len() > 2 {
            points.push(points[0]);
        }
        pen.dashes(points, (1.5, theme::GOLD));
    }

    fn draw_ranges(&self, pen: &Pen<'_>, item: Item) {
        let Some(id) = item.id(self.map).and_then(|id| pen.scenario.find_ship(id).ok()) else {
            return;
        };
        let ship = pen.scenario.ship(id);
        let draw_range = |name: &str, range: f32| {
            let faint = theme::PAPER.gamma_multiply(0.45);
            let rim = pen.at(ship.start.position + Vec2::Y * range);
            pen.dashed_circle(ship.start.position, range, (1.0, faint));
            pen.painter.text(rim, Align2::CENTER_TOP, name, theme::sans(11.0), faint);
        };
        if ship.class.has_guns() {
            draw_range("guns", ship.class.range);
        }
        if let Some(mortar) = ship.class.mortar {
            draw_range("mortar", mortar.range);
        }
    }

    fn draw_handles(&self, ui: &Ui, pen: &Pen<'_>, hovered: Option<DragTarget>) {
        if self.tools.drag.as_ref().is_some_and(|drag| matches!(drag.target, DragTarget::Box(_))) {
            return;
        }
        let ink = (1.2, theme::INK);
        for (handle, at) in Handle::all(self.map, pen.scenario, &self.tools.selected, pen.zoom) {
            let centre = pen.at(at);
            let is_hovered = hovered == Some(DragTarget::Handle(handle));
            let size = if is_hovered { 6.5 } else { 4.5 };
            if handle == Handle::Turn {
                pen.painter.circle(centre, size + 1.0, theme::GOLD, ink);
                pen.painter.circle_stroke(centre, 2.0, ink);
            } else if handle == Handle::Line {
                pen.painter.circle(centre, size + 2.5, theme::BRIGHT_PAPER, ink);
                for arm in [egui::Vec2::X, egui::Vec2::Y].map(|way| way * (size - 0.5)) {
                    pen.painter.line_segment([centre - arm, centre + arm], (1.8, theme::INK));
                }
                if is_hovered {
                    widgets::hint(ui, centre, |ui| {
                        ui.label("Drag out a column, or a line abreast");
                    });
                }
            } else {
                let square =
                    egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * size - 1.0));
                pen.painter.rect(square, 1.0, theme::GOLD, ink, egui::StrokeKind::Inside);
            }
        }
    }

    fn draw_problems(&self, ui: &Ui, pen: &Pen<'_>, pointer: Option<Vec2>) {
        let pointer = pointer.map(|at| pen.at(at));
        let mut has_hint = false;
        for problem in self.problems {
            let item = problem.item.filter(|item| item.is_on(self.map));
            let Some(at) = item.and_then(|item| item.position(self.map)) else { continue };
            let sign = pen.at(at) + egui::vec2(12.0, -14.0);
            let (fill, ink) = if problem.is_grave {
                (theme::ALARM, Color32::WHITE)
            } else {
                (theme::GOLD, theme::INK)
            };
            pen.painter.circle(sign, 8.0, fill, (1.5, ink));
            pen.painter.text(sign, Align2::CENTER_CENTER, "!", theme::sans(12.0), ink);
            if !has_hint
                && let Some(at) = pointer
                && at.distance(sign) < 2.0 * SLACK
            {
                has_hint = true;
                widgets::hint(ui, at, |ui| {
                    ui.set_max_width(260.0);
                    widgets::complain(ui, &problem_words::of(&problem.cause));
                });
            }
        }
    }

    fn draw_tool(&self, pen: &Pen<'_>, pointer: Option<Vec2>) {
        if let Some(drag) = &self.tools.drag
            && matches!(drag.target, DragTarget::Box(_))
        {
            let (from, to) = drag.ends();
            let rect = egui::Rect::from_two_pos(pen.at(from), pen.at(to));
            let fill = theme::GOLD.gamma_multiply(0.1);
            pen.painter.rect(rect, 0.0, fill, (1.2, theme::GOLD), egui::StrokeKind::Inside);
        }
        let corners = &self.tools.corners;
        match (self.tools.tool, pointer) {
            (Tool::Brush(_) | Tool::Reshape, Some(at)) => {
                pen.painter.circle_stroke(
                    pen.at(at),
                    self.tools.brush * pen.zoom,
                    (1.2, Color32::WHITE),
                );
            }
            (Tool::Plot(_), _) if !corners.is_empty() => {
                pen.cased_line(corners.iter().copied().chain(pointer), 1.8, Color32::WHITE);
                for (index, &corner) in corners.iter().enumerate() {
                    let (size, fill) =
                        if index == 0 { (6.0, theme::GOLD) } else { (3.5, Color32::WHITE) };
                    pen.painter.circle(pen.at(corner), size, fill, (1.0, theme::INK));
                }
            }
            _ => {}
        }
    }
}

/// Draws the ships that arrive later, faintly.
fn draw_late_ships(pen: &Pen<'_>, moment: &RenderState<'_>) {
    for id in pen.scenario.ship_ids().filter(|&id| !moment.start.is_at_sea(id)) {
        let ship = pen.scenario.ship(id);
        moment.draw_ship(&pen.faded(0.45), id);
        pen.dashed_shape(ship.start.pose(), &ship.class.hull(), (1.3, theme::BRIGHT_PAPER));
    }
}

/// Puts brackets round the ship or fort that the goal is to wreck or to capture.
fn draw_quarry(pen: &Pen<'_>, moment: &RenderState<'_>) {
    if let Some(quarry) = pen.scenario.goal.and_then(|goal| goal.quarry()) {
        let centre = pen.at(moment.pose(quarry).position);
        let size = egui::Vec2::splat(20.0 + 30.0 * pen.zoom);
        marks::brackets(pen, egui::Rect::from_center_size(centre, size), theme::GOLD);
    }
}

/// Draws only those stretches of an island's shores that are in view.
fn draw_shores(pen: &Pen<'_>, island: &Island, colour: Color32) {
    for ring in island.rings() {
        let mut stretch = Vec::new();
        for edge in
            outline::edges(ring).filter(|edge| Bounds::around([edge.a, edge.b]).overlaps(pen.view))
        {
            if stretch.last() != Some(&edge.a) {
                pen.line(std::mem::replace(&mut stretch, vec![edge.a]), (2.0, colour));
            }
            stretch.push(edge.b);
        }
        pen.line(stretch, (2.0, colour));
    }
}

/// Draws a bar of a round number of metres, in a corner.
fn draw_scale(pen: &Pen<'_>, camera: &Camera) {
    let lengths = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0];
    let metres = lengths.into_iter().find(|metres| metres * pen.zoom > 60.0).unwrap_or(5000.0);
    let left = camera.viewport().left_bottom() + egui::vec2(14.0, -12.0);
    let right = left + egui::vec2(metres * pen.zoom, 0.0);
    let up = egui::vec2(0.0, -5.0);
    pen.painter.line(vec![left + up, left, right, right + up], (1.5, theme::PAPER));
    pen.shadowed_text(
        left.lerp(right, 0.5) + up / 2.0,
        Align2::CENTER_BOTTOM,
        &format!("{metres} m"),
        theme::sans(11.5),
        theme::PAPER,
    );
}
