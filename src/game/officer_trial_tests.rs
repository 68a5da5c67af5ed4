//! Every officer's trial, in every class that a player can have.

use super::{Game, officer_trial};
use crate::rules::{Design, Effects, Officer, Refit};
use crate::scenes::{FIRST, play, shipped};
use crate::sim::Event;

const CLASSES: [&str; 5] = ["gunboat", "sloop", "brig", "ketch", "frigate"];

fn design_with(officer: &str, class: &str) -> Design {
    let game = shipped("narrows");
    let class = game.scenario().classes.find(class).unwrap();
    let design = Design::new(class, &[], Refit::shipped()).unwrap();
    design.with_officers(&[officer.to_owned()], Officer::shipped()).unwrap()
}

/// Plays the two turns that the trial's first forecast shows.
fn first_forecast(officer: &str, design: &Design) -> (Game, Vec<Event>) {
    let mut game = officer_trial(officer, design).unwrap();
    let mut events = game.play_against_computer(game.opening_plan()).events;
    if !game.is_over() {
        events.extend(play(&mut game, Default::default(), 1).remove(0).events);
    }
    (game, events)
}

/// The ship without the officer keeps the kegs and anchors that she brings.
#[test]
fn each_trial_opens_on_a_forecast_that_its_officer_changes() {
    for officer in Officer::shipped().keys() {
        for class in CLASSES {
            let mut design = design_with(officer, class);
            let (with, events) = first_forecast(officer, &design);
            design.class.effects = Some(Effects::default());
            let (without, plain_events) = first_forecast(officer, &design);
            let case = format!("{officer} in a {class}");
            assert!(!with.scenario().map.description.is_empty(), "{case} has no scene");
            assert!(with.snapshot().ship(FIRST).is_fighting(), "{case}");
            assert_ne!(events, plain_events, "{case}");
            assert_ne!(with.snapshot().ships, without.snapshot().ships, "{case}");
        }
    }
}
