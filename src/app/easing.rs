//! The curves by which things move and fade. Each runs from 0 to 1, and takes its input first.

/// Runs evenly from 0 to 1 as `value` goes from `start` to `end`, and stays there.
pub fn stage(value: f32, start: f32, end: f32) -> f32 {
    ((value - start) / (end - start)).clamp(0.0, 1.0)
}

/// A [`stage`] that starts and stops smoothly.
pub fn ramp(value: f32, start: f32, end: f32) -> f32 {
    let share = stage(value, start, end);
    share * share * (3.0 - 2.0 * share)
}

/// Runs from 0 to 1 as `share` does, but starts fast and comes to a stop. It starts `power` times
/// as fast.
pub fn slowing(share: f32, power: i32) -> f32 {
    1.0 - (1.0 - share.clamp(0.0, 1.0)).powi(power)
}
