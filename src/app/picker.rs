//! Asks which layers of a Tiled map are land, when that is not clear.

use super::camera::Camera;
use super::hud::{self, struck};
use super::shell::{Next, Screen};
use super::{Start, theme};
use crate::content::{Diagnostic, printable};
use crate::sim::Stage;
use egui::{Key, RichText, Ui};
use std::sync::Arc;

pub struct Picker {
    layers: Vec<(String, bool)>,
    start: Start,
    /// Why the last choice would not do.
    error: Option<Diagnostic>,
}

impl Picker {
    pub fn new(layers: &[String], start: Start) -> Self {
        Self {
            layers: layers.iter().map(|layer| (layer.clone(), false)).collect(),
            start,
            error: None,
        }
    }

    fn show(&mut self, ui: &mut Ui) -> bool {
        ui.set_width(360.0);
        ui.label(RichText::new("Which layers are land?").font(theme::serif(26.0)));
        ui.weak("To be spared this, name the layer Land in Tiled.");
        egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for (name, is_land) in &mut self.layers {
                ui.checkbox(is_land, printable(name));
            }
        });
        if let Some(error) = &self.error {
            ui.colored_label(theme::ALARM, error.to_string());
        }
        let any = self.layers.iter().any(|(_, is_land)| *is_land);
        ui.add_enabled_ui(any, |ui| hud::plate(ui, "Set sail  (Enter)", None)).inner
            || (any && struck(ui, Key::Enter))
    }
}

impl Screen for Picker {
    fn frame(&mut self, ui: &mut Ui) -> Next {
        if !hud::sheet(ui, ui.max_rect(), |ui| self.show(ui)) {
            return None;
        }
        let solid =
            self.layers.iter().filter(|(_, is_land)| *is_land).map(|(name, _)| name.clone());
        match (self.start)(solid.collect()) {
            Ok(opened) => return Some(opened.into_screen()),
            Err(error) => self.error = Some(error),
        }
        None
    }

    fn backdrop(&self) -> Option<(&Arc<Stage>, &Camera)> {
        None
    }
}
