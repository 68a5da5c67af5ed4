//! Real coastlines: GeoJSON polygons become land.

use crate::geometry::{Bounds, Region, Vec2};
use crate::map::{Island, MapFile};
use crate::text::json::{Document, Node};
use crate::text::{Diagnostic, Result, ValidationError, Warnings, limits, names};
use glam::{DVec2, dvec2};

const USUAL_WIDTH: f32 = 1200.0;
/// Sea round land that has no `bbox`, as a share of its longer side.
const MARGIN: f64 = 0.2;

/// Rings of longitude and latitude: an outline, then its holes.
type Polygon = Vec<Vec<DVec2>>;

struct PolygonReader<'a> {
    document: &'a Document,
    polygons: Vec<Polygon>,
    points: usize,
    /// Points and lines, which enclose nothing.
    skipped: usize,
}

pub fn import(document: &Document, width: Option<f32>, warnings: &mut Warnings) -> Result<MapFile> {
    let width = width.unwrap_or(USUAL_WIDTH);
    limits::within("--width", width, 50.0..=limits::MAP_SIDE)?;
    let mut reader = PolygonReader { document, polygons: Vec::new(), points: 0, skipped: 0 };
    reader.object(document.root())?;
    if reader.polygons.is_empty() {
        return Err(document.locate(&ValidationError::new(
            "it has no Polygon or MultiPolygon, and only those become land",
        )));
    }
    if reader.skipped > 0 {
        warnings.add(|| {
            Diagnostic::in_file(
                document.name(),
                format!(
                    "{} of its geometries are points or lines, and are left out",
                    reader.skipped
                ),
            )
        });
    }
    let (north_west, south_east) =
        match document.root().child("bbox").filter(|bbox| !bbox.is_null()) {
            Some(bbox) => reader.bbox(bbox)?,
            None => extent(&reader.polygons),
        };
    let scale = f64::from(width) / (south_east.x - north_west.x);
    let size = ((south_east - north_west) * scale).round().as_vec2().with_x(width);
    let bounds = Bounds::of_size(size).grown(10.0);

    let mut land = Vec::new();
    for polygon in &reader.polygons {
        // The map may lie a whole turn of the globe east or west of how the polygon is written.
        for lap in [-360.0, 0.0, 360.0, 720.0] {
            let place =
                |&at: &DVec2| ((mercator(at + DVec2::X * lap) - north_west) * scale).as_vec2();
            let ring = |ring: &Vec<DVec2>| ring.iter().map(place).collect::<Vec<Vec2>>();
            if Bounds::around(polygon[0].iter().map(place)).overlaps(bounds) {
                land.extend(
                    Region::inside(&ring(&polygon[0]))
                        .without(&polygon[1..].iter().map(ring).collect::<Vec<_>>()),
                );
            }
        }
    }
    let island = |Region { outline, holes }| Island { outline, holes, ..Island::default() };
    let stem = document.source().stem();
    let name =
        document.root().child("name").filter(|name| name.is_string()).map_or(stem, Node::string);
    Ok(MapFile {
        islands: Region::merge(&land, bounds).into_iter().map(island).collect(),
        ..MapFile::open_sea(name, size)
    })
}

/// Mercator's projection keeps shapes. Both axes are in degrees of longitude, and y runs south.
fn mercator(at: DVec2) -> DVec2 {
    dvec2(at.x, -libm::asinh(libm::tan(at.y.clamp(-85.0, 85.0).to_radians())).to_degrees())
}

/// The projected corners of the narrowest window that holds all the land, with a margin of sea.
fn extent(polygons: &[Polygon]) -> (DVec2, DVec2) {
    let span = |polygon: &Polygon| {
        let points = polygon[0].iter().map(|&at| mercator(at));
        let (min, max) =
            points.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let lap = DVec2::X * (min.x + 180.0).div_euclid(360.0) * 360.0;
        (min - lap, max - lap)
    };
    let mut spans: Vec<_> = polygons.iter().map(span).collect();
    spans.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let (mut min, mut max) = spans
        .iter()
        .fold((DVec2::MAX, DVec2::MIN), |(min, max), span| (min.min(span.0), max.max(span.1)));
    // Starting at each polygon in turn, those before it come round again to the east.
    let (east, mut behind) = (max.x, f64::MIN);
    for (start, end) in spans {
        if east.max(behind) - start.x < max.x - min.x {
            (min.x, max.x) = (start.x, east.max(behind));
        }
        behind = behind.max(end.x + 360.0);
    }
    let margin = (max - min).max_element().max(1e-6) * MARGIN;
    (min - margin, max + margin)
}

impl PolygonReader<'_> {
    fn fail<T>(&self, at: Node<'_>, cause: impl std::fmt::Display) -> Result<T> {
        Err(self.document.source().diagnose(at.offset, cause))
    }

    fn member<'n>(&self, node: Node<'n>, key: &str) -> Result<Node<'n>> {
        node.child(key).map_or_else(|| self.fail(node, format!("\"{key}\" is missing")), Ok)
    }

    fn list<'n>(&self, node: Node<'n>) -> Result<impl Iterator<Item = Node<'n>> + use<'n>> {
        if node.is_list() {
            Ok(node.items())
        } else {
            self.fail(node, format!("expected a list, found {}", node.describe()))
        }
    }

    fn object(&mut self, node: Node<'_>) -> Result<()> {
        if node.is_null() {
            return Ok(());
        }
        let kind = self.member(node, "type")?;
        match names::folded(&kind.string()).as_str() {
            "featurecollection" => self
                .list(self.member(node, "features")?)?
                .try_for_each(|feature| self.object(feature)),
            "geometrycollection" => self
                .list(self.member(node, "geometries")?)?
                .try_for_each(|geometry| self.object(geometry)),
            "feature" => self.object(self.member(node, "geometry")?),
            "polygon" => self.polygon(self.member(node, "coordinates")?),
            "multipolygon" => self
                .list(self.member(node, "coordinates")?)?
                .try_for_each(|polygon| self.polygon(polygon)),
            "point" | "multipoint" | "linestring" | "multilinestring" => {
                self.skipped += 1;
                Ok(())
            }
            _ => self.fail(kind, format!("this is not a map: its type is {}", kind.describe())),
        }
    }

    fn polygon(&mut self, node: Node<'_>) -> Result<()> {
        let mut rings: Polygon = Vec::new();
        for ring in self.list(node)? {
            let mut points: Vec<DVec2> = Vec::new();
            for position in self.list(ring)? {
                self.points += 1;
                limits::at_most(self.points, limits::OUTLINE_POINTS, "outline points")
                    .or_else(|error| self.fail(position, error))?;
                let &[longitude, latitude, ..] = &self.numbers(position)?[..] else {
                    return self.fail(position, "expected [longitude, latitude]");
                };
                if longitude.abs() > 360.0 || latitude.abs() > 90.0 {
                    return self.fail(position, "this is not [longitude, latitude] in degrees; are the two swapped, or projected?");
                }
                // A ring that steps over the date line carries on past it. One that runs from edge
                // to edge of the world means it.
                let before = points
                    .last()
                    .or(rings.first().and_then(|outline| outline.first()))
                    .map_or(longitude, |at| at.x);
                let spans_the_world =
                    before.abs() == 180.0 && longitude == -before && !points.is_empty();
                let laps =
                    if spans_the_world { 0.0 } else { ((before - longitude) / 360.0).round() };
                points.push(dvec2(longitude + laps * 360.0, latitude));
            }
            if points.len() < 3 {
                return self.fail(ring, "a ring needs at least 3 points");
            }
            rings.push(points);
        }
        self.polygons.extend((!rings.is_empty()).then_some(rings));
        Ok(())
    }

    fn numbers(&self, node: Node<'_>) -> Result<Vec<f64>> {
        let number = |item: Node<'_>| match item.text.trim_matches('"').trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => self.fail(item, format!("expected a number, found {}", item.describe())),
        };
        self.list(node)?.take(7).map(number).collect()
    }

    /// Its projected corners. A west that is east of its east spans the date line.
    fn bbox(&self, node: Node<'_>) -> Result<(DVec2, DVec2)> {
        match self.numbers(node)?[..] {
            [west, south, east, north] | [west, south, _, east, north, _]
                if south < north && west != east && west.abs().max(east.abs()) <= 360.0 =>
            {
                Ok((
                    mercator(dvec2(west, north)),
                    mercator(dvec2(if east < west { east + 360.0 } else { east }, south)),
                ))
            }
            _ => self.fail(
                node,
                "a bbox is [west, south, east, north] in degrees, and must have some area",
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::outline;
    use crate::text::Source;
    use serde_json::{Value, json};

    fn read(geojson: Value) -> Result<MapFile> {
        import(
            &Document::parse(Source::new("c.geojson", geojson.to_string()))?,
            None,
            &mut Warnings::default(),
        )
    }

    fn square(west: f64, south: f64, east: f64, north: f64) -> Value {
        json!([[west, south], [east, south], [east, north], [west, north], [west, south]])
    }

    fn land(map: &MapFile) -> Vec<Vec2> {
        map.islands
            .iter()
            .map(|island| Bounds::around(island.outline.iter().copied()).size().round())
            .collect()
    }

    #[test]
    fn an_island_keeps_its_proportions_far_from_the_equator() {
        // At 60° a degree of longitude is half as long as one of latitude.
        let rings = [square(10.0, 59.95, 10.2, 60.05), square(10.05, 59.975, 10.15, 60.025)];
        let map = read(json!({"type": "Polygon", "coordinates": rings})).unwrap();
        assert_eq!((map.size, land(&map)), (Vec2::splat(1200.0), vec![Vec2::splat(857.0)]));
        let Island { outline, holes, .. } = &map.islands[0];
        assert!(
            (outline::signed_area(&holes[0]) / outline::signed_area(outline) + 0.25).abs() < 1e-3
        );
    }

    #[test]
    fn a_box_from_edge_to_edge_of_the_world_is_kept() {
        let map = read(
            json!({"type": "Polygon", "bbox": [-10, -10, 10, 10], "coordinates": [square(-180.0, -20.0, 180.0, 0.0)]}),
        );
        assert_eq!(land(&map.unwrap())[0].x, 1220.0);
    }

    #[test]
    fn the_date_line_is_like_any_other_meridian() {
        let whole = json!({"type": "Polygon", "coordinates": [square(179.0, -1.0, -179.0, 1.0)]});
        let halves = json!({"type": "MultiPolygon", "coordinates": [[square(179.0, -1.0, 180.0, 1.0)], [square(-180.0, -1.0, -179.0, 1.0)]]});
        for mut geojson in [whole, halves] {
            assert_eq!(land(&read(geojson.clone()).unwrap()), [Vec2::splat(857.0)]);
            geojson["bbox"] = json!([178, -2, -178, 2]);
            assert_eq!(land(&read(geojson).unwrap()), [Vec2::splat(600.0)]);
        }
    }

    #[test]
    fn what_is_no_coastline_is_refused_with_its_cause() {
        for (geojson, cause) in [
            (json!({"type": "LineString", "coordinates": [[0, 0], [1, 1]]}), "no Polygon"),
            (
                json!({"type": "Polygon", "coordinates": [square(5e5, 4e6, 6e5, 5e6)]}),
                "swapped, or projected",
            ),
            (json!({"type": "Topology"}), "its type is \"Topology\""),
        ] {
            assert!(read(geojson).unwrap_err().to_string().contains(cause));
        }
    }
}
