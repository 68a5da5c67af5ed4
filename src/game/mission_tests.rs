//! Every shipped lesson and mission, against open orders: it can be won with three stars, and not by
//! ignoring its point.

use super::history::Game;
use super::progress::Stars;
use crate::ai::ComputerPlayers;
use crate::import::missions_in;
use crate::rules::Sail;
use crate::scenario::TeamId;
use crate::scenes::{FIRST, order, shipped, winning_orders};
use crate::sim::{Course, Order, Orders};
use rayon::prelude::*;

/// Each lesson, and keys or ships of its winning orders that it cannot be won without.
const TAUGHT: [(&str, &[&str]); 15] = [
    ("casting-off", &["sail_to"]),
    ("broadside", &["sail_to"]),
    ("beating-up", &["via"]),
    ("her-next-move", &["sail_to"]),
    ("pilotage", &["via"]),
    ("in-company", &["skua", "petrel"]),
    ("the-ring", &["steer"]),
    ("marked-ship", &["target"]),
    ("chain-shot", &["load"]),
    ("boarders", &["load"]),
    ("boarders", &["grapple"]),
    ("full-sail", &["sail"]),
    ("battle-sail", &["sail"]),
    ("club-haul", &["anchor"]),
    ("over-the-hill", &["mortar"]),
];

fn lessons_and_missions() -> Vec<&'static str> {
    missions_in("lessons/").chain(missions_in("missions/")).map(|(name, _)| name).collect()
}

/// Plays to the end against the mission's own opponent, as the window does. The last orders stand.
fn stars(name: &str, turns: Vec<Orders>, seed: u64) -> Option<Stars> {
    let game = shipped(name);
    let computer = ComputerPlayers { seed, ..game.usual_computer().opened() };
    let mut game = Game { computer: Some(computer), ..game };
    let mut turns = turns.into_iter();
    while !game.is_over() {
        game.play_against_computer(turns.next().unwrap_or_default());
    }
    game.stars()
}

/// Sends every ship of the player's to the goal's ring, or else at the ship that it is about.
fn straight_for_the_goal(name: &str, sail: Sail) -> Option<Orders> {
    let game = shipped(name);
    let scenario = game.scenario();
    let quarry = scenario.goal?.quarry().map(|quarry| scenario.start(quarry).position);
    let place = scenario.zone().map(|zone| zone.centre).or(quarry)?;
    let mut orders = Orders::default();
    for ship in scenario.first_fleet(TeamId(0)) {
        orders.set_course(ship, Course::sail_to(place));
        orders.give(ship, Order::Sail(sail));
    }
    Some(orders)
}

#[test]
fn each_is_won_with_three_stars_by_its_stored_orders() {
    lessons_and_missions().into_par_iter().for_each(|name| {
        assert_eq!(shipped(name).scenario().map.mission.as_ref().unwrap().id, name);
        let earned = stars(name, winning_orders(name, &[]), 0);
        assert_eq!(earned, Some(Stars(3)), "run scripts/missions {name}");
    });
}

#[test]
fn each_lesson_is_lost_without_the_order_that_it_teaches() {
    for (name, _) in missions_in("lessons/") {
        assert!(TAUGHT.iter().any(|(lesson, _)| *lesson == name), "{name} teaches nothing");
    }
    TAUGHT.into_par_iter().for_each(|(name, taught)| {
        let earned = stars(name, winning_orders(name, taught), 0);
        assert_eq!(earned, Some(Stars(0)), "{name} without {taught:?}");
    });
}

#[test]
fn none_but_the_first_lesson_is_won_by_sailing_straight_for_the_goal() {
    lessons_and_missions().into_par_iter().for_each(|name| {
        if let Some(orders) = straight_for_the_goal(name, Sail::Plain) {
            let is_won = stars(name, vec![orders], 0) > Some(Stars(0));
            assert_eq!(is_won, name == "casting-off", "{name}");
        }
    });
}

#[test]
fn no_lesson_on_another_order_is_won_by_crowding_on_sail() {
    for (name, _) in missions_in("lessons/") {
        let orders = straight_for_the_goal(name, Sail::Full).unwrap();
        let is_won = stars(name, vec![orders], 0) > Some(Stars(0));
        assert_eq!(is_won, ["casting-off", "full-sail"].contains(&name), "{name}");
    }
}

#[test]
fn her_next_move_is_lost_by_waiting_for_her_bow_to_turn() {
    let mut late = vec![Orders::default(); 2];
    late.extend(winning_orders("her-next-move", &[]));
    assert_eq!(stars("her-next-move", late, 0), Some(Stars(0)));
}

#[test]
fn the_ring_is_lost_by_steering_for_the_bumboat() {
    for degrees in [140.0, 180.0, 220.0, 260.0] {
        let orders = order(FIRST, Course::Steer(degrees.into()));
        assert_eq!(stars("the-ring", vec![orders], 0), Some(Stars(0)), "{degrees}");
    }
}

#[test]
fn none_is_won_by_doing_nothing() {
    lessons_and_missions().into_par_iter().for_each(|name| {
        // A steady opponent leaves nothing to chance.
        let seeds = if shipped(name).usual_computer().captains.is_empty() { 1 } else { 10 };
        for seed in 0..seeds {
            assert_eq!(stars(name, Vec::new(), seed), Some(Stars(0)), "{name}, seed {seed}");
        }
    });
}
