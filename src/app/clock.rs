//! The clock for what moves only for show: water, pennants, smoke from a fire.

/// The shell sets it for each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnimationClock {
    /// It stops while the window is left alone, and with reduced motion.
    pub seconds: f32,
    pub reduced: bool,
    /// At low quality there is less smoke and foam, and nothing casts a shadow.
    pub sparing: bool,
}

impl AnimationClock {
    pub fn of(egui: &egui::Context) -> Self {
        egui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn set(self, egui: &egui::Context) {
        egui.data_mut(|data| _ = data.insert_temp(egui::Id::NULL, self));
    }
}
