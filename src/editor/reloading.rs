//! Taking up a map's file when something else has changed it, without losing either version.

use super::drafts::DraftWriter;
use super::edited_map::EditedMap;
use super::file_watch::FileNews;
use super::opening::{OpenedForEditing, open};
use super::save_target::SaveTarget;
use crate::import::ImportOptions;
use crate::text::{Diagnostic, Result, Warnings};

impl EditedMap {
    /// Looks at its file, and says whether there is fresh [`Self::file_news`].
    pub fn watch_file(&mut self) -> bool {
        let Some(home) = &self.provenance.home else { return false };
        self.file_watch.look(home, read_again);
        let Some(news) = self.file_watch.collect() else { return false };
        self.file_news = news;
        self.drafted = None;
        true
    }

    /// Makes a step of the map that its file now holds. Unsaved work is first left behind as a draft.
    pub fn reload(&mut self) -> Result<()> {
        if self.has_edits() {
            self.flush_draft()?;
            self.draft_writer = DraftWriter::fresh(self.draft_writer.folder());
        }
        let Some(FileNews::Changed(newer)) = self.file_news.take() else { return Ok(()) };
        self.document.step(|map| map.clone_from(newer.map()));
        self.saved = newer.saved.map(|_| self.document.map().clone());
        self.rules = newer.rules;
        self.provenance = newer.provenance;
        self.unread_keys = newer.unread_keys;
        self.notices.extend(newer.notices);
        Ok(())
    }
}

fn read_again(home: &SaveTarget) -> Result<Box<EditedMap>> {
    match open(&home.path, ImportOptions::default(), &mut Warnings::default())? {
        OpenedForEditing::Map(newer) if newer.path().is_some() => Ok(newer),
        _ => Err(Diagnostic::in_file(home.path.display(), "it is not a map of this game any more")),
    }
}
