//! Opens anything that a map can come from, whatever problems it has as a map.

use super::drafts::{self, DraftWriter, MapDraft, Provenance};
use super::edited_map::EditedMap;
use super::save_target::SaveTarget;
use super::tracing::Tracing;
use super::unread_keys::UnreadKeys;
use crate::files;
use crate::geometry::Vec2;
use crate::import::{ImportOptions, Input, rules_of, warn_of_namesakes};
use crate::map::MapFile;
use crate::record::{self, FileKind};
use crate::rules::Rules;
use crate::text::json::{Document, Node};
use crate::text::{Check, Diagnostic, Result, Source, Warnings, limits};
use std::path::Path;

pub enum OpenedForEditing {
    Map(Box<EditedMap>),
    /// A Tiled map, geographic data or a picture, whose land is to be settled first.
    Foreign(Box<Tracing>),
}

/// A shipped map, or the map of a record, opens as a copy.
pub fn open(
    name: &Path,
    options: ImportOptions,
    warnings: &mut Warnings,
) -> Result<OpenedForEditing> {
    open_beside(MapDraft::folder().as_deref(), name, options, warnings)
}

/// Only a draft in the folder of `drafts` is trusted to say where it is to be saved.
pub(super) fn open_beside(
    drafts: Option<&Path>,
    name: &Path,
    options: ImportOptions,
    warnings: &mut Warnings,
) -> Result<OpenedForEditing> {
    warn_of_namesakes(name, warnings);
    let source = record::read_source(name)?;
    let document = match Input::of(source.clone())? {
        Input::Own(document) => document,
        Input::Foreign(file) => {
            return Ok(OpenedForEditing::Foreign(Box::new(Tracing::of(file, options)?)));
        }
    };
    // A map out of an archive has no path, so it is never saved over the archive.
    let source = Source { path: document.source().path.clone(), ..source };
    let mut edited_map = if FileKind::of(&document) == FileKind::Map {
        open_map(&source, &document, drafts, warnings)?
    } else {
        copy_map_of_record(&document, warnings)?
    };
    if options.invert {
        edited_map.document.step(MapFile::invert).map_err(|error| document.locate(&error))?;
    }
    Ok(OpenedForEditing::Map(Box::new(edited_map)))
}

fn copy_map_of_record(document: &Document, warnings: &mut Warnings) -> Result<EditedMap> {
    let game = record::open_document(document, &ImportOptions::default(), warnings)?;
    let mut map = game.scenario().map.clone();
    if map.colliders_text.is_some() {
        return Ok(EditedMap::of(map, game.scenario().rules.clone()));
    }
    let rules_file = map.colliders.take();
    let mut edited_map = EditedMap::of(map, Rules::shipped());
    if let Some(name) = rules_file {
        let notice = format!(
            "a record does not hold the text of \"{name}\", so this copy has the usual collision rules"
        );
        edited_map.notices.push(Diagnostic::in_file(document.name(), notice));
    }
    Ok(edited_map)
}

/// Opens a map in the game's own format, which may be a draft.
fn open_map(
    source: &Source,
    document: &Document,
    drafts: Option<&Path>,
    warnings: &mut Warnings,
) -> Result<EditedMap> {
    let mut map: MapFile = MapFile::FORMAT.read(document, warnings)?;
    map.check_counts().map_err(|error| document.locate(&error))?;
    let size_check = map.check_size().under("size");
    if size_check.is_err() {
        map.size = map.size.clamp(Vec2::splat(100.0), Vec2::splat(limits::MAP_SIDE));
    }

    let mut edited_map = if let Some(provenance) = Provenance::of(document) {
        resume_draft(map, provenance, source, drafts, warnings)?
    } else {
        open_saved_map(map, source, document, warnings)
    };
    if let Err(error) = size_check {
        edited_map.notices.insert(0, document.locate(&error).because("it is changed to fit"));
        edited_map.saved = None;
    }
    let migrated = MapFile::FORMAT.migrated(document)?;
    let file = migrated.as_deref().map_or(document.root(), Node::root);
    edited_map.unread_keys = UnreadKeys::of(file, edited_map.document.map().clone());
    edited_map.unread_keys.set(drafts::KEY, None);
    Ok(edited_map)
}

/// Opens a map that is no draft, with its collision rules. Saving will replace its file, if it has one.
fn open_saved_map(
    map: MapFile,
    source: &Source,
    document: &Document,
    warnings: &mut Warnings,
) -> EditedMap {
    let mut notices = Vec::new();
    let found = rules_of(&map, source, &|error| document.locate(error), warnings);
    let (rules, rules_file) = found.unwrap_or_else(|error| {
        notices.push(error.because("the usual collision rules stand in for it"));
        (Rules::shipped(), None)
    });
    let mut edited_map = EditedMap::of(map, rules);
    edited_map.notices = notices;
    edited_map.provenance.rules = rules_file.map(|file| file.text);
    let home = source.path.as_ref().filter(|path| !files::is_upload(path));
    edited_map.provenance.home = home.map(|path| SaveTarget {
        has_comments: document.has_comments(),
        ..SaveTarget::of(path, &source.text)
    });
    edited_map
}

fn resume_draft(
    map: MapFile,
    provenance: Provenance,
    source: &Source,
    drafts: Option<&Path>,
    warnings: &mut Warnings,
) -> Result<EditedMap> {
    let rules_file = map
        .colliders_text
        .as_ref()
        .or(provenance.rules.as_ref())
        .map(|text| Source::new(&source.name, text));
    let mut edited_map = EditedMap::of(map, Rules::with_colliders(rules_file.as_ref(), warnings)?);
    edited_map.provenance = provenance;
    if let (Some(folder), Some(drafts)) = (source.folder(), drafts)
        && files::resolve(folder) == files::resolve(drafts)
    {
        edited_map.saved = None;
        edited_map.draft_writer = DraftWriter::at(source.path.clone());
    } else {
        edited_map.provenance.home = None;
    }
    Ok(edited_map)
}
