//! Designing the fleets of a skirmish or a duel: their ships, and refits that are tried before they are bought.

use super::layout::{page, scrolled, with_foot, with_sidebar, within};
use super::setup::show_fleets;
use super::yard::{self, Yard};
use crate::app::theme;
use crate::app::widgets::{self, Button};
use crate::fleets::{Fitting, Setup};
use crate::rules::{Design, Refit, ShipClass};
use crate::scenario::{Scenario, TeamId};
use crate::text::{Checked, ensure};
use egui::Ui;

#[derive(Default)]
pub struct Shipyard {
    /// A team's place, and a class's.
    selected: (usize, usize),
    /// The place of the refit that is on trial.
    weighed: Option<usize>,
    yard: Yard,
}

/// All of one team's ships of one class.
struct Squadron<'a> {
    team: TeamId,
    place: usize,
    class: &'a ShipClass,
    count: u8,
    fitted: Vec<String>,
}

impl Shipyard {
    /// Says whether it stays open.
    pub fn show(
        &mut self,
        ui: &Ui,
        scenario: &Scenario,
        setup: &mut Setup,
        budget: &mut u16,
    ) -> bool {
        let mut is_done = false;
        let back = page(ui, "Shipyard", 660.0, |ui, body| {
            let [rest, column] = with_sidebar(body);
            let (fleets, middle) = rest.split_left_right_at_x(rest.left() + 290.0);
            let [wares, foot] = with_foot(column, 40.0);
            is_done = within(ui, foot, |ui| Button::brass("Done").first().show(ui));
            let ships = scrolled(ui, fleets, "fleets", |ui| {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing = egui::vec2(10.0, 2.0);
                    show_fleets(ui, scenario, setup, budget, |_| ());
                });
                self.choose_squadron(ui, scenario, setup)
            })?;
            let toggled = |refit| toggled(setup, &ships, refit);
            let allows = |refit| allows(&toggled(refit), &ships, scenario, *budget);
            scrolled(ui, wares, "wares", |ui| {
                self.show_wares(ui, &ships, |refit| allows(refit).is_ok())
            });
            let is_agreed = scrolled(ui, middle.with_min_x(middle.left() + 16.0), "trial", |ui| {
                let tried =
                    self.weighed.map(|refit| toggled(refit).fitted(ships.team, ships.place));
                self.show_trial(ui, scenario, &ships, tried.as_deref());
                let refit = self.weighed?;
                let (name, about) = Refit::shipped().get_index(refit)?;
                widgets::note(ui, &about.about);
                let words = if ships.fitted.contains(name) { "Take it out" } else { "Fit it" };
                yard::show_bargain(ui, words, allows(refit)).then_some(refit)
            });
            *setup = toggled(is_agreed?);
            self.weighed = None;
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
        let of_team = |team| {
            let each = scenario.ship_classes().zip(setup.fleet(team, scenario)).enumerate();
            each.map(move |(place, (class, count))| Squadron {
                team,
                place,
                class,
                count,
                fitted: setup.fitted(team, place),
            })
        };
        let mut all: Vec<_> =
            scenario.fleets().take(2).flat_map(of_team).filter(|ships| ships.count > 0).collect();
        let key = |ships: &Squadron<'_>| (ships.team.0, ships.place);
        let shown = all.iter().position(|ships| key(ships) == self.selected).unwrap_or(0);
        widgets::caption(ui, "Ships to refit");
        for (index, ships) in all.iter().enumerate() {
            let whose = if ships.team == all[0].team { "You" } else { "Foe" };
            let name = format!("{whose}: {} × {}", ships.count, ships.class.name);
            if yard::show_ware(ui, [&name, &ships.fitted.join(", ")], index == shown, true) {
                (self.selected, self.weighed) = (key(ships), None);
            }
        }
        (shown < all.len()).then(|| all.swap_remove(shown))
    }

    fn show_wares(
        &mut self,
        ui: &mut Ui,
        ships: &Squadron<'_>,
        is_allowed: impl Fn(usize) -> bool,
    ) {
        widgets::caption(ui, &format!("Refits for each {}", ships.class.name));
        for (place, (name, refit)) in Refit::shipped().iter().enumerate() {
            let price = match ships.fitted.contains(name) {
                true => "fitted".to_owned(),
                false => format!(
                    "{:.1}",
                    Refit::cost_with(ships.class, [refit].into_iter()) - ships.class.cost
                ),
            };
            let is_weighed = self.weighed == Some(place);
            if yard::show_ware(ui, [name, &price], is_weighed, is_allowed(place)) {
                self.weighed = (!is_weighed).then_some(place);
            }
        }
        widgets::note(ui, "Click one to try it before you buy.");
    }

    fn show_trial(
        &mut self,
        ui: &mut Ui,
        scenario: &Scenario,
        ships: &Squadron<'_>,
        tried: Option<&[String]>,
    ) {
        let design = |fitted| Design::new(ships.class, fitted, Refit::shipped()).ok();
        let (Some(now), tried) = (design(&ships.fitted), tried.and_then(design)) else { return };
        widgets::prose(ui, &tried.as_ref().unwrap_or(&now).name, theme::serif(20.0), theme::INK, 1);
        self.yard.show(ui, &now, tried.as_ref(), &scenario.map.materials);
    }
}

/// With a refit put in, or taken out if they have it.
fn toggled(setup: &Setup, ships: &Squadron<'_>, refit: usize) -> Setup {
    let [team, class, refit] = [ships.team.0, ships.place, refit].map(|place| place as u8);
    let (fitting, mut changed) = (Fitting { team, class, refit }, setup.clone());
    changed.refits.retain(|&other| other != fitting);
    changed.refits.extend((changed == *setup).then_some(fitting));
    changed
}

fn allows(setup: &Setup, ships: &Squadron<'_>, scenario: &Scenario, budget: u16) -> Checked {
    let (most, over) = (Setup::MOST_REFITS, setup.spent(ships.team, scenario) - f32::from(budget));
    ensure!(
        setup.fitted(ships.team, ships.place).len() <= most,
        "a ship has room for {most} refits"
    );
    ensure!(over <= 0.0, "it is {over:.1} over the budget; raise that, or give up a ship");
    Ok(())
}
