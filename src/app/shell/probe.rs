//! Lets a test in the real window find controls by their labels. With `DEAD_RECKONING_PROBE` set,
//! each frame prints what egui would tell a screen reader, as a line of JSON.

use crate::app::camera::Camera;
use serde_json::json;

pub fn install(egui: &egui::Context) {
    if std::env::var_os("DEAD_RECKONING_PROBE").is_some() {
        egui.enable_accesskit();
    }
}

pub fn tell(output: &egui::PlatformOutput, camera: Option<&Camera>) {
    let Some(tree) = &output.accesskit_update else { return };
    let controls =
        tree.nodes.iter().filter(|(_, node)| !node.is_disabled()).filter_map(|(id, node)| {
            let (label, bounds) =
                (node.label().or(node.placeholder()).or(node.value())?, node.bounds()?);
            let middle = [(bounds.x0 + bounds.x1) / 2.0, (bounds.y0 + bounds.y1) / 2.0];
            Some(json!({"label": label, "at": middle, "focused": *id == tree.focus}))
        });
    let chart = camera.map(|camera| {
        json!({"origin": <[f32; 2]>::from(camera.to_screen(Default::default())), "zoom": camera.zoom()})
    });
    println!("{}", json!({"controls": controls.collect::<Vec<_>>(), "chart": chart}));
}
