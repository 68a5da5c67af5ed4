//! Finding a sea's file, and beginning a voyage on it.

use crate::files::{self, user_folder};
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Source, Warnings, names};
use crate::voyage::{Commission, Sea, Voyage};
use std::path::{Path, PathBuf};

/// Reads a shipped sea by its name, or else a file.
pub fn sea_document(name: &Path) -> Result<Document> {
    let typed = name.to_string_lossy();
    let shipped = Sea::SHIPPED.into_iter().find(|(known, _)| names::same(known, &typed));
    if let Some((known, text)) = shipped
        && !files::is_file(known.as_ref())
    {
        return Document::parse(Source::new(known, text));
    }
    if !files::exists(name) && name.extension().is_none() {
        let known = Sea::SHIPPED.map(|(known, _)| known);
        return Err(Diagnostic::new(names::unknown("sea", &typed, known)));
    }
    Document::parse(files::read(name)?)
}

/// The shipped seas' names, and then the files in the user's folder of seas.
pub fn list_seas() -> Vec<PathBuf> {
    let mut seas: Vec<_> = Sea::SHIPPED.iter().map(|(name, _)| PathBuf::from(name)).collect();
    if let Some(data) = user_folder()
        && let Ok(listed) = files::list(&data.join("seas"))
    {
        let is_json =
            |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let mut own: Vec<_> = listed.filter(is_json).collect();
        own.sort();
        seas.extend(own);
    }
    seas
}

/// A new voyage on a sea, with any problem placed in the sea's file.
pub fn new_voyage(
    sea: &Document,
    commission: &Commission,
    warnings: &mut Warnings,
) -> Result<Voyage> {
    let voyage = Voyage::new(Sea::FORMAT.read(sea, warnings)?, commission)
        .map_err(|error| sea.locate(&error))?;
    if let Err(found) = voyage.sea_warnings() {
        for warning in sea.locate(&found).each() {
            warnings.add(|| warning);
        }
    }
    Ok(voyage)
}
