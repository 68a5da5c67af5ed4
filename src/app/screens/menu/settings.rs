//! The page of settings. Each change holds at once.

use super::layout::{PAGE_HEIGHT, grid, page, scrolled};
use crate::app::context::AppContext;
use crate::app::key_groups;
use crate::app::keys::{Action, Keys};
use crate::app::screen::{Destination, Screen};
use crate::app::settings::{Quality, Settings};
use crate::app::system;
use crate::app::widgets::{self, Button, caption, choice};
use egui::{Event, Key, Slider, Ui};

pub struct SettingsPage {
    /// The action that the next key is for.
    listening: Option<Action>,
    /// Whether the keys of a maker's tools are listed.
    is_for_maker: bool,
}

impl SettingsPage {
    pub fn new(is_for_maker: bool) -> Self {
        Self { listening: None, is_for_maker }
    }

    /// Takes every key while one is awaited, so that it does nothing else.
    fn listen(&mut self, ui: &Ui, keys: &mut Keys) {
        let Some(action) = self.listening else { return };
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, pressed: true, repeat, .. } = *event else { return true };
                if Keys::can_bind(key) && !repeat {
                    keys.bind(action, key);
                    self.listening = None;
                } else if key == Key::Escape && !repeat {
                    self.listening = None;
                }

                false
            });
        });
    }

    fn show_keys(&mut self, ui: &mut Ui, keys: &mut Keys) {
        caption(ui, "Keys");
        ui.weak("Choose one, then press its new key. Whatever had that key takes the old one.");
        for group in key_groups::listed(self.is_for_maker) {
            caption(ui, group.title);
            self.show_group(ui, group.actions, keys);
        }
        ui.add_space(4.0);
        if Button::small("Back to the usual keys").fit().show(ui) {
            *keys = Keys::default();
        }
    }

    fn show_group(&mut self, ui: &mut Ui, actions: &[Action], keys: &Keys) {
        grid(ui, actions.len(), 170.0, |ui, index, width| {
            let action = actions[index];
            let is_awaited = self.listening == Some(action);
            ui.allocate_ui(egui::vec2(width, 25.0), |ui| {
                let text = if is_awaited { "Press a key" } else { action.about().label };
                if Button::small(text).left().lit(is_awaited).help(action.about().help).show(ui) {
                    self.listening = if is_awaited { None } else { Some(action) };
                }
                let right = ui.min_rect().right_center() - egui::vec2(6.0, 0.0);
                widgets::key_cap(ui.painter(), right, keys.name(action));
            });
        });
    }
}

fn show_general(ui: &mut Ui, context: &mut AppContext) {
    show_play(ui, &mut context.settings);
    ui.add_space(6.0);
    show_sound(ui, &mut context.settings, context.sound.has_speaker());
    ui.add_space(6.0);
    show_picture(ui, &mut context.settings, context.software);
}

fn show_play(ui: &mut Ui, settings: &mut Settings) {
    caption(ui, "Play");
    ui.label("Speed of a turn");
    choice(
        ui,
        &mut settings.turn_speed,
        &[(50, "0.5×"), (100, "1×"), (150, "1.5×"), (200, "2×"), (300, "3×")],
    );
    ui.add_space(4.0);
    ui.label("After an order");
    choice(ui, &mut settings.auto_next, &[(false, "Stay with the ship"), (true, "Go to the next")]);
}

fn show_sound(ui: &mut Ui, settings: &mut Settings, has_speaker: bool) {
    caption(ui, "Sound");
    ui.spacing_mut().slider_width = ui.available_width() - 4.0;
    for (name, value) in
        [("Volume", &mut settings.volume), ("Sea and wind", &mut settings.sea_volume)]
    {
        ui.label(format!("{name}: {value}%"));
        let response =
            ui.add(Slider::new(value, 0..=100).step_by(5.0).show_value(false).trailing_fill(true));
        widgets::offer_focus(ui, &response);
    }
    if !has_speaker {
        ui.weak("There is no sound device, so all is silent.");
    }
}

fn show_picture(ui: &mut Ui, settings: &mut Settings, is_software_rendered: bool) {
    caption(ui, "Picture");
    ui.label("Size of the interface, as far as the window allows");
    choice(
        ui,
        &mut settings.scale,
        &[(85, "85%"), (100, "100%"), (125, "125%"), (150, "150%"), (200, "200%")],
    );
    if system::can_fill_screen() {
        ui.add_space(4.0);
        ui.label("Window");
        choice(ui, &mut settings.full_screen, &[(false, "In a window"), (true, "Full screen")]);
    }
    ui.add_space(4.0);
    ui.label("Quality");
    let auto = if is_software_rendered { "Auto (low)" } else { "Auto (high)" };
    choice(
        ui,
        &mut settings.quality,
        &[(Quality::Auto, auto), (Quality::Low, "Low"), (Quality::High, "High")],
    );
    ui.add_space(4.0);
    ui.label("Motion");
    choice(ui, &mut settings.reduced_motion, &[(false, "Full"), (true, "Reduced")]);
}

impl Screen for SettingsPage {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        self.listen(ui, &mut context.settings.keys);
        page(ui, "Settings", PAGE_HEIGHT, |ui, body| {
            let (general, keys) = body.split_left_right_at_x(body.left() + 310.0);
            scrolled(ui, general, "general", |ui| show_general(ui, context));
            scrolled(ui, keys.with_min_x(keys.left() + 24.0), "keys", |ui| {
                self.show_keys(ui, &mut context.settings.keys);
            });
            None
        })
    }
}
