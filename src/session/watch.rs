//! Notices when a map or its rules are saved, and loads them again in the background.

use super::matchup::Matchup;
use crate::files::Stamp;
use crate::game::Game;
use crate::import::{FileFormat, ImportOptions};
use crate::predict::Job;
use crate::record::open;
use crate::text::{Result, Warnings};
use std::path::PathBuf;
use web_time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(200);

pub struct MapWatch {
    /// A skirmish's choices are made again on each newer map.
    pub matchup: Option<Matchup>,
    /// The map as it was first read, until it is taken to be kept.
    pub as_opened: Option<Game>,
    map: PathBuf,
    options: ImportOptions,
    files: Vec<(PathBuf, Stamp)>,
    looked: Instant,
    loading: Option<Job<Result<Game>>>,
    /// The newest save gave this map, which has not been taken up, or this error.
    news: Option<Result<Game>>,
}

impl MapWatch {
    /// A shipped map and a record cannot change, and are not watched.
    pub fn new(options: ImportOptions, game: &Game) -> Option<Self> {
        let (map, format) = game.assets.origin.clone()?;
        if format == FileFormat::Record {
            return None;
        }
        let mut watch = Self {
            matchup: None,
            as_opened: Some(game.restarted()),
            map,
            options,
            files: Vec::new(),
            looked: Instant::now(),
            loading: None,
            news: None,
        };
        watch.follow(game.assets.all_files());
        Some(watch)
    }

    /// A save cancels the loading of the one before.
    pub fn poll(&mut self) {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_done()) {
            let loaded = loading.result();
            match &loaded {
                Ok(game) => self.follow(game.assets.all_files()),
                Err(error) => self.follow(error.file().map(PathBuf::from)),
            }
            self.news = Some(loaded);
        }
        if self.looked.elapsed() < LOOK_EVERY {
            return;
        }
        self.looked = Instant::now();
        if self.files.iter().any(|(path, seen)| Stamp::of(path) != *seen) {
            for (path, seen) in &mut self.files {
                *seen = Stamp::of(path);
            }
            let map = self.map.clone();
            let options = self.options.clone();
            let matchup = self.matchup.clone();
            self.loading = Some(Job::start(move |_| {
                let game = open(&map, &options, &mut Warnings::default())?;
                match matchup {
                    Some(matchup) => Ok(matchup.suited_to(game.scenario()).prepare(&game)?.game),
                    None => Ok(game),
                }
            }));
        }
    }

    pub fn news(&self) -> Option<&Result<Game>> {
        self.news.as_ref()
    }

    /// Gives the newest map once, if it is sound.
    pub fn take_map(&mut self) -> Option<Game> {
        self.news.take_if(|news| news.is_ok())?.ok()
    }

    fn follow(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for path in files {
            if self.files.iter().all(|(known, _)| *known != path) {
                self.files.push((path.clone(), Stamp::of(&path)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record;
    use serde_json::json;

    #[test]
    fn saving_a_map_or_its_rules_reloads_it_and_a_broken_save_gives_its_error() {
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("m.json");
        let rules = folder.path().join("m.set");
        let write_map = |name: &str| {
            std::fs::write(
                &map,
                json!({"name": name, "size": [400, 400], "colliders": "m.set"}).to_string(),
            )
            .unwrap();
        };
        write_map("first");
        std::fs::write(&rules, "").unwrap();
        let game = record::open(&map, &Default::default(), &mut Warnings::default()).unwrap();
        let mut watch = MapWatch::new(Default::default(), &game).unwrap();
        watch.poll();
        assert!(watch.news.is_none());
        let mut next = || {
            std::iter::repeat_with(|| {
                watch.poll();
                watch.news.take()
            })
            .take(50_000_000)
            .flatten()
            .next()
            .unwrap()
        };
        write_map("the second");
        assert_eq!(next().unwrap().scenario().title(), "the second");
        std::fs::write(&rules, "{").unwrap();
        assert!(next().err().unwrap().to_string().ends_with("m.set:1:1: this { is never closed"));
    }
}
