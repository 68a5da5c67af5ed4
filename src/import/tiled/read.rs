//! From a Tiled file to a map.

use super::choice::ChosenLand;
use super::drawing::Drawing;
use super::marks::MarkedLayers;
use super::{art, choice, overhang, pieces, syntax};
use crate::import::assets::{Assets, FileFormat};
use crate::import::imported::{Enlarge, ImportOptions, Imported};
use crate::text::{Result, Source, Warnings};

pub fn import(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Imported> {
    let root = syntax::read(source, "map")?;
    let drawing = Drawing::new(source, &root, options, warnings)?;
    let mut imported = pieces::read(&drawing, warnings)?;
    overhang::report(&drawing, warnings);
    let ChosenLand { islands, mut note, is_by_sight } =
        choice::choose(&drawing, options, &imported.map)?;
    if islands.is_empty() {
        note.land += ", which leaves open sea";
    }
    for (island, offset) in islands {
        if let Some(offset) = offset {
            imported.offsets.insert("islands", imported.map.islands.len(), offset);
        }
        imported.map.islands.push(island);
    }
    imported.land_note = Some(note);
    let is_blank = !is_by_sight && imported.map.islands.is_empty();
    imported.is_land_declared =
        is_blank || drawing.is_exported() || MarkedLayers::of(&drawing).has_declared_land();
    if is_by_sight && imported.enlarge != Enlarge::Never && !options.invert {
        imported.enlarge = Enlarge::IfCramped;
    }
    let art = art::gather(&drawing, options.art, warnings);
    let format = if source.is_xml() { FileFormat::Tmx } else { FileFormat::Tmj };
    let pictures = drawing.library.pictures().chain(art.pictures.clone());
    let files = pictures.chain(drawing.library.other_files()).collect();
    imported.assets = Assets { art, files, ..Assets::of(source, format) };
    Ok(imported)
}
