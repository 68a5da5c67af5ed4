use super::*;
use crate::files::Output;
use crate::scenes::*;
use crate::text::Warnings;
use crate::text::limits::RECORD_BYTES;
use serde_json::{Value, json};

fn record(game: &Game) -> String {
    String::from_utf8(game.record_bytes(RECORD_BYTES).unwrap()).unwrap()
}

fn reopened(text: &str) -> Result<Game, String> {
    load(text, &mut Warnings::default()).map_err(|error| error.to_string())
}

/// The record of three crowded turns, with one value changed.
fn tampered(pointer: &str, value: Value) -> String {
    let (mut game, mut random) = crowd(5);
    for _ in 0..3 {
        game.advance(random_orders(&game, &mut random));
    }
    let mut record: Value = serde_json::from_str(&record(&game)).unwrap();
    *record.pointer_mut(pointer).unwrap() = value;
    record.to_string()
}

#[test]
fn continuing_a_record_gives_the_same_bits_as_never_stopping() {
    for seed in 0..6 {
        let (mut unbroken, mut random) = crowd(seed);
        let mut resumed = unbroken.clone();
        for _ in 0..8 {
            let orders = random_orders(&unbroken, &mut random);
            resumed = reopened(&record(&resumed)).unwrap();
            assert_eq!(resumed.advance(orders.clone()), unbroken.advance(orders));
        }
        assert_eq!(record(&resumed), record(&unbroken));
    }
}

#[test]
fn a_changed_snapshot_is_refused_by_turn_ship_and_field() {
    let error = reopened(&tampered("/turns/1/snapshot/ships/4/motion/position/0", json!(77)))
        .err()
        .unwrap();
    assert!(
        error.contains("damaged: turn 2 differs: ship \"s4\", motion.position is [77.0,"),
        "{error}"
    );
}

#[test]
fn changed_orders_fail_verification() {
    let game = reopened(&tampered("/turns/2/orders", json!({"s0": {"steer": 1}}))).unwrap();
    assert_eq!(game.verify(1, &game.replay(1).end), Ok(()));
    let error = game.verify(2, &game.replay(2).end).unwrap_err();
    assert!(
        error.to_string().starts_with("turn 3 differs: ship \"s0\", "),
        "{}",
        error.to_string()
    );
}

#[test]
fn a_damaged_record_is_refused_with_the_cause() {
    for (pointer, value, cause) in [
        ("/format", json!(2), "format 2, newer than"),
        ("/turns/0/hash", json!("00"), "its hash is not its snapshot's"),
        ("/turns/1/snapshot/turn", json!(7), "turn 7 stands in turn 2's place"),
        ("/start/ships", json!([]), "it has 0 ships, but the map has 12"),
        ("/turns/0/orders", json!({"nobody": {}}), "unknown ship \"nobody\""),
        ("/rules/classes/sloop/length", json!(0), "\"length\" is 0"),
    ] {
        let error = reopened(&tampered(pointer, value)).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_record_plays_by_its_own_rules() {
    let game = reopened(&tampered("/rules/classes/sloop/speed", json!(5))).unwrap();
    let sloop = game.scenario().ships.iter().find(|ship| ship.class.name == "sloop").unwrap();
    assert_eq!(sloop.class.speed, 5.0);
}

#[test]
fn a_record_past_the_limit_is_never_written() {
    let error = shipped("cyclades").record_bytes(1000).unwrap_err();
    assert!(error.to_string().contains("larger than the limit"));
}

#[test]
fn an_output_replaces_its_file_only_when_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    std::fs::write(&path, "old").unwrap();
    for (commit, expected) in [(false, "old"), (true, "new")] {
        let mut output = Output::create(&path).unwrap();
        output.write(b"new").unwrap();
        if commit {
            output.commit().unwrap()
        } else {
            drop(output)
        }
        assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_record_from_another_simulation_opens_with_a_notice_and_verify_names_the_version() {
    let mut record: Value = serde_json::from_str(&tampered("/turns/1/orders", json!({}))).unwrap();
    record["turns"][1]["simulation"] = json!(0);
    let mut warnings = Warnings::default();
    let game = load(&record.to_string(), &mut warnings).unwrap();
    assert!(warnings.into_vec()[0].to_string().contains("recorded with simulation version 0"));
    let error = game.verify(1, &game.replay(1).end).unwrap_err();
    assert!(
        error.to_string().ends_with("it was played by simulation version 0, and this is version 1")
    );
    assert_eq!(
        game.verify(2, &game.replay(2).end),
        Ok(()),
        "the next turn starts from its stored snapshot"
    );
}

#[test]
fn saving_a_map_or_its_rules_reloads_it_and_a_broken_save_gives_its_error() {
    let folder = tempfile::tempdir().unwrap();
    let (map, rules) = (folder.path().join("m.json"), folder.path().join("m.set"));
    let write_map = |name: &str| {
        std::fs::write(
            &map,
            json!({"name": name, "size": [400, 400], "colliders": "m.set"}).to_string(),
        )
        .unwrap()
    };
    write_map("first");
    std::fs::write(&rules, "").unwrap();
    let game = open(&map, &Default::default(), &mut Warnings::default()).unwrap();
    let mut watch = MapWatch::new(&map, Default::default(), &game).unwrap();
    assert!(watch.poll().is_none());
    let mut next =
        || std::iter::repeat_with(|| watch.poll()).take(50_000_000).flatten().next().unwrap();
    write_map("the second");
    assert_eq!(next().unwrap().scenario().title(), "the second");
    std::fs::write(&rules, "{").unwrap();
    assert!(next().err().unwrap().to_string().ends_with("m.set:1:1: this { is never closed"));
}

/// These files are frozen. A change that stops one from opening whole needs a migration instead.
#[test]
fn the_first_formats_still_open() {
    let record = reopened(include_str!("../../tests/fixtures/record-1.json")).unwrap();
    assert_eq!(
        (record.turns_played(), record.snapshot().hash().to_string().as_str()),
        (9, "2e35c228b3200ce9")
    );
    assert!(record.snapshot().shots_fired > 0);
    let mut warnings = Warnings::default();
    let map = load(include_str!("../../tests/fixtures/map-1.json"), &mut warnings).unwrap();
    assert_eq!((&map.scenario().map, warnings.into_vec()), (&record.scenario().map, vec![]));
    assert_eq!(
        (map.scenario().ships.len(), map.scenario().map.bodies.len(), map.scenario().joints.len()),
        (4, 5, 1)
    );
}

#[test]
fn a_changed_start_is_refused_and_what_could_not_be_opened_is_not_written() {
    let error = reopened(&tampered("/start/ships/0/motion/position/0", json!(41.0))).err().unwrap();
    assert!(error.contains("start does not match"), "{error}");
    let (mut game, _) = crowd(5);
    game.advance(Default::default());
    game.turns[0].end.ships[0].motion.position.x = 1e9;
    assert!(game.to_bytes().is_err());
}
