//! The arguments of every command that takes a map, for formats that leave something open.

use super::console;
use crate::game::Game;
use crate::import::{Bbox, ImportOptions};
use crate::record;
use crate::text::Result;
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
    /// The width of a map made from geographic data [default: 1200]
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
            bbox: self.bbox,
            invert: self.invert,
            ..ImportOptions::default()
        }
    }

    pub fn open(&self, map: &Path) -> Result<Game> {
        console::warning(|warnings| record::open(map, &self.options(), warnings))
    }
}
