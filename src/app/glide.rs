//! A move of the camera from one view to another.

use super::camera::Camera;
use egui::emath::easing;

pub struct Glide {
    from: Camera,
    pub to: Camera,
    /// How long it takes, in seconds.
    duration: f32,
    /// The share of that time which has passed.
    progress: f32,
    easing: fn(f32) -> f32,
}

impl Glide {
    /// Makes a move that answers the player, and so is short and starts at once.
    pub fn prompt(from: &Camera, to: Camera) -> Self {
        const SECONDS: f32 = 0.4;
        Self { easing: easing::cubic_out, ..Self::gentle(from, to, SECONDS) }
    }

    /// Makes a move that gathers way and loses it again.
    pub fn gentle(from: &Camera, to: Camera, duration: f32) -> Self {
        Self { from: from.clone(), to, duration, progress: 0.0, easing: easing::sin_in_out }
    }

    pub fn is_over(&self) -> bool {
        self.progress >= 1.0
    }

    /// Goes on for so many seconds, and gives the view that it has come to.
    pub fn advance(&mut self, seconds: f32) -> Camera {
        self.progress += seconds / self.duration;
        let mut view = self.to.clone();
        if !self.is_over() {
            let share = (self.easing)(self.progress);
            // With the view's width in step with its middle, every place moves in a straight line.
            let metres_a_point = egui::lerp(self.from.zoom().recip()..=view.zoom().recip(), share);
            view.look_at(self.from.centre().lerp(view.centre(), share));
            view.set_zoom(metres_a_point.recip());
        }
        view
    }
}
