//! A map's tilesets and templates, embedded or in files of their own.

use super::cells::Gid;
use super::element::Element;
use super::object::{Object, ObjectFigure, Tileset, beside};
use super::syntax;
use crate::files;
use crate::text::{Diagnostic, Result, Source};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

const MOST_NESTED: usize = 4;

/// A map's tilesets and templates. One that cannot be read is kept as its error, which matters
/// only if the land needs it.
#[derive(Default)]
pub struct Library {
    /// The tilesets, by the first gid of each.
    tilesets: BTreeMap<u32, Result<Rc<Tileset>>>,
    external: BTreeMap<PathBuf, Result<Rc<Tileset>>>,
    templates: BTreeMap<PathBuf, Result<Object>>,
    /// Every other file that the map refers to.
    pub files: Vec<PathBuf>,
    /// How many tilesets are being read, one for the sake of another.
    depth: usize,
}

impl Library {
    pub fn new(source: &Source, map: &Element) -> Result<Self> {
        let mut library = Self::default();
        for element in map.all("tileset") {
            let tileset = match element.attribute("source") {
                Some(name) => library.external(source, element, name),
                None => Ok(Rc::new(library.read_tileset(source, element)?)),
            };
            library.tilesets.insert(element.whole(source, "firstgid")?.unwrap_or(1), tileset);
        }
        Ok(library)
    }

    /// Every picture of every tileset, whether or not the map shows it.
    pub fn pictures(&self) -> impl Iterator<Item = PathBuf> {
        let tilesets = self.tilesets.values().chain(self.external.values()).flatten();
        let pictures = tilesets
            .flat_map(|set| set.tiles.values().map(|tile| &tile.picture).chain([&set.picture]));
        pictures.flatten().map(|picture| picture.path.clone())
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
        let mut object = self.shape(source, element)?;
        if !matches!(object.figure, ObjectFigure::Unknown(_))
            && let Some(gid) = element.whole(source, "gid")?.map(Gid)
        {
            let unclaimed = || {
                ObjectFigure::Unknown(
                    source
                        .diagnose(element.offset, format!("no tileset has tile {}", gid.number())),
                )
            };
            object.figure = self
                .tile(gid)
                .map_or_else(unclaimed, |(tileset, id)| tile_figure(tileset, id, gid));
        }
        if let ObjectFigure::Tile(tileset, id, _) = &object.figure
            && let Some(tile) = tileset.tiles.get(id)
        {
            object.metadata.properties.inherit(&tile.metadata.properties);
            if object.metadata.class.is_empty() {
                object.metadata.class.clone_from(&tile.metadata.class);
            }
        }
        Ok(object)
    }

    /// An object with its template filled in, but not its tile.
    fn shape(&mut self, source: &Source, element: &Element) -> Result<Object> {
        let template =
            element.attribute("template").map(|name| self.template(source, element, name));
        let mut object = Object::read(
            source,
            element,
            template.as_ref().and_then(|template| template.as_ref().ok()),
        )?;
        if let Some(Err(missing)) = template {
            object.figure = ObjectFigure::Unknown(missing);
        }
        Ok(object)
    }

    fn read_tileset(&mut self, source: &Source, element: &Element) -> Result<Tileset> {
        if self.depth == MOST_NESTED {
            return Err(source.diagnose(
                element.offset,
                "tilesets and templates refer to each other too deeply",
            ));
        }
        self.depth += 1;
        let tileset = Tileset::read(source, element, &mut |shape| self.shape(source, shape));
        self.depth -= 1;
        tileset
    }

    fn external(&mut self, source: &Source, at: &Element, name: &str) -> Result<Rc<Tileset>> {
        let path = beside(source, name);
        if !self.external.contains_key(&path) {
            // Its shapes' templates may name it in turn.
            self.external.insert(
                path.clone(),
                Err(source.diagnose(at.offset, format!("the tileset \"{name}\" refers to itself"))),
            );
            let tileset = self
                .open(source, at, name, "tileset")
                .and_then(|(file, root)| self.read_tileset(&file, &root));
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
        if source.folder().is_none() || !files::is_file(&path) {
            return Err(source.diagnose(at.offset, format!("the {kind} \"{name}\" is missing")));
        }
        let file = files::read(&path)?;
        let root = syntax::read(&file, kind)?;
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

fn tile_figure(tileset: &Result<Rc<Tileset>>, id: u32, gid: Gid) -> ObjectFigure {
    tileset
        .clone()
        .map_or_else(ObjectFigure::Unknown, |tileset| ObjectFigure::Tile(tileset, id, gid))
}
