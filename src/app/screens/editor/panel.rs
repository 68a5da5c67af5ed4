//! The panel at the right: three pages of controls, over the map's problems and the ways to try it.

use super::inspector::{self, Inspector};
use super::tool::{EditorCommand, Surface, Tool};
use super::tool_state::ToolState;
use super::{form, labels, map_form, problem_words, trial};
use crate::app::hud::{self, Edge};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Evenness, Item, ListedProblem, MapDocument, Placeable};
use crate::scenario::Scenario;
use egui::{Sense, Ui};

/// This many problems are spelled out. The rest have only their signs on the chart.
const LISTED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Selection,
    Map,
    Mission,
}

pub struct Panel<'a> {
    pub page: &'a mut Page,
    pub tools: &'a mut ToolState,
    pub inspector: Inspector<'a>,
    pub problems: &'a [ListedProblem],
    pub evenness: Option<&'a Evenness>,
    pub asked: &'a mut Vec<EditorCommand>,
}

impl Panel<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        hud::paper_panel(ui, Edge::Right, hud::SIDE_WIDTH, |ui| {
            widgets::heading(ui, self.inspector.scenario.title(), 21.0);
            hud::footer(ui, |ui| {
                self.show_problems(ui);
                self.show_trials(ui);
            });
            let pages =
                [(Page::Selection, "Selection"), (Page::Map, "Map"), (Page::Mission, "Mission")];
            widgets::choice(ui, self.page, &pages);
            ui.add_space(4.0);
            egui::ScrollArea::vertical().id_salt(*self.page as u8).auto_shrink(false).show(
                ui,
                |ui| {
                    let document: &mut MapDocument = self.inspector.document;
                    match (*self.page, self.tools.selected) {
                        (Page::Map, _) => map_form::show_map(ui, document),
                        (Page::Mission, _) => map_form::show_mission(ui, document),
                        (_, Some(item)) => self.show_item(ui, item),
                        (_, None) => show_tool(ui, self.tools, self.inspector.scenario),
                    }
                },
            );
        });
    }

    fn show_item(&mut self, ui: &mut Ui, item: Item) {
        let item = ui.push_id(format!("{item:?}"), |ui| self.inspector.show(ui, item)).inner;
        self.tools.selected = Some(item);
        if let Item::Ship(index) = item {
            self.tools.defaults.class.clone_from(&self.inspector.document.map().ships[index].class);
        }
        ui.add_space(4.0);
        ui.columns_const(|[first, second]| {
            if item != Item::Goal && Button::small("Copy").key("Ctrl+D").show(second) {
                self.asked.push(EditorCommand::Duplicate);
            }
            if Button::small("Delete").key("Del").show(first) {
                self.asked.push(EditorCommand::Delete);
            }
        });
    }

    /// A click on a problem shows its item.
    fn show_problems(&mut self, ui: &mut Ui) {
        for problem in self.problems.iter().take(LISTED) {
            let colour = if problem.is_grave { theme::ALARM } else { theme::DARK_BRASS };
            let words = problem_words::of(&problem.cause);
            let rect = ui.scope(|ui| widgets::sentence(ui, &words, colour)).response.rect;
            let response = ui.interact(rect, ui.next_auto_id().with("problem"), Sense::CLICK);
            if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
                && let Some(item) = problem.item
            {
                self.asked.push(EditorCommand::Show(item));
            }
        }
        if self.problems.len() > LISTED {
            let unlisted = self.problems.len() - LISTED;
            widgets::note(ui, &format!("And {unlisted} more, marked on the chart."));
        }
    }

    /// Shows the two ways to try the map, under a word on its fleets.
    fn show_trials(&mut self, ui: &mut Ui) {
        let scenario = self.inspector.scenario;
        if let Some(evenness) = self.evenness {
            self.asked.extend(trial::show(ui, evenness, self.inspector.document.map()));
        } else if scenario.ships.is_empty() {
            widgets::note(ui, "With no ships, two fleets are placed for you.");
        } else if scenario.is_free_sailing() {
            widgets::note(ui, "There is no enemy ship yet.");
        }
        let help = "Two captains fight it eight times, while you go on working.";
        if Button::small("How even is it?").key("F6").help(help).show(ui) {
            self.asked.push(EditorCommand::TestEvenness);
        }
        if Button::brass("Play it").key("F5").show(ui) {
            self.asked.push(EditorCommand::Play);
        }
    }
}

fn show_tool(ui: &mut Ui, tools: &mut ToolState, scenario: &Scenario) {
    let [name, help] = tools.tool.words();
    widgets::caption(ui, name);
    widgets::note(ui, help);
    if let Tool::Brush(_) | Tool::Reshape = tools.tool {
        form::row(ui, "Brush  [ ]", |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 8.0;
            ui.add(
                egui::Slider::new(&mut tools.brush, ToolState::BRUSHES)
                    .logarithmic(true)
                    .show_value(false),
            );
        });
    }
    match tools.tool {
        Tool::Brush(Surface::Land) | Tool::Plot(Surface::Land) => {
            inspector::show_ground(ui, &mut tools.ground, scenario);
        }
        Tool::Place(Placeable::OurShip | Placeable::EnemyShip) => {
            form::name(ui, labels::CLASS, &mut tools.defaults.class, inspector::classes(scenario));
        }
        _ => {}
    }
}
