//! A map's tilesets and templates, embedded or in files of their own.

use super::cells::Gid;
use super::element::Element;
use super::metadata::Metadata;
use super::nearby::NearbyFiles;
use super::object::{Object, ObjectFigure, PictureFile, Tileset, beside};
use super::project::Project;
use super::syntax;
use crate::files;
use crate::text::{Result, Source, Warnings};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

/// How many tilesets may be read at once, each for the sake of a template in the one before.
const MOST_NESTED: usize = 4;

/// A map's tilesets and templates. One that cannot be read is kept as its error, which matters
/// only if the land needs it.
pub struct Library {
    /// The tilesets, by the first gid of each.
    tilesets: BTreeMap<u32, Result<Rc<Tileset>>>,
    external: BTreeMap<PathBuf, Result<Rc<Tileset>>>,
    templates: BTreeMap<PathBuf, Result<Object>>,
    /// The files of the tilesets and the templates.
    files: Vec<PathBuf>,
    nearby: NearbyFiles,
    project: Project,
    /// How many tilesets are being read, one for the sake of another.
    depth: usize,
}

impl Library {
    pub fn new(source: &Source, map: &Element, warnings: &mut Warnings) -> Result<Self> {
        let mut library = Self {
            tilesets: BTreeMap::new(),
            external: BTreeMap::new(),
            templates: BTreeMap::new(),
            files: Vec::new(),
            nearby: NearbyFiles::of(source),
            project: Project::of(source, warnings),
            depth: 0,
        };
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

    /// Every file that went into the map, but for its own and its pictures.
    pub fn other_files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().chain(&self.project.files).cloned()
    }

    /// Tells of the files that could not be read, those that were found elsewhere, and the project.
    pub fn report(&self, map: &Source, warnings: &mut Warnings) {
        let tilesets = self.external.values().filter_map(|tileset| tileset.as_ref().err());
        let templates = self.templates.values().filter_map(|template| template.as_ref().err());
        for missing in tilesets.chain(templates) {
            warnings.add(|| missing.clone());
        }
        self.nearby.report(map, warnings);
        self.project.report(map, warnings);
    }

    /// What a map or a layer says that it is, with the defaults of its class.
    pub fn metadata(&mut self, element: &Element) -> Metadata {
        let mut metadata = Metadata::of(element);
        self.project.add_defaults(&mut metadata, false);
        metadata
    }

    /// An image layer's picture.
    pub fn picture(&mut self, source: &Source, layer: &Element) -> Result<Option<PictureFile>> {
        let mut picture = PictureFile::of(source, layer)?;
        if let Some(picture) = &mut picture {
            self.nearby.find_picture(picture);
        }
        Ok(picture)
    }

    /// A cell's tileset and its tile's id there, unless no tileset claims it.
    pub fn tile(&self, gid: Gid) -> Option<(&Result<Rc<Tileset>>, u32)> {
        self.tilesets
            .range(..=gid.number())
            .next_back()
            .map(|(first, tileset)| (tileset, gid.number() - first))
    }

    /// A cell's tileset and its tile's id there, if that tileset could be read.
    pub fn readable_tile(&self, gid: Gid) -> Option<(&Tileset, u32)> {
        let (tileset, id) = self.tile(gid)?;
        Some((tileset.as_ref().ok()?, id))
    }

    /// Reads an object, with whatever its template, its tile and its class give it.
    pub fn object(&mut self, source: &Source, element: &Element) -> Result<Object> {
        let mut object = self.shape(source, element)?;
        if !matches!(object.figure, ObjectFigure::Unknown(_))
            && let Some(gid) = element.whole(source, "gid")?.map(Gid)
        {
            object.figure = match self.tile(gid) {
                Some((tileset, id)) => tile_figure(tileset, id, gid),
                None => {
                    let cause = format!("no tileset has tile {}", gid.number());
                    ObjectFigure::Unknown(source.diagnose(element.offset, cause))
                }
            };
        }
        if let ObjectFigure::Tile(tileset, id, _) = &object.figure
            && let Some(tile) = tileset.tiles.get(id)
        {
            object.metadata.inherit(&tile.own_metadata);
        }
        self.project.add_defaults(&mut object.metadata, object.rotation != 0.0);
        Ok(object)
    }

    /// An object with its template filled in, but not its tile.
    fn shape(&mut self, source: &Source, element: &Element) -> Result<Object> {
        let Some(name) = element.attribute("template") else {
            return Object::read(source, element, None);
        };
        match self.template(source, element, name) {
            Ok(template) => Object::read(source, element, Some(&template)),
            Err(missing) => {
                let mut object = Object::read(source, element, None)?;
                object.figure = ObjectFigure::Unknown(missing);
                Ok(object)
            }
        }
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
        let mut tileset = tileset?;
        for tile in tileset.tiles.values_mut() {
            self.project.add_defaults(&mut tile.metadata, false);
            tile.likeness = tile.metadata.likeness();
            for shape in &mut tile.shapes {
                self.project.add_defaults(&mut shape.metadata, false);
            }
        }
        let own_pictures = tileset.tiles.values_mut().map(|tile| &mut tile.picture);
        for picture in own_pictures.chain([&mut tileset.picture]).flatten() {
            self.nearby.find_picture(picture);
        }
        Ok(tileset)
    }

    fn external(&mut self, source: &Source, at: &Element, name: &str) -> Result<Rc<Tileset>> {
        let path = beside(source, name);
        if !self.external.contains_key(&path) {
            // The templates of a tileset's shapes may name it in turn, and would find this error.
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
        if let Some(gid) = element.whole(file, "gid")?.map(Gid)
            && let Some(at) = root.child("tileset")
            && let Some(name) = at.attribute("source")
        {
            let id = gid.number().saturating_sub(at.whole(file, "firstgid")?.unwrap_or(1));
            object.figure = tile_figure(&self.external(file, at, name), id, gid);
        }
        Ok(object)
    }

    /// Reads the file of a tileset or a template, which the element `at` refers to.
    fn open(
        &mut self,
        source: &Source,
        at: &Element,
        name: &str,
        kind: &str,
    ) -> Result<(Source, Element)> {
        let path = self.nearby.find(beside(source, name));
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
    match tileset.clone() {
        Ok(tileset) => ObjectFigure::Tile(tileset, id, gid),
        Err(missing) => ObjectFigure::Unknown(missing),
    }
}
