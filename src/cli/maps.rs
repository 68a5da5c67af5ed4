//! `maps`: the maps that can be named.

use super::console;
use crate::files::user_maps_folder;
use crate::import::{MapLocation, list_maps};
use crate::map::MapFile;
use crate::report::Table;
use crate::text::json::Document;
use crate::text::{Result, Source, Warnings, printable};

pub fn run() -> Result<()> {
    let mut table = Table::default();
    for (name, location) in list_maps() {
        let about = match location {
            MapLocation::Shipped { name, text } => {
                let document = Document::parse(Source::new(name, text))?;
                MapFile::FORMAT.read::<MapFile>(&document, &mut Warnings::default())?.description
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
