//! How bodies move by themselves: adrift, or on patrol.

use super::turn::Turn;
use crate::geometry::Vec2;
use crate::map::{Mobility, Patrol};
use crate::physics::{Kinetics, TICK_SECONDS};
use crate::scenario::{Body, Flow};

/// Metres past the map's edge at which a body that nothing stopped comes to rest.
const HORIZON: f32 = 2_000.0;
/// A speed, or a spin, this small is none. Otherwise it would dwindle for ever.
const STILL: f32 = 1e-4;

impl Turn {
    pub(super) fn move_bodies(&mut self) {
        let scenario = &self.stage.scenario;
        for state in &mut self.state.bodies {
            let body = scenario.body(state.id);
            let now = self.world.kinetics(state.id);
            let (velocity, spin) = if let Some(route) = &body.route {
                (patrol(route, &mut state.leg, now.pose.position), now.spin)
            } else if !scenario.bounds().grown(HORIZON).contains(now.pose.position) {
                (Vec2::ZERO, now.spin)
            } else if body.mobility == Mobility::Dynamic {
                drift(body, now, self.world.flow(state.id), scenario.rules.sailing.current_grip)
            } else {
                continue;
            };
            self.world.set_velocity(state.id, velocity, spin);
        }
    }
}

/// What is left of a speed after one tick of this drag.
pub fn slowed(drag: f32) -> f32 {
    1.0 / (1.0 + drag * TICK_SECONDS)
}

/// A free body's velocity and spin after one tick in this water.
fn drift(body: &Body, now: &Kinetics, flow: Flow, current_grip: f32) -> (Vec2, f32) {
    let grip = if flow.current == Vec2::ZERO { 0.0 } else { current_grip };
    let left = slowed(body.drag + flow.drag + grip);
    let slip = (now.velocity - flow.current) * left;
    let spin = if now.spin.abs() < STILL { 0.0 } else { now.spin * left };
    let slip = if slip.length() < STILL { Vec2::ZERO } else { slip };
    (flow.current + slip, spin)
}

/// The velocity towards the route's next point. The last tick of a leg lands on it.
fn patrol(route: &Patrol, leg: &mut usize, position: Vec2) -> Vec2 {
    let arriving = (route.points[*leg % route.points.len()] - position) / TICK_SECONDS;
    if arriving.length() <= route.speed {
        *leg = (*leg % route.points.len() + 1) % route.points.len();
    }
    arriving.clamp_length_max(route.speed)
}
