//! The one place that tells a file's format. It goes by the contents, and never by the name.

use super::archive::{self, Unpacked};
use super::geo::{GeoFile, Layer, Shapefile};
use super::imported::{ImportOptions, Imported};
use super::picture::Picture;
use super::{geo, other_formats, tiled};
use crate::text::findings::ImportSetting;
use crate::text::json::{Document, Sequence};
use crate::text::{Diagnostic, Result, Source, Warnings};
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
                vec![Layer::Shapes(Shapefile::with_files_beside(&source))],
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
                    Self::geographic(label, vec![Layer::of_kml(source)?])
                }
                "osm" => Self::geographic(label, vec![Layer::OsmXml(source)]),
                _ => Self::Foreign(ForeignFile::Tiled(source)),
            });
        }
        if Layer::is_json_by_lines(&source.text) {
            return Ok(Self::geographic(
                label,
                vec![Layer::GeoJsonLines(Sequence::parse(source)?)],
            ));
        }
        let document = Document::parse(source)?;
        other_formats::refuse_by_keys(&document)?;
        Ok(if document.has("layers") && !document.has("size") {
            Self::Foreign(ForeignFile::Tiled(document.source().clone()))
        } else if Layer::is_json(&document) {
            Self::geographic(label, vec![Layer::of_json(document)])
        } else {
            Self::Own(document)
        })
    }

    /// An archive may hold one map of any format, or several layers of geographic data.
    fn of_archive(source: &Source) -> Result<Self> {
        let archive::Contents { map, others } = archive::unpack(source)?;
        let mut input = Self::of_unpacked(source, map)?;
        if let Self::Foreign(ForeignFile::Geographic(file)) = &mut input {
            for other in others {
                // A download's JSON is often only about the download.
                let may_be_no_map = other.name.to_lowercase().ends_with(".json");
                match Self::of_plain_file(other) {
                    Ok(Self::Foreign(ForeignFile::Geographic(more))) => {
                        file.layers.extend(more.layers);
                    }
                    Err(error) if !may_be_no_map => return Err(error),
                    _ => {}
                }
            }
        }
        Ok(input)
    }

    fn of_unpacked(source: &Source, map: Unpacked) -> Result<Self> {
        let members = match map {
            Unpacked::Shapefiles(files) => {
                return Ok(Self::geographic(
                    label_of(source),
                    files.into_iter().map(Layer::Shapes).collect(),
                ));
            }
            Unpacked::Files(members) => members,
        };
        let names: Vec<_> = members.iter().map(|member| member.name.clone()).collect();
        let refusal = |what: &str| {
            let names = archive::listed(names.iter().map(String::as_str));
            let cause =
                format!("the archive holds {what} ({names}); unpack it, and open the map there");
            Err(Diagnostic::in_file(&source.name, cause))
        };
        let mut layers = Vec::new();
        for member in members {
            match Self::of_plain_file(member)? {
                Self::Foreign(ForeignFile::Geographic(file)) => layers.extend(file.layers),
                Self::Foreign(ForeignFile::Tiled(_)) => {
                    return refusal("a Tiled map, which needs its tilesets and pictures beside it");
                }
                _ if names.len() > 1 => return refusal("several files that might be the map"),
                only => return Ok(only),
            }
        }
        Ok(Self::geographic(label_of(source), layers))
    }

    fn geographic(source: Source, layers: Vec<Layer>) -> Self {
        Self::Foreign(ForeignFile::Geographic(GeoFile { source, layers }))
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
            Self::Geographic(file) => geo::import(file, options, warnings),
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
