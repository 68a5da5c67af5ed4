//! Cutting a duellist's plan to the orders for one turn.
//!
//! Both computers must play the same turn, so whatever is in a duel's orders or snapshots is known
//! to both players. A course is therefore cut to the stops that the ship may reach in the turn.
//! The later ones stay with her owner, outside the snapshot's hash, and are cut again next turn.

use super::course::Course;
use super::helm::{WAYPOINT_REACH, stopping_distance};
use super::order::{Order, OrderKind};
use super::orders::{Orders, ShipOrders};
use super::snapshot::Snapshot;
use super::tick::Tick;
use crate::geometry::{Heading, Vec2};
use crate::scenario::{Scenario, ShipId, TeamId};
use crate::text::limits::MAP_SIDE;

/// For each ship whose course has been cut, the waypoints that were left out, and then her mark.
pub type LaterStops = Vec<(ShipId, Vec<Vec2>)>;

/// A course can end only in a mark, so a bearing after a waypoint is a mark this many metres off.
/// That is far beyond any map, which is how it is told from a real one.
const OVER_THE_HORIZON: f32 = 3.0 * MAP_SIDE;

/// Metres that a ship needs in the coming turn, at the most.
#[derive(Clone, Copy)]
struct Reach {
    /// How far she can sail.
    run: f32,
    /// How far from her mark she begins to slow.
    stopping: f32,
    /// How near a waypoint she turns for the next.
    rounding: f32,
}

impl Snapshot {
    /// This state as a duellist plans from it. Every turn that is played on from it cuts her
    /// courses as the duel will, so her previews are exact.
    pub fn planned_by(&self, team: TeamId, later: &LaterStops, scenario: &Scenario) -> Self {
        let mut state = Self { duellist: Some(team), ..self.clone() };
        for (id, stops) in later.iter().filter(|&&(id, _)| self.owner(id, scenario) == team) {
            state.ships[id.0].helm.keep_for_later(stops.clone());
        }
        state
    }

    /// These orders, and the whole course again for each ship that has later stops and no new one.
    pub fn with_whole_courses(&self, orders: &Orders) -> Orders {
        let mut orders = orders.clone();
        for (index, ship) in self.ships.iter().enumerate() {
            let id = ShipId(index);
            if !ship.helm.has_later_stops() || orders.course(id).is_some() {
                continue;
            }
            let Some(course) = ship.helm.whole_course() else { continue };
            orders.set_course(id, course);
            // It is not a new course, so it must not cut her cable.
            if ship.condition.is_anchored() && !orders.of(id).contains(&Order::Anchor(false)) {
                orders.give(id, Order::Anchor(true));
            }
        }
        orders
    }

    /// The orders for the coming turn alone, and the stops that are left out of them. Only a
    /// duellist's own ships have theirs cut.
    pub fn cut(&self, planned: &Orders, scenario: &Scenario) -> (Orders, LaterStops) {
        let whole = self.with_whole_courses(planned);
        let mut orders = whole.clone();
        let mut later = LaterStops::new();
        for id in self.duellist.iter().flat_map(|&team| self.fleet(team, scenario)) {
            let Some(stops) = whole.course(id).map(Course::stops) else { continue };
            let reach = self.reach(id, whole.of(id), scenario);
            if let Some((course, left)) = cut_course(self.ship(id).motion.position, &stops, reach) {
                orders.set_course(id, course);
                later.push((id, left.to_vec()));
            }
        }
        (orders, later)
    }

    fn reach(&self, id: ShipId, orders: &ShipOrders, scenario: &Scenario) -> Reach {
        let mut condition = self.ship(id).condition;
        if let Some(Order::Sail(sail)) = orders.get(OrderKind::Sail) {
            condition.sail = *sail;
        }
        let mut rig = self.rig(id, scenario);
        rig.trim(&condition, &scenario.rules);
        let now = self.ship(id).motion.velocity.length();
        let seconds = Tick::LAST.seconds();
        let speed_after =
            |seconds: f32| (now + rig.class.acceleration * seconds).min(rig.best_speed()).max(now);
        Reach {
            run: speed_after(seconds / 2.0) * seconds,
            stopping: stopping_distance(&rig.class, speed_after(seconds)),
            rounding: rig.class.length * WAYPOINT_REACH,
        }
    }
}

impl Course {
    /// What a course that may have been cut tells of a ship at `position`: the stops that she makes
    /// for, and the heading that she steers after them.
    pub fn stops_and_heading(&self, position: Vec2) -> (Vec<Vec2>, Option<Heading>) {
        match self {
            Self::Hold => (Vec::new(), None),
            Self::Steer(heading) => (Vec::new(), Some(*heading)),
            Self::SailTo { point, via } => {
                let last_leg = *point - via.last().copied().unwrap_or(position);
                if last_leg.length() > OVER_THE_HORIZON - MAP_SIDE {
                    (via.clone(), Some(Heading::along(last_leg)))
                } else {
                    (self.stops(), None)
                }
            }
        }
    }
}

/// The course for this turn and the stops that it leaves out, unless the turn may need them all.
fn cut_course(position: Vec2, stops: &[Vec2], reach: Reach) -> Option<(Course, &[Vec2])> {
    let (mark, waypoints) = stops.split_last()?;
    let mut from = position;
    let mut run_left = reach.run;
    let mut reached = 0;
    for &waypoint in waypoints {
        // She turns short of each waypoint, which may shorten a leg at both its ends.
        let saved = if reached == 0 { reach.rounding } else { 2.0 * reach.rounding };
        let leg = (from.distance(waypoint) - saved).max(0.0);
        if leg > run_left {
            break;
        }
        from = waypoint;
        run_left -= leg;
        reached += 1;
    }
    if reached == waypoints.len() && from.distance(*mark) <= run_left + reach.stopping {
        return None;
    }
    let (near, later) = stops.split_at(reached);
    // Of the next stop only its bearing is given away, to the nearest degree.
    let heading = Heading::along(later[0] - from).rounded();
    if near.is_empty() {
        return Some((Course::Steer(heading), later));
    }
    let point = from + heading.direction() * OVER_THE_HORIZON;
    Some((Course::SailTo { point, via: near.to_vec() }, later))
}
