//! The one place that tells a file's format. It goes by the contents, and never by the name.

use super::imported::{ImportOptions, Imported};
use super::{geo, other_formats, tiled};
use crate::text::findings::ImportSetting;
use crate::text::json::Document;
use crate::text::{Result, Source, Warnings};
use quick_xml::events::Event;

/// A file that was given as a map.
pub enum Input {
    /// One of the game's own files. Its keys say whether it is a map, a record or something else.
    Own(Document),
    Foreign(ForeignFile),
}

/// A file that has no metres of its own, and so can be read at any scale.
pub enum ForeignFile {
    Tiled(Source),
    Geographic(Document),
}

impl Input {
    /// Refuses a format that cannot be read, with its name and a way to convert it.
    pub fn of(source: Source) -> Result<Self> {
        other_formats::refuse_by_signature(&source)?;
        if source.is_xml() {
            return ForeignFile::of_xml(source).map(Self::Foreign);
        }
        let document = Document::parse(source)?;
        Ok(if document.has("layers") && !document.has("size") {
            Self::Foreign(ForeignFile::Tiled(document.source().clone()))
        } else if geo::is_geographic(&document) {
            Self::Foreign(ForeignFile::Geographic(document))
        } else {
            Self::Own(document)
        })
    }
}

impl ForeignFile {
    fn of_xml(source: Source) -> Result<Self> {
        source.require_unicode()?;
        other_formats::refuse_by_root(&source, &root_name(&source.text))?;
        Ok(Self::Tiled(source))
    }

    pub fn source(&self) -> &Source {
        match self {
            Self::Tiled(source) => source,
            Self::Geographic(document) => document.source(),
        }
    }

    /// The settings that mean something for this kind of file.
    pub(super) fn settings(&self) -> &'static [ImportSetting] {
        match self {
            Self::Tiled(_) => &[
                ImportSetting::LandLayers,
                ImportSetting::WaterTiles,
                ImportSetting::MetresPerTile,
            ],
            Self::Geographic(_) => &[ImportSetting::Width, ImportSetting::Frame],
        }
    }

    pub(super) fn import(
        &self,
        options: &ImportOptions,
        warnings: &mut Warnings,
    ) -> Result<Imported> {
        match self {
            Self::Tiled(source) => tiled::import(source, options, warnings),
            Self::Geographic(document) => geo::import(document, options, warnings),
        }
    }
}

/// The name of the outermost element, without its prefix. It is empty if the XML is too damaged.
fn root_name(xml: &str) -> String {
    let mut reader = quick_xml::Reader::from_str(xml);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
            }
            Ok(Event::Eof) | Err(_) => return String::new(),
            Ok(_) => {}
        }
    }
}
