//! One ship's card: her hull, her rigging, each side's guns and her order.

use crate::app::draw::ShipView;
use crate::app::theme;
use crate::app::widgets::{emblem, gauge, line};
use crate::report::words;
use crate::scenario::Scenario;
use crate::sim::{Side, Tick};
use egui::{Pos2, Rect, Response, Sense, StrokeKind, Ui, vec2};

pub const HEIGHT: f32 = 77.0;

/// `doing` is her order in words.
pub fn show(
    ui: &mut Ui,
    scenario: &Scenario,
    look: ShipView,
    doing: &str,
    selected: bool,
) -> Response {
    let ship = scenario.ship(look.id);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    let fill = if selected || response.hovered() { theme::BRIGHT_PAPER } else { theme::PAPER };
    let border = if selected { (1.6, theme::BRASS) } else { (1.0, theme::OLD_PAPER) };
    ui.painter().rect(rect, 4.0, fill, border, StrokeKind::Inside);
    emblem::team(ui.painter(), rect.min + vec2(13.0, 13.0), 5.5, scenario, ship.team);

    let inner = rect.shrink2(vec2(7.0, 3.0));
    let row = |[indent, top]: [f32; 2], left: &str, font, right: &str| {
        let corner = inner.right_top() + vec2(0.0, top + 3.0);
        let aside =
            line(ui.painter(), right, theme::sans(11.5), theme::FADED_INK, inner.width() / 2.0);
        let main = line(
            ui.painter(),
            left,
            font,
            theme::INK,
            inner.width() - aside.size().x - indent - 6.0,
        );
        let lift = (main.size().y - aside.size().y) / 2.0;
        ui.painter().galley(corner - vec2(aside.size().x, 0.0), aside, theme::INK);
        ui.painter().galley(Pos2::new(inner.left() + indent, corner.y - lift), main, theme::INK);
    };
    row(
        [16.0, 0.0],
        &ship.id,
        theme::serif(16.0),
        &format!("{}, {:.0} m/s", ship.class.name, look.speed.abs()),
    );
    let fate = if look.struck { "Colours struck" } else { "Wrecked" };
    row([0.0, 51.0], if look.is_fighting() { doing } else { fate }, theme::sans(11.5), "");

    let cell = |column: f32, row: f32| {
        let size = vec2(inner.width() / 2.0 - 2.0, 14.0);
        Rect::from_min_size(inner.min + vec2(column * (size.x + 4.0), 20.0 + row * 16.0), size)
    };
    let (condition, battery) = (look.condition, ship.class.battery());
    for (column, name, share) in
        [(0.0, "Hull", condition.hull()), (1.0, "Rigging", 1.0 - condition.rigging_lost)]
    {
        gauge(
            ui.painter(),
            cell(column, 0.0),
            share * f32::from(!condition.is_wrecked()),
            theme::health(share),
            &format!("{name} {}", words::per_cent(share)),
        );
    }
    for (side, name) in Side::BOTH
        .into_iter()
        .zip(["Port", "Stbd"])
        .filter(|_| look.is_fighting() && battery.guns > 0)
    {
        let wait = Tick(condition.reloading[side as usize]).seconds();
        let (text, colour) = match condition.is_loaded(side) {
            true => (
                format!("{name} {}", words::counted(condition.guns(side, battery).into(), "gun")),
                theme::LOADED,
            ),
            false => (format!("{name} in {wait:.1} s"), theme::LOADING),
        };
        gauge(
            ui.painter(),
            cell(f32::from(side as u8), 1.0),
            1.0 - wait / battery.reload,
            colour,
            &text,
        );
    }
    let help = "At no hull she is wrecked, and lost rigging slows her. Each side of guns reloads by itself.";
    response.on_hover_text(help).on_hover_cursor(egui::CursorIcon::PointingHand)
}
