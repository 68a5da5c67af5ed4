//! A small file of the user's, such as settings, that must never stop the game or be lost.

use crate::files;
use crate::text::json::{Document, Format};
use crate::text::{Diagnostic, Result, Warnings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

pub const SETTINGS: Format = Format { noun: "file", migrations: &[] };
pub const PROGRESS: Format = Format { noun: "file", migrations: &[] };

#[derive(Default)]
pub struct Stored<T> {
    pub value: T,
    /// `None` if what is there must not be replaced, or if the user has no folder.
    file: Option<(PathBuf, &'static Format)>,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    value: &'a T,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Stored<T> {
    /// A file that will not do gives the default, and a notice. A damaged one is moved aside; one
    /// that cannot be read, or is from a later release, is left alone and never written.
    pub fn load(path: Option<PathBuf>, format: &'static Format) -> (Self, Option<Diagnostic>) {
        let Some(path) = path else { return (Self::default(), None) };
        let holding = |value| Self { value, file: Some((path.clone(), format)) };
        let leave =
            |error: Diagnostic| (Self::default(), Some(error.because("changes will not be kept")));
        let damage = match Self::read(&path, format) {
            Ok(Ok(value)) => return (holding(value), None),
            _ if !files::exists(&path) => return (holding(T::default()), None),
            Ok(Err(damage)) => damage,
            Err(error) => return leave(error),
        };
        match files::keep_copy(&path, "damaged")
            .and_then(|kept| files::remove(&path).map(|()| kept))
        {
            Ok(kept) => {
                let kept = kept.file_name().unwrap_or_default().display();
                let outcome = format!("so it starts afresh. The old file is kept as {kept}");
                (holding(T::default()), Some(damage.because(&outcome)))
            }
            Err(_) => leave(damage),
        }
    }

    /// Makes a change to what is stored now, which another window may have written.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) -> Result<()> {
        let file = self.file.as_ref();
        let found = file
            .filter(|(path, _)| files::exists(path))
            .map(|(path, format)| Self::read(path, format));
        if let Some(Ok(Ok(value))) = &found {
            self.value = value.clone();
        }
        let before = self.value.clone();
        change(&mut self.value);
        let Some((path, format)) = file.filter(|_| self.value != before) else { return Ok(()) };
        if let Some(Err(_)) = found.transpose()? {
            files::keep_copy(path, "damaged")?;
        }
        path.parent().into_iter().for_each(files::make_folder);
        let text = serde_json::to_string_pretty(&Versioned {
            format: format.version(),
            value: &self.value,
        });
        files::write(path, (text.map_err(Diagnostic::new)? + "\n").as_bytes())
    }

    /// The outer error is for a file that is not ours to change, and the inner for a damaged one.
    fn read(path: &Path, format: &Format) -> Result<Result<T>> {
        let parsed = Document::parse(files::read(path)?);
        if let Ok(document) = &parsed
            && Format::version_of(document).is_ok_and(|version| version > format.version())
        {
            format.require(document)?;
        }
        Ok(parsed.and_then(|document| format.read(&document, &mut Warnings::default())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Progress;
    use std::fs;

    #[test]
    fn a_file_that_changes_while_the_game_is_open_is_not_lost_either() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (text, kept_as) in
            [("{\"format\": 2}", "progress.json"), ("{", "progress.damaged-1.json")]
        {
            let mut stored = Stored::<Progress> {
                value: Progress::default(),
                file: Some((path.clone(), &PROGRESS)),
            };
            fs::write(&path, text).unwrap();
            let won = serde_json::from_str(r#"{"stars": {"convoy": 1}}"#).unwrap();
            assert_eq!(stored.update(|progress| *progress = won).is_ok(), text == "{");
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }

    #[test]
    fn a_damaged_file_is_kept_aside_and_a_newer_one_is_never_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("progress.json");
        for (text, kept_as) in [
            ("{\"stars\": {", "progress.damaged-1.json"),
            ("{\"stars\": {\"convoy\": 9}}", "progress.damaged-2.json"),
            ("{\"format\": 2}", "progress.json"),
        ] {
            fs::write(&path, text).unwrap();
            let (mut stored, notice) = Stored::<Progress>::load(Some(path.clone()), &PROGRESS);
            assert_eq!(stored.value, Progress::default());
            assert!(notice.unwrap().to_string().contains(kept_as));
            stored
                .update(|progress| {
                    *progress = serde_json::from_str(r#"{"stars": {"convoy": 1}}"#).unwrap()
                })
                .unwrap();
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }
}
