//! A file of another format beside what is taken as its land, where the player puts that right.

use super::buttons::main_and_side_buttons;
use super::layout::{MAIN_FOOT, page, scrolled, with_foot, with_sidebar, within};
use super::tracing_advice::{self, SWAP, UNDO};
use super::tracing_panes::TracingPanes;
use crate::app::context::AppContext;
use crate::app::screen::{Destination, Launch, Screen};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::Tracing;
use crate::game::Game;
use crate::import::ImportOptions;
use crate::record::Saves;
use crate::session::Session;
use crate::text::names::capitalised;
use crate::text::{Diagnostic, Result};
use egui::{Key, Modifiers, Rect, Ui};
use std::time::Duration;

pub(super) const TITLE: &str = "What is land?";
pub(super) const TALLEST: f32 = 620.0;
/// How often the page looks for the work that it is waiting on.
pub(super) const POLL_EVERY: Duration = Duration::from_millis(40);

pub struct TracingPage {
    pub(super) tracing: Tracing,
    pub(super) panes: TracingPanes,
    /// A file that was opened to be edited has none.
    launch: Option<Launch>,
    /// A button that was pressed before the map was ready.
    pressed: Option<Verb>,
    has_recalled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Sail,
    Edit,
}

pub(super) enum TracingAnswer {
    Back,
    Sail(Box<Game>),
    Go(Result<Destination>),
}

impl TracingPage {
    pub fn new(tracing: Tracing, launch: Option<Launch>) -> Self {
        Self { tracing, panes: TracingPanes::default(), launch, pressed: None, has_recalled: false }
    }

    /// The main button plays the map and says `sail`, or with no such words it edits the map.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        context: &mut AppContext,
        sail: Option<&str>,
    ) -> Option<TracingAnswer> {
        if !self.has_recalled {
            self.tracing.recall(&context.settings.settled_land);
            self.has_recalled = true;
        }
        let is_current = self.tracing.poll();
        let choices_before = self.tracing.choices().clone();
        let back = page(ui, TITLE, TALLEST, |ui, body| {
            let [pictures, foot] = with_foot(body, 92.0);
            self.panes.show(ui, pictures, &mut self.tracing, is_current);
            let [remarks, corner] = with_sidebar(foot.with_min_y(foot.top() + 6.0));
            scrolled(ui, remarks, "remarks", |ui| self.show_remarks(ui));
            let [tools, verbs] = with_foot(corner, MAIN_FOOT);
            within(ui, tools, |ui| ui.horizontal(|ui| self.show_tools(ui)));
            self.pressed = self.show_verbs(ui, verbs, sail).or(self.pressed);
            None
        });
        let has_changed = choices_before != *self.tracing.choices();
        if has_changed {
            self.tracing.remember_in(&mut context.settings.settled_land);
            self.pressed = None;
        }
        if !is_current || has_changed || self.panes.is_working() {
            ui.ctx().request_repaint_after(POLL_EVERY);
        }
        if back.is_some() {
            return Some(TracingAnswer::Back);
        }
        let verb = self.pressed.take_if(|_| is_current)?;
        let traced = self.tracing.traced()?.as_ref().ok()?;
        if verb == Verb::Edit {
            let edited_map = self.tracing.edited_map(traced);
            return Some(TracingAnswer::Go(
                edited_map.map(|map| Destination::Editor(Box::new(map))),
            ));
        }
        // The page already says why a map cannot be played.
        traced.game.as_ref().ok()?;
        Some(match self.tracing.game(traced) {
            Ok(game) => TracingAnswer::Sail(Box::new(game)),
            Err(error) => TracingAnswer::Go(Err(error)),
        })
    }

    fn show_remarks(&mut self, ui: &mut Ui) {
        if let Some(Ok(traced)) = self.tracing.traced() {
            if let Err(error) = &traced.game {
                let words = format!("It cannot be played as it is. {}", in_a_sentence(error));
                widgets::prose(ui, &words, theme::sans(13.5), theme::ALARM, 4);
            }
            let remarks: Vec<_> = traced.remarks.iter().map(in_a_sentence).collect();
            widgets::prose(ui, &remarks.join(" "), theme::sans(13.5), theme::INK, 12);
        }
        if let Some(tiled) = &self.tracing.original.clone().tiled
            && tiled.layers.len() > 1
        {
            ui.horizontal_wrapped(|ui| self.show_layers(ui, &tiled.layers));
        }
    }

    fn show_layers(&mut self, ui: &mut Ui, layers: &[String]) {
        let words = if self.tracing.has_unclear_layers {
            "The file does not say which layers are land:"
        } else {
            "Or say which layers are land:"
        };
        widgets::note(ui, words);
        for path in layers {
            let is_land = self.tracing.choices().layers.contains(path);
            if Button::small(&format!("{path:.40}")).fit().lit(is_land).show(ui) {
                self.tracing.toggle_layer(path);
            }
        }
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        if Button::small(SWAP).fit().lit(self.tracing.choices().is_swapped).show(ui) {
            self.tracing.swap();
        }
        if self.tracing.can_undo() {
            let is_keyed = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Z));
            if Button::small(UNDO).fit().key("Ctrl+Z").show(ui) || is_keyed {
                self.tracing.undo();
            }
        }
    }

    fn show_verbs(&self, ui: &mut Ui, room: Rect, sail: Option<&str>) -> Option<Verb> {
        const EDIT_HELP: &str = "Makes a new map of it. The file is never written over.";
        let editing = |words| Button::brass(words).help(EDIT_HELP).first();
        let [sails, edits] = match (self.tracing.traced(), sail) {
            (Some(Err(_)), _) => return None,
            (Some(Ok(traced)), _) if traced.game.is_err() => {
                [false, within(ui, room, |ui| editing("Open it in the editor").show(ui))]
            }
            (_, Some(sail)) => main_and_side_buttons(ui, room, Button::brass(sail).first(), "Edit"),
            (_, None) => {
                let [edits, sails] =
                    main_and_side_buttons(ui, room, editing("Edit the map"), "Sail");
                [sails, edits]
            }
        };
        sails.then_some(Verb::Sail).or(edits.then_some(Verb::Edit))
    }
}

impl Screen for TracingPage {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let is_for_playing = self.launch.is_some();
        let destination = match self.show(ui, context, is_for_playing.then_some("Set sail"))? {
            TracingAnswer::Back if is_for_playing => Ok(Destination::Title),
            TracingAnswer::Back => Ok(Destination::ChartRoom),
            TracingAnswer::Go(destination) => destination,
            TracingAnswer::Sail(game) => match &mut self.launch {
                Some(launch) => launch(*game, self.tracing.options()),
                None => Ok(usual_battle(*game, self.tracing.options())),
            },
        };
        context.or_tell(destination)
    }
}

/// What an importer said, in this page's words and without the file's name.
fn in_a_sentence(remark: &Diagnostic) -> String {
    let remark = remark.worded(tracing_advice::word);
    let stop = if remark.cause().ends_with('?') { "" } else { "." };
    format!("{}{stop}", capitalised(remark.cause()))
}

/// A battle against the map's usual opponent, which takes up the file whenever that is saved.
fn usual_battle(game: Game, options: ImportOptions) -> Destination {
    Session::solo(game, Saves::fresh()).watching(Some(options)).into()
}
