//! The editor's screen: it lays out the panels, and carries out what they and the keys ask for.

use super::hand::Hand;
use super::inspector::Inspector;
use super::overlay::Overlay;
use super::palette;
use super::panel::{Page, Panel};
use super::prompt::{Prompt, Reply};
use super::tool::{Command, Tool};
use crate::app::camera::Camera;
use crate::app::camera_controller::CameraController;
use crate::app::context::AppContext;
use crate::app::hud;
use crate::app::keys::{Action, Keys};
use crate::app::screen::{Destination, Scenery, Screen};
use crate::app::sea::{Relief, Waters};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Draft, Evenness, Item, Lookout, Piece, Workshop};
use crate::game::Game;
use crate::geometry::Vec2;
use crate::map::MapFile;
use crate::predict::{Job, Latest};
use crate::record::Saves;
use crate::report::palette::colour_of;
use crate::scenario::Scenario;
use crate::session::Session;
use crate::text::Result;
use egui::{Align2, Event, Key, Ui};
use std::sync::Arc;
use std::time::Duration;

pub struct Editor {
    workshop: Workshop,
    lookout: Lookout,
    hand: Hand,
    page: Page,
    camera: CameraController,
    /// The sea as it opened, and then as it was last made in the background, by the land's revision.
    first_sea: Arc<Scenario>,
    sea: Latest<u64, (Arc<Scenario>, Relief)>,
    /// With the revision of the map that is being fought.
    evenness: Option<(u64, Evenness)>,
    prompt: Option<Prompt>,
    /// Whether to leave once the map is saved.
    is_leaving: bool,
    earlier: Option<Draft>,
    /// What was last done, until the map changes from this revision.
    news: Option<(u64, String)>,
    was_typing: bool,
    has_new_label: bool,
}

impl Editor {
    pub fn new(workshop: Workshop) -> Result<Self> {
        let (lookout, size) =
            (Lookout::new(&workshop.document, &workshop.rules)?, workshop.map().size);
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

    /// While text is being typed, only the keys that it has no use for are taken.
    fn take_keys(&mut self, ui: &Ui, keys: &Keys, asked: &mut Vec<Command>) {
        let (hand, document) = (&mut self.hand, &mut self.workshop.document);
        let mut is_plain = true;
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
            is_plain &= !modifiers.command;
            match (key, modifiers.command) {
                (Key::S, true) if modifiers.shift => asked.push(Command::SaveAsNew),
                (Key::S, true) => asked.push(Command::Save),
                (Key::F5, _) if !repeat => asked.push(Command::Play),
                (Key::F6, _) => asked.push(Command::Weigh),
                _ if self.was_typing => {}
                (Key::Escape, _) if !repeat && !hand.back_off(document) => {
                    asked.push(Command::Leave)
                }
                (Key::Z, true) if !modifiers.shift => asked.push(Command::Undo),
                (Key::Y | Key::Z, true) => asked.push(Command::Redo),
                (Key::D, true) => asked.push(Command::Duplicate),
                (Key::Delete | Key::Backspace, _) if hand.corners.pop().is_none() => {
                    asked.push(Command::Delete)
                }
                (Key::Enter, _) => hand.close_plot(document),
                (Key::OpenBracket, _) => hand.resize_brush(0.8),
                (Key::CloseBracket, _) => hand.resize_brush(1.25),
                _ => {}
            }
        }
        for action in keys.pressed(ui).into_iter().filter(|_| is_plain && !self.was_typing) {
            match (action, hand.selected.filter(|_| hand.grip.is_none())) {
                (Action::Port, Some(item)) => document.step(|map| item.turn(map, -15.0)),
                (Action::Starboard, Some(item)) => document.step(|map| item.turn(map, 15.0)),
                _ => self.camera.perform(action),
            }
        }
    }

    fn perform(&mut self, command: Command, context: &mut AppContext) -> Option<Destination> {
        let (hand, document) = (&mut self.hand, &mut self.workshop.document);
        hand.grip = None;
        document.finish();
        match command {
            Command::Undo if hand.corners.pop().is_some() => {}
            Command::Undo | Command::Redo => {
                let counts = |map: &MapFile| {
                    [map.ships.len(), map.bodies.len(), map.islands.len(), map.labels.len()]
                };
                let before = counts(document.map());
                if command == Command::Undo {
                    document.undo()
                } else {
                    document.redo()
                }
                hand.selected.take_if(|_| counts(document.map()) != before);
            }
            Command::Duplicate => {
                hand.selected = hand.selected.map(|item| document.step(|map| item.duplicate(map)))
            }
            Command::Delete => hand
                .selected
                .take()
                .into_iter()
                .for_each(|item| document.step(|map| item.remove(map))),
            Command::Show(item) => {
                let place = item.position(document.map());
                (hand.selected, self.page) = (Some(item), Page::Selection);
                place.into_iter().for_each(|place| self.close_in_on(place));
            }
            Command::Save if self.workshop.path().is_some() => match self.workshop.objection() {
                Some(objection) => self.prompt = Some(Prompt::Replace(objection)),
                None => return self.reply(Reply::Replace, context),
            },
            Command::Save | Command::SaveAsNew => {
                self.prompt = Some(Prompt::Name(self.workshop.map().name.clone(), false))
            }
            Command::Play => {
                let game = self.game()?;
                return Some(Destination::Try(Box::new(Session::against(
                    game.usual_computer(),
                    game,
                    Saves::default(),
                ))));
            }
            Command::Weigh => match self.game()? {
                game if game.scenario().is_free_sailing() => {
                    self.tell("Place an enemy ship first.".to_owned())
                }
                game => {
                    self.evenness =
                        Some((self.workshop.document.revision().map, Evenness::start(game)))
                }
            },
            Command::Leave if self.workshop.has_changes() => self.prompt = Some(Prompt::Leave),
            Command::Leave => return Some(Destination::ChartRoom),
        }
        None
    }

    /// If the map cannot be played, it shows why.
    fn game(&mut self) -> Option<Game> {
        let error = match self.workshop.game() {
            Ok(game) => return Some(game),
            Err(error) => error,
        };
        self.tell(format!("It cannot be played yet: {error}."));
        let at_fault =
            self.lookout.faults(self.workshop.map()).first().and_then(|fault| fault.item);
        (self.hand.selected, self.page) = (at_fault, Page::Selection);
        None
    }

    fn reply(&mut self, reply: Reply, context: &mut AppContext) -> Option<Destination> {
        let is_leaving = std::mem::take(&mut self.is_leaving);
        self.prompt = None;
        let saved = match reply {
            Reply::Cancel => return None,
            Reply::KeepDraft => {
                return context.or_tell(self.workshop.secure()).map(|()| Destination::ChartRoom);
            }
            Reply::Discard => {
                return context.or_tell(self.workshop.discard()).map(|()| Destination::ChartRoom);
            }
            Reply::Save => {
                self.is_leaving = true;
                return self.perform(Command::Save, context);
            }
            Reply::Replace => self.workshop.save(),
            Reply::SaveAsNew => self.workshop.save_as_new(),
            Reply::SaveAs(name) => {
                self.workshop.document.step(|map| map.name = name);
                self.workshop.save_as_new()
            }
        };
        context.or_tell(saved)?;
        self.tell(format!("Saved as {}", self.workshop.path()?.display()));
        is_leaving.then_some(Destination::ChartRoom)
    }

    fn tell(&mut self, news: String) {
        self.news = Some((self.workshop.document.revision().map, news));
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
        self.show_strip(ui, &mut asked);
        let teams = self
            .workshop
            .map()
            .sides()
            .map(|team| theme::colour(colour_of(&self.lookout.scenario, &team)));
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
