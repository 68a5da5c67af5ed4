//! The strip for scrubbing through the forecast. Gains are written above its line, and losses below.

use super::mode::Mode;
use super::view::BattleView;
use crate::app::theme;
use crate::app::widgets;
use crate::predict::{Broadside, Certainty, Fall, Forecast, SelfHarm};
use crate::report::{foretelling, logbook};
use crate::scenario::{Scenario, Thing};
use crate::sim::{Event, EventKind, Tick};
use egui::{Align2, Frame, Margin, Painter, Panel, Rect, Sense, Ui, pos2, vec2};
use std::collections::BTreeSet;

/// Entries beyond so many are left out.
const MOST: usize = 48;
/// A mishap ranks with a hit that costs this share of a hull.
const MISHAP_SHARE: f32 = 0.5;

struct Entry {
    tick: Tick,
    by: Thing,
    victim: Thing,
    words: String,
    /// The event costs this share of a hull. A wreck costs more than any.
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
            let hovered = if has_moved { response.hover_pos() } else { None };
            let scrub = if !self.is_planning() {
                None
            } else if let Some(at) = response.interact_pointer_pos().or(hovered) {
                Some(((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0) * self.span())
            } else if has_moved {
                // Moving the pointer over the chart puts the ghosts away.
                None
            } else {
                self.scrub
            };
            Self { scrub, ..*self }.with_pointer(ui).draw_timeline(ui.painter(), bar);
            scrub
        });
        shown.inner
    }

    fn draw_timeline(&self, painter: &Painter, bar: Rect) {
        let span = self.span();
        let at = |seconds: f32| {
            pos2(bar.lerp_inside([(seconds / span).min(1.0), 0.0]).x, bar.center().y)
        };
        let turn = Tick::LAST.seconds();
        painter.line_segment([at(0.0), at(turn)], (2.5, theme::OLD_PAPER));
        painter.extend(egui::Shape::dashed_line(
            &[at(turn), at(span)],
            (1.2, theme::OLD_PAPER),
            6.0,
            6.0,
        ));
        let mut written = Vec::<Rect>::new();
        let entries =
            self.shown_forecast().map(|forecast| self.entries(forecast)).unwrap_or_default();
        for Entry { tick, victim, words, .. } in entries {
            let is_loss = self.player_view.snapshot().team_of(victim, self.scenario())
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
        for (seconds, text) in [0.0, turn].into_iter().zip(self.turn_titles()) {
            let words = painter.layout_no_wrap(text, theme::sans(11.0), theme::PAPER);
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
        if let Some(seconds) = self.scrub.or(self.render_state().playing.map(|now| now.seconds)) {
            painter.circle(at(seconds), 5.0, egui::Color32::WHITE, (1.0, theme::TABLE));
        }
    }

    /// The seconds that the strip covers.
    fn span(&self) -> f32 {
        let turns = if self.planner.preview.is_crowded() { 1 } else { Forecast::TURNS };
        Tick(0).after_turns(turns).seconds()
    }

    /// Gives the words that head each turn of the strip.
    fn turn_titles(&self) -> Vec<String> {
        if matches!(self.mode, Mode::Review(_)) {
            return vec!["the last turn again".to_owned()];
        }
        let first = match self.assumption() {
            Some(assumption) if self.is_planning() => format!("this turn, {assumption}"),
            _ => "this turn".to_owned(),
        };
        if self.planner.preview.is_crowded() {
            return vec![first];
        }
        let certainty = self.doubts().overall();
        let second = match self.forecast() {
            Some(forecast) if forecast.first().end.outcome().is_some() => {
                certainty.choose("the battle is over", "the battle may be over")
            }
            Some(_) if !self.shows_second_turn() => "next turn: point here for a guess",
            Some(_) => certainty.choose("next turn", "next turn, a longer guess"),
            None => "next turn",
        };
        vec![first, second.to_owned()]
    }

    /// Lists the costliest entries first. What bears on the selected ship counts double.
    fn entries(&self, forecast: &Forecast) -> Vec<Entry> {
        let scenario = self.scenario();
        let doubts = self.doubts();
        let mishaps = SelfHarm::all(&forecast.events, self.player_view.snapshot(), scenario);
        let mut entries = Vec::new();
        for &(mishap, event) in mishaps.iter().take(MOST) {
            entries.push(Entry::of_mishap(
                mishap,
                event,
                doubts.of_event(event, forecast),
                scenario,
            ));
        }
        let others = forecast.events.iter().filter(|event| !is_part_of_mishap(event, &mishaps));
        let others = others
            .filter_map(|event| Entry::of_event(event, doubts.of_event(event, forecast), scenario));
        // Hulls that grind together are told of once.
        let mut told: BTreeSet<_> = entries.iter().map(|entry| entry.words.clone()).collect();
        for entry in others.take(MOST) {
            if told.insert(entry.words.clone()) {
                entries.push(entry);
            }
        }
        let is_told_as_mishap = |broadside: &Broadside| {
            let mut shots = mishaps.iter().filter_map(|(_, event)| event.what.spent_shot());
            shots.any(|shot| broadside.shots.contains(&shot))
        };
        let broadsides = forecast.broadsides.iter().filter(|it| !is_told_as_mishap(it));
        let hits = broadsides
            .filter_map(|it| Entry::of_hit(it, doubts.of_broadside(it, forecast), scenario));
        entries.extend(hits.take(MOST));
        let selected = Thing::from(self.planner.selected());
        let weight = |entry: &Entry| {
            let is_hers = entry.by == selected || entry.victim == selected;
            if is_hers { 2.0 * entry.share } else { entry.share }
        };
        entries.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        entries
    }
}

impl Entry {
    fn of_hit(broadside: &Broadside, certainty: Certainty, scenario: &Scenario) -> Option<Self> {
        let Fall::Hits { rakes, share, .. } = broadside.fall else { return None };
        let by = broadside.by;
        let victim = broadside.target?;
        let verb = foretelling::verb(if rakes { "rake" } else { "hit" }, certainty);
        let words =
            format!("{} {verb} {}", logbook::name(by, scenario), logbook::name(victim, scenario));
        Some(Self { tick: broadside.lands?, by, victim, words, share })
    }

    fn of_event(event: &Event, certainty: Certainty, scenario: &Scenario) -> Option<Self> {
        let (words, [by, victim]) = foretelling::event(event, certainty, scenario)?;
        let share = match event.what {
            EventKind::Collision { damage, .. } => damage[0].max(damage[1]),
            EventKind::Blast { damage, .. } => damage,
            _ => 1.0,
        };
        Some(Self { tick: event.tick, by, victim, words, share })
    }

    fn of_mishap(
        mishap: SelfHarm,
        event: &Event,
        certainty: Certainty,
        scenario: &Scenario,
    ) -> Self {
        let victim = mishap.victim().into();
        let words = foretelling::mishap(mishap, certainty, scenario);
        Self { tick: event.tick, by: victim, victim, words, share: MISHAP_SHARE }
    }
}

/// Whether an event is that of a mishap, or the collision in which two friends foul each other.
fn is_part_of_mishap(event: &Event, mishaps: &[(SelfHarm, &Event)]) -> bool {
    mishaps.iter().any(|&(mishap, first)| match (mishap, event.what) {
        (SelfHarm::Fouling(ships), EventKind::Collision { between, .. }) => {
            between == ships.map(Thing::Ship)
        }
        _ => first == event,
    })
}
