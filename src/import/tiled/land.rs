//! The ground that the chosen layers cover, as islands.

use super::cells::Gid;
use super::drawing::{Drawing, EXTRAS};
use super::element::{Properties, pixels};
use super::grid::Shape;
use super::layer::Layer;
use super::object::{Figure, Object, Tileset};
use super::tag::Likeness;
use crate::geometry::{Bounds, Region, Vec2, outline};
use crate::map::{Island, MapFile};
use crate::text::{Diagnostic, Result, limits};
use glam::{Affine2, IVec2};
use indexmap::IndexMap;

/// Metres across the wall that an open line becomes.
const WALL: f32 = 4.0;
/// The share of a tile by which a shape may miss its edge by accident.
const HAIRLINE: f32 = 0.06;

/// What a cell or an object adds to the land.
enum Ground<'a> {
    Nothing,
    Whole,
    Shapes(&'a [Object]),
}

/// Rings in metres, counted as they come so that a small file cannot ask for all the memory.
#[derive(Default)]
struct Rings {
    rings: Vec<Vec<Vec2>>,
    points: usize,
}

/// Each with the place in the file of the object that it is, if it is just one.
pub type Islands = Vec<(Island, Option<usize>)>;

pub fn islands(drawing: &Drawing<'_>, chosen: &[Chosen<'_>], map: &MapFile) -> Result<Islands> {
    let mut found = Islands::new();
    let unplaced =
        |kind: Island, regions| kind.shaped(regions).into_iter().map(|island| (island, None));
    // In a file that we wrote, each polygon is one island, and comes back just as it went.
    let is_ours = drawing.root.properties().get(EXTRAS).is_some();
    let mut kinds = IndexMap::<_, (Island, Rings, bool)>::new();
    for &Chosen { layer, marked_only } in chosen {
        let mut gather = |properties: Option<&Properties>,
                          from_tiles,
                          add: &dyn Fn(&mut Rings) -> Result<()>| {
            let kind = kind_of(drawing, layer, properties)?;
            let entry = kinds
                .entry((kind.material.clone(), kind.height.map(f32::to_bits)))
                .or_insert((kind, Rings::default(), false));
            entry.2 |= from_tiles;
            add(&mut entry.1)
        };
        if !layer.chunks().is_empty() {
            gather(None, true, &|rings| rings.add_cells(drawing, layer, marked_only))?;
        }
        let waters: Vec<_> =
            layer.objects().iter().filter(|object| object.tag.class == "water").collect();
        for object in objects(Chosen { layer, marked_only }) {
            let ring = || placed(object, drawing.placing(layer));
            let kind = || kind_of(drawing, layer, Some(&object.tag.properties));
            if is_ours && matches!(object.figure, Figure::Polygon(_)) {
                let is_its_hole =
                    |other: &&Object| other.tag.properties.get("island") == Some(&object.id);
                let holes = waters.iter().copied().filter(is_its_hole);
                let holes = holes.map(|hole| placed(hole, drawing.placing(layer))).collect();
                found.push((Island { outline: ring(), holes, ..kind()? }, Some(object.offset)));
            } else if is_frame(drawing, layer, object) {
                let outside =
                    Region::inside(&Bounds::of_size(drawing.size).corners()).without(&[ring()]);
                found.extend(unplaced(kind()?, outside));
            } else {
                gather(Some(&object.tag.properties), false, &|rings| {
                    rings.add_object(drawing, object, drawing.placing(layer))
                })?;
            }
        }
    }
    for (kind, rings, from_tiles) in kinds.into_values() {
        limits::check_crossings(&rings.rings)
            .map_err(|error| Diagnostic::in_file(&drawing.source.name, error))?;
        let pieces: Vec<_> = rings.rings.into_iter().map(|ring| Region::inside(&ring)).collect();
        let mut regions = Region::merge(&pieces, Bounds::of_size(drawing.size).grown(10.0));
        if !from_tiles {
            fill_interiors(&mut regions, map);
        }
        found.extend(unplaced(kind, regions));
    }
    Ok(found)
}

pub fn gives_any(drawing: &Drawing<'_>, chosen: Chosen<'_>) -> bool {
    let covers = |object: &Object| {
        matches!(object.figure, Figure::Unknown(_)) || !object.points().is_empty()
    };
    objects(chosen).any(covers) || solid_cells(drawing, chosen).next().is_some()
}

pub fn is_only_a_frame(drawing: &Drawing<'_>, chosen: Chosen<'_>) -> bool {
    chosen.layer.chunks().is_empty()
        && objects(chosen).all(|object| is_frame(drawing, chosen.layer, object))
}

pub fn covers_all(drawing: &Drawing<'_>, chosen: Chosen<'_>) -> bool {
    let cells = if drawing.root.is_set("infinite") {
        (drawing.size / drawing.cell_size()).element_product()
    } else {
        drawing.grid.count.as_vec2().element_product()
    };
    solid_cells(drawing, chosen).count() as f32 >= 0.999 * cells
}

fn objects(Chosen { layer, marked_only }: Chosen<'_>) -> impl Iterator<Item = &Object> {
    let has_shapes = |object: &Object| matches!(&object.figure, Figure::Tile(tileset, id, _) if matches!(ground(tileset, *id, true), Ground::Shapes(_)));
    layer.objects().iter().filter(move |object| match object.likeness() {
        Likeness::NotLand | Likeness::Scenery => false,
        Likeness::Unclear => !marked_only || has_shapes(object),
        Likeness::Named | Likeness::Marked => true,
    })
}

fn solid_cells<'a>(
    drawing: &'a Drawing<'_>,
    chosen: Chosen<'a>,
) -> impl Iterator<Item = (IVec2, Gid)> + 'a {
    chosen.layer.chunks().iter().flat_map(|chunk| chunk.cells()).filter(move |&(_, gid)| {
        match drawing.library.tile(gid) {
            Some((Ok(tileset), id)) => {
                !matches!(ground(tileset, id, chosen.marked_only), Ground::Nothing)
            }
            _ => !chosen.marked_only,
        }
    })
}

fn ground(tileset: &Tileset, id: u32, marked_only: bool) -> Ground<'_> {
    let tile = tileset.tiles.get(&id);
    match (
        tile.map_or(Likeness::Unclear, |tile| tile.likeness),
        tile.map_or(&[][..], |tile| &tile.shapes),
    ) {
        (Likeness::NotLand | Likeness::Scenery, _) => Ground::Nothing,
        (_, shapes @ [_, ..]) => Ground::Shapes(shapes),
        (Likeness::Unclear, []) if marked_only => Ground::Nothing,
        (_, []) => Ground::Whole,
    }
}

fn placed(object: &Object, placing: Affine2) -> Vec<Vec2> {
    let placing = placing * object.placing();
    object.points().into_iter().map(|at| placing.transform_point2(at)).collect()
}

fn is_closed(object: &Object) -> bool {
    let Figure::Polyline(points) = &object.figure else { return object.points().len() > 2 };
    let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    points.len() > 3 && points[0].distance(points[points.len() - 1]) <= length * 0.1
}

/// A closed shape that runs round the whole map is its border, with the sea inside.
fn is_frame(drawing: &Drawing<'_>, layer: &Layer, object: &Object) -> bool {
    let ring = placed(object, drawing.placing(layer));
    let Bounds { min, max } = Bounds::around(ring.iter().copied());
    let is_island = layer.tags.iter().chain([&object.tag]).any(|tag| tag.is_island());
    let margin = if is_island { drawing.cell_size() } else { drawing.size * 0.1 };
    let is_wide = min.cmple(margin).all() && max.cmpge(drawing.size - margin).all();
    is_wide
        && is_closed(object)
        && outline::signed_area(&ring).abs() as f32 > 0.6 * drawing.size.element_product()
}

/// An island with no outline yet: its material and height, from the object or else its layers.
fn kind_of(drawing: &Drawing<'_>, layer: &Layer, own: Option<&Properties>) -> Result<Island> {
    let find = |name| {
        own.into_iter()
            .chain(layer.tags.iter().rev().map(|tag| &tag.properties))
            .find_map(|properties| properties.get(name))
    };
    let not_a_number = |text| {
        Diagnostic::in_file(
            &drawing.source.name,
            format!("layer \"{}\": height is \"{text}\", not a number", layer.path()),
        )
    };
    let height =
        find("height").map(|text| pixels(text).ok_or_else(|| not_a_number(text))).transpose()?;
    Ok(Island { material: find("material").map(str::to_owned), height, ..Island::default() })
}

/// People ring an island's shore with boxes and leave its inside unmarked. A ring is land within,
/// unless it holds a ship or the greater part of the sea.
fn fill_interiors(regions: &mut [Region], map: &MapFile) {
    let land: f64 = regions.iter().flat_map(Region::rings).map(outline::signed_area).sum();
    let water = f64::from(map.size.element_product()) - land;
    let has_ship = |hole: &[Vec2]| {
        map.ships.iter().any(|ship| outline::encloses(outline::edges(hole), ship.position))
    };
    for region in regions {
        region.holes.retain(|hole| -outline::signed_area(hole) > water / 2.0 || has_ship(hole));
    }
}

impl Rings {
    fn add(&mut self, drawing: &Drawing<'_>, ring: Vec<Vec2>) -> Result<()> {
        self.points += ring.len();
        limits::at_most(self.points, limits::OUTLINE_POINTS, "outline points")
            .and_then(|()| ring.iter().copied().try_for_each(limits::check_point))
            .map_err(|error| Diagnostic::in_file(&drawing.source.name, error))?;
        self.rings.push(ring);
        Ok(())
    }

    /// `placing` leads from the object's layer to metres.
    fn add_object(
        &mut self,
        drawing: &Drawing<'_>,
        object: &Object,
        placing: Affine2,
    ) -> Result<()> {
        match &object.figure {
            Figure::Unknown(missing) => {
                return Err(missing.clone().because("the land depends on it"));
            }
            Figure::Tile(tileset, id, gid) => {
                if let Ground::Shapes(shapes) = ground(tileset, *id, false) {
                    return self.add_shapes(
                        drawing,
                        shapes,
                        placing * object.placing() * object.tile_placing(tileset, *id, *gid),
                        None,
                    );
                }
            }
            _ => {}
        }
        let points = placed(object, placing);
        if is_closed(object) {
            return self.add(drawing, points);
        }
        points.windows(2).try_for_each(|pair| {
            let along = (pair[1] - pair[0]).normalize_or(Vec2::X) * WALL / 2.0;
            let (start, end, across) = (pair[0] - along, pair[1] + along, along.perp());
            self.add(drawing, vec![start - across, end - across, end + across, start + across])
        })
    }

    /// Shapes are drawn by hand, so in a cell one that all but reaches the edge of its `tile` means to.
    fn add_shapes(
        &mut self,
        drawing: &Drawing<'_>,
        shapes: &[Object],
        placing: Affine2,
        tile: Option<Vec2>,
    ) -> Result<()> {
        for shape in shapes.iter().filter(|shape| shape.likeness() != Likeness::NotLand) {
            match (tile, &shape.figure) {
                (Some(tile), Figure::Rectangle | Figure::Polygon(_)) if is_closed(shape) => {
                    let snapped = |at: Vec2| {
                        let edge = (at / tile).round() * tile;
                        placing.transform_point2(Vec2::select(
                            (at - edge).abs().cmplt(tile * HAIRLINE),
                            edge,
                            at,
                        ))
                    };
                    self.add(
                        drawing,
                        placed(shape, Affine2::IDENTITY).into_iter().map(snapped).collect(),
                    )?;
                }
                _ => self.add_object(drawing, shape, placing)?,
            }
        }
        Ok(())
    }

    /// Whole cells go in as runs along each row.
    fn add_cells(&mut self, drawing: &Drawing<'_>, layer: &Layer, marked_only: bool) -> Result<()> {
        let placing = drawing.placing(layer);
        let mut runs: Vec<(IVec2, i32)> = Vec::new();
        for (cell, gid) in solid_cells(drawing, Chosen { layer, marked_only }) {
            if let Some((tileset, id)) = drawing.library.tile(gid) {
                let tileset = tileset
                    .as_ref()
                    .map_err(|missing| missing.clone().because("the land depends on it"))?;
                if let Ground::Shapes(shapes) = ground(tileset, id, false)
                    && !fills_cell(drawing, tileset, id, shapes)
                {
                    let placing = placing * drawing.cell_placing(cell, tileset, id, gid);
                    self.add_shapes(drawing, shapes, placing, Some(tileset.tile_size(id)))?;
                    continue;
                }
            }
            match runs.last_mut() {
                Some((start, length))
                    if drawing.grid.has_straight_rows() && *start + IVec2::X * *length == cell =>
                {
                    *length += 1
                }
                _ => runs.push((cell, 1)),
            }
        }
        runs.into_iter().try_for_each(|(start, length)| {
            let run = drawing.grid.outline(start, length);
            self.add(drawing, run.into_iter().map(|at| placing.transform_point2(at)).collect())
        })
    }
}

fn fills_cell(drawing: &Drawing<'_>, tileset: &Tileset, id: u32, shapes: &[Object]) -> bool {
    let is_square = |shape: &Object| {
        matches!(shape.figure, Figure::Rectangle)
            && (shape.position, shape.size, shape.rotation) == (Vec2::ZERO, drawing.grid.cell, 0.0)
    };
    tileset.offset == Vec2::ZERO
        && tileset.tile_size(id) == drawing.grid.cell
        && drawing.grid.shape == Shape::Square
        && shapes.iter().any(is_square)
}

/// A layer that gives land: all that is in it, or only the objects and tiles that are marked.
#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub layer: &'a Layer,
    pub marked_only: bool,
}
