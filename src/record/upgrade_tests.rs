//! Records outlast the release that wrote them.

use super::decode::decode;
use super::seal::{self, SealKeys};
use crate::game::Game;
use crate::scenario::Thing;
use crate::scenes::*;
use crate::sim::{self, EventKind, OrderKind, Orders, SnapshotHash, Tick};
use crate::text::json::{Document, Format, Migration, Node};
use crate::text::{Result, Source, Warnings};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

/// These were written by the first release. A change that stops one from opening needs a migration.
const FROZEN: [&str; 5] = [
    include_str!("../../tests/fixtures/record-1.json"),
    include_str!("../../tests/fixtures/released-1-crowd.json"),
    include_str!("../../tests/fixtures/released-1-powder-trail.json"),
    include_str!("../../tests/fixtures/released-1-the-boom.json"),
    include_str!("../../tests/fixtures/released-1-the-narrows.json"),
];

fn opened(text: &str) -> Game {
    load(text, &mut Warnings::default()).unwrap_or_else(|error| panic!("{error}"))
}

fn saved(game: &Game) -> String {
    String::from_utf8(game.to_bytes().unwrap()).unwrap()
}

fn hashes(game: &Game) -> Vec<Value> {
    game.turns.iter().map(|turn| json!(turn.end.hash)).collect()
}

fn stored_hashes(record: &Value) -> Vec<Value> {
    record["turns"].as_array().unwrap().iter().map(|turn| turn["hash"].clone()).collect()
}

/// Calls `change` on every value, innermost first.
fn visit(value: &mut Value, change: &impl Fn(&mut Value)) {
    match value {
        Value::Array(items) => {
            for item in items {
                visit(item, change);
            }
        }
        Value::Object(entries) => {
            for item in entries.values_mut() {
                visit(item, change);
            }
        }
        _ => {}
    }
    change(value);
}

/// The frozen records hold their own maps, numbers and orders, so only the rules can change this.
#[test]
fn the_rules_have_one_golden_hash_for_each_version_of_the_simulation() {
    // Never edit the entry of a released version. Raise `sim::VERSION`, and add one.
    const GOLDEN: [&str; sim::VERSION as usize] =
        ["994012f976dd0bf5", "b242ca7ec1a830b9", "11ca281838659ea2"];
    let mut story = String::new();
    // From version 3, a record with a capture is played too.
    let prize = include_str!("../../tests/fixtures/released-2-prize.json");
    for record in FROZEN.into_iter().chain([prize]).map(opened) {
        let mut game = record.restarted();
        for turn in &record.turns {
            let log = game.advance(turn.orders.clone());
            story += &format!("{} {} ", log.end.hash(), log.events.len());
        }
    }
    let hash = format!("{:016x}", xxh3_64(story.as_bytes()));
    assert_eq!(GOLDEN.iter().position(|golden| *golden == hash), Some(GOLDEN.len() - 1), "{hash}");
}

#[test]
fn a_frozen_record_replays_to_its_stored_ends_and_goes_on() {
    for text in FROZEN {
        let mut game = opened(text);
        let stored = serde_json::from_str(text).unwrap();
        for (index, turn) in game.turns.iter().enumerate() {
            assert_eq!(game.replay(index).end, turn.end.snapshot);
        }
        game.advance(Orders::default());
        let again = hashes(&opened(&saved(&game)));
        assert_eq!(again.split_last().unwrap().1, stored_hashes(&stored));
    }
}

/// `scripts/pack` and `scripts/cross` check other builds with this record.
#[test]
fn the_frozen_record_of_this_simulation_plays_again_to_the_bit() {
    let game = opened(include_str!("../../tests/fixtures/record-1-simulation-3.json"));
    assert!(game.other_simulation().is_none() && game.snapshot().shots_fired > 0);
    for index in 0..game.turns.len() {
        game.verify(index).unwrap();
    }
}

#[test]
fn a_frozen_record_of_every_new_order_opens_whole_and_goes_on() {
    let text = include_str!("../../tests/fixtures/record-1-simulation-2.json");
    let mut warnings = Warnings::default();
    let mut game = load(text, &mut warnings).unwrap();
    let [notice] = &warnings.into_vec()[..] else { panic!("every key is known") };
    assert!(notice.cause().starts_with("recorded with simulation version 2"));
    assert_eq!(hashes(&game), stored_hashes(&serde_json::from_str(text).unwrap()));
    let scenario = game.scenario();
    let new_orders = scenario.ship_ids().map(|id| {
        game.turns[0].orders.of(id).iter().filter(|order| order.kind() > OrderKind::Keg).count()
    });
    assert_eq!(new_orders.collect::<Vec<_>>(), [2, 4, 1, 1]);
    game.advance(Orders::default());
    assert_eq!(opened(&saved(&game)).turns_played(), 5);
}

#[test]
fn a_frozen_snapshot_is_judged_as_plain_json_however_it_has_been_respelled() {
    for text in FROZEN {
        let mut record: Value = serde_json::from_str(text).unwrap();
        record.sort_all_objects();
        visit(&mut record, &|value| {
            if let Some(whole) = value.as_f64().filter(|real| real.fract() == 0.0 && *real > 0.0) {
                *value = json!(whole as u64);
            }
        });
        let (sorted, unsorted) = (opened(&record.to_string()), opened(text));
        assert!(
            (0..sorted.turns_played()).all(|turn| sorted.replay(turn) == unsorted.replay(turn))
        );
        for turn in record["turns"].as_array_mut().unwrap() {
            let is_sound =
                |turn: &Value| seal::is_sound(Node::root(&format!("{turn:#}")), SealKeys::TURN);
            assert!(is_sound(turn), "{turn}");
            turn["snapshot"]["ships"][0]["motion"]["spin"] = json!(0.123);
            assert!(!is_sound(turn));
        }
    }
}

/// A release before this one, whose rules lacked `strike_after`, and whose snapshots lacked `spin`
/// and called their ships `vessels`.
fn earlier_record() -> Value {
    let mut record: Value = serde_json::from_str(&saved(&opened(FROZEN[0]))).unwrap();
    record["format"] = json!(1);
    record["rules"]["battle"].as_object_mut().unwrap().remove("strike_after").unwrap();
    record["rules"]["classes"]["sloop"]["speed"] = json!(5);
    respell_as_earlier(&mut record, SealKeys::START);
    for turn in record["turns"].as_array_mut().unwrap() {
        respell_as_earlier(turn, SealKeys::TURN);
    }
    record
}

fn respell_as_earlier(entry: &mut Value, keys: SealKeys) {
    let snapshot = &mut entry[keys.snapshot];
    visit(snapshot, &|value| {
        if let Some(object) = value.as_object_mut() {
            object.shift_remove("spin");
        }
    });
    snapshot["vessels"] = snapshot.as_object_mut().unwrap().shift_remove("ships").unwrap();
    let text = snapshot.to_string();
    let hash = SnapshotHash(xxh3_64(text.as_bytes()));
    entry[keys.hash] = json!(hash);
    entry[keys.checksum] = json!(seal::checksum(&text, hash));
}

fn open_earlier(record: &Value) -> Result<Game> {
    const WITH_MIGRATIONS: Format = Format {
        noun: "record",
        migrations: &[
            Migration {
                at: &["rules", "battle"],
                apply: |battle| battle["strike_after"] = json!(7),
                raises_version: true,
            },
            Migration {
                at: &[],
                raises_version: true,
                apply: |record| {
                    visit(record, &|value| {
                        if let Some(ships) =
                            value.as_object_mut().and_then(|keys| keys.shift_remove("vessels"))
                        {
                            value["ships"] = ships;
                        } else if value.get("motion").is_some_and(Value::is_object) {
                            value["motion"]["spin"] = json!(0);
                        }
                    });
                },
            },
        ],
    };
    let document = Document::parse(Source::new("old.json", format!("{record:#}")))?;
    decode(&document, &WITH_MIGRATIONS, &mut Warnings::default())
}

#[test]
fn a_record_survives_a_new_rule_a_new_snapshot_field_and_a_new_name() {
    let record = earlier_record();
    assert!(
        load(&record.to_string(), &mut Warnings::default()).is_err(),
        "it needs its migrations"
    );
    let mut game = open_earlier(&record).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(game.scenario().rules.battle.strike_after, 7);
    assert_eq!(game.scenario().classes.get("sloop").unwrap().speed, 5.0);
    assert_ne!(game.latest().hash, game.snapshot().hash());

    game.advance(Orders::default());
    let text = saved(&game);
    assert_eq!(hashes(&opened(&text))[..9], stored_hashes(&record));
    for pointer in ["/turns/3/hash", "/turns/3/snapshot/ships/0/motion/heading_deg"] {
        let mut changed: Value = serde_json::from_str(&text).unwrap();
        *changed.pointer_mut(pointer).unwrap() = json!("12");
        let error = load(&changed.to_string(), &mut Warnings::default()).err().unwrap();
        assert!(error.to_string().contains("damaged: turn 4 differs"), "{error}");
    }
}

#[test]
fn damage_to_an_earlier_record_is_still_found_and_placed_in_the_file_as_it_was() {
    let mut record = earlier_record();
    record["turns"][2]["snapshot"]["vessels"][0]["motion"]["heading_deg"] = json!(12);
    let error = open_earlier(&record).err().unwrap().to_string();
    assert!(error.contains("damaged: turn 3 differs"), "{error}");

    record["turns"][1]["simulation"] = json!("first");
    let line =
        format!("{record:#}").lines().position(|line| line.contains("\"first\"")).unwrap() + 1;
    let error = open_earlier(&record).err().unwrap().to_string();
    assert_eq!(error, format!("old.json:{line}:21: expected a whole number, found \"first\""));
}

/// Other numbers stand in for another simulation: the guns are harmless or deadly, and ships slower.
#[test]
fn an_old_turn_ends_exactly_as_it_was_stored_whatever_the_simulation_does_now() {
    for damage in [0, 500] {
        let mut record: Value = serde_json::from_str(FROZEN[4]).unwrap();
        for class in ["sloop", "brig", "frigate"] {
            let class = &mut record["rules"]["classes"][class];
            class["speed"] = json!(7);
            class["damage"] = json!(damage);
        }
        let game = opened(&record.to_string());
        let mut wrecks = Vec::new();
        assert!(game.verify(0).is_err());
        for (index, turn) in game.turns.iter().enumerate() {
            let log = game.replay(index);
            assert_eq!(log.end, turn.end.snapshot);
            for id in game.scenario().ship_ids() {
                let (before, after) = (game.after(index).snapshot.ship(id), log.end.ship(id));
                let path: Vec<_> = log.tracks.path(id).collect();
                assert_eq!(
                    (path[0].position, path[180]),
                    (before.motion.position, after.motion.pose())
                );
                assert!(
                    path.windows(2).all(|step| step[0].position.distance(step[1].position) < 0.5)
                );
                assert_eq!(
                    log.tracks.condition(id.into(), before.condition, Tick::LAST),
                    after.condition
                );
            }
            wrecks.extend(log.events.iter().filter_map(|event| match event.what {
                EventKind::Wrecked { thing, .. } => Some(thing),
                _ => None,
            }));
        }
        wrecks.sort();
        let wrecked = game
            .scenario()
            .ship_ids()
            .filter(|&id| game.snapshot().ship(id).condition.is_wrecked());
        assert!(wrecks.len() >= 3 && wrecked.map(Thing::Ship).eq(wrecks));
    }
}

#[test]
fn a_record_from_another_simulation_opens_with_a_notice_and_verify_names_the_version() {
    let (mut game, mut random) = crowd(5);
    for _ in 0..3 {
        game.advance(random_orders(&game, &mut random));
    }
    let mut record: Value = serde_json::from_str(&saved(&game)).unwrap();
    record["turns"][1]["orders"] = json!({});
    record["turns"][1]["simulation"] = json!(0);
    let mut warnings = Warnings::default();
    let game = load(&record.to_string(), &mut warnings).unwrap();
    assert!(warnings.into_vec()[0].to_string().contains("recorded with simulation version 0"));
    let error = game.verify(1).unwrap_err().to_string();
    assert!(
        error.ends_with(&format!("simulation version 0, and this is version {}", sim::VERSION))
    );
    assert_eq!(game.verify(2), Ok(()), "the next turn starts from its stored snapshot");
}

#[test]
fn the_frozen_map_opens_whole() {
    let mut warnings = Warnings::default();
    let map = load(include_str!("../../tests/fixtures/map-1.json"), &mut warnings).unwrap();
    let map = &map.scenario().map;
    assert_eq!((map, warnings.into_vec()), (&opened(FROZEN[0]).scenario().map, vec![]));
    assert_eq!((map.ships.len(), map.bodies.len(), map.joints.len()), (4, 5, 1));
}
