//! What is made of the map while it is edited: its picture, its problems, and where things will drift.
//!
//! Only the ships and bodies are compiled at once. The land, the forecast and the search for a way by
//! water are each worked out in the background, and the last answer stands until the next comes.

use super::document::{MapDocument, Revision};
use super::forecast::{DriftForecast, TrialCourse};
use super::item::Item;
use crate::map::{MapFile, Selection};
use crate::predict::{Job, Latest};
use crate::rules::Rules;
use crate::scenario::land::Land;
use crate::scenario::{Scenario, Sketch, sketch};
use crate::sim::Snapshot;
use crate::text::defect::{ProblemCause, ProblemSubject};
use crate::text::{Checked, Problem, ValidationError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub struct LiveAnalysis {
    rules: Rules,
    land: CompiledLand,
    /// The land that is being compiled, by its revision.
    next_land: Latest<u64, Option<CompiledLand>>,
    /// The map as it stands, on the land as that was last compiled.
    pub scenario: Scenario,
    pub start: Snapshot,
    problems: Vec<Problem>,
    /// The revisions of the map and of the land that `scenario` was made from.
    revision: Revision,
    forecast: Latest<(Revision, Option<TrialCourse>), Option<DriftForecast>>,
    /// There is a caution for each ship that is cut off from her enemies or her goal.
    cautions: Latest<Revision, Vec<ProblemCause>>,
}

/// A scenario that is kept for the sake of its land, which is costly to merge.
#[derive(Clone, Serialize, Deserialize)]
struct CompiledLand {
    revision: u64,
    scenario: Arc<Scenario>,
    island_problems: Vec<Problem>,
}

/// A problem as the editor lists it and marks it on the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedProblem {
    pub item: Option<Item>,
    pub cause: ProblemCause,
    /// Whether the map cannot be played with it.
    pub is_grave: bool,
}

impl LiveAnalysis {
    pub fn new(document: &MapDocument, rules: &Rules) -> Checked<Self> {
        let revision = document.revision();
        let land = CompiledLand::of(document.map(), rules, revision.land)?;
        let Sketch { scenario, problems } = land.sketch_on_it(document.map(), rules)?;
        Ok(Self {
            rules: rules.clone(),
            land,
            next_land: Latest::default(),
            start: Snapshot::start(&scenario),
            scenario,
            problems,
            revision,
            forecast: Latest::default(),
            cautions: Latest::default(),
        })
    }

    /// Takes up changes to the map and answers that have come. Says whether any are still to come.
    pub fn update(&mut self, document: &MapDocument, trial: Option<&TrialCourse>) -> bool {
        self.update_land(document);
        self.update_scenario(document);
        self.forecast.collect();
        self.cautions.collect();
        if !self.next_land.is_stale() {
            self.ask_for_forecast_and_cautions(document.map(), trial);
        }
        self.is_busy()
    }

    fn is_busy(&self) -> bool {
        self.next_land.is_stale() || self.forecast.is_stale() || self.cautions.is_stale()
    }

    /// Waits until the answers that are on their way can be taken up, and says whether there are any.
    #[cfg(test)]
    pub fn wait_for_jobs(&self) -> bool {
        self.next_land.wait();
        self.forecast.wait();
        self.cautions.wait();
        self.is_busy()
    }

    /// Goes on under other rules.
    pub fn set_rules(&mut self, rules: &Rules) {
        self.rules.clone_from(rules);
    }

    /// A scenario that changes only with the land, and the revision of the land that it has.
    pub fn compiled_land(&self) -> (&Arc<Scenario>, u64) {
        (&self.land.scenario, self.land.revision)
    }

    pub fn forecast(&self) -> Option<&DriftForecast> {
        let (_, forecast) = self.forecast.answer()?;
        forecast.as_ref()
    }

    /// The map's problems, with the grave ones first.
    pub fn problems(&self, map: &MapFile) -> Vec<ListedProblem> {
        const MOST_LISTED: usize = 200;
        let grave = self.problems.iter().chain(&self.land.island_problems).map(|problem| {
            let item = Item::at_path(map, &problem.path);
            ListedProblem { item, cause: problem.cause.clone(), is_grave: true }
        });
        let cautions = self.cautions.answer().into_iter().flat_map(|(_, cautions)| cautions);
        // A caution is found on a map with things left out, so its subject is known only by its id.
        let mild = cautions.filter_map(|cause| {
            let [ProblemSubject::Ship(id) | ProblemSubject::Body(id)] = &cause.subjects[..] else {
                return None;
            };
            let item = Item::named(map, id)?;
            Some(ListedProblem { item: Some(item), cause: cause.clone(), is_grave: false })
        });
        grave.chain(mild).take(MOST_LISTED).collect()
    }

    fn update_land(&mut self, document: &MapDocument) {
        let wanted = document.revision().land;
        if wanted == self.land.revision {
            return;
        }
        self.next_land.ask_next(wanted, || {
            let input = (document.map().clone(), self.rules.clone(), wanted);
            Job::compute(input, |(map, rules, revision), _| {
                CompiledLand::of(&map, &rules, revision).ok()
            })
        });
        if let Some((_, Some(land))) = self.next_land.answer()
            && land.revision > self.land.revision
        {
            self.land = land.clone();
        }
    }

    fn update_scenario(&mut self, document: &MapDocument) {
        let revision = Revision { map: document.revision().map, land: self.land.revision };
        if revision == self.revision {
            return;
        }
        self.revision = revision;
        match self.land.sketch_on_it(document.map(), &self.rules) {
            Ok(Sketch { scenario, mut problems }) => {
                if let Err(mistakes) = scenario.check_written_orders() {
                    problems.extend(mistakes.into_problems());
                }
                self.start = Snapshot::start(&scenario);
                self.scenario = scenario;
                self.problems = problems;
            }
            Err(error) => self.problems = error.into_problems(),
        }
    }

    /// The cautions wait for the forecast, which is wanted sooner.
    fn ask_for_forecast_and_cautions(&mut self, map: &Arc<MapFile>, trial: Option<&TrialCourse>) {
        let inputs = || JobInputs {
            map: map.clone(),
            rules: self.rules.clone(),
            land: self.scenario.land.clone(),
        };
        self.forecast.ask_next((self.revision, trial.cloned()), || {
            Job::compute((inputs(), trial.cloned()), |(inputs, trial), cancel| {
                Some(DriftForecast::of(inputs.playable_part()?, trial, cancel))
            })
        });
        if !self.forecast.is_stale() {
            self.cautions
                .ask_next(self.revision, || Job::compute(inputs(), |inputs, _| inputs.cautions()));
        }
    }
}

impl CompiledLand {
    fn of(map: &MapFile, rules: &Rules, revision: u64) -> Checked<Self> {
        let Sketch { scenario, mut problems } = sketch(map.clone(), rules.clone(), None)?;
        problems.retain(|problem| problem.path.first().is_some_and(|list| list == "islands"));
        Ok(Self { revision, scenario: Arc::new(scenario), island_problems: problems })
    }

    fn sketch_on_it(&self, map: &MapFile, rules: &Rules) -> Checked<Sketch> {
        sketch(map.clone(), rules.clone(), Some(self.scenario.land.clone()))
    }
}

/// What a job needs in order to compile the map.
#[derive(Serialize, Deserialize)]
struct JobInputs {
    map: Arc<MapFile>,
    rules: Rules,
    land: Land,
}

impl JobInputs {
    /// What can be played of the map, if its problems are all in things that can be left out.
    fn playable_part(self) -> Option<Scenario> {
        /// Leaving one thing out may give another a problem, as it does a goal that names a ship.
        const ROUNDS: usize = 3;
        let mut map = Arc::unwrap_or_clone(self.map);
        // A second aim moves nothing, and may name something that is left out.
        map.second_aim = None;
        for _ in 0..ROUNDS {
            if map.ships.is_empty() {
                map.goal = None;
            }
            let Sketch { scenario, problems } =
                sketch(map, self.rules.clone(), Some(self.land.clone())).ok()?;
            if problems.is_empty() {
                return Some(scenario);
            }
            let mut left_out = Selection::default();
            for problem in problems {
                match Item::at_path(&scenario.map, &problem.path)? {
                    item @ (Item::Ship(_) | Item::Body(_)) => item.add_to(&mut left_out),
                    _ => left_out.goal = true,
                }
            }
            map = scenario.map;
            left_out.remove(&mut map);
        }
        None
    }

    fn cautions(self) -> Vec<ProblemCause> {
        let Some(scenario) = self.playable_part() else { return Vec::new() };
        if scenario.ships.is_empty() {
            return Vec::new();
        }
        let cautions = scenario.cautions().into_iter().chain(scenario.idle_keys());
        let problems = cautions.flat_map(ValidationError::into_problems);
        problems.map(|problem| problem.cause).collect()
    }
}
