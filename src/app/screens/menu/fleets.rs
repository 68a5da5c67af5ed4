//! Choosing how many of each class the first two teams have.

use crate::app::theme;
use crate::app::widgets::{self, Button, emblem};
use crate::game::Game;
use crate::scenario::{Scenario, TeamId};
use crate::text::Result;
use egui::{Align2, Sense, Ui, vec2};

/// Ships a side, unless the map has more.
const MOST: usize = 8;

pub struct Fleets {
    /// Each class, and its cost.
    classes: Vec<(String, f32)>,
    /// How many ships there are, by team and then by class.
    counts: Vec<Vec<usize>>,
    as_drawn: Vec<Vec<usize>>,
}

impl Fleets {
    pub fn of(scenario: &Scenario) -> Self {
        let classes: Vec<_> =
            scenario.ship_classes().map(|class| (class.name.clone(), class.cost)).collect();
        let count = |team, name: &str| {
            scenario.fleet(team).filter(|&id| scenario.ship(id).class.name == name).count()
        };
        let counts: Vec<Vec<_>> = scenario
            .fleets()
            .take(2)
            .map(|team| classes.iter().map(|(name, _)| count(team, name)).collect())
            .collect();
        Self { classes, as_drawn: counts.clone(), counts }
    }

    /// The game with these fleets, if they are not the map's own.
    pub fn refit(&self, game: &Game) -> Result<Option<Game>> {
        let mut refitted: Option<Scenario> = None;
        for (team, counts) in
            self.counts.iter().enumerate().filter(|&(team, counts)| *counts != self.as_drawn[team])
        {
            let classes = self
                .classes
                .iter()
                .zip(counts)
                .flat_map(|((name, _), &count)| std::iter::repeat_n(&**name, count));
            refitted = Some(
                refitted
                    .as_ref()
                    .unwrap_or(game.scenario())
                    .refitted(TeamId(team), &classes.collect::<Vec<_>>())?,
            );
        }
        Ok(refitted.map(|scenario| Game::new(scenario).with_assets(game.assets.clone())))
    }

    pub fn show(&mut self, ui: &mut Ui, scenario: &Scenario) {
        let cell = |ui: &mut Ui, width: f32, align, text: &str| {
            let (rect, _) = ui.allocate_exact_size(vec2(width, 25.0), Sense::hover());
            widgets::write(ui.painter(), rect, align, text, theme::sans(13.0), theme::INK);
            rect
        };
        let usual = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 18.0);
        ui.columns(3, |columns| {
            cell(&mut columns[0], 90.0, Align2::LEFT_CENTER, "Cost");
            self.classes
                .iter()
                .for_each(|(name, _)| _ = cell(&mut columns[0], 90.0, Align2::LEFT_CENTER, name));
            for (team, (ui, counts)) in columns[1..].iter_mut().zip(&mut self.counts).enumerate() {
                let cost: f32 = self
                    .classes
                    .iter()
                    .zip(&*counts)
                    .map(|((_, cost), &count)| cost * count as f32)
                    .sum();
                let head = cell(
                    ui,
                    ui.available_width(),
                    Align2::CENTER_CENTER,
                    &format!("{}: {cost:.0}", ["You", "Foe"][team]),
                );
                emblem::team(
                    ui.painter(),
                    head.left_center() + vec2(14.0, 0.0),
                    5.5,
                    scenario,
                    TeamId(team),
                );
                ui.spacing_mut().item_spacing.x = 0.0;
                let total: usize = counts.iter().sum();
                for count in counts {
                    ui.columns_const(|[less, number, more]| {
                        *count -=
                            usize::from(Button::small("−").show(less) && *count > 0 && total > 1);
                        cell(
                            number,
                            number.available_width(),
                            Align2::CENTER_CENTER,
                            &count.to_string(),
                        );
                        *count += usize::from(Button::small("+").show(more) && total < MOST);
                    });
                }
            }
        });
        ui.spacing_mut().item_spacing.x = usual;
    }
}
