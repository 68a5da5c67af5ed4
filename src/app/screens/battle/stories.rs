//! The table that tells each ship's and each fort's part in a battle, fleet by fleet.

use crate::app::theme;
use crate::app::widgets::{self, emblem};
use crate::game::Story;
use crate::report::{fates, verdict};
use crate::scenario::{Scenario, TeamId, Thing};
use crate::session::Summary;
use crate::text::names::capitalised;
use egui::{Align2, Painter, Rect, ScrollArea, Sense, Ui, vec2};

/// The height of a row, and the indent of a ship's, in points.
const ROW: f32 = 19.0;
const INDENT: f32 = 18.0;
/// So many points are kept clear at the end of each cell.
const CELL_GAP: f32 = 6.0;
/// The shares of a row's width at which a ship's name and her fate end. Her deeds have the rest.
const NAME_END: f32 = 0.27;
const FATE_END: f32 = 0.7;
/// A ship that is afloat has a shorter fate, and most often more deeds.
const AFLOAT_END: f32 = 0.5;
/// The bar for the hull of a ship that is afloat has this size, and stands so far into her fate.
const HULL_BAR: egui::Vec2 = vec2(64.0, 6.0);
const HULL_BAR_INDENT: f32 = 44.0;

enum Row {
    Fleet(TeamId),
    /// A ship or a fort.
    Fighter(Thing),
}

/// The points that the whole table needs.
pub fn height(scenario: &Scenario) -> f32 {
    ROW * rows(scenario, None).len() as f32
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
                Row::Fighter(thing) => {
                    paint_fighter(ui.painter(), rect, thing, scenario, summary, stories);
                }
            }
        }
    });
}

/// A ship is listed with the fleet that she began in, and then come its forts. The player's fleet is first.
fn rows(scenario: &Scenario, player: Option<TeamId>) -> Vec<Row> {
    let mut fleets: Vec<_> = (0..scenario.teams.len()).map(TeamId).collect();
    fleets.sort_by_key(|&team| Some(team) != player);
    let mut rows = Vec::new();
    for team in fleets {
        rows.push(Row::Fleet(team));
        let ships = scenario.ship_ids().map(Thing::Ship);
        let things = ships.chain(scenario.body_ids().map(Thing::Body));
        let is_ours = |&thing: &Thing| scenario.first_team(thing) == Some(team);
        rows.extend(things.filter(is_ours).map(Row::Fighter));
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

fn paint_fighter(
    painter: &Painter,
    row: Rect,
    thing: Thing,
    scenario: &Scenario,
    summary: Summary<'_>,
    stories: &[Story],
) {
    let end = summary.end();
    let (kind, is_afloat, fate, deeds) = if let Thing::Ship(id) = thing {
        let ship = scenario.ship(id);
        let is_afloat = end.ship(id).is_fighting() && end.owner(id, scenario) == ship.first_team;
        let fate = fates::fate(id, &stories[id.0], end, scenario);
        (ship.class.bare_name(), is_afloat, fate, fates::deeds(id, stories, scenario))
    } else {
        let fate = fates::of_fort(thing, stories, end, scenario);
        ("fort", !end.is_lost(thing), fate, fates::deeds_of_fort(thing, stories, scenario))
    };
    let ink = if is_afloat { theme::INK } else { theme::FADED_INK };
    let font = theme::sans(12.5);
    let fate_end = if is_afloat {
        AFLOAT_END
    } else if deeds.is_empty() {
        1.0
    } else {
        let width = painter.layout_no_wrap(fate.clone(), font.clone(), ink).size().x;
        (NAME_END + (width + 2.0 * CELL_GAP) / row.width()).clamp(FATE_END, 0.85)
    };
    let (left, deeds_cell) = row.split_left_right_at_fraction(fate_end);
    let (name_cell, fate_cell) = left.split_left_right_at_x(row.left() + row.width() * NAME_END);
    let write = |cell: Rect, text: &str, ink| {
        let cell = cell.with_max_x(cell.right() - CELL_GAP);
        widgets::write(painter, cell, Align2::LEFT_CENTER, text, font.clone(), ink);
    };
    // Her class is left out rather than cut short.
    let name_cell = name_cell.with_min_x(row.left() + INDENT);
    let name = &capitalised(scenario.name_of(thing));
    let with_kind = format!("{name:.40}, {kind:.40}");
    let width = painter.layout_no_wrap(with_kind.clone(), font.clone(), ink).size().x;
    let has_kind = width + CELL_GAP <= name_cell.width() && !name.eq_ignore_ascii_case(kind);
    write(name_cell, if has_kind { &with_kind } else { name }, ink);
    write(fate_cell, &fate, ink);
    write(deeds_cell, &deeds, theme::DARK_BRASS);
    if is_afloat && let Some(condition) = end.condition(thing) {
        let corner = fate_cell.left_center() + vec2(HULL_BAR_INDENT, 0.0);
        let bar = Align2::LEFT_CENTER.anchor_size(corner, HULL_BAR);
        widgets::gauge(painter, bar, condition.hull(), theme::health(condition.hull()), "");
    }
}
