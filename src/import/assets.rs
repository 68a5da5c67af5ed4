//! What comes with a map and has no part in its rules: its pictures and its files.

use crate::files;
use crate::geometry::{Bounds, Vec2};
use crate::text::Source;
use std::io;
use std::path::{Path, PathBuf};

/// A record keeps none of this.
#[derive(Debug, Default)]
pub struct Assets {
    pub art: Art,
    /// The file that was opened, unless the map is shipped or generated.
    pub origin: Option<(PathBuf, FileFormat)>,
    /// The other files that went into the map.
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Map,
    Tmx,
    Tmj,
    GeoJson,
    Record,
}

impl Assets {
    pub fn of(source: &Source, format: FileFormat) -> Self {
        Self { origin: source.path.clone().map(|path| (path, format)), ..Self::default() }
    }

    pub fn all_files(&self) -> impl Iterator<Item = PathBuf> {
        self.origin.iter().map(|(path, _)| path).chain(&self.files).cloned()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Art {
    pub pictures: Vec<PathBuf>,
    /// The layers of sprites, from the bottom up.
    pub layers: Vec<Vec<Sprite>>,
}

impl Art {
    /// A reader that refuses a picture larger than every graphics driver takes.
    pub fn open(path: &Path) -> Option<image::ImageReader<impl io::BufRead + io::Seek>> {
        let file = files::open(Some(path).filter(|path| files::is_file(path))?).ok()?;
        let reader = image::ImageReader::new(file);
        let (mut reader, mut limits) =
            (reader.with_guessed_format().ok()?, image::Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(8192), Some(8192));
        reader.limits(limits);
        Some(reader)
    }
}

#[derive(Clone, Debug)]
pub struct Sprite {
    /// An index into [`Art::pictures`].
    pub picture: usize,
    /// Pixels of the picture; `None` is all of it.
    pub part: Option<Bounds>,
    /// Where its corners lie on the map, in the order of [`Bounds::corners`].
    pub corners: [Vec2; 4],
    pub opacity: f32,
}
