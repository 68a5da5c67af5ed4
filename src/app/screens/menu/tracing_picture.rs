//! A file of another format as a picture, before anything is taken as land.

use crate::app::chance::random_at;
use crate::app::theme;
use crate::editor::Original;
use crate::geometry::raster::{Raster, squares};
use crate::geometry::{Bounds, DistanceField, Vec2, vec2};
use crate::import::tiled::Overview;
use crate::import::{Art, ForeignFile, Sprite};
use crate::scenario::Scenario;
use egui::{Color32, ColorImage, ecolor::Hsva};
use glam::{Affine2, IVec2, Mat2};
use image::{Rgba, RgbaImage};

/// How many pixels lie along the picture's longer side.
const PIXELS: f32 = 640.0;

/// Paints a file's own art where it has any. Other tiles get a colour each, and bare shapes are
/// drawn in ink.
pub fn paint(original: &Original) -> ColorImage {
    match (&original.file, &original.shapes) {
        (ForeignFile::Picture(picture), _) => on_chequers(picture.preview()),
        (_, Some(shapes)) => paint_shapes(shapes, original.tiled.as_ref()),
        (_, None) => ColorImage::filled([1, 1], theme::BRIGHT_PAPER),
    }
}

/// What is transparent shows squares, as it does in a paint program.
fn on_chequers(picture: &Raster<[u8; 4]>) -> ColorImage {
    const SQUARE_PIXELS: i32 = 14;
    let size = picture.size();
    let mut colours = Vec::new();
    for (pixel, &[red, green, blue, alpha]) in squares(IVec2::ZERO, size).zip(&picture.values) {
        let is_pale = (pixel / SQUARE_PIXELS).element_sum() % 2 == 0;
        let behind = Color32::from_gray(if is_pale { 235 } else { 205 });
        colours.push(behind.blend(Color32::from_rgba_premultiplied(red, green, blue, alpha)));
    }
    ColorImage::new([size.x as usize, size.y as usize], colours)
}

fn paint_shapes(shapes: &Scenario, tiled: Option<&Overview>) -> ColorImage {
    let mut canvas = FileCanvas::with_outlines(shapes);
    if let Some(tiled) = tiled {
        if tiled.art.layers.iter().all(Vec::is_empty) {
            canvas.colour_tiles(tiled);
        } else {
            canvas.paint_art(&tiled.art);
        }
    }
    ColorImage::new([canvas.field.columns, canvas.field.rows], canvas.colours)
}

struct FileCanvas {
    /// The field has one cell for each pixel.
    field: DistanceField,
    colours: Vec<Color32>,
}

impl FileCanvas {
    fn with_outlines(shapes: &Scenario) -> Self {
        let size = shapes.map.size;
        let rings = shapes.land.coast.rings();
        let field = DistanceField::new(rings, size, size.max_element() / PIXELS);
        let ink = |&distance: &f32| {
            let paper = if distance < 0.0 { theme::OLD_PAPER } else { theme::BRIGHT_PAPER };
            paper.lerp_to_gamma(theme::INK, (1.0 - distance.abs() / field.cell).max(0.0))
        };
        Self { colours: field.distances.iter().map(ink).collect(), field }
    }

    /// The indices of the pixels within some bounds on the map.
    fn pixels_in(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let width = self.field.columns;
        let [first, last] = [bounds.min, bounds.max].map(|at| self.field.cell_at(at));
        let rows = first / width..=last / width;
        rows.flat_map(move |row| {
            (first % width..=last % width).map(move |column| row * width + column)
        })
    }

    fn colour_tiles(&mut self, tiled: &Overview) {
        let half = tiled.tile_size / 2.0;
        for &(middle, id) in &tiled.tiles {
            let colour = Hsva::new(random_at(vec2(id as f32, 3.0)), 0.55, 0.6, 1.0).into();
            for pixel in self.pixels_in(Bounds { min: middle - half, max: middle + half }) {
                self.colours[pixel] = colour;
            }
        }
    }

    fn paint_art(&mut self, art: &Art) {
        let pictures: Vec<_> = art.pictures.iter().map(|path| Art::decode(path)).collect();
        for sprite in art.layers.iter().flatten() {
            if let Some(picture) = &pictures[sprite.picture] {
                self.paint_sprite(sprite, picture);
            }
        }
    }

    fn paint_sprite(&mut self, sprite: &Sprite, picture: &RgbaImage) {
        let whole = Bounds::of_size(vec2(picture.width() as f32, picture.height() as f32));
        let part = sprite.part.unwrap_or(whole);
        let [corner, right, _, below] = sprite.corners;
        let sides = Mat2::from_cols(right - corner, below - corner);
        let to_share = Affine2::from_mat2_translation(sides, corner).inverse();
        for pixel in self.pixels_in(Bounds::around(sprite.corners)) {
            let share = to_share.transform_point2(self.field.centre_of(pixel));
            let is_on_sprite = share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all();
            let texel = (part.min + share * part.size()).as_uvec2();
            if is_on_sprite
                && let Some(&Rgba([red, green, blue, alpha])) =
                    picture.get_pixel_checked(texel.x, texel.y)
            {
                let cover = f32::from(alpha) / 255.0 * sprite.opacity;
                let colour = Color32::from_rgb(red, green, blue);
                self.colours[pixel] = self.colours[pixel].lerp_to_gamma(colour, cover);
            }
        }
    }
}
