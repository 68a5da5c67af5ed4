//! Taking up a map that has been saved while it is open.

use super::Battle;
use crate::app::hud::Asked;
use crate::app::keys::Action;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::game::Game;
use crate::session::MapWatch;
use crate::text::Diagnostic;
use egui::Ui;

pub struct Reload {
    watch: MapWatch,
    /// The newest save: a map that waits for the player's word, or why it is broken.
    news: Option<Result<Game, Diagnostic>>,
}

impl Battle {
    pub fn watching(self, watch: Option<MapWatch>) -> Self {
        Self { reload: watch.map(|watch| Reload { watch, news: None }), ..self }
    }

    /// Says whether there is any. Before the first turn, a sound map is taken up without asking.
    pub(super) fn show_map_news(&mut self, ui: &Ui, asked: &mut Asked<'_>) -> bool {
        let under_way = self.game().turns_played() > 0 || self.session.planner().is_none();
        let Some(reload) = &mut self.reload else { return false };
        reload.news = reload.watch.poll().or(reload.news.take());
        let (text, colour) = match &reload.news {
            None => return false,
            Some(Ok(_)) if !under_way => {
                self.take_up_map();
                return false;
            }
            Some(Ok(_)) => ("The map has changed. This match stays saved.".to_owned(), theme::INK),
            Some(Err(error)) => (error.to_string(), theme::ALARM),
        };
        widgets::slip(ui, "map news", self.camera_controller.camera.viewport(), |ui| {
            widgets::prose(ui, &text, theme::sans(13.5), colour, 6);
            if matches!(reload.news, Some(Ok(_))) {
                asked.offer(ui, Action::Reload, Button::small("Start afresh on it").fit());
            }
        });
        true
    }

    pub(super) fn take_up_map(&mut self) {
        let news = self.reload.as_mut().and_then(|reload| reload.news.take_if(|news| news.is_ok()));
        if let Some(Ok(game)) = news {
            let mut fresh = Self::new(self.session.restarted_on(game));
            fresh.camera_controller.camera.adopt(&self.camera_controller.camera);
            (fresh.inspecting, fresh.reload) = (self.inspecting, self.reload.take());
            *self = fresh;
        }
    }
}
