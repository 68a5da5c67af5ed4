//! `maps`: the maps that can be named.

use super::console;
use crate::content::json::Document;
use crate::content::{
    MapFile, MapLocation, Result, Source, Warnings, list_maps, printable, user_maps_folder,
};
use crate::report::Table;

pub fn run() -> Result<()> {
    let mut table = Table::default();
    for (name, location) in list_maps() {
        let about = match location {
            MapLocation::Shipped { name, text } => {
                let document = Document::parse(Source::new(name, text))?;
                MapFile::read(&document, &mut Warnings::default())?.description
            }
            MapLocation::File(path) => path.display().to_string(),
        };
        table.row([name, about]);
    }
    console::print(|out| table.write(out))?;
    if let Some(folder) = user_maps_folder() {
        let folder = printable(&folder.to_string_lossy());
        console::tell("note", format!("maps that you put in {folder} can be named too"));
    }
    Ok(())
}
