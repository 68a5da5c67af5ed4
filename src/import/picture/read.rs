//! From a PNG picture to a map, all of it at one scale.

use super::grid::{Colours, PictureGrid};
use super::masks::{Mask, blurred};
use super::ruling;
use super::water::{self, WaterGuess};
use crate::geometry::raster::{Raster, squares};
use crate::geometry::{Bounds, Region, outline};
use crate::import::assets::{Assets, FileFormat};
use crate::import::imported::{
    Enlarge, ImportOptions, Imported, LandNote, USUAL_WIDTH, check_width,
};
use crate::map::MapFile;
use crate::text::findings::{ImportFinding, LandRemedy, MapScale};
use crate::text::{Diagnostic, Result, Source, limits};
use glam::{IVec2, UVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Whatever else is found, there is water for so many cells round a pixel that was named as water.
const NAMED_REACH: i32 = 6;
/// Land runs on for so many cells past the map's edge, so that no shore is drawn along that.
const OVERHANG: i32 = 4;
/// A coast may stray by so many cells from the picture's, which saves most of its points.
const COAST_SLACK: f32 = 0.8;

#[derive(Serialize, Deserialize)]
pub struct Picture {
    pub source: Source,
    grid: PictureGrid,
    /// The colours without their frame, their grid and their grain.
    colours: Colours,
    has_frame: bool,
}

impl Picture {
    pub fn is_in(source: &Source) -> bool {
        source.bytes().starts_with(b"\x89PNG")
    }

    pub fn read(source: Source) -> Result<Self> {
        let grid = PictureGrid::decode(source.bytes())
            .map_err(|cause| Diagnostic::in_file(&source.name, cause))?;
        let whole = grid.colours();
        let unframed = ruling::unframed(&whole);
        let colours = blurred(&ruling::unruled(unframed.as_ref().unwrap_or(&whole)), 1);
        Ok(Self { source, grid, colours, has_frame: unframed.is_some() })
    }

    /// The picture at a size to be shown. Its colours are multiplied by their opacity.
    pub fn preview(&self) -> &Raster<[u8; 4]> {
        &self.grid.cells
    }

    /// The pixel at a place, which is in shares of the picture's width and height.
    pub fn pixel_at(&self, place: Vec2) -> UVec2 {
        (place * self.grid.pixels.as_vec2()).as_uvec2().min(self.grid.pixels - 1)
    }

    /// The width in metres at which a part of the picture is the usual size, if the whole is not too
    /// large at that. The part is in shares of its width and height.
    pub fn width_to_fill(&self, part: Bounds) -> Option<f32> {
        let width = (USUAL_WIDTH / part.size().max_element()).round();
        (check_width(width).is_ok() && self.map_size(width).is_ok()).then_some(width)
    }

    pub fn import(&self, options: &ImportOptions) -> Result<Imported> {
        let width = options.width.unwrap_or(USUAL_WIDTH);
        check_width(width)?;
        let size = self.map_size(width)?;
        let named = self.cells_of(&options.water_pixels)?;
        let water = water::find(&self.colours, &named)
            .ok_or_else(|| self.diagnose(ImportFinding::UnclearPicture))?;
        let mut land = water.cells.inverted().rounded(2.max(self.grid.cells_per_pixel() / 2));
        for middle in named {
            for step in squares(IVec2::splat(-NAMED_REACH), IVec2::splat(NAMED_REACH + 1)) {
                if step.length_squared() <= NAMED_REACH * NAMED_REACH {
                    land.set(middle + step, false);
                }
            }
        }

        let enlarge = if options.width.is_some() { Enlarge::Never } else { Enlarge::IfCramped };
        let map = MapFile::open_sea(self.source.stem(), size);
        let mut imported = Imported::new(map, MapScale::Width(width), enlarge);
        imported.add_land(self.coasts(&land, size));
        let words = self.describe(water.guess, options, imported.map.islands.is_empty());
        imported.land_note =
            Some(LandNote { land: words, doubt: water.doubt, remedy: LandRemedy::NameWaterPixel });
        imported.assets = Assets::of(&self.source, FileFormat::ReadOnly);
        Ok(imported)
    }

    fn diagnose(&self, finding: ImportFinding) -> Diagnostic {
        Diagnostic::found_in(&self.source.name, finding)
    }

    fn map_size(&self, width: f32) -> Result<Vec2> {
        let pixels = self.grid.pixels.as_vec2();
        let height = (width * pixels.y / pixels.x).round();
        if height > limits::MAP_SIDE {
            let fitting_width = Some((limits::MAP_SIDE * pixels.x / pixels.y).floor());
            return Err(self.diagnose(ImportFinding::CoastTooLong { width, fitting_width }));
        }
        Ok(Vec2::new(width, height))
    }

    fn cells_of(&self, pixels: &[UVec2]) -> Result<Vec<IVec2>> {
        let size = self.grid.pixels;
        if let Some(&pixel) = pixels.iter().find(|pixel| pixel.cmpge(size).any()) {
            return Err(self.diagnose(ImportFinding::PixelOffPicture { pixel, size }));
        }
        Ok(pixels.iter().map(|&pixel| self.grid.cell_of(pixel)).collect())
    }

    /// The smooth outlines of the land, on a map of this size.
    fn coasts(&self, land: &Mask, size: Vec2) -> Vec<Region> {
        let padded = Mask::of(land.size() + 2 * OVERHANG, |cell| land.at(cell - OVERHANG));
        let longest_stair = 16.max(3 * self.grid.cells_per_pixel());
        let traced = padded.regions(Vec2::ONE, longest_stair, usize::MAX).unwrap_or_default();
        let cell_size = size / land.size().as_vec2();
        let mut rings = Vec::new();
        for ring in traced.iter().flat_map(Region::rings) {
            let ring = outline::simplified(ring, COAST_SLACK);
            let ring: Vec<_> = ring.iter().map(|&at| (at - OVERHANG as f32) * cell_size).collect();
            rings.push(outline::on_grid(&ring));
        }
        let overhang = OVERHANG as f32 * cell_size.x;
        Region::merge(&Region::alternating(&rings), Bounds::of_size(size).grown(overhang))
    }

    /// These words follow "land is".
    fn describe(
        &self,
        guess: Option<WaterGuess>,
        options: &ImportOptions,
        is_open_sea: bool,
    ) -> String {
        let guessed = guess.map(|guess| match guess {
            WaterGuess::Blue => "what is blue",
            WaterGuess::Transparent => "the transparent background",
            WaterGuess::Background => "the background",
            WaterGuess::Dark => "what is dark",
        });
        let named = (!options.water_pixels.is_empty()).then_some("what was marked as water");
        let water: Vec<_> = guessed.into_iter().chain(named).collect();
        let frame = if self.has_frame { ", and the picture's frame is painted out" } else { "" };
        let rest = if is_open_sea { ", which leaves open sea" } else { "" };
        format!("all but {}{rest}{frame}", water.join(" and "))
    }
}
