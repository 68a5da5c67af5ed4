//! A whole map, small: for the map browser, the minimap and the chart of a finished battle.

use super::emblem;
use super::lazy_texture::LazyTexture;
use crate::app::theme;
use crate::geometry::{Bounds, DistanceField, Pose, Vec2};
use crate::map::{Mobility, Role};
use crate::scenario::{Scenario, Thing};
use crate::sim::Snapshot;
use egui::{Color32, ColorImage, Painter, Pos2, Rect, StrokeKind};
use serde::{Deserialize, Serialize};

pub const DEEP: Color32 = theme::colour([0x3f, 0x7d, 0x8f]);
pub const SHALLOW: Color32 = theme::colour([0x8e, 0xc6, 0xbd]);
pub const BEACH: Color32 = theme::colour([0xf0, 0xe2, 0xb6]);
const SCRUB: Color32 = theme::colour([0xc4, 0xc3, 0x8a]);

#[derive(Serialize, Deserialize)]
pub struct Thumbnail {
    texture: LazyTexture,
    size: Vec2,
    /// The share of the texture that the map covers.
    covered: Vec2,
}

/// Where a thumbnail was drawn.
#[derive(Clone, Copy)]
pub struct Inset {
    pub rect: Rect,
    /// The scale, in points to a metre.
    scale: f32,
}

impl Thumbnail {
    /// Pictures what never moves, with so many pixels along the longer side.
    pub fn new(scenario: &Scenario, pixels: f32) -> Self {
        let size = scenario.map.size;
        let field =
            DistanceField::new(scenario.land.coast.rings(), size, size.max_element() / pixels);
        let mut colours = shaded(&field, pixels);
        paint_static_bodies(scenario, &field, &mut colours);
        let image = ColorImage::new([field.columns, field.rows], colours);
        Self {
            texture: image.into(),
            size,
            covered: size / (Vec2::new(field.columns as f32, field.rows as f32) * field.cell),
        }
    }

    /// The picture's size when it is fitted into this much room.
    pub fn fitted(&self, room: egui::Vec2) -> egui::Vec2 {
        let size = egui::vec2(self.size.x, self.size.y);
        size * (room / size).min_elem()
    }

    pub fn paint(&self, painter: &Painter, room: Rect) -> Inset {
        let rect = Rect::from_center_size(room.center(), self.fitted(room.size()));
        let part = Rect::from_min_max(Pos2::ZERO, self.covered.to_array().into());
        painter.image(self.texture.id(painter.ctx()), rect, part, Color32::WHITE);
        painter.rect_stroke(rect, 0.0, (1.0, theme::DARK_BRASS), StrokeKind::Outside);
        Inset { rect, scale: rect.width() / self.size.x }
    }
}

/// Gives a colour for each cell: sea and land, which pale towards an inked shore. The bands suit a
/// picture of so many pixels.
pub fn shaded(field: &DistanceField, pixels: f32) -> Vec<Color32> {
    let shade = |&distance: &f32| {
        let cells_to_shore = distance / field.cell;
        let band = pixels / 28.0;
        let ground = if cells_to_shore > 0.0 {
            SHALLOW.lerp_to_gamma(DEEP, 1.0 - (-cells_to_shore / band).exp())
        } else {
            BEACH.lerp_to_gamma(SCRUB, (-cells_to_shore * 2.0 / band - 0.4).clamp(0.0, 1.0))
        };
        let ink = (0.8 - cells_to_shore.abs() * 240.0 / pixels.max(300.0)).max(0.0);
        ground.lerp_to_gamma(theme::INK, ink)
    };
    field.distances.iter().map(shade).collect()
}

fn paint_static_bodies(scenario: &Scenario, field: &DistanceField, colours: &mut [Color32]) {
    // Only so many cells are tried in all, so that a map of huge bodies cannot take long.
    let mut cells_left = 2_000_000;
    for body in scenario.body_ids().map(|id| scenario.body(id)) {
        if body.mobility != Mobility::Static {
            continue;
        }
        let pose = body.start.pose();
        for part in &body.build.parts {
            let is_fluid = part.role == Role::Fluid;
            if !is_fluid && !part.is_substance() {
                continue;
            }
            let bounds = Bounds::around(part.form.bounds().corners().map(|at| pose.to_map(at)));
            for cell in cells_under(field, bounds).take(cells_left) {
                cells_left -= 1;
                if !part.form.contains(pose.to_local(field.centre_of(cell))) {
                    continue;
                }
                if !is_fluid {
                    colours[cell] = theme::colour(part.material.colour.0);
                } else if field.distances[cell] > 0.0 {
                    colours[cell] = colours[cell].lerp_to_gamma(SHALLOW, 0.5);
                }
            }
        }
    }
}

fn cells_under(field: &DistanceField, bounds: Bounds) -> impl Iterator<Item = usize> {
    let width = field.columns;
    let (first, last) = (field.cell_at(bounds.min), field.cell_at(bounds.max));
    let rows = first / width..=last / width;
    rows.flat_map(move |row| row * width + first % width..=row * width + last % width)
}

impl Inset {
    pub fn at(&self, point: Vec2) -> Pos2 {
        self.rect.min + egui::vec2(point.x, point.y) * self.scale
    }

    pub fn to_map(self, at: Pos2) -> Vec2 {
        let offset = at - self.rect.min;
        Vec2::new(offset.x, offset.y) / self.scale
    }

    /// Paints the goal, whatever drifts, and the ships and forts, each where `pose` puts it.
    pub fn paint_things(
        &self,
        painter: &Painter,
        scenario: &Scenario,
        state: &Snapshot,
        pose: impl Fn(Thing) -> Pose,
    ) {
        /// More drifting things than this would only be dust.
        const MOST_DRIFTING: usize = 300;
        let painter = painter.with_clip_rect(self.rect);
        let size = (self.rect.width() / 60.0).clamp(2.6, 5.0);
        if let Some(zone) = scenario.zone() {
            let radius = (zone.radius * self.scale).max(3.0);
            painter.circle_stroke(self.at(zone.centre), radius, (1.5, theme::GOLD));
        }
        for body in state.bodies.iter().take(MOST_DRIFTING) {
            let parts = &scenario.body(body.id).build.parts;
            let Some(part) = parts.iter().find(|part| part.is_substance()) else { continue };
            let at = self.at(pose(body.id.into()).position);
            let radius = (part.form.bounds().size().min_element() / 2.0 * self.scale).max(0.9);
            painter.circle_filled(at, radius, theme::colour(part.material.colour.0));
        }
        // A ship that is out of the fight is a cross.
        for id in scenario.ship_ids().filter(|&id| state.is_lost(id.into())) {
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
