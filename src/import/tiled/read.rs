//! From a Tiled file to a map.

use super::choice::Choice;
use super::drawing::Drawing;
use super::{art, choice, pieces, syntax};
use crate::import::assets::{Assets, FileFormat};
use crate::import::imported::{Grows, ImportOptions, Imported};
use crate::text::{Result, Source, Warnings};

pub fn import(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Imported> {
    let root = syntax::read(source, "map")?;
    let drawing = Drawing::new(source, &root, options, warnings)?;
    let mut imported = pieces::read(&drawing, warnings)?;
    let Choice { islands, reading, is_by_sight } =
        choice::choose(&drawing, options, &imported.map)?;
    for (island, offset) in islands {
        offset.inspect(|&offset| imported.place("islands", imported.map.islands.len(), offset));
        imported.map.islands.push(island);
    }
    imported.reading = Some(reading);
    if is_by_sight && imported.scale.grows != Grows::Never && !options.invert {
        imported.scale.grows = Grows::IfCramped;
    }
    let art = art::gather(&drawing, options.art, warnings);
    let format = if source.is_xml() { FileFormat::Tmx } else { FileFormat::Tmj };
    let pictures = drawing.library.pictures().chain(art.pictures.clone());
    let files = pictures.chain(drawing.library.files.clone()).collect();
    imported.assets = Assets { art, files, ..Assets::of(source, format) };
    Ok(imported)
}
