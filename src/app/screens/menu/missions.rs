//! The lessons and the missions, with their stars. Any may be played at any time.

use super::layout::{grid, page, scrolled};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, emblem};
use crate::import::missions;
use crate::session::Session;
use egui::{Align, Ui, style::ScrollAnimation, vec2};

/// The path is shown as these rows.
const CHAPTERS: [&str; 5] =
    ["Learning the ropes", "A squadron", "Shot and sail", "Tricks of the trade", "In earnest"];
const IN_A_CHAPTER: usize = 5;

pub struct Missions {
    cards: Vec<MapCard>,
    /// The page has been scrolled to the next mission.
    is_placed: bool,
}

impl Missions {
    pub fn new() -> Self {
        let cards = missions().map(|map| MapCard::new(Origin::Shipped(map))).collect();
        Self { cards, is_placed: false }
    }
}

impl Screen for Missions {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let (mut chosen, progress) = (None, &context.progress.value);
        let next = progress.next_mission().or(missions().next());
        let choice = page(ui, "Lessons and missions", 660.0, |ui, body| {
            let least = (body.width() - 64.0) / IN_A_CHAPTER as f32;
            scrolled(ui, body, "missions", |ui| {
                for (name, cards) in CHAPTERS.iter().zip(self.cards.chunks_mut(IN_A_CHAPTER)) {
                    widgets::caption(ui, name);
                    grid(ui, cards.len(), least, |ui, index, width| {
                        let card = &mut cards[index];
                        let Origin::Shipped(map) = card.origin else { return };
                        let mut response = card.card(ui, vec2(width, 92.0), 18.0, false);
                        let foot = response.rect.center_bottom() - vec2(0.0, 12.0);
                        emblem::stars(ui.painter(), foot, 8.0, progress.stars(map.0));
                        if next == Some(map) {
                            widgets::offer_focus(ui, &response);
                            if !ui.is_sizing_pass() && !std::mem::replace(&mut self.is_placed, true)
                            {
                                response.scroll_to_me_animation(
                                    Some(Align::Center),
                                    ScrollAnimation::none(),
                                );
                            }
                        }
                        if let Some(game) = card.game() {
                            response = response.on_hover_text(&game.scenario().map.description);
                        }
                        chosen = chosen.or(response.clicked().then_some(map));
                    });
                }
            });
            None
        });
        chosen
            .and_then(|map| context.or_tell(Session::mission(map)))
            .map(Destination::from)
            .or(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mission_is_in_a_chapter() {
        assert_eq!(missions().count().div_ceil(IN_A_CHAPTER), CHAPTERS.len());
    }
}
