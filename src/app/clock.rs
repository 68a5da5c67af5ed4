//! The clock for what moves only for show: water, pennants, smoke from a fire.

/// The shell sets this clock for each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnimationClock {
    /// The seconds stop while the window is left alone, and with reduced motion.
    pub seconds: f32,
    /// Whether the player has asked for reduced motion.
    pub reduced: bool,
    /// At low quality there is less smoke and foam, and nothing casts a shadow.
    pub low_quality: bool,
}

impl AnimationClock {
    pub fn of(egui: &egui::Context) -> Self {
        egui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn set(self, egui: &egui::Context) {
        egui.data_mut(|data| {
            data.insert_temp(egui::Id::NULL, self);
        });
    }
}
