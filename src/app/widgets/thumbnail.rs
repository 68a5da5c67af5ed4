//! A whole map, small: for the map browser, the minimap and the chart of a finished battle.

use super::emblem;
use crate::app::theme;
use crate::geometry::{Bounds, DistanceField, Pose, Vec2};
use crate::map::{Mobility, Role};
use crate::scenario::{Scenario, Thing};
use crate::sim::Snapshot;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, StrokeKind, TextureHandle};

pub const DEEP: Color32 = theme::colour([0x3f, 0x7d, 0x8f]);
pub const SHALLOW: Color32 = theme::colour([0x8e, 0xc6, 0xbd]);
pub const BEACH: Color32 = theme::colour([0xf0, 0xe2, 0xb6]);
const SCRUB: Color32 = theme::colour([0xc4, 0xc3, 0x8a]);

pub struct Thumbnail {
    texture: TextureHandle,
    size: Vec2,
    /// The share of the texture that the map covers.
    covered: Vec2,
}

/// Where a thumbnail was drawn.
#[derive(Clone, Copy)]
pub struct Inset {
    pub rect: Rect,
    /// Points to a metre.
    scale: f32,
}

impl Thumbnail {
    /// What never moves, with so many pixels along the longer side. Any thread may make one.
    pub fn new(egui: &egui::Context, scenario: &Scenario, pixels: f32) -> Self {
        let size = scenario.map.size;
        let field =
            DistanceField::new(scenario.land.coast.rings(), size, size.max_element() / pixels);
        let mut colours = shaded(&field, pixels);
        paint_fixtures(scenario, &field, &mut colours);
        let image = ColorImage::new([field.columns, field.rows], colours);
        let texture = egui.load_texture("thumbnail", image, Default::default());
        Self {
            texture,
            size,
            covered: size / (Vec2::new(field.columns as f32, field.rows as f32) * field.cell),
        }
    }

    /// Its size when it is fitted into this much room.
    pub fn fitted(&self, room: egui::Vec2) -> egui::Vec2 {
        let size = egui::vec2(self.size.x, self.size.y);
        size * (room / size).min_elem()
    }

    pub fn paint(&self, painter: &Painter, room: Rect) -> Inset {
        let rect = Rect::from_center_size(room.center(), self.fitted(room.size()));
        let part = Rect::from_min_max(Pos2::ZERO, self.covered.to_array().into());
        painter.image(self.texture.id(), rect, part, Color32::WHITE);
        painter.rect_stroke(rect, 0.0, (1.0, theme::DARK_BRASS), StrokeKind::Outside);
        Inset { rect, scale: rect.width() / self.size.x }
    }
}

/// A colour for each cell: sea and land, which pale towards an inked shore. The bands suit a
/// picture of so many pixels.
pub fn shaded(field: &DistanceField, pixels: f32) -> Vec<Color32> {
    let shade = |&distance: &f32| {
        let (inward, band) = (distance / field.cell, pixels / 28.0);
        let ground = match inward > 0.0 {
            true => SHALLOW.lerp_to_gamma(DEEP, 1.0 - (-inward / band).exp()),
            false => BEACH.lerp_to_gamma(SCRUB, (-inward * 2.0 / band - 0.4).clamp(0.0, 1.0)),
        };
        ground.lerp_to_gamma(theme::INK, (0.8 - inward.abs() * 240.0 / pixels.max(300.0)).max(0.0))
    };
    field.distances.iter().map(shade).collect()
}

fn paint_fixtures(scenario: &Scenario, field: &DistanceField, colours: &mut [Color32]) {
    /// Pixels to try in all, so that a map of huge bodies cannot take long.
    const EFFORT: usize = 2_000_000;
    let fixed = scenario
        .body_ids()
        .map(|id| scenario.body(id))
        .filter(|body| body.mobility == Mobility::Static);
    let parts =
        fixed.flat_map(|body| body.build.parts.iter().map(|part| (body.start.pose(), part)));
    let cells = parts.filter(|(_, part)| part.is_substance() || part.role == Role::Fluid).flat_map(
        |(pose, part)| {
            let bounds =
                Bounds::around(part.form.bounds().corners().map(|corner| pose.to_map(corner)));
            let ([first, last], width) =
                ([bounds.min, bounds.max].map(|at| field.cell_at(at)), field.columns);
            let row = move |row| {
                (first % width..=last % width).map(move |column| (row * width + column, pose, part))
            };
            (first / width..=last / width).flat_map(row)
        },
    );
    for (cell, pose, part) in cells.take(EFFORT) {
        if part.form.contains(pose.to_local(field.centre_of(cell))) {
            let colour = theme::colour(part.material.colour.0);
            colours[cell] = match part.role {
                Role::Fluid if field.distances[cell] > 0.0 => {
                    colours[cell].lerp_to_gamma(SHALLOW, 0.5)
                }
                Role::Fluid => colours[cell],
                _ => colour,
            };
        }
    }
}

impl Inset {
    pub fn at(&self, point: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(point.x, point.y) * self.scale
    }

    pub fn to_map(self, at: Pos2) -> Vec2 {
        Vec2::from(<[f32; 2]>::from((at - self.rect.min) / self.scale))
    }

    /// The goal, whatever drifts, and the ships and forts, each where `pose` puts it.
    pub fn paint_things(
        &self,
        painter: &Painter,
        scenario: &Scenario,
        state: &Snapshot,
        pose: impl Fn(Thing) -> Pose,
    ) {
        /// More drifting things than this would only be dust.
        const DRIFTERS: usize = 300;
        let (painter, size) =
            (painter.with_clip_rect(self.rect), (self.rect.width() / 60.0).clamp(2.6, 5.0));
        if let Some(zone) = scenario.zone() {
            painter.circle_stroke(
                self.at(zone.centre),
                (zone.radius * self.scale).max(3.0),
                (1.5, theme::GOLD),
            );
        }
        for body in state.bodies.iter().take(DRIFTERS) {
            if let Some(part) =
                scenario.body(body.id).build.parts.iter().find(|part| part.is_substance())
            {
                let radius = (part.form.bounds().size().min_element() / 2.0 * self.scale).max(0.9);
                painter.circle_filled(
                    self.at(pose(body.id.into()).position),
                    radius,
                    theme::colour(part.material.colour.0),
                );
            }
        }
        for id in scenario.ship_ids().filter(|&id| !state.ship(id).is_fighting()) {
            let at = self.at(pose(id.into()).position);
            for way in [egui::vec2(size, size), egui::vec2(size, -size)] {
                painter.line_segment([at - way * 0.8, at + way * 0.8], (1.5, theme::INK));
            }
        }
        for (thing, team) in state.fighting(scenario) {
            emblem::team(&painter, self.at(pose(thing).position), size, scenario, team);
        }
    }

    /// Paints the same things as they lie between turns.
    pub fn paint_state(&self, painter: &Painter, scenario: &Scenario, state: &Snapshot) {
        self.paint_things(painter, scenario, state, |thing| state.motion(thing, scenario).pose());
    }
}
