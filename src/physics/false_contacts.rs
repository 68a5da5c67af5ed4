//! Contacts that the engine foresees and that will never happen.
//!
//! The engine takes each contact for an endless wall. That would stop a body that clears a corner,
//! and one that slides up to a seam: the buried side of a shape that lies flush with the one it is
//! on.

use super::convex::Convex;
use super::placed::PlacedShape;
use super::settings::TICK_SECONDS;
use crate::geometry::Vec2;

/// A false wall does harm within this many seconds: this step, and the lean before the next.
const HARMFUL: f32 = 2.5 * TICK_SECONDS;
/// The shapes must truly meet within this many seconds.
const LOOK_AHEAD: f32 = 3.0 * TICK_SECONDS;
/// Shapes within this many metres are touching already.
const TOUCHING: f32 = 0.01;
/// Two surfaces are flush if neither stands this many metres proud of the other.
const FLUSH: f32 = 0.02;
/// A thing that is deeper than this many metres is in a surface, and not sliding on it.
const SUNK: f32 = 0.1;
/// The cosine of half a degree.
const PARALLEL: f32 = 0.99996;

/// Whether a contact is worth doubting, at so many metres and so many m/s of closing. One that is
/// well off and stops nothing is harmless, and its normal is sound.
pub fn may_do_harm(gap: f32, closing: f32) -> bool {
    const WELL_OFF: f32 = 0.1;
    gap < WELL_OFF || closing * HARMFUL > gap
}

/// A contact as seen from one of its two shapes, the rider. The other is the obstacle.
#[derive(Clone, Copy)]
pub struct ForeseenContact<'a> {
    /// The convex parts that the contact is between.
    pub rider: &'a Convex,
    pub obstacle: &'a Convex,
    /// The place on the map from which those are measured.
    pub origin: Vec2,
    /// The contact's place on the obstacle.
    pub point: Vec2,
    /// Unit vector from the rider towards the obstacle.
    pub normal: Vec2,
    /// The rider's velocity, as the obstacle sees it.
    pub velocity: Vec2,
    /// The metres between their skins.
    pub gap: f32,
    /// The thickness of both skins together.
    pub skins: f32,
}

impl ForeseenContact<'_> {
    pub fn would_be_stopped(&self) -> bool {
        let closing = self.velocity.dot(self.normal);
        closing > 0.0 && closing * HARMFUL > self.gap
    }

    /// The normal of a pair's nearest contact, or none if the contact is false. The engine finds it
    /// from the gap, so it is a little out when that is small, and may be anything when there is
    /// none.
    pub fn true_normal(&self) -> Option<Vec2> {
        /// Rounding may put a gap out by this many metres.
        const ROUNDING: f32 = 0.002;
        /// The cosine of three degrees.
        const A_LITTLE_OUT: f32 = 0.9986;
        let reported = self.gap + self.skins;
        // Shapes that only just touch are now and then said to be metres deep, along some other side.
        let only_just_touch =
            || self.rider.way_to(self.obstacle).is_some_and(|(_, gap)| gap.abs() < ROUNDING);
        if reported < -SUNK && only_just_touch() {
            return None;
        }
        let measured = self.rider.gap_along(self.obstacle, self.normal);
        if reported < -TOUCHING || measured > reported - ROUNDING {
            return Some(self.normal);
        }
        match self.rider.way_to(self.obstacle) {
            Some((side, gap)) if gap > measured && side.dot(self.normal) > A_LITTLE_OUT => {
                Some(side)
            }
            _ => (reported > TOUCHING || measured > -FLUSH).then_some(self.normal),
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
    pub fn crosses_a_seam(&self, floor: PlacedShape<'_>) -> bool {
        if floor.nearest_to(self.point).distance(self.point) > 2.0 * FLUSH {
            return false;
        }
        let floor = Convex::near(floor, self.point, 2.0 * FLUSH, self.origin);
        let Some((down, height)) = self.rider.way_to(&floor) else { return false };
        let travel = self.velocity * LOOK_AHEAD;
        // The rider is lifted just clear of the floor, and travels without sinking back into it.
        let lift = -down * (FLUSH - height).max(0.0);
        let slide = travel - down * (travel.dot(down) - (height - FLUSH).max(0.0)).max(0.0);
        height > -SUNK
            && down.dot(self.normal) < PARALLEL
            && travel.dot(down) < travel.dot(self.normal)
            && self.rider.passes(self.obstacle, [lift, lift + slide], 0.0)
    }
}
