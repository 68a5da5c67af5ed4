//! Choosing a map: a shipped one, one of the user's, a generated one, or any file.

use super::buttons::{main_and_side_buttons, send_button};
use super::file_chooser::{FileAnswer, FileChooser};
use super::layout::{
    LESSER_FOOT, MAIN_FOOT, PAGE_HEIGHT, grid, page, scrolled, with_foot, with_sidebar, within,
};
use super::map_card::{MapCard, Origin};
use super::own_maps::OwnMaps;
use super::tracing::TracingAnswer;
use super::tracing_step::{SettlingFor, TracingStep};
use crate::app::context::AppContext;
use crate::app::screen::Destination;
use crate::app::settings::ChosenMap;
use crate::app::system::takes_dropped_files;
use crate::app::widgets::{self, Button};
use crate::editor::WholeMap;
use crate::game::{Carrier, Game, two_sided_missions};
use crate::generate::Waters;
use crate::import::atlas::Place;
use crate::import::{self, FileFormat};
use crate::session::fresh_seed;
use crate::text::Result;
use egui::{Event, Rect, Ui};
use std::path::PathBuf;

/// The shelves, in the order in which they are shown.
const SHELVES: [(Shelf, &str); 4] = [
    (Shelf::Own, "Your own"),
    (Shelf::Charted, "Charted waters"),
    (Shelf::Generated, "Uncharted waters"),
    (Shelf::Missions, "Missions, from either side"),
];

#[derive(Clone, Copy, PartialEq)]
enum Shelf {
    Own,
    Charted,
    Generated,
    Missions,
}

#[derive(Clone, Copy, PartialEq)]
struct CardIndex {
    shelf: Shelf,
    place: usize,
}

impl CardIndex {
    fn first_of(shelf: Shelf) -> Self {
        Self { shelf, place: 0 }
    }
}

pub struct Browser {
    own: OwnMaps,
    charted: Vec<MapCard>,
    generated: Vec<MapCard>,
    missions: Vec<MapCard>,
    chosen: CardIndex,
    files: Option<FileChooser>,
    /// The chosen file is being shown beside its land.
    tracing: Option<TracingStep>,
    /// The chosen file has just been opened, so a guess at its land is shown as soon as it loads.
    is_newly_opened: bool,
    purpose: BrowsingFor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BrowsingFor {
    Skirmish,
    Inviting(Carrier),
    Joining,
}

impl BrowsingFor {
    /// The way to the atlas. A guest is looking for a file, and has none.
    fn chart_room(self) -> Option<Destination> {
        match self {
            Self::Skirmish => Some(Destination::ChartRoom),
            Self::Inviting(carrier) => Some(Destination::DuelChartRoom(carrier)),
            Self::Joining => None,
        }
    }
}

pub enum Answer {
    Map(Box<Game>),
    Go(Result<Destination>),
}

impl Browser {
    pub fn new(purpose: BrowsingFor) -> Self {
        let card = |map| MapCard::new(Origin::Shipped(map));
        Self {
            own: OwnMaps::list(),
            charted: import::Shelf::Skirmishes.maps().iter().copied().map(card).collect(),
            generated: generated(purpose),
            missions: two_sided_missions().map(card).collect(),
            chosen: CardIndex::first_of(Shelf::Charted),
            files: None,
            tracing: None,
            is_newly_opened: false,
            purpose,
        }
    }

    fn cards(&self, shelf: Shelf) -> &[MapCard] {
        match shelf {
            Shelf::Own => &self.own.cards,
            Shelf::Charted => &self.charted,
            Shelf::Generated => &self.generated,
            Shelf::Missions => &self.missions,
        }
    }

    fn card_mut(&mut self, CardIndex { shelf, place }: CardIndex) -> &mut MapCard {
        match shelf {
            Shelf::Own => &mut self.own.cards[place],
            Shelf::Charted => &mut self.charted[place],
            Shelf::Generated => &mut self.generated[place],
            Shelf::Missions => &mut self.missions[place],
        }
    }

    pub fn chosen(&self) -> &MapCard {
        &self.cards(self.chosen.shelf)[self.chosen.place]
    }

    pub fn choice(&self) -> ChosenMap {
        match &self.chosen().origin {
            Origin::Shipped((name, _)) => ChosenMap::Shipped((*name).to_owned()),
            Origin::File(path, _) => ChosenMap::File(path.to_string_lossy().into_owned()),
            _ => ChosenMap::Generated(self.chosen.place),
        }
    }

    /// Chooses a map again, if it is still there.
    pub fn recall(&mut self, map: &ChosenMap) {
        match map {
            ChosenMap::Shipped(name) => {
                let is_named = |card: &MapCard| matches!(card.origin, Origin::Shipped((known, _)) if known == name);
                if let Some(place) = self.charted.iter().position(is_named) {
                    self.chosen = CardIndex { shelf: Shelf::Charted, place };
                }
            }
            &ChosenMap::Generated(place) if place < self.generated.len() => {
                self.chosen = CardIndex { shelf: Shelf::Generated, place };
            }
            ChosenMap::File(path) if self.own.bring_forward(path.as_ref()) => {
                self.chosen = CardIndex::first_of(Shelf::Own);
            }
            _ => {}
        }
    }

    /// Puts a file first among the player's own maps, and chooses it.
    pub fn open(&mut self, path: PathBuf) {
        self.open_from(Origin::file(path));
    }

    /// Puts a place first among the uncharted waters, and chooses it.
    pub fn open_place(&mut self, place: Place) {
        self.generated.insert(0, MapCard::new(Origin::Atlas(place)));
        self.chosen = CardIndex::first_of(Shelf::Generated);
    }

    fn open_from(&mut self, origin: Origin) {
        self.files = None;
        self.tracing = None;
        self.is_newly_opened = true;
        self.own.open(MapCard::new(origin));
        self.chosen = CardIndex::first_of(Shelf::Own);
    }

    /// Takes a map that is pasted, and gets on with keeping one that has been opened.
    fn attend_own_maps(&mut self, ui: &Ui, context: &mut AppContext) {
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Paste(text) = event {
                self.open_from(Origin::Pasted(text.into()));
            }
        }
        let has_reordered = self.own.attend(ui, context);
        if has_reordered && self.chosen.shelf == Shelf::Own {
            self.chosen = CardIndex::first_of(Shelf::Own);
        }
    }

    /// The page of maps, or of files while one is being chosen. `sidebar` fills the room beside the
    /// maps, and is told its height.
    pub fn show(
        &mut self,
        ui: &Ui,
        context: &mut AppContext,
        [title, verb]: [&str; 2],
        sidebar: impl FnOnce(&mut Ui, &mut Self, f32),
    ) -> Option<Answer> {
        if let Some(files) = &mut self.files {
            let answer = files.show(ui)?;
            self.files = None;
            if let FileAnswer::Picked(path) = answer {
                self.open(path);
            }
            ui.ctx().request_repaint();
            return None;
        }
        if self.tracing.is_some() {
            return self.show_tracing(ui, context, verb);
        }
        self.attend_own_maps(ui, context);
        if self.is_newly_opened && self.chosen().loaded.is_some() {
            self.is_newly_opened = false;
            self.look_at_guess(ui, SettlingFor::Playing);
        }
        let mut answer = None;
        let back = page(ui, title, PAGE_HEIGHT, |ui, body| {
            let [maps, column] = with_sidebar(body);
            let [about, foot] = with_foot(column, MAIN_FOOT);
            let [shelves, buttons] = with_foot(maps, LESSER_FOOT);
            scrolled(ui, shelves, "maps", |ui| self.show_shelves(ui, context));
            let elsewhere = within(ui, buttons, |ui| self.show_other_sources(ui));
            scrolled(ui, about, "about", |ui| sidebar(ui, self, about.height()));
            answer = self.show_foot(ui, foot, verb, context);
            elsewhere
        });
        answer.or(back.map(|page| Answer::Go(Ok(page))))
    }

    /// Turns to the chosen file beside its land if that is a guess not yet seen, and says whether it is.
    fn look_at_guess(&mut self, ui: &Ui, purpose: SettlingFor) -> bool {
        self.tracing = TracingStep::of(self.chosen(), purpose);
        ui.ctx().request_repaint();
        self.tracing.is_some()
    }

    fn show_tracing(&mut self, ui: &Ui, context: &mut AppContext, verb: &str) -> Option<Answer> {
        let mut step = self.tracing.take()?;
        let Some(answer) = step.show(ui, context, self.card_mut(self.chosen), verb) else {
            self.tracing = Some(step);
            return None;
        };
        ui.ctx().request_repaint();
        match answer {
            TracingAnswer::Back => None,
            TracingAnswer::Go(page) => Some(Answer::Go(page)),
            TracingAnswer::Sail(game) if step.purpose == SettlingFor::Sending => {
                send(&game, context);
                None
            }
            TracingAnswer::Sail(game) => Some(Answer::Map(game)),
        }
    }

    /// A map that will not open can still be mended in the editor.
    fn show_foot(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        verb: &str,
        context: &mut AppContext,
    ) -> Option<Answer> {
        let card = self.chosen();
        let Ok(loaded) = card.loaded.as_ref()? else {
            // Pasted text is in no file that the editor could open.
            card.path()?;
            let words = if card.is_unclear() { "Choose its land" } else { "Open it in the editor" };
            let edits = within(ui, room, |ui| Button::brass(words).first().show(ui));
            if !edits || self.look_at_guess(ui, SettlingFor::Playing) {
                return None;
            }
            return self.chosen().editor().map(Answer::Go);
        };
        let main = Button::brass(verb).first();
        // The game's own maps are edited from the chart room, which lists them.
        let mut sends = false;
        let [goes, edits] = if matches!(card.origin, Origin::Shipped(_)) {
            [within(ui, room, |ui| main.show(ui)), false]
        } else {
            let (rest, is_pressed) = offer_to_send(ui, room, &loaded.game);
            sends = is_pressed;
            main_and_side_buttons(ui, rest, main, "Edit")
        };
        if edits {
            return card.editor().map(Answer::Go);
        }
        if sends && !self.look_at_guess(ui, SettlingFor::Sending) {
            send(self.chosen().game()?, context);
        }
        if !goes || self.look_at_guess(ui, SettlingFor::Playing) {
            return None;
        }
        Some(Answer::Map(Box::new(self.chosen().game()?.clone())))
    }

    fn show_shelves(&mut self, ui: &mut Ui, context: &mut AppContext) {
        for (shelf, caption) in SHELVES {
            let count = self.cards(shelf).len();
            if count == 0 {
                continue;
            }
            widgets::caption(ui, caption);
            let mut chosen_card = None;
            grid(ui, count, 138.0, |ui, place, width| {
                let index = CardIndex { shelf, place };
                let is_chosen = index == self.chosen;
                let response =
                    self.card_mut(index).show(ui, egui::vec2(width, width * 0.6), 0.0, is_chosen);
                if response.clicked() {
                    self.chosen = index;
                    response.surrender_focus();
                }
                if is_chosen {
                    chosen_card = Some((place, response.rect));
                }
            });
            if shelf == Shelf::Own
                && let Some((place, rect)) = chosen_card
                && self.own.offer_removal(ui, place, rect, context)
            {
                self.chosen = CardIndex::first_of(Shelf::Charted);
            }
        }
    }

    /// The shelf gets shorter if it had a place from the chart room, so the chosen card may be gone.
    fn generate_again(&mut self) {
        self.generated = generated(self.purpose);
        if self.chosen.shelf != Shelf::Generated || self.chosen.place >= self.generated.len() {
            self.chosen = CardIndex::first_of(Shelf::Generated);
        }
    }

    /// Shows the buttons that lead to maps which are on no shelf yet.
    fn show_other_sources(&mut self, ui: &mut Ui) -> Option<Destination> {
        let chart_room = self.purpose.chart_room();
        ui.columns(2 + usize::from(chart_room.is_some()), |columns| {
            if Button::paper("More uncharted").show(&mut columns[0]) {
                self.generate_again();
            }
            let mut help =
                "A map, a Tiled map, a real coast, a PNG picture or a record.".to_owned();
            if takes_dropped_files() {
                help += " You can also drop one on the window.";
            }
            help += " Ctrl+V takes a map's text.";
            if Button::paper("Open a file").help(&help).show(&mut columns[1]) {
                self.files = FileChooser::open();
            }
            chart_room.filter(|_| Button::paper("Anywhere on Earth").show(&mut columns[2]))
        })
    }

    /// Shows the chosen map large, with the ships of `battle` and what is said of the map.
    pub fn describe(&mut self, ui: &mut Ui, height: f32, battle: Option<&Game>) {
        self.card_mut(self.chosen).describe(ui, height, battle);
    }
}

/// Shows a button at the end of `room`, unless the game is a record. Gives the room that is left,
/// and whether the button was pressed.
fn offer_to_send(ui: &mut Ui, room: Rect, game: &Game) -> (Rect, bool) {
    if matches!(game.assets.origin, Some((_, FileFormat::Record))) {
        return (room, false);
    }
    send_button(ui, room, "Makes a link or one file of this map, for a friend.")
}

fn send(game: &Game, context: &mut AppContext) {
    if let Some(map) = context.or_tell(WholeMap::of(game)) {
        context.send(map);
    }
}

fn generated(purpose: BrowsingFor) -> Vec<MapCard> {
    let mut origins =
        Vec::from(Waters::ALL.map(|waters| Origin::Generated(fresh_seed() % 10_000, waters)));
    // An invitation cannot name a coast by its seed.
    if purpose == BrowsingFor::Skirmish {
        origins.push(Origin::Coast(fresh_seed()));
    }
    origins.into_iter().map(MapCard::new).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::atlas::{AtlasRequest, Extent};
    use glam::DVec2;

    #[test]
    fn a_map_is_still_chosen_when_more_uncharted_waters_make_the_shelf_shorter() {
        let mut browser = Browser::new(BrowsingFor::Inviting(Carrier::Codes));
        let frame = Extent { min: DVec2::ZERO, max: DVec2::ONE };
        browser.open_place(AtlasRequest::off(None, frame).into());
        browser.chosen.place = browser.generated.len() - 1;
        browser.generate_again();
        assert!(matches!(browser.chosen().origin, Origin::Generated(..)));
    }

    #[test]
    fn a_dropped_file_closes_the_file_chooser() {
        let mut browser = Browser::new(BrowsingFor::Skirmish);
        browser.files = Some(FileChooser::new());
        browser.open("bay.json".into());
        assert!(browser.files.is_none());
    }
}
