//! What the page tells the game in each frame, as `web/input.js` and its neighbours write it.

use crate::app::pointer_kind::PointerKind;
use crate::app::shell::touch::{Fingers, Touch};
use crate::app::system;

use crate::link::Link;
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, pos2,
};
use serde::Deserialize;
use std::path::PathBuf;

/// Lengths are in the page's own points.
#[derive(Deserialize)]
pub struct PageInput {
    pub size: [f32; 2],
    /// The screen's pixels to one of those points.
    pub scale: f32,
    /// The seconds since the page was opened.
    pub time: f64,
    pub is_seen: bool,
    pub is_focused: bool,
    pub is_full_screen: bool,
    pub events: Vec<PageEvent>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PageEvent {
    /// The address has changed.
    Arrival(Arrival),
    /// These files have been chosen or dropped together.
    Files(Vec<PathBuf>),
    Notice(String),
    #[serde(untagged)]
    Input(InputEvent),
}

/// What an entry in the tab's history leads to.
#[derive(Deserialize)]
pub struct Arrival {
    /// The address from its `#` on.
    pub link: Option<String>,
    /// The save or the voyage that was being played there.
    pub bookmark: Option<PathBuf>,
}

impl Arrival {
    pub fn begins_match(&self) -> bool {
        self.link
            .as_ref()
            .is_some_and(|text| Link::read(text).is_ok_and(|link| link.map().is_some()))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputEvent {
    Moved([f32; 2]),
    Button {
        number: u8,
        pressed: bool,
        at: [f32; 2],
    },
    Gone,
    Wheel {
        unit: WheelUnit,
        by: [f32; 2],
    },
    Touch {
        id: i64,
        phase: Phase,
        at: [f32; 2],
        time: f64,
    },
    Modifiers {
        alt: bool,
        ctrl: bool,
        shift: bool,
        meta: bool,
    },
    /// `name` is what the key stands for, and `code` is where it lies on the keyboard.
    Key {
        name: String,
        code: String,
        pressed: bool,
        repeat: bool,
    },
    Text(String),
    Paste(String),
    Copy,
    Cut,
    /// Without the focus, a page never hears that a key has been let go.
    Focused(bool),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WheelUnit {
    Pixel,
    Line,
    Page,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Start,
    Move,
    End,
    Cancel,
}

/// Turns the page's events into egui's.
#[derive(Default)]
pub struct Translator {
    modifiers: Modifiers,
    pub fingers: Fingers,
    /// What the player pointed with last, if she has yet.
    pub pointer: Option<PointerKind>,
}

impl Translator {
    /// `zoom` is the page's points to one of the interface's.
    pub fn translate(&mut self, event: InputEvent, zoom: f32) -> Vec<Event> {
        let place = |[x, y]: [f32; 2]| pos2(x, y) / zoom;
        let modifiers = self.modifiers;
        let event = match event {
            InputEvent::Moved(at) => Event::PointerMoved(place(at)),
            InputEvent::Button { number, pressed, at } => {
                let buttons =
                    [PointerButton::Primary, PointerButton::Middle, PointerButton::Secondary];
                let Some(&button) = buttons.get(usize::from(number)) else { return Vec::new() };
                self.pointer = Some(PointerKind::Mouse);
                Event::PointerButton { pos: place(at), button, pressed, modifiers }
            }
            InputEvent::Gone => Event::PointerGone,
            InputEvent::Wheel { unit, by } => self.wheel(&unit, by.into(), zoom),
            InputEvent::Touch { id, phase, at, time } => {
                self.pointer = Some(PointerKind::Finger);
                let touch =
                    Touch { finger: id.cast_unsigned(), phase: phase.into(), at: place(at), time };
                return [announce(touch), self.fingers.follow(touch, zoom)].concat();
            }
            InputEvent::Modifiers { alt, ctrl, shift, meta } => {
                let mac_cmd = meta && system::is_apple();
                let command = if system::is_apple() { meta } else { ctrl };
                self.modifiers = Modifiers { alt, ctrl, shift, mac_cmd, command };
                if self.modifiers == modifiers {
                    return Vec::new();
                }
                Event::ModifiersChanged(self.modifiers)
            }
            InputEvent::Key { name, code, pressed, repeat } => {
                let physical_key = Key::from_name(code.trim_start_matches("Key"));
                // A letter of another alphabet is known by its place.
                let Some(key) = Key::from_name(&name).or(physical_key) else { return Vec::new() };
                Event::Key { key, physical_key, pressed, repeat, modifiers }
            }
            InputEvent::Text(text) => Event::Text(text),
            InputEvent::Paste(text) => Event::Paste(text),
            InputEvent::Copy => Event::Copy,
            InputEvent::Focused(is_focused) => Event::WindowFocused(is_focused),
            InputEvent::Cut => Event::Cut,
        };
        vec![event]
    }

    fn wheel(&self, unit: &WheelUnit, by: egui::Vec2, zoom: f32) -> Event {
        /// A pinch on a touchpad comes as a scroll with Ctrl, of so many points for a factor of e.
        const PINCH: f32 = 100.0;
        let (unit, delta) = match unit {
            WheelUnit::Pixel if self.modifiers.ctrl => return Event::Zoom((by.y / PINCH).exp()),
            WheelUnit::Pixel => (MouseWheelUnit::Point, by / zoom),
            WheelUnit::Line => (MouseWheelUnit::Line, by),
            WheelUnit::Page => (MouseWheelUnit::Page, by),
        };
        let source = MouseWheelSource::Unknown;
        Event::MouseWheel {
            unit,
            delta,
            phase: TouchPhase::Move,
            source,
            modifiers: self.modifiers,
        }
    }
}

impl From<Phase> for TouchPhase {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Start => Self::Start,
            Phase::Move => Self::Move,
            Phase::End => Self::End,
            Phase::Cancel => Self::Cancel,
        }
    }
}

/// egui lets a list be dragged once it has seen a touch. It is shown one that is over at once, since
/// it would take a finger that rests for a right click.
fn announce(Touch { phase, at, .. }: Touch) -> Vec<Event> {
    let touch = |phase| Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(0),
        phase,
        pos: at,
        force: None,
    };
    if phase == TouchPhase::Start {
        vec![touch(TouchPhase::Start), touch(TouchPhase::End)]
    } else {
        Vec::new()
    }
}
