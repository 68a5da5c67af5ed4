//! The ground that the chosen layers cover, as islands.

use super::cells::Gid;
use super::drawing::Drawing;
use super::element::{Properties, pixels};
use super::grid::CellShape;
use super::layer::Layer;
use super::metadata::Likeness;
use super::object::{Object, ObjectFigure, Tileset};
use crate::geometry::{Bounds, Region, Vec2, outline};
use crate::map::{Island, LAND_MARGIN, MapFile};
use crate::text::{Diagnostic, Result, limits};
use glam::{Affine2, IVec2};
use indexmap::IndexMap;

/// Metres across the wall that an open line becomes.
const WALL: f32 = 4.0;
/// The share of a tile by which a shape may miss its edge by accident.
const HAIRLINE: f32 = 0.06;

/// What a cell or an object adds to the land.
enum TileCover<'a> {
    Nothing,
    Whole,
    Shapes(&'a [Object]),
}

/// A layer that gives land: all that is in it, or only the objects and tiles that are marked.
#[derive(Clone, Copy)]
pub struct ChosenLayer<'a> {
    pub layer: &'a Layer,
    pub marked_only: bool,
}

/// Rings in metres, counted as they come so that a small file cannot ask for all the memory.
#[derive(Default)]
struct LandRings {
    rings: Vec<Vec<Vec2>>,
    points: usize,
}

/// All the land of one material and height, before it is merged.
struct LandGroup {
    /// An island that has the material and the height, but no outline.
    kind: Island,
    rings: LandRings,
    has_cells: bool,
}

/// The groups in the order in which they were met, by their material and the bits of their height.
#[derive(Default)]
struct LandGroups(IndexMap<(Option<String>, Option<u32>), LandGroup>);

/// Islands, each with the byte offset of its object if it was made from just one.
pub type Islands = Vec<(Island, Option<usize>)>;

pub fn without_offsets(islands: Vec<Island>) -> Islands {
    islands.into_iter().map(|island| (island, None)).collect()
}

pub fn islands(
    drawing: &Drawing<'_>,
    chosen: &[ChosenLayer<'_>],
    map: &MapFile,
) -> Result<Islands> {
    let is_exported = drawing.is_exported();
    let mut found = Islands::new();
    let mut groups = LandGroups::default();
    for &chosen in chosen {
        let layer = chosen.layer;
        let placing = drawing.placing(layer);
        if !layer.chunks().is_empty() {
            let group = groups.of_kind(kind_of(drawing, layer, None)?);
            group.has_cells = true;
            group.rings.add_cells(drawing, chosen)?;
        }
        let waters: Vec<_> =
            layer.objects().iter().filter(|object| object.metadata.class == "water").collect();
        for object in objects(chosen) {
            let kind = kind_of(drawing, layer, Some(&object.metadata.properties))?;
            if is_exported && matches!(object.figure, ObjectFigure::Polygon(_)) {
                // In a file that the game wrote, each polygon is one island, and comes back just as it went.
                let own_waters = waters
                    .iter()
                    .filter(|water| water.metadata.properties.get("island") == Some(&object.id));
                let holes = own_waters.map(|water| placed(water, placing)).collect();
                let island = Island { outline: placed(object, placing), holes, ..kind };
                found.push((island, Some(object.written_at)));
            } else if is_border(drawing, layer, object) {
                let whole_map = Region::inside(&Bounds::of_size(drawing.size).corners());
                let outside = whole_map.without(&[placed(object, placing)]);
                found.extend(without_offsets(kind.shaped(outside)));
            } else {
                groups.of_kind(kind).rings.add_object(drawing, object, placing)?;
            }
        }
    }
    for group in groups.0.into_values() {
        found.extend(without_offsets(group.merge(drawing, map)?));
    }
    Ok(found)
}

/// The land of those layers that have objects rather than tiles.
pub fn shapes(drawing: &Drawing<'_>, chosen: &[ChosenLayer<'_>], map: &MapFile) -> Result<Islands> {
    let mut chosen = chosen.to_vec();
    chosen.retain(|chosen| chosen.layer.chunks().is_empty());
    islands(drawing, &chosen, map)
}

impl LandGroups {
    fn of_kind(&mut self, kind: Island) -> &mut LandGroup {
        let key = (kind.material.clone(), kind.height.map(f32::to_bits));
        let empty = LandGroup { kind, rings: LandRings::default(), has_cells: false };
        self.0.entry(key).or_insert(empty)
    }
}

impl LandGroup {
    fn merge(self, drawing: &Drawing<'_>, map: &MapFile) -> Result<Vec<Island>> {
        let rings = self.rings.rings;
        limits::check_crossings(&rings)
            .map_err(|error| Diagnostic::in_file(&drawing.source.name, error))?;
        let pieces: Vec<_> = rings.into_iter().map(|ring| Region::inside(&ring)).collect();
        let mut regions = Region::merge(&pieces, Bounds::of_size(drawing.size).grown(LAND_MARGIN));
        if !self.has_cells {
            fill_interiors(&mut regions, map);
        }
        Ok(self.kind.shaped(regions))
    }
}

/// Whether a layer gives any land at all.
pub fn gives_any(drawing: &Drawing<'_>, chosen: ChosenLayer<'_>) -> bool {
    let covers = |object: &Object| {
        matches!(object.figure, ObjectFigure::Unknown(_)) || !object.points().is_empty()
    };
    objects(chosen).any(covers) || solid_cells(drawing, chosen).next().is_some()
}

pub fn is_only_a_border(drawing: &Drawing<'_>, chosen: ChosenLayer<'_>) -> bool {
    chosen.layer.chunks().is_empty()
        && objects(chosen).all(|object| is_border(drawing, chosen.layer, object))
}

/// Whether a layer's land leaves no gap, to within one cell in a thousand.
pub fn covers_all(drawing: &Drawing<'_>, chosen: ChosenLayer<'_>) -> bool {
    drawing.share(solid_cells(drawing, chosen).count()) >= 0.999
}

/// The objects of a layer that give land.
fn objects(ChosenLayer { layer, marked_only }: ChosenLayer<'_>) -> impl Iterator<Item = &Object> {
    let has_shapes = |object: &Object| match &object.figure {
        ObjectFigure::Tile(tileset, id, _) => {
            matches!(cover_of(tileset, *id, true), TileCover::Shapes(_))
        }
        _ => false,
    };
    layer.objects().iter().filter(move |object| match object.likeness() {
        Likeness::NotLand | Likeness::Scenery => false,
        Likeness::Unclear => !marked_only || has_shapes(object),
        Likeness::Named | Likeness::Marked => true,
    })
}

fn solid_cells<'a>(
    drawing: &'a Drawing<'_>,
    chosen: ChosenLayer<'a>,
) -> impl Iterator<Item = (IVec2, Gid)> + 'a {
    let is_solid = move |gid: Gid| match drawing.library.tile(gid) {
        Some((Ok(tileset), id)) => {
            !matches!(cover_of(tileset, id, chosen.marked_only), TileCover::Nothing)
        }
        _ => !chosen.marked_only,
    };
    let cells = chosen.layer.chunks().iter().flat_map(|chunk| chunk.cells());
    cells.filter(move |&(_, gid)| is_solid(gid))
}

fn cover_of(tileset: &Tileset, id: u32, marked_only: bool) -> TileCover<'_> {
    let Some(tile) = tileset.tiles.get(&id) else {
        return if marked_only { TileCover::Nothing } else { TileCover::Whole };
    };
    if matches!(tile.likeness, Likeness::NotLand | Likeness::Scenery) {
        TileCover::Nothing
    } else if !tile.shapes.is_empty() {
        TileCover::Shapes(&tile.shapes)
    } else if marked_only && tile.likeness == Likeness::Unclear {
        TileCover::Nothing
    } else {
        TileCover::Whole
    }
}

/// An object's points, taken to its layer's pixels and then through `placing`.
fn placed(object: &Object, placing: Affine2) -> Vec<Vec2> {
    let placing = placing * object.placing();
    object.points().into_iter().map(|at| placing.transform_point2(at)).collect()
}

/// A polyline counts as closed if the gap between its ends is at most a tenth of its length.
fn is_closed(object: &Object) -> bool {
    let ObjectFigure::Polyline(points) = &object.figure else { return object.points().len() > 2 };
    let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    points.len() > 3 && points[0].distance(points[points.len() - 1]) <= length * 0.1
}

/// A line that is traced on a tile does not say on which side the land is, so the whole cell is land.
fn is_open_line(shape: &Object) -> bool {
    matches!(shape.figure, ObjectFigure::Polyline(_)) && !is_closed(shape)
}

/// A closed shape that runs round the whole map is its border, with the sea inside.
fn is_border(drawing: &Drawing<'_>, layer: &Layer, object: &Object) -> bool {
    let ring = placed(object, drawing.placing(layer));
    let Bounds { min, max } = Bounds::around(ring.iter().copied());
    let is_island =
        layer.lineage.iter().chain([&object.metadata]).any(|metadata| metadata.is_island());
    let margin = if is_island { drawing.cell_size() } else { drawing.size * 0.1 };
    let is_wide = min.cmple(margin).all() && max.cmpge(drawing.size - margin).all();
    is_wide
        && is_closed(object)
        && outline::signed_area(&ring).abs() as f32 > 0.6 * drawing.size.element_product()
}

/// An island with no outline yet: its material and height, from the object or else its layers.
fn kind_of(drawing: &Drawing<'_>, layer: &Layer, own: Option<&Properties>) -> Result<Island> {
    let find = |name| {
        let inherited = layer.lineage.iter().rev().map(|metadata| &metadata.properties);
        own.into_iter().chain(inherited).find_map(|properties| properties.get(name))
    };
    let parse_height = |text| {
        pixels(text).ok_or_else(|| {
            let cause = format!("layer \"{}\": height is \"{text}\", not a number", layer.path());
            Diagnostic::in_file(&drawing.source.name, cause)
        })
    };
    let height = find("height").map(parse_height).transpose()?;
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

impl LandRings {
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
        if let ObjectFigure::Unknown(missing) = &object.figure {
            return Err(missing.clone().because("the land depends on it"));
        }
        if let ObjectFigure::Tile(tileset, id, gid) = &object.figure
            && let TileCover::Shapes(shapes) = cover_of(tileset, *id, false)
        {
            let placing = placing * object.placing() * object.tile_placing(tileset, *id, *gid);
            for shape in solid_shapes(shapes) {
                self.add_object(drawing, shape, placing)?;
            }
            return Ok(());
        }
        let points = placed(object, placing);
        if is_closed(object) {
            return self.add(drawing, points);
        }
        for pair in points.windows(2) {
            self.add(drawing, wall_between(pair[0], pair[1]))?;
        }
        Ok(())
    }

    /// Adds one of the shapes of a cell's tile. Shapes are drawn by hand, so one that all but
    /// reaches the edge of its tile means to.
    fn add_cell_shape(
        &mut self,
        drawing: &Drawing<'_>,
        shape: &Object,
        placing: Affine2,
        tile_size: Vec2,
    ) -> Result<()> {
        let has_corners =
            matches!(shape.figure, ObjectFigure::Rectangle | ObjectFigure::Polygon(_));
        if !has_corners || !is_closed(shape) {
            return self.add_object(drawing, shape, placing);
        }
        let snapped = |at: Vec2| {
            let edge = (at / tile_size).round() * tile_size;
            let is_near_edge = (at - edge).abs().cmplt(tile_size * HAIRLINE);
            placing.transform_point2(Vec2::select(is_near_edge, edge, at))
        };
        self.add(drawing, placed(shape, Affine2::IDENTITY).into_iter().map(snapped).collect())
    }

    /// Whole cells go in as runs along each row.
    fn add_cells(&mut self, drawing: &Drawing<'_>, chosen: ChosenLayer<'_>) -> Result<()> {
        let placing = drawing.placing(chosen.layer);
        let mut runs: Vec<(IVec2, i32)> = Vec::new();
        for (cell, gid) in solid_cells(drawing, chosen) {
            if let Some((tileset, id)) = drawing.library.tile(gid) {
                let tileset = tileset
                    .as_ref()
                    .map_err(|missing| missing.clone().because("the land depends on it"))?;
                if let TileCover::Shapes(shapes) = cover_of(tileset, id, false)
                    && !fills_cell(drawing, tileset, id, shapes)
                    && !solid_shapes(shapes).any(is_open_line)
                {
                    let placing = placing * drawing.cell_placing(cell, tileset, id, gid);
                    for shape in solid_shapes(shapes) {
                        self.add_cell_shape(drawing, shape, placing, tileset.tile_size(id))?;
                    }
                    continue;
                }
            }
            if drawing.grid.has_straight_rows()
                && let Some((start, length)) = runs.last_mut()
                && *start + IVec2::X * *length == cell
            {
                *length += 1;
            } else {
                runs.push((cell, 1));
            }
        }
        for (start, length) in runs {
            let run = drawing.grid.outline(start, length);
            self.add(drawing, run.into_iter().map(|at| placing.transform_point2(at)).collect())?;
        }
        Ok(())
    }
}

fn solid_shapes(shapes: &[Object]) -> impl Iterator<Item = &Object> {
    shapes.iter().filter(|shape| shape.likeness() != Likeness::NotLand)
}

/// The outline of a wall along one piece of a line. It runs a little past each end, to close the joints.
fn wall_between(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let along = (to - from).normalize_or(Vec2::X) * WALL / 2.0;
    let across = along.perp();
    let (start, end) = (from - along, to + along);
    vec![start - across, end - across, end + across, start + across]
}

/// Whether a tile is just the size of a square cell, and one of its shapes covers all of it.
fn fills_cell(drawing: &Drawing<'_>, tileset: &Tileset, id: u32, shapes: &[Object]) -> bool {
    let covers_cell = |shape: &Object| {
        matches!(shape.figure, ObjectFigure::Rectangle)
            && shape.position == Vec2::ZERO
            && shape.size == drawing.grid.cell
            && shape.rotation == 0.0
    };
    tileset.offset == Vec2::ZERO
        && tileset.tile_size(id) == drawing.grid.cell
        && drawing.grid.shape == CellShape::Square
        && shapes.iter().any(covers_cell)
}
