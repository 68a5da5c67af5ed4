//! A Tiled or geographic file beside what is taken as its land, where the player puts that right.

use super::layout::{main_and_side_buttons, page, scrolled, with_foot, within};
use super::tracing_advice::{self, FORGET_WATER, SWAP, UNCROP};
use super::tracing_picture;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Launch, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button, Thumbnail};
use crate::editor::{Traced, Tracing};
use crate::game::Game;
use crate::geometry::{Bounds, Vec2};
use crate::import::ImportOptions;
use crate::predict::{Job, Latest};
use crate::record::Saves;
use crate::report::words::counted;
use crate::scenario::Scenario;
use crate::session::Session;
use crate::sim::Snapshot;
use crate::text::{Diagnostic, Result};
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Sense, StrokeKind, TextureHandle, Ui};
use std::sync::Arc;
use std::time::Duration;

/// A crop that is smaller than this share of the file's width or height is a slip, and uncrops it.
const LEAST_CROP: f32 = 0.02;

pub struct TracingPage {
    tracing: Tracing,
    launch: Option<Launch>,
    picture: Latest<(), TextureHandle>,
    /// The map's picture, keyed by the address of its scenario. That is kept alive beside it, so that
    /// no other scenario can have the address.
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
            let egui = ui.ctx().clone();
            let original = self.tracing.original.clone();
            Job::start(move |_| {
                egui.load_texture("file", tracing_picture::paint(&original), Default::default())
            })
        });
        let Some(((), texture)) = self.picture.answer() else { return };
        let size = texture.resolution_vec2();
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        ui.painter().image(texture.id(), rect, whole_texture, Color32::WHITE);
        ui.painter().rect_stroke(rect, 0.0, (1.0, theme::DARK_BRASS), StrokeKind::Outside);
        let response = ui
            .interact(rect, ui.make_persistent_id("file"), Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Image, true, "The file's picture")
        });
        self.mark_or_crop(ui, &response, rect);
        if let Some(part) = self.cropping.or(self.tracing.crop()) {
            paint_crop(ui, rect, part);
        }
    }

    /// A click on the file's picture, which fills `rect`, marks a tile. A drag crops the file.
    fn mark_or_crop(&mut self, ui: &Ui, response: &Response, rect: Rect) {
        let share = |at: Pos2| {
            let share = (rect.clamp(at) - rect.min) / rect.size();
            Vec2::new(share.x, share.y)
        };
        let pointer = response.interact_pointer_pos();
        if response.clicked()
            && let Some(at) = pointer
        {
            self.tracing.toggle_tile_at(share(at));
        } else if response.dragged()
            && let Some(from) = ui.input(|input| input.pointer.press_origin())
            && let Some(to) = pointer
        {
            self.cropping = Some(Bounds::around([share(from), share(to)]));
        } else if let Some(part) = self.cropping.take() {
            let is_meant = part.size().min_element() > LEAST_CROP;
            self.tracing.set_crop(is_meant.then_some(part));
        }
    }

    fn show_land(&mut self, ui: &mut Ui, room: Rect) {
        let scenario = match self.tracing.traced() {
            Some(Ok(traced)) => &traced.scenario,
            Some(Err(error)) => {
                let words = error.worded(tracing_advice::word).to_string();
                within(ui, room, |ui| {
                    widgets::prose(ui, &words, theme::sans(13.5), theme::ALARM, 12);
                });
                return;
            }
            None => return,
        };
        self.chart.ask_next(Arc::as_ptr(scenario).addr(), || {
            let egui = ui.ctx().clone();
            let scenario = scenario.clone();
            Job::start(move |_| (Thumbnail::new(&egui, &scenario, 560.0), scenario))
        });
        let Some((_, (chart, scenario))) = self.chart.answer() else { return };
        let inset = chart.paint(ui.painter(), room);
        inset.paint_state(ui.painter(), scenario, &Snapshot::start(scenario));
        let response = ui.interact(inset.rect, ui.make_persistent_id("land"), Sense::CLICK);
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            self.tracing.options.invert = !self.tracing.options.invert;
        }
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| self.show_buttons(ui));
        if let Some(tiled) = &self.tracing.original.clone().tiled
            && tiled.layers.len() > 1
        {
            ui.horizontal_wrapped(|ui| self.show_layers(ui, &tiled.layers));
        }
        let Some(Ok(traced)) = self.tracing.traced() else { return };
        if traced.scenario.map.islands.is_empty() {
            widgets::note(ui, "No land was found in it.");
        }
        if let Err(error) = &traced.game {
            widgets::prose(ui, &why_unplayable(error), theme::sans(13.0), theme::ALARM, 4);
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui) {
        let options = &mut self.tracing.options;
        if Button::small(SWAP).fit().lit(options.invert).show(ui) {
            options.invert = !options.invert;
        }
        let forget = format!("{} {FORGET_WATER}", counted(options.water_tiles.len(), "tile"));
        if !options.water_tiles.is_empty() && Button::small(&forget).fit().show(ui) {
            options.water_tiles.clear();
        }
        if self.tracing.crop().is_some() && Button::small(UNCROP).fit().show(ui) {
            self.tracing.set_crop(None);
        }
    }

    fn show_layers(&mut self, ui: &mut Ui, layers: &[String]) {
        ui.label(if self.tracing.is_unclear {
            "The file does not say which layers are land:"
        } else {
            "Or say which layers are land:"
        });
        for path in layers {
            let is_land = self.tracing.options.solid.contains(path);
            if Button::small(&format!("{path:.40}")).fit().lit(is_land).show(ui) {
                self.tracing.toggle_layer(path);
            }
        }
    }

    fn show_foot(&mut self, ui: &mut Ui, room: Rect) -> Option<Result<Destination>> {
        let traced = self.tracing.traced()?.as_ref().ok()?;
        let Ok(game) = &traced.game else {
            let button = Button::brass("Open it in the editor").first();
            return within(ui, room, |ui| button.show(ui)).then(|| self.editor_on(traced));
        };
        // The file was opened to be played only if that could not be done without asking.
        let [sails, edits] = if self.tracing.is_unclear {
            main_and_side_buttons(ui, room, Button::brass("Set sail").first(), "Edit")
        } else {
            let [edits, sails] =
                main_and_side_buttons(ui, room, Button::brass("Edit the map").first(), "Sail");
            [sails, edits]
        };
        if !sails {
            return edits.then(|| self.editor_on(traced));
        }
        let options = self.tracing.options.clone();
        Some(match &mut self.launch {
            Some(launch) => launch(options),
            None => Ok(usual_battle(game, options)),
        })
    }

    fn editor_on(&self, traced: &Traced) -> Result<Destination> {
        Ok(Destination::Editor(Box::new(self.tracing.edited_map(traced)?)))
    }

    /// The file at the left, and the map that it gives at the right.
    fn show_pictures(&mut self, ui: &mut Ui, room: Rect) {
        let has_tiles =
            self.tracing.original.tiled.as_ref().is_some_and(|tiled| !tiled.tiles.is_empty());
        let hint = if has_tiles {
            "Click a tile to make it water. Drag to crop."
        } else {
            "Drag to crop."
        };
        let (left, right) = room.split_left_right_at_fraction(0.5);
        let file = show_heading(ui, left, "The file", hint);
        let land = show_heading(ui, right, "The map", "Click to swap land and water.");
        self.show_file(ui, file);
        self.show_land(ui, land);
    }
}

impl Screen for TracingPage {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let is_current = self.tracing.poll();
        let options_before = self.tracing.options.clone();
        let mut chosen = None;
        let back = page(ui, "What is land?", 660.0, |ui, body| {
            let [pictures, foot] = with_foot(body, 92.0);
            self.show_pictures(ui, pictures);
            let (choices, corner) = foot.split_left_right_at_x(foot.right() - 310.0);
            let choices = choices.shrink2(egui::vec2(6.0, 0.0));
            scrolled(ui, choices, "choices", |ui| self.show_choices(ui));
            let [about, verbs] = with_foot(corner, 40.0);
            within(ui, about, |ui| {
                widgets::note(ui, "The file is never written over. Editing makes a new map of it.");
            });
            if is_current {
                chosen = self.show_foot(ui, verbs);
            }
            None
        });
        let is_working = !is_current || self.picture.is_stale() || self.chart.is_stale();
        if is_working || options_before != self.tracing.options {
            ui.ctx().request_repaint_after(Duration::from_millis(40));
        }
        if back.is_some() {
            return Some(Destination::ChartRoom);
        }
        context.or_tell(chosen?)
    }
}

/// Writes a picture's name and a hint at the top of its room, and gives the room that is left.
fn show_heading(ui: &mut Ui, room: Rect, name: &str, hint: &str) -> Rect {
    within(ui, room.shrink2(egui::vec2(6.0, 0.0)), |ui| {
        ui.horizontal(|ui| {
            widgets::caption(ui, name);
            widgets::note(ui, hint);
        });
        ui.available_rect_before_wrap()
    })
}

/// Outlines the `part` of a picture that is kept, which is in shares of it, and shades the rest.
fn paint_crop(ui: &Ui, picture: Rect, part: Bounds) {
    let [min, max] = [part.min, part.max].map(|share| picture.lerp_inside(share.to_array()));
    let kept = Rect::from_min_max(min, max);
    let shade = (picture.size().max_elem(), theme::TABLE.gamma_multiply(0.55));
    ui.painter().with_clip_rect(picture).rect_stroke(kept, 0.0, shade, StrokeKind::Outside);
    ui.painter().rect_stroke(kept, 0.0, (2.0, theme::GOLD), StrokeKind::Middle);
}

fn why_unplayable(error: &Diagnostic) -> String {
    let error = error.worded(tracing_advice::word);
    let stop = if error.cause().ends_with('?') { "" } else { "." };
    format!("It cannot be played as it is: {}{stop}", error.cause())
}

/// A battle against the map's usual opponent, which takes up the file whenever that is saved.
fn usual_battle(game: &Game, options: ImportOptions) -> Destination {
    let session = Session::solo(game.clone(), Saves::fresh());
    session.watching(Some(options)).into()
}
