//! Carrying out what is asked about the fleets: a class to design, or odds to give.

use super::class_sheet::{ClassAnswer, ClassSheet};
use super::form;
use super::problem_words;
use super::screen::Editor;
use crate::editor::classes::ClassDesign;
use crate::editor::odds;
use crate::rules::Rules;
use egui::Ui;
use std::time::Duration;

impl Editor {
    /// The class starts out as that of the selected ship or fort, or else as the one that is placed.
    pub(super) fn start_new_class(&mut self) {
        let map = self.edited_map.map();
        let selected = &self.tools.selected;
        let ships = selected.ships().map(|index| &*map.ships[index].class);
        let forts = selected.forts(map).into_iter().filter_map(|at| map.bodies[at].fort.as_ref());
        let mut classes = ships.chain(forts.map(|it| it.class.as_deref().unwrap_or(Rules::FORT)));
        let like = classes.next().unwrap_or(&self.tools.defaults.class);
        let design = ClassDesign::like(like, &self.analysis.scenario);
        self.class_sheet = Some(ClassSheet::new(design, true));
    }

    pub(super) fn show_class_sheet(&mut self, ui: &Ui) {
        let scenario = &self.analysis.scenario;
        let Some(sheet) = &mut self.class_sheet else { return };
        let Some(answer) = sheet.show(ui, scenario, self.was_typing) else { return };
        let ClassSheet { design, is_for_selection, .. } = sheet;
        let document = &mut self.edited_map.document;
        match answer {
            ClassAnswer::Apply => {
                let name = design.name.trim();
                document.step(|map| {
                    design.apply(map, &scenario.rules);
                    if *is_for_selection {
                        self.tools.selected.set_class(map, name);
                    }
                });
                if *is_for_selection && self.tools.selected.is_empty() {
                    name.clone_into(&mut self.tools.defaults.class);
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
                format!("The enemy gains {}.", form::tally(&[(gained, "ship")]))
            }
            Ok(odds::Given { gained, left_out }) => {
                format!("The enemy needs {} more, and has room for {gained}.", gained + left_out)
            }
            Err(error) => format!("First mend this: {}.", problem_words::of_first(error)),
        });
    }
}
