//! The strip that says how far the ghosts have run. Gains are written above its line, and losses
//! below. It is there only while they run.

use super::coming::Entry;
use super::view::BattleView;
use crate::app::draw::Pen;
use crate::app::theme;
use crate::app::widgets;
use crate::predict::Forecast;
use crate::sim::Tick;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, pos2, vec2};

const HEIGHT: f32 = 52.0;
const WIDEST: f32 = 820.0;
/// The strip takes the order bar's place, and leaves this many points at each side for the buttons.
const SIDE_ROOM: f32 = 196.0;
const FOOT_MARGIN: f32 = 12.0;

struct Timeline<'a> {
    painter: &'a Painter,
    bar: Rect,
    /// The seconds that the strip covers.
    span: f32,
    written: Vec<Rect>,
}

impl BattleView<'_> {
    pub fn draw_timeline(&self, pen: &Pen<'_>, forecast: &Forecast, seconds: f32) {
        let painter = &pen.painter;
        let window = painter.clip_rect();
        let size = vec2(WIDEST.min(window.width() - 2.0 * SIDE_ROOM), HEIGHT);
        let strip = Align2::CENTER_BOTTOM
            .anchor_size(window.center_bottom() - vec2(0.0, FOOT_MARGIN), size);
        painter.rect_filled(strip, 6.0, theme::TABLE.gamma_multiply(0.85));
        let bar = strip.shrink2(vec2(12.0, 4.0));
        let mut timeline =
            Timeline { painter, bar, span: self.forecast_seconds(), written: Vec::new() };

        let turn = Tick::LAST.seconds();
        let [start, middle, end] = [0.0, turn, timeline.span].map(|at| timeline.at(at));
        painter.line_segment([start, middle], (2.5, theme::OLD_PAPER));
        painter.extend(Shape::dotted_line(&[middle, end], theme::OLD_PAPER, 7.0, 1.4));
        for entry in self.coming(forecast, None) {
            if let Some(victim) = entry.victim
                && entry.weight > 0.0
            {
                timeline.write(&entry, pen.is_ours(victim));
            }
        }
        for (at, title) in [start, middle].into_iter().zip(self.turn_titles(forecast)) {
            timeline.head(at, title);
        }
        painter.circle(timeline.at(seconds), 5.5, Color32::WHITE, (1.0, theme::TABLE));
    }

    /// Gives the words that head each turn of the strip.
    fn turn_titles(&self, forecast: &Forecast) -> Vec<String> {
        let mut titles = vec![match self.assumption() {
            Some(assumption) => format!("this turn, {assumption}"),
            None => "this turn".to_owned(),
        }];
        if forecast.turns().len() > 1 {
            let certainty = self.doubts().overall();
            titles.push(certainty.choose("next turn", "next turn, a longer guess").to_owned());
        }
        titles
    }
}

impl Timeline<'_> {
    fn at(&self, seconds: f32) -> Pos2 {
        pos2(self.bar.lerp_inside([(seconds / self.span).min(1.0), 0.0]).x, self.bar.center().y)
    }

    /// Marks an entry, and writes its words if there is room.
    fn write(&mut self, entry: &Entry, is_loss: bool) {
        let (colour, lane) = if is_loss { (theme::LOSS, 1.0) } else { (theme::GAIN, -1.0) };
        let on_line = self.at(entry.tick.seconds());
        let spot = on_line + vec2(0.0, 15.0 * lane);
        let words = widgets::line(
            self.painter,
            &entry.words,
            theme::sans(12.0),
            theme::pale(colour),
            220.0,
        );
        let sides = [(Align2::LEFT_CENTER, 5.0), (Align2::RIGHT_CENTER, -5.0)];
        let places = sides.map(|(side, gap)| side.anchor_size(spot + vec2(gap, 0.0), words.size()));
        let is_free = |place: &Rect| {
            self.bar.expand(6.0).contains_rect(*place)
                && !self.written.iter().any(|other| other.intersects(*place))
        };
        let place = places.into_iter().find(is_free);
        let length = if place.is_some() { 19.0 } else { 5.0 };
        self.painter.line_segment([on_line, on_line + vec2(0.0, length * lane)], (2.0, colour));
        if let Some(place) = place {
            self.written.push(place.expand2(vec2(22.0, 0.0)));
            self.painter.galley(place.min, words, colour);
        }
    }

    /// Writes a turn's title on the line.
    fn head(&self, at: Pos2, title: String) {
        let words = self.painter.layout_no_wrap(title, theme::sans(11.0), theme::PAPER);
        let place = Align2::LEFT_CENTER.anchor_size(at, vec2(words.size().x + 10.0, 12.0));
        self.painter.rect_filled(place, 0.0, theme::TABLE);
        self.painter.vline(place.left(), place.y_range(), (1.5, theme::OLD_PAPER));
        let corner = place.left_center() + vec2(5.0, -words.size().y / 2.0);
        self.painter.galley(corner, words, theme::PAPER);
    }
}
