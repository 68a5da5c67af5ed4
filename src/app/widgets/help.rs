//! What a control says of itself when it is pointed at.

use crate::app::pointer_kind::PointerKind;
use egui::{RectAlign, Response, Tooltip, Ui};

/// Help keeps so many points from a control that a finger rests on.
const FINGER_GAP: f32 = 20.0;
/// A hand covers all that is below its finger, so help goes there only if it must.
const CLEAR_OF_A_HAND: [RectAlign; 6] = [
    RectAlign::TOP_START,
    RectAlign::TOP_END,
    RectAlign::LEFT_START,
    RectAlign::RIGHT_START,
    RectAlign::BOTTOM_END,
    RectAlign::BOTTOM_START,
];

pub trait Help: Sized {
    fn help_with(self, contents: impl FnOnce(&mut Ui)) -> Self;

    /// Shows anyone's words as they are.
    fn help(self, words: impl AsRef<str>) -> Self {
        self.help_with(|ui| show_words(ui, words.as_ref()))
    }

    /// Shows the game's own words, which are for a mouse and are changed for a finger.
    fn advise(self, words: &str) -> Self {
        self.help_with(|ui| show_words(ui, &PointerKind::of(ui.ctx()).reworded(words)))
    }
}

fn show_words(ui: &mut Ui, words: &str) {
    // Without this, egui would keep new words to the width of the last.
    ui.set_max_width(ui.spacing().tooltip_width);
    ui.label(words);
}

impl Help for Response {
    fn help_with(self, contents: impl FnOnce(&mut Ui)) -> Self {
        let mut tooltip = Tooltip::for_enabled(&self);
        if PointerKind::of(&self.ctx).is_finger() {
            let above = tooltip.popup.align(RectAlign::TOP).gap(FINGER_GAP);
            tooltip.popup = above.align_alternatives(&CLEAR_OF_A_HAND);
        }
        tooltip.show(contents);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finger_is_given_other_advice_but_a_maps_own_words() {
        let egui = egui::Context::default();
        egui.enable_accesskit();
        egui.memory_mut(|memory| memory.set_everything_is_visible(true));
        PointerKind::Finger.set(&egui);
        let mut said = Vec::new();
        // Help takes a frame to find its size.
        for _ in 0..2 {
            let mut output = egui.run_ui(egui::RawInput::default(), |ui| {
                ui.button("map").help("Round the point at dawn.");
                ui.button("tool").advise("Click to place her.");
            });
            output.textures_delta.clear();
            let nodes = output.platform_output.accesskit_update.unwrap().nodes;
            said.extend(nodes.iter().filter_map(|(_, node)| node.value().map(str::to_owned)));
        }
        said.sort();
        said.dedup();
        assert_eq!(said, ["Round the point at dawn.", "Tap to place her."]);
    }
}
