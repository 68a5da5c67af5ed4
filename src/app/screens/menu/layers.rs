//! Asks which layers of a Tiled map are land, when that is not clear.

use crate::app::context::AppContext;
use crate::app::screen::{Destination, OpenWithLayers, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button};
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
pub struct LayersPage {
    pub layers: Layers,
    pub open: OpenWithLayers,
    pub error: Option<Diagnostic>,
}

impl Screen for LayersPage {
    fn frame(&mut self, ui: &mut Ui, _: &mut AppContext) -> Option<Destination> {
        let solid =
            widgets::sheet(ui, "layers", 360.0, |ui| self.layers.show(ui, self.error.as_ref()))?;
        (self.open)(solid).map_err(|error| self.error = Some(error)).ok()
    }
}
