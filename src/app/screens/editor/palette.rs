//! The tools, in a panel at the left.

use super::icons;
use super::tool::{Surface, Tool};
use crate::app::hud::{self, Edge};
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::editor::Placeable;
use egui::{Align2, Color32, Ui, vec2};

const WIDTH: f32 = 176.0;
const SHELVES: [(&str, &[Tool]); 4] = [
    ("", &[Tool::Select, Tool::Place(Placeable::Label)]),
    (
        "Coast",
        &[
            Tool::Brush(Surface::Land),
            Tool::Brush(Surface::Water),
            Tool::Plot(Surface::Land),
            Tool::Plot(Surface::Water),
            Tool::Reshape,
            Tool::Brush(Surface::Shoal),
        ],
    ),
    (
        "Battle",
        &[
            Tool::Place(Placeable::OurShip),
            Tool::Place(Placeable::EnemyShip),
            Tool::Place(Placeable::Fort),
            Tool::Place(Placeable::Goal),
        ],
    ),
    (
        "Afloat",
        &[
            Tool::Place(Placeable::Crate),
            Tool::Place(Placeable::Powder),
            Tool::Place(Placeable::Ice),
            Tool::Place(Placeable::Current),
            Tool::Place(Placeable::Boom),
            Tool::Place(Placeable::Buoy),
            Tool::Place(Placeable::Patrol),
        ],
    ),
];

/// Gives the tool that was clicked. `teams` are the colours of the two sides.
pub fn show(ui: &mut Ui, held: Tool, teams: [Color32; 2]) -> Option<Tool> {
    let mut taken = None;
    hud::paper_panel(ui, Edge::Left, WIDTH, |ui| {
        ui.add_space(8.0);
        // Ten rows of tools share the height that the captions leave.
        let height = ((ui.available_height() - 86.0) / 10.0 - 5.0).clamp(42.0, 54.0);
        egui::ScrollArea::vertical().show(ui, |ui| {
            for (caption, tools) in SHELVES {
                if !caption.is_empty() {
                    widgets::caption(ui, caption);
                }
                for pair in tools.chunks(2) {
                    ui.columns(2, |columns| {
                        for (ui, &tool) in columns.iter_mut().zip(pair) {
                            if cell(ui, tool, tool == held, height, teams) {
                                taken = Some(tool);
                            }
                        }
                    });
                }
            }
        });
    });
    taken
}

/// Says whether the cell was clicked.
fn cell(ui: &mut Ui, tool: Tool, is_held: bool, height: f32, teams: [Color32; 2]) -> bool {
    let [name, help] = tool.words();
    let (rect, response) = widgets::card(ui, vec2(ui.available_width(), height), is_held, name);
    icons::paint(ui.painter(), tool, rect.center() - vec2(0.0, 8.0), teams);
    widgets::write(
        ui.painter(),
        rect.shrink2(vec2(2.0, 3.0)),
        Align2::CENTER_BOTTOM,
        name,
        theme::sans(11.5),
        theme::INK,
    );
    response.advise(help).clicked()
}
