//! Notices when a map or its rules are saved, and loads them again in the background.

use super::history::Game;
use super::open::open;
use crate::files::Stamp;
use crate::import::{ImportOptions, MapLocation, find_map};
use crate::predict::Job;
use crate::text::{Result, Warnings};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const LOOK_EVERY: Duration = Duration::from_millis(200);

pub struct MapWatch {
    map: PathBuf,
    options: ImportOptions,
    files: Vec<(PathBuf, Stamp)>,
    looked: Instant,
    loading: Option<Job<Result<Game>>>,
}

impl MapWatch {
    /// `game` was opened from `name`. A shipped map and a record cannot change, and are not watched.
    pub fn new(name: &Path, options: ImportOptions, game: &Game) -> Option<Self> {
        let Ok(MapLocation::File(map)) = find_map(name) else { return None };
        let mut watch =
            Self { map, options, files: Vec::new(), looked: Instant::now(), loading: None };
        watch.follow(game.assets.files.iter().cloned());
        (game.turns_played() == 0 && game.crew.is_none()).then_some(watch)
    }

    /// The map as it now is, or why it is broken, once after each save.
    pub fn poll(&mut self) -> Option<Result<Game>> {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_done()) {
            let loaded = loading.result();
            match &loaded {
                Ok(game) => self.follow(game.assets.files.iter().cloned()),
                Err(error) => self.follow(error.file().map(PathBuf::from)),
            }
            return Some(loaded);
        }
        if self.looked.elapsed() < LOOK_EVERY {
            return None;
        }
        self.looked = Instant::now();
        if self.files.iter().any(|(path, seen)| Stamp::of(path) != *seen) {
            self.files.iter_mut().for_each(|(path, seen)| *seen = Stamp::of(path));
            let (map, options) = (self.map.clone(), self.options.clone());
            self.loading =
                Some(Job::start(move |_| open(&map, &options, &mut Warnings::default())));
        }
        None
    }

    fn follow(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for path in files {
            if self.files.iter().all(|(known, _)| *known != path) {
                self.files.push((path.clone(), Stamp::of(&path)));
            }
        }
    }
}
