//! A map that needs no other file, and sending it to a friend.

use super::edited_map::EditedMap;
use super::save_target::{file_stems_for, no_free_name};
use crate::files;
use crate::game::Game;
use crate::import::{MapCopy, rules_of};
use crate::map::MapFile;
use crate::record::GuardedFile;
use crate::text::{Diagnostic, Result, Source, Warnings, limits};
use std::path::{Path, PathBuf};

/// A whole map has its land as that was settled, its fleets as they were placed, and its collision rules.
pub struct WholeMap {
    pub(super) map: MapFile,
    /// Its files are named after this.
    pub(super) name: String,
}

impl WholeMap {
    pub fn of(game: &Game) -> Result<Self> {
        let mut map = game.scenario().map.clone();
        let path = game.assets.origin.as_ref().map(|(path, _)| path.clone());
        let file_name = path.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        let source = Source { path, ..Source::new(file_name, "") };
        let locate = |error: &_| Diagnostic::in_file(&source.name, error);
        if let (_, Some(rules)) = rules_of(&map, &source, &locate, &mut Warnings::default())? {
            map.colliders_text = Some(rules.text);
        }
        let name = if map.name.trim().is_empty() { source.stem() } else { map.name.clone() };
        Ok(Self { map, name })
    }

    /// The map in an editor, saved or not. `game` is that map as it would be played.
    pub fn of_edited(edited_map: &EditedMap, game: &Game) -> Self {
        let mut map = game.scenario().map.clone();
        map.colliders_text = map.colliders_text.or(edited_map.provenance.rules.clone());
        if map.colliders_text.is_none() {
            // The editor has the usual rules in place of a file that it could not read.
            map.colliders = None;
        }
        // A changed copy must not earn the stars of the mission that it came from.
        if let Some(mission) = &mut map.mission
            && edited_map.is_changed_shipped_mission()
        {
            mission.id.insert_str(0, "own-");
        }
        Self { name: map.name.clone(), map }
    }

    pub fn map(&self) -> &MapFile {
        &self.map
    }

    /// Puts it into a folder as one file, unless that very file is there, and gives its path.
    pub fn send_to(&self, folder: &Path) -> Result<PathBuf> {
        let text = self.text(None)?;
        for stem in file_stems_for(&self.name) {
            let path = folder.join(format!("{stem}.json"));
            if !files::exists(&path) {
                GuardedFile::claim(&path)?.write(text.as_bytes())?;
                return Ok(path);
            }
            if files::read_bytes(&path, text.len() as u64).is_some_and(|old| old == text.as_bytes())
            {
                return Ok(path);
            }
        }
        Err(no_free_name(folder))
    }

    /// The text of a copy, unless that would be too large to open.
    pub(super) fn text(&self, original: Option<&Path>) -> Result<String> {
        let text = MapCopy::text(&self.map, original);
        if text.len() as u64 > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES / limits::MIB;
            let cause = format!("a copy of it would be larger than the limit of {limit} MiB");
            return Err(Diagnostic::in_file(&self.name, cause));
        }
        Ok(text)
    }
}
