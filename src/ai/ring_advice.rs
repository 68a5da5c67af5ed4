//! What the helm ring would advise the enemy, worked out more roughly than the ring itself.

use super::view::TeamView;
use crate::geometry::Heading;
use crate::predict::{Cancel, Exchange, Lookahead, Rollout};
use crate::scenario::ShipId;
use crate::sim::{Course, Orders, Snapshot};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Degrees off her heading that are tried for each enemy, the least turn first.
const TURNS: [f32; 11] = [0.0, -20.0, 20.0, -40.0, 40.0, -65.0, 65.0, -100.0, 100.0, -160.0, 160.0];
/// Headings whose worths differ by less than this many hulls are equally good.
const AS_GOOD: f32 = 0.005;
/// The ring advises nothing unless its best heading beats its worst by more than this many hulls.
const LEAST_STAKE: f32 = 0.02;

/// For each enemy whose heading makes a difference, the best heading against ships that hold course.
pub fn advised_headings(
    view: &TeamView<'_>,
    state: &Snapshot,
    cancel: &Cancel,
) -> BTreeMap<ShipId, Heading> {
    let scenario = view.scenario();
    let enemies: Vec<_> = view.enemies().collect();
    let heading = |id, degrees: f32| state.ship(id).motion.heading.turned(degrees);
    // Every enemy makes the same turn in one trial.
    let worths_of_turn = |&degrees: &f32| -> Vec<f32> {
        let mut orders = Orders::default();
        for id in scenario.ship_ids() {
            orders.set_course(id, Course::Hold);
        }
        for &id in &enemies {
            orders.set_course(id, Course::Steer(heading(id, degrees)));
        }
        let trial = Rollout::begin(view.stage, state, &orders, Lookahead::FIGURES)
            .complete(Snapshot::orders_to_resume_fire, cancel);
        enemies.iter().map(|&id| Exchange::of(id, &trial.events, state, scenario).worth()).collect()
    };
    let by_turn: Vec<_> = TURNS.par_iter().map(worths_of_turn).collect();
    let mut advised = BTreeMap::new();
    for (index, &id) in enemies.iter().enumerate() {
        let her_worths: Vec<_> = by_turn.iter().map(|worths| worths[index]).collect();
        if let Some(degrees) = best_turn(&her_worths) {
            advised.insert(id, heading(id, degrees));
        }
    }
    advised
}

/// The least of the best [`TURNS`], given the worth of each. It is `None` if they hardly differ.
fn best_turn(worths: &[f32]) -> Option<f32> {
    let most = worths.iter().copied().fold(f32::MIN, f32::max);
    let least = worths.iter().copied().fold(f32::MAX, f32::min);
    if most - least <= LEAST_STAKE {
        return None;
    }
    let index = worths.iter().position(|&worth| worth > most - AS_GOOD)?;
    Some(TURNS[index])
}
