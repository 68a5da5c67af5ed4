//! Checking a sea's names and numbers.

use super::edition::{Classes, Edition};
use super::sea::{Prices, Sea, Terms};
use crate::rules::Design;
use crate::text::limits::{self, within};
use crate::text::{Check, Checked, Problems, ensure};

impl Sea {
    /// Checks everything but the towns' names, which a voyage does not need once it has begun.
    pub fn check(&self) -> Checked {
        let classes = self.classes(Edition::NEWEST)?;
        let has_last_fight = self.fights.values().any(|fight| fight.is_last);
        let has_first_fight =
            self.fights.values().any(|fight| !fight.is_last && fight.from_stage <= 1);
        ensure!(
            has_last_fight && has_first_fight,
            "it needs a fight with \"is_last\": true, and one for the first stage"
        );
        let sloop = classes.find("sloop")?;

        let mut problems = Problems::default();
        problems.note(check_class_list("ships", &self.ships, &classes));
        problems.note(check_length(self.names.len(), 1000, "names").under("names"));
        problems.note(self.check_winds().under("winds"));
        problems.note(self.check_stages().under("stages"));
        for (name, fight) in &self.fights {
            let fight = fight.check(|class| classes.find(class).map(drop));
            problems.note(fight.of(format!("\"{name}\"")).under(name).under("fights"));
        }
        for (name, refit) in &self.refits {
            let design = Design::new(sloop, std::slice::from_ref(name), &self.refits);
            let price = within("price", refit.price, 0.0..=5.0);
            problems.note(design.also(price).under(name).under("refits"));
        }
        problems.note(check_terms(&self.terms, &classes).under("terms"));
        problems.finish()
    }

    fn check_winds(&self) -> Checked {
        let mut problems = Problems::default();
        for (index, wind) in self.winds.iter().enumerate() {
            problems.note(wind.check().under(index));
        }
        problems.note(check_length(self.winds.len(), 100, "winds"));
        problems.finish()
    }

    fn check_stages(&self) -> Checked {
        let mut problems = Problems::default();
        for (index, towns) in self.stages.iter().enumerate() {
            problems.note(check_length(towns.len(), 4, "towns").under(index));
        }
        problems.note(check_length(self.stages.len(), 30, "stages"));
        problems.finish()
    }
}

fn check_terms(terms: &Terms, classes: &Classes) -> Checked {
    let mut problems = Problems::default();
    problems.note(check_class_list("first_ships", &terms.first_ships, classes));
    problems.note(check_length(terms.our_names.len(), 1000, "names").under("our_names"));
    let first_fleet = terms.first_ships.len() as f32;
    problems.note(within("most_ships", terms.most_ships as f32, first_fleet..=8.0));

    let Prices { ship, sale, repair, crew, refit } = terms.prices;
    let prices =
        [("ship", ship), ("sale", sale), ("repair", repair), ("crew", crew), ("refit", refit)];
    for (key, price) in prices {
        problems.note(within(key, price, 0.0..=10_000.0).under("prices"));
    }
    for money in terms.reward {
        problems.note(within("reward", money, 0.0..=100_000.0));
    }
    problems.note(within("retreat", terms.retreat, 0.0..=1.0));

    for cost in terms.enemy {
        problems.note(within("enemy", cost, 1.0..=100.0));
    }
    problems.note(within("odds", terms.odds, 0.1..=5.0));
    for (index, danger) in terms.dangers.iter().enumerate() {
        let reward = within("reward", danger.reward, 0.0..=100.0);
        let enemy = within("enemy", danger.enemy, 0.1..=5.0);
        problems.note(reward.also(enemy).under(index).under("dangers"));
    }
    for (index, difficulty) in terms.difficulties.iter().enumerate() {
        let enemy = within("enemy", difficulty.enemy, 0.1..=5.0);
        problems.note(enemy.under(index).under("difficulties"));
    }
    problems.finish()
}

/// Checks the list of classes' names that is under `key`.
fn check_class_list(key: &str, names: &[String], classes: &Classes) -> Checked {
    let mut problems = Problems::default();
    for (index, name) in names.iter().enumerate() {
        problems.note(classes.find(name).under(index));
    }
    problems.note(check_length(names.len(), 32, key));
    problems.finish().under(key)
}

/// Checks that a list has from one to `most` items.
fn check_length(length: usize, most: usize, what: &str) -> Checked {
    ensure!(length > 0, "the list of {what} is empty");
    limits::at_most(length, most, what)
}
