//! Which towns of the atlas a sea means. Many share a name, so each name is taken to mean the town
//! that lies by the route.

use super::sea::Sea;
use crate::import::atlas::{self, Town, kilometres_between};
use crate::text::{Check, Checked, ValidationError, both, ensure, every};

/// Kilometres that a less likely namesake must save to be chosen: for a stage's town, and for the
/// home port, which the rest follow.
const DETOUR: f64 = 500.0;
const HOME_DETOUR: f64 = 800.0;
/// No leg counts for more kilometres, so that one far town does not move the whole sea.
const LONG_LEG: f64 = 1000.0;

pub struct Towns {
    pub home: &'static Town,
    pub stages: Vec<Vec<&'static Town>>,
}

impl Towns {
    pub fn of(sea: &Sea) -> Checked<Self> {
        let mut stages = Vec::new();
        for (stage, names) in sea.stages.iter().enumerate() {
            let ports =
                names.iter().enumerate().map(|(index, name)| ports_named(name).under(index));
            stages.push(every(ports).under(stage));
        }
        let (homes, stages) =
            both(ports_named(&sea.home).under("home"), every(stages).under("stages"))?;
        let routes = homes.iter().map(|&home| Self::setting_out_from(home, &stages));
        Ok(likeliest(routes, Self::kilometres, HOME_DETOUR))
    }

    /// `stages` has every port that each name may mean.
    fn setting_out_from(home: &'static Town, stages: &[Vec<Vec<&'static Town>>]) -> Self {
        let mut chosen = Vec::new();
        let mut before = vec![home];
        for stage in stages {
            let choose = |ports: &Vec<&'static Town>| {
                likeliest(
                    ports.iter().copied(),
                    |town| kilometres_to_nearest(&before, town),
                    DETOUR,
                )
            };
            before = stage.iter().map(choose).collect();
            chosen.push(before.clone());
        }
        Self { home, stages: chosen }
    }

    /// The sum of each town's distance from the stage before.
    fn kilometres(&self) -> f64 {
        let mut sum = 0.0;
        let mut before = std::slice::from_ref(&self.home);
        for stage in &self.stages {
            sum += stage
                .iter()
                .map(|town| kilometres_to_nearest(before, town).min(LONG_LEG))
                .sum::<f64>();
            before = stage;
        }
        sum
    }
}

/// The towns of a name that have water to fight in, the likeliest first. There is at least one.
fn ports_named(name: &str) -> Checked<Vec<&'static Town>> {
    let mut towns = atlas::find_namesakes(name).map_err(ValidationError::new)?;
    let first = towns[0];
    towns.retain(|town| atlas::coast_around(town.at).is_some());
    ensure!(!towns.is_empty(), "there is no water near {first}; name a port, with its country");
    Ok(towns)
}

fn kilometres_to_nearest(others: &[&Town], town: &Town) -> f64 {
    others.iter().map(|other| kilometres_between(other.at, town.at)).fold(f64::MAX, f64::min)
}

/// The first of some choices, unless another is shorter by more than `detour`.
fn likeliest<T>(
    choices: impl Iterator<Item = T>,
    kilometres: impl Fn(&T) -> f64,
    detour: f64,
) -> T {
    let costed = choices.enumerate().map(|(index, choice)| {
        let handicap = if index == 0 { 0.0 } else { detour };
        (kilometres(&choice) + handicap, choice)
    });
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every name has a port").1
}
