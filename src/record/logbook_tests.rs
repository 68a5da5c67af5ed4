//! What voyages earn, the day's voyage on the disk, and deleting.

use super::logbook::VoyagesFolder;
use super::progress::{PROGRESS, Progress};
use super::stored::Stored;
use super::voyage::{SavedVoyage, load_voyage};
use crate::ai::Level;
use crate::game::Stars;
use crate::text::Warnings;
use crate::voyage::{BattleEnding, Deed, Rank, StartingFleet, Voyage};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A voyage of the last release, which is in port after three battles.
fn released_voyage() -> Voyage {
    load_voyage(&fixture("released-2-voyage/voyage.json"), &mut Warnings::default()).unwrap()
}

fn won_voyage() -> Voyage {
    let mut voyage = released_voyage();
    let mut battle = voyage.battles[0].clone();
    battle.choice = 0;
    battle.end.as_mut().unwrap().ending = BattleEnding::Won;
    voyage.battles = vec![battle; voyage.route.len()];
    voyage
}

fn earned_by(voyage: &Voyage) -> Progress {
    let mut progress = Progress::default();
    progress.credit(voyage);
    progress
}

fn deeds_that_opened_fleets(progress: &Progress) -> Vec<Deed> {
    let fleets = StartingFleet::shipped().values().filter(|fleet| progress.has_earned(fleet));
    fleets.map(|fleet| fleet.earned_by).collect()
}

fn stored_at(path: &Path) -> Stored<Progress> {
    let (stored, trouble) = Stored::load(Some(path.to_owned()), &PROGRESS);
    assert!(trouble.is_none(), "{trouble:?}");
    stored
}

#[test]
fn progress_of_format_2_opens_whole_and_is_written_as_it_was_frozen() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    fs::copy(fixture("progress-2.json"), &path).unwrap();
    let frozen = stored_at(&path).value;
    assert_eq!((frozen.stars("convoy"), frozen.highest_rank()), (Stars(1), 2));
    assert_eq!(deeds_that_opened_fleets(&frozen), [Deed::TwoPrizes, Deed::VoyageWon]);

    fs::copy(fixture("progress-1.json"), &path).unwrap();
    let voyage = Voyage { rank: 1, deeds: [Deed::TwoPrizes].into(), ..won_voyage() };
    stored_at(&path).update(|progress| progress.credit(&voyage)).unwrap();
    assert_eq!(stored_at(&path).value, frozen);
    assert!(fs::read_to_string(&path).unwrap().contains("\"format\": 2"));
    assert_eq!(names_in(folder.path()), ["progress.json"]);
}

#[test]
fn a_deed_counts_before_its_voyage_is_over() {
    let progress = earned_by(&Voyage { deeds: [Deed::ThreeAims].into(), ..released_voyage() });
    assert_eq!(deeds_that_opened_fleets(&progress), [Deed::ThreeAims]);
    assert_eq!(progress.highest_rank(), 0);
}

#[test]
fn a_win_earns_the_rank_above_unless_it_was_easy_and_no_rank_is_lost() {
    let top = Rank::ladder().len() - 1;
    let win = |difficulty, rank| Voyage { difficulty, rank, ..won_voyage() };
    for (difficulty, rank, earned) in [
        (Level::Easy, 0, 0),
        (Level::Normal, 0, 1),
        (Level::Hard, 2, 3),
        (Level::Hard, top - 1, top),
    ] {
        let mut progress = earned_by(&win(difficulty, rank));
        assert_eq!(progress.highest_rank(), earned);
        assert_eq!(deeds_that_opened_fleets(&progress), [Deed::VoyageWon]);
        progress.credit(&win(Level::Normal, 0));
        assert_eq!(progress.highest_rank(), earned.max(1));
    }
    let beyond: Progress = serde_json::from_str(r#"{"rank": 99}"#).unwrap();
    assert_eq!(beyond.highest_rank(), top);
}

#[test]
fn a_computer_captains_voyage_earns_nothing() {
    let deeds = [Deed::TwoPrizes].into();
    let voyage = Voyage { is_computer_sailed: true, deeds, ..won_voyage() };
    assert_eq!(earned_by(&voyage), Progress::default());
}

#[test]
fn two_windows_keep_each_others_gains() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    let [mut first, mut second] = [stored_at(&path), stored_at(&path)];
    first.update(|progress| progress.credit(&won_voyage())).unwrap();
    let other = Voyage { deeds: [Deed::TwoPrizes].into(), ..released_voyage() };
    second.update(|progress| progress.credit(&other)).unwrap();
    let both = stored_at(&path).value;
    assert_eq!(deeds_that_opened_fleets(&both), [Deed::TwoPrizes, Deed::VoyageWon]);
    assert_eq!(both.highest_rank(), 1);
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

/// A user's data folder, with copies of a frozen voyage in `voyages/a` and `voyages/b`.
struct Data {
    root: TempDir,
    voyages: VoyagesFolder,
}

impl Data {
    fn with(frozen: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let voyages = VoyagesFolder(root.path().join("voyages"));
        for folder in ["a", "b"].map(|name| voyages.0.join(name)) {
            fs::create_dir_all(&folder).unwrap();
            for name in names_in(&fixture(frozen)) {
                fs::copy(fixture(frozen).join(&name), folder.join(&name)).unwrap();
            }
        }
        Self { root, voyages }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.voyages.0.join(name)
    }

    fn refusal(&self, name: &str) -> String {
        self.voyages.delete(&self.path(name)).unwrap_err().to_string()
    }
}

#[test]
fn a_sound_or_damaged_voyage_is_deleted_with_its_records_and_its_folder() {
    for damaged in [None, Some("a/voyage.json"), Some("a/voyage.battle-2.json")] {
        let data = Data::with("released-2-voyage");
        if let Some(name) = damaged {
            fs::write(data.path(name), "{\"format\": 1, \"voy").unwrap();
        }
        data.voyages.delete(&data.path("a/voyage.json")).unwrap();
        assert_eq!(names_in(&data.voyages.0), ["b"]);
        assert_eq!(names_in(&data.path("b")).len(), 4);
    }
}

#[test]
fn deleting_leaves_whatever_is_not_the_voyages() {
    let data = Data::with("released-2-voyage");
    fs::write(data.path("a/notes.txt"), "Mine").unwrap();
    fs::copy(fixture("record-1.json"), data.path("a/voyage.battle-2.json")).unwrap();
    fs::copy(fixture("map-1.json"), data.path("a/voyage.battle-7.json")).unwrap();
    fs::create_dir(data.path("a/voyage.battle-8.json")).unwrap();
    fs::copy(data.path("a/voyage.json"), data.path("a/voyage.kept-1.json")).unwrap();
    data.voyages.delete(&data.path("a/voyage.json")).unwrap();
    let left = [
        "notes.txt",
        "voyage.battle-2.json",
        "voyage.battle-7.json",
        "voyage.battle-8.json",
        "voyage.kept-1.json",
    ];
    assert_eq!(names_in(&data.path("a")), left);
}

#[test]
fn nothing_outside_a_voyages_own_folder_is_deleted() {
    let data = Data::with("released-2-voyage");
    let outside = data.root.path().join("voyage.json");
    fs::copy(data.path("a/voyage.json"), &outside).unwrap();
    for name in ["../voyage.json", "voyage.json", "a/voyage.battle-1.json"] {
        assert!(data.refusal(name).contains("not one of the voyages"), "{name}");
    }
    assert!(outside.exists() && names_in(&data.path("a")).len() == 4);
}

#[cfg(unix)]
#[test]
fn deleting_follows_no_link() {
    use std::os::unix::fs::symlink;
    let data = Data::with("released-2-voyage");
    symlink(data.path("b"), data.path("folder")).unwrap();
    fs::create_dir(data.path("file")).unwrap();
    symlink(data.path("b/voyage.json"), data.path("file/voyage.json")).unwrap();
    for name in ["folder/voyage.json", "file/voyage.json"] {
        assert!(data.refusal(name).contains("it is a link"), "{name}");
    }
    symlink(data.path("b/voyage.battle-1.json"), data.path("a/voyage.battle-4.json")).unwrap();
    data.voyages.delete(&data.path("a/voyage.json")).unwrap();
    assert_eq!(names_in(&data.path("a")), ["voyage.battle-4.json"]);
    assert_eq!(names_in(&data.path("b")).len(), 4);
}

#[test]
fn a_voyage_that_is_open_in_port_or_in_battle_is_not_deleted() {
    let data = Data::with("released-2-in-battle");
    let path = data.path("a/voyage.json");
    let mut saved = SavedVoyage::open(&path, &mut Warnings::default()).unwrap();
    assert!(data.refusal("a/voyage.json").contains("another window"));
    let battle = saved.battle_under_way(&mut Warnings::default()).unwrap().unwrap();
    drop(saved);
    assert!(data.refusal("a/voyage.json").contains("another window"));
    drop(battle);
    assert_eq!(names_in(&data.path("a")), ["voyage.battle-1.json", "voyage.json"]);
    data.voyages.delete(&path).unwrap();
    assert_eq!(names_in(&data.voyages.0), ["b"]);
}

#[test]
fn a_days_voyage_is_begun_once_and_then_gone_back_to() {
    let root = tempfile::tempdir().unwrap();
    let voyages = VoyagesFolder(root.path().join("voyages"));
    let day = "2027-01-31".parse().unwrap();
    let path = voyages.begin_or_find(day, || Ok(day.voyage()?)).unwrap();
    SavedVoyage::open(&path, &mut Warnings::default()).unwrap().engage(0).unwrap();
    assert_eq!(voyages.begin_or_find(day, || panic!("it has been begun")).unwrap(), path);
    let voyage = load_voyage(&path, &mut Warnings::default()).unwrap();
    assert_eq!((voyage.date(), voyage.battles.len()), (Some(day), 1));
    assert_eq!(names_in(&voyages.0), ["day-2027-01-31"]);
}
