//! Where in each tile there is land and where water, by what is said of it and else by its picture.

use super::cells::Gid;
use super::drawing::Drawing;
use super::grid::CellShape;
use super::metadata::{LandOrWater, surface_by_name};
use super::object::{PictureFile, Tileset};
use super::terrain::Corners;
use crate::geometry::raster::{Raster, squares};
use crate::geometry::{Bounds, Vec2, vec2};
use crate::import::assets::Art;
use glam::IVec2;
use image::{Rgba, RgbaImage};
use std::collections::BTreeMap;
use std::path::Path;

/// How many samples lie along each side of a tile.
const DETAIL: f32 = 16.0;

/// A tile's own rectangle, with nothing where it is clear.
pub type Mask = Raster<Option<LandOrWater>>;

pub enum TileLook {
    /// Nothing is known of the tile.
    Unknown,
    /// The tile's whole cell is one thing.
    Whole(LandOrWater),
    Drawn(Mask),
}

impl TileLook {
    /// Whether more than two thirds of the tile is transparent.
    pub fn is_mostly_clear(&self) -> bool {
        matches!(self, Self::Drawn(mask) if 3 * mask.count(None) > 2 * mask.values.len())
    }

    /// Whether more than an eighth of the tile is this surface.
    pub fn has(&self, surface: LandOrWater) -> bool {
        match self {
            Self::Unknown => false,
            Self::Whole(whole) => *whole == surface,
            Self::Drawn(mask) => 8 * mask.count(Some(surface)) > mask.values.len(),
        }
    }
}

/// Water is blue, from the green of a lagoon to the violet of the deep, and neither grey nor black.
pub fn is_watery([red, green, blue]: [u8; 3]) -> bool {
    let [red, green, blue] = [red, green, blue].map(f32::from);
    let most = green.max(blue);
    most >= 40.0
        && blue >= 0.8 * green
        && most - red >= 0.22 * most
        && red <= green + 0.35 * (blue - green)
}

/// The looks of these tiles, by their numbers. Each picture is opened once, and one at a time.
pub fn looks(drawing: &Drawing<'_>, numbers: impl Iterator<Item = u32>) -> BTreeMap<u32, TileLook> {
    let mut looks = BTreeMap::new();
    let mut by_picture = BTreeMap::<Option<&Path>, Vec<_>>::new();
    for number in numbers {
        let Some((tileset, id)) = drawing.library.readable_tile(Gid(number)) else {
            looks.insert(number, TileLook::Unknown);
            continue;
        };
        let path = tileset.picture_of(id).map(|(picture, _)| picture.path.as_path());
        by_picture.entry(path).or_default().push((number, (tileset, id)));
    }
    for (path, tiles) in by_picture {
        let image = path.and_then(Art::decode);
        for (number, (tileset, id)) in tiles {
            let seen = image.as_ref().and_then(|image| tile_mask(drawing, image, tileset, id));
            looks.insert(number, judge(drawing, tileset, id, seen));
        }
    }
    looks
}

/// The mask of a tile's part of its image, unless that part is a speck or lies outside the image.
fn tile_mask(drawing: &Drawing<'_>, image: &RgbaImage, tileset: &Tileset, id: u32) -> Option<Mask> {
    let (picture, part) = tileset.picture_of(id)?;
    if part.size().min_element() <= 1.0 || !part.min.cmplt(pixel_size(image)).all() {
        return None;
    }
    // A tile that is larger than its cell gets more samples.
    let detail = part.size() / drawing.grid.cell.min(part.size()) * DETAIL;
    Some(mask_of(image, picture, part, detail.min(Vec2::splat(4.0 * DETAIL))))
}

/// The mask of an image layer's picture, and the picture's size in pixels.
pub fn of_picture(picture: &PictureFile) -> Option<(Mask, Vec2)> {
    let image = Art::decode(&picture.path)?;
    let size = pixel_size(&image);
    Some((mask_of(&image, picture, Bounds::of_size(size), Vec2::splat(512.0)), size))
}

fn pixel_size(image: &RgbaImage) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}

/// A tile is judged by its class and properties, then its terrain, then what is `seen` in its
/// picture, and then what its files are called.
fn judge(drawing: &Drawing<'_>, tileset: &Tileset, id: u32, seen: Option<Mask>) -> TileLook {
    let corners = tileset.terrain.get(&id);
    let own_surface = tileset.tiles.get(&id).and_then(|tile| tile.metadata.surface());
    if let Some(said) = own_surface.or(corners.and_then(uniform_surface)) {
        return match seen {
            Some(seen) => TileLook::Drawn(seen.map(|sample| sample.map(|_| said))),
            None => TileLook::Whole(said),
        };
    }
    let shore = corners.filter(|corners| corners.contains(&Some(LandOrWater::Water)));
    let by_terrain =
        |shore, at: IVec2, size: Vec2| terrain_at(drawing, shore, (at.as_vec2() + 0.5) / size);
    match (seen, shore) {
        // The tile's water is not blue, so only its terrain can tell where the shore runs.
        (Some(seen), Some(shore)) if seen.count(Some(LandOrWater::Water)) == 0 => {
            let sample = |at| {
                let is_opaque = seen.get(at).flatten().is_some();
                is_opaque.then(|| by_terrain(shore, at, seen.size().as_vec2()))
            };
            TileLook::Drawn(Raster::of(seen.size(), sample))
        }
        (Some(seen), _) => TileLook::Drawn(seen),
        (None, Some(shore)) if drawing.grid.shape == CellShape::Square => {
            let size = Vec2::splat(DETAIL);
            TileLook::Drawn(Raster::of(size.as_ivec2(), |at| Some(by_terrain(shore, at, size))))
        }
        (None, Some(shore)) => TileLook::Whole(terrain_at(drawing, shore, Vec2::splat(0.5))),
        (None, None) => match surface_by_file_names(tileset, id) {
            Some(named) => TileLook::Whole(named),
            None if corners.is_some() => TileLook::Whole(LandOrWater::Land),
            None => TileLook::Unknown,
        },
    }
}

/// What a tile is throughout, if its terrain has that at all four corners or all four sides, and
/// nothing else anywhere.
fn uniform_surface(corners: &Corners) -> Option<LandOrWater> {
    let surface = corners.iter().flatten().copied().next()?;
    let are_all_known = |first: usize| corners[first..].iter().step_by(2).all(Option::is_some);
    let is_unmixed = corners.iter().flatten().all(|&other| other == surface);
    (is_unmixed && (are_all_known(0) || are_all_known(1))).then_some(surface)
}

/// What the name of a tile's picture, or else of its tileset, says that it is.
fn surface_by_file_names(tileset: &Tileset, id: u32) -> Option<LandOrWater> {
    let file = tileset.picture_of(id).and_then(|(picture, _)| picture.path.file_stem()?.to_str());
    file.and_then(surface_by_name).or_else(|| surface_by_name(&tileset.name))
}

/// What a terrain makes of a point in the unit square, which goes by the nearer corners or sides.
fn terrain_at(drawing: &Drawing<'_>, corners: &Corners, at: Vec2) -> LandOrWater {
    /// Where in the unit square each of the [`Corners`] lies.
    const PLACES: [Vec2; 8] = [
        vec2(0.5, 0.0),
        vec2(1.0, 0.0),
        vec2(1.0, 0.5),
        vec2(1.0, 1.0),
        vec2(0.5, 1.0),
        vec2(0.0, 1.0),
        vec2(0.0, 0.5),
        vec2(0.0, 0.0),
    ];
    // A diamond's upper left corner is at its top.
    let is_diamond = drawing.grid.shape != CellShape::Square && !drawing.grid.is_hexagonal();
    let at = if is_diamond { vec2(at.x + at.y - 0.5, at.y - at.x + 0.5) } else { at };
    // A terrain may use only the corners, or only the sides.
    let is_used = |place: usize| (place % 2..8).step_by(2).any(|other| corners[other].is_some());
    let wetness = |place: usize| {
        let nearness = (1.0 - (at - PLACES[place]).abs()).max(Vec2::ZERO).element_product();
        if corners[place] == Some(LandOrWater::Water) { nearness } else { -nearness }
    };
    let total: f32 = (0..8).filter(|&place| is_used(place)).map(wetness).sum();
    if total > 0.0 { LandOrWater::Water } else { LandOrWater::Land }
}

/// The mask of a part of an image, with at most `detail` samples each way. Each sample is what most
/// of up to sixteen pixels are.
fn mask_of(image: &RgbaImage, picture: &PictureFile, part: Bounds, detail: Vec2) -> Mask {
    let size = detail.min(part.size()).round().max(Vec2::ONE);
    let step = part.size() / size;
    let across = step.ceil().min(Vec2::splat(4.0));
    let surface = |at: Vec2| {
        let &Rgba([rgb @ .., alpha]) = image.get_pixel_checked(at.x as u32, at.y as u32)?;
        if alpha < 128 || picture.key == Some(rgb) {
            return None;
        }
        Some(if is_watery(rgb) { LandOrWater::Water } else { LandOrWater::Land })
    };
    Raster::of(size.as_ivec2(), |sample| {
        let mut water = 0;
        let mut land = 0;
        for pixel in squares(IVec2::ZERO, across.as_ivec2()) {
            match surface(part.min + (sample.as_vec2() + (pixel.as_vec2() + 0.5) / across) * step) {
                Some(LandOrWater::Water) => water += 1,
                Some(LandOrWater::Land) => land += 1,
                None => {}
            }
        }
        let is_opaque = 2 * (water + land) >= across.element_product() as i32;
        let most = if water >= land { LandOrWater::Water } else { LandOrWater::Land };
        is_opaque.then_some(most)
    })
}
