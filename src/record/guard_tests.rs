//! What the guard keeps, what it lets go, and whom it refuses.

use super::guard::GuardedFile;
use super::replaceable::{loses_nothing, marked};
use crate::generate::generate;
use crate::scenes::*;
use crate::sim::{Course, Orders};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

fn file_with(contents: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    fs::write(&path, contents).unwrap();
    (folder, path)
}

fn names(folder: &TempDir) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    let mut names: Vec<_> = folder.path().read_dir().unwrap().flat_map(name).collect();
    names.sort();
    names
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_file_is_replaced_only_when_its_draft_is_committed() {
    let (folder, path) = file_with("old");
    drop(GuardedFile::reopen(&path).unwrap().draft(b"new").unwrap());
    assert_eq!((text(&path), names(&folder)), ("old".into(), vec!["a.json".into()]));
    GuardedFile::reopen(&path).unwrap().write(b"new").unwrap();
    assert_eq!((text(&path), names(&folder)), ("new".into(), vec!["a.json".into()]));
}

#[test]
fn what_was_there_is_kept_and_a_writers_own_work_is_not() {
    let (folder, path) = file_with("precious");
    let mut file = GuardedFile::claim(&path).unwrap();
    file.write(b"first").unwrap();
    file.write(b"second").unwrap();
    assert_eq!(names(&folder), ["a.json", "a.kept-1.json"]);
    assert_eq!(text(&folder.path().join("a.kept-1.json")), "precious");
}

#[test]
fn a_second_writer_is_refused_until_the_first_lets_go() {
    let (_folder, path) = file_with("old");
    let mut first = GuardedFile::reopen(&path).unwrap();
    for contents in ["one", "two"] {
        let refusal = GuardedFile::reopen(&path).err().unwrap().to_string();
        assert!(refusal.contains("another window or command is writing it"), "{refusal}");
        first.write(contents.as_bytes()).unwrap();
    }
    drop(first);
    assert!(GuardedFile::reopen(&path).is_ok());
}

#[cfg(unix)]
#[test]
fn of_two_writers_of_a_new_file_only_the_first_to_commit_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    let mut slow = GuardedFile::claim(&path).unwrap();
    let draft = slow.draft(b"slow").unwrap();
    GuardedFile::claim(&path).unwrap().write(b"quick").unwrap();
    assert!(draft.commit().unwrap_err().to_string().contains("has written it"));
    assert_eq!((text(&path), names(&folder)), ("quick".into(), vec!["a.json".into()]));
}

#[test]
fn what_another_program_writes_meanwhile_is_left_alone() {
    let (_folder, path) = file_with("old");
    let mut file = GuardedFile::reopen(&path).unwrap();
    fs::write(&path, "edited by hand").unwrap();
    assert!(file.write(b"new").is_err());
    assert_eq!(text(&path), "edited by hand");
}

#[test]
fn the_next_writer_clears_away_a_killed_ones_draft_and_no_other_hidden_file() {
    let (folder, path) = file_with("old");
    let mut killed = GuardedFile::reopen(&path).unwrap();
    let draft = killed.draft(b"secret").unwrap();
    let name = names(&folder).into_iter().find(|name| name.starts_with('.')).unwrap();
    drop(draft);
    drop(killed);
    for hidden in [&name, ".a.json.backup"] {
        fs::write(folder.path().join(hidden), "secret").unwrap();
    }
    drop(GuardedFile::reopen(&path).unwrap());
    assert_eq!(names(&folder), [".a.json.backup", "a.json"]);
}

#[cfg(unix)]
#[test]
fn a_private_file_and_its_copy_stay_private() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, path) = file_with("secret");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    GuardedFile::claim(&path).unwrap().write(b"new").unwrap();
    for name in ["a.json", "a.kept-1.json"] {
        let mode = folder.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}

#[test]
fn a_record_is_replaceable_only_by_a_later_state_of_the_same_match() {
    let after = |orders: Orders, turns| {
        let mut game = shipped("narrows");
        play(&mut game, orders, turns);
        game.to_bytes().unwrap()
    };
    let (old, later) = (after(Orders::default(), 2), after(Orders::default(), 3));
    let mut record: Value = serde_json::from_slice(&old).unwrap();
    assert!(loses_nothing(&old, &later));
    assert!(loses_nothing(format!("{record:#}").as_bytes(), &later));

    assert!(!loses_nothing(&later, &old));
    assert!(!loses_nothing(&old, &after(order(FIRST, Course::Hold), 3)));
    assert!(!loses_nothing(format!("// My best game\n{record}").as_bytes(), &later));
    record["_note"] = json!("My best game");
    assert!(!loses_nothing(record.to_string().as_bytes(), &later));
}

#[test]
fn what_the_game_can_make_again_is_replaceable_until_it_is_changed() {
    let map = generate(7, 2, None).to_json();
    let chart = String::from_utf8(marked(b"<svg>tern</svg>".into())).unwrap();
    for made in [map, chart] {
        assert!(loses_nothing(made.as_bytes(), b"new"));
        assert!(!loses_nothing(made.replace("tern", "hern").as_bytes(), b"new"));
    }
}
