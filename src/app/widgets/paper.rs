//! Paper that has been to sea, in a brass frame.

use crate::app::chance::noise;
use crate::app::theme;
use crate::geometry::vec2 as point;
use egui::{Color32, Mesh, Rect, Sense, Shape, StrokeKind, Ui, vec2};

/// Makes paper that is mottled, and browner towards its edges.
pub fn stock(rect: Rect) -> Shape {
    const CELLS: u32 = 14;
    let mut mesh = Mesh::default();
    // The vertices lie closer together near the edges, where the colour changes.
    let share = |step: u32| egui::emath::easing::quadratic_in_out(step as f32 / CELLS as f32);
    for row in 0..=CELLS {
        for column in 0..=CELLS {
            let at = rect.lerp_inside([share(column), share(row)]);
            let from_edge = (at - rect.min).min(rect.max - at).min_elem();
            let mottling = 0.3 * noise(point(column as f32, row as f32) * 0.6);
            let browning = 0.55 * (-from_edge / 14.0).exp();
            let colour = theme::PAPER.lerp_to_gamma(theme::OLD_PAPER, mottling + browning);
            mesh.colored_vertex(at, colour);
            if row > 0 && column > 0 {
                let here = row * (CELLS + 1) + column;
                let above = here - (CELLS + 1);
                mesh.add_triangle(here, here - 1, above);
                mesh.add_triangle(above, here - 1, above - 1);
            }
        }
    }
    mesh.into()
}

/// Shows a sheet with contents of this width, and as tall as they are.
pub fn framed<R>(ui: &mut Ui, margin: i8, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    // The paper goes behind the contents, but its size is known only after them.
    let behind = ui.painter().add(Shape::Noop);
    let shown = egui::Frame::new().inner_margin(margin).show(ui, |ui| {
        ui.set_width(width);
        contents(ui)
    });
    let rect = shown.response.rect;
    let mut sheet = vec![stock(rect)];
    sheet.extend(frame(rect));
    ui.painter().set(behind, Shape::Vec(sheet));
    shown.inner
}

/// Makes a brass edge, with a rivet in each corner.
pub fn frame(rect: Rect) -> Vec<Shape> {
    let edge = |rect, width: f32, colour: Color32| {
        Shape::rect_stroke(rect, 2.0, (width, colour), StrokeKind::Inside)
    };
    let mut shapes = vec![
        edge(rect.expand(3.0), 3.0, Color32::from_black_alpha(45)),
        edge(rect, 4.0, theme::BRASS),
        edge(rect, 1.0, theme::DARK_BRASS),
        edge(rect.shrink(1.0), 1.0, theme::LOADED),
        edge(rect.shrink(4.0), 1.0, theme::DARK_BRASS),
    ];
    let inner = rect.shrink(3.0);
    for corner in [inner.left_top(), inner.right_top(), inner.left_bottom(), inner.right_bottom()] {
        shapes.push(Shape::circle_filled(corner, 4.6, theme::DARK_BRASS));
        shapes.push(Shape::circle_filled(corner - vec2(0.4, 0.4), 3.2, theme::LOADED));
    }
    shapes
}

/// Shows a line across the page, with a lozenge in its middle.
pub fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 7.0), Sense::hover());
    ui.painter().hline(rect.x_range(), rect.center().y, (1.0, theme::BRASS));
    let lozenge = [vec2(-8.0, 0.0), vec2(0.0, -3.5), vec2(8.0, 0.0), vec2(0.0, 3.5)];
    ui.painter().add(Shape::convex_polygon(
        lozenge.map(|to| rect.center() + to).into(),
        theme::BRASS,
        egui::Stroke::NONE,
    ));
}
