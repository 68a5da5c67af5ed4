//! Taking up a map that has been saved while it is open.

use super::Battle;
use crate::app::hud::{self, struck};
use crate::content::Diagnostic;
use crate::game::{Game, MapWatch};
use egui::{Key, Ui};

pub struct Reload {
    watch: MapWatch,
    /// The newest save: a map that waits for the player's word, or why it is broken.
    news: Option<Result<Game, Diagnostic>>,
}

impl Battle {
    pub fn watching(self, watch: Option<MapWatch>) -> Self {
        Self { reload: watch.map(|watch| Reload { watch, news: None }), ..self }
    }

    pub(super) fn reload_map(&mut self, ui: &Ui) {
        let under_way = self.game().turns_played() > 0 || self.session.planner().is_none();
        let Some(reload) = &mut self.reload else { return };
        if let Some(news) = reload.watch.poll() {
            reload.news = Some(news);
        }
        let viewport = self.navigator.camera.viewport();
        match reload.news.take_if(|news| news.is_ok() && (!under_way || struck(ui, Key::R))) {
            Some(Ok(game)) => {
                let mut fresh = Self::new(self.session.restarted_on(game));
                fresh.navigator.camera.adopt(&self.navigator.camera);
                (fresh.inspecting, fresh.reload) = (self.inspecting, self.reload.take());
                *self = fresh;
            }
            _ => match &reload.news {
                Some(Ok(_)) => hud::notice(
                    ui,
                    viewport,
                    "The map has changed. Press R to start afresh on it; this match stays saved.",
                    false,
                ),
                Some(Err(error)) => hud::notice(ui, viewport, &error.to_string(), true),
                None => {}
            },
        }
    }
}
