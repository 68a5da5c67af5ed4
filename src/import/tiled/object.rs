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
    /// Bytes from the start of the file.
    pub offset: usize,
    pub id: String,
    pub metadata: Metadata,
    /// Pixels.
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
        let number = |name, inherited: fn(&Self) -> f32| {
            Result::<f32>::Ok(
                element.number(source, name)?.or(template.map(inherited)).unwrap_or(0.0),
            )
        };
        let mut metadata = Metadata::of(element);
        if let Some(Metadata { name, class, properties }) =
            template.map(|template| &template.metadata)
        {
            for (own, inherited) in [(&mut metadata.name, name), (&mut metadata.class, class)]
                .into_iter()
                .filter(|(own, _)| own.is_empty())
            {
                own.clone_from(inherited);
            }
            metadata.properties.inherit(properties);
        }
        let own_figure = element
            .children
            .iter()
            .find_map(|child| ObjectFigure::read(source, child))
            .transpose()?;
        Ok(Self {
            offset: element.offset,
            id: element.attribute("id").unwrap_or_default().to_owned(),
            metadata,
            position: element.pair(source, "x", "y")?,
            size: vec2(number("width", |t| t.size.x)?, number("height", |t| t.size.y)?),
            rotation: number("rotation", |t| t.rotation)?,
            visible: element.is_visible(),
            figure: own_figure
                .or(template.map(|template| template.figure.clone()))
                .unwrap_or_default(),
            slant: Mat2::IDENTITY,
        })
    }

    /// As it is shown, on a grid that moves its coordinates so.
    pub fn shown(self, grid: Affine2) -> Self {
        Self { position: grid.transform_point2(self.position), slant: grid.matrix2, ..self }
    }

    /// From its own pixels to its layer's.
    pub fn placing(&self) -> Affine2 {
        let across = Heading::from_degrees(self.rotation).direction().perp();
        Affine2::from_cols(across, across.perp(), self.position)
    }

    /// For a tile object: from its tile's pixels to its own.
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

    /// Its outline or its line, in its own pixels. Empty for what covers no ground.
    pub fn points(&self) -> Vec<Vec2> {
        let mut points = self.unslanted_points();
        if !matches!(self.figure, ObjectFigure::Tile(..)) {
            points.iter_mut().for_each(|at| *at = self.slant * *at);
        }
        points
    }

    /// Whether the object shows a tile.
    pub fn is_sprite(&self) -> bool {
        matches!(self.figure, ObjectFigure::Tile(..))
    }

    pub fn is_slanted(&self) -> bool {
        self.slant != Mat2::IDENTITY
    }

    fn unslanted_points(&self) -> Vec<Vec2> {
        let half = self.size / 2.0;
        let round = |point: &dyn Fn(Vec2) -> Vec2| {
            (0..48_u8)
                .map(|step| {
                    half + point(Heading::from_degrees(f32::from(step) * 7.5 + 3.75).direction())
                })
                .collect()
        };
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
            _ if self.size == Vec2::ZERO => Vec::new(),
            _ if self.size.x * self.size.y == 0.0 => vec![Vec2::ZERO, self.size],
            ObjectFigure::Rectangle => Bounds::of_size(self.size).corners().into(),
            ObjectFigure::Ellipse => round(&|way| way * half),
            ObjectFigure::Capsule => {
                round(&|way| way * half.min_element() + way.signum() * (half - half.min_element()))
            }
        }
    }

    /// Its bounds, in its layer's pixels.
    pub fn bounds(&self) -> Bounds {
        let points = self.points().into_iter().chain([Vec2::ZERO]);
        Bounds::around(points.map(|at| self.placing().transform_point2(at)))
    }

    /// The place that it stands for, in its layer's pixels: a polygon's origin, or else its middle.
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
    fn read(source: &Source, element: &Element) -> Option<Result<Self>> {
        let points = || {
            let point = |pair: &str| {
                let point =
                    pair.split_once(',').and_then(|(x, y)| Some(vec2(pixels(x)?, pixels(y)?)));
                point.ok_or_else(|| {
                    source.diagnose(element.offset, format!("\"{pair:.40}\" is not a point"))
                })
            };
            element
                .attribute("points")
                .unwrap_or_default()
                .split_whitespace()
                .map(point)
                .collect::<Result<_>>()
        };
        Some(match element.name.as_str() {
            "ellipse" => Ok(Self::Ellipse),
            "capsule" => Ok(Self::Capsule),
            "point" => Ok(Self::Point),
            "text" => Ok(Self::Text(element.text.as_str().into())),
            "polygon" => points().map(Self::Polygon),
            "polyline" => points().map(Self::Polyline),
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct PictureFile {
    pub path: PathBuf,
    /// Pixels, as the map declares them.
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
    /// Its collision shapes.
    pub shapes: Vec<Object>,
    pub likeness: Likeness,
    pub picture: Option<PictureFile>,
    /// The pixels of its own picture that it shows. Without a size, that is all of them.
    part: Bounds,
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

impl Tileset {
    /// `shape` reads one of a tile's collision shapes, which may come from a template.
    pub fn read(
        source: &Source,
        element: &Element,
        shape: &mut dyn FnMut(&Element) -> Result<Object>,
    ) -> Result<Self> {
        let size = element.pair(source, "tilewidth", "tileheight")?.max(Vec2::ONE);
        let diamond =
            element.child("grid").filter(|grid| grid.attribute("orientation") == Some("isometric"));
        let diamond = diamond
            .map(|grid| grid.pair(source, "width", "height"))
            .transpose()?
            .map(|cell| cell.max(Vec2::ONE));
        let mut tiles = BTreeMap::new();
        for tile in element.all("tile") {
            let picture = PictureFile::of(source, tile)?;
            // On an isometric grid, shapes are drawn on a diamond at the tile's foot.
            let height = picture.as_ref().map_or(size.y, |own| own.size.y);
            let shown = diamond.map_or(Affine2::IDENTITY, |cell| {
                Affine2::from_translation(Vec2::Y * (height - cell.y)) * grid::slant(cell, 1.0)
            });
            let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
            let shapes =
                shapes.map(|element| Ok(shape(element)?.shown(shown))).collect::<Result<_>>()?;
            let (min, size) = (tile.pair(source, "x", "y")?, tile.pair(source, "width", "height")?);
            tiles.insert(
                tile.whole(source, "id")?.unwrap_or(0),
                Tile {
                    likeness: Metadata::of(tile).likeness(),
                    metadata: Metadata::of(tile),
                    shapes,
                    picture,
                    part: Bounds { min, max: min + size },
                },
            );
        }
        let alignment = element.attribute("objectalignment").filter(|&name| name != "unspecified");
        let share = |name: &str, start, end| {
            if name.contains(start) {
                0.0
            } else if name.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        let picture = PictureFile::of(source, element)?;
        let [margin, spacing] = element.pair(source, "margin", "spacing")?.into();
        let fitting = picture
            .as_ref()
            .map_or(0.0, |picture| (picture.size.x - margin + spacing) / (size.x + spacing));
        Ok(Self {
            name: element.attribute("name").unwrap_or_default().to_owned(),
            terrain: terrain::read(element),
            offset: element
                .child("tileoffset")
                .map_or(Ok(Vec2::ZERO), |offset| offset.pair(source, "x", "y"))?,
            alignment: alignment
                .map(|name| vec2(share(name, "left", "right"), share(name, "top", "bottom"))),
            fits_grid: element.attribute("tilerendersize") == Some("grid"),
            columns: element
                .whole(source, "columns")?
                .filter(|&count| count > 0)
                .unwrap_or(fitting as u32)
                .max(1),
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
    pub fn picture_of(&self, id: u32) -> Option<(&PictureFile, Bounds)> {
        if let Some(Tile { picture: Some(own), part, .. }) = self.tiles.get(&id) {
            return Some((own, Bounds { min: part.min, max: part.min + self.tile_size(id) }));
        }
        let min = vec2((id % self.columns) as f32, (id / self.columns) as f32)
            * (self.size + self.spacing)
            + self.margin;
        Some((self.picture.as_ref()?, Bounds { min, max: min + self.size }))
    }
}

pub fn beside(source: &Source, name: &str) -> PathBuf {
    files::beside(source.folder().unwrap_or("".as_ref()), name)
}
