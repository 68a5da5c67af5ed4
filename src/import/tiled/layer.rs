//! Layers, taken out of their groups.

use super::cells::{self, Chunk};
use super::element::{Element, UNKNOWN_LAYER};
use super::library::Library;
use super::metadata::Metadata;
use super::object::{Object, PictureFile};
use crate::geometry::Vec2;
use crate::text::{Result, Source, limits, names};
use glam::Affine2;
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct Layer {
    /// Where the layer is written, in bytes from the start of the file.
    pub written_at: usize,
    /// The metadata of the layer's groups from the outermost, and then its own.
    pub lineage: Vec<Metadata>,
    /// The layer's offset in pixels, with those of its groups added.
    pub offset: Vec2,
    /// This is 0 if the layer or any of its groups is hidden.
    pub opacity: f32,
    pub content: Content,
}

#[derive(Debug)]
pub enum Content {
    Tiles(Vec<Chunk>),
    Objects(Vec<Object>),
    Image(Option<PictureFile>),
}

impl Layer {
    /// The layer's name after those of its groups: `Scenery/Rocks`.
    pub fn path(&self) -> String {
        self.lineage
            .iter()
            .map(|metadata| metadata.name.as_str())
            .filter(|name| !name.is_empty())
            .collect::<Vec<_>>()
            .join("/")
    }

    /// Whether the layer or one of its groups is drawn over the map, as clouds are.
    pub fn is_overlay(&self) -> bool {
        self.lineage.iter().any(Metadata::is_overlay)
    }

    pub fn objects(&self) -> &[Object] {
        if let Content::Objects(objects) = &self.content { objects } else { &[] }
    }

    /// How many cells have each tile, by its number.
    pub fn tile_counts(&self) -> BTreeMap<u32, usize> {
        let mut counts = BTreeMap::new();
        for (_, gid) in self.chunks().iter().flat_map(Chunk::cells) {
            *counts.entry(gid.number()).or_default() += 1;
        }
        counts
    }

    pub fn chunks(&self) -> &[Chunk] {
        if let Content::Tiles(chunks) = &self.content { chunks } else { &[] }
    }
}

/// Gives every layer, from the bottom up.
pub fn flatten(
    source: &Source,
    map: &Element,
    objects: Affine2,
    library: &mut Library,
) -> Result<Vec<Layer>> {
    let mut reader = LayerReader { source, objects, library, layers: Vec::new(), cells: 0 };
    reader.group(map, &[], Vec2::ZERO, 1.0)?;
    Ok(reader.layers)
}

struct LayerReader<'a> {
    source: &'a Source,
    /// The transform from where objects are written to where they are shown.
    objects: Affine2,
    library: &'a mut Library,
    layers: Vec<Layer>,
    /// How many cells have been read, which is limited.
    cells: usize,
}

impl LayerReader<'_> {
    fn group(
        &mut self,
        group: &Element,
        lineage: &[Metadata],
        offset: Vec2,
        opacity: f32,
    ) -> Result<()> {
        const MOST_LAYERS: usize = 4_096;
        let source = self.source;
        if let Some(unknown) = group.child(UNKNOWN_LAYER) {
            let known = ["tilelayer", "objectgroup", "imagelayer", "group"];
            let written = unknown.attribute("type").unwrap_or_default();
            return Err(
                source.diagnose(unknown.offset, names::unknown("layer type", written, known))
            );
        }
        let is_layer = |child: &&Element| {
            matches!(child.name.as_str(), "group" | "layer" | "objectgroup" | "imagelayer")
        };
        for element in group.children.iter().filter(is_layer) {
            limits::at_most(self.layers.len() + 1, MOST_LAYERS, "layers")
                .map_err(|error| source.diagnose(element.offset, error))?;
            let lineage = [lineage, &[self.library.metadata(element)]].concat();
            let offset = offset + element.pair(source, "offsetx", "offsety")?;
            let opacity = opacity
                * element.number(source, "opacity")?.unwrap_or(1.0)
                * f32::from(element.is_visible());
            let content = match element.name.as_str() {
                "layer" => Content::Tiles(cells::read(source, element, &mut self.cells)?),
                "objectgroup" => {
                    let mut objects = Vec::new();
                    for object in element.all("object") {
                        objects.push(self.library.object(source, object)?.shown(self.objects));
                    }
                    Content::Objects(objects)
                }
                "imagelayer" => Content::Image(self.library.picture(source, element)?),
                _ => {
                    self.group(element, &lineage, offset, opacity)?;
                    continue;
                }
            };
            self.layers.push(Layer {
                written_at: element.offset,
                lineage,
                offset,
                opacity,
                content,
            });
        }
        Ok(())
    }
}
