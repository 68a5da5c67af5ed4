//! The panel at the right: three pages of controls, over the map's faults and the ways to try it.

use super::hand::Hand;
use super::inspector::{self, Inspector};
use super::tool::{Command, Makes, Tool};
use super::{form, map_form};
use crate::app::hud::{self, Edge};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::editor::{Document, Evenness, Fault, Item, Piece};
use crate::scenario::Scenario;
use egui::{Sense, Ui};

/// Faults that are spelled out. The rest have only their signs on the chart.
const LISTED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Selection,
    Map,
    Mission,
}

pub struct Panel<'a> {
    pub page: &'a mut Page,
    pub hand: &'a mut Hand,
    pub inspector: Inspector<'a>,
    pub faults: &'a [Fault],
    pub evenness: Option<&'a Evenness>,
    pub asked: &'a mut Vec<Command>,
}

impl Panel<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        hud::paper_panel(ui, Edge::Right, hud::SIDE_WIDTH, |ui| {
            widgets::heading(ui, self.inspector.scenario.title(), 21.0);
            hud::footer(ui, |ui| self.show_foot(ui));
            let pages =
                [(Page::Selection, "Selection"), (Page::Map, "Map"), (Page::Mission, "Mission")];
            widgets::choice(ui, self.page, &pages);
            ui.add_space(4.0);
            egui::ScrollArea::vertical().id_salt(*self.page as u8).auto_shrink(false).show(
                ui,
                |ui| {
                    let document: &mut Document = self.inspector.document;
                    match (*self.page, self.hand.selected) {
                        (Page::Map, _) => map_form::map(ui, document),
                        (Page::Mission, _) => map_form::mission(ui, document),
                        (_, Some(item)) => self.show_item(ui, item),
                        (_, None) => show_tool(ui, self.hand, self.inspector.scenario),
                    }
                },
            );
        });
    }

    fn show_item(&mut self, ui: &mut Ui, item: Item) {
        let item = ui.push_id(format!("{item:?}"), |ui| self.inspector.show(ui, item)).inner;
        self.hand.selected = Some(item);
        if let Item::Ship(index) = item {
            self.hand.kit.class.clone_from(&self.inspector.document.map().ships[index].class);
        }
        ui.add_space(4.0);
        ui.columns_const(|[first, second]| {
            if item != Item::Goal && Button::small("Copy").key("Ctrl+D").show(second) {
                self.asked.push(Command::Duplicate);
            }
            if Button::small("Delete").key("Del").show(first) {
                self.asked.push(Command::Delete);
            }
        });
    }

    fn show_foot(&mut self, ui: &mut Ui) {
        for fault in self.faults.iter().take(LISTED) {
            let words = ui
                .scope(|ui| {
                    widgets::sentence(
                        ui,
                        &fault.cause,
                        if fault.is_grave { theme::ALARM } else { theme::DARK_BRASS },
                    )
                })
                .response
                .rect;
            let response = ui.interact(words, ui.next_auto_id().with("fault"), Sense::CLICK);
            let shown = response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked();
            self.asked.extend(fault.item.filter(|_| shown).map(Command::Show));
        }
        if self.faults.len() > LISTED {
            widgets::note(
                ui,
                &format!("And {} more, marked on the chart.", self.faults.len() - LISTED),
            );
        }
        match (
            self.evenness,
            self.inspector.scenario.first_worths.len(),
            self.inspector.scenario.ships.len(),
        ) {
            (Some(evenness), ..) => {
                widgets::prose(ui, &evenness.words(), theme::sans(13.5), theme::INK, 3)
            }
            (_, _, 0) => widgets::note(ui, "With no ships, two fleets are placed for you."),
            (_, 1, _) if self.inspector.scenario.goal.is_none() => {
                widgets::note(ui, "There is no enemy ship yet.")
            }
            _ => {}
        }
        let help = "Two captains fight it eight times, while you go on working.";
        if Button::small("How even is it?").key("F6").help(help).show(ui) {
            self.asked.push(Command::Weigh);
        }
        if Button::brass("Play it").key("F5").show(ui) {
            self.asked.push(Command::Play);
        }
    }
}

fn show_tool(ui: &mut Ui, hand: &mut Hand, scenario: &Scenario) {
    let [name, help] = hand.tool.words();
    widgets::caption(ui, name);
    widgets::note(ui, help);
    if let Tool::Brush(_) | Tool::Reshape = hand.tool {
        form::row(ui, "Brush  [ ]", |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 8.0;
            ui.add(
                egui::Slider::new(&mut hand.brush, Hand::BRUSHES)
                    .logarithmic(true)
                    .show_value(false),
            );
        });
    }
    match hand.tool {
        Tool::Brush(Makes::Land) | Tool::Plot(Makes::Land) => {
            inspector::ground(ui, &mut hand.ground, scenario)
        }
        Tool::Place(Piece::OurShip | Piece::EnemyShip) => {
            form::name(ui, "Class", &mut hand.kit.class, inspector::classes(scenario));
        }
        _ => {}
    }
}
