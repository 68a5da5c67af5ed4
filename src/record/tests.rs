use super::encode::Encoder;
use crate::game::Game;
use crate::scenes::*;
use crate::text::Warnings;
use serde_json::{Value, json};
use std::sync::Arc;

fn text_of(game: &Game) -> String {
    String::from_utf8(game.to_bytes().unwrap()).unwrap()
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
    let mut record: Value = serde_json::from_str(&text_of(&game)).unwrap();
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
            resumed = reopened(&text_of(&resumed)).unwrap();
            assert_eq!(resumed.advance(orders.clone()), unbroken.advance(orders));
        }
        assert_eq!(text_of(&resumed), text_of(&unbroken));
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
    assert_eq!(game.verify(1), Ok(()));
    let error = game.verify(2).unwrap_err();
    assert!(error.to_string().starts_with("turn 3 differs: ship \"s0\", "), "{error}");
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
    assert_eq!(game.scenario().classes.find("sloop").unwrap().speed, 5.0);
}

#[test]
fn a_record_past_the_limit_is_never_written() {
    let error = Encoder::default().encode(&shipped("cyclades"), 1000).unwrap_err();
    assert!(error.to_string().contains("larger than the limit"));
}

#[test]
fn a_changed_start_is_refused_and_what_could_not_be_opened_is_not_written() {
    let error = reopened(&tampered("/start/ships/0/motion/position/0", json!(41.0))).err().unwrap();
    assert!(error.contains("start does not match"), "{error}");
    let (mut game, _) = crowd(5);
    game.advance(Default::default());
    Arc::make_mut(&mut game.turns[0]).end.snapshot.ships[0].motion.position.x = 1e9;
    assert!(game.to_bytes().is_err());
}
