//! What a fort can do, and what it takes to silence it.

use super::editor_command::EditorCommand;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::classes;
use crate::report::words::counted;
use crate::scenario::{Scenario, TeamId};
use egui::Ui;

/// Describes a fort of a class, beside the player's first ship for scale.
pub fn show(ui: &mut Ui, class: &str, scenario: &Scenario) -> Option<EditorCommand> {
    let fort = scenario.classes.get(class)?;
    let own_ship = scenario.first_fleet(TeamId(0)).next().map(|id| &scenario.ship(id).class);
    let ship = own_ship.or(scenario.classes.get(classes::USUAL))?;
    let words = format!(
        "It has {}, with a range of {:.0} m. Gunfire can silence it: its strength is {:.0}, and a {:.20}'s is {:.0}.",
        counted(fort.guns.into(), "gun"),
        fort.range,
        fort.strength,
        ship.name,
        ship.strength,
    );
    widgets::prose(ui, &words, theme::sans(13.0), theme::INK, 4);
    if !Button::small("Change its guns or strength…").show(ui) {
        return None;
    }
    let map = &scenario.map;
    let own = classes::own_place(map, class).filter(|_| classes::is_for_forts(map, class));
    Some(own.map_or(EditorCommand::NewClass, EditorCommand::ChangeClass))
}
