//! Tilesets and templates, embedded or in files of their own.

use super::cells::Gid;
use super::choice::Likeness;
use super::element::{self, Element};
use super::layer::Tag;
use super::object::{Figure, Object};
use crate::content::diagnostic::{Diagnostic, Result};
use crate::content::source::{Source, file_beside};
use crate::geometry::{Bounds, Vec2, vec2};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Picture {
    pub path: PathBuf,
    /// Pixels, as the map declares them.
    pub size: Vec2,
}

#[derive(Debug)]
pub struct Tileset {
    size: Vec2,
    pub offset: Vec2,
    /// The share of a tile object's size that lies before its position.
    pub alignment: Vec2,
    /// Whether its tiles are stretched to the map's cells.
    pub fits_grid: bool,
    pub picture: Option<Picture>,
    margin: f32,
    spacing: f32,
    columns: u32,
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Debug)]
pub struct Tile {
    pub tag: Tag,
    /// Its collision shapes.
    pub shapes: Vec<Object>,
    pub likeness: Likeness,
    pub picture: Option<Picture>,
    /// The pixels of its own picture that it shows. Without a size, that is all of them.
    part: Bounds,
}

/// A map's tilesets and templates. One that cannot be read is kept as its error, which matters
/// only if the land needs it.
#[derive(Default)]
pub struct Library {
    /// By the first gid of each.
    tilesets: BTreeMap<u32, Result<Rc<Tileset>>>,
    external: BTreeMap<PathBuf, Result<Rc<Tileset>>>,
    templates: BTreeMap<PathBuf, Result<Object>>,
    /// Every other file that the map refers to.
    pub files: Vec<PathBuf>,
}

impl Picture {
    pub fn of(source: &Source, owner: &Element) -> Result<Option<Self>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let size = image.pair(source, "width", "height")?;
        Ok(image
            .attribute("source")
            .filter(|name| !name.is_empty())
            .map(|name| Self { path: beside(source, name), size }))
    }
}

impl Tileset {
    fn read(source: &Source, element: &Element) -> Result<Self> {
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
            let shapes =
                shapes.map(|shape| Object::read(source, shape, None)).collect::<Result<_>>()?;
            let (min, size) = (tile.pair(source, "x", "y")?, tile.pair(source, "width", "height")?);
            tiles.insert(
                tile.whole(source, "id")?.unwrap_or(0),
                Tile {
                    likeness: Tag::of(tile).likeness(),
                    tag: Tag::of(tile),
                    shapes,
                    picture: Picture::of(source, tile)?,
                    part: Bounds { min, max: min + size },
                },
            );
        }
        let alignment = element
            .attribute("objectalignment")
            .filter(|&name| name != "unspecified")
            .unwrap_or("bottomleft");
        let share = |start, end| {
            if alignment.contains(start) {
                0.0
            } else if alignment.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        let (size, picture) = (
            element.pair(source, "tilewidth", "tileheight")?.max(Vec2::ONE),
            Picture::of(source, element)?,
        );
        let [margin, spacing] = element.pair(source, "margin", "spacing")?.into();
        let fitting = picture
            .as_ref()
            .map_or(0.0, |picture| (picture.size.x - margin + spacing) / (size.x + spacing));
        Ok(Self {
            offset: element
                .child("tileoffset")
                .map_or(Ok(Vec2::ZERO), |offset| offset.pair(source, "x", "y"))?,
            alignment: vec2(share("left", "right"), share("top", "bottom")),
            fits_grid: element.attribute("tilerendersize") == Some("grid"),
            columns: element.whole(source, "columns")?.unwrap_or(fitting as u32).max(1),
            size,
            picture,
            margin,
            spacing,
            tiles,
        })
    }

    /// Pixels.
    pub fn tile_size(&self, id: u32) -> Vec2 {
        let own = self
            .tiles
            .get(&id)
            .and_then(|tile| Some([tile.part.size(), tile.picture.as_ref()?.size]));
        own.into_iter().flatten().find(|size| size.min_element() >= 1.0).unwrap_or(self.size)
    }

    /// A tile's picture, and its place in it.
    pub fn picture_of(&self, id: u32) -> Option<(&Picture, Bounds)> {
        if let Some(Tile { picture: Some(own), part, .. }) = self.tiles.get(&id) {
            return Some((own, Bounds { min: part.min, max: part.min + self.tile_size(id) }));
        }
        let min = vec2((id % self.columns) as f32, (id / self.columns) as f32)
            * (self.size + self.spacing)
            + self.margin;
        Some((self.picture.as_ref()?, Bounds { min, max: min + self.size }))
    }
}

impl Library {
    pub fn new(source: &Source, map: &Element) -> Result<Self> {
        let mut library = Self::default();
        for element in map.all("tileset") {
            let tileset = match element.attribute("source") {
                Some(name) => library.external(source, element, name),
                None => Ok(Rc::new(Tileset::read(source, element)?)),
            };
            library.tilesets.insert(element.whole(source, "firstgid")?.unwrap_or(1), tileset);
        }
        Ok(library)
    }

    pub fn missing(&self) -> impl Iterator<Item = &Diagnostic> {
        let tilesets = self.external.values().filter_map(|tileset| tileset.as_ref().err());
        tilesets.chain(self.templates.values().filter_map(|template| template.as_ref().err()))
    }

    /// A cell's tileset and its tile's id there, unless no tileset claims it.
    pub fn tile(&self, gid: Gid) -> Option<(&Result<Rc<Tileset>>, u32)> {
        self.tilesets
            .range(..=gid.number())
            .next_back()
            .map(|(first, tileset)| (tileset, gid.number() - first))
    }

    pub fn object(&mut self, source: &Source, element: &Element) -> Result<Object> {
        let template =
            element.attribute("template").map(|name| self.template(source, element, name));
        let mut object = Object::read(
            source,
            element,
            template.as_ref().and_then(|template| template.as_ref().ok()),
        )?;
        if let Some(gid) = element.whole(source, "gid")?.map(Gid) {
            let unclaimed = || {
                Figure::Unknown(
                    source
                        .diagnose(element.offset, format!("no tileset has tile {}", gid.number())),
                )
            };
            object.figure = self
                .tile(gid)
                .map_or_else(unclaimed, |(tileset, id)| tile_figure(tileset, id, gid));
        }
        if let Some(Err(missing)) = template {
            object.figure = Figure::Unknown(missing);
        }
        if let Figure::Tile(tileset, id, _) = &object.figure
            && let Some(tile) = tileset.tiles.get(id)
        {
            object.tag.properties.inherit(&tile.tag.properties);
            if object.tag.class.is_empty() {
                object.tag.class.clone_from(&tile.tag.class);
            }
        }
        Ok(object)
    }

    fn external(&mut self, source: &Source, at: &Element, name: &str) -> Result<Rc<Tileset>> {
        let path = beside(source, name);
        if !self.external.contains_key(&path) {
            let tileset = self
                .open(source, at, name, "tileset")
                .and_then(|(file, root)| Tileset::read(&file, &root));
            self.external.insert(path.clone(), tileset.map(Rc::new));
        }
        self.external[&path].clone()
    }

    fn template(&mut self, source: &Source, at: &Element, name: &str) -> Result<Object> {
        let path = beside(source, name);
        if !self.templates.contains_key(&path) {
            let template = self
                .open(source, at, name, "template")
                .and_then(|(file, root)| self.read_template(&file, &root));
            self.templates.insert(path.clone(), template);
        }
        self.templates[&path].clone()
    }

    fn read_template(&mut self, file: &Source, root: &Element) -> Result<Object> {
        let element = root
            .child("object")
            .ok_or_else(|| file.diagnose(root.offset, "the template has no object"))?;
        if element.attribute("template").is_some() {
            return Err(file.diagnose(element.offset, "a template cannot refer to a template"));
        }
        let mut object = Object::read(file, element, None)?;
        let tileset =
            root.child("tileset").and_then(|tileset| Some((tileset, tileset.attribute("source")?)));
        if let Some(((at, name), gid)) = tileset.zip(element.whole(file, "gid")?.map(Gid)) {
            let id = gid.number().saturating_sub(at.whole(file, "firstgid")?.unwrap_or(1));
            object.figure = tile_figure(&self.external(file, at, name), id, gid);
        }
        Ok(object)
    }

    fn open(
        &mut self,
        source: &Source,
        at: &Element,
        name: &str,
        kind: &str,
    ) -> Result<(Source, Element)> {
        let path = beside(source, name);
        self.files.push(path.clone());
        // Reading a pipe or a device might never end.
        if source.folder.is_none() || !path.is_file() {
            return Err(source.diagnose(at.offset, format!("the {kind} \"{name}\" is missing")));
        }
        let file = Source::read(&path)?;
        let root = element::read(&file, kind)?;
        if root.attribute("source").is_some()
            || root.attribute("type").is_some_and(|found| found != kind)
        {
            return Err(file.diagnose(
                root.offset,
                format!("this is not a {kind}, or only refers to another"),
            ));
        }
        Ok((file, root))
    }
}

fn tile_figure(tileset: &Result<Rc<Tileset>>, id: u32, gid: Gid) -> Figure {
    tileset.clone().map_or_else(Figure::Unknown, |tileset| Figure::Tile(tileset, id, gid))
}

fn beside(source: &Source, name: &str) -> PathBuf {
    file_beside(source.folder.as_deref().unwrap_or("".as_ref()), name)
}
