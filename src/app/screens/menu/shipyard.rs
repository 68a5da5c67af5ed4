//! Designing the fleets of a skirmish or a duel: their ships, and refits that are tried before they are bought.

use super::buttons::show_buy_button;
use super::design_comparison::DesignComparison;
use super::layout::{MAIN_FOOT, PAGE_HEIGHT, page, scrolled, with_foot, with_sidebar, within};
use super::setup::show_fleets;
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::fleets::{Budget, Fitting, FleetProblem, Setup};
use crate::rules::{Design, Refit, ShipClass};
use crate::scenario::{Scenario, TeamId};
use egui::{Align2, Ui, vec2};

#[derive(Default)]
pub struct Shipyard {
    /// The selected squadron is known by its team's place and its class's.
    selected: (usize, usize),
    /// The place of the refit that is on trial.
    tried_refit: Option<usize>,
    comparison: DesignComparison,
}

/// All of one team's ships of one class.
struct Squadron<'a> {
    team: TeamId,
    place: usize,
    class: &'a ShipClass,
    count: u8,
    fitted: Vec<String>,
}

/// The ships that are being refitted, and what their refits are bought with.
struct Refitting<'a> {
    scenario: &'a Scenario,
    setup: &'a Setup,
    budget: Budget,
    ships: Squadron<'a>,
}

impl Shipyard {
    /// Says whether the shipyard stays open.
    pub fn show(
        &mut self,
        ui: &Ui,
        scenario: &Scenario,
        setup: &mut Setup,
        budget: &mut Budget,
    ) -> bool {
        let mut is_done = false;
        let back = page(ui, "Shipyard", PAGE_HEIGHT, |ui, body| {
            let [rest, column] = with_sidebar(body);
            let (fleets, middle) = rest.split_left_right_at_x(rest.left() + 290.0);
            let [wares, foot] = with_foot(column, MAIN_FOOT);
            is_done = within(ui, foot, |ui| Button::brass("Done").first().show(ui));
            let ships = scrolled(ui, fleets, "fleets", |ui| {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing = vec2(10.0, 2.0);
                    show_fleets(ui, scenario, setup, budget, &[], |_| ());
                });
                self.choose_squadron(ui, scenario, setup)
            })?;
            let refitting = Refitting { scenario, setup, budget: *budget, ships };
            scrolled(ui, wares, "wares", |ui| self.show_wares(ui, &refitting));
            let trial = middle.with_min_x(middle.left() + 16.0);
            if let Some(bought) = scrolled(ui, trial, "trial", |ui| self.show_trial(ui, &refitting))
            {
                *setup = bought;
                self.tried_refit = None;
            }
            None
        });
        !is_done && back.is_none()
    }

    fn choose_squadron<'a>(
        &mut self,
        ui: &mut Ui,
        scenario: &'a Scenario,
        setup: &Setup,
    ) -> Option<Squadron<'a>> {
        let mut all = Vec::new();
        for team in scenario.fleets().take(2) {
            let classes = scenario.ship_classes().zip(setup.fleet(team, scenario));
            for (place, (class, count)) in classes.enumerate() {
                if count > 0 {
                    all.push(Squadron {
                        team,
                        place,
                        class,
                        count,
                        fitted: setup.fitted(team, place),
                    });
                }
            }
        }
        let key = |ships: &Squadron<'_>| (ships.team.0, ships.place);
        let shown = all.iter().position(|ships| key(ships) == self.selected).unwrap_or(0);
        widgets::caption(ui, "Ships to refit");
        for (index, ships) in all.iter().enumerate() {
            let whose = if ships.team == all[0].team { "Your" } else { "Their" };
            let class = &ships.class.name;
            let name = match ships.count {
                1 => format!("{whose} {class}"),
                count if class.ends_with("ch") => format!("{whose} {count} {class}es"),
                count => format!("{whose} {count} {class}s"),
            };
            if show_row(ui, &name, &ships.fitted.join(", "), index == shown, true) {
                self.selected = key(ships);
                self.tried_refit = None;
            }
        }
        all.into_iter().nth(shown)
    }

    fn show_wares(&mut self, ui: &mut Ui, refitting: &Refitting<'_>) {
        let class = refitting.ships.class;
        widgets::caption(ui, &format!("Refits for each {}", class.name));
        for (place, (name, refit)) in Refit::shipped().iter().enumerate() {
            let price = if refitting.ships.fitted.contains(name) {
                "fitted".to_owned()
            } else {
                format!("{:.1} points", Refit::cost_with(class, [refit].into_iter()) - class.cost)
            };
            let is_tried = self.tried_refit == Some(place);
            let is_allowed = refitting.check(&refitting.toggled(place)).is_ok();
            if show_row(ui, name, &price, is_tried, is_allowed) {
                self.tried_refit = if is_tried { None } else { Some(place) };
            }
        }
        widgets::advice(ui, "Click one to try it before you buy.");
    }

    /// Shows how the ships sail, with the refit that is being tried. Gives the new setup if it is agreed to.
    fn show_trial(&mut self, ui: &mut Ui, refitting: &Refitting<'_>) -> Option<Setup> {
        let ships = &refitting.ships;
        let design = |fitted: &[String]| Design::new(ships.class, fitted, Refit::shipped()).ok();
        let changed = self.tried_refit.map(|refit| refitting.toggled(refit));
        if let Some(now) = design(&ships.fitted) {
            let tried = changed.as_ref().and_then(|it| design(&it.fitted(ships.team, ships.place)));
            let name = &tried.as_ref().unwrap_or(&now).name;
            widgets::prose(ui, name, theme::serif(20.0), theme::INK, 1);
            self.comparison.show(ui, &now, tried.as_ref(), &refitting.scenario.map.materials);
        }
        let changed = changed?;
        let (name, refit) = Refit::shipped().get_index(self.tried_refit?)?;
        widgets::note(ui, &refit.about);
        let words = if ships.fitted.contains(name) { "Take it out" } else { "Fit it" };
        let allowed = refitting.check(&changed);
        show_buy_button(ui, words, allowed).then_some(changed)
    }
}

impl Refitting<'_> {
    /// The setup with a refit put into the ships, or taken out if they have it.
    fn toggled(&self, refit: usize) -> Setup {
        let [team, class, refit] =
            [self.ships.team.0, self.ships.place, refit].map(|place| place as u8);
        self.setup.with_refit_toggled(Fitting { team, class, refit })
    }

    fn check(&self, changed: &Setup) -> Result<(), FleetProblem> {
        changed.check_refits(self.ships.team, self.ships.place, self.scenario, self.budget)
    }
}

/// Shows a squadron or a refit in a list, faded if it cannot be had. Returns whether it was clicked.
fn show_row(ui: &mut Ui, name: &str, detail: &str, is_chosen: bool, can_be_had: bool) -> bool {
    let (rect, response) = widgets::card(ui, vec2(ui.available_width(), 30.0), is_chosen, name);
    let ink = if can_be_had { theme::INK } else { theme::FADED_INK.gamma_multiply(0.7) };
    let room = rect.shrink2(vec2(10.0, 0.0));
    widgets::write(ui.painter(), room, Align2::LEFT_CENTER, name, theme::sans(14.0), ink);
    widgets::write(ui.painter(), room, Align2::RIGHT_CENTER, detail, theme::sans(14.0), ink);
    response.clicked()
}
