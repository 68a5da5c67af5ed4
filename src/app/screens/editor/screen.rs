//! The editor's screen: its panels, its chart, and the work that goes on behind them.

use super::hand::Hand;
use super::inspector::Inspector;
use super::overlay::Overlay;
use super::palette;
use super::panel::{Page, Panel};
use super::prompt::Prompt;
use super::tool::{Command, Tool};
use crate::app::camera::Camera;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::hud;
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::sea::{Relief, Waters};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Draft, Evenness, Item, LiveAnalysis, Piece, Workshop};
use crate::geometry::Vec2;
use crate::predict::{Job, Latest};
use crate::report::palette::colour_of;
use crate::scenario::Scenario;
use crate::text::Result;
use egui::{Align2, Ui};
use std::sync::Arc;
use std::time::Duration;

pub struct Editor {
    pub(super) workshop: Workshop,
    pub(super) lookout: LiveAnalysis,
    pub(super) hand: Hand,
    pub(super) page: Page,
    pub(super) camera: CameraController,
    /// The sea as it opened, and then as it was last made in the background, by the land's revision.
    first_sea: Arc<Scenario>,
    sea: Latest<u64, (Arc<Scenario>, Relief)>,
    /// With the revision of the map that is being fought.
    pub(super) evenness: Option<(u64, Evenness)>,
    pub(super) prompt: Option<Prompt>,
    /// Whether to leave once the map is saved.
    pub(super) is_leaving: bool,
    earlier: Option<Draft>,
    /// What was last done, until the map changes from this revision.
    pub(super) news: Option<(u64, String)>,
    pub(super) was_typing: bool,
    has_new_label: bool,
}

impl Editor {
    pub fn new(workshop: Workshop) -> Result<Self> {
        let (lookout, size) =
            (LiveAnalysis::new(&workshop.document, &workshop.rules)?, workshop.map().size);
        let mut camera = CameraController::new(size);
        camera.camera = Camera::whole(size);
        let (sea, evenness, prompt, is_leaving, news, was_typing, has_new_label) =
            Default::default();
        Ok(Self {
            hand: Hand::new(workshop.map()),
            page: Page::Selection,
            first_sea: lookout.charted().0.clone(),
            earlier: workshop.earlier_draft(),
            workshop,
            lookout,
            camera,
            sea,
            evenness,
            prompt,
            is_leaving,
            news,
            was_typing,
            has_new_label,
        })
    }

    /// Brings a place to the middle, near enough to work on a ship.
    pub fn close_in_on(&mut self, place: Vec2) {
        self.camera.camera.set_zoom(self.camera.camera.zoom().max(1.2));
        self.camera.look_at(place);
    }

    fn show_strip(&self, ui: &mut Ui, asked: &mut Vec<Command>) {
        let (document, is_saved) = (&self.workshop.document, self.workshop.path().is_some());
        let save = if is_saved && !self.workshop.has_changes() { "Saved" } else { "Save" };
        hud::strip(ui, |ui| {
            for (name, key, command, is_open) in [
                ("Leave", "Esc", Command::Leave, true),
                (save, "Ctrl+S", Command::Save, true),
                ("Save a copy", "", Command::SaveAsNew, is_saved),
                ("Undo", "Ctrl+Z", Command::Undo, document.can_undo()),
                ("Redo", "Ctrl+Y", Command::Redo, document.can_redo()),
            ] {
                let is_pressed =
                    ui.add_enabled_ui(is_open, |ui| Button::dark(name).key(key).show(ui)).inner;
                asked.extend(is_pressed.then_some(command));
            }
            let news =
                self.news.as_ref().filter(|(revision, _)| *revision == document.revision().map);
            let (words, colour) = news
                .map_or((self.hand.tool.words()[1], theme::OLD_PAPER), |(_, news)| {
                    (news, theme::GOLD)
                });
            let room = ui.available_rect_before_wrap().shrink2(egui::vec2(8.0, 0.0));
            widgets::write(
                ui.painter(),
                room,
                Align2::RIGHT_CENTER,
                words,
                theme::sans(12.5),
                colour,
            );
        });
    }

    fn offer_draft(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let draft = self.earlier.clone().filter(|_| !self.workshop.has_changes())?;
        let answers = hud::banner(ui, "draft", |ui| {
            widgets::prose(
                ui,
                &format!("There is unsaved work on \"{:.60}\".", draft.name),
                theme::sans(13.5),
                theme::INK,
                1,
            );
            ui.horizontal(|ui| {
                ["Go on with it", "Not now"].map(|name| Button::small(name).fit().show(ui))
            })
            .inner
        });
        self.earlier.take_if(|_| answers[1]);
        answers[0].then(|| context.or_tell(Destination::editing(&draft.path)))?
    }

    /// Gets on with all that is done in the background.
    fn catch_up(&mut self, ui: &Ui) {
        let document = &self.workshop.document;
        self.hand.selected.take_if(|item| !item.is_on(document.map()));
        let mut is_busy = self.lookout.update(document, self.hand.trial.as_ref());
        let (charted, revision) = self.lookout.charted();
        if !Arc::ptr_eq(charted, &self.first_sea) {
            let charted = charted.clone();
            self.sea.ask_next(revision, || {
                Job::start(move |_| (charted.clone(), Relief::of(&charted)))
            });
        }
        let shown = self.sea.answer().map_or(0, |(revision, _)| *revision);
        self.hand.wet.retain(|(revision, ..)| *revision > shown);
        self.evenness.take_if(|(revision, _)| *revision != document.revision().map);
        is_busy |= self.sea.is_stale();
        if is_busy || self.evenness.as_mut().is_some_and(|(_, evenness)| !evenness.poll()) {
            ui.ctx().request_repaint_after(Duration::from_millis(if is_busy { 30 } else { 200 }));
        }
    }
}

impl Screen for Editor {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let (mut asked, was_asking) = (Vec::new(), self.prompt.is_some());
        let before = (
            self.hand.tool,
            self.hand.selected,
            self.workshop.document.revision(),
            self.workshop.map().size,
        );
        let was = self.workshop.document.map().clone();
        self.workshop.notices.drain(..).for_each(|notice| context.tell(notice));
        self.hand.kit.suit(&was);
        self.show_strip(ui, &mut asked);
        let teams = self
            .hand
            .kit
            .sides
            .each_ref()
            .map(|team| theme::colour(colour_of(&self.lookout.scenario, team)));
        palette::show(ui, self.hand.tool, teams).into_iter().for_each(|tool| self.hand.take(tool));
        let faults = self.lookout.faults(self.workshop.map());
        let is_new = std::mem::take(&mut self.has_new_label);
        let inspector = Inspector {
            document: &mut self.workshop.document,
            scenario: &self.lookout.scenario,
            is_new,
        };
        let evenness = self.evenness.as_ref().map(|(_, evenness)| evenness);
        Panel {
            page: &mut self.page,
            hand: &mut self.hand,
            inspector,
            faults: &faults,
            evenness,
            asked: &mut asked,
        }
        .show(ui);
        self.hand.selected.take_if(|item| !item.is_on(self.workshop.map()));
        let mut destination = self.offer_draft(ui, context);

        self.camera.camera.set_viewport(ui.available_rect_before_wrap().shrink(6.0));
        if !was_asking {
            self.take_keys(ui, &context.settings.keys, &mut asked);
            self.camera.steer(ui, Some(&context.settings.keys).filter(|_| !self.was_typing));
            let was_labelling = self.hand.tool == Tool::Place(Piece::Label);
            self.hand.work(ui, &self.camera.camera, &mut self.workshop.document);
            self.has_new_label = was_labelling
                && self.hand.tool != before.0
                && matches!(self.hand.selected, Some(Item::Label(_)));
        }
        for command in asked {
            destination = self.perform(command, context).or(destination);
        }
        if let Some(reply) =
            self.prompt.as_mut().filter(|_| was_asking).and_then(|prompt| prompt.show(ui))
        {
            destination = self.reply(reply, context);
        }

        if self.hand.selected == before.1 && !Arc::ptr_eq(&was, self.workshop.document.map()) {
            self.hand.follow_selection(&was, self.workshop.map());
        }
        self.was_typing = ui.ctx().text_edit_focused();
        if self.hand.grip.is_none() && !ui.input(|input| input.pointer.any_down()) {
            if !self.was_typing {
                self.workshop.document.finish();
            }
            let drafted = self.workshop.keep_draft();
            context.or_tell(drafted);
        }
        let after = (
            self.hand.tool,
            self.hand.selected,
            self.workshop.document.revision(),
            self.workshop.map().size,
        );
        if after.0 != before.0 || after.1 != before.1 && after.1.is_some() {
            self.page = Page::Selection;
        }
        if after.3 != before.3 {
            let viewport = self.camera.camera.viewport();
            self.camera.camera = Camera::whole(after.3);
            self.camera.camera.set_viewport(viewport);
        }
        if after != before || was_asking != self.prompt.is_some() {
            ui.ctx().request_repaint();
        }
        self.catch_up(ui);
        let (map, camera) = (self.workshop.map(), &self.camera.camera);
        Overlay {
            map,
            lookout: &self.lookout,
            hand: &self.hand,
            faults: &self.lookout.faults(map),
            camera,
        }
        .draw(ui);
        destination
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        let made = self.sea.answer().map(|(_, made)| made);
        let scenario = made.map_or(&self.first_sea, |(scenario, _)| scenario);
        let waters = Waters { scenario, art: None, relief: made.map(|(_, relief)| relief) };
        Some(Scenery {
            waters,
            wind: self.workshop.map().wind.in_turn(1),
            camera: &self.camera.camera,
        })
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.evenness = None;
        let secured = self.workshop.secure();
        context.or_tell(secured);
    }
}
