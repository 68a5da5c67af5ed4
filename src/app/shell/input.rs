//! The window's events, as egui's.

use egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, vec2,
};
use ggez::winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::keyboard::{self, PhysicalKey};
use ggez::winit::window::{self, Window};
use std::time::Instant;

/// Gathers events between frames.
pub struct Input {
    opened: Instant,
    events: Vec<Event>,
    pointer: Pos2,
    modifiers: Modifiers,
    cursor: CursorIcon,
}

impl Input {
    pub fn new() -> Self {
        Self {
            opened: Instant::now(),
            events: Vec::new(),
            pointer: Pos2::ZERO,
            modifiers: Modifiers::NONE,
            cursor: CursorIcon::Default,
        }
    }

    pub fn take(&mut self, window: &Window) -> RawInput {
        let scale = window.scale_factor() as f32;
        let size = window.inner_size();
        let points = vec2(size.width as f32, size.height as f32) / scale;
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, points)),
            time: Some(self.opened.elapsed().as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        input
    }

    /// `scale` is pixels to a point.
    pub fn note(&mut self, event: &WindowEvent, scale: f32) {
        let modifiers = self.modifiers;
        let event = match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Pos2::new(position.x as f32, position.y as f32) / scale;
                Event::PointerMoved(self.pointer)
            }
            WindowEvent::CursorLeft { .. } => Event::PointerGone,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    MouseButton::Middle => PointerButton::Middle,
                    _ => return,
                };
                Event::PointerButton {
                    pos: self.pointer,
                    button,
                    pressed: state.is_pressed(),
                    modifiers,
                }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (unit, delta) = match *delta {
                    MouseScrollDelta::LineDelta(x, y) => (MouseWheelUnit::Line, vec2(x, y)),
                    MouseScrollDelta::PixelDelta(by) => {
                        (MouseWheelUnit::Point, vec2(by.x as f32, by.y as f32) / scale)
                    }
                };
                let (phase, source) = (egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
                Event::MouseWheel { unit, delta, phase, source, modifiers }
            }
            WindowEvent::ModifiersChanged(changed) => {
                let state = changed.state();
                let mac_cmd = cfg!(target_os = "macos") && state.super_key();
                let (alt, ctrl, shift) = (state.alt_key(), state.control_key(), state.shift_key());
                self.modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command: ctrl || mac_cmd };
                Event::ModifiersChanged(self.modifiers)
            }
            WindowEvent::Focused(focused) => Event::WindowFocused(*focused),
            // A key that was already down when the window gained focus was not pressed for us.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if !(*is_synthetic && event.state.is_pressed()) {
                    self.note_key(event);
                }
                return;
            }
            _ => return,
        };
        self.events.push(event);
    }

    pub fn show_cursor(&mut self, window: &Window, cursor: CursorIcon) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            window.set_cursor(match cursor {
                CursorIcon::Crosshair => window::CursorIcon::Crosshair,
                CursorIcon::Grab => window::CursorIcon::Grab,
                CursorIcon::Grabbing => window::CursorIcon::Grabbing,
                CursorIcon::PointingHand => window::CursorIcon::Pointer,
                CursorIcon::Text => window::CursorIcon::Text,
                _ => window::CursorIcon::Default,
            });
        }
    }

    fn note_key(&mut self, event: &KeyEvent) {
        let printed = match &event.logical_key {
            keyboard::Key::Character(text) => Key::from_name(text),
            keyboard::Key::Named(name) => Key::from_name(&format!("{name:?}")),
            _ => None,
        };
        // On a keyboard with no Latin letters, P is the key in P's usual place.
        let physical_key = match event.physical_key {
            PhysicalKey::Code(code) => {
                Key::from_name(format!("{code:?}").trim_start_matches("Key"))
            }
            PhysicalKey::Unidentified(_) => None,
        };
        if let Some(key) = printed.or(physical_key) {
            let (pressed, repeat, modifiers) =
                (event.state.is_pressed(), event.repeat, self.modifiers);
            self.events.push(Event::Key { key, physical_key, pressed, repeat, modifiers });
        }
    }
}
