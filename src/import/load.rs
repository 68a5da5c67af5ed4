//! Makes a map of any format ready to play.

use super::assets::{Assets, FileFormat};
use super::completion::{CompletedMap, CompletionError, complete, swap_and_crop};
use super::imported::{Enlarge, ImportOptions, Imported, LandNote};
use super::input::ForeignFile;
use crate::map::MapFile;
use crate::scenario::Scenario;
use crate::text::findings::{ImportFinding, ImportSetting, MapScale, RoomRemedy};
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, Source, Warnings};

/// The most times that a map is enlarged to give its fleets room, and the steps towards that.
const MOST_ENLARGED: f32 = 8.0;
const ENLARGEMENTS: [f32; 3] = [2.0, 4.0, MOST_ENLARGED];

pub fn from_foreign(
    file: &ForeignFile,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    warn_of_all_but(file.settings(), file.source(), options, warnings);
    let (scenario, assets) = file.load(options, warnings)?;
    Ok((scenario, Assets { is_adjusted: options.adjusts_the_map(), ..assets }))
}

/// Loads a map in the game's own format.
pub fn from_json(
    document: &Document,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    let source = document.source();
    warn_of_all_but(&[], source, options, warnings);
    let map = MapFile::FORMAT.read(document, warnings)?;
    let assets =
        Assets { is_adjusted: options.adjusts_the_map(), ..Assets::of(source, FileFormat::Map) };
    match complete(map, assets, source, options, &|error| document.locate(error), warnings) {
        Ok(completed) => Ok((completed.scenario, completed.assets)),
        Err(CompletionError::NoRoom(error)) => {
            Err(error.advising("enlarge its size, or give it less land"))
        }
        Err(CompletionError::Other(error)) => Err(error),
    }
}

/// A foreign file as a map, whether or not that can be played.
pub fn unchecked(file: &ForeignFile, options: &ImportOptions) -> Result<MapFile> {
    let Imported { mut map, mut assets, .. } = file.import(options, &mut Warnings::default())?;
    swap_and_crop(&mut map, &mut assets, options)?;
    Ok(map)
}

/// Warns of each setting that was given and is not among those that are `used`.
fn warn_of_all_but(
    used: &[ImportSetting],
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) {
    for setting in ImportSetting::ALL {
        if options.has(setting) && !used.contains(&setting) {
            warnings
                .add(|| Diagnostic::found_in(&source.name, ImportFinding::UnusedSetting(setting)));
        }
    }
}

/// A map as it was read again at a larger scale.
struct EnlargedMap {
    scale: MapScale,
    map: CompletedMap,
    warnings: Warnings,
}

impl ForeignFile {
    fn diagnose(&self, finding: ImportFinding) -> Diagnostic {
        Diagnostic::found_in(&self.source().name, finding)
    }

    /// Imports the map, and does so again at larger scales if its fleets need the room.
    fn load(&self, options: &ImportOptions, warnings: &mut Warnings) -> Result<(Scenario, Assets)> {
        let earlier_warnings = warnings.clone();
        let imported = self.import(options, warnings)?;
        let Imported { scale, enlarge, .. } = imported;
        let at_own_scale = match self.complete(imported, options, warnings) {
            Ok(map) if map.crowding == 0 => return Ok((map.scenario, map.assets)),
            Ok(cramped) => Ok(cramped),
            Err(CompletionError::NoRoom(error)) => Err(error),
            Err(CompletionError::Other(error)) => return Err(error),
        };
        let crowding = at_own_scale.as_ref().map_or(usize::MAX, |map| map.crowding);
        let roomier = self.least_crowded(options, scale, crowding, &earlier_warnings);
        let roomier_scale = roomier.as_ref().map(|roomier| roomier.scale);
        let may_enlarge = match enlarge {
            Enlarge::Never => false,
            Enlarge::IfNoRoom => at_own_scale.is_err(),
            Enlarge::IfCramped => true,
        };
        if may_enlarge && let Some(roomier) = roomier {
            *warnings = roomier.warnings;
            warnings.note(self.diagnose(ImportFinding::Enlarged(roomier.scale)));
            return Ok((roomier.map.scenario, roomier.map.assets));
        }
        let cramped = at_own_scale.map_err(|no_room| {
            let remedy = match roomier_scale {
                Some(larger) => RoomRemedy::Enlarge(larger),
                None if options.invert => RoomRemedy::SwapBack,
                None => RoomRemedy::SwapOrEnlargePast(scale.times(MOST_ENLARGED)),
            };
            no_room.with_finding(ImportFinding::NoRoom(remedy))
        })?;
        if let Some(larger) = roomier_scale {
            warnings.note(self.diagnose(ImportFinding::Cramped(larger)));
        }
        Ok((cramped.scenario, cramped.assets))
    }

    /// The smallest enlargement that gives the fleets the most room, if any gives them more than
    /// they have with this `crowding`.
    fn least_crowded(
        &self,
        options: &ImportOptions,
        scale: MapScale,
        mut crowding: usize,
        earlier_warnings: &Warnings,
    ) -> Option<EnlargedMap> {
        let mut best = None;
        for scale in ENLARGEMENTS.map(|factor| scale.times(factor)) {
            let options = options.at_scale(scale);
            let mut warnings = earlier_warnings.clone();
            let Ok(imported) = self.import(&options, &mut warnings) else { break };
            if let Ok(map) = self.complete(imported, &options, &mut warnings)
                && map.crowding < crowding
            {
                crowding = map.crowding;
                best = Some(EnlargedMap { scale, map, warnings });
            }
            if crowding == 0 {
                break;
            }
        }
        best
    }

    /// Notes what was taken as land, and makes the map playable.
    fn complete(
        &self,
        imported: Imported,
        options: &ImportOptions,
        warnings: &mut Warnings,
    ) -> Result<CompletedMap, CompletionError> {
        let Imported { map, mut assets, land_note, is_land_declared, offsets, .. } = imported;
        assets.is_land_guessed = !is_land_declared && !options.declares_land();
        if let Some(LandNote { land, doubt, remedy }) = land_note {
            let finding = if options.invert {
                ImportFinding::LandSwapped { water: land }
            } else {
                let doubt = doubt.filter(|_| assets.is_land_guessed).map(str::to_owned);
                ImportFinding::LandTaken { land, doubt, remedy }
            };
            warnings.note(self.diagnose(finding));
        }
        let source = self.source();
        complete(map, assets, source, options, &|error| offsets.locate(source, error), warnings)
    }
}

/// Lets a test load a Tiled map without going by its contents.
#[cfg(test)]
pub fn from_tiled(
    source: &Source,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<(Scenario, Assets)> {
    from_foreign(&ForeignFile::Tiled(source.clone()), options, warnings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Bounds, Vec2, vec2};

    #[test]
    fn the_note_on_placed_fleets_names_the_sides_that_got_them() {
        for (text, sides) in [
            (r#"{"size": [900, 700]}"#, "red and blue"),
            (r#"{"size": [900, 700], "_editor_sides": ["dutch", "danes"]}"#, "dutch and danes"),
        ] {
            let document = Document::parse(Source::new("m.json", text)).unwrap();
            let mut warnings = Warnings::default();
            from_json(&document, &ImportOptions::default(), &mut warnings).unwrap();
            let notes = warnings.notes;
            assert!(notes.iter().any(|note| note.cause().contains(sides)), "{notes:?}");
        }
    }

    #[test]
    fn a_problem_is_never_placed_at_another_island_when_land_is_left_out() {
        let text = r#"{"size": [1000, 1000], "islands": [
            {"outline": [[50, 50], [150, 50], [150, 150], [50, 150]]},
            {"outline": [[750, 50], [850, 50], [850, 150], [750, 150]], "material": "cheese"}
        ]}"#;
        let document = Document::parse(Source::new("m.json", text)).unwrap();
        let error_with = |options: ImportOptions| {
            let loaded = from_json(&document, &options, &mut Warnings::default());
            loaded.expect_err("an error").to_string()
        };

        let water_places = vec![vec2(0.1, 0.1)];
        let error = error_with(ImportOptions { water_places, ..ImportOptions::default() });
        assert!(error.starts_with("m.json:3:"), "{error}");

        let crop = Some(Bounds { min: vec2(0.3, 0.0), max: Vec2::ONE });
        let error = error_with(ImportOptions { crop, ..ImportOptions::default() });
        assert!(error.starts_with("m.json:1:"), "{error}");
    }
}
