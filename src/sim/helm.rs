//! From a standing order to what is asked of sail and rudder at each tick.

use super::course::Course;
use super::sailing::{Demand, Rig};
use crate::geometry::{Pose, Vec2, angle_between};
use crate::physics::Kinetics;
use crate::rules::ShipClass;
use crate::scenario::Scenario;
use crate::text::Checked;
use crate::text::json::is_default;
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, PI};

/// Ship's lengths from a waypoint at which she bears away for the next.
pub(super) const WAYPOINT_REACH: f32 = 0.6;
/// Ship's lengths from her point within which she stops turning and warps the rest of the way.
const BERTH: f32 = 0.3;
/// Ship's lengths within which a point astern is reached by backing.
const BACKING_RANGE: f32 = 1.2;
/// The share of her braking and turning that the helm plans on, leaving the rest for corrections.
const RESERVE: f32 = 0.8;
/// Below this many m/s, a ship that presses on something may be stuck on it.
const STUCK_SPEED: f32 = 3.0;
/// Radians off her course at which a stuck ship starts to warp off, and at which she sails again.
const WARP_ANGLE: f32 = 0.55;
/// Ship's lengths from the shore at which she has room to turn round.
const SEA_ROOM: f32 = 0.6;
/// The share of the push away from an obstacle that is left after each tick.
const WARP_FADE: f32 = 0.99;

/// A ship's standing course, and what she is doing about it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Helm {
    #[serde(skip_serializing_if = "is_default")]
    pub course: Option<Course>,
    #[serde(skip_serializing_if = "is_default")]
    warp: Option<Warp>,
    /// The stops that a duellist has cut from the course. No match has any; see [`super::cut`].
    #[serde(skip)]
    pub(super) later_stops: Vec<Vec2>,
}

/// Hauling a stuck ship bodily clear, until she has room to turn and points the right way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Warp {
    /// This vector points away from what she last touched, and fades with time.
    away: Vec2,
}

/// The way that a ship keeps for a whole turn, if she is to steer a heading or to hold her course.
#[derive(Clone, Copy)]
pub struct KeptWay {
    direction: Vec2,
    /// The most speed that is wanted, in m/s.
    speed: f32,
}

impl Helm {
    pub fn set_course(&mut self, course: Course) {
        if course == Course::Hold {
            // This is the order that a preview gives the enemy: nothing of the old one may show.
            self.warp = None;
        }
        self.course = Some(course);
        self.later_stops.clear();
    }

    /// A ship that has lost her course has lost the rest of it too.
    pub(super) fn keep_for_later(&mut self, stops: Vec<Vec2>) {
        if self.course.is_some() {
            self.later_stops = stops;
        }
    }

    pub(super) fn has_later_stops(&self) -> bool {
        !self.later_stops.is_empty()
    }

    /// Her course as her owner planned it, less the waypoints that she has passed.
    pub fn whole_course(&self) -> Option<Course> {
        let Some((&point, later)) = self.later_stops.split_last() else {
            return self.course.clone();
        };
        let via = match &self.course {
            Some(Course::SailTo { via, .. }) => [via, later].concat(),
            _ => later.to_vec(),
        };
        Some(Course::SailTo { point, via })
    }

    pub fn check(&self) -> Checked {
        self.course.as_ref().map_or(Ok(()), Course::check)
    }

    /// `at_start` is how she is moving through the water as the turn begins.
    pub(super) fn way_to_keep(&self, at_start: &Kinetics) -> KeptWay {
        if let Some(Course::Steer(heading)) = self.course {
            return KeptWay { direction: heading.direction(), speed: f32::INFINITY };
        }
        let direction = at_start.pose.forward;
        KeptWay { direction, speed: at_start.velocity.dot(direction).max(0.0) }
    }

    pub fn demand(
        &mut self,
        rig: &Rig,
        ship: &Kinetics,
        kept: KeptWay,
        scenario: &Scenario,
    ) -> Demand {
        let position = ship.pose.position;
        if let Some(Course::SailTo { via, .. }) = &mut self.course
            && via.first().is_some_and(|p| p.distance(position) < rig.class.length * WAYPOINT_REACH)
        {
            via.remove(0);
        }
        if let Some(demand) = self.warp_off(rig, ship, scenario) {
            return demand;
        }
        match &self.course {
            None => Demand::default(),
            Some(Course::Hold | Course::Steer(_)) => steer(rig, ship, kept.direction, kept.speed),
            Some(Course::SailTo { point, via }) => match via.first() {
                Some(&waypoint) => make_for(rig, ship, waypoint - position, f32::INFINITY),
                None => stop_at(rig, ship, *point - position),
            },
        }
    }

    /// Tells the helm that the ship pressed on something, which pushes back along `away`.
    pub fn note_push(&mut self, rig: &Rig, ship: &Kinetics, away: Vec2, aground: bool) {
        let Some(wanted) = self.wanted_direction(rig, ship) else { return };
        let off_course = angle_between(ship.pose.forward, wanted).abs();
        let stuck = ship.velocity.length() < STUCK_SPEED && off_course > WARP_ANGLE;
        let must_turn_round = (aground || stuck) && off_course > FRAC_PI_2;
        let course_leads_clear = wanted.dot(away) > -0.5;
        if must_turn_round || (stuck && course_leads_clear) || self.warp.is_some() {
            self.warp = Some(Warp { away });
        }
    }

    /// The point or the heading that she is ordered to, from where she is.
    pub(super) fn bearing(&self, position: Vec2) -> Option<Vec2> {
        match self.course.as_ref()? {
            Course::Hold => None,
            Course::Steer(heading) => Some(heading.direction()),
            Course::SailTo { point, via } => Some(*via.first().unwrap_or(point) - position),
        }
    }

    /// The unit vector along which she is ordered to go, unless she is there already.
    fn wanted_direction(&self, rig: &Rig, ship: &Kinetics) -> Option<Vec2> {
        let bearing = self.bearing(ship.pose.position)?;
        match self.course {
            Some(Course::SailTo { .. }) => {
                (bearing.length() > rig.class.length * BERTH).then(|| bearing.normalize())
            }
            _ => Some(bearing),
        }
    }

    /// Gives the demand that hauls her clear, for as long as she is warping.
    fn warp_off(&mut self, rig: &Rig, ship: &Kinetics, scenario: &Scenario) -> Option<Demand> {
        let Warp { mut away } = self.warp.take()?;
        let wanted = self.wanted_direction(rig, ship)?;
        let Pose { position, forward } = ship.pose;
        if angle_between(forward, wanted).abs() < WARP_ANGLE {
            return None;
        }
        self.warp =
            Some(Warp { away: if away.length() > 0.01 { away * WARP_FADE } else { Vec2::ZERO } });
        let from_shore = position - scenario.nearest_shore(position);
        let cramped = from_shore.length() < rig.class.length * SEA_ROOM;
        // Without room she goes whichever end first is nearer, or she would wedge across a creek.
        let stern_first = (cramped || away.length() > 0.8) && forward.dot(wanted) < 0.0;
        if cramped {
            away += from_shore.normalize_or_zero() * 0.5;
        }
        let haul = (wanted + away).clamp_length_max(1.0) * rig.class.astern;
        let mut demand =
            steer(rig, ship, if stern_first { -wanted } else { wanted }, haul.dot(forward));
        demand.aside = haul.dot(ship.pose.starboard());
        Some(demand)
    }
}

fn steer(rig: &Rig, ship: &Kinetics, direction: Vec2, speed: f32) -> Demand {
    let spin = spin_for(rig, angle_between(ship.pose.forward, direction));
    Demand { ahead: Some(speed), aside: 0.0, spin }
}

/// Heads for a point at `offset`, slowing so that her turning circle passes through it rather than
/// round it.
fn make_for(rig: &Rig, ship: &Kinetics, offset: Vec2, speed: f32) -> Demand {
    let along = offset.dot(ship.pose.forward);
    let across = offset.dot(ship.pose.starboard());
    let chord = if along > 0.0 { across.abs() } else { offset.length() };
    let radius = offset.length_squared() / (2.0 * chord).max(1e-3);
    let turn_rate = rig.turn_rate(ship.velocity.dot(ship.pose.forward));
    steer(rig, ship, offset, speed.min(radius * turn_rate * RESERVE))
}

fn stop_at(rig: &Rig, ship: &Kinetics, offset: Vec2) -> Demand {
    let class = &rig.class;
    let along = offset.dot(ship.pose.forward);
    let across = offset.dot(ship.pose.starboard());
    let lengths = offset.length() / class.length;
    let closing = |distance| closing_speed(distance, slowing(class), 2.5);
    if lengths < BERTH {
        let aside = closing_speed(across, class.keel / 2.0, 0.8).clamp(-class.astern, class.astern);
        Demand { ahead: Some(closing(along)), aside, spin: 0.0 }
    } else if lengths < BACKING_RANGE && angle_between(ship.pose.forward, offset).abs() > 0.7 * PI {
        steer(rig, ship, -offset, closing(along))
    } else {
        make_for(rig, ship, offset, closing(offset.length()))
    }
}

/// Metres from her mark at which [`stop_at`] begins to slow a ship from this speed.
pub(super) fn stopping_distance(class: &ShipClass, speed: f32) -> f32 {
    speed * speed / (2.0 * slowing(class) * RESERVE)
}

/// The m/s² that she counts on to stop at her mark.
fn slowing(class: &ShipClass) -> f32 {
    class.braking.min(class.acceleration)
}

fn spin_for(rig: &Rig, off_course: f32) -> f32 {
    closing_speed(off_course.to_degrees(), rig.spin_change.to_degrees(), 4.0).to_radians()
}

/// The speed at which to close a gap so as to stop at its end: as fast as `braking` allows, then
/// easing in at `gain` a second, and not at all over the last twentieth of a metre or degree.
fn closing_speed(gap: f32, braking: f32, gain: f32) -> f32 {
    const CLOSE_ENOUGH: f32 = 0.05;
    let size = gap.abs();
    let speed = (2.0 * braking * RESERVE * size).sqrt().min(gain * size);
    if size < CLOSE_ENOUGH { 0.0 } else { speed.copysign(gap) }
}
