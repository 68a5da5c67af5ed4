//! Finding a sea's file, and charting a voyage on it.

use crate::ai::Level;
use crate::files::{self, user_folder};
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Source, Warnings, names};
use crate::voyage::{Sea, Voyage};
use std::path::{Path, PathBuf};

/// A shipped sea by its name, or else a file.
pub fn sea_document(name: &Path) -> Result<Document> {
    let shipped =
        Sea::SHIPPED.into_iter().find(|(known, _)| names::same(known, &name.to_string_lossy()));
    Document::parse(match shipped {
        Some((name, text)) if !files::is_file(name.as_ref()) => Source::new(name, text),
        _ if !files::exists(name) && name.extension().is_none() => {
            return Err(Diagnostic::new(names::unknown(
                "sea",
                &name.to_string_lossy(),
                Sea::SHIPPED.map(|(known, _)| known),
            )));
        }
        _ => files::read(name)?,
    })
}

/// The shipped seas' names, and then the files in the user's folder of seas.
pub fn list_seas() -> Vec<PathBuf> {
    let listed = user_folder().and_then(|data| files::list(&data.join("seas")).ok());
    let mut own: Vec<_> = listed
        .into_iter()
        .flatten()
        .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")))
        .collect();
    own.sort();
    Sea::SHIPPED.map(|(name, _)| PathBuf::from(name)).into_iter().chain(own).collect()
}

/// A new voyage on a sea, with any problem placed in the sea's file.
pub fn chart_voyage(
    sea: &Document,
    seed: u64,
    difficulty: Level,
    warnings: &mut Warnings,
) -> Result<Voyage> {
    let voyage = Voyage::new(Sea::FORMAT.read(sea, warnings)?, seed, difficulty)
        .map_err(|error| sea.locate(&error))?;
    if let Err(doubts) = voyage.doubts() {
        for doubt in sea.locate(&doubts).each() {
            warnings.add(|| doubt);
        }
    }
    Ok(voyage)
}
