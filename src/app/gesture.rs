//! What a wheel or a touchpad asks of a chart.

use egui::{Event, MouseWheelUnit, Vec2};

/// The points of a touchpad's scroll that count as a notch of a wheel.
const NOTCH: f32 = 50.0;

#[derive(Debug, PartialEq)]
pub enum Gesture {
    /// Zooms by this factor.
    Zoom(f32),
    /// Pans by so many points.
    Pan(Vec2),
}

impl Gesture {
    /// A pinch zooms, and so does a wheel, by `step` a notch. Two fingers pan, or zoom with Ctrl.
    pub fn of(event: &Event, step: f32) -> Option<Self> {
        let gesture = match *event {
            Event::Zoom(factor) if factor.is_finite() => Self::Zoom(factor),
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. } => {
                if modifiers.command || modifiers.ctrl {
                    Self::Zoom(step.powf(delta.y / NOTCH))
                } else {
                    Self::Pan(delta)
                }
            }
            Event::MouseWheel { delta, .. } if delta.x.abs() > delta.y.abs() => {
                Self::Pan(delta * NOTCH)
            }
            Event::MouseWheel { delta, .. } => Self::Zoom(step.powf(delta.y)),
            _ => return None,
        };
        let is_still = gesture == Self::Zoom(1.0) || gesture == Self::Pan(Vec2::ZERO);
        (!is_still).then_some(gesture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::{Modifiers, TouchPhase, vec2};

    #[test]
    fn a_wheel_and_a_pinch_zoom_and_two_fingers_pan() {
        let scroll = |unit, delta, modifiers| {
            let phase = TouchPhase::Move;
            let source = egui::MouseWheelSource::Unknown;
            Gesture::of(&Event::MouseWheel { unit, delta, modifiers, phase, source }, 2.0)
        };
        let wheel = MouseWheelUnit::Line;
        let pad = MouseWheelUnit::Point;
        let none = Modifiers::NONE;
        assert_eq!(scroll(wheel, vec2(0.0, -1.0), none), Some(Gesture::Zoom(0.5)));
        assert_eq!(scroll(pad, vec2(3.0, 4.0), none), Some(Gesture::Pan(vec2(3.0, 4.0))));
        assert_eq!(scroll(pad, vec2(0.0, NOTCH), Modifiers::CTRL), Some(Gesture::Zoom(2.0)));
        assert_eq!(scroll(pad, Vec2::ZERO, none), None);
        assert_eq!(Gesture::of(&Event::Zoom(1.1), 2.0), Some(Gesture::Zoom(1.1)));
    }
}
