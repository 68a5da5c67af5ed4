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

/// Samples along each side of a tile.
const DETAIL: f32 = 16.0;

/// A tile's own rectangle, with nothing where it is clear.
pub type Mask = Raster<Option<LandOrWater>>;

pub enum TileLook {
    /// Nothing is known of it.
    Unknown,
    /// Its whole cell is one thing.
    Whole(LandOrWater),
    Drawn(Mask),
}

impl TileLook {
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
    let mut by_picture = BTreeMap::<Option<&Path>, Vec<_>>::new();
    for number in numbers {
        let tile = drawing
            .library
            .tile(Gid(number))
            .and_then(|(set, id)| Some((&**set.as_ref().ok()?, id)));
        let path = tile
            .and_then(|(tileset, id)| tileset.picture_of(id))
            .map(|(picture, _)| &*picture.path);
        by_picture.entry(path).or_default().push((number, tile));
    }
    let mut looks = BTreeMap::new();
    for (path, tiles) in by_picture {
        let image = path.and_then(decode);
        for (number, tile) in tiles {
            let look = |(tileset, id): (&Tileset, u32)| {
                let is_within = |(image, (_, part)): &(&RgbaImage, (_, Bounds))| {
                    part.size().min_element() > 1.0
                        && part.min.cmplt(vec2(image.width() as f32, image.height() as f32)).all()
                };
                let seen = image.as_ref().zip(tileset.picture_of(id)).filter(is_within).map(
                    |(image, (picture, part))| {
                        let detail = part.size() / drawing.grid.cell.min(part.size()) * DETAIL;
                        sample(image, picture, part, detail.min(Vec2::splat(4.0 * DETAIL)))
                    },
                );
                judge(drawing, tileset, id, seen)
            };
            looks.insert(number, tile.map_or(TileLook::Unknown, look));
        }
    }
    looks
}

/// An image layer's, and its size in pixels.
pub fn of_picture(picture: &PictureFile) -> Option<(Mask, Vec2)> {
    let image = decode(&picture.path)?;
    let size = vec2(image.width() as f32, image.height() as f32);
    Some((sample(&image, picture, Bounds::of_size(size), Vec2::splat(512.0)), size))
}

/// Its class and properties, then its terrain, then its picture, then what its files are called.
fn judge(drawing: &Drawing<'_>, tileset: &Tileset, id: u32, seen: Option<Mask>) -> TileLook {
    let corners = tileset.terrain.get(&id);
    let throughout = corners.and_then(|corners| {
        let same = |first: usize| {
            corners[first].filter(|_| (first..8).step_by(2).all(|at| corners[at] == corners[first]))
        };
        same(1).or(same(0)).filter(|&all| corners.iter().flatten().all(|&one| one == all))
    });
    let said = tileset.tiles.get(&id).and_then(|tile| tile.metadata.surface()).or(throughout);
    let shore = corners.filter(|corners| corners.contains(&Some(LandOrWater::Water)));
    match (said, seen, shore) {
        (Some(said), Some(seen), _) => TileLook::Drawn(seen.map(|sample| sample.and(Some(said)))),
        (Some(said), None, _) => TileLook::Whole(said),
        // Its water is not blue, so only its terrain can tell where the shore runs.
        (None, Some(seen), Some(shore)) if seen.count(Some(LandOrWater::Water)) == 0 => {
            let size = seen.size();
            let at = |at: IVec2| {
                seen.get(at)?.and(Some(between(
                    drawing,
                    shore,
                    (at.as_vec2() + 0.5) / size.as_vec2(),
                )))
            };
            TileLook::Drawn(Raster::of(size, at))
        }
        (None, Some(seen), _) => TileLook::Drawn(seen),
        (None, None, Some(shore)) if drawing.grid.shape == CellShape::Square => {
            let at = |at: IVec2| Some(between(drawing, shore, (at.as_vec2() + 0.5) / DETAIL));
            TileLook::Drawn(Raster::of(IVec2::splat(DETAIL as i32), at))
        }
        (None, None, Some(shore)) => TileLook::Whole(between(drawing, shore, Vec2::splat(0.5))),
        (None, None, None) => {
            let file =
                tileset.picture_of(id).and_then(|(picture, _)| picture.path.file_stem()?.to_str());
            let named =
                [file.unwrap_or_default(), &tileset.name].into_iter().find_map(surface_by_name);
            named.or(corners.map(|_| LandOrWater::Land)).map_or(TileLook::Unknown, TileLook::Whole)
        }
    }
}

/// What a terrain makes of a point in the unit square: that of the nearer corners or sides.
fn between(drawing: &Drawing<'_>, corners: &Corners, at: Vec2) -> LandOrWater {
    // A diamond's upper left corner is at its top.
    let is_diamond = drawing.grid.shape != CellShape::Square && !drawing.grid.is_hexagonal();
    let at = if is_diamond { vec2(at.x + at.y - 0.5, at.y - at.x + 0.5) } else { at };
    let places = [
        (0.5, 0.0),
        (1.0, 0.0),
        (1.0, 0.5),
        (1.0, 1.0),
        (0.5, 1.0),
        (0.0, 1.0),
        (0.0, 0.5),
        (0.0, 0.0),
    ];
    let is_used = |place: usize| (place % 2..8).step_by(2).any(|other| corners[other].is_some());
    let pull = |place: usize| {
        let nearness =
            (1.0 - (at - Vec2::from(places[place])).abs()).max(Vec2::ZERO).element_product();
        if corners[place] == Some(LandOrWater::Water) { nearness } else { -nearness }
    };
    if (0..8).filter(|&place| is_used(place)).map(pull).sum::<f32>() > 0.0 {
        LandOrWater::Water
    } else {
        LandOrWater::Land
    }
}

fn decode(path: &Path) -> Option<RgbaImage> {
    Some(Art::open(path)?.decode().ok()?.into_rgba8())
}

/// Each sample is what most of up to sixteen pixels are.
fn sample(image: &RgbaImage, picture: &PictureFile, part: Bounds, detail: Vec2) -> Mask {
    let size = detail.min(part.size()).round().max(Vec2::ONE);
    let step = part.size() / size;
    let across = step.ceil().min(Vec2::splat(4.0));
    let surface = |at: Vec2| {
        let &Rgba([rgb @ .., alpha]) = image.get_pixel_checked(at.x as u32, at.y as u32)?;
        (alpha >= 128 && picture.key != Some(rgb))
            .then(|| if is_watery(rgb) { LandOrWater::Water } else { LandOrWater::Land })
    };
    Raster::of(size.as_ivec2(), |sample| {
        let (mut water, mut land) = (0, 0);
        for pixel in squares(IVec2::ZERO, across.as_ivec2()) {
            match surface(part.min + (sample.as_vec2() + (pixel.as_vec2() + 0.5) / across) * step) {
                Some(LandOrWater::Water) => water += 1,
                Some(LandOrWater::Land) => land += 1,
                None => {}
            }
        }
        (2 * (water + land) >= across.element_product() as i32).then_some(if water >= land {
            LandOrWater::Water
        } else {
            LandOrWater::Land
        })
    })
}
