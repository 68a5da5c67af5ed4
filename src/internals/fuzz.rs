//! Each parser, followed by what the game does with whatever it accepts. Any panic is a finding.

use crate::duel::{Duel, Invitation, MapReference, Packet, seal};
use crate::files;
use crate::game::Game;
use crate::import::ImportOptions;
use crate::record;
use crate::report::TurnReport;
use crate::rules::{Rules, colliders};
use crate::scenario::compile;
use crate::sim::{Course, Orders, OrdersFile, Snapshot};
use crate::text::json::Document;
use crate::text::{Source, Warnings};
use crate::voyage::autoplay;
use serde_json::Value;
use std::sync::LazyLock;

/// This map has ships, and one of every kind of body.
static POND: LazyLock<Game> = LazyLock::new(|| {
    let source = Source::new("pond", include_str!("../../fuzz/map/pond.json"));
    record::open_source(source, &Default::default(), &mut Warnings::default()).expect("a valid map")
});

/// The secret of the duels that are given codes.
const SECRET: [u8; 16] = [1; 16];

/// The inviter and the guest on that map, each with her first orders fixed.
static DUELS: LazyLock<[Duel; 2]> = LazyLock::new(|| {
    let inviter = Duel::invite(POND.clone(), MapReference::Custom, Default::default(), [SECRET; 2])
        .expect("two fleets");
    let guest =
        Duel::join(POND.clone(), inviter.invitation().clone(), [2; 16]).expect("the same map");
    let mut duels = [inviter, guest];
    for duel in &mut duels {
        duel.fix(&Orders::default()).expect("no orders are fixed");
    }
    duels
});

/// `parser` is the name of a folder in `fuzz`.
pub fn feed(parser: &str, bytes: &[u8]) {
    let source = Source::new("input", String::from_utf8_lossy(bytes));
    match parser {
        "map" | "tiled" | "record" => feed_game(source),
        "kml" | "osm" | "shapefile" | "zip" | "png" => feed_game(files::decode("input", bytes)),
        "set" => feed_collision_rules(&source),
        "orders" => feed_orders(source),
        "voyage" => feed_voyage(source),
        "code" => feed_code(&source.text, bytes),
        other => panic!("there is no parser called {other}"),
    }
}

fn feed_game(source: Source) {
    let options = ImportOptions { art: true, ..ImportOptions::default() };
    let Ok(game) = record::open_source(source, &options, &mut Warnings::default()) else { return };
    if game.turns_played() > 0 {
        game.replay(0);
    }
    play(game, None);
}

fn feed_collision_rules(source: &Source) {
    let Ok(settled) = colliders::read(Some(source), &mut Warnings::default()) else { return };
    let rules = Rules { colliders: settled.groups, ..Rules::shipped() };
    if let Ok(scenario) = compile(POND.scenario().map.clone(), rules) {
        play(Game::new(scenario), None);
    }
}

fn feed_orders(source: Source) {
    let Ok(document) = Document::parse(source) else { return };
    let Ok(turns) = OrdersFile::all(document, POND.scenario()) else { return };
    for orders in turns.into_iter().take(2) {
        play(POND.clone(), Some(orders));
    }
}

/// Reads a saved voyage or a sea. Then come the business of a port, a turn of a battle, and a retreat from it.
fn feed_voyage(source: Source) {
    let Ok(file) = &Document::parse(source) else { return };
    let warnings = &mut Warnings::default();
    let voyage = record::read_voyage(file, warnings)
        .or_else(|_| record::new_voyage(file, &Default::default(), warnings));
    let Ok(mut voyage) = voyage else { return };
    let choice = autoplay::make_ready(&mut voyage);
    if let Ok(game) = voyage.engage(choice) {
        voyage.settle(&game);
        play(game, None);
    }
}

/// A turn must leave every number finite, and a record that opens.
fn play(mut game: Game, orders: Option<Orders>) {
    let mut to_the_middle = Orders::default();
    for id in game.scenario().ship_ids() {
        to_the_middle.set_course(id, Course::sail_to(game.scenario().map.size / 2.0));
    }
    if !game.is_over() {
        let log = game.advance(orders.unwrap_or(to_the_middle));
        let report =
            serde_json::to_value(TurnReport::new(&log, log.end.hash(), game.scenario(), true))
                .expect("plain data");
        assert!(!has_null(&report), "a number is not finite");
    }
    // Only a start that was edited by hand may lead somewhere that a record cannot hold.
    let is_edited = game.after(0).snapshot != Snapshot::start(game.scenario());
    let bytes = match game.to_bytes() {
        Ok(bytes) => bytes,
        Err(_) if is_edited => return,
        Err(error) => panic!("{error}"),
    };
    let record = Source::new("record", String::from_utf8_lossy(&bytes));
    if let Err(error) = record::open_record(record, &mut Warnings::default()) {
        panic!("{error}");
    }
}

/// JSON has no other way to write NaN.
fn has_null(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(fields) => fields.values().any(has_null),
        _ => false,
    }
}

/// Takes the input as a code, and as the bytes inside one that the other player has sealed.
fn feed_code(text: &str, bytes: &[u8]) {
    // An answer is variant 3, its orders, the turns played and the state's hash.
    let answer = [&[3], bytes, &[0], &DUELS[0].fingerprint()].concat();
    let mut packets =
        vec![seal(bytes.to_vec(), &SECRET), seal(answer, &SECRET), Packet::new(bytes.to_vec())];
    if let Ok(packet) = text.parse() {
        packets.push(packet);
    }
    for packet in &packets {
        if let Ok(invitation) = Invitation::read(packet) {
            let _ = invitation.find_map();
        }
        for mut duel in DUELS.clone() {
            if duel.receive(packet).is_ok() {
                play(duel.game().clone(), None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_seeds_and_all_that_the_fuzzer_has_found_pass() {
        let fuzz = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz");
        let folders = fuzz.read_dir().unwrap().map(|entry| entry.unwrap().path());
        for folder in folders.filter(|folder| folder.is_dir()) {
            let parser = folder.file_name().unwrap().to_str().unwrap();
            let files: Vec<_> =
                folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
            assert!(!files.is_empty());
            for file in files {
                println!("{}", file.display());
                super::feed(parser, &std::fs::read(file).unwrap());
            }
        }
    }
}
