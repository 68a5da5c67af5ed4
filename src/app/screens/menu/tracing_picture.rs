//! A Tiled or geographic file as a picture, before anything is taken as land.

use crate::app::chance::luck;
use crate::app::theme;
use crate::editor::Original;
use crate::geometry::{Bounds, DistanceField, Vec2, vec2};
use crate::import::Art;
use egui::{Color32, ColorImage, ecolor::Hsva};
use glam::{Affine2, Mat2};
use std::path::PathBuf;

const PIXELS: f32 = 640.0;

/// Its own art where it has any. Other tiles get a colour each, and bare shapes are drawn in ink.
pub fn paint(original: &Original) -> ColorImage {
    let size = original.scenario.map.size;
    let field =
        DistanceField::new(original.scenario.land.coast.rings(), size, size.max_element() / PIXELS);
    let ink = |&distance: &f32| {
        let ground = if distance < 0.0 { theme::OLD_PAPER } else { theme::BRIGHT_PAPER };
        ground.lerp_to_gamma(theme::INK, (1.0 - distance.abs() / field.cell).max(0.0))
    };
    let mut colours: Vec<_> = field.distances.iter().map(ink).collect();
    let cells = |bounds: Bounds| {
        let ([first, last], width) =
            ([bounds.min, bounds.max].map(|at| field.cell_at(at)), field.columns);
        (first / width..=last / width).flat_map(move |row| {
            (first % width..=last % width).map(move |column| row * width + column)
        })
    };
    if let Some(tiled) = &original.tiled {
        let has_art = tiled.art.layers.iter().any(|layer| !layer.is_empty());
        for &(middle, id) in tiled.tiles.iter().filter(|_| !has_art) {
            let colour = Hsva::new(luck(vec2(id as f32, 3.0)), 0.55, 0.6, 1.0).into();
            let tile =
                Bounds { min: middle - tiled.tile_size / 2.0, max: middle + tiled.tile_size / 2.0 };
            cells(tile).for_each(|cell| colours[cell] = colour);
        }
        let open = |path: &PathBuf| Some(Art::open(path)?.decode().ok()?.into_rgba8());
        let pictures: Vec<_> = tiled.art.pictures.iter().map(open).collect();
        for sprite in tiled.art.layers.iter().flatten() {
            let Some(picture) = &pictures[sprite.picture] else { continue };
            let part = sprite
                .part
                .unwrap_or(Bounds::of_size(vec2(picture.width() as f32, picture.height() as f32)));
            let [corner, right, _, below] = sprite.corners;
            let to_share = Affine2::from_mat2_translation(
                Mat2::from_cols(right - corner, below - corner),
                corner,
            )
            .inverse();
            for cell in cells(Bounds::around(sprite.corners)) {
                let share = to_share.transform_point2(field.centre_of(cell));
                let texel = (part.min + share * part.size()).as_uvec2();
                let is_on = share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all();
                if let Some(&image::Rgba([red, green, blue, alpha])) =
                    picture.get_pixel_checked(texel.x, texel.y).filter(|_| is_on)
                {
                    let cover = f32::from(alpha) / 255.0 * sprite.opacity;
                    colours[cell] =
                        colours[cell].lerp_to_gamma(Color32::from_rgb(red, green, blue), cover);
                }
            }
        }
    }
    ColorImage::new([field.columns, field.rows], colours)
}
