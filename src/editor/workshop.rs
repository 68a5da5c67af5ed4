//! One map that is being edited: its document, its rules, and where it is kept.

use super::document::Document;
use super::drafts::{self, Draft, Drafter, Provenance};
use super::extras::Extras;
use super::goals;
use super::home::{Home, Objection};
use crate::files;
use crate::fleets;
use crate::game::Game;
use crate::geometry::vec2;
use crate::import::missions;
use crate::map::MapFile;
use crate::record::GuardedFile;
use crate::rules::Rules;
use crate::text::json::Node;
use crate::text::{Checked, Diagnostic, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Workshop {
    pub document: Document,
    pub rules: Rules,
    /// What had to be changed for it to open.
    pub notices: Vec<Diagnostic>,
    pub(super) provenance: Provenance,
    pub(super) extras: Extras,
    /// The map as it was opened or last saved, unless it came from a draft.
    pub(super) saved: Option<Arc<MapFile>>,
    pub(super) drafter: Drafter,
    /// The revision of the map that its draft is up to date with.
    drafted: Option<u64>,
    maps_folder: Option<PathBuf>,
}

impl Workshop {
    /// A map with no file yet.
    pub fn of(map: MapFile, rules: Rules) -> Self {
        let document = Document::new(map);
        Self {
            rules,
            provenance: Provenance::default(),
            extras: Extras::none(document.map().clone()),
            saved: Some(document.map().clone()),
            drafter: Drafter::fresh(Draft::folder().as_deref()),
            drafted: None,
            notices: Vec::new(),
            maps_folder: files::user_maps_folder(),
            document,
        }
    }

    pub fn blank() -> Self {
        Self::of(MapFile::open_sea("New waters".to_owned(), vec2(900.0, 700.0)), Rules::shipped())
    }

    /// Keeps its maps and drafts under this folder, and not the user's.
    #[cfg(test)]
    pub fn within(self, folder: &Path) -> Self {
        let drafter = Drafter::fresh(Some(&folder.join("drafts")));
        Self { drafter, maps_folder: Some(folder.join("maps")), ..self }
    }

    pub fn map(&self) -> &MapFile {
        self.document.map()
    }

    /// The file that saving replaces.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.provenance.home.as_ref()?.path)
    }

    pub fn has_changes(&self) -> bool {
        self.saved
            .as_ref()
            .is_none_or(|saved| !Arc::ptr_eq(saved, self.document.map()) && **saved != *self.map())
    }

    /// The newest work on the same file, or on none, that an earlier sitting left unsaved.
    pub fn earlier_draft(&self) -> Option<Draft> {
        let is_ours = |draft: &Draft| match self.path() {
            Some(path) => draft.home.as_deref() == Some(path),
            None => {
                draft.name == self.map().name || self.map().ships.is_empty() && draft.home.is_none()
            }
        };
        self.saved
            .as_ref()
            .and_then(|_| Draft::all(Draft::folder().as_deref()).take(20).find(is_ours))
    }

    /// The map as it would be played, with two fleets if it has no ships.
    pub fn game(&self) -> Checked<Game> {
        fleets::launch(self.map().clone(), self.rules.clone()).0.map(Game::new)
    }

    /// What replacing its file would lose.
    pub fn objections(&self) -> Vec<Objection> {
        let Some(home) = &self.provenance.home else { return Vec::new() };
        let lost = [self.provenance.lost_keys.clone(), self.extras.write(self.map()).1].concat();
        let found = [
            home.has_changed().then_some(Objection::ChangedOnDisk),
            home.has_comments.then_some(Objection::DropsComments),
            lost.into_iter().next().map(Objection::DropsKey),
        ];
        found.into_iter().flatten().collect()
    }

    /// Replaces its file, and keeps a copy of that if there are [`Self::objections`]. With no file yet,
    /// it is saved as a new map.
    pub fn save(&mut self) -> Result<()> {
        let Some(path) = self.path().map(Path::to_owned) else { return self.save_as_new() };
        let named = self
            .map()
            .colliders
            .as_ref()
            .zip(path.parent())
            .map(|(name, folder)| files::beside(folder, name));
        // Undoing can bring back the name that its rules had in another folder.
        if named.is_some_and(|named| !files::exists(&named)) {
            self.keep_rules_beside(&path)?;
        }
        self.write(path)
    }

    /// Into the user's folder of maps, with its rules, under a name that nothing has yet.
    pub fn save_as_new(&mut self) -> Result<()> {
        let path = Home::vacancy(self.maps_folder.as_deref(), &self.map().name)?;
        self.keep_rules_beside(&path)?;
        if self.path().is_some() {
            self.renew_mission();
        }
        self.write(path)
    }

    /// Brings its draft up to date in the background, unless the last is still being written. Says
    /// how the one before went.
    pub fn keep_draft(&mut self) -> Result<()> {
        if self.drafter.is_busy() {
            return Ok(());
        }
        let (last, revision) = (self.drafter.wait(), self.document.revision().map);
        if self.drafted.replace(revision) == Some(revision) {
            return last;
        } else if !self.has_changes() {
            return self.drafter.discard();
        }
        let (map, mut extras, mut provenance) =
            (self.document.map().clone(), self.extras.clone(), self.provenance.clone());
        // JSON cannot hold a path that is not Unicode, and such a draft is saved as a new map.
        provenance.home.take_if(|home| home.path.to_str().is_none());
        self.drafter.write(move || {
            provenance.lost_keys.extend(extras.write(&map).1);
            extras.set(drafts::KEY, serde_json::to_value(provenance).ok());
            extras.write(&map).0
        });
        last
    }

    /// Succeeds only once all the work is on the disk, saved or as a draft.
    pub fn secure(&mut self) -> Result<()> {
        (_, self.drafted) = (self.drafter.wait(), None);
        self.keep_draft()?;
        self.drafter.wait()
    }

    /// Gives up the unsaved work for good.
    pub fn discard(&mut self) -> Result<()> {
        self.saved = Some(self.document.map().clone());
        self.drafter.discard()
    }

    /// A copy must not earn the stars of the mission that it came from.
    fn renew_mission(&mut self) {
        self.document.step(|map| map.mission.iter_mut().for_each(|ours| ours.id = goals::own_id()));
    }

    fn keep_rules_beside(&mut self, map: &Path) -> Result<()> {
        let (Some(rules), path) = (&self.provenance.rules, map.with_extension("set")) else {
            return Ok(());
        };
        if !files::exists(&path) {
            GuardedFile::claim(&path)?.write(rules.as_bytes())?;
        }
        let name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        self.document.step(|map| map.colliders = name);
        Ok(())
    }

    fn write(&mut self, path: PathBuf) -> Result<()> {
        let mission = self.map().mission.as_ref();
        if self.has_changes() && mission.is_some_and(|ours| missions().any(|(id, _)| id == ours.id))
        {
            self.renew_mission();
        }
        let (text, _) = self.extras.write(self.map());
        let goes_on = self.path() == Some(&path) && self.objections().is_empty();
        let file = if goes_on { GuardedFile::reopen(&path) } else { GuardedFile::claim(&path) };
        file?.write(text.as_bytes())?;
        self.provenance.lost_keys.clear();
        self.provenance.home = Some(Home::of(&path, &text));
        self.extras = Extras::of(Node::root(&text), self.document.map().clone());
        self.discard()
    }
}
