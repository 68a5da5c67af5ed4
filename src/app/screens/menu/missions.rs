//! The lessons, the missions and the puzzles, with their stars. Any may be played at any time.

use super::layout::{PAGE_HEIGHT, grid, page, scrolled};
use super::map_card::{MapCard, Origin};
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Screen};
use crate::app::widgets::{self, Help, emblem};
use crate::files;
use crate::import::{FileFormat, ImportOptions, missions, missions_in, own_maps};
use crate::predict::Job;
use crate::record::{self, Progress, Saves};
use crate::report::briefing;
use crate::session::Session;
use crate::text::{Result, Warnings};
use egui::{Align, Ui, style::ScrollAnimation, vec2};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Each section's title, and the folder of its maps.
const SECTIONS: [(&str, &str); 3] =
    [("Lessons", "lessons/"), ("Missions", "missions/"), ("Puzzles", "puzzles/")];
const IN_A_ROW: usize = 5;

pub struct Missions {
    /// Each section that has any maps, with its title.
    sections: Vec<(&'static str, Vec<MissionCard>)>,
    /// The player's own maps are being looked through for missions.
    search: Option<Job<Vec<OwnMission>>>,
    /// The page has been scrolled to the next mission.
    has_scrolled: bool,
}

struct MissionCard {
    /// What its stars are kept under.
    id: String,
    map: MapCard,
}

#[derive(Serialize, Deserialize)]
struct OwnMission {
    id: String,
    path: PathBuf,
}

impl OwnMission {
    /// There is one if the file is a mission which is ready to be played.
    fn of_file(path: &Path) -> Option<Self> {
        // Importing a coast is slow, and none but a file with this key is worth it.
        let has_key = files::is_file(path)
            && files::read(path).ok()?.text.to_ascii_lowercase().contains("\"mission\"");
        if !has_key {
            return None;
        }
        let game = record::open(path, &ImportOptions::default(), &mut Warnings::default()).ok()?;
        let is_record = matches!(game.assets.origin, Some((_, FileFormat::Record)));
        if is_record || game.assets.is_land_guessed {
            return None;
        }
        let id = game.scenario().map.mission.as_ref()?.id.clone();
        Some(Self { id, path: path.to_owned() })
    }

    fn card(self) -> MissionCard {
        MissionCard { id: self.id, map: MapCard::new(Origin::file(self.path)) }
    }
}

impl MissionCard {
    /// A file is read again, since it may have changed.
    fn begin(&self) -> Option<Result<Session>> {
        match &self.map.origin {
            Origin::Shipped(map) => Some(Session::mission(*map)),
            Origin::File(path, options) => {
                let game = record::open(path, options, &mut Warnings::default());
                Some(game.map(|game| Session::solo(game, Saves::fresh())))
            }
            _ => None,
        }
    }

    fn help(&self) -> Option<String> {
        let map = &self.map.game()?.scenario().map;
        let par = briefing::par(map.mission.as_ref()?);
        Some(format!("{} {par}", map.description).trim().to_owned())
    }
}

impl Missions {
    pub fn new() -> Self {
        Self::with_own_among(own_maps())
    }

    fn with_own_among(own: Vec<PathBuf>) -> Self {
        let mut sections = Vec::new();
        for (title, folder) in SECTIONS {
            let card = |map @ (id, _): (&'static str, _)| MissionCard {
                id: id.to_owned(),
                map: MapCard::new(Origin::Shipped(map)),
            };
            sections.push((title, missions_in(folder).map(card).collect()));
        }
        let search = Job::compute(own, |own, cancel| {
            let mission = |path: &PathBuf| {
                cancel.check();
                OwnMission::of_file(path)
            };
            own.iter().filter_map(mission).collect()
        });
        Self { sections, search: Some(search), has_scrolled: false }
    }

    fn add_own(&mut self, own: Vec<OwnMission>) {
        if !own.is_empty() {
            self.sections.insert(0, ("Your own", own.into_iter().map(OwnMission::card).collect()));
            self.has_scrolled = false;
        }
    }

    /// Begins the mission that is clicked.
    fn show_sections(
        &mut self,
        ui: &mut Ui,
        least_width: f32,
        progress: &Progress,
    ) -> Option<Result<Session>> {
        let next = progress.next_mission().or(missions().next());
        let mut begun = None;
        for (title, cards) in &mut self.sections {
            widgets::caption(ui, title);
            grid(ui, cards.len(), least_width, |ui, index, width| {
                let card = &mut cards[index];
                let mut response = card.map.show(ui, vec2(width, 92.0), 18.0, false);
                let foot = response.rect.center_bottom() - vec2(0.0, 12.0);
                emblem::stars(ui.painter(), foot, 8.0, progress.stars(&card.id));
                if matches!(card.map.origin, Origin::Shipped(map) if next == Some(map)) {
                    widgets::offer_focus(ui, &response);
                    if !self.has_scrolled && !ui.is_sizing_pass() {
                        self.has_scrolled = true;
                        response
                            .scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
                    }
                }
                if let Some(help) = card.help() {
                    response = response.help(help);
                }
                if begun.is_none() && response.clicked() {
                    begun = card.begin();
                }
            });
        }
        begun
    }
}

impl Screen for Missions {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        if let Some(search) = self.search.take_if(|job| job.is_done()) {
            self.add_own(search.result());
        }
        if self.search.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(60));
        }
        let mut begun = None;
        let choice = page(ui, "Lessons, missions and puzzles", PAGE_HEIGHT, |ui, body| {
            let least_width = (body.width() - 64.0) / IN_A_ROW as f32;
            scrolled(ui, body, "missions", |ui| {
                begun = self.show_sections(ui, least_width, &context.progress.value);
            });
            None
        });
        begun.and_then(|session| context.or_tell(session)).map(Destination::from).or(choice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mission_is_in_a_section() {
        let page = Missions::with_own_among(Vec::new());
        let shown: usize = page.sections.iter().map(|(_, cards)| cards.len()).sum();
        assert_eq!(shown, missions().count());
    }

    #[test]
    fn of_a_players_own_maps_the_missions_come_first_with_the_ids_of_their_stars() {
        let folder = tempfile::tempdir().unwrap();
        let mut paths = Vec::new();
        for (name, text) in [
            ("plain.json", r#"{"size": [600, 400]}"#),
            ("raid.json", r#"{"size": [600, 400], "Mission": {"id": "raid", "par": 5}}"#),
            ("broken.json", r#"{"mission": "#),
        ] {
            let path = folder.path().join(name);
            std::fs::write(&path, text).unwrap();
            paths.push(path);
        }
        let mut page = Missions::with_own_among(paths);
        let found = page.search.take().unwrap().result();
        page.add_own(found);
        let ("Your own", cards) = &page.sections[0] else { panic!("they are not first") };
        let [raid] = &cards[..] else { panic!("there are {}", cards.len()) };
        assert_eq!(raid.id, "raid");
    }
}
