//! One ship's card: her order, her hull, her rigging and each side's guns.

use crate::app::draw::reloads::{self, Reload};
use crate::app::draw::{ShipView, hull_bar};
use crate::app::theme;
use crate::app::widgets::{emblem, gauge, gauge_words, line, write};
use crate::predict::Loss;
use crate::report::words;
use crate::rules::Sail;
use crate::scenario::Scenario;
use crate::text::printable;
use egui::{Align2, Color32, Rect, Response, Sense, StrokeKind, Ui, vec2};

pub const HEIGHT: f32 = 38.0;
const HELP: &str = "At no hull she is wrecked, lost rigging slows her, and with few men she \
    reloads slowly. P, S, B and M are her port, starboard and bow guns and her mortar: how many \
    are loaded, or how long until they are.";

pub struct Card<'a> {
    pub scenario: &'a Scenario,
    pub look: ShipView,
    /// Her order in words, if it is to be shown in place of her class and speed.
    pub doing: Option<String>,
    /// What she will lose, and the colour in which to show that loss.
    pub loss: (Loss, Color32),
    pub is_selected: bool,
}

impl<'a> Card<'a> {
    pub fn new(scenario: &'a Scenario, look: ShipView) -> Self {
        Self { scenario, look, doing: None, loss: Default::default(), is_selected: false }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let look = self.look;
        let ship = self.scenario.ship(look.id);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        let fill =
            if self.is_selected || response.hovered() { theme::BRIGHT_PAPER } else { theme::PAPER };
        let border =
            if self.is_selected { (2.0, theme::DARK_BRASS) } else { (1.0, theme::OLD_PAPER) };
        let painter = ui.painter();
        let inner = rect.shrink2(vec2(6.0, 4.0));
        painter.rect(rect, 4.0, fill, border, StrokeKind::Inside);
        emblem::team(painter, inner.min + vec2(5.0, 7.0), 5.0, self.scenario, look.team);

        let (top, bottom) = inner.split_top_bottom_at_y(inner.top() + 16.0);
        let ink = if look.is_fighting() { theme::INK } else { theme::FADED_INK };
        let name = line(painter, &ship.id, theme::serif(14.5), ink, top.width() * 0.45);
        let aside = top.with_min_x(top.left() + name.size().x + 20.0).translate(vec2(0.0, -1.0));
        painter.galley(top.left_center() + vec2(14.0, -name.size().y / 2.0), name, ink);
        let summary = self.summary();
        let (text, text_ink) = match &self.doing {
            Some(order) if look.is_fighting() => (order, theme::INK),
            _ => (&summary, theme::FADED_INK),
        };
        write(painter, aside, Align2::RIGHT_CENTER, text, theme::sans(11.0), text_ink);
        if look.is_fighting() {
            self.paint_gauges(painter, bottom);
        } else {
            let fate = if look.struck { "Colours struck" } else { "Wrecked" };
            write(painter, bottom, Align2::LEFT_CENTER, fate, theme::sans(11.5), ink);
        }
        let help = format!("{} ({summary})\n{HELP}", printable(&ship.id));
        response.on_hover_text(help).on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    /// Gives the ship's class, with her anchor, her sail or her speed if she is still fighting.
    fn summary(&self) -> String {
        let class = &self.scenario.ship(self.look.id).class.name;
        let condition = self.look.condition;
        if !self.look.is_fighting() {
            class.clone()
        } else if condition.cable.is_some() {
            format!("{class}, at anchor")
        } else if condition.moored {
            format!("{class}, moored")
        } else if condition.sail != Sail::Plain {
            format!("{class}, {}", words::sail(condition.sail))
        } else {
            format!("{class}, {:.0} m/s", self.look.speed.abs())
        }
    }

    fn paint_gauges(&self, painter: &egui::Painter, row: Rect) {
        let ShipView { id, condition, .. } = self.look;
        // A cell lies between two shares of the row's width.
        let cell = |from: f32, to: f32| {
            Rect::from_min_max(row.lerp_inside([from, 0.0]), row.lerp_inside([to - 0.008, 1.0]))
        };
        let out_of_100 = |share| words::per_cent(share).replace('%', "");

        let hull = condition.hull();
        let bar = cell(0.0, 0.24);
        let (loss, harm) = self.loss;
        painter.rect_filled(bar, 0.0, theme::DARK_PAPER);
        hull_bar::paint(painter, bar, hull, theme::health(hull), loss, harm);
        gauge_words(painter, bar, &format!("Hull {}", out_of_100(hull)));

        let rigging = 1.0 - condition.rigging_lost;
        let text = format!("Rig {}", out_of_100(rigging));
        gauge(painter, cell(0.24, 0.46), rigging, theme::health(rigging), &text);

        let crew = condition.crew();
        let men = (self.scenario.ship(id).class.crew * crew).round();
        gauge(painter, cell(0.46, 0.7), crew, theme::health(crew), &format!("{men} men"));

        let reloads = reloads::of(id.into(), condition, self.scenario);
        let width = 0.308 / reloads.len() as f32;
        let has_room_for_numbers = reloads.len() <= 2;
        for (index, &Reload { letter, guns, wait, done }) in reloads.iter().enumerate() {
            let is_loading = wait > 0.0;
            let text = if !has_room_for_numbers {
                letter.to_owned()
            } else if is_loading {
                format!("{letter} {:.0}s", wait.ceil())
            } else {
                format!("{letter}×{guns}")
            };
            let colour = if is_loading { theme::LOADING } else { theme::LOADED };
            let from = 0.7 + width * index as f32;
            gauge(painter, cell(from, from + width), done, colour, &text);
        }
    }
}
