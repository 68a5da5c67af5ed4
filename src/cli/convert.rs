//! `convert`: a map in another format.

use super::{console, opening};
use crate::files;
use crate::import::{Assets, FileFormat, tiled};
use crate::scenario::Scenario;
use crate::text::{Diagnostic, Result, limits, names};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Any map, or a record
    input: PathBuf,
    /// Its extension chooses the format: .json, .tmx or .tmj
    output: PathBuf,
    #[command(flatten)]
    import: opening::Args,
}

pub fn run(args: Args) -> Result<()> {
    let game = args.import.open(&args.input)?;
    write_map(game.scenario(), &game.assets, &args.output)?;
    let folder = args.output.parent().unwrap_or(Path::new(""));
    if let Some(rules) = &game.scenario().map.colliders
        && game.scenario().map.colliders_text.is_none()
        && !files::is_file(&files::beside(folder, rules))
    {
        let advice = format!("copy \"{rules}\" to its folder");
        console::report("warning", &Diagnostic::in_file(args.output.display(), advice));
    }
    Ok(())
}

/// Writes a map in the format that the path's extension names. `read` is what the map was made from.
pub fn write_map(scenario: &Scenario, read: &Assets, path: &Path) -> Result<()> {
    let extension = names::folded(&path.extension().unwrap_or_default().to_string_lossy());
    let (format, text) = match extension.as_str() {
        "json" => (FileFormat::Map, scenario.map.to_json()),
        "tmx" => (FileFormat::Tmx, tiled::to_tmx(scenario)),
        "tmj" => (FileFormat::Tmj, tiled::to_tmj(scenario)),
        _ => return Err(files::unwritable(path, "a map is written as .json, .tmx or .tmj")),
    };
    if text.len() as u64 > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES / limits::MIB;
        let cause = format!("it would be larger than the limit of {limit} MiB");
        return Err(files::unwritable(path, cause));
    }
    console::outputs(read).claim(path, Some(format))?.write(text.as_bytes())
}
