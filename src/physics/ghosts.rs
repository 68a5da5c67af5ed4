//! Contacts that the engine foresees and that will never happen.
//!
//! It takes each contact for an endless wall. That would stop a body that clears a corner, and one
//! that slides up to the buried side of a shape that lies flush with the one it is on.

use super::convex::Convex;
use super::placed::Placed;
use super::settings::TICK_SECONDS;
use crate::geometry::Vec2;

/// Seconds ahead in which a false wall does harm: this step, and the lean before the next.
const HARMFUL: f32 = 2.5 * TICK_SECONDS;
/// Seconds ahead in which the shapes must truly meet.
const LOOK_AHEAD: f32 = 3.0 * TICK_SECONDS;
/// Metres within which shapes are touching already.
const TOUCHING: f32 = 0.01;
/// Two surfaces are flush if neither stands this many metres proud of the other.
const FLUSH: f32 = 0.02;
/// Metres deeper than which a thing is in a surface, and not sliding on it.
const SUNK: f32 = 0.1;
/// The cosine of half a degree.
const PARALLEL: f32 = 0.99996;

/// A contact as one of its two shapes has it.
#[derive(Clone, Copy)]
pub struct Approach<'a> {
    /// The convex parts that the contact is between.
    pub rider: &'a Convex,
    pub obstacle: &'a Convex,
    /// The place on the map from which those are measured.
    pub origin: Vec2,
    /// The contact's place on the obstacle.
    pub point: Vec2,
    /// Unit vector from the rider towards the obstacle.
    pub normal: Vec2,
    /// The rider's, as the obstacle sees it.
    pub velocity: Vec2,
    /// Metres between their skins, and the thickness of those.
    pub gap: f32,
    pub skins: f32,
}

impl Approach<'_> {
    pub fn would_be_stopped(&self) -> bool {
        let closing = self.velocity.dot(self.normal);
        closing > 0.0 && closing * HARMFUL > self.gap
    }

    /// The normal of a pair's nearest contact, or none if the contact is false. The engine finds it
    /// from the gap, so it is a little out when that is small, and may be anything when there is none.
    pub fn true_normal(&self) -> Option<Vec2> {
        /// Metres of rounding in a gap.
        const ROUNDING: f32 = 0.002;
        /// The cosine of three degrees.
        const A_LITTLE_OUT: f32 = 0.9986;
        let (told, measured) =
            (self.gap + self.skins, self.rider.gap_along(self.obstacle, self.normal));
        if told < -TOUCHING || measured > told - ROUNDING {
            return Some(self.normal);
        }
        match self.rider.way_to(self.obstacle) {
            Some((side, gap)) if gap > measured && side.dot(self.normal) > A_LITTLE_OUT => {
                Some(side)
            }
            _ => (told > TOUCHING || measured > -FLUSH).then_some(self.normal),
        }
    }

    pub fn clears_a_corner(&self) -> bool {
        self.gap > TOUCHING
            && self.rider.passes(
                self.obstacle,
                [Vec2::ZERO, self.velocity * LOOK_AHEAD],
                self.skins,
            )
    }

    /// Whether the contact is at a seam with `floor`, and the rider would pass it by keeping just
    /// clear of that. Of two surfaces that meet, only the one that it comes at more squarely can be
    /// passed in this way, so one always holds it.
    pub fn crosses_a_seam(&self, floor: Placed<'_>) -> bool {
        if floor.nearest_to(self.point).distance(self.point) > 2.0 * FLUSH {
            return false;
        }
        let floor = Convex::near(floor, self.point, 2.0 * FLUSH, self.origin);
        let Some((down, height)) = self.rider.way_to(&floor) else { return false };
        let (travel, lift) = (self.velocity * LOOK_AHEAD, -down * (FLUSH - height).max(0.0));
        let slide = travel - down * (travel.dot(down) - (height - FLUSH).max(0.0)).max(0.0);
        height > -SUNK
            && down.dot(self.normal) < PARALLEL
            && travel.dot(down) < travel.dot(self.normal)
            && self.rider.passes(self.obstacle, [lift, lift + slide], 0.0)
    }
}
