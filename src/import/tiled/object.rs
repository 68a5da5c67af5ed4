//! Objects and tilesets. Each holds the other: an object may be a tile, and a tile's shapes are objects.

use super::cells::Gid;
use super::element::{Element, colour, pixels};
use super::grid;
use super::metadata::{Likeness, Metadata};
use super::terrain::{self, Corners};
use crate::files;
use crate::geometry::{Bounds, Heading, Vec2, vec2};
use crate::text::{Diagnostic, Result, Source};
use glam::{Affine2, Mat2};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub struct Object {
    /// Where the object is written, in bytes from the start of the file.
    pub written_at: usize,
    pub id: String,
    pub metadata: Metadata,
    /// The position and the size are in pixels.
    pub position: Vec2,
    pub size: Vec2,
    /// Degrees clockwise about `position`.
    pub rotation: f32,
    pub visible: bool,
    pub figure: ObjectFigure,
    /// What an isometric grid does to its figure, unless that is a tile.
    slant: Mat2,
}

#[derive(Clone, Debug, Default)]
pub enum ObjectFigure {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text(Rc<str>),
    Polygon(Rc<[Vec2]>),
    Polyline(Rc<[Vec2]>),
    Tile(Rc<Tileset>, u32, Gid),
    /// Its template or its tileset could not be read.
    Unknown(Diagnostic),
}

impl Object {
    /// What the element leaves out comes from its template.
    pub fn read(source: &Source, element: &Element, template: Option<&Self>) -> Result<Self> {
        let mut metadata = Metadata::of(element);
        if let Some(template) = template {
            metadata.inherit(&template.metadata);
            if metadata.name.is_empty() {
                metadata.name.clone_from(&template.metadata.name);
            }
        }
        let own_figure =
            element.children.iter().find_map(|child| ObjectFigure::read(source, child));
        let figure = match own_figure {
            Some(own) => own?,
            None => template.map(|template| template.figure.clone()).unwrap_or_default(),
        };
        let usual_size = template.map_or(Vec2::ZERO, |template| template.size);
        let usual_rotation = template.map_or(0.0, |template| template.rotation);
        Ok(Self {
            written_at: element.offset,
            id: element.attribute("id").unwrap_or_default().to_owned(),
            metadata,
            position: element.pair(source, "x", "y")?,
            size: vec2(
                element.number(source, "width")?.unwrap_or(usual_size.x),
                element.number(source, "height")?.unwrap_or(usual_size.y),
            ),
            rotation: element.number(source, "rotation")?.unwrap_or(usual_rotation),
            visible: element.is_visible(),
            figure,
            slant: Mat2::IDENTITY,
        })
    }

    /// The object as it is shown, on a grid that transforms its coordinates so.
    pub fn shown(self, grid: Affine2) -> Self {
        Self { position: grid.transform_point2(self.position), slant: grid.matrix2, ..self }
    }

    /// The transform from the object's own pixels to its layer's.
    pub fn placing(&self) -> Affine2 {
        let across = Heading::from_degrees(self.rotation).direction().perp();
        Affine2::from_cols(across, across.perp(), self.position)
    }

    /// The transform from the pixels of a tile object's tile to the object's own.
    pub fn tile_placing(&self, tileset: &Tileset, id: u32, gid: Gid) -> Affine2 {
        let natural = tileset.tile_size(id);
        let size = if self.size == Vec2::ZERO { natural } else { self.size };
        let usual = vec2(if self.is_slanted() { 0.5 } else { 0.0 }, 1.0);
        let corner = tileset.offset * size / natural - size * tileset.alignment.unwrap_or(usual);
        Affine2::from_translation(corner)
            * Affine2::from_scale(size)
            * gid.flips()
            * Affine2::from_scale(natural.recip())
    }

    /// The object's outline or line, in its own pixels. One that covers no ground has no points.
    pub fn points(&self) -> Vec<Vec2> {
        let points = self.unslanted_points();
        if self.is_sprite() {
            return points;
        }
        points.into_iter().map(|at| self.slant * at).collect()
    }

    /// Whether the object shows a tile.
    pub fn is_sprite(&self) -> bool {
        matches!(self.figure, ObjectFigure::Tile(..))
    }

    pub fn is_slanted(&self) -> bool {
        self.slant != Mat2::IDENTITY
    }

    fn unslanted_points(&self) -> Vec<Vec2> {
        match &self.figure {
            ObjectFigure::Polygon(points) | ObjectFigure::Polyline(points) => points.to_vec(),
            ObjectFigure::Tile(tileset, id, gid) => {
                let placing = self.tile_placing(tileset, *id, *gid);
                Bounds::of_size(tileset.tile_size(*id))
                    .corners()
                    .map(|at| placing.transform_point2(at))
                    .into()
            }
            ObjectFigure::Point | ObjectFigure::Text(_) | ObjectFigure::Unknown(_) => Vec::new(),
            ObjectFigure::Rectangle | ObjectFigure::Ellipse | ObjectFigure::Capsule => {
                self.points_in_box()
            }
        }
    }

    /// The outline of a figure that fills the object's size. With no width or no height, it is a line.
    fn points_in_box(&self) -> Vec<Vec2> {
        if self.size == Vec2::ZERO {
            return Vec::new();
        }
        if self.size.x * self.size.y == 0.0 {
            return vec![Vec2::ZERO, self.size];
        }
        let half = self.size / 2.0;
        let ways =
            (0..48_u8).map(|step| Heading::from_degrees(f32::from(step) * 7.5 + 3.75).direction());
        match self.figure {
            ObjectFigure::Ellipse => ways.map(|way| half + way * half).collect(),
            ObjectFigure::Capsule => {
                let radius = half.min_element();
                ways.map(|way| half + (way * radius + way.signum() * (half - radius))).collect()
            }
            _ => Bounds::of_size(self.size).corners().into(),
        }
    }

    /// The object's bounds, in its layer's pixels.
    pub fn bounds(&self) -> Bounds {
        let points = self.points().into_iter().chain([Vec2::ZERO]);
        Bounds::around(points.map(|at| self.placing().transform_point2(at)))
    }

    /// The place that the object stands for, in its layer's pixels: a polygon's origin, or else its middle.
    pub fn anchor(&self) -> Vec2 {
        let local = match self.figure {
            ObjectFigure::Polygon(_) | ObjectFigure::Polyline(_) | ObjectFigure::Point => {
                Vec2::ZERO
            }
            ObjectFigure::Tile(..) => Bounds::around(self.points()).centre(),
            _ => self.slant * self.size / 2.0,
        };
        self.placing().transform_point2(local)
    }
}

impl ObjectFigure {
    /// The figure that one of an object's children gives it, if any.
    fn read(source: &Source, element: &Element) -> Option<Result<Self>> {
        Some(match element.name.as_str() {
            "ellipse" => Ok(Self::Ellipse),
            "capsule" => Ok(Self::Capsule),
            "point" => Ok(Self::Point),
            "text" => Ok(Self::Text(element.text.as_str().into())),
            "polygon" => read_points(source, element).map(Self::Polygon),
            "polyline" => read_points(source, element).map(Self::Polyline),
            _ => return None,
        })
    }
}

fn read_points(source: &Source, element: &Element) -> Result<Rc<[Vec2]>> {
    let point = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| Some(vec2(pixels(x)?, pixels(y)?)));
        point.ok_or_else(|| {
            source.diagnose(element.offset, format!("\"{pair:.40}\" is not a point"))
        })
    };
    element.attribute("points").unwrap_or_default().split_whitespace().map(point).collect()
}

#[derive(Clone, Debug)]
pub struct PictureFile {
    pub path: PathBuf,
    /// The picture's size in pixels, as the map declares it.
    pub size: Vec2,
    /// The colour that stands for nothing.
    pub key: Option<[u8; 3]>,
}

#[derive(Debug)]
pub struct Tileset {
    pub name: String,
    /// What its terrains say of each tile that is in one.
    pub terrain: BTreeMap<u32, Corners>,
    size: Vec2,
    pub offset: Vec2,
    /// The share of a tile object's size that lies before its position.
    pub alignment: Option<Vec2>,
    /// Whether its tiles are stretched to the map's cells.
    pub fits_grid: bool,
    pub picture: Option<PictureFile>,
    margin: f32,
    spacing: f32,
    columns: u32,
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Debug)]
pub struct Tile {
    pub metadata: Metadata,
    /// Its metadata without the defaults of its class, which is what an object takes from it.
    pub own_metadata: Metadata,
    /// Its collision shapes.
    pub shapes: Vec<Object>,
    pub likeness: Likeness,
    pub picture: Option<PictureFile>,
    /// The pixels of its own picture that it shows. Without a size, that is all of them.
    part: Bounds,
    /// The tile that its animation begins with, which is shown in its place.
    first_frame: Option<u32>,
}

impl PictureFile {
    pub fn of(source: &Source, owner: &Element) -> Result<Option<Self>> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let size = image.pair(source, "width", "height")?;
        Ok(image.attribute("source").filter(|name| !name.is_empty()).map(|name| Self {
            path: beside(source, name),
            size,
            key: image.attribute("trans").and_then(colour),
        }))
    }
}

impl Tile {
    /// `tileset_height` is that of a tile with no picture of its own, and `diamond` is the size of a
    /// cell if the tileset has an isometric grid. Both are in pixels.
    fn read(
        source: &Source,
        element: &Element,
        tileset_height: f32,
        diamond: Option<Vec2>,
        read_shape: &mut dyn FnMut(&Element) -> Result<Object>,
    ) -> Result<Self> {
        let picture = PictureFile::of(source, element)?;
        // On an isometric grid, shapes are drawn on a diamond at the tile's foot.
        let height = picture.as_ref().map_or(tileset_height, |own| own.size.y);
        let shown = diamond.map_or(Affine2::IDENTITY, |cell| {
            Affine2::from_translation(Vec2::Y * (height - cell.y)) * grid::slant(cell, 1.0)
        });
        let mut shapes = Vec::new();
        for shape in element.all("objectgroup").flat_map(|group| group.all("object")) {
            shapes.push(read_shape(shape)?.shown(shown));
        }
        let min = element.pair(source, "x", "y")?;
        let part = Bounds { min, max: min + element.pair(source, "width", "height")? };
        let metadata = Metadata::of(element);
        let own_metadata = metadata.clone();
        let likeness = metadata.likeness();
        let frame = element.child("animation").and_then(|frames| frames.child("frame"));
        let first_frame = frame.and_then(|frame| frame.attribute("tileid")?.parse().ok());
        Ok(Self { likeness, metadata, own_metadata, shapes, picture, part, first_frame })
    }
}

impl Tileset {
    /// `read_shape` reads one of a tile's collision shapes, which may come from a template.
    pub fn read(
        source: &Source,
        element: &Element,
        read_shape: &mut dyn FnMut(&Element) -> Result<Object>,
    ) -> Result<Self> {
        let size = element.pair(source, "tilewidth", "tileheight")?.max(Vec2::ONE);
        let diamond = match element.child("grid") {
            Some(grid) if grid.attribute("orientation") == Some("isometric") => {
                Some(grid.pair(source, "width", "height")?.max(Vec2::ONE))
            }
            _ => None,
        };
        let mut tiles = BTreeMap::new();
        for written in element.all("tile") {
            let tile = Tile::read(source, written, size.y, diamond, read_shape)?;
            tiles.insert(written.whole(source, "id")?.unwrap_or(0), tile);
        }
        let picture = PictureFile::of(source, element)?;
        let [margin, spacing] = element.pair(source, "margin", "spacing")?.into();
        let offset = match element.child("tileoffset") {
            Some(offset) => offset.pair(source, "x", "y")?,
            None => Vec2::ZERO,
        };
        let columns = match (element.whole(source, "columns")?, &picture) {
            (Some(count @ 1..), _) => count,
            (_, Some(picture)) => ((picture.size.x - margin + spacing) / (size.x + spacing)) as u32,
            (_, None) => 1,
        };
        Ok(Self {
            name: element.attribute("name").unwrap_or_default().to_owned(),
            terrain: terrain::read(element),
            offset,
            alignment: element.attribute("objectalignment").and_then(alignment),
            fits_grid: element.attribute("tilerendersize") == Some("grid"),
            columns: columns.max(1),
            size,
            picture,
            margin,
            spacing,
            tiles,
        })
    }

    /// A tile's size in pixels: that of its part of its own picture, or of all that picture, or
    /// else the tileset's usual size.
    pub fn tile_size(&self, id: u32) -> Vec2 {
        let Some(Tile { picture: Some(own), part, .. }) = self.tiles.get(&id) else {
            return self.size;
        };
        [part.size(), own.size]
            .into_iter()
            .find(|size| size.min_element() >= 1.0)
            .unwrap_or(self.size)
    }

    /// A tile's picture, and its place in it.
    pub fn picture_of(&self, id: u32) -> Option<(&PictureFile, Bounds)> {
        let id = self.tiles.get(&id).and_then(|tile| tile.first_frame).unwrap_or(id);
        if let Some(Tile { picture: Some(own), part, .. }) = self.tiles.get(&id) {
            return Some((own, Bounds { min: part.min, max: part.min + self.tile_size(id) }));
        }
        let min = vec2((id % self.columns) as f32, (id / self.columns) as f32)
            * (self.size + self.spacing)
            + self.margin;
        Some((self.picture.as_ref()?, Bounds { min, max: min + self.size }))
    }
}

/// Reads a name such as `bottomleft` as shares of an object's width and height.
fn alignment(name: &str) -> Option<Vec2> {
    let share = |start, end| {
        if name.contains(start) {
            0.0
        } else if name.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    (name != "unspecified").then(|| vec2(share("left", "right"), share("top", "bottom")))
}

/// The path of a file that `source` refers to.
pub fn beside(source: &Source, name: &str) -> PathBuf {
    files::beside(source.folder().unwrap_or("".as_ref()), name)
}
