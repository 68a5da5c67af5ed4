//! `edit`: the editor.

use super::{console, opening};
use crate::app;
use crate::editor::{self, EditedMap, OpenedForEditing};
use crate::text::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A map file, a map's name or a record [default: a blank sea]
    map: Option<PathBuf>,
    #[command(flatten)]
    import: opening::Args,
}

pub fn run(args: Args) -> Result<()> {
    let opened = match &args.map {
        Some(map) => {
            console::warning(|warnings| editor::open(map, args.import.options(), warnings))?
        }
        None => OpenedForEditing::Map(Box::new(EditedMap::blank())),
    };
    app::open(opened.into())
}
