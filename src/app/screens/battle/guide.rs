//! The sheet of keys. It leads with the ten that matter, and every action on it is a button.

use super::request::Request;
use crate::app::key_groups::{FIGHTING, FOREMOST, KeyGroup, MAKING, PLANNING, SAILING, VIEW};
use crate::app::keys::{Action, Keys, pressed};
use crate::app::pointer_kind::PointerKind;
use crate::app::system::with_own_keys;
use crate::app::theme;
use crate::app::widgets::{self, Button, Help};
use crate::session::{PlayerView, Session};
use egui::{Align2, Key, Rect, StrokeKind, Ui, vec2};

const FIRST_GESTURES: &[&str] = &[
    "A line is this turn, and dots are the next. Gold hurts them, and red barbs hurt you.",
    "Click a ship to select her, and the water to sail there.",
    "Point at anything to learn more. Right-drag to pan, and scroll to zoom.",
];
const MORE_GESTURES: &[&str] = &[
    "Shift+click steers. Ctrl+click adds a waypoint, or a ship. A double click finds a way round land.",
    "A right click marks a target. The arrows and Enter point and click without a mouse.",
];
const FINGER_GESTURES: &[&str] = &[
    FIRST_GESTURES[0],
    "Drag from a ship to where she is to sail, or tap her and then the water.",
    "Rest a finger on anything to learn more. Drag the sea to pan, and pinch to zoom.",
];
const MORE_FINGER_GESTURES: &[&str] =
    &["Tap any of these to do it. A double tap finds a way round land."];

/// A foremost action's row is so many points high, and its key has this size.
const ROW: f32 = 42.0;
const KEY: egui::Vec2 = vec2(54.0, 28.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guide {
    Foremost,
    TheRest,
}

impl Guide {
    pub fn show(&mut self, ui: &Ui, session: &Session, keys: &Keys) -> Option<Request> {
        let pointer = PointerKind::of(ui.ctx());
        let clicked = match self {
            Self::Foremost => widgets::sheet(ui, "keys", 500.0, |ui| {
                widgets::heading(ui, Self::title(pointer), 28.0);
                let chosen = show_foremost(ui, keys);
                self.show_foot(ui).or(chosen.map(Request::Do))
            }),
            Self::TheRest => widgets::sheet(ui, "more keys", 760.0, |ui| {
                widgets::heading(ui, &pointer.reworded("More keys"), 28.0);
                let chosen = show_the_rest(ui, session, keys);
                self.show_foot(ui).or(chosen.map(Request::Do))
            }),
        };
        request_by_key(ui, keys).or(clicked)
    }

    pub fn title(pointer: PointerKind) -> &'static str {
        if pointer.is_finger() { "Controls" } else { "Keys" }
    }

    /// Shows the pointer's gestures, the way to the other page and the way out.
    fn show_foot(&mut self, ui: &mut Ui) -> Option<Request> {
        let pointer = PointerKind::of(ui.ctx());
        let gestures = match (*self, pointer) {
            (Self::Foremost, PointerKind::Mouse) => FIRST_GESTURES,
            (Self::Foremost, PointerKind::Finger) => FINGER_GESTURES,
            (Self::TheRest, PointerKind::Mouse) => MORE_GESTURES,
            (Self::TheRest, PointerKind::Finger) => MORE_FINGER_GESTURES,
        };
        let (other_name, other) = match self {
            Self::Foremost => ("More keys", Self::TheRest),
            Self::TheRest => ("Fewer keys", Self::Foremost),
        };
        ui.add_space(6.0);
        ui.vertical_centered(|ui| {
            for line in gestures {
                ui.label(with_own_keys(line));
            }
        });
        ui.add_space(6.0);
        ui.columns_const(|[left, right]| {
            left.add_space(3.0);
            if Button::paper(&pointer.reworded(other_name)).show(left) {
                *self = other;
                left.ctx().request_repaint();
            }
            Button::brass("Back to the battle").first().show(right).then_some(Request::Close)
        })
    }
}

/// A key does here what it does in the battle, unless it is one that works the sheet's buttons.
fn request_by_key(ui: &Ui, keys: &Keys) -> Option<Request> {
    if pressed(ui, Key::Tab) || pressed(ui, Key::Space) {
        return None;
    }
    match *keys.pressed(ui).first()? {
        Action::Guide => Some(Request::Close),
        // The window has seen to this key.
        Action::FullScreen => None,
        action => Some(Request::Do(action)),
    }
}

fn show_foremost(ui: &mut Ui, keys: &Keys) -> Option<Action> {
    let mut chosen = None;
    let halves = FOREMOST.actions.chunks(FOREMOST.actions.len().div_ceil(2));
    ui.columns(2, |columns| {
        for (ui, actions) in columns.iter_mut().zip(halves) {
            for &action in actions {
                if show_large(ui, action, keys) {
                    chosen = Some(action);
                }
            }
        }
    });
    chosen
}

/// Shows an action beside a picture of its key, and says whether it was clicked.
fn show_large(ui: &mut Ui, action: Action, keys: &Keys) -> bool {
    let about = action.about();
    if PointerKind::of(ui.ctx()).is_finger() {
        return Button::paper(about.label).help(about.help).show(ui);
    }
    let (row, response) = widgets::card(ui, vec2(ui.available_width(), ROW), false, about.label);
    let painter = ui.painter();
    let key = Rect::from_min_size(row.min + vec2(8.0, 6.0), KEY);
    painter.rect_filled(key.translate(vec2(0.0, 2.5)), 5.0, theme::DARK_BRASS);
    painter.rect(key, 5.0, theme::DARK_PAPER, (1.0, theme::DARK_BRASS), StrokeKind::Inside);
    let name = keys.name(action);
    widgets::write(painter, key, Align2::CENTER_CENTER, name, theme::sans(14.5), theme::INK);
    let room = row.with_min_x(key.right() + 12.0).translate(vec2(0.0, 1.0));
    widgets::write(painter, room, Align2::LEFT_CENTER, about.label, theme::serif(18.0), theme::INK);
    response.advise(about.help).clicked()
}

fn show_the_rest(ui: &mut Ui, session: &Session, keys: &Keys) -> Option<Action> {
    let mut chosen = None;
    let mut show_group = |ui: &mut Ui, group: KeyGroup| {
        widgets::caption(ui, group.title);
        for &action in group.actions.iter().filter(|&&it| is_offered(it, session.view())) {
            let about = action.about();
            if Button::small(about.label).left().key(keys.name(action)).help(about.help).show(ui) {
                chosen = Some(action);
            }
        }
    };
    ui.columns_const(|[first, second, third, fourth]| {
        show_group(first, SAILING);
        show_group(second, FIGHTING);
        show_group(third, PLANNING);
        show_group(fourth, VIEW);
        if session.is_for_a_maker() {
            show_group(fourth, MAKING);
        }
    });
    chosen
}

/// Whether the action can be of any use in this battle.
fn is_offered(action: Action, view: PlayerView<'_>) -> bool {
    match action {
        Action::Guide => false,
        Action::Guess | Action::ClearGuesses => !view.planner().is_foreseen(),
        Action::Hint => view.is_solo(),
        _ => true,
    }
}
