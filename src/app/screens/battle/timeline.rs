//! The strip for scrubbing through the forecast. Gains are written above its line, and losses below.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::theme;
use crate::app::widgets;
use crate::predict::{Fall, Forecast};
use crate::report::logbook;
use crate::scenario::Thing;
use crate::sim::{EventKind, Line, Tick};
use egui::{Align2, Frame, Margin, Painter, Panel, Rect, Sense, Ui, pos2, vec2};
use std::collections::BTreeSet;

/// Marks beyond so many are left out.
const MOST: usize = 48;

struct Mark {
    tick: Tick,
    /// Who does it, and who suffers.
    between: [Thing; 2],
    words: String,
    /// The share of a hull that it costs. A wreck costs more than any.
    share: f32,
}

impl BattleView<'_> {
    /// Gives the seconds into the forecast that are now to be shown.
    pub fn show_timeline(&self, ui: &mut Ui) -> Option<f32> {
        let frame = Frame::new().fill(theme::TABLE).inner_margin(Margin {
            left: 12,
            right: 12,
            top: 2,
            bottom: 0,
        });
        let panel =
            Panel::bottom("timeline").resizable(false).show_separator_line(false).frame(frame);
        let shown = panel.show(ui, |ui| {
            let (bar, response) = ui
                .allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::CLICK | Sense::DRAG);
            let has_moved = ui.input(|input| {
                input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_)))
            });
            // A pointer that has only been left lying here asks for nothing.
            let scrub = match response
                .interact_pointer_pos()
                .or(response.hover_pos().filter(|_| has_moved))
            {
                _ if !self.is_planning() => None,
                Some(at) => Some(((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0) * span()),
                // Moving the pointer over the chart puts the ghosts away.
                None => self.scrub.filter(|_| !has_moved),
            };
            self.draw_timeline(ui.painter(), bar, scrub);
            scrub
        });
        shown.inner
    }

    fn draw_timeline(&self, painter: &Painter, bar: Rect, scrub: Option<f32>) {
        let at = |seconds: f32| {
            pos2(bar.lerp_inside([(seconds / span()).min(1.0), 0.0]).x, bar.center().y)
        };
        let turn = Tick::LAST.seconds();
        painter.line_segment([at(0.0), at(turn)], (2.5, theme::OLD_PAPER));
        painter.extend(egui::Shape::dashed_line(
            &[at(turn), at(span())],
            (1.2, theme::OLD_PAPER),
            6.0,
            6.0,
        ));
        let mut written = Vec::<Rect>::new();
        for Mark { tick, between, words, .. } in
            self.forecast().map(|forecast| self.marks(forecast)).unwrap_or_default()
        {
            let is_loss = self.session.snapshot().team_of(between[1], self.scenario())
                == Some(self.planner.team);
            let (colour, lane) = if is_loss { (theme::LOSS, 1.0) } else { (theme::GAIN, -1.0) };
            let spot = at(tick.seconds()) + vec2(0.0, 14.5 * lane);
            let words =
                widgets::line(painter, &words, theme::sans(11.0), theme::pale(colour), 220.0);
            let sides = [(Align2::LEFT_CENTER, 5.0), (Align2::RIGHT_CENTER, -5.0)];
            let places =
                sides.map(|(side, gap)| side.anchor_size(spot + vec2(gap, 0.0), words.size()));
            let is_free = |place: &Rect| {
                bar.expand(6.0).contains_rect(*place)
                    && !written.iter().any(|other| other.intersects(*place))
            };
            painter.line_segment(
                [at(tick.seconds()), at(tick.seconds()) + vec2(0.0, 5.0 * lane)],
                (2.0, colour),
            );
            if let Some(place) = places.into_iter().find(is_free) {
                written.push(place.expand2(vec2(22.0, 0.0)));
                painter.line_segment(
                    [at(tick.seconds()), spot + vec2(0.0, 4.0 * lane)],
                    (2.0, colour),
                );
                painter.galley(place.min, words, colour);
            }
        }
        let first =
            if matches!(self.mode, Mode::Review(_)) { "the last turn again" } else { "this turn" };
        for (seconds, text) in [(0.0, first), (turn, "next turn, if no order changes")] {
            let words = painter.layout_no_wrap(text.to_owned(), theme::sans(11.0), theme::PAPER);
            let place =
                Align2::LEFT_CENTER.anchor_size(at(seconds), vec2(words.size().x + 10.0, 12.0));
            painter.rect_filled(place, 0.0, theme::TABLE);
            painter.vline(place.left(), place.y_range(), (1.5, theme::OLD_PAPER));
            painter.galley(
                place.left_center() + vec2(5.0, -words.size().y / 2.0),
                words,
                theme::PAPER,
            );
        }
        if let Some(seconds) = scrub.or(self.render_state().playing.map(|now| now.seconds)) {
            painter.circle(at(seconds), 5.0, egui::Color32::WHITE, (1.0, theme::TABLE));
        }
    }

    /// The costliest first. What bears on the selected ship counts double.
    fn marks(&self, forecast: &Forecast) -> Vec<Mark> {
        let (scenario, selected) = (self.scenario(), Thing::from(self.planner.selected()));
        let name = |thing| logbook::name(thing, scenario);
        let hits = forecast.broadsides.iter().filter_map(|broadside| {
            let (Fall::Hits { rakes, share, .. }, Some(target)) =
                (broadside.fall, broadside.target)
            else {
                return None;
            };
            let words = format!(
                "{} {} {}",
                name(broadside.by),
                if rakes { "rakes" } else { "hits" },
                name(target)
            );
            Some(Mark { tick: broadside.lands?, between: [broadside.by, target], words, share })
        });
        let others = forecast.events.iter().filter_map(|event| {
            let (between, words) = match event.what {
                EventKind::Wrecked { thing, .. } => {
                    ([thing; 2], format!("{} is wrecked", name(thing)))
                }
                EventKind::Collision { between: [ship @ Thing::Ship(_), other], .. } => (
                    [other, ship],
                    format!("{} {}", name(ship), logbook::running_into(other, scenario)),
                ),
                EventKind::Blast { source, target, .. } => {
                    let what = if source.ship().is_some() { "shell" } else { "blast" };
                    ([source, target], format!("a {what} catches {}", name(target)))
                }
                EventKind::Grapple { by, target, line: Line::Fast } => (
                    [by.into(), target.into()],
                    format!("{} grapples {}", name(by.into()), name(target.into())),
                ),
                EventKind::Captured { by, ship, .. } => (
                    [by.into(), ship.into()],
                    format!("{} takes {}", name(by.into()), name(ship.into())),
                ),
                _ => return None,
            };
            let share = event.what.harms().map(|harm| harm.1).reduce(f32::max).unwrap_or(1.0);
            Some(Mark { tick: event.tick, between, words, share })
        });
        // Hulls that grind together are told of once.
        let mut told = BTreeSet::new();
        let others = others.take(MOST).filter(|mark| told.insert(mark.words.clone()));
        let mut marks: Vec<_> = others.chain(hits.take(MOST)).collect();
        let weight =
            |mark: &Mark| mark.share * if mark.between.contains(&selected) { 2.0 } else { 1.0 };
        marks.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        marks
    }
}

fn span() -> f32 {
    Tick(0).after_turns(Forecast::TURNS).seconds()
}
