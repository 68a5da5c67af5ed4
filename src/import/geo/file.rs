//! A geographic file of any format, or several out of one archive.

use super::area_kind::{self, AreaKind};
use super::collector::{Collector, Fault, FeatureTraits, Read};
use super::features::{Features, FilePlace};
use super::shapes::Shapefile;
use super::{geojson, kml, osm};
use crate::import::assets::{Assets, FileFormat};
use crate::import::tiled::{Element, parse_xml};
use crate::text::json::{Document, Sequence};
use crate::text::{Diagnostic, Result, Source, Warnings};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Serialize, Deserialize)]
pub enum GeoLayer {
    GeoJson(Document),
    GeoJsonLines(Sequence),
    Kml(Source, Element),
    OsmXml(Source),
    Overpass(Document),
    Shapes(Shapefile),
}

impl GeoLayer {
    pub fn is_json(document: &Document) -> bool {
        osm::is_overpass(document) || geojson::is_geojson(document)
    }

    pub fn is_json_by_lines(text: &str) -> bool {
        Sequence::first_in(text)
            .is_some_and(|first| first.child("type").or(first.child("geometry")).is_some())
    }

    pub fn of_json(document: Document) -> Self {
        if osm::is_overpass(&document) { Self::Overpass(document) } else { Self::GeoJson(document) }
    }

    pub fn of_kml(source: Source) -> Result<Self> {
        let root = parse_xml(&source)?;
        Ok(Self::Kml(source, root))
    }

    /// What messages call the layer's file.
    fn name(&self) -> &str {
        match self {
            Self::GeoJson(document) | Self::Overpass(document) => document.name(),
            Self::GeoJsonLines(lines) => &lines.source().name,
            Self::Kml(source, _) | Self::OsmXml(source) => &source.name,
            Self::Shapes(shapes) => &shapes.name,
        }
    }

    fn stem(&self) -> String {
        Path::new(self.name()).file_stem().unwrap_or_default().display().to_string()
    }

    fn diagnose(&self, offset: usize, cause: &str) -> Diagnostic {
        match self {
            Self::GeoJson(document) | Self::Overpass(document) => {
                document.source().diagnose(offset, cause)
            }
            Self::GeoJsonLines(lines) => lines.source().diagnose(offset, cause),
            Self::Kml(source, _) | Self::OsmXml(source) => source.diagnose(offset, cause),
            Self::Shapes(shapes) => shapes.diagnose(offset, cause),
        }
    }

    fn read(&self, traits: &FeatureTraits, found: &mut Collector<'_>) -> Read {
        match self {
            Self::GeoJson(document) => geojson::read_document(document.root(), traits, found),
            Self::GeoJsonLines(lines) => {
                for feature in lines.values() {
                    geojson::read(feature, traits, found)?;
                }
                Ok(())
            }
            Self::Kml(_, root) => kml::read(root, traits, found),
            Self::OsmXml(source) => osm::add_ground(osm::read_xml(&source.text)?, found),
            Self::Overpass(document) => osm::add_ground(osm::read_json(document.root())?, found),
            Self::Shapes(shapes) => shapes.read(traits, found),
        }
    }

    fn is_projected(&self) -> bool {
        matches!(self, Self::Shapes(shapes) if shapes.is_projected())
    }
}

#[derive(Serialize, Deserialize)]
pub struct GeoFile {
    /// The name and the path of the file that was opened. Its contents are in the layers.
    pub source: Source,
    pub layers: Vec<GeoLayer>,
    /// The names of an archive's members that might have been layers, and are not geographic data.
    pub unread: Vec<String>,
}

impl GeoFile {
    pub fn diagnose(&self, at: FilePlace, cause: &str) -> Diagnostic {
        self.layers[at.layer].diagnose(at.offset, cause)
    }

    pub fn assets(&self) -> Assets {
        let mut assets = Assets::of(&self.source, FileFormat::ReadOnly);
        for layer in &self.layers {
            if let GeoLayer::Shapes(shapes) = layer {
                assets.files.extend_from_slice(&shapes.companion_paths);
            }
        }
        assets
    }

    pub(super) fn read(&self, warnings: &mut Warnings) -> Result<Features> {
        let locate = |at, cause: &str| self.diagnose(at, cause);
        for name in &self.unread {
            warnings.note(Diagnostic::in_file(name, "it is not geographic data, and is left out"));
        }
        let chosen = self.chosen_layers(warnings);
        let mut found = Collector::new(&locate, warnings);
        // A lone layer in an archive is often called no more than `doc`.
        let outer_name = if self.layers.len() == 1 { self.source.stem() } else { String::new() };
        for &index in &chosen {
            let layer = &self.layers[index];
            let mut traits = FeatureTraits::default().in_layer(&outer_name).in_layer(&layer.stem());
            if chosen.len() > 1
                && traits.kind == AreaKind::Unsaid
                && area_kind::is_land_layer(&layer.stem())
            {
                traits.kind = AreaKind::Land;
            }
            found.layer = index;
            layer
                .read(&traits, &mut found)
                .map_err(|Fault { offset, cause }| layer.diagnose(offset, &cause))?;
            found.end_layer();
        }
        let mut features = found.features;
        if chosen.len() > 1 {
            // One layer's name and frame are not those of the whole.
            features.name = None;
            features.frame = None;
        }
        Ok(features)
    }

    /// The error for a file in which nothing makes land.
    pub(super) fn lack_of_land(&self) -> Diagnostic {
        for layer in &self.layers {
            if let GeoLayer::Kml(_, root) = layer
                && let Some(Fault { offset, cause }) = kml::lack(root)
            {
                return layer.diagnose(offset, &cause);
            }
        }
        let cause =
            "it has no polygon and no coastline to make land of; draw the land as a polygon";
        Diagnostic::in_file(&self.source.name, cause)
    }

    /// Of several layers, those of roads and the like are left out. So are those in degrees, among
    /// more that are projected, or the other way about.
    fn chosen_layers(&self, warnings: &mut Warnings) -> Vec<usize> {
        if self.layers.len() == 1 {
            return vec![0];
        }
        let mut chosen: Vec<_> = (0..self.layers.len()).collect();
        chosen.retain(|&index| !area_kind::is_no_ground_layer(&self.layers[index].stem()));
        let projected = chosen.iter().filter(|&&index| self.layers[index].is_projected()).count();
        let is_projected = 2 * projected > chosen.len();
        chosen.retain(|&index| self.layers[index].is_projected() == is_projected);

        let names = |is_chosen: bool| {
            let layers = self.layers.iter().enumerate();
            let layers = layers.filter(|(index, _)| chosen.contains(index) == is_chosen);
            layers
                .map(|(_, layer)| format!("\"{:.60}\"", layer.stem()))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let read = names(true);
        let note = if chosen.len() == self.layers.len() {
            format!("its layers {read} are read as one map")
        } else {
            let left_out = names(false);
            format!("of its layers, these are read: {read}; and these are left out: {left_out}")
        };
        warnings.note(Diagnostic::in_file(
            &self.source.name,
            format!("{note}; unpack it to open just one"),
        ));
        chosen
    }
}
