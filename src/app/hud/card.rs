//! One ship's card: her order, her hull, her rigging and each side's guns.

use crate::app::draw::reloads::{self, Reload};
use crate::app::draw::{ShipView, tags};
use crate::app::theme;
use crate::app::widgets::{emblem, gauge, gauge_words, line, write};
use crate::predict::Loss;
use crate::report::words;
use crate::rules::Sail;
use crate::scenario::Scenario;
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
        emblem::team(painter, inner.min + vec2(5.0, 7.0), 5.0, self.scenario, look.team);

        let (top, bottom) = inner.split_top_bottom_at_y(inner.top() + 16.0);
        let ink = if look.is_fighting() { theme::INK } else { theme::FADED_INK };
        let name = line(painter, &ship.id, theme::serif(14.5), ink, top.width() * 0.45);
        let aside = top.with_min_x(top.left() + name.size().x + 20.0).translate(vec2(0.0, -1.0));
        painter.galley(top.left_center() + vec2(14.0, -name.size().y / 2.0), name, ink);
        let kind = match look.is_fighting() {
            true if look.condition.cable.is_some() => format!("{}, at anchor", ship.class.name),
            true if look.condition.sail != Sail::Plain => {
                format!("{}, {}", ship.class.name, words::sail(look.condition.sail))
            }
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
            "{} ({kind})\nAt no hull she is wrecked, lost rigging slows her, and with few men she reloads slowly. P, S, B and M are her port, starboard and bow guns and her mortar: how many are loaded, or how long until they are.",
            crate::text::printable(&ship.id)
        );
        response.on_hover_text(help).on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    fn paint_gauges(&self, painter: &egui::Painter, row: Rect) {
        let (id, condition) = (self.look.id, self.look.condition);
        let cell = |from: f32, to: f32| {
            Rect::from_min_max(row.lerp_inside([from, 0.0]), row.lerp_inside([to - 0.008, 1.0]))
        };
        let (bar, hull, rigging, crew) =
            (cell(0.0, 0.24), condition.hull(), 1.0 - condition.rigging_lost, condition.crew());
        let figure = |share| words::per_cent(share).replace('%', "");
        painter.rect_filled(bar, 0.0, theme::DARK_PAPER);
        tags::hull_bar(painter, bar, hull, theme::health(hull), self.loss);
        gauge_words(painter, bar, &format!("Hull {}", figure(hull)));
        gauge(
            painter,
            cell(0.24, 0.46),
            rigging,
            theme::health(rigging),
            &format!("Rig {}", figure(rigging)),
        );
        let men = (self.scenario.ship(id).class.crew * crew).round();
        gauge(painter, cell(0.46, 0.7), crew, theme::health(crew), &format!("{men} men"));
        let reloads = reloads::of(id.into(), condition, self.scenario);
        let width = 0.308 / reloads.len() as f32;
        for (index, Reload { letter, guns, wait, done }) in reloads.iter().enumerate() {
            let text = match *wait > 0.0 {
                _ if reloads.len() > 2 => letter.to_string(),
                true => format!("{letter} {:.0}s", wait.ceil()),
                false => format!("{letter}×{guns}"),
            };
            let (from, colour) = (
                0.7 + width * index as f32,
                if *wait > 0.0 { theme::LOADING } else { theme::LOADED },
            );
            gauge(painter, cell(from, from + width), *done, colour, &text);
        }
    }
}
