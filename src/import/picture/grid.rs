//! A PNG file as a grid of one size, whatever its own, so that every later step can count in cells.

use super::masks::Mask;
use crate::geometry::raster::{Raster, squares};
use glam::{IVec2, IVec3, IVec4, UVec2};
use image::{DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader};
use serde::{Deserialize, Serialize};
use std::io::Cursor;

/// How many cells lie along a picture's longer side.
pub const CELLS: i32 = 800;
/// The most memory that a picture's pixels may take. A page scanned at 1,000 dots an inch fits.
const MOST_BYTES: u64 = 300 << 20;
/// A picture's longer side may be so many times its shorter.
const MOST_STRETCHED: u32 = 16;
/// A cell is judged by at most so many pixels each way, so that a huge picture is read quickly.
const MOST_SAMPLES: i32 = 6;
/// What is transparent takes a colour that nobody draws a coast in.
const BEHIND: IVec3 = IVec3::new(255, 0, 255);

/// Red, green and blue, each from 0 to 255.
pub type Colours = Raster<IVec3>;

/// How far apart two colours are, in the channel in which they differ most.
pub fn contrast(first: IVec3, second: IVec3) -> i32 {
    (first - second).abs().max_element()
}

/// How sharply the colour changes at each cell.
pub fn sharpness(colours: &Colours) -> Raster<i32> {
    Raster::of(colours.size(), |cell| {
        let across = |way: IVec2| {
            let [before, here, after] = [cell - way, cell, cell + way].map(|cell| colours.at(cell));
            contrast(before.min(here).min(after), before.max(here).max(after))
        };
        across(IVec2::X).max(across(IVec2::Y))
    })
}

pub fn mean_colour(colours: &Colours, cells: impl Iterator<Item = IVec2>) -> IVec3 {
    let sum: IVec4 = cells.map(|cell| colours.at(cell).extend(1)).sum();
    sum.truncate() / sum.w.max(1)
}

/// The cells that are mostly transparent.
pub fn clear_cells(colours: &Colours) -> Mask {
    colours.map(|colour| contrast(colour, BEHIND) < 64)
}

#[derive(Serialize, Deserialize)]
pub struct PictureGrid {
    /// The file's own width and height.
    pub pixels: UVec2,
    /// Red, green and blue, which are multiplied by the opacity that follows them.
    pub cells: Raster<[u8; 4]>,
}

impl PictureGrid {
    /// The error is the cause in words.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: ImageError| {
            format!("this PNG picture cannot be read ({error}); save or export it again")
        };
        let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
        let decoder = reader.into_decoder().map_err(damaged)?;
        let pixels = UVec2::from(decoder.dimensions());
        let size = format!("it is {} by {} pixels", pixels.x, pixels.y);
        if decoder.total_bytes() > MOST_BYTES {
            return Err(format!("{size}, which is too many; scale it down to 4,000 a side"));
        }
        if pixels.max_element() > pixels.min_element().saturating_mul(MOST_STRETCHED) {
            return Err(format!(
                "{size}, which is too narrow; crop it to at most {MOST_STRETCHED} times as long as it is broad"
            ));
        }
        let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        Ok(Self { pixels, cells: resampled(&image) })
    }

    pub fn colours(&self) -> Colours {
        self.cells.map(|cell| {
            let cell = IVec4::from(cell.map(i32::from));
            cell.truncate() + BEHIND * (255 - cell.w) / 255
        })
    }

    /// The cell that holds the middle of a pixel.
    pub fn cell_of(&self, pixel: UVec2) -> IVec2 {
        (2 * pixel.as_ivec2() + 1) * self.cells.size() / (2 * self.pixels.as_ivec2())
    }

    /// How many whole cells a pixel is across, which is 0 for a large picture.
    pub fn cells_per_pixel(&self) -> i32 {
        CELLS / self.pixels.max_element() as i32
    }
}

/// Each cell is the mean of the pixels under it, or of an even spread of them.
fn resampled(image: &DynamicImage) -> Raster<[u8; 4]> {
    let pixels = UVec2::from(image.dimensions()).as_ivec2();
    let size = pixels * CELLS / pixels.max_element();
    Raster::of(size, |cell| {
        let first = cell * pixels / size;
        let end = ((cell + 1) * pixels / size).max(first + 1);
        let samples = (end - first).min(IVec2::splat(MOST_SAMPLES));
        let mut sum = IVec4::ZERO;
        for sample in squares(IVec2::ZERO, samples) {
            let pixel = first + sample * (end - first) / samples;
            let colour =
                IVec4::from(image.get_pixel(pixel.x as u32, pixel.y as u32).0.map(i32::from));
            sum += (colour.truncate() * colour.w / 255).extend(colour.w);
        }
        (sum / samples.element_product()).to_array().map(|channel| channel as u8)
    })
}
