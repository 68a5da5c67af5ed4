//! From a geographic file to a map.

use super::features::Extent;
use super::frame::Framing;
use super::ground::Ground;
use super::projection::Projection;
use super::reader;
use super::sheet::Sheet;
use crate::geometry::{Bounds, Vec2};
use crate::import::assets::{Assets, FileFormat};
use crate::import::bbox::Bbox;
use crate::import::imported::{Grows, ImportOptions, Imported, Reading, Scale};
use crate::map::MapFile;
use crate::text::json::Document;
use crate::text::{Diagnostic, Result, ValidationError, Warnings, limits};

const USUAL_WIDTH: f32 = 1200.0;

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
    limits::within("--width", width, 50.0..=limits::MAP_SIDE)?;
    let mut features = reader::read(document, warnings)?;
    let projection = Projection::of(&features, document);
    projection.apply(&mut features, document, warnings)?;
    let places = std::mem::take(&mut features.places);
    let ground = Ground::sort(features);
    if ground.shapes().is_empty() {
        return Err(document
            .locate(&ValidationError::new("it has no polygon and no coastline to make land of")));
    }

    let frame = choose_frame(document, options.bbox, &ground, projection, warnings)?;
    let sheet = Sheet { projection, frame, scale: f64::from(width) / frame.size().x };
    let size = frame.size() * sheet.scale;
    // Past the end of the data there would be a sliver of land.
    let size = if ground.is_inland { size.floor() } else { size.round() }
        .as_vec2()
        .with_x(width)
        .max(Vec2::ONE);
    if size.y > limits::MAP_SIDE {
        let most = (width * limits::MAP_SIDE / size.y).floor();
        let advice = if most >= 50.0 {
            format!("give --width {most} or less")
        } else {
            "crop it with --bbox".to_owned()
        };
        return Err(Diagnostic::in_file(
            document.name(),
            format!("{width} m wide, it is more than 20 km long; {advice}"),
        ));
    }
    let name = document.root().child("name").filter(|name| name.is_string());
    let grows = match options.width {
        Some(_) => Grows::Never,
        None if ground.is_inland => Grows::IfCramped,
        None => Grows::IfItMust,
    };
    let map = MapFile {
        frame_deg: projection.frame_deg(frame),
        labels: sheet.labels(&places, size, 0.08),
        ..MapFile::open_sea(name.map_or(document.source().stem(), |name| name.string()), size)
    };
    let mut imported = Imported::new(map, Scale { flag: "--width", metres: width, grows });
    let bounds = Bounds::of_size(size).grown(10.0);
    ground.check(&sheet, bounds).map_err(|error| document.locate(&error))?;
    imported.add_land(ground.land(&sheet, bounds));
    imported.reading = Some(Reading {
        land: ground.describe(projection),
        remedy: "--invert swaps land and water".to_owned(),
    });
    imported.assets = Assets::of(document.source(), FileFormat::GeoJson);

    Ok(imported)
}

/// `--bbox`, or else the file's own if it is a choice, or else what the shapes suggest.
fn choose_frame(
    document: &Document,
    asked: Option<Bbox>,
    ground: &Ground,
    projection: Projection,
    warnings: &mut Warnings,
) -> Result<Extent> {
    let (shapes, say) = (ground.shapes(), |text| Diagnostic::in_file(document.name(), text));
    let framing = Framing::of(&shapes, projection);
    let flag = |frame: Extent| {
        let digits = (3.0 - frame.size().max_element().log10()).ceil().max(0.0) as usize;
        format!(
            "--bbox={}",
            projection.edges(frame).map(|edge| format!("{edge:.digits$}")).join(",")
        )
    };
    if let Some(asked) = asked {
        if projection
            .frame(asked)
            .is_some_and(|frame| asked.is_reversed() && frame.size().x > 270.0)
        {
            warnings.add(|| {
                say("--bbox has its west east of its east, so it runs nearly round the world"
                    .to_owned())
            });
        }
        let all = framing.left_out.map_or(framing.frame, |(_, all)| all);
        let meets = |frame: &Extent| {
            frame.moved(projection.towards(frame.centre().x, all.centre().x)).gap_to(all) == 0.0
        };
        let cause = format!("--bbox misses the data, which lies within {}", flag(all));
        return projection.frame(asked).filter(meets).ok_or_else(|| say(cause));
    }
    if let Some(node) = document.root().child("bbox").filter(|bbox| !bbox.is_null()) {
        let bbox =
            Bbox::new(&reader::numbers(document, node)?).and_then(|bbox| projection.frame(bbox));
        match bbox {
            Some(bbox) if !framing.is_restated_by(bbox, projection) => return Ok(bbox),
            Some(_) => {}
            None => warnings.add(|| {
                document.source().diagnose(
                    node.offset,
                    format!("this bbox is not {}, and is ignored", Bbox::FORM),
                )
            }),
        }
    }
    if let Some((count, all)) = framing.left_out {
        let (pieces, them) = if count == 1 { ("piece is", "it") } else { ("pieces are", "them") };
        warnings.note(say(format!("{count} far {pieces} left out; {} takes {them} in", flag(all))));
    }
    Ok(framing.frame)
}
