//! What is made of the map while it is edited: its picture, its faults, and where things will drift.
//!
//! Only the ships and bodies are compiled at once. The land, the forecast and the search for a way by
//! water are each worked out in the background, and the last answer stands until the next comes.

use super::document::{Document, Revision};
use super::item::Item;
use crate::geometry::Vec2;
use crate::map::{MapFile, Selection};
use crate::predict::{Cancel, Job, Latest, Predictor, Slice};
use crate::rules::Rules;
use crate::scenario::land::Land;
use crate::scenario::{Scenario, ShipId, Sketch, sketch};
use crate::sim::{Course, Snapshot, Stage, Tracks};
use crate::text::{Checked, Problem, ValidationError};
use std::sync::Arc;

/// Turns that are foreseen.
const TURNS: usize = 8;

pub struct LiveAnalysis {
    rules: Rules,
    charted: Charted,
    charting: Latest<u64, Option<Charted>>,
    /// The map as it is now, on the land as that was last charted.
    pub scenario: Scenario,
    pub start: Snapshot,
    problems: Vec<Problem>,
    seen: Seen,
    outlook: Latest<(Seen, Option<TrialCourse>), Option<Outlook>>,
    /// The id of each ship that is cut off, and from what.
    cautions: Latest<Seen, Vec<(String, String)>>,
}

/// The revisions of the map and of the charted land.
type Seen = Revision;

#[derive(Clone)]
struct Charted {
    revision: u64,
    scenario: Arc<Scenario>,
    problems: Vec<Problem>,
}

/// Where one ship is sent, just to see.
#[derive(Clone, Debug, PartialEq)]
pub struct TrialCourse {
    pub ship: String,
    pub to: Vec2,
    pub via: Vec<Vec2>,
}

/// The first turns, with no shot fired.
pub struct Outlook {
    /// The map without whatever has a fault.
    pub scenario: Arc<Scenario>,
    pub start: Snapshot,
    pub turns: Vec<Tracks>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub item: Option<Item>,
    pub cause: String,
    /// Whether the map cannot be played with it.
    pub is_grave: bool,
}

impl LiveAnalysis {
    pub fn new(document: &Document, rules: &Rules) -> Checked<Self> {
        let (map, seen) = (document.map(), document.revision());
        let charted = Charted::of(map, rules, seen.land)?;
        let Sketch { scenario, problems } = charted.with(map, rules)?;
        let (charting, outlook, cautions) = Default::default();
        let (rules, start) = (rules.clone(), Snapshot::start(&scenario));
        Ok(Self { rules, charted, charting, scenario, start, problems, seen, outlook, cautions })
    }

    /// Takes up changes to the map and answers that have come. Says whether any are still to come.
    pub fn update(&mut self, document: &Document, trial: Option<&TrialCourse>) -> bool {
        let (map, Revision { map: revision, land }) = (document.map(), document.revision());
        if land != self.charted.revision {
            self.charting.ask_next(land, || {
                let (map, rules) = (map.clone(), self.rules.clone());
                Job::start(move |_| Charted::of(&map, &rules, land).ok())
            });
            if let Some((_, Some(charted))) =
                self.charting.answer().filter(|(of, _)| *of > self.charted.revision)
            {
                self.charted = charted.clone();
            }
        }
        let seen = Seen { map: revision, land: self.charted.revision };
        if std::mem::replace(&mut self.seen, seen) != seen {
            match self.charted.with(map, &self.rules) {
                Ok(Sketch { scenario, problems }) => {
                    (self.start, self.scenario, self.problems) =
                        (Snapshot::start(&scenario), scenario, problems);
                }
                Err(error) => self.problems = error.into_problems(),
            }
        }
        self.outlook.collect();
        self.cautions.collect();
        if !self.charting.is_stale() {
            let sound = || {
                let (map, rules, land) =
                    (map.clone(), self.rules.clone(), self.scenario.land.clone());
                move || without_faults(MapFile::clone(&map), &rules, &land)
            };
            self.outlook.ask_next((seen, trial.cloned()), || {
                let (sound, trial) = (sound(), trial.cloned());
                Job::start(move |cancel| Some(Outlook::of(sound()?, trial, cancel)))
            });
            if !self.outlook.is_stale() {
                self.cautions.ask_next(seen, || {
                    let sound = sound();
                    Job::start(move |_| {
                        sound().map(|scenario| cautions(&scenario)).unwrap_or_default()
                    })
                });
            }
        }
        self.charting.is_stale() || self.outlook.is_stale() || self.cautions.is_stale()
    }

    /// A scenario that changes only with the land, and the revision of the land that it has.
    pub fn charted(&self) -> (&Arc<Scenario>, u64) {
        (&self.charted.scenario, self.charted.revision)
    }

    pub fn outlook(&self) -> Option<&Outlook> {
        self.outlook.answer()?.1.as_ref()
    }

    /// The grave ones first.
    pub fn faults(&self, map: &MapFile) -> Vec<Fault> {
        let grave =
            self.problems.iter().chain(&self.charted.problems).map(|Problem { path, cause }| {
                Fault { item: Item::along(map, path), cause: plainly(cause), is_grave: true }
            });
        let cautions = self.cautions.answer().into_iter().flat_map(|(_, cautions)| cautions);
        let mild = cautions.filter_map(|(id, cause)| {
            Some(Fault { item: Some(Item::named(map, id)?), cause: cause.clone(), is_grave: false })
        });
        grave.chain(mild).take(200).collect()
    }
}

impl Charted {
    fn of(map: &MapFile, rules: &Rules, revision: u64) -> Checked<Self> {
        let Sketch { scenario, mut problems } = sketch(map.clone(), rules.clone(), None)?;
        problems.retain(|problem| problem.path.first().is_some_and(|list| list == "islands"));
        Ok(Self { revision, scenario: Arc::new(scenario), problems })
    }

    fn with(&self, map: &MapFile, rules: &Rules) -> Checked<Sketch> {
        sketch(map.clone(), rules.clone(), Some(self.scenario.land.clone()))
    }
}

impl Outlook {
    fn of(scenario: Scenario, trial: Option<TrialCourse>, cancel: &Cancel) -> Self {
        let (start, stage) = (Snapshot::start(&scenario), Stage::new(scenario));
        let (mut state, mut orders) = (start.clone(), start.ceasing_fire());
        if let Some((trial, Ok(ship))) =
            trial.as_ref().map(|trial| (trial, stage.scenario.find_ship(&trial.ship)))
        {
            orders.set_course(ship, Course::SailTo { point: trial.to, via: trial.via.clone() });
        }
        let turn = |_| {
            cancel.check();
            let log = Predictor::new(&stage, &state, &std::mem::take(&mut orders))
                .complete(Slice::WHOLE_TURN);
            state = log.end;
            log.tracks
        };
        let turns = (0..TURNS).map(turn).collect();
        Self { scenario: stage.scenario.clone(), start, turns }
    }
}

/// What can be played of a map, if its faults are all in things that can be left out.
fn without_faults(mut map: MapFile, rules: &Rules, land: &Land) -> Option<Scenario> {
    for _ in 0..3 {
        map.goal.take_if(|_| map.ships.is_empty());
        let Sketch { scenario, problems } = sketch(map, rules.clone(), Some(land.clone())).ok()?;
        if problems.is_empty() {
            return Some(scenario);
        }
        let mut faulty = Selection::default();
        for Problem { path, .. } in problems {
            match Item::along(&scenario.map, &path)? {
                Item::Ship(index) => _ = faulty.ships.insert(index),
                Item::Body(index) => _ = faulty.bodies.insert(index),
                _ => faulty.goal = true,
            }
        }
        map = scenario.map;
        faulty.remove(&mut map);
    }
    None
}

/// Without a file's terms and coordinates. The chart shows where it is.
fn plainly(cause: &str) -> String {
    let mut cause = cause.trim_start_matches("body ").replace("it static", "it fixed");
    for lead in [" at [", ", whose size is ["] {
        if let Some((before, (_, after))) =
            cause.split_once(lead).and_then(|(before, rest)| Some((before, rest.split_once(']')?)))
        {
            cause = format!("{before}{after}");
        }
    }
    cause
}

fn cautions(scenario: &Scenario) -> Vec<(String, String)> {
    let cautions = if scenario.ships.is_empty() { Vec::new() } else { scenario.cautions() };
    let named = |Problem { path, cause }| {
        Some((scenario.ship(ShipId(path.get(1)?.parse().ok()?)).id.clone(), cause))
    };
    cautions.into_iter().flat_map(ValidationError::into_problems).filter_map(named).collect()
}
