//! Carrying out what is asked about the fleets: a class to design, or odds to give.

use super::class_sheet::{ClassAnswer, ClassSheet};
use super::problem_words;
use super::screen::Editor;
use super::tool::Tool;
use super::tool_state::ToolState;
use crate::editor::classes::ClassDesign;
use crate::editor::{Item, ItemSet, Placeable, formation, odds};
use crate::report::words::counted;
use crate::text::names;
use egui::Ui;
use std::time::Duration;

impl Editor {
    /// The class starts out as that of the selected ship or fort, or else as the one that is placed.
    pub(super) fn start_new_class(&mut self) {
        let selected = self.tools.selected.sides_and_classes(self.edited_map.map());
        let like = selected.first().map_or(&*self.tools.defaults.class, |&(_, class)| class);
        let design = ClassDesign::like(like, &self.analysis.scenario);
        self.class_sheet = Some(ClassSheet::new(design, true, self.side_with_class(like)));
    }

    /// Opens the class at this place among the map's own.
    pub(super) fn start_changing_class(&mut self, place: usize) {
        if let Some(design) = ClassDesign::of(self.edited_map.map(), place) {
            let side = self.side_with_class(&design.name);
            self.class_sheet = Some(ClassSheet::new(design, false, side));
        }
    }

    /// The side of a selected ship or fort of a class, or of the ship that is about to be placed,
    /// or else of any that has the class.
    fn side_with_class(&self, class: &str) -> String {
        let map = self.edited_map.map();
        let [player, _] = map.sides();
        let side_among = |things: &ItemSet| {
            let mut armed = things.sides_and_classes(map).into_iter();
            armed.find(|(_, its)| names::same(its, class)).map(|(side, _)| side.to_owned())
        };
        let is_next_placed = names::same(&self.tools.defaults.class, class);
        let placed_for = match self.tools.tool {
            Tool::Place(Placeable::OurShip) if is_next_placed => Some(player.clone()),
            Tool::Place(Placeable::EnemyShip) if is_next_placed => {
                Some(self.tools.defaults.enemy_side(map))
            }
            _ => None,
        };
        let all = (0..map.ships.len()).map(Item::Ship).chain((0..map.bodies.len()).map(Item::Body));
        let side = side_among(&self.tools.selected).or(placed_for);
        side.or_else(|| side_among(&all.collect())).unwrap_or(player)
    }

    pub(super) fn show_class_sheet(&mut self, ui: &Ui) {
        let scenario = &self.analysis.scenario;
        let Some(sheet) = &mut self.class_sheet else { return };
        let Some(answer) = sheet.show(ui, scenario, self.was_typing) else { return };
        let ClassSheet { design, is_for_selection, .. } = sheet;
        let document = &mut self.edited_map.document;
        let ToolState { selected, defaults, .. } = &mut self.tools;
        match answer {
            ClassAnswer::Apply => {
                let name = design.name.trim();
                let settled = design.compare(document.map(), &scenario.rules).design;
                document.step(|map| {
                    design.apply(map, &scenario.rules);
                    if *is_for_selection {
                        selected.set_class(map, name);
                        formation::make_room(map, selected, settled.map_or(0.0, |it| it.length));
                    }
                });
                let was_placed =
                    design.original.as_ref().is_some_and(|it| names::same(it, &defaults.class));
                if was_placed || (*is_for_selection && selected.is_empty()) {
                    name.clone_into(&mut defaults.class);
                }
            }
            ClassAnswer::Delete => document.step(|map| design.delete(map, scenario)),
            ClassAnswer::Cancel => {}
        }
        self.class_sheet = None;
    }

    /// Takes up the ships that make the odds, once room has been found for them, and says how it went.
    pub(super) fn collect_odds(&mut self, ui: &Ui) {
        if self.odds_giver.is_busy() {
            ui.ctx().request_repaint_after(Duration::from_millis(30));
        }
        if self.tools.drag.is_some() {
            return;
        }
        let Some(answer) = self.odds_giver.collect(&mut self.edited_map.document) else { return };
        self.tell(match answer {
            Ok(odds::Given { gained: 0, left_out: 0 }) => {
                "The enemy needs no more ships. For easier odds, take some away.".to_owned()
            }
            Ok(odds::Given { gained, left_out: 0 }) => {
                format!("The enemy gains {}.", counted(gained, "ship"))
            }
            Ok(odds::Given { gained, left_out }) => {
                format!("The enemy needs {} more, and has room for {gained}.", gained + left_out)
            }
            Err(error) => format!("First mend this: {}.", problem_words::of_first(error)),
        });
    }
}
