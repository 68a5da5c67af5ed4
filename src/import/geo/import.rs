//! From a geographic file to a map.

use super::features::Extent;
use super::frame::Framing;
use super::land::LandFeatures;
use super::projection::Projection;
use super::reader;
use super::transform::MapTransform;
use crate::geometry::{Bounds, Vec2};
use crate::import::assets::{Assets, FileFormat};
use crate::import::bbox::Bbox;
use crate::import::imported::{
    Enlarge, ImportOptions, Imported, LEAST_WIDTH, LandNote, check_width,
};
use crate::map::MapFile;
use crate::text::findings::{FrameEdges, ImportFinding, LandRemedy, MapScale};
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, ValidationError, Warnings, limits};

/// Metres across a map whose width nobody chose.
const USUAL_WIDTH: f32 = 1200.0;
/// Labels that stand side by side are at least this share of the map's width apart.
const LABEL_GAP: f32 = 0.08;

/// A native map has a `size`, but so may a collection of features.
pub fn is_geographic(document: &Document) -> bool {
    let is_typed = |keys: &[&str]| document.has("type") && keys.iter().any(|key| document.has(key));
    document.root().is_list()
        || document.has("type") && !document.has("size")
        || document.has("osm3s")
        || document.has("features") && !document.has("size")
        || is_typed(&["features", "geometry", "geometries", "coordinates", "arcs"])
}

pub fn import(
    document: &Document,
    options: &ImportOptions,
    warnings: &mut Warnings,
) -> Result<Imported> {
    let width = options.width.unwrap_or(USUAL_WIDTH);
    check_width(width)?;
    let mut features = reader::read(document, warnings)?;
    let projection = Projection::of(&features, document);
    projection.apply(&mut features, document, warnings)?;
    let places = std::mem::take(&mut features.places);
    let land = LandFeatures::among(features);
    if land.shapes().is_empty() {
        let cause = "it has no polygon and no coastline to make land of";
        return Err(document.locate(&ValidationError::new(cause)));
    }

    let frame = choose_frame(document, options.bbox, &land, projection, warnings)?;
    let transform = MapTransform { projection, frame, scale: f64::from(width) / frame.size().x };
    let size = map_size(&transform, width, land.is_inland)
        .map_err(|too_long| Diagnostic::found_in(document.name(), too_long))?;
    let name = match document.root().child("name") {
        Some(name) if name.is_string() => name.string(),
        _ => document.source().stem(),
    };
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
    let bounds = Bounds::of_size(size).grown(10.0);
    land.check_crossings(&transform, bounds).map_err(|error| document.locate(&error))?;

    let mut imported = Imported::new(map, MapScale::Width(width), enlarge);
    imported.add_land(land.regions(&transform, bounds));
    imported.land_note =
        Some(LandNote { land: land.describe(projection), remedy: LandRemedy::Swap });
    imported.assets = Assets::of(document.source(), FileFormat::ReadOnly);
    Ok(imported)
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

/// The frame that was asked for, or else the file's own if that is a choice, or else the one that
/// the shapes suggest.
fn choose_frame(
    document: &Document,
    asked: Option<Bbox>,
    land: &LandFeatures,
    projection: Projection,
    warnings: &mut Warnings,
) -> Result<Extent> {
    let diagnose = |finding| Diagnostic::found_in(document.name(), finding);
    let framing = Framing::of(&land.shapes(), projection);
    if let Some(asked) = asked {
        let all = framing.left_out.map_or(framing.frame, |far| far.whole_frame);
        let misses = || diagnose(ImportFinding::FrameMissesData(edges_of(all, projection)));
        let frame = projection.frame(asked).ok_or_else(misses)?;
        if asked.seems_reversed(frame.size().x) {
            warnings.add(|| diagnose(ImportFinding::FrameReversed));
        }
        let nearest_copy = frame.moved(projection.laps_towards(frame.centre().x, all.centre().x));
        return if nearest_copy.gap_to(all) == 0.0 { Ok(frame) } else { Err(misses()) };
    }
    if let Some(own) = own_frame(document, projection, warnings)?
        && !framing.is_restated_by(own, projection)
    {
        return Ok(own);
    }
    if let Some(far) = framing.left_out {
        let all = edges_of(far.whole_frame, projection);
        warnings.note(diagnose(ImportFinding::FarPiecesLeftOut { count: far.count, all }));
    }
    Ok(framing.frame)
}

/// The frame that the file's own `bbox` gives, if it has a sound one.
fn own_frame(
    document: &Document,
    projection: Projection,
    warnings: &mut Warnings,
) -> Result<Option<Extent>> {
    let Some(node) = document.root().child("bbox").filter(|bbox| !bbox.is_null()) else {
        return Ok(None);
    };
    let frame =
        Bbox::new(&reader::numbers(document, node)?).and_then(|bbox| projection.frame(bbox));
    if frame.is_none() {
        let cause = format!("this bbox is not {}, and is ignored", Bbox::FORM);
        warnings.add(|| document.source().diagnose(node.offset, cause));
    }
    Ok(frame)
}

/// A frame's edges, to be printed to about a thousandth of its size.
fn edges_of(frame: Extent, projection: Projection) -> FrameEdges {
    let decimals = (3.0 - frame.size().max_element().log10()).ceil().max(0.0) as usize;
    FrameEdges { edges: projection.edges(frame), decimals }
}
