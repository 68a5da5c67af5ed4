//! From a geographic file to a map.

use super::features::{Extent, OwnFrame};
use super::file::GeoFile;
use super::frame::Framing;
use super::land::LandFeatures;
use super::land_side::{self, LandSide};
use super::projection::Projection;
use super::real_shore::RealLand;
use super::transform::MapTransform;
use crate::geometry::{Bounds, Vec2};
use crate::import::bbox::Bbox;
use crate::import::imported::{
    Enlarge, ImportOptions, Imported, LEAST_WIDTH, LandNote, USUAL_WIDTH, check_width,
};
use crate::map::{LAND_MARGIN, MapFile};
use crate::text::findings::{FrameEdges, ImportFinding, LandRemedy, MapScale};
use crate::text::{Diagnostic, Result, Warnings, limits};

/// Labels that stand side by side are at least this share of the map's width apart.
const LABEL_GAP: f32 = 0.08;
/// An extract's coasts are kept for this share of its size past its edges.
const EXTRACT_OVERHANG: f64 = 0.005;

pub fn import(
    file: &GeoFile,
    options: &ImportOptions,
    real_land: RealLand,
    warnings: &mut Warnings,
) -> Result<Imported> {
    let width = options.width.unwrap_or(USUAL_WIDTH);
    check_width(width)?;
    let mut features = file.read(warnings)?;
    let projection = Projection::of(&features);
    projection.apply(&mut features, &|at, cause| file.diagnose(at, cause), warnings)?;
    let places = std::mem::take(&mut features.places);
    let name = features.name.take().unwrap_or_else(|| file.source.stem());
    let own = features.frame;
    let extract = extract_edges(own, options.bbox, projection);
    let mut land = LandFeatures::among(features, projection, extract);
    if land.shapes(projection).is_empty() {
        return Err(file.lack_of_land());
    }
    let mut note = settle(&mut land, projection, real_land)
        .map_err(|cause| Diagnostic::in_file(&file.source.name, cause))?;

    let frame = choose_frame(file, options.bbox, own, &land, projection, warnings)?;
    let transform = MapTransform { projection, frame, scale: f64::from(width) / frame.size().x };
    let size = map_size(&transform, width, land.is_inland)
        .map_err(|too_long| Diagnostic::found_in(&file.source.name, too_long))?;
    let map = MapFile {
        frame_deg: projection.frame_deg(frame),
        labels: transform.labels(&places, size, LABEL_GAP),
        ..MapFile::open_sea(name, size)
    };
    let enlarge = match options.width {
        Some(_) => Enlarge::Never,
        None if land.is_inland => Enlarge::IfCramped,
        None => Enlarge::IfNoRoom,
    };
    let bounds = Bounds::of_size(size).grown(LAND_MARGIN);
    land.check_crossings(&transform, bounds)
        .map_err(|error| Diagnostic::in_file(&file.source.name, error))?;

    let mut imported = Imported::new(map, MapScale::Width(width), enlarge);
    imported.add_land(land.regions(&transform, bounds));
    if extract.is_some() && options.bbox.is_none() {
        note.land += ", within the bounds of the extract";
    }
    imported.land_note = Some(note);
    imported.assets = file.assets();
    Ok(imported)
}

/// Turns the land round if the evidence is against it, and says what it is. The error is a cause.
fn settle(
    land: &mut LandFeatures,
    projection: Projection,
    real_land: RealLand,
) -> Result<LandNote, &'static str> {
    let (words, doubt) = match land_side::of(land, projection, real_land) {
        LandSide::NoCoast(cause) => return Err(cause),
        LandSide::AsWritten(doubt) => (land.describe(projection), doubt),
        LandSide::TurnedByAtlas => {
            land.turn_round();
            ("on the side of its shapes where the atlas has it".to_owned(), None)
        }
        LandSide::Enclosed(islands) => {
            land.land = islands;
            ("what its polygons enclose, as the atlas has sea where they are".to_owned(), None)
        }
        LandSide::TurnedInDoubt(doubt) => {
            land.turn_round();
            ("all that lies outside its shapes".to_owned(), Some(doubt))
        }
    };
    Ok(LandNote { land: words, doubt, remedy: LandRemedy::Swap })
}

/// The map's size in metres, of which its height is a whole number.
fn map_size(transform: &MapTransform, width: f32, is_inland: bool) -> Result<Vec2, ImportFinding> {
    let exact = transform.frame.size() * transform.scale;
    // Inland, there would be a sliver of land past the end of the data.
    let whole = if is_inland { exact.floor() } else { exact.round() };
    let size = whole.as_vec2().with_x(width).max(Vec2::ONE);
    if size.y > limits::MAP_SIDE {
        let widest = (width * limits::MAP_SIDE / size.y).floor();
        let fitting_width = (widest >= LEAST_WIDTH).then_some(widest);
        return Err(ImportFinding::CoastTooLong { width, fitting_width });
    }
    Ok(size)
}

/// The edges to which an extract's coasts are cut, unless the frame that was asked for reaches past them.
fn extract_edges(
    own: Option<OwnFrame>,
    asked: Option<Bbox>,
    projection: Projection,
) -> Option<Extent> {
    let bounds = projection.frame(own.filter(|own| own.is_extract)?.bbox)?;
    let edges = bounds.grown(EXTRACT_OVERHANG * bounds.size().max_element());
    let asked = asked.and_then(|asked| projection.frame(asked));
    asked.is_none_or(|asked| edges.holds(asked)).then_some(edges)
}

/// The frame that was asked for, or else the file's own if that is a choice, or else the one that
/// the shapes suggest. A note says what a frame that was not asked for cuts off.
fn choose_frame(
    file: &GeoFile,
    asked: Option<Bbox>,
    own: Option<OwnFrame>,
    land: &LandFeatures,
    projection: Projection,
    warnings: &mut Warnings,
) -> Result<Extent> {
    let diagnose = |finding| Diagnostic::found_in(&file.source.name, finding);
    let framing = Framing::of(&land.shapes(projection), projection);
    let whole = framing.whole_frame;
    let all = edges_of(whole, projection);
    let meets_the_data = |frame: &Extent| projection.beside(*frame, whole).gap_to(whole) == 0.0;
    if let Some(asked) = asked {
        let frame = projection.frame(asked).filter(meets_the_data);
        let frame = frame.ok_or_else(|| diagnose(ImportFinding::FrameMissesData(all)))?;
        if asked.seems_reversed(frame.size().x) {
            warnings.add(|| diagnose(ImportFinding::FrameReversed));
        }
        return Ok(frame);
    }
    let mut chosen = land.filled;
    if let Some(OwnFrame { bbox, is_extract, at }) = own {
        match projection.frame(bbox).filter(meets_the_data) {
            Some(own) if is_extract && framing.count_outside(own, projection) > 0 => {
                chosen = Some(own);
            }
            // An inland extract is mostly dry, so its water makes the better frame.
            Some(_) if is_extract && land.is_inland => {}
            Some(own) if !framing.is_restated_by(own, projection) => chosen = Some(own),
            Some(_) => {}
            None => warnings.add(|| {
                file.diagnose(at, "these edges hold none of the file's shapes, and are ignored")
            }),
        }
    }
    let frame = chosen.unwrap_or(framing.frame);
    match framing.count_cut_by(frame, projection) {
        0 => {}
        count if chosen.is_none() && framing.leaves_out_far => {
            warnings.note(diagnose(ImportFinding::FarPiecesLeftOut { count, all }));
        }
        count => warnings.note(diagnose(ImportFinding::PiecesCutOff { count, all })),
    }
    Ok(frame)
}

/// A frame's edges, to be printed to about a thousandth of its size.
fn edges_of(frame: Extent, projection: Projection) -> FrameEdges {
    let decimals = (3.0 - frame.size().max_element().log10()).ceil().max(0.0) as usize;
    FrameEdges { edges: projection.edges(frame), decimals }
}
