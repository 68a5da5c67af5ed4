use super::fight::{FightPlan, FightSide, ShipGroup};
use super::staging::Location;
use super::voyages_for_tests::*;
use super::*;
use crate::game::SeaTrial;
use crate::geometry::{Segment, Vec2, angle_between, vec2};
use crate::map::{MapFile, ShipEntry};
use crate::record::load_voyage;
use crate::scenario::{ShipId, TeamId};
use crate::text::Warnings;
use rayon::prelude::*;
use std::path::Path;
use std::sync::Arc;

#[test]
fn every_battle_of_every_sea_opens_with_each_ship_facing_her_goal_and_clear_of_the_ground() {
    let mut stages = Vec::new();
    for voyage in &*VOYAGES {
        let mut full = voyage.clone();
        for name in ["A", "B", "C"] {
            full.fleet.push(Vessel::new(name.to_owned(), "frigate", String::new()));
        }
        for stage in 0..full.route.len() {
            stages.push((full.clone(), stage));
        }
    }
    stages.into_par_iter().for_each(|(voyage, stage)| {
        for (choice, offer) in voyage.route[stage].iter().enumerate() {
            let title = offer.title();
            let game = voyage
                .lay_out(stage, choice, &voyage.sea.fights[&offer.fight], Location::Coast)
                .unwrap_or_else(|error| panic!("{title}: {error}"));
            let scenario = game.scenario();
            let map = &scenario.map;
            assert_eq!(scenario.cautions(), vec![], "{title}");
            assert_eq!(&scenario.teams[0][..], "red", "{title}");
            for ship in map.ships.iter().filter(|ship| ship.under_way) {
                let way =
                    Segment::new(ship.position, ship.position + ship.heading.direction() * 130.0);
                assert_eq!(scenario.land.coast.landfall(way), None, "{} in {title}", ship.id);
                let to_edge = ship.position.min(map.size - ship.position).min_element();
                assert!(to_edge > 100.0, "{} in {title}", ship.id);
                let faces = |goal: Vec2| {
                    angle_between(ship.heading.direction(), goal - ship.position).abs()
                        < 65_f32.to_radians()
                };
                assert!(goals_of(ship, map).into_iter().any(faces), "{} in {title}", ship.id);
            }
            if let Some(way) = way_to_the_enemys_goal(map) {
                assert_eq!(scenario.land.coast.landfall(way), None, "{title}");
            }
        }
    });
}

/// The way of a runner to her ring, or of the middle of a squadron to the ship that it is after.
fn way_to_the_enemys_goal(map: &MapFile) -> Option<Segment> {
    let goal = map.goal.as_ref().filter(|goal| goal.team.as_deref() == Some("blue"))?;
    let named = map.ships.iter().find(|ship| Some(&ship.id) == goal.ship.as_ref())?;
    let squadron = map.ships.iter().filter(|ship| ship.team == "blue" && ship.arrives.is_none());
    let places: Vec<_> = squadron.map(|ship| ship.position).collect();
    let middle = places.iter().sum::<Vec2>() / places.len() as f32;
    Some(Segment::new(named.position, goal.center.unwrap_or(middle)))
}

/// The ring that a ship must reach, or else the places of her enemies.
fn goals_of(ship: &ShipEntry, map: &MapFile) -> Vec<Vec2> {
    if let Some(goal) = &map.goal
        && let Some(ring) = goal.center
        && goal.team.as_ref() == Some(&ship.team)
        && (ship.team == "red" || goal.ship.as_ref() == Some(&ship.id))
    {
        return vec![ring];
    }
    let enemies = map.ships.iter().filter(|other| other.team != ship.team);
    enemies.map(|enemy| enemy.position).collect()
}

#[test]
fn a_route_branches_has_every_kind_of_fight_and_differs_by_seed() {
    let voyage = &VOYAGES[0];
    let other = Voyage::new(Sea::shipped()[0].clone(), &Commission::of_seed(2)).unwrap();
    for (fight, _) in voyage.sea.fights.iter().filter(|(_, plan)| !plan.is_last) {
        assert!(voyage.route.iter().flatten().any(|offer| offer.fight == *fight), "{fight}");
    }
    assert_eq!(
        [0, 1, 2].map(|from| voyage.onward(1, Some(from))),
        [vec![0, 1], vec![0, 1, 2], vec![1, 2]]
    );
    assert_eq!(voyage.onward(8, Some(2)), [0]);
    assert_ne!(voyage.route, other.route);
}

#[test]
fn harm_losses_and_prizes_go_on_to_the_next_battle() {
    let mut voyage = VOYAGES[0].clone();
    let choice = (0..3)
        .find(|&choice| {
            voyage.battle(choice).unwrap().scenario().first_fleet(TeamId(0)).count() == 2
        })
        .unwrap();
    let game = voyage.engage(choice).unwrap();
    let before = voyage.clone();
    voyage.settle(&won(&game, |state| {
        state.ships[0].condition.hull_lost = 0.3;
        state.ships[0].condition.crew_lost = 0.5;
        state.ships[1].condition.hull_lost = 1.0;
        state.ships[2].condition.prize_of = Some(TeamId(0));
    }));
    let names: Vec<_> = voyage.fleet.iter().map(|ship| &*ship.name).collect();
    assert_eq!(names, [&before.fleet[0].name, &game.scenario().ship(ShipId(2)).id]);
    let offer = &before.route[0][choice];
    let bonus = if voyage.fought().any(|(_, end)| end.has_met_aim) { offer.bonus } else { 0 };
    assert_eq!(voyage.purse, before.purse + offer.reward + bonus);
    assert_eq!(voyage.gone[0].name, before.fleet[1].name);
    let next = voyage.battle(voyage.choices()[0]).unwrap();
    assert_eq!(next.scenario().map.ships[0].hull, Some(70.0));
    assert_eq!(next.scenario().map.ships[0].crew, Some(50.0));
    assert_eq!(next.scenario().find_ship(names[1]), Ok(ShipId(1)));
}

#[test]
fn retreat_has_a_price_and_losing_the_last_ship_ends_it() {
    let mut voyage = Voyage { purse: 300, ..VOYAGES[0].clone() };
    let game = voyage.engage(0).unwrap();
    voyage.settle(&game);
    assert_eq!(voyage.purse, 201);
    assert_eq!(voyage.fleet.len(), 2);
    assert_eq!(voyage.stage(), 1);
    assert_eq!(voyage.result(), None);
    go_to_port(&mut voyage);
    assert!(voyage.engage(2).is_err());
    let game = voyage.engage(1).unwrap();
    voyage.settle(&with_state(&game, |state| {
        for ship in &mut state.ships[..2] {
            ship.condition.hull_lost = 1.0;
        }
    }));
    assert_eq!((voyage.result(), voyage.choices()), (Some(false), vec![]));
}

#[test]
fn a_short_purse_buys_part_of_a_repair_and_no_round_of_deals_makes_money() {
    let mut voyage = Voyage { purse: 6, ..VOYAGES[0].clone() };
    voyage.fleet[0].hull = 50;
    voyage.deal(&Deal::Repair(0)).unwrap();
    assert_eq!((voyage.purse, voyage.fleet[0].hull), (0, 75));
    assert!(voyage.deal(&Deal::Buy(voyage.classes_for_sale()[0].clone())).is_err());
    for hull in [1, 50, 100] {
        for class in rich().classes_for_sale() {
            let mut voyage = rich();
            voyage.deal(&Deal::Buy(class)).unwrap();
            voyage.fleet[2].hull = hull;
            let purse_if_sold_unrepaired = -voyage.price(&Deal::Sell(2)) + i64::from(voyage.purse);
            voyage.deal_if_allowed(&Deal::Repair(2));
            voyage.deal(&Deal::Sell(2)).unwrap();
            assert!(
                i64::from(voyage.purse) <= purse_if_sold_unrepaired
                    && purse_if_sold_unrepaired < 2000
            );
        }
    }
}

#[test]
fn a_refit_shows_in_its_trial_and_in_the_battle() {
    let mut voyage = rich();
    let trial = |voyage: &Voyage, refits: &[&str]| {
        let refits = refits.iter().map(|&name| name.to_owned()).collect();
        let design = voyage.design(&Vessel { refits, ..voyage.fleet[0].clone() }).unwrap();
        SeaTrial::of(&design, &Default::default()).unwrap()
    };
    let (plain, fitted) = (trial(&voyage, &[]), trial(&voyage, &["copper", "carronades"]));
    assert!(fitted.path[360].position.x > 1.1 * plain.path[360].position.x);
    assert_eq!((fitted.class.range, fitted.class.guns), (119.0, plain.class.guns));
    for name in voyage.sea.refits.keys() {
        let fitted = trial(&voyage, &[name]);
        let differs = fitted.path != plain.path
            || fitted.class.reload != plain.class.reload
            || fitted.class.range != plain.class.range;
        assert!(differs, "{name}");
    }

    Arc::make_mut(&mut voyage.tables).usual_port.refits = 4;
    let offered = voyage.refits();
    let made = offered.iter().map(|name| voyage.deal(&Deal::Refit(0, name.clone())).is_ok());
    assert_eq!(made.collect::<Vec<_>>(), [true, true, false, false]);
    let game = voyage.battle(0).unwrap();
    let foreseen = trial(&voyage, &[&offered[0], &offered[1]]);
    let class = &*game.scenario().ship(ShipId(0)).class;
    assert_eq!(*foreseen.class, *class);
}

#[test]
fn the_frozen_voyage_opens_whole_and_goes_on() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/voyage-1.json");
    let mut warnings = Warnings::default();
    let voyage = load_voyage(path.as_ref(), &mut warnings).unwrap();
    assert_eq!(voyage.stage(), 2);
    assert_eq!(voyage.route.len(), 9);
    assert_eq!(warnings.into_vec(), vec![]);
    assert!(voyage.battle(voyage.choices()[0]).is_ok());
}

#[test]
fn the_frozen_voyage_of_format_2_opens_whole_and_goes_on() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/voyage-2.json");
    let mut warnings = Warnings::default();
    let mut voyage = load_voyage(&path, &mut warnings).unwrap();
    assert_eq!(warnings.into_vec(), vec![]);
    assert_eq!((voyage.stage(), voyage.step(), voyage.rank), (4, Step::ChoosingOfficer, 1));
    assert!(
        voyage.event.is_some() && voyage.pursuit.is_some() && voyage.serving_officers().count() > 2
    );
    let choice = autoplay::make_ready(&mut voyage);
    assert!(voyage.engage(choice).unwrap().scenario().second_aim.is_some());
}

#[test]
fn a_voyage_of_the_last_release_stages_the_battle_that_it_staged_then() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released-2-in-battle");
    let warnings = &mut Warnings::default();
    let voyage = load_voyage(&folder.join("voyage.json"), warnings).unwrap();
    let record = folder.join("voyage.battle-1.json");
    let then = crate::record::open(&record, &Default::default(), warnings).unwrap();
    let now = voyage.battle(voyage.battles[0].choice).unwrap();
    assert_eq!(now.scenario().rules.classes, then.scenario().rules.classes);
    assert_eq!(now.scenario().rules.battle, then.scenario().rules.battle);
    assert_eq!(now.scenario().first_worths, then.scenario().first_worths);
    assert_eq!(now.computer.as_ref().unwrap().captains, then.computer.unwrap().captains);
    assert!(!now.has_open_captains());
}

#[test]
fn a_voyage_of_the_last_release_goes_on_with_its_own_prices_and_nothing_that_has_come_since() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released-2-voyage/voyage.json");
    let mut voyage = load_voyage(&path, &mut Warnings::default()).unwrap();
    if voyage.under_way().is_some() {
        voyage.battles.pop();
    }
    let choice = voyage.choices()[0];
    assert_eq!(voyage.battle(choice).unwrap().scenario().second_aim, None);
    fight(&mut voyage, choice, |game| won(game, |_| {}));
    assert_eq!((voyage.step(), &voyage.pursuit, voyage.most_ships()), (Step::InPort, &None, 4));
    assert_eq!((voyage.classes_for_sale().len(), voyage.refits().len()), (3, 4));
    voyage.fleet[0] = Vessel { hull: 50, ..Vessel::new("A".to_owned(), "sloop", String::new()) };
    let deals = [Deal::Repair(0), Deal::Sell(0), Deal::Refit(0, "copper".to_owned())];
    assert_eq!(deals.map(|deal| voyage.price(&deal)), [18, -57, 12]);
}

#[test]
fn a_new_voyages_enemy_has_open_orders_and_more_ships_for_the_same_prize_money() {
    let mut even_sea = Sea::shipped()[0].clone();
    even_sea.terms.odds = 1.0;
    let even = Voyage::new(even_sea, &Commission::of_seed(1)).unwrap();
    assert_eq!(even.route, VOYAGES[0].route);
    let [even, uneven] = [&even, &VOYAGES[0]].map(|voyage| {
        let mut voyage = voyage.clone();
        Arc::make_mut(&mut voyage.tables).numbers.most_odds = None;
        voyage.lay_out(4, 0, &FightPlan::fallback(), Location::OpenWater).unwrap()
    });
    let ratio = uneven.scenario().first_worths[1] / even.scenario().first_worths[1];
    assert!((ratio - VOYAGES[0].sea.terms.odds).abs() < 0.3 && ratio > 1.0, "{ratio}");
    assert!(uneven.has_open_captains());
}

#[test]
fn the_frozen_sea_opens_whole() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sea-1.json");
    let sea = crate::record::sea_document(path.as_ref()).unwrap();
    let mut warnings = Warnings::default();
    let voyage = crate::record::new_voyage(&sea, &Commission::default(), &mut warnings).unwrap();
    assert_eq!((voyage.route.len(), warnings.into_vec()), (2, vec![]));
    assert!(voyage.check_battles().is_ok());
}

#[test]
fn a_number_of_a_sea_that_is_out_of_range_is_reported_where_it_is_written() {
    let mut sea = (*VOYAGES[0].sea).clone();
    sea.terms.dangers[1].reward = -1.0;
    sea.terms.dangers[2].enemy = 9.0;
    sea.terms.difficulties[0].enemy = 0.0;
    let far_off = r#"{
        "groups": [{"at": [300, 0], "share": 1}],
        "forts": [{"at": [100, 0]}, {"at": [5000, 0]}],
        "goal": {"kind": "hold", "side": "ours", "at": [5000, 0]}
    }"#;
    sea.fights.insert("Far".to_owned(), serde_json::from_str(far_off).unwrap());
    let problems = sea.check().unwrap_err().into_problems();
    let paths: Vec<_> = problems.iter().map(|problem| problem.path.join("/")).collect();
    let expected = [
        "fights/Far/forts/1/at",
        "fights/Far/goal/at",
        "terms/dangers/1/reward",
        "terms/dangers/2/enemy",
        "terms/difficulties/0/enemy",
    ];
    assert_eq!(paths, expected);
}

#[test]
fn the_shipped_seas_give_no_warnings_and_keep_the_best_known_town_of_each_name() {
    for voyage in &*VOYAGES {
        assert_eq!(voyage.sea_warnings(), Ok(()));
        let names = voyage.sea.stages.iter().flatten();
        for (offer, name) in voyage.route.iter().flatten().zip(names) {
            assert_eq!(offer.at, crate::import::atlas::find_town(name).unwrap().at, "{name}");
        }
    }
}

#[test]
fn a_saved_voyage_is_not_stranded_by_a_fight_that_is_broken_or_too_large() {
    let changed = |change: &dyn Fn(&mut FightPlan)| {
        let mut voyage = VOYAGES[0].clone();
        change(&mut Arc::make_mut(&mut voyage.sea).fights[&voyage.route[0][0].fight]);
        let game = voyage.engage(0).unwrap();
        let is_as_planned = game.scenario().map.description != FightPlan::fallback().briefing;
        (game, is_as_planned)
    };
    let survive = r#"{"kind": "survive", "side": "ours"}"#;
    let (_, is_as_planned) = changed(&|fight| fight.goal = serde_json::from_str(survive).ok());
    assert!(!is_as_planned);

    let far_off = |x, y| ShipGroup { at: vec2(x, y), share: 0.3, ..Default::default() };
    let all_round = [(-2000.0, 0.0), (2000.0, 0.0), (0.0, -2000.0), (0.0, 2000.0)];
    let (game, is_as_planned) = changed(&|fight| {
        fight.goal = None;
        fight.groups = all_round.map(|(x, y)| far_off(x, y)).into();
    });
    assert!(is_as_planned && game.scenario().map.islands.is_empty());
}

#[test]
fn a_fight_that_fails_for_only_one_size_of_fleet_is_found() {
    let mut voyage = VOYAGES[0].clone();
    let last = Arc::make_mut(&mut voyage.sea).fights.values_mut().find(|fight| fight.is_last);
    // A fleet of an odd number has a ship just there.
    let class = Some("gunboat".to_owned());
    let ally = ShipGroup { side: FightSide::Ours, class, ..Default::default() };
    last.unwrap().groups.push(ally);
    let error = voyage.check_battles().unwrap_err().to_string();
    assert!(error.starts_with("with a fleet of 1: the fight"), "{error}");
}
