//! Divides a picture into areas along its lines and its changes of colour, as a paint bucket would.
//! Shade that comes on gently, as on a scanned page, divides nothing.

use super::grid::{Colours, contrast, mean_colour, sharpness};
use super::masks::{Mask, spread};
use crate::geometry::raster::Raster;
use glam::{IVec2, IVec3};

/// The least change of colour that is an edge, on a picture with no grain.
const FAINTEST_EDGE: i32 = 8;
/// An edge is at least so many times as sharp as the picture's grain.
const OVER_GRAIN: i32 = 3;
/// Gaps in a line are closed up to twice so many cells.
const GAP_REACH: i32 = 8;
/// A stroke that spans fewer cells than this is a letter or a dash, and no piece of a coast.
const SHORTEST_COAST: i32 = 36;
/// An area of fewer cells is part of whatever is round it.
const LEAST_AREA: usize = 40;
/// An outlined area of fewer cells may be the inside of a letter, and goes with what is round it.
const LEAST_OUTLINED: usize = 120;
/// Strokes that crowd a disc of this radius in cells are hatching or hills, and so land.
const HATCHING_RADIUS: i32 = 11;
/// An outline is at most so many cells thick. Anything thicker is land with water behind it.
const THICKEST_OUTLINE: i32 = 20;
/// Areas whose colours differ by less than this are of one colour.
const ALIKE: i32 = 20;
/// A page may be stained, so its areas are of one colour if they differ by less than this.
const ALIKE_ON_PAGE: i32 = 50;
/// A page may be torn, burnt or framed for so many cells from its edge.
const PAGE_EDGE: i32 = 24;

struct Area {
    cells: Vec<IVec2>,
    colour: IVec3,
}

pub struct Areas {
    areas: Vec<Area>,
    edges: Mask,
    /// The index of the area that each cell is in, or is nearest to.
    owners: Raster<Option<usize>>,
    /// If the map is on a page, all that lies outside that page or along its edge.
    margin: Option<Mask>,
}

impl Areas {
    /// With more `boldness` than 1, edges that are faint are passed over.
    pub fn of(colours: &Colours, boldness: i32) -> Self {
        let sharpness = sharpness(colours);
        let mut sorted = sharpness.values.clone();
        let grain = *sorted.select_nth_unstable(sharpness.values.len() / 3).1;
        let least = boldness * (FAINTEST_EDGE + OVER_GRAIN * grain);
        let edges = sharpness.map(|sharpness| sharpness >= least);
        let loose_ends = Self::within(colours, edges.clone(), &edges).loose_lines();
        let walls = edges.or(&loose_ends.grown(GAP_REACH));
        Self::within(colours, edges, &walls)
    }

    fn within(colours: &Colours, edges: Mask, walls: &Mask) -> Self {
        let mut areas = Vec::new();
        let mut owners = Raster::filled(colours.size(), None);
        for cells in walls.inverted().patches() {
            if cells.len() >= LEAST_AREA {
                for &cell in &cells {
                    owners.set(cell, Some(areas.len()));
                }
                areas.push(Area { colour: mean_colour(colours, cells.iter().copied()), cells });
            }
        }
        spread(&mut owners, Some(&edges));
        spread(&mut owners, None);
        Self { areas, edges, owners, margin: None }
    }

    /// The same areas, of which only those on this page count.
    pub fn on_page(self, page: &Mask) -> Self {
        Self { margin: Some(page.inverted().grown(PAGE_EDGE)), ..self }
    }

    pub fn edges(&self) -> &Mask {
        &self.edges
    }

    /// The long lines that have one area on both sides, as an outline with a gap in it has.
    fn loose_lines(&self) -> Mask {
        let borders = Mask::of(self.edges.size(), |cell| {
            [IVec2::X, IVec2::Y]
                .iter()
                .any(|&step| self.owners.at(cell + step) != self.owners.at(cell))
        });
        // The middle of a line is flat, so a line has an edge on each side, which are joined here.
        let lines = self.edges.grown(1).without(&borders.grown(GAP_REACH));
        let long = lines.patches_where(|line| {
            let min = line.iter().copied().fold(IVec2::MAX, IVec2::min);
            line.iter().any(|&cell| (cell - min).max_element() >= SHORTEST_COAST)
        });
        long.shrunk(1)
    }

    /// A cell of the area that is likeliest to be sea, of those that `may_be` it: the one that has
    /// most of the picture's rim, where pale and bluish ones count for more.
    pub fn background(&self, may_be: impl Fn(IVec2) -> bool) -> Option<IVec2> {
        let size = self.edges.size();
        let rim = size * 15 / 100;
        let likelihood = |area: &&Area| {
            let is_on_rim = |cell: &&IVec2| cell.cmplt(rim).any() || cell.cmpge(size - rim).any();
            let blueness = (area.colour.z - area.colour.x).clamp(0, 16);
            let weight = 256 + area.colour.element_sum() / 3 + 32 * blueness;
            area.cells.iter().filter(is_on_rim).count() * weight as usize
        };
        let candidates = self.areas.iter().filter(|area| may_be(area.middle_cell()));
        candidates.max_by_key(likelihood).map(Area::middle_cell)
    }

    /// The water, given that one cell is: its area, and others of its colour that lie behind
    /// painted land. One that lies behind a mere line is land in outline, unless the picture paints
    /// its land and the area is wide open: that line is a route or a border. On a page, whose
    /// stains would pass for painted land, the others are those that reach its edge.
    pub fn water_from(&self, cell: IVec2) -> Mask {
        let size = self.edges.size();
        let Some(sea) = self.owners.at(cell) else { return Mask::filled(size, false) };
        let alike = if self.margin.is_some() { ALIKE_ON_PAGE } else { ALIKE };
        let is_like_sea = |area: &Area| contrast(area.colour, self.areas[sea].colour) < alike;
        let painted = self.areas.iter().filter(|area| !is_like_sea(area));
        let painted_cells: usize = painted.map(|area| area.cells.len()).sum();
        let all_cells = self.edges.values.len();
        let has_painted_land = 25 * painted_cells > all_cells;
        let near_sea = self.owners.map(|owner| owner == Some(sea)).grown(THICKEST_OUTLINE);
        let is_at_edge = |&cell: &IVec2| self.edges.is_on_rim(cell);
        let verdict = |(index, area): (usize, &Area)| {
            if index == sea || !is_like_sea(area) {
                return Some(index == sea);
            }
            if let Some(margin) = &self.margin {
                return Some(area.cells.iter().any(|&cell| margin.at(cell)));
            }
            let is_outlined = area.cells.iter().any(|&cell| near_sea.at(cell));
            let is_open = 10 * area.cells.len() > all_cells || area.cells.iter().any(is_at_edge);
            let is_water = has_painted_land && (is_open || !is_outlined);
            (area.cells.len() >= LEAST_OUTLINED).then_some(is_water)
        };
        let verdicts: Vec<_> = self.areas.iter().enumerate().map(verdict).collect();
        let hatching = self.edges.grown(1).thick_parts(HATCHING_RADIUS);
        let mut water = Raster::of(size, |cell| {
            if self.margin.as_ref().is_some_and(|margin| margin.at(cell)) {
                Some(true)
            } else if hatching.at(cell) {
                Some(false)
            } else if self.edges.at(cell) {
                None
            } else {
                verdicts[self.owners.at(cell)?]
            }
        });
        spread(&mut water, None);
        water.map(|is_water| is_water == Some(true))
    }
}

impl Area {
    fn middle_cell(&self) -> IVec2 {
        self.cells[self.cells.len() / 2]
    }
}
