//! What comes with a map and has no part in its rules: its pictures and its files.

use crate::files;
use crate::geometry::{Bounds, Vec2};
use crate::text::Source;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Path, PathBuf};

/// A map's pictures and files. A record keeps none of them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Assets {
    pub art: Art,
    /// The file that was opened, unless the map is shipped or generated.
    pub origin: Option<(PathBuf, FileFormat)>,
    /// The other files that went into the map.
    pub files: Vec<PathBuf>,
    /// Whether an importer chose the land, with nobody to say what it is.
    pub is_land_guessed: bool,
    /// Whether flags or clicks had a part in reading the file, which alone may then give another map.
    pub is_adjusted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileFormat {
    Map,
    Tmx,
    Tmj,
    /// Any format that is read and never written.
    ReadOnly,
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Art {
    pub pictures: Vec<PathBuf>,
    /// The layers of sprites, from the bottom up.
    pub layers: Vec<Vec<Sprite>>,
}

impl Art {
    /// A reader that refuses a picture larger than every graphics driver takes.
    pub fn open(path: &Path) -> Option<image::ImageReader<impl io::BufRead + io::Seek>> {
        const MOST_PIXELS_A_SIDE: u32 = 8192;
        if !files::is_file(path) {
            return None;
        }
        let file = files::open(path).ok()?;
        let mut reader = image::ImageReader::new(file).with_guessed_format().ok()?;
        let mut limits = image::Limits::default();
        limits.max_image_width = Some(MOST_PIXELS_A_SIDE);
        limits.max_image_height = Some(MOST_PIXELS_A_SIDE);
        reader.limits(limits);
        Some(reader)
    }

    /// A picture's pixels, unless it is missing, damaged or too large.
    pub fn decode(path: &Path) -> Option<image::RgbaImage> {
        Some(Self::open(path)?.decode().ok()?.into_rgba8())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sprite {
    /// An index into [`Art::pictures`].
    pub picture: usize,
    /// The part of the picture that is shown, in pixels. `None` is all of it.
    pub part: Option<Bounds>,
    /// Where its corners lie on the map, in the order of [`Bounds::corners`].
    pub corners: [Vec2; 4],
    pub opacity: f32,
}
