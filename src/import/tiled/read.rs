//! From a Tiled file to a map.

use super::drawing::Drawing;
use super::{art, choice, land, pieces, syntax};
use crate::import::assets::{Assets, FileFormat};
use crate::import::imported::{ImportOptions, Imported};
use crate::text::{Result, Source, Warnings};

pub fn import(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Imported> {
    let root = syntax::read(source, "map")?;
    let drawing = Drawing::new(source, &root, options, warnings)?;
    let mut imported = pieces::read(&drawing, warnings)?;
    let chosen = choice::choose(&drawing, &options.solid, warnings)?;
    land::add_islands(&drawing, &chosen, &mut imported)?;
    let art = art::gather(&drawing, options.art, warnings);
    let format = if source.is_xml() { FileFormat::Tmx } else { FileFormat::Tmj };
    let pictures = drawing.library.pictures().chain(art.pictures.clone());
    let files = pictures.chain(drawing.library.files.clone()).collect();
    imported.assets = Assets { art, files, ..Assets::of(source, format) };
    Ok(imported)
}
