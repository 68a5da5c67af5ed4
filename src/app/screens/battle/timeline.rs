//! The strip for scrubbing through the coming turn.

use super::view::BattleView;
use crate::app::draw::marks;
use crate::app::theme;
use crate::scenario::Thing;
use crate::sim::{EventKind, Tick};
use egui::{Align2, Color32, Frame, Margin, Panel, Sense, Ui, pos2, vec2};

impl BattleView<'_> {
    /// Gives the seconds into the turn that are now to be shown.
    pub fn show_timeline(&self, ui: &mut Ui) -> Option<f32> {
        let frame = Frame::new().fill(theme::TABLE).inner_margin(Margin {
            left: 12,
            right: 16,
            top: 4,
            bottom: 0,
        });
        Panel::bottom("timeline")
            .resizable(false)
            .show_separator_line(false)
            .frame(frame)
            .show(ui, |ui| {
                let (strip, response) = ui.allocate_exact_size(
                    vec2(ui.available_width(), 24.0),
                    Sense::CLICK | Sense::DRAG,
                );
                let bar = strip.with_min_x(strip.left() + 96.0);
                let pointed = response.interact_pointer_pos().or(response.hover_pos());
                let scrub = match pointed {
                    _ if !self.session.is_planning() => None,
                    Some(at) => Some(
                        ((at.x - bar.left()) / bar.width()).clamp(0.0, 1.0) * Tick::LAST.seconds(),
                    ),
                    // Moving the pointer over the chart puts the ghosts away.
                    None => self.scrub.filter(|_| {
                        !ui.input(|input| {
                            input
                                .events
                                .iter()
                                .any(|event| matches!(event, egui::Event::PointerMoved(_)))
                        })
                    }),
                };
                self.draw_timeline(ui.painter(), strip, bar, scrub);
                scrub
            })
            .inner
    }

    fn draw_timeline(
        &self,
        painter: &egui::Painter,
        strip: egui::Rect,
        bar: egui::Rect,
        scrub: Option<f32>,
    ) {
        let at = |seconds: f32| {
            pos2(bar.lerp_inside([seconds / Tick::LAST.seconds(), 0.0]).x, bar.center().y)
        };
        let now = scrub.or(self.session.playing().map(|(_, seconds)| seconds));
        let caption =
            now.map_or("Timeline".to_owned(), |seconds| format!("Timeline {seconds:.1} s"));
        painter.text(
            strip.left_center(),
            Align2::LEFT_CENTER,
            caption,
            theme::sans(12.5),
            theme::PAPER,
        );
        painter.line_segment([bar.left_center(), bar.right_center()], (2.0, theme::FADED_INK));
        if let Some((_, events)) =
            self.planner.preview.whole().filter(|_| self.session.is_planning())
        {
            let mut written = Vec::<egui::Rect>::new();
            let mut mark = |tick: Tick, word: &str, colour, row: f32| {
                painter.circle_filled(at(tick.seconds()), 3.5, colour);
                let galley = painter.layout_no_wrap(word.to_owned(), theme::sans(10.0), colour);
                let place = Align2::LEFT_CENTER
                    .anchor_size(at(tick.seconds()) + vec2(4.0, row * 7.5), galley.size());
                if place.right() < bar.right() + 14.0
                    && !written.iter().any(|other| other.intersects(place))
                {
                    written.push(place.expand2(vec2(3.0, 0.0)));
                    painter.galley(place.min, galley, colour);
                }
            };
            let scenario = self.scenario();
            let colour = |thing| {
                scenario
                    .team_of(thing)
                    .map_or(Color32::WHITE, |team| theme::pale(theme::team(scenario, team)))
            };
            for (event, _) in crate::report::words::gathered(events).iter().take(60) {
                match event.what {
                    EventKind::Fire { by, .. } => mark(event.tick, "fires", colour(by), -1.0),
                    EventKind::Hit { target, damage, .. } if damage > 0.0 => {
                        mark(event.tick, "hit", colour(target), 1.0)
                    }
                    EventKind::Collision { between: [Thing::Ship(_), _], .. } => {
                        mark(event.tick, "collision", marks::HARM, 1.0)
                    }
                    _ => {}
                }
            }
            let reloads =
                self.session.snapshot().ship(self.planner.selected()).condition.reloading.map(Tick);
            for tick in reloads.into_iter().filter(|tick| (Tick(1)..=Tick::LAST).contains(tick)) {
                mark(tick, "loaded", theme::GOLD, 1.0);
            }
        }
        if let Some(seconds) = now {
            painter.line_segment(
                [-9.0, 9.0].map(|down| at(seconds) + vec2(0.0, down)),
                (2.0, theme::GOLD),
            );
        }
    }
}
