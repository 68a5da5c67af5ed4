use super::projection::Projection;
use crate::geometry::{Bounds, Segment, Vec2, outline};
use crate::import::{ImportOptions, Input, from_foreign};
use crate::scenario::Scenario;
use crate::text::findings::ImportFinding;
use crate::text::{Diagnostic, Result, Source, Warnings};
use glam::dvec2;
use serde_json::{Value, json};

pub struct OpenedCoast {
    pub scenario: Scenario,
    /// The notes and the warnings from opening it.
    pub said: Vec<Diagnostic>,
}

impl OpenedCoast {
    pub fn frame(&self) -> [f64; 4] {
        self.scenario.map.frame_deg.unwrap()
    }

    /// Fails for a place that is off the map.
    pub fn is_land(&self, longitude: f64, latitude: f64) -> bool {
        let [west, _, east, north] = self.frame();
        let size = self.scenario.map.size;
        let width = if east > west { east - west } else { east - west + 360.0 };
        let offset = Projection::Mercator.project(dvec2(longitude, latitude))
            - Projection::Mercator.project(dvec2(west, north));
        let at = (offset.with_x(offset.x.rem_euclid(360.0)) / width).as_vec2() * size.x;
        assert!(Bounds::of_size(size).contains(at), "{at} is off the map");
        self.scenario.land.coast.is_land(at)
    }

    pub fn has_said(&self, words: &str) -> bool {
        self.said.iter().any(|message| message.to_string().contains(words))
    }

    pub fn island_sizes(&self) -> Vec<Vec2> {
        self.scenario
            .land
            .coast
            .regions()
            .iter()
            .map(|region| region.bounds().size().round())
            .collect()
    }
}

pub fn open_bytes(name: &str, bytes: impl AsRef<[u8]>) -> Result<OpenedCoast> {
    open_source(crate::files::decode(name, bytes.as_ref()), &ImportOptions::default())
}

pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    open_bytes(name, bytes).err().expect("it is refused").to_string()
}

fn open_with(name: &str, file: &Value, options: &ImportOptions) -> Result<OpenedCoast> {
    open_source(Source::new(name, file.to_string()), options)
}

pub fn open_source(source: Source, options: &ImportOptions) -> Result<OpenedCoast> {
    let Input::Foreign(file) = Input::of(source)? else { panic!("it is not a foreign file") };
    let mut warnings = Warnings::default();
    let (scenario, _) = from_foreign(&file, options, &mut warnings)?;
    let said = [warnings.notes.clone(), warnings.into_vec()].concat();
    Ok(OpenedCoast { scenario, said })
}

pub fn open(file: &Value) -> OpenedCoast {
    open_with("c.geojson", file, &ImportOptions::default()).unwrap()
}

pub fn cropped(file: &Value, bbox: &str) -> Result<OpenedCoast> {
    open_with(
        "c.geojson",
        file,
        &ImportOptions { bbox: Some(bbox.parse().unwrap()), ..ImportOptions::default() },
    )
}

pub fn square(west: f64, south: f64, east: f64, north: f64) -> Value {
    json!([[west, south], [east, south], [east, north], [west, north], [west, south]])
}

pub fn disc(x: f64, y: f64, radius: f64) -> Value {
    let point = |step: u16| f64::from(step % 30 * 12).to_radians().sin_cos();
    (0..=30).map(point).map(|(sin, cos)| json!([x + radius * cos, y + radius * sin])).collect()
}

pub fn polygon(rings: &[Value]) -> Value {
    json!({"type": "Polygon", "coordinates": rings})
}

pub fn line(points: Value) -> Value {
    json!({"type": "LineString", "coordinates": points})
}

pub fn feature(properties: Value, geometry: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": geometry})
}

pub fn collection(features: &[Value]) -> Value {
    json!({"type": "FeatureCollection", "features": features})
}

#[test]
fn an_island_keeps_its_proportions_far_from_the_equator() {
    // At 60° a degree of longitude is half as long as one of latitude.
    let map =
        open(&polygon(&[square(10.0, 59.95, 10.2, 60.05), square(10.05, 59.975, 10.15, 60.025)]));
    assert_eq!(
        (map.scenario.map.size, map.island_sizes()),
        (Vec2::splat(1200.0), vec![Vec2::splat(857.0)])
    );
    let island = &map.scenario.map.islands[0];
    assert!(
        (outline::signed_area(&island.holes[0]) / outline::signed_area(&island.outline) + 0.25)
            .abs()
            < 1e-3
    );
}

#[test]
fn a_box_from_edge_to_edge_of_the_world_is_kept_however_it_is_rounded() {
    for (west, east) in [(-180.0, 180.0), (-179.999_999_999_999_97, 180.000_000_000_000_06)] {
        let mut file = polygon(&[square(west, -20.0, east, 0.0)]);
        file["bbox"] = json!([-10, -10, 10, 10]);
        assert_eq!(open(&file).island_sizes()[0].x, 1220.0);
    }
}

#[test]
fn the_date_line_is_like_any_other_meridian() {
    let whole = polygon(&[square(179.0, -1.0, -179.0, 1.0)]);
    let halves = json!([
        polygon(&[square(179.0, -1.0, 180.0, 1.0)]),
        polygon(&[square(-180.0, -1.0, -179.0, 1.0)])
    ]);
    let stitched = polygon(&[json!([
        [179, -1],
        [180, -1],
        [-180, -1],
        [-179, -1],
        [-179, 1],
        [-180, 1],
        [180, 1],
        [179, 1]
    ])]);
    for file in [whole, halves, stitched] {
        assert_eq!(open(&file).island_sizes(), [Vec2::splat(857.0)]);
        let crop = cropped(&file, "178,-2,-178,2").unwrap();
        assert_eq!(
            (crop.island_sizes(), crop.frame()),
            (vec![Vec2::splat(600.0)], [178.0, -2.0, -178.0, 2.0])
        );
    }
}

#[test]
fn the_world_appears_once_and_a_pole_is_land_to_the_edge() {
    let cap =
        json!([[-179, -78], [-120, -72], [-60, -64], [0, -66], [60, -70], [120, -66], [179, -78]]);
    let cut =
        json!([[-180, -90], [180, -90], [180, -70], [90, -66], [0, -68], [-90, -66], [-180, -70]]);
    for pole in [cap, cut] {
        let map = open(&json!([polygon(&[pole]), polygon(&[square(-170.0, 10.0, -130.0, 50.0)])]));
        assert_eq!((map.island_sizes().len(), &map.frame()[..3]), (2, &[-180.0, -85.0, 180.0][..]));
        assert!(map.is_land(0.0, -84.9) && map.is_land(179.5, -82.0) && !map.is_land(0.0, -55.0));
    }
}

#[test]
fn lakes_are_water_by_their_tags_their_file_or_their_names() {
    let lake = polygon(&[disc(10.0, 0.0, 0.1), disc(10.05, 0.0, 0.01)]);
    for (name, properties, is_water) in [
        ("c.geojson", json!({"natural": "water"}), true),
        ("c.geojson", json!({"featurecla": "Ocean"}), true),
        ("c.geojson", json!({"name": "Oslofjorden"}), true),
        ("ne_lakes.geojson", json!({}), true),
        ("north-sea.geojson", json!({}), false),
        ("c.geojson", json!({"name": "Lake County"}), false),
        ("lakes.geojson", json!({"place": "island"}), false),
    ] {
        let map =
            open_with(name, &feature(properties.clone(), lake.clone()), &ImportOptions::default())
                .unwrap();
        let found = [9.95, 10.05, 10.11].map(|longitude| map.is_land(longitude, 0.0));
        assert_eq!(found, [!is_water, is_water, is_water], "{name} {properties}");
    }
}

#[test]
fn a_closed_line_that_is_tagged_as_water_is_a_lake() {
    let map = open(&feature(json!({"landcover": "water"}), line(disc(0.0, 0.0, 1.0))));
    assert!(!map.is_land(0.0, 0.0) && map.is_land(1.2, 0.0));
}

#[test]
fn a_lake_is_cut_out_of_its_land_and_keeps_its_islet() {
    let area = |properties, radius| feature(properties, polygon(&[disc(0.0, 0.0, radius)]));
    let map = open(&collection(&[
        area(json!({}), 0.1),
        area(json!({"natural": "water"}), 0.5),
        area(json!({}), 1.0),
    ]));
    assert_eq!(
        [0.0, 0.3, 0.8, 1.2].map(|longitude| map.is_land(longitude, 0.0)),
        [true, false, true, false]
    );
}

#[test]
fn lines_are_joined_in_any_order_and_have_land_on_their_left() {
    let coast = |points| feature(json!({"natural": "coastline"}), line(points));
    let road = feature(json!({"highway": "primary"}), line(json!([[9, 0], [11, 0.1]])));
    let parts = [
        json!([[10.02, 0.12], [10.2, 0.16], [10.25, 0.24]]),
        json!([[10, 0], [10.05, 0.06], [10.021, 0.119]]),
        disc(10.15, 0.08, 0.01),
    ];
    for file in [
        collection(&[parts.clone().map(coast).to_vec(), vec![road]].concat()),
        json!(parts.map(line)),
    ] {
        let map = open(&file);
        assert!(map.is_land(10.05, 0.2) && map.is_land(10.15, 0.08) && !map.is_land(10.2, 0.05));
        assert_eq!((map.island_sizes().len(), map.frame()[0], map.frame()[2]), (2, 10.0, 10.25));
    }
    let backwards =
        open(&feature(json!({"featurecla": "Coastline"}), line(json!([[0, 0], [1, 0.1], [2, 0]]))));
    assert!(backwards.is_land(1.0, -0.1));
    let strait = open(&json!([
        line(json!([[0, 1], [1, 1.1], [2, 1]])),
        line(json!([[2, 0], [1, 0.1], [0, 0]]))
    ]));
    assert_eq!([-0.1, 0.5, 1.2].map(|latitude| strait.is_land(1.0, latitude)), [true, false, true]);
}

#[test]
fn a_crop_of_the_worlds_coastlines_keeps_its_land_on_the_same_side() {
    // As in Natural Earth, the land is on the right, and is cut at the date line.
    let east = line(json!([[180, 50], [150, 52], [152, 70], [180, 71]]));
    let west = line(json!([[-180, 71], [-170, 65], [-180, 50]]));
    let isles = [0.0, 20.0, 40.0, 60.0].map(|longitude| line(disc(longitude, 0.0, 5.0)));
    let file = json!([vec![east, west], isles.to_vec()].concat());
    let crop = cropped(&file, "140,40,-150,78").unwrap();
    assert!(crop.is_land(160.0, 60.0) && crop.is_land(-175.0, 64.0) && !crop.is_land(-179.0, 76.0));
    assert_eq!(crop.island_sizes().len(), 1);
}

#[test]
fn far_specks_are_left_out_and_the_note_brings_them_back() {
    let file = json!([
        polygon(&[disc(5.0, 20.0, 2.0)]),
        polygon(&[disc(8.0, 20.0, 0.1)]),
        polygon(&[disc(-60.0, 15.0, 1.0)])
    ]);
    let map = open(&file);
    assert!(map.island_sizes().len() == 2 && map.frame()[0] > 0.0);
    let Some(ImportFinding::FarPiecesLeftOut { count: 1, all }) = map.said[0].finding() else {
        panic!("{:?}", map.said)
    };
    assert!(cropped(&file, &all.to_string()).unwrap().is_land(-60.0, 15.0));
}

#[test]
fn a_clipped_extract_has_no_moat_and_a_snug_bbox_gets_a_margin() {
    let bay = polygon(&[json!([
        [10, 0],
        [10.3, 0],
        [10.3, 0.05],
        [10.2, 0.07],
        [10.12, 0.12],
        [10.18, 0.2],
        [10, 0.2]
    ])]);
    let sea_as_hole = polygon(&[square(10.0, 0.0, 10.3, 0.2), disc(10.15, 0.1, 0.09)]);
    for file in [bay, sea_as_hole] {
        assert_eq!(open(&file).frame(), [10.0, 0.0, 10.3, 0.2]);
    }
    let mut island = polygon(&[disc(10.0, 0.0, 0.1)]);
    let roomy = open(&island).frame();
    island["bbox"] = json!([9.9, -0.1, 10.1, 0.1]);
    assert_eq!(open(&island).frame(), roomy);
}

#[test]
fn every_spelling_of_an_island_gives_the_same_land() {
    let ring = json!([[10, 0], [10.5, -0.25], [11, 0], [10.75, 0.5], [10, 0]]);
    let island = feature(json!({}), polygon(std::slice::from_ref(&ring)));
    let steps = json!([[[0, 1], [2, -1], [2, 1]], [[0, 1], [3, 2], [1, -2]]]);
    let strays = [
        polygon(&[json!([])]),
        polygon(&[json!([[1, 1], [2, 2]])]),
        polygon(&[square(0.0, 0.0, 1.0, 99.0)]),
        island.clone(),
    ];
    for file in [
        json!([island]),
        json!({"features": [island]}),
        json!({"type": "FeatureCollection", "size": 1, "features": [island]}),
        collection(&strays),
        json!({"type": "Topology", "objects": {"isle": {"type": "Polygon", "arcs": [[0]]}}, "arcs": [ring]}),
        json!({"type": "Topology", "transform": {"scale": [0.25, 0.25], "translate": [10, -0.25]}, "arcs": steps,
               "objects": {"isle": {"type": "GeometryCollection", "geometries": [{"type": "Polygon", "arcs": [[0, -2]]}, {"type": null}]}}}),
    ] {
        assert_eq!(open(&file).scenario.map.islands, open(&island).scenario.map.islands, "{file}");
    }
    let said = open(&collection(&strays)).said;
    assert_eq!(said.iter().filter(|warning| warning.cause().contains("is left out")).count(), 3);
}

#[test]
fn projected_coordinates_keep_their_shape_with_north_up() {
    let map = open(&polygon(&[json!([[5e5, 6e6], [504e3, 6e6], [503e3, 6002e3]])]));
    assert_eq!(
        (map.island_sizes(), map.scenario.map.frame_deg),
        (vec![Vec2::new(857.0, 429.0)], None)
    );
    assert!(map.scenario.land.coast.is_land(Vec2::new(810.0, 190.0)));
}

#[test]
fn named_points_become_labels_that_do_not_overlap() {
    let town = |name, x: f64| {
        feature(json!({"name": name}), json!({"type": "Point", "coordinates": [x, 0]}))
    };
    let map = open(&collection(&[
        polygon(&[disc(0.0, 0.0, 1.0)]),
        town("Ör", 0.0),
        town("Twin", 0.01),
        town("Far", 50.0),
        town("", 0.5),
    ]));
    let labels =
        map.scenario.map.labels.iter().map(|label| (&*label.text, label.position.x.round()));
    assert_eq!(labels.collect::<Vec<_>>(), [("Ör", 600.0)]);
}

#[test]
fn fleets_start_in_sight_of_each_other_beside_a_long_island() {
    let island = polygon(&[json!([
        [10.1, 0],
        [10.13, 0.05],
        [10.13, 0.35],
        [10.1, 0.4],
        [10.07, 0.35],
        [10.07, 0.05],
        [10.1, 0]
    ])]);
    let OpenedCoast { scenario, .. } = cropped(&island, "9.95,-0.05,10.25,0.45").unwrap();
    let (red, blue) = scenario.ships.split_at(3);
    for (ours, theirs) in
        red.iter().map(|ship| (ship, &blue[0])).chain(blue.iter().map(|ship| (ship, &red[0])))
    {
        let line = Segment::new(ours.start.position, theirs.start.position);
        assert!(
            scenario.land.coast.landfall(line).is_none() && line.a.distance(line.b) > 250.0,
            "{}",
            ours.id
        );
    }
}

#[test]
fn what_is_no_coast_is_refused_with_advice_that_works() {
    for (file, cause) in [
        (json!({"type": "Point", "coordinates": [0, 0]}), "no polygon and no coastline"),
        (polygon(&[square(35.0, 139.0, 36.0, 140.0)]), "are the two swapped?"),
        (
            json!({"type": "Topology", "arcs": [], "objects": {"a": {"type": "Polygon", "arcs": [[3]]}}}),
            "no arc 3",
        ),
        (collection(&[json!({"type": null})]), "its type is null"),
        (json!({"type": "Circle"}), "its type is \"Circle\""),
    ] {
        let error =
            open_with("c.geojson", &file, &ImportOptions::default()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let island = polygon(&[disc(10.0, 40.0, 1.0)]);
    let error = cropped(&island, "40,10,41,11").err().unwrap();
    let Some(ImportFinding::FrameMissesData(all)) = error.finding() else { panic!("{error}") };
    assert_eq!(cropped(&island, &all.to_string()).unwrap().island_sizes().len(), 1);
}

#[test]
fn a_coast_that_is_too_long_is_mended_by_a_bbox_in_its_file() {
    let mut coast = line(json!([[10, 0], [10.02, 1], [10, 2], [10.03, 3]]));
    coast["bbox"] = json!([9.95, 0.2, 10.05, 2.8]);
    let error = open_with("c.geojson", &coast, &ImportOptions::default()).err().unwrap();
    assert!(error.cause().contains("give the file a \"bbox\""), "{error}");
    coast["bbox"] = json!([9.9, 1, 10.1, 1.2]);
    assert_eq!(open(&coast).island_sizes().len(), 1);
}
