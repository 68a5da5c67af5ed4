//! A small file of the user's, such as settings, that must never stop the game or be lost.

use super::guard::{GuardedFile, KEPT};
use crate::files;
use crate::text::json::{Document, Format};
use crate::text::{Diagnostic, Result, Warnings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Stored<T> {
    pub value: T,
    /// What the file held when it was last read or written. `value` is ahead of it if a write has failed.
    in_file: T,
    /// This is `None` if what is there must not be replaced, or if the user has no folder.
    file: Option<(PathBuf, &'static Format)>,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    value: &'a T,
}

/// The label in the name of a damaged file's copy.
const DAMAGED: &str = "damaged";

/// What is found at a path.
enum Found<T> {
    Nothing,
    Sound {
        value: T,
        /// Whether the file has comments or keys that writing it again would drop.
        has_extras: bool,
    },
    Damaged(Diagnostic),
    /// The file cannot be read, or is from a later release, so it must not be changed.
    Unreadable(Diagnostic),
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Stored<T> {
    /// A file that will not do gives the default, and a notice. A damaged one is moved aside; one
    /// that cannot be read, or is from a later release, is left alone and never written.
    pub fn load(path: Option<PathBuf>, format: &'static Format) -> (Self, Option<Diagnostic>) {
        let Some(path) = path else { return (Self::default(), None) };
        let saved =
            |value: T| Self { in_file: value.clone(), value, file: Some((path.clone(), format)) };
        let unsaved =
            |error: Diagnostic| (Self::default(), Some(error.because("changes will not be kept")));
        match Self::read(&path, format) {
            Found::Nothing => (saved(T::default()), None),
            Found::Sound { value, .. } => (saved(value), None),
            Found::Unreadable(error) => unsaved(error),
            Found::Damaged(damage) => {
                let Ok(kept) = move_aside(&path) else { return unsaved(damage) };
                let kept = kept.file_name().unwrap_or_default().display();
                let outcome = format!("so it starts afresh. The old file is kept as {kept}");
                (saved(T::default()), Some(damage.because(&outcome)))
            }
        }
    }

    /// Makes a change to what is stored now, which another window may have written.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) -> Result<()> {
        let Some((path, format)) = &self.file else {
            change(&mut self.value);
            return Ok(());
        };
        if let Some(folder) = path.parent() {
            files::make_folder(folder);
        }
        // If the file cannot be written, the change still lasts in memory, and goes with the next one.
        let file = GuardedFile::reopen_shared(path);
        let found = Self::read(path, format);
        if let Found::Sound { value, .. } = &found
            && *value != self.in_file
        {
            self.in_file = value.clone();
            self.value = value.clone();
        }
        change(&mut self.value);
        if self.value == self.in_file {
            return Ok(());
        }
        let mut file = file?;
        let label_of_copy = match found {
            Found::Unreadable(error) => return Err(error),
            Found::Damaged(_) => Some(DAMAGED),
            Found::Sound { has_extras: true, .. } => Some(KEPT),
            Found::Sound { has_extras: false, .. } | Found::Nothing => None,
        };
        if let Some(label) = label_of_copy {
            file.keep_copy(label)?;
        }
        let versioned = Versioned { format: format.version(), value: &self.value };
        let text = serde_json::to_string_pretty(&versioned).map_err(Diagnostic::new)?;
        file.write((text + "\n").as_bytes())?;
        self.in_file = self.value.clone();
        Ok(())
    }

    fn read(path: &Path, format: &Format) -> Found<T> {
        let source = match files::read(path) {
            Ok(source) => source,
            Err(_) if !files::exists(path) => return Found::Nothing,
            Err(error) => return Found::Unreadable(error),
        };
        let document = match Document::parse(source) {
            Ok(document) => document,
            Err(damage) => return Found::Damaged(damage),
        };
        if let Err(error) = format.refuse_if_newer(&document) {
            return Found::Unreadable(error);
        }
        match format.read(&document, &mut Warnings::default()) {
            Ok(value) => Found::Sound { value, has_extras: Self::has_extras(&document) },
            Err(damage) => Found::Damaged(damage),
        }
    }

    fn has_extras(document: &Document) -> bool {
        // The version is the one key that is not the value's own.
        let expected_unread = usize::from(document.has("format"));
        document.has_comments() || document.root().unread_keys::<T>().len() > expected_unread
    }
}

/// Gives the path that the damaged file is kept at.
fn move_aside(path: &Path) -> Result<PathBuf> {
    let file = GuardedFile::reopen_shared(path)?;
    let kept = file.keep_copy(DAMAGED)?;
    file.delete()?;
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{PROGRESS, Progress};
    use std::fs;

    #[test]
    fn a_file_that_changes_while_the_game_is_open_is_not_lost_either() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (text, kept_as) in
            [("{\"format\": 99}", "progress.json"), ("{", "progress.damaged-1.json")]
        {
            let mut stored = Stored::<Progress> {
                value: Progress::default(),
                in_file: Progress::default(),
                file: Some((path.clone(), &PROGRESS)),
            };
            fs::write(&path, text).unwrap();
            let won = serde_json::from_str(r#"{"stars": {"convoy": 1}}"#).unwrap();
            assert_eq!(stored.update(|progress| *progress = won).is_ok(), text == "{");
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }

    #[test]
    fn a_change_that_could_not_be_written_outlasts_the_next_and_is_written_with_it() {
        type Scores = std::collections::BTreeMap<String, u32>;
        let win = |name: &'static str| {
            move |scores: &mut Scores| {
                scores.insert(name.to_owned(), 1);
            }
        };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        fs::write(&path, "{}").unwrap();
        let format = &Format { migrations: &[], ..crate::record::PROGRESS };
        let (mut stored, _) = Stored::<Scores>::load(Some(path.clone()), format);

        let writable = path.metadata().unwrap().permissions();
        let mut read_only = writable.clone();
        read_only.set_readonly(true);
        fs::set_permissions(&path, read_only).unwrap();
        assert!(stored.update(win("first")).is_err());

        fs::set_permissions(&path, writable).unwrap();
        stored.update(win("second")).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains("first") && text.contains("second"), "{text}");
    }

    #[test]
    fn a_copy_is_kept_only_of_a_file_with_comments_or_keys_of_the_users_own() {
        for (text, is_kept) in
            [("{\"format\": 1}", false), ("// Mine\n{}", true), ("{\"_mine\": 1}", true)]
        {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("progress.json");
            fs::write(&path, text).unwrap();
            let (mut stored, _) = Stored::<Progress>::load(Some(path), &PROGRESS);
            let won = serde_json::from_str(r#"{"stars": {"convoy": 1}}"#).unwrap();
            stored.update(|progress| *progress = won).unwrap();
            let kept = fs::read_to_string(folder.path().join("progress.kept-1.json")).ok();
            assert_eq!(kept.as_deref(), is_kept.then_some(text));
        }
    }

    #[test]
    fn a_damaged_file_is_kept_aside_and_a_newer_one_is_never_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (text, kept_as) in [
            ("{\"stars\": {", "progress.damaged-1.json"),
            ("{\"stars\": {\"convoy\": 9}}", "progress.damaged-2.json"),
            ("{\"format\": 99}", "progress.json"),
        ] {
            fs::write(&path, text).unwrap();
            let (mut stored, notice) = Stored::<Progress>::load(Some(path.clone()), &PROGRESS);
            assert_eq!(stored.value, Progress::default());
            assert!(notice.unwrap().to_string().contains(kept_as));
            let won = serde_json::from_str(r#"{"stars": {"convoy": 1}}"#).unwrap();
            stored.update(|progress| *progress = won).unwrap();
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }
}
