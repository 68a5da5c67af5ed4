//! All that the editor draws over the sea.

use super::hand::{Hand, Hold, SLACK};
use super::handles::Handle;
use super::tool::{Makes, Tool};
use crate::app::camera::Camera;
use crate::app::draw::{Pen, RenderState, body, marks, ship};
use crate::app::theme;
use crate::app::widgets::{self, is_bare, thumbnail};
use crate::editor::{Fault, Item, LiveAnalysis, Outlook};
use crate::geometry::{Bounds, Form, Heading, Pose, Vec2, outline};
use crate::map::{Island, MapFile};
use crate::scenario::Thing;
use crate::sim::Tick;
use egui::{Align2, Color32, CursorIcon, Stroke, Ui};
use std::collections::BTreeMap;

pub struct Overlay<'a> {
    pub map: &'a MapFile,
    pub lookout: &'a LiveAnalysis,
    pub hand: &'a Hand,
    pub faults: &'a [Fault],
    pub camera: &'a Camera,
}

impl Overlay<'_> {
    pub fn draw(&self, ui: &Ui) {
        let moment = RenderState {
            scenario: &self.lookout.scenario,
            start: &self.lookout.start,
            playing: None,
            before: None,
        };
        let (pen, camera) = (&Pen::new(ui, self.camera, &moment), self.camera);
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let pointer = pointer
            .filter(|&at| camera.viewport().contains(at) && is_bare(ui, at))
            .map(|at| camera.to_map(at));
        self.draw_wet_land(pen);
        moment.draw_waters(pen);
        self.lookout.outlook().inspect(|outlook| self.draw_outlook(ui, outlook));
        self.hand.selected.inspect(|&item| self.ring(pen, &moment, item, theme::GOLD));
        let hold = pointer
            .filter(|_| self.hand.grip.is_none())
            .and_then(|at| self.hand.hold_at(self.map, at, pen.zoom));
        if let Some(Hold::Whole(item)) =
            hold.filter(|&hold| Some(hold) != self.hand.selected.map(Hold::Whole))
        {
            self.ring(pen, &moment, item, Color32::WHITE.gamma_multiply(0.7));
        }
        moment.draw_figures(pen);
        if let Some(quarry) = pen.scenario.goal.and_then(|goal| goal.quarry()) {
            marks::brackets(
                pen,
                egui::Rect::from_center_size(
                    pen.at(moment.pose(quarry).position),
                    egui::Vec2::splat(20.0 + 30.0 * pen.zoom),
                ),
                theme::GOLD,
            );
        }
        self.draw_faults(ui, pen, pointer);
        self.hand.selected.inspect(|&item| self.draw_handles(pen, item, hold));
        self.draw_tool(pen, pointer);
        draw_scale(pen, camera);
        if pointer.is_some() {
            ui.ctx().set_cursor_icon(match hold {
                Some(Hold::Whole(_) | Hold::Handle(..)) => CursorIcon::Grab,
                _ if self.hand.tool == Tool::Select => CursorIcon::Default,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    fn draw_wet_land(&self, pen: &Pen<'_>) {
        let mut within = pen.faded(1.0);
        let sheet = egui::Rect::from_min_max(pen.at(Vec2::ZERO), pen.at(self.map.size));
        within.painter.shrink_clip_rect(sheet);
        let colour =
            |makes| if makes == Makes::Land { thumbnail::BEACH } else { thumbnail::SHALLOW };
        for (_, makes, area) in &self.hand.wet {
            let upright = Pose::new(Vec2::ZERO, Heading::default());
            within.form(upright, &Form::Area(area.clone()), colour(*makes), Stroke::NONE);
        }
        let Some(grip) = &self.hand.grip else { return };
        let (first, last, radius) = (grip.path[0], grip.path[grip.path.len() - 1], self.hand.brush);
        match grip.hold {
            Hold::Brush(makes) => {
                let mut from = pen.at(first);
                within.painter.circle_filled(from, radius * pen.zoom, colour(makes));
                for to in grip.path.iter().map(|&at| pen.at(at)) {
                    if from.distance(to) > radius * pen.zoom / 3.0 || to == pen.at(last) {
                        within
                            .painter
                            .line_segment([from, to], (2.0 * radius * pen.zoom, colour(makes)));
                        within.painter.circle_filled(to, radius * pen.zoom, colour(makes));
                        from = to;
                    }
                }
            }
            Hold::Shore => {
                let near = Bounds::around([first, last]).grown(radius.max(first.distance(last)));
                let islands =
                    self.map.islands.iter().filter(|island| island.bounds().overlaps(near));
                islands.take(40).for_each(|island| shores(pen, island, Color32::WHITE));
            }
            _ => {}
        }
    }

    /// Every body's drift, and the selected ship's way with a bead at the end of each turn.
    fn draw_outlook(&self, ui: &Ui, outlook: &Outlook) {
        let moment = RenderState {
            scenario: &outlook.scenario,
            start: &outlook.start,
            playing: None,
            before: None,
        };
        let pen = &Pen::new(ui, self.camera, &moment);
        let mut paths = BTreeMap::<_, Vec<_>>::new();
        for (id, path) in outlook.turns.iter().flat_map(|tracks| tracks.body_paths().take(400)) {
            paths.entry(id).or_default().extend(path.iter().step_by(3));
        }
        paths.iter().for_each(|(&id, path)| body::path(pen, id, path));
        let selected = self.hand.selected.and_then(|item| item.id(self.map));
        let Some(id) = selected.and_then(|id| outlook.scenario.find_ship(id).ok()) else { return };
        let way = outlook.turns.iter().flat_map(|tracks| tracks.path(id).step_by(12));
        pen.cased_line(way.map(|pose| pose.position).collect::<Vec<_>>(), 2.0, theme::BRIGHT_PAPER);
        let ends: Vec<_> = outlook.turns.iter().map(|tracks| tracks.pose(id, Tick::LAST)).collect();
        for end in &ends {
            pen.painter.circle(pen.at(end.position), 3.0, theme::BRIGHT_PAPER, (1.0, theme::INK));
        }
        ends.last().inspect(|&&end| ship::ghost(pen, id, end, theme::BRIGHT_PAPER));
        if let Some(trial) = self.hand.trial.as_ref().filter(|trial| Some(&*trial.ship) == selected)
        {
            for &stop in trial.via.iter().chain([&trial.to]) {
                pen.painter.circle_stroke(pen.at(stop), 7.0, (2.0, theme::BRIGHT_PAPER));
            }
        }
    }

    fn ring(&self, pen: &Pen<'_>, moment: &RenderState<'_>, item: Item, colour: Color32) {
        let Some(at) = item.position(self.map) else { return };
        match (item, item.id(self.map).and_then(|id| moment.scenario.find_thing(id).ok())) {
            (_, Some(Thing::Ship(id))) => ship::selection(pen, moment.ship_view(id), colour),
            (Item::Body(_), Some(_)) => {
                for body in item.group(self.map).bodies.iter().map(|&index| &self.map.bodies[index])
                {
                    for form in body.shapes.iter().filter_map(|shape| shape.form().ok()) {
                        pen.form(
                            Pose::new(body.position, body.heading),
                            &form,
                            Color32::TRANSPARENT,
                            (4.0, colour),
                        );
                    }
                }
            }
            (Item::Island(index), _) => shores(pen, &self.map.islands[index], colour),
            (Item::Label(index), _) => {
                let width = 8.0 * self.map.labels[index].text.chars().count() as f32 + 12.0;
                let rect = egui::Rect::from_center_size(pen.at(at), egui::vec2(width, 22.0));
                pen.painter.rect_stroke(rect, 4.0, (1.5, colour), egui::StrokeKind::Outside);
            }
            _ => {
                let radius = item.reach(self.map).map_or(14.0, |reach| reach * pen.zoom);
                pen.painter.circle_stroke(pen.at(at), radius, (3.0, colour));
            }
        }
    }

    fn draw_handles(&self, pen: &Pen<'_>, item: Item, hold: Option<Hold>) {
        if let Item::Body(index) = item
            && let Some(route) = &self.map.bodies[index].route
        {
            pen.dashes(
                route
                    .points
                    .iter()
                    .chain(route.points.first().filter(|_| route.points.len() > 2))
                    .copied(),
                (1.5, theme::GOLD),
            );
        }
        if let Some(ship) = item.id(self.map).and_then(|id| pen.scenario.find_ship(id).ok()) {
            let (class, at) =
                (&pen.scenario.ship(ship).class, pen.scenario.ship(ship).start.position);
            let guns = class.has_guns().then_some(("guns", class.range));
            for (name, range) in
                guns.into_iter().chain(class.mortar.map(|mortar| ("mortar", mortar.range)))
            {
                let (faint, rim) =
                    (theme::PAPER.gamma_multiply(0.45), pen.at(at + Vec2::Y * range));
                pen.dashed_circle(at, range, (1.0, faint));
                pen.painter.text(rim, Align2::CENTER_TOP, name, theme::sans(11.0), faint);
            }
        }
        for (handle, at) in Handle::all(self.map, item, pen.zoom) {
            let (centre, ink) = (pen.at(at), (1.2, theme::INK));
            let size = if hold == Some(Hold::Handle(item, handle)) { 6.5 } else { 4.5 };
            if handle == Handle::Turn {
                pen.painter.circle(centre, size + 1.0, theme::GOLD, ink);
                pen.painter.circle_stroke(centre, 2.0, ink);
            } else {
                let square =
                    egui::Rect::from_center_size(centre, egui::Vec2::splat(2.0 * size - 1.0));
                pen.painter.rect(square, 1.0, theme::GOLD, ink, egui::StrokeKind::Inside);
            }
        }
    }

    fn draw_faults(&self, ui: &Ui, pen: &Pen<'_>, pointer: Option<Vec2>) {
        let mut told = false;
        for fault in self.faults {
            let item = fault.item.filter(|item| item.is_on(self.map));
            let Some(at) = item.and_then(|item| item.position(self.map)) else { continue };
            let sign = pen.at(at) + egui::vec2(12.0, -14.0);
            let (fill, ink) = if fault.is_grave {
                (theme::ALARM, Color32::WHITE)
            } else {
                (theme::GOLD, theme::INK)
            };
            pen.painter.circle(sign, 8.0, fill, (1.5, ink));
            pen.painter.text(sign, Align2::CENTER_CENTER, "!", theme::sans(12.0), ink);
            let near = pointer.map(|at| pen.at(at)).filter(|at| at.distance(sign) < 2.0 * SLACK);
            if let Some(at) = near.filter(|_| !told) {
                told = true;
                widgets::hint(ui, at, |ui| {
                    ui.set_max_width(260.0);
                    widgets::complain(ui, &fault.cause);
                });
            }
        }
    }

    fn draw_tool(&self, pen: &Pen<'_>, pointer: Option<Vec2>) {
        let corners = &self.hand.corners;
        match (self.hand.tool, pointer) {
            (Tool::Brush(_) | Tool::Reshape, Some(at)) => {
                pen.painter.circle_stroke(
                    pen.at(at),
                    self.hand.brush * pen.zoom,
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

/// Only the stretches that are in view.
fn shores(pen: &Pen<'_>, island: &Island, colour: Color32) {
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

/// A bar of a round number of metres, in a corner.
fn draw_scale(pen: &Pen<'_>, camera: &Camera) {
    let lengths = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0];
    let metres = lengths.into_iter().find(|metres| metres * pen.zoom > 60.0).unwrap_or(5000.0);
    let left = camera.viewport().left_bottom() + egui::vec2(14.0, -12.0);
    let (right, up) = (left + egui::vec2(metres * pen.zoom, 0.0), egui::vec2(0.0, -5.0));
    pen.painter.line(vec![left + up, left, right, right + up], (1.5, theme::PAPER));
    pen.shadowed_text(
        left.lerp(right, 0.5) + up / 2.0,
        Align2::CENTER_BOTTOM,
        &format!("{metres} m"),
        theme::sans(11.5),
        theme::PAPER,
    );
}
