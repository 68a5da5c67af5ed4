//! What a route holds, and what follows from choosing a way along it.

use super::events::{Answer, Handicap, Part};
use super::voyages_for_tests::*;
use super::*;
use crate::game::Game;
use crate::map::AimKind;
use crate::scenario::{ShipId, TeamId};
use std::collections::BTreeSet;
use std::mem::discriminant;

fn ship_of(captain: &str, game: &Game) -> Option<usize> {
    let ships = &game.scenario().map.ships;
    ships.iter().position(|ship| ship.captain.as_ref().is_some_and(|it| it.name == captain))
}

fn lead(voyage: &Voyage) -> u8 {
    voyage.pursuit.as_ref().unwrap().lead
}

/// A voyage whose towns are all the usual port, so that none hides the fleet.
fn without_coves() -> Voyage {
    let mut voyage = rich();
    for offer in voyage.route.iter_mut().flatten() {
        offer.port = None;
    }
    voyage
}

#[test]
fn a_graver_danger_pays_more_a_stages_ports_differ_and_so_do_flagships() {
    let mut flagships = BTreeSet::new();
    for seed in 0..12 {
        let voyage = begun(&Commission::of_seed(seed));
        voyage.check().unwrap();
        for offers in &voyage.route[..voyage.route.len() - 1] {
            let mut offers = offers.clone();
            offers.sort_by_key(|offer| offer.danger);
            assert!(offers.is_sorted_by(|a, b| a.reward < b.reward && a.bonus < b.bonus));
            assert_eq!(offers.iter().flat_map(|it| &it.port).collect::<BTreeSet<_>>().len(), 3);
            let has_merchantman = |offer: &&BattleOffer| {
                let groups = &voyage.sea.fights[&offer.fight].groups;
                groups.iter().any(|group| group.class.as_deref() == Some("merchantman"))
            };
            assert!(offers.iter().filter(has_merchantman).count() <= 1, "{offers:?}");
        }
        flagships.insert(voyage.flagship().unwrap().1.officers.clone());
    }
    assert!(flagships.len() >= 4, "{flagships:?}");
}

#[test]
fn the_safe_way_lets_the_pursuer_catch_up_and_beating_her_is_a_deed() {
    let [mut bold, mut wary] = [without_coves(), without_coves()];
    let pursuer = wary.pursuit.clone().unwrap().captain;
    let [grave, slight] = [2, 0].map(|danger| choice_of(&bold, danger));
    sail_on(&mut bold, grave);
    sail_on(&mut wary, slight);
    assert_eq!([lead(&bold), lead(&wary)], [4, 2]);
    let slight = choice_of(&wary, 0);
    assert_eq!(ship_of(&pursuer, &plain_battle(&bold, slight)), None);
    let game = plain_battle(&wary, slight);
    let her = ship_of(&pursuer, &game).unwrap();
    assert!(game.snapshot().ships[her].to_come);
    assert_eq!([bold.danger(1, slight), wary.danger(1, slight)], [0, 1]);

    let mut fled = wary.clone();
    sail_on(&mut fled, slight);
    assert_eq!((lead(&fled), &fled.pursuit.as_ref().unwrap().captain), (4, &pursuer));
    fight(&mut wary, slight, |game| won(game, |state| state.ships[her].condition.hull_lost = 1.0));
    assert!(lead(&wary) == 6 && wary.pursuit.as_ref().unwrap().captain != pursuer);
    assert!(wary.deeds.contains(&Deed::PursuerBeaten) && fled.deeds.is_empty());
}

#[test]
fn a_named_captain_pays_and_gives_up_her_officer_if_taken_and_comes_back_if_not() {
    let mut voyage = without_coves();
    voyage.pursuit = None;
    sail_on(&mut voyage, 0);
    let choice = voyage.route[1].iter().position(|offer| offer.captain.is_some()).unwrap();
    let offer = voyage.route[1][choice].clone();
    let captain = offer.captain.unwrap();
    let officer = voyage.tables.captains[&captain].officer.clone();
    let game = plain_battle(&voyage, choice);
    let her = ship_of(&captain, &game).unwrap();
    assert_eq!(
        game.scenario().ship(ShipId(her)).class.effects,
        voyage.tables.officers[&officer].effects
    );
    assert_eq!(game.scenario().map.second_aim.as_ref().unwrap().kind, AimKind::Wreck);

    let mut taken = voyage.clone();
    fight(&mut taken, choice, |game| {
        won(game, |state| state.ships[her].condition.prize_of = Some(TeamId(0)))
    });
    assert_eq!(taken.purse, voyage.purse + offer.reward + offer.bonus);
    assert_eq!((&taken.officers.offered[0], taken.escaped.len()), (&officer, 0));
    assert!(taken.fleet[2].officers.is_empty());
    assert_eq!(taken.captains_beaten, std::slice::from_ref(&captain));
    taken.check().unwrap();

    sail_on(&mut voyage, choice);
    assert_eq!(ship_of(&captain, &plain_battle(&voyage, 0)), None);
    sail_on(&mut voyage, 0);
    for choice in 0..3 {
        assert!(ship_of(&captain, &plain_battle(&voyage, choice)).is_some());
    }
}

#[test]
fn every_event_is_a_trade_whose_every_answer_can_be_given() {
    let mut voyage = rich();
    voyage.fleet[0].officers.push("Hammer".to_owned());
    sail_on(&mut voyage, 0);
    let events = &voyage.tables.events;
    assert!(events.values().filter(|event| !event.after_defeat).count() >= 20);
    // One answer is never worse than another if it has every kind of gain that the other has, and no cost.
    let is_never_worse = |one: &Answer, other: &Answer| {
        let has = |term: &Term| one.terms.iter().any(|own| discriminant(own) == discriminant(term));
        one.terms.iter().all(Term::is_gain)
            && other.terms.iter().filter(|it| it.is_gain()).all(has)
            && other.terms.iter().all(Term::is_gain)
    };
    for (title, event) in events {
        assert!(event.answers.len() > 1, "{title}");
        for (index, answer) in event.answers.iter().enumerate() {
            let mut others = event.answers.iter().filter(|&other| other != answer);
            assert!(
                !others.any(|other| is_never_worse(other, answer)),
                "{title}: {}",
                answer.words
            );
            let mut after = Voyage { event: Some(title.clone()), ..voyage.clone() };
            after.answer(index).unwrap();
            after.check().unwrap();
            assert_eq!(after.step(), Step::InPort);
            after.past_events.clear();
            assert_eq!(after == voyage, answer.terms.is_empty(), "{title}: {}", answer.words);
        }
    }
}

#[test]
fn a_handicap_weighs_on_one_battle_and_the_flagships_lasts_until_she_is_met() {
    let mut voyage = rich();
    let plain = plain_battle(&voyage, 0);
    voyage.handicaps = vec![
        Handicap::Ours(Part::Rigging, 40),
        Handicap::Theirs(Part::Crew, 50),
        Handicap::Enemy(50),
        Handicap::Flagship(20),
    ];
    let game = plain_battle(&voyage, 0);
    let ships = &game.scenario().map.ships;
    assert_eq!(
        [ships[0].rigging, ships[0].crew, ships[2].rigging, ships[2].crew],
        [Some(60.0), None, None, Some(50.0)]
    );
    assert!(game.scenario().first_worths[1] > 1.2 * plain.scenario().first_worths[1]);
    while voyage.stage() + 1 < voyage.route.len() {
        sail_on(&mut voyage, 0);
    }
    assert_eq!(voyage.handicaps, [Handicap::Flagship(20)]);
    let last = voyage.battle(0).unwrap();
    let flagship = last.scenario().map.ships.iter().find(|ship| ship.id == voyage.sea.flagship);
    assert_eq!(flagship.unwrap().hull, Some(80.0));
}

#[test]
fn every_starting_fleet_sets_out_and_each_rank_adds_one_hardship() {
    let mut deeds = BTreeSet::new();
    for (name, fleet) in StartingFleet::shipped() {
        let voyage = begun(&Commission { fleet: Some(name.clone()), ..Commission::of_seed(1) });
        voyage.check().unwrap();
        assert!(!voyage.is_overfull() && voyage.serving_officers().count() > 0, "{name}");
        assert!(voyage.fleet.iter().all(|ship| ship.officers.len() <= fleet.berths), "{name}");
        assert!(deeds.insert(fleet.earned_by), "{name}");
    }
    let numbers = |rank| {
        let voyage = begun(&Commission { rank, ..Commission::of_seed(1) });
        serde_json::to_value(&voyage.tables.numbers).unwrap().as_object().unwrap().clone()
    };
    for rank in 1..Rank::ladder().len() {
        let below = numbers(rank - 1);
        assert_eq!(numbers(rank).iter().filter(|&(key, value)| below[key] != *value).count(), 1);
    }
    let too_high = Commission { rank: Rank::ladder().len(), ..Commission::default() };
    assert!(Voyage::new((*VOYAGES[0].sea).clone(), &too_high).is_err());
}

#[test]
fn at_the_top_rank_alone_one_defeat_ends_the_voyage() {
    let top = Rank::ladder().len() - 1;
    for (rank, result) in [(top - 1, None), (top, Some(false))] {
        let mut voyage = begun(&Commission { rank, ..Commission::of_seed(1) });
        sail_on(&mut voyage, 0);
        assert_eq!((voyage.result(), voyage.may_retreat()), (None, result.is_none()));
        fight(&mut voyage, 0, Game::clone);
        assert_eq!(voyage.result(), result);
    }
}

#[test]
fn a_fleet_that_has_shrunk_meets_a_smaller_enemy_and_running_away_earns_no_help() {
    let mut voyage = Voyage { purse: 0, pursuit: None, ..without_coves() };
    for _ in 0..5 {
        fight(&mut voyage, 0, Game::clone);
        assert_eq!((voyage.step(), voyage.escaped.len()), (Step::InPort, 0));
    }
    let enemy =
        |voyage: &Voyage| plain_battle(voyage, choice_of(voyage, 1)).scenario().first_worths[1];
    let before = enemy(&voyage);
    assert!(before < 11.0 && voyage.is_taken_lightly(), "{before}");

    // New ships make no difference until they have been seen in battle.
    voyage.fleet =
        ["A", "B", "C"].map(|name| Vessel::new(name.into(), "frigate", String::new())).into();
    assert_eq!(enemy(&voyage), before);
    fight(&mut voyage, 0, Game::clone);
    assert!(enemy(&voyage) > 18.0 && !voyage.is_taken_lightly(), "{}", enemy(&voyage));
}

#[test]
fn a_graver_danger_has_the_stronger_enemy_even_at_the_last_stages_of_the_top_rank() {
    let top = Rank::ladder().len() - 1;
    let mut voyage = begun(&Commission { rank: top, ..Commission::of_seed(1) });
    voyage.pursuit = None;
    for offer in voyage.route.iter_mut().flatten() {
        offer.captain = None;
    }
    voyage.fleet =
        ["A", "B", "C"].map(|name| Vessel::new(name.into(), "two-decker", String::new())).into();
    while voyage.stage() + 2 < voyage.route.len() {
        sail_on(&mut voyage, 0);
    }
    let [slight, real, grave] = [0, 1, 2]
        .map(|danger| plain_battle(&voyage, choice_of(&voyage, danger)).scenario().first_worths[1]);
    assert!(1.1 * slight < real && 1.1 * real < grave, "{slight}, {real}, {grave}");
}

#[test]
fn a_ships_name_is_not_met_again_while_there_are_others() {
    let mut voyage = without_coves();
    let mut names = Vec::new();
    for _ in 0..3 {
        let game = plain_battle(&voyage, 0);
        names.extend(game.scenario().map.ships[2..].iter().map(|ship| ship.id.clone()));
        sail_on(&mut voyage, 0);
    }
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len(), "{names:?}");
}

#[test]
fn the_first_surrender_of_a_voyage_is_said_to_give_no_prize() {
    let mut voyage = without_coves();
    let told = [false, true, true].map(|strikes| {
        fight(&mut voyage, 0, |game| won(game, |state| state.ships[2].struck = strikes));
        go_to_port(&mut voyage);
        voyage.fought().last().unwrap().1.news.iter().any(|line| line.contains("surrenders"))
    });
    assert_eq!((told, voyage.fleet.len()), ([false, true, false], 2));
}

#[test]
fn a_save_with_an_unknown_heavy_class_or_a_strength_below_nothing_is_refused() {
    let mut voyage = without_coves();
    let weak = Voyage { known_strength: Some(-1.0), ..voyage.clone() };
    assert!(weak.check().unwrap_err().to_string().contains("known_strength"));
    std::sync::Arc::make_mut(&mut voyage.tables).numbers.heavy_class = Some("two-deker".to_owned());
    assert!(voyage.check().unwrap_err().to_string().contains("two-deker"));
}
