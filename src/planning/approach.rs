//! Finding a course that lays a boarder alongside her prey.

use super::boarding::{BoardingFault, FailedBoarding};
use crate::geometry::{Heading, Pose, Segment};
use crate::predict::{Forecast, Outlook};
use crate::scenario::ShipId;
use crate::sim::{Course, EventKind, Order, OrderKind, Orders, Tick};
use rayon::prelude::*;

/// Ticks between the places on the prey's path that the boarder tries making for.
const TICKS_BETWEEN_MARKS: usize = 90;
/// Degrees between the headings that she tries besides.
const FAN_STEP: usize = 20;
/// Losing her whole hull on the way counts as so many seconds of delay.
const SECONDS_PER_HULL: f32 = 30.0;
/// A course on which she is not alongside within the forecast counts as at least so many seconds.
const LATE: f32 = 1000.0;

/// Gives a course to each of the ships that is to board the prey, unless her own gets her there.
pub fn courses_to_board(outlook: &Outlook, ships: &[ShipId], prey: ShipId) -> Orders {
    let mut outlook = outlook.clone();
    let mut courses = Orders::default();
    for &boarder in ships {
        let her_prey = match outlook.orders.of(boarder).get(OrderKind::Grapple) {
            Some(&Order::Grapple(ordered)) => ordered,
            _ => outlook.snapshot.ship(boarder).grapple,
        };
        if her_prey == Some(prey)
            && let Some(course) = (Approach { outlook: &outlook, boarder, prey }).best_course()
        {
            outlook.orders.set_course(boarder, course.clone());
            courses.set_course(boarder, course);
        }
    }
    courses
}

struct Approach<'a> {
    outlook: &'a Outlook,
    boarder: ShipId,
    prey: ShipId,
}

impl Approach<'_> {
    fn best_course(&self) -> Option<Course> {
        let present = self.outlook.forecast(&self.outlook.orders);
        if self.seconds_to_grapple(&present).is_some() {
            return None;
        }
        let with_delay = |course: Course| {
            let mut orders = self.outlook.orders.clone();
            orders.set_course(self.boarder, course.clone());
            (course, self.delay(&self.outlook.forecast(&orders)))
        };
        let tried: Vec<_> = self.candidates(&present).into_par_iter().map(with_delay).collect();
        let (course, delay) = tried.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        if delay >= LATE
            && let Some(round_land) = self.way_round_land(&present)
        {
            return Some(round_land);
        }
        Some(course)
    }

    /// She steers for each side of each place on the prey's path, or stops there, or steers any way.
    fn candidates(&self, present: &Forecast) -> Vec<Course> {
        let from = self.outlook.snapshot.ship(self.boarder).motion.position;
        let scenario = &self.outlook.stage.scenario;
        let abeam = scenario.ship(self.boarder).class.beam + scenario.ship(self.prey).class.beam;
        let mut marks: Vec<Pose> = present.path(self.prey).step_by(TICKS_BETWEEN_MARKS).collect();
        marks.dedup_by(|a, b| a.position.distance(b.position) < abeam / 2.0);
        let mut courses = Vec::new();
        for mark in marks {
            for side in [-abeam, abeam] {
                let berth = mark.position + mark.starboard() * side;
                courses.push(Course::Steer(Heading::along(berth - from).rounded()));
                if scenario.bounds().contains(berth) {
                    courses.push(Course::sail_to(berth));
                }
            }
        }
        for degrees in (0..360_u16).step_by(FAN_STEP) {
            courses.push(Course::Steer(Heading::from_degrees(f32::from(degrees))));
        }
        courses
    }

    /// When she has the prey on a line that holds, if she does.
    fn seconds_to_grapple(&self, forecast: &Forecast) -> Option<f32> {
        let Outlook { snapshot, stage, .. } = self.outlook;
        let ships = [self.boarder, self.prey];
        let failed = FailedBoarding::find(ships, snapshot, forecast.turns(), &stage.scenario);
        let is_sound = failed.is_none_or(|failed| failed.fault == BoardingFault::Outfought);
        if !is_sound {
            return None;
        }
        let throws = |what| matches!(what, EventKind::Grapple { by, .. } if by == self.boarder);
        let thrown = forecast.events.iter().find(|event| throws(event.what));
        let already = snapshot.are_bound(self.boarder, self.prey).then_some(Tick(0));
        thrown.map(|event| event.tick).or(already).map(Tick::seconds)
    }

    /// How bad a course is, in seconds: the time until she is alongside, and her harm on the way.
    fn delay(&self, forecast: &Forecast) -> f32 {
        let harm = SECONDS_PER_HULL * forecast.loss(self.boarder.into()).total();
        if let Some(seconds) = self.seconds_to_grapple(forecast) {
            return seconds + harm;
        }
        // Both ships are taken to sail on for a while, so that her heading counts too.
        let [ours, theirs] = [self.boarder, self.prey].map(|id| {
            let motion = forecast.end().ship(id).motion;
            motion.position + motion.velocity
        });
        let speed = self.outlook.stage.scenario.ship(self.boarder).class.speed.max(1.0);
        LATE + ours.distance(theirs) / speed + harm
    }

    /// A route to where the prey will be, if land lies in the straight way there.
    fn way_round_land(&self, present: &Forecast) -> Option<Course> {
        let from = self.outlook.snapshot.ship(self.boarder).motion.position;
        let to = present.end().ship(self.prey).motion.position;
        self.outlook.stage.scenario.land.coast.landfall(Segment::new(from, to))?;
        Some(self.outlook.route(self.boarder, to)?.course())
    }
}
