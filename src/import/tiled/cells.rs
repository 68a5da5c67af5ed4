//! A tile layer's cells, in every encoding and compression.

use super::element::Element;
use crate::geometry::Vec2;
use crate::text::{Checked, Result, Source, ValidationError, ensure, limits};
use glam::{Affine2, IVec2, Mat2};
use std::io::Read;

/// The most cells in all layers together, which are 64 MiB once decompressed.
pub const MOST_CELLS: usize = 16_777_216;

/// The high bits of a [`Gid`]. Only a hexagonal map uses the last.
const FLIPPED_ACROSS: u32 = 0x8000_0000;
const FLIPPED_DOWN: u32 = 0x4000_0000;
const TRANSPOSED: u32 = 0x2000_0000;
const TURNED_120: u32 = 0x1000_0000;

/// A tile's number among all of a map's tilesets, under four bits of flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    pub fn number(self) -> u32 {
        self.0 & !(FLIPPED_ACROSS | FLIPPED_DOWN | TRANSPOSED | TURNED_120)
    }

    pub fn is_transposed(self) -> bool {
        self.0 & TRANSPOSED != 0
    }

    /// On a hexagonal map two of the bits are turns instead. Gives the rest, and degrees clockwise.
    pub fn in_sixths(self) -> (Self, f32) {
        let turns = f32::from(self.is_transposed()) + 2.0 * f32::from(self.0 & TURNED_120 != 0);
        (Self(self.0 & !(TRANSPOSED | TURNED_120)), 60.0 * turns)
    }

    /// The flips, as a map of the unit square onto itself. The diagonal one comes first.
    pub fn flips(self) -> Affine2 {
        let sign = |bit: u32| if self.0 & bit == 0 { 1.0 } else { -1.0 };
        let transpose =
            if self.is_transposed() { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let flip =
            Mat2::from_diagonal(Vec2::new(sign(FLIPPED_ACROSS), sign(FLIPPED_DOWN))) * transpose;
        Affine2::from_mat2_translation(flip, Vec2::splat(0.5) - flip * Vec2::splat(0.5))
    }
}

/// A rectangle of cells, row by row. A finite layer is one chunk.
#[derive(Debug)]
pub struct Chunk {
    pub corner: IVec2,
    pub size: IVec2,
    gids: Vec<u32>,
}

impl Chunk {
    /// The cells that are not empty.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, Gid)> + '_ {
        let place = |index: usize| {
            self.corner + IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
        };
        self.gids
            .iter()
            .enumerate()
            .map(move |(index, &gid)| (place(index), Gid(gid)))
            .filter(|(_, gid)| gid.number() != 0)
    }
}

/// `total` counts the cells of the whole map.
pub fn read(source: &Source, layer: &Element, total: &mut usize) -> Result<Vec<Chunk>> {
    let empty = Element::default();
    let data = layer.child("data").unwrap_or(&empty);
    let mut chunk = |frame: &Element, text: &str| {
        let corner = frame.pair(source, "x", "y")?.as_ivec2();
        let size = frame.pair(source, "width", "height")?.as_ivec2().max(IVec2::ZERO);
        // On a page, `usize` has only 32 bits.
        let count = (size.x as usize).saturating_mul(size.y as usize);
        *total = total.saturating_add(count);
        let gids =
            limits::at_most(*total, MOST_CELLS, "cells").and_then(|()| decode(data, text, count));
        let name = layer.attribute("name").unwrap_or_default();
        let gids = gids
            .map_err(|error| source.diagnose(frame.offset, format!("layer \"{name}\": {error}")))?;
        Ok(Chunk { corner, size, gids })
    };
    match data.child("chunk") {
        Some(_) => data.all("chunk").map(|frame| chunk(frame, &frame.text)).collect(),
        None if data.text.trim().is_empty() => Ok(Vec::new()),
        None => Ok(vec![chunk(layer, &data.text)?]),
    }
}

/// Reads exactly `count` cells. One more is looked for, to tell if there are too many.
fn decode(data: &Element, text: &str, count: usize) -> Checked<Vec<u32>> {
    let gids: Vec<u32> = match data.attribute("encoding").unwrap_or("csv").to_lowercase().as_str() {
        "csv" | "" => {
            let cells =
                text.split(|c: char| c == ',' || c.is_whitespace()).filter(|cell| !cell.is_empty());
            let number = |cell: &str| {
                let digits = cell.trim_matches('"').trim_end_matches(".0");
                digits.parse().map_err(|_| {
                    ValidationError::new(format!("\"{cell:.20}\" is not a tile's number"))
                })
            };
            cells.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        "base64" => {
            let bytes = unpack(data, text, (count + 1) * 4)?;
            let (words, _) = bytes.as_chunks();
            words.iter().map(|&word| u32::from_le_bytes(word)).collect()
        }
        other => return Err(ValidationError::new(format!("unknown encoding \"{other:.20}\""))),
    };
    ensure!(gids.len() <= count, "its data has more cells than the {count} that its size allows");
    ensure!(gids.len() == count, "its data has {} cells, but its size needs {count}", gids.len());
    Ok(gids)
}

/// Gives at most `limit` bytes, however many the data would swell to.
fn unpack(data: &Element, text: &str, limit: usize) -> Checked<Vec<u8>> {
    let damaged = |error: &dyn std::fmt::Display| {
        ValidationError::new(format!("its data is damaged: {error}"))
    };
    let text: String = text.chars().filter(|&c| !c.is_whitespace() && c != '=').collect();
    let packed =
        data_encoding::BASE64_NOPAD.decode(text.as_bytes()).map_err(|error| damaged(&error))?;
    let reader: Box<dyn Read> =
        match data.attribute("compression").unwrap_or_default().to_lowercase().as_str() {
            "" => Box::new(&packed[..]),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..])
                    .map_err(|error| damaged(&error))?,
            ),
            other => {
                return Err(ValidationError::new(format!("unknown compression \"{other:.20}\"")));
            }
        };
    let mut bytes = Vec::new();
    reader.take(limit as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
