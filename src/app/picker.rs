//! Asks which layers of a Tiled map are land, when that is not clear.

use super::camera::Camera;
use super::context::AppContext;
use super::shell::{Next, Screen};
use super::widgets::{self, Button};
use super::{Start, theme};
use crate::game::Game;
use crate::text::Diagnostic;
use egui::Ui;

/// Each layer, and whether it is marked as land.
pub struct Layers(Vec<(String, bool)>);

impl Layers {
    pub fn new(names: &[String]) -> Self {
        Self(names.iter().map(|name| (name.clone(), false)).collect())
    }

    /// Gives the choice once it is made. `error` is why the last one would not do.
    pub fn show(&mut self, ui: &mut Ui, error: Option<&Diagnostic>) -> Option<Vec<String>> {
        widgets::heading(ui, "Which layers are land?", 22.0);
        ui.weak("To be spared this, name the layer Land in Tiled.");
        egui::ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            for (name, is_land) in &mut self.0 {
                *is_land ^= Button::small(name).left().lit(*is_land).first().show(ui);
            }
        });
        error.iter().for_each(|error| {
            widgets::prose(ui, &error.to_string(), theme::sans(13.0), theme::ALARM, 8)
        });
        let solid: Vec<_> =
            self.0.iter().filter(|(_, is_land)| *is_land).map(|(name, _)| name.clone()).collect();
        ui.add_enabled_ui(!solid.is_empty(), |ui| Button::brass("Make them land").show(ui))
            .inner
            .then_some(solid)
    }
}

/// The same as a screen, for a map that is named on the command line.
pub struct Picker {
    pub layers: Layers,
    pub start: Start,
    pub error: Option<Diagnostic>,
}

impl Screen for Picker {
    fn frame(&mut self, ui: &mut Ui, _: &mut AppContext) -> Next {
        let solid =
            widgets::sheet(ui, "layers", 360.0, |ui| self.layers.show(ui, self.error.as_ref()))?;
        (self.start)(solid)
            .map_err(|error| self.error = Some(error))
            .ok()
            .map(super::Opened::into_screen)
    }

    fn backdrop(&self) -> Option<(&Game, &Camera)> {
        None
    }
}
