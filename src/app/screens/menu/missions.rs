//! The lessons and the missions, with their stars. Any may be played at any time.

use super::layout::{grid, page, scrolled};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, emblem};
use crate::game::Progress;
use crate::import::{Shipped, missions, missions_in};
use crate::session::Session;
use egui::{Align, Ui, style::ScrollAnimation, vec2};

/// Each section's title, and the folder of its maps.
const SECTIONS: [(&str, &str); 3] =
    [("Lessons", "lessons/"), ("Missions", "missions/"), ("Puzzles", "puzzles/")];
const IN_A_ROW: usize = 5;

pub struct Missions {
    /// Each section that has any maps, with its title.
    sections: Vec<(&'static str, Vec<MapCard>)>,
    /// The page has been scrolled to the next mission.
    has_scrolled: bool,
}

impl Missions {
    pub fn new() -> Self {
        let mut sections = Vec::new();
        for (title, folder) in SECTIONS {
            let cards: Vec<_> =
                missions_in(folder).map(|map| MapCard::new(Origin::Shipped(map))).collect();
            if !cards.is_empty() {
                sections.push((title, cards));
            }
        }
        Self { sections, has_scrolled: false }
    }

    /// Gives the mission that is clicked.
    fn show_sections(
        &mut self,
        ui: &mut Ui,
        least_width: f32,
        progress: &Progress,
    ) -> Option<Shipped> {
        let next = progress.next_mission().or(missions().next());
        let mut chosen = None;
        for (title, cards) in &mut self.sections {
            widgets::caption(ui, title);
            grid(ui, cards.len(), least_width, |ui, index, width| {
                let card = &mut cards[index];
                let Origin::Shipped(map) = card.origin else { return };
                let mut response = card.card(ui, vec2(width, 92.0), 18.0, false);
                let foot = response.rect.center_bottom() - vec2(0.0, 12.0);
                emblem::stars(ui.painter(), foot, 8.0, progress.stars(map.0));
                if next == Some(map) {
                    widgets::offer_focus(ui, &response);
                    if !self.has_scrolled && !ui.is_sizing_pass() {
                        self.has_scrolled = true;
                        response
                            .scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
                    }
                }
                if let Some(game) = card.game() {
                    response = response.on_hover_text(&game.scenario().map.description);
                }
                if chosen.is_none() && response.clicked() {
                    chosen = Some(map);
                }
            });
        }
        chosen
    }
}

impl Screen for Missions {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let mut chosen = None;
        let choice = page(ui, "Lessons and missions", 660.0, |ui, body| {
            let least_width = (body.width() - 64.0) / IN_A_ROW as f32;
            scrolled(ui, body, "missions", |ui| {
                chosen = self.show_sections(ui, least_width, &context.progress.value);
            });
            None
        });
        if let Some(map) = chosen
            && let Some(session) = context.or_tell(Session::mission(map))
        {
            return Some(session.into());
        }
        choice
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mission_is_in_a_section() {
        let shown: usize = Missions::new().sections.iter().map(|(_, cards)| cards.len()).sum();
        assert_eq!(shown, missions().count());
    }
}
