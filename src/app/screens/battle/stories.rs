//! The table that tells each ship's part in a battle, fleet by fleet.

use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::game::Story;
use crate::report::{fates, verdict};
use crate::scenario::{Scenario, ShipId, TeamId};
use crate::session::Summary;
use egui::{Align2, Painter, Rect, ScrollArea, Sense, Ui, vec2};

/// The height of a row, and the indent of a ship's, in points.
const ROW: f32 = 19.0;
const INDENT: f32 = 18.0;
/// The shares of a row's width at which a ship's name and her fate end. Her deeds have the rest.
const NAME_END: f32 = 0.27;
const FATE_END: f32 = 0.66;
/// A ship that is afloat has a shorter fate, and most often more deeds.
const AFLOAT_END: f32 = 0.5;
/// The bar for the hull of a ship that is afloat has this size, and stands so far into her fate.
const HULL_BAR: egui::Vec2 = vec2(64.0, 6.0);
const HULL_BAR_INDENT: f32 = 44.0;

enum Row {
    Fleet(TeamId),
    Ship(ShipId),
}

/// The points that the whole table needs.
pub fn height(scenario: &Scenario) -> f32 {
    ROW * (scenario.ships.len() + scenario.fleets().count()) as f32
}

/// The table scrolls if it needs more than `height`. It is blank until there are stories.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    summary: Summary<'_>,
    stories: &[Story],
    height: f32,
) {
    if stories.is_empty() {
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let width = ui.available_width() - 14.0;
    let rows = rows(scenario, summary.player());
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show_rows(ui, ROW, rows.len(), |ui, shown| {
        for row in &rows[shown] {
            let (rect, _) = ui.allocate_exact_size(vec2(width, ROW), Sense::hover());
            match *row {
                Row::Fleet(team) => paint_fleet(ui.painter(), rect, team, scenario, summary),
                Row::Ship(id) => paint_ship(ui.painter(), rect, id, scenario, summary, stories),
            }
        }
    });
}

/// A ship is listed with the fleet that she began in, and the player's fleet comes first.
fn rows(scenario: &Scenario, player: Option<TeamId>) -> Vec<Row> {
    let mut fleets: Vec<_> = scenario.fleets().collect();
    fleets.sort_by_key(|&team| Some(team) != player);
    let mut rows = Vec::new();
    for team in fleets {
        rows.push(Row::Fleet(team));
        rows.extend(scenario.first_fleet(team).map(Row::Ship));
    }
    rows
}

fn paint_fleet(
    painter: &Painter,
    row: Rect,
    team: TeamId,
    scenario: &Scenario,
    summary: Summary<'_>,
) {
    emblem::team(painter, row.left_center() + vec2(6.0, 0.0), 5.0, scenario, team);
    let name = verdict::fleet(team, summary.player(), scenario);
    let cell = row.with_min_x(row.left() + INDENT);
    widgets::write(
        painter,
        cell,
        Align2::LEFT_CENTER,
        &name,
        theme::serif(15.0),
        theme::DARK_BRASS,
    );
}

fn paint_ship(
    painter: &Painter,
    row: Rect,
    id: ShipId,
    scenario: &Scenario,
    summary: Summary<'_>,
    stories: &[Story],
) {
    let end = summary.end();
    let ship = scenario.ship(id);
    let is_afloat = end.ship(id).is_fighting() && end.owner(id, scenario) == ship.first_team;
    let ink = if is_afloat { theme::INK } else { theme::FADED_INK };
    let (left, deeds) =
        row.split_left_right_at_fraction(if is_afloat { AFLOAT_END } else { FATE_END });
    let (name, fate) = left.split_left_right_at_x(row.left() + row.width() * NAME_END);
    let write = |cell: Rect, text: &str, ink| {
        let cell = cell.with_max_x(cell.right() - 6.0);
        widgets::write(painter, cell, Align2::LEFT_CENTER, text, theme::sans(12.5), ink);
    };
    write(
        name.with_min_x(name.left() + INDENT),
        &format!("{:.24}, {}", ship.id, ship.class.name),
        ink,
    );
    write(fate, &fates::fate(id, &stories[id.0], end, scenario), ink);
    write(deeds, &fates::deeds(id, stories, scenario), theme::DARK_BRASS);
    if is_afloat {
        let corner = fate.left_center() + vec2(HULL_BAR_INDENT, 0.0);
        let hull = end.ship(id).condition.hull();
        let bar = Align2::LEFT_CENTER.anchor_size(corner, HULL_BAR);
        widgets::gauge(painter, bar, hull, theme::health(hull), "");
    }
}
