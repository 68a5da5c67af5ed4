//! The chart room: the atlas, and the ways into the editor.

use super::layout::{page, scrolled, two_verbs, with_foot, with_sidebar, within};
use super::map_card::{MapCard, Origin};
use super::setup;
use super::world_frame::{Chosen, WorldFrame};
use super::world_view::WorldView;
use crate::ai::Level;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::settings::SkirmishChoices;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Draft, Workshop};
use crate::import::atlas::{self, Extent, Request, Town};
use crate::record::Saves;
use crate::session::Session;
use egui::{Rect, Sense, Ui, vec2};
use glam::DVec2;
use std::num::NonZeroUsize;
use std::path::PathBuf;

pub struct ChartRoom {
    view: WorldView,
    frame: WorldFrame,
    typed: String,
    found: Vec<&'static Town>,
    town: Option<&'static Town>,
    width: Option<f32>,
    ships: Option<NonZeroUsize>,
    opponent: Option<Level>,
    /// The battle that the frame gives.
    card: Option<MapCard>,
    inland: Option<Inland>,
    draft: Option<Draft>,
    dropped: Option<PathBuf>,
}

/// A place with no water, and the nearest port.
struct Inland {
    place: String,
    port: Option<&'static Town>,
}

impl ChartRoom {
    pub fn new(last: &SkirmishChoices) -> Self {
        let (frame, typed, found, town, width, ships, card, inland, dropped) = Default::default();
        let (view, draft) = (WorldView::new(), Draft::all(Draft::folder().as_deref()).next());
        Self {
            view,
            frame,
            typed,
            found,
            town,
            width,
            ships,
            opponent: last.opponent,
            card,
            inland,
            draft,
            dropped,
        }
    }

    fn go_to(&mut self, place: DVec2, town: Option<&'static Town>) {
        (self.typed, self.found) = Default::default();
        let Some(frame) = atlas::around(place) else {
            let name = town.map_or("that place".to_owned(), |town| town.name.to_owned());
            self.inland = Some(Inland { place: name, port: atlas::nearest_port(place) });
            return (self.card, self.frame.frame) = (None, None);
        };
        self.view.fit(frame, 0.5);
        (self.frame.frame, self.town) = (Some(frame), town);
        self.chart();
    }

    /// Starts on the battle for the frame as it is.
    fn chart(&mut self) {
        let Self { width, ships, town, .. } = *self;
        let request = |frame: Extent| {
            let is_within = |town: &&Town| {
                atlas::towns_within(frame).any(|(other, _)| std::ptr::eq(other, *town))
            };
            Request { frame, town: town.filter(is_within), width, ships }
        };
        (self.card, self.inland) =
            (self.frame.frame.map(|frame| MapCard::new(Origin::Atlas(request(frame)))), None);
    }

    fn show_world(&mut self, ui: &mut Ui, room: Rect) {
        self.view.set_room(room);
        let response =
            ui.interact(room, ui.make_persistent_id("world"), Sense::CLICK | Sense::DRAG);
        match self.frame.work(ui, &response, &mut self.view) {
            Some(Chosen::Place(place)) => self.go_to(place, None),
            Some(Chosen::Frame) => self.chart(),
            None => {}
        }
        self.view.paint(ui);
        let battle = self.card.as_ref().and_then(MapCard::game).map(|game| game.scenario());
        self.frame.paint(&ui.painter().with_clip_rect(room), &self.view, battle);
        ui.painter().rect_stroke(room, 0.0, (1.0, theme::DARK_BRASS), egui::StrokeKind::Outside);
        within(ui, Rect::from_min_size(room.min + vec2(8.0, 8.0), vec2(300.0, 26.0)), |ui| {
            ui.horizontal(|ui| {
                for (name, factor) in [(" + ", 2.0), (" − ", 0.5)] {
                    Button::small(name)
                        .fit()
                        .show(ui)
                        .then(|| self.view.zoom_about(room.center(), factor));
                }
                let button = Button::small("Draw a frame").fit().lit(self.frame.is_armed);
                self.frame.is_armed ^= button.help("Or drag with Shift held").show(ui);
            });
        });
    }

    /// Says whether Enter was pressed with nothing typed.
    fn show_search(&mut self, ui: &mut Ui) -> bool {
        let before = self.typed.clone();
        let is_entered = widgets::field(ui, &mut self.typed, "Type a town's name", true);
        if self.typed != before {
            self.found = atlas::search(&self.typed, 8);
        }
        if self.typed.trim().is_empty() {
            return is_entered;
        }
        let mut picked = self.found.first().copied().filter(|_| is_entered);
        for (place, &town) in self.found.iter().enumerate() {
            picked = Button::small(&town.to_string())
                .left()
                .lit(place == 0)
                .show(ui)
                .then_some(town)
                .or(picked);
        }
        if self.found.is_empty() {
            widgets::note(
                ui,
                "The atlas has no such town. Try a larger one nearby, or its English name.",
            );
        }
        picked.into_iter().for_each(|town| self.go_to(town.at, Some(town)));
        false
    }

    fn show_battle(&mut self, ui: &mut Ui, height: f32) {
        if let Some(Inland { place, port }) = &self.inland {
            widgets::prose(
                ui,
                &format!("There is no water to sail near {place}."),
                theme::sans(14.0),
                theme::INK,
                2,
            );
            if let Some(port) =
                port.filter(|port| Button::paper(&format!("Go to {}", port.name)).show(ui))
            {
                self.go_to(port.at, Some(port));
            }
            return;
        }
        let Some(card) = &mut self.card else {
            let words = "Or click any coast or great lake. Drag to move the world, and zoom with the wheel.";
            return widgets::note(ui, words);
        };
        card.describe(ui, (height - 330.0).clamp(60.0, 215.0));
        let (before, suggested) =
            ((self.width, self.ships), card.game().filter(|_| self.width.is_none()));
        let suggested = suggested
            .map_or("Best".to_owned(), |game| format!("Best: {}", game.scenario().map.size.x));
        widgets::caption(ui, "The chart's width, in metres");
        widgets::choice(
            ui,
            &mut self.width,
            &[
                (None, &suggested),
                (Some(800.0), "800"),
                (Some(1800.0), "1800"),
                (Some(3600.0), "3600"),
            ],
        );
        widgets::caption(ui, "Ships a side");
        let ships = [(1, "1"), (2, "2"), (0, "3"), (5, "5"), (8, "8")]
            .map(|(count, name)| (NonZeroUsize::new(count), name));
        widgets::choice(ui, &mut self.ships, &ships);
        setup::show_opponent(ui, &mut self.opponent);
        if before != (self.width, self.ships) {
            self.chart();
        }
    }

    fn show_doors(&self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        ui.columns(2 + usize::from(self.draft.is_some()), |columns| {
            let blank = Button::paper("Draw a new map").show(&mut columns[0]);
            let shelves = Button::paper("Edit a map").show(&mut columns[1]);
            let draft = self.draft.as_ref().filter(|draft| {
                Button::paper(&format!("Unsaved: {:.60}", draft.name))
                    .lit(true)
                    .show(&mut columns[2])
            });
            (blank.then(|| Destination::Editor(Box::new(Workshop::blank()))))
                .or(shelves.then_some(Destination::Shelves))
                .or_else(|| context.or_tell(Destination::editing(&draft?.path)))
        })
    }

    fn show_foot(
        &self,
        ui: &mut Ui,
        room: Rect,
        is_entered: bool,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let card = self.card.as_ref().filter(|_| self.typed.trim().is_empty())?;
        let game = card.game()?;
        let [sails, edits] = two_verbs(ui, room, Button::brass("Set sail").key("Enter"), "Edit");
        if edits {
            return context.or_tell(card.editor()?);
        }
        (sails || is_entered).then(|| {
            context.settings.skirmish.opponent = self.opponent;
            Session::against(
                setup::computer(game.scenario(), self.opponent),
                game.clone(),
                Saves::fresh(),
            )
            .into()
        })
    }
}

impl Screen for ChartRoom {
    fn take_file(&mut self, path: PathBuf) -> Option<Destination> {
        self.dropped = Some(path);
        None
    }

    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(path) = self.dropped.take() {
            return context.or_tell(Destination::editing(&path));
        }
        page(ui, "Chart room", 660.0, |ui, body| {
            let [world, column] = with_sidebar(body);
            let ([world, doors], [about, foot]) = (with_foot(world, 34.0), with_foot(column, 40.0));
            let is_entered = scrolled(ui, about, "about", |ui| {
                let is_entered = self.show_search(ui);
                if self.typed.trim().is_empty() {
                    self.show_battle(ui, about.height());
                }
                is_entered
            });
            let sailing = self.show_foot(ui, foot, is_entered, context);
            self.show_world(ui, world);
            within(ui, doors, |ui| self.show_doors(ui, context)).or(sailing)
        })
    }
}
