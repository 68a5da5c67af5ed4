//! What the player points with, and how the game speaks of that.

use super::system::with_own_keys;

/// What is said of a mouse and keys, and what a finger is told instead. The longer phrases come first.
const FOR_A_FINGER: [(&str, &str); 22] = [
    ("any key skips", "a tap skips"),
    ("Brush  [ ]", "Brush"),
    ("Fewer keys", "Fewer controls"),
    ("More keys", "More controls"),
    ("Hold it to run", "Tap it to run"),
    (" So does dragging along a path.", ""),
    (" Shift adds more. Right drag moves the chart.", " Two fingers move the chart."),
    (" Right-click to try a course.", ""),
    ("zoom with the wheel", "pinch to zoom"),
    ("Hold Look ahead or the eye", "Tap the eye"),
    (" So does Ctrl+click.", ""),
    (" So does a right click.", ""),
    (" Or press Ctrl+V on any menu.", ""),
    (" Esc goes back.", ""),
    (", or right-click her", ""),
    ("Or press Ctrl+V.", ""),
    ("Hold Shift and click", "Press Steer, and tap"),
    ("Ctrl+click", "press Waypoint and tap"),
    ("Point at", "Rest a finger on"),
    ("point at", "rest a finger on"),
    ("Click", "Tap"),
    ("click", "tap"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PointerKind {
    #[default]
    Mouse,
    Finger,
}

impl PointerKind {
    pub fn of(egui: &egui::Context) -> Self {
        egui.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    /// The shell calls this when the player takes up the other kind.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn set(self, egui: &egui::Context) {
        egui.data_mut(|data| {
            data.insert_temp(egui::Id::NULL, self);
        });
        // A control takes a press from so many points beyond its edge, if no other is nearer.
        let reach = if self.is_finger() { 14.0 } else { 5.0 };
        egui.all_styles_mut(|style| style.interaction.interact_radius = reach);
    }

    pub fn is_finger(self) -> bool {
        self == Self::Finger
    }

    /// A handle that a mouse takes from so many points away is taken by this pointer from so many.
    pub fn reach(self, of_a_mouse: f32) -> f32 {
        if self.is_finger() { 2.0 * of_a_mouse } else { of_a_mouse }
    }

    /// The height of the smallest buttons, in points.
    pub fn least_row(self) -> f32 {
        if self.is_finger() { 34.0 } else { 22.0 }
    }

    /// Gives advice in the words that suit this kind of pointer, and this system's keys.
    pub fn reworded(self, advice: &str) -> String {
        let mut advice = advice.to_owned();
        if self.is_finger() {
            for (for_a_mouse, for_a_finger) in FOR_A_FINGER {
                advice = advice.replace(for_a_mouse, for_a_finger);
            }
        }
        with_own_keys(&advice)
    }
}
