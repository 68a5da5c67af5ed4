//! The table that tells each ship's part in a battle.

use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::game::Story;
use crate::report::{logbook, words};
use crate::scenario::{Scenario, ShipId};
use crate::sim::{ShipState, Snapshot};
use egui::{Align2, Color32, Rect, ScrollArea, Sense, Ui, vec2};

pub const ROW: f32 = 18.0;
/// Each column's heading, and the share of the width at which it ends. The fate has the rest.
const COLUMNS: [(&str, f32); 5] =
    [("", 0.2), ("Broadsides", 0.335), ("Dealt", 0.425), ("Taken", 0.515), ("Beaten", 0.615)];

/// The table scrolls if it needs more than `height`.
pub fn show(ui: &mut Ui, scenario: &Scenario, end: &Snapshot, stories: &[Story], height: f32) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let width = ui.available_width() - 14.0;
    row(ui, width, COLUMNS.map(|(heading, _)| heading.to_owned()), "", theme::DARK_BRASS);
    let area = ScrollArea::vertical().max_height(height - ROW).min_scrolled_height(height - ROW);
    area.show_rows(ui, ROW, stories.len(), |ui, rows| {
        for id in rows.map(ShipId) {
            let story = &stories[id.0];
            let ship = scenario.ship(id);
            let state = end.ship(id);
            let fate = fate(story, state, scenario);
            let cells = [
                ship.id.clone(),
                story.broadsides.to_string(),
                words::per_cent(story.dealt),
                words::per_cent(story.taken),
                (story.wrecked + story.prizes).to_string(),
            ];
            let rect = row(
                ui,
                width,
                cells,
                &fate,
                if state.is_fighting() { theme::INK } else { theme::FADED_INK },
            );
            emblem::team(
                ui.painter(),
                rect.left_center() + vec2(6.0, 0.0),
                4.5,
                scenario,
                ship.first_team,
            );
        }
    });
}

fn fate(story: &Story, state: &ShipState, scenario: &Scenario) -> String {
    if let Some((turn, cause)) = story.end {
        format!("turn {turn}: wrecked{}", logbook::wrecked_by(cause, scenario))
    } else if let Some((turn, by)) = story.captured
        && state.condition.prize_of.is_some()
    {
        format!("turn {turn}: taken by {}", logbook::name(by.into(), scenario))
    } else if state.to_come {
        "never arrived".to_owned()
    } else if state.struck {
        "struck her colours".to_owned()
    } else {
        format!("afloat, hull {}", words::per_cent(state.condition.hull()))
    }
}

fn row(ui: &mut Ui, width: f32, cells: [String; 5], fate: &str, ink: Color32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
    let mut rest = rect.with_min_x(rect.left() + 16.0);
    for (text, (heading, share)) in cells.iter().zip(COLUMNS) {
        let (cell, after) = rest.split_left_right_at_x(rect.left() + width * share);
        rest = after;
        let align = if heading.is_empty() { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        widgets::write(ui.painter(), cell, align, text, theme::sans(12.0), ink);
    }
    widgets::write(
        ui.painter(),
        rest.with_min_x(rest.left() + 12.0),
        Align2::LEFT_CENTER,
        fate,
        theme::sans(12.0),
        ink,
    );
    rect
}
