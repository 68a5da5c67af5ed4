//! From projected coordinates to the map's metres.

use super::coastline;
use super::features::{Area, Extent, NamedPoint, Polyline};
use super::joining::{circles_the_world, is_closed};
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
        let mut drawn = Vec::new();
        for chain in chains {
            let extent = Extent::of(chain);
            let nearest = self.projection.laps_towards(extent.centre().x, self.frame.centre().x);
            if circles_the_world(chain, self.projection) {
                // Three laps of it reach past both sides of any frame.
                let lap = chain[chain.len() - 1].x - chain[0].x;
                let laps = [nearest - lap, nearest, nearest + lap];
                drawn.push(laps.into_iter().flat_map(|lap| self.ring(chain, lap)).collect());
                continue;
            }
            drawn.push(self.ring(chain, nearest));
            if is_closed(chain) {
                // An island on the seam of a map of the world is at both of its sides.
                let others = self.laps(extent, bounds).into_iter().filter(|&lap| lap != nearest);
                drawn.extend(others.map(|lap| self.ring(chain, lap)));
            }
        }
        let all = Bounds::around(drawn.iter().flatten().copied().chain(bounds.corners()));
        coastline::land(&drawn, all)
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
