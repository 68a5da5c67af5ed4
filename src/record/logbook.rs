//! The user's voyages, each in a folder of its own: listing, placing and deleting them.

use super::guard::GuardedFile;
use super::open::{FileKind, read_record, read_source};
use super::voyage::{SavedVoyage, load_voyage};
use crate::files::{self, Stamp, undeletable, user_folder};
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Warnings};
use crate::voyage::{Day, Voyage};
use std::path::{Path, PathBuf};

pub(super) const VOYAGE_FILE: &str = "voyage.json";

/// The folder that holds the user's voyages.
#[derive(Clone)]
pub struct VoyagesFolder(pub PathBuf);

impl VoyagesFolder {
    pub fn of_user() -> Result<Self> {
        let data = user_folder()
            .ok_or_else(|| Diagnostic::new("this user has no folder to keep a voyage in"))?;
        Ok(Self(data.join("voyages")))
    }

    /// The voyages' files, the last played first, each with when that was.
    pub fn all(&self) -> Vec<(Stamp, PathBuf)> {
        let Ok(folders) = files::list(&self.0) else { return Vec::new() };
        let mut all = Vec::new();
        for folder in folders {
            let path = folder.join(VOYAGE_FILE);
            if files::is_file(&path)
                && let Ok(contents) = files::list(&folder)
                && let Some(last_played) = contents.map(|file| Stamp::of(&file)).max()
            {
                all.push((last_played, path));
            }
        }
        all.sort_by(|a, b| b.cmp(a));
        all
    }

    /// Keeps a new voyage in a folder of its own.
    pub fn begin(&self, voyage: Voyage) -> Result<SavedVoyage> {
        let folder = self.0.join(files::fresh_stem());
        files::make_folder(&folder);
        SavedVoyage::begin(voyage, &folder.join(VOYAGE_FILE))
    }

    /// A day has one place for its voyage, so that two windows cannot each begin it.
    pub fn path_for(&self, day: Day) -> PathBuf {
        self.0.join(format!("day-{day}")).join(VOYAGE_FILE)
    }

    /// Gives the path of a day's voyage, which is begun if it is not there yet.
    pub fn begin_or_find(
        &self,
        day: Day,
        chart: impl FnOnce() -> Result<Voyage>,
    ) -> Result<PathBuf> {
        let path = self.path_for(day);
        if !files::exists(&path) {
            let voyage = chart()?;
            files::make_folder(&path.with_file_name(""));
            SavedVoyage::begin(voyage, &path)?;
        }
        Ok(path)
    }

    /// Deletes a voyage and its battles' records, and its folder if nothing else is in that. While
    /// another window has any of those files, none is deleted.
    pub fn delete(&self, path: &Path) -> Result<()> {
        let folder = self.folder_of(path)?;
        let voyage_file = hold(path)?;
        let voyage = load_voyage(path, &mut Warnings::default()).ok();
        let contents = files::list(folder).map_err(|error| undeletable(folder, error))?;
        let mut records = Vec::new();
        for file in contents {
            if is_record_of(voyage.as_ref(), &file) {
                records.push(hold(&file)?);
            }
        }
        for record in records {
            record.delete()?;
        }
        // The voyage goes last, so that after a failure it is still listed and can be tried again.
        voyage_file.delete()?;
        files::remove_folder_if_empty(folder);
        Ok(())
    }

    /// The folder of one of the user's voyages. Any other path is refused, and so is a link.
    fn folder_of<'a>(&self, path: &'a Path) -> Result<&'a Path> {
        let is_among_voyages =
            |folder: &&Path| folder.file_name().is_some() && folder.parent() == Some(&self.0);
        let folder = path.parent().filter(is_among_voyages);
        let Some(folder) = folder.filter(|_| path.ends_with(VOYAGE_FILE)) else {
            return Err(undeletable(path, "it is not one of the voyages in your folder"));
        };
        if let Some(link) = [folder, path].into_iter().find(|path| files::is_link(path)) {
            return Err(undeletable(link, "it is a link to somewhere else; remove it by hand"));
        }
        Ok(folder)
    }
}

/// A window in port holds the voyage's file, and one in battle holds that battle's record.
fn hold(path: &Path) -> Result<GuardedFile> {
    let cause = "another window or command has this voyage open; close that first";
    GuardedFile::reopen(path).map_err(|_| undeletable(path, cause))
}

/// Whether a file is the record of one of a voyage's battles. A file that only has such a name is
/// not, if it can be seen to hold something else. `voyage` is `None` if it is damaged.
fn is_record_of(voyage: Option<&Voyage>, file: &Path) -> bool {
    if !is_named_as_a_record(file) || files::is_link(file) || !files::is_file(file) {
        return false;
    }
    let Ok(document) = read_source(file).and_then(Document::parse) else { return true };
    if FileKind::of(&document) != FileKind::Record {
        return false;
    }
    match (voyage, read_record(&document, &mut Warnings::default())) {
        (Some(voyage), Ok(game)) => {
            (0..voyage.battles.len()).any(|stage| voyage.is_battle_of(stage, &game))
        }
        _ => true,
    }
}

fn is_named_as_a_record(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let number = name.strip_prefix("voyage.battle-").and_then(|rest| rest.strip_suffix(".json"));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
}
