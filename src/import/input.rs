//! The one place that tells a file's format. It goes by the contents, and never by the name.

use super::geo::{GeoFile, GeoLayer, Shapefile};
use super::imported::{ImportOptions, Imported};
use super::picture::Picture;
use super::{archive, atlas, geo, other_formats, tiled};
use crate::geometry::Region;
use crate::text::findings::ImportSetting;
use crate::text::json::{Document, Sequence};
use crate::text::{Diagnostic, Result, Source, Warnings};
use quick_xml::events::Event;
use serde::{Deserialize, Serialize};

/// A file that was given as a map.
pub enum Input {
    /// One of the game's own files. Its keys say whether it is a map, a record or something else.
    Own(Document),
    Foreign(ForeignFile),
}

/// A file that has no metres of its own, and so can be read at any scale.
#[derive(Serialize, Deserialize)]
pub enum ForeignFile {
    Tiled(Source),
    Picture(Picture),
    Geographic(GeoFile),
}

impl Input {
    /// Refuses a format that cannot be read, with its name and a way to convert it.
    pub fn of(source: Source) -> Result<Self> {
        if archive::is_zip(source.bytes()) {
            Self::of_archive(&source)
        } else {
            Self::of_plain_file(source)
        }
    }

    fn of_plain_file(source: Source) -> Result<Self> {
        let label = label_of(&source);
        if Shapefile::is_in(source.bytes()) {
            return Ok(Self::geographic(
                label,
                GeoLayer::Shapes(Shapefile::with_files_beside(&source)),
            ));
        }
        other_formats::refuse_by_signature(&source)?;
        if Picture::is_in(&source) {
            return Ok(Self::Foreign(ForeignFile::Picture(Picture::read(source)?)));
        }
        if source.is_xml() {
            source.require_unicode()?;
            let root = root_name(&source.text);
            other_formats::refuse_by_root(&source, &root)?;
            return Ok(match root.as_str() {
                "kml" | "Document" | "Folder" | "Placemark" => {
                    Self::geographic(label, GeoLayer::of_kml(source)?)
                }
                "osm" => Self::geographic(label, GeoLayer::OsmXml(source)),
                _ => Self::Foreign(ForeignFile::Tiled(source)),
            });
        }
        if GeoLayer::is_json_by_lines(&source.text) {
            return Ok(Self::geographic(label, GeoLayer::GeoJsonLines(Sequence::parse(source)?)));
        }
        let document = Document::parse(source)?;
        other_formats::refuse_by_keys(&document)?;
        Ok(if document.has("layers") && !document.has("size") {
            Self::Foreign(ForeignFile::Tiled(document.source().clone()))
        } else if GeoLayer::is_json(&document) {
            Self::geographic(label, GeoLayer::of_json(document))
        } else {
            Self::Own(document)
        })
    }

    /// An archive may hold one map of any format, or several layers of geographic data.
    fn of_archive(source: &Source) -> Result<Self> {
        let archive::Contents { shapefiles, files } = archive::unpack(source)?;
        let mut layers: Vec<_> = shapefiles.into_iter().map(GeoLayer::Shapes).collect();
        let mut other_names = Vec::new();
        let mut others = Vec::new();
        for file in files {
            let name = file.name.clone();
            match Self::of_plain_file(file)? {
                Self::Foreign(ForeignFile::Geographic(file)) => layers.extend(file.layers),
                other => {
                    other_names.push(name);
                    others.push(other);
                }
            }
        }
        if !layers.is_empty() {
            let file = GeoFile { source: label_of(source), layers, unread: other_names };
            return Ok(Self::Foreign(ForeignFile::Geographic(file)));
        }
        let is_tiled = |other: &Self| matches!(other, Self::Foreign(ForeignFile::Tiled(_)));
        let what = if others.iter().any(is_tiled) {
            "a Tiled map, which needs its tilesets and pictures beside it"
        } else if others.len() == 1 {
            return Ok(others.remove(0));
        } else {
            "several files that might be the map"
        };
        let names = archive::listed(other_names.iter().map(String::as_str));
        let cause =
            format!("the archive holds {what} ({names}); unpack it, and open the map there");
        Err(Diagnostic::in_file(&source.name, cause))
    }

    fn geographic(source: Source, layer: GeoLayer) -> Self {
        let file = GeoFile { source, layers: vec![layer], unread: Vec::new() };
        Self::Foreign(ForeignFile::Geographic(file))
    }
}

/// A file's name and path, without its contents.
fn label_of(source: &Source) -> Source {
    Source { path: source.path.clone(), ..Source::new(&source.name, "") }
}

impl ForeignFile {
    pub fn source(&self) -> &Source {
        match self {
            Self::Tiled(source) => source,
            Self::Picture(picture) => &picture.source,
            Self::Geographic(file) => &file.source,
        }
    }

    /// The settings that mean something for this kind of file.
    pub(super) fn settings(&self) -> &'static [ImportSetting] {
        match self {
            Self::Picture(_) => &[ImportSetting::WaterPixels, ImportSetting::Width],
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
            Self::Picture(picture) => picture.import(options),
            Self::Tiled(source) => tiled::import(source, options, warnings),
            Self::Geographic(file) => geo::import(file, options, real_land, warnings),
        }
    }
}

/// The atlas's land within a frame that is drawn so many units wide.
fn real_land(frame: geo::Extent, width: f32) -> Vec<Region> {
    atlas::Drawing { frame, width, margin: 0.0, grain: 1.0 }.land()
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
