//! A pointer that the arrow keys move, so that the chart needs no mouse.

use super::Battle;
use crate::app::widgets::is_bare;
use crate::geometry::Vec2;
use egui::{Key, Pos2, Ui};

const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowUp, Vec2::NEG_Y),
    (Key::ArrowDown, Vec2::Y),
    (Key::ArrowLeft, Vec2::NEG_X),
    (Key::ArrowRight, Vec2::X),
];
/// Points for each press, and for each repeat of a key that is held.
const STEP: f32 = 12.0;

impl Battle {
    /// Where the keys or the mouse point, if that is on the chart.
    pub(super) fn pointer(&self, ui: &Ui) -> Option<Pos2> {
        let camera = &self.camera_controller.camera;
        let mouse = ui.input(|input| input.pointer.latest_pos()).filter(|&at| is_bare(ui, at));
        let pointer = self.cursor.map(|point| camera.to_screen(point)).or(mouse);
        pointer.filter(|&at| camera.viewport().contains(at) && self.overlay.is_none())
    }

    /// Only the last key down repeats, so any other arrow that is held goes along with it.
    pub(super) fn move_cursor(&mut self, key: Key, ui: &Ui) {
        if !ARROWS.iter().any(|arrow| arrow.0 == key) {
            return;
        }
        let held = ARROWS
            .iter()
            .filter(|arrow| arrow.0 == key || ui.input(|input| input.key_down(arrow.0)));
        let way: Vec2 = held.map(|arrow| arrow.1).sum();
        let (camera, ghost) = (&self.camera_controller.camera, self.ghost());
        let from = self
            .cursor
            .or(self.stops().pop())
            .unwrap_or(self.helm() + ghost.forward * 2.0 * STEP / camera.zoom());
        let to =
            (from + way * STEP / camera.zoom()).clamp(Vec2::ZERO, self.game().scenario().map.size);
        self.cursor = Some(to);
        self.camera_controller.reveal(to);
    }
}
