//! Matches and voyages on their way out of a browser's storage, and back into it.

use super::guard::GuardedFile;
use super::logbook::{VOYAGE_FILE, VoyagesFolder};
use super::open::{is_voyage, read_source};
use super::voyage::{SavedVoyage, record_beside};
use crate::files;
use crate::text::{Diagnostic, Result, Warnings};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// A voyage brings the record of any battle that it has under way.
pub fn copy_to_downloads(path: &Path) -> Result<()> {
    if is_voyage(path) {
        let saved = SavedVoyage::open(path, &mut Warnings::default())?;
        let voyage = saved.voyage();
        if voyage.under_way().is_some() {
            download(&saved.record_of(voyage.stage()))?;
        }
    }
    download(path)
}

/// Puts an uploaded voyage among the user's own, with the records that came with it, and gives its
/// file there. One that has come in before is left as it has since been played.
pub fn adopt_voyage(upload: &Path) -> Result<PathBuf> {
    SavedVoyage::open(upload, &mut Warnings::default())?;
    // An upload's path is made from the contents of all that came with it.
    let name = format!("opened-{:016x}", xxh3_64(upload.as_os_str().as_encoded_bytes()));
    let folder = VoyagesFolder::of_user()?.0.join(name);
    let adopted = folder.join(VOYAGE_FILE);
    files::make_folder(&folder);
    for path in files::list(&upload.with_file_name("")).into_iter().flatten() {
        if let Some(number) = battle_number(&path) {
            copy_if_missing(&path, &record_beside(&adopted, number))?;
        }
    }
    copy_if_missing(upload, &adopted)?;
    Ok(adopted)
}

/// A browser may have added a count to the name, as in `voyage.battle-3 (1).json`.
fn battle_number(path: &Path) -> Option<u32> {
    let (_, rest) = path.file_name()?.to_str()?.rsplit_once(".battle-")?;
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn download(path: &Path) -> Result<()> {
    let folder =
        files::downloads_folder().ok_or_else(|| Diagnostic::new("this user has no home folder"))?;
    copy_if_missing(path, &folder.join(path.file_name().unwrap_or_default()))
}

fn copy_if_missing(from: &Path, to: &Path) -> Result<()> {
    if files::exists(to) {
        return Ok(());
    }
    GuardedFile::claim(to)?.write(read_source(from)?.bytes())
}
