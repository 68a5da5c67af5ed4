//! The editor's screen: its panels, its chart, and the work that goes on behind them.

use super::class_sheet::ClassSheet;
use super::editor_command::EditorCommand;
use super::inspector::Inspector;
use super::overlay::Overlay;
use super::palette;
use super::panel::{Page, Panel};
use super::problem_words;
use super::prompt::Prompt;
use super::stray_typing::StrayTyping;
use super::tool::Tool;
use super::tool_state::ToolState;
use crate::app::camera::Camera;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::hud;
use crate::app::keys::Keys;
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::sea::{Relief, SeaSource};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::odds::OddsGiver;
use crate::editor::{
    EditedMap, Evenness, Item, ItemSet, LiveAnalysis, MapDraft, Placeable, Revision, classes,
};
use crate::geometry::Vec2;
use crate::predict::{Job, Latest};
use crate::report::palette::colour_of;
use crate::scenario::Scenario;
use crate::text::{Diagnostic, Result};
use egui::Ui;
use std::sync::Arc;
use std::time::Duration;

pub struct Editor {
    pub(super) edited_map: EditedMap,
    pub(super) analysis: LiveAnalysis,
    pub(super) tools: ToolState,
    pub(super) page: Page,
    pub(super) camera: CameraController,
    /// The sea as it was when the editor opened.
    first_sea: Arc<Scenario>,
    /// The sea as it was last made in the background, by the land's revision.
    sea: Latest<u64, (Arc<Scenario>, Relief)>,
    pub(super) evenness: Option<Evenness>,
    pub(super) prompt: Option<Prompt>,
    pub(super) class_sheet: Option<ClassSheet>,
    pub(super) odds_giver: OddsGiver,
    /// Whether a banner tells what something else has done to the map's file.
    pub(super) is_file_news_shown: bool,
    /// Whether to leave once the map is saved.
    pub(super) is_leaving: bool,
    /// Unsaved work on the same map, which is offered until it is turned down.
    earlier_draft: Option<MapDraft>,
    /// What was last done, until the map changes from this revision.
    pub(super) news: Option<(u64, String)>,
    /// Whether a field of text or an open list had the keys in the last frame.
    pub(super) was_typing: bool,
    pub(super) stray_typing: StrayTyping,
    has_new_label: bool,
}

/// The things whose change in a frame has an effect at its end.
#[derive(PartialEq)]
struct Watched {
    tool: Tool,
    selected: ItemSet,
    revision: Revision,
    map_size: Vec2,
    is_asking: bool,
}

impl Editor {
    pub fn new(edited_map: EditedMap) -> Result<Self> {
        let analysis = LiveAnalysis::new(&edited_map.document, &edited_map.rules)
            .map_err(|error| Diagnostic::new(problem_words::of_first(error)))?;
        let size = edited_map.map().size;
        let mut camera = CameraController::new(size);
        camera.camera = Camera::whole(size);
        let (first_sea, _) = analysis.compiled_land();
        Ok(Self {
            tools: ToolState::new(edited_map.map()),
            page: Page::Selection,
            first_sea: first_sea.clone(),
            earlier_draft: edited_map.earlier_draft(),
            edited_map,
            analysis,
            camera,
            sea: Latest::default(),
            evenness: None,
            prompt: None,
            class_sheet: None,
            odds_giver: OddsGiver::default(),
            is_file_news_shown: false,
            is_leaving: false,
            news: None,
            was_typing: false,
            stray_typing: StrayTyping::default(),
            has_new_label: false,
        })
    }

    /// Brings a place to the middle, near enough to work on a ship.
    pub fn close_in_on(&mut self, place: Vec2) {
        self.camera.camera.set_zoom(self.camera.camera.zoom().max(1.2));
        self.camera.look_at(place);
    }

    /// Whether a sheet lies over the editor, and has its keys.
    pub(super) fn is_asking(&self) -> bool {
        self.prompt.is_some() || self.class_sheet.is_some()
    }

    /// Whether a field or a list has the keys, or has lost them only in this frame.
    pub(super) fn is_typing(&self, ui: &Ui) -> bool {
        self.was_typing || ui.ctx().text_edit_focused()
    }

    fn offer_draft(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let draft = self.earlier_draft.clone()?;
        if self.edited_map.has_changes() {
            return None;
        }
        let [is_accepted, is_declined] = hud::banner(ui, "draft", |ui| {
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
        if is_declined {
            self.earlier_draft = None;
        }
        if is_accepted { context.or_tell(Destination::editing(&draft.path)) } else { None }
    }

    fn show_palette(&mut self, ui: &mut Ui) {
        let map = self.edited_map.map();
        let [player, _] = map.sides();
        let sides = [player, self.tools.defaults.enemy_side(map)];
        let colours = sides.map(|side| theme::colour(colour_of(&self.analysis.scenario, &side)));
        if let Some(tool) = palette::show(ui, self.tools.tool, colours) {
            self.tools.pick_tool(tool);
        }
    }

    fn show_panel(&mut self, ui: &mut Ui, asked: &mut Vec<EditorCommand>) {
        let problems = self.analysis.problems(self.edited_map.map());
        let inspector = Inspector {
            document: &mut self.edited_map.document,
            scenario: &self.analysis.scenario,
            is_new: std::mem::take(&mut self.has_new_label),
        };
        let panel = Panel {
            page: &mut self.page,
            tools: &mut self.tools,
            inspector,
            problems: &problems,
            evenness: self.evenness.as_ref().filter(|evenness| evenness.is_current()),
            asked,
        };
        panel.show(ui);
        self.tools.selected.drop_lost(self.edited_map.map());
    }

    /// Lets the keys move the camera, and the pointer use its tool.
    fn work_on_chart(&mut self, ui: &mut Ui, keys: &Keys, tool_at_start: Tool) {
        let is_typing = self.is_typing(ui) || self.stray_typing.is_going_on;
        self.camera.steer(ui, if is_typing { None } else { Some(keys) });
        let was_labelling = self.tools.tool == Tool::Place(Placeable::Label);
        let document = &mut self.edited_map.document;
        self.tools.take_pointer(ui, &self.camera.camera, document, &self.analysis.scenario);
        self.has_new_label = was_labelling
            && self.tools.tool != tool_at_start
            && matches!(self.tools.selected.only(), Some(Item::Label(_)));
    }

    /// While the pointer is at rest, the step is ended and the draft is brought up to date.
    fn finish_step_if_idle(&mut self, ui: &Ui, context: &mut AppContext) {
        if self.tools.drag.is_some() || ui.input(|input| input.pointer.any_down()) {
            return;
        }
        if !self.was_typing && !self.stray_typing.has_turned {
            self.edited_map.document.finish();
        }
        context.or_tell(self.edited_map.keep_draft());
    }

    fn watched(&self) -> Watched {
        Watched {
            tool: self.tools.tool,
            selected: self.tools.selected.clone(),
            revision: self.edited_map.document.revision(),
            map_size: self.edited_map.map().size,
            is_asking: self.is_asking(),
        }
    }

    fn react_to_changes(&mut self, ui: &Ui, before: &Watched) {
        let after = self.watched();
        // An edit on another page may give the same things other places in their lists.
        let is_map_same = after.revision == before.revision || self.tools.drag.is_some();
        let has_new_selection =
            is_map_same && !after.selected.is_empty() && after.selected != before.selected;
        if after.tool != before.tool || has_new_selection {
            self.page = Page::Selection;
        }
        if after.map_size != before.map_size {
            let viewport = self.camera.camera.viewport();
            self.camera.camera = Camera::whole(after.map_size);
            self.camera.camera.set_viewport(viewport);
        }
        if after != *before {
            ui.ctx().request_repaint();
        }
    }

    /// Gets on with all that is done in the background.
    fn catch_up(&mut self, ui: &Ui) {
        let document = &self.edited_map.document;
        self.tools.selected.drop_lost(document.map());
        let is_analysing = self.analysis.update(document, self.tools.trial_course.as_ref());
        let class = &mut self.tools.defaults.class;
        if !self.analysis.scenario.classes.has(class) {
            classes::USUAL.clone_into(class);
        }

        let (land, revision) = self.analysis.compiled_land();
        if !Arc::ptr_eq(land, &self.first_sea) {
            let start = || Job::compute(land.clone(), |land, _| (land.clone(), Relief::of(&land)));
            self.sea.ask_next(revision, start);
        }
        let revision_shown = self.sea.answer().map_or(0, |(revision, _)| *revision);
        self.tools.pending_strokes.retain(|stroke| stroke.land_revision > revision_shown);

        let is_busy = is_analysing || self.sea.is_stale();
        if is_busy {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        if let Some(evenness) = &mut self.evenness {
            evenness.follow(document.map());
            if !is_busy && evenness.turn().is_some() {
                // What this frame takes in is shown in the next.
                evenness.poll();
                ui.ctx().request_repaint_after(Duration::from_millis(100));
            }
        }
    }

    /// Waits for the work in the background, and says whether there was any.
    #[cfg(test)]
    pub(super) fn wait_for_jobs(&self) -> bool {
        self.sea.wait();
        self.odds_giver.wait();
        let is_reading = self.edited_map.wait_for_jobs() && !self.is_asking();
        let is_trying = self.evenness.as_ref().is_some_and(Evenness::wait);
        let is_busy = is_reading || is_trying || self.sea.is_stale() || self.odds_giver.is_busy();
        self.analysis.wait_for_jobs() || is_busy
    }

    fn draw_overlay(&self, ui: &Ui) {
        let map = self.edited_map.map();
        let overlay = Overlay {
            map,
            analysis: &self.analysis,
            tools: &self.tools,
            problems: &self.analysis.problems(map),
            camera: &self.camera.camera,
        };
        overlay.draw(ui);
    }
}

impl Screen for Editor {
    fn frame(&mut self, ui: &mut Ui, context: &mut AppContext) -> Option<Destination> {
        let before = self.watched();
        let are_keys_wanted = self.was_typing || before.is_asking;
        let document = &mut self.edited_map.document;
        self.stray_typing.sift(ui, &context.settings.keys, are_keys_wanted, document);
        let map_before = self.edited_map.document.map().clone();
        for notice in self.edited_map.notices.drain(..) {
            context.tell(notice);
        }

        let mut asked = Vec::new();
        self.show_strip(ui, &mut asked);
        self.show_palette(ui);
        self.show_panel(ui, &mut asked);
        let mut destination = self.offer_draft(ui, context);
        self.follow_file(ui, context);
        self.collect_odds(ui);
        self.tools.follow_selection(&map_before, self.edited_map.map());
        self.tools.selected.drop_lost(self.edited_map.map());
        let map_before = self.edited_map.document.map().clone();
        let selected_before = self.tools.selected.clone();

        self.camera.camera.set_viewport(ui.available_rect_before_wrap().shrink(6.0));
        if !before.is_asking {
            self.take_keys(ui, &context.settings.keys, &mut asked);
            self.work_on_chart(ui, &context.settings.keys, before.tool);
        }
        for command in asked {
            destination = self.perform(command, context).or(destination);
        }
        // A new prompt waits a frame, so that the key which opened it does not answer it.
        if before.is_asking
            && let Some(prompt) = &mut self.prompt
            && let Some(answer) = prompt.show(ui)
        {
            destination = self.take_answer(answer, context);
        }
        if before.is_asking {
            self.show_class_sheet(ui);
        }

        let has_map_changed = !Arc::ptr_eq(&map_before, self.edited_map.document.map());
        if has_map_changed && self.tools.selected == selected_before {
            self.tools.follow_selection(&map_before, self.edited_map.map());
        }
        self.was_typing = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        self.finish_step_if_idle(ui, context);
        self.react_to_changes(ui, &before);
        self.catch_up(ui);
        self.draw_overlay(ui);
        destination
    }

    fn backdrop(&self) -> Option<Scenery<'_>> {
        let waters = match self.sea.answer() {
            Some((_, (scenario, relief))) => {
                SeaSource { scenario, art: None, relief: Some(relief) }
            }
            None => SeaSource { scenario: &self.first_sea, art: None, relief: None },
        };
        Some(Scenery {
            waters,
            wind: self.edited_map.map().wind.in_turn(1),
            camera: &self.camera.camera,
        })
    }

    fn leave(&mut self, context: &mut AppContext) {
        context.or_tell(self.edited_map.flush_draft());
    }
}
