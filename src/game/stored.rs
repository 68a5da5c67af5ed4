//! A small file of the user's, such as settings, that must never stop the game or be lost.

use crate::files::{self, Output};
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Warnings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

/// That of every file stored this way.
const FORMAT: u32 = 1;

#[derive(Default)]
pub struct Stored<T> {
    pub value: T,
    /// `None` if what is there must not be replaced, or if the user has no folder.
    path: Option<PathBuf>,
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    value: &'a T,
}

impl<T: Default + Serialize + DeserializeOwned> Stored<T> {
    /// A file that will not do gives the default, and a notice. A damaged one is moved aside; one
    /// that cannot be read, or is from a later version, is left alone and never written.
    pub fn load(path: Option<PathBuf>) -> (Self, Option<Diagnostic>) {
        let Some(file) = path.clone().filter(|path| path.try_exists().unwrap_or(true)) else {
            return (Self { value: T::default(), path }, None);
        };
        let leave =
            |error: Diagnostic| (Self::default(), Some(error.because("changes will not be kept")));
        let parsed = match files::read(&file) {
            Ok(source) => Document::parse(source),
            Err(error) => return leave(error),
        };
        if let Some(error) = parsed.as_ref().ok().and_then(too_new) {
            return leave(error);
        }
        match parsed.and_then(|document| document.read(&mut Warnings::default())) {
            Ok(value) => (Self { value, path }, None),
            Err(error) => match move_aside(&file) {
                Some(kept) => {
                    let notice = error
                        .because(&format!("so it starts afresh. The old file is kept as {kept}"));
                    (Self { value: T::default(), path }, Some(notice))
                }
                None => leave(error),
            },
        }
    }

    pub fn save(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        files::read(path)
            .and_then(Document::parse)
            .ok()
            .as_ref()
            .and_then(too_new)
            .map_or(Ok(()), Err)?;
        // If the folder cannot be made, the writing says why.
        let _ = path.parent().map(std::fs::create_dir_all);
        let text = serde_json::to_string_pretty(&Versioned { format: FORMAT, value: &self.value });
        Output::replace(path, (text.map_err(Diagnostic::new)? + "\n").as_bytes())
    }

    /// Takes up what another window may have stored since.
    pub fn refresh(&mut self) {
        let read =
            |path: &PathBuf| Document::parse(files::read(path)?)?.read(&mut Warnings::default());
        if let Some(Ok(value)) = self.path.as_ref().map(read) {
            self.value = value;
        }
    }
}

/// Why the file is not ours to change, if a later version wrote it.
fn too_new(document: &Document) -> Option<Diagnostic> {
    let format = document.root().child("format")?.string().parse::<u32>().ok()?;
    document.require_format("file", FORMAT).err().filter(|_| format > FORMAT)
}

/// Gives the new name.
fn move_aside(path: &Path) -> Option<String> {
    let mut names = (1..1000).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let free = names.find(|name| !name.exists())?;
    std::fs::rename(path, &free).ok()?;
    Some(free.file_name()?.to_string_lossy().into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::progress::Progress;
    use std::fs;

    #[test]
    fn a_newer_file_that_appears_later_is_not_written_either() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "{}").unwrap();
        let (stored, _) = Stored::<Progress>::load(Some(file.path().to_owned()));
        fs::write(&file, "{\"format\": 2}").unwrap();
        assert!(stored.save().is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "{\"format\": 2}");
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
            let (stored, notice) = Stored::<Progress>::load(Some(path.clone()));
            assert_eq!(stored.value, Progress::default());
            assert!(notice.unwrap().to_string().contains(kept_as));
            stored.save().unwrap();
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }
}
