//! One ship's card: her order, her hull, her rigging and each side's guns.

use crate::app::draw::{ShipView, tags};
use crate::app::theme;
use crate::app::widgets::{emblem, gauge, line, write};
use crate::predict::Loss;
use crate::report::words;
use crate::scenario::Scenario;
use crate::sim::{Side, Tick};
use egui::{Align2, Color32, Rect, Response, Sense, StrokeKind, Ui, vec2};

pub const HEIGHT: f32 = 38.0;

pub struct Card<'a> {
    pub scenario: &'a Scenario,
    pub look: ShipView,
    /// Her order in words, if it is to be shown in place of her class and speed.
    pub doing: Option<String>,
    /// What she will lose, and the colour of that.
    pub loss: (Loss, Color32),
    pub is_selected: bool,
}

impl<'a> Card<'a> {
    pub fn new(scenario: &'a Scenario, look: ShipView) -> Self {
        Self { scenario, look, doing: None, loss: Default::default(), is_selected: false }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let (look, ship) = (self.look, self.scenario.ship(self.look.id));
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        let fill =
            if self.is_selected || response.hovered() { theme::BRIGHT_PAPER } else { theme::PAPER };
        let border =
            if self.is_selected { (2.0, theme::DARK_BRASS) } else { (1.0, theme::OLD_PAPER) };
        let (painter, inner) = (ui.painter(), rect.shrink2(vec2(6.0, 4.0)));
        painter.rect(rect, 4.0, fill, border, StrokeKind::Inside);
        emblem::team(painter, inner.min + vec2(5.0, 7.0), 5.0, self.scenario, ship.team);

        let (top, bottom) = inner.split_top_bottom_at_y(inner.top() + 16.0);
        let ink = if look.is_fighting() { theme::INK } else { theme::FADED_INK };
        let name = line(painter, &ship.id, theme::serif(14.5), ink, top.width() * 0.45);
        let aside = top.with_min_x(top.left() + name.size().x + 20.0).translate(vec2(0.0, -1.0));
        painter.galley(top.left_center() + vec2(14.0, -name.size().y / 2.0), name, ink);
        let kind = match look.is_fighting() {
            true => format!("{}, {:.0} m/s", ship.class.name, look.speed.abs()),
            false => ship.class.name.clone(),
        };
        let doing = self.doing.as_ref().filter(|_| look.is_fighting());
        write(
            painter,
            aside,
            Align2::RIGHT_CENTER,
            doing.unwrap_or(&kind),
            theme::sans(11.0),
            if doing.is_some() { theme::INK } else { theme::FADED_INK },
        );
        if look.is_fighting() {
            self.paint_gauges(painter, bottom);
        } else {
            let fate = if look.struck { "Colours struck" } else { "Wrecked" };
            write(painter, bottom, Align2::LEFT_CENTER, fate, theme::sans(11.5), ink);
        }
        let help = format!(
            "{} ({kind})\nAt no hull she is wrecked, and lost rigging slows her. P and S are her port and starboard guns: how many are loaded, or how long until they are.",
            crate::text::printable(&ship.id)
        );
        response.on_hover_text(help).on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    fn paint_gauges(&self, painter: &egui::Painter, row: Rect) {
        let (condition, battery) =
            (self.look.condition, self.scenario.ship(self.look.id).class.battery());
        let cell = |from: f32, to: f32| {
            Rect::from_min_max(row.lerp_inside([from, 0.0]), row.lerp_inside([to, 1.0]))
        };
        let (bar, hull) = (cell(0.0, 0.31), condition.hull());
        painter.rect_filled(bar, 0.0, theme::DARK_PAPER);
        tags::hull_bar(painter, bar, hull, theme::health(hull), self.loss);
        let text = format!("Hull {}", words::per_cent(hull));
        write(
            painter,
            bar.shrink2(vec2(4.0, 0.0)),
            Align2::LEFT_CENTER,
            &text,
            theme::sans(11.0),
            theme::INK,
        );
        let rigging = 1.0 - condition.rigging_lost;
        gauge(
            painter,
            cell(0.32, 0.58),
            rigging,
            theme::health(rigging),
            &format!("Rig {}", words::per_cent(rigging)),
        );
        for (side, letter, from) in [(Side::Port, "P", 0.59), (Side::Starboard, "S", 0.8)] {
            let wait = Tick(condition.reloading[side as usize]).seconds();
            let (text, colour) = match condition.is_loaded(side) {
                true => (format!("{letter} ×{}", condition.guns(side, battery)), theme::LOADED),
                false => (format!("{letter} {:.0} s", wait.ceil()), theme::LOADING),
            };
            if battery.guns > 0 {
                gauge(painter, cell(from, from + 0.2), 1.0 - wait / battery.reload, colour, &text);
            }
        }
    }
}
