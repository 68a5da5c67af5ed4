//! A voyage and its battles' records.

use super::guard::GuardedFile;
use super::voyage::SavedVoyage;
use crate::scenes::shipped;
use crate::sim::Orders;
use crate::text::Warnings;
use crate::voyage::{Commission, Sea, Voyage, autoplay};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

static VOYAGE: LazyLock<Voyage> =
    LazyLock::new(|| Voyage::new(Sea::shipped()[1].clone(), &Commission::of_seed(1)).unwrap());

/// Begins a voyage, and leaves it so many turns into its first battle.
fn leave_in_battle(path: &Path, turns: usize) {
    let mut battle = SavedVoyage::begin(VOYAGE.clone(), path).unwrap().engage(0).unwrap();
    for _ in 0..turns {
        battle.game.advance(Orders::default());
    }
    battle.slot.save(&battle.game).unwrap();
}

/// The turns that the battle under way has on going back to it, and the warnings.
fn go_on(path: &Path) -> (usize, Vec<String>) {
    let mut warnings = Warnings::default();
    let mut saved = SavedVoyage::open(path, &mut warnings).unwrap();
    let battle = saved.battle_under_way(&mut warnings).unwrap().unwrap();
    (battle.game.turns_played(), warnings.into_vec().iter().map(ToString::to_string).collect())
}

#[test]
fn a_saved_voyage_goes_on_exactly_and_a_damaged_record_loses_only_its_own_battle() {
    let folder = tempfile::tempdir().unwrap();
    let [path, record] = ["v.json", "v.battle-2.json"].map(|name| folder.path().join(name));
    let warnings = &mut Warnings::default();
    let mut saved = SavedVoyage::begin(VOYAGE.clone(), &path).unwrap();
    let battle = saved.engage(0).unwrap();
    let first = battle.game.to_bytes();
    saved.settle(battle).unwrap();
    saved.change(|voyage| Ok(autoplay::make_ready(voyage))).unwrap();
    let second = saved.engage(1).unwrap().game.to_bytes();
    fs::write(&record, r#"{"format": 99}"#).unwrap();
    assert!(saved.battle_under_way(warnings).is_err_and(|it| it.to_string().contains("newer")));
    fs::write(&record, "{").unwrap();
    let before = saved.voyage().clone();
    drop(saved);
    assert!(SavedVoyage::begin(VOYAGE.clone(), &path).is_err());

    let mut again = SavedVoyage::open(&path, warnings).unwrap();
    assert_eq!(*again.voyage(), before);
    let resumed = again.battle_under_way(warnings).unwrap().unwrap();
    assert_eq!((resumed.game.to_bytes(), std::mem::take(warnings).into_vec().len()), (second, 1));
    assert_eq!(again.battle_of(0).unwrap().to_bytes(), first);
    assert_eq!(fs::read_to_string(record).unwrap(), "{");
}

#[test]
fn twin_voyages_whose_records_would_share_a_name_keep_their_own_battles() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["trip.a", "trip.b"].map(|name| folder.path().join(name));
    leave_in_battle(&a, 0);
    leave_in_battle(&b, 2);
    assert_eq!([go_on(&a), go_on(&b)], [(0, vec![]), (2, vec![])]);
}

#[test]
fn a_record_that_another_voyage_has_put_in_its_place_is_not_taken_for_its_own() {
    for has_tags in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let [a, b] = ["trip.a", "trip.b"].map(|name| folder.path().join(name));
        leave_in_battle(&a, 0);
        fs::remove_file(folder.path().join("trip.battle-1.json")).unwrap();
        if !has_tags {
            let mut file: Value = serde_json::from_slice(&fs::read(&a).unwrap()).unwrap();
            file["voyage"]["battles"][0].as_object_mut().unwrap().remove("tag").unwrap();
            fs::write(&a, file.to_string()).unwrap();
        }
        leave_in_battle(&b, 2);
        let (turns, warnings) = go_on(&a);
        assert!(turns == 0 && warnings[0].contains("another match"), "{warnings:?}");
        assert_eq!(go_on(&b), (2, vec![]));
    }
}

#[test]
fn it_goes_on_in_mid_battle_from_the_copies_that_were_kept_of_its_files() {
    let folder = tempfile::tempdir().unwrap();
    leave_in_battle(&folder.path().join("v.json"), 2);
    let other = shipped("narrows").to_bytes().unwrap();
    for name in ["v.json", "v.battle-1.json"] {
        GuardedFile::claim(&folder.path().join(name)).unwrap().write(&other).unwrap();
    }
    assert_eq!(go_on(&folder.path().join("v.kept-1.json")), (2, vec![]));
}
