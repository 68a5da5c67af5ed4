//! Each parser, followed by what the game does with whatever it accepts. Any panic is a finding.

use crate::duel::{Duel, Invitation, MapReference, Packet, seal};
use crate::game::Game;
use crate::import::ImportOptions;
use crate::map::MapFile;
use crate::record;
use crate::report::TurnReport;
use crate::rules::{Rules, colliders};
use crate::scenario::compile;
use crate::sim::{Course, Orders, OrdersFile, Snapshot};
use crate::text::json::Document;
use crate::text::{Source, Warnings};
use crate::voyage::steward;
use std::sync::LazyLock;

/// Has ships, and one of every kind of body.
static POND: LazyLock<Game> = LazyLock::new(|| {
    let source = Source::new("pond", include_str!("../../fuzz/map/pond.json"));
    record::open_source(source, &Default::default(), &mut Warnings::default()).expect("a valid map")
});

/// `parser` is the name of a folder in `fuzz`.
pub fn feed(parser: &str, bytes: &[u8]) {
    let (source, warnings) =
        (Source::new("input", String::from_utf8_lossy(bytes)), &mut Warnings::default());
    match parser {
        "map" | "tiled" | "record" => {
            let options = ImportOptions { art: true, ..ImportOptions::default() };
            record::open_source(source, &options, warnings).into_iter().for_each(|game| {
                (game.turns_played() > 0).then(|| game.replay(0));
                play(game, None);
            });
        }
        "set" => {
            let Ok(settled) = colliders::read(Some(&source), warnings) else { return };
            let (map, rules): (MapFile, _) = (
                POND.scenario().map.clone(),
                Rules { colliders: settled.groups, ..Rules::shipped() },
            );
            compile(map, rules).into_iter().for_each(|scenario| play(Game::new(scenario), None));
        }
        "orders" => {
            let turns = Document::parse(source)
                .and_then(|document| OrdersFile::all(document, POND.scenario()));
            turns.into_iter().flatten().take(2).for_each(|orders| play(POND.clone(), Some(orders)));
        }
        "voyage" => Document::parse(source).into_iter().for_each(|file| sail(&file, warnings)),
        "code" => receive(&source.text, bytes),
        other => panic!("there is no parser called {other}"),
    }
}

/// As a saved voyage or as a sea: the business of a port, a turn of a battle, and a retreat from it.
fn sail(file: &Document, warnings: &mut Warnings) {
    let voyage = record::read_voyage(file, warnings)
        .or_else(|_| record::chart_voyage(file, 0, Default::default(), warnings));
    let Ok(mut voyage) = voyage else { return };
    let choice = steward::make_ready(&mut voyage);
    if let Ok(game) = voyage.engage(choice) {
        voyage.settle(&game);
        play(game, None);
    }
}

/// A turn must leave every number finite, and a record that opens.
fn play(mut game: Game, orders: Option<Orders>) {
    let mut to_the_middle = Orders::default();
    game.scenario().ship_ids().for_each(|id| {
        to_the_middle.set_course(id, Course::sail_to(game.scenario().map.size / 2.0))
    });
    if !game.is_over() {
        let log = game.advance(orders.unwrap_or(to_the_middle));
        let report =
            serde_json::to_value(TurnReport::new(&log, log.end.hash(), game.scenario(), true))
                .expect("plain data");
        assert!(!has_null(&report), "a number is not finite");
    }
    // Only a start that was edited by hand may lead somewhere that a record cannot hold.
    let is_edited = game.after(0).snapshot != Snapshot::start(game.scenario());
    let Ok(bytes) = game.to_bytes().inspect_err(|error| assert!(is_edited, "{error}")) else {
        return;
    };
    let record = Source::new("record", String::from_utf8_lossy(&bytes));
    record::open_record(record, &mut Warnings::default()).unwrap_or_else(|error| panic!("{error}"));
}

/// JSON has no other way to write NaN.
fn has_null(value: &serde_json::Value) -> bool {
    value.is_null()
        || value
            .as_array()
            .into_iter()
            .flatten()
            .chain(value.as_object().into_iter().flat_map(|object| object.values()))
            .any(has_null)
}

/// As a code, and as the bytes inside one that the other player has sealed.
fn receive(text: &str, bytes: &[u8]) {
    const SECRET: [u8; 16] = [1; 16];
    static DUELS: LazyLock<[Duel; 2]> = LazyLock::new(|| {
        let inviter =
            Duel::invite(POND.clone(), MapReference::Custom, Default::default(), [SECRET; 2])
                .expect("two fleets");
        let mut duels = [
            inviter.clone(),
            Duel::join(POND.clone(), inviter.invitation().clone(), [2; 16]).expect("the same map"),
        ];
        duels
            .iter_mut()
            .for_each(|duel| duel.fix(&Orders::default()).expect("no orders are fixed"));
        duels
    });
    let answer = [&[3], bytes, &[0], &DUELS[0].fingerprint()].concat();
    let sealed =
        [seal(bytes.to_vec(), &SECRET), seal(answer, &SECRET), Packet::new(bytes.to_vec())];
    for packet in sealed.into_iter().chain(text.parse()) {
        let _ = Invitation::read(&packet).map(|invitation| invitation.find_map());
        for mut duel in DUELS.clone() {
            if duel.receive(&packet).is_ok() {
                play(duel.game().clone(), None);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_seeds_and_all_that_the_fuzzer_has_found_pass() {
        for parser in ["map", "tiled", "record", "set", "orders", "voyage", "code"] {
            let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(parser);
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
