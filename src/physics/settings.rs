//! The length of a tick, and the engine's settings.

use rapier2d::prelude::IntegrationParameters;

pub const TICKS_PER_SECOND: u16 = 60;

pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The engine starts to watch a contact at this many metres. That is more than two ships close in a
/// tick, so hulls stop at contact and not inside it.
pub const FORESIGHT: f32 = 0.7;

/// The engine moves things in this many parts of a tick.
pub const SUBSTEPS: usize = 4;

/// Nothing goes faster than this many metres a second.
pub const TOP_SPEED: f32 = crate::text::limits::SPEED;

/// The engine's own limit, in radians a second: an eighth of a turn in a tick.
pub const TOP_SPIN: f32 = std::f32::consts::FRAC_PI_4 / TICK_SECONDS;

/// Every world has these settings.
pub fn settings() -> IntegrationParameters {
    IntegrationParameters {
        dt: TICK_SECONDS,
        normalized_prediction_distance: FORESIGHT,
        num_solver_iterations: SUBSTEPS,
        normalized_max_linear_velocity: TOP_SPEED,
        ..IntegrationParameters::default()
    }
}
