//! A battle on the map that is being edited. It is not saved, and earns no stars.

use crate::app::context::AppContext;
use crate::app::hud;
use crate::app::keys::pressed;
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::screens::battle::Battle;
use crate::app::system::TRY_KEY;
use crate::app::widgets::Button;
use crate::session::Session;
use egui::Ui;

pub struct TryOut(Battle);

impl TryOut {
    pub fn new(session: Session) -> Self {
        Self(Battle::new(session.tried_from_the_editor()))
    }
}

impl Screen for TryOut {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let back = hud::banner(ui, "trying", |ui| {
            Button::small("Back to the editor").fit().key(TRY_KEY.name()).show(ui)
        });
        let back = (back || pressed(ui, TRY_KEY)).then_some(Destination::Title);
        match without_stars(context, |context| self.0.frame(ui, context)) {
            Some(Destination::Battle(again)) => Some(Destination::Try(again)),
            other => other.or(back),
        }
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        self.0.backdrop()
    }

    fn fits_a_phone(&self) -> bool {
        self.0.fits_a_phone()
    }

    fn record(&self) -> Option<Vec<u8>> {
        self.0.record()
    }

    fn leave(&mut self, context: &mut AppContext) {
        without_stars(context, |context| self.0.leave(context));
    }
}

fn without_stars<R>(context: &mut AppContext, play: impl FnOnce(&mut AppContext) -> R) -> R {
    let progress = std::mem::take(&mut context.progress);
    let result = play(context);
    context.progress = progress;
    result
}
