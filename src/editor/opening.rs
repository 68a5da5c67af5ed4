//! Opens anything that a map can come from, whatever problems it has as a map.

use super::drafts::{self, Draft, Drafter, Provenance};
use super::extras::Extras;
use super::home::Home;
use super::tracing::Tracing;
use super::workshop::Workshop;
use crate::files;
use crate::geometry::Vec2;
use crate::import::{ImportOptions, is_foreign, rules_of};
use crate::map::MapFile;
use crate::record::{self, FileKind};
use crate::rules::Rules;
use crate::text::json::Document;
use crate::text::{Check, Diagnostic, Result, Source, Warnings, limits};
use std::path::Path;

pub enum Opened {
    Map(Box<Workshop>),
    /// A Tiled map or geographic data, whose land is to be settled first.
    Foreign(Box<Tracing>),
}

/// A shipped map, or the map of a record, opens as a copy.
pub fn open(name: &Path, options: ImportOptions, warnings: &mut Warnings) -> Result<Opened> {
    open_beside(Draft::folder().as_deref(), name, options, warnings)
}

/// Only a draft in the folder of `drafts` is trusted to say where it is to be saved.
pub(super) fn open_beside(
    drafts: Option<&Path>,
    name: &Path,
    options: ImportOptions,
    warnings: &mut Warnings,
) -> Result<Opened> {
    let source = record::read_source(name)?;
    let document = (!source.is_xml()).then(|| Document::parse(source.clone())).transpose()?;
    let Some(document) = document.filter(|document| !is_foreign(document)) else {
        return Tracing::of(source, options).map(|tracing| Opened::Foreign(Box::new(tracing)));
    };
    let mut workshop = match FileKind::of(&document) {
        FileKind::Map => native(&source, &document, drafts, warnings)?,
        _ => {
            let game = record::open_document(&document, &ImportOptions::default(), warnings)?;
            let map = MapFile { colliders: None, ..game.scenario().map.clone() };
            let (mut workshop, rules) =
                (Workshop::of(map, Rules::shipped()), &game.scenario().map.colliders);
            workshop.notices.extend(rules.iter().map(|rules| {
                Diagnostic::in_file(&source.name, format!("a record does not hold the text of \"{rules}\", so this copy has the usual collision rules"))
            }));
            workshop
        }
    };
    if options.invert {
        workshop.document.step(MapFile::invert).map_err(|error| document.locate(&error))?;
    }
    Ok(Opened::Map(Box::new(workshop)))
}

fn native(
    source: &Source,
    document: &Document,
    drafts: Option<&Path>,
    warnings: &mut Warnings,
) -> Result<Workshop> {
    let (mut map, mut notices): (MapFile, _) =
        (MapFile::FORMAT.read(document, warnings)?, Vec::new());
    map.check_counts().map_err(|error| document.locate(&error))?;
    let is_resized = map
        .check_size()
        .under("size")
        .map_err(|error| notices.push(document.locate(&error).because("it is changed to fit")))
        .is_err();
    if is_resized {
        map.size = map.size.clamp(Vec2::splat(100.0), Vec2::splat(limits::MAP_SIDE));
    }
    let mut draft = Provenance::of(document);
    let (rules, own) = match &draft {
        Some(draft) => {
            let own = draft.rules.as_ref().map(|text| Source::new(&source.name, text));
            (Rules::with_colliders(own.as_ref(), warnings)?, own)
        }
        None => rules_of(&map, source, &|error| document.locate(error), warnings).unwrap_or_else(
            |error| {
                notices.push(error.because("the usual collision rules stand in for it"));
                (Rules::shipped(), None)
            },
        ),
    };
    let mut workshop = Workshop::of(map, rules);
    workshop.notices = notices;
    workshop.saved.take_if(|_| is_resized);
    workshop.extras = Extras::of(document.root(), workshop.document.map().clone());
    workshop.extras.set(drafts::KEY, None);
    let is_ours = source
        .folder()
        .zip(drafts)
        .is_some_and(|(folder, drafts)| files::resolve(folder) == files::resolve(drafts));
    draft.iter_mut().for_each(|draft| _ = draft.home.take_if(|_| !is_ours));
    if draft.is_some() && is_ours {
        (workshop.saved, workshop.drafter) = (None, Drafter::at(source.path.clone()));
    }
    workshop.provenance = draft.unwrap_or_else(|| {
        let mut home = source.path.as_ref().map(|path| Home::of(path, &source.text));
        if let Some(home) = &mut home {
            home.has_comments = document.has_comments();
        }
        Provenance { home, rules: own.map(|own| own.text), lost_keys: Vec::new() }
    });
    Ok(workshop)
}
