//! The length of a tick, and the engine's settings.

use rapier2d::prelude::IntegrationParameters;

pub const TICKS_PER_SECOND: u16 = 60;

pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Every world has these settings.
pub fn settings() -> IntegrationParameters {
    IntegrationParameters {
        dt: TICK_SECONDS,
        // Metres: more than two ships close in a tick, so hulls stop at contact and not inside it.
        normalized_prediction_distance: 0.7,
        ..IntegrationParameters::default()
    }
}
