//! A map or a record in a list. It is loaded in the background once it comes into view.

use super::line_up;
use crate::app::screen::Destination;
use crate::app::theme;
use crate::app::widgets::{self, Thumbnail};
use crate::editor::EditedMap;
use crate::game::Game;
use crate::generate::Waters;
use crate::import::atlas::{self, Place, with_named_ships};
use crate::import::{ImportOptions, Shipped, shipped_name};
use crate::predict::{Cancel, Job};
use crate::record;
use crate::text::json::Document;
use crate::text::names::capitalised;
use crate::text::{Diagnostic, Result, Source, Warnings, limits};
use crate::voyage::Voyage;
use egui::{Align2, Rect, Response, Sense, Ui, vec2};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// Where a card's map comes from.
#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    Shipped(#[serde(with = "crate::import::shipped_by_name")] Shipped),
    File(PathBuf, ImportOptions),
    /// The file must hold a record.
    Record(PathBuf),
    /// The text of a map, from the clipboard.
    Pasted(Arc<str>),
    Generated(u64, Waters),
    /// A real coast, from a seed.
    Coast(u64),
    Atlas(Place),
    /// One of the choices that a voyage has now.
    Voyage(Arc<Voyage>, usize),
}

pub struct MapCard {
    pub origin: Origin,
    /// What to call the map if it does not load, in place of its file's name.
    name: Option<String>,
    loading: Option<Job<Result<LoadedMap>>>,
    pub loaded: Option<Result<LoadedMap>>,
    /// Whether the player has been shown the file beside its land.
    is_land_seen: bool,
}

#[derive(Serialize, Deserialize)]
pub struct LoadedMap {
    pub game: Game,
    pub thumbnail: Thumbnail,
    pub warnings: Vec<String>,
}

impl Origin {
    pub fn file(path: PathBuf) -> Self {
        Self::File(path, ImportOptions { art: true, ..ImportOptions::default() })
    }

    fn load(&self, cancel: &Cancel) -> Result<LoadedMap> {
        let mut warnings = Warnings::default();
        let game = match self {
            Self::Shipped(map) => record::open_shipped(*map)?,
            Self::File(path, options) => record::open(path, options, &mut warnings)?,
            Self::Record(path) => record::open_record(record::read_source(path)?, &mut warnings)?,
            Self::Pasted(text) => open_pasted(text, &mut warnings)?,
            Self::Generated(seed, waters) => Game::generated(*seed, *waters)?,
            Self::Coast(seed) => Game::new(with_named_ships(atlas::random_coast(*seed)?)?),
            Self::Voyage(voyage, choice) => voyage.battle(*choice)?,
            Self::Atlas(place) => Game::new(place.battle()?),
        };
        cancel.check();
        // A record's file is named under its card, and nobody is to mend a place in it.
        let word = |warning: &Diagnostic| match self {
            Self::Record(_) => format!("{}.", capitalised(warning.cause())),
            _ => warning.to_string(),
        };
        let warnings = warnings.into_vec().iter().map(word).collect();
        Ok(LoadedMap { thumbnail: Thumbnail::new(game.scenario(), 400.0), game, warnings })
    }
}

/// Only the game's own format is taken, since any other may need its land settled or other files.
fn open_pasted(text: &str, warnings: &mut Warnings) -> Result<Game> {
    const NAME: &str = "the pasted text";
    let refusal = || Diagnostic::in_file(NAME, "it is not a map; open the map's file instead");
    if text.len() as u64 > limits::FILE_BYTES || !text.trim_start().starts_with('{') {
        return Err(refusal());
    }
    let document = Document::parse(Source::new(NAME, text))?;
    if !document.has("size") {
        return Err(refusal());
    }
    record::open_document(&document, &ImportOptions::default(), warnings)
}

impl MapCard {
    pub fn new(origin: Origin) -> Self {
        Self { origin, name: None, loading: None, loaded: None, is_land_seen: false }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn game(&self) -> Option<&Game> {
        Some(&self.loaded.as_ref()?.as_ref().ok()?.game)
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match &self.origin {
            Origin::File(path, _) | Origin::Record(path) => Some(path),
            _ => None,
        }
    }

    /// The editor on the map, unless the map has yet to be made.
    pub fn editor(&self) -> Option<Result<Destination>> {
        match &self.origin {
            Origin::Shipped((name, _)) => Some(Destination::editing(shipped_name(name).as_ref())),
            Origin::File(path, _) => Some(Destination::editing(path)),
            _ => {
                let made = self.game()?.scenario();
                let edited_map = EditedMap::of(made.map.clone(), made.rules.clone());
                Some(Ok(Destination::Editor(Box::new(edited_map))))
            }
        }
    }

    /// Whether the card is of a file that needs someone to say what in it is land.
    pub fn is_unclear(&self) -> bool {
        matches!(&self.loaded, Some(Err(error)) if error.leaves_land_unclear())
    }

    pub fn has_unseen_guess(&self) -> bool {
        let is_guessed = self.game().is_some_and(|game| game.assets.is_land_guessed);
        self.is_unclear() || is_guessed && !self.is_land_seen
    }

    /// The card's file has been looked at, and is read with these options from here on.
    pub fn settle_land(&mut self, chosen: ImportOptions) {
        self.is_land_seen = true;
        if let Origin::File(_, options) = &mut self.origin
            && *options != chosen
        {
            *options = chosen;
            self.loading = None;
            self.loaded = None;
        }
    }

    pub fn title(&self) -> String {
        if let Some(game) = self.game() {
            return game.scenario().title().to_owned();
        }
        if let Some(name) = &self.name {
            return name.clone();
        }
        let file_name = self.path().and_then(|path| path.file_name());
        file_name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Such a card is not loaded merely because it is in view.
    fn would_fetch_atlas(&self) -> bool {
        matches!(self.origin, Origin::Coast(_)) && !atlas::is_at_hand()
    }

    /// Gets on with the loading.
    pub fn poll(&mut self, ui: &Ui) {
        if let Some(job) = self.loading.take_if(|job| job.is_done()) {
            self.loaded = Some(job.result());
        }
        if self.loaded.is_some() {
            return;
        }
        if self.loading.is_none() {
            self.loading =
                Some(Job::compute(self.origin.clone(), |origin, cancel| origin.load(cancel)));
        }
        ui.ctx().request_repaint_after(Duration::from_millis(60));
    }

    #[cfg(test)]
    pub fn wait(&self) {
        if let Some(job) = &self.loading {
            job.wait();
        }
    }

    /// Paints the map's chart, or says why there is none.
    pub fn paint(&self, ui: &Ui, room: Rect) {
        self.paint_with(ui, room, None);
    }

    /// The ships are those of `battle`, if there is one.
    fn paint_with(&self, ui: &Ui, room: Rect, battle: Option<&Game>) {
        let painter = ui.painter();
        let words = match &self.loaded {
            Some(Ok(LoadedMap { game, thumbnail, .. })) => {
                let game = battle.unwrap_or(game);
                thumbnail.paint(painter, room).paint_state(
                    painter,
                    game.scenario(),
                    game.snapshot(),
                );
                return;
            }
            Some(Err(_)) if self.is_unclear() => "Choose its land",
            Some(Err(_)) if matches!(self.origin, Origin::Record(_)) => "It cannot be watched",
            Some(Err(_)) if matches!(self.origin, Origin::Pasted(_)) => "It cannot be read",
            Some(Err(_)) => "It needs mending",
            None if self.loading.is_none() && self.would_fetch_atlas() => "A real coast",
            None => "Loading",
        };
        painter.rect_filled(room, 2.0, theme::DARK_PAPER);
        widgets::write(
            painter,
            room,
            Align2::CENTER_CENTER,
            words,
            theme::sans(12.0),
            theme::FADED_INK,
        );
    }

    /// Shows the map's chart over its title, and leaves `foot` points of room under that for the caller.
    pub fn show(&mut self, ui: &mut Ui, chart: egui::Vec2, foot: f32, chosen: bool) -> Response {
        const TITLE_HEIGHT: f32 = 26.0;
        const MARGIN: f32 = 6.0;
        let size = chart + vec2(0.0, TITLE_HEIGHT + MARGIN + foot);
        let (rect, response) = widgets::card(ui, size, chosen, &self.title());
        if ui.is_rect_visible(rect) {
            if chosen || !self.would_fetch_atlas() {
                self.poll(ui);
            }
            let (top, rest) =
                rect.shrink(MARGIN).split_top_bottom_at_y(rect.bottom() - foot - TITLE_HEIGHT);
            self.paint(ui, top);
            let label = rest.with_max_y(rest.top() + TITLE_HEIGHT);
            let font = theme::serif(15.0);
            widgets::write(
                ui.painter(),
                label,
                Align2::CENTER_CENTER,
                &self.title(),
                font,
                theme::INK,
            );
        }
        response
    }

    /// Shows the map's chart at the head of a sidebar, with its description, its warnings or its error.
    /// The chart has the ships of `battle` in place of the map's own, and they are lined up beside it.
    pub fn describe(&mut self, ui: &mut Ui, height: f32, battle: Option<&Game>) {
        self.poll(ui);
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let room = match battle {
            Some(battle) => line_up::paint(ui.painter(), room, battle.scenario()),
            None => room,
        };
        self.paint_with(ui, room.shrink(1.0), battle);
        widgets::prose(ui, &self.title(), theme::serif(20.0), theme::INK, 1);
        match &self.loaded {
            Some(Ok(LoadedMap { game, warnings, .. })) => {
                let map = &game.scenario().map;
                let about = match &map.mission {
                    Some(mission) if map.description.is_empty() => &mission.briefing,
                    _ => &map.description,
                };
                widgets::note(ui, about);
                let is_record = matches!(self.origin, Origin::Record(_));
                let ink = if is_record { theme::FADED_INK } else { theme::ALARM };
                for warning in warnings.iter().take(2) {
                    widgets::prose(ui, warning, theme::sans(12.0), ink, 3);
                }
            }
            Some(Err(_)) if self.is_unclear() => {
                widgets::note(ui, "It is not clear what in it is land.");
            }
            Some(Err(error)) => {
                widgets::prose(ui, &error.to_string(), theme::sans(13.0), theme::ALARM, 12);
            }
            None => {}
        }
    }
}
