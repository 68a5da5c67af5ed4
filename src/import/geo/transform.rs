//! From projected coordinates to the map's metres.

use super::coastline;
use super::features::{Area, Extent, NamedPoint, Polyline};
use super::projection::Projection;
use crate::geometry::{Bounds, Region, Vec2};
use crate::map::Label;
use glam::DVec2;

/// More labels than this would hide the fight.
const MOST_LABELS: usize = 24;

pub struct MapTransform {
    pub projection: Projection,
    pub frame: Extent,
    /// Metres for each projected unit.
    pub scale: f64,
}

impl MapTransform {
    fn to_metres(&self, at: DVec2, lap: f64) -> Vec2 {
        ((at + DVec2::X * lap - self.frame.min) * self.scale).as_vec2()
    }

    /// Points in metres, once they have been moved east by `lap`.
    pub fn ring(&self, ring: &[DVec2], lap: f64) -> Vec<Vec2> {
        ring.iter().map(|&at| self.to_metres(at, lap)).collect()
    }

    /// The distances east, in whole laps of the globe, that move something on to the map.
    pub fn laps(&self, extent: Extent, bounds: Bounds) -> Vec<f64> {
        let nearest = self.projection.laps_towards(extent.centre().x, self.frame.centre().x);
        let laps = match self.projection.lap() {
            Some(lap) => vec![nearest - lap, nearest, nearest + lap],
            None => vec![0.0],
        };
        let reach = self.frame.grown(f64::from(-bounds.min.x) / self.scale);
        laps.into_iter().filter(|&lap| extent.moved(lap).gap_to(reach) == 0.0).collect()
    }

    pub fn regions(&self, areas: &[Area], bounds: Bounds) -> Vec<Region> {
        let mut regions = Vec::new();
        for area in areas {
            for lap in self.laps(Extent::of(&area.outline), bounds) {
                let holes: Vec<_> = area.holes.iter().map(|hole| self.ring(hole, lap)).collect();
                regions.extend(Region::inside(&self.ring(&area.outline, lap)).without(&holes));
            }
        }
        regions
    }

    /// The whole coast is drawn and then cut, so that a crop cannot change which side is land.
    pub fn coasts(&self, chains: &[Polyline], bounds: Bounds) -> Vec<Region> {
        let whole = Extent::around(chains.iter().flatten().copied());
        let middle = self.frame.centre().x;
        // This is one lap if the coasts go right round the world.
        let world = self.projection.lap().filter(|lap| (whole.size().x - lap).abs() < 0.01);
        let placed = |chain: &Polyline| {
            let own = if world.is_some() { whole } else { Extent::of(chain) };
            self.ring(chain, self.projection.laps_towards(own.centre().x, middle))
        };
        let chains: Vec<_> = chains.iter().map(placed).collect();
        let drawn = Bounds::around(chains.iter().flatten().copied());
        let all = Bounds::around(drawn.corners().into_iter().chain(bounds.corners()));
        let Some(lap) = world else { return coastline::land(&chains, all) };
        // The world's coasts end at the date line, beyond which they come round again.
        let once = coastline::land(
            &chains,
            Bounds { min: all.min.with_x(drawn.min.x), max: all.max.with_x(drawn.max.x) },
        );
        let copy = |laps: f64| {
            // Copies overlap a little, so that rounding leaves no crack.
            let shift = Vec2::X * (laps * (lap * self.scale - 0.1)) as f32;
            let moved = move |ring: &Vec<Vec2>| ring.iter().map(|&at| at + shift).collect();
            once.iter().map(move |region| Region {
                outline: moved(&region.outline),
                holes: region.holes.iter().map(moved).collect(),
            })
        };
        [-1.0, 0.0, 1.0].into_iter().flat_map(copy).collect()
    }

    /// Labels for the first places that are on the map and clear of each other. Side by side, they are
    /// `gap` of the map's width apart.
    pub fn labels(&self, places: &[NamedPoint], size: Vec2, gap: f32) -> Vec<Label> {
        let mut labels = Vec::<Label>::new();
        for NamedPoint { name, at } in places {
            let position =
                self.to_metres(*at, self.projection.laps_towards(at.x, self.frame.centre().x));
            let crowds = |label: &Label| {
                (label.position - position).abs().cmplt(size.x * Vec2::new(gap, 0.025)).all()
            };
            if labels.len() < MOST_LABELS
                && Bounds::of_size(size).contains(position)
                && !labels.iter().any(crowds)
            {
                labels.push(Label::new(name.chars().take(60).collect(), position));
            }
        }
        labels
    }
}
