//! Gaining, posting and losing officers.

use super::voyages_for_tests::*;
use super::{Deal, Step};
use crate::scenario::ShipId;
use std::sync::Arc;

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

#[test]
fn a_win_offers_three_strangers_and_the_one_chosen_changes_her_ships_rules() {
    let mut voyage = rich();
    fight(&mut voyage, 0, |game| won(game, |_| {}));
    let offered = voyage.officers.offered.clone();
    assert_eq!((voyage.step(), offered.len()), (Step::ChoosingOfficer, 3));
    assert!(voyage.engage(0).is_err() && voyage.deal(&Deal::Lead(1)).is_err());
    assert!(voyage.choose_officer("Cook", Some(0)).is_err());
    voyage.choose_officer(&offered[2], Some(1)).unwrap();
    assert!(voyage.choose_officer(&offered[0], Some(0)).is_err());

    let game = plain_battle(&voyage, 0);
    let effects = |ship| game.scenario().ship(ShipId(ship)).class.effects;
    assert_eq!(effects(0), Default::default());
    assert_eq!(effects(1), voyage.tables.officers[&offered[2]].effects);

    go_to_port(&mut voyage);
    while voyage.result().is_none() {
        fight(&mut voyage, 0, |game| won(game, |_| {}));
        assert!(!voyage.officers.offered.contains(&offered[2]));
        go_to_port(&mut voyage);
    }
}

#[test]
fn officers_move_in_port_and_outlast_the_sale_of_their_ship() {
    let mut voyage = rich();
    voyage.fleet[0].officers = names(&["Hammer", "Skimmer"]);
    voyage.fleet[1].officers = names(&["Harpooner"]);
    assert!(voyage.deal(&Deal::Post("Harpooner".into(), Some(0))).is_err());
    assert!(voyage.deal(&Deal::Post("Ironstem".into(), Some(1))).is_err());
    voyage.deal(&Deal::Swap("Harpooner".into(), "Hammer".into())).unwrap();
    voyage.deal(&Deal::Post("Skimmer".into(), Some(1))).unwrap();
    assert_eq!(voyage.fleet[0].officers, ["Harpooner"]);
    assert_eq!(voyage.berth_for("Prizemaster"), Some(0));
    voyage.deal(&Deal::Sell(1)).unwrap();
    assert_eq!(voyage.officers.waiting, ["Hammer", "Skimmer"]);
}

#[test]
fn an_officer_lost_in_a_defeat_is_a_prisoner_until_the_next_win() {
    let mut voyage = rich();
    voyage.fleet[0].officers = names(&["Hammer"]);
    let mut victor = voyage.clone();
    fight(&mut victor, 0, |game| won(game, |state| state.ships[0].condition.hull_lost = 1.0));
    assert_eq!(victor.officers.waiting, ["Hammer"]);

    fight(&mut voyage, 0, |game| {
        with_state(game, |state| state.ships[0].condition.hull_lost = 1.0)
    });
    assert_eq!((voyage.our_officers().count(), voyage.step()), (0, Step::AnsweringEvent));
    assert!(voyage.open_event().unwrap().1.after_defeat);
    go_to_port(&mut voyage);
    sail_on(&mut voyage, 0);
    assert_eq!(
        (&voyage.fleet[0].officers, voyage.officers.prisoners.len()),
        (&names(&["Hammer"]), 0)
    );
}

#[test]
fn an_officer_who_is_hired_is_paid_for_and_is_not_replaced() {
    let mut voyage = rich();
    Arc::make_mut(&mut voyage.tables).usual_port.officers = 2;
    let for_hire = voyage.officers_for_hire();
    voyage.deal(&Deal::Hire(for_hire[0].clone())).unwrap();
    assert_eq!(voyage.purse, rich().purse - voyage.tables.numbers.officer_price);
    assert_eq!(voyage.fleet[0].officers, for_hire[..1]);
    assert_eq!(voyage.officers_for_hire(), for_hire[1..]);
}

#[test]
fn nobody_is_offered_twice_while_there_are_others() {
    let mut voyage = rich();
    let mut offered = std::collections::BTreeSet::new();
    for _ in 0..6 {
        fight(&mut voyage, 0, |game| won(game, |_| {}));
        offered.extend(voyage.officers.offered.clone());
        voyage.choose_officer(&voyage.officers.offered[0].clone(), None).unwrap();
        go_to_port(&mut voyage);
    }
    assert_eq!(offered.len(), 18);
}

#[test]
fn prisoners_are_promised_their_freedom_only_while_the_voyage_goes_on() {
    for (ships_lost, is_promised) in [(1, true), (2, false)] {
        let mut voyage = rich();
        voyage.fleet[0].officers = names(&["Hammer"]);
        fight(&mut voyage, 0, |game| {
            with_state(game, |state| {
                for ship in &mut state.ships[..ships_lost] {
                    ship.condition.hull_lost = 1.0;
                }
            })
        });
        let news = voyage.fought().last().unwrap().1.news.join(" ");
        assert!(news.contains("The enemy has her Hammer."), "{news}");
        assert_eq!(news.contains("A win will free"), is_promised, "{news}");
    }
}
