//! Carrying out what the editor's keys, buttons and questions ask for.

use super::editor_command::EditorCommand;
use super::inspector::census;
use super::panel::Page;
use super::problem_words;
use super::prompt::{Prompt, PromptAnswer};
use super::screen::Editor;
use super::tool::Tool;
use crate::app::context::AppContext;
use crate::app::screen::Destination;
use crate::app::system::HAS_PATHS;
use crate::editor::sides::{self, Missing};
use crate::editor::{Evenness, Fight, Item, ItemSet, Pace, WholeMap};
use crate::game::Game;
use crate::record::Saves;
use crate::session::Session;

impl Editor {
    pub(super) fn perform(
        &mut self,
        command: EditorCommand,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let document = &mut self.edited_map.document;
        self.tools.drag = None;
        document.finish();
        self.tools.selected.drop_lost(document.map());
        match command {
            EditorCommand::Undo => {
                let removed_corner = self.tools.corners.pop();
                if removed_corner.is_none() {
                    document.undo();
                }
            }
            EditorCommand::Redo => document.redo(),
            EditorCommand::Duplicate => {
                self.tools.selected = document.step(|map| self.tools.selected.duplicate(map));
            }
            EditorCommand::Delete => self.delete_selection(),
            EditorCommand::Show(item) => self.show_item(item),
            EditorCommand::SelectFleet(place) => {
                let map = document.map();
                self.tools.pick_tool(Tool::Select);
                self.tools.selected = ItemSet::fleet(map, map.all_sides().get(place)?);
                self.page = Page::Selection;
            }
            EditorCommand::NewClass => self.start_new_class(),
            EditorCommand::ChangeClass(place) => self.start_changing_class(place),
            EditorCommand::GiveOdds(odds) => {
                self.odds_giver.ask(&self.edited_map.document, &self.edited_map.rules, odds);
            }
            EditorCommand::Save if self.edited_map.path().is_some() => {
                let objections = self.edited_map.objections();
                if objections.is_empty() {
                    return self.take_answer(PromptAnswer::Replace, context);
                }
                self.prompt = Some(Prompt::Replace(objections));
            }
            EditorCommand::Save | EditorCommand::SaveAsNew => {
                let suffix = if self.edited_map.path().is_some() { " copy" } else { "" };
                let name = format!("{}{suffix}", self.edited_map.map().name);
                let description = self.edited_map.map().description.clone();
                self.prompt = Some(Prompt::Name { name, description, was_shown: false });
            }
            EditorCommand::Play => {
                let game = self.game()?;
                let session = Session::solo(game, Saves::default());
                return Some(Destination::Try(Box::new(session)));
            }
            EditorCommand::TestEvenness => self.test_evenness(),
            EditorCommand::WatchFight(index) => {
                let Fight(game) = self.evenness.as_ref()?.fights.get(index)?;
                return Some(Destination::Watch(Box::new(game.clone())));
            }
            EditorCommand::EndTrial => self.evenness = None,
            EditorCommand::SetPace(Pace { par, turn_limit }) => {
                self.edited_map.document.step(|map| {
                    map.turn_limit = turn_limit;
                    if let Some(mission) = &mut map.mission {
                        mission.par = par;
                    }
                });
            }
            EditorCommand::Send => {
                let game = self.game()?;
                context.send(WholeMap::of_edited(&self.edited_map, &game));
            }
            EditorCommand::Leave if self.edited_map.has_changes() => {
                self.prompt = Some(Prompt::Leave);
            }
            EditorCommand::Leave => return Some(Destination::ChartRoom),
        }
        None
    }

    fn delete_selection(&mut self) {
        let selected = std::mem::take(&mut self.tools.selected);
        if !selected.is_empty() {
            let deleted =
                census(&selected.joined_items(self.edited_map.map()), self.edited_map.map());
            self.edited_map.document.step(|map| selected.remove(map));
            self.tell(format!("Deleted {deleted}. Undo takes that back."));
        }
    }

    fn show_item(&mut self, item: Item) {
        self.tools.selected = ItemSet::of(item);
        self.page = Page::Selection;
        if let Some(place) = item.position(self.edited_map.map()) {
            self.close_in_on(place);
        }
    }

    /// The same map would give the same fights, so a trial of it is never begun again.
    fn test_evenness(&mut self) {
        if self.evenness.as_ref().is_some_and(Evenness::is_current) {
            return;
        }
        let Some(game) = self.game() else { return };
        if game.scenario().is_free_sailing() {
            self.tell("Place an enemy ship first.".to_owned());
        } else {
            self.evenness = Some(Evenness::start(self.edited_map.document.map().clone(), game));
        }
    }

    /// The map as a game. If it cannot be played, this shows why.
    fn game(&mut self) -> Option<Game> {
        if sides::missing(self.edited_map.map()) == Some(Missing::Player) {
            self.tell("Place a ship of your own first.".to_owned());
            return None;
        }
        let error = match self.edited_map.game() {
            Ok(game) => return Some(game),
            Err(error) => error,
        };
        self.tell(format!("It cannot be played yet: {}.", problem_words::of_first(error)));
        let problems = self.analysis.problems(self.edited_map.map());
        self.tools.selected = problems.iter().take(1).filter_map(|problem| problem.item).collect();
        self.page = Page::Selection;
        None
    }

    pub(super) fn take_answer(
        &mut self,
        answer: PromptAnswer,
        context: &mut AppContext,
    ) -> Option<Destination> {
        let is_leaving = std::mem::take(&mut self.is_leaving);
        self.prompt = None;
        let saved = match answer {
            PromptAnswer::Cancel => return None,
            PromptAnswer::KeepDraft => {
                context.or_tell(self.edited_map.flush_draft())?;
                return Some(Destination::ChartRoom);
            }
            PromptAnswer::Discard => {
                context.or_tell(self.edited_map.discard())?;
                return Some(Destination::ChartRoom);
            }
            PromptAnswer::Save => {
                self.is_leaving = true;
                return self.perform(EditorCommand::Save, context);
            }
            PromptAnswer::Replace => self.edited_map.save(),
            PromptAnswer::SaveAsNew => {
                self.is_leaving = is_leaving;
                return self.perform(EditorCommand::SaveAsNew, context);
            }
            PromptAnswer::SaveAs { name, description } => {
                self.edited_map.document.step(|map| {
                    map.name = name;
                    map.description = description;
                });
                self.edited_map.save_as_new()
            }
        };
        context.or_tell(saved)?;
        self.tell(if HAS_PATHS {
            format!("Saved as {}", self.edited_map.path()?.display())
        } else {
            "Saved among your maps, in this browser".to_owned()
        });
        is_leaving.then_some(Destination::ChartRoom)
    }

    pub(super) fn tell(&mut self, news: String) {
        self.news = Some((self.edited_map.document.revision().map, news));
    }
}
