//! A Tiled or geographic file beside what is taken as its land, where the player puts that right.

use super::layout::{page, scrolled, two_verbs, with_foot, within};
use super::tracing_picture;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Launch, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button, Thumbnail};
use crate::editor::{Traced, Tracing};
use crate::geometry::{Bounds, Vec2};
use crate::predict::{Job, Latest};
use crate::record::Saves;
use crate::report::words::counted;
use crate::scenario::Scenario;
use crate::session::{MapWatch, Session};
use crate::sim::Snapshot;
use crate::text::Result;
use egui::{Color32, CursorIcon, Pos2, Rect, Sense, StrokeKind, TextureHandle, Ui};
use std::sync::Arc;
use std::time::Duration;

pub struct TracingPage {
    tracing: Tracing,
    launch: Option<Launch>,
    picture: Latest<(), TextureHandle>,
    /// By the address of the scenario that it shows, which it keeps alive.
    chart: Latest<usize, (Thumbnail, Arc<Scenario>)>,
    /// The crop that is being dragged out.
    cropping: Option<Bounds>,
}

impl TracingPage {
    pub fn new(tracing: Tracing, launch: Option<Launch>) -> Self {
        Self {
            tracing,
            launch,
            picture: Latest::default(),
            chart: Latest::default(),
            cropping: None,
        }
    }

    fn show_file(&mut self, ui: &mut Ui, room: Rect) {
        self.picture.ask_next((), || {
            let (egui, original) = (ui.ctx().clone(), self.tracing.original.clone());
            Job::start(move |_| {
                egui.load_texture("file", tracing_picture::paint(&original), Default::default())
            })
        });
        let Some((_, texture)) = self.picture.answer() else { return };
        let rect = Rect::from_center_size(
            room.center(),
            texture.resolution_vec2() * (room.size() / texture.resolution_vec2()).min_elem(),
        );
        let painter = ui.painter();
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
            Color32::WHITE,
        );
        painter.rect_stroke(rect, 0.0, (1.0, theme::DARK_BRASS), StrokeKind::Outside);
        let response = ui
            .interact(rect, ui.make_persistent_id("file"), Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Image, true, "The file's picture")
        });
        let share =
            |at: Pos2| Vec2::from(<[f32; 2]>::from((rect.clamp(at) - rect.min) / rect.size()));
        let (pressed, now) =
            (ui.input(|input| input.pointer.press_origin()), response.interact_pointer_pos());
        match (pressed, now) {
            (_, Some(at)) if response.clicked() => self.tracing.toggle_tile_at(share(at)),
            (Some(from), Some(to)) if response.dragged() => {
                self.cropping = Some(Bounds::around([share(from), share(to)]))
            }
            _ if let Some(part) = self.cropping.take() => {
                self.tracing.set_crop(Some(part).filter(|part| part.size().min_element() > 0.02))
            }
            _ => {}
        }
        if let Some(Bounds { min, max }) = self.cropping.or(self.tracing.crop()) {
            let kept = Rect::from_min_max(
                rect.lerp_inside(min.to_array()),
                rect.lerp_inside(max.to_array()),
            );
            let shade = (rect.size().max_elem(), theme::TABLE.gamma_multiply(0.55));
            painter.with_clip_rect(rect).rect_stroke(kept, 0.0, shade, StrokeKind::Outside);
            painter.rect_stroke(kept, 0.0, (2.0, theme::GOLD), StrokeKind::Middle);
        }
    }

    fn show_land(&mut self, ui: &mut Ui, room: Rect) {
        let scenario = match self.tracing.traced() {
            Some(Ok(traced)) => &traced.scenario,
            Some(Err(error)) => {
                return within(ui, room, |ui| {
                    widgets::prose(ui, &error.to_string(), theme::sans(13.5), theme::ALARM, 12)
                });
            }
            None => return,
        };
        self.chart.ask_next(Arc::as_ptr(scenario).addr(), || {
            let (egui, scenario) = (ui.ctx().clone(), scenario.clone());
            Job::start(move |_| (Thumbnail::new(&egui, &scenario, 560.0), scenario))
        });
        let Some((_, (chart, scenario))) = self.chart.answer() else { return };
        let inset = chart.paint(ui.painter(), room);
        inset.paint_state(ui.painter(), scenario, &Snapshot::start(scenario));
        let response = ui.interact(inset.rect, ui.make_persistent_id("land"), Sense::CLICK);
        self.tracing.options.invert ^= response.on_hover_cursor(CursorIcon::PointingHand).clicked();
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let original = self.tracing.original.clone();
        ui.horizontal_wrapped(|ui| {
            let options = &mut self.tracing.options;
            options.invert ^=
                Button::small("Swap land and water").fit().lit(options.invert).show(ui);
            let marked =
                format!("{} marked as water: forget", counted(options.water_tiles.len(), "tile"));
            if !options.water_tiles.is_empty() && Button::small(&marked).fit().show(ui) {
                options.water_tiles.clear();
            }
            if self.tracing.crop().is_some() && Button::small("Uncrop").fit().show(ui) {
                self.tracing.set_crop(None);
            }
        });
        let layers = original.tiled.iter().flat_map(|tiled| &tiled.layers);
        if layers.clone().count() > 1 {
            ui.horizontal_wrapped(|ui| {
                ui.label(if self.tracing.is_unclear {
                    "The file does not say which layers are land:"
                } else {
                    "Or say which layers are land:"
                });
                for path in layers {
                    if Button::small(&format!("{path:.40}"))
                        .fit()
                        .lit(self.tracing.options.solid.contains(path))
                        .show(ui)
                    {
                        self.tracing.toggle_layer(path);
                    }
                }
            });
        }
        if matches!(self.tracing.traced(), Some(Ok(traced)) if traced.scenario.map.islands.is_empty())
        {
            widgets::note(ui, "No land was found in it.");
        }
        if let Some(Ok(Traced { game: Err(error), .. })) = self.tracing.traced() {
            widgets::complain(
                ui,
                &format!(
                    "it cannot be played as it is: {}",
                    error.cause().split(';').next().unwrap_or_default()
                ),
            );
        }
    }

    fn show_foot(&mut self, ui: &mut Ui, room: Rect) -> Option<Result<Destination>> {
        let traced = self.tracing.traced()?.as_ref().ok()?;
        let edit = || {
            self.tracing.workshop(traced).map(|workshop| Destination::Editor(Box::new(workshop)))
        };
        let Ok(game) = &traced.game else {
            return within(ui, room, |ui| Button::brass("Open it in the editor").first().show(ui))
                .then(edit);
        };
        // It was opened to be played only if that could not be done without asking.
        let (is_for_playing, options) = (self.tracing.is_unclear, &self.tracing.options);
        let [verb, other] =
            if is_for_playing { ["Set sail", "Edit"] } else { ["Edit the map", "Sail"] };
        let [main, small] = two_verbs(ui, room, Button::brass(verb).first(), other);
        let (sails, edits) = if is_for_playing { (main, small) } else { (small, main) };
        let sail = || match &mut self.launch {
            Some(launch) => launch(options.clone()),
            None => {
                let session = Session::against(game.usual_computer(), game.clone(), Saves::fresh());
                Ok(Destination::Battle(
                    Box::new(session),
                    MapWatch::new(options.clone(), game).map(Box::new),
                ))
            }
        };
        sails.then(sail).or(edits.then(edit))
    }
}

impl Screen for TracingPage {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let (is_current, before) = (self.tracing.poll(), self.tracing.options.clone());
        let has_tiles =
            self.tracing.original.tiled.as_ref().is_some_and(|tiled| !tiled.tiles.is_empty());
        let mut chosen = None;
        let back = page(ui, "What is land?", 660.0, |ui, body| {
            let [pictures, foot] = with_foot(body, 92.0);
            let halves = pictures.split_left_right_at_fraction(0.5);
            let hint = if has_tiles {
                "Click a tile to make it water. Drag to crop."
            } else {
                "Drag to crop."
            };
            let [file, land] = [
                (halves.0, "The file", hint),
                (halves.1, "The map", "Click to swap land and water."),
            ]
            .map(|(half, name, hint)| {
                within(ui, half.shrink2(egui::vec2(6.0, 0.0)), |ui| {
                    ui.horizontal(|ui| (widgets::caption(ui, name), widgets::note(ui, hint)));
                    ui.available_rect_before_wrap()
                })
            });
            self.show_file(ui, file);
            self.show_land(ui, land);
            let (choices, corner) = foot.split_left_right_at_x(foot.right() - 310.0);
            scrolled(ui, choices.shrink2(egui::vec2(6.0, 0.0)), "choices", |ui| {
                self.show_choices(ui)
            });
            let [about, verbs] = with_foot(corner, 40.0);
            within(ui, about, |ui| {
                widgets::note(ui, "The file is never written over. Editing makes a new map of it.")
            });
            chosen = is_current.then(|| self.show_foot(ui, verbs)).flatten();
            None
        });
        if !is_current
            || self.picture.is_stale()
            || self.chart.is_stale()
            || before != self.tracing.options
        {
            ui.ctx().request_repaint_after(Duration::from_millis(40));
        }
        back.map(|_| Destination::ChartRoom).or_else(|| context.or_tell(chosen?))
    }
}
