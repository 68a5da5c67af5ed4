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

    /// The words are for a mouse, and are changed for a finger.
    fn help(self, words: impl AsRef<str>) -> Self {
        self.help_with(|ui| {
            // Without this, egui would keep new words to the width of the last.
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(PointerKind::of(ui.ctx()).reworded(words.as_ref()));
        })
    }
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
