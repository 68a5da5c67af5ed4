//! The `.set` file of collision rules that a map names.

use crate::files;
use crate::map::MapFile;
use crate::rules::Rules;
use crate::text::{Checked, Diagnostic, Result, Source, ValidationError, Warnings, ensure, names};
use std::path::Path;

/// The rules that a map is played under, and the `.set` file that it names.
pub fn rules_of(
    map: &MapFile,
    source: &Source,
    locate: &dyn Fn(&ValidationError) -> Diagnostic,
    warnings: &mut Warnings,
) -> Result<(Rules, Option<Source>)> {
    if let Some(text) = &map.colliders_text {
        let enclosed = Source::new(format!("{} (colliders_text)", source.name), text);
        return Ok((Rules::with_colliders(Some(&enclosed), warnings)?, None));
    }
    let own = map.colliders.as_ref().map(|name| read_rules(name, source)).transpose();
    let own = own.map_err(|error| locate(&error.under("colliders")))?;
    Ok((Rules::with_colliders(own.as_ref(), warnings)?, own))
}

fn read_rules(name: &str, map: &Source) -> Checked<Source> {
    let leaves_the_folder = name.trim().starts_with(['/', '\\'])
        || name.contains(':')
        || name.split(['/', '\\']).any(|step| step.trim() == "..");
    ensure!(
        !leaves_the_folder && names::folded(name).ends_with(".set"),
        "\"{name}\" must be the name of a .set file beside the map"
    );
    ensure!(map.path.is_some(), "this map is not a file, so \"{name}\" is not beside it");
    let path = files::beside(map.folder().unwrap_or(Path::new("")), name);
    ensure!(files::is_file(&path) || !files::exists(&path), "\"{name}\" is not a file");
    files::read(&path).map_err(ValidationError::new)
}
