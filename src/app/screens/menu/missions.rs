//! The lessons and the missions, with their stars. Any may be played at any time.

use super::layout::{grid, page, scrolled};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, emblem};
use crate::import::{Shelf, missions};
use crate::session::Session;
use egui::{Ui, vec2};

pub struct Missions {
    shelves: [(&'static str, Vec<MapCard>); 2],
}

impl Missions {
    pub fn new() -> Self {
        let entries = |shelf: Shelf| {
            shelf.maps().iter().map(|&map| MapCard::new(Origin::Shipped(map))).collect()
        };
        Self {
            shelves: [("Lessons", entries(Shelf::Lessons)), ("Missions", entries(Shelf::Missions))],
        }
    }
}

impl Screen for Missions {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let (mut chosen, progress) = (None, &context.progress.value);
        let next = progress.next_mission().or(missions().next());
        let choice = page(ui, "Missions", 660.0, |ui, body| {
            scrolled(ui, body, "missions", |ui| {
                for (name, entries) in &mut self.shelves {
                    widgets::caption(ui, name);
                    grid(ui, entries.len(), (body.width() - 50.0) / 5.0, |ui, index, width| {
                        let Origin::Shipped(map) = entries[index].origin else { return };
                        let mut response = entries[index].card(
                            ui,
                            vec2(width, (body.height() - 76.0) / 3.0 - 50.0),
                            18.0,
                            false,
                        );
                        emblem::stars(
                            ui.painter(),
                            response.rect.center_bottom() - vec2(0.0, 12.0),
                            8.0,
                            progress.stars(map.0),
                        );
                        if next == Some(map) {
                            widgets::offer_focus(ui, &response);
                        }
                        if let Some(game) = entries[index].game() {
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
