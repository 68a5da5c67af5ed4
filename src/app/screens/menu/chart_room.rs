//! The chart room: the atlas, and the ways into the editor.

use super::battle_preview::BattlePreview;
use super::buttons::{main_and_side_buttons, send_button};
use super::layout::{
    LESSER_FOOT, MAIN_FOOT, PAGE_HEIGHT, page, scrolled, with_foot, with_sidebar, within,
};
use super::map_card::{MapCard, Origin};
use super::opponent;
use super::world_frame::{WorldChoice, WorldFrame};
use super::world_view::WorldView;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::settings::{SkirmishChoices, SkirmishMode};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{EditedMap, MapDraft};
use crate::fleets::{Budget, Setup};
use crate::game::Carrier;
use crate::import::atlas::{self, AtlasRequest, Extent, Place, Town};
use crate::link::Link;
use crate::predict::Job;
use crate::record::Saves;
use crate::session::{Matchup, Session};
use egui::{Rect, Sense, Ui, vec2};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

pub struct ChartRoom {
    view: WorldView,
    frame: WorldFrame,
    /// Where the buttons over the world were last drawn.
    buttons: Rect,
    typed: String,
    /// What was last searched for, and the towns that it may mean.
    searched: String,
    found: Vec<&'static Town>,
    /// The town that was last gone to.
    town: Option<&'static Town>,
    width: Option<f32>,
    ships: Option<NonZeroUsize>,
    /// The chart room shares its opponent with Skirmish, but not its wind or fleets.
    choices: SkirmishChoices,
    /// The battle that the frame gives.
    card: Option<MapCard>,
    preview: BattlePreview,
    /// The search for a frame round the place that was last gone to.
    seeking: Option<Job<Result<Extent, Inland>>>,
    inland: Option<Inland>,
    draft: Option<MapDraft>,
    dropped: Option<PathBuf>,
    /// If the place is wanted for a duel, this is how its orders will travel.
    duel: Option<Carrier>,
}

/// A place with no water, and the nearest port.
#[derive(Serialize, Deserialize)]
struct Inland {
    place: String,
    port: Option<&'static Town>,
}

impl ChartRoom {
    pub fn new(last: &SkirmishChoices) -> Self {
        Self {
            view: WorldView::new(),
            frame: WorldFrame::default(),
            buttons: Rect::NOTHING,
            typed: String::new(),
            searched: String::new(),
            found: Vec::new(),
            town: None,
            width: None,
            ships: None,
            choices: last.clone(),
            card: None,
            preview: BattlePreview::default(),
            seeking: None,
            inland: None,
            draft: MapDraft::all(MapDraft::folder().as_deref()).next(),
            dropped: None,
            duel: None,
        }
    }

    /// The chart room as an inviter sees it. Two people fight with even fleets, as in hot seat.
    pub fn for_duel(carrier: Carrier) -> Self {
        let choices = SkirmishChoices { mode: SkirmishMode::HotSeat, ..SkirmishChoices::default() };
        Self { duel: Some(carrier), ..Self::new(&choices) }
    }

    fn go_to(&mut self, place: DVec2, town: Option<&'static Town>) {
        self.typed.clear();
        self.frame.extent = None;
        self.town = town;
        self.make_battle();
        self.seeking = Some(Job::compute((place, town), |(place, town), _| {
            atlas::around(place).ok_or_else(|| Inland {
                place: town.map_or("that place", |town| town.name).to_owned(),
                port: atlas::nearest_port(place),
            })
        }));
    }

    /// Goes to the frame that was being sought, once it is found.
    fn collect_frame(&mut self, ui: &Ui) {
        if self.seeking.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        match self.seeking.take_if(|job| job.is_done()).map(Job::result) {
            Some(Ok(frame)) => {
                self.frame.extent = Some(frame);
                self.view.fit(frame, 0.7);
                self.make_battle();
            }
            Some(Err(inland)) => self.inland = Some(inland),
            None => {}
        }
    }

    /// Starts to make the battle for the frame as it is.
    fn make_battle(&mut self) {
        self.seeking = None;
        self.inland = None;
        self.card = self.place().map(|place| MapCard::new(Origin::Atlas(place)));
    }

    fn place(&self) -> Option<Place> {
        let usual = AtlasRequest::off(self.town, self.frame.extent?);
        Some(AtlasRequest { width: self.width, ships: self.ships, ..usual }.into())
    }

    fn matchup(&self) -> Matchup {
        Matchup { setup: Setup::default(), ..self.choices.matchup() }
    }

    fn show_world(&mut self, ui: &mut Ui, room: Rect) {
        self.view.set_room(room);
        let response =
            ui.interact(room, ui.make_persistent_id("world"), Sense::CLICK | Sense::DRAG);
        match self.frame.take_input(ui, &response, self.buttons, &mut self.view) {
            Some(WorldChoice::Place(place)) => self.go_to(place, None),
            Some(WorldChoice::Frame) => self.make_battle(),
            None => {}
        }
        self.collect_frame(ui);
        self.view.paint(ui);
        let charted = self.card.as_ref().and_then(MapCard::game);
        self.preview.follow(ui, charted, &self.matchup());
        let battle = self.preview.game().or(charted).map(|game| game.scenario());
        self.frame.paint(&ui.painter().with_clip_rect(room), &self.view, battle);
        ui.painter().rect_stroke(room, 0.0, (1.0, theme::DARK_BRASS), egui::StrokeKind::Outside);
        let corner = Rect::from_min_size(room.min + vec2(8.0, 8.0), vec2(300.0, 26.0));
        within(ui, corner, |ui| {
            self.buttons = ui.horizontal(|ui| self.show_world_buttons(ui)).response.rect;
        });
    }

    fn show_world_buttons(&mut self, ui: &mut Ui) {
        for (name, factor) in [(" + ", 2.0), (" − ", 0.5)] {
            if Button::small(name).fit().show(ui) {
                self.view.zoom_about(self.view.room.center(), factor);
            }
        }
        let button = Button::small("Draw a frame").fit().lit(self.frame.is_armed);
        if button.help("Or drag with Shift held").show(ui) {
            self.frame.is_armed = !self.frame.is_armed;
        }
    }

    fn is_searching(&self) -> bool {
        !self.typed.trim().is_empty()
    }

    /// Says whether Enter was pressed with nothing typed.
    fn show_search(&mut self, ui: &mut Ui) -> bool {
        let is_entered = widgets::field(ui, &mut self.typed, "Type a town's name", true);
        if !self.is_searching() {
            return is_entered;
        }
        if !atlas::is_at_hand() {
            atlas::send_for();
            return false;
        }
        if self.searched != self.typed {
            self.found = atlas::search(&self.typed, 8);
            self.searched.clone_from(&self.typed);
        }
        let mut picked = if is_entered { self.found.first().copied() } else { None };
        for (place, &town) in self.found.iter().enumerate() {
            if Button::small(&town.to_string()).left().lit(place == 0).show(ui) {
                picked = Some(town);
            }
        }
        if self.found.is_empty() {
            widgets::note(
                ui,
                "The atlas has no such town. Try a larger one nearby, or its English name.",
            );
        }
        if let Some(town) = picked {
            self.go_to(town.at, Some(town));
        }
        false
    }

    fn show_battle(&mut self, ui: &mut Ui, height: f32) {
        if let Some(Inland { place, port }) = &self.inland {
            let words = format!("There is no water to sail near {place}.");
            widgets::prose(ui, &words, theme::sans(14.0), theme::INK, 2);
            if let Some(port) = *port
                && Button::paper(&format!("Go to {}", port.name)).show(ui)
            {
                self.go_to(port.at, Some(port));
            }
        } else if let Some(card) = &mut self.card {
            card.describe(ui, (height - 360.0).clamp(60.0, 215.0), self.preview.game());
            self.show_battle_choices(ui);
        } else if self.seeking.is_none() {
            let words = "Or click any coast or great lake. Drag to move the world, and zoom with the wheel.";
            widgets::advice(ui, words);
            widgets::advice(
                ui,
                "To make a map from a picture, choose Edit a map and open the file.",
            );
        }
    }

    fn show_battle_choices(&mut self, ui: &mut Ui) {
        let before = (self.width, self.ships);
        let best = match self.card.as_ref().and_then(MapCard::game) {
            Some(game) if self.width.is_none() => format!("Best: {}", game.scenario().map.size.x),
            _ => "Best".to_owned(),
        };
        widgets::caption(ui, "Metres across in the game");
        let widths = [
            (None, best.as_str()),
            (Some(800.0), "800"),
            (Some(1800.0), "1800"),
            (Some(3600.0), "3600"),
        ];
        widgets::choice(ui, &mut self.width, &widths);
        widgets::caption(ui, "Your ships");
        // Asking for no number gives three ships, or as many as have room.
        let count = NonZeroUsize::new;
        let ships =
            [(count(1), "1"), (count(2), "2"), (None, "3"), (count(5), "5"), (count(8), "8")];
        widgets::choice(ui, &mut self.ships, &ships);
        self.preview.show_outcome(ui);
        if self.duel.is_none() {
            opponent::show(ui, &mut self.choices);
        }
        if before != (self.width, self.ships) {
            self.make_battle();
        }
    }

    fn show_editor_buttons(&self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let mut chosen = None;
        ui.columns(2 + usize::from(self.draft.is_some()), |columns| {
            if Button::paper("Draw a new map").show(&mut columns[0]) {
                chosen = Some(Destination::Editor(Box::new(EditedMap::blank())));
            }
            if Button::paper("Edit a map").show(&mut columns[1]) {
                chosen = Some(Destination::MapsToEdit);
            }
            if let Some(draft) = &self.draft
                && Button::paper(&format!("Unsaved: {:.60}", draft.name))
                    .lit(true)
                    .show(&mut columns[2])
            {
                chosen = context.or_tell(Destination::editing(&draft.path));
            }
        });
        chosen
    }

    fn show_foot(
        &self,
        ui: &mut Ui,
        room: Rect,
        is_entered: bool,
        context: &mut AppContext,
    ) -> Option<Destination> {
        if self.is_searching() {
            return None;
        }
        let card = self.card.as_ref()?;
        let game = card.game()?;
        if let Some(carrier) = self.duel {
            let is_chosen =
                within(ui, room, |ui| Button::brass("Fight here").key("Enter").show(ui));
            let place = self.place().filter(|_| is_chosen || is_entered)?;
            return Some(Destination::DuelAt(carrier, place));
        }
        let (room, sends) = send_button(ui, room, "Makes a link to this battle, for a friend.");
        if sends {
            context.send_link(&Link::Place(self.place()?, self.matchup().opposition));
        }
        let [sails, edits] =
            main_and_side_buttons(ui, room, Button::brass("Set sail").key("Enter"), "Edit");
        if edits {
            return context.or_tell(card.editor()?);
        }
        if !sails && !is_entered {
            return None;
        }
        context.settings.skirmish = self.choices.clone();
        let begun = Session::skirmish(
            game.clone(),
            &self.matchup(),
            Budget::default(),
            None,
            Saves::fresh(),
        );
        context.or_tell(begun).map(Destination::from)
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
        let destination = page(ui, "Chart room", PAGE_HEIGHT, |ui, body| {
            let [world, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, MAIN_FOOT);
            let is_entered = scrolled(ui, about, "about", |ui| {
                let is_entered = self.show_search(ui);
                if !self.is_searching() {
                    self.show_battle(ui, about.height());
                }
                is_entered
            });
            let sailing = self.show_foot(ui, foot, is_entered, context);
            if self.duel.is_some() {
                self.show_world(ui, world);
                return sailing;
            }
            let [world, buttons] = with_foot(world, LESSER_FOOT);
            self.show_world(ui, world);
            within(ui, buttons, |ui| self.show_editor_buttons(ui, context)).or(sailing)
        });
        match (destination, self.duel) {
            (Some(Destination::Title), Some(carrier)) => Some(Destination::DuelMap(carrier)),
            (other, _) => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::screens::battle::player_for_tests::left_button;
    use egui::{Event, Modifiers, Pos2, RawInput, pos2};

    const ROOM: Rect = Rect::from_min_max(Pos2::ZERO, pos2(800.0, 600.0));

    /// Whether a click on the world's view starts the search for a battle.
    fn click_seeks(at: Pos2) -> bool {
        let egui = egui::Context::default();
        theme::install(&egui);
        let mut room = ChartRoom::new(&SkirmishChoices::default());
        let button = |is_down| left_button(at, is_down, Modifiers::NONE);
        for event in [Event::PointerMoved(at), Event::PointerMoved(at), button(true), button(false)]
        {
            let input =
                RawInput { events: vec![event], screen_rect: Some(ROOM), ..RawInput::default() };
            let mut output = egui.run_ui(input, |ui| room.show_world(ui, ROOM));
            output.textures_delta.clear();
        }
        room.seeking.is_some() || room.frame.extent.is_some() || room.inland.is_some()
    }

    #[test]
    fn a_click_on_a_button_does_not_reach_the_world_under_it() {
        assert!(click_seeks(ROOM.center()));
        assert!(!click_seeks(pos2(110.0, 20.0)));
    }
}
