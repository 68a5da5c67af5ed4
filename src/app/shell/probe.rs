//! Lets a test of the real window or page find controls by their labels. It is told what egui would
//! tell a screen reader, once the shell has asked egui for that.

use super::frames::Frames;
use crate::geometry::Vec2;
use serde_json::{Value, json};

/// Places and sizes are in the interface's points.
pub fn report(output: &egui::PlatformOutput, frames: &Frames) -> Option<Value> {
    let tree = output.accesskit_update.as_ref()?;
    let mut controls = Vec::new();
    for (id, node) in &tree.nodes {
        if !node.is_disabled()
            && let Some(label) = node.label().or(node.placeholder()).or(node.value())
            && let Some(bounds) = node.bounds()
        {
            controls.push(json!({
                "label": label,
                "at": [(bounds.x0 + bounds.x1) / 2.0, (bounds.y0 + bounds.y1) / 2.0],
                "size": [bounds.width(), bounds.height()],
                "focused": *id == tree.focus,
            }));
        }
    }
    let chart = frames.router.backdrop().map(|scenery| {
        let origin = scenery.camera.to_screen(Vec2::ZERO);
        json!({"origin": [origin.x, origin.y], "zoom": scenery.camera.zoom()})
    });
    Some(json!({
        "controls": controls,
        "chart": chart,
        "zoom": frames.egui.zoom_factor(),
        "is_forecasting": frames.router.screen().is_forecasting(),
    }))
}
