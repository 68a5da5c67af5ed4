//! Lets a test in the real window find controls by their labels. With `DEAD_RECKONING_PROBE` set,
//! each frame prints what egui would tell a screen reader, as a line of JSON.

use crate::app::camera::Camera;
use crate::geometry::Vec2;
use serde_json::json;

pub fn install(egui: &egui::Context) {
    if std::env::var_os("DEAD_RECKONING_PROBE").is_some() {
        egui.enable_accesskit();
    }
}

pub fn report(output: &egui::PlatformOutput, camera: Option<&Camera>) {
    let Some(tree) = &output.accesskit_update else { return };
    let mut controls = Vec::new();
    for (id, node) in &tree.nodes {
        if !node.is_disabled()
            && let Some(label) = node.label().or(node.placeholder()).or(node.value())
            && let Some(bounds) = node.bounds()
        {
            let middle = [(bounds.x0 + bounds.x1) / 2.0, (bounds.y0 + bounds.y1) / 2.0];
            controls.push(json!({"label": label, "at": middle, "focused": *id == tree.focus}));
        }
    }
    let chart = camera.map(|camera| {
        let origin = camera.to_screen(Vec2::ZERO);
        json!({"origin": [origin.x, origin.y], "zoom": camera.zoom()})
    });
    println!("{}", json!({"controls": controls, "chart": chart}));
}
