//! The panel at the right: four pages of controls, over the map's problems and the ways to try it.

use super::editor_command::EditorCommand;
use super::inspector::{self, Inspector};
use super::tool::{Surface, Tool};
use super::tool_state::{Latch, ToolState};
use super::{form, labels, map_form, problem_words, ship_form, sides_form, trial};
use crate::app::hud::{self, Edge};
use crate::app::system::TRY_KEY;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::sides::{self, Missing};
use crate::editor::{Evenness, Item, ListedProblem, MapDocument, Placeable};
use crate::scenario::Scenario;
use crate::text::defect::ProblemSubject;
use crate::text::names;
use egui::{Sense, Ui};

/// This many problems are spelled out. The rest have only their signs on the chart.
const LISTED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Selection,
    Sides,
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
            self.show_tabs(ui);
            ui.add_space(4.0);
            egui::ScrollArea::vertical().id_salt(*self.page as u8).auto_shrink(false).show(
                ui,
                |ui| {
                    let document: &mut MapDocument = self.inspector.document;
                    let scenario = self.inspector.scenario;
                    match *self.page {
                        Page::Sides => sides_form::show(ui, document, scenario, self.asked),
                        Page::Map => map_form::show_map(ui, document),
                        Page::Mission => map_form::show_mission(ui, document),
                        Page::Selection if self.tools.selected.is_empty() => {
                            show_tool(ui, self.tools, scenario, self.asked);
                        }
                        Page::Selection => self.show_selection(ui),
                    }
                },
            );
        });
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        let pages = [
            (Page::Selection, "Selection"),
            (Page::Sides, "Sides"),
            (Page::Map, "Map"),
            (Page::Mission, "Mission"),
        ];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            for (page, name) in pages {
                let button = Button::small(name).lit(*self.page == page);
                // The last tab takes the room that is left.
                let button = if page == Page::Mission { button } else { button.fit() };
                if button.show(ui) {
                    *self.page = page;
                    self.tools.latch = None;
                }
            }
        });
    }

    /// The next ship to be placed takes her class and her side from the one that has just been placed.
    fn show_selection(&mut self, ui: &mut Ui) {
        let map = self.inspector.document.map();
        let only = self.tools.selected.only();
        if let Some(Item::Ship(index)) = only
            && self.tools.tool != Tool::Select
        {
            let ship = &map.ships[index];
            self.tools.defaults.class.clone_from(&ship.class);
            let place = map.all_sides().iter().position(|side| names::same(side, &ship.team));
            if let Some(place @ 1..) = place {
                self.tools.defaults.enemy = place;
            }
        }
        show_latches(ui, self.tools);
        let selected = &self.tools.selected;
        ui.push_id(format!("{only:?}"), |ui| self.inspector.show(ui, selected, self.asked));
        ui.add_space(4.0);
        ui.columns_const(|[first, second]| {
            if only != Some(Item::Goal) && Button::small("Copy").key("Ctrl+D").show(second) {
                self.asked.push(EditorCommand::Duplicate);
            }
            if Button::small("Delete").key("Del").show(first) {
                self.asked.push(EditorCommand::Delete);
            }
        });
    }

    /// A click on a problem shows its item, or else the page that mends it.
    fn show_problems(&mut self, ui: &mut Ui) {
        for problem in self.problems.iter().take(LISTED) {
            let colour = if problem.is_grave { theme::ALARM } else { theme::DARK_BRASS };
            let words = problem_words::of(&problem.cause);
            let rect = ui.scope(|ui| widgets::sentence(ui, &words, colour)).response.rect;
            let response = ui.interact(rect, ui.next_auto_id().with("problem"), Sense::CLICK);
            if !response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                continue;
            }
            match (problem.item, problem.cause.subjects.first()) {
                (Some(item), _) => self.asked.push(EditorCommand::Show(item)),
                (_, Some(ProblemSubject::SecondAim)) => *self.page = Page::Mission,
                (_, Some(ProblemSubject::Class(_))) => *self.page = Page::Sides,
                _ => {}
            }
        }
        if self.problems.len() > LISTED {
            let unlisted = self.problems.len() - LISTED;
            widgets::note(ui, &format!("And {unlisted} more, marked on the chart."));
        }
    }

    /// Shows the two ways to try the map.
    fn show_trials(&mut self, ui: &mut Ui) {
        match self.evenness {
            Some(evenness) => trial::show(ui, evenness, self.inspector.document.map(), self.asked),
            None => self.offer_trial(ui),
        }
        if Button::brass("Play it").key(TRY_KEY.name()).show(ui) {
            self.asked.push(EditorCommand::Play);
        }
    }

    /// Offers a trial, under a word on any fleet that is missing.
    fn offer_trial(&mut self, ui: &mut Ui) {
        if let Some(missing) = sides::missing(self.inspector.document.map()) {
            let words = match missing {
                Missing::Fleets => "With no ships, two fleets are placed for you.",
                Missing::Player => "You have no ship yet.",
                Missing::Enemy => "There is no enemy ship yet.",
            };
            widgets::note(ui, words);
        }
        let help = "Two captains fight it eight times, and you can watch each fight.";
        if Button::small("How even is it?").key("F6").help(help).show(ui) {
            self.asked.push(EditorCommand::TestEvenness);
        }
    }
}

/// Shows the buttons that stand in for Shift and the right button. Each stays down until it is
/// pressed again.
fn show_latches(ui: &mut Ui, tools: &mut ToolState) {
    let mut latches = vec![(Latch::Adding, "Select more"), (Latch::TryingCourse, "Try a course")];
    latches.retain(|&(latch, _)| tools.can_latch(latch));
    if latches.is_empty() {
        return;
    }
    ui.columns(latches.len(), |columns| {
        for (ui, (latch, name)) in columns.iter_mut().zip(latches) {
            let is_down = tools.latch == Some(latch);
            if Button::tiny(name).lit(is_down).show(ui) {
                tools.latch = if is_down { None } else { Some(latch) };
            }
        }
    });
}

fn show_tool(
    ui: &mut Ui,
    tools: &mut ToolState,
    scenario: &Scenario,
    asked: &mut Vec<EditorCommand>,
) {
    let [name, help] = tools.tool.words();
    widgets::caption(ui, name);
    widgets::advice(ui, help);
    if let Tool::Brush(_) | Tool::Reshape = tools.tool {
        form::row(ui, &tools.pointer_kind.reworded("Brush  [ ]"), |ui| {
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
            ship_form::show_class(ui, &mut tools.defaults.class, false, scenario, asked);
        }
        _ => {}
    }
    let sides = scenario.map.all_sides();
    if let Tool::Place(Placeable::EnemyShip | Placeable::Fort) = tools.tool
        && sides.len() > 2
    {
        let enemies: Vec<_> = sides.iter().map(String::as_str).enumerate().skip(1).collect();
        form::pick(ui, labels::SIDE, &mut tools.defaults.enemy, &enemies);
    }
}
