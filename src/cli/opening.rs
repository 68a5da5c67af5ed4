//! The arguments of every command that takes a map, for formats that leave something open.

use super::console;
use crate::game::Game;
use crate::import::{Bbox, ImportOptions};
use crate::record;
use crate::text::Result;
use glam::UVec2;
use std::path::Path;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Args {
    /// Exactly the Tiled layers that are land [default: chosen by their names and classes]
    #[arg(long, value_name = "LAYER")]
    solid: Vec<String>,
    /// The width of a Tiled tile [default: as the map says, or 16]
    #[arg(long, value_name = "M", alias = "meters-per-tile")]
    metres_per_tile: Option<f32>,
    /// A Tiled tile that is water, by its global id. Every other tile is then land
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    water_tile: Vec<u32>,
    /// A pixel of a picture that is water, from its top left. So is whatever is like it
    #[arg(long, value_name = "X,Y", value_parser = pixel, conflicts_with = "invert")]
    water: Vec<UVec2>,
    /// The width of a map made from geographic data or a picture [default: 1200]
    #[arg(long, value_name = "M")]
    width: Option<f32>,
    /// Crops geographic data to these edges, in degrees
    #[arg(long, value_name = "W,S,E,N", allow_hyphen_values = true)]
    bbox: Option<Bbox>,
    /// Swaps land and water
    #[arg(long)]
    invert: bool,
}

impl Args {
    pub fn options(&self) -> ImportOptions {
        ImportOptions {
            solid: self.solid.clone(),
            metres_per_tile: self.metres_per_tile,
            width: self.width,
            water_tiles: self.water_tile.clone(),
            water_pixels: self.water.clone(),
            bbox: self.bbox,
            invert: self.invert,
            ..ImportOptions::default()
        }
    }

    pub fn open(&self, map: &Path) -> Result<Game> {
        console::warning(|warnings| record::open(map, &self.options(), warnings))
    }
}

fn pixel(text: &str) -> Result<UVec2, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pixel = text.split_once(',').and_then(|(x, y)| Some(UVec2::new(number(x)?, number(y)?)));
    pixel.ok_or("give whole pixels across and down from the top left, as in 20,150")
}
