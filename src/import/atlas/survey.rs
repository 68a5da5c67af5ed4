//! The land and water round a place, and what each frame there would hold.

use super::globe::within_world;
use super::world::Drawing;
use crate::geometry::{Bounds, DistanceField, Heading, Region, Vec2, outline, vec2};
use crate::import::geo::{Extent, Projection};
use glam::DVec2;
use std::collections::VecDeque;

/// A frame's height as a share of its width.
const SHAPE: f32 = 0.7;
/// A survey's units are chosen so that each cell of its grid is so many across.
const CELL: f32 = 6.0;
/// A frame is judged by a grid of so many points each way.
const SAMPLES: u8 = 24;

/// The water that a survey counts. Any other is taken for land.
#[derive(Clone, Copy, PartialEq)]
pub enum SurveyedWater {
    All,
    /// The one stretch of water that the place lies on.
    Own,
}

pub struct Survey {
    whole: Extent,
    size: Vec2,
    pub units_a_kilometre: f32,
    field: DistanceField,
}

impl Survey {
    /// Surveys so many `kilometres` east and west of the place, on a grid that is so many `cells` across.
    pub fn new(place: DVec2, kilometres: f32, cells: f32, waters: SurveyedWater) -> Self {
        let shape = vec2(1.0, SHAPE);
        let reach = (shape * kilometres).as_dvec2() / Projection::kilometres_a_degree(place);
        let whole = Extent { min: place - reach, max: place + reach };
        let size = shape * CELL * cells;
        let units_a_kilometre = size.x / 2.0 / kilometres;
        let bounds = Bounds::of_size(size).grown(CELL);
        let grain = match waters {
            SurveyedWater::All => CELL / 2.0,
            // A harbour's mouth may be far narrower than a cell.
            SurveyedWater::Own => CELL / 6.0,
        };
        let mut land = Drawing { frame: whole, width: size.x, margin: CELL, grain }.land();
        if waters == SurveyedWater::Own {
            let own = water_at(size / 2.0, Region::outside(&land, bounds), units_a_kilometre);
            land = Region::outside(own.as_slice(), bounds);
        }
        let field = DistanceField::new(land.iter().flat_map(Region::rings), size, CELL);
        Self { whole, size, units_a_kilometre, field }
    }

    /// Where the place is, in the survey's units.
    pub fn place(&self) -> Vec2 {
        self.size / 2.0
    }

    pub fn in_world(&self, at: Vec2) -> DVec2 {
        self.whole.min + (at / self.size).as_dvec2() * self.whole.size()
    }

    /// The frame with the best score, unless it lies past a pole.
    pub fn best(&self, scored: Vec<(f32, Bounds)>) -> Option<Extent> {
        let (_, best) = scored.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let frame = Extent { min: self.in_world(best.min), max: self.in_world(best.max) };
        Some(within_world(frame)).filter(|frame| frame.size().y > 0.0)
    }

    /// Frames of so many kilometres, with the length of each one's shift from `middle`. They lie up to
    /// three steps each way. A shift and a `step` are shares of the frame.
    pub fn frames(&self, middle: Vec2, kilometres: f32, step: f32) -> Vec<(Bounds, f32)> {
        let span = vec2(1.0, SHAPE) * kilometres * self.units_a_kilometre;
        let shifts = || (-3..=3_i8).map(|steps| f32::from(steps) * step);
        let mut frames = Vec::new();
        for shift in shifts().flat_map(|x| shifts().map(move |y| vec2(x, y))) {
            let min = middle + (shift - 0.5) * span;
            frames.push((Bounds { min, max: min + span }, shift.length()));
        }
        frames
    }

    /// Points that are spread evenly over a frame.
    pub fn samples(&self, frame: Bounds) -> Samples {
        let shares = || (0..SAMPLES).map(|index| (f32::from(index) + 0.5) / f32::from(SAMPLES));
        let sample = |share: Vec2| {
            let at = frame.min + share * frame.size();
            Sample { at, to_shore: self.to_shore(at) / frame.size().x }
        };
        Samples(shares().flat_map(|x| shares().map(move |y| vec2(x, y))).map(sample).collect())
    }

    /// The middles of the cells that are more than `least` cells from any shore, and less than `most`.
    pub fn water(&self, least: f32, most: f32) -> impl Iterator<Item = Vec2> {
        let is_wanted =
            move |&cell: &usize| (least..most).contains(&(self.field.distances[cell] / CELL));
        (0..self.field.distances.len()).filter(is_wanted).map(|cell| self.field.centre_of(cell))
    }

    /// The middles of the cells that a boat could reach from `start`, the soonest reached first.
    pub fn reached_from(&self, start: Vec2) -> impl Iterator<Item = Vec2> {
        let field = &self.field;
        // A mouth may be narrower than a cell, so a cell that the shore passes through is crossed.
        let mut is_ahead: Vec<_> = field.distances.iter().map(|&it| it > -CELL / 2.0).collect();
        let mut queue = VecDeque::from([field.cell_at(start)]);
        std::iter::from_fn(move || {
            let cell = queue.pop_front()?;
            for step in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                if let Some(next) = field.neighbour(cell, step).filter(|&next| is_ahead[next]) {
                    is_ahead[next] = false;
                    queue.push_back(next);
                }
            }
            Some(field.centre_of(cell))
        })
    }

    /// The share of the horizon in which no land is to be seen within so many kilometres.
    pub fn open_horizon(&self, from: Vec2, kilometres: f32) -> f32 {
        const BEARINGS: u8 = 24;
        let is_open = |&bearing: &u8| {
            let direction = Heading::from_degrees(f32::from(bearing) * 360.0 / f32::from(BEARINGS));
            let mut run = 0.0;
            while run < kilometres * self.units_a_kilometre {
                let to_shore = self.to_shore(from + direction.direction() * run);
                if to_shore < CELL / 2.0 {
                    return false;
                }
                run += to_shore;
            }
            true
        };
        (0..BEARINGS).filter(is_open).count() as f32 / f32::from(BEARINGS)
    }

    fn to_shore(&self, at: Vec2) -> f32 {
        self.field.distances[self.field.cell_at(at)]
    }

    pub fn nearest(&self, points: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        points.min_by(|a, b| a.distance(self.place()).total_cmp(&b.distance(self.place())))
    }
}

/// The stretch of water that has the most of itself near a place. Nearer water counts for more.
fn water_at(place: Vec2, waters: Vec<Region>, units_a_kilometre: f32) -> Option<Region> {
    const KILOMETRES: [f32; 4] = [0.7, 1.5, 3.0, 6.0];
    let nearness = |water: &Region| {
        let mut sum = 0.0;
        for kilometres in KILOMETRES {
            let square = Bounds::around([place]).grown(kilometres * units_a_kilometre);
            if water.bounds().overlaps(square) {
                let within = Region::merge(std::slice::from_ref(water), square);
                let area: f64 =
                    within.iter().flat_map(Region::rings).map(outline::signed_area).sum();
                sum += area / f64::from(kilometres).powi(2);
            }
        }
        sum
    };
    let weighed = waters.into_iter().map(|water| (nearness(&water), water));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, water)| water)
}

pub struct Sample {
    pub at: Vec2,
    /// The distance to the shore as a share of the frame's width. It is negative on land.
    pub to_shore: f32,
}

pub struct Samples(Vec<Sample>);

impl Samples {
    /// The share of the frame that passes a test.
    pub fn share(&self, test: impl Fn(&Sample) -> bool) -> f32 {
        self.0.iter().filter(|sample| test(sample)).count() as f32 / self.0.len() as f32
    }
}
