//! Carrying out what the editor's keys, buttons and questions ask for.

use super::panel::Page;
use super::prompt::{Prompt, Reply};
use super::screen::Editor;
use super::tool::Command;
use crate::app::context::AppContext;
use crate::app::keys::{Action, Keys};
use crate::app::screen::Destination;
use crate::editor::Evenness;
use crate::game::Game;
use crate::record::Saves;
use crate::session::Session;
use egui::{Event, Key, Ui};

impl Editor {
    /// While text is being typed, only the keys that it has no use for are taken.
    pub(super) fn take_keys(&mut self, ui: &Ui, keys: &Keys, asked: &mut Vec<Command>) {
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

    pub(super) fn perform(
        &mut self,
        command: Command,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let (hand, document) = (&mut self.hand, &mut self.workshop.document);
        hand.grip = None;
        document.finish();
        hand.selected.take_if(|item| !item.is_on(document.map()));
        match command {
            Command::Undo if hand.corners.pop().is_some() => {}
            Command::Undo => document.undo(),
            Command::Redo => document.redo(),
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
            Command::Save if self.workshop.path().is_some() => match self.workshop.objections() {
                none if none.is_empty() => return self.reply(Reply::Replace, context),
                objections => self.prompt = Some(Prompt::Replace(objections)),
            },
            Command::Save | Command::SaveAsNew => {
                let copy = if self.workshop.path().is_some() { " copy" } else { "" };
                self.prompt =
                    Some(Prompt::Name(format!("{}{copy}", self.workshop.map().name), false));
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

    pub(super) fn reply(&mut self, reply: Reply, context: &mut AppContext) -> Option<Destination> {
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
            Reply::SaveAsNew => {
                self.is_leaving = is_leaving;
                return self.perform(Command::SaveAsNew, context);
            }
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
}
