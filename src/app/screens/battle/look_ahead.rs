//! Running the forecast forward as ghosts.

use super::screen::Battle;
use crate::session::Command;
use egui::Ui;

impl Battle {
    /// Moves the ghosts for this frame. `is_held` says whether their key or their button is down.
    pub(super) fn look_ahead(&mut self, ui: &mut Ui, is_held: bool) {
        self.scrub = self.view().show_timeline(ui);
        if is_held || self.scrub.is_some() {
            self.session.apply(Command::LookAhead);
        }
    }
}
